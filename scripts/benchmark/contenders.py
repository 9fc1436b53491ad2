"""The programs that are timed: pgnkit's jobs and their peers."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from .process import BUILD, SCRIPTS, BenchmarkError, Command, output_of, remark, set_up

# A job is a tool and its options. The thread count and the input are added.
JOBS: dict[str, list[str]] = {
    "check": ["pgn-check"],
    "audit": ["pgn-check", "--audit"],
    "json": ["pgn-convert"],
    "uci": ["pgn-convert", "--to", "uci", "--skip-invalid"],
    "fen": ["pgn-convert", "--to", "fen", "--skip-invalid"],
    "stats": ["pgn-stats"],
    "filter": ["pgn-filter", "--where", "white_elo >= 2000"],
    "fix": ["pgn-fix", "--quiet"],
    "parquet": ["pgn-parquet", "--quiet", "--output", "/dev/null"],
}


@dataclass(frozen=True)
class Peer:
    replay: Command  # takes the input as one more argument
    count_plies: Callable[[Path], int]
    byte_limit: int | None = None  # a slow peer gets only the start of the input


def build_jobs(jobs: Iterable[str]) -> None:
    set_up([SCRIPTS / "build", *sorted({"pgn-check", *(JOBS[job][0] for job in jobs)})])


def job_command(job: str, threads: int, games: Path) -> Command:
    tool, *options = JOBS[job]
    return [BUILD / "bin" / tool, *options, "-j", str(threads), games]


def _reported_plies(command: Command) -> int:
    try:
        return int(json.loads(output_of(command))["plies"])
    except (ValueError, KeyError) as error:
        raise BenchmarkError(f"{command[0]} did not report its plies") from error


def pgnkit_plies(games: Path) -> int:
    return _reported_plies([BUILD / "bin" / "pgn-check", "--summary", "json", games])


def _find_program(name: str, usual_folder: Path) -> str | None:
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), str(usual_folder)]))


def _baseline() -> Peer:
    advice = "it needs a recent Rust, from https://rustup.rs (Debian's is too old)"
    cargo = _find_program("cargo", Path.home() / ".cargo" / "bin")
    if cargo is None:
        raise BenchmarkError(advice)
    # Cargo writes its lock file beside the manifest, so it works on a copy.
    crate = shutil.copytree(SCRIPTS / "baseline", BUILD / "baseline", dirs_exist_ok=True)
    try:
        set_up([cargo, "build", "--quiet", "--release", "--target-dir=target"], crate)
    except BenchmarkError as error:
        raise BenchmarkError(f"{error}; {advice}") from error
    replay: Command = [crate / "target" / "release" / "baseline", "replay"]
    return Peer(replay, lambda games: _reported_plies([*replay, games]))


def _pgn_extract() -> Peer:
    debian_folder = Path("/usr/games")
    if _find_program("pgn-extract", debian_folder) is None:
        set_up(["bash", "-c", 'source "$0" && need_packages pgn-extract', SCRIPTS / "setup.sh"])
    program = _find_program("pgn-extract", debian_folder)
    if program is None:
        raise BenchmarkError("it is not installed")

    # It prints no totals, so it is asked for bare main lines. A result may slip through; no move
    # starts with a digit.
    bare_moves = [program, "-s", "-C", "-N", "-V", "--notags", "--nomovenumbers", "--noresults"]
    return Peer(
        [program, "-s", "-r"],
        lambda games: sum(word[:1].isalpha() for word in output_of([*bare_moves, games]).split()),
        byte_limit=10_000_000,
    )


def _python_chess() -> Peer:
    replay: Command = [sys.executable, Path(__file__).with_name("python_chess_peer.py")]
    return Peer(replay, lambda games: _reported_plies([*replay, games]), byte_limit=1_000_000)


PEERS: dict[str, Callable[[], Peer]] = {
    "baseline": _baseline,
    "pgn-extract": _pgn_extract,
    "python-chess": _python_chess,
}


def available_peers(names: Iterable[str]) -> dict[str, Peer]:
    peers = {}
    for name in names:
        try:
            peers[name] = PEERS[name]()
        except BenchmarkError as error:
            remark(f"skipping {name}: {error}")
    return peers
