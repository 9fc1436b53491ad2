"""Whatever goes wrong, no input or earlier output is harmed, and the exit code is not 0."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import BIN, CLASSICS, ROOT, run

GAMES = CLASSICS.read_bytes()
POSITIONS = b"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\n" * 100
COMMANDS = {
    "pgn-check": (["--format", "ndjson", "--all"], GAMES),
    "pgn-convert": ([], GAMES),
    "pgn-stats": ([], GAMES),
    "pgn-filter": ([], GAMES),
    "pgn-dedupe": ([], GAMES),
    "pgn-fix": ([], GAMES),
    "fen-check": (["--normalize"], POSITIONS),
}


@pytest.fixture(params=COMMANDS)
def command(request):
    options, content = COMMANDS[request.param]
    Path("in").write_bytes(content)
    Path("out").write_text("earlier")
    yield [request.param, *options]
    assert (Path("in").read_bytes(), Path("out").read_text()) == (content, "earlier")


def test_a_full_disk_is_named(command):
    assert "No space left on device" in run(*command, "in", "-o", "/dev/full", code=2).err


def test_a_write_that_fails_midway_leaves_nothing(command):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    run(*command, "in", "-o", "out", code=2, preexec_fn=limit_file_size, restore_signals=False)
    assert sorted(path.name for path in Path().iterdir()) == ["in", "out"]


def test_a_closed_pipe_ends_the_run_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [BIN / command[0], *command[1:], "-q", "in"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_leaves_nothing(command, number):
    options = {"stdin": subprocess.PIPE, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([BIN / command[0], *command[1:], "-q", "-o", "out"], **options) as process:
        # Far more than a pipe holds, so the tool is at work when this returns.
        process.stdin.write(Path("in").read_bytes() * 1000)
        process.stdin.flush()
        process.send_signal(number)
        assert process.wait() == -number
    assert sorted(path.name for path in Path().iterdir()) == ["in", "out"]


def test_an_unreadable_input_among_many_gives_a_partial_output(command):
    Path("loop").symlink_to("loop")
    done = run(*command, "gone", "in", "loop", "-o", "out", code=2)
    assert "gone: " in done.err
    assert "loop: " in done.err
    assert Path("out.partial").stat().st_size > 0


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_the_output_may_not_be_an_input_under_another_name(command, link):
    link("in", "alias")
    assert "input" in run(*command, "in", "-o", "alias", code=2).err


@pytest.mark.parametrize("tool", ["pgn-check", "pgn-convert", "pgn-filter", "pgn-fix", "fen-check"])
def test_an_input_that_shrinks_is_a_failure(tool):
    options, content = COMMANDS[tool]
    Path("in").write_bytes(content * 5000)
    with subprocess.Popen(
        [BIN / tool, *options, "-qj1", "in"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        # The tool waits for us to read, with most of its input still ahead.
        os.read(process.stdout.fileno(), 1)
        os.truncate("in", len(content))
        error = process.communicate()[1]
    assert process.returncode == 2
    assert b"in: " in error


def test_fen_inspect_names_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [BIN / "fen-inspect", "4k3/8/8/8/8/8/8/R3K3"], stdout=full, stderr=subprocess.PIPE, cwd=ROOT
        )
    assert done.returncode == 2
    assert b"No space left on device" in done.stderr
