"""Prints a random draw of levels from a folder of SLC collections, for `solve.py`.

    python3 tests/bench/draw.py ARCHIVE --half held-out --count 150 > draw.xsb
    python3 tests/bench/draw.py ARCHIVE --half held-out --count 300 --edit OLD > edits.xsb

The collections are sorted by name, and go to the two halves in turn. With `--edit`, the draw is
from the levels of 12 boxes or more that the given program solves within 1 s. Each then gains or
loses a wall, or has a box or a goal moved, and is turned at random.
"""

import argparse
import random
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from archive import (
    Level,
    add_wall,
    changed,
    move_box,
    move_goal,
    read_levels,
    remove_wall,
)

HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2)}
LEAST_BOXES = 12


def main() -> None:
    options = read_arguments()
    files = sorted(options.archive.glob("*.slc"))[HALVES[options.half]]
    levels = [level for file in files for level in read_levels(file)]
    rng = random.Random(options.seed)
    rng.shuffle(levels)
    drawn = edited(levels, options.edit, rng) if options.edit else iter(levels)
    chosen = list(islice(drawn, options.count))
    if len(chosen) < options.count:
        sys.exit(f"{options.archive} has only {len(chosen)} such levels in that half")
    for level in chosen:
        print(*level.rows, f"Title: {level.file.stem} {level.number}\n", sep="\n")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("archive", type=Path, help="a folder of .slc files")
    add("--half", choices=HALVES, required=True)
    add("--count", type=int, default=150)
    add("--seed", type=int, default=1)
    add("--edit", metavar="PROGRAM", help="change each level a little")
    return parser.parse_args()


def edited(levels: list[Level], binary: str, rng: random.Random) -> Iterator[Level]:
    for level in levels:
        # Drawn for every level, so that one slow run does not shift all later changes.
        own = random.Random(rng.random())
        change = own.choice([add_wall, remove_wall, move_box, move_goal])
        text = "\n".join(level.rows)
        if text.count("$") + text.count("*") < LEAST_BOXES:
            continue
        if is_quick(text, binary) and (rows := changed(level, [change], own)):
            yield level._replace(rows=rows)


def is_quick(text: str, binary: str) -> bool:
    flags = ["--effort=first", "--threads=1", "--time-limit=1"]
    command = [binary, "solve", "-", *flags]
    done = subprocess.run(
        command, input=text, stdout=subprocess.DEVNULL, text=True, check=False
    )
    return done.returncode == 0


if __name__ == "__main__":
    main()
