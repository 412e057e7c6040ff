"""What makes a board or a result draw itself."""

from abc import ABC, abstractmethod

from wazir import _core
from wazir._errors import InputError, LimitError

ALL_LAYERS = "board,pieces,proof"


class Drawn(ABC):
    __slots__ = ()

    @abstractmethod
    def _picture(self) -> _core.Picture: ...

    def svg(self, *, title: str = "", layers: str = ALL_LAYERS) -> str:
        """The text of an SVG file. `layers` lists some of board, pieces and proof."""
        return self._picture().svg(title, layers)

    def tikz(self, *, title: str = "", layers: str = ALL_LAYERS) -> str:
        """A `tikzpicture` for LaTeX."""
        return self._picture().tikz(title, layers)

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the `repr` of a graph, and of what is too large to draw."""
        try:
            return self.svg()
        except (InputError, LimitError):
            return None
