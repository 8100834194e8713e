"""A Python function and its variables as a problem for the engine."""

import hashlib
import inspect
import json
import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from . import _core
from ._given_values import conditions_of, declare_starts
from ._outputs import Constraints, Objectives, Outputs
from ._variables import Listed, Space, Start, Variable, arguments_for, is_whole

Function = Callable[..., Any]
MOST_WORKERS = 256


def has_parameter(function: Function, name: str, after: int = 0) -> bool:
    """So many of its first parameters do not count, unless they can only be given by name."""
    try:
        return any(parameter.name == name and (place >= after or parameter.kind is parameter.KEYWORD_ONLY)
                   for place, parameter in enumerate(inspect.signature(function).parameters.values()))
    except ValueError:  # compiled functions may have no signature
        return False


def takes_by_name(function: Function, names: list[str]) -> bool:
    """Only a single variable may go to a parameter of another name: with more, a slip would exchange them."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return len(names) > 1
    try:
        signature.bind(**dict.fromkeys(names))
    except TypeError:
        first = next(iter(signature.parameters.values()), None)
        return len(names) > 1 or (first is not None and first.default is not first.empty)
    return True


def flags_for(described: str) -> dict[str, str]:
    return {"problem": "python", "problem.space": hashlib.sha256(described.encode()).hexdigest()[:16]}


def keywords_in(arguments: Mapping[str, Any], *others: str) -> dict[str, Any]:
    """From a function's `locals()` at its start: its `flags`, and all that is given but the `others`."""
    return {name: value for name, value in {**arguments, "flags": None, **arguments["flags"]}.items()
            if value is not None and name not in others}


@dataclass
class Description:
    """The keywords that describe a function's problem, and are no flags of the run."""

    objectives: Objectives = "objective"
    constraints: Constraints = ()
    equalities: Constraints = ()
    tolerance: float = 1e-4
    vectorized: bool = False
    noisy: bool = False
    samples: int = 0
    expensive: bool = False
    workers: int = 1
    timeout: float | None = None
    retries: int | None = None
    start: Start = None

    def __post_init__(self) -> None:
        if not is_whole(self.workers) or not 1 <= self.workers <= MOST_WORKERS:
            raise ValueError(f"workers must be from 1 to {MOST_WORKERS}, not {self.workers}")
        if self.samples and (not self.noisy or not is_whole(self.samples) or not 2 <= self.samples <= 10**6):
            raise ValueError("samples must be from 2 to 1,000,000, and needs noisy=True")
        if self.timeout is not None and (not isinstance(self.timeout, numbers.Real) or not float(self.timeout) > 0):
            raise ValueError(f"timeout is the seconds that one call may take, above 0, not {self.timeout!r}")
        if self.retries is not None and (not is_whole(self.retries) or not 0 <= self.retries <= 100):
            raise ValueError(f"retries must be from 0 to 100, not {self.retries!r}")
        self.expensive = bool(self.expensive) or self.has_pool or self.retries is not None

    @property
    def has_pool(self) -> bool:
        return bool(self.workers > 1 or self.timeout)

    @staticmethod
    def taken_from(keywords: dict[str, Any]) -> "Description":
        own = {field.name: keywords.pop(field.name, None) for field in fields(Description)}
        return Description(**{name: value for name, value in own.items() if value is not None})


class Problem:
    """The model, until `call` says which function evaluates it."""

    def __init__(self, space: Space, direction: str, description: Description, is_told: bool = False) -> None:
        if not isinstance(space, Mapping):
            raise ValueError(f"the space must be a dict of variables, such as {{'x': Real(-5, 5, size=3)}}, "
                             f"not {space!r}")
        self.space = dict(space)
        self.description = description
        self._function: Function | None = None
        workers = int(description.workers) if description.expensive else 0
        retries = (description.expensive and not is_told) if description.retries is None else description.retries
        self.model = _core.FunctionModel(bool(description.noisy), description.expensive, workers, int(retries),
                                         int(description.samples), is_told, description.has_pool and not is_told)
        for name, variable in self.space.items():
            if not isinstance(variable, Variable):
                raise ValueError(f"{name!r} must be a Real, Integer, Boolean, Choice or Permutation, not {variable!r}")
            variable._declare(self.model, name)
            for choice, labels in conditions_of(name, self.space):
                self.model.only_when(name, choice, labels)
        declare_starts(self.model, self.space, description.start)
        if description.noisy and "seed" in self.space:
            raise ValueError("every noisy call gets a 'seed' of its own; give the variable another name")
        self.names = [*self.space, "seed"] if description.noisy else list(self.space)
        self.outputs = Outputs(self.model, direction, description.objectives, description.constraints,
                               description.equalities, description.tolerance)

    def flags(self, code: str = "") -> dict[str, str]:
        """Those that choose it. A checkpoint or a comparison's folder then refuses another model, or other `code`."""
        variables = [[name, *variable._declaration(), *conditions_of(name, self.space)]
                     for name, variable in self.space.items()]
        declared = json.dumps([variables, self.outputs.directions, self.outputs.sizes, bool(self.description.noisy)])
        return flags_for(declared + code)

    def add_to(self, components: _core.ComponentSet) -> None:
        components.add_function(self.model)

    def in_order(self, function: Function) -> Function:
        """The user's function, as one that takes the engine's values in order."""
        wants_seed = self.description.noisy and has_parameter(function, "seed")
        by_name = takes_by_name(function, list(self.space) + ["seed"] * wants_seed)
        space = self.space  # and not self, which would keep the model from being freed

        def call(*values: Any) -> Any:
            arguments = arguments_for(space, values)
            if wants_seed:
                arguments["seed"] = values[-1] % 2**32  # the most that numpy.random.seed takes
            return function(**arguments) if by_name else function(*arguments.values())

        return call

    def call(self, function: Function) -> None:
        """Has the engine call the user's function, directly if its values need no conversion."""
        if self.description.noisy or any(isinstance(variable, Listed) for variable in self.space.values()):
            self.call_in_order(self.in_order(function))
        else:
            self.call_in_order(function, tuple(self.names) if takes_by_name(function, self.names) else None)

    def call_in_order(self, function: Function, keywords: tuple[str, ...] | None = None,
                      read: Function | None = None) -> None:
        """`read` is for a function that does not answer as the user's would."""
        self._function = partial(function)  # the engine holds it weakly
        read = read or (self.outputs.read_or_fail if self.description.expensive else self.outputs.read)
        self.model.call(self._function, keywords, read, bool(self.description.vectorized))
