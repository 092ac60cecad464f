"""Published and independently computed misère results."""

import pytest
from harness import answer, long_test, reference_table

GENUS_ROWS = reference_table("misere-genus.tsv")
QUICK_CRAM_CELLS = 24


def cram_boards():
    for row in reference_table("cram.tsv"):
        cells = int(row["rows"]) * int(row["cols"])
        if row["misere"] != "-" and cells <= 30:
            board = f"{row['rows']}x{row['cols']}"
            yield pytest.param(board, int(row["misere"]), marks=[long_test] * (cells > QUICK_CRAM_CELLS))


@pytest.mark.parametrize(
    "row", [pytest.param(row, id=row["game"]) for row in reference_table("misere-quotients.tsv")]
)
def test_quotients(row):
    solved = row["status"] == "solved"
    found = answer("quotient", row["game"], *([] if solved else ["--to", row["computed_to"]]))
    assert (found["order"], found["p_count"]) == (int(row["order"]), int(row["p_portion"]))
    assert " ".join("{heap}:{order}/{p_count}".format(**step) for step in found["growth"]) == row["growth"]
    if solved:
        assert found["status"] == "proven"
        assert (found["period"], found["preperiod"]) == (int(row["period"]), int(row["preperiod"]))
    else:
        assert (found["status"], found["checked_to"]) == ("partial", int(row["computed_to"]))


@pytest.mark.parametrize("game", sorted({row["game"] for row in GENUS_ROWS}))
def test_genus(game):
    for row in (row for row in GENUS_ROWS if row["game"] == game):
        found = answer("genus", game, row["heap"])
        assert found["genus"] == row["genus"], row
        assert (found["nimber"], found["misere_value"]) == (int(row["nimber"]), int(row["misere_value"]))
        short = row["cgsuite_prints"]
        if short != "-":
            # CGSuite prints a Nim heap as a bare number, and other tame games with one digit.
            assert (found["canonical_form"] == f"*{short}") == short.isdigit(), row
            assert (found["class"] == "tame") == (len(short) <= 3), row


@pytest.mark.parametrize(("board", "value"), list(cram_boards()))
def test_cram(board, value):
    found = answer("solve", "cram", board, "--misere")
    assert found["value"] == value
    assert found["winner"] == ("first" if value else "second")
