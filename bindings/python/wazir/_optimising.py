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
def max(
    board: BoardLike,
    piece: PieceLike = "wazir",
    *,
    army: str | None = None,
    peaceable: bool | int = False,
    **limits: Unpack[Limits],
) -> Optimum: ...
def max(
    board: BoardLike | Family,
    piece: PieceLike = "wazir",
    *,
    army: str | None = None,
    peaceable: bool | int = False,
    verify: bool = False,
    guess: bool = False,
    **limits: Unpack[Limits],
) -> Optimum | Formula:
    """The most pieces that fit with no two in conflict, placed pieces included.

    On a board with weights it is their greatest total.

    army: the most copies of a mix such as "Q,N".
    peaceable: the most pieces in each of two colours, or of so many, with no attack between them.

    Like every question it takes `time_limit` in seconds, `memory` in bytes or as "4G", and
    `threads`.

    For a `Family`, or its text such as "n", the answer is a `Formula`. With no proof it raises
    `LimitError`.

    verify: holds the formula against single boards.
    guess: with no proof, returns a conjecture, whose `proved` is False.
    """
    keywords: dict[str, Any] = {"verify": verify, "guess": guess}
    if army is not None or peaceable is not False:
        keywords |= {"army": army, "peaceable": peaceable, "piece": piece != "wazir"}
    return _solve("max", board, piece, keywords, limits)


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
    asked = (
        _MAX
        if ask == "max" and len(keywords) == 2 and not any(keywords.values())
        else request(ask, **keywords)
    )
    found = _core.solve(asked, core_board(board), core_piece(piece), _core.Limits(**limits))
    return Optimum(found, keywords.get("army"), keywords.get("peaceable", False))


def find_formula(
    ask: Ask, family: Family, piece: Piece, keywords: dict[str, Any], limits: Limits
) -> _core.Formula:
    asked = request(ask, family=True, **keywords)
    return _core.formula(asked, family.sizes, family._form(), piece._inner, _core.Limits(**limits))
