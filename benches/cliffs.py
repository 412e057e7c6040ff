"""Cliffs: quick commands whose neighbours are slow or are refused.

It times commands that lie beside a fast path, hunts for cliffs among seeded random pairs, and holds
the planner's estimates against measured times. Each section stops when its share of the time is up.
"""

import json
import random
import statistics
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from harness import WAZIR, Run, Word, run, table

T = TypeVar("T")

# The seconds for one command and for its whole section.
KNOWN_LIMIT, KNOWN_SECONDS = 5, 25
PAIR_LIMIT, PAIR_SECONDS = 1, 18
ESTIMATE_LIMIT, ESTIMATE_SECONDS = 3, 35

DERANGED = " ".join(f"--hole {line},{line}" for line in range(1, 31))
# Each command with its answer, where that is known from elsewhere.
KNOWN: dict[str, dict[str, str | None]] = {
    "A mark beside a theorem": {
        "dominate 14 -p rook --hole 1,1": "13",
        "dominate 20 -p rook --place 1,1": "20",
        "max 101 --torus --hole 1,1": "5050",
        "max 101 -p king --torus --place 1,1": "2525",
        "max 18 -p queen --torus --place 1,1": "16",
        f"count 30 -p rook -k 30 {DERANGED}": "97581073836835777732377428235481",
    },
    "A mark on a huge board": {
        "max 1000000 --hole 1,1": "500000000000",
        "max 1000000 -p knight --hole 1,1 --hole 500000,700001": None,
        "max 1000000 -p queen --place 1,1": "1000000",
        "dominate 1000000 -p king --hole 1,1": None,
        "dominate 5x1000000000 --hole 3,1000": None,
        "count 4x1000000000 --hole 1,1 --mod 1000000007": "788141311",
        "count 1000000 -p king -k 4 --hole 1,1": None,
    },
    "The same as an easy one": {
        "max 16 -p queen --cylinder": "14",
        "max 100 -p queen --cylinder": "98",
        "dominate 40 -p dabbaba": "368",
        "count 2x1000000000 -p dabbabarider -k 2": "1500000000000000000",
    },
    "Few pieces": {
        "count 1000 --army K,N,W": "999961076376601176",
        "count 100 --army 2K,2N": None,
        "count 40x60 -p bishop -k 6": None,
        "count 20 -p queen -k 6": "357164398040",
    },
    "A bound or a plainer plan": {
        "count 1000 -k max": "2",
        "count 20 -p zebra -k max": "2",
        "count 1000 --dominating -k 5": "0",
        "count 8 --cylinder --dominating -k max": "1",
        "count 8 -p queen --dominating -k 64": "1",
        "count 12 -p rook --dominating -k min": "17831721894912",
        "count 8x14 -p bishop --dominating -k each --distinct": None,
        "dominate 100 -p king --torus": "1134",
    },
    "Listing and sampling": {
        "list 100 -p queen -k 100 --limit 2": None,
        "list 100 -p rook -k 100 --sample 1 --seed 1": None,
        "list 20 -p rook --dominating -k min --limit 1": None,
        "list 12 --army 4Q,4R,20N --limit 1": None,
    },
    "Just outside a fast engine": {
        "count 17 -p queen -k n --hole 1,1": "93085332",
        "count 16x17 -p queen -k n": None,
    },
}

PAIRS = 120
QUICK = 0.1
PIECES = ("wazir", "king", "knight", "rook", "bishop", "queen", "ferz", "camel", "dabbaba")
SIDES = (6, 8, 12, 20, 50, 200, 1_000_000)

# A case is the first size of its kind that is estimated to take so long, on one thread.
LEAST_ESTIMATE = 0.15
# Each kind gives the words of a count, from a size and a small random number.
KINDS: tuple[Callable[[int, int], str], ...] = (
    lambda n, r: f"{n}x{n + r} -p {('wazir', 'king', 'ferz')[r]}",
    lambda n, r: f"{n}x{n + r + 4} -p knight",
    lambda n, r: f"{n}x{n + r} -p king --dominating",
    lambda n, r: f"{n}x{n + r} --maximal",
    lambda n, r: f"{n}x{n + r} -p king -k each --torus",
    lambda n, r: f"{n} -p queen -k {4 + r}",
    lambda n, r: f"{n} -p queen -k n --hole 1,{1 + r}",
    lambda n, r: f"{n} -p queen --dominating -k {5 + r % 2}",
    lambda n, r: f"{n} --army {('2Q,2N', '2K,2R,B', 'Q,R,B,N')[r]} --hole 1,1",
    lambda n, r: f"1000 -p {('king', 'knight', 'camel')[r]} -k {n}",
    lambda n, r: f"1000000 -p king -k {n} --hole {1 + 5 * r},9",
    lambda n, r: f"{10 * n} -p {('queen', 'bishop', 'rook')[r]} -k 3 --torus --place 1,1",
    lambda n, r: f"1000000 -p {('queen', 'nightrider', 'amazon')[r]} -k {n}",
    lambda n, r: f"{10 * n}x{12 * n} -p bishop -k {5 + r}",
    lambda n, r: f"{100 * n} -p bishop -k {('each', 'n', 'n')[r]}",
    lambda n, r: f"{n}x{n + 3 + r} -p bishop --dominating",
    lambda n, r: f"{n}x1000000000 -p {('wazir', 'king', 'knight')[r]} --mod 1000000007",
    lambda n, r: f"{n}x1000000000 -p {('wazir', 'king', 'knight')[r]} --mod 999983 --hole 1,9",
    lambda n, r: f"{n}x100000 -p {('wazir', 'king', 'knight')[r]} -k 8",
)


def timed(words: list[str], limit: float) -> Run:
    return run(WAZIR, *words, "--time-limit", limit)


def until(seconds: float, items: Iterator[T]) -> Iterator[T]:
    """The items that are begun within so many seconds."""
    end = time.monotonic() + seconds
    for item in items:
        yield item
        if time.monotonic() > end:
            return


def known() -> Iterator[list[Word]]:
    for kind, commands in KNOWN.items():
        for words, answer in commands.items():
            done = timed(words.split(), KNOWN_LIMIT)
            if done.status == 0 and answer not in (None, done.output):
                raise SystemExit(f"{words}: wazir says {done.output}, and not {answer}")
            shown = words.replace(DERANGED, "--hole 1,1 … --hole 30,30")
            yield [kind, f"`{shown}`", f"{done.seconds:.3f}" if done.status == 0 else "unfinished"]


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


def pairs() -> Iterator[tuple[list[str], list[str], Run]]:
    rng, found = random.Random(1), 0
    while found < PAIRS:
        words = command(rng)
        changed = change(words, rng)
        if timed(words, QUICK).status == 0:
            found += 1
            yield words, changed, timed(words + changed, PAIR_LIMIT)


def estimates() -> Iterator[tuple[str, str, float, Run]]:
    """Each kind twice, with its methods, its estimate and its run."""
    rng = random.Random(1)
    variants = [rng.sample(range(3), 2) for _ in KINDS]
    for turn in range(2):
        for kind, variant in zip(KINDS, variants, strict=True):
            for size in range(3, 60):
                case = kind(size, variant[turn])
                words = ["count", *case.split(), "--threads", "1"]
                plan = run(WAZIR, *words, "--estimate", "--json")
                estimate = json.loads(plan.output) if plan.status == 0 else None
                if estimate is None or estimate["seconds"] > ESTIMATE_LIMIT:
                    break
                if estimate["seconds"] >= LEAST_ESTIMATE:
                    methods = ", ".join(estimate["methods"])
                    yield case, methods, estimate["seconds"], timed(words, ESTIMATE_LIMIT)
                    break


def compare_estimates() -> None:
    ratios: dict[str, float] = {}

    def row(case: str, methods: str, estimate: float, done: Run) -> list[Word]:
        ratios[case] = done.seconds / estimate
        over = "" if done.status == 0 else "over "
        seconds, ratio = f"{over}{done.seconds:.2f}", f"{over}{ratios[case]:.2f}"
        return [f"`{case}`", methods, f"{estimate:.2f}", seconds, ratio]

    header = ["Count", "Method", "Estimated", "Measured", "Measured / estimated"]
    table("Estimates", header, (row(*case) for case in until(ESTIMATE_SECONDS, estimates())))
    errors = {case: max(ratio, 1 / ratio) for case, ratio in ratios.items()}
    worst = max(errors, key=errors.__getitem__)
    print(
        f"\nThe median of the {len(ratios)} ratios is {statistics.median(ratios.values()):.2f}."
        f" An estimate is off by a factor of {statistics.median(errors.values()):.1f}"
        f" in the median, and of {errors[worst]:.1f} at worst, for `{worst}`."
    )


def main() -> None:
    table("Beside a fast path", ["Kind", "Command", "Seconds"], until(KNOWN_SECONDS, known()))
    measured = list(until(PAIR_SECONDS, pairs()))
    cliffs: list[list[Word]] = [
        [f"`{' '.join(words)}`", f"`{' '.join(changed)}`", neighbour.output or "–"]
        for words, changed, neighbour in measured
        if neighbour.status != 0
    ]
    header = ["Quick", "With this", f"After {PAIR_LIMIT} s"]
    table(f"Cliffs among {len(measured)} pairs", header, cliffs)
    compare_estimates()
