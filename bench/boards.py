"""Times the board searches beside igs (github.com/beling/impartial-games) and Rudd's queens-nimbers
(github.com/tavisrudd/queens-nimbers): the value alone, on one thread, in seconds of processor time.

    python3 bench/boards.py [--igs PROGRAM] [--queens PROGRAM]
    python3 bench/boards.py --threads 2

Each PROGRAM prints the value, and then the positions that it searched.
`--igs`: `PROGRAM GAME ROWS COLUMNS` solves one board with the igs library.
`--queens`: `PROGRAM N` solves one board, and also prints its seconds less those of building its tables.
`--threads` compares so many threads with one instead, on longer runs and by the clock.
"""

from __future__ import annotations

import argparse
import json
import re
from statistics import geometric_mean

from timing import GRUNDY, Timing, best_of, print_header, print_row, require_equal

BOARDS = {
    "cram": ["5x7", "3x14", "5x8", "4x11"],
    "chomp": ["12x12"],
    "node-kayles": ["queens:12", "queens:13"],
}
LONG_RUNS = [("cram", "6x7"), ("node-kayles", "queens:14"), ("node-kayles", "petersen:35,2")]


def run_grundy(game: str, board: str, threads: int, repeats: int) -> Timing:
    flags = ["--moves", 0, "--explain", "--json", "--threads", threads]
    return best_of(repeats, [GRUNDY, "solve", game, board, *flags])


def value_and_positions(timing: Timing) -> tuple[int, int]:
    solution = json.loads(timing.output)
    counted = re.search(r"(\d+) (positions|staircases)", " ".join(solution["explanation"]))
    if counted is None:
        raise SystemExit("the explanation gives no count of positions")
    return solution["value"], int(counted[1])


def run_peer(program: str, game: str, board: str, repeats: int) -> tuple[int, int, float]:
    """The value, the positions and the seconds."""
    is_queens = game == "node-kayles"
    words = [board.removeprefix("queens:")] if is_queens else [game, *board.split("x")]
    timing = best_of(repeats, [program, *words])
    value, positions, *rest = timing.output.split()
    return int(value), int(positions), float(rest[0]) if is_queens else timing.cpu_seconds


def compare_with_peers(peers: dict[str, str | None], repeats: int) -> None:
    print_header("board", "value", "positions", "seconds", "peer's positions", "peer's seconds", "ratio")
    for game, boards in BOARDS.items():
        ratios = []
        for board in boards:
            own = run_grundy(game, board, 1, repeats)
            value, positions = value_and_positions(own)
            cells: list[object] = ["", "", ""]
            if program := peers[game]:
                peer_value, searched, seconds = run_peer(program, game, board, repeats)
                require_equal(board, value, peer_value)
                ratios.append(seconds / own.cpu_seconds)
                cells = [searched, seconds, ratios[-1]]
            print_row(f"{game} {board}", value, positions, own.cpu_seconds, *cells)
        if len(ratios) > 1:
            print_row(f"{game}, geometric mean", *[""] * 5, geometric_mean(ratios))


def compare_threads(threads: int, repeats: int) -> None:
    print_header("board", "value", "positions", "1 thread, s", f"{threads} threads, s", "gain")
    for game, board in LONG_RUNS:
        one, more = (run_grundy(game, board, count, repeats) for count in (1, threads))
        value, positions = value_and_positions(one)
        require_equal(board, value, value_and_positions(more)[0])
        print_row(f"{game} {board}", value, positions, one.seconds, more.seconds, one.seconds / more.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--igs", metavar="PROGRAM")
    parser.add_argument("--queens", metavar="PROGRAM")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    if arguments.threads:
        compare_threads(arguments.threads, arguments.repeats)
    else:
        peers = {"cram": arguments.igs, "chomp": arguments.igs, "node-kayles": arguments.queens}
        compare_with_peers(peers, arguments.repeats)


if __name__ == "__main__":
    main()
