"""Two-coloured boards, their certificates, the numbering and long batches."""

import random
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from harness import (
    SCRATCH,
    WAZIR,
    Word,
    c_peer,
    geometric_mean,
    holed_board,
    peer,
    run,
    table,
    wazir,
)

Row = list[Word]

CASES = [("wazir", 0.1), ("wazir", 0.3), ("knight", 0.1), ("knight", 0.3)]
PEER_NAMES = {"igraph-matching": "igraph", "scipy-matching": "SciPy", "maxflow": "OR-Tools"}
# For a peer's whole process, so it includes two to three seconds of building the graph.
PEER_SECONDS = 8
SIDE = 1000
SIDES = (SIDE, 3162, 10000)
MILLION = 1_000_000


def label(piece: str, holes: float) -> str:
    return f"{piece}s, {holes:.0%} holes"


def against_peers() -> Iterator[Row]:
    ratios = []
    for piece, holes in CASES:
        ours = wazir("max", "--board", holed_board(SIDE, SIDE, holes), "-p", piece)
        times = {}
        for name, shown in PEER_NAMES.items():
            if theirs := peer(name, piece, SIDE, SIDE, "--holes", holes, timeout=PEER_SECONDS):
                if str(theirs.answer) != ours.output:
                    raise SystemExit(f"{shown} says {theirs.answer}, and wazir {ours.output}")
                times[shown] = theirs.seconds
        if not times:
            raise SystemExit(f"no peer solved {label(piece, holes)} in {PEER_SECONDS} s")
        ratios.append(min(times.values()) / ours.seconds)
        peers = [f"{times[shown]:.2f}" if shown in times else "–" for shown in PEER_NAMES.values()]
        yield [
            label(piece, holes),
            ours.output,
            f"{ours.seconds:.3f}",
            *peers,
            f"{ratios[-1]:.1f}×",
        ]
    yield ["geometric mean", "", "", "", "", "", f"{geometric_mean(ratios):.1f}×"]


def large_boards() -> Iterator[Row]:
    """Ten times the squares of the first table, and a hundred times."""
    for piece, holes in CASES:
        small, middle, large = (
            wazir("max", "--board", holed_board(side, side, holes), "-p", piece) for side in SIDES
        )
        times = [f"{middle.seconds:.2f}", f"{middle.seconds / small.seconds:.1f}×"]
        per_square = f"{large.peak_bytes / SIDES[-1] ** 2:.1f}"
        yield [label(piece, holes), *times, f"{large.seconds:.1f}", per_square]


def certificates() -> Iterator[Row]:
    path = SCRATCH / "matching.proof"
    for side, (piece, holes) in [(SIDE, case) for case in CASES] + [(3000, CASES[1])]:
        written = run(
            WAZIR, "max", "--board", holed_board(side, side, holes), "-p", piece, "--proof", path
        )
        checked, size = wazir("check", path), path.stat().st_size / 1e6
        figures = [f"{size:.1f}", f"{written.seconds:.2f}", f"{checked.seconds:.2f}"]
        yield [f"{side}×{side}, {label(piece, holes)}", *figures, f"{size / checked.seconds:.0f}"]


def drawn(name: str, is_free: Callable[[int, int], bool], mark: str = "x") -> Path:
    path = SCRATCH / f"{name}.txt"
    with open(path, "w") as file:
        for row in range(SIDE):
            print("".join("." if is_free(row, col) else mark for col in range(SIDE)), file=file)
    return path


def in_corridor(row: int, col: int, width: int) -> bool:
    """One corridor that runs to and fro between walls of holes."""
    wall, within = divmod(row, width + 1)
    return within < width or (col < width if wall % 2 else col >= SIDE - width)


def in_spiral(row: int, col: int, width: int) -> bool:
    """One corridor that winds inwards: rings, each cut at its top left and led into the next."""
    pitch = width + 1
    left = col + pitch if row <= col + pitch else col
    return min(row, left, SIDE - 1 - row, SIDE - 1 - col) % pitch < width


def shapes() -> list[tuple[str, str, Path]]:
    """Each board's name, piece and file."""
    # Holes of opposite colours, far apart along a corridor, make very long augmenting paths.
    ends = {(0, 0), (SIDE - 2, SIDE // 2 + 1), (SIDE // 2 - 2, SIDE // 2 + 1)}
    apart = {(1, 1), (2, 40), (30, 2), (990, 995), (995, 960), (960, 997)}
    rng = random.Random(1)
    return [
        ("corridor 1 wide", "wazir", drawn("narrow", lambda r, c: in_corridor(r, c, 1))),
        (
            "corridor 2 wide",
            "wazir",
            drawn("wide", lambda r, c: in_corridor(r, c, 2) and (r, c) not in ends),
        ),
        (
            "spiral 2 wide",
            "wazir",
            drawn("spiral", lambda r, c: in_spiral(r, c, 2) and (r, c) not in ends),
        ),
        (
            "spiral 6 wide, 3% holes",
            "wazir",
            drawn("rough", lambda r, c: in_spiral(r, c, 6) and rng.random() > 0.03),
        ),
        ("6 far-apart holes", "wazir", drawn("apart", lambda r, c: (r, c) not in apart)),
        ("6 far-apart holes", "knight", SCRATCH / "apart.txt"),
        ("10% walls", "rook", drawn("walls", lambda _r, _c: rng.random() > 0.1, "#")),
        ("10% walls", "bishop", SCRATCH / "walls.txt"),
    ]


def shaped_boards() -> Iterator[Row]:
    for name, piece, path in shapes():
        ours = wazir("max", "--board", path, "-p", piece)
        yield [f"{piece}s, {name}", ours.output, f"{ours.seconds:.3f}"]


def numbering() -> Iterator[Row]:
    theirs = run(c_peer("numbering"), 10000, discard=True)
    for side in 10000, 1000:
        ours = wazir("number", side, discard=True)
        versus = [f"{theirs.seconds:.2f}", f"{theirs.seconds / ours.seconds:.0f}×"]
        memory = f"{own_peak('number', side) / 2**20:.1f}"
        yield [
            f"`number {side}`",
            f"{ours.seconds:.3f}",
            memory,
            *(versus if side > 1000 else ["", ""]),
        ]


def own_peak(*arguments: Word) -> int:
    """Peak bytes of a run that prints much, read while its last output waits in the pipe.

    What the system reports at its exit is never less than this script's own memory.
    """
    with subprocess.Popen([WAZIR, *map(str, arguments)], stdout=subprocess.PIPE) as process:
        peak = 0
        while process.stdout and process.stdout.read(1 << 16):
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                peak = int(line.split()[1]) * 1024 if line.startswith("VmHWM") else peak
    return peak


def batches() -> Iterator[Row]:
    rng, path = random.Random(1), SCRATCH / "batch.txt"
    for name, arguments, words in [
        ("a million sizes", ["max"], 1),
        ("a million `--at`", ["number", str(10**9), "--at", "-"], 2),
    ]:
        with open(path, "w") as file:
            for _ in range(MILLION):
                print(*(rng.randint(1, 10**9) for _ in range(words)), file=file)
        yield [name, f"{wazir(*arguments, stdin=path, discard=True).seconds:.2f}"]


def commands() -> Iterator[Sequence[Word]]:
    """Those of the tables that read no standard input."""
    proof = SCRATCH / "matching.proof"
    for piece, holes in CASES:
        for side in SIDE, 5000:
            yield ["max", "--board", holed_board(side, side, holes), "-p", piece]
        yield ["max", "--board", holed_board(SIDE, SIDE, holes), "-p", piece, "--proof", proof]
        yield ["check", proof]
    for _, piece, path in shapes():
        yield ["max", "--board", path, "-p", piece]
    yield ["number", 10000]
    yield ["max", f"1..{MILLION}"]


def main() -> None:
    peers = list(PEER_NAMES.values())
    table("Matching on 1000×1000", ["Case", "Answer", "wazir", *peers, "Ratio"], against_peers())
    header = ["Case", "3162×3162", "Over 1000×1000", "10000×10000", "Bytes a square"]
    table("Matching on larger boards", header, large_boards())
    table("Shaped boards of 1000×1000", ["Case", "Answer", "Seconds"], shaped_boards())
    table("Certificates", ["Case", "MB", "`max --proof`", "`check`", "MB/s"], certificates())
    table("Numbering", ["Command", "wazir", "Peak MiB", "`printf` in C", "Ratio"], numbering())
    table("Batches on standard input", ["Case", "Seconds"], batches())
