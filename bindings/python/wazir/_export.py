"""The problem for other software."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, Unpack, overload

from wazir import _core
from wazir._board import BoardLike, core_board, wrap_board
from wazir._options import Guarding, Limits, Square, SquareLike, request
from wazir._piece import PieceLike, core_piece
from wazir._query import K

if TYPE_CHECKING:
    import networkx

Format: TypeAlias = Literal["dimacs", "cnf", "lp", "opb"]


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


@overload
def export(
    board: BoardLike,
    piece: PieceLike = "wazir",
    *,
    format: Format,
    file: None = None,
    k: K = None,
    army: str | None = None,
    peaceable: bool | int = False,
    **options: Unpack[Guarding],
) -> str: ...
@overload
def export(
    board: BoardLike,
    piece: PieceLike = "wazir",
    *,
    format: Format,
    file: Writable,
    k: K = None,
    army: str | None = None,
    peaceable: bool | int = False,
    **options: Unpack[Guarding],
) -> None: ...
def export(
    board: BoardLike,
    piece: PieceLike = "wazir",
    *,
    format: Format,
    file: Writable | None = None,
    k: K = None,
    army: str | None = None,
    peaceable: bool | int = False,
    dominating: bool = False,
    independent: bool = False,
    total: bool = False,
    targets: Iterable[SquareLike] | None = None,
    **limits: Unpack[Limits],
) -> str | None:
    """The problem as a DIMACS graph, CNF, LP or OPB, with the map back to squares in comments.

    With `file`, an open text file, it is written there as it is made, and not returned. For
    `army` and `peaceable`, which are as in `max`, `k` is the number of copies.
    """
    if file is not None and not hasattr(file, "write"):
        raise TypeError("file must be an open text file, such as open(name, 'w')")
    checked = request(
        "export",
        k=k,
        army=army,
        peaceable=peaceable,
        targets=targets,
        dominating=dominating,
        independent=independent,
        total=total,
    )
    within = _core.Limits(**limits)
    chunks = _core.export(
        checked, core_board(board), core_piece(piece), format, file is None, within
    )
    if file is None:
        return "".join(chunks)
    for chunk in chunks:
        file.write(chunk)
    return None


def graph(
    board: BoardLike, piece: PieceLike = "wazir", **limits: Unpack[Limits]
) -> "networkx.Graph[Square]":
    """The conflict graph for NetworkX. Its independence number is `max`.

    A node is a square `(row, col)` on which a piece can stand. Its attribute `pos` is where to
    draw it. A placed piece is a node with no edge, since the squares that it rules out are absent.
    """
    import networkx

    where = wrap_board(core_board(board))
    pairs, edges = _core.conflicts(where._inner, core_piece(piece), _core.Limits(**limits))
    squares = where._named(pairs)
    conflicts: networkx.Graph[Square] = networkx.Graph()
    conflicts.add_nodes_from(
        (node, {"pos": (col, -row)}) for node, (row, col) in zip(squares, pairs, strict=True)
    )
    conflicts.add_edges_from((squares[first], squares[second]) for first, second in edges)
    return conflicts
