"""`grundy judge` against a plain table-and-scanf program, at each contest's largest size."""

from __future__ import annotations

import random
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from timing import BUILD, GRUNDY, print_header, print_row, require_equal, time_once

PLAIN = BUILD / "bench_judge_plain"
REPEATS = 200


def counted(numbers: Sequence[int]) -> str:
    return f"{len(numbers)} {' '.join(map(str, numbers))}"


def listed(lines: Iterable[str]) -> str:
    items = list(lines)
    return "\n".join([str(len(items)), *items, ""])


def inputs() -> dict[str, str]:
    rng = random.Random(1)

    def numbers(count: int, most: int) -> str:
        return counted([rng.randint(1, most) for _ in range(count)])

    s_nim_sets = (
        f"{numbers(100, 10_000)}\n{listed(numbers(100, 10_000) for _ in range(100))}" for _ in range(10)
    )
    return {
        "splitting": listed(numbers(21, 10_000) for _ in range(10)),
        "misere-nim": listed(numbers(50, 5000) for _ in range(500)),
        "staircase": listed(counted(rng.sample(range(1, 10_001), 1000)) for _ in range(20)),
        "s-nim": "".join(s_nim_sets) + "0\n",
        "crosses": "2000\n",
        "stripes": f"3 7 12\n{numbers(1000, 1000)}\n",
    }


def least_times(runs: Sequence[tuple[Sequence[object], Path]]) -> list[float]:
    """The least time of each run in ms. They take turns, so that a busy moment hits all alike."""
    rounds = [[time_once(*run).seconds for run in runs] for _ in range(REPEATS)]
    return [1000 * min(times) for times in zip(*rounds)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, empty = Path(folder, "input"), Path(folder, "empty")
        empty.write_text("0\n")
        print_header(
            "Format",
            "Grundy, ms",
            "its start-up",
            "Plain, ms",
            "its start-up",
            "Grundy minus plain, start-up aside",
        )
        for problem, text in inputs().items():
            path.write_text(text)
            ours, plain = [GRUNDY, "judge", problem], [PLAIN, problem]
            require_equal(problem, time_once(ours, path).output, time_once(plain, path).output)
            times = least_times(
                [(ours, path), ([GRUNDY, "judge", "misere-nim"], empty), (plain, path), ([PLAIN], empty)]
            )
            print_row(
                problem,
                *(f"{time:.2f}" for time in times),
                f"{times[0] - times[1] - times[2] + times[3]:+.2f}",
            )


if __name__ == "__main__":
    main()
