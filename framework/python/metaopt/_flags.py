"""From keywords to the command line's words."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from ._operators import Operator


class SpecWithOperators(str):
    """An algorithm's text, with the values that have given the Python operators in it their names."""

    sources: list[Any]


class Flags:
    """Spells values, and gathers the Python operators among them."""

    def __init__(self, repeatable: tuple[str, ...] = ("plugin", "swap")) -> None:
        self.repeatable = repeatable
        self.components = _core.ComponentSet()
        self.names: dict[object, str] = {}
        self._functions: list[object] = []  # which the engine does not keep alive
        self._compiled: set[str] = set()  # the names that stand beside Python operators

    def _name_of(self, operator: Operator) -> str:
        key = operator._identity()
        if key not in self.names:
            name, number = operator.name, 1
            while name in self.names.values() or name in self._compiled:  # as with two lambdas
                number += 1
                name = f"{operator.name}-{number}"
            self._functions.append(operator._add_to(self.components, name))
            self.names[key] = name
        return self.names[key]

    def text(self, value: Any) -> str:
        if isinstance(value, SpecWithOperators):
            self.text(value.sources)
        if isinstance(value, Operator):
            return self._name_of(value)
        if isinstance(value, (bool, np.bool_)):
            return str(value).lower()
        if isinstance(value, Mapping):
            return ",".join(f"{name}={self.text(item)}" for name, item in value.items())
        if isinstance(value, (list, tuple, range, np.ndarray)):
            self._compiled |= {item.partition(":")[0] for item in value if isinstance(item, str)}
            return ",".join(map(self.text, value))
        if callable(value):
            raise ValueError(f"no flag takes the function {value!r}: an objective goes to metaopt.minimize, and an "
                             "operator into metaopt.Mutation or another kind")
        return os.fsdecode(value) if isinstance(value, (bytes, os.PathLike)) else str(value)

    def spelled(self, keywords: Mapping[str, Any]) -> list[str]:
        """None leaves a flag out."""
        words = []
        for name, value in keywords.items():
            repeats = name in self.repeatable and isinstance(value, (list, tuple))
            for item in value if repeats else [] if value is None else [value]:
                flag = "--" + name.replace("_", "-")
                if item is True:
                    words.append(flag)
                elif item is not False or name not in ("overwrite", "allow_changes"):  # which take no value
                    words.append(f"{flag}={self.text(item)}")
        return words

    def words(self, keywords: Mapping[str, Any], *first: Any) -> list[bytes]:
        return [os.fsencode(word) for word in (*map(self.text, first), *self.spelled(keywords))]
