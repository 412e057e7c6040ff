"""Which placements are meant: the arguments that counting and listing share."""

from collections.abc import Iterable
from typing import Literal, SupportsIndex, TypeAlias, Unpack

from wazir import _core
from wazir._options import Ask, Selection, SquareLike, request
from wazir._piece import PieceLike, core_piece

# The text is "max", "min", "each", or a form such as "n" and "2n-1".
K: TypeAlias = SupportsIndex | str | None
Purpose: TypeAlias = Ask | Literal["verify"]


def select(
    purpose: Purpose,
    piece: PieceLike | None,
    k: K,
    mod: int | None,
    family: bool = False,
    guess: bool = False,
    quotas: bool = False,
    /,
    *,
    maximal: bool = False,
    dominating: bool = False,
    independent: bool = False,
    total: bool = False,
    targets: Iterable[SquareLike] | None = None,
    army: str | None = None,
    distinct: bool = False,
    shifts: bool = False,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> tuple[_core.Request, _core.Piece, _core.Limits]:
    checked = request(
        "count" if purpose == "verify" else purpose,
        k=k,
        army=army,
        mod=mod,
        targets=targets,
        piece=piece is not None,
        verify=purpose == "verify",
        maximal=maximal,
        dominating=dominating,
        independent=independent,
        total=total,
        distinct=distinct,
        shifts=shifts,
        quotas=quotas,
        guess=guess,
        family=family,
    )
    kind = core_piece("wazir" if piece is None else piece)
    return checked, kind, _core.Limits(time_limit, memory, threads)


def question(
    purpose: Purpose,
    board: _core.Board,
    piece: PieceLike | None,
    k: K,
    mod: int | None,
    /,
    **options: Unpack[Selection],
) -> tuple[_core.Query, _core.Limits]:
    checked, kind, limits = select(
        purpose, piece, k, mod, False, False, board.has_limits, **options
    )
    return _core.Query(checked, board, kind), limits
