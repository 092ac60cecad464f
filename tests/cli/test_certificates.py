"""solve --certificate and verify."""

import random
from functools import cache

import pytest
from harness import ROOT, answer, refusal, run

# They rest on which parts a game finds equal, so a change of that needs a new version.
STORED = ROOT / "tests" / "data" / "certificates"
SUMS = [
    ["cram", "4x5"],
    ["cram", "4x6"],
    ["cram", "..#../...../#....", "3x3", "+", "nim", "2", "+", "kayles", "12"],
    ["chomp", "4x5"],
    ["node-kayles", "queens:7"],
    ["node-kayles", "petersen:11,2", "grid:3x6"],
    ["arc-kayles", "edges:a-b,b-c,c-a,c-d,d-d,d-e,e-e,f"],
    ["poset", "divisors:20"],
    ["sprouts", "6", "3"],
    ["sprouts", "4", "--misere"],
    ["wythoff", "9,14"],
    ["n -> n-1; n-K", "100", "--set", "K=4"],
    ["s: word -> [s[:i], s[i+2:]] for i in 0..len(s)-2 if s[i] == s[i+1]", "aabbbaab"],
    ["cram", "3x5", "2x3", "--misere"],
    ["node-kayles", "grid:3x5", "--misere"],
    ["kayles", "9", "5", "--misere"],
    ["nim", "0", "--misere"],
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "certificate.txt"


def certified(file, *position):
    answer("solve", *position, "--certificate", file)
    return file.read_text().splitlines()


def failure(file, lines):
    file.write_text("\n".join(lines))
    found = answer("verify", file, status=1)
    assert found["valid"] is False
    assert lines[found["failure"]["line"] - 1] == found["failure"]["entry"]
    return found["failure"]


def entries_of(lines):
    return [index for index, line in enumerate(lines) if line[0].isdigit()]


@pytest.mark.parametrize("flags", [[], ["--winner-only"]])
@pytest.mark.parametrize("position", SUMS, ids=" ".join)
def test_a_certificate_proves_the_answer(file, position, flags):
    solution = answer("solve", *position, *flags, "--certificate", file)
    found = answer("verify", file)
    assert (found["valid"], found["winner"]) == (True, solution["winner"])
    assert found["value"] == (None if flags and solution["winner"] == "first" else solution["value"])
    assert found["misere"] == ("--misere" in position)


@pytest.mark.parametrize("length", range(3, 10))
def test_of_a_game_that_is_no_summand_it_proves_the_winner(file, length):
    winner = answer("solve", "crosses", length, "--certificate", file)["winner"]
    assert answer("verify", file)["winner"] == winner


def test_the_result_names_the_sum(file):
    certified(file, "cram", "3x4", "2x2", "+", "nim", "3")
    found = answer("verify", file)
    assert (found["game"], found["position"], found["value"]) == ("cram", "3x4 2x2 + nim 3", 2)


@pytest.mark.parametrize("position", [["cram", "4x4"], ["poset", "divisors:10"], ["cram", "3x4", "--misere"]])
def test_each_changed_or_missing_entry_is_found(file, position):
    lines = certified(file, *position)
    for index in entries_of(lines):
        value, text = lines[index].split(" ", 1)
        for wrong in (int(value) ^ 1, int(value) + 2):
            changed = [*lines[:index], f"{wrong} {text}", *lines[index + 1 :]]
            assert failure(file, changed)["line"] == index + 1
        found = failure(file, lines[:index] + lines[index + 1 :])
        assert found["line"] > index or "has no entry" in found["reason"]


def test_a_missing_entry_is_named(file):
    lines = certified(file, "nim", "2")
    assert "'1'" in failure(file, [line for line in lines if line != "1 1"])["reason"]


def test_entries_that_rest_on_each_other_are_named(file):
    # Each of these is the mex of the other.
    head = ["grundy certificate 1", "game digraph:edges:a-b,b-a", "position a", "value 1"]
    found = failure(file, [*head, "1 a", "0 b", "end 2"])
    assert found["line"] == 5
    assert "line 6" in found["reason"]
    assert "circular" in found["reason"]
    assert "missing for 'b'" in found["reason"]


def test_a_false_claim_and_a_cut_file_fail(file):
    lines = certified(file, "cram", "4x4")
    for claim in ("value 1", "winner first"):
        assert failure(file, [claim if line == "value 0" else line for line in lines])["entry"] == claim
    assert "cut" in failure(file, lines[:-1])["reason"]
    assert failure(file, [line.replace("normal", "misere") for line in lines])


def test_no_false_value_of_a_random_graph_passes(file):
    @cache
    def value(graph, alive):
        left = {value(graph, alive - {v} - {w for e in graph if v in e for w in e}) for v in alive}
        return next(k for k in range(99) if k not in left)

    dice = random.Random(5)
    for _ in range(12):
        graph = tuple((a, b) for a in range(11) for b in range(a) if dice.random() < 0.25)
        text = "edges:" + ",".join([f"{a}-{b}" for a, b in graph] + list(map(str, range(11))))
        lines = certified(file, "node-kayles", text)
        assert answer("verify", file)["value"] == value(graph, frozenset(range(11)))
        for index in entries_of(lines):
            gone = lines[index].partition(":minus:")[2]
            alive = frozenset(range(11)) - set(map(int, filter(None, gone.split(","))))
            assert int(lines[index].split()[0]) == value(graph, alive)


def test_a_file_as_an_editor_saves_it(file):
    lines = certified(file, "cram", "3x4")
    lines = [line.replace(" ", "\t", 1).replace("game", "Game") + " " for line in lines]
    file.write_bytes("\r\n\r\n".join(["# Cram", *lines]).encode("utf-16"))
    assert answer("verify", file)["value"] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a line 'position'"),
        ("hello", ":1: this is no certificate"),
        ("grundy certificate 2", "version 2"),
        ("grundy certificate 1\n0 1x2", ":2: a line 'game'"),
        ("grundy certificate 1\ngame cram\nposition 2x2\nvalue 0\n0 ?", ":5:"),
        ("grundy certificate 1\ngame cram\nposition 2x2\nvalue 0\nvalue 1", "second claim"),
        ("grundy certificate 1\ngame cram\nplay misere", "before the game"),
        ("grundy certificate 1\ngame cram\nend 0\n0 1x1", "nothing may follow"),
    ],
)
def test_a_file_that_cannot_be_read(file, text, cause):
    file.write_text(text)
    assert cause in refusal("verify", file)


def test_what_has_no_certificate_is_refused_and_nothing_is_lost(file, tmp_path):
    file.write_text("a b\nb c\n")
    assert "the value is 1" in refusal("solve", "kayles", "1e18", "--certificate", file, status=3)
    assert "own input" in refusal("solve", "node-kayles", f"@{file}:minus:a", "--certificate", file)
    assert "own input" in refusal("solve", f"digraph:@{file}", "a", "--certificate", file)
    assert "cycle" in refusal("solve", "digraph:edges:a-b,b-a", "a", "--certificate", file)
    assert "draw" in refusal("solve", "crosses", 2, "--certificate", file)
    assert "one game" in refusal("solve", "kayles", 5, "+", "nim", 2, "--misere", "--certificate", file)
    assert "normal or" in refusal("solve", "nim", 2, "--convention", "anti-sg", "--certificate", file)
    assert "each line" in refusal("solve", "nim", "--each", "-", "--certificate", file)
    assert file.read_text() == "a b\nb c\n"
    run("solve", "node-kayles", f"@{file}", "--certificate", tmp_path / "other.txt")
    assert answer("verify", tmp_path / "other.txt")["value"] == 2


@pytest.mark.parametrize("stored", sorted(STORED.iterdir()), ids=lambda path: path.stem)
def test_certificates_of_version_1_stay_valid(stored):
    assert answer("verify", stored)["valid"]
