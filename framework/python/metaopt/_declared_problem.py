"""A declared model as a problem for the engine."""

import inspect
import itertools
import json
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _core
from ._code import version_of
from ._declared_variables import folded
from ._function import Function, flags_for, takes_by_name
from ._given_values import declare_starts
from ._graph import Graph, Operands
from ._outputs import unmasked
from ._variables import Space, Start


@dataclass(slots=True)
class Statement:
    """All that has been stated under one name: expressions, or else functions."""

    role: str  # "constraint", "minimize" or "maximize"
    is_named: bool = True  # by the user, and not after a line
    operands: list[Any] = field(default_factory=list)  # ints and arrays
    functions: list[Function] = field(default_factory=list)

    def items(self) -> Operands:
        if len(self.operands) == 1:
            return np.array(self.operands[0], np.int32, order="C")
        runs = [np.fromiter(run, np.int32) if kind is int else np.concatenate(list(run), axis=None)
                for kind, run in itertools.groupby(self.operands, type)]
        return np.concatenate(runs) if runs else np.empty(0, np.int32)


def _caller(name: str, function: Function, space: Space) -> Callable[[Mapping[str, Any]], Any]:
    """Calls it with the variables that it names, out of the engine's values."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # compiled functions may have no signature
        parameters = inspect.signature(lambda *values, **named: None).parameters.values()
    names = [parameter.name for parameter in parameters if parameter.name in space]
    if any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters) or (parameters and len(space) == 1):
        names = list(space)
    by_name = takes_by_name(function, names)
    for own in parameters:
        is_needed = own.default is own.empty and own.kind not in (own.VAR_POSITIONAL, own.VAR_KEYWORD)
        if is_needed and own.name not in space and (by_name or len(space) > 1):
            raise ValueError(f"the function for {name!r} takes {own.name!r}, which is no variable of the model")

    def call(values: Mapping[str, Any]) -> Any:
        # Another function may get the same arrays, so each has copies that it may change.
        arguments = {own: space[own]._objects(copy(values[own])) for own in names}
        return function(**arguments) if by_name else function(*arguments.values())

    return call


def _number(name: str, role: str, answer: Any) -> float:
    """An objective's value, or by how much a constraint fails."""
    if type(answer) in (int, float):
        return float(answer)
    given = unmasked(answer)
    if given.dtype.kind not in "biuf" or (role != "constraint" and given.size != 1):
        wanted = "True or False, or a number that is 0 or less where it holds" if role == "constraint" else "a number"
        raise ValueError(f"the function for {name!r} must return {wanted}, not {answer!r}")
    if role == "constraint" and given.dtype == bool:
        return float(np.count_nonzero(~given))
    return float(given.item() if given.size == 1 else np.maximum(given, 0).sum())


class DeclaredProblem:
    """The model as it stands now."""

    def __init__(self, graph: Graph, space: Space, statements: Mapping[str, Statement], start: Start) -> None:
        self.space = space
        self._graph = graph
        self._model = _core.RuleModel()
        self._functions: list[tuple[str, str, Function]] = []
        for name, variable in space.items():
            variable._declare(self._model, name)
        declare_starts(self._model, space, start)
        described: list[Any] = [[name, *variable._declaration()] for name, variable in space.items()]
        rules = [np.empty(0, np.int32)]
        for name, statement in statements.items():
            rules.append(statement.items())
            self._state(name, statement, rules[-1])
            # A rule that has only moved to another line is the same rule.
            described.append([name * statement.is_named, statement.role, rules[-1].shape, len(statement.functions)])
        self._described = json.dumps([described, graph.digest(np.concatenate(rules, axis=None))])

    def _state(self, name: str, statement: Statement, items: Operands) -> None:
        role, count = statement.role, len(statement.functions)
        self._functions += [(name, role, function) for function in statement.functions]
        if count and role == "constraint":
            self._model.constraint(name, [count] if count > 1 else [], None)
        elif count:
            self._model.objective(name, role == "maximize")
        elif role != "constraint":
            self._model.state_objective(name, role == "maximize", items.item())
        elif items.size:
            self._model.state_conditions(name, folded(items.shape) or (), items)

    def code(self) -> str:
        """Changes when one of its functions is edited."""
        return "".join(version_of(function) for _, _, function in self._functions)

    def flags(self, code: str = "") -> dict[str, str]:
        """Those that choose it. A checkpoint or a comparison's folder then refuses another model, or other `code`."""
        return flags_for(self._described + code)

    def add_to(self, components: _core.ComponentSet, wrap: Callable[[Function], Function] | None = None) -> None:
        callers = [(name, role, _caller(name, function, self.space)) for name, role, function in self._functions]
        names = list(self.space)

        def evaluate(*values: Any) -> Any:
            named = dict(zip(names, values))
            numbers = [_number(name, role, call(named)) for name, role, call in callers]
            return numbers[0] if len(numbers) == 1 else numbers

        if callers:
            self._evaluate = wrap(evaluate) if wrap else evaluate  # the engine holds it weakly
            self._model.call(self._evaluate, None, lambda numbers, rows: numbers, False)
        components.add_declared(self._model, self._graph)
