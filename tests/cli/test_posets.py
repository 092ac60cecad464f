"""Poset games, against a search over whole sets."""

import random
from functools import cache

import pytest
from harness import answer, refusal


def plain_value(below, alive, misere=False):
    @cache
    def value(alive):
        left = {value(alive - below[v]) for v in alive}
        return next(k for k in range(99) if k not in left) if alive else int(misere)

    return value(frozenset(alive))


@pytest.mark.parametrize(("n", "value", "moves"), [(30, 13, {12, 15}), (40, 16, {2})])
def test_the_divisor_game_of_mathoverflow(n, value, moves):
    found = answer("solve", "poset", f"divisors:{n}")
    assert (found["value"], {move["label"] for move in found["moves"]}) == (
        value,
        {f"vertex {m}" for m in moves},
    )


@pytest.mark.parametrize("seed", range(12))
def test_random_posets(seed):
    dice = random.Random(seed)
    names = dice.sample(range(200), 12)
    below, edges = {}, []
    for place, vertex in enumerate(names):
        lower = [other for other in names[:place] if dice.random() < 0.2]
        below[vertex] = frozenset([vertex]).union(*(below[other] for other in lower))
        edges += [f"{vertex}-{other}" for other in lower]
    # The other vertices put these in several words of a set.
    gone = set(range(200)) - set(names[1:])
    text = "edges:{}:minus:{}".format(",".join(edges + list(map(str, range(200)))), ",".join(map(str, gone)))
    found = answer("solve", "poset", text, "--moves", "all")
    alive = set(names[1:])
    assert found["value"] == plain_value(below, alive)
    winning = {f"vertex {v}" for v in alive if plain_value(below, alive - below[v]) == 0}
    assert {move["label"] for move in found["moves"]} == winning
    assert answer("solve", "poset", text, "--misere")["value"] == plain_value(below, alive, misere=True)


def test_a_grid_without_its_corner_is_chomp_and_a_chain_is_a_heap():
    assert answer("solve", "poset", "grid:4x7:minus:0")["value"] == answer("solve", "chomp", "4x7")["value"]
    assert answer("solve", "poset", "path:1000", "--moves", 0)["value"] == 1000


def test_a_checkpoint_serves_only_the_poset_that_it_is_of(tmp_path):
    graph, saved = tmp_path / "order.txt", tmp_path / "order.ckpt"
    for edges, value in (("a b\nc b\nc d\n", 0), ("b a\nb c\nb d\n", 2)):
        graph.write_text(edges)
        expected = answer("solve", "poset", f"@{graph}")["value"]
        assert answer("solve", "poset", f"@{graph}", "--checkpoint", saved)["value"] == expected == value
    again = answer("solve", "poset", f"@{graph}", "--checkpoint", saved, "--moves", 0, "--explain")
    assert "searched 0 positions" in " ".join(again["explanation"])


def test_what_is_no_poset_is_refused():
    assert "from 'c' to 'a' closes" in refusal("solve", "poset", "edges:a-b,b-c,c-a")
    assert "4096" in refusal("solve", "poset", "divisors:5000", status=3)
