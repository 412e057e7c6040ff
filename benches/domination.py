"""`wazir dominate` beside CP-SAT."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from harness import PeerRun, Word, geometric_mean, holed_board, peer, table, wazir


@dataclass(frozen=True)
class Case:
    piece: str
    side: int
    holes: float = 0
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
        return ["dominate", *board, "-p", self.piece, *(["--torus"] if self.torus else [])]


CASES = (
    Case("queen", 11, theorem=True),
    Case("queen", 12, theorem=True),
    Case("queen", 13),
    Case("knight", 10),
    Case("knight", 12),
    Case("knight", 14),
    Case("wazir", 12),
    Case("wazir", 15),
    Case("camel", 12),
    Case("king", 40, holes=0.1),
    Case("nightrider", 12),
    Case("knight", 10, torus=True),
    Case("knight", 30, finishes=False),
    Case("queen", 30, finishes=False),
)


def outcome(result: PeerRun | None) -> str:
    if result is None or result.answer is None:
        return "no placement"
    if result.proved:
        return str(result.answer)
    return f"{math.ceil((result.bound or 0) - 1e-6)}..{result.answer}"


def measure(case: Case) -> tuple[list[Word], float | None]:
    """A row of the table, and the ratio where both sides proved the answer by search."""
    limit = 20 if case.finishes else 10
    ours = wazir(*case.ours(), "--time-limit", limit)
    theirs = peer(
        *("dominate", case.piece, case.side, case.side, "--holes", case.holes),
        *("--surface", "torus" if case.torus else "plane", "--limit", limit),
    )
    ratio, shown = None, ""
    if theirs and theirs.proved and ours.status == 0:
        if str(theirs.answer) != ours.output:
            raise SystemExit(f"{case}: wazir says {ours.output}, and CP-SAT {theirs.answer}")
        ratio = None if case.theorem else theirs.seconds / ours.seconds
        shown = f"{ratio:.0f}×" if ratio else "theorem"
    row: list[Word] = [str(case), ours.output, f"{ours.seconds:.3f}", outcome(theirs)]
    return [*row, f"{theirs.seconds:.2f}" if theirs else "", shown], ratio


def main() -> None:
    ratios: list[float] = []

    def rows() -> Iterator[list[Word]]:
        for row, ratio in map(measure, CASES):
            ratios.extend([ratio] if ratio else [])
            yield row

    table("Domination", ("Case", "wazir", "Seconds", "CP-SAT", "Seconds", "Ratio"), rows())
    print(f"\nGeometric mean of the {len(ratios)} ratios: {geometric_mean(ratios):.0f}×.")
