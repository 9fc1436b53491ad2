"""Times the Python package: read_table against its peer, or two Dask workers against two threads.

Run it with a Python that has pgnkit[dask], and for `peer` also rust-pgn-reader-python-binding.
"""

import argparse
import importlib
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Contenders = dict[str, Callable[[], object]]


def race(contenders: Contenders, runs: int) -> None:
    """They take turns, so that a busy spell slows them alike. The first round only warms up."""
    walls: dict[str, list[float]] = {name: [] for name in contenders}
    cpus: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(runs + 1):
        for name, work in contenders.items():
            wall, cpu = time.perf_counter(), time.process_time()
            work()
            walls[name].append(time.perf_counter() - wall)
            cpus[name].append(time.process_time() - cpu)
    for name in contenders:
        wall, cpu = statistics.median(walls[name][1:]), statistics.median(cpus[name][1:])
        print(f"{name:<28}{wall:8.3f} s{cpu:8.3f} s of this process's CPU", flush=True)


def against_peer(pgnkit: Any, file: Path, threads: int) -> Contenders:
    """The peer takes a string for each game, so the file is read and split for it beforehand."""
    peer = importlib.import_module("rust_pgn_reader_python_binding")
    texts = re.split(r"(?m)^(?=\[Event )", file.read_text(errors="replace"))[1:]
    games = importlib.import_module("pyarrow").chunked_array([texts])
    return {
        f"read_table, {threads} thread(s)": lambda: pgnkit.read_table(file, "moves,clocks", threads=threads),
        "  with the usual columns": lambda: pgnkit.read_table(file, threads=threads),
        f"peer, {threads} thread(s)": lambda: peer.parse_games(games, num_threads=threads),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("race", choices=["peer", "dask"])
    parser.add_argument("file", type=Path, help="plain PGN")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    pgnkit = importlib.import_module("pgnkit")
    if options.race == "peer":
        for threads in (1, 2):
            race(against_peer(pgnkit, options.file, threads), options.runs)
        return
    on_dask = importlib.import_module("pgnkit.dask")
    client = importlib.import_module("distributed").Client
    with client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        contenders: Contenders = {
            "check, 2 threads": lambda: pgnkit.check(options.file, threads=2),
            "check, 2 workers": lambda: on_dask.check(options.file),
            "stats, 2 threads": lambda: pgnkit.stats(options.file, threads=2),
            "stats, 2 workers": lambda: on_dask.stats(options.file),
        }
        race(contenders, options.runs)


if __name__ == "__main__":
    main()
