import pickle

import numpy
import pytest
import wazir
from wazir import Board

ONE_EACH = {"per_row": 1, "per_col": 1, "per_region": 1}


def test_weights_come_as_rows_arrays_or_text():
    rows = [[2, 5, 2], [9, 0, 1]]
    boards = [Board(weights=given) for given in (rows, numpy.array(rows, float), "2 5 2\n9 0 1")]
    assert boards[0] == boards[1] == boards[2]
    assert wazir.max(boards[0]) == 15
    assert wazir.max(boards[0]).forced().always == ((1, 2), (2, 1), (2, 3))
    with pytest.raises(wazir.InputError, match=r"square 1,2: '-5' is negative"):
        Board(weights=[[2, -5]])


def test_a_posed_puzzle_has_its_one_solution():
    puzzle = wazir.pose(Board(7, **ONE_EACH), "king", seed=3)
    board = Board(regions=str(puzzle), **ONE_EACH)
    assert list(wazir.placements(board, "king")) == [puzzle.solution]
    assert wazir.review(Board(board, placed=puzzle.solution), "king")
    assert "row 2 has 0 pieces" in str(wazir.review(Board(board, placed=[(1, 1)]), "king"))
    assert puzzle.svg() != puzzle.svg(layers="board,pieces")


def test_clues_and_forced_squares():
    akari = Board("...\n.4.\n...", clues=True)
    assert str(wazir.forced(akari, "rook", maximal=True)) == ".@.\n@4@\n.@."
    assert wazir.forced(Board(2, per_row=1, per_col=1), "king") is None
    assert wazir.count(Board(3, per_row="1.."), k="min") == 12


def test_armies():
    both = pickle.loads(pickle.dumps(wazir.max(5, army="Q,N")))
    names = sorted(piece.name for piece in both.placement().pieces)
    assert names == ["knight"] * int(both) + ["queen"] * int(both)
    assert wazir.check(both.certificate()).value == both.value
    peace = wazir.max(5, "queen", peaceable=True)
    assert sorted(peace.placement().colours) == [1] * 4 + [2] * 4
    assert wazir.check(peace.certificate()).colours == 2
    assert "p cnf" in wazir.export(4, army="Q,N", format="cnf")
    assert wazir.review("Q..\n..N", army="Q,N").faults == ("these pieces conflict: 1,1 and 2,3",)


def test_a_sheet_has_a_diagram_for_each_placement():
    assert "4 placements of queens" in wazir.Sheet(wazir.placements(6, "queen", k=6)).svg()
    with pytest.raises(wazir.LimitError, match="a sheet holds"):
        wazir.Sheet(wazir.placements(8)).svg()
