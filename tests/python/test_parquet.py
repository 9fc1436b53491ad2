import gzip
import os
import signal
import subprocess
import time
from pathlib import Path

import duckdb
import pgnkit
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import BIN, CLASSICS, run
from support import mixed_pgn, write_archive


@pytest.fixture(autouse=True)
def _work_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


def test_the_file_is_the_table_in_zstd_for_any_number_of_threads():
    archive = write_archive(Path("archive.pgn"), 2.5)
    done = run("pgn-parquet", archive, "-j1", "-o", "games.parquet", code=0)
    table = pgnkit.read_table(archive)
    assert pq.read_table("games.parquet") == table
    assert done.err == f"{table.num_rows:,} games written\n"
    assert pq.read_metadata("games.parquet").row_group(0).column(0).compression == "ZSTD"
    assert run("pgn-parquet", archive, "-j3", code=0).raw == Path("games.parquet").read_bytes()


def test_rows_fields_and_where_choose_the_table_from_a_pipe():
    options = ["--rows=moves", "--fields=white,san", "--fields=clock", "--where=year > 1900", "-q"]
    done = run("pgn-parquet", *options, stdin=CLASSICS.read_bytes(), code=0)
    wanted = pgnkit.read_table(CLASSICS, "white,san,clock", rows="moves", where="year > 1900")
    assert pq.read_table(pa.py_buffer(done.raw)) == wanted
    assert done.err == ""


def test_a_long_input_is_written_a_row_group_at_a_time():
    archive = write_archive(Path("archive.pgn"), 4)
    run(
        "pgn-parquet",
        archive,
        "--rows=moves",
        "--fields=fen,final_fen,start_fen",
        "-o",
        "moves.parquet",
        code=0,
    )
    metadata = pq.read_metadata("moves.parquet")
    assert metadata.num_row_groups > 1
    assert metadata.num_rows == pgnkit.check(archive).plies


def test_partitions_stay_in_the_directory_whatever_their_values():
    events = ["../../up", "a/b=c%20", "Zürich 1953", None, *(f"Open {number}" for number in range(210))]
    games = [
        f'[Event "{event or "?"}"]\n[Round "{number}"]\n\n1. e4 *\n\n' for number, event in enumerate(events)
    ]
    run(
        "pgn-parquet",
        "--partition-by=event,valid",
        "--fields=round",
        "-o",
        "out",
        stdin="".join(games),
        code=0,
    )
    assert list(Path().iterdir()) == [Path("out")]
    assert len(files_in("out")) == len(events)
    found = duckdb.sql("select event from 'out/**/*.parquet' where valid order by round::int").fetchall()
    assert found == [(event,) for event in events]


def test_shards_may_share_a_directory_that_nothing_else_may_use():
    archive = write_archive(Path("archive.pgn"), 1)
    for shard in ("1/2", "2/2"):
        run("pgn-parquet", archive, "--shard", shard, "--fields=offset,moves", "-o", "out/", code=0)
    assert "not empty" in run("pgn-parquet", archive, "--shard=2/2", "-o", "out", code=2).err
    assert pq.read_table("out") == pgnkit.read_table(archive, "offset,moves")


def test_a_directory_without_rows_still_has_a_schema():
    run("pgn-parquet", CLASSICS, "--where=year < 0", "-o", f"file://{Path.cwd()}/out", code=0)
    assert pq.read_table("out") == pgnkit.schema().empty_table()


@pytest.mark.parametrize("output", ["out", "out/"])
def test_what_a_truncated_input_gave_is_kept_as_partial(output):
    Path("cut.pgn.gz").write_bytes(gzip.compress(mixed_pgn())[:-3000])
    done = run("pgn-parquet", "cut.pgn.gz", "-o", output, code=2)
    assert "cut.pgn.gz: " in done.err
    assert "out.partial" in done.err
    assert not Path("out").exists()
    assert pq.read_table("out.partial").num_rows > 10


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.pgn", "-o", "out"], "absent.pgn: No such file"),
        (["in.pgn", "-o", "in.pgn"], "also an input"),
        (["in.pgn", "-o", "/dev/full"], "No space left"),
        (["in.pgn", "--fields=whitee", "-o", "out"], "did you mean 'white'"),
        (["in.pgn", "--partition-by=moves", "-o", "out"], "is a list"),
        (["in.pgn", "--partition-by=text", "-o", "out"], "too long"),
        (["in.pgn", "--partition-by=year"], "name it with -o"),
        (["in.pgn", "--shard=3"], "not I/N"),
    ],
)
def test_a_refusal_is_a_sentence_and_leaves_nothing(arguments, words):
    Path("in.pgn").write_bytes(mixed_pgn())
    done = run("pgn-parquet", *arguments, code=2)
    assert words in done.err
    assert "Traceback" not in done.err
    assert list(Path().iterdir()) == [Path("in.pgn")]
    assert Path("in.pgn").read_bytes() == mixed_pgn()


def test_a_signal_leaves_no_unfinished_directory():
    archive = write_archive(Path("a.pgn"), 2)
    with subprocess.Popen(
        [BIN / "pgn-parquet", *[archive] * 5000, "-o", "out/"], stderr=subprocess.PIPE
    ) as tool:
        while tool.poll() is None and not files_in("out"):
            time.sleep(0.02)
        tool.terminate()
        assert (tool.stderr.read(), tool.wait()) == (b"", -signal.SIGTERM)
    assert not Path("out").exists()


def test_a_closed_pipe_ends_the_run_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([BIN / "pgn-parquet", CLASSICS], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.stderr, done.returncode) == (b"", -signal.SIGPIPE)
