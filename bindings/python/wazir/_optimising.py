"""The most pieces that fit, and the fewest that guard."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Unpack, overload

from wazir import _core
from wazir._board import BoardLike, core_board
from wazir._family import Family, family_of
from wazir._formula import Formula
from wazir._optimum import Optimum
from wazir._options import Ask, Limits, Proving, SquareLike, request
from wazir._piece import Piece, PieceLike, core_piece

_MAX = request("max")


@overload
def max(board: Family, piece: PieceLike = "wazir", **options: Unpack[Proving]) -> Formula: ...
@overload
def max(board: BoardLike, piece: PieceLike = "wazir", **limits: Unpack[Limits]) -> Optimum: ...
def max(
    board: BoardLike | Family,
    piece: PieceLike = "wazir",
    *,
    verify: bool = False,
    guess: bool = False,
    **limits: Unpack[Limits],
) -> Optimum | Formula:
    """The most pieces that fit with no two in conflict, placed pieces included.

    Like every question it takes `time_limit` in seconds, `memory` in bytes or as "4G", and
    `threads`.

    For a `Family`, or its text such as "n", the answer is a `Formula`. With no proof it raises
    `LimitError`.

    verify: holds the formula against single boards.
    guess: with no proof, returns a conjecture, whose `proved` is False.
    """
    return _solve("max", board, piece, {"verify": verify, "guess": guess}, limits)


@overload
def dominate(
    board: Family,
    piece: PieceLike = "wazir",
    *,
    independent: bool = False,
    total: bool = False,
    **options: Unpack[Proving],
) -> Formula: ...
@overload
def dominate(
    board: BoardLike,
    piece: PieceLike = "wazir",
    *,
    independent: bool = False,
    total: bool = False,
    targets: Iterable[SquareLike] | None = None,
    **limits: Unpack[Limits],
) -> Optimum: ...
def dominate(
    board: BoardLike | Family,
    piece: PieceLike = "wazir",
    *,
    independent: bool = False,
    total: bool = False,
    targets: Iterable[SquareLike] | None = None,
    verify: bool = False,
    guess: bool = False,
    **limits: Unpack[Limits],
) -> Optimum | Formula:
    """The fewest pieces that occupy or attack every free square, placed pieces included.

    independent: no two pieces may conflict.
    total: occupied squares must be attacked too.
    targets: only these squares need a guard.

    The rest is as for `max`.
    """
    keywords = dict(
        independent=independent, total=total, targets=targets, verify=verify, guess=guess
    )
    return _solve("dominate", board, piece, keywords, limits)


def _solve(
    ask: Ask, board: Any, piece: PieceLike, keywords: dict[str, Any], limits: Limits
) -> Optimum | Formula:
    if family := family_of(board):
        return Formula(family, partial(find_formula, ask, family, Piece(piece), keywords, limits))
    # The commonest call is so quick that it would feel a new request.
    asked = _MAX if ask == "max" and not any(keywords.values()) else request(ask, **keywords)
    return Optimum(_core.solve(asked, core_board(board), core_piece(piece), _core.Limits(**limits)))


def find_formula(
    ask: Ask, family: Family, piece: Piece, keywords: dict[str, Any], limits: Limits
) -> _core.Formula:
    asked = request(ask, family=True, **keywords)
    return _core.formula(asked, family.sizes, family.shape, piece._inner, _core.Limits(**limits))
