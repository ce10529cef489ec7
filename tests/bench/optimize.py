"""Optimizes the stored solutions of a file, and compares the result with an earlier run.

    puzzle-ls solve levels.sok --effort first --write
    python3 tests/bench/optimize.py levels.sok --least-moves 1000 --binary OLD --save old.jsonl
    python3 tests/bench/optimize.py levels.sok --least-moves 1000 --against old.jsonl

The file is not changed, so every run starts from the same solutions. Flags after `--` go to
`puzzle-ls optimize`. A table of records is tab-separated, with a `level` column and a column
named like the score: `moves`, `pushes` or `box_lines`.
"""

import argparse
import csv
import json
import statistics
import sys
from pathlib import Path

from program import Line, existing_file, parse_with_flags, run

DEFAULT_FLAGS = {"--threads": "1", "--time-limit": "10"}

# A figure for each level, by its number.
Column = dict[int, int]


def main() -> None:
    options, flags = read_arguments()
    score = options.objective.replace("-", "_")
    command = [str(options.binary), "optimize", str(options.file), "--format=json"]
    command += [f"--objective={options.objective}"]
    # One node changes nothing, and solves no level that lacks a stored solution.
    stored = run([*command, "--node-limit=1"])
    stored = [line for line in stored if (line["moves"] or -1) >= options.least_moves]
    if not stored:
        sys.exit("no level has a stored solution that long")
    # One level at a time, so that each has all the threads.
    levels = [f"--level={line['level']}" for line in stored]
    lines = [line for level in levels for line in run([*command, level, *flags])]
    if options.save:
        options.save.write_text("".join(json.dumps(line) + "\n" for line in lines))

    ours, bounds = column(lines, score), column(lines, "lower_bound")
    proved = sum(line["optimal"] is not None for line in lines)
    print(f"{len(lines)} levels, {sum(ours.values()):,} {score}, {proved} optimal")
    compare("against the stored solutions", ours, column(stored, score))
    compare("lower bounds against the solutions", bounds, ours)
    if options.against:
        earlier = list(map(json.loads, options.against.read_text().splitlines()))
        compare("against the earlier run", ours, column(earlier, score))
        compare("lower bounds against its", bounds, column(earlier, "lower_bound"))
    if options.records:
        with options.records.open() as table:
            rows = csv.DictReader(table, delimiter="\t")
            records = {int(row["level"]): int(row[score]) for row in rows}
        compare("against the records", ours, records)


def read_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("file", type=existing_file)
    add("--objective", choices=["moves", "pushes", "box-lines"], default="moves")
    add("--least-moves", type=int, default=0, help="skip shorter stored solutions")
    add("--against", type=existing_file, help="a saved run")
    add("--records", type=existing_file, help="a table of the best known scores")
    add("--save", type=Path, help="keep this run, to compare a later one with")
    return parse_with_flags(parser, DEFAULT_FLAGS)


def column(lines: list[Line], key: str) -> Column:
    return {line["level"]: line[key] for line in lines if line.get(key)}


def compare(title: str, ours: Column, theirs: Column) -> None:
    pairs = [(ours[level], theirs[level]) for level in ours if level in theirs]
    if not pairs:
        print(f"{title}: no level has both figures")
        return
    totals = [sum(figures) for figures in zip(*pairs, strict=True)]
    mean = statistics.geometric_mean(own / other for own, other in pairs)
    lower = sum(own < other for own, other in pairs)
    higher = sum(own > other for own, other in pairs)
    print(
        f"{title}: {totals[0]:,} to {totals[1]:,}, {totals[0] / totals[1] - 1:+.2%} in total, "
        f"{mean - 1:+.2%} in geometric mean; {lower} lower and {higher} higher of {len(pairs)}"
    )


if __name__ == "__main__":
    main()
