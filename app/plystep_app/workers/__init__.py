"""The processes that run the server's searches."""
