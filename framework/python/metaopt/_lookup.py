"""Tables whose indices are expressions."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._expression import IMPLEMENTED, Expression, graph_of, read
from ._graph import Graph, common_shape

_MOST_READ_LISTS = 100


class Table(np.ndarray[Any, Any]):
    """A NumPy array of numbers that expressions can index."""

    def __getitem__(self, key: Any) -> Any:
        return _index(self, key) if graph_of(_read_key(key)) else super().__getitem__(key)

    def __array_wrap__(self, made: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return made.view(Table) if made.ndim else made[()]


def array(items: Any) -> Any:
    """An array from a list, a nested list, a generator or a NumPy array, of expressions and numbers.

    If all are numbers, it is a NumPy array that expressions can index.
    """
    made = read(items)
    return made if type(made) is Expression else made.view(Table)


def lookup(table: Any, *indices: Any) -> Any:
    """`table[i, j, ...]`, where the indices may be expressions, or arrays of them.

    The table holds numbers or expressions. A negative index counts from the end, and one that is out of range makes
    the nearest condition false. A choice of words indexes in the order of its words, or a dict by the words themselves.
    """
    key = [int(part) if isinstance(part, (bool, np.bool_)) else part for part in _read_key(indices)]
    while key and isinstance(key[0], (int, np.integer)) and isinstance(table, (list, tuple)):
        table = table[key.pop(0)]
    if isinstance(table, Mapping):
        table = _in_order_of_words(table, key)
    graph = graph_of(key)
    if graph is None:
        return read(table)[tuple(key)]
    table = _read_table(graph, table)
    graph_of([table, *key])
    key = _spelled_out(key, table.shape)
    are_operands = type(table) is Expression
    entries = table._items if are_operands else table
    look_up = _look_up_one if all(_is_single(part) for part in key) else _look_up_many
    return Expression(graph, look_up(graph, entries, are_operands, key), table._words if are_operands else None)


def _index(table: Any, key: Any) -> Any:
    parts = _read_key(key)
    if graph_of(parts) is None and type(table) is Expression:
        return table._with(table._operands()[tuple(parts)])
    for part in parts:
        if type(part) is Expression and part.size and part._graph.are_conditions(part._items).all():
            raise TypeError("conditions cannot be a mask, since its size would be unknown; write (x * mask).sum() or "
                            "np.where(mask, x, other). To index by 0 and 1, write metaopt.lookup(x, condition)")
    return lookup(table, *parts)


def _take(a: Expression, indices: Any, axis: int | None = None) -> Any:
    return lookup(a.ravel(), indices) if axis is None else lookup(a, *[slice(None)] * range(a.ndim)[axis], indices)


def _read_key(key: Any) -> list[Any]:
    given = key if isinstance(key, tuple) else (key,)
    return [_read_index(part) if isinstance(part, (list, tuple, range, np.ndarray)) else part for part in given]


def _read_index(part: Any) -> Any:
    index = read(part)
    return index if index.size else np.empty(index.shape, int)  # an empty list is read as floats


def _is_single(part: Any) -> bool:
    return type(part._items) is int if type(part) is Expression else isinstance(part, (int, np.integer))


def _in_order_of_words(table: Mapping[Any, Any], key: list[Any]) -> list[Any]:
    words = key[0]._words if key and type(key[0]) is Expression else None
    if words is None:
        raise TypeError("only a choice of words can index a dict; make the table a list or an array")
    missing = [word for word in words if word not in table]
    if missing:
        raise ValueError(f"the table has no entry for {missing[0]!r}")
    return [table[word] for word in words]


def _copy_of(table: Any) -> Any:
    if isinstance(table, np.ndarray):
        return table.copy()
    if len(table) and isinstance(table[0], (list, tuple, np.ndarray)):
        rows = [_copy_of(row) for row in table]
        return rows if isinstance(table, list) else tuple(rows)
    return table[:]


def _read_table(graph: Graph, table: Any) -> Any:
    """To see that a list is as it was takes a small part of the time to read it."""
    if not isinstance(table, (list, tuple)):
        return read(table)
    earlier, made = graph.read_lists.get(id(table), (None, None))
    try:
        if table == earlier:
            return made
    except (TypeError, ValueError):  # it has other expressions now, or arrays
        pass
    made = read(table)
    if len(graph.read_lists) >= _MOST_READ_LISTS:
        graph.read_lists.clear()
    graph.read_lists[id(table)] = _copy_of(table), made
    return made


def _spelled_out(key: list[Any], shape: tuple[int, ...]) -> list[Any]:
    """With one part for each axis, and None for new ones."""
    parts: list[Any] = []
    for part in key:
        is_mask = isinstance(part, np.ndarray) and part.dtype == bool
        parts += np.nonzero(part) if is_mask else [part]
    spare = len(shape) - sum(part is not None and part is not ... for part in parts)
    if spare < 0:
        raise IndexError(f"a table of shape {shape} cannot have {len(shape) - spare} indices")
    place = next((place for place, part in enumerate(parts) if part is ...), len(parts))
    parts[place:place + 1] = [slice(None)] * spare
    return parts


def _look_up_one(graph: Graph, entries: Any, are_operands: bool, key: list[Any]) -> Any:
    reached = entries[tuple(slice(None) if type(part) is Expression else part for part in key)]
    operands = [int(graph.lists(reached.reshape(1, -1), are_operands)[0])]
    for extent, index in zip(reached.shape, (part for part in key if type(part) is Expression)):
        operands += graph.number(extent), index._items
    return graph.apply("lookup", *operands)


def _look_up_many(graph: Graph, entries: Any, are_operands: bool, key: list[Any]) -> Any:
    """Each lookup gets a list of only the entries that its other indices leave, and so depends on no more."""
    common_shape(*(part.shape for part in key if isinstance(part, (Expression, np.ndarray))))
    indexing = [part for part in key if part is not None]
    axes = [axis for axis, part in enumerate(indexing) if type(part) is Expression]
    others = [1 if axis in axes else extent for axis, extent in enumerate(entries.shape)]

    def placed(values: Any, own: Any = None) -> Any:
        """NumPy's rules decide where each item goes. An expression picks its own items, or else the first."""
        places = iter(np.arange(indexing[axis].size).reshape(indexing[axis].shape) * (axis == own) for axis in axes)
        return values[tuple(next(places) if type(part) is Expression else part for part in key)]

    row_of = placed(np.arange(math.prod(others)).reshape(others))
    used, which = np.unique(row_of, return_inverse=True)
    extents = [entries.shape[axis] for axis in axes]
    rows = np.moveaxis(entries, axes, range(-len(axes), 0)).reshape(math.prod(others), math.prod(extents))
    operands = [graph.lists(rows if len(used) == len(rows) else rows[used], are_operands)[which.reshape(row_of.shape)]]
    for axis in axes:
        index = indexing[axis]
        along = index._operands().reshape([index.size if own == axis else 1 for own in range(entries.ndim)])
        shape = [index.size if own == axis else extent for own, extent in enumerate(others)]
        operands += graph.number(entries.shape[axis]), placed(np.broadcast_to(along, shape), axis)
    return graph.apply("lookup", *operands)


IMPLEMENTED.update({"index": _index, np.take: _take})
