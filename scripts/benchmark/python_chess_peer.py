"""Replays the main lines of a file with python-chess, building no game trees, and prints the plies."""

import json
import sys
from pathlib import Path

import chess
import chess.pgn


class PlyCounter(chess.pgn.BaseVisitor[int]):
    def __init__(self) -> None:
        self.plies = 0

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        if board.uci_variant == "chess":
            self.plies += 1

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def handle_error(self, error: Exception) -> None:
        """A fault ends its game, not the run."""

    def result(self) -> int:
        return self.plies


def main() -> None:
    total = 0
    with Path(sys.argv[1]).open(encoding="utf-8-sig", errors="replace") as games:
        while (plies := chess.pgn.read_game(games, Visitor=PlyCounter)) is not None:
            total += plies
    print(json.dumps({"plies": total}))


if __name__ == "__main__":
    main()
