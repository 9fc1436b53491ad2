"""Parquet as a directory of files, partitioned in Hive's way and written by any number of tasks.

Each attempt at a shard writes to a folder of its own, under names that no reader takes for Parquet. Only
the process that started the run moves files into place, and only those of the attempts that it heard
finish. So a task that dies or runs twice leaves nothing behind.
"""

import re
import uuid
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import pyarrow.fs

from ._parquet import Conversion
from ._reading import Reading
from ._sources import is_url, open_url

MOST_PARTITIONS = 10_000
MOST_OPEN_FILES = 200
_LONGEST_NAME = 255
_UNFINISHED = "_unfinished-"


@dataclass(frozen=True)
class Attempt:
    """What one go at a shard came to."""

    rows: int
    files: dict[str, str]  # where each is now, by its name in the directory
    failures: list[str]


def _folder_name(key: str, value: object) -> str:
    if isinstance(value, bool):
        value = str(value).lower()
    spelled = "__HIVE_DEFAULT_PARTITION__" if value is None else quote(str(value), safe="")
    name = f"{quote(key, safe='')}={spelled}"
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"a value of {key} is too long to name a folder: {name[:60]}...")
    return name


def _partitions(table: pa.Table, keys: list[str]) -> Iterator[tuple[str, pa.Table]]:
    """Each folder with its rows, in their order."""
    if not keys:
        yield "", table
        return
    numbered = table.select(keys).append_column("#", pa.arange(0, table.num_rows))
    groups = numbered.group_by(keys, use_threads=False).aggregate([("#", "list")])
    rest = table.drop_columns(keys).combine_chunks()
    for values, numbers in zip(groups.select(keys).to_pylist(), groups["#_list"], strict=True):
        yield "".join(f"{_folder_name(key, values[key])}/" for key in keys), rest.take(numbers.values)


@dataclass(frozen=True)
class Dataset:
    filesystem: pyarrow.fs.FileSystem
    root: str
    staging: str
    is_new: bool

    @classmethod
    def at(
        cls, location: str, shard: tuple[int, int] | None, storage_options: Mapping[str, Any] | None = None
    ) -> "Dataset":
        """Refuses a directory that holds anything but the files of the other shards."""
        if is_url(location):
            remote, root = open_url(location, storage_options)
            filesystem = pyarrow.fs.PyFileSystem(pyarrow.fs.FSSpecHandler(remote))
        else:
            filesystem, root = pyarrow.fs.LocalFileSystem(), str(Path(location).absolute())
        root = root.rstrip("/") or "/"
        found = filesystem.get_file_info(root)
        if found.is_file:
            raise ValueError(f"{location}: it is a file, and this output is a directory")
        staging = f"{root}/{_UNFINISHED}{uuid.uuid4().hex}"
        dataset = cls(filesystem, root, staging, is_new=found.type == pyarrow.fs.FileType.NotFound)
        for file in dataset._files_in(root):
            index, count = _shard_of(file)
            is_another_shard = shard is not None and count == shard[1] and index != shard[0]
            if not is_another_shard and f"/{_UNFINISHED}" not in file.removeprefix(root):
                raise ValueError(f"{location}: the directory is not empty; remove it or name another")
        return dataset

    def _files_in(self, folder: str) -> list[str]:
        everything = pyarrow.fs.FileSelector(folder, allow_not_found=True, recursive=True)
        return [info.path for info in self.filesystem.get_file_info(everything) if info.is_file]

    def __enter__(self) -> "Dataset":
        self.filesystem.create_dir(self.staging)
        return self

    def __exit__(self, *error: object) -> None:
        # A task that was given up may still be writing, and what is left of it harms no reader.
        with suppress(OSError):
            self.filesystem.delete_dir(self.staging)
        if self.is_new and isinstance(self.filesystem, pyarrow.fs.LocalFileSystem):
            with suppress(OSError):
                Path(self.root).rmdir()

    def write(self, conversion: Conversion, reading: Reading) -> Attempt:
        index, count = reading.shard or (1, 1)
        folder = f"{self.staging}/{uuid.uuid4().hex}"
        # Not recursive, so that a worker that cannot see the directory fails here.
        self.filesystem.create_dir(folder, recursive=False)
        failures: list[str] = []
        files: dict[str, str] = {}
        file_counts: dict[str, int] = {}
        writers: dict[str, tuple[Any, ExitStack]] = {}  # the longest unused first
        rows = 0

        def open_file(partition: str) -> tuple[Any, ExitStack]:
            if len(writers) == MOST_OPEN_FILES:
                writers.pop(next(iter(writers)))[1].close()
            number = file_counts[partition] = file_counts.get(partition, 0) + 1
            if len(file_counts) > MOST_PARTITIONS:
                raise ValueError(f"there are over {MOST_PARTITIONS:,} partitions; choose a coarser field")
            name = f"{partition}part-{index:05}-of-{count:05}-{number:04}.parquet"
            files[name] = f"{folder}/{len(files)}.tmp"
            closer = ExitStack()
            stream = closer.enter_context(self.filesystem.open_output_stream(files[name], compression=None))
            return closer.enter_context(conversion.open_writer(stream)), closer

        try:
            lenient = replace(reading, on_error=lambda error: failures.append(str(error)))
            for group in conversion.row_groups(lenient):
                rows += group.num_rows
                for partition, table in _partitions(group, list(conversion.partition_by)):
                    writers[partition] = (
                        writers.pop(partition) if partition in writers else open_file(partition)
                    )
                    writers[partition][0].write_table(table, row_group_size=table.num_rows)
        finally:
            for _, closer in writers.values():
                closer.close()
        return Attempt(rows, files, failures)

    def publish(
        self, conversion: Conversion, attempts: Iterable[Attempt], shard: tuple[int, int] | None
    ) -> str:
        """Moves the files into place, or into DIRECTORY.partial if an input failed. Returns that place."""
        attempts = list(attempts)
        root = self.root
        if any(attempt.failures for attempt in attempts):
            root += ".partial"
            for file in self._files_in(root):
                if _shard_of(file) == shard or (shard is None and _shard_of(file) != (0, 0)):
                    self.filesystem.delete_file(file)
        moves = {f"{root}/{name}": now for attempt in attempts for name, now in attempt.files.items()}
        if not moves and shard is None:
            # A reader then finds a schema, where it would take an empty directory for a mistake.
            moves = {f"{root}/part-00001-of-00001-0001.parquet": f"{self.staging}/empty.tmp"}
            with self.filesystem.open_output_stream(*moves.values(), compression=None) as stream:
                replace(conversion, partition_by=()).open_writer(stream).close()
        for folder in {target.rpartition("/")[0] for target in moves}:
            self.filesystem.create_dir(folder)
        # In an object store each move is a slow request.
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(self.filesystem.move, moves.values(), moves))
        return root


def _shard_of(file: str) -> tuple[int, int]:
    match = re.search(r"/part-(\d+)-of-(\d+)-\d+\.parquet$", file)
    return (int(match[1]), int(match[2])) if match else (0, 0)
