"""Boards."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, Unpack

from wazir import _core, _graphs, _sources
from wazir._drawing import Drawn
from wazir._errors import InputError
from wazir._options import Square, SquareLike, squares
from wazir._reading import File, Keywords, Reading

Shape: TypeAlias = Literal["plane", "cylinder", "torus", "moebius", "klein"]
Outline: TypeAlias = Literal["triangle", "hexagon", "aztec"]
Grid: TypeAlias = File | Sequence[Any] | _sources.Array | Mapping[Any, Any]
# The text is "..2" for at most two, or "2.." for at least two.
Quota: TypeAlias = int | str


class Board(Drawn):
    """A board, with its holes, walls, pieces and rules. It never changes.

    `source` is a side, `(rows, cols)` or a size such as "3x7" or "3x4x5"; the text, bytes or
    `Path` of a board file; a list of rows or an array; a NetworkX graph; or another board.

    `shape` joins edges, `hex=True` makes the cells hexagons, and `outline` cuts the board. `dim`
    makes a side a cube, or the boards of a file the layers of a box. `graph` takes the place of
    `source`, and is a file, a list of edges or a NetworkX graph. A cell of a box has more
    coordinates, and a cell of a graph is its node.

    `weights` and `regions` are a file, rows or an array, which gives the size, or a dict by cell.
    `per_row`, `per_col` and `per_region` are quotas. With `clues=True` a digit in `source` is a
    wall that has so many pieces beside it.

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
        outline: Outline | None = None,
        dim: int = 2,
        graph: _graphs.GraphLike | None = None,
        holes: Iterable[SquareLike] = (),
        walls: Iterable[SquareLike] = (),
        placed: Iterable[SquareLike] = (),
        targets: Iterable[SquareLike] = (),
        hole_list: File | None = None,
        place_list: File | None = None,
        weights: Grid | None = None,
        regions: Grid | None = None,
        per_row: Quota | None = None,
        per_col: Quota | None = None,
        per_region: Quota | None = None,
        **keywords: Unpack[Keywords],
    ) -> None:
        reading = Reading(**keywords)
        is_formed = reading.hex or outline is not None or dim != 2
        form = _core.Form(shape or "plane", reading.hex, outline, dim) if is_formed else None
        if graph is not None and (source is not None or shape or form):
            raise InputError("a graph has only its edges, and takes no source or shape")
        core = None if graph is None else _graphs.read(graph)
        if source is not None:
            core = _formed(source, form, reading) if form else core_board(source, reading)
        if not (source is None or isinstance(source, Board) or _sources.is_size(source)):
            reading = reading._replace(skip_lines=0)
        for grid, are_weights in ((weights, True), (regions, False)):
            if isinstance(grid, Mapping):
                core = _by_cell(core, grid, are_weights=are_weights)
            elif grid is not None:
                if core is None and form:
                    size = reading.overlaid(None, _sources.grid(grid), are_weights=are_weights).size
                    core = form.board([_core.Board.plain(*size)], [])
                core = reading.overlaid(core, _sources.grid(grid), are_weights=are_weights)
        for file, are_pieces in ((hole_list, False), (place_list, True)):
            if file is not None:
                core = reading.listed(core, file, are_pieces=are_pieces)
        if core is None:
            raise TypeError("a board needs a source, or a list whose header gives the size")
        quotas = [None if quota is None else str(quota) for quota in (per_row, per_col, per_region)]
        core = core.with_rules((None, None, quotas))
        self._inner = reading.reader().marked(
            core if shape is None else core.with_shape(shape),
            squares(holes, "holes"),
            squares(walls, "walls"),
            squares(placed, "placed"),
            squares(targets, "targets"),
        )

    @property
    def sides(self) -> tuple[int, ...]:
        """The rows and columns, all the sides of a box, or the one side of an outline."""
        return tuple(self._inner.sides)

    @property
    def weights(self) -> list[int] | None:
        """In reading order."""
        return self._inner.rules()[0]

    @property
    def regions(self) -> list[int] | None:
        """In reading order, numbered from 1."""
        return self._inner.rules()[1]

    @property
    def rows(self) -> int:
        return self._inner.size[0]

    @property
    def cols(self) -> int:
        return self._inner.size[1]

    @property
    def shape(self) -> Shape:
        """Which edges are joined."""
        return self._inner.form[0]

    @property
    def targets(self) -> tuple[Square, ...]:
        """The squares that domination must guard. With none, it must guard them all."""
        return self._named(self._inner.targets)

    def mark(self, square: SquareLike) -> str:
        """What is on `square`, as in a board file: one of . x # @ or a fixed piece's letter."""
        return self._inner.mark(square)

    def _named(self, pairs: Sequence[Square]) -> tuple[Any, ...]:
        return tuple(pairs if self._inner.is_flat else self._inner.named(pairs))

    def _located(self, cells: Sequence[Any]) -> Sequence[Square]:
        return cells if self._inner.is_flat else self._inner.located(cells)

    def _picture(self) -> _core.Picture:
        return _core.Picture.of_board(self._inner, None, [])

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __str__(self) -> str:
        """The board file, or the `repr` of a board too large to be read as text."""
        if (
            self._inner.edges() is not None
            or not 0 < self.rows * self.cols <= _MOST_SQUARES_AS_TEXT
        ):
            return repr(self)
        return self._inner.text([]).removesuffix("\n")

    def __repr__(self) -> str:
        core = self._inner
        if core.edges() is not None:
            return f"<Board: a graph of {self.cols} vertices>"
        (shape, is_hex, outline, dim), (weights, regions, quotas) = core.form, core.rules()
        keywords = {
            "shape": None if shape == "plane" else shape,
            "hex": is_hex,
            "outline": outline,
            "targets": list(self.targets),
            "fixed": dict(definition.split("=") for definition in core.definitions),
            "clues": core.has_clues,
            **dict(zip(("per_row", "per_col", "per_region"), quotas, strict=True)),
        }
        rest = "".join(f", {name}={value!r}" for name, value in keywords.items() if value)
        if core.is_plain and not (weights or regions):
            return f"Board({core.size_text!r}{rest})"
        if weights or regions or dim > 2 or self.rows * self.cols > _MOST_SQUARES_IN_REPR:
            content = "weights" if weights else "regions" if regions else "marks"
            joined = "" if shape == "plane" else f", shape={shape!r}"
            return f"<Board {core.size_text} with {content}{joined}>"
        return f"Board({core.array().split()!r}{rest})"

    def __reduce__(self) -> tuple[object, ...]:
        core = self._inner
        edges = core.edges()
        is_large = edges is None and self.rows * self.cols > _MOST_SQUARES_AS_ARRAY
        few = core.few_marks() if is_large else None
        source = core.size if core.is_plain or few else core.array().encode()
        nodes = None if edges is None else self._named([(1, at + 1) for at in range(self.cols)])
        more = core.form, core.sides, core.rules(), nodes, edges
        usual = source, self.shape, core.doubt, core.definitions, self.targets, more
        return _restore, (*usual, few) if few and any(few) else usual


BoardLike: TypeAlias = Board | _sources.Source

_MOST_SQUARES_IN_REPR = 400
_MOST_SQUARES_AS_TEXT = 10**8
_MOST_SQUARES_AS_ARRAY = 10**6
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
    more: Any = None,
    few: Sequence[Sequence[Square]] = (),
) -> Board:
    """The notes on a board were given when it was first read."""
    reader = _core.Reader(_USUAL.marks(), definitions, 0, False, 1, more is not None, False)
    core = reader.boards(source)[0][0] if isinstance(source, bytes) else _core.Board.plain(*source)
    if few:
        core = reader.marked(core, few[0], few[1], few[2], [])
    if more is not None:
        form, sides, rules, nodes, edges = more
        if nodes is None:
            core = _core.Form(*form).board([] if core.is_plain else [core], sides)
        else:
            marks = core.array().strip()
            holes, walls, placed = (
                [n for n, m in zip(nodes, marks, strict=True) if m == c] for c in "x#@"
            )
            core = _core.Board.of_graph(nodes, [(nodes[a], nodes[b]) for a, b in edges])
            core = reader.marked(core, holes, walls, placed, [])
        core = core.with_rules(rules)
    return wrap_board(reader.marked(core.with_shape(shape).with_doubt(doubt), [], [], [], targets))


def _formed(source: BoardLike, form: _core.Form, reading: Reading) -> _core.Board:
    if isinstance(source, Board):
        return form.board([source._inner], [])
    if _sources.is_size(source) and not reading.has_marks():
        return form.board([], _sources.sides(source))
    return form.board(_sources.read(source, reading), [])


def _by_cell(
    core: _core.Board | None, given: Mapping[Any, Any], *, are_weights: bool
) -> _core.Board:
    """A cell that is left out weighs 0, and all those make one region."""
    if core is None:
        raise TypeError("weights or regions by cell need a source for the board")
    rows, cols = core.size
    values = dict(zip(core.located(list(given)), given.values(), strict=True))
    grid = [
        [values.get((row + 1, col + 1), 0 if are_weights else "none") for col in range(cols)]
        for row in range(rows)
    ]
    return _USUAL.overlaid(core, _sources.grid(grid), are_weights=are_weights)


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
