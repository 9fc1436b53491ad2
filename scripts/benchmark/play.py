"""Plays seeded games whose mix of moves is near that of real ones.

Uniformly random games would mislead: their kings wander, and they rarely castle or trade.
"""

import functools
import random
from dataclasses import dataclass

import chess

ROLE_WEIGHTS = {
    chess.PAWN: 3.0,
    chess.KNIGHT: 3.0,
    chess.BISHOP: 2.0,
    chess.ROOK: 1.5,
    chess.QUEEN: 1.0,
    chess.KING: 1.0,
}
OPENING_MOVES = 12


@dataclass(frozen=True)
class Game:
    start_fen: str
    final_fen: str
    moves: list[str]
    alternatives: dict[int, list[str]]  # lines that could replace the move at an index
    result: str


def _weight(board: chess.Board, move: chess.Move) -> float:
    if board.is_castling(move):
        return 60
    if move.promotion:
        return 60 if move.promotion == chess.QUEEN else 0.5
    role = board.piece_type_at(move.from_square) or chess.PAWN
    if victim := board.piece_type_at(move.to_square):
        return 30 if victim >= role else 3
    if board.fullmove_number <= OPENING_MOVES and role in (chess.KING, chess.ROOK):
        return 0.05
    return ROLE_WEIGHTS[role]


def _play_move(board: chess.Board, rng: random.Random) -> str:
    moves = list(board.legal_moves)
    [move] = rng.choices(moves, [_weight(board, move) for move in moves])
    return board.san_and_push(move)


def _side_line(start: chess.Board, rng: random.Random) -> list[str]:
    board = start.copy(stack=False)
    return [_play_move(board, rng) for _ in range(rng.randint(4, 10)) if not board.is_game_over()]


def _result(board: chess.Board, rng: random.Random) -> str:
    if board.is_game_over():
        return board.result()
    wins = {"1-0": chess.WHITE, "0-1": chess.BLACK}
    possible = [result for result, side in wins.items() if not board.has_insufficient_material(side)]
    return rng.choice([*possible, *possible, "1/2-1/2"])


def _play_game(board: chess.Board, rng: random.Random) -> Game:
    start_fen = board.fen()
    length = int(rng.triangular(20, 160, 55))
    moves: list[str] = []
    alternatives = {}
    while len(moves) < length and not board.is_game_over():
        if rng.random() < 0.05:
            alternatives[len(moves)] = _side_line(board, rng)
        moves.append(_play_move(board, rng))
    return Game(start_fen, board.fen(), moves, alternatives, _result(board, rng))


@functools.cache
def play_games(count: int, seed: int, *, chess960: bool) -> list[Game]:
    rng = random.Random(seed)
    return [
        _play_game(chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board(), rng)
        for _ in range(count)
    ]
