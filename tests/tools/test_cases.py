"""Small files that each show one rule or dialect. Their answers are model-labelled, with moves and
positions computed by python-chess."""

import json
from pathlib import Path

import pytest
from conftest import run

FOLDER = Path(__file__).parent / "cases"
FACTS = (
    "valid",
    "plies",
    "final_fen",
    "ending",
    "threefold_ply",
    "fivefold_ply",
    "fifty_ply",
    "seventyfive_ply",
)
CASES = [
    pytest.param(FOLDER / kind / case["file"], case, id=f"{kind}/{case['file']}")
    for kind in ("rules", "dialects")
    for case in map(json.loads, (FOLDER / kind / "expected.jsonl").read_text().splitlines())
]


@pytest.mark.parametrize(("path", "case"), CASES)
def test_case_gets_its_known_verdict(path, case):
    code = int(any(game["valid"] is False for game in case["games"]))
    records = run("pgn-check", "--format", "ndjson", "--all", *case.get("args", []), path, code=code).records
    for want, got in zip(case["games"], records, strict=True):
        assert {key: got[key] for key in FACTS if key in want} == {
            key: want[key] for key in FACTS if key in want
        }
        assert want.get("tags", {}).items() <= got["tags"].items()
        if "fault" in want:
            fault = {
                "code": want["fault"],
                **{key: want[key] for key in ("reason", "ply", "line") if key in want},
            }
            assert any(fault.items() <= finding.items() for finding in got["findings"]), got["findings"]
        elif "warning" in want:
            assert {finding["code"] for finding in got["findings"]} == {want["warning"]}
