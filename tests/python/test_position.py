import pickle
from xml.etree import ElementTree

import pytest
from pgnkit import Position
from support import annotated_games


def test_moves_and_fens_are_those_of_python_chess():
    for game in annotated_games()[:4]:
        board = game.board()
        position = Position(board.fen(), chess960=board.chess960)
        for move in game.mainline_moves():
            legal = sorted((board.san(each), board.uci(each)) for each in board.legal_moves)
            assert list(zip(position.legal_moves, position.legal_uci_moves, strict=True)) == legal
            position = position.play(board.uci(move))
            board.push(move)
            assert position.fen == board.fen()


def test_playing_leaves_a_position_as_it_was():
    start = Position()
    mate = start.play("1. f3 e5", "g2g4", "Qh4#")
    assert (mate.status, mate.turn, mate.legal_moves) == ("checkmate", "white", [])
    assert mate.moves == ["f3", "e5", "g4", "Qh4#"]
    assert (start.status, start.moves, str(start)[:15]) == ("in-play", [], "r n b q k b n r")
    assert {mate, Position(mate.fen)} == {eval(repr(mate))}


def test_a_pickle_keeps_the_history_that_repetition_needs():
    position = pickle.loads(pickle.dumps(Position().play("Nf3 Nf6 Ng1 Ng8 " * 3)))
    assert position.details["claims"][0]["rule"] == "threefold"
    assert position.play("Nf3 Nf6 Ng1 Ng8").status == "fivefold"


def test_what_cannot_be_played_is_explained():
    with pytest.raises(ValueError, match="knight"):
        Position().play("Ne5")
    with pytest.raises(ValueError, match="king"):
        Position("8/8/8/8/8/8/8/K7 w - - 0 1")
    with pytest.raises(ValueError, match="bad-fen"):
        Position("")


def test_a_notebook_gets_a_picture():
    assert ElementTree.fromstring(Position()._repr_svg_()).tag.endswith("svg")
    assert Position().svg(flipped=True) != Position().svg()
