"""The engine's errors and warnings, as Python's."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType

from ._core import InputError, take_warnings


class UnknownOptionError(InputError):
    """A keyword is none of the flags of the run, its problem or its algorithm."""


class ChangedProblemError(InputError):
    """A checkpoint or a comparison's folder belongs to another problem, or to other settings."""


class OutputExistsError(InputError):
    """A run would replace a checkpoint or a history."""


class SearchWarning(UserWarning):
    """Something that does not stop a run, such as a failed call."""


_TYPES = {"unknown option": UnknownOptionError, "other setting": ChangedProblemError,
          "other answers": ChangedProblemError, "file exists": OutputExistsError}

# What other libraries call them.
_OTHER_NAMES = {
    "maxiter": "max_iterations=", "maxfev": "max_evals=", "n_trials": "max_evals=", "n_jobs": "workers=",
    "timeout": "time_limit=", "x0": "start=", "direction": "maximize(), or objectives={'name': 'maximize'}",
    "args": "functools.partial",
}

# By the cause and the subject of a refusal: what a user of Python needs to know beside the engine's message.
_HINTS = {
    **{("unknown option", name.replace("_", "-")): f"use {own}" for name, own in _OTHER_NAMES.items()},
    ("other setting", "space"): "give the same Model as before, or the same function with the variables, the outputs, "
                                "the direction and noisy= as before",
    ("unknown component", "python"): "for a function's checkpoint, pass resume= to minimize, maximize or Study; for a "
                                     "Model's, to solve",
    ("other answers", "allow-changes"): "in Python, allow_changes=True",
    ("file exists", "checkpoint"): "in Python, pass resume= with the path, or overwrite=True",
}


def _hint(cause: str, subject: str, is_declared: bool) -> str:
    if is_declared and (cause, subject) == ("other encoding", "permutation"):
        return "integers that all differ are searched as one, unless keep_integers=True"
    return _HINTS.get((cause, subject.removeprefix("problem.")), "in Python, overwrite=True" * (cause == "file exists"))


@contextmanager
def typed_refusals(*, is_declared: bool = False) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause, subject = getattr(error, "_cause", ""), getattr(error, "_subject", "")
        if not cause:
            raise
        hint = _hint(cause, subject, is_declared)
        raise _TYPES.get(cause, InputError)(f"{error} ({hint})" if hint else str(error)) from None


def give_warnings(messages: Iterable[str] | None = None) -> None:
    """By default those that the engine holds. Each names the line of the user's own code that has led here."""
    for message in take_warnings() if messages is None else messages:
        level = 1
        frame: FrameType | None = sys._getframe()
        while frame and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
            level, frame = level + 1, frame.f_back
        warnings.warn(message, SearchWarning, stacklevel=level)
