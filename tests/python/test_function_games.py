import collections
import functools
import gc
import random
import subprocess
import sys
import weakref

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
@pytest.mark.parametrize("method", [{}, {"pruned": True}, {"proof_numbers": True}])
@pytest.mark.parametrize("seed", range(10))
def test_random_games_over_any_objects_agree_with_minimax(seed, method, misere):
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
    game = grundy.Game(
        lambda name: [[names[i] for i in option] for option in options[names.index(name)]], **method
    )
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
    named = grundy.solve([("subtract:1", 5), ("subtract:1,2", 5)], misere=True)
    assert grundy.solve([(one, 5), (two, 5)], misere=True).value == named.value


def test_pairs():
    game = grundy.Game(
        lambda p: [(a, p[1]) for a in range(p[0])] + [(p[0], b) for b in range(p[1])], numbers=2
    )
    assert grundy.values(game, 3).tolist() == [[a ^ b for b in range(4)] for a in range(4)]
    assert grundy.solve(game, (3, 5)).moves[0].to == [(3, 3)]


def test_small_positions_are_searched_first_so_that_few_options_wait():
    assert grundy.Game(split_unequally).value(600, memory="4M") == grundy.Game("grundy").value(600)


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


def knock_down(row):
    """Kayles on a row such as "ii.i"."""
    for i in range(len(row)):
        for pins in ("i", "ii"):
            if row.startswith(pins, i):
                yield row[:i] + "." * len(pins) + row[i + len(pins) :]


@pytest.mark.parametrize("pruned", [False, True])
def test_split_and_symmetry_save_work_and_change_no_answer(pruned):
    seen = set()

    def rules(row):
        seen.add(row)
        return knock_down(row)

    plain = grundy.Game(knock_down)
    for reductions, most_seen in [
        ({"split": lambda row: filter(None, row.split("."))}, 10),
        ({"symmetry": lambda row: min(row, row[::-1])}, 300),
    ]:
        seen.clear()
        game = grundy.Game(rules, pruned=pruned, **reductions)
        assert game.value("i" * 9) == 4 and len(seen) <= most_seen
        for misere in (False, True):
            found, wanted = (
                grundy.solve(one, "iii.iiii", "ii", misere=misere, moves="all") for one in (game, plain)
            )
            assert found.winner == wanted.winner
            assert sorted(map(str, found.moves)) == sorted(map(str, wanted.moves))
        match = grundy.Match(game, "iiiii")
        match.play(match.best_move())
        assert match.positions == ["ii.ii"]


def test_the_pruned_search_leaves_positions_out():
    def count_calls(pruned):
        calls = []
        game = grundy.Game(lambda row: calls.append(row) or knock_down(row), pruned=pruned)
        assert grundy.solve(game, "i" * 12, winner_only=True).winner == "first"
        return len(calls)

    assert count_calls(True) < count_calls(False) == 2**12


@pytest.mark.parametrize("method", [{}, {"pruned": True}, {"proof_numbers": True}])
@pytest.mark.parametrize(
    ("function", "start", "encoding"),
    [(split_unequally, 40, {}), (knock_down, "i" * 9, {"parse": str, "format": str})],
)
def test_a_checkpoint_spares_the_function_under_its_own_key(tmp_path, method, function, start, encoding):
    def solve(rules, key):
        game = grundy.Game(rules, key=key, **method, **encoding)
        return grundy.solve(game, start, moves=0, checkpoint=tmp_path / "saved").value

    with pytest.raises(grundy.InputError, match="needs a key"):
        solve(function, "")
    assert solve(function, "one") == grundy.Game(function).value(start)
    assert solve(lambda _: 1 / 0, "one") == grundy.Game(function).value(start)
    with pytest.raises(grundy.InputError, match="another game"):
        solve(function, "two")


def test_a_table_resumes_from_a_checkpoint(tmp_path):
    tables = [
        grundy.values(grundy.Game(rules, key="one"), 30, checkpoint=tmp_path / "saved").tolist()
        for rules in (split_unequally, lambda _: 1 / 0)
    ]
    assert tables[0] == tables[1] == grundy.values("grundy", 30).tolist()


def test_a_checkpoint_takes_no_text_that_could_mean_another_position():
    with pytest.raises(grundy.InputError, match="needs parse and format"):
        grundy.Game(knock_down, key="one").value("ii")
    with pytest.raises(grundy.InputError, match="read back as another"):
        grundy.Game(knock_down, parse=str, format=str.upper).value("ii")
    with pytest.raises(grundy.InputError, match="both parse and format"):
        grundy.Game(knock_down, parse=str)
    with pytest.raises(grundy.InputError, match="need a function"):
        grundy.Game("nim", pruned=True)


def test_a_game_that_its_function_and_positions_refer_to_is_freed():
    def make():
        game = grundy.Game(lambda n: [(game, "end")] if n == 1 else [])
        assert game.value(1) == 1
        return weakref.ref(game)

    reference = make()
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize(
    "call",
    [
        "grundy.summarize('0.007', 10**8, threads=1, timeout=60, progress=lambda _: None)",
        "grundy.Game(lambda n: (k for k in range(n))).value(10**5)",
        "grundy.Game(lambda n: (str(k) for k in range(int(n))), pruned=True).value('1900')",
    ],
)
def test_a_daemon_thread_in_a_call_lets_python_exit(call):
    script = f"""
import grundy, threading, time
class SlowEnd:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
time.slow_end = SlowEnd()
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_certificate_of_a_function_is_checked_against_that_function(tmp_path):
    file, game = tmp_path / "certificate.txt", grundy.Game(split_unequally, pruned=True)
    value = grundy.solve(game, 21, certificate=file).value
    assert grundy.verify(file, grundy.Game(split_unequally)).value == value

    def other(n):
        return range(n)

    other.__name__ = game.name
    assert grundy.verify(file, grundy.Game(other)).failure.line > 5
    grundy.solve("cram", "3x4", certificate=file)
    assert grundy.verify(file)
