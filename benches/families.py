"""Formulas for every size, their certificates, and the huge boards that go through them."""

import statistics
from collections.abc import Iterator

from harness import SCRATCH, Run, Word, table, wazir

# Each has a sequence in the OEIS.
PUBLISHED = (
    "count nx4 -p W --maximal",
    "count nx5 -p W --maximal",
    "count nx7 -p W --maximal",
    "count nx3 -p FsW",
    "count nx4 -p FsW",
    "count nx6 -p FsW",
    "count nx7 -p FsW",
    "count 4xn -p FsW",
    "count 6xn -p FsW",
    "count nx6 -p F",
    "count nx4 -p WfrFblF",
    "count nx6 -p K --dominating",
    "count nx4 -p WfrFblF --dominating",
    "count nx3 -p W --dominating",
    "count nx3 -p K --dominating",
    "count nx3 -p W --maximal",
    "count nx4 -p F",
    "count 4xn -p W",
    "count 5xn -p K",
    "count 6x2n -p K -k max",
    "count nx4 -p W --cylinder",
    "count n -p K -k 3",
    "count n -p N -k 3",
    "count n -p N -k 4",
    "count n -p W -k 5",
    "count n -p Q -k 2",
    "count n -p Q -k 3",
    "count n -p Q -k 4",
    "count n -p B -k 3",
    "count n -p NN -k 2",
    "count 4xn -p Q -k 4",
    "dominate 2xn -p N",
    "dominate 2xn -p W",
    "dominate 4xn -p W",
    "dominate 5xn -p W",
    "dominate 2xn -p W --total",
    "max 5xn -p K --torus",
    "max n -p N",
)
LARGER = (
    "count n -p knight -k 5",
    "count mxn -p knight -k 5",
    "count n -p bishop -k 4",
    "count n -p amazon -k 3",
    "count n -p nightrider -k 3",
    "count n -p queen -k 5",
    "count 12xn -p wazir",
    "count 5xn -p knight",
)
CERTIFIED = (
    "max n -p knight",
    "max n -p (3,4)",
    "max n -p (3,6)",
    "max n -p (5,6)",
    "max mxn -p zebra",
    "max mxn -p giraffe",
    "dominate n -p king",
    "dominate 6xn -p knight",
    "dominate 10xn -p wazir",
)
HUGE = (
    "max 1000001 -p camel",
    "dominate 8x1000000",
    "count 1000000 -p queen -k 3",
    "count 1..10000 -p queen -k 2",
)


def answered(command: str, *more: Word) -> Run:
    ours = wazir(*command.split(), *more)
    if ours.status != 0:
        raise SystemExit(f"{command} reached a limit")
    return ours


def row(command: str, ours: Run) -> list[Word]:
    return [f"`{command}`", f"{ours.seconds:.3f}", ours.peak_bytes >> 20]


def certificates() -> Iterator[list[Word]]:
    path = SCRATCH / "family.proof"
    for command in CERTIFIED:
        found, written = answered(command), answered(command, "--proof", path)
        times = [f"{each.seconds:.3f}" for each in (found, written, answered("check", path))]
        yield [f"`{command}`", *times, f"{path.stat().st_size / 1e3:.0f}", written.peak_bytes >> 20]


def main() -> None:
    header = ["Command", "Seconds", "Peak MiB"]
    runs = sorted(((answered(each), each) for each in PUBLISHED), key=lambda pair: -pair[0].seconds)
    slowest = (row(command, ours) for ours, command in runs[:5])
    table(f"The slowest of {len(runs)} published families", header, slowest)
    print(f"\nThe median is {statistics.median(ours.seconds for ours, _ in runs):.3f} s.")
    table("Larger families", header, (row(command, answered(command)) for command in LARGER))
    table("Huge boards", header, (row(command, answered(command)) for command in HUGE))
    header = ["Command", "Formula", "With `--proof`", "`check`", "kB", "Peak MiB"]
    table("Certificates for every size", header, certificates())
