"""The general engine beside CP-SAT and HiGHS, and a million kings beside KaMIS."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness import (
    PeerRun,
    Word,
    geometric_mean,
    holed_board,
    on_export,
    peer,
    table,
    wazir,
)

LIMIT = 20
KAMIS = ("online-mis", "chils")


@dataclass(frozen=True)
class Case:
    """A piece as the peers and as the product spell it, on a square board."""

    name: str
    piece: str
    side: int
    holes: float = 0.0
    torus: bool = False
    finishes: bool = True
    # Whether a theorem's bound is the answer, which keeps the case out of the mean.
    theorem: bool = False

    def __str__(self) -> str:
        holes = f", {self.holes:.0%} holes" if self.holes else ""
        return f"{self.piece} {self.side}×{self.side}{' torus' if self.torus else ''}{holes}"

    def ours(self) -> list[Word]:
        board: list[Word] = [self.side]
        if self.holes:
            board = ["--board", holed_board(self.side, self.side, self.holes)]
        return ["max", *board, "-p", self.piece, *(["--torus"] if self.torus else [])]

    def theirs(self) -> list[Word]:
        surface = "torus" if self.torus else "plane"
        return [self.name, self.side, self.side, "--holes", self.holes, "--surface", surface]


CASES = (
    Case("king", "king", 50, 0.1),
    Case("king", "king", 100, 0.1, finishes=False),
    Case("king", "king", 100, 0.3),
    Case("queen", "queen", 60, 0.5, theorem=True),
    Case("queen", "queen", 200, 0.3, theorem=True),
    Case("amazon", "amazon", 60, theorem=True),
    Case("knight", "knight", 13, torus=True),
    Case("knight", "knight", 15, torus=True),
    Case("knight", "knight", 21, torus=True),
    Case("wazir", "wazir", 31, 0.05, torus=True),
    Case("nightrider", "nightrider", 16),
    Case("nightrider", "nightrider", 20),
    Case("nightrider", "nightrider", 24),
    Case("knight+ferz", "NF", 24),
    Case("wazir+L0,2", "WD", 20, 0.2),
    Case("wazir+L0,2", "WD", 40, 0.2),
    Case("king+knight", "KN", 16, 0.1),
    Case("king+knight", "KN", 24, 0.1),
)


def shown(run: PeerRun | None) -> str:
    if run is None or run.answer is None:
        return "–"
    if run.proved:
        return f"{run.seconds:.2f} s"
    return f"{run.answer}..{'' if run.bound is None else math.floor(run.bound + 1e-6)}"


def compare(case: Case, ratios: list[float]) -> Sequence[Word]:
    ours = wazir(*case.ours(), "--time-limit", LIMIT)
    cpsat = peer("cpsat", *case.theirs(), "--limit", LIMIT)
    # HiGHS matters only if it beats CP-SAT, so it gets little more than CP-SAT's time.
    enough = min(LIMIT, cpsat.seconds + 1) if cpsat and cpsat.proved else LIMIT
    highs = peer("highs", *case.theirs(), "--limit", enough)
    proved = [run for run in (cpsat, highs) if run and run.proved]
    ratio = ""
    if proved and ours.status == 0:
        if any(str(run.answer) != ours.output for run in proved):
            raise SystemExit(f"{case}: a peer disagrees with {ours.output}")
        ratio = "theorem"
        if not case.theorem:
            ratios.append(min(run.seconds for run in proved) / ours.seconds)
            ratio = f"{ratios[-1]:.1f}×"
    slower = enough < LIMIT and not (highs and highs.proved)
    highs_shown = f"over {highs.seconds:.1f} s" if highs and slower else shown(highs)
    return str(case), ours.output, f"{ours.seconds:.3f} s", shown(cpsat), highs_shown, ratio


def million_kings() -> Iterator[Sequence[Word]]:
    case = Case("king", "king", 1000, 0.1)
    run = wazir(*case.ours(), "--time-limit", LIMIT, "--memory", "2G")
    bounds = [int(bound) for bound in run.output.split("..")]
    gap = f"{bounds[-1] / bounds[0] - 1:.2%}"
    peers = [on_export(name, case.ours()[1:], LIMIT, timeout=5 * LIMIT) for name in KAMIS]
    found = [f"{each.answer} in {each.seconds:.0f} s" if each else "–" for each in peers]
    yield str(case), run.output, gap, f"{run.peak_bytes >> 20} MiB", *found


def main() -> None:
    ratios: list[float] = []
    header = ("Case", "Answer", "wazir", "CP-SAT", "HiGHS", "Ratio")
    table("Beside CP-SAT and HiGHS", header, (compare(case, ratios) for case in CASES))
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×.")
    columns = ("Case", "Bounds", "Gap", "Peak memory", "KaMIS's OnlineMIS", "CHILS")
    table("A million squares", columns, million_kings())
