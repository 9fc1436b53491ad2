"""pgn-stats as its users meet it: figures, options, formats, merging and limits."""

import csv
import io
import json
import math
import subprocess
from pathlib import Path

import pytest
from conftest import BIN, CLASSICS, FAULTY, ROOT, run
from stats_games import archive, game, stats

FROZEN = ROOT / "tests/tools/cases/stats/version-1.json"
EVERYTHING = ["--show", "all", "--by", "player,date,time_increment,valid", "--explore", "start"]
BOOK = "eco\tname\tpgn\nA40\tQueen's Pawn\t1. d4\nE00\tIndian\t1. d4 Nf6 2. c4 e6\nA10\tEnglish\t1. c4\n"


def column(rows, name):
    return [row[name] for row in rows]


def refusal(*args, stdin=b""):
    done = run("pgn-stats", *args, stdin=stdin, code=2)
    assert done.out == ""
    return done.err


def test_score_interval_performance_and_elo_difference():
    ratings = {"WhiteElo": 2100, "BlackElo": 2000}
    match = game("A", "B", "1-0", **ratings) * 600 + game("A", "B", "1/2-1/2", **ratings) * 300
    match += game("B", "A", "1-0") * 100 + game("B", "A", "*", **ratings)
    [pair] = stats("--by", "pairing", stdin=match)["groups"]
    assert (pair["player"], pair["games"], pair["score"], pair["elo_difference"]) == ("A", 1001, 0.75, 190.8)
    # Among so many games the interval is the textbook one.
    margin = 1.96 * math.sqrt((0.6 + 0.3 / 4 - 0.75**2) / 1000)
    assert [pair["score_low"], pair["score_high"]] == pytest.approx(
        [0.75 - margin, 0.75 + margin], abs=0.0015
    )
    assert pair["elo_low"] == pytest.approx(
        400 * math.log10(pair["score_low"] / (1 - pair["score_low"])), abs=0.2
    )
    assert pair["performance"] == pytest.approx(2000 + 400 * math.log10(750 / 150), abs=0.05)


def test_a_clean_sweep_has_a_wide_interval_and_no_elo_difference():
    [pair] = stats("--by", "pairing", stdin=game("A", "B", "1-0", BlackElo=1500) * 10)["groups"]
    # Agresti and Coull's interval for 10 out of 10.
    assert (pair["score_low"], pair["score_high"]) == (0.6791, 1)
    assert (pair["elo_difference"], pair["elo_high"], pair["performance"]) == (None, None, 2300)


def test_only_what_is_asked_for_is_counted():
    common = {"format_version", "games", "failed_inputs", "question", "left_out"}
    assert set(stats("--by", "player", CLASSICS)) == common | {"groups"}
    assert set(stats("--show", "clocks", CLASSICS)) == common | {"clocks"}
    assert "groups" not in stats(CLASSICS)
    assert stats("--where", "checkmate", CLASSICS)["games"] == stats(CLASSICS)["endings"]["checkmate"] > 0


def test_top_min_games_and_sort():
    games = game("B", "A", "1-0", Date="2001.01.01") * 2 + game("C", "A", "0-1", Date="2010.01.01") * 3
    games += game("D", "E", "1-0", Date="1999.01.01")

    def players(*args):
        return "".join(column(stats("--by", "player", *args, stdin=games)["groups"], "player"))

    assert (players(), players("--top", 2), players("--min-games", 2)) == ("ACBDE", "AC", "ACB")
    assert (players("--sort", "key"), players("--sort", "score", "--top", 3)) == ("ABCDE", "BDA")
    assert column(stats("--by", "year", "--top", 2, stdin=games)["groups"], "year") == [2001, 2010]


def test_aliases_merge_spellings():
    Path("names.txt").write_text("# club\nZoë = Z. = zoe99\r\n\nBen\tB, Ben\n")
    games = game("Z.", "Ben", "1-0") + game("B, Ben", "zoe99", "0-1")
    [pair] = stats("--by", "pairing", "--aliases", "names.txt", stdin=games)["groups"]
    assert (pair["player"], pair["opponent"], pair["losses"]) == ("Ben", "Zoë", 2)
    assert column(stats("--by", "black", "--aliases", "names.txt", stdin=games)["groups"], "black") == [
        "Ben",
        "Zoë",
    ]
    assert "also an input" in refusal("--aliases", "names.txt", "-o", "names.txt", CLASSICS)
    Path("names.txt").write_text("A = B\nB = C\n")
    assert "names.txt: line 2: 'B' stands for both" in refusal("--aliases", "names.txt", CLASSICS)


def test_openings_go_by_the_last_named_position_in_any_move_order():
    Path("book").mkdir()
    Path("book/a.tsv").write_text(BOOK)
    Path("book/b.tsv").write_text("pgn\tname\teco\n1. e4\tKing's Pawn\tB00\n")
    lines = ["1. c4 e6 2. d4 Nf6 3. Nc3", "1. d4 Nf6 2. c4 e6", "1. c4 e5", "1. e4", "1. a3"]
    Path("games.pgn").write_text("".join(f'[Event "?"]\n[ECO "X99"]\n\n{line} *\n\n' for line in lines))
    result = stats("--openings", "book", "--by", "eco", "--show", "openings", "games.pgn")
    counted = [(row["opening"], row["games"]) for row in result["openings"]]
    assert counted == [("Indian", 2), ("English", 1), ("King's Pawn", 1), (None, 1)]
    assert column(result["groups"], "eco") == ["E00", "A10", "B00", None]
    assert result == stats(
        "--openings", "book/b.tsv", "book/a.tsv", "games.pgn", "--by", "eco", "--show", "openings"
    )
    Path("book/b.tsv").write_text(BOOK + "C20\tWrong\t1. e4 e4\n")
    assert "b.tsv: line 5: 'e4' is not a legal move" in refusal("--openings", "book", "games.pgn")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--by", "playr"], "did you mean 'player'"),
        (["--by", "moves"], "holds many values"),
        (["--by", "white:10"], "is no band"),
        (["--by", "rating:0"], "is no band"),
        (["--by", "pairing,player"], "'player' twice"),
        (["--show", "draw"], "did you mean 'draws'"),
        (["--explore", "8/8/8/8/8/8/8/8 w - -"], "king"),
        (["--explore", "1. e5"], "not a legal move"),
        (["--openings", "absent.tsv"], "absent.tsv: No such file"),
        (["--merge"], "not a result of pgn-stats"),
        (["--merge", "--where=valid"], "give --where when the parts are counted"),
        (["--merge", "--by", "year"], "give --by when the parts are counted"),
    ],
)
def test_mistakes_are_named(args, cause):
    assert cause in refusal(*args, CLASSICS)


@pytest.mark.parametrize("form", ["table", "json", "csv", "html"])
def test_threads_and_merging_change_nothing(form):
    Path("parts").mkdir()
    texts = {"a.pgn": archive() * 8, "b.pgn": FAULTY.read_text(), "c.pgn": "", "d.pgn": archive() * 3}
    for name, text in texts.items():
        Path(name).write_text(text)
        run("pgn-stats", *EVERYTHING, name, "-o", f"parts/{name}.json.zst", code=0)
    whole = run("pgn-stats", *EVERYTHING, "--format", form, "--top", 7, "-j1", *texts, code=0).out
    assert run("pgn-stats", *EVERYTHING, "--format", form, "--top", 7, "-j5", *texts).out == whole
    assert run("pgn-stats", "--merge", "--format", form, "--top", 7, "parts").out == whole
    backwards = sorted(Path("parts").iterdir(), reverse=True)
    assert run("pgn-stats", "--merge", "--format", form, "--top", 7, *backwards).out == whole


def test_a_result_saved_in_the_first_format_still_merges():
    frozen = json.loads(FROZEN.read_text())
    again = stats("--merge", FROZEN)
    assert {name: again[name] for name in frozen} == frozen | {"format_version": again["format_version"]}
    question = ["--show", "all", "--by", "pairing", "--explore", "1. e4"]
    today = stats(*question, CLASSICS)
    assert stats("--merge", FROZEN, "-", stdin=json.dumps(today))["plies"] == frozen["plies"] + today["plies"]


def test_merge_refuses_what_would_give_a_wrong_sum():
    Path("book.tsv").write_text(BOOK)
    run("pgn-stats", CLASSICS, "-o", "plain.json", code=0)
    for options, cause in [
        (["--by", "player", "--top", 2], "--top or --min-games left"),
        (["--by", "player", "--min-games", 2], "--top or --min-games left"),
        (["--by", "year"], "--by 'year' against no --by"),
        (["--show", "draws"], "--show 'draws' against --show 'overview,"),
        (["--openings", "book.tsv"], "different --openings"),
    ]:
        run("pgn-stats", *options, CLASSICS, "-o", "other.json", code=0)
        assert "other.json: " in (complaint := refusal("--merge", "plain.json", "other.json"))
        assert cause in complaint
    saved = json.loads(FROZEN.read_text())
    for change, cause in [
        ({"format_version": 99}, "upgrade pgnkit"),
        ({"games": -1}, "'games' is missing or wrong"),
        ({"lengths": {"9999": 1}}, "'lengths' is missing or wrong"),
        ({"clocks": [saved["clocks"][0] | {"move": 0}]}, "'clocks' is missing or wrong"),
        ({"groups": [saved["groups"][0] | {"player": 3}]}, "'player' is missing or wrong"),
    ]:
        assert cause in refusal("--merge", stdin=json.dumps(saved | change))


def test_a_result_of_broken_input_says_so_through_merging():
    run("pgn-stats", CLASSICS, "absent.pgn", "-o", "part.json", code=2)
    merged = run("pgn-stats", "--merge", "part.json.partial", code=2)
    assert "incomplete" in merged.err
    assert merged.out.splitlines()[0].endswith("1 input could not be read to the end")


def test_lists_that_nobody_asked_for_are_bounded_and_still_merge_exactly():
    for name, first in {"a.pgn": 0, "b.pgn": 15_000}.items():
        Path(name).write_text(
            "".join(game("A", "B", "1-0", Opening=n) for n in range(first + 45_000, first, -1))
        )
        run("pgn-stats", "--show", "openings", name, "-o", f"{name}.json", code=0)
    whole = stats("--show", "openings", "a.pgn", "b.pgn")
    counted = {int(row["opening"]): row["games"] for row in whole["openings"]}
    assert counted == {n: 1 if n <= 15_000 else 2 for n in range(1, 20_001)}
    assert stats("--merge", "a.pgn.json", "b.pgn.json") == whole


def test_csv_holds_the_numbers_of_json():
    def table(*args):
        return list(
            csv.DictReader(io.StringIO(run("pgn-stats", "--format", "csv", *args, stdin=archive()).out))
        )

    groups = stats("--by", "pairing", stdin=archive())["groups"]
    for row, group in zip(table("--by", "pairing"), groups, strict=True):
        assert all(cell == (group[name] or "") or float(cell) == group[name] for name, cell in row.items())
    values = {(row["table"], row["key"], row["measure"]): row["value"] for row in table()}
    whole = stats(stdin=archive())
    assert int(values["results", "1-0", "count"]) == whole["results"]["1-0"]
    assert int(values["months", "1999|12", "games"]) == next(
        m["games"] for m in whole["months"] if m["year"] == 1999
    )
    assert values["findings", "illegal-move/pinned", "errors"] == "1"


def test_tag_values_stay_text():
    games = game("=1+1", "@SUM(A1)", "1-0", TimeControl="-2+3", ECO="=A1") + game("\x1b[2Jx", "名人", "0-1")
    for args in [["--by", "pairing"], ["--by", "black"], []]:
        cells = [
            cell
            for row in csv.reader(io.StringIO(run("pgn-stats", "--format", "csv", *args, stdin=games).out))
            for cell in row
        ]
        assert not [cell for cell in cells if cell.startswith(("=", "@", "-2+"))]
        assert [cell for cell in cells if cell.startswith("'")]
    shown = run("pgn-stats", "--by", "player", stdin=games).out
    assert "\x1b" not in shown
    # The two characters of the name take four columns.
    assert {len(line) + 2 * ("名" in line) for line in shown.splitlines()[2:7]} == {
        len(shown.splitlines()[2])
    }


def test_a_player_takes_under_a_two_millionth_of_512_mib():
    def peak_bytes(players):
        Path("many.pgn").write_text(
            "".join(game(f"Player number {n}", f"Player number {n + 1}", "1-0") for n in range(0, players, 2))
        )
        command = [
            "time",
            "-f",
            "%M",
            BIN / "pgn-stats",
            "-j1",
            "--by",
            "player",
            "many.pgn",
            "-o",
            "/dev/null",
            "--format",
            "json",
        ]
        return 1024 * int(subprocess.run(command, capture_output=True, check=True).stderr)

    assert (peak_bytes(260_000) - peak_bytes(10_000)) / 250_000 < 480 * 2**20 / 2_000_000
