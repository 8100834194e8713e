"""The kinds of variable. Their ranges are checked by the engine, when a run starts."""

import numbers
import operator
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from . import _core

Size = int | tuple[int, int] | None


def is_whole(value: object) -> bool:
    """NumPy's integers count too."""
    return isinstance(value, numbers.Integral)


def _sizes(name: str, size: Size) -> list[int]:
    sizes = [] if size is None else [operator.index(number) for number in np.atleast_1d(size)]
    if len(sizes) > 2 or any(number < 0 for number in sizes):
        raise ValueError(f"the size of {name!r} must be a number of items, or of rows and columns, not {size}")
    return sizes


class Variable(ABC):
    """The type of Real, Integer, Boolean, Choice and Permutation."""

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


Space = Mapping[str, Variable]


@dataclass(frozen=True)
class Real(Variable):
    """A float from `min` to `max`, or with `size` an array of them.

    With `step`, it is `min` plus a whole multiple of that. With `log`, each factor of ten gets the same attention.
    """

    min: float
    max: float
    _: KW_ONLY
    size: Size = None
    step: float | None = None
    log: bool = False

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        if np.ndim(self.min) or np.ndim(self.max):
            raise ValueError(f"the items of {name!r} share one range; for others, declare a variable for each")
        if not all(isinstance(bound, numbers.Real) for bound in (self.min, self.max)):
            raise ValueError(f"the bounds of {name!r} must be numbers, not {self.min!r} and {self.max!r}")
        model.real(name, _sizes(name, self.size), self.min, self.max, self.step, self.log)

    def _declaration(self) -> list[Any]:
        return ["real", float(self.min), float(self.max), _sizes("", self.size), float(self.step or 0), bool(self.log)]

    def _plain(self, shown: Any) -> Any:
        return np.array(shown, dtype=float).tolist()

    def _from_json(self, shown: Any) -> Any:
        return np.array(shown, dtype=float) if isinstance(shown, list) else float(shown)


@dataclass(frozen=True)
class Integer(Variable):
    """An int from `min` to `max`, both included, or with `size` an array of them."""

    min: int
    max: int
    _: KW_ONLY
    size: Size = None

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        bounds = (self.min, self.max)
        if not all(isinstance(end, numbers.Real) and float(end).is_integer() and abs(end) < 2**63 for end in bounds):
            raise ValueError(f"the bounds of {name!r} must be whole numbers, not {self.min} and {self.max}")
        model.integer(name, _sizes(name, self.size), int(self.min), int(self.max))

    def _declaration(self) -> list[Any]:
        return ["integer", int(self.min), int(self.max), _sizes("", self.size)]


@dataclass(frozen=True, kw_only=True)
class Boolean(Variable):
    """True or False, or with `size` an array of them."""

    size: Size = None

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
    return text if isinstance(value, str) or " at 0x" not in text else type(value).__name__  # an address would not last


def _labels_of(values: list[Any]) -> list[str | bool | float]:
    """Objects that look alike, such as two lambdas, get their places added. Equal texts and numbers are refused."""
    labels = [_label(value) for value in values]
    counts = Counter(labels)
    return [f"{label}-{place}" if counts[label] > 1 and not isinstance(value, (str, numbers.Real, np.bool_)) else label
            for place, (value, label) in enumerate(zip(values, labels), 1)]


class Listed(Variable):
    """A variable over the user's own objects. The engine knows their indices and labels."""

    def __init__(self, values: Iterable[Any]) -> None:
        if isinstance(values, Set):
            raise ValueError("a set has no fixed order, so a seed would not repeat the run; give a list")
        self.values = tuple(values)
        self._labels = _labels_of(list(self.values))
        self._indices = {(label, isinstance(label, bool)): index for index, label in enumerate(self._labels)}
        self._array = np.fromiter(self.values, dtype=object, count=len(self.values))
        if len({type(value) for value in self.values}) == 1 and isinstance(self.values[0], (str, int, float)):
            self._array = np.array(self.values)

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

    def __init__(self, values: Iterable[Any], *, size: Size = None) -> None:
        super().__init__(values)
        self.size = size

    def __repr__(self) -> str:
        return f"Choice({self._labels}, size={self.size})"

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        model.choice(name, _sizes(name, self.size), self._labels)

    def _declaration(self) -> list[Any]:
        return ["choice", self._labels, _sizes("", self.size)]


class Permutation(Listed):
    """A list of all `values` in some order. Given a number, it is an array of 0 up to that number."""

    def __init__(self, values: Iterable[Any] | int) -> None:
        self._is_counted = not isinstance(values, Iterable)
        super().__init__(values if isinstance(values, Iterable) else range(values))

    def __repr__(self) -> str:
        return f"Permutation({len(self.values) if self._is_counted else self._labels})"

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        model.permutation(name, self._labels)

    def _declaration(self) -> list[Any]:
        return ["permutation", self._labels]

    def _objects(self, indices: Any) -> Any:
        if self._is_counted:
            return indices
        return self._array[indices] if indices.ndim > 1 else [self.values[index] for index in indices.tolist()]


def arguments_for(space: Space, values: Iterable[Any]) -> dict[str, Any]:
    """The engine's values of the variables, as a function gets them."""
    return {name: variable._objects(value) for (name, variable), value in zip(space.items(), values)}
