"""Times `solve --misere`, with the value and all winning moves, for each kind of position."""

from __future__ import annotations

import json

from timing import GRUNDY, print_header, print_row, time_once

POSITIONS = [
    ["kayles", "1e15", "1e15", "7"],
    ["kayles", "5", "+", "nim", "1e18"],
    ["0.07", "95"],
    ["n -> n-1; n-3 if n % 5 != 0", "1e6"],
    ["wythoff", "100,200"],
    ["cram", "3x10"],
    ["cram", "4x7"],
    ["cram", "5x6"],
]


def main() -> None:
    print_header("Position", "Value", "Winning moves", "Seconds")
    for position in POSITIONS:
        timing = time_once([GRUNDY, "solve", *position, "--misere", "--json"])
        found = json.loads(timing.output)
        text = " ".join(f"'{word}'" if " " in word else word for word in position)
        print_row(f"`{text}`", found["value"], found["move_count"], timing.seconds)


if __name__ == "__main__":
    main()
