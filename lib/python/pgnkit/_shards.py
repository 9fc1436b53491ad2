"""Cuts a reading into shares that other processes can take."""

import json
import math
from array import array
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from . import _core
from ._reading import LocalOptions, Reading, ReadOptions
from ._sources import Paths, Source, open_url

SHARD_BYTES = 64 * 2**20
# A lost task is done again, so even a small cluster gets no larger ones than this.
LARGEST_SHARD_BYTES = 2**30


def _with_frames(source: Source) -> Source:
    """Finding a remote dump's frames takes a request for each, which every shard would have to repeat."""
    if source.filesystem is None or not source.name.endswith(".zst"):
        return source
    offsets = json.loads(Reading([source]).result_of(_core.frames_job()))
    return replace(source, frame_offsets=array("Q", offsets))


@dataclass(frozen=True)
class Plan:
    """The files are listed once, here, as the shards add up only if all see the same ones."""

    reading: Reading
    count: int
    directory: Path  # that relative names start from

    @classmethod
    def of(
        cls, paths: Paths, shards: int | None, options: Mapping[str, Any], enough: int | None = None
    ) -> "Plan":
        """Without `shards`, their number follows the size, but need not pass `enough`."""
        for name in LocalOptions.__annotations__.keys() - ReadOptions.__annotations__.keys():
            if options.get(name) is not None:
                raise TypeError(f"'{name}' cannot be used on a cluster")
        # Dask gives each task a core.
        reading = Reading.of(paths, {**options, "threads": options.get("threads") or 1})
        for source in reading.sources:
            if source.filesystem is None and (source.name == "-" or not Path(source.name).is_file()):
                raise ValueError(f"{source.name}: workers cannot share a pipe; save it as a file first")
        if shards is None:
            size = sum(source.size for source in reading.sources)
            shards = max(1, math.ceil(size / SHARD_BYTES))
            if enough:
                shards = min(shards, max(enough, math.ceil(size / LARGEST_SHARD_BYTES)))
        if shards < 1:
            raise ValueError("there must be at least one shard")
        if shards > 1:
            with ThreadPoolExecutor(32) as pool:
                reading = replace(reading, sources=list(pool.map(_with_frames, reading.sources)))
        return cls(reading, shards, Path.cwd())

    @property
    def indices(self) -> range:
        return range(1, self.count + 1)

    def shard(self, index: int) -> Reading:
        """For the process that is to read it."""
        sources = self.reading.sources
        if Path.cwd() != self.directory:
            sources = [self._from_elsewhere(source) for source in sources]
        return replace(self.reading, sources=sources, shard=(index, self.count))

    def _from_elsewhere(self, source: Source) -> Source:
        """Finds a file from another working directory, and keeps the name that its rows carry."""
        if source.filesystem is not None or Path(source.name).is_absolute():
            return source
        return replace(
            source, filesystem=open_url("file:///", None)[0], path=str(self.directory / source.name)
        )
