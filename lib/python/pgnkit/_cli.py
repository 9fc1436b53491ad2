"""pgn-parquet."""

import os
import signal
import sys

from . import _core
from ._cli_options import make_parser
from ._sources import is_url


class _Stopped(BaseException):
    """A signal, which is raised again once the unfinished files are gone."""


def _say(message: object) -> None:
    for line in str(message).split("\n"):
        print(_core.printable(line.encode(errors="surrogateescape")), file=sys.stderr)


def _complain(message: object) -> None:
    _say(f"pgn-parquet: {message}")


def _run() -> int:
    parser = make_parser()
    arguments = parser.parse_intermixed_args()
    # pyarrow loads numpy if it can, which takes as long as ten thousand games and starts a pool of threads.
    if not arguments.scheduler and not any(map(is_url, [*arguments.inputs, arguments.output])):
        sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    # Arrow's own allocator hands memory back after each row group, and then has it zeroed again.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    from ._cli_work import convert, list_fields

    if arguments.list_fields:
        list_fields(arguments)
        return 0
    if not arguments.inputs:
        if sys.stdin is None or sys.stdin.isatty():
            parser.print_help(sys.stderr)
            parser.error("name a file, or pipe one in")
        arguments.inputs = ["-"]
    if arguments.scheduler and arguments.shard:
        parser.error("--scheduler shares out the whole input itself, so it takes no --shard")
    if arguments.shards and not arguments.scheduler:
        parser.error("--shards is for --scheduler; --shard I/N takes one share")

    rows, failures, kept = convert(arguments)
    for failure in failures:
        _complain(failure)
    if failures and kept:
        _complain(f"what could be read is in {kept}")
    if not failures and not arguments.quiet:
        _say(f"{rows:,} {arguments.rows.removesuffix('s') if rows == 1 else arguments.rows} written")
    return 2 if failures else 0


def _stop(number: int, frame: object) -> None:
    raise _Stopped(number)


def main() -> int:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        return _run()
    except _Stopped as stopped:
        signal.signal(stopped.args[0], signal.SIG_DFL)
        signal.raise_signal(stopped.args[0])
    except MemoryError:
        _complain("out of memory")
    except OSError as error:
        _complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except Exception as error:  # a cluster or a file system may raise anything
        _complain(str(error) or type(error).__name__)
    return 2


if __name__ == "__main__":
    sys.exit(main())
