"""A declared model, as its user states it."""

import sys
from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np

from . import _core, _numpy_functions  # noqa: F401, since expressions need what it registers
from ._declared_problem import DeclaredProblem, Statement
from ._declared_variables import Declared, Order, folded, shape_of
from ._expression import Expression, is_list, operands_of, read
from ._function import Function
from ._graph import Graph
from ._routes import Route, declared_routes
from ._variables import Boolean, Choice, Integer, Real, Start

Size = int | Iterable[int]


class Model:
    """Variables, and rules about them, from which the engine derives pruning and incremental evaluation.

        model = metaopt.Model()
        x = model.integers("x", 3, 0, 9)
        model.require(x.sum() == 12)
        model.maximize(x.prod())
        print(metaopt.solve(model).variables["x"])

    Ranges include both ends. A model may be solved several times, and extended in between.
    """

    def __init__(self) -> None:
        self._graph = Graph()
        self._variables: dict[str, Declared] = {}
        self._statements: dict[str, Statement] = {}

    def integer(self, name: str, min: int, max: int) -> Expression:
        """A whole number."""
        return self.integers(name, (), min, max)

    def integers(self, name: str, size: Size, min: Any, max: Any) -> Expression:
        """An array of whole numbers. `size` may be a shape, and the bounds may be arrays that broadcast to it."""
        return self._add(name, Declared.ranged(name, Integer, shape_of(name, size), min, max))

    def real(self, name: str, min: float, max: float, *, step: float | None = None) -> Expression:
        """A float. With `step`, it is `min` plus a whole multiple of that."""
        return self.reals(name, (), min, max, step=step)

    def reals(self, name: str, size: Size, min: Any, max: Any, *, step: float | None = None) -> Expression:
        """An array of floats. Without `step`, the bounds may be arrays."""
        return self._add(name, Declared.ranged(name, Real, shape_of(name, size), min, max, step=step))

    def boolean(self, name: str) -> Expression:
        """A condition, which counts as 0 or 1."""
        return self.booleans(name, ())

    def booleans(self, name: str, size: Size) -> Expression:
        """An array of conditions."""
        shape = shape_of(name, size)
        return self._add(name, Declared(Boolean(size=folded(shape)), shape))

    def choice(self, name: str, values: Iterable[Any]) -> Expression:
        """One of `values`. A choice of numbers is its number; any other is compared with its values by == and !=."""
        return self.choices(name, (), values)

    def choices(self, name: str, size: Size, values: Iterable[Any]) -> Expression:
        """An array of choices among the same values."""
        shape = shape_of(name, size)
        choice = Choice(values.tolist() if isinstance(values, np.ndarray) else values, size=folded(shape))
        if any(isinstance(value, (float, np.floating)) and not np.isfinite(value) for value in choice.values):
            raise ValueError(f"the values of {name!r} must be finite, not NaN or infinite")
        return self._add(name, Declared(choice, shape))

    def permutation(self, name: str, n: int) -> Expression:
        """An array of 0 to n - 1 in some order."""
        shape = shape_of(name, [n])
        return self._add(name, Declared(Order(0, shape[0] - 1), shape))

    def routes(self, name: str, items: int, lists: int, *, coordinates: Any = None, depots: Any = None) -> list[Route]:
        """So many routes, which share the items 0 to `items` - 1. Its value is a list of lists.

        For a map, `coordinates` has an x and a y for each item, and `depots` one such pair or one for each route. A
        route whose depot is None is drawn without lines.
        """
        self._declare(name, declared_routes(name, items, lists, coordinates, depots))
        self._graph.variables(items + lists - 1, False)
        return [Route(self._graph, len(self._variables) - 1, number, items) for number in range(lists)]

    def require(self, condition: Any, name: str | None = None) -> None:
        """A condition that must hold, or an array, a list or a generator of them.

        Conditions that share a name become one array, and without a name they are called after their line.

        For what cannot be declared, give a function of the variables that it names. It returns True if it holds, or a
        number that is 0 or less then, or an array of either. It is called only where all declared rules hold.
        """
        is_named = name is not None
        if name is None:
            name = f"line{'-' if callable(condition) else ' '}{sys._getframe(1).f_lineno}"
        elif not isinstance(name, str):
            raise TypeError(f"a rule's name is a text, not {name!r}; give several conditions as one list")
        statement = self._statements.get(name) or Statement("constraint", is_named)
        if statement.role != "constraint":
            raise ValueError(f"{name!r} is an objective already; give the constraint another name")
        if type(condition) is Expression and condition._graph is self._graph and condition._words is None:
            self._state(name, statement, [condition._items], [])
        elif callable(condition):
            self._state(name, statement, [], [condition])
        else:
            self._state(name, statement, self._operands(name, condition), [])

    def minimize(self, expression: Any, name: str = "objective") -> None:
        """An objective. Several make a front, and those without names are "objective", "objective-2" and so on.

        For what cannot be declared, give a function of the variables that it names. It is called only where all
        declared rules hold.
        """
        self._aim("minimize", expression, name)

    def maximize(self, expression: Any, name: str = "objective") -> None:
        """As `minimize`, but the greater the better."""
        self._aim("maximize", expression, name)

    def __iadd__(self, condition: Any) -> NoReturn:
        raise TypeError("a rule is added by model.require(condition)")

    def __getattr__(self, name: str) -> NoReturn:
        hints = {"solve": "metaopt.solve(model)", "add": "model.require(condition)"}
        raise AttributeError(f"a Model has no {name!r}" + (f"; write {hints[name]}" if name in hints else ""),
                             name=name, obj=self)

    def __repr__(self) -> str:
        aims = sum(statement.role != "constraint" for statement in self._statements.values())
        return f"Model(variables={len(self._variables)}, constraints={len(self._statements) - aims}, objectives={aims})"

    def _add(self, name: str, variable: Declared) -> Expression:
        self._declare(name, variable)
        try:
            return variable.values(self._graph)
        except BaseException:
            del self._variables[name]
            raise

    def _declare(self, name: str, variable: Declared) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a variable's name comes first, and is a text, not {name!r}")
        if name in self._variables:
            raise ValueError(f"{name!r} is declared twice")
        alone = _core.RuleModel()
        variable._declare(alone, name)
        alone.check()
        self._variables[name] = variable

    def _aim(self, role: str, objective: Any, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"an objective's name is a text, not {name!r}; call {role} once for each objective")
        number = 1
        while name in self._statements and name == ("objective" if number == 1 else f"objective-{number}"):
            number += 1
            name = f"objective-{number}"
        if name in self._statements:
            raise ValueError(f"{name!r} is declared twice; give each objective a name of its own")
        if callable(objective):
            return self._state(name, Statement(role), [], [objective])
        operands = self._operands(name, objective)
        count = sum(map(np.size, operands))
        if count != 1:
            raise ValueError(f"the objective {name!r} must be one value, but has {count}; take their sum, or call "
                             f"{role} for each")
        self._state(name, Statement(role), operands, [])

    def _operands(self, name: str, given: Any) -> list[Any]:
        """The items of a list need not have one shape."""
        def parts(value: Any) -> list[Any]:
            if is_list(value):
                return [operands for item in value for operands in parts(item)]
            value = read(value)
            if type(value) is Expression and value._graph is not self._graph:
                raise ValueError("it has variables of another model")
            return operands_of(self._graph, value)

        try:
            return parts(given)
        except (TypeError, ValueError) as error:
            if type(error) in (TypeError, ValueError, _core.InputError):
                error.args = (f"{name!r} cannot be stated: {error}",)
            raise

    def _state(self, name: str, statement: Statement, operands: list[Any], functions: list[Function]) -> None:
        if (operands and statement.functions) or (functions and statement.operands):
            raise ValueError(f"a function and a condition cannot share the name {name!r}")
        statement.operands += operands
        statement.functions += functions
        self._statements[name] = statement

    def _problem(self, start: Start = None) -> DeclaredProblem:
        return DeclaredProblem(self._graph, dict(self._variables), self._statements, start)
