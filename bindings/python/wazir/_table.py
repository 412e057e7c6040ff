"""One question on boards with both sides ranging."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from wazir import _core
from wazir._board import Board, Shape


def table(
    question: Callable[..., Any], sizes: str, *piece: Any, shape: Shape = "plane", **options: Any
) -> list[list[Any]]:
    """A list for each row of the table `sizes`, such as "1..6x1..8".

    `question` is `count`, `max` or `dominate`, and gets the piece and the options.
    """
    rows = groupby(_core.table_sizes(sizes, False), key=lambda size: size[0])
    return [
        [question(Board(size, shape=shape), *piece, **options) for size in row] for _, row in rows
    ]


def antidiagonals(
    question: Callable[..., Any], sizes: str, *piece: Any, shape: Shape = "plane", **options: Any
) -> list[Any]:
    """As `table`, but its whole antidiagonals in the order of the OEIS: 1x1, 1x2, 2x1, 1x3, ..."""
    boards = (Board(size, shape=shape) for size in _core.table_sizes(sizes, True))
    return [question(board, *piece, **options) for board in boards]
