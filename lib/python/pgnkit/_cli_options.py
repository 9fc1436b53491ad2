"""pgn-parquet's command line."""

import argparse
import re
from collections.abc import Callable
from typing import NoReturn

from . import _core

_EXAMPLES = """examples:
  pgn-parquet club.pgn -o club.parquet
  pgn-parquet dump.pgn.zst --where 'speed == "blitz"' --fields white,black,moves,clocks -o blitz.parquet
  pgn-parquet archive/ --rows moves --partition-by year -o moves/
  pgn-parquet 's3://bucket/*.pgn.zst' --scheduler tcp://scheduler:8786 -o s3://bucket/games/

exit status: 0 if the rows were written, faulty games among them, 2 if the work could not be done."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nTry '{self.prog} --help'.\n")


def _number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"'{text}' is not a number from {least} to {most}")
        return int(text)

    return parse


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match:
        raise argparse.ArgumentTypeError(f"'{text}' is not I/N, such as 2/8")
    return int(match[1]), int(match[2])


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pgn-parquet",
        usage="%(prog)s [OPTION]... [FILE|DIRECTORY|URL|-]...",
        description="Writes chess games as Parquet, compressed with zstd.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("inputs", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"%(prog)s {_core.version}")

    add = parser.add_argument_group("the table").add_argument
    add(
        "--rows",
        choices=["games", "moves", "findings"],
        default="games",
        help="what a row is (default: games)",
    )
    add("--fields", action="append", metavar="NAME,...", help="the columns; tag:NAME is any tag")
    add("--list-fields", action="store_true", help="show the columns that such rows can have")
    add("--partition-by", action="append", metavar="NAME,...", help="write a folder for each value of these")
    add("--level", type=_number(1, 22), default=1, metavar="N", help="zstd's level (default: 1)")

    add = parser.add_argument_group("reading games").add_argument
    add("--where", action="append", metavar="EXPR", help="take only the games that pass a test")
    add("--shard", type=_shard, metavar="I/N", help="take only the Ith of N shares of the input")
    add("--encoding", metavar="NAME", help="the input's encoding (default: UTF-8 and Windows-1252)")
    add("--piece-letters", metavar="LANGUAGE", help="read moves in another language, such as de")
    add("--strict", action="store_true", help="also warn of each departure from the export format")
    add("--audit", action="store_true", help="also analyse final positions")
    add("--allow", action="append", metavar="CODE,...", help="ignore these findings")
    add("--deny", action="append", metavar="CODE,...", help="treat these findings as errors")

    add = parser.add_argument_group("running").add_argument
    add(
        "-o",
        "--output",
        default="-",
        metavar="PATH",
        help="a file; or a directory, if PATH is one, ends in / or is a URL, "
        "and with --partition-by or --scheduler",
    )
    add(
        "-j",
        "--threads",
        type=_number(1, 4096),
        metavar="N",
        help="default: all cores, or 1 for each Dask task",
    )
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster that has this scheduler")
    add(
        "--shards",
        type=_number(1, 10**6),
        metavar="N",
        help="its number of tasks (default: one for each 64 MiB)",
    )
    add("-q", "--quiet", action="store_true", help="show no progress or summary")
    return parser
