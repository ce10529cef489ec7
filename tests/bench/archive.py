"""Reads the levels of SLC collections, and makes small random changes to them."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

Grid = list[list[str]]
Place = tuple[int, int]
Change = Callable[[Grid, random.Random], bool]

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
# Room round a level for an alcove and its walls.
MARGIN = 4


class Level(NamedTuple):
    file: Path
    number: int
    rows: list[str]


def read_levels(file: Path) -> list[Level]:
    levels = ElementTree.parse(file).iter("Level")
    return [
        Level(file, number, [row.text or "" for row in level.iter("L")])
        for number, level in enumerate(levels, 1)
    ]


def padded(rows: list[str]) -> Grid:
    width = max(map(len, rows)) + 2 * MARGIN
    blank = [""] * MARGIN
    return [list((" " * MARGIN + row).ljust(width)) for row in blank + rows + blank]


def inside(grid: Grid) -> list[Place]:
    """The squares that the player could reach with the boxes lifted out."""
    found = [
        (r, c) for r, row in enumerate(grid) for c, it in enumerate(row) if it in "@+"
    ]
    seen = set(found)
    for r, c in found:
        for place in ((r + down, c + right) for down, right in STEPS):
            if place not in seen and grid[place[0]][place[1]] != "#":
                seen.add(place)
                found.append(place)
    return found


def dig(grid: Grid, places: list[Place]) -> bool:
    """Makes floor of these squares, and closes the level round them."""
    floor = set(inside(grid)) | set(places)
    if any(grid[r][c] not in "# " for r, c in places):
        return False
    for r, c in places:
        grid[r][c] = " "
        for row, column in ((r + down, c + right) for down, right in STEPS):
            if (row, column) not in floor:
                grid[row][column] = "#"
    return True


def add_wall(grid: Grid, rng: random.Random) -> bool:
    """The wall may cut off a part of the level, as a careless change would."""
    r, c = rng.choice(inside(grid))
    was_floor = grid[r][c] == " "
    grid[r][c] = "#" if was_floor else grid[r][c]
    return was_floor


def remove_wall(grid: Grid, rng: random.Random) -> bool:
    (r, c), (down, right) = rng.choice(inside(grid)), rng.choice(STEPS)
    return grid[r + down][c + right] == "#" and dig(grid, [(r + down, c + right)])


def move(grid: Grid, rng: random.Random, lift: dict[str, str]) -> bool:
    """`lift` says what is left of each square when the piece is taken off it."""
    drop = {after: before for before, after in lift.items()}
    floor = inside(grid)
    (r, c), (row, column) = rng.choice(floor), rng.choice(floor)
    if grid[r][c] not in lift or grid[row][column] not in drop:
        return False
    grid[r][c], grid[row][column] = lift[grid[r][c]], drop[grid[row][column]]
    return True


def move_box(grid: Grid, rng: random.Random) -> bool:
    return move(grid, rng, {"$": " ", "*": "."})


def move_goal(grid: Grid, rng: random.Random) -> bool:
    return move(grid, rng, {".": " ", "*": "$", "+": "@"})


def add_alcove(grid: Grid, rng: random.Random) -> bool:
    floor = inside(grid)
    (r, c), (down, right) = rng.choice(floor), rng.choice(STEPS)
    depth, width = rng.choice([(1, 2), (1, 3), (2, 1), (2, 2)])
    places = [
        (r + down * deep + right * wide, c + right * deep + down * wide)
        for deep in range(1, depth + 1)
        for wide in range(width)
    ]
    return set(floor).isdisjoint(places) and dig(grid, places)


def shift_wall(grid: Grid, rng: random.Random) -> bool:
    """Moves two or three walls in a line one square sideways."""
    floor = inside(grid)
    (r, c), (down, right) = rng.choice(floor), rng.choice(STEPS)
    new = [(r + right * along, c + down * along) for along in range(rng.choice([2, 3]))]
    old = [(row + down, column + right) for row, column in new]
    is_free = set(new) <= set(floor) and all(grid[r][c] == " " for r, c in new)
    if not (is_free and all(grid[r][c] == "#" for r, c in old) and dig(grid, old)):
        return False
    for row, column in new:
        grid[row][column] = "#"
    return True


def insert_row(grid: Grid, rng: random.Random) -> bool:
    """Repeats the walls of a row."""
    r, _ = rng.choice(inside(grid))
    grid.insert(r, ["#" if square == "#" else " " for square in grid[r]])
    return True


def turned(grid: Grid, rng: random.Random) -> Grid:
    if rng.random() < 0.5:
        grid = [list(column) for column in zip(*grid, strict=True)]
    return [
        row[::step]
        for step in [rng.choice([1, -1])]
        for row in grid[:: rng.choice([1, -1])]
    ]


def changed(
    level: Level, changes: list[Change], rng: random.Random
) -> list[str] | None:
    """`None` if the level has no place for a change, or one walls in a box or a goal."""
    grid = padded(level.rows)

    def pieces() -> int:
        return sum(grid[r][c] in "$*" for r, c in inside(grid)) + sum(
            grid[r][c] in ".*+" for r, c in inside(grid)
        )

    before = pieces()
    is_done = all(any(change(grid, rng) for _ in range(200)) for change in changes)
    rows = ["".join(row).rstrip() for row in turned(grid, rng)]
    return [row for row in rows if row] if is_done and pieces() == before else None
