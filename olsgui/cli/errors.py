"""The error that ends a command."""


class UsageError(Exception):
    """Its message is printed on standard error, and the exit status is 1."""
