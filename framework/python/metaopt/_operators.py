"""Operators that are written in Python. Each goes wherever an operator's name does, alone or in a list."""

import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, _operator_state
from ._code import version_of
from ._function import Function, has_parameter

Keywords = dict[str, Any]


class Parent(NamedTuple):
    """A lesser cost is better, also where the problem maximises."""

    genes: NDArray[Any]
    cost: float
    violation: float


class ScoredChild(NamedTuple):
    """What `observe` is shown. It takes after the first parent. `is_own` says that this operator helped to make it."""

    genes: NDArray[Any]
    cost: float
    violation: float
    parents: tuple[Parent, Parent]
    is_own: bool


class Operator:
    """A function with the name that results show, which by default is its own.

    `learn(uses, improvements)` and `observe(children)` are called between iterations. Any of the three functions may
    have the parameters `budget_spent`, from 0 to 1, and `state`, a dict that they share and that checkpoints save.
    """

    _kind: ClassVar[str]
    _arguments: ClassVar[int] = 2  # with the Rng
    _keywords: ClassVar[tuple[str, ...]] = ()  # beside those of every kind
    _lessons: ClassVar[tuple[str, ...]] = ("learn", "observe")

    def __init__(self, function: Function, *, name: str | None = None, learn: Callable[..., object] | None = None,
                 observe: Callable[..., object] | None = None) -> None:
        if not callable(function):
            raise TypeError(f"a {self._kind} is made from a function, not from {function!r}")
        if name is not None and not re.fullmatch(r"[\w-]+", name):
            raise ValueError(f"{name!r} cannot be a name: use letters, digits, - and _")
        self.name = name or re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))
        self._functions: dict[str, Callable[..., Any]] = {"call": function}
        for role, lesson in (("learn", learn), ("observe", observe)):
            if lesson is not None and (role not in self._lessons or not callable(lesson)):
                raise TypeError(f"{role}= takes a function" if role in self._lessons else
                                f"{role}= would never be called on an operator of the kind {self._kind}")
            if lesson is not None:
                self._functions[role] = lesson
        self._named = {role: [keyword for keyword in ("budget_spent", "state", *(self._keywords * (role == "call")))
                              if self._names(role, keyword)] for role in self._functions}
        self._wanted = {*self._functions, *(keyword for named in self._named.values() for keyword in named)}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name})"

    def _names(self, role: str, keyword: str) -> bool:
        """The function's first parameters get its arguments, whatever their names."""
        return has_parameter(self._functions[role], keyword, after=self._arguments if role == "call" else 1)

    def _identity(self) -> object:
        """The same for two wrappers of one function. The run keeps the function, so its id is not used again."""
        return (self._kind, self.name, tuple(map(id, self._functions.values())), getattr(self, "encoding", ""),
                getattr(self, "move", ""))

    def _add_to(self, components: _core.ComponentSet, name: str) -> object:
        """Returns what the caller must keep alive for the engine."""
        components.add_operator(self, name, "".join(map(version_of, self._functions.values())))
        return self

    # The engine calls these.

    def _run(self, role: str, given: Keywords, *arguments: Any) -> Any:
        return self._functions[role](*arguments, **{keyword: given[keyword] for keyword in self._named[role]})

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        return self._run("call", given, *arguments, rng)

    def _learn(self, given: Keywords, uses: int, improvements: int) -> None:
        self._run("learn", given, uses, improvements)

    def _observe(self, given: Keywords, children: list[Any]) -> None:
        self._run("observe", given, [ScoredChild(genes, cost, violation, (Parent(*first), Parent(*second)), is_own)
                                     for (genes, cost, violation), first, second, is_own in children])

    def _saved(self, state: dict[Any, Any]) -> bytes:
        return _operator_state.saved(state, f"the {self._kind} {self.name!r}")

    _loaded = staticmethod(_operator_state.loaded)

    def _indices(self, chosen: Any) -> NDArray[Any]:
        indices = np.asarray(chosen)
        if indices.dtype.kind not in "iu":
            raise ValueError(f"the {self._kind} {self.name!r} must return indices, as whole numbers")
        return indices


class GeneOperator(Operator):
    """`encoding` is "permutation", "integer", "bits" or "real". Genes are arrays, and count from 0.

    A function that has the parameters `lower` and `upper` gets each gene's bounds in them.
    """

    _keywords = ("lower", "upper")

    def __init__(self, function: Function, encoding: str, *, name: str | None = None,
                 learn: Callable[..., object] | None = None, observe: Callable[..., object] | None = None) -> None:
        super().__init__(function, name=name, learn=learn, observe=observe)
        self.encoding = encoding


class _Change(GeneOperator):
    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        returned = super()._call(rng, given, *arguments)
        return arguments[0] if returned is None else returned


class Mutation(_Change):
    """`function(genes, rng)` changes the genes in place, or returns new ones. The genes count from 0."""

    _kind = "mutation"


class Repair(_Change):
    """`function(genes, rng)` mends a new genome before it is scored: in place, or by returning new genes."""

    _kind = "repair"
    _lessons = ()


class Crossover(GeneOperator):
    """`function(own, other, rng)` returns one child. It is called again with the parents exchanged."""

    _kind = "crossover"
    _arguments = 3

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        child = super()._call(rng, given, *arguments)
        if child is None or (isinstance(child, tuple) and hasattr(child[0], "__len__")):
            raise ValueError(f"the crossover {self.name!r} must return one child; it is called again for the other")
        return child


class Initializer(GeneOperator):
    """`function(count, length, rng)` returns `count` starting genomes, as rows of `length` genes."""

    _kind = "initializer"
    _arguments = 3
    _lessons = ()

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        rows = np.asarray(super()._call(rng, given, *arguments))
        if rows.shape != arguments:
            raise ValueError(f"the initializer {self.name!r} must return an array of shape {arguments}, "
                             f"not {rows.shape}")
        return rows


class Neighborhood(GeneOperator):
    """`function(genes, rng)` returns one random move, as a tuple that depends on `move`.

    That is `(one, other)` for "swap", `(position, gene)` for "assign", `(begin, end)` for "reverse", and
    `(begin, middle, end)` for "shift". A range excludes its end.
    """

    _kind = "neighborhood"
    _lessons = ("learn",)
    _FORMS = {"swap": "one, other", "assign": "position, gene", "reverse": "begin, end", "shift": "begin, middle, end"}

    def __init__(self, function: Function, encoding: str, move: str, *, name: str | None = None,
                 learn: Callable[..., object] | None = None) -> None:
        if move not in self._FORMS or (move, encoding) == ("assign", "permutation"):
            raise ValueError(f'the move must be "swap", "reverse", "shift" or, except on a permutation, "assign"; '
                             f"not {move!r}")
        super().__init__(function, encoding, name=name, learn=learn)
        self.move = move

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        length, returned = len(arguments[0]), super()._call(rng, given, *arguments)
        move = list(returned) if np.iterable(returned) else []
        places = move[:1] if self.move == "assign" else move
        is_range = self.move in ("reverse", "shift")
        if (len(move) != self._FORMS[self.move].count(",") + 1 or (is_range and places != sorted(places))
                or not all(isinstance(at, (int, np.integer)) and 0 <= at < length + is_range for at in places)):
            raise ValueError(f"the neighborhood {self.name!r} must return ({self._FORMS[self.move]}) "
                             f"{'in rising order ' * is_range}for {length} genes, not {returned!r}")
        return move


class Selection(Operator):
    """`function(fitness, count, rng)` returns `count` indices of parents. Greater fitness is better."""

    _kind = "selection"
    _arguments = 3

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        return self._indices(super()._call(rng, given, *arguments))


class Replacement(Operator):
    """`function(fitness, count, rng)` returns the indices of `count` survivors. Greater fitness is better.

    `fitness` has `count` parents and then as many children. The function may have the parameters `genes`, with a row
    for each of those, `distances`, a table between them, and `parent_of`, which says whom each child takes after.
    """

    _kind = "replacement"
    _arguments = 3
    _keywords = ("genes", "distances", "parent_of")

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        costs, violations = arguments
        fitness = -costs
        if violations.any() or not np.isfinite(costs).all():  # which have no scale, so ranks stand in
            scores = list(zip(violations, costs))
            ranks = {score: rank for rank, score in enumerate(sorted(set(scores), reverse=True), 1)}
            fitness = np.array([ranks[score] for score in scores], dtype=float)
        if "genes" in given:
            given["genes"] = np.array(given["genes"])
        return self._indices(super()._call(rng, given, fitness, len(costs) // 2))


class Acceptance(Operator):
    """`function(now, after, rng)` says whether a walk moves from one cost to another. Less is better.

    It may have the parameters `temperature`, `best` and `memory`. Its `state` is empty at the start of each walk.
    """

    _kind = "acceptance"
    _arguments = 3
    _keywords = ("temperature", "best", "memory")
    _lessons = ()

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        answer = super()._call(rng, given, *arguments)
        if not isinstance(answer, (bool, np.bool_)):
            raise ValueError(f"the acceptance rule {self.name!r} must return True or False, not {answer!r}")
        return bool(answer)


class Strategy(Operator):
    """`function(population, target, weight, rng)` returns the mutant for row `target` of the population, in `de`.

    It may have the parameters `leaders`, the best rows in order, and `replaced`, the last population that was beaten.
    """

    _kind = "strategy"
    _arguments = 4
    _keywords = ("leaders", "replaced")


class Ruin(Operator):
    """`function(draft, count, rng)` removes about `count` items from a `Draft`."""

    _kind = "ruin"
    _arguments = 3
    _lessons = ("learn",)

    def _call(self, rng: _core.Rng, given: Keywords, *arguments: Any) -> Any:
        if super()._call(rng, given, *arguments) is not None and not arguments[0].removed():
            raise ValueError(f"the ruin {self.name!r} must call draft.remove for its items, and not return them")


class Recreate(Operator):
    """`function(draft, rng)` inserts every removed item of a `Draft`."""

    _kind = "recreate"
    _lessons = ("learn",)
