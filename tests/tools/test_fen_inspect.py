"""fen-inspect, with python-chess as the judge where it can be."""

from pathlib import Path
from xml.etree import ElementTree as ET

import chess
import pytest
from conftest import run
from games import random_games

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
ROOK_ENDING = "6k1/5ppp/8/8/8/8/8/R3K3 w - - {} 90"


def inspect(*args, **options):
    return run("fen-inspect", "--format", "json", "--budget", 2000, *args, code=0, **options).records[0]


@pytest.mark.parametrize("game", random_games(6, 24), ids=range(24))
def test_facts_agree_with_python_chess(game):
    start, board = game.board(), game.end().board()
    got = inspect(
        start.fen(), "--moves", start.variation_san(game.mainline_moves()), *["--chess960"] * board.chess960
    )
    assert got["fen"] == board.fen()
    assert got["board"] == str(board).replace(" ", "").split()
    assert {m["san"]: m["uci"] for m in got["legal_moves"]} == {
        board.san(m): board.uci(m) for m in board.legal_moves
    }
    assert got["checkers"] == [chess.square_name(square) for square in board.checkers()]
    pinned = {square for square, piece in board.piece_map().items() if board.is_pinned(piece.color, square)}
    assert {chess.parse_square(pin["piece"]) for pin in got["pins"]} == pinned
    assert got["material"]["black"]["pawn"] == len(board.pieces(chess.PAWN, chess.BLACK))
    if got["status"] in {"in-play", "check"}:
        assert bool(got["claims"]) == board.can_claim_draw()


def test_a_fen_works_quoted_or_not_or_piped():
    wanted = inspect(KIWIPETE)
    assert inspect(*KIWIPETE.split()) == wanted
    assert inspect(f'"{KIWIPETE}"\n') == wanted
    assert inspect(stdin=f"# Kiwipete\r\n{KIWIPETE} ;D1 48\r\n") == wanted
    assert inspect("--moves", "e4") == inspect("start", "--moves", "e2e4")


def test_pins_of_both_sides_name_their_pinner():
    assert inspect("4k3/3n4/8/1B6/1b6/8/3N4/4K3 w - -")["pins"] == [
        {"color": "white", "piece": "d2", "by": "b4"},
        {"color": "black", "piece": "d7", "by": "b5"},
    ]


@pytest.mark.parametrize(
    ("fen", "moves", "status", "words"),
    [
        ("start", "f3 e5 g4 Qh4 0-1", "checkmate", "Black has won"),
        ("start", "e4 f5 Qh5", "check", "from the queen on h5"),
        ("7k/5Q2/8/8/8/8/8/K7 b - -", "", "stalemate", "Black is stalemated"),
        ("7k/8/8/8/8/8/8/KN6 b - -", "", "insufficient-material", "the material to mate"),
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -", "", "dead-position", "a dead position"),
        ("start", SHUFFLE * 4, "fivefold", "fivefold repetition after ply 16"),
        ("start", SHUFFLE * 4 + "e4", "fivefold", "fivefold repetition after ply 16"),
        (ROOK_ENDING.format(150), "", "seventyfive", "75-move rule"),
        (ROOK_ENDING.format(149), "Ra7", "seventyfive", "75-move rule after ply 1"),
        (ROOK_ENDING.format(149), "Ra8", "checkmate", "White has won"),
    ],
)
def test_status(fen, moves, status, words):
    got = inspect(fen, "--moves", moves)
    assert (got["status"], got["claims"]) == (status, [])
    assert words in run("fen-inspect", fen, "--moves", moves, "--budget", 2000, code=0).out


def test_a_draw_is_claimed_as_the_board_stands_or_by_declaring_a_move():
    assert inspect("start", "--moves", SHUFFLE * 2)["claims"] == [{"rule": "threefold", "by_playing": []}]
    assert inspect("start", "--moves", SHUFFLE + "Nf3 Nf6 Ng1")["claims"] == [
        {"rule": "threefold", "by_playing": ["Ng8"]}
    ]
    assert inspect("start", "--moves", SHUFFLE * 2 + "e4")["claims"] == []
    assert inspect(ROOK_ENDING.format(100))["claims"] == [{"rule": "fifty", "by_playing": []}]
    declared = inspect(ROOK_ENDING.format(99))["claims"][0]["by_playing"]
    assert "Ra7" in declared
    assert "Ra8#" not in declared


@pytest.mark.parametrize(
    ("args", "nodes"),
    [
        (["start", "--perft", 0], 1),
        (["start", "--perft", 5, "-j1"], 4865609),
        (["start", "--perft", 5, "-j3"], 4865609),
        ([KIWIPETE, "--perft", 4], 4085603),
        (["8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", "--perft", 5], 674624),
        (
            ["bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", "--chess960", "--perft", 4],
            326672,
        ),
        (["--moves", "f3 e5 g4 Qh4", "--perft", 3, "--divide"], 0),
    ],
)
def test_perft_gives_the_published_counts(args, nodes):
    assert run("fen-inspect", *args, code=0).out == f"{nodes}\n"


def test_divide_counts_under_each_move():
    board, wanted = chess.Board(KIWIPETE), {}
    for move in board.legal_moves:
        board.push(move)
        wanted[move.uci()] = board.legal_moves.count()
        board.pop()
    assert inspect(KIWIPETE, "--perft", 2, "--divide") == {"depth": 2, "nodes": 2039, "divide": wanted}
    lines = run("fen-inspect", KIWIPETE, "--perft", 2, "--divide").out.splitlines()
    assert lines == [*(f"{uci}: {nodes}" for uci, nodes in sorted(wanted.items())), "", "2039"]


def test_svg_puts_each_piece_on_its_square():
    def shapes(*args):
        run("fen-inspect", "start", "--moves", "f3 e5 g4 Qh4", "-o", "board.svg", *args, code=0)
        return {
            node.get("class"): node.get("transform")
            for node in ET.parse("board.svg").iter()
            if node.get("class")
        }

    drawn = shapes()
    assert len(drawn.keys() - {"light", "dark", "last-move", "check"}) == 32 == len(drawn) - 4
    assert drawn["black queen h4"] == "translate(736 436)"
    assert shapes("--flip")["black queen h4"] == "translate(36 336)"


def test_an_unreachable_position_is_analysed_with_a_warning():
    done = run("fen-inspect", "4k3/8/3N1N2/8/8/8/8/4K3 b - - 0 1", "--perft", 1, code=0)
    assert done.out == "3\n"
    assert "warning[unreachable/impossible-check]" in done.err


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["8/8/8/8/8/8/8/4K3 w - -"], 1, "there is no black king"),
        ([chess.STARTING_FEN, "e4"], 1, "extra-field"),
        (["start", "--moves", "e4 e5 Ke3"], 1, "--moves:1:7: error[illegal-move"),
        ([], 2, "give a FEN"),
        (["start", "--divide"], 2, "--perft"),
        (["start", "--perft", "99"], 2, "from 0 to 32"),
        (["start", "--perft", "1", "--svg"], 2, "not SVG"),
        (["kept.txt"], 2, "that is a file"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_output_alone(args, code, words):
    Path("kept.txt").write_text("old")
    Path("out.txt").write_text("old")
    assert words in run("fen-inspect", "-q", "-o", "out.txt", *args, code=code).err
    assert sorted(path.read_text() for path in Path().iterdir()) == ["old", "old"]


def test_several_piped_positions_are_refused():
    assert "several positions" in run("fen-inspect", stdin=f"{KIWIPETE}\n" * 2, code=2).err


def test_a_long_mating_line_is_shown_only_where_one_side_cannot_mate():
    assert "White can mate if both sides help\n" in run("fen-inspect", "r3k3/8/8/8/8/8/P7/4K3 w - -").out
    assert "White can mate if both sides help: 1." in run("fen-inspect", "4k3/8/8/8/8/8/P7/4K3 w - -").out
