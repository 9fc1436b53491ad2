"""Games as Arrow tables."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal, TypeAlias, Unpack

import pyarrow as pa

from . import _core
from ._reading import LocalOptions, Names, Reading, as_list
from ._sources import Paths

Rows: TypeAlias = Literal["games", "moves", "findings"]

_TYPES = {
    "boolean": pa.bool_(),
    "integer": pa.int64(),
    "number": pa.float64(),
    "text": pa.string(),
    "date": pa.date32(),
    "nested": pa.string(),
}

# A type that `moves` can be read as too.
CODED_MOVES = pa.list_(pa.field("element", pa.dictionary(pa.int64(), pa.string())))


def _type_of(column: _core.Column) -> pa.DataType:
    # Parquet calls a list's items "element", so a table keeps its schema on the way through a file.
    return pa.list_(pa.field("element", _TYPES[column.type])) if column.is_list else _TYPES[column.type]


def fields(rows: Rows = "games") -> dict[str, str]:
    """The description of each column that such rows can have. `tag:Name` is a column too, for any tag."""
    return {
        column.name: ("for each move: " if column.is_list else "")
        + column.description
        + (" (JSON)" if column.type == "nested" else "")
        for column in _core.known_columns(rows)
    }


def schema(columns: Names | None = None, *, rows: Rows = "games") -> pa.Schema:
    """The schema that `read_table` and `scan` give for these arguments."""
    chosen = _core.chosen_columns(rows, None if columns is None else as_list(columns))
    return pa.schema([(column.name, _type_of(column)) for column in chosen])


@dataclass
class _Exported:
    """A batch, offered by Arrow's PyCapsule protocol."""

    schema: pa.Schema
    capsule: object

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self.schema.__arrow_c_schema__(), self.capsule


def batches(reading: Reading, layout: pa.Schema, rows: Rows) -> Generator[pa.RecordBatch, None, None]:
    codes_moves = CODED_MOVES in layout.types
    with closing(reading.run(_core.table_job(rows, layout.names, codes_moves))) as capsules:
        for capsule in capsules:
            yield pa.record_batch(_Exported(layout, capsule))


def table_of(reading: Reading, layout: pa.Schema, rows: Rows) -> pa.Table:
    with closing(batches(reading, layout, rows)) as parts:
        return pa.Table.from_batches(parts, layout)


def read_table(
    paths: Paths, columns: Names | None = None, *, rows: Rows = "games", **options: Unpack[LocalOptions]
) -> pa.Table:
    """Reads games into a table with a row for each game, main-line move or finding.

    `paths` are files, directories, patterns or fsspec URLs. Only the `columns` asked for are computed;
    `fields` lists them. `where` selects games, as in "white_elo >= 2500 and threefold".
    """
    return table_of(Reading.of(paths, options), schema(columns, rows=rows), rows)


def scan(
    paths: Paths, columns: Names | None = None, *, rows: Rows = "games", **options: Unpack[LocalOptions]
) -> pa.RecordBatchReader:
    """Like `read_table`, but streams in bounded memory. DuckDB and Polars take the reader as it is.

    Reading starts when the first batch is asked for, and stops when the reader is dropped.
    """
    layout = schema(columns, rows=rows)
    return pa.RecordBatchReader.from_batches(layout, batches(Reading.of(paths, options), layout, rows))
