"""What `cmake --install` gives works away from the checkout."""

import re
import subprocess
from pathlib import Path

import pytest
from conftest import BIN, ROOT, run

TOOLS = [
    "pgn-check",
    "pgn-convert",
    "pgn-stats",
    "pgn-filter",
    "pgn-dedupe",
    "pgn-fix",
    "fen-check",
    "fen-inspect",
]


def shell(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    for component in ("tools", "library"):
        shell("cmake", "--install", BIN.parent, "--prefix", folder, "--component", component)
    return folder


def test_the_installed_tool_checks_the_installed_games(prefix):
    assert "6 valid" in shell(prefix / "bin/pgn-check", prefix / "share/doc/pgnkit/data/classics.pgn")


@pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="the notices come from dpkg")
def test_the_notices_of_code_that_is_linked_in_come_with_the_licences_that_they_name(prefix):
    folder = prefix / "share/doc/pgnkit/third-party"
    notices = {path.stem: path.read_text() for path in folder.glob("*.txt")}
    assert all("Copyright" in notices[name] for name in ("libarchive", "re2", "highway", "xxhash"))
    named = set(re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", "".join(notices.values())))
    assert named
    assert named <= {path.name for path in (folder / "common-licenses").iterdir()}


def test_a_flag_takes_the_same_kind_of_value_in_every_tool():
    values = {}
    for tool in TOOLS:
        for option, value in re.findall(r"(?m)^  (?:-\w, |    )--(\S+)( \S+)?", run(tool, "--help").out):
            assert values.setdefault(option, value) == value, f"{tool} --{option}"


@pytest.mark.parametrize("tool", TOOLS)
def test_the_manual_page_and_the_completions_have_every_option(tool, prefix):
    options = re.findall(r"(?m)^  (?:-\w, |    )--([a-z0-9-]+)", run(tool, "--help", code=0).out)
    share = prefix / "share"
    page = (share / f"man/man1/{tool}.1").read_text().replace("\\-", "-")
    zsh = (share / f"zsh/vendor-completions/_{tool}").read_text()
    fish = (share / f"fish/vendor_completions.d/{tool}.fish").read_text()
    bash = shell(
        "bash",
        "-c",
        f'. {share}/bash-completion/completions/{tool}; _{tool} x -- x; echo "${{COMPREPLY[@]}}"',
    )
    assert len(options) > 5
    assert bash.split() == [f"--{option}" for option in options]
    assert all(
        f"--{option}" in page and f"--{option}[" in zsh and f"-l {option} " in fish for option in options
    )


def test_the_librarys_example_builds_with_find_package(prefix):
    blocks = dict(re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (ROOT / "docs/library.md").read_text()))
    Path("CMakeLists.txt").write_text(blocks["cmake"])
    Path("main.cpp").write_text(blocks["cpp"])
    shell("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    shell("cmake", "--build", "build")
    assert shell("build/example") == blocks["text"]
