"""The six contests, against game-tree search on the rules as their statements give them."""

import itertools
import random
from functools import cache

import pytest
from harness import SHARED, answer, refusal, run


def solver(moves, misere=False):
    @cache
    def wins(position):
        options = list(moves(position))
        return any(not wins(option) for option in options) if options else misere

    return wins


def judge(problem, text):
    return run("judge", problem, stdin=text).stdout.splitlines()


def cases(tuples):
    return f"{len(tuples)}\n" + "".join(f"{len(case)}\n{' '.join(map(str, case))}\n" for case in tuples)


def replaced(numbers, index, number):
    return (*numbers[:index], number, *numbers[index + 1 :])


def bean_moves(beans):
    for i, j, k in itertools.combinations_with_replacement(range(len(beans)), 3):
        if i < j and beans[i]:
            yield (i, j, k), tuple(n - (b == i) + (b == j) + (b == k) for b, n in enumerate(beans))


def test_splitting():
    wins = solver(lambda beans: (after for _, after in bean_moves(beans)))
    positions = [
        beans for n in range(6) for beans in itertools.product(range(3), repeat=n) if sum(beans) <= 3
    ]
    expected = []
    for beans in positions:
        winning = [move for move, after in bean_moves(beans) if not wins(after)]
        expected += [" ".join(map(str, min(winning, default=(-1, -1, -1)))), str(len(winning))]
    assert judge("splitting", cases(positions)) == expected


def test_splitting_closed_form_equals_the_mex_table():
    table = []
    for _ in range(70):
        reached = {a ^ b for a in table for b in table}
        table.append(next(value for value in itertools.count() if value not in reached))
    rng = random.Random(1)
    for _ in range(20):
        beans = [rng.randrange(3) for _ in range(rng.randrange(2, 71))]
        values = table[: len(beans)][::-1]
        total = 0
        for count, value in zip(beans, values):
            total ^= value * (count % 2)
        triples = itertools.combinations_with_replacement(range(len(beans)), 3)
        winning = [
            (i, j, k)
            for i, j, k in triples
            if i < j and beans[i] and values[i] ^ values[j] ^ values[k] == total
        ]
        least = " ".join(map(str, min(winning, default=(-1, -1, -1))))
        assert judge("splitting", cases([beans])) == [least, str(len(winning))]


def test_no_bean_leaves_an_empty_bottle():
    assert judge("hnoi2007", "1 5 0 0 0 1 0") == ["3 4 4", "1"]


def test_misere_nim():
    wins = solver(
        lambda heaps: (replaced(heaps, i, n) for i, heap in enumerate(heaps) for n in range(heap)), True
    )
    positions = [heaps for n in range(5) for heaps in itertools.product(range(4), repeat=n)]
    assert judge("misere-nim", cases(positions)) == [
        "John" if wins(heaps) else "Brother" for heaps in positions
    ]


def test_staircase():
    def slides(cells):
        for i, cell in enumerate(cells):
            yield from (replaced(cells, i, to) for to in range(cells[i - 1] + 1 if i else 1, cell))

    wins = solver(slides)
    positions = [cells for n in range(1, 6) for cells in itertools.combinations(range(1, 10), n)]
    expected = [f"{'Georgia' if wins(cells) else 'Bob'} will win" for cells in positions]
    assert judge("poj1704", cases([cells[::-1] for cells in positions])) == expected


@pytest.mark.parametrize("amounts", [(2, 5), (4, 1, 4, 3), (7, 100), (1,)])
def test_s_nim(amounts):
    wins = solver(
        lambda heaps: (replaced(heaps, i, h - a) for i, h in enumerate(heaps) for a in amounts if a <= h)
    )
    positions = [(), *itertools.product(range(15), repeat=2)]
    text = f"{len(amounts)} {' '.join(map(str, amounts))}\n{cases(positions)}"
    assert judge("s-nim", text * 2 + "0") == ["".join("W" if wins(heaps) else "L" for heaps in positions)] * 2


def crossings(strip):
    if "XXX" not in strip:
        yield from (strip[:i] + "X" + strip[i + 1 :] for i, cell in enumerate(strip) if cell == ".")


def test_crosses():
    wins = solver(crossings)
    for n in range(3, 15):
        assert judge("crosses", str(n)) == ["1" if wins("." * n) else "2"]
    rng = random.Random(1)
    for _ in range(60):
        strip = "".join(rng.choice("......X") for _ in range(rng.randrange(3, 15)))
        solution = answer("solve", "crosses", strip, "--moves", "all")
        winning = sorted(after for after in crossings(strip) if not wins(after))
        assert [move["to"] for move in solution["moves"]] == [[after] for after in winning], strip
        assert solution["winner"] == ("first" if winning else "second")


@pytest.mark.parametrize("n", [1, 2])
def test_a_short_strip_is_a_draw(n):
    assert answer("solve", "crosses", n)["winner"] == "draw"
    done = run("judge", "crosses", stdin=str(n))
    assert done.stdout == "1\n" and "draw" in done.stderr


@pytest.mark.parametrize("lengths", [(1, 5, 1), (2, 3, 7), (4, 4, 4)])
def test_stripes(lengths):
    wins = solver(
        lambda board: (
            board[:i] + "X" * n + board[i + n :]
            for n in lengths
            for i in range(len(board))
            if board[i : i + n] == "." * n
        )
    )
    text = f"{' '.join(map(str, lengths))} 14 {' '.join(map(str, range(14)))}"
    assert judge("stripes", text) == ["1" if wins("." * n) else "2" for n in range(14)]


def test_past_the_contests_limits():
    assert judge("s-nim", "2 1 2 2 1 1000000000000000000 1 999999999999999999") == ["WL"]
    assert judge("misere-nim", "1 1000001 " + "1 " * 1000001) == ["Brother"]
    assert judge("stripes", "2 2 2 2 5000 5001") == [
        "2" if answer("solve", "0.07", n)["value"] == 0 else "1" for n in (5000, 5001)
    ]


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=f"{path.parent.name}-{path.stem}")
        for path in sorted(SHARED.glob("judge/*/*.in"))
    ],
)
def test_reference_cases(path):
    assert run("judge", path.parent.name, path).stdout == path.with_suffix(".out").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(encoding, tmp_path):
    (tmp_path / "in.txt").write_bytes("\r\n2\t2 5\r\n\r\n2\r\n 2 5 12 \r\n3 2 4 7".encode(encoding))
    assert run("judge", "s-nim", tmp_path / "in.txt").stdout == "LW\n"


@pytest.mark.parametrize(
    ("problem", "text", "printed", "message"),
    [
        (
            "misere-nim",
            "2\n1 2\n5 10 20 30\n\n",
            "John\n",
            ":3: case 2 promises 5 heaps, but the file ends after 3",
        ),
        ("misere-nim", "2\n1 2\n", "John\n", ":2: the input promises 2 cases, but the file ends after 1"),
        ("misere-nim", "1\n1000000000000\n1\n", "", ":2: case 1 promises 1000000000000 heaps"),
        ("misere-nim", "1\n2\n1 -4\n", "", ":3: case 1: a heap must not be negative"),
        ("misere-nim", "1\n1\n18446744073709551617\n", "", ":3: case 1: a heap is too large"),
        ("misere-nim", "1\n2\n1 4x\n", "", "'4x'"),
        ("misere-nim", "2\n1 1\n1\n1 4\n", "Brother\n", ":4: '4' stands after the end"),
        ("misere-nim", "", "", ":1: the file ends where the number of cases should be"),
        ("staircase", "1\n3\n4 2 4\n", "", ":3: case 1: two pawns stand on cell 4"),
        ("staircase", "1\n1\n0\n", "", ":3: case 1: a pawn stands on cell 0"),
        ("s-nim", "2 0 5\n1\n1 3\n0", "", ":1: set 1: an amount is 0"),
        ("s-nim", "1 2\n2\n1 3\n", "", ":3: set 1 promises 2 positions"),
        ("stripes", "1 0 1\n1\n5", "", ":1: a stripe has length 0"),
        ("stair", "", "", "did you mean 'staircase'"),
    ],
)
def test_bad_input_names_its_line_and_cause(problem, text, printed, message):
    done = run("judge", problem, stdin=text, status=2)
    assert done.stdout == printed and message in done.stderr


def test_a_missing_file():
    assert "absent.txt: cannot open" in refusal("judge", "crosses", "absent.txt")
