"""Runs the real binaries, from the folder that PGNKIT_BIN names."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PGNKIT_BIN", ROOT / "build/bin")).resolve()
CLASSICS = ROOT / "data/classics.pgn"
FAULTY = ROOT / "data/faulty.pgn"


@dataclass
class Done:
    code: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(tool, *args, stdin=b"", code=None, **options):
    """With `code`, also asserts the exit code."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [BIN / tool, *map(str, args)], input=data, capture_output=True, timeout=300, **options
    )
    result = Done(done.returncode, done.stdout, done.stderr.decode())
    assert code is None or result.code == code, result.err or result.raw[:2000]
    return result


def verdicts(pgn, *args):
    """pgn-check's record of each game in a text."""
    return run("pgn-check", "--format", "ndjson", "--all", *args, stdin=pgn).records


@pytest.fixture(autouse=True)
def _work_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
