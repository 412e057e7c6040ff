"""Formulas as SymPy's objects. Only a call imports SymPy."""

from collections.abc import Sequence
from typing import Any


def _sympy() -> Any:
    import sympy

    return sympy


def closed_form(text: str) -> Any:
    return _sympy().sympify(text)


def quotient(numerator: Sequence[int], denominator: Sequence[int]) -> Any:
    sympy = _sympy()
    above, below = (sympy.Poly(side[::-1], sympy.Symbol("x")) for side in (numerator, denominator))
    return above.as_expr() / below.as_expr()


def recurrence(numerator: Sequence[int], denominator: Sequence[int], first: list[Any]) -> Any:
    """`first` has a term for each order. A later exception stands in the rule as a delta."""
    sympy = _sympy()
    from sympy.series.sequences import RecursiveSeq

    a, n = sympy.Function("a"), sympy.Symbol("n")
    earlier = [-c * a(n - back) for back, c in enumerate(denominator) if back]
    deltas = [c * sympy.KroneckerDelta(n, at) for at, c in enumerate(numerator) if at >= len(first)]
    return RecursiveSeq(sympy.Add(*earlier, *deltas), a(n), n, first)
