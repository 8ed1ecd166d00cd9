"""A PEP 517 backend that needs nothing but Go: internal/pack compiles hesod and writes the wheel."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

_REPOSITORY = Path(__file__).resolve().parents[3]


class UnsupportedOperation(Exception):
    """What PEP 517 has a backend raise when it cannot make a source distribution."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    go = shutil.which("go")
    if go is None:
        raise SystemExit("Building hesod needs Go on PATH: install it from https://go.dev/dl/, or install a ready-made wheel.")
    # With the flags of the build that follows, Go compiles its standard library once.
    command = [go, "run", "-trimpath", "./internal/pack", "wheel", os.path.abspath(wheel_directory)]
    return subprocess.check_output(command, cwd=_REPOSITORY, text=True).strip()


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("hesod has no source distribution: install from its git URL, or build a wheel")
