"""Generates levels on one thread, and has the solver prove their fewest pushes afresh.

    python3 tests/bench/generate.py --size 8x8 --boxes 3 --time-limit 3 --seeds 1-11

Each seed is one run of `generate`. Times are its processor seconds for each level.
The binary is the one in PUZZLE_LS.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from program import RELEASE_BINARY

BINARY = os.environ.get("PUZZLE_LS", str(RELEASE_BINARY))
PROOF = ["--objective", "pushes", "--effort", "optimal", "--time-limit", "120"]


@dataclass
class Level:
    """A level that was made. Its pushes are a lower bound that the solver has proved."""

    pushes: int
    difficulty: float
    seconds: float


def run(*arguments: str) -> list[dict[str, Any]]:
    command = [BINARY, *arguments, "--threads", "1", "--format", "json"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def generate(flags: list[str], seed: int) -> list[Level]:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "new.sok")
        before = processor_seconds()
        made = run("generate", *flags, "--seed", str(seed), "--output", path)
        seconds = (processor_seconds() - before) / len(made)
        results = zip(run("solve", path, *PROOF), run("stats", path), strict=True)
        return [
            Level(proved(solved), stats["difficulty"], seconds)
            for solved, stats in results
        ]


def proved(solved: dict[str, Any]) -> int:
    return int(
        solved["pushes"]
        if solved["optimal"] == "pushes"
        else solved["lower_bound"] or 0
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other flags go to `generate`."
    )
    parser.add_argument("--seeds", default="1-11", help="the first and the last")
    parser.add_argument("--aim", default="pushes")
    options, flags = parser.parse_known_args()
    first, last = map(int, options.seeds.split("-"))
    flags += ["--aim", options.aim]
    levels = [
        level for seed in range(first, last + 1) for level in generate(flags, seed)
    ]
    print("fewest pushes:", *(level.pushes for level in levels))
    print("median pushes:", statistics.median(level.pushes for level in levels))
    print("median difficulty:", statistics.median(level.difficulty for level in levels))
    print(
        f"processor seconds: at most {max(level.seconds for level in levels):.2f} a level"
    )


if __name__ == "__main__":
    main()
