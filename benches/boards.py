"""Hexagons, boxes, twisted boards and graphs, beside general solvers on our own exports."""

import random
from collections.abc import Iterator
from pathlib import Path

from harness import SCRATCH, PeerRun, Run, Word, beside, on_export, table, wazir

LIMIT = 10
OPTIMA = (
    "max 14 -p N --hex --outline triangle",
    "max 20 -p W --hex --outline triangle",
    "max 6 -p K --hex --outline hexagon",
    "max 5x5x5 -p Q",
    "max 11 -p N --klein",
    "max 10 -p Q --moebius",
    "dominate 14 -p W --hex --outline triangle",
    "dominate 11 -p R --hex --outline triangle",
    "dominate 5 -p Q --hex --outline hexagon",
    "dominate 4x4x4 -p N",
    "dominate 5x5x5",
    "dominate 9 --moebius",
    "dominate 6 -p N --outline aztec",
)
COUNTS = (
    "14 --hex",
    "20 --hex --outline triangle",
    "14 --hex --outline triangle --dominating",
    "4x4x5",
    "9 --klein",
    "9 -p Q --moebius",
    "9 --outline aztec",
)
Case = tuple[str, Run, PeerRun | None]


def optima() -> Iterator[Case]:
    for command in OPTIMA:
        question, *words = command.split()
        exported = words + ["--dominating"] * (question == "dominate")
        theirs = on_export("cpsat", exported, LIMIT, timeout=LIMIT + 20)
        yield f"`{command}`", wazir(question, *words, "--time-limit", LIMIT), theirs


def counts() -> Iterator[Case]:
    for words in COUNTS:
        theirs = on_export("ganak", words.split(), timeout=LIMIT + 2)
        yield f"`count {words}`", wazir("count", *words.split()), theirs


def holed_cube() -> Path:
    rng, path = random.Random(1), SCRATCH / "cube.txt"
    with open(path, "w") as file:
        for row in range(1, 100 * 100 + 1):
            marks = "".join("x" if rng.random() < 0.1 else "." for _ in range(100))
            print(marks, end="\n" if row % 100 else "\n\n", file=file)
    return path


def main() -> None:
    beside("Optima on other boards", "CP-SAT", optima())
    beside("Counts on other boards", "Ganak", counts())
    cube: list[Word] = ["--board", holed_cube(), "--dim", 3, "-p", "knight"]
    case = "knights, 10% holes", wazir("max", *cube), on_export("igraph", cube, timeout=120)
    beside("A box of 100×100×100", "igraph", [case])
    hexagons = wazir("count", 28, "--hex")
    row: list[Word] = ["`count 28 --hex`", f"{hexagons.seconds:.2f}", hexagons.peak_bytes >> 20]
    table("Hard hexagons", ["Command", "Seconds", "Peak MiB"], [row])
