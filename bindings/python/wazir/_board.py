"""Boards."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, Unpack

from wazir import _core, _sources
from wazir._drawing import Drawn
from wazir._errors import InputError
from wazir._options import Square, SquareLike, squares
from wazir._reading import File, Keywords, Reading

Shape: TypeAlias = Literal["plane", "cylinder", "torus"]


class Board(Drawn):
    """A rectangle of squares, with its holes, walls and pieces. It never changes.

    `source` is a side, `(rows, cols)` or a size such as "3x7"; the text, bytes or `Path` of a
    board file; a list of rows or an array; or another board.

    `holes`, `walls`, `placed` and `targets` list squares to mark. `hole_list` and `place_list`
    read them from the text, bytes or `Path` of a square list. With `header=True` a list starts
    with the size and the number of squares, and `source` may be left out. With `origin=0` all
    these `(row, col)` count from 0; answers still count from 1.

    `free`, `hole_marks`, `wall_marks`, `placed_marks` and `target_marks` say what the marks in
    `source` mean. One of them is needed for a matrix of 0 and 1, or of booleans. `fixed` gives
    letters their pieces, as in `{"A": "archbishop"}`. `skip_lines` ignores so many lines at the
    top of the board file, or else of the lists.
    """

    __slots__ = ("_inner",)
    _inner: _core.Board

    def __init__(
        self,
        source: "BoardLike | None" = None,
        *,
        shape: Shape | None = None,
        holes: Iterable[SquareLike] = (),
        walls: Iterable[SquareLike] = (),
        placed: Iterable[SquareLike] = (),
        targets: Iterable[SquareLike] = (),
        hole_list: File | None = None,
        place_list: File | None = None,
        **keywords: Unpack[Keywords],
    ) -> None:
        reading = Reading(**keywords)
        core = None if source is None else core_board(source, reading)
        if not (source is None or isinstance(source, Board) or _sources.is_size(source)):
            reading = reading._replace(skip_lines=0)
        for file, are_pieces in ((hole_list, False), (place_list, True)):
            if file is not None:
                core = reading.listed(core, file, are_pieces=are_pieces)
        if core is None:
            raise TypeError("a board needs a source, or a list whose header gives the size")
        self._inner = reading.reader().marked(
            core if shape is None else core.with_shape(shape),
            squares(holes, "holes"),
            squares(walls, "walls"),
            squares(placed, "placed"),
            squares(targets, "targets"),
        )

    @property
    def rows(self) -> int:
        return self._inner.size[0]

    @property
    def cols(self) -> int:
        return self._inner.size[1]

    @property
    def shape(self) -> Shape:
        """Which edges are joined."""
        return self._inner.shape

    @property
    def targets(self) -> tuple[Square, ...]:
        """The squares that domination must guard. With none, it must guard them all."""
        return tuple(self._inner.targets)

    def mark(self, square: SquareLike) -> str:
        """What is on `square`, as in a board file: one of . x # @ or a fixed piece's letter."""
        return self._inner.mark(square)

    def _picture(self) -> _core.Picture:
        return _core.Picture.of_board(self._inner, None, [])

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __str__(self) -> str:
        """The board file, or the `repr` of a board too large to be read as text."""
        if not 0 < self.rows * self.cols <= _MOST_SQUARES_AS_TEXT:
            return repr(self)
        return self._inner.text([]).removesuffix("\n")

    def __repr__(self) -> str:
        keywords = {
            "shape": None if self.shape == "plane" else self.shape,
            "targets": self._inner.targets,
            "fixed": dict(definition.split("=") for definition in self._inner.definitions),
        }
        rest = "".join(f", {name}={value!r}" for name, value in keywords.items() if value)
        if self._inner.is_plain:
            return f"Board({self._inner.size_text!r}{rest})"
        if self.rows * self.cols > _MOST_SQUARES_IN_REPR:
            shape = "" if self.shape == "plane" else f", shape={self.shape!r}"
            return f"<Board {self._inner.size_text} with marks{shape}>"
        return f"Board({str(self).splitlines()!r}{rest})"

    def __reduce__(self) -> tuple[object, ...]:
        core = self._inner
        source = core.size if core.is_plain else core.text([]).encode()
        return _restore, (source, self.shape, core.doubt, core.definitions, core.targets)


BoardLike: TypeAlias = Board | _sources.Source

_MOST_SQUARES_IN_REPR = 400
_MOST_SQUARES_AS_TEXT = 10**8
_USUAL = Reading()


def boards(
    source: _sources.Source, *, shape: Shape | None = None, **keywords: Unpack[Keywords]
) -> list[Board]:
    """Every board of a file that may hold several. The arguments are those of `Board`."""
    found = _sources.read(source, Reading(**keywords))
    return [wrap_board(core if shape is None else core.with_shape(shape)) for core in found]


def _restore(
    source: tuple[int, int] | bytes,
    shape: Shape,
    doubt: str | None,
    definitions: Sequence[str] = (),
    targets: Sequence[Square] = (),
) -> Board:
    """The notes on a board were given when it was first read."""
    reader = _core.Reader(_USUAL.marks(), definitions, 0, False, 1)
    core = reader.boards(source)[0][0] if isinstance(source, bytes) else _core.Board.plain(*source)
    return wrap_board(reader.marked(core.with_shape(shape).with_doubt(doubt), [], [], [], targets))


def core_board(board: BoardLike, reading: Reading = _USUAL) -> _core.Board:
    if type(board) is int and reading is _USUAL:
        return _core.Board.plain(board, board)
    if isinstance(board, Board) and (reading is _USUAL or not reading.has_marks()):
        return board._inner
    found = _sources.read(board, reading)
    if len(found) > 1:
        raise InputError(f"the source holds {len(found)} boards; wazir.boards reads them all")
    return found[0]


def wrap_board(core: _core.Board) -> Board:
    board = object.__new__(Board)
    board._inner = core
    return board
