"""Games as people and programs really write them give the clean verdict."""

import random
import re

import chess
import pytest
from conftest import verdicts
from games import facts, random_games

LETTERS = {
    "de": "SLTDK",
    "fr": "CFTDR",
    "es": "CATDR",
    "nl": "PLTDK",
    "pl": "SGWHK",
    "ru": ["К", "С", "Л", "Ф", "Кр"],
}
GLYPHS = [
    "!",
    "?!",
    "!!",
    " !?",
    " $14",
    "$1",
    " +-",
    " +/=",
    "±",
    " ∞",
    " =",
    " (=)",
    ",",
    " {note}",
    "{[%clk 0:01:00]}",
]
RESULTS = {
    "1-0": ["1–0", "1 - 0", "1:0"],
    "0-1": ["0—1", "0 - 1", "0:1"],
    "1/2-1/2": ["½-½", "½ – ½", "1/2", "0.5-0.5"],
}


def respell_move(rng, board, move, pieces):
    san = board.san(move)
    mark = rng.choice(["", san[-1], {"+": "†", "#": "++"}.get(san[-1])]) if san[-1] in "+#" else ""
    san = san.rstrip("+#")
    if board.is_castling(move):
        return san.replace("O", rng.choice("O0o")).replace("-", rng.choice("-–‑")) + mark
    letter = san[0] if san[0].isupper() else ""
    origin, target = move.uci()[:2], move.uci()[2:4]
    form = rng.randrange(6)
    if form == 0:
        return move.uci() + mark
    if form == 1:
        san = (
            letter
            + origin
            + ("x" if "x" in san else rng.choice(["-", "", "–"]))
            + target
            + san.partition(target)[2][-2:] * bool(move.promotion)
        )
    san = san.replace("x", rng.choice(["x", "x", "", ":", "×"]))
    if move.promotion:
        san = san[:-2] + rng.choice(["={}", "{}", "({})", "/{}"]).format(san[-1])
    san = re.sub("[NBRQK]", lambda found: pieces["NBRQK".index(found[0])], san)
    return san + mark + (rng.choice(["", " e.p.", "e.p.", " ep"]) if board.is_en_passant(move) else "")


def respell_tag(rng, name, value):
    name = rng.choice([name, name, name.upper(), name.lower()])
    return rng.choice(
        ['[{} "{}"]', '[{} "{}"]', '[ {}  "{}" ]', "[{} “{}”]", "[{} '{}']", '  [{}"{}"]']
    ).format(name, value)


def respell(rng, game, language):
    pieces = LETTERS[language] if language else rng.choice(["NBRQK", "♘♗♖♕♔", "♞♝♜♛♚"])
    board = game.board()
    words = []
    for move in game.mainline_moves():
        number = ""
        if rng.random() < (0.8 if board.turn == chess.WHITE else 0.2):
            dots = [". ", ".", " ", " . "] if board.turn == chess.WHITE else ["... ", "…", ". ... ", ".."]
            number = str(board.fullmove_number) + rng.choice(dots)
        words.append(
            number
            + respell_move(rng, board, move, pieces)
            + (rng.choice(GLYPHS) if rng.random() < 0.2 else "")
        )
        board.push(move)
    result = game.headers["Result"]
    words.append(rng.choice([result, "", *RESULTS.get(result, [])]))
    moves = "".join(word + rng.choice([" "] * 5 + ["\n", "\u00a0", "  ", "\t", "\u2009"]) for word in words)

    tags = rng.choice(["\n", "\n\n", " "]).join(respell_tag(rng, *tag) for tag in game.headers.items())
    lead = rng.choice(["", "", "\ufeff", "\n", "; board one\n", "% saved by a script\n"])
    text = lead + tags + rng.choice(["\n\n", "\n", "\n\n\n"]) + moves + rng.choice(["\n", "\n\n", "\n\x1a"])
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    try:
        return text.encode(rng.choice(["utf-8", "cp1252"]))
    except UnicodeEncodeError:
        return text.encode()


@pytest.mark.parametrize("language", [None, "", *LETTERS])
def test_respelt_games_get_the_clean_verdict(language, request):
    seed = request.node.name
    rng = random.Random(seed)
    games = random_games(seed, 60, most_plies=200)
    pgn = b"".join(respell(rng, game, language) for game in games)
    for game, record in zip(
        games, verdicts(pgn, *(["--piece-letters", language] if language else [])), strict=True
    ):
        assert [found for found in record["findings"] if found["code"] != "unwinnable"] == []
        assert record == {**record, **facts(game)}
        assert list(record["tags"].values()) == list(game.headers.values())


@pytest.mark.parametrize(
    ("move", "language"), [("Sf3", "de"), ("Cf3", "fr"), ("Pf3", "nl"), ("Кf3", "ru"), ("Dh5", "de")]
)
def test_a_foreign_piece_letter_is_an_error_that_names_the_option(move, language):
    (record,) = verdicts(f"1. e4 e5 2. {move} *")
    (finding,) = record["findings"]
    assert (record["plies"], finding["reason"], finding["move"]) == (2, "foreign-piece", move)
    assert re.search(rf"--piece-letters .*\b{language}\b", finding["remedy"])


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 e5 2. N f3",
        "1. e4 e5 2. Nf33",
        "1. e4 e5 2. ?f3",
        "1. e4 e5 ♘ 2. Nf3",
        "1. e4 ? e5 2. □f3",
        "1. e4 e5 2. N\u00a0f3",
        "1. e4 e5 2. N\nf3",
        "1. e4 e5 2. D f3",
        "1. Nf9 e5 2. Nf3",
        "1. e4 e5 2. Nf3 wins",
        "1. e4 e5 2. Nf3 <Nc6>",
    ],
)
def test_no_word_is_skipped_or_half_read(moves):
    assert verdicts(moves + " Nc6 *")[0]["valid"] is False


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("1. e4 e5\n\n1. d4\n", [2, 1]),
        ("1. e4 {oops *\n1. d4 d5 *\n", [1, 2]),
        ("1) e4 e5 2) ♘ f3 1-0", [3]),
        ("1. Pe4 Pe5 *", [2]),
        ('[Event "a"]\n\n1. e4\n\nSecond round\n\n[Event "b"]\n\n1. d4 d5', [1, 2]),
        ('1. Round\n\nGame 1: [Event "a"] 1. e4 * [Event "b"] 1. d4 d5 *', [1, 2]),
        ('[Event "a"] 1. e4 {oops *\n[Event "b"] 1. d4 d5 *', [1, 2]),
        ('[ECO "A00"]\n[Opening "x"]\n\n[Site "y"]\n[ECO "A01"]\n\n1. b3 *', [0, 1]),
        ('[Result "+/-"]\n\n+/-\n\n[Result "0-0"]\n\n1. e4 e5 0-0', [0, 2]),
        ('[Event "a"]<br />[Site "b"]<br /><br />1.&nbsp;e4<br>e5 *', [2]),
        ('[FEN "4k3/8/8/8/8/8/8/R3K3\u00a0w – – 0 1"]\n1. Ra8+ *', [1]),
        ('[Event "a"]\n\nAna against Ben\nin the final\n\n1. e4 *', [1]),
        ('[Result "1-0"] ; it ended 1-0\n1. e4 1-0', [1]),
        ("1. e4 *\n\nSmith - Jones: 1. d4 d5 2. c4 0-1", [1, 3]),
        ('Sicilian: 1. e4 c5 2. Nf3\n\n[Event "a"]\n[Event "a"]\n\n1. e4 *', [1]),
        ("1- e4 e5 2: Nf3 Nс6 (1-0)\n1: e4 f5 2. Qh5ch &frac12;-&frac12;", [4, 3]),
        ("", []),
    ],
)
def test_games_are_told_apart(text, plies):
    assert [record["plies"] for record in verdicts(text)] == plies


@pytest.mark.parametrize(
    "tag",
    [
        "[Site Town Hall]",
        '[site: "Town Hall"]',
        "[Site &quot;Town Hall&quot;]",
        '[Site "Town Hall]',
        '[Site "Town Hall"',
        '[Site "Town\nHall"]',
        '[Site\n"Town Hall"\n]',
        "[Site „Town Hall“]",
    ],
)
def test_a_loosely_written_tag_keeps_its_value(tag):
    (record,) = verdicts(f'[Event "a"]\n{tag}\n[Round "1"]\n\n1. e4 *')
    assert (record["tags"], record["findings"]) == ({"Event": "a", "Site": "Town Hall", "Round": "1"}, [])
