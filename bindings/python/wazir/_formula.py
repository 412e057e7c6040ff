"""An answer for every size."""

from collections.abc import Callable
from typing import Any, Literal, SupportsIndex, TypeAlias, Unpack

from wazir import _core, _sympy
from wazir._drawing import Drawn
from wazir._errors import InputError, LimitError, note
from wazir._family import Family
from wazir._options import Limits

Format: TypeAlias = Literal["text", "python", "pari", "mathematica", "latex", "oeis"]

_MOST_CHARACTERS_IN_REPR = 200


class Formula(Drawn):
    """The answer for every board of a `Family`. Call it with n, or with m and n.

    It is a theorem unless `proved` is False, which only `guess=True` allows. `str` gives it as the
    command prints it, and Jupyter sets it as mathematics.
    """

    __slots__ = ("_find", "_found", "_text", "agreement", "family", "proved")

    family: Family
    proved: bool
    agreement: str | None
    """The single boards that confirmed it, where that was asked for."""

    def __init__(
        self, family: Family, find: Callable[[], _core.Formula], found: _core.Formula | None = None
    ) -> None:
        found = found or find()
        self.family, self.proved, self.agreement = family, found.unproved is None, found.agreement
        self._find, self._text = find, found.format("text")
        self._found: _core.Formula | None = found
        if found.note:
            note(found.note)

    @property
    def _inner(self) -> _core.Formula:
        """An engine's state is not pickled, so a copy finds the formula again when it needs it."""
        if self._found is None:
            found = self._find()
            # A guess depends on how many terms the machine reaches.
            if found.format("text") != self._text:
                raise LimitError("this copy of a conjecture could not be fitted again")
            self._found = found
        return self._found

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        return None, {name: getattr(self, name) for name in self.__slots__} | {"_found": None}

    def __call__(self, *sides: SupportsIndex, **limits: Unpack[Limits]) -> int | None:
        """The exact value; None where no placement guards the board."""
        return self._inner.value(sides, _core.Limits(**limits))

    def format(self, format: Format) -> str:
        """The formula as a program, as LaTeX, or as the lines of an entry of the OEIS."""
        return self._inner.format(format)

    @property
    def numerator(self) -> list[int]:
        """That of the sum of a(n) x^n over n >= 0, in lowest terms, from x^0 up."""
        return self._series()[0]

    @property
    def denominator(self) -> list[int]:
        """As `numerator`. It starts with 1."""
        return self._series()[1]

    def _series(self) -> tuple[list[int], list[int]]:
        if (series := self._inner.series()) is None:
            raise InputError("a formula in two letters has no generating function in one")
        return series

    def sympy(self) -> Any:
        """An expression in the symbols m and n, or with no closed form a `RecursiveSeq`."""
        if (closed := self._inner.sympy()) is not None:
            return _sympy.closed_form(closed)
        numerator, denominator = self._series()
        first = [self(n) for n in range(len(denominator) - 1)]
        return _sympy.recurrence(numerator, denominator, first)

    def generating_function(self) -> Any:
        """`numerator` over `denominator`, as a SymPy expression in x."""
        return _sympy.quotient(*self._series())

    def explain(self, **limits: Unpack[Limits]) -> str:
        """The induction that proves an optimum."""
        return self._inner.explain(_core.Limits(**limits))

    def certificate(self, **limits: Unpack[Limits]) -> str:
        """One proof of an optimum for every size, which `check` has accepted."""
        return self._inner.certificate(_core.Limits(**limits))

    def _picture(self) -> _core.Picture:
        return self._inner.picture(_core.Limits())

    def _sympy_(self) -> Any:
        return self.sympy()

    def _repr_svg_(self) -> None:
        """Jupyter shows the formula and not its picture."""

    def _repr_latex_(self) -> str:
        return f"$$\n{self.format('latex')}\n$$"

    def __eq__(self, other: object) -> bool:
        """Formulas are in their simplest form, so equal functions have the same text."""
        return isinstance(other, Formula) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[bool, str]:
        return "m" in self.family.sizes, self._text

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        kind = "Formula" if self.proved else "Conjecture"
        is_short = "\n" not in self._text and len(self._text) <= _MOST_CHARACTERS_IN_REPR
        return f"<{kind} for {self.family.sizes}{f': {self}' if is_short else ''}>"
