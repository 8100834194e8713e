"""The nodes of a declared model. An operand is a number that stands for a node, or for a small whole number."""

import numbers
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

Operands = NDArray[np.int32]
OPERATIONS = _core.operations
ZERO, ONE = 1, 3  # as operands
SMALL = 1 << 30


class Graph(_core.Graph):
    """Where a call takes or gives operands, they are one int or an array."""

    def __init__(self) -> None:
        super().__init__()
        self._lists: dict[tuple[str, int, bytes], Operands] = {}
        self._latest: dict[tuple[int, bytes], bytes] = {}
        self.joined_to_number: Any = None  # the operands of the latest & or | that had a bare number
        self.read_lists: dict[int, tuple[Any, Any]] = {}  # by a table's id: a copy, and the array that it gave

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (), self.saved()

    def __setstate__(self, saved: Any) -> None:
        self.load(saved)

    def number(self, value: object) -> int:
        if isinstance(value, (float, np.floating)):
            return self.real(float(value))
        if isinstance(value, (int, np.integer, np.bool_)):
            whole = int(value)
            if -SMALL < whole < SMALL:
                return 2 * whole + 1
            if abs(whole) >= 2**63:
                raise ValueError(f"a whole number in a rule must lie within 2^63 of 0, and {whole} does not")
            return self.integer(whole)
        if isinstance(value, (numbers.Real, Decimal)):
            return self.real(float(value))
        raise TypeError(f"a rule is made of numbers and expressions, and {value!r} is neither")

    def numbers(self, values: NDArray[Any]) -> Any:
        if values.ndim == 0:
            return self.number(values.item())
        made = np.empty(values.shape, np.int32)
        if values.dtype.kind == "f":
            self.reals(np.ascontiguousarray(values, np.float64), made)
        elif np.can_cast(values.dtype, np.int64):
            self.integers(np.ascontiguousarray(values, np.int64), made)
        else:
            made.ravel()[:] = [self.number(value) for value in values.ravel().tolist()]
        return made

    def apply(self, operation: str, *operands: Any) -> Any:
        """Item by item, with broadcasting."""
        if set(map(type, operands)) == {int}:
            return self.add(OPERATIONS[operation], operands)
        rows = np.empty((*common_shape(*map(np.shape, operands)), len(operands)), np.int32)
        for column, operand in enumerate(operands):
            rows[..., column] = operand
        return self.reduce(operation, rows)

    def reduce(self, operation: str, rows: Operands) -> Operands:
        """Along the last axis."""
        made = np.empty(rows.shape[:-1], np.int32)
        self.add_rows(OPERATIONS[operation], np.ascontiguousarray(rows), made)
        return made

    def are_conditions(self, operands: Any) -> NDArray[np.bool_]:
        marks = np.empty(np.shape(operands), bool)
        self.find_conditions(np.ascontiguousarray(operands, np.int32), marks)
        return marks

    def lists(self, rows: NDArray[Any], are_operands: bool) -> Operands:
        """A list node for each row of a table. The same content is stored once."""
        if rows.dtype.kind not in "biuf":  # the bytes of objects are only their addresses
            rows, are_operands = self.numbers(rows), True
        content = np.ascontiguousarray(rows)
        # An array may have changed since its last use, so all of it is compared; but that is quicker than hashing it.
        sample = content.nbytes, content.ravel()[::content.size // 32 + 1].tobytes()
        known = self._latest.get(sample)
        if known is None or not known.startswith(content.data):
            known = self._latest[sample] = content.tobytes()
        key = "operands" if are_operands else content.dtype.str, len(rows), known
        # Its own bytes are put back as the key, so that the next search ends at their identity.
        lists = self._lists.pop(key, None)
        if lists is None:
            lists = self.reduce("list", content if are_operands else self.numbers(content))
        self._lists[key] = lists
        return lists


def common_shape(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = " and ".join(str(shape) for shape in shapes if shape)
        raise ValueError(f"the shapes {listed} differ, and do not broadcast to one") from None
