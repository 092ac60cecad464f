class Error(Exception):
    """The base of the errors that Grundy raises. The message names the place and the cause."""


class InputError(Error, ValueError):
    """A game, position, number or file is not valid."""


class LimitError(Error):
    """A limit of time, memory, disk or size came before the answer."""
