"""Errors that a user can mend. The commands print them as one line, without a traceback."""


class SitaError(Exception):
    """Something is wrong with an input, a model or a setting."""


class InputError(SitaError):
    """Something is wrong on one line of an input."""

    def __init__(self, source: object, line_number: int, problem: str) -> None:
        super().__init__(f"{source}:{line_number}: {problem}")


class SitaWarning(UserWarning):
    """Part of an input was passed over. The commands print it as one line."""
