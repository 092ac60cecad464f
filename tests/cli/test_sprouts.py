"""Sprouts on the command line, against the published winners."""

import re

import pytest
from harness import answer, long_test, reference_table, refusal

PUBLISHED = {int(row["spots"]): row for row in reference_table("sprouts.tsv")}


def quick_up_to(last_quick, last):
    return [
        pytest.param(spots, marks=long_test if spots > last_quick else ()) for spots in range(1, last + 1)
    ]


def searched(*arguments):
    lines = answer("solve", "sprouts", *arguments, "--explain", "--threads", 1)["explanation"]
    return int(re.search(r"searched (\d+) positions", " ".join(lines))[1])


@pytest.mark.parametrize("spots", quick_up_to(17, 26))
def test_published_winners(spots):
    assert answer("solve", "sprouts", spots, "--winner-only")["winner"] == PUBLISHED[spots]["winner"]


@pytest.mark.parametrize("spots", quick_up_to(10, 14))
def test_published_winners_in_misere_play(spots):
    found = answer("solve", "sprouts", spots, "--misere", "--winner-only")
    assert found["winner"] == PUBLISHED[spots]["misere"]


def test_a_winning_move_reads_back_as_a_loss():
    found = answer("solve", "sprouts", 9, "+", "nim", 2, "--moves", "all")
    assert found["value"] == 3
    for move in found["moves"]:
        left = (
            ["sprouts", 9, "+", "nim", *move["to"]]
            if move["part"]
            else ["sprouts", *move["to"], "+", "nim", 2]
        )
        assert answer("solve", *left)["winner"] == "second"


@pytest.mark.parametrize("flags", [("--threads", 1), ("--threads", 4), ("--memory", "1M", "--threads", 2)])
def test_threads_and_memory_change_no_answer(flags):
    assert answer("solve", "sprouts", 10, *flags) == answer("solve", "sprouts", 10)


def test_a_checkpoint_keeps_what_an_interrupted_search_has_proven(tmp_path):
    saved = ("--checkpoint", tmp_path / "c")
    assert searched(8, *saved) > 0
    size = (tmp_path / "c").stat().st_size
    refusal("solve", "sprouts", 60, *saved, "--timeout", 0.5, status=3)
    assert (tmp_path / "c").stat().st_size > size
    assert searched(8, *saved) == 0
    assert answer("solve", "sprouts", 13, *saved)["winner"] == PUBLISHED[13]["winner"]
    assert "sprouts" in refusal("solve", "cram", "4x4", *saved)


def test_a_certificate_is_accepted(tmp_path):
    found = answer("solve", "sprouts", 7, "--certificate", tmp_path / "c")
    assert answer("verify", tmp_path / "c")["value"] == found["value"] == 0


def test_refusals():
    assert "character 3" in refusal("solve", "sprouts", "abab")
    assert "cannot be drawn" in refusal("solve", "sprouts", "ABCD|ACBD")
    assert "80 spots" in refusal("solve", "sprouts", 81, status=3)
