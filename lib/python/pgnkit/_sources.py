"""From paths, patterns and URLs to the files that they name."""

import errno
import glob
import importlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any, TypeAlias

from . import _core

Location: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Location | Iterable[Location]


@dataclass(frozen=True)
class Source:
    name: str  # as records and messages give it
    size: int
    # The C++ library opens a local file itself. Any other is read by range, through fsspec.
    filesystem: Any = None
    path: str = ""
    frame_offsets: Sequence[int] = ()  # of a pzstd dump, if they are known

    def read(self, offset: int, size: int) -> bytes:
        data: bytes = self.filesystem.cat_file(self.path, start=offset, end=offset + size)
        if len(data) > size:
            raise OSError("the server does not answer requests for a range of bytes")
        return data


def import_extra(name: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise ImportError(f"{purpose} needs {name}: pip install 'pgnkit[dask]'") from error


def is_url(path: str) -> bool:
    return re.match(r"[A-Za-z][\w+.-]*(::.*)?://", path) is not None


def as_strings(paths: Paths) -> list[str]:
    several = [paths] if isinstance(paths, str | bytes | os.PathLike) else paths
    return [os.fsdecode(path) for path in several]


def open_url(url: str, storage_options: Mapping[str, Any] | None) -> tuple[Any, str]:
    """The fsspec file system, and the path in it."""
    filesystem, path = import_extra("fsspec", "a URL").url_to_fs(url, **(storage_options or {}))
    return filesystem, path


def _without_secrets(url: str) -> str:
    """A name ends up in every row, where a password or a signed query must not."""
    url = re.sub(r"://[^/@:]*:[^/]*@", "://", url)
    return re.sub(r"(https?://)(?:[^/]*@)?([^?#]*).*", r"\1\2", url)


def _find_remote(url: str, storage_options: Mapping[str, Any] | None) -> Iterator[Source]:
    filesystem, path = open_url(url, storage_options)
    on_the_web = is_url(path) and path.startswith("http")  # where ? is no pattern
    try:
        if glob.has_magic(path) and not on_the_web:
            found = filesystem.glob(path, detail=True)
        elif (info := filesystem.info(path))["type"] == "directory":
            everything = filesystem.find(path, detail=True)
            found = {name: info for name, info in everything.items() if _core.is_pgn_name(name)}
        else:
            found = {path: info}
    except FileNotFoundError as error:
        raise FileNotFoundError(
            errno.ENOENT, "it is missing or out of reach", _without_secrets(url)
        ) from error
    files = sorted(name for name, info in found.items() if info["type"] != "directory")
    if not files:
        raise FileNotFoundError(errno.ENOENT, "no PGN file is there", _without_secrets(url))
    for file in files:
        name = _without_secrets(url if file == path else filesystem.unstrip_protocol(file))
        if found[file]["size"] is None:
            raise OSError(f"{name}: the server does not tell its size, so it cannot be read by range")
        yield Source(name, found[file]["size"], filesystem, file)


def _find_local(path: str) -> Iterator[Source]:
    is_pattern = glob.has_magic(path) and not os.path.lexists(path)
    matches = sorted(glob.glob(path, recursive=True)) if is_pattern else []  # noqa: PTH207
    for match in matches or [path]:
        for name, size, cause in _core.list_inputs(os.fsencode(match)):
            if cause:
                code = next((code for code in errno.errorcode if os.strerror(code) == cause), errno.ENOENT)
                raise OSError(code, cause, os.fsdecode(name))
            yield Source(os.fsdecode(name), size)


def find_sources(paths: Paths, storage_options: Mapping[str, Any] | None = None) -> list[Source]:
    sources: list[Source] = []
    remote_names: set[str] = set()
    for path in as_strings(paths):
        if not is_url(path):
            sources += _find_local(path)
            continue
        for source in _find_remote(path, storage_options):
            # URLs that differ only in their queries must still be told apart.
            name = f"{source.name} ({len(sources) + 1})" if source.name in remote_names else source.name
            remote_names.add(name)
            sources.append(replace(source, name=name))
    if not sources:
        raise ValueError("no path was given")
    return sources
