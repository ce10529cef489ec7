"""Drives the language server over stdio and measures it under load. Linux only: it reads /proc.

    python3 tests/bench/load.py typing levels.xsb [--times 10] [--level N]
    python3 tests/bench/load.py cancel levels.xsb
    python3 tests/bench/load.py idle levels.xsb
    python3 tests/bench/load.py churn levels.xsb [--edits 100000]

The collection has to be plain XSB with blank lines between its levels.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from load_client import Client, Json
from program import RELEASE_BINARY

BOARD = re.compile(r"(?:^[ #$.*@+]*#[ #$.*@+]*\n)+", re.MULTILINE)
KEYSTROKE_GAP = 0.06
# A server that uses less of a core than this counts as idle.
IDLE_SHARE = 0.02
SETTLING_LIMIT = 600


def position(text: str, offset: int) -> Json:
    return {
        "line": text.count("\n", 0, offset),
        "character": offset - text.rfind("\n", 0, offset) - 1,
    }


def replacement(text: str, start: int, end: int, new: str) -> Json:
    return {
        "range": {"start": position(text, start), "end": position(text, end)},
        "text": new,
    }


def figures(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"median {cuts[9] * 1e3:.1f} ms, p95 {cuts[18] * 1e3:.1f} ms, max {max(seconds) * 1e3:.1f} ms"


def typing(client: Client, text: str, options: argparse.Namespace) -> None:
    """Types a wall over an inner floor square and takes it back, while the file is being solved."""
    text = "\n".join([text] * options.times)
    started = time.perf_counter()
    uri = client.open("typing.xsb", text)
    opening = client.wait_for_diagnostics(uri) - started
    chooser, boards = random.Random(1), list(BOARD.finditer(text))
    waits, spent, started = list[float](), client.cpu_seconds(), time.perf_counter()
    while len(waits) < options.keystrokes:
        board = boards[options.level - 1] if options.level else chooser.choice(boards)
        floor = [found.start() for found in re.finditer(r"(?<=[#$.*]) ", board.group())]
        for offset in (
            board.start() + at for at in chooser.sample(floor, min(len(floor), 5))
        ):
            for character in "# ":
                change = replacement(text, offset, offset + 1, character)
                time.sleep(KEYSTROKE_GAP)
                sent = time.perf_counter()
                client.change(uri, change)
                waits.append(client.wait_for_diagnostics(uri) - sent)
    cores = (client.cpu_seconds() - spent) / (time.perf_counter() - started)
    print(
        f"{len(boards)} levels, {len(text) / 1e6:.2f} MB, opened in {opening * 1e3:.0f} ms"
    )
    print(f"{len(waits)} keystrokes to diagnostics: {figures(waits)}")
    print(
        f"server load {cores:.2f} cores, peak memory {client.mebibytes('VmHWM'):.0f} MiB"
    )


def cancel(client: Client, text: str, options: argparse.Namespace) -> None:
    """Times a cancel to the end of the last solver thread, at random moments of solving a level."""
    client.configure(
        {"backgroundSolving": False, "effort": "optimal", "timeLimit": 600}
    )
    uri = client.open("cancel.xsb", text)
    client.wait_for_diagnostics(uri)
    time.sleep(0.5)
    chooser, levels = random.Random(1), len(BOARD.findall(text))
    resting, waits = client.threads(), list[float]()
    while len(waits) < options.cancels:
        client.run(
            "solve", {"uri": uri, "level": options.level or chooser.randint(1, levels)}
        )
        time.sleep(chooser.uniform(0.05, 1.5))
        if client.threads() > resting:
            sent = time.perf_counter()
            client.run("cancel", {"uri": uri})
            while client.threads() > resting:
                time.sleep(0.0005)
            waits.append(time.perf_counter() - sent)
    print(f"{len(waits)} cancels to the last solver thread's end: {figures(waits)}")


def wait_until_idle(client: Client) -> float:
    """The seconds until the server's last busy second."""
    started = time.perf_counter()
    while (waited := time.perf_counter() - started) < SETTLING_LIMIT:
        before = client.cpu_seconds()
        time.sleep(1)
        if client.cpu_seconds() - before < IDLE_SHARE:
            return waited
    sys.exit("the server never became idle")


def idle(client: Client, text: str, options: argparse.Namespace) -> None:
    client.wait_for_diagnostics(
        client.open("idle.xsb", "\n".join([text] * options.times))
    )
    print(
        f"idle after {wait_until_idle(client):.0f} s and {client.cpu_seconds():.0f} CPU seconds"
    )
    before = client.cpu_seconds()
    time.sleep(30)
    print(f"{client.cpu_seconds() - before:.2f} CPU seconds in the next 30 s")
    print(
        f"memory {client.mebibytes('VmRSS'):.0f} MiB, peak {client.mebibytes('VmHWM'):.0f} MiB"
    )


def random_edit(
    chooser: random.Random, text: str, original: str
) -> tuple[int, int, str]:
    """Mostly typing, and now and then a return to the original so that levels stay playable."""
    start = chooser.randrange(len(text) + 1)
    end = min(start + 1, len(text))
    kind = chooser.random()
    if kind < 0.05:
        return 0, len(text), original
    if kind < 0.7:
        return start, end, chooser.choice("# ")
    if kind < 0.9:
        return start, start, chooser.choice([*"#$.*@ \nx", "\nSolution\nrrU\n"])
    return start, min(start + chooser.choice([1, 1, 30]), len(text)), ""


def churn(client: Client, text: str, options: argparse.Namespace) -> None:
    """Edits 50 documents of 10 levels at random, then compares their diagnostics with `check`."""
    chooser, boards = random.Random(1), BOARD.findall(text)
    originals = {
        f"{n:02}.xsb": "\n".join(chooser.choices(boards, k=10)) for n in range(50)
    }
    texts = dict(originals)
    uris = {name: client.open(name, text) for name, text in texts.items()}
    for count in range(1, options.edits + 1):
        if count == options.edits * 9 // 10:
            # Whether a search ends in time depends on the load, so the last edits go by nodes.
            settings = "node-limit = 2000\ndesign-hints = false\n"
            (client.root / "puzzle-ls.toml").write_text(settings)
        name = chooser.choice(list(texts))
        start, end, new = random_edit(chooser, texts[name], originals[name])
        client.change(uris[name], replacement(texts[name], start, end, new))
        texts[name] = texts[name][:start] + new + texts[name][end:]
        client.wait_for_diagnostics(uris[name])
        if count % max(options.edits // 10, 1) == 0:
            print(f"{count} edits: {client.mebibytes('VmRSS'):.0f} MiB", flush=True)
    print(f"peak memory {client.mebibytes('VmHWM'):.0f} MiB")
    for name, final in texts.items():
        (client.root / name).write_text(final)
    wait_until_idle(client)
    compare_with_check(client, options.binary, uris)


def compare_with_check(client: Client, binary: Path, uris: dict[str, str]) -> None:
    command = [str(binary), "check", "--format", "json", *uris]
    lines = subprocess.run(
        command, cwd=client.root, stdout=subprocess.PIPE, check=False
    ).stdout
    fields = ("file", "line", "column", "end_line", "end_column", "code", "message")
    fresh = {
        tuple(json.loads(line)[key] for key in fields) for line in lines.splitlines()
    }
    served = set()
    for name, uri in uris.items():
        for found in client.diagnostics(uri):
            ends = [found["range"][end] for end in ("start", "end")]
            place = [end[key] + 1 for end in ends for key in ("line", "character")]
            served.add((name, *place, found["code"], found["message"]))
    print(
        f"{len(served)} diagnostics served, {len(fresh)} from check, {len(served ^ fresh)} differ"
    )
    for difference in sorted(served ^ fresh):
        print("only served:" if difference in served else "only checked:", *difference)
    if served != fresh:
        sys.exit(1)


def main() -> None:
    runs = {run.__name__: run for run in (typing, cancel, idle, churn)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("run", choices=runs)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--times", type=int, default=1, help="repeat the collection")
    parser.add_argument("--level", type=int, help="keep to one level, from 1")
    parser.add_argument("--keystrokes", type=int, default=300)
    parser.add_argument("--cancels", type=int, default=30)
    parser.add_argument("--edits", type=int, default=100_000)
    options = parser.parse_args()
    options.binary = options.binary.resolve()
    text = options.collection.read_text(encoding="utf-8", errors="replace")
    with (
        tempfile.TemporaryDirectory() as root,
        Client(options.binary, Path(root)) as client,
    ):
        runs[options.run](client, text.encode("ascii", "replace").decode(), options)


if __name__ == "__main__":
    main()
