"""The functions that run a search to its end."""

import math
import os
from collections.abc import Callable
from contextlib import closing
from typing import Any

from ._function import Description, Function, Problem, keywords_in
from ._model import Model
from ._outputs import Constraints, Objectives
from ._pool import Pool
from ._results import Result
from ._run import Run
from ._variables import Space, Start

Callback = Callable[[Run], object] | None
Path = str | os.PathLike[str] | None


def solve(problem: str | Model, *, algo: str | None = None, max_evals: float | None = None,
          time_limit: float | None = None, target: float | None = None, seed: int | None = None, start: Start = None,
          threads: int | None = None, checkpoint: Path = None, resume: Path = None, report: Path = None,
          callback: Callback = None, callback_every: int = 1, **flags: Any) -> Result:
    """Solves a Model, or a built-in or a plugin's problem, as in `solve("nqueens", n=32, algo="ga", seed=1)`.

    Keywords are the command line's flags, with _ for -. A list is a portfolio, and may hold Python operators. `start`
    is a dict of a Model's variables to begin with, or a list of such. `callback(run)` is called after every
    `callback_every` iterations. A bad argument raises ValueError. After Ctrl-C or an exception, `last_result()` has the
    best so far.
    """
    keywords = keywords_in(locals(), "problem", "callback", "callback_every")
    if isinstance(problem, Model):
        declared = problem._problem(keywords.pop("start", None))
        return Run(keywords, declared)._finish(callback, callback_every)
    return Run({"problem": problem, **keywords})._finish(callback, callback_every)


def resume(checkpoint: str | os.PathLike[str], *, max_evals: float | None = None, time_limit: float | None = None,
           callback: Callback = None, callback_every: int = 1, **flags: Any) -> Result:
    """Goes on from a checkpoint of `solve` or of the command line. Give its Python operators again.

    For a function of your own, pass `resume=checkpoint` to `minimize`, `maximize` or `Study`, and for a Model to
    `solve`.
    """
    keywords = keywords_in(locals(), "checkpoint", "callback", "callback_every")
    return Run({"resume": checkpoint, **keywords})._finish(callback, callback_every)


def minimize(function: Function, space: Space, *, max_evals: float | None = None, time_limit: float | None = None,
             target: float | None = None, seed: int | None = None, start: Start = None, algo: str | None = None,
             objectives: Objectives = "objective", constraints: Constraints = (), equalities: Constraints = (),
             tolerance: float = 1e-4, vectorized: bool = False, noisy: bool = False, samples: int | None = None,
             expensive: bool = False, workers: int = 1, timeout: float | None = None, retries: int | None = None,
             checkpoint: Path = None, resume: Path = None, history: Path = None, report: Path = None,
             callback: Callback = None, callback_every: int = 1, **flags: Any) -> Result:
    """Finds the values of the variables in `space`, a dict by name, for which `function` is least.

    The function takes each variable as a keyword. It returns a number, or for several outputs a dict or a tuple.

    max_evals, time_limit, target: the run ends after so many evaluations or seconds, or at this objective.
    start: a dict of the variables' values to begin with, or a list of such.
    objectives: a list of names, or a dict from names to "minimize" or "maximize". With several, the result is a front.
    constraints: a list of names, or a dict from names to the sizes or shapes of arrays. Each holds at 0 or less.
    equalities, tolerance: likewise. Each holds within the tolerance of 0.
    vectorized: the function takes and returns a row for each of many candidates.
    noisy, samples: its value varies, so the result is a mean of fresh samples. It may take a `seed`.
    expensive: a call takes seconds, so none is made twice. None or NaN means that the call has failed. Each of the next
        three implies this.
    workers: so many fresh processes call it at once.
    timeout: a call fails after so many seconds. It then runs in a process of its own.
    retries: how often a call that fails is made again; by default once.
    checkpoint, resume: a file to save the run in, and one to go on from.

    All other keywords are as in `solve`.
    """
    return _optimize("minimize", locals())


def maximize(function: Function, space: Space, *, max_evals: float | None = None, time_limit: float | None = None,
             target: float | None = None, seed: int | None = None, start: Start = None, algo: str | None = None,
             objectives: Objectives = "objective", constraints: Constraints = (), equalities: Constraints = (),
             tolerance: float = 1e-4, vectorized: bool = False, noisy: bool = False, samples: int | None = None,
             expensive: bool = False, workers: int = 1, timeout: float | None = None, retries: int | None = None,
             checkpoint: Path = None, resume: Path = None, history: Path = None, report: Path = None,
             callback: Callback = None, callback_every: int = 1, **flags: Any) -> Result:
    """As `minimize`, but finds where `function` is greatest."""
    return _optimize("maximize", locals())


def _optimize(direction: str, arguments: dict[str, Any]) -> Result:
    function, watch = arguments["function"], (arguments["callback"], arguments["callback_every"])
    keywords = keywords_in(arguments, "function", "space", "callback", "callback_every")
    description = Description.taken_from(keywords)
    problem = Problem(arguments["space"], direction, description)
    if not description.has_pool:
        problem.call(function)
        return Run(keywords, problem)._finish(*watch)
    if description.vectorized:
        raise ValueError("a vectorized function gets a whole batch, so it cannot have workers or a timeout")
    with closing(Pool(problem.in_order(function), description.noisy, description.timeout or math.inf)) as pool:
        pool.start(description.workers)
        problem.call_in_order(pool)
        return Run(keywords, problem)._finish(*watch)
