"""The options that every job takes, and the loop that attends to a job while it runs."""

import atexit
import os
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypedDict

from . import _core
from ._sources import Paths, Source, find_sources

Names: TypeAlias = str | Iterable[str]

# How long a signal or a progress report can be kept waiting.
_PATIENCE_MS = 100

_under_way: set[_core.Run] = set()


@atexit.register
def _stop_all() -> None:
    """A reader may never be collected, and its threads must not run on while the process is taken down."""
    while _under_way:
        _under_way.pop().stop()


class ReadError(OSError):
    """An input that could not be read to its end. `filename` names it and `strerror` says why."""

    def __str__(self) -> str:
        return f"{_core.printable(os.fsencode(self.filename))}: {self.strerror}"


class ReadOptions(TypedDict, total=False):
    """What every function that reads games takes. Most are the tools' options of the same names."""

    where: Names | None
    threads: int | None
    encoding: str | None
    piece_letters: str | None
    strict: bool
    audit: bool
    allow: Names | None
    deny: Names | None
    storage_options: Mapping[str, Any] | None


class LocalOptions(ReadOptions, total=False):
    """What those take that run in this process."""

    shard: tuple[int, int] | None
    on_error: Callable[[ReadError], object] | None
    progress: Callable[[int, int], object] | None


def as_list(names: Names | None) -> list[str]:
    return [] if names is None else [names] if isinstance(names, str) else list(names)


@dataclass(frozen=True)
class Reading:
    """Files, and how to read them. Without callbacks it can be sent to another process."""

    sources: Sequence[Source]
    where: Sequence[str] = ()
    allow: Sequence[str] = ()
    deny: Sequence[str] = ()
    threads: int | None = None
    encoding: str | None = None
    piece_letters: str | None = None
    strict: bool = False
    audit: bool = False
    shard: tuple[int, int] | None = None
    on_error: Callable[[ReadError], object] | None = None
    progress: Callable[[int, int], object] | None = None

    @classmethod
    def of(cls, paths: Paths, options: Mapping[str, Any]) -> "Reading":
        """Raises for whatever mistake can be seen without reading."""
        known = LocalOptions.__annotations__
        if unknown := [name for name in options if name not in known]:
            raise TypeError(f"there is no option '{unknown[0]}'; the options are {', '.join(known)}")
        chosen = {**options, **{name: as_list(options.get(name)) for name in ("where", "allow", "deny")}}
        reading = cls(find_sources(paths, chosen.pop("storage_options", None)), **chosen)
        reading._native().validate()
        return reading

    def _native(self) -> _core.Options:
        index, count = self.shard or (1, 1)
        if not 1 <= index <= count < 2**32:
            raise ValueError(f"there is no shard {index} of {count}; they count from 1")
        if self.threads is not None and not 1 <= self.threads <= 4096:
            raise ValueError("threads must be from 1 to 4096")
        native = _core.Options()
        for source in self.sources:
            if source.filesystem is None:
                native.add_local(os.fsencode(source.name))
            else:
                native.add_remote(os.fsencode(source.name), source.size, source.frame_offsets)
        native.where, native.allow, native.deny = self.where, self.allow, self.deny
        native.encoding, native.piece_letters = self.encoding or "", self.piece_letters or ""
        native.strict, native.audit = bool(self.strict), bool(self.audit)
        native.threads, native.shard = self.threads or 0, (index, count)
        return native

    def run(self, job: _core.Job) -> Generator[object, None, str]:
        """Yields the job's batches as Arrow capsules, and returns its result. Closing it stops the job."""
        remote = {
            os.fsencode(source.name): source for source in self.sources if source.filesystem is not None
        }
        causes: dict[bytes, Exception] = {}
        run = _core.Run(self._native(), job)
        _under_way.add(run)
        try:
            while True:
                event = run.next(_PATIENCE_MS)
                if self.progress:
                    self.progress(*run.progress())
                if isinstance(event, _core.Finished):
                    return event.result
                if isinstance(event, _core.Request):
                    try:
                        run.answer(remote[event.source].read(event.offset, event.size))
                    except Exception as error:
                        causes[event.source] = error
                        run.refuse(_describe(error, remote[event.source]))
                elif isinstance(event, _core.Failure):
                    self._fail(event, causes.get(event.source))
                elif event is not None:
                    yield event
        except RuntimeError:
            if run in _under_way:
                raise
            raise SystemExit from None  # ends a daemon thread without a word
        finally:
            run.stop()
            _under_way.discard(run)

    def result_of(self, job: _core.Job) -> str:
        """For a job that delivers no batches."""
        try:
            next(self.run(job))
        except StopIteration as finished:
            return str(finished.value)
        raise AssertionError("the job delivered a batch")

    def _fail(self, failure: _core.Failure, cause: Exception | None) -> None:
        error = ReadError(None, failure.cause, os.fsdecode(failure.source))
        error.__cause__ = cause
        if self.on_error is None:
            raise error
        self.on_error(error)


def _describe(error: Exception, source: Source) -> str:
    if isinstance(error, FileNotFoundError):
        return "it is missing or out of reach"
    return str(error).replace(source.path, source.name) or type(error).__name__
