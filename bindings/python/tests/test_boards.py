"""Boards and pieces, from everything that they can be made of."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import wazir
from wazir import Board, Piece

HOLED = Board((2, 3), holes=[(1, 2)])
BITS = [[0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("size", [(2, 3), "2x3", " 2×3 ", (np.int8(2), np.uint64(3)), "3/3"])
def test_sizes(size: Any) -> None:
    assert (Board(size).rows, Board(size).cols) == (2, 3)
    assert Board(size) == Board("...\n...") != HOLED


@pytest.mark.parametrize(
    ("source", "marks"),
    [
        ("\n    .x.\n    ...\n", {}),
        (".x.\r\n...".encode("utf-16"), {}),
        ("1x1/3", {}),
        ([".x.", "..."], {}),
        ((".x.", "..."), {}),
        ([list(".x."), list("...")], {}),
        (np.array([list(".x."), list("...")]), {}),
        (np.array([".x.", "..."], dtype="S"), {}),
        ("010\n000", {"free": 0}),
        (BITS, {"hole_marks": 1}),
        (list(np.array(BITS)), {"free": "0"}),
        (np.array(BITS), {"free": 0}),
        (np.asfortranarray(BITS), {"free": 0}),
        (np.array(BITS, dtype=float), {"free": 0}),
        (np.array(BITS) == 0, {"free": True}),
        (np.array(BITS) == 0, {"free": np.True_}),
        ([[True, False, True], [np.True_] * 3], {"hole_marks": False}),
    ],
)
def test_spellings(source: Any, marks: dict[str, Any]) -> None:
    assert Board(source, **marks) == HOLED


def test_files_and_notes(tmp_path: Path) -> None:
    path = tmp_path / "garden.txt"
    path.write_text("My garden\n.x.\n...\n")
    with pytest.warns(wazir.NotationWarning, match="taken for a title") as warned:
        assert wazir.max(path) == 3
    assert warned[0].filename == __file__
    with pytest.warns(wazir.NotationWarning, match="XBoard"):
        assert Piece("WL") == Piece("WC")
    with pytest.raises(wazir.InputError, match="pass Path"):
        Board(str(path))
    path.write_text("...\n..\n")
    with pytest.raises(wazir.InputError, match=r"garden\.txt, line 2"):
        Board(path)


def test_squares() -> None:
    board = Board(3, shape="torus", holes=np.array([[1, 1]]), walls=["a1"], placed=iter([(2, 2)]))
    assert (str(board), board.shape, board.mark("b2")) == ("x..\n.@.\n#..", "torus", "@")
    assert Board(board, holes=[(1, 1)]) == board != Board(board, shape="plane")
    assert Board(np.zeros((0, 4))) == Board("0x4")


def test_several_boards() -> None:
    text = "2\n2\n.X\n..\n3\n...\nX..\n...\n"
    assert [wazir.max(board, "rook") for board in wazir.boards(text, wall_marks="X")] == [2, 3]
    assert wazir.boards(np.array([BITS, BITS]), free=0) == [HOLED, HOLED]
    with pytest.raises(wazir.InputError, match=r"wazir\.boards"):
        Board(text)


def test_square_lists(tmp_path: Path) -> None:
    path = tmp_path / "holes.csv"
    path.write_text("row,col\n1,2\n")
    assert Board((2, 3), hole_list=path) == Board(hole_list="2 3 1\n1 2", header=True) == HOLED
    assert Board((2, 3), hole_list=b"[[0, 1]]", origin=0) == HOLED
    assert Board((2, 3), holes=[(0, 1)], origin=0) == HOLED
    assert str(Board("7 7\n..", skip_lines=1, place_list="b1")) == ".@"
    with pytest.warns(wazir.NotationWarning, match="header=True"):
        assert Board(3, hole_list="3 2\n1 1\n3 3").mark((3, 2)) == "x"
    with pytest.raises(wazir.InputError, match="origin=0"):
        Board(3, hole_list="0,1")
    with pytest.raises(wazir.InputError, match="pass Path"):
        Board(3, hole_list=str(path))


def test_marks_for_pieces_and_targets() -> None:
    assert Board(BITS, free=0, placed_marks=1) == Board(".@.\n...")
    guarded = Board("#...\n..#.\n#..#", target_marks="#")
    assert guarded.targets == ((1, 1), (2, 3), (3, 1), (3, 4))
    assert wazir.dominate(guarded, "rook") == 2 and wazir.dominate((3, 4), "rook") == 3
    variant = Board("5/5/2A2/5/5", fixed={"A": "archbishop"})
    assert wazir.count(variant) == 16
    assert wazir.check(wazir.max(variant).certificate()).board == variant
    for board in (guarded, variant, Board("s.\n.S", fixed={"S": Piece("silver")})):
        assert pickle.loads(pickle.dumps(board)) == eval(repr(board)) == board
    assert wazir.judge("1Q2/3Q/Q3/2Q1", "queen").placed == 4
    with pytest.raises(wazir.CheckError):
        wazir.judge("QQ", "queen")


def test_a_doubtful_mark_stops_only_riders() -> None:
    board = pickle.loads(pickle.dumps(Board(".X.")))
    assert wazir.max(board, "king") == 2
    with pytest.raises(wazir.InputError, match='wall_marks="X"'):
        wazir.max(board, "rook")
    with pytest.raises(wazir.InputError, match="wall_marks"):
        wazir.count(board, army="K,R")
    assert wazir.max(Board(".X.", wall_marks="X"), "rook") == 2


def test_copies_are_equal(problems: list[tuple[Board, Piece]]) -> None:
    others = [(Board("PAN"), Piece("(7,9)fR3")), (Board((10**9000, 0)), Piece("camel"))]
    for problem in problems + others:
        assert pickle.loads(pickle.dumps(problem)) == problem
        assert {problem} == {eval(repr(problem))}


def test_a_huge_board_takes_a_few_marks() -> None:
    board = Board(10**6, holes=[(1, 1)], walls=[(9, 1)], placed=[(500, 501)])
    assert pickle.loads(pickle.dumps(board)) == board != Board(10**6, holes=[(1, 1)])
    assert repr(board) == "<Board 1000000x1000000 with marks>"
    assert wazir.max(board) == 500_000_000_000


def test_pieces() -> None:
    assert Piece("Knight") == Piece("(1,2)") and Piece("N") in wazir.catalogue()
    assert (Piece("WF").name, Piece("ferz").aliases[0], Piece("bW").name) == ("king", "fers", None)
    assert Piece("fR").moves == [wazir.Move(down=-1, right=0, steps=None)]
    assert ". * @ * ." in Piece("wazir").diagram()
