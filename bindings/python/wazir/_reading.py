"""The keywords that say how files are read."""

import os
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias, TypedDict, TypeVar

from wazir import _core
from wazir._errors import InputError, note
from wazir._piece import Piece, PieceLike

File: TypeAlias = str | bytes | os.PathLike[str]
_T = TypeVar("_T")


class Keywords(TypedDict, total=False):
    """`Board` describes them."""

    free: str | int
    hole_marks: str | int
    wall_marks: str | int
    placed_marks: str | int
    target_marks: str | int
    fixed: Mapping[str, PieceLike] | None
    skip_lines: int
    header: bool
    origin: int
    clues: bool
    hex: bool


class Reading(NamedTuple):
    """The keywords with their defaults."""

    free: str | int = ""
    hole_marks: str | int = ""
    wall_marks: str | int = ""
    placed_marks: str | int = ""
    target_marks: str | int = ""
    fixed: Mapping[str, PieceLike] | None = None
    skip_lines: int = 0
    header: bool = False
    origin: int = 1
    clues: bool = False
    hex: bool = False

    def marks(self) -> list[str]:
        given = self.free, self.hole_marks, self.wall_marks, self.placed_marks, self.target_marks
        return [_characters(marks) for marks in given]

    def has_marks(self) -> bool:
        return any(self.marks()) or bool(self.fixed) or self.clues

    def reader(self) -> _core.Reader:
        fixed = [f"{mark}={Piece(piece).notation}" for mark, piece in (self.fixed or {}).items()]
        switches = self.skip_lines, self.header, self.origin, self.clues, self.hex
        return _core.Reader(self.marks(), fixed, *switches)

    def boards(self, file: File) -> list[_core.Board]:
        return _noted(*self.reader().boards(content(file)))

    def listed(self, board: _core.Board | None, file: File, *, are_pieces: bool) -> _core.Board:
        """`board` with the squares of a list, or else a board of the size in its header."""
        return _noted(*self.reader().listed(board, _no_name(file, "list"), are_pieces))

    def overlaid(self, board: _core.Board | None, file: File, *, are_weights: bool) -> _core.Board:
        """`board` with the weights or the regions of a grid, or else a board of its size."""
        return _noted(*self.reader().overlaid(board, _no_name(file, "grid"), are_weights))


def _noted(found: _T, remarks: list[str]) -> _T:
    for remark in remarks:
        note(remark)
    return found


def _no_name(file: File, kind: str) -> bytes | os.PathLike[str]:
    """A file's name would pass for the title of an empty list, or for a row of labels."""
    if isinstance(file, str) and os.path.isfile(file):
        raise InputError(f"a string is the {kind} itself; for the file, pass Path({file!r})")
    return content(file)


def content(file: File) -> bytes | os.PathLike[str]:
    return file.encode(errors="replace") if isinstance(file, str) else file


def _characters(marks: str | int) -> str:
    if isinstance(marks, str):
        return marks
    if marks not in range(10):
        raise TypeError(f"marks are a string, a digit or a boolean, not {marks!r}")
    return str(int(marks))
