"""One run of the engine."""

import signal
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from . import _core
from ._flags import Flags
from ._function import Problem
from ._results import Result

_cut_short: "Run | None" = None


def handles_ctrl_c() -> bool:
    """Whether Ctrl-C would raise KeyboardInterrupt here."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler


class Run:
    """A run that is under way, as a `callback` gets it."""

    def __init__(self, keywords: dict[str, Any], problem: Problem | None = None) -> None:
        self._flags = Flags()
        self._space = problem.space if problem else None
        self._is_interrupted = False
        if problem:
            self._flags.components.add_function(problem.model)
            keywords = {**keywords, **problem.flags()}
        checkpoint = keywords.pop("resume", None)
        self._flags.spelled(keywords)  # finds the Python operators
        if self._flags.names and keywords.get("threads") is None:
            keywords["threads"] = 1  # more would only wait for the interpreter
        words = self._flags.words(keywords, *([] if checkpoint is None else ["resume", checkpoint]))
        self._solver = _core.Solver(words, self._flags.components)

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
        return Result(json, b"" if self._space else self._solver.picture(), self._space)

    def _finish(self, callback: Callable[["Run"], object] | None = None, every: int = 1) -> Result:
        global _cut_short
        if every < 1:
            raise ValueError(f"callback_every must be 1 or more, not {every}")
        try:
            self._solver.run(None if callback is None else partial(callback, self), every, handles_ctrl_c())
            return self._result_from(self._solver.result())
        except BaseException as error:
            self._is_interrupted = isinstance(error, KeyboardInterrupt)
            _cut_short = self
            raise


def last_result() -> Result | None:
    """The best so far of the last run that Ctrl-C or an exception has ended; None if there was none."""
    return None if _cut_short is None else _cut_short.result()
