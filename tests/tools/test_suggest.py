"""pgn-check --suggest."""

import random

import chess
import pytest
from conftest import run, verdicts
from games import random_games


def suggestions(pgn):
    return verdicts(pgn, "--suggest")[0]["suggestions"]


@pytest.mark.parametrize(
    ("pgn", "first"),
    [
        ("1. e4 e5 2. Nf4 Nc6 3. Nxe5 *", "2. Nf3 instead of Nf4"),
        ("1. e4 e5 2. Nf9 Nc6 *", "2. Nf3 instead of Nf9"),
        ("1. d4 d5 2. Nc3 Nc6 3. 54 dxe4 *", "3. e4 instead of 54"),
        ("1. e4 e5 2. Nh3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. Nxe5 *", "2. Nf3 instead of Nh3"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Ne5 *", "3. Nbd2 instead of Nd2"),
        ("1. e4 d6 2. Bb4+ c6 *", "2. Bb5+ instead of Bb4+"),
        ("1. e4 e5 (1... c5 2. Nf3 d3 3. d4 d5) 2. Nf3 *", "2... d6 instead of d3"),
        ("1. e4 e5 2. Nf3 Nf3 Nc6 3. Bb5 a6 *", "2... Nf3 is one move too many"),
        ("1. e4 e5 2. Nf3 3. Bb5 a6 4. Ba4 Nd4 5. O-O f6 *", "2... Nc6 was left out"),
        ("1. e4 e5 2. Nf3 Kd5 1-0", "2... Kd5 was not played, but told an electronic board the result"),
        ("1. d4 d5 2. Ke4 Ke5 1/2-1/2", "2. Ke4 Ke5 was not played, but told an electronic board the result"),
    ],
)
def test_the_likeliest_correction_comes_first(pgn, first):
    assert suggestions(pgn)[0]["message"] == first
    assert run("pgn-check", "--suggest", stdin=pgn, code=1).out.split("  perhaps ")[1].startswith(first)


def test_a_suggestion_names_its_finding_and_place():
    best = suggestions("1. e4+ e5\n2. Nh3 Nc6\n3. Nxe5 *")[0]
    due = {
        "finding": 1,
        "action": "replace",
        "ply": 3,
        "line": 2,
        "column": 4,
        "written": "Nh3",
        "move": "Nf3",
    }
    assert due.items() <= best.items()


def test_nothing_is_suggested_without_cause_or_cure():
    assert suggestions("1. e4 *") == []
    assert suggestions("1. e5 e5 2. Ke5 Ke5 3. Qa8 Qa1 *") == []
    assert "suggestions" not in verdicts("1. e5 *")[0]


def test_suggestions_make_the_game_legal_and_include_the_true_move():
    rng = random.Random(5)
    cases = []
    for game in random_games(5, 120, most_plies=60):
        board = game.board()
        if board.chess960:
            continue
        words = [board.san_and_push(move) for move in game.mainline_moves()]
        ply = rng.randrange(len(words))
        typo = "".join(rng.choice("12345678") if letter.isdigit() else letter for letter in words[ply])
        cases.append(([*words[:ply], typo, *words[ply + 1 :]], (ply + 1, words[ply])))
    records = verdicts("".join(f'[Event "?"]\n\n{" ".join(words)} *\n\n' for words, _ in cases), "--suggest")

    hits = []
    for (words, truth), record in zip(cases, records, strict=True):
        if not record["valid"]:
            hits.append(truth in [(each["ply"], each["move"]) for each in record["suggestions"][:3]])
        for each in (each for each in record["suggestions"] if each["action"] == "replace"):
            board = chess.Board()
            for word in [*words[: each["ply"] - 1], each["move"], *words[each["ply"] :]]:
                board.push_san(word)
    assert len(hits) > 40
    assert sum(hits) >= 0.8 * len(hits)


def test_the_search_gives_up_on_a_huge_game():
    shuffle = "Nf3 Nf6 Ng1 Ng8 " * 50_000
    assert (
        "reached its limit"
        in run("pgn-check", "--suggest", stdin=f"e4 e5 d4 d5 a9 h6 {shuffle} Ke5 Qa1 *", code=1).out
    )
    branching = "e4 e5 Nc3 Nc6 " + "Ne2 Ne7 Nc3 Nc6 " * 50_000 + "Ke5 *"
    assert run("pgn-fix", "-q", stdin=branching, code=1).out == branching
