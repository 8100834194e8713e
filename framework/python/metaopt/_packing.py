"""Packs a function for a worker. A lambda, or a function of a script or a notebook, goes with all that it uses."""

import base64
import functools
import io
import random
import sys
from collections.abc import Callable
from contextlib import ExitStack
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle  # type: ignore
import numpy as np

from ._core import InputError

_CACHE: Any = type(functools.cache(abs))


def _cached(function: Callable[..., Any], settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)


def _can_be_imported(name: str) -> bool:
    """Whether a fresh process finds the same module by this name. One that was loaded from a path, it does not."""
    package = name.partition(".")[0]
    if package == "__main__":
        return False
    found = next(filter(None, (finder.find_spec(package, None) for finder in sys.meta_path)), None)
    loaded = getattr(sys.modules.get(package), "__spec__", None)
    return found is not None and (loaded is None or loaded.origin == found.origin or package in sys.stdlib_module_names)


class _Packer(cloudpickle.CloudPickler):  # type: ignore
    """Notes what the worker must know of."""

    def __init__(self, file: io.BytesIO, cleanup: ExitStack) -> None:
        super().__init__(file)
        self.definitions: list[Any] = []  # that go by value
        self.generators: list[Any] = []
        self._cleanup = cleanup
        self._goes_by_value: dict[str, bool] = {}  # by module

    def _note_module(self, name: str) -> bool:
        if name not in self._goes_by_value:
            self._goes_by_value[name] = name in sys.modules and not _can_be_imported(name)
            registered = cloudpickle.cloudpickle.list_registry_pickle_by_value()
            if self._goes_by_value[name] and name not in ("__main__", *registered):
                cloudpickle.register_pickle_by_value(sys.modules[name])
                self._cleanup.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        return self._goes_by_value[name]

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, ModuleType):
            self._note_module(item.__name__)
        if isinstance(item, (type, FunctionType)) and self._note_module(item.__module__):
            self.definitions.append(item)
        # A cache would be sent by its name, or with its lock.
        if isinstance(item, _CACHE) and self._note_module(item.__module__):
            return _cached, (item.__wrapped__, item.cache_parameters())
        if type(item) is functools.cached_property:
            return type(item), (item.func,), {"attrname": item.attrname}
        if isinstance(item, (np.random.Generator, np.random.RandomState, random.Random)):
            self.generators.append(item)
        return super().reducer_override(item)


def packed(function: Callable[..., Any], is_noisy: bool) -> bytes:
    """As a line of text. The random generators of a noisy function are seeded anew in each process."""
    file = io.BytesIO()
    with ExitStack() as cleanup:
        packer = _Packer(file, cleanup)
        try:
            packer.dump(function)
        except Exception as error:
            raise InputError(f"the function runs in fresh processes, but uses what cannot be sent there ({error}). "
                             "Make such things inside the function, or in a module that you import") from error
        packer.dump((packer.definitions[:], packer.generators[:] if is_noisy else [], sys.argv))
    return base64.b64encode(file.getbuffer()) + b"\n"
