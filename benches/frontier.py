"""How far some published sequences are proved at a minute a term, and what certificates cost."""

from collections.abc import Iterator
from dataclasses import dataclass

from harness import SCRATCH, WAZIR, Word, run, table, wazir

MINUTE = 60


@dataclass(frozen=True)
class Sequence:
    name: str
    entry: str
    command: str
    # Smaller boards take under a second.
    first: int
    last: int

    def term(self, side: int) -> list[Word]:
        question, *flags = self.command.split()
        return [question, side, *flags]


SEQUENCES = (
    Sequence("Queen domination", "A075458", "dominate -p Q", 14, 22),
    Sequence("Independent queens", "A075324", "dominate -p Q --independent", 14, 22),
    Sequence("Knight domination", "A006075", "dominate -p N", 17, 21),
    Sequence("Wazirs guarding a torus", "A094087", "dominate --torus", 16, 20),
    Sequence("Nightriders", "A190394", "max -p NN", 24, 28),
    Sequence("Smallest knight covers", "A103315", "count -p N --dominating -k min", 14, 18),
)

CERTIFIED = (
    "max 24 -p NN",
    "max 21 -p N --torus",
    "dominate 17 -p N",
    "dominate 19 -p N",
    "dominate 16 --torus",
    "dominate 13 -p NN",
    "dominate 16 -p Q",
    "max 18 -p Q --torus",
)


def frontier(sequence: Sequence) -> list[Word]:
    """Terms in order, until one is not proved within the minute."""
    terms, reached = [], sequence.first - 1
    for side in range(sequence.first, sequence.last + 1):
        term = run(WAZIR, *sequence.term(side), "--time-limit", MINUTE)
        if term.status != 0:
            terms.append(f"{side}: {term.output or 'unfinished'}")
            break
        terms.append(f"{side}: {term.output} in {term.seconds:.1f} s")
        reached = side
    return [f"{sequence.name}, {sequence.entry}", reached, "; ".join(terms)]


def certificates() -> Iterator[list[Word]]:
    path = SCRATCH / "frontier.proof"
    for command in CERTIFIED:
        alone, certified = wazir(*command.split()), wazir(*command.split(), "--proof", path)
        more = certified.seconds - alone.seconds
        ratio = f"{more / alone.seconds:.1f}×" if alone.seconds > 0.02 else "theorem"
        size = f"{path.stat().st_size / 1e6:.1f}"
        yield [f"`{command}`", alone.output, f"{alone.seconds:.2f}", f"{more:.2f}", ratio, size]


def main() -> None:
    table("The frontier", ["Sequence", "Proved to", "Terms"], map(frontier, SEQUENCES))
    header = ["Command", "Answer", "Search", "Proof and check", "Ratio", "MB"]
    table("Certificates", header, certificates())
