"""How many placements there are."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, Unpack, cast, overload

from wazir import _core
from wazir._board import Board, BoardLike, core_board
from wazir._errors import InputError
from wazir._family import Family, family_of
from wazir._formula import Formula
from wazir._options import Selection
from wazir._parts import DEFAULT_PARTS, Counted, Path, spread, value_of
from wazir._piece import Piece, PieceLike
from wazir._query import K, Purpose, question, select


class Counting(Selection, total=False):
    """With the keywords that say how to count."""

    mod: int | None
    checkpoint: Path | None
    executor: Executor | None
    parts: int | None


@dataclass(frozen=True, slots=True)
class Remainder:
    """What a sweep that shares no kernel with the count found of it."""

    modulus: int
    point: int | None
    """For k="each", the remainder is that of the sum over k of point**k times the count."""
    value: int


@dataclass(frozen=True, slots=True)
class Verified:
    """A count that a second one has confirmed."""

    value: int | list[int]
    """A list for k="each"."""
    how: str
    used_other_methods: bool
    """Whether the second count shared no method with the first."""
    remainder: Remainder | None = None
    """Where the second count repeated a sweep, the remainder that a separate one confirmed."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a count would take. A factor of three either way is common."""

    methods: tuple[str, ...]
    bytes: float
    seconds: float
    _words: str = field(repr=False)
    covers_one_stage: bool = False
    """Whether the figures are for the first stage only, so that the count may take far longer."""

    def __str__(self) -> str:
        return self._words


@overload
def count(
    board: Family,
    piece: PieceLike | None = None,
    *,
    k: K = None,
    verify: bool = False,
    guess: bool = False,
    **options: Unpack[Selection],
) -> Formula: ...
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
    board: BoardLike | Family,
    piece: PieceLike | None = None,
    *,
    k: K = None,
    verify: bool = False,
    guess: bool = False,
    **options: Unpack[Counting],
) -> int | list[int] | Formula:
    """The exact number of placements with no two pieces in conflict, the empty one included.

    piece: the wazir, unless `army` names a mix such as "2K,2Q,2B,N".
    k: a number of pieces, "max", "min", "each" for a list, or a form such as "n", "n-1" and "2n",
        where n is the shorter side.
    maximal: only placements to which no piece can be added.
    dominating: placements that guard the board; see `dominate` for independent, total, targets.
    distinct: one of each class under rotations and reflections.
    shifts: with distinct, the shifts round joined edges are symmetries too.
    mod: the count modulo this.
    checkpoint: a file that lets the same call resume after any stop.
    executor: runs the count in `parts` parts, 64 by default, each on one thread by default.
    time_limit, memory, threads: a count that reaches a limit raises `LimitError`.

    For a `Family`, or its text such as "4xn", the answer is a `Formula`; see `max` for verify and
    guess.
    """
    purpose: Purpose = "verify" if verify else "count"
    if family := family_of(board):
        return _formula(family, piece, k, purpose, guess, **options)
    if guess:
        raise InputError("guess is for formulas, and needs a letter in the size, as in n or 4xn")
    return value_of(_count(cast(BoardLike, board), piece, k, purpose, **options))


@overload
def verify(
    board: Family, piece: PieceLike | None = None, *, k: K = None, **options: Unpack[Selection]
) -> Formula: ...
@overload
def verify(
    board: BoardLike, piece: PieceLike | None = None, *, k: K = None, **options: Unpack[Counting]
) -> Verified: ...
def verify(
    board: BoardLike | Family,
    piece: PieceLike | None = None,
    *,
    k: K = None,
    **options: Unpack[Counting],
) -> Verified | Formula:
    """As `count`, and again in another way. If the two differ it raises `CheckError`."""
    if family := family_of(board):
        return _formula(family, piece, k, "verify", False, **options)
    counted = _count(cast(BoardLike, board), piece, k, "verify", **options)
    how = counted[2]
    assert how is not None
    words, used_other_methods, found = how
    remainder = None if found is None else Remainder(*found)
    return Verified(value_of(counted), words, used_other_methods, remainder)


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
    methods, size, seconds, words, covers_one_stage = query.estimate(limits)
    return Estimate(tuple(methods), size, seconds, words, covers_one_stage)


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


def _formula(
    family: Family,
    piece: PieceLike | None,
    k: K,
    purpose: Purpose,
    guess: bool,
    /,
    *,
    mod: int | None = None,
    checkpoint: Path | None = None,
    executor: Executor | None = None,
    parts: int | None = None,
    **options: Unpack[Selection],
) -> Formula:
    if (checkpoint, executor, parts) != (None, None, None):
        raise InputError("checkpoint, executor and parts are for the count of one board")
    kind = None if piece is None else Piece(piece)
    return Formula(family, partial(_find, family, kind, k, mod, purpose, guess, options))


def _find(
    family: Family,
    piece: Piece | None,
    k: K,
    mod: int | None,
    purpose: Purpose,
    guess: bool,
    options: Selection,
) -> _core.Formula:
    asked, kind, limits = select(purpose, piece, k, mod, True, guess, **options)
    return _core.formula(asked, family.sizes, family._form(), kind, limits)
