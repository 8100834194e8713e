"""NumPy's functions of whole arrays, for expressions. Their parameters have NumPy's names."""

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from ._arithmetic import apply, truth
from ._expression import IMPLEMENTED, Expression, aligned, read, read_all
from ._graph import ONE, OPERATIONS, ZERO, Operands


def _rearrange(function: Callable[..., Any], array: Any, *arguments: Any, **keywords: Any) -> Any:
    """NumPy moves the operands as it would move numbers."""
    _, (array,) = read_all(array)
    moved = function(array._operands(), *arguments, **keywords)
    return [array._with(part) for part in moved] if isinstance(moved, list) else array._with(moved)


def _fill_with_zeros(function: Callable[..., Any], array: Expression, *arguments: Any, **keywords: Any) -> Expression:
    """The 0 that NumPy fills in must become the operand of the number 0."""
    return array._with(function(array._numbers() ^ ZERO, *arguments, **keywords) ^ ZERO)


def _join(function: Callable[..., Any], arrays: Any, *arguments: Any, **keywords: Any) -> Expression:
    graph, parts = read_all(*arrays)
    operands, words = aligned(graph, parts)
    return Expression(graph, function([np.asarray(part, np.int32) for part in operands], *arguments, **keywords), words)


def _pad(array: Expression, pad_width: Any, mode: str = "constant", constant_values: Any = 0) -> Any:
    if mode in ("edge", "wrap", "reflect", "symmetric"):
        return _rearrange(np.pad, array, pad_width, mode)
    if mode != "constant":
        raise ValueError(f"np.pad has no mode {mode!r} for expressions")
    (operands, filling), _ = aligned(*read_all(array, constant_values))
    return array._with(np.pad(operands, pad_width, constant_values=filling))


def _rows(a: Expression, axis: Any) -> tuple[Operands, tuple[int, ...]]:
    """The operands with those axes as one last axis, and the shape that `keepdims` asks for."""
    axes = tuple(range(a.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    moved = np.moveaxis(a._numbers(), axes, range(-len(axes), 0))
    kept = a.ndim - len(axes)
    reduced = [own % a.ndim for own in axes]
    return (moved.reshape(*moved.shape[:kept], math.prod(moved.shape[kept:])),
            tuple(1 if own in reduced else extent for own, extent in enumerate(a.shape)))


def _running(operation: str, a: Expression, rows: Operands) -> Operands:
    made = np.array(rows, order="C")
    a._graph.accumulate(OPERATIONS[operation], made, rows.shape[-1])
    return made


def _reduce(operation: str, a: Any, axis: Any = None, dtype: Any = None, *, keepdims: bool = False,
            initial: Any = None, where: Any = True) -> Expression:
    a = truth(a) if operation in ("all", "any") else a
    if where is not True:
        neutral = {"sum": 0, "any": 0, "multiply": 1, "all": 1}.get(operation, initial)
        if neutral is None:
            raise ValueError("to take the least or the greatest with where=, give initial= too")
        a = np.where(where, a, neutral)
    rows, kept_shape = _rows(a, axis)
    if rows.shape[-1] == 0 and operation in ("minimum", "maximum") and initial is None:
        raise ValueError(f"there is no {operation} of no values; give initial=")
    if initial is not None or operation == "multiply":
        first = ONE if initial is None else a._graph.number(initial)
        rows = np.concatenate([np.full((*rows.shape[:-1], 1), first, np.int32), rows], axis=-1)
    # A product has only two factors.
    made = _running(operation, a, rows)[..., -1] if operation == "multiply" else a._graph.reduce(operation, rows)
    return Expression(a._graph, made.reshape(kept_shape) if keepdims else made)


def _accumulate(operation: str, a: Expression, axis: int | None = None) -> Expression:
    if axis is None:
        a, axis = a.ravel(), 0
    a = truth(a) if operation in ("all", "any") else a
    return Expression(a._graph, np.moveaxis(_running(operation, a, _rows(a, axis)[0]), -1, axis))


def _mean(a: Expression, axis: Any = None, *, keepdims: bool = False, ddof: int = 0) -> Expression:
    count = _rows(a, axis)[0].shape[-1] - ddof
    if count <= 0:
        raise ValueError("there is no mean of no values")
    return a.sum(axis, keepdims=keepdims) / count


def _variance(a: Expression, axis: Any = None, *, keepdims: bool = False, ddof: int = 0) -> Expression:
    return _mean((a - _mean(a, axis, keepdims=True)) ** 2, axis, keepdims=keepdims, ddof=ddof)


def _average(a: Any, axis: int | None = None, weights: Any = None) -> Any:
    if weights is None:
        return _mean(a, axis)
    a, weights = read(a), read(weights)
    if weights.shape != a.shape:
        a, axis = np.moveaxis(a, axis or 0, -1), -1
    return (a * weights).sum(axis) / weights.sum(axis)


def _norm(x: Expression, ord: Any = None, axis: int | None = None, keepdims: bool = False) -> Expression:
    if ord is not None and (ord not in (1, 2, np.inf) or (axis is None and x.ndim > 1)):
        raise ValueError("of expressions, there are only the norms 1, 2 and inf of vectors")
    if ord in (1, np.inf):
        return _reduce("sum" if ord == 1 else "maximum", abs(x), axis, keepdims=keepdims)
    return (x * x).sum(axis, keepdims=keepdims).sqrt()


def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    a = np.moveaxis(read(a), axis, 0)
    ends = [end if end is None else read(end) for end in (prepend, append)]
    before, after = ([] if end is None else [np.moveaxis(end, axis, 0) if end.ndim else
                                             np.broadcast_to(end, (1, *a.shape[1:]))] for end in ends)
    a = np.concatenate([*before, a, *after]) if n else a
    for _ in range(n):
        a = a[1:] - a[:-1]
    return np.moveaxis(a, 0, axis)


def _isin(element: Any, test_elements: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    found = (read(element)[..., None] == read(test_elements).ravel()).any(axis=-1)
    return ~found if invert else found


def _sparse_product(matrix: Any, columns: Expression) -> Expression:
    """Of a table of numbers and one of expressions. Its cost is that of the numbers that are not 0."""
    graph = columns._graph
    rows, places = np.nonzero(matrix)
    terms = apply("multiply", matrix[rows, places], columns.T[:, places])
    lengths = np.tile(np.bincount(rows, minlength=len(matrix)).astype(np.int64), columns.shape[1])
    made = np.empty((columns.shape[1], len(matrix)), np.int32)
    graph.add_runs(OPERATIONS["sum"], np.ascontiguousarray(terms._items), lengths, made)
    return Expression(graph, made.T)


def _tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    a, b = read(a), read(b)
    pair = (range(-axes, 0), range(axes)) if np.isscalar(axes) else axes  # type: ignore[arg-type, operator]
    own, others = (np.atleast_1d(side).astype(int).tolist() for side in pair)
    if a.ndim < len(own) or b.ndim < len(own) or [a.shape[axis] for axis in own] != [b.shape[axis] for axis in others]:
        raise ValueError(f"the shapes {a.shape} and {b.shape} differ along the axis of their product")
    a, b = np.moveaxis(a, own, range(-len(own), 0)), np.moveaxis(b, others, range(len(own)))
    first, shared, last = a.shape[:a.ndim - len(own)], math.prod(b.shape[:len(own)]), b.shape[len(own):]
    a, b = a.reshape(math.prod(first), shared), b.reshape(shared, math.prod(last))
    if type(a) is not Expression:
        return _sparse_product(a, b).reshape(first + last)
    product = (a[:, None, :] * b.T).sum(axis=-1) if type(b) is Expression else _sparse_product(b.T, a.T).T
    return product.reshape(first + last)


def _dot(a: Any, b: Any) -> Any:
    a, b = read(a), read(b)
    return _tensordot(a, b, (-1, max(b.ndim - 2, 0))) if a.ndim and b.ndim else a * b


def _matmul(a: Any, b: Any) -> Any:
    a, b = read(a), read(b)
    if a.ndim == 0 or b.ndim == 0:
        raise ValueError("@ takes two arrays; for one value, write *")
    if b.ndim <= 2 or a.ndim == 1:
        return _dot(a, b)
    if a.shape[-1] != b.shape[-2]:
        raise ValueError(f"the shapes {a.shape} and {b.shape} differ along the axis of their product")
    return (a[..., None] * b[..., None, :, :]).sum(axis=-2)


def _einsum(subscripts: str, *arrays: Any, optimize: Any = False) -> Any:
    given, arrow, wanted = subscripts.replace(" ", "").partition("->")
    if "." in subscripts or given.count(",") != len(arrays) - 1:
        raise ValueError("for expressions, np.einsum needs a letter for every axis of every array")
    letters = sorted(set(given) - {","})
    wanted = wanted if arrow else "".join(letter for letter in letters if given.count(letter) == 1)
    order = [*wanted, *(letter for letter in letters if letter not in wanted)]

    def spread(own: str, array: Any) -> Any:
        view = partial(np.einsum, f"{own}->{''.join(letter for letter in order if letter in own)}")
        viewed = _rearrange(view, array) if type(array) is Expression else view(array)
        return viewed[tuple(slice(None) if letter in own else None for letter in order)]

    product = reduce(np.multiply, map(spread, given.split(","), map(read, arrays)))
    return product.sum(axis=tuple(range(len(wanted), len(order))))


def _convolve(a: Any, v: Any, mode: str = "full") -> Any:
    short, long = sorted((read(a), read(v)), key=len)
    width: Any = {"full": len(short) - 1, "same": (len(short) // 2, (len(short) - 1) // 2), "valid": 0}[mode]
    return np.lib.stride_tricks.sliding_window_view(np.pad(long, width), len(short)) @ short[::-1]


def _outer(ufunc: np.ufunc, a: Any, b: Any) -> Any:
    a, b = read(a), read(b)
    return ufunc(a.reshape(a.shape + (1,) * b.ndim), b)


def _select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
        parts = read(condition), read(choice), read(default)
        default = np.where(*parts)
    return default


def _along_first_axis(function: Callable[..., Any], array: Any, axis: Any = 0, **keywords: Any) -> Any:
    return function(array, axis, **keywords)


for _function in (np.reshape, np.ravel, np.copy, np.transpose, np.swapaxes, np.moveaxis, np.squeeze, np.expand_dims,
                  np.broadcast_to, np.atleast_1d, np.atleast_2d, np.roll, np.flip, np.fliplr, np.flipud, np.rot90,
                  np.tile, np.repeat, np.delete, np.diagonal, np.split, np.array_split, np.hsplit, np.vsplit,
                  np.lib.stride_tricks.sliding_window_view):
    IMPLEMENTED[_function] = partial(_rearrange, _function)
for _function in (np.diag, np.triu, np.tril):
    IMPLEMENTED[_function] = partial(_fill_with_zeros, _function)
for _function in (np.concatenate, np.stack, np.hstack, np.vstack, np.dstack, np.column_stack):
    IMPLEMENTED[_function] = partial(_join, _function)
_REDUCTIONS: dict[str, list[Any]] = {
    "sum": [np.add, np.sum], "multiply": [np.multiply, np.prod], "minimum": [np.minimum, np.min, np.amin],
    "maximum": [np.maximum, np.max, np.amax], "all": [np.logical_and, np.all], "any": [np.logical_or, np.any],
}
for _operation, (_ufunc, *_functions) in _REDUCTIONS.items():
    IMPLEMENTED.update(dict.fromkeys(_functions, partial(_reduce, _operation)))
    IMPLEMENTED[_ufunc, "reduce"] = partial(_along_first_axis, partial(_reduce, _operation))
    IMPLEMENTED[_ufunc, "accumulate"] = partial(_along_first_axis, partial(_accumulate, _operation))
IMPLEMENTED.update({(ufunc, "outer"): partial(_outer, ufunc) for ufunc in IMPLEMENTED
                    if isinstance(ufunc, np.ufunc) and ufunc.nin == 2})
IMPLEMENTED.update({
    np.shape: lambda a: a.shape,
    np.ndim: lambda a: a.ndim,
    np.size: lambda a, axis=None: np.size(a._items, axis),
    np.append: lambda arr, values, axis=None: _join(np.concatenate, (arr, values), axis),
    np.pad: _pad,
    np.cumsum: partial(_accumulate, "sum"),
    np.cumprod: partial(_accumulate, "multiply"),
    np.count_nonzero: lambda a, axis=None, keepdims=False: truth(a).sum(axis, keepdims=keepdims),
    np.ptp: lambda a, axis=None, keepdims=False: a.max(axis, keepdims=keepdims) - a.min(axis, keepdims=keepdims),
    np.trace: lambda a, offset=0, axis1=0, axis2=1: a.diagonal(offset, axis1, axis2).sum(axis=-1),
    np.array_equal: lambda a1, a2: read(a1).shape == read(a2).shape and (read(a1) == read(a2)).all(),
    np.mean: _mean,
    np.average: _average,
    np.var: _variance,
    np.std: lambda *arguments, **keywords: _variance(*arguments, **keywords).sqrt(),
    np.linalg.norm: _norm,
    np.diff: _diff,
    np.isin: _isin,
    np.select: _select,
    np.dot: _dot,
    np.matmul: _matmul,
    np.tensordot: _tensordot,
    np.inner: lambda a, b: _tensordot(a, b, (-1, -1)),
    np.outer: lambda a, b: _outer(np.multiply, read(a).ravel(), read(b).ravel()),
    np.einsum: _einsum,
    np.convolve: _convolve,
})
