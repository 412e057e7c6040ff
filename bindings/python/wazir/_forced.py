"""The squares that all placements use, and those that none does."""

from typing import Unpack

from wazir import _core
from wazir._board import Board, BoardLike, core_board, wrap_board
from wazir._drawing import Drawn
from wazir._options import Selection, Square
from wazir._piece import PieceLike, core_piece
from wazir._query import K, question


class Forced(Drawn):
    """How some placements use each square. `str` gives the board with `@`, `?` and `.`."""

    __slots__ = ("_inner", "_piece", "always", "never", "sometimes")

    always: tuple[Square, ...]
    sometimes: tuple[Square, ...]
    never: tuple[Square, ...]

    def __init__(self, inner: _core.Forced, board: Board, piece: _core.Piece | None) -> None:
        self._inner, self._piece = inner, piece
        self.always, self.sometimes, self.never = map(board._named, inner.squares())

    def _picture(self) -> _core.Picture:
        return self._inner.picture(self._piece)

    def __str__(self) -> str:
        return self._inner.text().removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Forced: {len(self.always)} always, {len(self.sometimes)} sometimes>"


def forced(
    board: BoardLike, piece: PieceLike | None = None, *, k: K = None, **options: Unpack[Selection]
) -> Forced | None:
    """How the placements that `count` counts use each square; None if there are none."""
    core = core_board(board)
    found = _core.forced(*question("list", core, piece, k, None, **options))
    kind = None if options.get("army") else core_piece(piece or "wazir")
    return found and Forced(found, wrap_board(core), kind)
