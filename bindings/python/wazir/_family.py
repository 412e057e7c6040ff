"""Boards of every size at once."""

import re
from dataclasses import dataclass, field

from wazir import _core
from wazir._board import Outline, Shape
from wazir._errors import InputError

_LIKE_SIZES = re.compile(r"[0-9mnxMNX×+*() -]+|[0-9.:mnx]*[0-9]\.\.[0-9][0-9.:mnx]*")
_KNIGHTS_AND_HOLES = re.compile(r"[nNxX*][0-9nNxX* ]*")


@dataclass(frozen=True, slots=True)
class Family:
    """Plain boards whose size has a letter in it: "n", "mxn", "4xn", "6x2n+1" or "2x3xn".

    The keywords are those of `Board`.

    `max`, `dominate` and `count` answer it with a `Formula`. They take its text too, for a plane.
    """

    sizes: str
    shape: Shape = field(default="plane", kw_only=True)
    hex: bool = field(default=False, kw_only=True)
    outline: Outline | None = field(default=None, kw_only=True)
    dim: int = field(default=2, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sizes", _core.family_sizes(self.sizes, self._form()))

    def _form(self) -> _core.Form:
        return _core.Form(self.shape, self.hex, self.outline, self.dim)

    def __repr__(self) -> str:
        more = {"hex": self.hex, "outline": self.outline, "dim": self.dim != 2 and self.dim}
        rest = "".join(f", {name}={value!r}" for name, value in more.items() if value)
        return f"Family(sizes={self.sizes!r}, shape={self.shape!r}{rest})"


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
