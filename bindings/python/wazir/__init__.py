"""Chessboard placement problems: how many pieces fit, in how many ways, and why no more can.

>>> import wazir
>>> wazir.max(8, "knight").value
32
>>> wazir.count(8, "queen", k=8)
92
>>> print(wazir.max("n"))
ceil(n^2/2)

Wherever a board is wanted, anything that `Board` takes will do, and likewise for a `Piece`.
A square is `(row, col)`, counted from 1 at the top left, or a name such as `"a1"`.
"""

from wazir import _core
from wazir._board import Board, boards
from wazir._checking import Attempt, Settled, SettledFamily, check, judge
from wazir._counting import Estimate, Remainder, Verified, count, estimate, verify
from wazir._errors import CheckError, Error, InputError, LimitError, NotationWarning, WriteError
from wazir._export import export, graph
from wazir._family import Family
from wazir._forced import Forced, forced
from wazir._formula import Formula
from wazir._listing import Placement, Sheet, placements, sample
from wazir._numbering import Numbering, number
from wazir._optimising import dominate
from wazir._optimising import max as max
from wazir._optimum import Optimum
from wazir._options import Domination
from wazir._parts import count_part, merge
from wazir._piece import Move, Piece, catalogue
from wazir._puzzles import Puzzle, Review, pose, review
from wazir._table import antidiagonals, table

__version__: str = _core.VERSION

# Without `max`, so that `from wazir import *` leaves the builtin alone.
__all__ = [
    "Attempt",
    "Board",
    "CheckError",
    "Domination",
    "Error",
    "Estimate",
    "Family",
    "Forced",
    "Formula",
    "InputError",
    "LimitError",
    "Move",
    "NotationWarning",
    "Numbering",
    "Optimum",
    "Piece",
    "Placement",
    "Puzzle",
    "Remainder",
    "Review",
    "Settled",
    "SettledFamily",
    "Sheet",
    "Verified",
    "WriteError",
    "antidiagonals",
    "boards",
    "catalogue",
    "check",
    "count",
    "count_part",
    "dominate",
    "estimate",
    "export",
    "forced",
    "graph",
    "judge",
    "merge",
    "number",
    "placements",
    "pose",
    "review",
    "sample",
    "table",
    "verify",
]
