"""JSON-RPC over one transport, for any number of threads and event loops."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from queue import SimpleQueue
from typing import Any, Callable

from ._errors import HesoError, from_reply
from ._transport import Child, Socket
from ._waiting import Flow, Signal

# While so little is outstanding, a message fits in the pipe, and writing it cannot block.
_SHORT_MESSAGE, _FEW_CALLS = 1024, 4
_CLOSING_SECONDS = 5.0


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, (bytes, bytearray)):
        return list(value)
    raise TypeError(f"hesod cannot be given a {type(value).__name__}")


encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


def decode(message: bytes) -> Any:
    return json.loads(message.decode(errors="replace"))


class Call:
    """A request, and in time its reply."""

    __slots__ = ("answered", "connection", "error", "id", "on_reply", "result", "verb")

    def __init__(self, connection: Connection, number: int, verb: str, on_reply: Callable[[Call], None] | None) -> None:
        self.connection, self.id, self.verb, self.on_reply = connection, number, verb, on_reply
        self.answered = Signal()
        self.result: Any = None
        self.error: HesoError | None = None

    def settle(self, result: Any, error: HesoError | None) -> None:
        self.result, self.error = result, error
        if self.on_reply:
            self.on_reply(self)
        self.answered.fire()

    def cancel(self) -> None:
        if not self.answered.fired:
            self.connection.notify("$/cancelRequest", {"id": self.id})

    def outcome(self, patience: float | None = None) -> Flow[Any]:
        """Give the result. The call is cancelled if its caller stops waiting."""
        try:
            yield self.answered, patience
        finally:
            self.cancel()
        if not self.answered.fired:
            raise HesoError(f"`{self.verb}` gave no answer in {patience:g} s", token="timeout", command=[self.connection.name, self.verb])
        if self.error:
            raise self.error
        return self.result


class Connection:
    """Callbacks run on the reader's thread, in the order of the messages."""

    def __init__(self, transport: Child | Socket) -> None:
        self.name = transport.name
        self.ended = Signal()
        self.listeners: dict[object, Callable[[str, Any, bytes], None]] = {}
        """They hear each notification's method, params and text, and then the method `lost` with the error."""
        self.held: dict[object, str | None] = {}
        """What needs this very daemon, with the session to close when the connection ends."""
        self._transport = transport
        self._numbers = itertools.count(1)
        self._lock = threading.RLock()
        self._calls: dict[int, Call] = {}
        self._backlog: deque[bytes] = deque()
        self._permits: SimpleQueue[None] = SimpleQueue()
        self._retired = False
        self._refusal: HesoError | None = None
        open_connections.add(self)
        threading.Thread(target=self._read, name="hesod reader", daemon=True).start()

    def is_open(self) -> bool:
        return self._refusal is None and self._transport.is_up()

    def start(self, method: str, params: Mapping[str, Any], on_reply: Callable[[Call], None] | None = None) -> Call:
        call = Call(self, next(self._numbers), params.get("name", method) if method == "command" else method, on_reply)
        message = encode({"jsonrpc": "2.0", "id": call.id, "method": method, "params": params})
        with self._lock:
            if self._refusal:
                raise self._lost(call.verb)
            self._calls[call.id] = call
            self._send(message.encode() + b"\n")
        return call

    def notify(self, method: str, params: Mapping[str, Any]) -> None:
        with self._lock:
            if not self._refusal:
                self._send(encode({"jsonrpc": "2.0", "method": method, "params": params}).encode() + b"\n")

    def _send(self, data: bytes) -> None:
        """Write what cannot block. A thread writes the rest, where it stalls no event loop and Ctrl-C cannot tear it."""
        if not self._backlog and len(data) <= _SHORT_MESSAGE and len(self._calls) <= _FEW_CALLS:
            self._write(data)
            return
        self._backlog.append(data)
        if len(self._backlog) == 1:
            threading.Thread(target=self._write_backlog, name="hesod writer", daemon=True).start()

    def _write_backlog(self) -> None:
        while True:
            self._write(self._backlog[0])
            with self._lock:
                self._backlog.popleft()
                if not self._backlog:
                    return

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(OSError, ValueError):  # the reader says why
            if data:
                self._transport.write(data)
            else:
                self._transport.end_input()

    def _lines(self) -> Iterator[bytes]:
        pieces: list[bytes] = []
        while chunk := self._transport.read():
            *whole, rest = chunk.split(b"\n")
            for line in whole:
                yield b"".join([*pieces, line]) if pieces else line
                pieces.clear()
            if rest:
                pieces.append(rest)

    def _read(self) -> None:
        reason = "hesod has ended"
        try:
            lines = self._lines()
            if b'"ready"' in next(lines, b'"ready"'):
                for line in lines:
                    self._receive(line)
            else:
                reason = "hesod did not start"
        except Exception as error:  # whatever it is, nobody may be left waiting
            reason = f"the connection to hesod broke: {error}"
        returncode, stderr = self._transport.dispose()
        with self._lock:
            message = f"{reason}: {stderr.strip().splitlines()[0]}" if stderr.strip() else reason
            self._refusal = self._refusal or HesoError(message, token="connection_lost", returncode=returncode, stderr=stderr)
            calls, self._calls = self._calls, {}
        self._transport.disown()
        for call in calls.values():
            call.settle(None, self._lost(call.verb))
        for listener in list(self.listeners.values()):
            listener("lost", self._lost(""), b"")
        open_connections.discard(self)
        self.ended.fire()

    def _receive(self, line: bytes) -> None:
        message = decode(line)
        if "method" in message:
            for listener in list(self.listeners.values()):
                listener(message["method"], message["params"], line)
            return
        if message["id"] is None:  # it could not read a request, and there is no telling which
            raise ValueError(message["error"]["message"])
        call = self._calls[message["id"]]
        error = message.get("error")
        call.settle(message.get("result"), error and from_reply(error, [self.name, call.verb]))
        self._calls.pop(call.id)
        self._end_if_unused()

    def _lost(self, verb: str) -> HesoError:
        cause = self._refusal
        assert cause
        return HesoError(str(cause), token=cause.token, returncode=cause.returncode, stderr=cause.stderr, command=[self.name, verb])

    def permit(self) -> None:
        """Let one `await_permit` return, now or later."""
        self._permits.put(None)

    def await_permit(self) -> None:
        """In a listener, leave the daemon's output unread. That holds up every call of the connection."""
        if not self._refusal:
            self._permits.get()

    def release(self, holder: object) -> None:
        self.held.pop(holder, None)
        self._end_if_unused()

    def retire(self) -> None:
        """End once nothing needs this daemon."""
        self._retired = True
        self._end_if_unused()

    def _end_if_unused(self) -> None:
        if self._retired and not self._calls and not self.held:
            self.say_goodbye()

    def say_goodbye(self) -> None:
        """Cancel every call, and end without waiting."""
        with self._lock:
            if self._refusal:
                return
            for call in list(self._calls.values()):
                call.cancel()
            for session_id in list(self.held.values()):
                if session_id:
                    self.notify("session.close", {"session_id": session_id})
            self._refusal = HesoError("the client is closed", token="connection_lost")
            self.permit()
            self._send(b"")

    def close(self) -> Flow[None]:
        if self not in open_connections:
            return
        try:
            self.say_goodbye()
            yield self.ended, _CLOSING_SECONDS
        finally:
            if not self.ended.fired:
                self._transport.abort()

    def disown(self) -> None:
        """Let go in a forked child, where the reader and whoever held the lock do not exist."""
        self._lock = threading.RLock()
        self._refusal = HesoError("this belongs to the process that this one was forked from", token="connection_lost")
        self._transport.disown()


open_connections: set[Connection] = set()
