"""Solves a collection and compares it, level by level, with an earlier run or a peer's table.

    python3 tests/bench/solve.py levels.xsb --save before.jsonl
    python3 tests/bench/solve.py levels.xsb --against before.jsonl --turn 1 -- --time-limit 1

Flags after `--` go to `puzzle-ls solve`. A peer's table is tab-separated, with a `level` column
and a column of seconds, `NAME_s`, for each solver; an empty cell is a level not solved.
"""

import argparse
import csv
import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from program import Line, existing_file, parse_with_flags, solve

DEFAULT_FLAGS = {"--effort": "first", "--threads": "1", "--memory-limit": "512"}
THRESHOLDS = (0.1, 1.0, 10.0)
# Times below this are noise, and are not compared.
FLOOR_SECONDS = 0.01


@dataclass
class Run:
    """Seconds for each level tried; infinity for one not solved."""

    name: str
    seconds: dict[int, float]
    peak_mib: float | None = None

    @staticmethod
    def from_lines(name: str, lines: list[Line]) -> "Run":
        seconds = {
            line["level"]: line["seconds"] if line["status"] == "solved" else math.inf
            for line in lines
        }
        return Run(name, seconds, lines[0].get("peak_mib") if lines else None)


def main() -> None:
    options, flags = read_arguments()
    others = [run for path in options.against for run in read_runs(path)]
    with tempfile.TemporaryDirectory() as folder:
        collection: Path = options.collection
        if options.turn or options.mirror:
            text = turned(options.binary, collection, options.turn, options.mirror)
            collection = Path(folder) / "turned.xsb"
            collection.write_text(text)
        lines = solve(options.binary, collection, flags)
    if options.save:
        options.save.write_text("".join(json.dumps(line) + "\n" for line in lines))
    ours = Run.from_lines("this run", lines)
    if options.levels:
        print_levels([ours, *others])
    print_totals([ours, *others])
    print_verdicts(lines)
    for other in others:
        print_differences(ours, other)


def read_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("collection", type=existing_file)
    add(
        "--against",
        type=existing_file,
        action="append",
        default=[],
        help="a saved run or a .tsv",
    )
    add("--save", type=Path, help="keep this run, to compare a later one with")
    add("--levels", action="store_true", help="print every level's time")
    add("--turn", type=int, choices=range(4), default=0, help="quarter turns (Sokoban)")
    add("--mirror", action="store_true", help="mirror the levels (Sokoban)")
    return parse_with_flags(parser, DEFAULT_FLAGS)


def turned(binary: Path, collection: Path, turns: int, mirror: bool) -> str:
    drawn = subprocess.run(
        [binary, "render", collection], stdout=subprocess.PIPE, check=False
    )
    text = re.sub(r"(?m)^Level \d+.*$", "\f", drawn.stdout.decode())
    if drawn.returncode != 0 or re.search(r"\d", text):
        sys.exit("only a collection of playable Sokoban levels can be turned")
    boards = [
        board.strip("\n").split("\n") for board in text.split("\f") if board.strip()
    ]
    return "".join(image(board, turns, mirror) + "\n\n" for board in boards)


def image(rows: list[str], turns: int, mirror: bool) -> str:
    width = max(map(len, rows))
    rows = [row.ljust(width)[:: -1 if mirror else 1] for row in rows]
    for _ in range(turns):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return "\n".join(row.rstrip() or "-" for row in rows)


def read_runs(path: Path) -> list[Run]:
    lines = path.read_text().splitlines()
    if path.suffix != ".tsv":
        return [Run.from_lines(path.stem, [json.loads(line) for line in lines])]
    table = csv.DictReader(lines, delimiter="\t")
    rows = list(table)
    columns = [column for column in table.fieldnames or [] if column.endswith("_s")]
    if not columns:
        sys.exit(f"{path} has no column of seconds, such as `yass_s`")
    return [
        Run(
            column[:-2],
            {int(row["level"]): float(row[column] or "inf") for row in rows},
        )
        for column in columns
    ]


def shown(seconds: float) -> str:
    return "-" if seconds == math.inf else f"{seconds:.4f}"


def print_levels(runs: list[Run]) -> None:
    print(f"{'level':>6}" + "".join(f"{run.name:>14}" for run in runs))
    for level in runs[0].seconds:
        times = (shown(run.seconds.get(level, math.inf)) for run in runs)
        print(f"{level:>6}" + "".join(f"{time:>14}" for time in times))
    print()


def print_totals(runs: list[Run]) -> None:
    """Totals over the levels of the first run. The median counts the unsolved as slowest."""
    titles = [
        "levels",
        "solved",
        *(f"in {limit:g} s" for limit in THRESHOLDS),
        "median s",
        "MiB",
    ]
    print(" " * 14 + "".join(f"{title:>10}" for title in titles))
    for run in runs:
        times = [
            run.seconds[level] for level in runs[0].seconds if level in run.seconds
        ]
        counts = [sum(time <= limit for time in times) for limit in THRESHOLDS]
        median = shown(statistics.median(times or [math.inf]))
        peak = "-" if run.peak_mib is None else f"{run.peak_mib:.0f}"
        cells = [len(times), sum(map(math.isfinite, times)), *counts, median, peak]
        print(f"{run.name:<14}" + "".join(f"{cell:>10}" for cell in cells))


def print_verdicts(lines: list[Line]) -> None:
    print()
    open_lines = [line for line in lines if line["status"] != "solved"]
    for verdict in sorted({(line["status"], line["reason"]) for line in open_lines}):
        same = [
            line for line in open_lines if (line["status"], line["reason"]) == verdict
        ]
        print_list(f"{verdict[0]}, {verdict[1]}", [line["level"] for line in same])


def print_differences(ours: Run, other: Run) -> None:
    levels = [level for level in ours.seconds if level in other.seconds]
    pairs = {level: (ours.seconds[level], other.seconds[level]) for level in levels}
    ratios = {
        level: max(mine, FLOOR_SECONDS) / max(theirs, FLOOR_SECONDS)
        for level, (mine, theirs) in pairs.items()
        if max(mine, theirs) < math.inf
    }
    print(f"\nagainst {other.name}")
    if ratios:
        mean = statistics.geometric_mean(ratios.values())
        print(
            f"time ratio on the {len(ratios)} that both solve: {mean:.2f} (geometric mean)"
        )
    print_list("only this run", [n for n, (a, b) in pairs.items() if a < b == math.inf])
    print_list(
        f"only {other.name}", [n for n, (a, b) in pairs.items() if b < a == math.inf]
    )
    print_list(
        "over 3 times slower", [level for level, ratio in ratios.items() if ratio > 3]
    )


def print_list(title: str, levels: list[int]) -> None:
    if levels:
        print(f"{title} ({len(levels)}):", *levels)


if __name__ == "__main__":
    main()
