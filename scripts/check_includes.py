"""Checks that a folder of lib/ includes only the folders that it links, directly or through others.

All the folders share one include root, so the compiler would let any of them include any other.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIB = ROOT / "lib"
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def linked_folders(folder: Path) -> set[str]:
    build_file = folder / "CMakeLists.txt"
    commands = re.sub(r"#.*", "", build_file.read_text()) if build_file.exists() else ""
    return set(re.findall(r"\bpgnkit::(\w+)", commands)) - {folder.name}


def visible_folders(links: dict[str, set[str]]) -> dict[str, set[str]]:
    visible: dict[str, set[str]] = {}
    for name in TopologicalSorter(links).static_order():
        visible[name] = {name}.union(*(visible[linked] for linked in links.get(name, ())))
    return visible


def included_folder(source: Path, header: str) -> str | None:
    """The folder of lib/ that holds the header, or None for another library's."""
    for base in (source.parent, LIB):
        path = (base / header).resolve()
        if path.is_file() and path.is_relative_to(LIB):
            return path.relative_to(LIB).parts[0]
    return None


def faults_in(folder: Path, visible: set[str]) -> Iterator[str]:
    for source in sorted(folder.rglob("*")):
        if source.suffix not in {".cpp", ".hpp", ".h", ".inc"}:
            continue
        for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), start=1):
            match = INCLUDE.match(line)
            included = included_folder(source, match[1]) if match else None
            if included and included not in visible:
                place = f"{source.relative_to(ROOT)}:{number}"
                yield f"{place}: error: lib/{folder.name} includes lib/{included} but does not link it"


def main() -> int:
    folders = sorted(path for path in LIB.iterdir() if path.is_dir())
    try:
        visible = visible_folders({folder.name: linked_folders(folder) for folder in folders})
    except CycleError as error:
        print(f"lib: error: these folders link in a circle: {', '.join(error.args[1])}")
        return 1
    faults = [fault for folder in folders for fault in faults_in(folder, visible[folder.name])]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
