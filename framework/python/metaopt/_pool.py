"""Calls a function in fresh processes. Copies of this one would hang once it has used threads, as OpenMP does."""

import base64
import math
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from . import _core
from ._exceptions import Failure
from ._worker import END_OF_REPLY

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from metaopt._worker import serve; serve()"


def _packed(function: Callable[..., Any], is_noisy: bool) -> bytes:
    from ._packing import packed  # only workers need cloudpickle
    return packed(function, is_noisy)


class _Worker:
    """Its process, and all that this starts, end with this object or with the present process."""

    def __init__(self, function: bytes) -> None:
        self.process = _core.Process([os.fsencode(word) for word in (sys.executable, "-c", _PROGRAM, *sys.path)])
        self.process.send(function)
        self.id = 0  # of the process, once it has loaded the function
        self._lines: list[str] = []

    def get_ready(self, stop: _core.Stop | None = None) -> None:
        self.id = self.id or self.reply(math.inf, stop)

    def ask(self, values: tuple[Any, ...]) -> None:
        self.process.send(base64.b64encode(pickle.dumps(values)) + b"\n")

    def reply(self, timeout: float = math.inf, stop: _core.Stop | None = None) -> Any:
        """Raises what the function has raised, or a CallFailure if it gives no answer."""
        deadline = time.monotonic() + timeout
        while True:  # in short waits, between which Python can handle signals
            event, line = self.process.wait(min(deadline - time.monotonic(), 0.05), stop)
            if line == END_OF_REPLY:
                break
            if event == "line":
                self._lines.append(line)
            elif event == "end":
                number, status = self.process.end()
                ending = f"signal {number}, {signal.strsignal(number)}" if number else f"exit status {status}"
                raise _core.CallFailure(f"its process ended with {ending}")
            elif event == "stop":
                raise _core.CallFailure("the run was stopped")
            elif time.monotonic() > deadline:
                raise _core.CallFailure(f"it timed out after {timeout:g} s")
        text, self._lines = "".join(self._lines), []
        answer = pickle.loads(base64.b64decode(text))
        if isinstance(answer, Failure):
            raise answer.exception()
        return answer


class Pool:
    """Several threads may call it at once, and each call has a worker to itself."""

    def __init__(self, function: Callable[..., Any], is_noisy: bool, timeout: float = math.inf) -> None:
        self._function = _packed(function, is_noisy)
        self._timeout = timeout
        self.idle: list[_Worker] = []

    def start(self, count: int) -> None:
        """Before the clock runs. Any more are started when they are needed."""
        self.idle = [_Worker(self._function) for _ in range(min(count, 32))]
        try:
            for worker in self.idle:
                worker.get_ready()
        except _core.CallFailure as failure:
            raise _core.PluginError(f"a worker could not load the function: {failure}") from None

    def __call__(self, *values: Any) -> Any:
        """The last of the values is the call's Stop."""
        worker = self._take_worker()
        try:
            worker.get_ready(values[-1])
            worker.ask(values[:-1])
            answer = worker.reply(self._timeout, values[-1])
        except BaseException:
            worker.process.end()
            raise
        self.idle.append(worker)
        return answer

    def _take_worker(self) -> _Worker:
        """One that has died since its last answer must not cost a design its call."""
        with suppress(IndexError):
            while (worker := self.idle.pop()).process.wait(0, None)[0] == "end":
                pass
            return worker
        return _Worker(self._function)

    def close(self) -> None:
        """Gives the workers a moment to end by themselves, and so to close their files."""
        workers, self.idle = self.idle, []
        for worker in workers:
            worker.process.close_input()
        deadline = time.monotonic() + 2
        for worker in workers:
            worker.process.wait(deadline - time.monotonic() if worker.id else 0, None)
            worker.process.end()


def in_fresh_process(function: Callable[[], Any], is_noisy: bool) -> Any:
    """Ctrl-C is passed on, so that the function can save its work."""
    with closing(Pool(function, is_noisy)) as pool:
        pool.start(1)
        worker, = pool.idle
        try:
            worker.ask(())
            try:
                return worker.reply()
            except KeyboardInterrupt:
                os.kill(worker.id, signal.SIGINT)
                worker.reply()
                raise
        except _core.CallFailure as failure:
            raise _core.PluginError(f"the comparison was cut short: {failure}") from None
