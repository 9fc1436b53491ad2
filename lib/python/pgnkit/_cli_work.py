"""What pgn-parquet does once its command line has been read."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from . import _core
from ._parquet import Conversion, write_file
from ._reading import Reading, ReadOptions
from ._sources import is_url
from ._table import fields, schema


class Outcome(NamedTuple):
    rows: int
    failures: list[str]
    kept_in: str  # after a failure, where the rows are, if anywhere


@contextmanager
def _progress_bar(quiet: bool) -> Iterator[Callable[[int, int], None]]:
    if quiet or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done, total: None
        return
    from tqdm import tqdm

    with tqdm(unit="B", unit_scale=True, leave=False, delay=0.3) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total or None
            bar.update(done - bar.n)

        yield show


def _conversion(arguments: argparse.Namespace) -> Conversion:
    keys = schema(arguments.partition_by or [], rows=arguments.rows)
    for key in keys:
        if pa.types.is_list(key.type):
            raise ValueError(f"cannot partition by {key.name}, which is a list")
    stored = schema(arguments.fields, rows=arguments.rows).names
    if not set(stored) - set(keys.names):
        raise ValueError("--fields leaves no column to store")
    layout = schema([*stored, *keys.names], rows=arguments.rows)
    return Conversion(layout, arguments.rows, arguments.level, keys.names)


def _options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {
        name: value
        for name, value in vars(arguments).items()
        if name in {*ReadOptions.__annotations__, "shard"}
    }


def _to_file(arguments: argparse.Namespace, conversion: Conversion) -> Outcome:
    failures: list[str] = []
    reading = Reading.of(arguments.inputs, _options(arguments))
    output = _core.Output(os.fsencode(arguments.output), [os.fsencode(each.name) for each in reading.sources])
    if output.is_terminal():
        raise ValueError("Parquet is not for a terminal; name a file with -o")
    # For a quiet end when the reader of a pipe leaves. Sockets, which must not end us so, are for URLs.
    if all(source.filesystem is None for source in reading.sources):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    with _progress_bar(arguments.quiet) as progress:
        reading = replace(reading, progress=progress, on_error=lambda error: failures.append(str(error)))
        rows = write_file(conversion, reading, output)
    if not failures:
        output.commit()
    return Outcome(rows, failures, os.fsdecode(output.commit_partial()) if failures and rows else "")


def _to_directory(arguments: argparse.Namespace, conversion: Conversion) -> Outcome:
    # These take time to load, which a single file need not wait for.
    from ._cluster import write_shards
    from ._dataset import Dataset
    from ._shards import Plan

    if arguments.output == "-":
        raise ValueError("this writes a directory of files; name it with -o")
    with Dataset.at(arguments.output, arguments.shard) as dataset:
        with _progress_bar(arguments.quiet) as progress:
            if arguments.scheduler:
                plan = Plan.of(arguments.inputs, arguments.shards, _options(arguments))
                attempts = write_shards(arguments.scheduler, dataset, conversion, plan, progress)
            else:
                reading = Reading.of(arguments.inputs, {**_options(arguments), "progress": progress})
                attempts = [dataset.write(conversion, reading)]
        rows = sum(attempt.rows for attempt in attempts)
        failures = list(dict.fromkeys(failure for attempt in attempts for failure in attempt.failures))
        if failures and not rows:
            return Outcome(0, failures, "")
        return Outcome(rows, failures, dataset.publish(conversion, attempts, arguments.shard))


def list_fields(arguments: argparse.Namespace) -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    described = fields(arguments.rows)
    for field in schema(described, rows=arguments.rows):
        kind = f"list of {field.type.value_type}" if pa.types.is_list(field.type) else str(field.type)
        print(f"{field.name:<17}{kind:<16}{described[field.name]}")


def convert(arguments: argparse.Namespace) -> Outcome:
    output = arguments.output
    names_directory = output.endswith("/") or is_url(output) or Path(output).is_dir()
    write = _to_directory if names_directory or arguments.partition_by or arguments.scheduler else _to_file
    return write(arguments, _conversion(arguments))
