"""Counts the answers of `shortcuts` on a collection. docs/benchmarks/shortcuts.md has the method."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from program import RELEASE_BINARY

QUESTIONS = ["box_left_alone", "other_goals", "room_not_entered"]


def run(*arguments: str) -> list[dict[str, Any]]:
    """The lines of JSON that a command prints, on one thread."""
    binary = os.environ.get("PUZZLE_LS", str(RELEASE_BINARY))
    command = [binary, *arguments, "--threads", "1", "--format", "json"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    if ran.returncode not in (0, 1):
        raise SystemExit(ran.stderr)
    return [json.loads(line) for line in ran.stdout.splitlines()]


def outcome(level: dict[str, Any], question: str) -> str:
    answer = level[question]
    if answer["status"] == "found":
        return (
            "found, longer"
            if answer["pushes"] > level["pushes"]
            else "found, no longer"
        )
    return str(answer.get("reason", "proved none"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--level", default="all")
    parser.add_argument("--node-limit", default="3000000")
    parser.add_argument(
        "--effort", default="first", help="of the solver that plays the author"
    )
    parser.add_argument("--each-goal", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(given.collection, Path(folder) / "levels.sok")
        selection = [str(copy), "--level", given.level]
        run(
            "solve",
            *selection,
            "--write",
            "--effort",
            given.effort,
            "--node-limit",
            "10000000",
        )
        flags = ["--node-limit", given.node_limit] + ["--each-goal"] * given.each_goal
        levels = run("shortcuts", *selection, *flags)
    print("levels:", dict(Counter(level["status"] for level in levels)))
    for question in QUESTIONS:
        counts = Counter(
            outcome(level, question) for level in levels if level[question]
        )
        print(f"{question}:", dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
