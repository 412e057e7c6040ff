"""Seeded random commands, each beside a neighbour with one thing changed.

A cliff is a quick command whose neighbour is slow or is refused. The counts also hold the planner's
estimates against their times.
"""

import json
import random
from collections.abc import Iterator

from harness import WAZIR, Run, Word, run, table

PAIRS = 60
QUICK = 0.1
LIMIT = 2
PIECES = ("wazir", "king", "knight", "rook", "bishop", "queen", "ferz", "camel", "dabbaba")
SIDES = (6, 8, 12, 20, 50, 200)


def command(rng: random.Random) -> list[str]:
    side = rng.choice(SIDES)
    size = rng.choice([f"{side}x{side}", f"{side}x{side + rng.randint(1, 9)}", f"4x{side}"])
    pieces = rng.choice(["2", "3", "max", "n"])
    question = rng.choice([["max"], ["dominate"], ["count"], ["count", "-k", pieces]])
    return [question[0], size, "-p", rng.choice(PIECES), *question[1:]]


def change(words: list[str], rng: random.Random) -> list[str]:
    square = f"{rng.randint(1, 4)},{rng.randint(1, 6)}"
    own = {"max": [], "dominate": [["--independent"]], "count": [["--distinct"]]}[words[0]]
    return rng.choice([["--hole", square], ["--place", square], ["--cylinder"], ["--torus"], *own])


def timed(words: list[str]) -> Run:
    return run(WAZIR, *words, "--time-limit", LIMIT)


def pairs() -> Iterator[tuple[list[str], list[str], Run]]:
    rng, found = random.Random(1), 0
    while found < PAIRS:
        words = command(rng)
        changed = change(words, rng)
        if run(WAZIR, *words, "--time-limit", QUICK).status == 0:
            found += 1
            yield words, changed, timed(words + changed)


def main() -> None:
    measured = list(pairs())
    cliffs: list[list[Word]] = [
        [f"`{' '.join(words)}`", f"`{' '.join(changed)}`", neighbour.output or "–"]
        for words, changed, neighbour in measured
        if neighbour.status != 0
    ]
    table(f"Cliffs among {PAIRS} pairs", ["Quick", "With this", f"After {LIMIT} s"], cliffs)
    rows: list[list[Word]] = []
    for words, changed, neighbour in measured:
        if words[0] == "count" and neighbour.status == 0 and neighbour.seconds > QUICK / 5:
            estimate = json.loads(run(WAZIR, *words, *changed, "--estimate", "--json").output)
            name = f"`{' '.join(words + changed)}`"
            rows.append([name, f"{estimate['seconds']:.3f}", f"{neighbour.seconds:.3f}"])
    table("Estimates", ["Command", "Estimated", "Measured"], rows)
