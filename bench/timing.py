"""What the benchmarks share: where the programs are, how they are timed, and how tables print."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(os.environ.get("GRUNDY_BUILD", Path(__file__).resolve().parents[1] / "build" / "dev"))
GRUNDY = BUILD / "grundy"


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    output: str
    cpu_seconds: float


def time_once(command: Sequence[object], stdin: Path | None = None) -> Timing:
    """Wall time, peak resident memory and standard output of a command that must succeed."""
    words = [str(word) for word in command]
    with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile() as sink:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdin=source, stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, words)
        sink.seek(0)
        return Timing(seconds, usage.ru_maxrss * 1024, sink.read().decode(), usage.ru_utime + usage.ru_stime)


def best_of(repeats: int, command: Sequence[object], stdin: Path | None = None) -> Timing:
    """The fastest of several runs, which is the one least disturbed."""
    return min((time_once(command, stdin) for _ in range(repeats)), key=lambda timing: timing.seconds)


def require_equal(task: str, *outputs: object) -> None:
    """A ratio counts only where all programs gave the same answer."""
    if any(output != outputs[0] for output in outputs):
        raise SystemExit(f"{task}: the outputs differ: {outputs!r:.500}")


def print_row(*cells: object) -> None:
    """One row of a Markdown table, with three significant digits."""
    texts = [f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("| " + " | ".join(texts) + " |", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")
