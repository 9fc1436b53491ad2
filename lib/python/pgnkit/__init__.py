"""Reads, checks and counts chess games in PGN, and hands them on as Arrow tables.

>>> import pgnkit
>>> pgnkit.read_table("games.pgn.zst", ["white", "moves"], where="white_elo >= 2500")
"""

from . import _core
from ._position import Position
from ._reading import LocalOptions, ReadError, ReadOptions
from ._summaries import Summary, check, merge_stats, stats
from ._table import fields, read_table, scan, schema

__version__ = _core.version
__all__ = [
    "LocalOptions",
    "Position",
    "ReadError",
    "ReadOptions",
    "Summary",
    "check",
    "fields",
    "merge_stats",
    "read_table",
    "scan",
    "schema",
    "stats",
]
