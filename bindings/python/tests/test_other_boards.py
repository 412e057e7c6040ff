import pickle

import networkx
import numpy
import pytest
import wazir
from wazir import Board, Family


def test_hexagons_boxes_and_twisted_boards_have_their_published_counts():
    assert wazir.count(Board(4, hex=True)) == 524
    assert wazir.count(Board(4, hex=True, outline="triangle")) == 60
    assert wazir.count((3, 3, 3)) == wazir.count("3x3x3") == wazir.count(Board(3, dim=3)) == 70633
    assert wazir.count(Family("2xn", shape="moebius"))(6) == wazir.count(
        Board((2, 6), shape="moebius")
    )
    assert wazir.count(Board(5, shape="torus"), "queen", k=5, distinct=True, shifts=True) == 1


def test_a_cell_of_a_box_has_all_its_coordinates():
    box = Board((2, 2, 2), placed=[(2, 1, 1)])
    best = wazir.max(box).placement()
    assert best.squares == ((1, 1, 2), (1, 2, 1), (2, 1, 1), (2, 2, 2))
    assert Board(str(best), dim=3) == Board((2, 2, 2), placed=best)
    assert Board(numpy.zeros((2, 3, 4), int), free=0, dim=3).sides == (2, 3, 4)


def test_a_graph_keeps_its_nodes():
    assert wazir.max(networkx.petersen_graph()) == 4
    star = Board(graph=[("hub", leaf) for leaf in (1, (2, 3), "x")], weights={"hub": 2, "x": 1})
    assert wazir.max(star).placement().squares == ("hub",)
    assert wazir.dominate(Board(graph="p edge 3 2\ne 1 2\ne 2 3\n")).placement().squares == (2,)
    with pytest.raises(wazir.InputError, match="'a' has a loop"):
        Board(graph=[("a", "a")])


@pytest.mark.parametrize(
    "board",
    [
        Board(3, hex=True, outline="hexagon", holes=[(3, 3)]),
        Board(3, outline="aztec"),
        Board((2, 3, 2), shape="torus", walls=[(2, 3, 1)], targets=[(1, 1, 1)]),
        Board(["..Q", "x.."], shape="klein"),
        Board(".1.\n...", clues=True, weights=[[1, 2, 3], [4, 5, 6]], per_row="..1"),
        Board(regions="AAB\nABB", per_region=1),
        Board(networkx.path_graph("abcd"), holes=["b"], placed=["d"]),
    ],
)
def test_every_board_survives_pickling(board):
    copy = pickle.loads(pickle.dumps(board))
    assert copy == board
    assert repr(board).startswith("<") or eval(repr(board)) == board
    optimum = pickle.loads(pickle.dumps(wazir.max(board)))
    assert wazir.check(optimum.certificate()).value == optimum.value
