import json
import signal
import subprocess

import pytest
from harness import GRUNDY, answer, refusal, run


def play(game, *typed):
    return run("play", *game.split(), stdin="".join(f"{line}\n" for line in typed)).stdout


def record(game, *typed):
    return json.loads(run("play", *game.split(), "--json", stdin="\n".join(typed)).stdout)


@pytest.mark.parametrize(
    "game",
    [
        "kayles 11 7",
        "kayles 10 7",
        "kayles 1 5 --misere",
        "nim 1 1 1 --misere",
        "nim 3 4 5 --misere",
        "nim 0",
        "nim 0 --misere",
        "splitting 1,0,1,0",
        "silver-dollar 2,5,9",
        "staircase 0,2,1,3",
        "crosses 2",
        "crosses 6",
        "crosses 9",
        "cram 3x4 + chomp 3x3 + wythoff 3,4",
        "cram 3x3 --misere",
        "node-kayles grid:2x3",
    ],
)
def test_perfect_play_on_both_sides_ends_as_solve_says(game):
    winner = answer("solve", *game.split())["winner"]
    assert record(game, *["go"] * 50)["winner"] == winner
    ending = {"first": "Grundy wins.", "second": "You win.", "draw": "The game is a draw."}[winner]
    assert play(f"{game} --second", *["go"] * 50).endswith(ending + "\n")


@pytest.mark.parametrize(
    "game, typed, left",
    [
        ("kayles 10", "10 -> 3 + 5", ["3", "5"]),
        ("kayles 10", "  5 3\r", ["3", "5"]),
        ("kayles 10", "0 + 9", ["9"]),
        ("kayles 10 2", "2->nothing", []),
        ("nim 3 5", "1: 0", []),
        ("nim 3 5", "4", ["4"]),
        ("nim 3 3", "2", ["2"]),
        ("nim 3 + wythoff 3,5", "1,3", ["1,3"]),
        ("crosses 7", "3", ["..X...."]),
        ("crosses 7", "Cell 3", ["..X...."]),
        ("cram 2x3", "1,1 2,1", ["X../X.."]),
        ("cram 2x3", "2,1 1,1", ["X../X.."]),
        ("chomp 3x4", "2,2", ["4,1,1"]),
        ("splitting 1,0,0", "0 1 2", ["0,1,1"]),
    ],
)
def test_ways_to_type_a_move(game, typed, left):
    assert record(game, typed)["moves"][0]["to"] == left


@pytest.mark.parametrize(
    "typed", ["5", "x", "9: 1", "3 -> 3", "->", "1e99", "\x1b[A", "é" * 5000, "undo", "last"]
)
def test_a_mistyped_move_asks_again(typed):
    assert record("nim 3 5", typed, "", "5 -> 3")["moves"][0]["text"] == "5 -> 3"


def test_an_unclear_move_shows_both_readings():
    assert "'2' could be '0: 3 -> 2' or '1: 5 -> 2'" in play("nim 3 5", "2")


def test_hints_and_explanations():
    said = play("nim 3 5", "hint", "why", "5 -> 4", "hint", "last")
    assert "A winning move: 1: 5 -> 3\n" in said
    assert "3 xor 5 = 6" in said
    assert "Every move loses against perfect play." in said
    assert "The move 5 -> 4 loses against perfect play. The move 5 -> 3 would have won." in said


def test_a_lost_game_is_not_thrown_away_at_once():
    assert abs(int(record("crosses 13", "7")["moves"][1]["label"].split()[1]) - 7) > 2


def test_undo_takes_back_the_reply_too():
    assert record("kayles 10", "9", "undo") == record("kayles 10")
    assert len(record("kayles 10 --second", "go", "undo", "undo")["moves"]) == 1


def test_a_draw_is_kept_on_a_graph_with_a_cycle(tmp_path):
    (tmp_path / "edges").write_text("a b\nb a\nb c\nc d\n")
    moves = record(f"digraph:@{tmp_path}/edges a", *["go"] * 3)["moves"]
    assert [move["to"] for move in moves] == [["b"], ["a"]] * 3


def test_what_cannot_be_played_is_refused_at_once():
    assert "more than 1000000 moves" in refusal("play", "nim", "1e18", status=3)
    assert "no position" in refusal("play", "nim")
    assert "0.007" in refusal("play", "crosses", 7, "--misere")


def test_a_huge_heap_with_few_moves_can_be_played():
    assert record("subtract:2,5 1e18", "10^18-5")["moves"][0]["to"] == [str(10**18 - 5)]


def test_ctrl_c_at_the_prompt():
    with subprocess.Popen(
        [GRUNDY, "play", "nim", "3"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        said = b""
        while not said.endswith(b"Your move> "):
            said += game.stdout.read1()
        for _ in range(50):  # the first signal may come just before the read begins
            game.send_signal(signal.SIGINT)
            try:
                assert game.wait(0.2) == 130
                return
            except subprocess.TimeoutExpired:
                continue
    pytest.fail("the game went on")
