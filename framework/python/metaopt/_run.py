"""One run of the engine."""

import atexit
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from . import _core
from ._declared_problem import DeclaredProblem
from ._errors import give_warnings, typed_refusals
from ._flags import Flags
from ._function import Problem
from ._results import Result

_FILES = ("checkpoint", "resume", "history", "log", "output", "report")
_last: "Run | Result | None" = None
_under_way: dict["Run", threading.Event] = {}


@atexit.register
def _end_all() -> None:
    """The engine must be out of Python before the interpreter ends a daemon thread."""
    for run, has_ended in list(_under_way.items()):
        run.stop()
        has_ended.wait(5)


def handles_ctrl_c() -> bool:
    """Whether Ctrl-C would raise KeyboardInterrupt here."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler


class Run:
    """A run that is under way, as a `callback` gets it. You never make one yourself."""

    def __init__(self, keywords: dict[str, Any], problem: Problem | DeclaredProblem | None = None) -> None:
        self._flags = Flags()
        self._problem = problem  # which keeps the user's function alive
        self._space = problem.space if problem else None
        self._is_interrupted = False
        if problem:
            problem.add_to(self._flags.components)
            # The function may change the working folder.
            files = {name: os.path.abspath(path) for name, path in keywords.items()
                     if name in _FILES and isinstance(path, (str, os.PathLike)) and path != ""}
            keywords = {**keywords, **files, **problem.flags()}
        checkpoint = keywords.pop("resume", None)
        self._flags.spelled(keywords)  # finds the Python operators
        if self._flags.names and keywords.get("threads") is None and "run.threads" not in keywords:
            keywords["run.threads"] = 1  # more would only wait for the interpreter
        words = self._flags.words(keywords, *([] if checkpoint is None else ["resume", checkpoint]))
        _core.hold_warnings()
        try:
            with typed_refusals(is_declared=isinstance(problem, DeclaredProblem)):
                self._solver = _core.Solver(words, self._flags.components)
        finally:
            give_warnings()

    @property
    def iterations(self) -> int:
        """So far. With a population, an iteration is a generation."""
        return self._solver.progress().iterations

    @property
    def evaluations(self) -> int:
        """So far."""
        return self._solver.progress().evaluations

    @property
    def seconds(self) -> float:
        """Spent on the search so far."""
        return self._solver.progress().seconds

    @property
    def objective(self) -> float | None:
        """Of the best so far; None with several objectives."""
        return self._solver.progress().objective

    @property
    def violation(self) -> float:
        """Of the best so far; 0 if it breaks no constraint."""
        return self._solver.progress().violation

    def swap(self, **operators: Any) -> None:
        """Changes operators and keeps the population, as in `run.swap(mutation=["swap", mine])`."""
        for slot, value in operators.items():
            self._flags.components = _core.ComponentSet()
            names = self._flags.text(value)
            self._solver.add(self._flags.components)
            self._solver.swap(slot.replace("_", "-"), names)
        give_warnings()

    def stop(self) -> None:
        """Ends the run, which then returns its result."""
        self._solver.stop()

    def result(self) -> Result:
        """The result as it stands. Its solution is evaluated afresh."""
        result = self._result_from(self._solver.best_so_far())
        if self._is_interrupted:  # also if it was raised inside the user's function
            result.fields["stop"] = "interrupted"
            result.fields.pop("error", None)
        return result

    def _result_from(self, json: bytes) -> Result:
        is_plain_function = isinstance(self._problem, Problem)  # which has none, and would be called once more
        return Result(json, b"" if is_plain_function else self._solver.picture(), self._space)

    def _finish(self, callback: Callable[["Run"], object] | None = None, every: int = 1) -> Result:
        if every < 1 or every != int(every):
            raise ValueError(f"callback_every must be a whole number of 1 or more, not {every}")
        _under_way[self] = threading.Event()
        try:
            return self._search(None if callback is None else partial(callback, self), int(every))
        finally:
            _under_way.pop(self).set()

    def _search(self, callback: Callable[[], object] | None = None, every: int = 1) -> Result:
        global _last
        try:
            self._solver.run(callback, every, give_warnings, handles_ctrl_c())
            result = _last = self._result_from(self._solver.result())
            return result
        except BaseException as error:
            self._is_interrupted = isinstance(error, KeyboardInterrupt)
            _last = self
            if not self._is_interrupted:  # after which the user waits for no evaluation
                with suppress(Exception):
                    _last = self.result()
            raise
        finally:
            give_warnings()


def last_result() -> Result | None:
    """The result of the last run, or its best so far if Ctrl-C or an exception has ended it. None before any run."""
    return _last.result() if isinstance(_last, Run) else _last
