"""Generated and mutated games, judged by python-chess too. PGNKIT_DIFFERENTIAL_GAMES sets how many."""

import os
import random

import chess
import chess.pgn
import pytest
from conftest import verdicts
from games import facts, pick_move

BATCH = 500
BATCHES = int(os.environ.get("PGNKIT_DIFFERENTIAL_GAMES", 3 * BATCH)) // BATCH


def crowded_start(rng):
    """Kings and rooks at home, pawns about to promote or pass one another, and sliders to pin with."""
    while True:
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if rng.random() < 0.5 else chess.Board()
        for square, piece in board.piece_map().items():
            if piece.piece_type not in (chess.KING, chess.ROOK) and (
                piece.piece_type != chess.PAWN or rng.random() < 0.5
            ):
                board.remove_piece_at(square)
        if rng.random() < 0.4:
            for color in chess.COLORS:
                board.remove_piece_at(board.king(color))
                board.set_piece_at(rng.randrange(16, 48), chess.Piece(chess.KING, color))
        for symbol in rng.choices("PPPppp" + "QRBNqrbn", k=rng.randint(2, 10)):
            square = rng.randrange(8, 56)
            if not board.piece_at(square):
                board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.castling_rights = board.clean_castling_rights()
        board.halfmove_clock = rng.choice([0, 0, 90, 140])
        if board.is_valid() and not board.is_game_over():
            return board


def doubtful_move(rng, board):
    """Text that is often nearly legal."""
    near = [move for move in board.pseudo_legal_moves if not board.is_legal(move)]
    if not near or rng.random() < 0.4:
        if rng.random() < 0.3:
            return rng.choice(["O-O", "O-O-O"])
        origin = rng.choice(list(chess.SquareSet(board.occupied_co[board.turn])))
        near = [chess.Move(origin, target) for target in board.attacks(origin)]
    move = rng.choice(near)
    file, target = chess.square_name(move.from_square)[0], chess.square_name(move.to_square)
    if board.piece_type_at(move.from_square) == chess.PAWN:
        return (
            (file + "x") * (file != target[0])
            + target
            + rng.choice(["", "=Q", "=N"] if target[1] in "18" else [""])
        )
    return board.piece_at(move.from_square).symbol().upper() + rng.choice(["", "", file]) + target


def make_case(rng):
    board = crowded_start(rng) if rng.random() < 0.8 else chess.Board()
    game = chess.pgn.Game()
    game.setup(board)
    words, node, fault = [], game, None
    while len(words) < 40 and not fault and any(board.legal_moves):
        words.append(doubtful_move(rng, board) if rng.random() < 0.03 else board.san(pick_move(rng, board)))
        try:
            node = node.add_variation(board.push_san(words[-1]))
        except chess.AmbiguousMoveError:
            fault = "ambiguous-move"
        except chess.IllegalMoveError:
            fault = "illegal-move"
    tags = "".join(f'[{name} "{value}"]\n' for name, value in game.headers.items())
    return f"{tags}\n{' '.join(words)} *\n\n", facts(game), [fault] if fault else []


@pytest.mark.parametrize("seed", range(BATCHES))
def test_no_difference_from_python_chess(seed):
    rng = random.Random(seed)
    cases = [make_case(rng) for _ in range(BATCH)]
    for (text, known, faults), record in zip(
        cases, verdicts("".join(case[0] for case in cases)), strict=True
    ):
        errors = [found["code"] for found in record["findings"] if found["severity"] == "error"]
        assert (errors, record) == (faults, {**record, **known}), text
    assert 0.2 < sum(bool(case[2]) for case in cases) / BATCH < 0.8
