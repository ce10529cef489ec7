"""What the scripts that pass flags on to puzzle-ls share: their arguments, and running `solve`."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

RELEASE_BINARY = Path(__file__).resolve().parents[2] / "target/release/puzzle-ls"

Line = dict[str, Any]


def parse_with_flags(
    parser: argparse.ArgumentParser, default_flags: dict[str, str]
) -> tuple[argparse.Namespace, list[str]]:
    """The script's options, with `--binary`, and the flags after `--` with their defaults."""
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    words = [*sys.argv[1:], "--"]
    options = parser.parse_args(words[: words.index("--")])
    flags = words[words.index("--") + 1 : -1]
    # A path drops its `./`, and would then be looked for on the PATH.
    options.binary = options.binary.resolve()
    if not options.binary.is_file():
        parser.error(f"{options.binary} is missing: run `cargo build --release`")
    given = {flag.partition("=")[0] for flag in flags}
    defaults = [
        f"{flag}={value}" for flag, value in default_flags.items() if flag not in given
    ]
    return options, defaults + flags


def existing_file(name: str) -> Path:
    if not Path(name).is_file():
        raise argparse.ArgumentTypeError(f"{name} is not a file")
    return Path(name)


def solve(binary: Path, collection: Path, flags: list[str]) -> list[Line]:
    """The result of each level, with the peak memory of the whole process."""
    command = [str(binary), "solve", str(collection), "--format=json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        lines: list[Line] = [json.loads(line) for line in process.stdout or []]
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"puzzle-ls ended with status {os.waitstatus_to_exitcode(status)}")
    peak_mib = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return [line | {"peak_mib": peak_mib} for line in lines]
