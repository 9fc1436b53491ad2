"""Seeded legal games, made and judged by python-chess."""

import random

import chess
import chess.pgn

COMMENTS = [
    "good",
    "a long note " * 9,
    'say "why"',
    "naïve → fine",
    "1-0 (maybe); [so]",
    "back\\slash",
    "[%cal Ge2e4]",
]


def pick_move(rng, board):
    """Favours the moves with special rules, and taking the last move back, so that positions recur."""
    moves = list(board.legal_moves)
    special = [
        move for move in moves if board.is_castling(move) or board.is_en_passant(move) or move.promotion
    ]
    if special and rng.random() < 0.6:
        return rng.choice(special)
    if len(board.move_stack) > 1 and rng.random() < 0.25:
        last = board.move_stack[-2]
        back = chess.Move(last.to_square, last.from_square)
        if back in moves:
            return back
    return rng.choice(moves)


def add_line(rng, node, board, plies, annotated, depth=0):
    for _ in range(plies):
        if board.is_game_over():
            break
        move = pick_move(rng, board)
        parent, node = node, node.add_variation(move)
        if annotated:
            annotate(rng, node)
            while depth < 3 and rng.random() < 0.06:
                add_line(rng, parent, board.copy(), rng.randint(1, 5), annotated, depth + 1)
        board.push(move)


def annotate(rng, node):
    if rng.random() < 0.15:
        node.comment = rng.choice(COMMENTS).strip()
    if rng.random() < 0.1:
        node.nags.add(rng.choice([1, 2, 3, 4, 5, 6, 10, 14, 18, 146]))
    if rng.random() < 0.3:
        node.set_clock(rng.randrange(40000) / 10)


def random_game(rng, most_plies=120, annotated=False, chess960=False):
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
    game = chess.pgn.Game()
    game.setup(board)
    game.headers.update(
        Event=f"Event {rng.randrange(5)}",
        Date=f"20{rng.randrange(10, 26)}.{rng.randint(1, 12):02}.{rng.randint(1, 28):02}",
        White=f"Player {rng.randrange(20)}",
        Black=f"Player {rng.randrange(20, 40)}",
        WhiteElo=str(rng.randint(1000, 2800)),
        BlackElo=str(rng.randint(1000, 2800)),
    )
    add_line(rng, game, board, rng.randint(1, most_plies), annotated)
    game.headers["Result"] = (
        board.result() if board.is_game_over() else rng.choice(["1-0", "0-1", "1/2-1/2", "*"])
    )
    return game


def random_games(seed, count, **options):
    """Every fourth one is Chess960."""
    rng = random.Random(seed)
    return [random_game(rng, chess960=index % 4 == 3, **options) for index in range(count)]


def as_pgn(games):
    return "".join(game.accept(chess.pgn.StringExporter()) + "\n\n" for game in games)


def facts(game):
    """The verdict's facts about a legal game."""
    board = game.board()
    found = dict.fromkeys(["threefold_ply", "fivefold_ply", "fifty_ply", "seventyfive_ply"])
    for ply, move in enumerate(game.mainline_moves(), 1):
        board.push(move)
        quiet = board.halfmove_clock
        holds = {
            "threefold_ply": quiet >= 8 and board.is_repetition(3),
            "fivefold_ply": quiet >= 16 and board.is_repetition(5),
            "fifty_ply": quiet >= 100 and not board.is_checkmate(),
            "seventyfive_ply": quiet >= 150 and not board.is_checkmate(),
        }
        found.update({key: ply for key in found if holds[key] and found[key] is None})
    endings = {
        "checkmate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "insufficient-material": board.is_insufficient_material(),
    }
    ending = next((name for name, holds in endings.items() if holds), None)
    return {"plies": len(board.move_stack), "final_fen": board.fen(), "ending": ending, **found}
