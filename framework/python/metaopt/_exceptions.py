"""Brings a user's exception back from another process."""

import pickle
import traceback


class RemoteTraceback(Exception):
    """Shows where in the other process its effect was raised."""


class Failure:
    """An exception in a form that can always be pickled."""

    def __init__(self, error: BaseException) -> None:
        self._traceback = "".join(traceback.format_exception(error))
        self._summary = f"{type(error).__name__}: {error}"
        try:
            self._pickled = pickle.dumps(error)
        except Exception:
            self._pickled = b""

    def exception(self) -> BaseException:
        """The same exception if pickling can rebuild it, and otherwise a RuntimeError with its words."""
        error: BaseException
        try:
            error = pickle.loads(self._pickled)
        except Exception:
            error = RuntimeError(self._summary)
        error.__cause__ = RemoteTraceback("\n" + self._traceback)
        return error
