"""Posing puzzles, and holding an attempt against every rule."""

import secrets
from dataclasses import dataclass, field
from typing import Unpack

from wazir import _core
from wazir._board import Board, BoardLike, core_board, wrap_board
from wazir._drawing import Drawn
from wazir._listing import Placement
from wazir._options import Selection
from wazir._piece import Piece, PieceLike, core_piece
from wazir._query import K, question


class Puzzle(Drawn):
    """A board with exactly one solution. `str` gives its file: the regions, or else the board.

    It draws itself as a worksheet, and with `layers="board,pieces"` as its solution.
    """

    __slots__ = ("_inner", "board", "seed", "solution")

    board: Board
    solution: Placement
    seed: int

    def __init__(self, inner: _core.Puzzle, piece: Piece, seed: int) -> None:
        self._inner, self.board, self.seed = inner, wrap_board(inner.board), seed
        squares = self.board._named(inner.solution)
        self.solution = Placement(self.board, squares, (piece,) * len(squares))

    def svg(self, *, title: str = "", layers: str = "board") -> str:
        return super().svg(title=title, layers=layers)

    def tikz(self, *, title: str = "", layers: str = "board") -> str:
        return super().tikz(title=title, layers=layers)

    def _picture(self) -> _core.Picture:
        return self._inner.picture()

    def __str__(self) -> str:
        return self._inner.text().removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Puzzle of seed {self.seed}>"


@dataclass(frozen=True, slots=True)
class Review:
    """What is wrong with an attempt. It is true when nothing is, and `str` says so in words."""

    faults: tuple[str, ...]
    value: int
    """The number of pieces, their total weight, or the copies of an army."""
    _words: str = field(repr=False)

    def __bool__(self) -> bool:
        return not self.faults

    def __str__(self) -> str:
        return self._words


def pose(
    board: BoardLike,
    piece: PieceLike = "wazir",
    *,
    k: K = None,
    seed: int | None = None,
    **options: Unpack[Selection],
) -> Puzzle:
    """Narrow the placements that `count` counts to exactly one.

    A board with `per_region` and no regions is cut into connected ones. Any other gets placed
    pieces, of which none can be spared. A `seed` gives the puzzle that it gives the command.
    """
    core, seed = core_board(board), secrets.randbits(48) if seed is None else seed
    query, limits = question("list", core, piece, k, None, **options)
    return Puzzle(_core.pose(query, core, seed, limits), Piece(piece), seed)


def review(
    board: BoardLike, piece: PieceLike | None = None, *, k: K = None, **options: Unpack[Selection]
) -> Review:
    """Whether the board's own pieces are one of the placements that `count` counts, and why not.

    They are its `@`, or else the letters of `piece` or of the `army`.
    """
    core = core_board(board)
    if not options.get("army"):
        core = _core.as_attempt(core, core_piece(piece or "wazir"))
    faults, value, words = _core.review(*question("list", core, piece, k, None, **options))
    return Review(tuple(faults), value, words)
