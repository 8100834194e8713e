"""Operators that are written in Python. Each goes wherever an operator's name does, alone or in a list."""

import re
from typing import Any, ClassVar

import numpy as np

from . import _core
from ._code import version_of
from ._function import Function, has_parameter


class Operator:
    """A function with the name that results show, which by default is its own."""

    _kind: ClassVar[str]

    def __init__(self, function: Function, *, name: str | None = None) -> None:
        if not callable(function):
            raise TypeError(f"a {self._kind} is made from a function, not from {function!r}")
        if name is not None and not re.fullmatch(r"[\w-]+", name):
            raise ValueError(f"{name!r} cannot be a name: use letters, digits, - and _")
        self._function = function
        self._bounds: list[str] = []  # those that it wants
        self.name = name or re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name})"

    def _identity(self) -> object:
        """The same for two wrappers of one function. The run keeps the function, so its id is not used again."""
        return self._kind, self.name, id(self._function), self._encoding()

    def _encoding(self) -> str:
        return getattr(self, "encoding", "")

    def _call(self, rng: _core.Rng, *arguments: Any) -> Any:
        return self._function(*arguments, rng)

    def _add_to(self, components: _core.ComponentSet, name: str) -> object:
        """Returns what the caller must keep alive for the engine."""
        call = self._call
        components.add_operator(self._kind, name, self._encoding(), call, bool(self._bounds),
                                version_of(self._function))
        return call


class GeneOperator(Operator):
    """`encoding` is "permutation", "integer", "bits" or "real". Genes are arrays, and count from 0.

    A function that has the parameters `lower` and `upper` gets each gene's bounds in them.
    """

    def __init__(self, function: Function, encoding: str, *, name: str | None = None) -> None:
        super().__init__(function, name=name)
        self.encoding = encoding
        self._bounds = [bound for bound in ("lower", "upper") if has_parameter(function, bound)]

    def _call(self, rng: _core.Rng, *arguments: Any) -> Any:
        bounds = {name: bound for name, bound in zip(("lower", "upper"), arguments[0]) if name in self._bounds}
        return self._function(*arguments[1:], rng, **bounds)


class Mutation(GeneOperator):
    """`function(genes, rng)` changes the genes in place, or returns new ones. The genes count from 0."""

    _kind = "mutation"

    def _call(self, rng: _core.Rng, *arguments: Any) -> Any:
        returned = super()._call(rng, *arguments)
        return arguments[1] if returned is None else returned


class Crossover(GeneOperator):
    """`function(own, other, rng)` returns one child. It is called again with the parents exchanged."""

    _kind = "crossover"

    def _call(self, rng: _core.Rng, *arguments: Any) -> Any:
        child = super()._call(rng, *arguments)
        if child is None or (isinstance(child, tuple) and hasattr(child[0], "__len__")):
            raise ValueError(f"the crossover {self.name!r} must return one child; it is called again for the other")
        return child


class Selection(Operator):
    """`function(fitness, count, rng)` returns `count` indices of parents. Greater fitness is better."""

    _kind = "selection"

    def _call(self, rng: _core.Rng, *arguments: Any) -> Any:
        chosen = np.asarray(super()._call(rng, *arguments))
        if chosen.dtype.kind not in "iu":
            raise ValueError(f"the selection {self.name!r} must return indices, as whole numbers")
        return chosen


class Ruin(Operator):
    """`function(draft, count, rng)` removes about `count` items from a `Draft`."""

    _kind = "ruin"

    def _call(self, rng: _core.Rng, *arguments: Any) -> Any:
        if super()._call(rng, *arguments) is not None and not arguments[0].removed():
            raise ValueError(f"the ruin {self.name!r} must call draft.remove for its items, and not return them")


class Recreate(Operator):
    """`function(draft, rng)` inserts every removed item of a `Draft`."""

    _kind = "recreate"
