"""fen-check, with python-chess as the judge where it can be."""

import gzip
import json
import random
from pathlib import Path

import chess
import pytest
from conftest import CLASSICS, run
from games import random_games

START = chess.STARTING_FEN
EPD = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
DEAD = "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -"
NO_KING = "8/8/8/8/8/8/8/4K3 w - - 0 1"
CASES = [json.loads(line) for line in Path(__file__).with_name("fen_cases.jsonl").read_text().splitlines()]


def records(text, *args):
    return run("fen-check", "--format", "ndjson", "--all", *args, stdin=text).records


def kinds(record):
    return ["/".join(filter(None, (finding["code"], finding["reason"]))) for finding in record["findings"]]


def boards(seed, chess960):
    for game in random_games(seed, 16):
        board = game.board()
        for move in game.mainline_moves() if board.chess960 == chess960 else ():
            board.push(move)
            yield board


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize("key", ["valid", "strictly_valid"])
def test_known_cases(chess960, key):
    cases = [case for case in CASES if case["chess960"] == chess960]
    flags = ["--chess960"] * chess960 + ["--strict"] * (key != "valid")
    got = records("\n".join(case["fen"] for case in cases), *flags)
    assert [(r["fen"], r["valid"]) for r in got if r["valid"] is not cases[r["line"] - 1][key]] == []
    assert len(got) == len(cases)


@pytest.mark.parametrize("chess960", [False, True])
def test_every_spelling_of_a_played_position_normalizes_to_one(chess960):
    pairs = [
        (board.fen(shredder=shredder, en_passant="fen"), board.fen())
        for board in boards(1, chess960)
        for shredder in (False, True)
    ]
    done = run(
        "fen-check", "--normalize", *["--chess960"] * chess960, stdin="\n".join(p[0] for p in pairs), code=0
    )
    assert done.out.splitlines() == [pair[1] for pair in pairs]


def test_standard_epd_is_strictly_valid_and_already_normal():
    rng = random.Random(2)
    comment = r'id "say \"a;b\" \\";'
    text = "".join(
        f"{board.epd()} bm {' '.join(map(board.san, rng.sample(moves, 2)))}; {comment} ce -12; hmvc 0;\n"
        for board in boards(2, chess960=False)
        if len(moves := list(board.legal_moves)) > 1
    )
    assert run("fen-check", "--strict", "--normalize", stdin=text, code=0).out == text
    assert records(text)[0]["operations"][1] == {"opcode": "id", "operands": ['say "a;b" \\']}


@pytest.mark.parametrize(
    ("line", "kind", "at"),
    [
        (f"{EPD} 0 x", "bad-fen/counter", "x"),
        (f"{EPD} x 1", "bad-fen/extra-field", "x 1"),
        (f"{START} moves e2e4", "bad-fen/extra-field", "moves"),
        (f"{START} [0.5]", "bad-fen/extra-field", "["),
        ("4k3/8/8/8/8/8/8/4K2P w - - 0 1", "bad-fen/pawn-on-back-rank", "P"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "unreachable/en-passant", "e6"),
        (f"{EPD} bm e4 e5;", "illegal-move/no-such-piece", "e5"),
        (f"{EPD} am Bc4;", "illegal-move/path-blocked", "Bc4"),
        (f"{EPD} pv 1.e4 e5 2.Ke3 Ke6;", "illegal-move/no-such-piece", "Ke3"),
        (f'{EPD} id "é"; bm good;', "unreadable-move", "good"),
        (f"{EPD} pv e4 --;", "null-move", "--;"),
        (f"{EPD} sm e4 d4;", "bad-operation/operand", "sm"),
        (f"{EPD} hmvc -1;", "bad-operation/operand", "-1"),
        (f"{START} hmvc 7;", "bad-operation/operand", "7"),
        (f'{EPD} id "open;', "bad-operation/unclosed-string", '"'),
        (f'{EPD} id "x" bm e4;', "bad-operation/semicolon", "bm"),
        (f'{EPD} c0 "x" id "y";', "bad-operation/semicolon", "id"),
        (f"{EPD} acd 12 pv e4 e5;", "bad-operation/semicolon", "pv"),
        (f"{EPD} bm;", "no-move", "bm"),
        (f"{EPD} id x; am ;", "no-move", "am"),
        (f"{EPD} id x; 5 y;", "bad-operation/opcode", "5"),
        (f"{EPD} id x; id y;", "repeated-opcode", "id y"),
    ],
)
def test_a_fault_has_a_reason_and_a_column(line, kind, at):
    [record] = records(line)
    assert kinds(record) == [kind]
    assert record["findings"][0]["column"] == line.index(at) + 1


@pytest.mark.parametrize(
    ("line", "strict_kind"),
    [
        (f"\ufeff{START}", "strict-fen/surroundings"),
        (f" {START} \t\xa0", "strict-fen/surroundings"),
        (f'"{START}"', "strict-fen/surroundings"),
        (f"  '{START}',", "strict-fen/surroundings"),
        (f"“{START}”", "strict-fen/surroundings"),
        (f'[FEN "{START}"]', "strict-fen/surroundings"),
        (START.replace(" ", "\t"), "strict-fen/spacing"),
        (EPD, "strict-fen/missing-fields"),
        (f"{EPD} ;D1 20 ;D2 400", "strict-epd/layout"),
        (f"{EPD} bm e4", "strict-epd/layout"),
        (f"{START} bm e4;", "strict-epd/counters"),
        (f"{EPD} bm e2e4, Nf3!;", "strict-epd/san"),
        (f"{EPD} id x; id y;", "strict-epd/repeated-opcode"),
        (f'{EPD} c0 "{"x" * 256}";', "strict-epd/length"),
    ],
)
def test_harmless_dialect_is_a_fault_only_when_strict(line, strict_kind):
    [record] = records(line, "--allow", "repeated-opcode")
    assert (record["valid"], record["findings"]) == (True, [])
    assert kinds(records(line, "--strict")[0]) == [strict_kind]


def test_a_lost_semicolon_hides_no_illegal_move():
    [record] = records('4k3/8/8/8/8/8/8/4K3 w - - id "x" bm Ke3;')
    assert kinds(record) == ["bad-operation/semicolon", "illegal-move/no-such-piece"]


@pytest.mark.parametrize("operations", ['c0 "a" "bm";', "c0 the bm is forced;", "pv c4 c5;", "id bm;", "pv;"])
def test_an_operand_may_look_like_an_opcode(operations):
    assert kinds(records(f"{EPD} {operations}")[0]) == []


def test_a_bare_placement_warns_of_what_is_assumed():
    [record] = records(START.split()[0])
    assert (record["valid"], kinds(record)) == (True, ["missing-fields"])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_blank_lines_and_comments_count_only_as_lines(end):
    got = records(end.join(["\ufeff# title", "", START, "  ", " # more", NO_KING, "\x1a"]))
    assert [(record["line"], record["valid"]) for record in got] == [(3, True), (6, False)]


def test_a_huge_line_costs_no_other():
    text = f"{START}\r\n{'8/' * 3_000_000}\r\n{NO_KING}\r\n"
    assert [(r["line"], kinds(r)) for r in records(text)] == [
        (1, []),
        (2, ["limit-exceeded/line-length"]),
        (3, ["bad-fen/missing-king"]),
    ]
    done = run("fen-check", "--normalize", "--allow", "limit-exceeded,bad-fen", stdin=text, code=1)
    assert done.out == f"{START}\n{NO_KING}\n"
    assert "65,536 bytes" in done.err


@pytest.mark.parametrize(
    ("line", "normal"),
    [
        (EPD, START),
        (f"{EPD} 3 9 ;D1 20 ;D2 400", f"{EPD} D1 20; D2 400; hmvc 3; fmvn 9;"),
        (f'{EPD}  bm g1f3,e4!; c0  "a;  b" ;noop;zz 1  2', f'{EPD} bm Nf3 e4; c0 "a;  b"; noop; zz 1  2;'),
        (f"{EPD} pv 1. f3 e7e5 2. g4 Qh4; fmvn 1;", f"{EPD} pv f3 e5 g4 Qh4#; fmvn 1;"),
        (f"{EPD} id voilà ", f"{EPD} id voilà;"),
        ("# note", "# note"),
    ],
)
def test_normalize_keeps_every_operation(line, normal):
    assert run("fen-check", "--normalize", stdin=line, code=0).out == normal + "\n"
    assert run("fen-check", "--normalize", stdin=normal, code=0).out == normal + "\n"


def test_normalize_tells_of_each_line_left_out_even_when_quiet():
    done = run("fen-check", "--normalize", "-q", stdin=f"{NO_KING}\n" * 30 + START, code=1)
    assert done.out == START + "\n"
    assert done.err.count("missing-king") == 30


def test_normalize_copies_what_is_allowed_but_not_understood():
    lines = [f"{EPD} bm e5; id x;", f'{EPD} id "open', f"{START} [0.5]"]
    allowed = "illegal-move,bad-operation,bad-fen"
    assert (
        run("fen-check", "--normalize", "--allow", allowed, stdin="\n".join(lines), code=0).out.splitlines()
        == lines
    )


def test_normalize_in_ndjson():
    got = run("fen-check", "--normalize", "--format", "ndjson", stdin=f"{EPD}\n{NO_KING}").records
    assert [record["normalized"] for record in got] == [START, None]


def test_winnable_answers_for_every_playable_position():
    lines = [DEAD, NO_KING, "4k3/8/8/8/8/8/8/3K3R w K - 0 1", START]
    got = records("\n".join(lines), "--winnable")
    assert [tuple(record.get("can_mate", {}).values()) for record in got] == [
        (False, False),
        (),
        (True, False),
        (True, True),
    ]
    for side, sans in got[3]["mating_line"].items():
        board = chess.Board()
        for san in sans:
            board.push_san(san)
        assert board.is_checkmate()
        assert chess.COLOR_NAMES[not board.turn] == side
    assert records(START, "--winnable", "--budget", 2)[0]["can_mate"] == {"white": None, "black": None}


def test_output_is_the_same_on_any_number_of_threads():
    fens = [board.fen() for board in boards(3, chess960=False)]
    Path("many.fen").write_text("\n".join([*fens, NO_KING, START.split()[0]] * 40))
    Path("few.fen").write_text("\n".join([*fens[::20], DEAD]))
    for args in (["many.fen"], ["--normalize", "many.fen"], ["--winnable", "--budget", 3000, "few.fen"]):
        assert run("fen-check", "-j1", *args) == run("fen-check", "-j5", *args)


def test_warnings_fold_and_can_be_denied():
    text = f"{START.split()[0]}\n" * 25
    assert run("fen-check", stdin=text, code=0).out.count("warning[") == 10
    assert run("fen-check", "--all", stdin=text, code=0).out.count("warning[") == 25
    summary = run("fen-check", "--deny", "warnings", "--summary", "json", stdin=text, code=1).records[0]
    assert (summary["positions"], summary["faulty"]) == (25, 25)


def test_directories_and_compressed_files_are_read():
    Path("in").mkdir()
    Path("in/a.fen").write_text(START)
    Path("in/b.epd.gz").write_bytes(gzip.compress(NO_KING.encode()))
    Path("in/c.txt").write_text("not read")
    assert [(r["source"], r["valid"]) for r in records("", "in")] == [
        ("in/a.fen", True),
        ("in/b.epd.gz", False),
    ]


def test_a_cut_off_file_gives_its_whole_lines():
    Path("cut.fen.gz").write_bytes(gzip.compress(f"{START}\n".encode() * 1000, compresslevel=0)[:30000])
    summary = run("fen-check", "--summary", "json", "cut.fen.gz", code=2).records[0]
    assert (summary["valid"] > 500, summary["faulty"], summary["failed_inputs"]) == (True, 0, 1)


def test_other_formats_are_refused_in_one_line():
    assert "pgn-check" in run("fen-check", CLASSICS, code=2).err
    assert "--encoding utf-16" in run("fen-check", stdin=START.encode("utf-16"), code=2).err
    run("fen-check", "--encoding", "utf-16", stdin=START.encode("utf-16"), code=0)


def test_no_control_character_reaches_the_report():
    assert "\x1b" not in run("fen-check", stdin=f"{EPD} bm \x1b[2J;", code=1).out


def test_a_position_in_place_of_a_file_is_pointed_to_fen_inspect():
    assert "fen-inspect" in run("fen-check", *START.split(), code=2).err
