"""Boards of every size at once."""

import re
from dataclasses import dataclass, field

from wazir import _core
from wazir._board import Shape
from wazir._errors import InputError

_LIKE_SIZES = re.compile(r"[0-9mnxMNX×+*() -]+|[0-9.:mnx]*[0-9]\.\.[0-9][0-9.:mnx]*")
_KNIGHTS_AND_HOLES = re.compile(r"[nNxX*][0-9nNxX* ]*")


@dataclass(frozen=True, slots=True)
class Family:
    """Plain boards whose size has a letter in it: "n", "mxn", "4xn" or "6x2n+1".

    `max`, `dominate` and `count` answer it with a `Formula`. They take its text too, for a plane.
    """

    sizes: str
    shape: Shape = field(default="plane", kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sizes", _core.family_sizes(self.sizes, self.shape))


def family_of(board: object) -> Family | None:
    """The family that `board` is or spells. As a board, such text has no free square."""
    if not isinstance(board, str):
        return board if isinstance(board, Family) else None
    if not (_LIKE_SIZES.fullmatch(board) and _core.is_family(board)):
        return None
    try:
        return Family(board)
    except InputError:
        if _KNIGHTS_AND_HOLES.fullmatch(board.strip()):
            return None
        raise
