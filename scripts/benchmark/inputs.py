"""Turns a file of games into plain text that is long enough to time, or short enough for a slow peer."""

import codecs
import re
from pathlib import Path

from .process import BenchmarkError, set_up

GAME_START = re.compile(rb"\n\r?\n(?=\[Event )")
LONGEST_GAME_BYTES = 1 << 20


def name_of(source: Path) -> str:
    return source.name.removesuffix(".zst").removesuffix(".pgn")


def prepare(source: Path, least_bytes: int, scratch: Path) -> Path:
    """The games uncompressed, and repeated whole until they fill `least_bytes`."""
    plain = source.absolute()
    if source.suffix == ".zst":
        unpacked = scratch / "unpacked.pgn"
        set_up(["zstd", "--quiet", "--decompress", "--force", "-o", unpacked, plain])
        plain = unpacked
    if plain.stat().st_size >= least_bytes:
        return plain

    text = plain.read_bytes().removeprefix(codecs.BOM_UTF8).strip()
    if not text:
        raise BenchmarkError(f"{source} holds no games")
    repeated = scratch / "repeated.pgn"
    with repeated.open("wb") as output:
        while output.tell() < least_bytes:
            output.write(text + b"\n\n")
    return repeated


def prefix(games: Path, byte_limit: int, scratch: Path) -> Path:
    """The games that start within `byte_limit`; all of them if no cut is found."""
    with games.open("rb") as source:
        head = source.read(byte_limit + LONGEST_GAME_BYTES)
    cut = GAME_START.search(head, byte_limit)
    if cut is None:
        return games
    path = scratch / f"first-{byte_limit}.pgn"
    path.write_bytes(head[: cut.end()])
    return path
