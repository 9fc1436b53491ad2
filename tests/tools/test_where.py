"""The --where language, against SQL's logic and python-chess's boards."""

import random
import re
import sqlite3
from pathlib import Path

import chess
import chess.pgn
import pytest
from conftest import CLASSICS, FAULTY, run, verdicts
from games import as_pgn, facts, random_game, random_games

GAMES = """\
[White "Carlsen, Magnus"] [Black "Müller, Jörg"] [WhiteElo "2850"] [BlackElo "2400"] [Date "2024.01.01"]
[TimeControl "180+0.1"] [Round "10"] [WhiteRatingDiff "+7"] [Annotator "say \\"no\\""]
1. e4 c5 2. Nf3 d6 1-0

[White "Giri, Anish"] [Black "CARLSEN"] [WhiteElo "1799"] [Date "2023.12.31"] [TimeControl "600"] [Round "9"]
1. Nf3 c5 2. e4 d6 3. Ke3 *

[White "Giri, Anish"] [Black "So, Wesley"] [Date "2024.??.??"] [Round "1.2"] [Annotator "?"]
1. f3 e5 {blunder ahead} 2. g4 Qh4# 0-1

[Variant "Crazyhouse"]
1. e4 c5 *
"""


def chosen(expression, pgn=GAMES):
    return [record["index"] for record in verdicts(pgn, "--where", expression)]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("white_elo >= 1800", [1]),
        ("1800 > white_elo", [2]),
        ("white_elo != 2850", [2]),
        ("not white_elo == 2850", [2]),
        ("white_elo not in (2850, 1)", [2]),
        ("white_elo is missing", [3, 4]),
        ("not (white_elo > 2000 and checkmate)", [1, 2]),
        ("not (white_elo > 2000 and not checkmate)", [2, 3]),
        ("white_elo > 2000 or checkmate", [1, 3]),
        ("valid", [1, 3]),
        ("not valid", [2]),
        ("valid == false or valid is missing", [2, 4]),
        ("checkmate or valid and year < 2000", [3]),
        ("NOT checkmate && round = 9 || !true", [2]),
        ('speed in ("blitz", "rapid") and date >= 2024-01-01', [1]),
        ('date < "2024.01.01"', [2]),
        ("date in (2023.12.31)", [2]),
        ("year == 2024", [1, 3]),
        ("time_increment == 0.1", [1]),
        ("time_base + 40 * time_increment == 184", [1]),
        ("abs(black_elo - white_elo) == 450 and -min(white_elo, black_elo) == -2400", [1]),
        ("floor(white_elo / 1800) == 0", [2]),
        ("index % 2 == 0", [2, 4]),
        ("1 / (index - 1) is missing", [1]),
        ('player ~ "carlsen"', [1, 2]),
        ('player !~ "carlsen"', [3]),
        ('player == "CARLSEN"', [2]),
        ('"CARLSEN" != player', [1, 3]),
        ('player in ("So, Wesley", "Carlsen, Magnus")', [1, 3]),
        (r'black ~ "^MÜLLER,\s\w"', [1]),
        ('white < "D"', [1]),
        ('tag("round") == "9"', [2]),
        ('tag("Round") > 2', [1, 2]),
        ("round in (9, 1.2)", [2, 3]),
        ('tag("WhiteRatingDiff") == 7', [1]),
        ('tag("Date") >= 2024-01-01', [1]),
        (r'tag("Annotator") == "say \"no\""', [1]),
        ("tag('Annotator') is not missing", [1, 3]),
        ('findings ~ "illegal-move"', [2]),
        ('san ~ "Qh4#$"', [3]),
        ('moves ~ "blunder"', [3]),
        ('position("1. e4 c5 2. Nf3 d6")', [1, 2]),
        ('opens("1. e4 c5")', [1]),
        ('not opens("e2e4")', [2, 3]),
        ('opens("1. e4 c5 2. Nf3 d6 3. d4")', []),
    ],
)
def test_meaning(expression, expected):
    assert chosen(expression) == expected


def test_latin_1_names_match_utf_8_patterns():
    assert chosen('black ~ "müller" and black == "Müller, Jörg"', GAMES.encode("cp1252")) == [1]


def test_every_use_must_hold():
    assert [r["index"] for r in verdicts(GAMES, "--where", 'san ~ "c5"', "--where", "white_elo < 2000")] == [
        2
    ]


def test_logic_is_that_of_sql():
    rng = random.Random(1)
    games = random_games(2, 60, most_plies=30)
    table = sqlite3.connect(":memory:")
    table.execute("create table games (number, white_elo, black_elo, plies, threefold_ply)")
    for number, game in enumerate(games, 1):
        for tag in ["WhiteElo", "BlackElo"]:
            if rng.random() < 0.3:
                del game.headers[tag]
        ratings = [
            int(game.headers[tag]) if tag in game.headers else None for tag in ["WhiteElo", "BlackElo"]
        ]
        known = facts(game)
        table.execute(
            "insert into games values (?,?,?,?,?)", [number, *ratings, known["plies"], known["threefold_ply"]]
        )
    tests = ["white_elo > 1900", "black_elo != 1", "white_elo - black_elo <= 100", "plies in (3, 9, 12, 20)"]
    tests += ["plies >= 15", "threefold_ply < 20", "black_elo is null", "white_elo not in (1, 2)"]

    def expression(depth):
        if depth == 0:
            return rng.choice(tests)
        shape = rng.choice(["not {}", "not ({} or {})", "({} and {})", "{} or {}", "{} and {}"])
        return shape.format(expression(depth - 1), expression(rng.randrange(depth)))

    pgn = as_pgn(games)
    for _ in range(60):
        where = expression(4)
        assert chosen(where, pgn) == [
            row[0] for row in table.execute(f"select number from games where {where}")
        ], where


def boards_of(game):
    board = game.board()
    boards = [board.copy(stack=False)]
    for move in game.mainline_moves():
        board.push(move)
        boards.append(board.copy(stack=False))
    return boards


def army(board, color):
    return "".join(
        letter * len(board.pieces(chess.PIECE_SYMBOLS.index(letter), color)) for letter in "kqrbnp"
    ).upper()


def test_positions_agree_with_python_chess():
    rng = random.Random(3)
    games = random_games(4, 40, most_plies=70) + random_games(5, 200, most_plies=6)
    pgn = as_pgn(games)
    seen = [[board.epd().split() for board in boards_of(game)] for game in games]
    for _ in range(80):
        sought = rng.choice(seen[rng.randrange(80)])[: rng.randint(1, 4)]
        expected = [n for n, fens in enumerate(seen, 1) if any(fen[: len(sought)] == sought for fen in fens)]
        assert chosen(f'position("{" ".join(sought)}")', pgn) == expected, sought


def test_a_position_has_en_passant_only_if_the_capture_is_legal():
    pgn = "1. e4 a6 2. e5 d5 *\n\n1. e4 d5 2. e5 a6 *\n\n1. e3 a6 2. e4 *\n"
    placement = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR"
    assert chosen(f'position("{placement} w KQkq d6 0 3")', pgn) == [1]
    assert chosen(f'position("{placement} w KQkq - 7 40")', pgn) == [2]
    assert chosen(f'position("{placement} w")', pgn) == [1, 2]
    assert chosen('position("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1")', pgn) == [1, 2]


def test_a_bare_placement_may_have_black_in_check():
    assert chosen(
        'position("rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR")', "1. e4 f5 2. Qh5+ g6 *"
    ) == [1]


def test_material_agrees_with_python_chess():
    rng = random.Random(6)
    games = [random_game(rng, most_plies=260) for _ in range(25)]
    pgn = as_pgn(games)
    seen = [
        [(army(board, chess.WHITE), army(board, chess.BLACK)) for board in boards_of(game)] for game in games
    ]
    for _ in range(80):
        history = rng.choice(seen)
        a, b = rng.sample(rng.choice([rng.choice(history), history[-1]]), 2)
        side, fitting = rng.choice([("", {(a, b), (b, a)}), (', "white"', {(a, b)}), (', "black"', {(b, a)})])
        function, first = rng.choice([("material", 0), ("final_material", -1)])
        expected = [n for n, balances in enumerate(seen, 1) if fitting & set(balances[first:])]
        assert chosen(f'{function}("{a}v{b}"{side})', pgn) == expected


def test_openings_agree_with_python_chess():
    rng = random.Random(7)
    games = random_games(8, 200, most_plies=4)
    pgn = as_pgn(games)
    lines = [
        list(game.mainline_moves()) if game.board().fen() == chess.STARTING_FEN else [] for game in games
    ]
    for line in rng.sample([line for line in lines if line], 25):
        start = line[: rng.randint(1, len(line))]
        expected = [n for n, moves in enumerate(lines, 1) if moves[: len(start)] == start]
        assert chosen(f'opens("{chess.Board().variation_san(start)}")', pgn) == expected


@pytest.mark.parametrize(
    ("expression", "marked", "message"),
    [
        ("year > 1 and wite_elo > 2", "wite_elo", "did you mean 'white_elo'?"),
        ('white == "Müller" and\n  "é" == blak', "blak", "did you mean 'black'?"),
        ("white == Carlsen", "Carlsen", 'write "Carlsen" for a text'),
        ('materal("KvK")', "materal", "did you mean 'material'?"),
        ("position", "position", "is a function"),
        ('speed in ("blitz", "rapit")', '"rapit"', "did you mean 'rapid'?"),
        ('result == "*"', '"*"', "result is missing"),
        ("result == 1-0", "1-0", "put it in quotes"),
        ('white_elo > "2000"', '"2000"', "leave out the quotes"),
        ("date > 2024", "2024", "use year"),
        ("date > 2023-02-29", "2023-02-29", "not a day"),
        ("year == null", "null", "is missing"),
        ("year and valid", "year", "not a test"),
        ("(valid or fifty) + 1 > 0", "(valid or fifty)", "this is a test"),
        ("year ~ '19'", "year", "searches a text"),
        ('white ~ "a("', '"a("', "not a regular expression"),
        ("white ~ black", "black", "in quotes"),
        ("white in (black)", "black", "only constants"),
        ('white == "open', '"', "never closed"),
        ("1 < year < 3", "<", "expected an operator"),
        ("year $ 3", "$", "no meaning"),
        ("year > 1 / 0", "1 / 0", "divides by zero"),
        ("year > 99999999999999999999", "99999999999999999999", "too large"),
        ("(valid", "", "expected ')'"),
        ("", "", "the expression ends"),
        ("min(1) > 0", "min(1)", "number of arguments"),
        ('material("KRvQ")', '"KRvQ"', "such as KRPvKR"),
        ('material("KvK", "red")', '"red"', '"white" or "black"'),
        ('position("8/8/8/8/8/8/8/8")', '"8/8/8/8/8/8/8/8"', "no white king"),
        ('opens("1. e4 e5 2. Ke3")', '"1. e4 e5 2. Ke3"', "e3"),
        ('opens("")', '""', "expected moves"),
        ("valid and " * 50 + "nonsense" + " and valid" * 50, "nonsense", "no field"),
    ],
)
def test_a_mistake_gets_a_caret(expression, marked, message):
    first, line, carets, *_ = run("pgn-filter", "--where", expression, CLASSICS, code=2).err.splitlines()
    assert message in first
    assert line[carets.index("^") : len(carets)] == marked
    assert len(line) < 140


@pytest.mark.parametrize("part", ["(", "not ", "-", "abs(", "year + ", "year * "])
def test_deep_nesting_is_refused(part):
    assert (
        "nests more than 100 deep" in run("pgn-filter", "--where", part * 15000 + "1", CLASSICS, code=2).err
    )


def test_long_flat_expressions_are_fine():
    assert chosen(" or ".join(f"white_elo == {elo}" for elo in range(2000, 7000))) == [1]
    assert chosen(f"white_elo in ({', '.join(map(str, range(1800, 15000)))})") == [1]
    assert chosen("(" * 90 + "checkmate" + ")" * 90) == [3]


def test_any_run_of_words_is_answered_or_refused():
    rng = random.Random(9)
    words = "( ) ( ) , not and or in is missing == < ~ - * / 1 0.5 2024-01-01 'a'"
    words += " true player year date valid tag abs min é"
    for _ in range(200):
        expression = " ".join(rng.choices(words.split(), k=rng.randint(1, 6)))
        done = run("pgn-filter", "--count", f"--where= {expression}", FAULTY)
        assert done.code == 0 or (done.code == 2 and "^" in done.err), expression


def test_every_listed_field_and_function_can_be_used():
    listing = run("pgn-check", "--list-fields", code=0).out
    fields = re.findall(r"^  (\w+) +(?:boolean|integer|number|text|date|nested) ", listing, re.MULTILINE)
    calls = re.findall(r"^  (\w+\(.*?\))  ", listing, re.MULTILINE)
    assert {"player", "white_elo", "threefold", 'material("KRPvKR")'} <= {*fields, *calls}
    for term in fields + calls:
        assert len(chosen(f"{term} is missing or {term} is not missing", Path(FAULTY).read_bytes())) == 8
