"""The command line's progress bar, which only a terminal shows."""

import os
import re
import select

import pytest
from editor import BINARY, PATIENCE
from levels import scrambled

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")
COLUMNS = 80


def screen(output):
    """The lines that a terminal is left with."""
    lines, column = [""], 0
    for piece in re.findall(r"\x1b\[[0-9;]*[A-Za-z]|.", output, re.DOTALL):
        if piece == "\r":
            column = 0
        elif piece == "\n":
            lines.append("")
        elif piece == "\x1b[2K":
            lines[-1] = ""
        elif len(piece) == 1:
            if column == COLUMNS:
                lines.append("")
                column = 0
            line = lines[-1].ljust(column)
            lines[-1] = line[:column] + piece + line[column + 1 :]
            column += 1
    return lines


def read(terminal):
    assert select.select([terminal], [], [], PATIENCE)[0]
    try:
        return os.read(terminal, 4096)
    except OSError:  # Linux's way to say that the other end has closed.
        return b""


def test_ctrl_c_leaves_no_progress_bar_behind(tmp_path):
    path = tmp_path / "a.tiles"
    path.write_text(scrambled(8))
    flags = ["--effort", "optimal", "--threads", "1", "--time-limit", str(PATIENCE)]
    child, terminal = pty.fork()
    if child == 0:
        termios.tcsetwinsize(0, (24, COLUMNS))
        os.execve(BINARY, [BINARY, "solve", path, *flags], {"TERM": "xterm"})
    output = b""
    # By the second drawing, the first is complete.
    while output.count(b"0/1 levels") < 2 or select.select([terminal], [], [], 0.1)[0]:
        more = read(terminal)
        assert more, output
        output += more
    os.write(terminal, b"\x03")
    while more := read(terminal):
        output += more
    os.waitpid(child, 0)
    os.close(terminal)
    left = "\n".join(screen(output.decode()))
    assert "Level 1: " in left and "/1 levels" not in left
