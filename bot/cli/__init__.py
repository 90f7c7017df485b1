"""One module for each subcommand, exposing `command`. Each imports late what only it needs, to start quickly."""
