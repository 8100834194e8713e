"""Tells whether a function has been edited."""

import functools
import hashlib
from types import CodeType


def code_text(code: object) -> str:
    """Changes when a function is edited, but not when it is only defined again or in another process."""
    if isinstance(code, CodeType):
        return repr((code.co_code, code.co_names, [code_text(constant) for constant in code.co_consts]))
    return repr(sorted(map(repr, code)) if isinstance(code, frozenset) else code)


def _parts_of(value: object, depth: int) -> list[str]:
    if isinstance(value, (bool, int, float, str)):
        return [repr(value)]
    if depth == 0 or not callable(value):
        return []
    if isinstance(value, functools.partial):
        inner = [value.func, *value.args, *value.keywords.values()]
    else:
        inner = [getattr(value, "__wrapped__", None), *(getattr(value, "__defaults__", None) or ()),
                 *(getattr(value, "__kwdefaults__", None) or {}).values()]
    code = getattr(value, "__code__", None) or getattr(type(value).__call__, "__code__", None)
    return [code_text(code), *(part for item in inner for part in _parts_of(item, depth - 1))]


def version_of(function: object) -> str:
    """A digest of its code and its plain defaults, and of those of what it wraps."""
    return hashlib.sha256(repr(_parts_of(function, 5)).encode()).hexdigest()[:16]
