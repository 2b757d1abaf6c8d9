from plystep_app.cli.commands import cli

if __name__ == "__main__":
    cli(prog_name="plystep")
