"""Times pgnkit and its peers in alternating runs, and confirms that they replayed the same plies.

Exits with 1 when a peer's plies differ from pgnkit's by more than 0.1%, and gives no ratio for that peer.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from . import inputs, report
from .contenders import JOBS, PEERS, available_peers, build_jobs
from .process import BenchmarkError, remark
from .race import run_race
from .styles import STYLES, generate


def _names_from(choices: Collection[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        chosen = [name for name in text.split(",") if name]
        for name in chosen:
            if name not in choices:
                raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(choices)}")
        return chosen

    return names


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="PGN, plain or .zst (default: generated games)")
    for flag, choices in (("--jobs", JOBS), ("--peers", PEERS), ("--styles", STYLES)):
        help_text = f"any of {', '.join(choices)} (default: all)"
        add(flag, type=_names_from(choices), default=list(choices), metavar="A,B", help=help_text)
    add("--size", type=float, default=100, metavar="MB", help="repeat smaller inputs to this (default: 100)")
    add("--runs", type=int, default=5, metavar="N", help="timed runs of each program (default: 5)")
    add("--seed", type=int, default=1, metavar="N", help="for the generated games (default: 1)")

    options = parser.parse_intermixed_args()
    if options.runs < 1 or not options.size >= 0:
        parser.error("--runs must be at least 1, and --size at least 0")
    if not options.jobs or not (options.files or options.styles):
        parser.error("there is nothing to time")
    for file in options.files:
        if not file.is_file():
            parser.error(f"{file} is not a file")
    return options


def _generated_files(styles: list[str], seed: int, scratch: Path) -> Iterator[Path]:
    remark("generating games")
    for style in styles:
        path = scratch / f"{style}.pgn"
        path.write_text(generate(style, seed), encoding="utf-8")
        yield path


def _benchmark(options: argparse.Namespace, scratch: Path) -> int:
    build_jobs(options.jobs)
    peers = available_peers(options.peers)
    report.print_machine(options.runs)

    races = []
    for source in options.files or _generated_files(options.styles, options.seed, scratch):
        games = inputs.prepare(source, int(options.size * 1e6), scratch)
        races.append(run_race(inputs.name_of(source), games, options.jobs, peers, options.runs, scratch))
        report.print_race(races[-1])
    for job in options.jobs:
        report.print_ratios(races, job)

    disagreements = [
        f"{name} on {race.name}"
        for race in races
        for name, peer in race.peers.items()
        if not peer.did_the_same_work
    ]
    if disagreements:
        remark(f"these did not replay the same plies as pgnkit: {', '.join(disagreements)}")
    return 1 if disagreements else 0


def main() -> int:
    options = _parse_options()
    try:
        with tempfile.TemporaryDirectory(prefix="pgnkit-bench-") as scratch:
            return _benchmark(options, Path(scratch))
    except (BenchmarkError, OSError) as error:
        remark(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
