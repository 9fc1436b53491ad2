"""Containers, files that are not PGN, and input past the limits."""

import bz2
import gzip
import json
import lzma
import os
import random
import resource
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
from conftest import BIN, CLASSICS, run, verdicts
from games import as_pgn, random_games

NEXT = b'\n\n[Event "Next"]\n\n1. d4 d5 *\n'
PACKERS = {
    "gzip": gzip.compress,
    "bzip2": lambda data: bz2.compress(data, 1),
    "xz": lzma.compress,
    "zstd": lambda data: subprocess.run(["zstd"], input=data, capture_output=True, check=True).stdout,
    "pzstd": lambda data: (
        subprocess.run(["pzstd", "-1", "-c"], input=data, capture_output=True, check=True).stdout
    ),
}


@pytest.fixture(scope="module")
def archive():
    return as_pgn(random_games(3, 100)).encode() * 12


@pytest.mark.parametrize("packer", PACKERS)
def test_a_container_is_known_by_its_content_and_may_have_several_members(packer, archive):
    assert verdicts(PACKERS[packer](archive[:999]) + PACKERS[packer](archive[999:])) == verdicts(archive)


@pytest.mark.parametrize("packer", PACKERS)
def test_a_truncated_download_delivers_its_whole_games(packer, archive):
    whole = as_pgn(random_games(4, 300)).encode() + archive
    Path("cut.pgn").write_bytes(
        PACKERS[packer](whole)[:-30] if packer != "zstd" else PACKERS[packer](whole)[:-3]
    )
    done = run("pgn-check", "--format", "ndjson", "--all", "cut.pgn", code=2)
    got = [{**record, "source": "-"} for record in done.records]
    assert "cut.pgn: " in done.err
    assert "byte" in done.err
    assert len(got) > 100
    assert got == verdicts(whole)[: len(got)]


def test_members_of_archives_and_directories_are_named_and_sorted():
    Path("in/b").mkdir(parents=True)
    with zipfile.ZipFile("in/week.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("readme.txt", "not a game")
        packed.write(CLASSICS, "week.pgn")
    with tarfile.open("in/b/old.tar.gz", "w:gz") as packed:
        packed.add(CLASSICS, "1999.PGN")
    Path("in/a.pgn").write_text("1. e4 *")
    sources = [
        record["source"] for record in run("pgn-check", "--format", "ndjson", "--all", "in", code=0).records
    ]
    assert sources == ["in/a.pgn"] + ["in/b/old.tar.gz/1999.PGN"] * 6 + ["in/week.zip/week.pgn"] * 6


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<!DOCTYPE html><html>404 Not Found</html>", "a web page"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "an image"),
        (b"\0\0,\0\3" + bytes(99), "ChessBase"),
        ("1. e4 *".encode("utf-16"), "--encoding utf-16"),
        ("1. e4 *".encode("utf-16-le"), "--encoding utf-16le"),
        (b"x" + random.Random(1).randbytes(99_999), "binary data"),
        (b'{"id":"abc","moves":"e4 e5"}\n', "JSON"),
        (b"name,rating\n" + b"Ana,1500\n" * 9999, "no game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_pgn_gets_one_line(content, cause):
    Path("odd.pgn").write_bytes(content)
    done = run("pgn-check", "odd.pgn", CLASSICS, code=2)
    assert done.err.count("\n") == 1
    assert cause in done.err
    assert done.out.startswith("6 games")


def test_encoding_names_another_character_set():
    assert verdicts('[White "Таль"]\n1. e4 *'.encode("cp1251"), "--encoding", "cp1251")[0]["tags"] == {
        "White": "Таль"
    }


def test_bytes_that_windows_1252_lacks_become_the_replacement_character():
    assert verdicts(b'[White "a\x81\xe9"]\n[Black "\xc3\xa9"]\n*')[0]["tags"] == {
        "White": "a\ufffdé",
        "Black": "é",
    }


def stream(pieces):
    """The records, and the peak memory in MiB."""
    command = [
        "/usr/bin/time",
        "-qf%M",
        "-o",
        "peak",
        BIN / "pgn-check",
        "-j2",
        "--format",
        "ndjson",
        "--all",
    ]
    with (
        Path("out").open("wb") as out,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out) as process,
    ):
        process.stdin.writelines(pieces)
    return [json.loads(line) for line in Path("out").read_bytes().splitlines()], int(
        Path("peak").read_text()
    ) / 1024


@pytest.mark.parametrize(
    ("pieces", "kind"),
    [
        ([b"{", *[b"words " * 200_000] * 333, b"} *"], ("limit-exceeded", "game-size")),
        ([b"(" * 1_000_000], ("limit-exceeded", "variation-depth")),
        ([b"{" * 100_000], ("syntax", "unclosed-comment")),
        ([b"x " * 8_000_000], ("syntax", "unknown-token")),
        ([b"Nf6 Nf3 Ng8 Ng1 " * 100_000], ("play-after-end", "fivefold")),
    ],
    ids=["comment", "parentheses", "braces", "junk", "shuffle"],
)
def test_a_monstrous_game_costs_little_memory_and_no_other_game(pieces, kind):
    (first, second), peak = stream([b'[Event "Monster"]\n\n1. e4 ', *pieces, NEXT])
    assert kind in [(found["code"], found["reason"]) for found in first["findings"]]
    assert (second["tags"], second["valid"], second["plies"]) == ({"Event": "Next"}, True, 2)
    assert peak < 256


def test_in_a_zip_only_the_address_space_limits_the_dictionary():
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_LZMA) as packed:
        packed.writestr("a.pgn", NEXT)
    data = bytearray(Path("a.zip").read_bytes())
    size_at = data.index(b"a.pgn") + len("a.pgn") + 5  # behind the version, a length and the coder's settings
    data[size_at : size_at + 4] = (2**30).to_bytes(4, "little")
    Path("a.zip").write_bytes(data)
    assert run("pgn-filter", "--count", "a.zip", code=0).out == "1\n"

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))

    done = run("pgn-filter", "-j1", "--count", "a.zip", CLASSICS, preexec_fn=limit, code=2)
    assert done.out == "6\n"
    assert "a.zip/a.pgn: " in done.err


def test_a_hundred_thousand_unclosed_comments_spoil_only_their_own_games():
    summary = json.loads(
        run("pgn-check", "--summary", "json", stdin=b'[Event "x"]\n\n1. e4 {oops *\n\n' * 100_000 + NEXT).out
    )
    assert (summary["faulty"], summary["valid"]) == (100_000, 1)


def test_variations_may_nest_to_the_limit():
    assert [
        verdicts("1. e4" + " (1. d4" * depth + ")" * depth + " *")[0]["valid"] for depth in (1000, 1001)
    ] == [True, False]


def test_a_closed_pipe_ends_the_run_quietly(archive):
    Path("big.pgn").write_bytes(archive)
    with subprocess.Popen(
        [BIN / "pgn-convert", "big.pgn"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        os.read(process.stdout.fileno(), 10)
        process.stdout.close()
        assert process.stderr.read() == b""
