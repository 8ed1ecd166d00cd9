"""`run`, which takes any command line, and so is the one function that starts a process."""

from __future__ import annotations

import json
import os
import subprocess
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._binary import cannot_start, find_binary
from ._daemons import Daemons
from ._errors import HesoError
from ._waiting import Flow, Signal

if TYPE_CHECKING:
    from .types import StrPath

# heso gives up on a command this long after its timeout.
GRACE_SECONDS = 5


def run(daemons: Daemons, args: Sequence[Any], timeout: float | None, parse_json: bool, binary: StrPath | None) -> Flow[Any]:
    path = find_binary(binary or daemons.binary)
    words = [os.fspath(arg) if isinstance(arg, os.PathLike) else str(arg) for arg in args]
    try:
        process = subprocess.Popen(
            [path, *words], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=daemons.env
        )
    except OSError as error:
        raise cannot_start(path, error) from None
    ended, output = Signal(), ["", ""]

    def collect() -> None:
        output[:] = (stream.decode(errors="replace") for stream in process.communicate())
        ended.fire()

    threading.Thread(target=collect, name="hesod run", daemon=True).start()
    try:
        yield ended, timeout + GRACE_SECONDS if timeout else None
    finally:
        if timed_out := not ended.fired:
            process.kill()
    yield ended, GRACE_SECONDS
    stdout, stderr = output
    message, token = stderr.strip() or f"hesod exited with {process.returncode}", "failed"
    if timed_out:
        message, token = "hesod did not end in time", "timeout"
    elif process.returncode == 0 and not parse_json:
        return stdout
    else:
        try:
            value = json.loads(stdout)
            if process.returncode == 0:
                return value
            token = value["error"]["code"]
        except (ValueError, LookupError, TypeError):
            if process.returncode == 0:
                message, token = "the output is not JSON: give parse_json=False for its text", "not_json"
    raise HesoError(message, token=token, returncode=process.returncode, stdout=stdout, stderr=stderr, command=[path, *words[:1]])
