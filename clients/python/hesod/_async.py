"""The asyncio classes, which have the same flows behind them as the blocking ones."""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _process
from ._daemons import Daemons, shared_daemons
from ._flows import BatchFlows, ClientFlows, RunFlows, SessionFlows
from ._generated.async_methods import ClientMethods, RunMethods, SessionMethods
from ._waiting import finish_async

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
        """It is empty until the session has been entered or used."""
        return self._flows.id

    @property
    def warnings(self) -> list[str]:
        """What hesod had to say about the session's options."""
        return self._flows.warnings

    async def fork(self, **options: Unpack[t.SessionForkOptions]) -> Self:
        """Start an independent copy of the session, pages and all."""
        return self._of(await finish_async(self._flows.fork(options)))

    async def close(self) -> None:
        """End the session, unless it is persisted or was made elsewhere."""
        await finish_async(self._flows.close(delete=False))

    async def delete(self) -> None:
        """End the session, and erase it from the disk if it is persisted."""
        await finish_async(self._flows.close(delete=True))

    async def __aenter__(self) -> Self:
        await finish_async(self._flows.identify())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AgentRun(RunMethods):
    """A coding agent at work. Iterating gives its events. Leaving `async with` cancels a run that it started, unless detached."""

    def __init__(self, flows: RunFlows) -> None:
        self._flows = flows
        self.id, self.warnings = flows.id, flows.warnings

    @property
    def exit(self) -> t.AgentExit | None:
        """How the run ended, once it has."""
        exit: t.AgentExit | None = self._flows.exit
        return exit

    async def wait(self) -> t.AgentExit:
        """Give how the run ended. A run that failed is a `status`, not an exception."""
        exit: t.AgentExit = await finish_async(self._flows.wait())
        return exit

    async def __aiter__(self) -> AsyncIterator[t.AgentEvent]:
        while (event := await finish_async(self._flows.events.take())) is not None:
            yield event

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await finish_async(self._flows.close())


class Client(ClientMethods):
    """A daemon that is started at the first call, or with `socket`, one that is running. `env` is its whole environment."""

    def __init__(self, *, binary: t.StrPath | None = None, socket: t.StrPath | None = None, env: Mapping[str, str] | None = None) -> None:
        self._flows = ClientFlows(Daemons(binary, socket, env))

    async def call(self, method: str, params: Mapping[str, Any] | None = None) -> Any:
        """Call any JSON-RPC method, with its params as they are."""
        return await finish_async(self._flows.call(method, params or {}))

    async def run(self, *args: t.StrPath, timeout: float | None = None, parse_json: bool = True, binary: t.StrPath | None = None) -> Any:
        """Run any command line, in a process of its own, and give its output."""
        return await finish_async(_process.run(self._flows.daemons, args, timeout, parse_json, binary))

    def session(self, binary: t.StrPath | None = None, *, session_id: str | None = None, **options: Unpack[t.SessionNewOptions]) -> Session:
        """Start a session, or with `session_id`, use one that exists."""
        return Session._of(self._flows.session(binary, session_id, options))

    async def batch(self, subverb: str, urls: Iterable[str], **options: Unpack[t.BatchOptions]) -> list[dict[str, Any]]:
        """Open or read many URLs at once, and give their pages in the order that they finished. It raises if none is ok."""
        return await finish_async(BatchFlows(self._flows.daemons, subverb, urls, options).collect())

    async def iter_batch(
        self, subverb: str, urls: Iterable[str], **options: Unpack[t.BatchOptions]
    ) -> AsyncGenerator[dict[str, Any], None]:
        """Give each page of a batch as it finishes. The batch waits for a slow caller, and stopping early cancels the rest."""
        batch = BatchFlows(self._flows.daemons, subverb, urls, options, paced=True)
        try:
            while (page := await finish_async(batch.take())) is not None:
                yield page
        finally:
            batch.stop()

    async def agent(self, engine: str, prompt: str, *, session: Session | None = None, **options: Unpack[t.AgentStartOptions]) -> AgentRun:
        """Start a coding agent. A `session` is its browser until the run ends."""
        return AgentRun(await finish_async(self._flows.agent(engine, prompt, session._flows if session else None, options)))

    async def attach(self, run_id: str, **options: Unpack[t.AgentAttachOptions]) -> AgentRun:
        """Follow a run, from its first event or `from_sequence`."""
        return AgentRun(await finish_async(self._flows.attach(run_id, options)))

    async def close(self) -> None:
        """End the client's calls and sessions, and a daemon that it started."""
        await finish_async(self._flows.daemons.close())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


shared_client = Client()
shared_client._flows = ClientFlows(shared_daemons)
