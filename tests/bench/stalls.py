"""Measures the program on inputs that invite stalls and growth. Linux only: it reads /proc.

    PUZZLE_LS=target/release/puzzle-ls python3 tests/bench/stalls.py [ROW ...]

It makes its own inputs, and prints one row of a Markdown table for each.
"""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from load import KEYSTROKE_GAP, replacement
from load_client import Client
from program import RELEASE_BINARY

BINARY = Path(os.environ.get("PUZZLE_LS", RELEASE_BINARY)).resolve()
KEYSTROKES = 30
# How long a command may run before its row says that it did not end.
PATIENCE = 60
QUIET = {"backgroundSolving": False}
TINY = "#####\n#@$.#\n#####\n\n"
HALL = """\
############
#          #
# $ $  $ $ #
#   #  #   #
# $  @   $ #
#  ##  ##  #
# $  ..  $ #
#   ....   #
#    ..    #
############
"""


def room(number: int) -> str:
    """A solvable level with two boxes. The number's bits place walls, so no two are twins."""
    bits = f"{number:08b}".replace("0", " ").replace("1", "#")
    return f"##########\n#{bits}#\n#        #\n#@$  $  .#\n#       .#\n##########\n\n"


def random_game(board: str, chooser: random.Random, length: int) -> str:
    """Legal moves that wander about, pushing whatever is in the way."""
    width = board.index("\n") + 1
    ways = {"l": -1, "r": 1, "u": -width, "d": width}
    player = board.index("@")
    boxes = {at for at, square in enumerate(board) if square == "$"}
    moves = ""
    while len(moves) < length:
        letter = chooser.choice("lrud")
        ahead, beyond = player + ways[letter], player + 2 * ways[letter]
        if ahead in boxes and board[beyond] != "#" and beyond not in boxes:
            boxes ^= {ahead, beyond}
            player, moves = ahead, moves + letter.upper()
        elif ahead not in boxes and board[ahead] != "#":
            player, moves = ahead, moves + letter
    return moves


def type_in(client: Client, text: str, offset: int) -> str:
    """Types a wall over a floor square and takes it back, and times the diagnostics."""
    uri = client.open("copy000.sok", text)
    client.wait_for_diagnostics(uri)
    waits = []
    for count in range(KEYSTROKES):
        time.sleep(KEYSTROKE_GAP)
        sent = time.perf_counter()
        client.change(uri, replacement(text, offset, offset + 1, "# "[count % 2]))
        waits.append(1e3 * (client.wait_for_diagnostics(uri) - sent))
    return f"median {statistics.median(waits):.1f} ms, slowest {max(waits):.1f} ms"


def settle(client: Client) -> None:
    """Waits until the server has stopped using the processor."""
    spent = -1.0
    while spent != (spent := client.cpu_seconds()):
        time.sleep(1)


def saved_games(root: Path) -> str:
    """typing in a level with 20 saved games"""
    chooser = random.Random(1)
    games = (f"\nSave {n}\n{random_game(HALL, chooser, 150)}\n" for n in range(20))
    with Client(BINARY, root) as client:
        return type_in(client, HALL + "".join(games), HALL.index("#   #  #") + 5)


def copies(root: Path) -> str:
    """typing, with 200 copies of a file of 155 levels in the workspace"""
    text = "".join(map(room, range(155)))
    for number in range(200):
        (root / f"copy{number:03}.sok").write_text(text)
    with Client(BINARY, root, is_workspace=True) as client:
        settle(client)
        return type_in(client, text, text.index(" "))


def unopened(root: Path) -> str:
    """an unopened file of 99,000 faulty levels"""
    (root / "faulty.sok").write_text("#####\n#$@.#\n#####\n\n" * 99_000)
    with Client(BINARY, root, is_workspace=True) as client:
        settle(client)
        return f"{peak(client)}, {client.bytes_read / 1e6:.1f} MB sent"


def peak(client: Client) -> str:
    return f"{client.mebibytes('VmHWM'):.0f} MiB"


def peak_after(root: Path, text: str, methods: list[str]) -> str:
    with Client(BINARY, root) as client:
        client.configure(QUIET)
        uri = client.open("large.sok", text)
        settle(client)
        for method in methods:
            client.request(f"textDocument/{method}", {"textDocument": {"uri": uri}})
        settle(client)
        return peak(client)


def outline(root: Path) -> str:
    """the outline and lenses of 99,999 levels"""
    return peak_after(root, TINY * 99_999, ["documentSymbol", "codeLens"])


def tokens(root: Path) -> str:
    """the semantic tokens of a 15 MB file"""
    level = HALL + "\nSolution\n" + ("lRuD" * 18 + "\n") * 20 + "\n"
    text = level * (15_000_000 // len(level))
    return peak_after(root, text, ["semanticTokens/full"])


def command(root: Path, *arguments: str) -> str:
    started = time.perf_counter()
    try:
        ran = subprocess.run(
            [BINARY, *arguments],
            cwd=root,
            capture_output=True,
            timeout=PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"stopped after {PATIENCE} s"
    return f"{time.perf_counter() - started:.2f} s, exit status {ran.returncode}"


def one_line(root: Path) -> str:
    """`check --no-solve` of 4,000 twins in a one-line SLC file"""
    rows = "".join(f"<L>{row}</L>" for row in room(0).strip().splitlines())
    levels = "".join(f'<Level Id="{n}">{rows}</Level>' for n in range(4000))
    text = f"<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>"
    (root / "line.slc").write_text(text)
    return command(root, "check", "--no-solve", "line.slc")


def gif(root: Path) -> str:
    """a GIF of `1900000(lr)R`"""
    (root / "long.sok").write_text("######\n# @$.#\n######\n\nSolution\n1900000(lr)R\n")
    return command(root, "render", "long.sok", "--output", "long.gif")


MEASURES = (saved_games, copies, unopened, outline, tokens, one_line, gif)
ROWS: dict[str, Callable[[Path], str]] = {row.__name__: row for row in MEASURES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    names = parser.parse_args().rows or list(ROWS)
    if unknown := set(names) - set(ROWS):
        parser.error(f"there is no row called {min(unknown)}")
    print("| input | result |\n|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            result = ROWS[name](Path(folder).resolve())
        print(f"| {ROWS[name].__doc__} | {result} |", flush=True)


if __name__ == "__main__":
    main()
