"""The blocking classes. Each may be used from several threads at once."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _process
from ._daemons import Daemons, shared_daemons
from ._flows import BatchFlows, ClientFlows, RunFlows, SessionFlows
from ._generated.sync_methods import ClientMethods, RunMethods, SessionMethods
from ._waiting import finish

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from . import types as t


class Session(SessionMethods):
    """Pages with their own cookies and storage. With `session_id`, an id or a name, it is one that exists already."""

    def __init__(self, binary: t.StrPath | None = None, *, session_id: str | None = None, **options: Unpack[t.SessionNewOptions]) -> None:
        self._flows = shared_client.session(binary, session_id=session_id, **options)._flows

    @classmethod
    def _of(cls, flows: SessionFlows) -> Self:
        session = cls.__new__(cls)
        session._flows = flows
        return session

    @property
    def id(self) -> str:
        return self._flows.id

    @property
    def warnings(self) -> list[str]:
        """What hesod had to say about the session's options."""
        return self._flows.warnings

    def fork(self, **options: Unpack[t.SessionForkOptions]) -> Self:
        """Start an independent copy of the session, pages and all."""
        return self._of(finish(self._flows.fork(options)))

    def close(self) -> None:
        """End the session, unless it is persisted or was made elsewhere."""
        finish(self._flows.close(delete=False))

    def delete(self) -> None:
        """End the session, and erase it from the disk if it is persisted."""
        finish(self._flows.close(delete=True))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AgentRun(RunMethods):
    """A coding agent at work. Iterating gives its events. Leaving a `with` cancels a run that it started, unless detached."""

    def __init__(self, flows: RunFlows) -> None:
        self._flows = flows
        self.id, self.warnings = flows.id, flows.warnings

    @property
    def exit(self) -> t.AgentExit | None:
        """How the run ended, once it has."""
        exit: t.AgentExit | None = self._flows.exit
        return exit

    def wait(self) -> t.AgentExit:
        """Give how the run ended. A run that failed is a `status`, not an exception."""
        exit: t.AgentExit = finish(self._flows.wait())
        return exit

    def __iter__(self) -> Iterator[t.AgentEvent]:
        while (event := finish(self._flows.events.take())) is not None:
            yield event

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        finish(self._flows.close())


class Client(ClientMethods):
    """A daemon that is started at the first call, or with `socket`, one that is running. `env` is its whole environment."""

    def __init__(self, *, binary: t.StrPath | None = None, socket: t.StrPath | None = None, env: Mapping[str, str] | None = None) -> None:
        self._flows = ClientFlows(Daemons(binary, socket, env))

    def call(self, method: str, params: Mapping[str, Any] | None = None) -> Any:
        """Call any JSON-RPC method, with its params as they are."""
        return finish(self._flows.call(method, params or {}))

    def run(self, *args: t.StrPath, timeout: float | None = None, parse_json: bool = True, binary: t.StrPath | None = None) -> Any:
        """Run any command line, in a process of its own, and give its output."""
        return finish(_process.run(self._flows.daemons, args, timeout, parse_json, binary))

    def session(self, binary: t.StrPath | None = None, *, session_id: str | None = None, **options: Unpack[t.SessionNewOptions]) -> Session:
        """Start a session, or with `session_id`, use one that exists."""
        flows = self._flows.session(binary, session_id, options)
        finish(flows.identify())
        return Session._of(flows)

    def batch(self, subverb: str, urls: Iterable[str], **options: Unpack[t.BatchOptions]) -> list[dict[str, Any]]:
        """Open or read many URLs at once, and give their pages in the order that they finished. It raises if none is ok."""
        return finish(BatchFlows(self._flows.daemons, subverb, urls, options).collect())

    def iter_batch(self, subverb: str, urls: Iterable[str], **options: Unpack[t.BatchOptions]) -> Generator[dict[str, Any], None, None]:
        """Give each page of a batch as it finishes. The batch waits for a slow caller, and stopping early cancels the rest."""
        batch = BatchFlows(self._flows.daemons, subverb, urls, options, paced=True)
        try:
            while (page := finish(batch.take())) is not None:
                yield page
        finally:
            batch.stop()

    def agent(self, engine: str, prompt: str, *, session: Session | None = None, **options: Unpack[t.AgentStartOptions]) -> AgentRun:
        """Start a coding agent. A `session` is its browser until the run ends."""
        return AgentRun(finish(self._flows.agent(engine, prompt, session._flows if session else None, options)))

    def attach(self, run_id: str, **options: Unpack[t.AgentAttachOptions]) -> AgentRun:
        """Follow a run, from its first event or `from_sequence`."""
        return AgentRun(finish(self._flows.attach(run_id, options)))

    def close(self) -> None:
        """End the client's calls and sessions, and a daemon that it started."""
        finish(self._flows.daemons.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


shared_client = Client()
shared_client._flows = ClientFlows(shared_daemons)
