"""Runs programs: to set something up, to read their output, or against the clock."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

SCRIPTS = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("PGNKIT_BUILD_DIR", SCRIPTS.parent / "build"))


class BenchmarkError(Exception):
    """Something that the user is told of in a sentence."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int


def remark(text: str) -> None:
    print(f"bench: {text}", file=sys.stderr, flush=True)


def spell(command: Command) -> str:
    return shlex.join(map(str, command))


def set_up(command: Command, directory: Path | None = None) -> None:
    if subprocess.run(command, cwd=directory, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        raise BenchmarkError(f"`{spell(command)}` failed")


def _run(command: Command, stdout: int) -> bytes:
    result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE)
    # Exit 1 reports faulty games, which real archives have.
    if result.returncode not in (0, 1):
        cause = result.stderr[-1000:].decode(errors="replace").strip()
        raise BenchmarkError(f"`{spell(command)}` exited with {result.returncode}: {cause}")
    return result.stdout


def output_of(command: Command) -> bytes:
    return _run(command, subprocess.PIPE)


def measure(command: Command) -> Timing:
    # A child's peak memory starts from its parent's, so a small program must stand between us: GNU time.
    with tempfile.NamedTemporaryFile("r") as usage:
        start = time.perf_counter()
        _run(["time", "--quiet", "--format=%M", f"--output={usage.name}", *command], subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        return Timing(seconds, peak_bytes=int(usage.read()) * 1024)
