"""Calling functions in another Python process, which ends when this one does.

The child is a fresh interpreter with two pipes of its own. It shares nothing else with its parent,
and the end of its input tells it that the parent has gone, however that came about.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from typing import IO, Any, TypeVar

Result = TypeVar("Result")

_NICENESS = 10
_GRACE = 2  # seconds that a child gets to finish writing
# No pool of threads for numpy, and on glibc, large arrays go back to the system when freed.
_LEAN = {
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "4000000",
    "MALLOC_TRIM_THRESHOLD_": "16000000",
}


class ProcessEndedError(Exception):
    """The process was killed, or never started."""


class RemoteError(Exception):
    """A function raised. Holds the traceback but not the message, which may quote a document."""


class Process:
    """No method but `close` blocks. Functions and their arguments must be picklable."""

    def __init__(
        self, low_priority: bool = False, on_event: Callable[[Any], None] | None = None
    ) -> None:
        """`on_event` gets what the child passes to `emit`, on a thread of its own."""
        search_path = os.pathsep.join(filter(os.path.isabs, sys.path))
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
            flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS * low_priority
        self._child = subprocess.Popen(
            # -P, and only absolute paths: the working folder may be a workspace with code in it.
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _LEAN | {"PYTHONPATH": search_path},
            creationflags=flags,
        )
        if low_priority and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, os.nice(0) + _NICENESS)
        self.alive = True
        self._on_event = on_event
        self._numbers = count(1)
        self._pending: dict[int, Future[Any]] = {}
        self._lock = threading.Lock()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        for target, pipe in ((self._write, self._child.stdin), (self._read, self._child.stdout)):
            threading.Thread(target=target, args=(pipe,), daemon=True).start()

    def call(self, function: Callable[..., Result], *args: Any) -> Future[Result]:
        """Run `function` on one of the child's threads."""
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()  # It cannot be called back.
        number = next(self._numbers)
        request = _frame(number, (function, args))
        with self._lock:
            if not self.alive:
                raise ProcessEndedError
            self._pending[number] = future
        self._outbox.put(request)
        return future

    def tell(self, function: Callable[..., None], *args: Any) -> None:
        """Run a quick `function` before anything that is sent later."""
        self._outbox.put(_frame(0, (function, args)))

    def close(self) -> None:
        self._outbox.put(b"")
        try:
            self._child.wait(_GRACE)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while request := self._outbox.get():
                pipe.write(request)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while frame := _next_frame(pipe):
                self._deliver(*frame)
                del frame  # It may be large, and the next may be long in coming.
        with self._lock:
            self.alive = False
        self.close()
        for future in self._pending.values():
            future.set_exception(ProcessEndedError())

    def _deliver(self, number: int, data: bytes) -> None:
        if not number:
            if self._on_event:
                self._on_event(pickle.loads(data))
            return
        future = self._pending.pop(number)
        try:
            result = pickle.loads(data)
        except Exception as error:
            result = RemoteError(_without_message(error))
        if isinstance(result, RemoteError):
            future.set_exception(result)
        else:
            future.set_result(result)


def _frame(number: int, value: Any) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return number.to_bytes(8) + len(data).to_bytes(8) + data


def _next_frame(pipe: IO[bytes]) -> tuple[int, bytes] | None:
    head = pipe.read(16)
    size = int.from_bytes(head[8:])
    data = pipe.read(size)
    return (int.from_bytes(head[:8]), data) if len(head) + len(data) == 16 + size else None


def _without_message(error: Exception) -> str:
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])


# What follows runs in the child.

at_end: list[Callable[[], Any]] = []
"""Called in the child when its parent has closed it or gone."""

_replies: SimpleQueue[bytes] = SimpleQueue()


def emit(event: Any) -> None:
    """Send `event` to the parent's `on_event`."""
    _replies.put(_frame(0, event))


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    sys.setswitchinterval(0.0005)  # A short call gets its turn beside a long one.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not reach the pipe.

    def reply() -> None:
        with suppress(OSError):
            while True:
                pipe.write(_replies.get())
                pipe.flush()

    threading.Thread(target=reply, daemon=True).start()
    threads = ThreadPoolExecutor(8)
    try:
        while frame := _next_frame(sys.stdin.buffer):
            if frame[0]:
                threads.submit(_answer, *frame)
            else:
                _run(frame[1])
        for function in at_end:
            function()
    finally:
        os._exit(0)  # Nobody is left to want what the threads are doing.


def _answer(number: int, request: bytes) -> None:
    try:
        _replies.put(_frame(number, _run(request)))
    except Exception as error:
        _replies.put(_frame(number, RemoteError(_without_message(error))))


def _run(request: bytes) -> Any:
    function, args = pickle.loads(request)
    return function(*args)
