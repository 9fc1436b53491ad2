"""--shard on the tools."""

import gzip
import json
import subprocess
import zipfile
from pathlib import Path

import pytest
from conftest import CLASSICS, FAULTY, run
from games import as_pgn, random_games

CHECK = ("pgn-check", "--format", "ndjson", "--all")


@pytest.fixture(scope="module")
def games():
    return (
        as_pgn(random_games(8, 60)).encode() + FAULTY.read_bytes() + b"\n\n" + CLASSICS.read_bytes() + b"\n\n"
    )


def shards(count, tool, *args):
    return [run(tool, "--shard", f"{index}/{count}", *args) for index in range(1, count + 1)]


def unnumbered(record):
    findings = [{**finding, "line": None} for finding in record["findings"]]
    return {**record, "index": None, "line": None, "findings": findings}


def test_shards_of_a_set_of_files_give_each_record_once_in_order(games):
    Path("in").mkdir()
    Path("in/a.pgn").write_bytes(games * 3)
    Path("in/b.pgn.gz").write_bytes(gzip.compress(games))
    with zipfile.ZipFile("in/c.zip", "w") as packed:
        packed.writestr("c.pgn", games)
    Path("in/d.pgn").write_bytes(games * 2)
    whole = run(*CHECK, "in").records
    for count in (2, 5, 11):
        got = [record for shard in shards(count, *CHECK, "in") for record in shard.records]
        assert len(got) == len(whole)
        assert all(mine in (true, unnumbered(true)) for mine, true in zip(got, whole, strict=True))
        assert got[0]["index"] == 1
        assert count == 2 or any(record["index"] is None for record in got)


def test_shards_of_a_dump_copy_and_count_what_the_whole_does(games):
    text = games * (12_000_000 // len(games))
    Path("dump.pgn.zst").write_bytes(
        subprocess.run(["pzstd", "-1", "-c"], input=text, capture_output=True, check=True).stdout
    )
    copies = shards(3, "pgn-filter", "dump.pgn.zst")
    assert all(copy.raw for copy in copies)
    assert b"".join(copy.raw for copy in copies) == text
    count = ("pgn-stats", "--format", "json", "--show", "all", "--by", "player")
    for index, part in enumerate(shards(3, *count, "dump.pgn.zst")):
        Path(f"{index}.json").write_bytes(part.raw)
    merged = run("pgn-stats", "--merge", "--format", "json", "0.json", "1.json", "2.json", code=0)
    assert json.loads(merged.out) == json.loads(run(*count, "dump.pgn.zst").out)


def test_a_text_report_points_at_the_byte():
    text = b'[Event "A"]\n\n1. e4 *\n\n' * 20 + b'[Event "B"]\n\n1. e4 Ke3 *\n'
    Path("club.pgn").write_bytes(text)
    lines = run("pgn-check", "--shard", "2/2", "club.pgn", code=1).out.splitlines()
    assert lines[0].startswith(f"club.pgn: byte {text.index(b'Ke3')}: error[illegal-move")
    assert lines[1].startswith(f"  game at byte {text.rindex(b'[')}, B")


def test_shards_of_ndjson_and_of_repairs_join_up(games):
    Path("club.pgn").write_bytes(games.replace(b"O-O", b"0-0") * 2)
    assert b"".join(shard.raw for shard in shards(4, "pgn-fix", "club.pgn")) == run("pgn-fix", "club.pgn").raw
    records = run("pgn-convert", "club.pgn").raw
    Path("club.ndjson").write_bytes(records + b"{oops\n")
    parts = shards(4, "pgn-convert", "--to", "uci", "club.ndjson")
    assert all(part.raw for part in parts)
    assert b"".join(part.raw for part in parts) == run("pgn-convert", "--to", "uci", "club.ndjson").raw
    assert f"club.ndjson: byte {len(records)}: " in parts[-1].err


def test_with_an_encoding_shards_take_whole_files():
    for name in "ab":
        Path(name).write_bytes('[White "Таль"]\n\n1. e4 *\n\n'.encode("cp1251") * 9)
    parts = shards(3, *CHECK, "--encoding", "cp1251", "a", "b")
    assert [len(part.records) for part in parts] == [9, 0, 9]


def test_every_shard_reports_a_missing_input():
    assert [
        (part.code, "gone.pgn: No such file" in part.err)
        for part in shards(2, "pgn-check", CLASSICS, "gone.pgn")
    ] == [(2, True)] * 2


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("pgn-check -", "needs a named, regular file"),
        ("pgn-check --encoding cp1251 club.pgn", "decode it from its start"),
        ("pgn-convert --from json club.pgn", "JSON array"),
        ("pgn-dedupe club.pgn", "duplicates"),
        ("pgn-fix --in-place club.pgn", "whole files"),
        ("pgn-fix --diff club.pgn", "whole files"),
        ("pgn-filter --limit 3 club.pgn", "count"),
        ("pgn-filter --sample 3 club.pgn", "count"),
        ("pgn-filter --split 3 --into parts club.pgn", "count"),
        ("pgn-stats --merge club.pgn", "reads no games"),
    ],
)
def test_work_that_needs_the_whole_input_says_why(command, why):
    Path("club.pgn").write_bytes(CLASSICS.read_bytes())
    done = run(*command.split(), "--shard", "1/2", code=2)
    assert why in done.err
    assert (done.raw, list(Path().iterdir())) == (b"", [Path("club.pgn")])


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1/0", "2", "a/b", "1/2/3", "-1/2"])
def test_a_shard_counts_from_one_to_their_number(shard):
    assert "--shard" in run("pgn-check", f"--shard={shard}", CLASSICS, code=2).err
