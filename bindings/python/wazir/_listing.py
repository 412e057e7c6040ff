"""The placements themselves: all in turn, or drawn at random."""

import operator
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Unpack

from wazir import _core
from wazir._board import Board, BoardLike, core_board, wrap_board
from wazir._drawing import Drawn
from wazir._errors import InputError
from wazir._options import Selection, Square
from wazir._piece import Piece, PieceLike, wrap_piece
from wazir._query import K, question

_MOST_SQUARES_IN_REPR = 40
# No picture takes more, so an endless iterator is refused.
_MOST_ON_A_SHEET = 2500


@dataclass(frozen=True, slots=True, repr=False)
class Placement(Drawn):
    """Where the new and the placed pieces stand. It iterates over its squares."""

    board: Board
    squares: tuple[Square, ...]
    """In reading order."""
    pieces: tuple[Piece, ...]
    """The piece on each square. They differ only in an army."""
    colours: tuple[int, ...] = ()
    """For peaceable armies, the colour of each piece, from 1."""

    def __setstate__(self, state: list[object]) -> None:
        for name, value in zip(self.__slots__, [*state, ()], strict=False):
            object.__setattr__(self, name, value)

    def __iter__(self) -> Iterator[Square]:
        return iter(self.squares)

    def __len__(self) -> int:
        return len(self.squares)

    def _picture(self) -> _core.Picture:
        if len(set(self.pieces)) > 1:
            return Sheet([self])._picture()
        piece = self.pieces[0]._inner if self.pieces else None
        return _core.Picture.of_board(self.board._inner, piece, self.board._located(self.squares))

    def __str__(self) -> str:
        """The board file, with @ on the pieces."""
        return self.board._inner.text(self.board._located(self.squares)).removesuffix("\n")

    def __repr__(self) -> str:
        if len(self) > _MOST_SQUARES_IN_REPR:
            return f"<Placement of {len(self)} pieces>"
        return f"<Placement {list(self.squares)}>"


class Sheet(Drawn):
    """A numbered diagram for each of some placements on one board."""

    __slots__ = ("placements",)

    def __init__(self, placements: Iterable[Placement]) -> None:
        self.placements = tuple(islice(placements, _MOST_ON_A_SHEET + 1))
        if len({placement.board for placement in self.placements}) != 1:
            raise InputError("a sheet needs some placements, all on one board")

    def _picture(self) -> _core.Picture:
        board = self.placements[0].board
        kinds = [*dict.fromkeys(piece for each in self.placements for piece in each.pieces)]
        placements = [
            list(zip(board._located(each.squares), map(kinds.index, each.pieces), strict=True))
            for each in self.placements
        ]
        return _core.Picture.of_placements(
            board._inner, [kind._inner for kind in kinds], placements
        )


def placements(
    board: BoardLike, piece: PieceLike | None = None, *, k: K = None, **options: Unpack[Selection]
) -> Iterator[Placement]:
    """Each placement that `count` counts with the same arguments, found as it is asked for.

    `time_limit` runs from this call, also while the iterator is not being read.
    """
    return _stream(board, piece, k, None, options)


def sample(
    board: BoardLike,
    piece: PieceLike | None = None,
    *,
    n: int = 1,
    seed: int | None = None,
    k: K = None,
    **options: Unpack[Selection],
) -> list[Placement]:
    """`n` of the placements that `count` counts, each equally likely, with replacement.

    The list is empty if there are none. A `seed` gives the samples that it gives the command.
    """
    if operator.index(n) < 0:
        raise InputError(f"n: '{n}' is negative")
    seed = secrets.randbits(64) if seed is None else seed
    return list(islice(_stream(board, piece, k, seed, options), n))


def _stream(
    board: BoardLike, piece: PieceLike | None, k: K, seed: int | None, options: Selection
) -> Iterator[Placement]:
    where = wrap_board(core_board(board))
    query, limits = question("list", where._inner, piece, k, None, **options)
    kinds = [wrap_piece(kind) for kind in query.kinds]
    return (
        Placement(where, where._named(squares), tuple(map(kinds.__getitem__, places)))
        for squares, places in query.placements(seed, limits)
    )
