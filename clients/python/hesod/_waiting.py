"""Waiting, written once for threads and for asyncio.

The client's logic is generators, called flows, that yield what they wait for.
`finish` runs one by blocking, and `finish_async` by awaiting. Ctrl-C and a
task's cancellation are raised inside the flow, at its yield.
"""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections import deque
from collections.abc import Generator
from typing import Any, Callable, Optional, Protocol, TypeVar

T = TypeVar("T")
# On Windows, Ctrl-C is noticed only between waits.
_LONGEST_BLOCK = 0.25


class Signal:
    """Something that happens once, on any thread."""

    __slots__ = ("_gate", "_wakers", "fired")

    def __init__(self) -> None:
        self.fired = False
        self._wakers: list[Callable[[], None]] = []
        self._gate = threading.Lock()
        self._gate.acquire()

    def fire(self) -> None:
        self.fired = True
        self._gate.release()
        for wake in self._wakers:
            wake()

    def block(self, seconds: float | None) -> None:
        deadline = math.inf if seconds is None else time.monotonic() + seconds
        while not self.fired and (left := deadline - time.monotonic()) > 0:
            if self._gate.acquire(timeout=min(left, _LONGEST_BLOCK)):
                self._gate.release()

    async def wait(self, seconds: float | None) -> None:
        import asyncio  # it costs more to import than all of this package

        loop = asyncio.get_running_loop()
        woken: asyncio.Future[None] = loop.create_future()

        def wake() -> None:
            if not woken.done():
                woken.set_result(None)

        def wake_from_thread() -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(wake)

        self._wakers.append(wake_from_thread)
        timer = None if seconds is None else loop.call_later(seconds, wake)
        try:
            if not self.fired:
                await woken
        finally:
            if timer:
                timer.cancel()


# A flow yields a signal, and the most seconds to wait for it.
Flow = Generator[tuple[Signal, Optional[float]], None, T]


def finish(flow: Flow[T]) -> T:
    try:
        signal, seconds = next(flow)
        while True:
            try:
                signal.block(seconds)
            except BaseException as interruption:
                signal, seconds = flow.throw(interruption)
            else:
                signal, seconds = next(flow)
    except StopIteration as end:
        result: T = end.value
        return result


async def finish_async(flow: Flow[T]) -> T:
    try:
        signal, seconds = next(flow)
        while True:
            try:
                await signal.wait(seconds)
            except BaseException as interruption:
                signal, seconds = flow.throw(interruption)
            else:
                signal, seconds = next(flow)
    except StopIteration as end:
        result: T = end.value
        return result


class Queue(Protocol):
    def append(self, item: Any, /) -> None: ...

    def popleft(self) -> Any: ...


class Stream:
    """Items that one thread adds and others take."""

    def __init__(self, items: Queue | None = None) -> None:
        self.ended = False
        self._items: Queue = items or deque()
        self._error: Exception | None = None
        self._arrival = Signal()

    def add(self, item: Any) -> None:
        self._items.append(item)
        self._announce()

    def end(self, error: Exception | None = None) -> None:
        self._error, self.ended = error, True
        self._announce()

    def _announce(self) -> None:
        arrival, self._arrival = self._arrival, Signal()
        arrival.fire()

    def take(self) -> Flow[Any]:
        """Give the next item, or None after the last."""
        while True:
            arrival, ended = self._arrival, self.ended
            with contextlib.suppress(IndexError):
                return self._items.popleft()
            if ended and self._error:
                raise self._error
            if ended:
                return None
            yield arrival, None
