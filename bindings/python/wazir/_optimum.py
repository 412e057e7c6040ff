"""The optimum of one board."""

from contextlib import suppress
from typing import Unpack

from wazir import _core
from wazir._board import Board, wrap_board
from wazir._drawing import Drawn
from wazir._errors import InputError, LimitError
from wazir._forced import Forced
from wazir._listing import Placement
from wazir._options import Domination, Limits, Square, request, wrap_variant
from wazir._piece import Piece, wrap_piece

# Room for a placement of some 100,000 pieces. A proved one that is longer can be found again.
_PICKLED_MEMORY = "16M"
_SECONDS_TO_DRAW = 10


class Optimum(Drawn):
    """The answer of `max` or `dominate`. It compares and converts as its `value`.

    Where a limit stopped the search, `proved` is False, `lower` and `upper` are bounds, and
    anything that needs the value raises `LimitError`.
    """

    __slots__ = (
        "_bounds",
        "_found",
        "_kinds",
        "_squares",
        "_stopped",
        "army",
        "board",
        "domination",
        "method",
        "peaceable",
        "piece",
    )

    board: Board
    piece: Piece
    domination: Domination | None
    """None for a maximum."""
    method: str
    """A few words for people, which may change between versions."""

    def __init__(
        self, found: _core.Optimum, army: str | None = None, peaceable: bool | int = False
    ) -> None:
        self.army, self.peaceable = army, peaceable
        kinds, places = found.kinds() if army or peaceable else ([], [])
        self._kinds = [wrap_piece(kind) for kind in kinds], places
        self.board, self.piece = wrap_board(found.board), wrap_piece(found.piece)
        self.domination, self.method = wrap_variant(found.variant, self.board._named), found.method
        self._bounds, self._stopped = found.bounds, found.stopped
        self._found: _core.Optimum | None = found
        self._squares: list[Square] | None = None

    @property
    def proved(self) -> bool:
        return self._stopped is None

    @property
    def value(self) -> int | None:
        """The exact answer; None when no placement guards the board."""
        if not self.proved:
            raise LimitError(f"{self._stopped}, and the answer lies in {self}")
        return self.lower

    @property
    def lower(self) -> int | None:
        return self._bounds[0] if self._bounds else None

    @property
    def upper(self) -> int | None:
        return self._bounds[1] if self._bounds else None

    def placement(self, **limits: Unpack[Limits]) -> Placement:
        """The best placement known, placed pieces included."""
        squares = self._squares
        if squares is None:
            within = _core.Limits(**limits)
            squares = self._evidence(within).placement(within)
        kinds, places = self._kinds
        pieces = tuple(kinds[place] for place in places) or (self.piece,) * len(squares)
        colours = tuple(place + 1 for place in places if self.peaceable)
        return Placement(self.board, self.board._named(squares), pieces, colours)

    def forced(self, **limits: Unpack[Limits]) -> Forced | None:
        """How the best placements use each square; None if there is no placement."""
        within = _core.Limits(**limits)
        found = self._evidence(within).forced(within)
        return found and Forced(found, self.board, None if self.army else self.piece._inner)

    def explain(self, **limits: Unpack[Limits]) -> str:
        """The placement as text, and why none is better."""
        within = _core.Limits(**limits)
        return self._evidence(within).explain(within)

    def certificate(self, **limits: Unpack[Limits]) -> str:
        """A proof for `check`, which has accepted it. This may take longer than the answer did."""
        within = _core.Limits(**limits)
        return self._evidence(within).certificate(within)

    def _picture(self) -> _core.Picture:
        within = _core.Limits(time_limit=_SECONDS_TO_DRAW)
        if self._found is None and self._squares is not None:
            with suppress(LimitError):
                self._evidence(within)
            if self._found is None:
                return self.placement()._picture()
        return _core.Picture.of_optimum(self._evidence(within), within)

    def _evidence(self, limits: _core.Limits) -> _core.Optimum:
        """An engine's state is not pickled, so a copy solves the problem again when it needs it."""
        if self._found is None:
            if not self.proved:
                raise LimitError("a copy of an unproved optimum keeps only bounds and a placement")
            asked = self._request()
            found = _core.solve(asked, self.board._inner, self.piece._inner, limits)
            if found.stopped:
                raise LimitError(found.stopped)
            self._found = found
        return self._found

    def _request(self) -> _core.Request:
        if self.domination is None:
            return request("max", army=self.army, peaceable=self.peaceable)
        independent, total, targets = self.domination
        return request("dominate", targets=targets or None, independent=independent, total=total)

    def __setstate__(self, state: tuple[None, dict[str, object]]) -> None:
        without_armies: dict[str, object] = {"army": None, "peaceable": False, "_kinds": ([], [])}
        for name, value in (without_armies | state[1]).items():
            setattr(self, name, value)

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        state = {name: getattr(self, name) for name in self.__slots__} | {"_found": None}
        if self._found is not None:
            within = _core.Limits(memory=_PICKLED_MEMORY if self.proved else None)
            with suppress(InputError, LimitError):
                state["_squares"] = self._found.placement(within)
        return None, state

    def __index__(self) -> int:
        if (value := self.value) is None:
            raise InputError("no placement guards the board, so the answer is no number")
        return value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Optimum):
            return self.value == other.value
        return self.value == other if isinstance(other, int) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.value)

    def __str__(self) -> str:
        """As the command prints it: the number, `LOWER..UPPER` or `none`."""
        if self._bounds is None:
            return "none"
        lower, upper = map(_core.decimal, self._bounds)
        return lower if self.proved else f"{lower}..{upper}"

    def __repr__(self) -> str:
        return f"<Optimum {self}>"
