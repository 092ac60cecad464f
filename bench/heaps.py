"""Heap sequences: Grundy beside the stated baseline and two other programs, with equal outputs.

    bench/heaps.py hard|open [CODE...]              beside bench_heap_baseline
    bench/heaps.py ogsolve|czajka PATH [CODE...]    PATH is that program
    bench/heaps.py threads|growth [CODE...]

Without codes, it runs every game of the table.
"""

from __future__ import annotations

import argparse
import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable

from timing import BUILD, GRUNDY, Timing, best_of, print_header, print_row, require_equal, time_once

HARD = {
    "0.06": "textbook",
    "0.414": "textbook",
    "0.334": "textbook",
    "0.04": "sparse",
    "0.264": "sparse",
    "0.564": "sparse",
}
# The standard codes of up to three digits that Flammenkamp's table lists as unsolved.
OPEN = """
    0.6 0.04 0.06 0.14 0.36 0.64 0.74 0.76 0.004 0.005 0.006 0.014 0.015 0.016 0.024 0.026 0.034 0.064
    0.114 0.125 0.126 0.135 0.136 0.142 0.143 0.146 0.161 0.162 0.163 0.164 0.166 0.167 0.172 0.174
    0.204 0.205 0.206 0.207 0.224 0.244 0.245 0.264 0.314 0.324 0.334 0.336 0.342 0.344 0.346 0.362
    0.364 0.366 0.371 0.374 0.404 0.414 0.416 0.444 0.564 0.604 0.606 0.744 0.764 0.774 0.776 4.004
    4.007 4.026 4.044 4.045 4.324 4.327 4.367
"""
WYTHOFF = "(a, b) -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..min(a, b)"
THREADS = {
    "0.06": 1_000_000,
    "0.414": 600_000,
    "0.564": 8_000_000,
    WYTHOFF: 1100,
}
# Czajka's program reports at powers of two.
PEER_GAMES = dict.fromkeys(["0.6", "0.376", "0.014", "0.161", "0.172", "0.354"], 2**20 - 1)
GROWTH = {"0.6": 10**6, "0.167": 10**7, "grundy": 10**6, "0.06": 30_000}


def summarize(code: str, last: int, threads: int) -> Timing:
    """Grundy's time for the heaps 0..last: one run if it is long, and otherwise the best of three."""
    command = [GRUNDY, "values", code, "--to", last, "--summary", "--json", "--threads", threads]
    first = time_once(command)
    return first if first.seconds > 2 else min(first, best_of(2, command), key=lambda run: run.seconds)


def suited_method(code: str, last: int) -> str:
    """The sparse method beats the textbook loop only where under about 4% of the heaps are rare."""
    lines = time_once([GRUNDY, "values", code, "--to", last, "--format", "bfile"]).output.splitlines()
    values = [int(line.split()[1]) for line in lines]
    excesses = []
    for sign in (1, -1):  # the classes stay, or swap from each heap to the next
        counts = [0] * 2 ** max(values).bit_length()
        for heap, value in enumerate(values):
            counts[value] += sign if heap % 2 else 1
        for _ in range(max(values).bit_length()):  # a Walsh-Hadamard transform
            pairs = list(zip(counts[::2], counts[1::2], strict=True))
            counts = [a + b for a, b in pairs] + [a - b for a, b in pairs]
        excesses += [-count if sign == 1 else abs(count) for count in counts]
    return "sparse" if (len(values) - max(excesses)) / 2 < 0.04 * len(values) else "textbook"


def against_baseline(games: dict[str, int], methods: dict[str, str]) -> None:
    print_header("Game", "Greatest value", "Method", "Baseline, s", "Grundy, s", "Ratio")
    ratios: dict[str, list[float]] = {"all": [], "values under 512": [], "the others": []}
    for code, last in games.items():
        method = methods.get(code) or suited_method(code, last)
        theirs = time_once([BUILD / "bench_heap_baseline", method, code, last])
        ours = summarize(code, last, 1)
        facts = json.loads(ours.output)
        require_equal(code, theirs.output.strip(), f"max {facts['max']} sum {facts['sum']}")
        ratio = theirs.cpu_seconds / ours.cpu_seconds
        for kind in ("all", "values under 512" if facts["max"] < 512 else "the others"):
            ratios[kind].append(ratio)
        print_row(code, facts["max"], method, theirs.cpu_seconds, ours.cpu_seconds, ratio)
    for kind, some in ratios.items():
        if some and (kind == "all" or len(some) < len(games)):
            print_row(
                f"Geometric mean of {len(some)}: {kind}", "", "", "", "", statistics.geometric_mean(some)
            )


def two_threads(games: dict[str, int]) -> None:
    print_header("Game", "Up to", "1 thread, s", "2 threads, s", "Ratio")
    for game, last in games.items():
        one, two = summarize(game, last, 1), summarize(game, last, 2)
        require_equal(game, one.output, two.output)
        print_row(game, f"{last:,}", one.seconds, two.seconds, one.seconds / two.seconds)


def time_ogsolve(program: str, code: str, last: int) -> float:
    """Its sparse method, checked by the Fletcher checksum that it prints."""
    run = time_once([program, code, "-n", last, "-m", "rcs"])
    low = high = 0
    for line in time_once([GRUNDY, "values", code, "--to", last, "--format", "bfile"]).output.splitlines():
        low = (low + int(line.split()[1])) % 2**16
        high = (high + low) % 2**16
    require_equal(code, re.findall(r"checksum: (\w+)", run.output), [f"{high << 16 | low:X}"])
    return run.seconds


def time_czajka(program: str, code: str, last: int) -> float:
    """It has no limit, so it is stopped at its report, which names the first greatest value."""
    start = time.perf_counter()
    with subprocess.Popen([program, code], stdout=subprocess.PIPE, text=True) as process:
        report = next(line for line in process.stdout or [] if line.startswith(f"n=2^{last.bit_length()} "))
        seconds = time.perf_counter() - start
        process.kill()
    facts = json.loads(time_once([GRUNDY, "values", code, "--to", last, "--summary", "--json"]).output)
    require_equal(code, report.split()[2], f"G[{facts['max_at']}]={facts['max']}")
    return seconds


def against_peer(program: str, time_peer: Callable[[str, str, int], float], games: dict[str, int]) -> None:
    print_header("Game", "Heaps", "Peer, s", "Grundy, 1 thread, s", "Ratio")
    for code, last in games.items():
        theirs, ours = time_peer(program, code, last), summarize(code, last, 1).seconds
        print_row(code, f"{last:,}", theirs, ours, theirs / ours)


def growth(games: dict[str, int]) -> None:
    print_header("Game", "Heaps", "Time, s", "Memory, MiB", "At 10 times: time, s", "Memory, MiB")
    for code, last in games.items():
        runs = [summarize(code, size, 1) for size in (last, 10 * last)]
        print_row(code, f"{last:,}", *(x for run in runs for x in (run.seconds, run.peak_bytes / 2**20)))


def main() -> None:
    tables = {
        "hard": dict.fromkeys(HARD, 2**18),
        "open": dict.fromkeys(OPEN.split(), 2**18),
        "ogsolve": PEER_GAMES,
        "czajka": PEER_GAMES,
        "threads": THREADS,
        "growth": GROWTH,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    subcommands = parser.add_subparsers(dest="table", required=True)
    for name in tables:
        subcommand = subcommands.add_parser(name)
        if tables[name] is PEER_GAMES:
            subcommand.add_argument("program")
        subcommand.add_argument("codes", nargs="*")
        subcommand.add_argument("--to", type=int, help="the last heap, instead of the table's")
    arguments = parser.parse_args()
    table = tables[arguments.table]
    if unknown := set(arguments.codes) - set(table):
        parser.error(f"not in this table: {', '.join(sorted(unknown))}")
    games = {code: arguments.to or table[code] for code in arguments.codes or table}

    if arguments.table in ("hard", "open"):
        against_baseline(games, HARD if arguments.table == "hard" else {})
    elif arguments.table == "threads":
        two_threads(games)
    elif arguments.table == "growth":
        growth(games)
    else:
        against_peer(arguments.program, time_ogsolve if arguments.table == "ogsolve" else time_czajka, games)


if __name__ == "__main__":
    main()
