"""The errors that people see."""

import errno
import os


class MaxError(Exception):
    """A failure told in one line that names the cause and the remedy."""


class DamageError(MaxError):
    """Stored bytes are not what was written."""

    def __init__(self, what: str) -> None:
        super().__init__(f"The log is damaged: {what}. Run `max3 log repair` to set the damage aside.")
        self.what = what


class NewerLogError(MaxError):
    """The log holds something that only a later MAX can read."""

    def __init__(self, what: str) -> None:
        super().__init__(f"The log was written by a newer MAX ({what}). Upgrade MAX to open it; nothing was changed.")


def explain(error: Exception) -> str:
    """One line for any failure. A stray exception's message is left out, since it may quote someone."""
    if isinstance(error, MaxError):
        return str(error)
    # The engines pass the system's message on inside errors of their own.
    if any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
        return "The disk is full, so MAX could not finish that. Free some space and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f': {error.filename}' if error.filename else ''}. Check it and try again."
    return f"MAX hit an internal error ({type(error).__name__}). Please report it, with run/resident.log from its home."
