"""Arguments that several questions share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, TypedDict

from wazir import _core
from wazir._errors import InputError

Ask: TypeAlias = Literal["max", "dominate", "count", "list", "export"]
Square: TypeAlias = tuple[int, int]
# A node of a graph may be anything.
SquareLike: TypeAlias = str | Sequence[SupportsIndex] | Any


class Limits(TypedDict, total=False):
    """Seconds; bytes or an amount such as "4G"; and a number of threads."""

    time_limit: float | None
    memory: int | str | None
    threads: int | None


class Guarding(Limits, total=False):
    """With the keywords that ask for placements that guard the board."""

    dominating: bool
    independent: bool
    total: bool
    targets: Iterable[SquareLike] | None


class Selection(Guarding, total=False):
    """With the keywords that say which placements are meant."""

    maximal: bool
    army: str | None
    distinct: bool
    shifts: bool


class Proving(Limits, total=False):
    """With the keywords that a formula takes."""

    verify: bool
    guess: bool


class Domination(NamedTuple):
    """A variant of domination. Without targets, the whole board needs guards."""

    independent: bool
    total: bool
    targets: tuple[Square, ...]


def wrap_variant(
    variant: tuple[bool, bool, list[Square]] | None,
    named: Callable[[list[Square]], tuple[Square, ...]],
) -> Domination | None:
    return None if variant is None else Domination(variant[0], variant[1], named(variant[2]))


def squares(given: Iterable[SquareLike], name: str) -> list[SquareLike]:
    if isinstance(given, str):
        raise TypeError(f"{name} takes a list of squares, such as [(1, 2), 'a1'], not a string")
    return list(given)


def request(
    ask: Ask,
    *,
    k: SupportsIndex | str | None = None,
    army: str | None = None,
    mod: int | None = None,
    targets: Iterable[SquareLike] | None = None,
    peaceable: bool | int = False,
    **switches: bool,
) -> _core.Request:
    """The keywords of a question, once the library has seen that they go together."""
    listed = [] if targets is None else squares(targets, "targets")
    if targets is not None and not listed:
        raise InputError("targets is empty; to guard the whole board, leave it out")
    colours = None if peaceable is False else 2 if peaceable is True else peaceable
    names = [name for name, on in switches.items() if on]
    return _core.Request(ask, names, k, army, mod, listed, colours)
