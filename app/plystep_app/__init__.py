"""The web server and the command line. All search logic is in `plystep`."""
