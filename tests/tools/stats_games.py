"""A seeded archive with every kind of tag, draw, clock and fault that pgn-stats counts."""

import functools
import io
import json
import random

import chess.pgn
from conftest import CLASSICS, FAULTY, run
from games import as_pgn, random_games

TAGS = {
    "TimeControl": ["60+0", "180+2", "600", "10+0.1", "40/5400+30:1800", "-", "?", None],
    "Termination": ["Normal", "Time forfeit", "Ana won by resignation", "who knows", None],
    "ECO": ["B01", "C44", "?", None],
    "Opening": ["Scotch Game", 'Réti, "Anglo"', None],
    "Date": ["2024.01.05", "2024.02.11", "2023.??.??", "????.??.??", "1999.12.31"],
    "White": ["Ana", "Ben", "Çelik, Öz", "Ana Maria", "?"],
    "Black": ["Ana", "Ben", "Çelik, Öz", "Dev", "?"],
    "Round": ["1", "2", "?"],
}

SHUFFLE = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 "
ROOKS = '[FEN "r3k3/8/8/8/8/8/P7/4K2R w - - 98 80"]\n\n80. Rh2 Ra7 '
DRAWS = [
    SHUFFLE + "1/2-1/2",
    SHUFFLE + "5. e4 1/2-1/2",
    SHUFFLE + "5. Nf3 1/2-1/2",
    SHUFFLE + "5. e4 0-1",
    ROOKS + "1/2-1/2",
    ROOKS + "81. a3 1/2-1/2",
    ROOKS + "81. Rh3 1-0",
    '[FEN "4k3/8/8/8/8/8/4r3/4K3 w - - 0 1"]\n\n1. Kxe2 1/2-1/2',
]
CLOCKS = [
    "1. e4 { [%clk 0:03:00] } e5 { [%clk 0:03:00] } 2. Nf3 { [%eval 0.2] [%clk 0:02:51] } "
    "Nc6 {[%clk 0:02:58.4]} *",
    "1. e4 {[%clk 0:01:30]} e5 {[%clk 0:03:00]} 2. d4 {[%clk 0:01:25]} d5 {[%clk 0:02:55.25]} *",
    "{[%clk 0:09:00]} 1. e4 {fine} {[%clk 10:00:00]} (1. d4 {[%clk 0:00:01]}) e5 {d=9, tl=4500, s=1} "
    "2. d4 ;[%clk 2:58]\nd5 {[%clk 0:0x:00]} 3. c4 {[%clk 0:01:00]} {[%clk 0:00:07]} c5 {[%eval #3]} *",
]


@functools.cache
def legal_games():
    rng = random.Random(5)
    games = random_games(11, 120, most_plies=100, annotated=True)
    for game in games:
        for name, values in TAGS.items():
            if value := rng.choice(values):
                game.headers[name] = value.replace('"', '\\"')
        for name in ("WhiteElo", "BlackElo"):
            game.headers[name] = rng.choice([game.headers[name]] * 4 + ["?", "0"])
    written = [f'[Event "Written"]\n[TimeControl "180+2"]\n{text}\n\n' for text in DRAWS + CLOCKS]
    return as_pgn(games) + "".join(written) + CLASSICS.read_text() + "\n"


def archive():
    return (
        legal_games()
        + FAULTY.read_text()
        + '\n[Event "Other rules"]\n[Variant "Crazyhouse"]\n\n1. e4 1/2-1/2\n'
    )


@functools.cache
def parsed_games():
    text = io.StringIO(legal_games())
    return list(iter(lambda: chess.pgn.read_game(text), None))


def stats(*args, stdin=b""):
    return json.loads(run("pgn-stats", "--format", "json", *args, stdin=stdin, code=0).out)


def game(white, black, result, **tags):
    pairs = {"Event": "Match", "White": white, "Black": black, "Result": result, **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in pairs.items()) + f"\n{result}\n\n"
