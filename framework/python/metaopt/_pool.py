"""Calls a slow function in several processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import _core
from ._exceptions import Failure
from ._function import Function

_function: Function | None = None  # of this process, if it is a worker


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _begin(function: Function) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the run decides when its calls end
    np.random.seed()  # or all workers would draw the same noise
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _call(*values: Any) -> Any:
    assert _function is not None
    try:
        return _function(*values)
    except Exception as error:
        return Failure(error)


@contextmanager
def in_processes(function: Function, workers: int) -> Iterator[Function]:
    """Gives a function that several threads may call at once. Its processes are copies of this one, so that a lambda
    or a notebook's function works too.
    """
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _begin, (function,))
    pool.submit(int).result()  # starts them all, before the engine has threads
    processes = set(multiprocessing.active_children()) - others

    def call(*values: Any) -> Any:
        future = pool.submit(_call, *values)
        while not wait([future], timeout=0.05).done:
            if _core.is_interrupted():
                raise KeyboardInterrupt
        answer = future.result()
        if isinstance(answer, Failure):
            raise answer.exception()
        return answer

    try:
        yield call
    except BaseException:
        for process in processes:
            process.kill()
        raise
    finally:
        pool.shutdown()
