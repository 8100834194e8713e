"""The values that a user gives variables in `start` and `when`, as the engine reads them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from . import _core
from ._variables import Boolean, Choice, Space, Start, Variable


def _items(variable: Variable, value: Any, shape: tuple[int, ...]) -> list[Any]:
    """Row by row."""
    if not shape:
        return [variable._written(value)]
    if isinstance(value, (str, Set)) or not isinstance(value, Iterable) or len(rows := list(value)) != shape[0]:
        raise ValueError(f"it must have the shape {variable._dimensions()}")
    return [item for row in rows for item in _items(variable, row, shape[1:])]


def declare_starts(model: _core.FunctionModel, space: Space, start: Start) -> None:
    designs: Any = [] if start is None else start if isinstance(start, (list, tuple)) else [start]
    for design in designs:
        if not isinstance(design, Mapping):
            raise ValueError(f"start is a dict with a value for each of {list(space)}, or a list of such dicts")
        written = {}
        for name, value in design.items():
            if name not in space:
                raise ValueError(f"start has {name!r}, which is none of the variables {list(space)}")
            try:
                if value is not None or (isinstance(space[name], Choice) and _is_value(space[name], None)):
                    written[name] = _items(space[name], value, space[name]._dimensions())
            except ValueError as error:
                raise ValueError(f"start has a bad value for {name!r}: {error}") from None
        model.start_from(written)


def _is_value(variable: Variable, value: Any) -> bool:
    try:
        variable._written(value)
    except ValueError:
        return False
    return True


def conditions_of(name: str, space: Space) -> list[tuple[str, list[Any]]]:
    """The choices on which a variable's existence depends, with the labels of their values."""
    when = space[name].when or {}
    if not isinstance(when, Mapping):
        raise ValueError(f"the `when` of {name!r} must be a dict such as {{'kind': 'tree'}}, not {when!r}")
    conditions = []
    for other, given in when.items():
        choice = space.get(other)
        if not isinstance(choice, (Choice, Boolean)):
            raise ValueError(f"{name!r} depends on {other!r}, which must be a Choice or a Boolean of the space")
        is_list = isinstance(given, Iterable) and not isinstance(given, str) and not _is_value(choice, given)
        try:
            conditions.append((other, sorted(map(choice._written, given if is_list else [given]), key=repr)))
        except ValueError as error:
            raise ValueError(f"{name!r} depends on {other!r}, but {error}") from None
    return conditions
