"""Prints the results as Markdown tables, which read well in a terminal too."""

import os
import platform
import re
import statistics
from pathlib import Path

from .race import Entry, Race


def _print_table(rows: list[list[str]]) -> None:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    header, *body = ([row[0].ljust(first), *map(str.rjust, row[1:], widths)] for row in rows)
    rule = ["-" * first, *(":".rjust(width, "-") for width in widths)]
    for cells in (header, rule, *body):
        print(f"| {' | '.join(cells)} |", flush=True)


def print_machine(rounds: int) -> None:
    cpuinfo = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.*)", cpuinfo, re.MULTILINE)
    vectors = [name for flag, name in (("avx2", "AVX2"), ("avx512bw", "AVX-512")) if f" {flag}" in cpuinfo]
    facts = [model[1] if model else platform.machine(), *vectors, f"{len(os.sched_getaffinity(0))} cores"]
    print(f"CPU: {', '.join(facts)}. Medians of {rounds} alternating runs, with a warm cache.", flush=True)


def _row(label: str, entry: Entry, agreement: str = "") -> list[str]:
    return [
        label,
        f"{entry.input_bytes / 1e6:.1f}",
        f"{entry.plies:,}",
        agreement,
        f"{entry.plies / entry.seconds / 1e6:.2f}",
        f"{entry.input_bytes / entry.seconds / 1e6:.1f}",
        f"{entry.peak_bytes / 2**20:.1f}",
    ]


def print_race(race: Race) -> None:
    rows = [[race.name, "MB", "plies", "against pgnkit", "M plies/s", "MB/s", "peak MiB"]]
    for job, entry in race.one_thread.items():
        rows += [_row(f"{job} -j 1", entry), _row(f"{job} -j 2", race.two_threads[job])]
    for name, entry in race.peers.items():
        excess = entry.plies - entry.pgnkit_plies
        rows.append(_row(name, entry, f"{excess:+,}" if excess else "same plies"))
    print()
    _print_table(rows)


def _ratios(race: Race, job: str) -> list[float | None]:
    ours = race.one_thread[job]
    over_peers = (ours.speed_over(peer) if peer.did_the_same_work else None for peer in race.peers.values())
    return [*over_peers, race.two_threads[job].speed_over(ours)]


def _geometric_mean(ratios: tuple[float | None, ...]) -> float | None:
    known = [ratio for ratio in ratios if ratio is not None]
    return statistics.geometric_mean(known) if len(known) == len(ratios) else None


def print_ratios(races: list[Race], job: str) -> None:
    ratios = [(race.name, _ratios(race, job)) for race in races]
    if len(races) > 1:
        columns = zip(*(row for _, row in ratios), strict=True)
        ratios.append(("geometric mean", [_geometric_mean(column) for column in columns]))

    header = [f"{job} -j 1", *(f"over {peer}" for peer in races[0].peers), "-j 2 speed-up"]
    rows = [[name, *("-" if ratio is None else f"{ratio:.2f}x" for ratio in row)] for name, row in ratios]
    print()
    _print_table([header, *rows])
