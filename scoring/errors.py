"""The one kind of error that is shown to people."""


class CrokinoleError(Exception):
    """Something a person can put right. The message names the cause and what to try."""


class InputError(CrokinoleError, ValueError):
    """A value that was typed or passed in cannot be used."""
