"""`solve --misere`, `genus` and `quotient` as users call them."""

import re
from collections import Counter

import pytest
from harness import answer, refusal, run


def misere(*arguments, **options):
    return answer("solve", *arguments, "--misere", **options)


def method(*arguments):
    lines = misere(*arguments, "--explain")["explanation"]
    return next(line for line in lines if line.startswith("Method"))


@pytest.mark.parametrize(("heaps", "winner"), [([1, 5], "second"), ([9], "second"), ([8], "first")])
def test_kayles_is_not_misere_nim(heaps, winner):
    assert misere("kayles", *heaps)["winner"] == winner


def test_wythoff_by_theorem():
    assert misere("wythoff", "987,1597", "--winner-only")["winner"] == "second"


def test_no_move_wins():
    assert misere("kayles", 0) == {**misere("nim", 0), "basis": "computed"}
    found = misere("nim", 0, 0)
    assert (found["winner"], found["value"], found["move_count"]) == ("first", 1, "0")


def test_nim_by_theorem():
    found = misere("nim", "2^63-1", 1, 1)
    assert (found["value"], found["basis"]) == (str(2**63 - 1), "theorem")
    assert found["moves"] == [{"part": 0, "from": str(2**63 - 1), "to": ["1"]}]
    many = misere("nim", "--positions", "-", stdin="1 " * 100_000)
    assert (many["value"], many["move_count"]) == (1, "100000")


def test_subtraction_games_are_nim():
    # The values of subtract:2,5 repeat after 7 heaps, and 10^18 leaves 1.
    large, small = misere("subtract:2,5", "1e18", 9), misere("subtract:2,5", 15, 9)
    assert (large["value"], large["move_count"]) == (small["value"], small["move_count"])


def test_huge_kayles_heaps():
    found = misere("kayles", "1e15", "1e15", 7)
    assert (found["winner"], found["basis"], found["move_count"]) == ("first", "period", "500000000000002")
    for move in found["moves"][:3]:
        assert misere("kayles", *move["to"], "1e15", 7)["winner"] == "second"
    assert "--moves" in refusal("solve", "kayles", "1e15", "1e15", 7, "--misere", "--moves", "all", status=3)


def test_huge_nim_heaps_beside_other_games():
    found = misere("kayles", 5, "+", "nim", "1e18")
    assert found["moves"] == [{"part": 1, "from": str(10**18), "to": ["1"]}]
    value = found["value"]
    assert misere("kayles", 5, "+", "nim", "1e18", value)["winner"] == "second"
    assert misere("0.31", "1e17", "+", "nim", "1e18")["move_count"] == "1"


def test_a_long_chain_needs_no_stack():
    assert misere("n -> n-1 if n % 7 != 9; n-3", 200_001)["winner"] == "second"


def test_explain_names_the_method():
    assert "Bouton" in method("nim", 3, 5)
    assert "tameness" in method("4.[3]", 60, 40)
    assert "canonical forms" in method("kayles", 5, 9)
    assert "quotient" in method("kayles", "1e9")
    assert "small parts" in method("cram", "5x5")


def test_a_cycle_is_refused(tmp_path):
    (tmp_path / "edges.txt").write_text("1 2\n2 3\n3 1\n3 4\n4 5\n")
    game = f"digraph:@{tmp_path / 'edges.txt'}"
    flags = ["--graph-format", "edges"]
    assert "cycle '1' -> '2' -> '3' -> '1'" in refusal("solve", game, 1, "--misere", *flags)
    assert "cycle" in refusal("genus", game, 1, *flags)
    assert misere(game, 4, *flags)["winner"] == "second"


def test_out_of_reach_is_no_answer():
    assert "out of reach" in refusal("solve", "grundy", "1e15", "--misere", status=3)
    assert "timeout" in refusal("solve", "0.07", 1000, "--misere", "--timeout", 0.1, status=3)
    assert "memory" in refusal("solve", "0.07", 1000, "--misere", "--memory", "2M", status=3)
    assert "out of reach" in refusal("genus", "kayles", "1e15", status=3)


@pytest.mark.parametrize(
    ("position", "symbol", "kind"),
    [
        (["nim", 0], "0^120", "tame"),
        (["nim", 2, 2], "0^02", "tame"),
        (["nim", 12], "12^(12,14)", "tame"),
        (["kayles", 7], "2^20", "tame"),
        (["kayles", 5], "4^146", "restless"),
        (["kayles", 9], "4^046", "wild"),
    ],
)
def test_genus_classes(position, symbol, kind):
    found = answer("genus", *position)
    assert (found["genus"], found["class"]) == (symbol, kind)


def test_a_restive_game():
    # Heap 4 moves to *1 and to *3 + *2, which is tame of genus 1^13.
    found = answer("genus", "n -> n-k for k in 1..n if n < 4; 1 if n == 4; [2, 3] if n == 4", 4)
    assert (found["nimber"], found["misere_value"], found["class"]) == (0, 2, "restive")


def test_genus_of_a_sum_lists_its_parts():
    found = answer("genus", "kayles", 5, "+", "nim", 2)
    assert found["misere_values"] == [4, 6]
    assert [part["canonical_form"] for part in found["parts"]] == ["{*1, *2, *3, {*2, *3}}", "*2"]


def word(text):
    return Counter({letter: int(power or 1) for letter, power in re.findall(r"([a-z])(\d*)", text)})


@pytest.mark.parametrize("game", ["kayles", "0.123", "0.71"])
def test_the_presentation_defines_the_quotient(game):
    found = answer("quotient", game)
    relations = [tuple(map(word, relation.split("="))) for relation in found["relations"]]

    def reduced(letters):
        while rule := next((rule for rule in relations if not rule[0] - letters), None):
            letters = letters - rule[0] + rule[1]
        return letters

    elements = [Counter()]
    for element in elements:
        for letter in found["generators"]:
            if (product := reduced(element + word(letter))) not in elements:
                elements.append(product)
    assert len(elements) == found["order"]
    lost = [word(text) for text in found["p_portion"]]
    for heaps in [(3, 5), (9, 9), (12, 1, 4), (5, 5, 1), (8, 8, 6)]:
        product = reduced(sum((word(found["map"][heap]) for heap in heaps), Counter()))
        assert (product in lost) == (misere(game, *heaps, "--winner-only")["winner"] == "second")


def test_partial_quotients_say_why():
    nim = answer("quotient", "nim", "--to", 16)
    assert (nim["status"], nim["order"], nim["period"]) == ("partial", 34, None)
    assert "does not apply" in nim["reason"]
    assert answer("quotient", "kayles", "--to", 166)["status"] == "partial"
    assert answer("quotient", "kayles", "--to", "1e18")["checked_to"] == 167
    assert answer("quotient", "kayles", "--to", 0)["order"] == 1


def test_an_endless_quotient_ends_cleanly():
    done = run("quotient", "0.3122", "--to", 10, "--memory", "4M")
    assert "partial, for heaps up to 6" in done.stdout
    assert "at heap 7" in done.stderr
    assert answer("quotient", "0.3122", "--timeout", 0.3)["status"] == "partial"
    assert "holds up to heap" in refusal("quotient", "0.3122", "--to", 10, "--timeout", 0.3, status=3)


def test_a_quotient_needs_shrinking_heaps():
    assert "single heaps" in refusal("quotient", "cram")
    assert "smaller heaps" in refusal("quotient", "n -> n+1 if n < 3")


def test_a_cycle_is_refused_even_where_a_search_would_pass_it_by(tmp_path):
    # Vertex 0 wins at once by moving to 2. Vertices 1 to 5 hide the cycle behind a wild position.
    edges = [(0, 2), (2, 1), (3, 1), (3, 2), (4, 3), (5, 4), (5, 1), (0, 5), (0, 10), (100_000, 10)]
    edges += [(vertex, vertex + 1) for vertex in range(10, 100_000)]
    edges += [(0, vertex) for vertex in range(400_000, 400_020)]
    (tmp_path / "edges.txt").write_text("".join(f"{a} {b}\n" for a, b in edges))
    game = f"digraph:@{tmp_path / 'edges.txt'}"
    assert "cycle" in refusal("solve", game, 0, "--misere", "--winner-only", "--graph-format", "edges")


def test_a_checkpoint_is_not_ignored(tmp_path):
    assert "--checkpoint" in refusal("solve", "kayles", 5, "--misere", "--checkpoint", tmp_path / "run")
