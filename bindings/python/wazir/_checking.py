"""Verifying a certificate, and judging a person's own placement."""

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from wazir import _core
from wazir._board import Board, BoardLike, core_board, wrap_board
from wazir._family import Family
from wazir._formula import Formula
from wazir._optimising import find_formula
from wazir._optimum import Optimum
from wazir._options import Ask, Domination, Limits, wrap_variant
from wazir._piece import Piece, PieceLike, core_piece, wrap_piece


@dataclass(frozen=True, slots=True)
class Settled:
    """What a sound certificate proves. `str` says it in words."""

    board: Board
    piece: Piece
    domination: Domination | None
    """None for a maximum."""
    value: int | None
    """None when no placement guards the board."""
    _words: str = field(repr=False)
    army: tuple[tuple[Piece, int], ...] = ()
    """The pieces in one copy, if it is about an army."""
    colours: int | None = None
    """Their number, if it is about peaceable armies."""

    def __str__(self) -> str:
        return self._words


@dataclass(frozen=True, slots=True)
class SettledFamily:
    """What a sound certificate for every size proves. `str` says it in words."""

    family: Family
    piece: Piece
    domination: Domination | None
    """None for a maximum."""
    formula: Formula
    _words: str = field(repr=False)

    def __str__(self) -> str:
        return self._words


@dataclass(frozen=True, slots=True)
class Attempt:
    """How a legal placement compares with the best. `str` says it in words."""

    placed: int
    completed: Optimum
    """The most that fit when the placed pieces stay where they are."""
    best: Optimum
    """The most that fit when they are taken off first."""
    _words: str = field(repr=False)

    def __str__(self) -> str:
        return self._words

    def _repr_svg_(self) -> str | None:
        return self.completed._repr_svg_()


def text_or_file(source: str | bytes | os.PathLike[str]) -> bytes | os.PathLike[str]:
    """Certificates and parts have several lines, so a string of one line names a file."""
    if isinstance(source, str):
        return source.encode(errors="replace") if "\n" in source or not source else Path(source)
    return source


# `Any` stands for `SettledFamily`, so that typed code about single boards needs no `isinstance`.
def check(certificate: str | bytes | os.PathLike[str], **limits: Unpack[Limits]) -> Settled | Any:
    """Verify a certificate, given as its text or its path. A wrong one raises `CheckError`.

    One for every size gives a `SettledFamily`.

    A sound certificate may be about another problem than yours, so compare the result's
    `board` or `family`, `piece` and `domination`.
    """
    board, core_kind, variant, value, of_family, (army, colours), words = _core.check(
        text_or_file(certificate), _core.Limits(**limits)
    )
    where, kinds = wrap_board(board), tuple((wrap_piece(kind), count) for kind, count in army)
    piece, domination = wrap_piece(core_kind), wrap_variant(variant, where._named)
    if of_family is None:
        return Settled(where, piece, domination, value, words, kinds, colours)
    family = Family(of_family[0], shape=where.shape)
    ask: Ask = "dominate" if domination else "max"
    keywords = {"independent": variant[0], "total": variant[1]} if variant else {}
    find = partial(find_formula, ask, family, piece, keywords, limits)
    return SettledFamily(family, piece, domination, Formula(family, find, of_family[1]), words)


def judge(board: BoardLike, piece: PieceLike = "wazir", **limits: Unpack[Limits]) -> Attempt:
    """Take the board's placed pieces for an attempt at its maximum.

    On a board with no `@`, the letters of `piece` are the attempt. Pieces in conflict raise
    `CheckError`.
    """
    kind = core_piece(piece)
    placed, completed, best, words = _core.judge(core_board(board), kind, _core.Limits(**limits))
    return Attempt(placed, Optimum(completed), Optimum(best), words)
