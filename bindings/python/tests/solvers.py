"""Exported files, solved by HiGHS or CP-SAT. The two can't be loaded into one process."""

import itertools
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Linear:
    """Rows of weights by variable, each with its least and greatest sum."""

    variables: int
    maximised: dict[int, int] = field(default_factory=dict)
    rows: list[tuple[dict[int, int], int, int]] = field(default_factory=list)


FAR = 10**6
# The optimum and the variables that are true, or None if there is no solution.
Solution = tuple[int, list[int]] | None


def read(text: str) -> Linear:
    """A file in any format, whose header must be right."""
    if text.startswith("\\"):
        return _read_lp(text)
    lines = [line.split() for line in text.splitlines() if not line.startswith(("c ", "* "))]
    opb = r"\* #variable= (\d+) #constraint= (\d+) #equal= \d+ intsize= \d+\n"
    if header := re.match(opb, text):
        variables, rows = map(int, header.groups())
    else:
        variables, rows = map(int, lines.pop(0)[2:])
    model = Linear(variables)
    if "\np edge" in text:
        model.maximised = dict.fromkeys(range(1, variables + 1), 1)
    for words in lines:
        if words[0] == "e":
            model.rows.append(({int(words[1]): 1, int(words[2]): 1}, 0, 1))
        elif words[0] == "min:":
            model.maximised = {x: -weight for x, weight in _terms(words[1:-1]).items()}
        elif words[-1] == ";":
            least = int(words[-2])
            model.rows.append((_terms(words[:-3]), least, {">=": FAR, "=": least}[words[-3]]))
        else:
            signs = {abs(literal): literal // abs(literal) for literal in map(int, words[:-1])}
            model.rows.append((signs, 1 - list(signs.values()).count(-1), FAR))
    assert len(model.rows) == rows
    return model


def _read_lp(text: str) -> Linear:
    """OR-Tools reads only lp_solve's format, which is another."""
    parts = re.search(r"\n(M..imize)\n(.*)\nSubject To(\n.*)\nBinary\n(.*)\nEnd\n", text, re.DOTALL)
    assert parts
    sense, objective, rows, binaries = parts.groups()

    def weights(terms: str, weight: int = 1) -> dict[int, int]:
        return dict.fromkeys(map(int, re.findall(r"x(\d+)", terms)), weight)

    model = Linear(len(weights(binaries)), weights(objective, 1 if sense == "Maximize" else -1))
    for row in rows.split("\n c")[1:]:
        relation, bound = row.split()[-2], int(row.split()[-1])
        least, most = 0 if relation == "<=" else bound, FAR if relation == ">=" else bound
        model.rows.append((weights(row), least, most))
    return model


def _terms(words: list[str]) -> dict[int, int]:
    return {int(x[1:]): int(weight) for weight, x in zip(words[::2], words[1::2], strict=True)}


def highs(text: str) -> Solution:
    import highspy

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    if text.startswith("\\"):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "model.lp").write_text(text)
            assert solver.readModel(f"{folder}/model.lp") == highspy.HighsStatus.kOk
    else:
        model = read(text)
        # HiGHS calls a model without variables empty, whatever its rows say.
        for x in range(1, max(model.variables, 1) + 1):
            solver.addBinary(obj=model.maximised.get(x, 0), name=f"x{x}")
        for weights, least, most in model.rows:
            columns = [x - 1 for x in weights]
            solver.addRow(least, most, len(weights), columns, list(weights.values()))
        solver.changeObjectiveSense(highspy.ObjSense.kMaximize)
    solver.run()
    if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return None
    assert solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    values = zip(solver.getLp().col_names_, solver.getSolution().col_value, strict=True)
    return round(solver.getObjectiveValue()), [int(x[1:]) for x, value in values if value > 0.5]


def cp_sat(text: str) -> Solution:
    from ortools.sat.python import cp_model

    model, xs = _cp_model(text)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if (status := solver.solve(model)) == cp_model.INFEASIBLE:
        return None
    assert status == cp_model.OPTIMAL
    return round(solver.objective_value), [x for x in xs if solver.value(xs[x])]


def cp_sat_models(text: str) -> int:
    """The number of solutions, in all the variables."""
    from ortools.sat.python import cp_model

    found = itertools.count()

    class Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
        def on_solution_callback(self) -> None:
            next(found)

    model, _ = _cp_model(text)
    model.clear_objective()
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    assert solver.solve(model, Counter()) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return next(found)


def _cp_model(text: str) -> tuple[Any, dict[int, Any]]:
    from ortools.sat.python import cp_model

    linear, model = read(text), cp_model.CpModel()
    xs = {x: model.new_bool_var(f"x{x}") for x in range(1, linear.variables + 1)}
    for weights, least, most in linear.rows:
        model.add_linear_constraint(sum(w * xs[x] for x, w in weights.items()), least, most)
    model.maximize(sum(weight * xs[x] for x, weight in linear.maximised.items()))
    return model, xs
