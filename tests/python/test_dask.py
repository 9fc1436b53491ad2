"""A real scheduler and two workers on loopback. The tests wait on events, and never for a fixed time."""

import json
import struct
import subprocess
import sys
import threading
import time

import pgnkit
import pgnkit.dask
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import BIN, FAULTY, run
from distributed import Client
from support import serving, write_archive

PATIENCE = 180


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def address_in(file):
    try:
        return json.loads(file.read_text())["address"]
    except (FileNotFoundError, ValueError):
        return None


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The workers have another working directory than the tests."""
    folder = tmp_path_factory.mktemp("cluster")
    common = [
        "--host=127.0.0.1",
        "--no-dashboard",
        "--dashboard-address=127.0.0.1:0",
        "--scheduler-file=address",
    ]
    worker = ["worker", "--no-nanny", "--nthreads=1", f"--local-directory={folder}"]
    with (folder / "log").open("w") as log:
        processes = [
            subprocess.Popen(
                [sys.executable, "-m", "dask", *role, *common], cwd=folder, stdout=log, stderr=log
            )
            for role in (["scheduler", "--port=0"], worker, worker)
        ]
    try:
        with Client(wait_for(lambda: address_in(folder / "address")), timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("dask") / "archive.pgn", 3)


@pytest.fixture
def server(archive):
    with serving(archive.parent) as running:
        yield running


def unnumbered(table):
    """A shard does not know its games' numbers."""
    return table.drop_columns("index")


def test_a_dataframe_holds_the_table(cluster, archive, monkeypatch):
    monkeypatch.chdir(archive.parent)
    frame = pgnkit.dask.read_pgn(["archive.pgn", FAULTY], shards=5)
    whole = pgnkit.read_table(["archive.pgn", FAULTY])
    assert frame.npartitions == 5
    assert len(frame) == whole.num_rows
    assert unnumbered(pa.Table.from_pandas(frame.compute(), whole.schema)) == unnumbered(whole)


def test_a_selection_of_columns_reaches_the_reader(archive, monkeypatch):
    asked = []
    read = pgnkit.dask.table_of
    monkeypatch.setattr(
        pgnkit.dask,
        "table_of",
        lambda reading, layout, rows: asked.append(layout.names) or read(reading, layout, rows),
    )
    frame = pgnkit.dask.read_pgn(archive, shards=2)
    plies = frame[frame.year > 2015].plies.sum().compute(scheduler="sync")
    assert plies == pgnkit.check(archive, where="year > 2015").plies
    assert asked == [["year", "plies"]] * 2


def test_check_and_stats_equal_those_of_one_machine(cluster, archive, server):
    url = f"{server.url}/archive.pgn"
    assert pgnkit.dask.check(url, shards=11, strict=True) == pgnkit.check(archive, strict=True)
    question = {"show": "all", "by": "player", "top": 5}
    assert pgnkit.dask.stats(archive, shards=11, **question) == pgnkit.stats(archive, **question)


def test_a_shard_fetches_only_its_share(tmp_path):
    size = write_archive(tmp_path / "large.pgn", 24).stat().st_size
    with serving(tmp_path) as server:
        assert pgnkit.read_table(f"{server.url}/large.pgn", [], shard=(3, 12)).num_rows > 0
        assert server.bytes_sent < size / 3


def test_the_frames_of_a_remote_dump_are_found_once_for_all_shards(cluster, archive, server):
    text, size = archive.read_bytes(), 2**17
    with archive.with_suffix(".pgn.zst").open("wb") as dump:
        for start in range(0, len(text), size):
            frame = pa.compress(text[start : start + size], "zstd", asbytes=True)
            dump.write(struct.pack("<III", 0x184D2A50, 4, len(frame)) + frame)
    offsets = []
    server.allows = lambda offset: offsets.append(offset) or True
    assert pgnkit.dask.check(f"{server.url}/archive.pgn.zst", shards=8) == pgnkit.check(archive)
    # Were each shard to walk to its own frames, all would ask for the header of the third.
    third = archive.with_suffix(".pgn.zst").read_bytes().split(b"\x50\x2a\x4d\x18")[1:3]
    assert offsets.count(sum(4 + len(frame) for frame in third)) < 4


def test_an_error_on_a_worker_names_the_file(cluster, tmp_path):
    (tmp_path / "broken.pgn.gz").write_bytes(b"\x1f\x8b\x08 not gzip")
    with pytest.raises(pgnkit.ReadError, match=r"broken\.pgn\.gz: "):
        pgnkit.dask.check(tmp_path / "broken.pgn.gz")
    address = cluster[0].scheduler.address
    done = run(
        "pgn-parquet", tmp_path / "broken.pgn.gz", "--scheduler", address, "-o", tmp_path / "out", code=2
    )
    assert "broken.pgn.gz: " in done.err
    assert not (tmp_path / "out").exists()


def test_a_killed_worker_costs_no_row_and_leaves_no_file(cluster, tmp_path):
    """It must come last. The server holds back the end of each shard until a worker has died writing it."""
    client, workers = cluster
    write_archive(tmp_path / "part.pgn", 2)
    # Long texts in every row fill a row group from one file, so a task writes before it reads on.
    fields = "offset,ply,san,tags,fen,final_fen,start_fen"
    killed = threading.Event()
    with serving(tmp_path) as first, serving(tmp_path) as second:
        second.allows = lambda offset: killed.wait(PATIENCE)
        urls = [f"{first.url}/part.pgn?1", f"{second.url}/part.pgn?2"] * 2
        options = [
            "--rows=moves",
            f"--fields={fields}",
            "--shards=2",
            "--scheduler",
            client.scheduler.address,
        ]
        with subprocess.Popen([BIN / "pgn-parquet", *urls, *options, "-o", tmp_path / "out"]) as tool:
            try:
                wait_for(lambda: len(list(tmp_path.glob("out/*/*/*.tmp"))) == 2 or tool.poll() is not None)
                assert not list(tmp_path.glob("out/**/*.parquet"))
                workers[0].kill()
                workers[0].wait()
                killed.set()
                assert tool.wait(PATIENCE) == 0
            finally:
                killed.set()
                tool.kill()

    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == [f"part-0000{index}-of-00002-0001.parquet" for index in (1, 2)]
    columns = ["offset", "ply", "san"]
    whole = pgnkit.read_table([tmp_path / "part.pgn"] * 4, columns, rows="moves")
    assert pq.read_table(tmp_path / "out", columns=columns) == whole
