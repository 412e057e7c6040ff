"""The problem for other software."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, Unpack, overload

from wazir import _core
from wazir._board import BoardLike, core_board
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
    **options: Unpack[Guarding],
) -> None: ...
def export(
    board: BoardLike,
    piece: PieceLike = "wazir",
    *,
    format: Format,
    file: Writable | None = None,
    k: K = None,
    dominating: bool = False,
    independent: bool = False,
    total: bool = False,
    targets: Iterable[SquareLike] | None = None,
    **limits: Unpack[Limits],
) -> str | None:
    """The problem as a DIMACS graph, CNF, LP or OPB, with the map back to squares in comments.

    With `file`, an open text file, it is written there as it is made, and not returned.
    """
    if file is not None and not hasattr(file, "write"):
        raise TypeError("file must be an open text file, such as open(name, 'w')")
    checked = request(
        "export", k=k, targets=targets, dominating=dominating, independent=independent, total=total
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

    squares, edges = _core.conflicts(core_board(board), core_piece(piece), _core.Limits(**limits))
    conflicts: networkx.Graph[Square] = networkx.Graph()
    conflicts.add_nodes_from(((row, col), {"pos": (col, -row)}) for row, col in squares)
    conflicts.add_edges_from((squares[first], squares[second]) for first, second in edges)
    return conflicts
