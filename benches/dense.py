"""The dense sweep: beside a plain transfer matrix in C, at large sizes, and against the machine."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness import SCRATCH, Run, Word, c_peer, run, table, wazir

PEER_PRIME = 2**62 - 57
# The peer counts modulo one prime, and the answer for 32×32 takes ten.
PEER_RUNS = 10
CHECKPOINT = SCRATCH / "36.state"
# The arguments of `wazir count`, and the goal in seconds.
ALONE = (
    ("22 -k 100", 10),
    ("22 -k each", None),
    ("32 -p king", None),
    ("30 -p king --cylinder", None),
    ("32 --hole 5,7 --hole 20,21", None),
)
# One run under a modulus: the side, its passes, and the entries of its matrix.
SIDE, PASSES, ENTRIES = 39, 20, 10946 * 17711
# For wazirs, a row takes this many additions for each entry and square.
ADDITIONS = 0.38


def count(*arguments: Word) -> Run:
    ours = wazir("count", *arguments)
    if ours.status != 0:
        raise SystemExit(f"count {arguments} reached a limit")
    return ours


def beside_peer() -> Iterator[list[Word]]:
    theirs = run(c_peer("hard_squares"), 32)
    seconds = PEER_RUNS * float(theirs.field("seconds"))
    for threads in (1, 2):
        runs = sorted((count(32, "--threads", threads) for _ in range(3)), key=lambda r: r.seconds)
        ours = runs[1]
        if int(ours.output) % PEER_PRIME != int(theirs.field("residue")):
            raise SystemExit("the peer counts 32x32 differently")
        yield [threads, f"{ours.seconds:.2f}", f"{seconds:.1f}", f"{seconds / ours.seconds:.0f}×"]


def alone() -> Iterator[list[Word]]:
    def row(name: str, ours: Run, goal: int | None) -> list[Word]:
        return [f"`{name}`", f"{ours.seconds:.2f}", goal or "–", f"{ours.peak_bytes / 2**20:.0f}"]

    for arguments, goal in ALONE:
        yield row(arguments, count(*arguments.split()), goal)
    CHECKPOINT.unlink(missing_ok=True)
    yield row("36 --checkpoint FILE", count(36, "--checkpoint", CHECKPOINT), None)


def against_machine() -> Iterator[list[Word]]:
    limits = c_peer("machine_limits")
    for threads in sorted({1, os.cpu_count() or 1}):
        with ThreadPoolExecutor(threads) as pool:
            best = list(pool.map(run, [limits] * threads))
        additions = sum(float(each.field("additions")) for each in best)
        entries = sum(float(each.field("entries")) for each in best)
        # With little memory it keeps remainders, as it does for each prime of a long count.
        ours = count(SIDE, "--mod", 1000000007, "--memory", "3G", "--threads", threads)
        rate = PASSES * ENTRIES / ours.seconds
        yield [
            threads,
            f"{ours.seconds:.1f}",
            f"{rate * ADDITIONS * SIDE / 1e9:.1f} of {additions / 1e9:.1f}",
            f"{16 * rate / 1e9:.1f} of {16 * entries / 1e9:.1f}",
        ]


def main() -> None:
    header = ["Threads", "wazir (s)", "hard_squares.c × 10 (s)", "Ratio"]
    table("All wazirs on 32×32", header, beside_peer())
    header = ["Threads", "Seconds", "10⁹ additions a second", "GB a second"]
    table("One remainder for 39×39, and the machine's limits", header, against_machine())
    table("Other counts", ["`wazir count`", "Seconds", "Goal", "Peak MiB"], alone())
