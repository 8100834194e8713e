"""Brings a user's exception back from another process."""

import pickle
import traceback
from contextlib import suppress
from typing import Any


class RemoteTraceback(Exception):
    """Shows where in the other process its effect was raised."""


class _Parts:
    """Unpickles as an exception, without a call of its constructor."""

    def __init__(self, kind: type[BaseException], arguments: tuple[object, ...], attributes: dict[str, object]) -> None:
        self._parts = (kind, arguments, attributes)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, self._parts


def _rebuilt(kind: type[BaseException], arguments: tuple[object, ...], attributes: dict[str, object]) -> BaseException:
    error = kind.__new__(kind)
    error.args = arguments
    vars(error).update(attributes)
    return error


class Failure:
    """An exception in a form that can always be pickled."""

    def __init__(self, error: BaseException) -> None:
        self._traceback = "".join(traceback.format_exception(error))
        self._summary = f"{type(error).__name__}: {error}"
        self._pickled = b""
        with suppress(Exception):
            self._pickled = pickle.dumps(error)
            pickle.loads(self._pickled)
            return
        with suppress(Exception):  # pickle cannot call a constructor that has parameters of its own
            self._pickled = pickle.dumps(_Parts(type(error), error.args, vars(error)))

    def exception(self) -> BaseException:
        """The same exception if pickling can rebuild it, and otherwise a RuntimeError with its words."""
        error: BaseException
        try:
            error = pickle.loads(self._pickled)
        except Exception:
            error = RuntimeError(self._summary)
        error.__cause__ = RemoteTraceback("\n" + self._traceback)
        return error
