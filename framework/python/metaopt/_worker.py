"""What runs in a worker's process. It gets a function, and then answers one request after another."""

import base64
import io
import os
import pickle
import random
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, BinaryIO

import numpy as np

from ._core import InputError
from ._exceptions import Failure

LONGEST_LINE = 500_000
END_OF_REPLY = "."


def _reseed(generators: list[Any]) -> None:
    """Or all copies of the function would draw the same noise."""
    for generator in (np.random, random, *generators):
        if isinstance(generator, np.random.Generator):
            generator.bit_generator.state = type(generator.bit_generator)().state
        else:
            generator.seed()


def _load(packed: bytes) -> Callable[..., Any]:
    unpickler = pickle.Unpickler(io.BytesIO(packed))
    try:
        function: Callable[..., Any] = unpickler.load()
    except Exception as error:
        raise InputError(f"a fresh process cannot rebuild the function ({error}); define what it names in a module "
                         "that you import") from error
    definitions, generators, sys.argv = unpickler.load()
    for definition in definitions:  # so that an answer or an exception can name its class
        module = sys.modules.setdefault(definition.__module__, ModuleType(definition.__module__))
        setattr(module, definition.__qualname__, definition)
    _reseed(generators)
    os.register_at_fork(after_in_child=lambda: _reseed(generators))  # as `compare` does for each run
    return function


def _reply(replies: BinaryIO, work: Callable[[], Any]) -> None:
    try:
        packed = pickle.dumps(work())
    except (Exception, KeyboardInterrupt) as error:
        packed = pickle.dumps(Failure(error))
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    text = base64.b64encode(packed)
    lines = [text[first:first + LONGEST_LINE] for first in range(0, len(text), LONGEST_LINE)]
    replies.write(b"\n".join([*lines, END_OF_REPLY.encode(), b""]))
    replies.flush()


def _print_whole_lines() -> None:
    """All workers share one output. Unbuffered, or with a full buffer, `print` would write a line in several pieces."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True, write_through=False)


def serve() -> None:
    _print_whole_lines()
    # The function and the programs that it starts get neither pipe.
    with open(os.dup(0), "rb") as requests, open(os.dup(3), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.close(3)
        functions = []

        def begin() -> int:
            functions.append(_load(base64.b64decode(requests.readline())))
            return os.getpid()

        _reply(replies, begin)
        for line in requests:
            _reply(replies, lambda: functions[0](*pickle.loads(base64.b64decode(line))))
