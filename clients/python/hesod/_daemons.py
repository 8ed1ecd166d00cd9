"""Decides which daemon a client's call goes to, and starts it."""

from __future__ import annotations

import atexit
import contextlib
import os
import threading
import weakref
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ._binary import find_binary
from ._connection import Connection, open_connections
from ._errors import bad_input
from ._transport import Child, Socket
from ._waiting import Flow, finish

if TYPE_CHECKING:
    from .types import StrPath


class Daemons:
    """One connection for each executable that the client has been told to use."""

    def __init__(
        self,
        binary: StrPath | None = None,
        socket: StrPath | None = None,
        env: Mapping[str, str] | None = None,
        *,
        follow_env: bool = False,
    ) -> None:
        if socket is not None and (binary is not None or env is not None):
            raise bad_input("`binary` and `env` are for a daemon that the client starts, not one on a `socket`")
        self.binary, self.env = binary, env
        self._socket, self._follow_env = socket, follow_env
        self._environ: dict[str, str] = {}
        self._connections: dict[str, Connection] = {}
        self._apart: weakref.WeakSet[Connection] = weakref.WeakSet()
        self._lock = threading.RLock()
        _all.add(self)

    @contextlib.contextmanager
    def use(self, binary: StrPath | None = None, *, fresh: bool = True) -> Iterator[Connection]:
        """Give a connection that stays open while a call is started. With `fresh`, its daemon has today's environment."""
        with self._lock:
            if fresh and self._follow_env and self._environ != (environ := dict(os.environ)):
                for outdated in self._connections.values():
                    outdated.retire()
                self._environ, self._connections = environ, {}
            key = find_binary(binary) if binary else ""
            connection = self._connections.get(key)
            if connection is None or not connection.is_open():
                connection = self._connections[key] = self._connect(binary)
            yield connection

    @contextlib.contextmanager
    def use_apart(self, binary: StrPath | None = None) -> Iterator[Connection]:
        """Give a connection that nothing shares, which ends with the call that is started on it."""
        with self._lock:
            connection = self._connect(binary)
            self._apart.add(connection)
            try:
                yield connection
            finally:
                connection.retire()

    def _connect(self, binary: StrPath | None) -> Connection:
        if self._socket is None:
            return Connection(Child(find_binary(binary or self.binary), self.env))
        if binary:
            raise bad_input("this client uses a `socket`, so it takes no `binary`")
        return Connection(Socket(self._socket))

    def close(self) -> Flow[None]:
        with self._lock:
            connections, self._connections = [*self._connections.values(), *self._apart], {}
        for connection in connections:
            yield from connection.close()

    def forget(self) -> None:
        self._lock, self._connections = threading.RLock(), {}


def _close_all() -> None:
    for connection in list(open_connections):
        finish(connection.close())


def _after_fork() -> None:
    while open_connections:
        open_connections.pop().disown()
    for daemons in _all:
        daemons.forget()


_all: weakref.WeakSet[Daemons] = weakref.WeakSet()
shared_daemons = Daemons(follow_env=True)
atexit.register(_close_all)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
