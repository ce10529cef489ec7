"""An independent SOK reader finds the solutions that puzzle-ls inserts, each on its own level.

PUZZLE_LS names the binary.
"""

import json
import os
import subprocess

import pytest
from sokoenginepy.io import Collection

BOARDS = [
    "#####\n#@$.#\n#####\n",
    "######\n#. $@#\n######\n",
    # Its solution is longer than one line.
    "#" * 80 + "\n#@$" + " " * 75 + ".#\n" + "#" * 80 + "\n",
]

LAYOUTS = {
    "bare": "{board}\n",
    "title line": "Level {number}\n\n{board}\n",
    "title touching": "Level {number}\n{board}",
    "numbered": "; {number}\n\n{board}\n",
    "notes below": "{board}Title: Level {number}\nAuthor: Someone\n\n",
    "comment block": "Level {number}\n\n{board}Comment:\nEasy.\nComment-End:\n\n",
}


def solve_and_write(path):
    command = [
        os.environ["PUZZLE_LS"],
        "solve",
        "--write",
        "--format",
        "json",
        str(path),
    ]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    results = sorted(
        map(json.loads, output.splitlines()), key=lambda result: result["level"]
    )
    return [result["solution"] for result in results]


def read_back(path):
    collection = Collection()
    collection.load(str(path))
    return collection.puzzles


def stored_moves(puzzle):
    return ["".join(snapshot.moves_data.split()) for snapshot in puzzle.snapshots]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_level_gets_its_own_solution(tmp_path, layout, line_end):
    levels = [
        LAYOUTS[layout].format(number=n, board=board)
        for n, board in enumerate(BOARDS, 1)
    ]
    path = tmp_path / "levels.sok"
    path.write_text("".join(levels).rstrip(), newline=line_end)

    solutions = solve_and_write(path)

    puzzles = read_back(path)
    assert [stored_moves(puzzle) for puzzle in puzzles] == [
        [moves] for moves in solutions
    ]
    assert [puzzle.snapshots[0].title for puzzle in puzzles] == [
        "Solution 1/1",
        "Solution 2/2",
        "Solution 76/76",
    ]
    if "Level" in LAYOUTS[layout]:
        assert [puzzle.title for puzzle in puzzles] == ["Level 1", "Level 2", "Level 3"]
    if "Author" in LAYOUTS[layout]:
        assert [puzzle.author for puzzle in puzzles] == ["Someone"] * 3


def test_a_better_solution_joins_the_old_one(tmp_path):
    path = tmp_path / "level.sok"
    path.write_text(BOARDS[1] + "\nSolution 4/2\nLrlL\n\nSolver: Someone\n")

    solve_and_write(path)

    (puzzle,) = read_back(path)
    assert stored_moves(puzzle) == ["LrlL", "LL"]
    assert puzzle.snapshots[0].solver == "Someone"


def test_the_file_beside_an_slc_file_is_read(tmp_path):
    rows = "".join(f"<L>{row}</L>" for row in BOARDS[1].splitlines())
    path = tmp_path / "levels.slc"
    path.write_text(f'<SokobanLevels><Level Id="First">{rows}</Level></SokobanLevels>')

    solve_and_write(path)

    (puzzle,) = read_back(path.with_suffix(".sok"))
    assert (puzzle.title, stored_moves(puzzle)) == ("First", ["LL"])
