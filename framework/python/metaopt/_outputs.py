"""A function's objectives and constraints, and reading what it returns for them."""

import math
import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import give_warnings
from ._variables import is_whole

Objectives = str | Iterable[str] | Mapping[str, str]
Constraints = str | Iterable[str] | Mapping[str, int | tuple[int, ...] | None]


def unmasked(values: Any) -> NDArray[Any]:
    """As np.asarray, but a masked value is NaN, and not what happens to lie beneath it."""
    if "numpy.ma" in sys.modules:  # which NumPy loads only when it is used
        kinds = set(map(type, values)) if isinstance(values, (list, tuple)) else ()
        if any(issubclass(kind, (list, tuple, np.ma.MaskedArray)) for kind in kinds):
            return np.asarray([unmasked(item) for item in values])
        if isinstance(values, np.ma.MaskedArray) and np.ma.getmask(values).any():  # type: ignore
            return np.where(values.mask, np.nan, values.data)
    return np.asarray(values)


def _by_name(answer: Any) -> Mapping[Any, Any]:
    """The parts of a named tuple, a record, or a Series or DataFrame of pandas."""
    if isinstance(answer, tuple):
        return dict(zip(getattr(answer, "_fields", ()), answer))
    names = answer.keys() if hasattr(answer, "keys") else getattr(getattr(answer, "dtype", None), "names", None) or ()
    return {name: answer[name] for name in names if isinstance(name, str)}


def _shape_of(name: str, size: Any) -> tuple[int, ...]:
    shape = () if size is None else tuple(size) if isinstance(size, Iterable) else (size,)
    if not all(is_whole(extent) and extent >= 1 for extent in shape):
        raise ValueError(f"the size of {name!r} must be 1 or more, or a shape of such numbers, not {size!r}")
    return tuple(map(int, shape))


def _with_values(names: str | Iterable[str], default: Any) -> dict[str, Any]:
    listed: list[Any] = [names] if isinstance(names, (str, Set)) or not isinstance(names, Iterable) else list(names)
    if not all(isinstance(name, str) for name in listed):
        raise ValueError(f"objectives and constraints are a list of names, not {names!r}; your one function returns "
                         "the values of all")
    if isinstance(names, Mapping):
        return dict(names)
    if len(set(listed)) < len(listed):
        raise ValueError(f"a name comes twice in {listed}")
    return dict.fromkeys(listed, default)


class Outputs:
    """Declares them in a model, in the order objectives, constraints, equalities."""

    def __init__(self, model: _core.FunctionModel, direction: str, objectives: Objectives, constraints: Constraints,
                 equalities: Constraints, tolerance: float) -> None:
        self.directions = _with_values(objectives, direction)
        self.sizes = dict.fromkeys(self.directions, 1)
        self._shapes: dict[str, tuple[int, ...]] = {}
        for name, own in self.directions.items():
            if name in ("minimize", "maximize"):
                raise ValueError(f"objectives takes names; for a direction, write objectives={{'score': {name!r}}}")
            if own not in ("minimize", "maximize"):
                raise ValueError(f"the objective {name!r} must be 'minimize' or 'maximize', not {own!r}")
            model.objective(name, own == "maximize")
        for names, allowed in ((constraints, None), (equalities, tolerance)):
            for name, size in _with_values(names, None).items():
                shape = self._shapes[name] = _shape_of(name, size)
                model.constraint(name, (math.prod(shape[:-1]), shape[-1]) if len(shape) > 2 else shape, allowed)
                self.sizes[name] = math.prod(shape)
        self.width = sum(self.sizes.values())
        self._has_warned = False

    def _parts(self, answer: Any) -> list[Any]:
        if type(answer) not in (dict, tuple) and not isinstance(answer, Mapping):
            named = _by_name(answer)
            answer = answer if self.sizes.keys().isdisjoint(named) else named
        if isinstance(answer, Mapping):
            missing = [name for name in self.sizes if name not in answer]
            if missing:
                raise ValueError(f"the function's answer has no {missing[0]!r}, but {list(answer)}; name its keys in "
                                 "objectives= and constraints=")
            if len(answer) > len(self.sizes) and not self._has_warned:
                self._has_warned = True
                unknown = [name for name in answer if name not in self.sizes]
                give_warnings([f"the function's {unknown} are ignored, since neither objectives= nor constraints= "
                               "has them"])
            return [answer[name] for name in self.sizes]
        if len(self.sizes) == 1:
            return [answer]
        if isinstance(answer, np.ndarray) and answer.ndim > 1:  # its rows must never be taken for outputs
            raise ValueError(f"an array of results needs a row of {self.width} numbers for each candidate, not the "
                             f"shape {answer.shape}")
        if not isinstance(answer, (tuple, list, np.ndarray)) or len(answer) != len(self.sizes):
            raise ValueError(f"the function must return a dict or a tuple of {list(self.sizes)}, not {answer!r}")
        return list(answer)

    def _numbers(self, name: str, part: Any, rows: int) -> NDArray[np.float64]:
        if part is None:
            raise ValueError(f"the function gave None for {name!r}; is a return missing?")
        given, shape = unmasked(part), self._shapes.get(name, ())
        if given.dtype.kind == "c":
            raise ValueError(f"the function gave a complex number for {name!r}, as the root of a negative number does")
        if len(shape) > 1 and given.ndim >= len(shape) + (rows > 1) and given.shape[-len(shape):] != shape:
            raise ValueError(f"the function gave numbers of shape {given.shape} for {name!r}, not {shape}")
        if given.dtype == bool and name not in self.directions:
            raise ValueError(f"the constraint {name!r} must be a number that is 0 or less where it holds, not a bool")
        if given.size != rows * self.sizes[name] or (rows > 1 and len(given) != rows):
            wanted = f"{self.sizes[name]} for each of {rows} rows" if rows > 1 else self.sizes[name]
            raise ValueError(f"the function gave numbers of shape {given.shape} for {name!r}, not {wanted}; name "
                             "several objectives in objectives=, and an array as in constraints={'gaps': 3}")
        try:
            return given.astype(float, copy=False).reshape(rows, -1)
        except (TypeError, ValueError):
            raise ValueError(f"the function gave {part!r} for {name!r}, which is no number") from None

    def read(self, answer: Any, rows: int) -> NDArray[np.float64]:
        """A row of all the numbers for each candidate."""
        if isinstance(answer, np.ndarray) and answer.shape == (rows, self.width) and answer.dtype.kind in "biufO":
            return unmasked(answer)
        parts = [self._numbers(name, part, rows) for name, part in zip(self.sizes, self._parts(answer))]
        return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)

    def read_or_fail(self, answer: Any, rows: int) -> NDArray[np.float64]:
        """The same for expensive calls, of which None means that it has failed."""
        return np.full((rows, self.width), np.nan) if answer is None else self.read(answer, rows)
