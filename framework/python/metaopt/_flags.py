"""From keywords to the command line's words."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from ._operators import Operator


class Flags:
    """Spells values, and gathers the Python operators among them."""

    def __init__(self, repeatable: tuple[str, ...] = ("plugin", "swap")) -> None:
        self.repeatable = repeatable
        self.components = _core.ComponentSet()
        self.names: dict[Operator, str] = {}

    def _name_of(self, operator: Operator) -> str:
        if operator not in self.names:
            name, number = operator.name, 1
            while name in self.names.values():  # as with two lambdas
                number += 1
                name = f"{operator.name}-{number}"
            operator._add_to(self.components, name)
            self.names[operator] = name
        return self.names[operator]

    def text(self, value: Any) -> str:
        if isinstance(value, Operator):
            return self._name_of(value)
        if isinstance(value, (bool, np.bool_)):
            return str(value).lower()
        if isinstance(value, Mapping):
            return ",".join(f"{name}={self.text(item)}" for name, item in value.items())
        if isinstance(value, (list, tuple, range, np.ndarray)):
            return ",".join(map(self.text, value))
        if callable(value):
            raise ValueError(f"wrap the function {value!r} in metaopt.Mutation, or in another kind of operator")
        return os.fsdecode(value) if isinstance(value, (bytes, os.PathLike)) else str(value)

    def spelled(self, keywords: Mapping[str, Any]) -> list[str]:
        """None leaves a flag out."""
        words = []
        for name, value in keywords.items():
            repeats = name in self.repeatable and isinstance(value, (list, tuple))
            for item in value if repeats else [] if value is None else [value]:
                words.append(f"--{name.replace('_', '-')}={self.text(item)}")
        return words

    def words(self, keywords: Mapping[str, Any], *first: Any) -> list[bytes]:
        return [os.fsencode(word) for word in (*map(self.text, first), *self.spelled(keywords))]
