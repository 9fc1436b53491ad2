import csv
import gzip
import io
import json
import subprocess
from pathlib import Path

import chess
import chess.pgn
import jsonschema
import pytest
from conftest import CLASSICS, FAULTY, ROOT, run
from games import as_pgn, facts, random_games

CASES = Path(__file__).parent / "cases"
VALIDATOR = jsonschema.Draft202012Validator(json.loads((ROOT / "docs/record.schema.json").read_text()))
CONTENT = ("tags", "comments", "moves", "valid", "final_fen", "text")


def convert(pgn, *args, code=0):
    return run("pgn-convert", *args, stdin=pgn, code=code)


def content(records):
    return [{key: record[key] for key in CONTENT} for record in records]


def table(pgn, *args):
    return list(csv.DictReader(io.StringIO(convert(pgn, "--to", "csv", *args).out, newline="")))


def tree(node):
    """python-chess's game in the shape of our moves, without annotations."""
    line = []
    while node.variations:
        main, *others = node.variations
        line.append((main.uci(), [[(other.uci(), []), *tree(other)] for other in others]))
        node = main
    return line


def shape(moves):
    return [(move["uci"], [shape(line) for line in move.get("variations", [])]) for move in moves]


@pytest.fixture(scope="module")
def games():
    return random_games(5, 80, annotated=True)


def test_a_record_holds_moves_annotations_and_variations():
    pgn = "{Intro} 1. e4! {[%eval 0.3,20] good\n  start [%clk 0:02:59.8]} "
    pgn += "({Or} 1. d4 $10) {So} e5 {[%eval #-3]} ;a}b\n*"
    (record,) = convert(pgn).records
    assert record["comments"] == ["Intro"]
    assert record["moves"] == [
        {
            "san": "e4",
            "nags": [1],
            "clock": 179.8,
            "eval": 0.3,
            "depth": 20,
            "comments": ["good start"],
            "comments_after": ["So"],
            "variations": [[{"san": "d4", "nags": [10], "comments_before": ["Or"]}]],
        },
        {"san": "e5", "mate": -3, "comments": ["a}b"]},
    ]
    back = convert(json.dumps(record), "--from", "ndjson", "--to", "pgn").out
    assert "{a｝b}" in back
    assert convert(back).records[0]["moves"] == record["moves"]


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("+0.35/18 1.2s", {"eval": -0.35, "depth": 18}),
        ("-M5/30 0.010s, tl=2.500s", {"mate": 3, "depth": 30, "clock": 2.5}),
        ("d=25, mt=271954, tl=5138046, wv=0.58, R50=48,", {"eval": 0.58, "clock": 5138.046}),
        ("0.35/18", {}),
        ("[%clk 0:00:01.2345]", {}),
    ],
)
def test_an_engines_note_on_a_black_move_is_read_from_whites_side_and_kept(comment, expected):
    records = convert(f"1. e4 e5 {{{comment}}} *").raw
    assert json.loads(records)["moves"][1] == {"san": "e5", "comments": [comment], **expected}
    assert (
        convert(records, "--from", "ndjson", "--to", "pgn", "--tags", "none").out
        == f"1. e4 e5 {{{comment}}} *\n\n"
    )


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"TimeControl": "180+2"}, {"time_base": 180, "time_increment": 2, "speed": "blitz"}),
        ({"TimeControl": "40/5400+30:1800"}, {"time_base": 5400, "time_increment": 30, "speed": "classical"}),
        ({"TimeControl": "10+0.1"}, {"time_base": 10, "time_increment": 0.1, "speed": "ultrabullet"}),
        ({"TimeControl": "1/259200"}, {"speed": "correspondence"}),
        (
            {"TimeControl": "-", "Site": "https://lichess.org/abc"},
            {"time_base": None, "speed": "correspondence"},
        ),
        ({"TimeControl": "1:30:00"}, {"time_base": None, "speed": None}),
        ({"WhiteELO": "9"}, {"tags": {"WhiteElo": "9"}, "white_elo": 9}),
        ({"TimeControl": "45 mins"}, {"time_base": None, "speed": None}),
        ({"Date": "????.??.??", "UTCDate": "2013.01.31"}, {"date": "2013-01-31", "year": 2013}),
        (
            {"Date": "1959.??.??", "White": "?", "WhiteElo": "?"},
            {"date": None, "year": 1959, "white": None, "white_elo": None},
        ),
        ({"Termination": "abandoned99 won on time"}, {"termination": "time forfeit"}),
        (
            {"Termination": "Game drawn by repetition", "Result": "½-½"},
            {"termination": "normal", "result": "1/2-1/2"},
        ),
        ({"Variant": "fischerandom"}, {"variant": "chess960"}),
        ({"Variant": "King of the Hill"}, {"variant": "king of the hill", "valid": None, "start_fen": None}),
    ],
)
def test_typed_fields(tags, expected):
    (record,) = convert("".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n*").records
    assert {key: record[key] for key in expected} == expected


def test_a_repeated_tag_loses_neither_value():
    records = convert('[Event "x"]\n[Annotator "A"]\n[Annotator "B"]\n\n*').raw
    assert json.loads(records)["tags"] == {"Event": "x", "Annotator": "A", "Annotator (2)": "B"}
    assert '[Annotator "A"]\n[Annotator "B"]\n' in convert(records, "--from", "ndjson", "--to", "pgn").out


def test_every_record_fits_the_schema_and_comes_back_the_same(games):
    Path("games.pgn").write_text(as_pgn(games[:15]))
    files = [path for path in sorted(CASES.glob("*/*.pgn")) if "utf16" not in path.name]
    done = run("pgn-convert", "--moves", "uci,fen", "games.pgn", FAULTY, *files, code=0)
    for record in done.records:
        VALIDATOR.validate(record)
    assert content(convert(done.raw, "--from", "ndjson", "--moves", "uci,fen").records) == content(
        done.records
    )


def test_the_schema_names_every_field():
    (record,) = convert(
        "1. e4 *", "--fields", ",".join(set(VALIDATOR.schema["properties"]) - {"suggestions"})
    ).records
    VALIDATOR.validate(record)
    assert set(convert("1. e4 *").records[0]) == set(record)


def test_pgn_to_json_to_pgn_to_json_keeps_everything(games):
    first = convert(as_pgn(games))
    again = convert(first.raw, "--from", "ndjson", "--to", "pgn")
    assert content(convert(again.raw).records) == content(first.records)


def test_moves_and_variations_match_python_chess(games):
    for game, record in zip(
        games, convert(as_pgn(games), "--format", "ndjson", "--move-fields", "uci,fen").records, strict=True
    ):
        assert shape(record["moves"]) == tree(game)
        for node, move in zip(game.mainline(), record["moves"], strict=True):
            assert (move["san"], move["fen"], move.get("clock")) == (
                node.san(),
                node.board().fen(),
                node.clock(),
            )
            assert set(move.get("nags", [])) == node.nags


def test_lines_of_moves_and_positions_match_python_chess(games):
    games = games[:30]
    pgn = as_pgn(games)
    lines = {name: convert(pgn, "--to", name).out.splitlines() for name in ("san", "uci", "fen", "epd")}
    assert lines["san"] == [" ".join(node.san() for node in game.mainline()) for game in games]
    assert lines["uci"] == [" ".join(node.uci() for node in game.mainline()) for game in games]
    boards = [node.board() for game in games for node in game.mainline()]
    assert (lines["fen"], lines["epd"]) == (
        [board.fen() for board in boards],
        [board.epd() for board in boards],
    )


@pytest.mark.parametrize(
    ("plies", "numbers"), [("last", [3]), ("0", [0]), ("2-", [2, 3]), ("0-1", [0, 1]), ("9", [])]
)
def test_plies_picks_positions(plies, numbers):
    boards = map(chess.Board, convert("1. e4 e5 2. Nf3 *", "--to", "fen", "--plies", plies).out.splitlines())
    assert [board.ply() for board in boards] == numbers


def test_our_pgn_is_in_the_export_format_and_other_programs_read_it(games):
    pgn = convert(as_pgn(games), "--to", "pgn").out
    run(
        "pgn-check",
        "--strict",
        "--deny",
        "warnings",
        "--allow",
        "strict-encoding/utf-8,unwinnable,play-after-end",
        stdin=pgn,
        code=0,
    )
    stream = io.StringIO(pgn)
    for game in games:
        read = chess.pgn.read_game(stream)
        assert not read.errors
        assert tree(read) == tree(game)
    Path("ours.pgn").write_text(pgn)
    theirs = subprocess.run(
        ["pgn-extract", "-s", "-C", "-V", "-N", "ours.pgn"], capture_output=True, check=True
    ).stdout
    assert convert(theirs, "--to", "fen", "--plies", "last").out.splitlines() == [
        facts(game)["final_fen"] for game in games
    ]


@pytest.mark.parametrize(
    ("args", "moves"),
    [
        (["--strip", "clocks"], "1. e4 $1 {good} (1. d4) 1... e5 *"),
        (["--strip", "comments,nags"], "1. e4 (1. d4) 1... e5 *"),
        (["--strip", "variations,comments"], "1. e4 $1 e5 *"),
        (["--strip", "comments", "--width", "12"], "1. e4 $1 (1.\nd4) 1... e5\n*"),
    ],
)
def test_strip_and_width(args, moves):
    pgn = '[White "A"]\n[Black "B"]\n1.e4! {good [%clk 0:01:00]} (d4) e7e5'
    assert convert(pgn, "--to", "pgn", "--tags", "white", *args).out == f'[White "A"]\n\n{moves}\n\n'


def test_tags_never_drops_the_start_position():
    assert convert(
        '[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 9"]\nKd7', "--to", "pgn", "--tags", "none"
    ).out.endswith('9"]\n[SetUp "1"]\n\n9... Kd7 *\n\n')


def test_a_faulty_game_is_written_with_its_text():
    (record,) = convert("1. e4 e5 2. Ke3 Nc6 *\n").records
    assert (record["valid"], len(record["moves"]), record["text"]) == (False, 2, "1. e4 e5 2. Ke3 Nc6 *")


def test_deep_variations_still_load_in_jq_and_come_back():
    pgn = "1. e4" + " (1. d4" * 500 + ")" * 500 + " *"
    records = convert(pgn).raw
    assert subprocess.run(["jq", ".plies"], input=records, capture_output=True).stdout == b"1\n"
    assert convert(records, "--from", "ndjson", "--to", "pgn").out.count("(") == 500


@pytest.mark.parametrize("args", [["pgn"], ["uci"], ["san"], ["fen"], ["epd"], ["csv", "--rows", "moves"]])
def test_a_format_that_cannot_carry_a_fault_counts_what_it_leaves_out(args):
    done = run("pgn-convert", "--to", *args, FAULTY, code=1)
    assert "left out 5 games" in done.err
    assert run("pgn-convert", "--to", *args, "--skip-invalid", FAULTY, code=0).out == done.out


def test_allowing_an_illegal_move_does_not_pass_half_a_game_as_whole():
    assert convert("1. e4 e5 2. Ke3 *", "--to", "uci", "--allow", "illegal-move", code=1).out == ""


def test_tables_have_a_row_for_each_game_move_or_finding():
    pgn = '[White "Ana, \\"A\\""]\n[X "y"]\n1. e4+ {[%eval -0.5] fine} e5 *'
    assert table(pgn, "--fields", "white,tag:X,plies,black") == [
        {"white": 'Ana, "A"', "tag:X": "y", "plies": "2", "black": ""}
    ]
    moves = table(pgn, "--rows", "moves")
    assert [(row["san"], row["color"], row["eval"], row["comment"]) for row in moves] == [
        ("e4", "white", "-0.5", "fine"),
        ("e5", "black", "", ""),
    ]
    assert [(row["code"], row["line"], row["column"]) for row in table(pgn, "--rows", "findings")] == [
        ("wrong-mark", "3", "4")
    ]
    assert convert(pgn, "--to", "tsv", "--fields", "index,uci").out == "index\tuci\n1\te2e4 e7e5\n"


@pytest.mark.parametrize(
    ("value", "cell"), [("=1+1", "'=1+1"), (" @x", "' @x"), ("-2+3", "'-2+3"), ("+A1", "'+A1"), ("-5", "-5")]
)
def test_a_cell_never_runs_as_a_formula(value, cell):
    assert table(f'[X "{value}"]\n*', "--fields", "tag:X") == [{"tag:X": cell}]


def test_the_output_file_picks_format_and_compression():
    run("pgn-convert", CLASSICS, "-o", "out.json.gz", code=0)
    assert len(json.loads(gzip.decompress(Path("out.json.gz").read_bytes()))) == 6
    assert (
        run("pgn-convert", "out.json.gz", "--to", "uci").out
        == run("pgn-convert", CLASSICS, "--to", "uci").out
    )
    assert json.loads(convert("", "--to", "json").out) == []


@pytest.mark.parametrize(
    "args",
    [
        ["--fields", "wite"],
        ["--to", "xml"],
        ["--to", "parquet"],
        ["--strip", "nags"],
        ["--to", "fen", "--plies", "9-2"],
    ],
)
def test_a_mistaken_option_is_refused_before_any_output(args):
    assert convert("1. e4 *", *args, code=2).out == ""


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_an_array_is_read_however_it_is_laid_out(indent, games):
    records = convert(as_pgn(games) * 4).records
    assert content(convert(json.dumps(records, indent=indent), "--from", "json").records) == content(records)


@pytest.mark.parametrize("form", ["ndjson", "json"])
@pytest.mark.parametrize(
    "bad",
    [
        '{"moves":[{"san":"e4',
        '{"moves":7}',
        '{"moves":["1-0"]}',
        '{"tags":{"a\\"]":""},"moves":[]}',
        '{"format_version":99}',
    ],
)
def test_bad_json_names_its_line_and_costs_only_that_record(form, bad):
    done = convert(f'{{"moves":["e4"]}}\n{bad}\n{{"moves":["d4"]}}\n', "--from", form, "--to", "uci", code=1)
    assert done.out == "e2e4\nd2d4\n"
    assert "pgn-convert: -:2: " in done.err


def test_moves_from_json_are_checked():
    (record,) = convert('\n{"valid":true,"moves":[{"san":"e4"},{"san":"Ke7"}]}', "--from", "ndjson").records
    assert (record["valid"], record["findings"][0]["reason"], record["findings"][0]["line"]) == (
        False,
        "own-piece-on-target",
        2,
    )


def test_a_lichess_export_is_read():
    game = {
        "id": "abcd1234",
        "rated": True,
        "variant": "standard",
        "perf": "blitz",
        "createdAt": 1700000000000,
        "status": "outoftime",
        "winner": "black",
        "clock": {"initial": 180, "increment": 2},
        "players": {
            "white": {"user": {"name": "one"}, "rating": 1500, "ratingDiff": -6},
            "black": {"aiLevel": 3},
        },
        "moves": "f3 e5",
        "clocks": [18003, 17950],
        "analysis": [
            {"eval": -70, "variation": "e4 c5", "judgment": {"name": "Mistake", "comment": "e4 was best."}},
            {"mate": -9},
        ],
    }
    (record,) = convert(json.dumps(game), "--from", "ndjson").records
    fields = ("white", "black", "white_elo", "result", "date", "speed", "termination")
    assert [record[key] for key in fields] == [
        "one",
        "lichess AI level 3",
        1500,
        "0-1",
        "2023-11-14",
        "blitz",
        "time forfeit",
    ]
    assert record["moves"] == [
        {
            "san": "f3",
            "nags": [2],
            "clock": 180.03,
            "eval": -0.7,
            "comments": ["e4 was best."],
            "variations": [[{"san": "e4"}, {"san": "c5"}]],
        },
        {"san": "e5", "clock": 179.5, "mate": -9},
    ]


@pytest.mark.parametrize("path", sorted(CASES.glob("records/*.ndjson")), ids=lambda path: path.name)
def test_records_of_every_format_version_still_open_whole(path):
    """These files are frozen. Add one for each new version, and never change one."""
    stored = [json.loads(line) for line in path.read_text().splitlines()]
    assert content(run("pgn-convert", path, code=0).records) == content(stored)
