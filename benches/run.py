"""Time the product beside its peers, and print the tables of the docs.

run.py                   every group
run.py matching          some groups
"""

import importlib
import subprocess
import sys

from harness import ROOT, SCRATCH

# Each is a module beside this one, with a function `main`.
GROUPS = (
    "families",
    "matching",
    "maximum",
    "domination",
    "frontier",
    "counting",
    "dense",
    "queens",
    "boards",
    "puzzles",
    "cliffs",
    "python",
    "release",
)


def main() -> None:
    chosen = sys.argv[1:] or GROUPS
    if unknown := set(chosen) - set(GROUPS):
        raise SystemExit(f"unknown group {unknown.pop()}; the groups are {', '.join(GROUPS)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for group in chosen:
        importlib.import_module(group).main()


if __name__ == "__main__":
    main()
