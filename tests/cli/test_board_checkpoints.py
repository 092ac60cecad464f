"""The checkpoint of a board only gains."""

import re
import struct

import pytest
from harness import answer, refusal


def searched(*arguments):
    lines = answer("solve", *arguments, "--explain", "--threads", 1)["explanation"]
    return int(re.search(r"searched (\d+) positions", " ".join(lines))[1])


@pytest.mark.parametrize(
    "game, board, others",
    [("node-kayles", "queens:7", ["path:5", "grid:4x6"]), ("cram", "5x6", ["4x7", "3x9", "5x5"])],
)
def test_other_boards_and_little_memory_lose_nothing(game, board, others, tmp_path):
    saved = ("--checkpoint", tmp_path / "c")
    assert searched(game, board, *saved) > 100
    for other in [*others, board]:
        size = (tmp_path / "c").stat().st_size
        value = answer("solve", game, other, *saved, "--memory", "64K")["value"]
        assert value == answer("solve", game, other)["value"]
        assert (tmp_path / "c").stat().st_size >= size
    refusal("solve", game, board, *saved, "--timeout", 1e-9, status=3)
    before = (tmp_path / "c").read_bytes()
    answer("solve", game, board, *saved, "--threads", 1)
    assert (tmp_path / "c").read_bytes() == before
    assert searched(game, board, *saved) == 0


def test_a_table_that_leaves_memory_is_saved_first(tmp_path):
    saved = ("--checkpoint", tmp_path / "c", "--moves", 0)
    answer("solve", "cram", "4x5", "3x7", *saved, "--memory", "64K")
    assert searched("cram", "4x5", *saved) == searched("cram", "3x7", *saved) == 0


def test_chomp_keeps_each_table_until_another_has_its_values(tmp_path):
    path = tmp_path / "c"

    def holds(rows, columns):
        return struct.pack(f"<{rows + 1}Q", rows, *[columns] * rows) in path.read_bytes()

    def solve(board, *flags):
        found = answer("solve", "chomp", board, "--checkpoint", path, *flags)
        assert found == answer("solve", "chomp", board)

    solve("10x10")
    solve("3x120")
    refusal("solve", "chomp", "13x13", "--checkpoint", path, "--timeout", 0.05, status=3)
    assert holds(10, 10) and holds(3, 120)
    before = path.read_bytes()
    solve("10x9")
    solve("100x3")
    solve("4x4", "--memory", "64K")
    assert path.read_bytes() == before
    solve("11x11")
    assert holds(11, 11) and holds(3, 120) and not holds(10, 10)
