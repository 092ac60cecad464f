"""This build beside another, on the tasks of the other benchmarks, with one thread and equal answers.

    /usr/bin/python3 bench/compare.py OTHER_GRUNDY [WORD]

With a word, it runs only the tasks whose name holds it.
"""

from __future__ import annotations

import argparse
import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean

import graph_games
import judge
from boards import BOARDS
from heaps import HARD, PEER_GAMES
from misere_quotients import TASKS
from misere_solve import POSITIONS
from timing import GRUNDY, Timing, print_header, print_row, require_equal, time_once

ANSWER_KEYS = ("max", "sum", "winner", "value", "move_count", "order", "map")
LEAST_ROUNDS = 2
SECONDS_PER_TASK = 4


def tasks(path: Path) -> Iterator[tuple[str, Sequence[object]]]:
    """Each task's name and arguments. Its input, if it has one, is written to `path`."""
    for code, last in (PEER_GAMES | dict.fromkeys(HARD, 10**5)).items():
        yield f"values {code} to {last}", ["values", code, "--to", last, "--summary"]
    for game, boards in BOARDS.items():
        for board in boards:
            yield f"{game} {board}", ["solve", game, board, "--moves", 0]
    for code, last in TASKS:
        yield f"quotient {code}", ["quotient", code, "--to", last]
    for position in POSITIONS:
        yield f"misère {' '.join(position)}", ["solve", *position, "--misere"]
    for name, words in graph_games.tasks(10**6, path):
        yield f"graph: {name}", ["solve", *words, "--graph-format", "edges"]
    for problem, text in judge.inputs().items():
        path.write_text(text)
        yield f"judge {problem}", ["judge", problem]


def answer(timing: Timing) -> object:
    found = json.loads(timing.output)
    return [str(found[key]) for key in ANSWER_KEYS if key in found] or found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other")
    parser.add_argument("word", nargs="?", default="")
    arguments = parser.parse_args()
    print_header("Task", "The other, s", "This build, s", "This over the other")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.touch()
        for name, words in tasks(path):
            if arguments.word not in name:
                continue
            # The builds take turns, so that a busy moment hits both alike.
            commands = [[program, *words, "--json", "--threads", 1] for program in (arguments.other, GRUNDY)]
            rounds: list[list[Timing]] = []
            while (
                len(rounds) < LEAST_ROUNDS
                or sum(sum(t.seconds for t in r) for r in rounds) < SECONDS_PER_TASK
            ):
                rounds.append([time_once(command, path) for command in commands])
            require_equal(name, *map(answer, rounds[0]))
            theirs, ours = (min(timing.seconds for timing in column) for column in zip(*rounds, strict=True))
            ratios.append(ours / theirs)
            print_row(name, theirs, ours, ratios[-1])
    print_row("Geometric mean", "", "", geometric_mean(ratios))


if __name__ == "__main__":
    main()
