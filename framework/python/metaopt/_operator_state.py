"""An operator's `state` in a checkpoint. Loading a checkpoint must run no code, so only plain data is let through."""

import io
import pickle
from typing import Any

_PLAIN = {
    "builtins": {"bool", "complex", "dict", "float", "frozenset", "int", "list", "range", "set", "bytearray"},
    "collections": {"Counter", "OrderedDict", "defaultdict", "deque"},
    "numpy": {"dtype", "ndarray"},
    "numpy.core.multiarray": {"_reconstruct", "scalar"},
    "numpy._core.multiarray": {"_reconstruct", "scalar"},
}


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name not in _PLAIN.get(module, ()):
            raise pickle.UnpicklingError(f"{module}.{name} is not plain data")
        return super().find_class(module, name)


def saved(state: dict[Any, Any], owner: str) -> bytes:
    try:
        packed = pickle.dumps(state, protocol=4)
        _PlainUnpickler(io.BytesIO(packed)).load()
    except (pickle.PickleError, AttributeError, TypeError) as error:
        raise ValueError(f"the state of {owner} cannot be saved ({error}); keep only numbers, strings, arrays and "
                         "containers of them in it") from None
    return packed


def loaded(packed: bytes) -> dict[Any, Any] | None:
    """None if it is damaged."""
    try:
        state = _PlainUnpickler(io.BytesIO(packed)).load()
    except Exception:
        return None
    return state if isinstance(state, dict) else None
