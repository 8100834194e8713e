"""Ask and tell. The engine runs on a thread of its own, and waits whenever it needs evaluations."""

import queue
import threading
import weakref
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from ._function import Description, Problem, keywords_in
from ._outputs import Constraints, Objectives
from ._results import Result
from ._run import Run
from ._solving import Path
from ._variables import Space, Start, arguments_for


class _Exchange:
    """Stands in for a function. It holds neither the run nor the Study, so that a Study which is dropped can end."""

    def __init__(self, problem: Problem) -> None:
        self.space = problem.space
        self.asked: queue.SimpleQueue[list[dict[str, Any]]] = queue.SimpleQueue()
        self.told: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def __call__(self, *columns: Any) -> Any:
        rows = zip(*(column.tolist() if getattr(column, "ndim", 0) == 1 else column for column in columns))
        self.asked.put([arguments_for(self.space, row) for row in rows])
        answer = self.told.get()
        if answer is None:  # the run is stopping
            self.told.put(None)
            return np.empty(0)
        return answer


def _work(run: Run, exchange: _Exchange, errors: list[BaseException]) -> None:
    try:
        run._search()
    except BaseException as error:
        errors.append(error)
    exchange.asked.put([])


def _end(run: Run, exchange: _Exchange, thread: threading.Thread) -> None:
    run.stop()
    exchange.told.put(None)
    if threading.current_thread() is not thread:  # which the garbage collector may run on
        thread.join()


class Study:
    """A search whose evaluations happen elsewhere: `ask` for candidates, and `tell` their results.

    It takes the keywords of `minimize`, and counts as expensive. `workers` is how many candidates you can evaluate at
    once; a batch may have more. To maximise, give `objectives={"name": "maximize"}`.
    """

    def __init__(self, space: Space, *, max_evals: float | None = None, time_limit: float | None = None,
                 target: float | None = None, seed: int | None = None, start: Start = None, algo: str | None = None,
                 objectives: Objectives = "objective", constraints: Constraints = (), equalities: Constraints = (),
                 tolerance: float = 1e-4, noisy: bool = False, samples: int | None = None, workers: int = 1,
                 checkpoint: Path = None, resume: Path = None, history: Path = None, **flags: Any) -> None:
        keywords = keywords_in(locals(), "self", "space")
        description = Description.taken_from(keywords)
        if description.timeout or description.retries:
            raise ValueError("a Study makes no calls itself, so it has no timeout or retries; time_limit= ends it")
        description.expensive = description.vectorized = True
        problem = Problem(space, "minimize", description, is_told=True)
        self._outputs = problem.outputs
        self._exchange = _Exchange(problem)
        problem.call_in_order(self._exchange, read=lambda told, rows: told)
        self._run = Run(keywords, problem)
        self._batch: list[dict[str, Any]] | None = None
        self._errors: list[BaseException] = []
        thread = threading.Thread(target=_work, args=(self._run, self._exchange, self._errors), daemon=True)
        thread.start()
        self._end = weakref.finalize(self, _end, self._run, self._exchange, thread)

    def __enter__(self) -> "Study":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wait(self) -> list[dict[str, Any]]:
        """Until the engine stands still."""
        if self._batch is None:
            self._batch = self._exchange.asked.get()
        return self._batch

    def ask(self) -> list[dict[str, Any]]:
        """The candidates to evaluate, the same until they are told. It is empty once the search is over."""
        batch = self._wait()
        if self._errors:
            raise self._errors[0]
        return list(batch)

    def tell(self, answers: Iterable[Any]) -> None:
        """What a function would return for each candidate, in their order. None or NaN is a failed evaluation.

        Fewer results answer the first candidates, and `ask` then returns the rest. With a checkpoint, it returns once
        they are saved there.
        """
        if isinstance(answers, (Mapping, Set, str)) or not isinstance(answers, Iterable):
            raise ValueError("tell takes a list, with a result for each candidate in their order")
        listed = list(answers)
        if len(listed) > len(self._batch or []):
            raise ValueError(f"{len(self._batch or [])} candidates wait for a result, not {len(listed)}")
        if not listed:
            return
        rows = np.concatenate([self._outputs.read_or_fail(answer, 1) for answer in listed])
        self._batch = None
        self._exchange.told.put(rows)
        self._wait()

    def result(self) -> Result:
        """The result of all that has been told."""
        self._wait()
        return self._run.result()

    def close(self) -> None:
        """Ends the search early, and writes its files. `result` still works."""
        self._wait()
        self._end()
        self._batch = []
