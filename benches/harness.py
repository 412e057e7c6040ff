"""What every benchmark shares: running the product and its peers, and printing tables."""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "benches" / "peers"
SCRATCH = ROOT / "target" / "bench"
WAZIR = ROOT / "target" / "release" / "wazir"

Word = str | int | float | Path


@dataclass(frozen=True)
class Run:
    """One whole process, from its start to its exit."""

    output: str
    seconds: float
    peak_bytes: int
    status: int

    def field(self, key: str) -> str:
        """The value that a C peer printed as `key=value`."""
        return dict(pair.split("=") for pair in self.output.split())[key]


@dataclass(frozen=True)
class PeerRun:
    """A peer's solve step. `answer` is None when it found nothing in time."""

    answer: int | None
    proved: bool
    bound: float | None
    seconds: float


def run(*command: Word, stdin: Path | None = None, discard: bool = False) -> Run:
    """Run a command once. Exit status 3, a limit, is a result; other failures end the benchmark."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as out, open(stdin or os.devnull, "rb") as source:
        start = time.perf_counter()
        sink = subprocess.DEVNULL if discard else out
        process = subprocess.Popen(words, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        output = out.read().decode().strip()
    if process.returncode not in (0, 3):
        raise SystemExit(f"{' '.join(words)} exited with {process.returncode}")
    return Run(output, seconds, usage.ru_maxrss * 1024, process.returncode)


def wazir(*arguments: Word, stdin: Path | None = None, discard: bool = False) -> Run:
    """The median of five runs of the product, or a single run that takes over a second."""
    runs = [run(WAZIR, *arguments, stdin=stdin, discard=discard)]
    if runs[0].seconds < 1:
        runs += [run(WAZIR, *arguments, stdin=stdin, discard=discard) for _ in range(4)]
    return sorted(runs, key=lambda each: each.seconds)[len(runs) // 2]


def peer(*arguments: Word, timeout: float = 120, script: str = "peers.py") -> PeerRun | None:
    """Run a peer once; None if the whole process takes longer than `timeout` seconds."""
    words = [sys.executable, str(PEERS / script), *map(str, arguments)]
    try:
        done = subprocess.run(words, capture_output=True, text=True, timeout=timeout, check=True)
    except subprocess.TimeoutExpired:
        return None
    line = json.loads(done.stdout.splitlines()[-1])
    return PeerRun(line["answer"], line["proved"], line["bound"], line["solve_seconds"])


def on_export(name: str, arguments: Sequence[Word], *more: Word, timeout: float) -> PeerRun | None:
    """Run one of exports.py on what `wazir export` writes for these arguments."""
    kind = {"ganak": "cnf", "cpsat": "opb", "unique": "opb"}.get(name, "dimacs")
    path = SCRATCH / f"export.{kind}"
    with open(path, "wb") as file:
        command = [WAZIR, "export", "--format", kind, *arguments]
        subprocess.run([str(word) for word in command], stdout=file, check=True)
    return peer(name, path, *more, timeout=timeout, script="exports.py")


def beside(title: str, name: str, cases: Iterable[tuple[str, Run, PeerRun | None]]) -> None:
    """Print a table of ours beside a peer, with the mean over the cases that both finish."""
    ratios: list[float] = []

    def row(case: str, ours: Run, theirs: PeerRun | None) -> list[Word]:
        shown, ratio = "unfinished", ""
        if theirs and theirs.proved:
            shown = f"{theirs.seconds:.3f}"
            if ours.status == 0:
                if str(theirs.answer) != ours.output:
                    raise SystemExit(f"{case}: wazir says {ours.output}, {name} {theirs.answer}")
                ratios.append(theirs.seconds / ours.seconds)
                ratio = f"{ratios[-1]:.1f}×" if ratios[-1] < 10 else f"{ratios[-1]:.0f}×"
        answer = ours.output if len(ours.output) < 20 else f"{len(ours.output)} digits"
        return [case, answer, f"{ours.seconds:.3f}", shown, ratio]

    table(title, ["Case", "Answer", "wazir", name, "Ratio"], (row(*case) for case in cases))
    if len(ratios) > 1:
        print(f"\nGeometric mean of the {len(ratios)} ratios: {geometric_mean(ratios):.1f}×.")


def holed_board(rows: int, cols: int, holes: float, seed: int = 1) -> Path:
    """A board file with the random holes that peers.py makes from the same seed."""
    path = SCRATCH / f"{rows}x{cols}-{holes}-{seed}.txt"
    if not path.exists():
        # In a process of its own, since a child's peak memory starts at its parent's.
        script = (
            f"import numpy as np; free = np.random.default_rng({seed}).random(({rows}, {cols}))"
            f" >= {holes}; marks = np.where(free, b'.', b'x');"
            f" open({str(path)!r}, 'wb').writelines(row.tobytes() + b'\\n' for row in marks)"
        )
        subprocess.run([sys.executable, "-c", script], check=True)
    return path


def c_peer(name: str) -> Path:
    """Compile one of the plain C programs."""
    binary = SCRATCH / name
    subprocess.run(["cc", "-O3", "-march=native", PEERS / f"{name}.c", "-o", binary], check=True)
    return binary


def geometric_mean(ratios: Sequence[float]) -> float:
    return math.exp(sum(map(math.log, ratios)) / len(ratios))


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[Word]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
