"""From what Python holds to what the library reads: a size, or the bytes of a board file."""

import json
import os
from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias

from wazir import _core, _graphs
from wazir._errors import InputError
from wazir._reading import Reading


class Array(Protocol):
    """A NumPy array, known by its method, so that NumPy need not be installed."""

    def tolist(self) -> Any: ...


Source: TypeAlias = (
    SupportsIndex
    | tuple[SupportsIndex, ...]
    | _graphs.Network
    | str
    | bytes
    | os.PathLike[str]
    | Sequence[str | Sequence[str | float] | Array]
    | Array
)


_PLANE = _core.Form("plane", False, None, 2)


def read(source: Any, reading: Reading) -> list[_core.Board]:
    """One board or more."""
    if isinstance(source, str):
        return _from_text(source, reading)
    if isinstance(source, bytes | os.PathLike):
        return reading.boards(source)
    if is_size(source):
        if reading.has_marks():
            raise InputError("a size has no marks to give a meaning to")
        return [_PLANE.board([], sides(source))]
    if _graphs.is_network(source):
        return [_graphs.read(source)]
    if hasattr(source, "to_numpy"):
        source = source.to_numpy()
    if hasattr(source, "ndim") and hasattr(source, "tolist") and source.ndim > 0:
        return _from_array(source, reading)
    if isinstance(source, list | tuple):
        return _from_rows(source, reading)
    raise TypeError(f"a board is a size, text, a path, rows or an array, not {source!r:.60}")


def is_size(source: object) -> bool:
    """One line that starts like a number is a size too, unless it is FEN."""
    if isinstance(source, str):
        word = source.strip()
        return word.lstrip("+-")[:1].isdigit() and not {"\n", "/"} & set(word)
    given = source if isinstance(source, tuple) else (source, source)
    return len(given) > 1 and all(map(_is_integer, given))


def sides(size: Any) -> Sequence[SupportsIndex]:
    if not isinstance(size, str):
        return size if isinstance(size, tuple) else (size, size)
    if _core.is_family(size):
        raise InputError("a letter in the size asks for a formula, and this needs one board")
    return _core.sides(size.strip())


def grid(source: Any) -> Any:
    """Weights or regions as a file. The layers of a box go one below the other."""
    if isinstance(source, str | bytes | os.PathLike):
        return source
    rows = _plain(source.to_numpy() if hasattr(source, "to_numpy") else source)
    if not isinstance(rows, list):
        raise TypeError(f"a grid is text, a path, rows or an array, not {source!r:.60}")
    while rows and isinstance(rows[0], list) and rows[0] and isinstance(rows[0][0], list):
        rows = [row for layer in rows for row in layer]
    return json.dumps(rows, ensure_ascii=False)


def _is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and getattr(value, "ndim", 0) == 0


def _from_text(text: str, reading: Reading) -> list[_core.Board]:
    if is_size(text) and not reading.has_marks():
        return [_PLANE.board([], sides(text))]
    try:
        return reading.boards(text)
    except InputError as error:
        if os.path.isfile(text):
            error.add_note(f"A string is the board itself. For the file, pass Path({text!r}).")
        raise


def _from_array(array: Any, reading: Reading) -> list[_core.Board]:
    if array.ndim == 2 and 0 in array.shape:
        return [_core.Board.plain(*array.shape)]
    # Only for speed: a row of digits goes as one string. A subclass may hide a mask.
    is_whole = type(array).__name__ == "ndarray" and array.ndim == 2 and array.dtype.kind in "biu"
    if is_whole and array.min() >= 0 and array.max() <= 9:
        digits = array.astype("uint8") + ord("0")
        return _from_rows([row.tobytes().decode() for row in digits], reading)
    return _from_rows(array.tolist(), reading)


def _from_rows(rows: Sequence[object], reading: Reading) -> list[_core.Board]:
    return reading.boards(json.dumps([_plain(row) for row in rows], ensure_ascii=False))


def _plain(value: object) -> object:
    """In JSON's own types, with 0 and 1 for booleans."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [item if type(item) in (str, int) else _plain(item) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return int(value) if isinstance(value, bool) else value
