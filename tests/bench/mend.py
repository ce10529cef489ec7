"""Edits levels that are hard to solve, and times `check --fix` as it mends their solutions.

    python3 tests/bench/mend.py COLLECTION... --cache FILE [--edit box] [--half even]

The first run solves every level afresh, which takes minutes. The results are kept in the cache.
Times are processor seconds of the whole process. The binary is the one in PUZZLE_LS.
"""

import argparse
import json
import os
import random
import re
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from program import RELEASE_BINARY

THRESHOLDS = (0.01, 0.1, 1.0)
# A fresh search is stopped after this many processor seconds.
FRESH_SECONDS = 3
# These rules search after the mend, which is not what is being timed.
SETTINGS = '[rules]\nshorter-solution = "off"\ndead-position = "off"\n'
BOARD = re.compile(r"(?:^ *[#*][-#@+$*. _]*\n){3,}", re.MULTILINE)

Cell = tuple[int, int]


@dataclass
class Fresh:
    """What came of solving a board from nothing."""

    status: str
    seconds: float
    solution: str | None


class Solver:
    """Solves boards from nothing, each only once."""

    def __init__(self, binary: str, cache: Path) -> None:
        self.binary = binary
        self.cache = cache
        lines = cache.read_text().splitlines() if cache.exists() else []
        self.known = {board: Fresh(*rest) for board, *rest in map(json.loads, lines)}

    def solve(self, board: str) -> Fresh:
        if board not in self.known:
            command = [self.binary, "solve", "-", "--format=json", "--effort=first"]
            output, seconds = run([*command, "--time-limit=600"], board, FRESH_SECONDS)
            line = json.loads(output or '{"status": "undecided"}')
            entry = (line["status"], seconds, line.get("solution"))
            self.known[board] = Fresh(*entry)
            with self.cache.open("a") as cache:
                print(json.dumps([board, *entry]), file=cache)
        return self.known[board]


def main() -> None:
    options = read_arguments()
    solver = Solver(options.solver, options.cache)
    boards = [
        b for path in options.collections for b in BOARD.findall(path.read_text())
    ]
    solved = [board for board in boards if solver.solve(board).solution]
    hard = [board for board in solved if solver.solve(board).seconds > options.over]
    hard = {"all": hard, "odd": hard[::2], "even": hard[1::2]}[options.half]
    times: list[float] = []
    growth: list[float] = []
    unmended: list[str] = []
    for board in hard:
        old = solver.solve(board).solution or ""
        for edited in edits(board, options.edit, options.seed)[: options.count]:
            if edited in solver.known and solver.solve(edited).status == "unsolvable":
                continue
            new, seconds = mend(options.binary, edited, old)
            if new:
                times.append(seconds)
                growth.append(len(new) / len(old))
            else:
                unmended.append(solver.solve(edited).status)
    report(len(hard), times, growth, unmended)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    binary = os.environ.get("PUZZLE_LS", str(RELEASE_BINARY))
    add("collections", type=Path, nargs="+", help="XSB files")
    add("--cache", type=Path, required=True, help="keeps the fresh searches")
    add("--edit", choices=["box", "goal", "player", "wall"], default="box")
    add("--count", type=int, default=8, help="edits of each level")
    add("--seed", type=int, default=1)
    add("--over", type=float, default=0.4, help="seconds that make a level hard")
    add("--half", choices=["all", "odd", "even"], default="all", help="of hard levels")
    add("--binary", default=binary)
    add("--solver", default=binary, help="the binary for the fresh searches")
    return parser.parse_args()


def edits(board: str, kind: str, seed: int) -> list[str]:
    """Every edit of one kind, in an order that depends only on the board and the seed."""
    rows = board.splitlines()
    squares = {(r, c): it for r, row in enumerate(rows) for c, it in enumerate(row)}
    edited = [drawn(rows, change) for change in changes(squares, kind)]
    random.Random(f"{seed}{board}").shuffle(edited)
    return edited


def changes(squares: dict[Cell, str], kind: str) -> Iterator[dict[Cell, str]]:
    inside = floor(squares)
    if kind == "wall":
        yield from ({cell: "#"} for cell in inside if squares[cell] == " ")
        return
    # What a square becomes when the thing leaves it, and when it arrives.
    leave, arrive = {
        "box": ({"$": " ", "*": "."}, {" ": "$", ".": "*"}),
        "goal": ({".": " ", "*": "$", "+": "@"}, {" ": ".", "$": "*", "@": "+"}),
        "player": ({"@": " ", "+": "."}, {" ": "@", ".": "+"}),
    }[kind]
    for cell in (cell for cell in inside if squares[cell] in leave):
        for to in inside if kind == "player" else neighbours(cell):
            if squares.get(to) in arrive:
                yield {cell: leave[squares[cell]], to: arrive[squares[to]]}


def floor(squares: dict[Cell, str]) -> list[Cell]:
    """The squares within the walls."""
    found = [cell for cell, square in squares.items() if square in "@+"]
    for cell in found:
        near = [to for to in neighbours(cell) if squares.get(to, "#") != "#"]
        found.extend([to for to in near if to not in found])
    return found


def neighbours(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(r, c - 1), (r - 1, c), (r, c + 1), (r + 1, c)]


def drawn(rows: list[str], change: dict[Cell, str]) -> str:
    return "".join(
        "".join(change.get((r, c), square) for c, square in enumerate(row)) + "\n"
        for r, row in enumerate(rows)
    )


def mend(binary: str, board: str, solution: str) -> tuple[str | None, float]:
    """The moves that `check --fix` leaves, if it then passes the file, and the time taken."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "level.sok"
        path.write_text(f"{board}\nSolution\n{solution}\n")
        (Path(folder) / "puzzle-ls.toml").write_text(SETTINGS)
        command = [binary, "check", "--fix", str(path), "--time-limit=600"]
        output, seconds = run(command, "", 1)
        moves = "".join(path.read_text().partition("Solution\n")[2].split())
    return (None if output is None else moves), seconds


def run(command: list[str], text: str, limit: int) -> tuple[str | None, float]:
    """The output, unless the command was stopped or `check` failed, and its processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [*command, "--threads=1"],
        input=text,
        text=True,
        capture_output=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    if done.returncode > 1:
        raise SystemExit(done.stderr)
    has_failed = done.returncode < 0 or (done.returncode == 1 and "check" in command)
    return (None if has_failed else done.stdout), seconds


def report(
    levels: int, times: list[float], growth: list[float], unmended: list[str]
) -> None:
    solvable = len(times) + unmended.count("solved")
    print(f"{levels} levels, {solvable} edits known to be solvable")
    print(f"left out: {unmended.count('undecided')} neither mended nor decided afresh")
    for threshold in THRESHOLDS:
        mended = sum(seconds <= threshold for seconds in times)
        print(f"mended in {threshold} s: {mended} ({mended / max(solvable, 1):.0%})")
    if times:
        print(f"median: {statistics.median(times) * 1000:.1f} ms")
        print(f"moves, new to old: median {statistics.median(growth):.2f}")


if __name__ == "__main__":
    main()
