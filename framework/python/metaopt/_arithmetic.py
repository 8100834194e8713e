"""NumPy's functions that work item by item, for expressions."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ._expression import IMPLEMENTED, Expression, aligned, operands_of, read, read_all
from ._graph import common_shape

_MOST_EXPONENT = 64


def apply(operation: str, *values: Any) -> Expression:
    graph, parts = read_all(*values)
    return Expression(graph, graph.apply(operation, *operands_of(graph, *parts)))


def _compare(operation: str, one: Any, other: Any) -> Expression:
    words = one._words if type(one) is Expression else None
    if words and type(other) in (str, tuple) and other in words:  # such a tuple is one value, and no array
        return Expression(one._graph, one._graph.apply(operation, one._items, one._graph.number(words.index(other))))
    graph, parts = read_all(one, other)
    return Expression(graph, graph.apply(operation, *aligned(graph, parts)[0]))


def _unless_condition(value: Any, convert: Callable[[Any], Any]) -> Any:
    """Converts only the items that are no conditions."""
    operands = value._numbers().copy()
    others = ~value._graph.are_conditions(operands)
    if not np.count_nonzero(others):
        return value
    operands[others] = convert(value._with(operands[others]))._items
    return value._with(operands)


def truth(value: Any) -> Any:
    """As in NumPy, a number is true unless it is 0."""
    value = read(value)
    if type(value) is Expression:
        return _unless_condition(value, lambda numbers: apply("not_equal", numbers, 0))
    return value != 0


def _checked(value: Any) -> Any:
    """The engine refuses `all` of a number, under the rule's name."""
    value = read(value)
    if type(value) is Expression:
        return _unless_condition(value, partial(apply, "all"))
    if not np.isin(value, (0, 1)).all():
        raise TypeError("^ joins conditions, and not numbers")
    return value


def _where(condition: Any, if_so: Any = None, if_not: Any = None) -> Expression:
    if if_so is None and if_not is None:
        raise TypeError("the places where a condition holds are unknown; write np.where(condition, a, b)")
    graph, (condition, *branches) = read_all(truth(condition), if_so, if_not)
    operands, words = aligned(graph, branches)
    if type(condition) is Expression:
        return Expression(graph, graph.apply("where", condition._items, *operands), words)
    common_shape(condition.shape, *map(np.shape, operands))
    return Expression(graph, np.asarray(np.where(condition, *operands), np.int32), words)


def _power(base: Any, exponent: Any) -> Any:
    base, exponent = read(base), read(exponent)
    if type(exponent) is Expression:
        raise TypeError("an exponent cannot be an expression; put the powers in a table for metaopt.lookup")
    if exponent.ndim:
        shape = common_shape(base.shape, exponent.shape)
        bases, made = np.broadcast_to(base._operands(), shape), np.empty(shape, np.int32)
        for own in np.unique(exponent):
            chosen = np.broadcast_to(exponent == own, shape)
            made[chosen] = _power(base._with(bases[chosen]), own)._items
        return Expression(base._graph, made)
    number = exponent.item()
    if exponent.dtype.kind not in "biuf" or not abs(number) <= _MOST_EXPONENT or abs(number) % 1 not in (0, 0.5):
        raise ValueError(f"an exponent must be a whole number or a half, within {_MOST_EXPONENT} of 0, not {number!r}")
    made = base * 0 + 1 if abs(number) < 1 else _whole_power(base, int(abs(number)))
    if number % 1:
        made = made * base.sqrt()
    return 1 / made if number < 0 else made


def _whole_power(base: Expression, exponent: int) -> Expression:
    if exponent == 1:
        return base
    half = _whole_power(base, exponent // 2)
    return half * half * base if exponent % 2 else half * half


def _floor(value: Any) -> Any:
    return _unless_condition(value, lambda numbers: numbers // 1)


def _truncate(value: Any) -> Any:
    return _unless_condition(value, lambda numbers: _where(numbers < 0, -(-numbers // 1), numbers // 1))


def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    for operation, bound, no_bound in (("maximum", a_min, -np.inf), ("maximum", min, -np.inf),
                                       ("minimum", a_max, np.inf), ("minimum", max, np.inf)):
        if bound is not None and not (isinstance(bound, float) and bound == no_bound):
            a = getattr(np, operation)(read(a), read(bound))
    return a


IMPLEMENTED.update({ufunc: partial(apply, operation) for ufunc, operation in {
    np.add: "sum", np.subtract: "subtract", np.multiply: "multiply", np.true_divide: "divide",
    np.floor_divide: "floor_divide", np.remainder: "remainder", np.minimum: "minimum", np.fmin: "minimum",
    np.maximum: "maximum", np.fmax: "maximum", np.absolute: "absolute", np.fabs: "absolute", np.sqrt: "square_root",
    np.less: "less", np.less_equal: "less_equal", np.bitwise_and: "all", np.bitwise_or: "any", np.invert: "negation",
}.items()})
IMPLEMENTED.update({
    np.equal: partial(_compare, "equal"),
    np.not_equal: partial(_compare, "not_equal"),
    np.greater: lambda one, other: apply("less", other, one),
    np.greater_equal: lambda one, other: apply("less_equal", other, one),
    np.bitwise_xor: lambda one, other: apply("not_equal", _checked(one), _checked(other)),
    np.logical_and: lambda one, other: apply("all", truth(one), truth(other)),
    np.logical_or: lambda one, other: apply("any", truth(one), truth(other)),
    np.logical_xor: lambda one, other: apply("not_equal", truth(one), truth(other)),
    np.logical_not: lambda value: ~truth(value),
    np.negative: lambda value: -value,
    np.positive: lambda value: value + 0,
    np.square: lambda value: value * value,
    np.sign: lambda value: (value > 0) - (value < 0),
    np.floor: _floor,
    np.ceil: lambda value: -_floor(-value),
    np.trunc: _truncate,
    np.hypot: lambda one, other: apply("square_root", read(one) ** 2 + read(other) ** 2),
    np.divmod: lambda one, other: (apply("floor_divide", one, other), apply("remainder", one, other)),
    np.power: _power,
    np.where: _where,
    np.clip: _clip,
})
