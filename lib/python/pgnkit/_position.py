"""One position, for questions that come up while looking at a table."""

import json
from functools import cached_property
from typing import Any, Literal

from . import _core


class Position:
    """A position and the moves that led to it. It never changes: `play` gives a new one.

    Raises ValueError for a FEN that cannot be played from. Positions are equal when their FENs are.
    """

    def __init__(self, fen: str = "start", *, chess960: bool = False) -> None:
        self._game = _core.Game(fen, chess960)

    def play(self, *moves: str) -> "Position":
        """The position after moves in SAN or UCI, one or several to a string, with or without numbers.

        Raises ValueError, saying why, for a move that cannot be played.
        """
        after = object.__new__(type(self))
        after._game = self._game.after(" ".join(moves))
        return after

    @property
    def fen(self) -> str:
        """X-FEN, with an en passant square only when the capture is legal."""
        return self._game.fen()

    @property
    def turn(self) -> Literal["white", "black"]:
        return self._game.turn()

    @property
    def moves(self) -> list[str]:
        """The moves played since the FEN that was given, in SAN."""
        return self._game.played()

    @property
    def legal_moves(self) -> list[str]:
        """In SAN, sorted."""
        return [san for san, _ in self._game.legal_moves()]

    @property
    def legal_uci_moves(self) -> list[str]:
        """In the order of `legal_moves`."""
        return [uci for _, uci in self._game.legal_moves()]

    @property
    def status(self) -> str:
        """One of in-play, check, checkmate, stalemate, insufficient-material, dead-position, fivefold
        and seventyfive.
        """
        return str(self.details["status"])

    @cached_property
    def details(self) -> dict[str, Any]:
        """All that `fen-inspect --format json` says: pins, material, draw claims and who can still mate."""
        details: dict[str, Any] = json.loads(self._game.inspection())
        return details

    def svg(self, *, flipped: bool = False) -> str:
        return self._game.svg(flipped)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return "\n".join(" ".join(rank) for rank in self.details["board"])

    def __repr__(self) -> str:
        return f"Position({self.fen!r}{', chess960=True' if self._game.chess960() else ''})"

    def __eq__(self, other: object) -> bool:
        return self.fen == other.fen if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.fen)

    def __getstate__(self) -> tuple[str, bool, list[str]]:
        return self._game.start_fen(), self._game.chess960(), self.moves

    def __setstate__(self, state: tuple[str, bool, list[str]]) -> None:
        fen, chess960, moves = state
        self._game = _core.Game(fen, chess960).after(" ".join(moves))
