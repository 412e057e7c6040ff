"""General solvers on a file that `wazir export` wrote. Prints the line of JSON that peers.py does.

exports.py cpsat FILE.opb SECONDS     the optimum
exports.py unique FILE.opb SECONDS    the number of solutions, up to 2
exports.py ganak FILE.cnf
exports.py igraph FILE.dimacs         the largest independent set of a graph of two colours
exports.py maxflow FILE.dimacs        the heaviest one
exports.py online-mis FILE.dimacs SECONDS    a large independent set of any graph; chils likewise
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from peers import TUNED

Solve = Callable[[], tuple[int | None, bool]]


def linear_model(path: Path, *, with_goal: bool) -> Any:
    from ortools.sat.python import cp_model

    model, lines = cp_model.CpModel(), path.read_text().splitlines()
    variables = [model.new_bool_var(f"x{v}") for v in range(int(lines[0].split()[2]))]

    def total(words: list[str]) -> Any:
        chosen = [variables[int(name[1:]) - 1] for name in words[1::2]]
        return cp_model.LinearExpr.weighted_sum(chosen, [int(word) for word in words[::2]])

    for words in (line.rstrip(";").split() for line in lines if not line.startswith("*")):
        if words[0] == "min:":
            if with_goal:
                model.minimize(total(words[1:]))
        elif words[-2] == "=":
            model.add(total(words[:-2]) == int(words[-1]))
        else:
            model.add(total(words[:-2]) >= int(words[-1]))
    return model, variables


def cpsat(path: Path, seconds: str) -> Solve:
    from ortools.sat.python import cp_model

    (model, _), solver = linear_model(path, with_goal=True), cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = float(seconds)
    solver.parameters.num_workers = 2
    solver.parameters.merge_text_format(TUNED)

    def solve() -> tuple[int | None, bool]:
        status = solver.solve(model)
        is_found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        return abs(round(solver.objective_value)) if is_found else None, status == cp_model.OPTIMAL

    return solve


def unique(path: Path, seconds: str) -> Solve:
    from ortools.sat.python import cp_model

    (model, variables), solver = linear_model(path, with_goal=False), cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = float(seconds)
    solver.parameters.num_workers = 2

    def solve() -> tuple[int | None, bool]:
        for found in range(2):
            if (status := solver.solve(model)) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                return found, status == cp_model.INFEASIBLE
            model.add_bool_or([~v if solver.value(v) else v for v in variables])
        return 2, True

    return solve


def ganak(path: Path) -> Solve:
    import pyganak

    lines = [line.split() for line in path.read_text().splitlines() if not line.startswith("c")]
    counter = pyganak.Counter()
    counter.new_vars(int(lines[0][2]))
    counter.add_clauses([[int(literal) for literal in line[:-1]] for line in lines[1:]])
    return lambda: (counter.count(), True)


def dimacs(path: Path) -> tuple[int, Any, Any]:
    """The number of vertices, the edges and the weights."""
    _, _, body = path.read_text().partition("\np edge ")
    sizes, _, body = body.partition("\n")
    weighed, _, joined = body.partition("e ")
    edges = np.array(joined.replace("e", "").split(), dtype=np.int64).reshape(-1, 2) - 1
    weights = np.array(weighed.split()[2::3], dtype=np.int64)
    return int(sizes.split()[0]), edges, weights


def coloured(path: Path) -> tuple[Any, Any, Any, Any]:
    """The graph, its edges, its colours and its weights."""
    import igraph

    count, edges, weights = dimacs(path)
    graph = igraph.Graph(n=count, edges=edges)
    return graph, edges, np.array(graph.is_bipartite(return_types=True)[1]), weights


def matching(path: Path) -> Solve:
    graph, _, colours, _ = coloured(path)
    types = colours.tolist()
    return lambda: (graph.vcount() - len(graph.maximum_bipartite_matching(types)), True)


def maxflow(path: Path) -> Solve:
    from ortools.graph.python import max_flow

    _, edges, colours, weights = coloured(path)
    count, flow = len(weights), max_flow.SimpleMaxFlow()
    edges = np.where(colours[edges[:, :1]], edges, edges[:, ::-1])
    every = np.arange(count)
    flow.add_arcs_with_capacity(
        np.concatenate([edges[:, 0], np.where(colours, count, every)]),
        np.concatenate([edges[:, 1], np.where(colours, every, count + 1)]),
        np.concatenate([np.full(len(edges), weights.max() + 1), weights]),
    )

    def solve() -> tuple[int | None, bool]:
        flow.solve(count, count + 1)
        return int(weights.sum()) - flow.optimal_flow(), True

    return solve


def local_search(method: str, path: Path, seconds: str, **options: int) -> Solve:
    import chszlablib

    count, edges, _ = dimacs(path)
    arcs = np.concatenate([edges, edges[:, ::-1]])
    arcs = arcs[np.lexsort(arcs.T[::-1])]
    starts = np.searchsorted(arcs[:, 0], np.arange(count + 1))
    weights = np.ones(count, dtype=np.int64)
    graph = chszlablib.Graph.from_csr(starts, arcs[:, 1], node_weights=weights)
    search = getattr(chszlablib.IndependenceProblems, method)
    return lambda: (int(search(graph, time_limit=float(seconds), **options).size), False)


def main() -> None:
    peers: dict[str, Callable[..., Solve]] = {"cpsat": cpsat, "unique": unique, "ganak": ganak}
    peers |= {"igraph": matching, "maxflow": maxflow}
    peers["online-mis"] = partial(local_search, "online_mis")
    peers["chils"] = partial(local_search, "chils", num_concurrent=2)
    solve = peers[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
    start = time.perf_counter()
    answer, proved = solve()
    seconds = time.perf_counter() - start
    print(json.dumps({"answer": answer, "proved": proved, "bound": None, "solve_seconds": seconds}))


if __name__ == "__main__":
    main()
