"""Cram, Chomp, Node Kayles and Arc Kayles on the command line."""

import re

import pytest
from harness import answer, long_test, reference_table, refusal, run


def value_of(*arguments):
    return answer("solve", *arguments, "--moves", 0)["value"]


def tiered(row, name, is_long):
    return pytest.param(row, id=name, marks=[long_test] if is_long else [])


def cram_rows():
    for row in reference_table("cram.tsv"):
        name = f"{row['rows']}x{row['cols']}"
        cells = int(row["rows"]) * int(row["cols"])
        is_mirrored = int(row["rows"]) % 2 == int(row["cols"]) % 2 == 0
        if cells <= 45 or is_mirrored:
            yield tiered(row, name, cells > 36 and not is_mirrored)


@pytest.mark.parametrize("row", cram_rows())
def test_published_cram_values(row):
    assert value_of("cram", f"{row['rows']}x{row['cols']}") == int(row["nimber"])


def chomp_rows():
    for row in reference_table("chomp.tsv"):
        yield tiered(row, f"{row['rows']}x{row['cols']}", int(row["rows"]) * int(row["cols"]) > 120)


@pytest.mark.parametrize("row", chomp_rows())
def test_reference_chomp_values_and_first_moves(row):
    solution = answer("solve", "chomp", f"{row['rows']}x{row['cols']}")
    assert solution["value"] == int(row["nimber"])
    if row["winning_first_moves"] != "?":
        cells = {move["label"].removeprefix("cell ") for move in solution["moves"]}
        assert cells == set(row["winning_first_moves"].split()) - {"-"}


def test_the_winning_bite_of_a_long_chomp_board_needs_no_value(tmp_path):
    for board, cell in [
        ("3x400", "cell 2,235"),
        ("400x3", "cell 235,2"),
    ]:  # Brouwer and others, Integers 5, G07
        solution = answer("solve", "chomp", board)
        assert (solution["value"], [move["label"] for move in solution["moves"]]) == (None, [cell])
    assert answer("solve", "chomp", "3000,2999")["winner"] == "second"
    assert "smaller boards" in refusal("solve", "chomp", "5x1000", status=3)


def graph_text(family, n):
    if family == "linked_diamonds":
        links = [f"{i}-{i + 1},{i}-a{i},{i}-b{i},{i + 1}-a{i},{i + 1}-b{i}" for i in range(n)]
        return "edges:" + ",".join(links)
    if family.startswith("grid"):
        return f"grid:{family[4]}x{n}"
    return f"queens:{n}" if family == "queens" else f"petersen:{n},2"


def node_kayles_rows():
    quick = {"queens": 12, "grid3xn": 20, "grid5xn": 8, "grid6xn": 7, "grid7xn": 7}
    for row in reference_table("node-kayles.tsv"):
        family, n = row["family"], int(row["n"])
        if (family, n) not in [("grid3xn", 32), ("grid3xn", 34)]:  # past what a search usually gets
            yield tiered(row, f"{family}-{n}", n > quick.get(family, n))


@pytest.mark.parametrize("row", node_kayles_rows())
def test_published_node_kayles_values(row):
    assert value_of("node-kayles", graph_text(row["family"], int(row["n"]))) == int(row["nimber"])


def test_moves_are_named_and_drawn():
    assert "cells 1,2 and 1,3\n    .oo.\n" in run("solve", "cram", "1x4").stdout
    assert "cell 2,3\n    ...\n    ..o\n" in run("solve", "chomp", "2x3").stdout
    assert "vertex 4\n    ***\n    *o*\n    ***\n" in run("solve", "node-kayles", "queens:3").stdout
    moves = answer("solve", "arc-kayles", "edges:a-b,b-c,c-d")["moves"]
    assert [(move["label"], move["to"]) for move in moves] == [("edge b-c", ["edges:a-b,b-c,c-d:minus:b,c"])]


@pytest.mark.parametrize(
    "game, position",
    [
        ("cram", "..#../...../X...."),
        ("chomp", "5,5,3"),
        ("node-kayles", "queens:6"),
        ("arc-kayles", "grid:3x4"),
    ],
)
def test_winning_moves_beside_a_heap_lead_to_lost_sums(game, position):
    heap = 0 if value_of(game, position) == 1 else 1
    solution = answer("solve", game, position, "+", "nim", heap, "--moves", "all")
    assert int(solution["move_count"]) == len(solution["moves"]) > 0
    for move in solution["moves"][:3]:
        if move["part"] == 0:
            rest = answer("solve", game, *move["to"], "+", "nim", heap, "--winner-only")
            assert rest["winner"] == "second"


def test_chomp_takes_sizes_drawings_and_row_lengths():
    assert value_of("chomp", "3x4") == value_of("chomp", "4x3") == value_of("chomp", "4,4,4,0") == 9
    assert value_of("chomp", "..../..#X/.XXX") == value_of("chomp", "4,2,1") == value_of("chomp", "3,2,1,1")


def test_boards_and_graphs_from_files(tmp_path):
    (tmp_path / "board").write_bytes(b"\xef\xbb\xbf..#.\r\n....\r\n\r\n")
    assert value_of("cram", f"@{tmp_path}/board") == value_of("cram", "..#./....")
    (tmp_path / "petersen.g6").write_text("IheA@GUAo\n")
    (tmp_path / "edges").write_text("a b\nb c\nc a\nc d\n")
    for game in ("node-kayles", "arc-kayles"):
        assert value_of(game, f"@{tmp_path}/petersen.g6") == value_of(game, "petersen:5,2")
        assert value_of(game, f"@{tmp_path}/edges") == value_of(game, "edges:a-b,b-c,c-a,c-d")


def test_theorems_reach_large_boards():
    assert answer("solve", "cram", "200x200")["basis"] == "theorem"
    assert value_of("cram", "2x1001") == 1
    assert value_of("chomp", "1x60000") == 59999
    for game, position in (("cram", "20x21"), ("chomp", "100x200"), ("node-kayles", "queens:41")):
        solution = answer("solve", game, position, "--winner-only")
        assert (solution["winner"], solution["basis"]) == ("first", "theorem")


def test_long_strips_are_heap_games():
    assert value_of("cram", "1x60000") == value_of("0.07", 60000)
    assert value_of("node-kayles", "path:5000") == value_of("0.137", 5000)
    assert answer("solve", "cram", "5001x1")["move_count"] != "0"


def test_equal_regions_cancel_however_hard():
    rows = ["." * 9 + "X" + "." * 9] * 9 + ["X" * 19, ".." + "X" * 17]
    assert value_of("cram", "/".join(rows)) == 1


@pytest.mark.parametrize(
    "game, position, message",
    [
        ("cram", ".../../...", "row 2, column 3"),
        ("cram", "../....", "row 2, column 3"),
        ("cram", ".../.?.", "row 2, column 2 of the drawing: unknown character '?'"),
        ("cram", ".é.", "row 1, column 2"),
        ("cram", "..//..", "row 2, column 1"),
        ("cram", "7", "5x7"),
        ("cram", "0x4", "no cells"),
        ("cram", "3x", "columns"),
        ("cram", "", "empty"),
        ("chomp", "3,4", "row 2, column 4"),
        ("chomp", ".X./...", "row 1, column 3"),
        ("chomp", "XX/XX", "poisoned"),
        ("chomp", "5", "5,5,3"),
        ("node-kayles", "3x3", "not a graph"),
        ("arc-kayles", "path:3:minus:0-1", "only vertices"),
    ],
)
def test_bad_positions_name_the_place(game, position, message):
    assert message in refusal("solve", game, position)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (("cram", "1e9x1e9"), "65536 cells"),
        (("chomp", "1e18,1e18"), "65536 cells"),
        (("cram", "99x99"), "too large to search"),
        (("node-kayles", "queens:40"), "too large to search"),
        (("node-kayles", "path:100000"), "limits"),
        (("chomp", "30x30"), "--timeout"),
        (("chomp", "13x13", "--memory", "1M"), "--memory"),
        (("cram", "9x9", "--timeout", 0.1), "timeout"),
        (("cram", "21x21", "--memory", "4M"), "--memory"),
    ],
)
def test_limits_exit_with_3(arguments, message):
    assert message in refusal("solve", *arguments, status=3)


@long_test
@pytest.mark.parametrize("game, position", [("cram", "9x9"), ("cram", "21x21"), ("node-kayles", "queens:16")])
def test_a_hopeless_search_gives_up(game, position):
    assert re.search("out of reach|--memory", refusal("solve", game, position, status=3))


def positions_searched(*arguments):
    text = run("solve", *arguments, "--explain", "--moves", 0, "--threads", 1).stdout
    return int(re.search(r"searched (\d+) positions", text)[1])


@pytest.mark.parametrize("game, position", [("cram", "5x6"), ("node-kayles", "queens:8")])
def test_a_checkpoint_spares_the_search(game, position, tmp_path):
    saved = ("--checkpoint", tmp_path / "saved")
    assert positions_searched(game, position, *saved) > 100
    assert positions_searched(game, position, *saved) == 0
    assert value_of(game, position, *saved, "--memory", "300K") == value_of(game, position)


@pytest.mark.parametrize("game, position, value", [("cram", "5x7", 1), ("chomp", "12x12", 41)])
def test_a_stopped_run_resumes(game, position, value, tmp_path):
    saved = ("--checkpoint", tmp_path / "saved")
    refusal("solve", game, position, *saved, "--timeout", 0.01, status=3)
    assert (tmp_path / "saved").exists()
    assert value_of(game, position, *saved) == value


def test_a_foreign_or_damaged_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "saved"
    value_of("cram", "4x5", "--checkpoint", path)
    good = path.read_bytes()
    assert "cram" in refusal("solve", "arc-kayles", "queens:3", "--checkpoint", path)
    assert path.read_bytes() == good
    damaged = good[:-20] + bytes([good[-20] ^ 1]) + good[-19:]
    path.write_bytes(damaged)
    refusal("solve", "cram", "4x5", "--checkpoint", path)
    assert path.read_bytes() == damaged


def test_a_small_chomp_board_neither_finishes_nor_replaces_a_large_table(tmp_path):
    path = tmp_path / "saved"
    refusal("solve", "chomp", "13x13", "--checkpoint", path, "--timeout", 0.01, status=3)
    large = path.read_bytes()
    assert value_of("chomp", "3x4", "--checkpoint", path) == 9
    assert path.read_bytes() == large
