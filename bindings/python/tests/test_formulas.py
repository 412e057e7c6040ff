"""A family's formula gives the answers of its single boards, in every form."""

import pickle
from typing import Any

import pytest
import sympy
import wazir
from sympy.series.sequences import RecursiveSeq
from wazir import Board, Family


def test_a_formula_can_be_called() -> None:
    ferzes = wazir.max(Family("mxn"), "ferz")
    sizes = [(m, n) for m in range(8) for n in range(8)]
    assert [ferzes(*size) for size in sizes] == [wazir.max(size, "F").value for size in sizes]
    assert ferzes.proved and ferzes(10**30, 7) == 4 * 10**30
    kings = wazir.count(Family("2xn", shape="cylinder"), "king", verify=True)
    assert kings(9) == wazir.count(Board((2, 9), shape="cylinder"), "king")
    assert kings.agreement is not None and "single boards" in kings.agreement
    assert wazir.dominate(Family("n"), "king")(7) == 9
    for bad in [(), (1, 2), (-1,)]:
        with pytest.raises(wazir.InputError):
            kings(*bad)


def test_text_is_a_family_unless_it_has_a_free_square() -> None:
    assert [str(wazir.max(text)) for text in ("n", "NxN")] == ["ceil(n^2/2)"] * 2
    with pytest.warns(wazir.NotationWarning, match="fixed piece"):
        assert wazir.max("n...").value == 1 and wazir.max(Board("n")).value == 0
    for text, cause in [("1..4xn", "beside a range"), ("n-1", "subtract"), ("nxm", "the rows")]:
        with pytest.raises(wazir.InputError, match=cause):
            wazir.max(text)
    with pytest.raises(wazir.InputError, match="formula"):
        wazir.estimate("4xn")


@pytest.mark.parametrize(
    ("sizes", "piece", "k"), [("2xn", "K", None), ("3xn", "N", "max"), ("n", "Q", 3), ("n", "N", 2)]
)
def test_every_form_has_the_same_values(sizes: str, piece: str, k: int | str | None) -> None:
    formula = wazir.count(Family(sizes), piece, k=k)
    values = [formula(n) for n in range(12)]
    program: dict[str, Any] = {}
    exec(formula.format("python"), program)
    assert [program["a"](n) for n in range(12)] == values
    symbolic = formula.sympy()
    if isinstance(symbolic, RecursiveSeq):
        assert symbolic[:12] == values
    else:
        assert [symbolic.subs("n", n) for n in range(12)] == values
    above, below = (
        sympy.Poly(side, sympy.Symbol("x"))
        for side in sympy.fraction(formula.generating_function())
    )
    product = below * sympy.Poly(values[::-1], sympy.Symbol("x"))
    assert all((product - above).nth(power) == 0 for power in range(12))


def test_jupyter_and_sympy_find_their_forms() -> None:
    formula = wazir.max(Family("mxn"), "king")
    assert formula.format("latex") in formula._repr_latex_()
    assert sympy.sympify(formula).subs({"m": 5, "n": 8}) == 12
    with pytest.raises(wazir.InputError, match="two letters"):
        _ = formula.numerator


def test_one_certificate_settles_every_size() -> None:
    formula = wazir.max(Family("n"), "camel")
    settled = wazir.check(formula.certificate())
    assert isinstance(settled, wazir.SettledFamily)
    assert (settled.family, settled.piece, settled.domination) == (
        Family("n"),
        wazir.Piece("C"),
        None,
    )
    assert formula.explain() and formula.svg().startswith("<svg")
    for copy in pickle.loads(pickle.dumps([formula, settled.formula])):
        assert copy == formula != wazir.max(Family("n")) and copy(101) == formula(101) == 5151


def test_a_guess_is_never_a_theorem() -> None:
    with pytest.raises(wazir.LimitError, match="guess"):
        wazir.max(Family("n"), "rook")
    guess = wazir.max(Family("n"), "rook", guess=True)
    assert not guess.proved and guess(50) == 50
    assert all("onjecture" in text for text in (str(guess), repr(guess), guess._repr_latex_()))
    with pytest.raises(wazir.LimitError):
        guess.certificate()


def test_what_is_for_one_board_is_refused() -> None:
    cases: list[dict[str, Any]] = [{"mod": 7}, {"k": "each"}, {"parts": 2}, {"checkpoint": "run"}]
    for options in cases:
        with pytest.raises(wazir.InputError):
            wazir.count(Family("2xn"), **options)
    with pytest.raises(wazir.InputError, match="needs a letter"):
        wazir.count(4, guess=True)  # type: ignore[call-overload]


def test_a_loop_of_counts_may_change_its_question() -> None:
    for mod, k in [(None, 2), (1000, 2), (None, 1)]:
        formula = wazir.count(Family("n"), "rook", k=k)
        for n in range(1000, 1070):
            value = formula(n)
            assert value and wazir.count(n, "rook", k=k, mod=mod) == value % (mod or value + 1)


def test_tables() -> None:
    assert wazir.table(wazir.count, "1..2x1..3", "king") == [[2, 3, 5], [3, 5, 11]]
    sizes = [(1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (3, 1)]
    counts = [wazir.count(Board(size, shape="cylinder"), "sW", k="n-1") for size in sizes]
    assert wazir.antidiagonals(wazir.count, "1..3x1..8", "sW", shape="cylinder", k="n-1") == counts
    with pytest.raises(wazir.InputError, match="a range on each side"):
        wazir.table(wazir.max, "4")
