"""Measures `similar-level` on a folder of SLC collections: recall, false alarms and time.

    PUZZLE_LS=target/release/puzzle-ls python tests/bench/similar.py ARCHIVE UNRELATED

docs/benchmarks/similar.md gives the method and the figures.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from archive import (
    Change,
    Level,
    add_alcove,
    add_wall,
    changed,
    insert_row,
    move_box,
    move_goal,
    read_levels,
    remove_wall,
    shift_wall,
)

LEAST_RECALL = 0.97
MOST_ACCUSED = 0.01
MOST_SECONDS = 5


def some_squares(rng: random.Random) -> list[Change]:
    """Changes to one, two or three squares. A move takes two."""
    walls: list[Change] = [
        rng.choice([add_wall, remove_wall]) for _ in range(rng.randint(1, 3))
    ]
    if len(walls) > 1 and rng.random() < 0.5:
        return [rng.choice([move_box, move_goal]), *walls[2:]]
    return walls


KINDS: dict[str, Callable[[random.Random], list[Change]]] = {
    "up to three squares": some_squares,
    "a moved box": lambda _: [move_box],
    "a shifted wall": lambda _: [shift_wall],
    "an added alcove": lambda _: [add_alcove],
    "an inserted row": lambda _: [insert_row],
}


def copies(
    levels: list[Level], kind: str, count: int, rng: random.Random
) -> list[tuple[Level, list[str]]]:
    made = []
    for level in rng.sample(levels, len(levels)):
        if rows := changed(level, KINDS[kind](rng), rng):
            made.append((level, rows))
        if len(made) == count:
            break
    return made


def check(boards: list[list[str]], references: list[Path]) -> list[dict[str, Any]]:
    """The twins and near copies that `check` finds of these boards among the references."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "mine.sok")
        text = "".join("\n".join(rows) + "\n\n" for rows in boards)
        file.write_text("Collection: Copies\nVariations: yes\n\n" + text)
        lines = check_file(file, references)
    return [line for line in lines if line["related"][0]["file"] != str(file)]


def check_file(file: Path, references: list[Path]) -> list[dict[str, Any]]:
    against = [word for path in references for word in ("--against", str(path))]
    command = [
        os.environ["PUZZLE_LS"],
        "check",
        str(file),
        "--no-solve",
        "--format",
        "json",
    ]
    ran = subprocess.run(command + against, capture_output=True, text=True, check=False)
    if ran.returncode > 1:
        sys.exit(ran.stderr)
    return [
        line for line in map(json.loads, ran.stdout.splitlines()) if "related" in line
    ]


def measure_recall(
    archive: Path, levels: list[Level], count: int, rng: random.Random
) -> bool:
    """A copy is found if it links to its original, or is now a twin of some archive level."""
    made = [
        (kind, *copy) for kind in KINDS for copy in copies(levels, kind, count, rng)
    ]
    found = dict.fromkeys(KINDS, 0)
    for line in check([rows for _, _, rows in made], [archive]):
        kind, original, _ = made[line["level"] - 1]
        links = [(Path(it["file"]), it["level"]) for it in line["related"]]
        found[kind] += original[:2] in links or line["code"] == "duplicate-level"
    for kind, hits in found.items():
        print(f"found, {kind}: {hits} of {count} ({hits / count:.1%})")
    return found["up to three squares"] >= LEAST_RECALL * count


def measure_false_alarms(archive: Path, unrelated: Path) -> bool:
    """Levels that were made apart from the archive and from each other, against both."""
    count = sum(unrelated.read_text().count(player) for player in "@+")
    accused = len(check_file(unrelated, [archive]))
    print(f"unrelated levels accused: {accused} of {count} ({accused / count:.2%})")
    return accused < MOST_ACCUSED * count


def measure_halves(files: list[Path], rng: random.Random) -> bool:
    """Half of the collections against the other half. This has no target: many are remakes."""
    files = rng.sample(files, len(files))
    boards = [level.rows for file in files[::2] for level in read_levels(file)]
    accused = sum(
        line["code"] == "similar-level" for line in check(boards, files[1::2])
    )
    print(
        f"near copies across the halves: {accused} of {len(boards)} ({accused / len(boards):.2%})"
    )
    return True


def measure_time(archive: Path, levels: list[Level], rng: random.Random) -> bool:
    boards = [rows for _, rows in copies(levels, "up to three squares", 400, rng)]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    check(boards, [archive])
    after, wall = (
        resource.getrusage(resource.RUSAGE_CHILDREN),
        time.perf_counter() - start,
    )
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"400 levels against {len(levels)}: {wall:.2f} s, {used:.2f} s of processor time"
    )
    return wall < MOST_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="a folder of .slc files")
    parser.add_argument("unrelated", type=Path, help="generated levels, in XSB")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000, help="copies of each kind")
    parser.add_argument("--only", choices=["recall", "alarms", "halves", "time"])
    options = parser.parse_args()
    archive = options.archive.resolve()
    files = sorted(archive.glob("*.slc"))
    levels = [level for file in files for level in read_levels(file)]
    parts: dict[str, Callable[[random.Random], bool]] = {
        "recall": lambda rng: measure_recall(archive, levels, options.count, rng),
        "alarms": lambda _: measure_false_alarms(archive, options.unrelated),
        "halves": lambda rng: measure_halves(files, rng),
        "time": lambda rng: measure_time(archive, levels, rng),
    }
    chosen = [part for name, part in parts.items() if options.only in (None, name)]
    met = [part(random.Random(options.seed)) for part in chosen]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
