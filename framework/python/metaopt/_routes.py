"""Routes in a declared model."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._declared_variables import Declared
from ._expression import Expression, is_list, operands_of, read
from ._graph import OPERATIONS, Graph
from ._lookup import lookup
from ._variables import Variable

State = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class RouteLists(Variable):
    """The engine has one list, with a separator between each two routes."""

    items: int
    lists: int
    places: NDArray[np.float64]
    depots: NDArray[np.float64]

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        cast(_core.RuleModel, model).routes(name, self.items, self.lists, self.places.tolist(), self.depots.tolist())

    def _declaration(self) -> list[Any]:
        return ["routes", self.items, self.lists]

    def _written(self, value: Any) -> Any:
        if not is_list(value) or not all(isinstance(route, Iterable) for route in value):
            raise ValueError("it must be a list of lists")
        return " | ".join(" ".join(str(operator.index(item)) for item in route) for route in value)

    def _from_json(self, shown: Any) -> Any:
        return [list(route) for route in shown]

    def _objects(self, values: Any) -> Any:
        if isinstance(values, list):
            return values
        parts = np.split(values, np.flatnonzero(values >= self.items))
        return [part[part < self.items].tolist() for part in parts]


def _points(name: str, what: str, given: Any, counts: Sequence[int]) -> NDArray[np.float64]:
    if given is None:
        return np.empty((0, 2))
    try:
        rows = [(np.nan, np.nan) if row is None else row for row in given]
        points: NDArray[np.float64] = np.atleast_2d(np.array(rows, float))
    except (TypeError, ValueError):
        points = np.empty((0, 0))
    if points.shape not in [(count, 2) for count in counts]:
        wanted = " or ".join(map(str, sorted(set(counts))))
        raise ValueError(f"the {what} of {name!r} must be {wanted} pairs of an x and a y")
    return points


def declared_routes(name: str, items: int, lists: int, coordinates: Any, depots: Any) -> Declared:
    try:
        items, lists = operator.index(items), operator.index(lists)
    except TypeError:
        raise ValueError(f"{name!r} takes the number of items and the number of lists") from None
    if min(items, lists) < 1 or items + lists >= 2**30:
        raise ValueError(f"{name!r} needs at least one item and one list, and under a billion of them")
    places = _points(name, "coordinates", coordinates, [items])
    return Declared(RouteLists(items, lists, places, _points(name, "depots", depots, [1, lists])), ())


class Route:
    """One of the lists of `Model.routes`. Which items it has is known only once the model is solved."""

    def __init__(self, graph: Graph, variable: int, number: int, items: int) -> None:
        self._graph = graph
        self._items = items
        self._place = graph.number(variable), graph.number(number)

    def fold(self, step: Callable[[State, Expression], Iterable[Any]], start: Iterable[Any]) -> State:
        """The state after the route's last item, or `start` if it has none.

        `start` is a tuple of numbers or expressions. `step(state, item)` returns the next such tuple. It is called
        once, with expressions.
        """
        graph = self._graph
        starts = self._operands(start, "the start of a fold")
        item, *state = (graph.add(OPERATIONS["carried"], [graph.number(place)]) for place in range(len(starts) + 1))
        make: Callable[[Iterable[Expression]], State] = getattr(start, "_make", tuple)  # a named tuple stays one
        answer = step(make(Expression(graph, own) for own in state), Expression(graph, item))
        following = self._operands(answer, "what a fold's step returns")
        if len(following) != len(starts):
            raise ValueError(f"a fold starts with {len(starts)} values, but its step returns {len(following)}")
        whole = graph.add(OPERATIONS["fold"], [*self._place, item, *state, *starts, *following])
        return make(Expression(graph, graph.add(OPERATIONS["fold_result"], [whole, graph.number(slot)]))
                    for slot in range(len(starts)))

    def sum(self, values: Any) -> Expression:
        """The sum of `values[item]` over the route's items."""
        if read(values).shape != (self._items,):
            raise ValueError(f"a route's sum takes a value for each of the {self._items} items, and none for a depot")
        total: Expression = self.fold(lambda state, item: (state[0] + lookup(values, item),), (0,))[0]
        return total

    @property
    def size(self) -> Expression:
        """The number of its items."""
        count: Expression = self.fold(lambda state, _: (state[0] + 1,), (0,))[0]
        return count

    def __iter__(self) -> Any:
        raise TypeError("a route's items are known only once the model is solved; go through them with route.fold")

    def __len__(self) -> int:
        raise TypeError("a route's length is an expression; write route.size")

    def __repr__(self) -> str:
        return "Route()"

    def _operands(self, state: Any, what: str) -> list[int]:
        if not (is_list(state) or getattr(state, "ndim", 0) == 1):
            raise TypeError(f"{what} must be a tuple; for one value, write (value,)")
        values = [read(value) for value in state]
        if not values or any(value.shape for value in values):
            raise ValueError(f"{what} must be a tuple of one or more single values; spread an array with *")
        if any(type(value) is Expression and value._graph is not self._graph for value in values):
            raise ValueError(f"{what} has variables of another model")
        return [int(operand) for operand in operands_of(self._graph, *values)]
