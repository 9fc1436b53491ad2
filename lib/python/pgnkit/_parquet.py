"""Encodes batches as Parquet, in bounded memory."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from . import _core
from ._reading import Reading
from ._table import CODED_MOVES, Rows, batches

# In Arrow's memory. A row group of games then holds a few million moves.
ROW_GROUP_BYTES = 32 * 2**20

# A dictionary of values that hardly recur is built only to be given up.
_SELDOM_REPEATED = {"index", "offset", "line", "final_fen", "fen", "fens", "text", "tags", "move_tree"}


@dataclass(frozen=True)
class Conversion:
    layout: pa.Schema
    rows: Rows
    level: int  # of zstd
    partition_by: Sequence[str] = ()

    @property
    def _schema(self) -> pa.Schema:
        """Coded moves save a sixth of the time, but each partition would have to store all the codes."""
        if self.partition_by or "moves" not in self.layout.names:
            return self.layout
        return self.layout.set(self.layout.names.index("moves"), pa.field("moves", CODED_MOVES))

    def row_groups(self, reading: Reading) -> Iterator[pa.Table]:
        """They end where batches do, which does not depend on the number of threads."""
        with closing(batches(reading, self._schema, self.rows)) as parts:
            while group := pa.Table.from_batches(_take(parts, ROW_GROUP_BYTES), self._schema):
                yield (group := group.unify_dictionaries())
                del group  # before the next one is gathered

    def open_writer(self, sink: Any) -> pq.ParquetWriter:
        stored = pa.schema([field for field in self._schema if field.name not in self.partition_by])
        lists = {field.name for field in stored if pa.types.is_list(field.type)}
        paths = {name: f"{name}.list.element" if name in lists else name for name in stored.names}
        return pq.ParquetWriter(
            sink,
            stored,
            compression="zstd",
            compression_level=self.level,
            data_page_version="1.0",  # which every reader knows, and which compresses the lists better
            store_schema=False,  # so that moves are read back as plain strings
            write_batch_size=16_384,
            use_dictionary=[path for name, path in paths.items() if name not in _SELDOM_REPEATED],
            # No query skips a row group by the least and greatest of its moves.
            write_statistics=[name for name in stored.names if name not in lists],
        )


def _take(parts: Iterable[pa.RecordBatch], size: int) -> list[pa.RecordBatch]:
    taken = []
    for part in parts:
        taken.append(part)
        if (size := size - part.get_total_buffer_size()) <= 0:
            break
    return taken


class _Sink(io.RawIOBase):
    def __init__(self, output: _core.Output) -> None:
        self.output: _core.Output | None = output

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.output:
            self.output.write(bytes(data))
        return len(data)


def write_file(conversion: Conversion, reading: Reading, output: _core.Output) -> int:
    """Returns the number of rows. The output is left for the caller to commit."""
    rows = 0
    sink = _Sink(output)
    with conversion.open_writer(sink) as writer:
        try:
            for group in conversion.row_groups(reading):
                writer.write_table(group, row_group_size=group.num_rows)
                rows += group.num_rows
                del group
        except BaseException:
            sink.output = None  # a footer would make half a stream pass for a whole one
            raise
    return rows
