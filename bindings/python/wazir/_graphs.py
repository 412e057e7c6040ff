"""Graphs as boards."""

import os
from collections.abc import Hashable, Iterable
from typing import Any, Protocol, TypeAlias

from wazir import _core
from wazir._errors import note
from wazir._reading import File, content


class Network(Protocol):
    """A NetworkX graph, known by its members, so that NetworkX need not be installed."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...


GraphLike: TypeAlias = Network | File | Iterable[tuple[Hashable, Hashable]]


def is_network(source: object) -> bool:
    return hasattr(source, "nodes") and hasattr(source, "edges")


def read(graph: Any) -> _core.Board:
    """From a file, a NetworkX graph or a list of edges. An arrow is an edge like any other."""
    if isinstance(graph, str | bytes | os.PathLike):
        board, remarks = _core.Board.read_graph(content(graph))
        for remark in remarks:
            note(remark)
        return board
    edges = [(first, second) for first, second, *_ in (graph.edges if is_network(graph) else graph)]
    nodes = (
        graph.nodes if is_network(graph) else dict.fromkeys(end for edge in edges for end in edge)
    )
    return _core.Board.of_graph(tuple(nodes), edges)
