"""Times the winner of Sprouts beside SPOTS (github.com/cizektom/spots), and on one thread and two.

    python3 bench/sprouts.py [--spots FOLDER] [--two-threads]

FOLDER holds SPOTS's compiled module `_cpp`, whose depth-first proof-number solver gets its usual settings.
"""

from __future__ import annotations

import argparse
import importlib
import json
import re
import statistics
import sys
import time

from timing import GRUNDY, best_of, print_header, print_row, require_equal

BESIDE_PEER = [8, 11, 12, 13, 17]
ON_TWO_THREADS = [21, 24, 26]
PEER_CAPACITY = 100_000


def winner_and_seconds(spots: int, threads: int, repeats: int) -> tuple[str, float]:
    timing = best_of(
        repeats, [GRUNDY, "solve", "sprouts", spots, "--winner-only", "--json", "--threads", threads]
    )
    return json.loads(timing.output)["winner"], timing.seconds


def positions_for_value(spots: int) -> int:
    text = best_of(1, [GRUNDY, "solve", "sprouts", spots, "--moves", 0, "--explain", "--threads", 1]).output
    counted = re.search(r"(\d+) positions", text)
    if counted is None:
        raise SystemExit("the explanation gives no count of positions")
    return int(counted[1])


def beside_peer(folder: str, repeats: int) -> None:
    sys.path.insert(0, folder)
    peer = importlib.import_module("_cpp")
    print_header(
        "spots", "winner", "seconds", "positions, for the value", "SPOTS, s", "SPOTS positions", "ratio"
    )
    ratios = []
    for spots in BESIDE_PEER:
        winner, seconds = winner_and_seconds(spots, 1, repeats)
        solver = peer.DfpnSolver_Sprouts(False, False, PEER_CAPACITY, 0)
        start = time.process_time()
        outcome = solver.solve(f"0*{spots}", 0)
        peer_seconds = time.process_time() - start
        require_equal(f"{spots} spots", winner, "first" if outcome.is_win() else "second")
        ratios.append(peer_seconds / seconds)
        print_row(
            spots, winner, seconds, positions_for_value(spots), peer_seconds, solver.iterations(), ratios[-1]
        )
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.3g}\n")


def on_two_threads() -> None:
    print_header("spots", "winner", "1 thread, s", "2 threads, s", "gain of 2")
    for spots in ON_TWO_THREADS:
        winner, one = winner_and_seconds(spots, 1, 1)
        # Each run on two threads finds another proof, so the best of several would flatter them.
        runs = [winner_and_seconds(spots, 2, 1) for _ in range(3)]
        require_equal(f"{spots} spots", winner, *(run[0] for run in runs))
        two = statistics.median(run[1] for run in runs)
        print_row(spots, winner, one, two, one / two)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--spots", metavar="FOLDER")
    parser.add_argument("--two-threads", action="store_true")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    if not arguments.spots and not arguments.two_threads:
        parser.error("give --spots, --two-threads or both")
    if arguments.spots:
        beside_peer(arguments.spots, arguments.repeats)
    if arguments.two_threads:
        on_two_threads()


if __name__ == "__main__":
    main()
