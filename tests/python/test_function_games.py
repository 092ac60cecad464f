import collections
import functools
import random

import grundy
import pytest


def split_unequally(n):
    return ([k, n - k] for k in range(1, n) if k != n - k)


def test_values_equal_those_of_the_named_game():
    game = grundy.Game(split_unequally)
    assert game.value(50) == grundy.Game("grundy").value(50)
    assert grundy.values(game, 200).tolist() == grundy.values("grundy", 200).tolist()
    assert grundy.count(game, 3, (1, 30)) == grundy.count("grundy", 3, (1, 30))
    assert grundy.genus(game, 13).genus == grundy.genus("grundy", 13).genus


def test_patterns():
    def take_one_or_two(n):
        return range(max(0, n - 2), n)

    assert grundy.period(take_one_or_two, 100).period == 3
    assert grundy.check("subtract:1,2", formula=grundy.guess(take_one_or_two).formula, to=1000)
    assert grundy.quotient(take_one_or_two, 8).order == 6


Point = collections.namedtuple("Point", "x y")
ODD_POSITIONS = [
    0,
    7,
    -7,
    2**70,
    "7",
    "a b",
    (),
    (1,),
    (1, 2),
    (1, -2),
    Point(3, 4),
    None,
    frozenset({1}),
    2.5,
    b"+",
]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_random_games_over_any_objects_agree_with_minimax(seed, misere):
    chance = random.Random(seed)
    names = chance.sample(ODD_POSITIONS, 7)
    options = [
        [
            sorted(chance.choices(range(i), k=chance.randrange(3)))
            for _ in range(chance.randrange(3) if i else 0)
        ]
        for i in range(len(names))
    ]

    def after(parts, index, option):
        return tuple(sorted([*parts[:index], *option, *parts[index + 1 :]]))

    @functools.cache
    def wins(parts):
        replies = [after(parts, i, option) for i, part in enumerate(parts) for option in options[part]]
        return not all(map(wins, replies)) if replies else misere

    start = (5, 6)
    game = grundy.Game(lambda name: [[names[i] for i in option] for option in options[names.index(name)]])
    solution = grundy.solve(game, *(names[i] for i in start), misere=misere, moves="all", explain=True)
    assert (solution.winner == "first") == wins(start)
    assert {(move.part, *sorted(map(names.index, move.to))) for move in solution.moves} == {
        (i, *option)
        for i, part in enumerate(start)
        for option in options[part]
        if not wins(after(start, i, option))
    }
    assert all(type(move.from_) is type(names[start[move.part]]) for move in solution.moves)


def test_objects_with_one_repr_stay_apart():
    class Hidden(int):
        def __repr__(self):
            return "<b>"

    solution = grundy.solve(lambda n: map(Hidden, range(n)), Hidden(3), Hidden(5), explain=True)
    assert [int(part) for part in solution.moves[0].to] == [3]
    assert "<b>" not in solution._repr_html_()


def test_two_functions_are_two_games():
    one, two = (grundy.Game(lambda n, most=most: range(max(0, n - most), n)) for most in (1, 2))
    assert grundy.solve([(one, 5), (two, 5), ("nim", 4)]).value == 1 ^ 2 ^ 4


def test_pairs():
    game = grundy.Game(
        lambda p: [(a, p[1]) for a in range(p[0])] + [(p[0], b) for b in range(p[1])], numbers=2
    )
    assert grundy.values(game, 3).tolist() == [[a ^ b for b in range(4)] for a in range(4)]
    assert grundy.solve(game, (3, 5)).moves[0].to == [(3, 3)]


def test_a_long_chain_needs_no_recursion():
    assert grundy.Game(lambda n: [n - 1] if n else []).value(300_001) == 1


def test_a_match_speaks_in_the_functions_objects():
    match = grundy.Match(lambda word: [word[1:]] if word else [], "a b")
    match.play(match.best_move())
    assert match.positions == [" b"]


@pytest.mark.parametrize(
    "kind", [KeyError, StopIteration, KeyboardInterrupt, grundy.LimitError, grundy.InputError]
)
@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.value(9),
        lambda game: game.value(9, misere=True),
        lambda game: grundy.values(game, 9),
        lambda game: grundy.period(game),
        lambda game: grundy.guess(game),
        lambda game: grundy.quotient(game, 9),
        lambda game: grundy.count(game, 2, (0, 9)),
    ],
)
def test_the_functions_exception_comes_through_and_the_game_lives_on(kind, call):
    raised = [kind("mine")]

    def rules(n):
        if n == 5 and raised:
            raise raised[0]
        return range(n)

    game = grundy.Game(rules)
    with pytest.raises(kind) as caught:
        call(game)
    assert caught.value is raised.pop()
    assert caught.traceback[-1].name == "rules"
    assert game.value(9) == 9


def test_bad_functions():
    with pytest.raises(grundy.InputError, match="'a' -> 'b' -> 'a'"):
        grundy.Game(lambda name: "b" if name == "a" else "a").value("a")
    with pytest.raises(TypeError, match="unhashable"):
        grundy.Game(lambda n: [{n}]).value(1)
    with pytest.raises(TypeError, match="not iterable"):
        grundy.Game(lambda n: None).value(1)
    with pytest.raises(grundy.LimitError, match="memory"):
        grundy.Game(lambda n: iter(int, 1)).value(1, memory="1M")
    game = grundy.Game(lambda n: [game.value(0)] if n else [])
    with pytest.raises(grundy.InputError, match="inside its own function"):
        game.value(1)
