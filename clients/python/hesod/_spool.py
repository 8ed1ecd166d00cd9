"""A run's events that the caller has not taken yet.

They cannot be left with the daemon: the run's end comes after them, and a
caller may wait for that first. So all but the oldest and the newest wait in an
unlinked file, as they do in the daemon.
"""

from __future__ import annotations

import os
import threading
import weakref
from collections import deque
from typing import IO, Any

from ._connection import decode
from ._errors import HesoError

_BLOCK = 1 << 20


class Spool:
    """A queue in three parts: a head that is being taken, blocks in the file, and a tail that is being added to."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._head: deque[Any] = deque()
        self._file: IO[bytes] | None = None
        self._blocks: deque[tuple[int, int]] = deque()
        """The offset and size of each."""
        self._tail: deque[Any] = deque()
        self._messages = bytearray()
        """The tail as it was sent."""
        self._failure: HesoError | None = None

    def append(self, item: tuple[Any, bytes]) -> None:
        """Take an event and the message that it came in."""
        event, message = item
        with self._lock:
            if self._failure:
                return
            if len(self._messages) >= _BLOCK:
                try:
                    self._store_tail()
                except OSError as error:
                    advice = f"attach to the run from sequence {event['sequence']}"
                    self._failure = HesoError(f"cannot keep events in a temporary file ({error}): {advice}", token="storage_failed")
                    return
            self._tail.append(event)
            self._messages += message + b"\n"

    def _store_tail(self) -> None:
        if self._file is None:
            import tempfile  # most programs never need it

            # With no buffer, a forked child has nothing to flush.
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            weakref.finalize(self, self._file.close).atexit = False
        offset, rest = self._file.seek(0, os.SEEK_END), memoryview(self._messages)
        while rest:
            rest = rest[self._file.write(rest) :]
        self._blocks.append((offset, len(self._messages)))
        self._tail, self._messages = deque(), bytearray()

    def popleft(self) -> Any:
        with self._lock:
            if not self._head:
                self._head = self._next_block()
            if not self._head and self._failure:
                raise self._failure
            return self._head.popleft()

    def _next_block(self) -> deque[Any]:
        if not self._file or not self._blocks:
            events, self._tail, self._messages = self._tail, deque(), bytearray()
            return events
        offset, size = self._blocks[0]
        self._file.seek(offset)
        events = deque(decode(message)["params"]["event"] for message in self._file.read(size).splitlines())
        self._blocks.popleft()
        if not self._blocks:
            self._file.close()
            self._file = None
        return events
