"""How many placements there are."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Literal, Unpack, overload

from wazir import _core
from wazir._board import Board, BoardLike, core_board
from wazir._errors import InputError
from wazir._options import Selection
from wazir._parts import DEFAULT_PARTS, Counted, Path, spread, value_of
from wazir._piece import Piece, PieceLike
from wazir._query import K, Purpose, question


class Counting(Selection, total=False):
    """With the keywords that say how to count."""

    mod: int | None
    checkpoint: Path | None
    executor: Executor | None
    parts: int | None


@dataclass(frozen=True, slots=True)
class Verified:
    """A count that a second one has confirmed."""

    value: int | list[int]
    """A list for k="each"."""
    how: str
    used_other_methods: bool
    """Whether the second count shared no method with the first."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a count would take. A factor of three either way is common."""

    methods: tuple[str, ...]
    bytes: float
    seconds: float
    _words: str = field(repr=False)

    def __str__(self) -> str:
        return self._words


@overload
def count(  # type: ignore[overload-overlap]
    board: BoardLike,
    piece: PieceLike | None = None,
    *,
    k: Literal["each"],
    **options: Unpack[Counting],
) -> list[int]: ...
@overload
def count(
    board: BoardLike, piece: PieceLike | None = None, *, k: K = None, **options: Unpack[Counting]
) -> int: ...
def count(
    board: BoardLike,
    piece: PieceLike | None = None,
    *,
    k: K = None,
    **options: Unpack[Counting],
) -> int | list[int]:
    """The exact number of placements with no two pieces in conflict, the empty one included.

    piece: the wazir, unless `army` names a mix such as "2K,2Q,2B,N".
    k: a number of pieces, "max", "min", "each" for a list, or a form such as "n", "n-1" and "2n",
        where n is the shorter side.
    maximal: only placements to which no piece can be added.
    dominating: placements that guard the board; see `dominate` for independent, total, targets.
    distinct: one of each class under rotations and reflections.
    mod: the count modulo this.
    checkpoint: a file that lets the same call resume after any stop.
    executor: runs the count in `parts` parts, 64 by default, each on one thread by default.
    time_limit, memory, threads: a count that reaches a limit raises `LimitError`.
    """
    return value_of(_count(board, piece, k, "count", **options))


def verify(
    board: BoardLike,
    piece: PieceLike | None = None,
    *,
    k: K = None,
    **options: Unpack[Counting],
) -> Verified:
    """As `count`, and again in another way. If the two differ it raises `CheckError`."""
    counted = _count(board, piece, k, "verify", **options)
    how = counted[2]
    assert how is not None
    return Verified(value_of(counted), *how)


def estimate(
    board: BoardLike,
    piece: PieceLike | None = None,
    *,
    k: K = None,
    mod: int | None = None,
    **options: Unpack[Selection],
) -> Estimate:
    """What `count` would do and take, found without running it."""
    query, limits = question("count", core_board(board), piece, k, mod, **options)
    methods, size, seconds, words = query.estimate(limits)
    return Estimate(tuple(methods), size, seconds, words)


def _count(
    board: BoardLike,
    piece: PieceLike | None,
    k: K,
    purpose: Purpose,
    /,
    *,
    mod: int | None = None,
    checkpoint: Path | None = None,
    executor: Executor | None = None,
    parts: int | None = None,
    **options: Unpack[Selection],
) -> Counted:
    if executor is None:
        if parts is not None:
            raise InputError("parts needs an executor; for one part, call count_part")
        query, limits = question(purpose, core_board(board), piece, k, mod, **options)
        return _core.count(query, checkpoint, limits)
    if checkpoint is not None:
        raise InputError("checkpoint and executor don't go together; count_part takes a checkpoint")
    kind = None if piece is None else Piece(piece)
    parts = DEFAULT_PARTS if parts is None else parts
    return spread(executor, parts, Board(board), kind, k, mod, purpose, options)
