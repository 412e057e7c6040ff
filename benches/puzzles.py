"""Weights, puzzles and peaceable armies, beside general solvers on our own exports."""

import random
from collections.abc import Iterator
from pathlib import Path

from harness import SCRATCH, WAZIR, PeerRun, Run, Word, beside, on_export, run, table, wazir

Case = tuple[str, Run, PeerRun | None]
SEEDS = (1, 2, 3)
PEACEABLE_LIMIT = 60


def stars(count: int) -> list[Word]:
    return ["-p", "king", "--per-row", count, "--per-col", count, "--per-region", count]


def weighted() -> Iterator[Case]:
    rng, path = random.Random(1), SCRATCH / "weights.txt"
    with open(path, "w") as file:
        for _ in range(1000):
            print(*rng.choices(range(1, 1001), k=1000), file=file)
    for piece in ("wazir", "knight"):
        words: list[Word] = ["--weights", path, "-p", piece]
        yield f"{piece}s", wazir("max", *words), on_export("maxflow", words, timeout=200)


def akari(side: int, seed: int) -> Path:
    """Add walls until one solution is left, and then take clues away while it stays so."""
    rng, path = random.Random(seed), SCRATCH / f"akari-{seed}.txt"
    cells = [(row, col) for row in range(1, side + 1) for col in range(1, side + 1)]
    marks = {cell: "#" if rng.random() < 0.2 else "." for cell in cells}

    def solutions() -> list[set[tuple[int, ...]]]:
        text = "".join(marks[row, col] + "\n" * (col == side) for row, col in cells)
        path.write_text(text)
        flags: list[Word] = ["--clues", "-p", "rook", "--maximal", "--limit", 2]
        lines = run(WAZIR, "list", "--board", path, *flags, "--format", "squares").output
        squares = (line.split() for line in lines.splitlines())
        return [{tuple(map(int, square.split(","))) for square in line} for line in squares]

    while len(found := solutions()) > 1:
        walls = [cell for cell in cells if marks[cell] != "."]
        for row, col in walls:
            around = {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}
            marks[row, col] = str(len(around & found[0]))
        if len(found := solutions()) > 1:
            row, col = rng.choice(sorted(found[0] ^ found[1]))
            near = [cell for cell in walls if cell[0] == row or cell[1] == col]
            marks |= dict.fromkeys([*near, (row, col)], "#")
            if not solutions():
                marks |= dict.fromkeys(walls, "#")
    for cell in rng.sample(cells, len(cells)):
        if (clue := marks[cell]).isdigit():
            marks[cell] = "#"
            marks[cell] = "#" if len(solutions()) == 1 else clue
    solutions()
    return path


def puzzles() -> Iterator[Case]:
    kinds = (("Queens", 11, 1), ("Star Battle, 2 stars,", 10, 2), ("Star Battle, 3 stars,", 14, 3))
    for seed in SEEDS:
        for name, side, count in kinds:
            path = SCRATCH / f"regions-{side}-{seed}.txt"
            if not path.exists():
                path.write_text(run(WAZIR, "pose", side, *stars(count), "--seed", seed).output)
            words = ["--regions", path, *stars(count)]
            theirs = on_export("unique", words, 60, timeout=150)
            yield f"{name} {side}×{side}, seed {seed}", wazir("count", *words), theirs
        words = ["--board", akari(25, seed), "--clues", "-p", "rook"]
        theirs = on_export("unique", [*words, "--dominating", "--independent"], 60, timeout=150)
        yield f"Akari 25×25, seed {seed}", wazir("count", *words, "--maximal"), theirs


def posing() -> Iterator[list[Word]]:
    for side, count in ((10, 1), (10, 2)):
        runs = [run(WAZIR, "pose", side, *stars(count), "--seed", seed) for seed in range(1, 21)]
        seconds = sorted(each.seconds for each in runs)
        yield [f"{side}×{side}", count, f"{seconds[10]:.3f}", f"{seconds[-1]:.3f}"]


def peaceable() -> Iterator[list[Word]]:
    for side in range(8, 15):
        found = run(WAZIR, "max", side, "-p", "Q", "--peaceable", "--time-limit", PEACEABLE_LIMIT)
        yield [side, found.output, f"{found.seconds:.2f}"]
        if found.status:
            return


def main() -> None:
    beside("Weights from 1 to 1000 on 1000×1000", "OR-Tools' maximum flow", weighted())
    beside("Puzzles, solved and shown to be unique", "CP-SAT", puzzles())
    table("Posing, over 20 seeds", ["Board", "Pieces in each", "Median", "Longest"], posing())
    table("Peaceable queens", ["Side", "Answer", "Seconds"], peaceable())
