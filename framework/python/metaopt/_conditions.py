"""Conditions on whole arrays. Of numbers alone, each is a plain bool."""

from collections.abc import Set
from typing import Any

import numpy as np

from ._expression import Expression, aligned, graph_of, operands_of, places_of, read


def all_different(items: Any, *more: Any) -> Any:
    """The condition that no two items are equal. Of a table, that is all its items; for each row, write a loop."""
    items = read([items, *more] if more else items)
    if type(items) is not Expression:
        return len(set(items.ravel().tolist())) == items.size
    return Expression(items._graph, items._graph.reduce("all_different", items._operands().ravel()))


def circuit(successors: Any) -> Any:
    """The condition that going from each i to `successors[i]` is one round trip through all of 0 to n - 1."""
    successors = read(successors)
    if len(successors.shape) != 1:
        raise ValueError(f"circuit takes a list of successors, and not the shape {successors.shape}")
    if type(successors) is Expression:
        return Expression(successors._graph, successors._graph.reduce("circuit", successors._numbers()))
    following, place, visited = dict(enumerate(successors.tolist())), 0, set()
    while place in following and place not in visited:
        visited.add(place)
        place = following[place]
    return place == 0 and len(visited) == len(following)


def cumulative(starts: Any, durations: Any, demands: Any, capacity: Any) -> Any:
    """The condition that the demands of the tasks that are under way never exceed `capacity`.

    A task is under way from its start until just before its start plus its duration. All are whole numbers or
    expressions, and one duration or demand may stand for all.
    """
    *columns, capacity = parts = [read(part) for part in (starts, durations, demands, capacity)]
    if capacity.shape:
        raise ValueError(f"a capacity is one value, and not the shape {capacity.shape}; write a loop for several")
    if any(column.shape not in ((), columns[0].shape) for column in columns):
        shapes = " and ".join(str(column.shape) for column in columns if column.shape)
        raise ValueError(f"each task has a start, a duration and a demand, but the shapes are {shapes}")
    graph = graph_of(parts)
    if graph is None:
        first, length, amount = (column.ravel() for column in np.broadcast_arrays(*columns))
        is_under_way = (first <= first[:, None]) & (first[:, None] < first + length)
        return bool((is_under_way @ np.maximum(amount, 0) <= max(capacity, 0)).all())
    *tasks, limit = operands_of(graph, *parts)
    operands = np.append(limit, np.stack(np.broadcast_arrays(*tasks), axis=-1)).astype(np.int32)
    return Expression(graph, graph.reduce("cumulative", operands))


def no_overlap(starts: Any, durations: Any, present: Any = None) -> Any:
    """The condition that no two tasks are under way at one time. `present` has a condition for each task."""
    present = read(True if present is None else present)
    if type(present) is Expression:
        present = Expression(present._graph, present._graph.apply("all", *operands_of(present._graph, present)))
    elif not np.isin(present, (0, 1)).all():
        raise ValueError("`present` has a condition for each task, and no numbers")
    return cumulative(starts, durations, present, 1)


def allowed(values: Any, rows: Any) -> Any:
    """The condition that the list `values` is one of `rows`, which hold whole numbers or a choice's words.

    Given a table of values, it is an array with a condition for each of its rows.
    """
    # The items of a list are read one by one, since each may be a choice of other words, or a number.
    columns = [read(value) for value in values] if isinstance(values, (list, tuple)) else []
    is_one_value = type(values) is Expression and not values.shape
    if not columns or any(column.shape for column in columns):
        table = read([values] if is_one_value else values)
        columns = [table[..., column] for column in range(table.shape[-1])]
    # A set has no fixed order, so a seed would not repeat the run.
    rows = read(sorted(rows, key=repr) if isinstance(rows, Set) else rows)
    if type(rows) is Expression:
        raise TypeError("the rows of `allowed` must be numbers or words, and not expressions")
    if rows.size == 0 or (rows.ndim == 1 and len(columns) == 1):
        rows = rows.reshape(rows.size, len(columns))
    if rows.shape[1:] != (len(columns),):
        raise ValueError(f"`allowed` has {len(columns)} values, but rows of the shape {rows.shape}")
    graph = graph_of(columns)
    if graph is None:
        return (np.stack(columns, axis=-1)[..., None, :] == rows).all(axis=-1).any(axis=-1)
    if rows.dtype.kind not in "biuf" or any(getattr(column, "_words", None) for column in columns):
        rows = read([places_of(cells, column._words) if getattr(column, "_words", None) else cells
                     for column, cells in zip(columns, rows.T)]).T
    stored = int(graph.lists(rows.reshape(1, -1), False)[0])
    return Expression(graph, graph.apply("allowed", stored, *(aligned(graph, [column])[0][0] for column in columns)))
