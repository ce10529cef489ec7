"""Solves a file of tile boards, and compares the solutions with a table of published lengths.

    python3 tests/bench/tiles.py korf100.tiles korf100.tsv
    python3 tests/bench/tiles.py random6x6.tiles random6x6.tsv -- --time-limit 1

Flags after `--` go to `puzzle-ls solve`. The table is tab-separated, with a header, a column of
levels and a column of moves. If that is named `fewest_moves`, the script fails when a result
contradicts it.
"""

import argparse
import statistics
import sys
import time

from program import Line, existing_file, parse_with_flags, solve

DEFAULT_FLAGS = {"--threads": "1"}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("boards", type=existing_file)
    parser.add_argument("table", type=existing_file)
    options, flags = parse_with_flags(parser, DEFAULT_FLAGS)
    header, *rows = map(str.split, options.table.read_text().splitlines())
    lengths = {int(level): int(moves) for level, moves in rows}

    start = time.monotonic()
    lines = solve(options.binary, options.boards, flags)
    seconds = time.monotonic() - start
    solved = [line for line in lines if line["status"] == "solved"]
    if not solved:
        sys.exit("no board was solved")
    proved = sum(line["optimal"] is not None for line in solved)
    print(f"{len(lines)} boards, {len(solved)} solved, {proved} proved optimal")
    print_work(lines, seconds)
    print_lengths(solved, lengths)
    if header[1] == "fewest_moves":
        wrong = [it["level"] for it in solved if contradicts(it, lengths[it["level"]])]
        if wrong:
            sys.exit(f"these boards contradict the table: {wrong}")


def print_work(lines: list[Line], seconds: float) -> None:
    slowest = max(line["seconds"] for line in lines)
    print(f"seconds: {seconds:.2f} for all, {slowest:.2f} for the slowest")
    print(f"nodes: {sum(line['nodes'] for line in lines):,}")
    print(f"peak memory: {lines[0]['peak_mib']:.0f} MiB")


def print_lengths(solved: list[Line], lengths: dict[int, int]) -> None:
    ours = [line["moves"] for line in solved]
    theirs = [lengths[line["level"]] for line in solved]
    bounds = [line["lower_bound"] or 0 for line in solved]
    pairs = list(zip(ours, theirs, strict=True))
    worst = max(own / other for own, other in pairs if other)
    print(f"mean moves: {statistics.mean(ours):.1f}")
    print(f"mean lower bound: {statistics.mean(bounds):.1f}")
    print(
        f"against the table: {sum(ours) / sum(theirs) - 1:+.2%}, worst {worst - 1:+.1%}"
    )
    print(f"no longer than the table: {sum(own <= other for own, other in pairs)}")


def contradicts(line: Line, fewest: int) -> bool:
    proved = line["moves"] if line["optimal"] else line["lower_bound"] or 0
    return not proved <= fewest <= line["moves"]


if __name__ == "__main__":
    main()
