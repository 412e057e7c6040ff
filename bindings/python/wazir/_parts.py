"""A count in parts, which run on any machines and in any order."""

import atexit
import operator
import os
import pathlib
import secrets
import tempfile
from collections.abc import Iterable
from concurrent.futures import Executor, Future, as_completed
from contextlib import suppress
from threading import TIMEOUT_MAX
from typing import NamedTuple, TypeAlias, Unpack

from wazir import _core
from wazir._board import Board, BoardLike, core_board
from wazir._checking import text_or_file
from wazir._errors import InputError, LimitError
from wazir._options import Selection, squares
from wazir._piece import Piece, PieceLike
from wazir._query import K, Purpose, question

Path: TypeAlias = str | os.PathLike[str]
Confirmed: TypeAlias = tuple[str, bool, tuple[int, int | None, int] | None]
Counted: TypeAlias = tuple[list[int], bool, Confirmed | None]

DEFAULT_PARTS = 64
# Each waits in the executor's queue from the start.
_MOST_PARTS = 10**6


def count_part(
    board: BoardLike,
    piece: PieceLike | None = None,
    *,
    index: int,
    parts: int,
    k: K = None,
    mod: int | None = None,
    verify: bool = False,
    checkpoint: Path | None = None,
    **options: Unpack[Selection],
) -> str:
    """Part `index`, from 1, of a count in `parts`: the short text that `wazir count --part` prints.

    With `verify` it holds its share of a second count too, which `merge` compares.
    """
    purpose: Purpose = "verify" if verify else "count"
    query, limits = question(purpose, core_board(board), piece, k, mod, **options)
    return _core.count_part(query, (index, parts), checkpoint, None, limits)


def merge(parts: Iterable[str | bytes | os.PathLike[str]]) -> int | list[int]:
    """The count of all its parts, each given as its text or its path; a list for k="each".

    A part may be repeated. One that is missing or damaged, or that differs, raises an error.
    """
    listed = [parts] if isinstance(parts, str | bytes | os.PathLike) else parts
    return value_of(_core.merge([text_or_file(part) for part in listed]))


def value_of(counted: Counted) -> int | list[int]:
    values, is_each, _ = counted
    return values if is_each else values[0]


def spread(
    executor: Executor,
    parts: int,
    board: Board,
    piece: Piece | None,
    k: K,
    mod: int | None,
    purpose: Purpose,
    options: Selection,
) -> Counted:
    """Run the parts on `executor`, and merge them. After a failure the others are stopped."""
    if not 1 <= operator.index(parts) <= _MOST_PARTS:
        raise InputError(f"parts: {parts} is not in 1..={_MOST_PARTS}")
    options = options.copy()
    # The executor keeps the cores busy.
    options.setdefault("threads", 1)
    if (targets := options.get("targets")) is not None:
        options["targets"] = squares(targets, "targets")
    # Bad input is found here, before any work is sent.
    question(purpose, board._inner, piece, k, mod, **options)
    stop_file = pathlib.Path(tempfile.gettempdir(), f"wazir-stop-{secrets.token_hex(8)}")
    job = _Job(parts, k, mod, purpose, options, stop_file)
    futures: list[Future[str]] = []
    try:
        for index in range(1, parts + 1):
            futures.append(executor.submit(_part, board, piece, index, job))
        texts = [future.result() for future in _finished(futures, options.get("time_limit"))]
    except BaseException:
        _stop(futures, stop_file)
        raise
    return _core.merge([text.encode() for text in texts])


class _Job(NamedTuple):
    """What the parts of one count share."""

    parts: int
    k: K
    mod: int | None
    purpose: Purpose
    options: Selection
    stop_file: pathlib.Path


def _part(board: Board, piece: Piece | None, index: int, job: _Job) -> str:
    """Its arguments go by position, since some executors take keywords for their own."""
    query, limits = question(job.purpose, board._inner, piece, job.k, job.mod, **job.options)
    return _core.count_part(query, (index, job.parts), None, job.stop_file, limits)


def _stop(futures: list[Future[str]], stop_file: pathlib.Path) -> None:
    """An executor cancels only the parts that wait. Those that run watch for the file."""
    for future in futures:
        future.cancel()
    with suppress(OSError):
        stop_file.touch()
        # Python has waited for its executors by then.
        atexit.register(stop_file.unlink, missing_ok=True)


def _finished(futures: list[Future[str]], seconds: float | None) -> Iterable[Future[str]]:
    try:
        yield from as_completed(futures, None if seconds is None else min(seconds, TIMEOUT_MAX))
    except TimeoutError:
        raise LimitError("the time limit was reached") from None
