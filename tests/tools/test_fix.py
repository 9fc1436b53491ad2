"""What pgn-fix repairs, and what it must leave alone."""

import io
import random
import re

import chess.pgn
import pytest
from conftest import CLASSICS, run, verdicts
from games import as_pgn, random_games


def game(moves, result="*", more=""):
    roster = '[Event "E"]\n[Site "S"]\n[Date "2024.03.09"]\n[Round "1"]\n[White "W"]\n[Black "B"]\n'
    return f'{roster}[Result "{result}"]\n{more}\n{moves}\n\n'


def fixed(pgn, *args, code=0):
    """The output, which a second run must leave as it is."""
    done = run("pgn-fix", *args, stdin=pgn, code=code)
    assert "could not be confirmed" not in done.err
    assert run("pgn-fix", *args, stdin=done.raw, code=code).raw == done.raw
    return done.raw if isinstance(pgn, bytes) else done.out


KNIGHTS = "1. d4 d5 2. Nf3 Nf6"


@pytest.mark.parametrize(
    ("written", "due"),
    [
        ("1. e4+ f5 2. ef5 Nxc6 3. Qh5# g6 *", "1. e4 f5 2. exf5 Nc6 3. Qh5+ g6 *"),
        ("1. e4 f6 2. Qh5 + g6 *", "1. e4 f6 2. Qh5+ g6 *"),
        ("1. e2-e4, e7e5 2. ♘f3 Nb8c6 3. Bc4 Bc5 4.0-0! *", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4.O-O! *"),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. (=) Qxd6+- *", "1. e4 a6 2. e5 d5 3. exd6 {(=)} Qxd6 $18 *"),
        ("1) e4 1. … e5 2 Nf3 Nc6 Bb5 (Bc4) *", "1. e4 1... e5 2. Nf3 Nc6 3. Bb5 (3. Bc4) *"),
        ("1. e4 e5 7. Nf3 Nc6 3. Bb5 *", "1. e4 e5 2. Nf3 Nc6 3. Bb5 *"),
        ("1.\u00a0e4 e5 {a\u00a0b}", "1. e4 e5 {a\u00a0b} *"),
        ("1. e4 ; best by test", "1. e4 ; best by test\n*"),
        (f"{KNIGHTS} 3. Nd2 e6 4. Ne5 *", f"{KNIGHTS} 3. Nbd2 e6 4. Ne5 *"),
        (f"{KNIGHTS} 3. c4 (3. Nd2 e6 4. f3) *", f"{KNIGHTS} 3. c4 (3. Nfd2 e6 4. f3) *"),
        (f"{KNIGHTS} 3. Nd2 Nd7 4. f3 Ne4 *", f"{KNIGHTS} 3. Nfd2 Nbd7 4. f3 Ne4 *"),
    ],
)
def test_repairs_movetext(written, due):
    assert fixed(game(written)) == game(due)


@pytest.mark.parametrize(
    ("written", "due"),
    [
        (game("1. f3 e5 2. g4 Qh4+ 1-0", "1-0"), game("1. f3 e5 2. g4 Qh4# 0-1", "0-1")),
        (game("1. e4 ½-½", "?"), game("1. e4 1/2-1/2", "1/2-1/2")),
        (game("1. e4", "1:0"), game("1. e4 1-0", "1-0")),
        (game("1. e4 *").replace('[Round "1"]\n', ""), game("1. e4 *").replace('Round "1"', 'Round "?"')),
        (game("1. e4 *").replace("2024.03.09", "2024-3-9").replace("[White", "[WHITE"), game("1. e4 *")),
        (game("1. e4 *").replace('"W"', "“W”").replace('"B"', "B"), game("1. e4 *")),
        (game("*", more='[A "the "Mill" C:\\"]\n'), game("*", more='[A "the \\"Mill\\" C:\\\\"]\n')),
        (game("1. e4 *", more='[PlyCount "0"]\n'), game("1. e4 *", more='[PlyCount "1"]\n')),
    ],
)
def test_repairs_tags_and_results(written, due):
    assert fixed(written) == due


@pytest.mark.parametrize(
    "pgn",
    [
        game("1.e4   e5!? {a}\tNf3 {b} Nc6 $1 *")
        .replace("Nf3", "2.Nf3")
        .replace('[Site "S"]', '[Site  "S" ]'),
        "\ufeff" + game("1. e4 *"),
        game("1. e4 e5 3. Nf3+ Nc6 4. Bb5 *"),
        game("1. e4 e5 2.", "1-0"),
        game("1. e4 e5", "1-0", '[PlyCount "40"]\n'),
        game("1. e4 0-0", "0-0"),
        game("1. f3 e5 2. g4 Qh4# 1-0", "1-0", '[Variant "Antichess"]\n'),
        game("1. e4 *").replace("2024.03.09", "03/04/2024"),
        game("1. e4 *").replace('"S"', '"https://lichess.org/abcdefgh"').replace('[Round "1"]\n', ""),
        "",
    ],
)
def test_leaves_layout_and_doubts_alone(pgn):
    assert fixed(pgn) == pgn


@pytest.mark.parametrize(
    "pgn",
    [
        game(f"{KNIGHTS} 3. Nd2 e6+ *"),
        game(f"{KNIGHTS} 5. Nd2 e6 6. Ne5 *"),
        game("1. e2e4 e5 2. Nf4 *"),
        game("1. e4 0-1", "1-0"),
        game("1. e4 {open *"),
        game("1. f3 e5 2. g4 Qh4# 1-0", "1-0", '[Termination "Rules infraction"]\n'),
    ],
)
def test_a_game_that_would_stay_faulty_is_not_touched(pgn):
    assert fixed(pgn + game("1. e4+ *"), code=1) == pgn + game("1. e4 *")


def test_a_block_of_tags_that_reads_as_two_games_is_not_touched():
    pgn = '[Site "A"]\n[Round "1"]\n[Site "B"]\n[Result "*"]\n\n1. e4 *\n'
    done = run("pgn-fix", stdin=pgn, code=0)
    assert done.out == pgn
    assert done.err.count("could not be confirmed") == 2


def test_an_allowed_error_does_not_hold_back_repairs():
    assert fixed(game("1. e4+ 0-1", "1-0"), "--allow", "result-mismatch") == game("1. e4 0-1", "1-0")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_new_lines_end_as_the_old_ones_do(end):
    output = fixed(f"{{Intro}} 1. e4{end}e5 1-0{end}")
    assert output.startswith(f'[Event "?"]{end}[Site "?"]{end}')
    assert output.endswith(f'[Result "1-0"]{end}{end}{{Intro}} 1. e4{end}e5 1-0{end}')


def test_recodes_western_text_only():
    western = game("1. e4 {“grün”} *").replace('"W"', '"Réti"')
    assert fixed(western.encode("cp1252")) == western.encode()
    russian = game("1. e4 {Таль, М.} *")
    assert fixed(russian.encode("cp1251")) == russian.encode("cp1251")
    assert run("pgn-fix", "--encoding", "cp1251", stdin=russian.encode("cp1251")).out == russian


def test_translates_piece_letters():
    done = run("pgn-fix", "--piece-letters", "fr", stdin=game("1. e4 Cf6 2. Re2 Tg8 *"), code=0)
    assert done.out == game("1. e4 Nf6 2. Ke2 Rg8 *")


def test_options_choose_repairs_and_games():
    pgn = game("1. e2e4 e5+ *")
    assert fixed(pgn, "--only", "mark") == game("1. e2e4 e5 *")
    assert fixed(pgn, "--skip", "mark") == game("1. e4 e5+ *")
    assert fixed(pgn + game("1. d2d4 *"), "--where", "plies == 1") == pgn + game("1. d4 *")


@pytest.mark.parametrize(
    ("written", "due"),
    [
        ("1. e4 e5 2. Nf4! Nc6 3. Nxe5 *", "1. e4 e5 2. Nf3! {guessed; the score has Nf4} Nc6 3. Nxe5 *"),
        ("1. e4 e5 2. Ke4 *", "1. e4 e5 {guessed to be the board's result signal: 2. Ke4} *"),
        (
            f"{KNIGHTS} 3. Nd2 *",
            f"{KNIGHTS} 3. Nbd2 {{guessed; the score has Nd2; also possible: 3. Nfd2 instead of Nd2}} *",
        ),
    ],
)
def test_guesses_only_on_request_and_keeps_the_written_move(written, due):
    assert fixed(game(written), code=1) == game(written)
    assert fixed(game(written), "--guess") == game(due)


def test_sound_games_pass_through():
    assert fixed(CLASSICS.read_bytes()) == CLASSICS.read_bytes()


HARMLESS = [
    (r"O-O(?!-)", "0-0"),
    (r"(?<=[1-8])[+#]", ""),
    (r"(?<=[NBRQK])x", ""),
    (r"(?<=[a-h][1-8]) ", "+ "),
    (r"(?<=[a-h][1-8]) ", ",\u00a0"),
    (r"(?<=[18])=", ""),
    (r"N(?=[a-h][1-8])", "♘"),
    (r"(?<= )\d+\. ", ""),
    (r"(?<= )\d(?=\. )", "77"),
    (r"\$18\b", "+-"),
    (r"\[(Site|Round) .*\n", ""),
    (r'(?<=\[White )"(.*)"', r"\1"),
]


def scrambled(rng, pgn):
    for pattern, dialect in HARMLESS:
        pgn = re.sub(
            pattern, lambda match, new=dialect: match.expand(new) if rng.random() < 0.1 else match[0], pgn
        )
    return pgn


def move_trees(pgn):
    """As python-chess reads them."""
    stream = io.StringIO(pgn)
    games = iter(lambda: chess.pgn.read_game(stream), None)
    return [
        each.accept(chess.pgn.StringExporter(headers=False, comments=False)).rsplit(None, 1)[0]
        for each in games
    ]


def test_the_moves_of_a_legal_game_never_change():
    clean = as_pgn(random_games(7, 80, annotated=True, most_plies=80))
    dirty = scrambled(random.Random(7), clean)
    output = fixed(dirty)
    assert output != dirty
    assert move_trees(output) == move_trees(clean)
    assert run("pgn-fix", "-j", 3, stdin=dirty * 8).out == output * 8


@pytest.mark.parametrize("options", [[], ["--guess"]])
def test_whatever_is_reported_as_fixed_passes_the_check(options, tmp_path):
    rng = random.Random(11)
    texts = [as_pgn([each]) for each in random_games(11, 40, annotated=True, most_plies=50)]
    damaged = ""
    for text in texts * 25:
        dirty = scrambled(rng, text)
        at = rng.randrange(dirty.index("\n\n") + 2, len(dirty) - 2)
        damaged += dirty[:at] + rng.choice(["", *"abch148NRx+=.,!() \n"]) + dirty[at + rng.randrange(2) :]

    done = run("pgn-fix", *options, "--log", "log.ndjson", stdin=damaged, code=1)
    reported = {int(index) for index in re.findall(r'"index":(\d+)', (tmp_path / "log.ndjson").read_text())}
    before, after = verdicts(damaged), verdicts(done.raw)
    assert len(before) == len(after)
    assert len(reported) > 300
    assert all(after[index - 1]["valid"] for index in reported)
    assert f"{sum(not record['valid'] for record in after)} still faulty" in done.err

    def lines(pgn):
        return [record["uci"] for record in run("pgn-convert", "--fields", "uci", stdin=pgn).records]

    for old, old_line, new_line in zip(before, lines(damaged), lines(done.raw), strict=True):
        assert not old["valid"] or old_line == new_line
    assert run("pgn-fix", *options, stdin=done.raw).raw == done.raw
