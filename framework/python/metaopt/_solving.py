"""The functions that run a search to its end."""

import os
from collections.abc import Callable
from typing import Any

from ._function import Description, Function, Problem
from ._model import Model
from ._pool import in_processes
from ._results import Result
from ._run import Run
from ._variables import Space

Callback = Callable[[Run], object] | None


def solve(problem: str | Model, *, callback: Callback = None, callback_every: int = 1, **flags: Any) -> Result:
    """Solves a Model, or a built-in or a plugin's problem, as in `solve("nqueens", n=32, algo="ga", seed=1)`.

    Keywords are the command line's flags, with _ for -. A list is a portfolio, and may hold Python operators.
    `callback(run)` is called after every `callback_every` iterations. A bad argument raises ValueError. After Ctrl-C or
    an exception, `last_result()` has the best so far.
    """
    if isinstance(problem, Model):
        return Run(flags, problem._problem())._finish(callback, callback_every)
    return Run({"problem": problem, **flags})._finish(callback, callback_every)


def resume(checkpoint: str | os.PathLike[str], *, callback: Callback = None, callback_every: int = 1,
           **flags: Any) -> Result:
    """Goes on from a checkpoint of `solve` or of the command line. Give its Python operators again.

    For a function of your own, pass `resume=checkpoint` to `minimize`, `maximize` or `Study`, and for a Model to
    `solve`.
    """
    return Run({"resume": checkpoint, **flags})._finish(callback, callback_every)


def minimize(function: Function, space: Space, *, callback: Callback = None, callback_every: int = 1,
             **keywords: Any) -> Result:
    """Finds the values of the variables in `space`, a dict by name, for which `function` is least.

    The function takes each variable as a keyword. It returns a number, or for several outputs a dict or a tuple.
    These keywords describe it, and all others are as in `solve`:

    objectives: a list of names, or a dict from names to "minimize" or "maximize". With several, the result is a front.
    constraints: a list of names, or a dict from names to the sizes of arrays. Each holds at 0 or less.
    equalities, tolerance: likewise. Each holds within the tolerance of 0, by default 1e-4.
    vectorized: the function takes and returns a row for each of many candidates.
    noisy, samples: its value varies, so the result is a mean of fresh samples. It may take a `seed`.
    expensive: a call takes seconds, so none is made twice. None or NaN means that the call has failed.
    workers: it is expensive, and so many processes call it at once.
    resume: a checkpoint to go on from.
    """
    return _optimize(function, space, "minimize", callback, callback_every, keywords)


def maximize(function: Function, space: Space, *, callback: Callback = None, callback_every: int = 1,
             **keywords: Any) -> Result:
    """As `minimize`, but finds where `function` is greatest."""
    return _optimize(function, space, "maximize", callback, callback_every, keywords)


def _optimize(function: Function, space: Space, direction: str, callback: Callback, every: int,
              keywords: dict[str, Any]) -> Result:
    description = Description.taken_from(keywords)
    problem = Problem(space, direction, description)
    if description.workers == 1:
        problem.call(function)
        return Run(keywords, problem)._finish(callback, every)
    if description.vectorized:
        raise ValueError("a vectorized function gets a whole batch, so it cannot have workers")
    with in_processes(problem.in_order(function), description.workers) as call:
        problem.call_in_order(call)
        return Run(keywords, problem)._finish(callback, every)
