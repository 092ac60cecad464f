"""Time per edge of the graph games, from the command line, reading the file included.

Usage: bench/graph_games.py [EDGES...]   (default: 1e6 1e7; needs NumPy)

The baseline is the same game at the smallest size. The last column would be 1 for a time that is linear in
the edges on a machine without caches.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from timing import GRUNDY, best_of, print_header, print_row

Ends = NDArray[np.int64]


def write_edges(path: Path, tails: Ends, heads: Ends) -> None:
    """One line for each edge, with the numbers padded by spaces, which NumPy can do all at once."""
    width = len(str(max(tails.max(), heads.max()))) + 1
    text = np.full((len(tails), 2 * width), ord(" "), dtype=np.uint8)
    text[:, -1] = ord("\n")
    for last, ends in ((width - 2, tails), (2 * width - 2, heads)):
        rest = ends.astype(np.uint32)
        for place in range(width - 1):
            text[:, last - place] = np.where((rest > 0) | (place == 0), rest % 10 + ord("0"), ord(" "))
            rest //= 10
    text.tofile(path)


def tasks(edges: int, path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each task's name and the words after `solve`, with its graph written to `path`."""
    random = np.random.default_rng(1)
    tails, heads = random.integers(0, edges // 4, (2, edges))
    start = str(tails[0])
    write_edges(path, tails, heads)
    yield "digraph with cycles, random", [f"digraph:@{path}", start]
    yield "Hackenbush, random graph", ["hackenbush", f"@{path}", "+", "nim", "3"]
    yield "geography, random graph", [f"geography:@{path}", start]
    write_edges(path, np.maximum(tails, heads) + 1, np.minimum(tails, heads))
    yield "digraph, random acyclic", [f"digraph:@{path}", str(max(tails[0], heads[0]) + 1)]
    children = np.arange(1, edges + 1)
    write_edges(path, random.integers(0, children), children)
    yield "Hackenbush, random tree", ["hackenbush", f"@{path}"]
    write_edges(path, children - 1, children)
    yield "digraph, one path", [f"digraph:@{path}", "1"]
    yield "geography, one path", [f"geography:@{path}", "1"]
    write_edges(path, children - 1, children % edges)
    yield "Hackenbush, one cycle", ["hackenbush", f"@{path}", "+", "nim", "2"]


def main() -> None:
    sizes = [int(float(word)) for word in sys.argv[1:] or ["1e6", "1e7"]]
    baseline: dict[str, float] = {}
    print_header("task", "edges", "seconds", "ns per edge", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        for edges in sizes:
            for name, words in tasks(edges, Path(folder) / "edges.txt"):
                timing = best_of(
                    3 if edges < 5e6 else 1, [GRUNDY, "solve", *words, "--graph-format", "edges"]
                )
                each = timing.seconds / edges * 1e9
                ratio = each / baseline.setdefault(name, each)
                print_row(name, edges, timing.seconds, each, ratio)


if __name__ == "__main__":
    main()
