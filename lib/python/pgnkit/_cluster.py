"""pgn-parquet's work on a Dask cluster that is already running."""

from collections.abc import Callable

from ._dataset import Attempt, Dataset
from ._parquet import Conversion
from ._shards import Plan
from ._sources import import_extra


def _write_shard(index: int, dataset: Dataset, conversion: Conversion, plan: Plan) -> Attempt:
    return dataset.write(conversion, plan.shard(index))


def write_shards(
    address: str, dataset: Dataset, conversion: Conversion, plan: Plan, progress: Callable[[int, int], object]
) -> list[Attempt]:
    """One attempt for each shard, in order. Dask itself reruns the tasks of a worker that dies."""
    distributed = import_extra("distributed", "--scheduler")
    total = sum(source.size for source in plan.reading.sources)
    with distributed.Client(address, set_as_default=False) as client:
        shared = {"dataset": dataset, "conversion": conversion, "plan": plan}
        tasks = client.map(_write_shard, plan.indices, key="pgn-parquet", pure=False, **shared)
        attempts = {}
        for task in distributed.as_completed(tasks, loop=client.loop):
            attempts[task.key] = task.result()
            task.release()  # or else the death of its worker would have it run again
            progress(total * len(attempts) // plan.count, total)
        return [attempts[task.key] for task in tasks]
