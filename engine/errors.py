"""The one kind of error that the command line prints without a traceback."""


class OperatorError(Exception):
    """Something that whoever runs the program can put right. The message names the cause, and the cure."""
