"""Each question gives the command's answer, in Python's types."""

import io
import itertools
import pickle
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pytest
import wazir
from wazir import Board, Piece

Problems = list[tuple[Board, Piece]]


def test_integers_of_any_size() -> None:
    side = 10**9000 + 1
    most = wazir.max(side)
    assert most.value == (side * side + 1) // 2 and len(repr(most)) > 18000
    assert wazir.number(side).find(side * side) == (side, side - 1)
    assert wazir.count(30, "rook", k=30, mod=10**30) == 265252859812191058636308480000000 % 10**30
    assert type(wazir.count(2)) is int and wazir.count(2, k="each") == [1, 4, 2]


def test_bounds_never_pass_for_the_value() -> None:
    found = wazir.max(60, "nightrider", time_limit=0.2)
    for stopped in (found, pickle.loads(pickle.dumps(found))):
        assert not stopped.proved and len(stopped.placement()) == stopped.lower != stopped.upper
        assert str(stopped) == f"{stopped.lower}..{stopped.upper}" and stopped._repr_svg_()
        for use in (int, bool, hash, lambda it: it.value, lambda it: it == it.lower):
            with pytest.raises(wazir.LimitError, match="time limit"):
                use(stopped)
        with pytest.raises(wazir.LimitError):
            stopped.certificate()


def test_domination() -> None:
    assert wazir.dominate(4, "queen") == 2 and wazir.dominate(4, "queen", independent=True) == 3
    guard = wazir.dominate(8, targets=[(8, 3), "a1"])
    assert guard.placement().squares == ((8, 2),)
    assert guard.domination == wazir.check(guard.certificate()).domination
    assert wazir.count(4, "queen", dominating=True, k="min") == 12
    none = wazir.dominate(1, total=True)
    assert (none.value, str(none), none.proved) == (None, "none", True)
    assert wazir.check(none.certificate()).domination == (False, True, ())
    with pytest.raises(wazir.InputError, match="no placement"):
        int(none)


def test_certificates(problems: Problems, tmp_path: Path) -> None:
    for board, piece in problems:
        most = pickle.loads(pickle.dumps(wazir.max(board, piece)))
        settled = wazir.check(most.certificate())
        assert (settled.board, settled.piece, settled.value) == (board, piece, most.value)
        assert wazir.judge(Board(board, placed=most.placement()), piece).placed == most
    path = tmp_path / "five.proof"
    path.write_text(wazir.max(5).certificate())
    assert wazir.check(path) == wazir.check(str(path)) == wazir.check(path.read_bytes())
    with pytest.raises(wazir.CheckError):
        wazir.check(path.read_text().replace("13", "12"))


def test_a_repeated_sweep_is_confirmed_by_a_remainder() -> None:
    verified = wazir.verify(9, "knight")
    assert verified.remainder == wazir.Remainder(2**62 - 57, None, 50929053498909)
    assert wazir.verify(6, "queen", k=3).remainder is None


def test_lists_counts_and_graphs_agree(problems: Problems) -> None:
    for board, piece in problems:
        fullest = list(wazir.placements(board, piece, k="max"))
        assert len(set(fullest)) == wazir.verify(board, piece, k="max").value
        assert set(wazir.sample(board, piece, k="max", n=3, seed=1)) <= set(fullest)
        peace = networkx.complement(wazir.graph(board, piece))
        cliques = {tuple(sorted(clique)) for clique in networkx.find_cliques(peace)} or {()}
        assert cliques == {found.squares for found in wazir.placements(board, piece, maximal=True)}


def test_a_list_is_lazy() -> None:
    endless = wazir.placements(12)
    assert len(set(itertools.islice(endless, 1000))) == 1000
    assert wazir.count(2) == 7 and next(endless).board == Board(12)


def test_samples_and_armies() -> None:
    assert wazir.sample(8, n=3, seed=5) == wazir.sample(8, n=3, seed=5) != wazir.sample(8, n=3)
    assert wazir.sample(2, "queen", k=2, n=3) == [] == wazir.sample(2, n=0)
    armies = list(wazir.placements(3, army="2K,R"))
    assert len(armies) == 4 and sorted(map(str, armies[0].pieces)) == ["king", "king", "rook"]
    assert pickle.loads(pickle.dumps(armies)) == armies


def test_estimate_and_numbering() -> None:
    estimate = wazir.estimate(30, "knight")
    assert estimate.bytes > 1e11 and estimate.methods[0] in str(estimate)
    numbering = pickle.loads(pickle.dumps(wazir.number((2, 3))))
    assert numbering.tolist() == [[1, 4, 2], [5, 3, 6]] and numbering.at("a1") == 5


def test_an_export_streams_to_a_file() -> None:
    file = io.StringIO()
    wazir.export(100, format="lp", file=file, memory="400K")
    assert file.getvalue() == wazir.export(100, format="lp")
    with pytest.raises(wazir.LimitError, match="pass a file"):
        wazir.export(100, format="lp", memory="400K")


def test_pictures() -> None:
    drawn = [Board("x.@"), wazir.max(5), wazir.sample(4, seed=1)[0], wazir.number(4)]
    for thing in drawn:
        svg = ElementTree.fromstring(thing.svg(title="<script> & \\input"))
        assert "<script> & \\input" in "".join(svg.itertext())
        assert thing._repr_svg_() == thing.svg() != thing.svg(layers="proof")
        assert "\\input{x}" not in thing.tikz(title="\\input{x}") and "tikzpicture" in thing.tikz()
    for large in (Board(10**20), wazir.max(10**20), wazir.number(10**20), Board(999, holes=["a1"])):
        assert large._repr_svg_() is None and len(repr(large)) < 100
        with pytest.raises(wazir.LimitError, match="100"):
            large.svg()
