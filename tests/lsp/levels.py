"""Levels made for these tests."""

CORRIDOR = "#######\n#@ $ .#\n#######\n"
ROOM = "#######\n#     #\n# @$ .#\n#     #\n#######\n"
CORNERED = "######\n#$  .#\n# @  #\n######\n"
OPEN_WALL = "### ##\n#@$ .#\n######\n"
# Fewest moves 9/5, fewest pushes 10/3.
TWO_WAYS = "#######\n#   .##\n#  $  #\n# $. ##\n#   @ #\n#     #\n#######\n"
TEXTBOOK = "8 1 3\n4 0 2\n7 6 5\n"
ODD = "1 2 3\n4 5 6\n8 7 0\n"
SLC = """<?xml version="1.0" encoding="utf-8"?>
<SokobanLevels>
  <LevelCollection>
    <Level Id="First">
      <L>#######</L>
      <L>#@ $ .#</L>
      <L>#######</L>
    </Level>
  </LevelCollection>
</SokobanLevels>
"""

# No machine proves a solution of a scrambled 8x8 optimal, so with these settings its search
# lasts until it is stopped, however fast or slow the test runs.
ENDLESS = {"effort": "optimal", "timeLimit": 3600, "backgroundSolving": False}


def scrambled(side):
    """The goal with its tiles in reverse order, and two swapped if that is what makes it solvable."""
    tiles = list(range(side * side - 1, 0, -1))
    if len(tiles) // 2 % 2:
        tiles[0], tiles[1] = tiles[1], tiles[0]
    tiles.append(0)
    rows = (tiles[start : start + side] for start in range(0, len(tiles), side))
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
