"""The variables of a declared model: those of a function, with any shape and with bounds for each item."""

import hashlib
import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._expression import Expression, read
from ._graph import Graph
from ._lookup import lookup
from ._variables import Boolean, Choice, Integer, Real, Variable, paired_bounds

Shape = tuple[int, ...]


def shape_of(name: str, size: Any) -> Shape:
    try:
        shape = tuple(map(operator.index, size if isinstance(size, Iterable) else [size]))
    except TypeError:
        raise ValueError(f"the size of {name!r} must be a whole number or a tuple of them, not {size!r}") from None
    if any(extent < 1 for extent in shape):
        raise ValueError(f"{name!r} has the size {size}, and so no values")
    if math.prod(shape) >= 2**30:
        raise ValueError(f"{name!r} is too large: a model has up to a billion expressions")
    return shape


def folded(shape: Shape) -> Any:
    """The engine knows up to two dimensions, so its rows are all axes but the last."""
    return (math.prod(shape[:-1]), shape[-1]) if len(shape) > 2 else shape or None


class Order(Integer):
    """A permutation of 0 to `max`."""

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        cast(_core.RuleModel, model).counted_permutation(name, self.max + 1)

    def _declaration(self) -> list[Any]:
        return ["permutation", self.max + 1]


@dataclass(frozen=True, eq=False)
class Declared(Variable):
    kind: Variable  # whose size is the folded shape
    shape: Shape
    bounds: NDArray[np.float64] | None = None  # a low and a high one for each item

    @staticmethod
    def ranged(name: str, kind: type[Integer] | type[Real], shape: Shape, low: Any, high: Any,
               **scale: Any) -> "Declared":
        bounds = paired_bounds(name, shape, low, high)
        if bounds.ndim == 1:
            return Declared(kind(low, high, size=folded(shape), **scale), shape)
        if not np.isfinite(bounds).all() or (kind is Integer and (bounds % 1).any()):
            raise ValueError(f"the bounds of {name!r} must be finite {'whole ' * (kind is Integer)}numbers")
        if scale.get("step") is not None:
            raise ValueError(f"{name!r} has a step, so its items share one range; narrow it by model.require")
        return Declared(kind(bounds.min().item(), bounds.max().item(), size=folded(shape)), shape, bounds)

    def values(self, graph: Graph) -> Expression:
        """Writes its nodes. The engine numbers the values of all variables in the order of these calls."""
        kind, count = self.kind, math.prod(self.shape)
        first = graph.variables(count, isinstance(kind, Boolean))
        genes = np.arange(first, first + 2 * count, 2, dtype=np.int32).reshape(self.shape)
        if isinstance(kind, Real) and kind.step is not None:
            graph.step(genes, kind.min, kind.max, kind.step)
        if not isinstance(kind, Choice) or kind._labels == list(range(len(kind.values))):
            return Expression(graph, genes)
        if any(isinstance(label, str) for label in kind._labels):
            return Expression(graph, genes, kind.values)
        return cast(Expression, lookup(read(kind.values), Expression(graph, genes)))

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        self.kind._declare(model, name)
        if self.bounds is not None:
            model.bound_items(self.bounds)
        if len(self.shape) > 2:
            cast(_core.RuleModel, model).set_extents(self.shape)

    def _declaration(self) -> list[Any]:
        bounds = None if self.bounds is None else hashlib.sha256(self.bounds.tobytes()).hexdigest()
        return [*self.kind._declaration(), self.shape, bounds]

    def _dimensions(self) -> tuple[int, ...]:
        return self.shape

    def _written(self, value: Any) -> Any:
        return self.kind._written(value)

    def _plain(self, shown: Any) -> Any:
        rows = self.kind._plain(shown)
        for extent in self.shape[-2:0:-1]:
            rows = [rows[first:first + extent] for first in range(0, len(rows), extent)]
        return rows

    def _from_json(self, shown: Any) -> Any:
        return self.kind._from_json(shown)

    def _objects(self, values: Any) -> Any:
        return self.kind._objects(values.reshape(self.shape) if len(self.shape) > 2 else values)
