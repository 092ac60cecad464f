"""What --explain says can be checked by playing it out."""

import re

import pytest
from harness import answer, run


def explanation(*arguments):
    return answer("solve", *arguments, "--explain")["explanation"]


def rows(lines):
    return [re.split(r"\s{2,}", line.strip()) for line in lines if line.startswith("  ")]


def heaps(text):
    return [int(heap) for heap in re.findall(r"\d+", text)]


def after(position, move):
    heap, *left = heaps(move)
    rest = list(position)
    rest.remove(heap)
    return rest + left


def kayles_moves(position):
    for heap in set(position):
        for rest in {max(heap - 1, 0), max(heap - 2, 0)}:
            for left in range(rest // 2 + 1):
                yield (heap, *filter(None, (left, rest - left)))


def is_lost(position, misere):
    replies = [is_lost(after(position, str(move)), misere) for move in kayles_moves(position)]
    return not any(replies) if replies else not misere


def test_the_xor_is_shown_in_binary_with_the_bit_that_the_move_mends():
    lines = explanation("nim", 3, 4, 5)
    assert "least" in lines[0]
    table = [row for row in rows(lines) if "=" in row[-1]]
    assert table == [["nim 3", "3 = 011"], ["nim 4", "4 = 100"], ["nim 5", "5 = 101"], ["xor", "2 = 010"]]
    assert "from 011 to 001" in lines[-1]
    assert "worth 2" in lines[-1]


def test_a_mex_shows_the_options():
    table = dict(rows(explanation("kayles", 4)))
    assert table == {"to value 0:": "1 + 1", "to value 2:": "2", "to value 3:": "1 + 2; 3"}


@pytest.mark.parametrize(
    ("position", "misere"), [([4, 1], False), ([3, 3], False), ([5, 1], True), ([1], True)]
)
def test_each_move_of_a_lost_position_has_a_reply_that_wins(position, misere):
    lines = explanation("kayles", *position, *["--misere"] * misere)
    table = [row for row in rows(lines) if "->" in row[0]]
    assert sorted(tuple(heaps(move)) for move, _ in table) == sorted(kayles_moves(position))
    for move, reply in table:
        left = after(position, move)
        assert is_lost(after(left, reply), misere) if left else "last move" in reply


def test_a_misere_win_is_told_in_moves_and_not_in_forms():
    text = "\n".join(explanation("kayles", 11, "--misere"))
    assert "wins by 11 -> " in text
    assert "Each move has a reply" in text
    assert "too long" not in text


def test_mirroring_is_named_and_its_replies_are_images():
    lines = explanation("cram", "8x8")
    assert "mirroring" in lines[1]
    table = [row for row in rows(lines) if row[0].startswith("cells")]
    assert len(table) == 112
    for move, reply in table:
        a, b, c, d = heaps(move)
        assert heaps(reply) == [9 - c, 9 - d, 9 - a, 9 - b]


@pytest.mark.parametrize(("board", "flags"), [("8x8", []), ("8x9", ["--second"])])
def test_the_computer_mirrors_on_a_board_that_no_search_would_finish(board, flags):
    moves = ["1,1 1,2", "2,3 3,3", "why", "last", "2,1 2,2", "1,3 1,4"]
    said = run("play", "cram", board, *flags, stdin="\n".join(moves)).stdout
    columns = int(board[2])
    assert f"cells 8,{columns - 1} and 8,{columns}" in said
    assert f"cells 8,{columns - 3} and 8,{columns - 2}" in said
    assert "mirroring" in said


def test_what_is_too_large_to_show_is_left_out():
    assert not [row for row in rows(explanation("nim", "1e18", "1e18")) if "=" not in row[-1]]
    assert not rows(explanation("kayles", 5, "--moves", 0))
