"""A function's objectives and constraints, and reading what it returns for them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

Objectives = str | Iterable[str] | Mapping[str, str]
Constraints = str | Iterable[str] | Mapping[str, int | None]


def _with_values(names: str | Iterable[str], default: Any) -> dict[str, Any]:
    if isinstance(names, Mapping):
        return dict(names)
    listed = [names] if isinstance(names, str) else list(names)
    if len(set(listed)) < len(listed):
        raise ValueError(f"a name comes twice in {listed}")
    return dict.fromkeys(listed, default)


class Outputs:
    """Declares them in a model, in the order objectives, constraints, equalities."""

    def __init__(self, model: _core.FunctionModel, direction: str, objectives: Objectives, constraints: Constraints,
                 equalities: Constraints, tolerance: float) -> None:
        self.directions = _with_values(objectives, direction)
        self.sizes = dict.fromkeys(self.directions, 1)
        for name, own in self.directions.items():
            if own not in ("minimize", "maximize"):
                raise ValueError(f"the objective {name!r} must be 'minimize' or 'maximize', not {own!r}")
            model.objective(name, own == "maximize")
        for names, allowed in ((constraints, None), (equalities, tolerance)):
            for name, size in _with_values(names, None).items():
                if size is not None and size < 1:
                    raise ValueError(f"the size of {name!r} must be 1 or more, not {size}")
                model.constraint(name, size, allowed)
                self.sizes[name] = size or 1
        self.width = sum(self.sizes.values())

    def _parts(self, answer: Any) -> list[Any]:
        if isinstance(answer, Mapping):
            missing = [name for name in self.sizes if name not in answer]
            if missing:
                raise ValueError(f"the function's answer has no {missing[0]!r}, but {list(answer)}; name its keys in "
                                 "objectives= and constraints=")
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
        numbers = np.asarray(part, dtype=float)
        if numbers.size != rows * self.sizes[name] or (rows > 1 and len(numbers) != rows):
            wanted = f"{self.sizes[name]} for each of {rows} rows" if rows > 1 else self.sizes[name]
            raise ValueError(f"the function gave numbers of shape {numbers.shape} for {name!r}, not {wanted}; name "
                             "several objectives in objectives=, and an array as in constraints={'gaps': 3}")
        return numbers.reshape(rows, -1)

    def read(self, answer: Any, rows: int) -> NDArray[np.float64]:
        """A row of all the numbers for each candidate."""
        if isinstance(answer, np.ndarray) and answer.shape == (rows, self.width):
            return answer
        parts = [self._numbers(name, part, rows) for name, part in zip(self.sizes, self._parts(answer))]
        return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)

    def read_or_fail(self, answer: Any, rows: int) -> NDArray[np.float64]:
        """The same for expensive calls, of which None means that it has failed."""
        return np.full((rows, self.width), np.nan) if answer is None else self.read(answer, rows)
