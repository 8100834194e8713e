"""Expressions over a declared model's variables, and reading what may stand in their place."""

import numbers
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import NDArray

from ._graph import OPERATIONS, SMALL, Graph
from ._outputs import unmasked

Words = tuple[Any, ...] | None
Method = Callable[..., "Expression"]

# By NumPy's function. The modules _arithmetic, _numpy_functions and _lookup fill it.
IMPLEMENTED: dict[object, Callable[..., Any]] = {}

_NUMBERS = frozenset({int, float, bool, np.bool_, *(np.dtype(code).type for code in "bhilqBHILQefd")})
_UNKNOWN = "an expression has no value until the model is solved"
_NO_INDEX = (f"{_UNKNOWN}, so it cannot index a list or a NumPy array, or stand for an int. For table[i, j], write "
             "metaopt.lookup(table, i, j); for table[mask].sum(), write (table * mask).sum()")
_QUICK: dict[object, tuple[Method, Method]] = {}
_refused_index: tuple[int, int, int] | None = None


def _operator(ufunc: np.ufunc, operation: str, *, is_reflected: bool = False, swaps: bool = False) -> Method:
    """Loops spend their time here, so single values take a way of their own."""
    code = OPERATIONS[operation]
    swaps = swaps != is_reflected
    compares = operation in ("equal", "not_equal", "less", "less_equal")

    def method(self: "Expression", other: Any) -> "Expression":
        one, graph, kind, two = self._items, self._graph, type(other), None
        if compares and graph.joined_to_number is not None:
            _require_brackets(self, other)
        if type(one) is int and self._words is None:
            if kind is Expression:
                if other._graph is graph and other._words is None:
                    two = other._items
            elif kind is int and -SMALL < other < SMALL:
                two = 2 * other + 1
            elif kind in _NUMBERS:
                two = graph.number(other)
            if type(two) is int:
                return Expression(graph, graph.add_pair(code, two, one) if swaps else graph.add_pair(code, one, two))
        made: Expression = IMPLEMENTED[ufunc](other, self) if is_reflected else IMPLEMENTED[ufunc](self, other)
        return made

    return method


def _require_brackets(one: "Expression", other: Any) -> None:
    joined, one._graph.joined_to_number = one._graph.joined_to_number, None
    if any(type(side) is Expression and side._items is joined for side in (one, other)):
        raise TypeError("& and | bind more tightly than a comparison, so x == 1 | b means x == (1 | b). Write "
                        "(x == 1) | b; if the other is meant, write True or False for the number")


def _operators(ufunc: np.ufunc, operation: str, swaps: bool = False) -> tuple[Method, Method]:
    _QUICK[ufunc] = (_operator(ufunc, operation, swaps=swaps),
                     _operator(ufunc, operation, is_reflected=True, swaps=swaps))
    return _QUICK[ufunc]


def _junctions(ufunc: np.ufunc, operation: str) -> tuple[Method, ...]:
    """They note what a bare number is joined to, so that a comparison can tell that its brackets are missing."""
    def noting(join: Method) -> Method:
        def method(self: "Expression", other: Any) -> "Expression":
            made = join(self, other)
            if type(other) is int:
                made._graph.joined_to_number = made._items
            return made

        return method

    return tuple(map(noting, _operators(ufunc, operation)))


def _method(function: Callable[..., Any]) -> Method:
    def method(self: "Expression", *arguments: Any, **keywords: Any) -> "Expression":
        made: Expression = IMPLEMENTED[function](self, *arguments, **keywords)
        return made

    method.__doc__ = f"As numpy.{function.__name__}."
    return method


def _reflected(ufunc: np.ufunc) -> Method:
    return lambda self, other: cast(Expression, IMPLEMENTED[ufunc](other, self))


class Expression:
    """A number or a condition that depends on a Model's variables, or an array of them.

    It behaves as NumPy's values do, but has no value until the model is solved, and never changes. Conditions count as
    0 or 1, and are joined by &, | and ~. You never make one yourself.
    """

    __slots__ = ("_graph", "_items", "_words")

    def __init__(self, graph: Graph, items: Any, words: Words = None) -> None:
        self._graph = graph
        self._items = items if type(items) is int or items.ndim else int(items)  # one operand, or an array of them
        self._words = words  # if it is a choice of words, and so its items are indices of these

    @property
    def shape(self) -> tuple[int, ...]:
        return () if type(self._items) is int else tuple(self._items.shape)

    @property
    def size(self) -> int:
        return int(np.size(self._items))

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def T(self) -> "Expression":
        return self.transpose()

    @property
    def flat(self) -> "Expression":
        return self.ravel()

    def _operands(self) -> NDArray[np.int32]:
        return np.asarray(self._items, np.int32)

    def _numbers(self) -> NDArray[np.int32]:
        """The operands, unless it is a choice of words."""
        return np.asarray(operands_of(self._graph, self)[0], np.int32)

    def _with(self, items: Any) -> "Expression":
        return Expression(self._graph, items, self._words)

    def reshape(self, *shape: Any, order: Any = "C") -> "Expression":
        return self._with(self._operands().reshape(*shape, order=order))

    def transpose(self, *axes: Any) -> "Expression":
        return self._with(self._operands().transpose(*axes))

    def tolist(self) -> Any:
        return [item.tolist() for item in self] if self.shape else self

    def item(self) -> "Expression":
        return self.reshape(())

    def astype(self, dtype: Any) -> "Expression":
        """To bool, to float, or to int, which rounds towards 0."""
        convert = {"b": np.logical_and, "f": np.multiply}.get(np.dtype(dtype).kind)
        made: Expression = IMPLEMENTED[convert](self, 1.0) if convert else IMPLEMENTED[np.trunc](self)
        return made

    ravel, flatten, copy = _method(np.ravel), _method(np.ravel), _method(np.copy)
    swapaxes, squeeze, diagonal = _method(np.swapaxes), _method(np.squeeze), _method(np.diagonal)
    repeat, take, clip = _method(np.repeat), _method(np.take), _method(np.clip)
    sum, prod, mean = _method(np.sum), _method(np.prod), _method(np.mean)
    min, max, any, all = _method(np.min), _method(np.max), _method(np.any), _method(np.all)
    cumsum, cumprod, var, std = _method(np.cumsum), _method(np.cumprod), _method(np.var), _method(np.std)
    dot, trace = _method(np.dot), _method(np.trace)
    sqrt = _method(np.sqrt)  # which NumPy calls for the items of an array of objects

    __add__, __radd__ = _operators(np.add, "sum")
    __sub__, __rsub__ = _operators(np.subtract, "subtract")
    __mul__, __rmul__ = _operators(np.multiply, "multiply")
    __truediv__, __rtruediv__ = _operators(np.true_divide, "divide")
    __floordiv__, __rfloordiv__ = _operators(np.floor_divide, "floor_divide")
    __mod__, __rmod__ = _operators(np.remainder, "remainder")
    __and__, __rand__ = _junctions(np.bitwise_and, "all")
    __or__, __ror__ = _junctions(np.bitwise_or, "any")
    __eq__: Any = _operators(np.equal, "equal")[0]
    __ne__: Any = _operators(np.not_equal, "not_equal")[0]
    __lt__ = _operators(np.less, "less")[0]
    __le__ = _operators(np.less_equal, "less_equal")[0]
    __gt__ = _operators(np.greater, "less", swaps=True)[0]
    __ge__ = _operators(np.greater_equal, "less_equal", swaps=True)[0]
    __xor__, __rxor__ = _method(np.bitwise_xor), _reflected(np.bitwise_xor)
    __pow__, __rpow__ = _method(np.power), _reflected(np.power)
    __matmul__, __rmatmul__ = _method(np.matmul), _reflected(np.matmul)
    __divmod__, __rdivmod__ = _method(np.divmod), _reflected(np.divmod)
    __floor__, __ceil__, __pos__ = _method(np.floor), _method(np.ceil), _method(np.positive)

    def __neg__(self) -> "Expression":
        return self.__rsub__(0)

    def __abs__(self) -> "Expression":
        return Expression(self._graph, self._graph.apply("absolute", *operands_of(self._graph, self)))

    def __invert__(self) -> "Expression":
        return Expression(self._graph, self._graph.apply("negation", *operands_of(self._graph, self)))

    def __len__(self) -> int:
        if type(self._items) is int:
            raise TypeError("this expression is one value, and no array")
        return len(self._items)

    def __iter__(self) -> Iterator["Expression"]:
        graph, words = self._graph, self._words
        rows = self._items if len(self) and self.ndim > 1 else self._items.tolist()
        return (Expression(graph, row, words) for row in rows)

    def __getitem__(self, key: Any) -> "Expression":
        try:
            return Expression(self._graph, self._items[key], self._words)
        except (TypeError, IndexError):  # as for an index that is an expression
            made: Expression = IMPLEMENTED["index"](self, key)
            return made

    def __setitem__(self, key: Any, value: Any) -> NoReturn:
        raise TypeError("an array of expressions never changes. To fix a value, write model.require(x[i] == value); to "
                        "collect expressions, fill a list and pass it to metaopt.array")

    def __bool__(self) -> NoReturn:
        if np.lib.NumpyVersion(np.__version__) < "1.25.0":  # whose == and != would turn this error into a plain bool
            warnings.filterwarnings("error", "elementwise comparison failed", DeprecationWarning)
        raise TypeError(
            f"{_UNKNOWN}, so it cannot be true or false. For `and`, `or` and `not`, write &, | and ~, with brackets as "
            "in (0 <= x) & (x <= 5); for `if`, np.where(condition, a, b); for max(a, b), np.maximum(a, b); for `in`, "
            "np.isin. To compare a list or an array of objects, or for its max, min, any or all, pass it to "
            "metaopt.array first, as in metaopt.array(items).max()")

    def __float__(self) -> NoReturn:
        raise TypeError(f"{_UNKNOWN}, so it cannot be a float, or go into an array of numbers. Use NumPy's functions "
                        "in place of math's, and collect expressions in a list")

    def __hash__(self) -> NoReturn:
        # By identity, `x[0] in {1, 2}` would quietly be False.
        raise TypeError(f"{_UNKNOWN}, so it cannot be looked for in a set or a dict; write np.isin(x, values) or "
                        "metaopt.lookup(table, x)")

    def __index__(self) -> NoReturn:
        global _refused_index
        _refused_index = _use_of(self)
        raise TypeError(_NO_INDEX)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[np.object_]:
        # NumPy drops the error of __index__, and then asks for an array, whose error it passes on.
        if _refused_index == _use_of(self) or (dtype is not None and np.dtype(dtype).kind in "iu"):
            raise TypeError(_NO_INDEX)
        if dtype is not None and np.dtype(dtype).kind != "O":
            self.__float__()
        return np.fromiter(self.ravel(), object, self.size).reshape(self.shape)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        if method == "__call__" and not keywords and ufunc in _QUICK:
            one, other = inputs
            return _QUICK[ufunc][0](one, other) if one is self else _QUICK[ufunc][1](other, one)
        if "out" in keywords:
            out, = keywords.pop("out")
            if not isinstance(out, np.ndarray) or out.dtype != object:
                raise TypeError("an array of numbers cannot hold expressions; for a += x, write a = a + x")
            out[...] = np.asarray(self.__array_ufunc__(ufunc, method, *inputs, **keywords))
            return out
        function = ufunc if method == "__call__" else (ufunc, method)
        return _implementation(function, ufunc.__name__ + f".{method}" * (method != "__call__"))(*inputs, **keywords)

    def __array_function__(self, function: Callable[..., Any], types: Any, arguments: Any, keywords: Any) -> Any:
        return _implementation(function, function.__name__)(*arguments, **keywords)

    def __repr__(self) -> str:
        return f"Expression(shape={self.shape})" if self.shape else "Expression()"


def _use_of(expression: Expression) -> tuple[int, int, int]:
    """Tells the instruction that has led to the caller from any other."""
    frame = sys._getframe(2)
    return id(expression), id(frame.f_code), frame.f_lasti


def _implementation(function: object, name: str) -> Callable[..., Any]:
    if function not in IMPLEMENTED:
        raise TypeError(f"np.{name} does not work on expressions. Of a whole number, any function can be a table for "
                        "metaopt.lookup; otherwise give the model a Python function")
    return IMPLEMENTED[function]


def is_list(value: Any) -> bool:
    """Or a tuple, a generator or the like, but no array."""
    return not hasattr(value, "__array__") and isinstance(value, Iterable) and not isinstance(value, (str, Mapping))


def read(value: Any) -> Any:
    """An Expression if the value has one anywhere in it, and otherwise a NumPy array."""
    if type(value) is Expression:
        return value
    if not is_list(value):
        given = unmasked(value)
        return read(given.tolist()) if given.dtype == object and hasattr(value, "__array__") else given
    items = value if isinstance(value, (list, tuple)) else list(value)
    kinds = set(map(type, items))
    if kinds <= _NUMBERS:
        return np.array(items)
    parts = items if kinds == {Expression} else [read(item) for item in items]
    shapes = {part.shape for part in parts}
    if len(shapes) > 1:
        raise ValueError(f"the items of a list differ in shape: {' and '.join(map(str, sorted(shapes)[:2]))}")
    graph = graph_of(parts)
    if graph is None:
        are_numbers = all(part.dtype.kind in "biuf" for part in parts)
        return np.array(parts) if are_numbers else np.array([part.tolist() for part in parts], dtype=object)
    operands, words = aligned(graph, parts)
    return Expression(graph, np.array(operands, np.int32), words)


def graph_of(values: Iterable[Any]) -> Graph | None:
    graphs = {value._graph for value in values if type(value) is Expression}
    if len(graphs) > 1:
        raise ValueError("an expression has variables of two models")
    return graphs.pop() if graphs else None


def read_all(*values: Any) -> tuple[Graph, list[Any]]:
    """For values of which one is known to be an expression."""
    parts = [read(value) for value in values]
    graph = graph_of(parts)
    if graph is None:
        raise TypeError(f"{_UNKNOWN}, so it cannot be an axis, a size or a count")
    return graph, parts


def operands_of(graph: Graph, *values: Any) -> list[Any]:
    """Of values that have been read, and must be numbers or conditions."""
    for value in values:
        if type(value) is Expression and value._words is not None:
            raise TypeError(f"a choice of {_listed(value._words)} is no number. Compare it with its values by == or "
                            "!=, or give each a number by metaopt.lookup(numbers, choice)")
    return [value._items if type(value) is Expression else graph.numbers(value) for value in values]


def aligned(graph: Graph, values: Sequence[Any]) -> tuple[list[Any], Words]:
    """The same for values that may all be words, whose operands then are indices of one list of words."""
    lists = {id(value._words): value._words for value in values if type(value) is Expression}
    if all(own is None for own in lists.values()):
        return operands_of(graph, *values), None
    words: list[Any] = []
    for own in lists.values():
        if own is None:
            operands_of(graph, *values)  # refuses the words
        else:
            words += [word for word in own if word not in words] if words else own

    def indices(value: Any) -> Any:
        if type(value) is not Expression:
            return graph.numbers(places_of(value, words))
        if list(value._words or ()) == words[:len(value._words or ())]:
            return value._items
        table, = graph.lists(np.array([[words.index(word) for word in value._words or ()]]), False)
        return graph.apply("lookup", int(table), graph.number(len(value._words or ())), value._items)

    return [indices(value) for value in values], tuple(words)


def places_of(given: NDArray[Any], words: Sequence[Any]) -> NDArray[np.int64]:
    wanted = given.ravel().tolist()
    for word in wanted:
        if word not in words:
            hint = "; in rules, a choice of words is no number" * isinstance(word, numbers.Number)
            raise ValueError(f"{word!r} is none of the choice's values, which are {_listed(words)}{hint}")
    return np.array([words.index(word) for word in wanted], np.int64).reshape(given.shape)


def _listed(words: Sequence[Any]) -> str:
    most = 20
    return ", ".join(map(repr, words[:most])) + ", ..." * (len(words) > most)
