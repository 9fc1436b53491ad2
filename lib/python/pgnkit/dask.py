"""pgnkit on a Dask cluster, with a task for each shard of the input. It needs the extra `pgnkit[dask]`.

Every worker needs pgnkit, and must see the files under the same paths or URLs. `shards` defaults to one
for each 64 MiB as stored.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, TypeVar, Unpack, cast

from . import _core
from ._reading import Names, ReadOptions
from ._shards import Plan
from ._sources import Paths, import_extra
from ._summaries import Question, Summary, parse_stats, summary_of
from ._table import Rows, schema, table_of

__all__ = ["check", "read_pgn", "stats"]

_bag = import_extra("dask.bag", "pgnkit.dask")
_Result = TypeVar("_Result")


def _to_pandas(table: Any) -> Any:
    # These types leave Arrow's buffers as they are, and keep a column of integers whole despite its nulls.
    return table.to_pandas(types_mapper=import_extra("pandas", "read_pgn").ArrowDtype, use_threads=False)


def _read_partition(index: int, *, plan: Plan, rows: Rows, columns: list[str]) -> Any:
    """Dask pushes a selection down to a function that has the parameter `columns`."""
    return _to_pandas(table_of(plan.shard(index), schema(columns, rows=rows), rows))


def read_pgn(
    paths: Paths,
    columns: Names | None = None,
    *,
    rows: Rows = "games",
    shards: int | None = None,
    **options: Unpack[ReadOptions],
) -> Any:
    """A Dask DataFrame of what `pgnkit.read_table` gives. Columns that go unused are never computed."""
    plan = Plan.of(paths, shards, options)
    meta = _to_pandas(schema(columns, rows=rows).empty_table())
    dataframe = import_extra("dask.dataframe", "read_pgn")
    return dataframe.from_map(
        _read_partition, plan.indices, plan=plan, rows=rows, meta=meta, label="read-pgn"
    )


def _reduce(
    plan: Plan, answer: Callable[[Any], _Result], add: Callable[[Iterable[_Result]], _Result]
) -> _Result:
    """Adds the shards' answers up in a tree, so that no process holds more than a few."""
    indices = _bag.from_sequence(plan.indices, partition_size=1)
    answers = indices.map(lambda index: answer(plan.shard(index)))
    return cast(_Result, answers.reduction(add, add).compute(**_threads_without_a_cluster()))


def _threads_without_a_cluster() -> dict[str, str]:
    """A bag would start processes, which a job that releases the GIL has no use for."""
    return {} if import_extra("dask.base", "pgnkit.dask").get_scheduler() else {"scheduler": "threads"}


def _add_summaries(parts: Iterable[Summary]) -> Summary:
    return reduce(Summary.__add__, parts)


def _enough_tasks() -> int | None:
    """A sum needs no more memory for a larger shard, and each task has a cost. Two a thread even them out."""
    scheduler = import_extra("dask.base", "pgnkit.dask").get_scheduler()
    # On a cluster, the scheduler is a method of the client.
    threads_by_worker = getattr(getattr(scheduler, "__self__", None), "nthreads", None)
    return 2 * sum(threads_by_worker().values()) if threads_by_worker else None


def check(paths: Paths, *, shards: int | None = None, **options: Unpack[ReadOptions]) -> Summary:
    """`pgnkit.check`, on the current Dask scheduler."""
    return _reduce(Plan.of(paths, shards, options, _enough_tasks()), summary_of, _add_summaries)


def _add_stats(parts: Iterable[str]) -> str:
    return _core.merge_stats(list(parts), None, 0)


def stats(
    paths: Paths,
    *,
    show: Names | None = None,
    by: Names | None = None,
    explore: str | None = None,
    openings: Paths = (),
    aliases: Paths = (),
    top: int | None = None,
    min_games: int = 0,
    shards: int | None = None,
    **options: Unpack[ReadOptions],
) -> dict[str, Any]:
    """`pgnkit.stats`, on the current Dask scheduler."""
    question = Question.of(show, by, explore, openings, aliases)
    question.job()  # finds a mistake here and not on the workers
    return parse_stats(
        _reduce(Plan.of(paths, shards, options, _enough_tasks()), question.answer, _add_stats), top, min_games
    )
