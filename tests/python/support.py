"""What the tests of the Python package share. The tools give the answers to compare with."""

import functools
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import games
from conftest import FAULTY


@functools.cache
def annotated_games():
    return games.random_games(8, 40, annotated=True)


@functools.cache
def mixed_pgn():
    """Sound games with every kind of annotation, and faulty ones."""
    return games.as_pgn(annotated_games()).encode() + FAULTY.read_bytes() + b"\n"


def write_archive(path, megabytes):
    path.write_bytes(mixed_pgn() * (1 + int(megabytes * 2**20) // len(mixed_pgn())))
    return path


def run_python(code, *arguments):
    """For what would disturb the process of the tests."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer(with_body=False)

    def do_GET(self):
        self.answer(with_body=True)

    def answer(self, with_body):
        file = self.server.folder / Path(self.path.partition("?")[0]).name
        if not file.is_file():
            return self.send_error(404)
        body = file.read_bytes()
        size, first = len(body), 0
        ranged = self.server.knows_ranges and self.headers["Range"]
        if ranged:
            first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
            body = body[first : last + 1]
        if with_body and not self.server.allows(first):
            return self.send_error(500)
        self.send_response(206 if ranged else 200)
        self.send_header("Content-Length", str(len(body)))
        if ranged:
            self.send_header("Content-Range", f"bytes {first}-{first + len(body) - 1}/{size}")
        self.end_headers()
        if with_body:
            self.server.bytes_sent += len(body)
            self.wfile.write(body)
        return None

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    knows_ranges = True
    bytes_sent = 0

    def allows(self, offset):
        """Tests replace this, to fail or hold up a request."""
        return True

    def handle_error(self, request, client_address):
        """A client that was killed has hung up."""


@contextmanager
def serving(folder):
    with Server(("127.0.0.1", 0), Handler) as server:
        server.folder, server.url = folder, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
