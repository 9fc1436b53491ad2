"""Times every contender on one input. They take turns, so that a busy spell slows them all alike."""

import statistics
from dataclasses import dataclass, field
from pathlib import Path

from . import inputs
from .contenders import Peer, job_command, pgnkit_plies
from .process import BenchmarkError, Command, Timing, measure

# Programs give up on a faulty game at different plies, so real archives rarely agree to the last one.
PLY_TOLERANCE = 0.001


@dataclass
class Entry:
    """One command, the work that it does and its timings, one a round."""

    command: Command
    input_bytes: int
    plies: int
    pgnkit_plies: int  # on the same input
    timings: list[Timing] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(timing.seconds for timing in self.timings)

    @property
    def peak_bytes(self) -> int:
        return max(timing.peak_bytes for timing in self.timings)

    @property
    def did_the_same_work(self) -> bool:
        return self.plies > 0 and abs(self.plies - self.pgnkit_plies) <= PLY_TOLERANCE * self.pgnkit_plies

    def speed_over(self, other: "Entry") -> float:
        """The ratio of plies a second: the median over the rounds."""
        return statistics.median(
            (self.plies / ours.seconds) / (other.plies / theirs.seconds)
            for ours, theirs in zip(self.timings, other.timings, strict=True)
        )


@dataclass(frozen=True)
class Race:
    name: str
    one_thread: dict[str, Entry]  # by job
    two_threads: dict[str, Entry]
    peers: dict[str, Entry]


def _peer_entry(peer: Peer, games: Path, scratch: Path) -> Entry:
    share = inputs.prefix(games, peer.byte_limit, scratch) if peer.byte_limit else games
    return Entry([*peer.replay, share], share.stat().st_size, peer.count_plies(share), pgnkit_plies(share))


def run_race(
    name: str, games: Path, jobs: list[str], peers: dict[str, Peer], rounds: int, scratch: Path
) -> Race:
    # Counting also warms the page cache.
    plies = pgnkit_plies(games)
    if plies == 0:
        raise BenchmarkError(f"{name} holds no moves to replay")

    def job_entries(threads: int) -> dict[str, Entry]:
        size = games.stat().st_size
        return {job: Entry(job_command(job, threads, games), size, plies, plies) for job in jobs}

    peer_entries = {label: _peer_entry(peer, games, scratch) for label, peer in peers.items()}
    race = Race(name, job_entries(1), job_entries(2), peer_entries)
    for _ in range(rounds):
        for entry in (*race.two_threads.values(), *race.one_thread.values(), *race.peers.values()):
            entry.timings.append(measure(entry.command))
    return race
