"""pgn-fix's diff, log and rewriting of files."""

import bz2
import gzip
import json
import lzma
import os
import random
import re
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
from conftest import BIN, run, verdicts

TAGS = (
    b'[Event "E"]\n[Site "S"]\n[Date "2024.03.09"]\n[Round "1"]\n[White "W"]\n[Black "B"]\n[Result "*"]\n\n'
)
SOUND = TAGS + b"1. e4 e5 *\n\n"
MARKED = TAGS + b"1. e4+ e5 *\n\n"
ILLEGAL = TAGS + b"1. e5 *\n\n"
MANY = 6000  # games that fill several chunks


def write(name, content):
    Path(name).write_bytes(content)
    return Path(name)


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("ending", [MARKED, MARKED.strip(), MARKED + SOUND.strip(), TAGS.strip()])
def test_the_diff_applies_exactly(end, ending):
    others = [
        MARKED,
        b"1. d4\nd5+\n2. c4+ *\n",
        SOUND.replace(b'[Site "S"]\n', b""),
        TAGS + b"1. e4 {\xe9\n\xe9}\n\n",
    ]
    games = random.Random(3).choices([SOUND, *others], [8, 1, 1, 1, 1], k=MANY)
    paths = [write('a "b" é.pgn', (b"".join(games) + ending).replace(b"\n", end)), write("c.pgn", MARKED)]
    due = [run("pgn-fix", "-q", path).raw for path in paths]
    diff = run("pgn-fix", "--diff", *paths, code=0).raw
    patch = subprocess.run(
        ["patch", "-p0", "--fuzz=0", "--binary"], input=diff, capture_output=True, check=True
    )
    assert b"offset" not in patch.stdout
    assert [path.read_bytes() for path in paths] == due
    assert run("pgn-fix", "--diff", *paths, code=0).raw == b""


def test_the_log_places_each_edit():
    path = write("a.pgn", SOUND * MANY + MARKED)
    line = MANY * 10 + 9
    assert f"a.pgn:{line}:4: mark: 'e4+' -> 'e4'\n" in run("pgn-fix", path, code=0).err
    run("pgn-fix", path, "--log", "log.ndjson", code=0)
    place = {
        "index": MANY + 1,
        "offset": path.read_bytes().index(b"e4+"),
        "length": 3,
        "line": line,
        "column": 4,
    }
    edit = {"source": "a.pgn", **place, "kind": "mark", "old": "e4+", "new": "e4"}
    assert json.loads(Path("log.ndjson").read_text()) == edit


def test_joined_files_stay_apart():
    paths = write("a.pgn", SOUND.strip()), write("b.pgn", "\ufeff".encode() + SOUND)
    assert run("pgn-fix", *paths, code=0).raw == SOUND * 2
    write("a.pgn", SOUND.strip() + b"\r")
    assert run("pgn-fix", *paths, code=0).raw.splitlines() == (SOUND * 2).splitlines()


@pytest.mark.parametrize("options", [[], ["--only", "mark"], ["--where", "plies > 99"]])
def test_a_game_that_is_left_open_does_not_swallow_the_next_file(options):
    ends = [TAGS + b"1. e4 e5", TAGS + b"1. e4 {never closed", TAGS + b"1. e4 e5 (1... c5", TAGS]
    starts = [b"d4 d5 *", b"12. Nf3 *", b'[White "W"]\n\n1. d4 } d5 *', MARKED]
    texts = [text for end in ends for start in starts for text in (end, start)]
    paths = [write(f"{number}.pgn", text) for number, text in enumerate(texts)]
    assert len(verdicts(run("pgn-fix", *options, *paths).raw)) == len(paths)


@pytest.mark.parametrize(("suffix", "codec"), [(".gz", gzip), (".bz2", bz2), (".xz", lzma)])
def test_in_place_keeps_the_compression(suffix, codec):
    path = write("a.pgn" + suffix, codec.compress(SOUND * MANY + MARKED + SOUND))
    run("pgn-fix", "--in-place", path, code=0)
    assert codec.decompress(path.read_bytes()) == SOUND * (MANY + 2)


def test_in_place_keeps_modes_and_links_and_spares_sound_files():
    Path("games").mkdir()
    real, sound = write("real.txt", SOUND * MANY + MARKED + ILLEGAL), write("games/sound.pgn", SOUND)
    real.chmod(0o640)
    Path("games/link.pgn").symlink_to("../real.txt")
    before = sound.stat()
    with real.open("rb") as reader:
        assert run("pgn-fix", "--in-place", "games", code=1).raw == b""
        assert MARKED in reader.read()
    assert real.read_bytes() == SOUND * (MANY + 1) + ILLEGAL
    assert real.stat().st_mode & 0o7777 == 0o640
    assert Path("games/link.pgn").is_symlink()
    assert (sound.stat().st_ino, sound.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert sorted(path.name for path in Path().iterdir()) == ["games", "real.txt"]


def test_in_place_leaves_what_it_cannot_rewrite_and_goes_on():
    good = write("good.pgn", MARKED)
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.write(good)
    with tarfile.open("a.tar.gz", "w:gz") as archive:
        archive.add(good)
    write("cut.pgn.gz", gzip.compress(MARKED * MANY)[:-20])
    write("hidden.pgn", gzip.compress(MARKED))
    write("page.pgn", b"<!DOCTYPE html><html></html>")
    refused = {path: path.read_bytes() for path in Path().iterdir() if path != good}
    os.mkfifo("pipe")
    done = run("pgn-fix", "--in-place", *refused, "pipe", "-", good, "--log", "log", stdin=MARKED, code=2)
    assert done.err.count("(left unchanged)") == len(refused) + 2
    assert "1 game: 1 fixed" in done.err
    assert {path: path.read_bytes() for path in refused} == refused
    assert good.read_bytes() == SOUND
    assert len(list(Path().iterdir())) == len(refused) + 3


def test_in_place_does_not_write_through_a_descriptor():
    with write("a.pgn", MARKED).open("rb") as file:
        done = run("pgn-fix", "-i", f"/dev/fd/{file.fileno()}", pass_fds=[file.fileno()], code=2)
    assert "own name" in done.err
    assert Path("a.pgn").read_bytes() == MARKED


@pytest.mark.parametrize(
    ("options", "synced"), [(["-i"], True), (["-o", "old.pgn"], True), (["-o", "new.pgn"], False)]
)
def test_new_bytes_are_on_the_disk_before_they_replace_a_file(options, synced):
    write("old.pgn", SOUND)
    command = [BIN / "pgn-fix", "-q", write("a.pgn", MARKED), *options]
    traced = subprocess.run(["strace", "-fo", "calls", "-e", "fsync,/^rename", *command], capture_output=True)
    if b"ptrace" in traced.stderr.lower():
        pytest.skip("tracing is not permitted here")
    calls = re.findall(r"(fsync|rename)\w*\(", Path("calls").read_text())
    assert list(dict.fromkeys(calls)) == (["fsync", "rename"] if synced else ["rename"])


def test_a_directory_is_refused_as_the_output():
    assert "names a directory" in run("pgn-fix", "-o", "folder/", stdin=SOUND, code=2).err


def test_a_failed_write_leaves_the_file():
    path = write("a.pgn", MARKED * MANY)
    limit = 'trap "" XFSZ; ulimit -f 100; exec "$@"'
    done = subprocess.run(
        ["bash", "-c", limit, "-", BIN / "pgn-fix", "-qi", path], capture_output=True, check=False
    )
    assert done.returncode == 2
    assert b"left unchanged" in done.stderr
    assert path.read_bytes() == MARKED * MANY
    assert list(Path().iterdir()) == [path]


@pytest.mark.parametrize(
    "options",
    [
        ["--in-place", "--diff"],
        ["--in-place", "-o", "b.pgn"],
        ["--in-place", "--encoding", "cp1251"],
        ["--in-place", "--shard", "1/2"],
        ["--in-place", "--log", "a.pgn"],
        ["-o", "a.pgn"],
        ["-o", "b.pgn", "--log", "./b.pgn"],
        ["--only", "guess"],
    ],
)
def test_refuses_options_that_could_do_harm(options):
    path = write("a.pgn", MARKED)
    assert run("pgn-fix", path, *options, code=2).err.startswith("pgn-fix: ")
    assert path.read_bytes() == MARKED
