"""The kinds of variable. Their ranges are checked by the engine, when a run starts."""

import numbers
import operator
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

Size = int | tuple[int, int] | None
When = Mapping[str, Any] | None
Start = Mapping[str, Any] | Iterable[Mapping[str, Any]] | None


def is_whole(value: object) -> bool:
    """NumPy's integers count too."""
    return isinstance(value, numbers.Integral)


def _sizes(name: str, size: Size | tuple[int, ...]) -> list[int]:
    sizes = [] if size is None else [operator.index(number) for number in np.atleast_1d(size)]
    if len(sizes) > 2 or any(number < 0 for number in sizes):
        raise ValueError(f"the size of {name!r} must be a number of items, or of rows and columns, not {size}")
    return sizes


def paired_bounds(name: str, shape: tuple[int, ...], low: Any, high: Any) -> NDArray[np.float64]:
    """One pair if both are numbers, and otherwise a pair for each item."""
    ends = [np.asarray(end) for end in (low, high)]
    if not all(end.dtype.kind in "biuf" or all(isinstance(bound, numbers.Real) for bound in end.flat) for end in ends):
        raise ValueError(f"the bounds of {name!r} must be numbers, not {low!r} and {high!r}")
    shape = shape if any(end.ndim for end in ends) else ()
    try:
        return np.array(np.stack([np.broadcast_to(end, shape) for end in ends], axis=-1), float, order="C")
    except ValueError:
        raise ValueError(f"{name!r} has the shape {shape}, but bounds of the shapes {ends[0].shape} and "
                         f"{ends[1].shape}") from None


class Variable(ABC):
    """The type of Real, Integer, Boolean, Choice and Permutation.

    With `when={"kind": "tree"}`, a variable exists only for that value of an earlier Choice or Boolean, or for any in a
    list of values. Otherwise it is None.
    """

    when: When = None

    @abstractmethod
    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        """Adds it to the model."""

    @abstractmethod
    def _declaration(self) -> list[Any]:
        """Equal for equal variables, in every release: checkpoints hold a digest of it."""

    def _plain(self, shown: Any) -> Any:
        """A value of the JSON result, as `Result.variables` has it."""
        return shown

    def _from_json(self, shown: Any) -> Any:
        """A value of the result, as the engine gives it to a function."""
        return np.array(shown) if isinstance(shown, list) else shown

    def _objects(self, values: Any) -> Any:
        """What a function gets for the engine's values."""
        return values

    def _dimensions(self) -> tuple[int, ...]:
        return tuple(_sizes("", getattr(self, "size", None)))

    def _written(self, value: Any) -> Any:
        """One of its values, as the engine reads it."""
        if not isinstance(value, (numbers.Real, np.bool_)):
            raise ValueError(f"{value!r} is no number")
        return float(value)


Space = Mapping[str, Variable]


@dataclass(frozen=True)
class Ranged(Variable):
    min: Any
    max: Any
    _: KW_ONLY
    size: Size = None
    step: float | None = None
    log: bool = False
    when: When = None

    def _dimensions(self) -> tuple[int, ...]:
        return tuple(_sizes("", self.size)) or np.shape(self.min) or np.shape(self.max)

    def _bounds(self, name: str) -> NDArray[np.float64]:
        return paired_bounds(name, self._dimensions(), self.min, self.max)

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        sizes, bounds = _sizes(name, self._dimensions() if self.size is None else self.size), self._bounds(name)
        self._declare_range(model, name, sizes, bounds)
        if bounds.ndim > 1:
            model.bound_items(bounds)

    @abstractmethod
    def _declare_range(self, model: _core.FunctionModel, name: str, sizes: list[int], bounds: NDArray[Any]) -> None:
        """With the first pair of bounds."""


@dataclass(frozen=True)
class Real(Ranged):
    """A float from `min` to `max`, or with `size` an array of them. The bounds may be arrays too.

    With `step`, it is `min` plus a whole multiple of that. With `log`, each factor of ten gets the same attention.
    """

    def _declare_range(self, model: _core.FunctionModel, name: str, sizes: list[int], bounds: NDArray[Any]) -> None:
        low, high = bounds.ravel()[:2].tolist() or (0, 0)
        model.real(name, sizes, low, high, self.step, self.log)

    def _declaration(self) -> list[Any]:
        return ["real", *self._bounds("").tolist(), list(self._dimensions()), float(self.step or 0), bool(self.log)]

    def _plain(self, shown: Any) -> Any:
        return np.array(shown, dtype=float).tolist()

    def _from_json(self, shown: Any) -> Any:
        return np.array(shown, dtype=float) if isinstance(shown, list) else float(shown)


@dataclass(frozen=True)
class Integer(Ranged):
    """An int from `min` to `max`, both included. `size`, `step` and `log` are as for Real."""

    def _declare_range(self, model: _core.FunctionModel, name: str, sizes: list[int], bounds: NDArray[Any]) -> None:
        if not ((abs(bounds) < 2**63) & (bounds == np.floor(bounds))).all():
            raise ValueError(f"the bounds of {name!r} must be whole numbers, not {self.min} and {self.max}")
        low, high = bounds.ravel()[:2].tolist() or (0, 0)
        model.integer(name, sizes, int(low), int(high), None if self.step == 1 else self.step, self.log)

    def _declaration(self) -> list[Any]:
        scale = [float(self.step or 0), bool(self.log)] if self.step or self.log else []
        return ["integer", *self._bounds("").astype(int).tolist(), list(self._dimensions()), *scale]


@dataclass(frozen=True, kw_only=True)
class Boolean(Variable):
    """True or False, or with `size` an array of them."""

    size: Size = None
    when: When = None

    def _written(self, value: Any) -> Any:
        number = super()._written(value)
        return bool(number) if number in (0, 1) else number

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        model.boolean(name, _sizes(name, self.size))

    def _declaration(self) -> list[Any]:
        return ["boolean", _sizes("", self.size)]


def _label(value: object) -> str | bool | float:
    """What a result shows for any object."""
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    if isinstance(value, numbers.Real) and np.isfinite(float(value)):
        return float(value)
    text = str(getattr(value, "__name__", value))
    if isinstance(value, Set) and any(isinstance(item, (str, bytes, Enum)) for item in value):
        # Another process would list them in another order.
        text = text.replace(", ".join(map(repr, value)), ", ".join(sorted(map(repr, value))))
    text = "".join(repr(letter)[1:-1] if letter < " " else letter for letter in text)
    return text if isinstance(value, str) or " at 0x" not in text else type(value).__name__  # an address would not last


def _labels_of(values: list[Any]) -> list[str | bool | float]:
    """Objects that look alike, such as two lambdas, get their places added, and 1.0 after 1 gets its type.

    The engine refuses the same text or number twice.
    """
    labels = [_label(value) for value in values]
    counts = Counter(labels)
    first_with: dict[str, Any] = {}  # by the text that the engine makes of a label
    for place, (value, label) in enumerate(zip(values, labels)):
        if counts[label] > 1 and not isinstance(value, (str, numbers.Real, np.bool_)):
            labels[place] = f"{label}-{place + 1}"
            continue
        text = label if isinstance(label, str) else f"{label:.17g}" if type(label) is float else str(label).lower()
        first = first_with.setdefault(text, value)
        if first is not value and (type(first) is not type(value) or first != value):
            labels[place] = f"{value} ({type(value).__name__})"
    return labels


class Listed(Variable):
    """A variable over the user's own objects. The engine knows their indices and labels."""

    def __init__(self, values: Iterable[Any], when: When) -> None:
        if isinstance(values, Set):
            raise ValueError("a set has no fixed order, so a seed would not repeat the run; give a list")
        self.values, self.when = tuple(values), when
        self._labels = _labels_of(list(self.values))
        self._indices = {(label, isinstance(label, bool)): index for index, label in enumerate(self._labels)}
        self._array = np.fromiter(self.values, dtype=object, count=len(self.values))
        kinds = {type(value) for value in self.values}
        if len(kinds) == 1 and (kinds <= {str, bool, int, float} or isinstance(self.values[0], (np.str_, np.float64))):
            plain = np.array(self.values)
            self._array = plain if plain.tolist() == list(self.values) else self._array

    def _written(self, value: Any) -> Any:
        def is_equal(own: Any) -> bool:
            return bool(np.array_equal(own, value) if np.ndarray in (type(own), type(value)) else own == value)

        for matches in (lambda own: own is value, lambda own: type(own) is type(value) and is_equal(own), is_equal):
            for own, label in zip(self.values, self._labels):
                if matches(own):
                    return label
        raise ValueError(f"{value!r} is none of its values")

    def _index_of(self, shown: Any) -> int:
        return self._indices[shown, isinstance(shown, bool)]

    def _from_json(self, shown: Any) -> Any:
        return np.array([self._from_json(item) for item in shown]) if isinstance(shown, list) else self._index_of(shown)

    def _plain(self, shown: Any) -> Any:
        return [self._plain(item) for item in shown] if isinstance(shown, list) else self.values[self._index_of(shown)]

    def _objects(self, indices: Any) -> Any:
        return self._array[indices] if isinstance(indices, np.ndarray) else self.values[indices]


class Choice(Listed):
    """One of `values`, which may be any objects, or with `size` an array of them."""

    def __init__(self, values: Iterable[Any], *, size: Size = None, when: When = None) -> None:
        super().__init__(values, when)
        self.size = size

    def __repr__(self) -> str:
        return f"Choice({self._labels}, size={self.size})"

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        model.choice(name, _sizes(name, self.size), self._labels)

    def _declaration(self) -> list[Any]:
        return ["choice", self._labels, _sizes("", self.size)]


class Permutation(Listed):
    """A list of all `values` in some order. Given a number, it is an array of 0 up to that number."""

    def __init__(self, values: Iterable[Any] | int, *, when: When = None) -> None:
        self._is_counted = not isinstance(values, Iterable)
        super().__init__(values if isinstance(values, Iterable) else range(values), when)

    def __repr__(self) -> str:
        return f"Permutation({len(self.values) if self._is_counted else self._labels})"

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        model.permutation(name, self._labels)

    def _declaration(self) -> list[Any]:
        return ["permutation", self._labels]

    def _dimensions(self) -> tuple[int, ...]:
        return (len(self.values),)

    def _written(self, value: Any) -> Any:
        return Variable._written(self, value) if self._is_counted else super()._written(value)

    def _objects(self, indices: Any) -> Any:
        if self._is_counted:
            return indices
        return self._array[indices] if indices.ndim > 1 else [self.values[index] for index in indices.tolist()]


def arguments_for(space: Space, values: Iterable[Any]) -> dict[str, Any]:
    """The engine's values of the variables, as a function gets them."""
    return {name: variable._objects(value) if variable.when is None else _objects_if_any(variable, value)
            for (name, variable), value in zip(space.items(), values)}


def _objects_if_any(variable: Variable, value: Any) -> Any:
    if isinstance(value, list):  # with a row for each candidate
        return [_objects_if_any(variable, row) for row in value]
    return None if value is None else variable._objects(value)
