"""Reads, checks and counts chess games in PGN, and hands them on as Arrow tables.

>>> import pgnkit
>>> pgnkit.read_table("games.pgn.zst", ["white", "moves"], where="white_elo >= 2500")
"""

from typing import TYPE_CHECKING

from . import _core
from ._position import Position
from ._reading import LocalOptions, ReadError, ReadOptions
from ._summaries import Summary, check, merge_stats, stats

if TYPE_CHECKING:
    from ._table import fields, read_table, scan, schema
else:

    def __getattr__(name: str) -> object:
        """pyarrow takes a while to load, so it waits until a table is wanted."""
        if name not in __all__:
            raise AttributeError(f"module 'pgnkit' has no attribute {name!r}")
        from . import _table

        return getattr(_table, name)

    def __dir__() -> list[str]:
        return __all__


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
