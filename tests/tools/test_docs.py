"""Runs each ```console block of the documents. A line of just `...` stands for any lines."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BIN, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        # A command goes on in lines that start with "> ", or after a backslash.
        for command, shown in re.findall(
            r"^\$ ((?:.*\\\n)*.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", block, re.MULTILINE
        ):
            yield re.sub(r"(?m)^> ", "", command).removeprefix("scripts/run "), shown


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(page):
    shutil.copytree(ROOT / "data", "data")
    path = os.pathsep.join([str(BIN), str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, shown in examples(page):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        printed = subprocess.run(
            ["bash", "-c", command], env={**os.environ, "PATH": path}, **options
        ).stdout.decode()
        lines = shown.rstrip("\n").splitlines()
        pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in lines)
        assert re.fullmatch(pattern + r"\n*", printed), f"$ {command}{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]*)?\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_finding_is_documented():
    table = (ROOT / "lib/replay/finding.h").read_text().partition("namespace codes")[2]
    names = {word for text in re.findall(r'"([a-z0-9 -]+)"', table) for word in text.split()}
    assert len(names) > 80
    assert names <= set(re.findall(r"`([a-z0-9-]+)`", (ROOT / "docs/findings.md").read_text()))
