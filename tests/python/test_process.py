"""pgnkit as a guest in someone's process: threads, signals, fork and exit."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pgnkit
import pytest
from conftest import CLASSICS, ROOT
from support import run_python, write_archive

PRELUDE = """
import os, signal, sys, threading, time, pgnkit
path = sys.argv[1]
endless = [path] * 20_000
def threads(): return len(os.listdir("/proc/self/task"))
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("process") / "archive.pgn", 3)


def test_a_dropped_reader_stops_its_threads(archive):
    code = """
pgnkit.read_table(path, threads=1)  # pyarrow and its allocator start threads of their own when first used
before = threads()
reader = pgnkit.scan(endless, threads=3)
reader.read_next_batch()
print(threads() > before)
del reader
deadline = time.monotonic() + 60
while threads() > before and time.monotonic() < deadline: time.sleep(0.01)
print(threads() <= before)
left_open_at_exit = pgnkit.scan(endless, threads=3)
left_open_at_exit.read_next_batch()
running = threading.Event()
threading.Thread(target=lambda: pgnkit.check(endless, progress=lambda *_: running.set()), daemon=True).start()
running.wait()
"""
    assert run_python(PRELUDE + code, archive) == "True\nTrue\n"


def test_ctrl_c_ends_a_run_and_no_handler_is_changed(archive):
    code = """
def handlers():
    return [line for line in open("/proc/self/status") if line.startswith(("SigBlk", "SigIgn", "SigCgt"))]
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread().start()  # glibc takes a signal of its own with the first thread
before = handlers()
os.mkfifo(silent := path + ".fifo")
held = os.open(silent, os.O_RDWR)
for paths in (endless, silent):
    running = threading.Event()
    threading.Thread(target=lambda: running.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
    try:
        pgnkit.check(paths, progress=lambda *bytes: running.set())
    except KeyboardInterrupt:
        print("interrupted")
print(pgnkit.check(path).games > 0, handlers() == before)
"""
    assert run_python(PRELUDE + code, archive) == "interrupted\ninterrupted\nTrue True\n"


def test_other_python_threads_run_during_a_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=[CLASSICS.read_bytes() * 100], daemon=True)
    writer.start()
    assert pgnkit.check(pipe).games == 100 * pgnkit.check(CLASSICS).games


def test_runs_may_overlap():
    with ThreadPoolExecutor(4) as pool:
        summaries = list(pool.map(lambda threads: pgnkit.check(CLASSICS, threads=threads), [1, 2, 3] * 20))
    assert summaries == [pgnkit.check(CLASSICS)] * 60


def test_a_child_can_read_unless_it_was_forked_during_a_read(archive):
    code = """
import warnings; warnings.simplefilter("ignore")
def in_a_child(work):
    if os.fork() == 0:
        try: print(work(), flush=True)
        except RuntimeError as error: print("spawn" in str(error) and "refused", flush=True)
        globals().pop("reader", None)
        os._exit(0)
    assert os.wait()[1] == 0
summary = pgnkit.check(path, threads=2)
in_a_child(lambda: pgnkit.check(path, threads=2) == summary)
reader = pgnkit.scan(endless, threads=2)
reader.read_next_batch()
in_a_child(lambda: pgnkit.check(path))
in_a_child(reader.read_next_batch)
print(reader.read_next_batch().num_rows > 0)
"""
    assert run_python(PRELUDE + code, archive) == "True\nrefused\nrefused\nTrue\n"


def test_a_build_under_pip_names_a_missing_library(tmp_path):
    fake = tmp_path / "dpkg-query"
    fake.write_text('#!/bin/sh\nfor p; do [ "$p" = libtbb-dev ] || printf "%s=installed;" "$p"; done\n')
    fake.chmod(0o755)
    command = ["cmake", "-S", ROOT, "-B", tmp_path / "build", "-DSKBUILD=2", f"-DPGNKIT_DPKG_QUERY={fake}"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0
    assert "sudo apt-get install libtbb-dev\n" in done.stderr
