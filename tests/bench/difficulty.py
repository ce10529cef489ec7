"""Compares the estimate of difficulty, and four plain measures, with the orders that authors chose.

    python3 tests/bench/difficulty.py DATA --cache FILE [--part fitted]

DATA is the folder that holds `suite` and `archive`. The plain measures take minutes, and are kept
in the cache. Every search has a node limit, so the figures repeat. The binary is in PUZZLE_LS.
"""

import argparse
import json
import math
import os
import random
import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from program import RELEASE_BINARY, Line, run

LIMITS = ["--node-limit=12000000", "--threads=1", "--format=json"]
MEASURES = ("estimate", "moves", "pushes", "nodes", "first nodes")
RESAMPLES = 1000

COSMOS = "suite/Aymeric_Du_Peloux_282.xsb"
HOLLAND = "suite/Holland_81.xsb"


@dataclass(frozen=True)
class Collection:
    """Levels `first` to `last` of a file."""

    name: str
    file: str
    first: int
    last: int


FITTED = (
    Collection("Novoban", "archive/Novoban.slc", 1, 50),
    Collection("Sokogen-990602", "archive/sokogen-990602.slc", 1, 78),
    Collection("Microban II", "suite/Microban_II_135.xsb", 1, 135),
    Collection("Microban III", "archive/Microban_III.slc", 1, 101),
    Collection("Bagatelle", HOLLAND, 21, 40),
    Collection("Cantrip", HOLLAND, 41, 60),
    Collection("Cosmonotes", COSMOS, 1, 20),
)
ORDERED = (
    Collection("Anomaly 2", "archive/Anomaly_2.slc", 1, 30),
    Collection("Microban", "suite/Microban_155.xsb", 1, 155),
)
# From the easiest set up. All but the last give each level a `Difficulty:` note.
COSMOS_SETS = (
    Collection("MiniCosmos", COSMOS, 183, 222),
    Collection("MicroCosmos", COSMOS, 143, 182),
    Collection("NaboKosmos", COSMOS, 223, 262),
    Collection("PicoKosmos", COSMOS, 263, 282),
    Collection("Cosmopoly", COSMOS, 21, 42),
)

# One value for each of MEASURES; `None` for a level that was not solved.
Level = list[float] | None
# The author's rank of each solved level, with its measures.
Sample = list[tuple[float, list[float]]]


class Program:
    """Runs puzzle-ls, and keeps the results that do not depend on the estimate."""

    def __init__(self, binary: str, data: Path, cache: Path) -> None:
        self.binary = binary
        self.data = data
        self.cache = cache
        lines = cache.read_text().splitlines() if cache.exists() else []
        self.known: dict[str, list[Line]] = dict(map(json.loads, lines))

    def run(self, collection: Collection, command: str) -> list[Line]:
        levels = [
            str(self.data / collection.file),
            f"--level={collection.first}-{collection.last}",
        ]
        return run([self.binary, *command.split(), *levels, *LIMITS])

    def kept(self, collection: Collection, command: str) -> list[Line]:
        key = f"{collection.name}: {command}"
        if key not in self.known:
            self.known[key] = self.run(collection, command)
            with self.cache.open("a") as cache:
                print(json.dumps([key, self.known[key]]), file=cache)
        return self.known[key]

    def measure(self, collection: Collection) -> list[Level]:
        polished = self.kept(collection, "solve")
        first = self.kept(collection, "solve --effort=first")
        stats = self.run(collection, "stats --effort=first")
        levels = [
            [
                rated["difficulty"],
                short["moves"],
                short["pushes"],
                short["nodes"],
                quick["nodes"],
            ]
            for rated, short, quick in zip(stats, polished, first, strict=True)
        ]
        return [None if None in level else level for level in levels]


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    places: dict[float, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    return [(places[value][0] + places[value][-1]) / 2 for value in values]


def correlations(sample: Sample) -> list[float]:
    """Spearman's coefficient of each measure with the author's ranks."""
    wanted = ranks([rank for rank, _ in sample])
    columns = [
        ranks(column) for column in zip(*(level for _, level in sample), strict=True)
    ]
    return [
        statistics.correlation(wanted, it) if len(set(it)) > 1 else math.nan
        for it in columns
    ]


def means(samples: Sequence[Sample]) -> list[float]:
    return [
        statistics.fmean(column)
        for column in zip(*map(correlations, samples), strict=True)
    ]


def solved(wanted: Sequence[float], levels: Sequence[Level]) -> Sample:
    return [(rank, level) for rank, level in zip(wanted, levels, strict=True) if level]


def in_file_order(levels: Sequence[Level]) -> Sample:
    return solved(range(len(levels)), levels)


def print_table(samples: dict[str, Sample]) -> None:
    def row(name: str, levels: int | str, figures: list[float]) -> str:
        return (
            f"| {name} | {levels} | " + " | ".join(f"{it:.2f}" for it in figures) + " |"
        )

    print(
        f"\n| order | levels | {' | '.join(MEASURES)} |\n"
        + "|---" * (2 + len(MEASURES))
        + "|"
    )
    for name, sample in samples.items():
        print(row(name, len(sample), correlations(sample)))
    print(row("mean", "", means(list(samples.values()))))
    print_leads(list(samples.values()))


def print_leads(samples: Sequence[Sample]) -> None:
    """The bootstrap's 95% interval for the estimate's lead in the mean, over each other measure."""
    choices = random.Random(1).choices
    drawn = [
        means([choices(it, k=len(it)) for it in samples]) for _ in range(RESAMPLES)
    ]
    for column, name in enumerate(MEASURES[1:], start=1):
        low, *_, high = statistics.quantiles([it[0] - it[column] for it in drawn], n=40)
        print(f"lead over {name}: {low:+.2f} to {high:+.2f}")


def print_held_out(program: Program) -> None:
    sets = {it.name: program.measure(it) for it in COSMOS_SETS}
    orders = {it.name: program.measure(it) for it in ORDERED} | sets
    print_table({name: in_file_order(levels) for name, levels in orders.items()})

    numbers = [number for number, levels in enumerate(sets.values()) for _ in levels]
    by_set = solved(numbers, [level for levels in sets.values() for level in levels])
    notes = re.findall(
        r"^Difficulty: *([\d.]+)", (program.data / COSMOS).read_text(), re.MULTILINE
    )
    noted = sorted(COSMOS_SETS[:-1], key=lambda it: it.first)
    by_note = solved(
        list(map(float, notes)), [level for it in noted for level in sets[it.name]]
    )
    print_table(
        {"the five sets, one after another": by_set, "the `Difficulty:` notes": by_note}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument(
        "--part", choices=["fitted", "held-out"], help="by default, both"
    )
    parser.add_argument(
        "--binary", default=os.environ.get("PUZZLE_LS", str(RELEASE_BINARY))
    )
    options = parser.parse_args()
    program = Program(options.binary, options.data, options.cache)
    if options.part != "held-out":
        print_table({it.name: in_file_order(program.measure(it)) for it in FITTED})
    if options.part != "fitted":
        print_held_out(program)


if __name__ == "__main__":
    main()
