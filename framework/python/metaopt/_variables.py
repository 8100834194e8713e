"""The kinds of variable. Their ranges are checked by the engine, when a run starts."""

import numbers
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from . import _core

Size = int | tuple[int, int] | None


def _sizes(name: str, size: Size) -> list[int]:
    sizes = [] if size is None else [operator.index(number) for number in np.atleast_1d(size)]
    if len(sizes) > 2 or any(number < 0 for number in sizes):
        raise ValueError(f"the size of {name!r} must be a number of items, or of rows and columns, not {size}")
    return sizes


class Variable(ABC):
    """What the engine needs of a variable."""

    @abstractmethod
    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        """Adds it to the model."""

    def _from_json(self, shown: Any) -> Any:
        """A value of the result, as the engine gives it to a function."""
        return np.array(shown) if isinstance(shown, list) else shown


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
        model.real(name, _sizes(name, self.size), self.min, self.max, self.step, self.log)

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
        if not all(float(bound).is_integer() and abs(bound) < 2**63 for bound in (self.min, self.max)):
            raise ValueError(f"the bounds of {name!r} must be whole numbers, not {self.min} and {self.max}")
        model.integer(name, _sizes(name, self.size), int(self.min), int(self.max))


@dataclass(frozen=True, kw_only=True)
class Boolean(Variable):
    """True or False, or with `size` an array of them."""

    size: Size = None

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        model.boolean(name, _sizes(name, self.size))


def _label(value: object) -> str | bool | float:
    """What a result shows for any object."""
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    if isinstance(value, numbers.Real) and np.isfinite(float(value)):
        return float(value)
    return str(getattr(value, "__name__", value))


class Listed(Variable):
    """A variable over the user's own objects. The engine knows their indices and labels."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = list(values)
        self._labels = [_label(value) for value in self.values]
        self._array = np.fromiter(self.values, dtype=object, count=len(self.values))
        if len({type(value) for value in self.values}) == 1 and isinstance(self.values[0], (str, int, float)):
            self._array = np.array(self.values)

    def _from_json(self, shown: Any) -> Any:
        if isinstance(shown, list):
            return np.array([self._from_json(item) for item in shown])
        return next(index for index, label in enumerate(self._labels)
                    if label == shown and isinstance(label, bool) == isinstance(shown, bool))

    def _objects(self, indices: Any) -> Any:
        """What a function gets for the engine's indices."""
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


class Permutation(Listed):
    """A list of all `values` in some order. Given a number, it is an array of 0 up to that number."""

    def __init__(self, values: Iterable[Any] | int) -> None:
        self._is_counted = not isinstance(values, Iterable)
        super().__init__(values if isinstance(values, Iterable) else range(values))

    def __repr__(self) -> str:
        return f"Permutation({len(self.values) if self._is_counted else self._labels})"

    def _declare(self, model: _core.FunctionModel, name: str) -> None:
        model.permutation(name, self._labels)

    def _from_json(self, shown: Any) -> Any:
        return np.array(shown) if self._is_counted else super()._from_json(shown)

    def _objects(self, indices: Any) -> Any:
        if self._is_counted:
            return indices
        return self._array[indices] if indices.ndim > 1 else [self.values[index] for index in indices.tolist()]


def arguments_for(space: Space, values: Iterable[Any]) -> dict[str, Any]:
    """The engine's values of the variables, as a function gets them."""
    return {name: variable._objects(value) if isinstance(variable, Listed) else value
            for (name, variable), value in zip(space.items(), values)}
