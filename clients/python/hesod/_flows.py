"""What clients, sessions and runs do, for the blocking and the asyncio classes alike."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._connection import Call, Connection, encode
from ._daemons import Daemons
from ._errors import HesoError, bad_input
from ._params import method_params, named
from ._process import GRACE_SECONDS
from ._spool import Spool
from ._waiting import Flow, Stream

# These apply their timeout to each of many pages, so it says nothing of the whole.
_MANY_PAGES = ("stamp", "refresh")
_PAGES_AHEAD = 16
_batch_tags = itertools.count(1)


class ClientFlows:
    def __init__(self, daemons: Daemons) -> None:
        self.daemons = daemons

    def call(self, method: str, params: Mapping[str, Any]) -> Flow[Any]:
        with self.daemons.use(fresh=False) as connection:
            call = connection.start(method, params)
        return (yield from call.outcome())

    def method(self, name: str, args: list[Any], options: Mapping[str, Any]) -> Flow[Any]:
        return self.call(name, method_params(name, args, options))

    def command(self, name: str, args: list[Any], options: Mapping[str, Any], flags: Sequence[Any] = ()) -> Flow[Any]:
        binary, params = _invocation(name, args, options)
        with self.daemons.use(binary) as connection:
            call = connection.start("command", {**params, "flags": flags})
        timeout = options.get("timeout")
        bounded = isinstance(timeout, (int, float)) and timeout > 0 and name not in _MANY_PAGES
        return (yield from call.outcome(options["timeout"] + GRACE_SECONDS if bounded else None))

    def session(self, binary: Any, session_id: str | None, options: Mapping[str, Any]) -> SessionFlows:
        if session_id is not None and options:
            raise bad_input("a session that exists has its options already")
        with self.daemons.use(binary, fresh=session_id is None) as connection:
            return SessionFlows(connection, session_id, "session.new", method_params("session.new", [], options))

    def agent(self, engine: str, prompt: str, session: SessionFlows | None, options: Mapping[str, Any]) -> Flow[RunFlows]:
        params = method_params("agent.start", [engine, prompt], {**options, "cwd": options.get("cwd") or os.getcwd()})
        if session:
            params["session_id"] = yield from session.identify()
            run = RunFlows(session.connection, "agent.start", params)
        else:
            with self.daemons.use() as connection:
                run = RunFlows(connection, "agent.start", params)
        return (yield from run.started())

    def attach(self, run_id: str, options: Mapping[str, Any]) -> Flow[RunFlows]:
        with self.daemons.use(fresh=False) as connection:
            run = RunFlows(connection, "agent.attach", {**method_params("agent.attach", [], options), "run_id": run_id})
        return (yield from run.started())


def _invocation(name: str, args: list[Any], options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    params = named(options, "timeout")
    return params.pop("binary", None), {"name": name, "args": args, "options": params, "cwd": os.getcwd()}


class SessionFlows:
    """A session that is known by its id, or that `method` is about to make."""

    def __init__(self, connection: Connection, session_id: str | None, method: str, params: Mapping[str, Any]) -> None:
        self.connection, self.id = connection, session_id or ""
        self.warnings: list[str] = []
        # Only a session that was made here, and not to last, ends with its object.
        self._owned = session_id is None and not params.get("persist")
        self._closed = False
        self._making = connection.start(method, params, self._made) if session_id is None else None
        if session_id is not None:
            connection.held[self] = None

    def _made(self, call: Call) -> None:
        if not call.error:
            self.id, self.warnings = call.result["session_id"], call.result.get("warnings", [])
            self.connection.held[self] = self.id if self._owned else None

    def identify(self) -> Flow[str]:
        if self._making and not self._making.answered.fired:
            yield self._making.answered, None
        if self._making and self._making.error:
            raise self._making.error
        return self.id

    def method(self, name: str, args: list[Any], options: Mapping[str, Any]) -> Flow[Any]:
        params = method_params(name, args, options)
        params["session_id"] = yield from self.identify()
        if self._closed:
            raise HesoError("the session is closed", token="session_not_found")
        return (yield from self.connection.start(name, params).outcome())

    def fork(self, options: Mapping[str, Any]) -> Flow[SessionFlows]:
        params = method_params("session.fork", [], options)
        params["session_id"] = yield from self.identify()
        fork = SessionFlows(self.connection, None, "session.fork", params)
        yield from fork.identify()
        return fork

    def close(self, delete: bool) -> Flow[None]:
        was_closed, self._closed = self._closed, True
        try:
            session_id = yield from self.identify()
            if delete or (self._owned and not was_closed):
                # The close goes on even if its caller is interrupted.
                closing = self.connection.start("session.close", {"session_id": session_id})
                yield closing.answered, None
                if closing.error:
                    raise closing.error
        except HesoError as error:
            if delete or (self.id and error.token not in ("connection_lost", "session_not_found")):
                raise
        finally:
            self.connection.release(self)


class BatchFlows:
    """A batch whose pages are all wanted at once, or are `paced` by the caller.

    hesod starts no page while its output is unread. A paced batch has a
    connection to itself, so that the caller's other calls are still answered.
    A short list needs none, since all its pages may wait.
    """

    def __init__(self, daemons: Daemons, subverb: str, urls: Iterable[str], options: Mapping[str, Any], *, paced: bool = False) -> None:
        if isinstance(urls, str):
            raise bad_input("`urls` is a list of URLs, not one")
        urls = list(urls)
        paced = paced and len(urls) > _PAGES_AHEAD
        self._pages, self._tag, self._paced = Stream(), str(next(_batch_tags)), paced
        binary, params = _invocation("batch", [urls], {**options, "verb": subverb, "tag": self._tag})
        with daemons.use_apart(binary) if paced else daemons.use(binary) as connection:
            self._connection = connection
            for _ in range(_PAGES_AHEAD if paced else 0):
                connection.permit()
            connection.listeners[self] = self._hear
            self._call = connection.start("command", params, self._ended)

    def _hear(self, method: str, params: Any, _: bytes) -> None:
        if method == "batch.page" and params.get("tag") == self._tag:
            if self._paced:
                self._connection.await_permit()
            self._pages.add(params["page"])

    def _ended(self, call: Call) -> None:
        del call.connection.listeners[self]
        self._pages.end(call.error)

    def take(self) -> Flow[Any]:
        """Give the next page, or None after the last."""
        page = yield from self._pages.take()
        if self._paced:
            self._connection.permit()
        return page

    def stop(self) -> None:
        if self._paced:
            self._connection.say_goodbye()
        else:
            self._call.cancel()

    def collect(self) -> Flow[list[dict[str, Any]]]:
        summary, pages = (yield from self._call.outcome()), []
        while (page := (yield from self._pages.take())) is not None:
            pages.append(page)
        if not summary["ok"]:
            lines, command = "".join(encode(page) + "\n" for page in pages), [self._connection.name, "batch"]
            raise HesoError("no page of the batch was ok", token="not_ok", returncode=1, stdout=lines, command=command)
        return pages


class RunFlows:
    def __init__(self, connection: Connection, method: str, params: Mapping[str, Any]) -> None:
        self.id: str = ""
        self.warnings: list[str] = []
        self.exit: Any = None
        self.events, self._ending = Stream(Spool()), Stream()
        self._connection, self._next = connection, params.get("from_sequence", 0)
        self._owned = method == "agent.start" and not params.get("detached")
        self._starting = connection.start(method, params, self._started)

    def _started(self, call: Call) -> None:
        if not call.error:
            self.id, self.warnings = call.result["run_id"], call.result.get("warnings", [])
            self._connection.listeners[self] = self._hear
            self._connection.held["runs"] = None  # a run can be stamped for as long as its daemon lives

    def started(self) -> Flow[RunFlows]:
        try:
            yield from self._starting.outcome()
        except HesoError:
            raise
        except BaseException:
            # Nobody will hold this run, so it must not go on.
            yield self._starting.answered, GRACE_SECONDS
            if self.id and self._owned:
                self._connection.notify("agent.cancel", {"run_id": self.id})
            raise
        return self

    def _hear(self, method: str, params: Any, message: bytes) -> None:
        """Each attachment to a run sends its own copies, so only the one that comes next counts."""
        if method == "lost":
            self._end(params)
        elif params.get("run_id") != self.id:
            return
        elif method == "agent.event" and params["event"]["sequence"] == self._next:
            self._next += 1
            self.events.add((params["event"], message))
        elif method == "agent.exit" and (self._next >= params["event_count"] or params.get("error", {}).get("code") == "storage_failed"):
            self.exit = params
            self._end(None)

    def _end(self, error: HesoError | None) -> None:
        del self._connection.listeners[self]
        self.events.end(error)
        self._ending.end(error)

    def wait(self) -> Flow[Any]:
        yield from self._ending.take()
        return self.exit

    def method(self, name: str, args: list[Any], options: Mapping[str, Any]) -> Flow[Any]:
        params = {**method_params(name, args, options), "run_id": self.id}
        return (yield from self._connection.start(name, params).outcome())

    def close(self) -> Flow[None]:
        if self._owned and not self.events.ended and self._connection.is_open():
            yield from self.method("agent.cancel", [], {})
            yield from self.wait()
