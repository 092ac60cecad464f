"""Times misère quotients against MisereSolver, on one thread.

Usage: misere_quotients.py PEER

PEER is a program that runs MisereSolver: given an octal code and a last heap, it prints a line
`heap:order/p_count` for each heap that makes the quotient larger.
"""

from __future__ import annotations

import argparse
import json

from timing import GRUNDY, best_of, print_header, print_row, require_equal, time_once

TASKS = [("0.07", 33), ("0.77", 167), ("0.114", 23), ("0.26", 25)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer")
    peer = parser.parse_args().peer
    print_header("Game", "To heap", "Order", "MisereSolver (s)", "Grundy (s)", "Ratio")
    for code, last in TASKS:
        theirs = time_once([peer, code, last])
        ours = best_of(3, [GRUNDY, "quotient", code, "--to", last, "--threads", 1, "--json"])
        found = json.loads(ours.output)
        growth = ["{heap}:{order}/{p_count}".format(**step) for step in found["growth"]]
        require_equal(code, growth, theirs.output.split())
        print_row(code, last, found["order"], theirs.seconds, ours.seconds, theirs.seconds / ours.seconds)


if __name__ == "__main__":
    main()
