"""The other groups' commands beside the first release, to see that none has become slower."""

import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import counting
import dense
import domination
import matching
import maximum
import queens
from harness import ROOT, SCRATCH, WAZIR, Word, geometric_mean, run, table

RELEASE = "7be21ff"
# Each side runs in turn until it has had this many seconds, or this many runs.
SECONDS, RUNS = 1.5, 25


def build() -> Path:
    source = SCRATCH / RELEASE
    binary = source / "target" / "release" / "wazir"
    if not binary.exists():
        source.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=source, check=True)
    return binary


def commands() -> Iterator[Sequence[Word]]:
    yield from matching.commands()
    yield from (case.ours() for case in maximum.CASES if case.finishes)
    yield from (case.ours() for case in domination.CASES if case.finishes)
    counts = [f"{side} -p {piece}" for piece, side in counting.BESIDE_PEERS]
    counts += [arguments for arguments, _ in (*counting.ALONE, *dense.ALONE)]
    counts += [f"{arguments} -k n" for arguments, _ in queens.ALONE if arguments != "20 -p queen"]
    yield from (["count", *arguments.split()] for arguments in ["32", *counts])


def fastest(release: Path, command: Sequence[Word]) -> tuple[float, float]:
    """The least time of the release, and of this version."""
    old: list[float] = []
    new: list[float] = []
    silent = command[0] == "number"
    while len(old) < RUNS and (not old or sum(old) < SECONDS):
        theirs, ours = (run(binary, *command, discard=silent) for binary in (release, WAZIR))
        if theirs.output != ours.output:
            raise SystemExit(f"the release answers {command} differently")
        old.append(theirs.seconds)
        new.append(ours.seconds)
    return min(old), min(new)


def main() -> None:
    release, ratios = build(), []

    def rows() -> Iterator[list[Word]]:
        for command in commands():
            old, new = fastest(release, command)
            ratios.append(new / old)
            words = " ".join(word.name if isinstance(word, Path) else str(word) for word in command)
            yield [f"`{words}`", f"{old:.4f}", f"{new:.4f}", f"{new / old:.2f}"]

    table("Beside the first release", ["Command", "Then", "Now", "Ratio"], rows())
    print(
        f"\nGeometric mean {geometric_mean(ratios):.2f} of {len(ratios)}, most {max(ratios):.2f}."
    )
