"""Writes generated games as the common sources of PGN do, with their tags, spacing and comments."""

import random
import string
import textwrap
from collections.abc import Callable, Iterator

from .play import Game, play_games

Tags = dict[str, object]

# Enough plies that repeating them does not teach a branch predictor the whole file.
GAME_COUNT = 1000
OPENINGS = ["Sicilian Defense: Closed", "Queen's Pawn Game", "French Defense: Advance Variation"]


def _record(tags: Tags, movetext: str) -> str:
    tag_lines = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{tag_lines}\n{movetext} {tags['Result']}\n\n"


def _number(index: int, *, gap: str = " ", for_black: bool = False) -> str:
    if index % 2 == 0:
        return f"{index // 2 + 1}.{gap}"
    return f"{index // 2 + 1}...{gap}" if for_black else ""


def _line(moves: list[str], *, start: int = 0, gap: str = " ") -> str:
    return " ".join(
        _number(index, gap=gap, for_black=index == start) + move for index, move in enumerate(moves, start)
    )


def _clocked_moves(game: Game, rng: random.Random) -> Iterator[tuple[str, str]]:
    """Each move with its number, and the mover's clock after it."""
    seconds = [600, 600]
    for index, move in enumerate(game.moves):
        left = seconds[index % 2] = max(1, seconds[index % 2] - rng.randrange(12))
        yield _number(index, for_black=True) + move, f"0:{left // 60:02}:{left % 60:02}"


def _time_of_day(rng: random.Random) -> str:
    return f"{rng.randrange(24):02}:{rng.randrange(60):02}:{rng.randrange(60):02}"


def _common_tags(game: Game, rng: random.Random, event: str, site: str) -> Tags:
    return {
        "Event": event,
        "Site": site,
        "Date": f"{rng.randint(2015, 2025)}.{rng.randint(1, 12):02}.{rng.randint(1, 28):02}",
        "Round": rng.randint(1, 11),
        "White": f"player_{rng.randrange(5000)}",
        "Black": f"player_{rng.randrange(5000, 10000)}",
        "Result": game.result,
        "WhiteElo": rng.randint(900, 2800),
        "BlackElo": rng.randint(900, 2800),
        "ECO": f"{rng.choice('ABCDE')}{rng.randrange(100):02}",
    }


def _lichess_tags(game: Game, rng: random.Random) -> Tags:
    game_id = "".join(rng.choices(string.ascii_letters + string.digits, k=8))
    tags = _common_tags(game, rng, "Rated Rapid game", f"https://example.org/{game_id}")
    return tags | {
        "Round": "-",
        "UTCDate": tags["Date"],
        "UTCTime": _time_of_day(rng),
        "WhiteRatingDiff": f"{rng.randint(-9, 9):+}",
        "BlackRatingDiff": f"{rng.randint(-9, 9):+}",
        "Opening": rng.choice(OPENINGS),
        "TimeControl": "600+0",
        "Termination": "Normal",
    }


def _lichess_clocks(game: Game, rng: random.Random) -> str:
    return " ".join(f"{move} {{ [%clk {clock}] }}" for move, clock in _clocked_moves(game, rng))


def _otb(game: Game, rng: random.Random) -> str:
    movetext = textwrap.fill(_line(game.moves, gap=""), 80, break_on_hyphens=False)
    return _record(_common_tags(game, rng, "Spring Open", "Town Hall"), movetext)


def _lichess_plain(game: Game, rng: random.Random) -> str:
    return _record(_lichess_tags(game, rng) | {"Variant": "Standard"}, _line(game.moves))


def _lichess_clk(game: Game, rng: random.Random) -> str:
    return _record(_lichess_tags(game, rng), _lichess_clocks(game, rng))


def _engine(game: Game, rng: random.Random) -> str:
    tags = _common_tags(game, rng, "Engine Match", "Test Bench")
    tags |= {"TimeControl": "600+0", "PlyCount": len(game.moves), "Termination": "adjudication"}
    lines = []
    for index, (_, clock) in enumerate(_clocked_moves(game, rng)):
        search = f"ev={rng.gauss(0, 1):.2f}, d={rng.randint(15, 40)}, s={rng.randrange(40000)} kN/s"
        plan = " ".join(game.moves[index : index + 3])
        lines.append(f"{_number(index, gap='')}{game.moves[index]} {{ {search}, tl={clock}, pv={plan} }}")
    return _record(tags, "\n".join(lines))


def _chesscom(game: Game, rng: random.Random) -> str:
    tags = _common_tags(game, rng, "Live Chess", "Chess.com")
    tags |= {
        "Round": "-",
        "CurrentPosition": game.final_fen.rsplit(" ", 2)[0],
        "Timezone": "UTC",
        "ECOUrl": f"https://example.org/openings/{rng.choice(OPENINGS).replace(' ', '-')}",
        "UTCDate": tags["Date"],
        "UTCTime": _time_of_day(rng),
        "TimeControl": 600,
        "StartTime": _time_of_day(rng),
        "EndDate": tags["Date"],
        "EndTime": _time_of_day(rng),
        "Link": f"https://example.org/live/game/{rng.randrange(10**10)}",
    }
    moves = (f"{move} {{[%clk {clock}.{rng.randrange(10)}]}}" for move, clock in _clocked_moves(game, rng))
    return _record(tags, " ".join(moves))


def _chess960(game: Game, rng: random.Random) -> str:
    tags = _lichess_tags(game, rng) | {"FEN": game.start_fen, "SetUp": 1, "Variant": "Chess960"}
    del tags["ECO"], tags["Opening"]
    return _record(tags, _lichess_clocks(game, rng))


def _lichess_analysed(game: Game, rng: random.Random) -> str:
    parts = []
    for index, (move, clock) in enumerate(_clocked_moves(game, rng)):
        score = f"{rng.gauss(0, 2):.2f}"
        commands = f"{{ [%eval {score}] [%clk {clock}] }}"
        if better := game.alternatives.get(index):
            verdict = f"{{ (0.00 → {score}) Inaccuracy. {better[0]} was best. }}"
            parts.append(f"{move}?! {verdict} {commands} ({_line(better, start=index)})")
        else:
            parts.append(f"{move} {commands}")
    return _record(_lichess_tags(game, rng) | {"Annotator": "example.org"}, " ".join(parts))


STYLES: dict[str, Callable[[Game, random.Random], str]] = {
    "otb": _otb,
    "lichess-plain": _lichess_plain,
    "lichess-clk": _lichess_clk,
    "engine": _engine,
    "chesscom": _chesscom,
    "chess960": _chess960,
    "lichess-analysed": _lichess_analysed,
}


def generate(style: str, seed: int) -> str:
    rng = random.Random(seed)
    games = play_games(GAME_COUNT, seed, chess960=style == "chess960")
    return "".join(STYLES[style](game, rng) for game in games)
