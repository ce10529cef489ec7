"""What the scripts share: finding puzzle-ls, passing flags on to it, and reading its results."""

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
    return run([str(binary), "solve", str(collection), "--format=json", *flags])


def run(command: list[str]) -> list[Line]:
    """The result of each level, with the peak memory of the whole process."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        lines: list[Line] = [json.loads(line) for line in process.stdout or []]
        _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    # Status 1 only says that some level is not solved.
    if code not in (0, 1):
        sys.exit(f"`{' '.join(command)}` ended with status {code}")
    peak_mib = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return [line | {"peak_mib": peak_mib} for line in lines]
