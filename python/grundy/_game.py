"""Games, sums of their positions, and the rule that a game serves one call at a time."""

from __future__ import annotations

import copy
import html
import json
import re
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any, Union

from . import _core
from ._calls import call, takes
from ._errors import InputError, LimitError
from ._function import Function, FunctionRules
from ._graphs import Graph, game_on_graph, graph_text, is_graph, needs_graph
from ._results import Move, Solution
from ._types import item_text, number_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import GameOptions, Limits

GameLike = Union["Game", str, Function, Graph]
SumLike = Union[GameLike, Sequence[Sequence[Any]]]
"""A game, whose positions follow it, or a list such as [("kayles", 10, 7), ("wythoff", (3, 5))]."""

_SETTINGS = ("parameters", "graph_format", "graph_columns", "loopy")


class Game:
    """The rules of a game, and the values found for it so far. Threads may share one, and take turns."""

    @takes("game")
    def __init__(
        self,
        rules: str | Function | Graph,
        *,
        graph: Graph | None = None,
        numbers: int = 1,
        pruned: bool = False,
        proof_numbers: bool = False,
        split: Function | None = None,
        symmetry: Callable[[Any], Any] | None = None,
        key: str = "",
        parse: Callable[[str], Any] | None = None,
        format: Callable[[Any], str] | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        """`rules` is a name, a heap code, a rule, "@FILE", or a function that yields a position's options.

        graph: The NetworkX graph of a game such as "geography". A DiGraph alone is the game "digraph"
        numbers: A function's positions are tuples of so many ints, which tables and patterns need to know
        pruned: Use the pruned search, which takes your word that no position can repeat
        proof_numbers: Use the pruned search, and let it turn to whatever looks easiest to prove
        split: Gives independent parts whose sum is a position
        symmetry: Gives one form for positions that play alike
        key: Names this version of the rules, for checkpoints; change it whenever you change them
        parse, format: Read and write a position, which a checkpoint needs unless that is numbers
        """
        if is_graph(rules) and graph is None:
            graph = rules
            rules = "digraph"
        if graph is not None:
            rules = game_on_graph(rules, graph)
        self._nodes = set() if graph is None else set(graph.nodes)
        self._lock = threading.RLock()
        self._busy = False
        self._source = rules if isinstance(rules, str) else ""
        self._function: FunctionRules | None = None
        if isinstance(rules, str):
            if numbers != 1 or any((pruned, proof_numbers, split, symmetry, key, parse, format)):
                raise InputError(
                    "numbers, pruned, proof_numbers, split, symmetry, key, parse and format need a function"
                )
            answer = call("game", options, [_core.Term(rules, None, [])])
            self._for_sums = self._for_tables = answer.game
        elif callable(rules):
            if any(options.get(name) not in (None, False, {}, "automatic") for name in _SETTINGS):
                raise InputError("parameters, loopy and the graph settings are only for a game from a text")
            if not 1 <= numbers <= 64:
                raise InputError("numbers must be from 1 to 64")
            self._function = FunctionRules(rules, split, symmetry, key, parse, format)
            name = getattr(rules, "__name__", "function")
            self._for_sums, self._for_tables = _core.function_games(
                self._function, name, key, numbers, pruned, proof_numbers
            )
            answer = call("game", options, [_core.Term("", self._for_sums, [])])
        else:
            raise TypeError(f"a game is a str or a function, not {type(rules).__name__}")
        self._name: str = json.loads(answer.json)["name"]

    @property
    def name(self) -> str:
        """The game's text in its normal form."""
        return self._name

    def value(self, *positions: Any, misere: bool = False, **limits: Unpack[Limits]) -> int:
        """The Grundy value of a position, or of the sum of several. Raises LimitError if none is known."""
        with self._hold():
            term = _core.Term("", self._for_sums, [position_text(self, position) for position in positions])
            solution = json.loads(call("solve", dict(limits, misere=misere, moves="0"), [term]).json)
        if solution["value"] is None:
            raise LimitError(
                f"the value is undefined or out of reach, though the winner is {solution['winner']!r}"
            )
        return int(solution["value"])

    def __repr__(self) -> str:
        return f"<Game {self.name}>" if self._function else f"Game({self.name!r})"

    def _repr_html_(self) -> str:
        return f"<code>{html.escape(repr(self))}</code>"

    @contextmanager
    def _hold(self) -> Iterator[None]:
        with self._lock:
            if self._busy:
                raise InputError(f"{self!r} is used from inside its own function or progress callback")
            try:
                self._busy = True
                yield
            finally:
                self._busy = False


def is_form(game: object) -> bool:
    """Whether a typed form, which is a position, stands where a game would. A heap code has a point."""
    return isinstance(game, str) and game.startswith(("{", "*")) and "." not in game


def position_text(game: Game | str, position: Any) -> str:
    if isinstance(game, Game) and game._function:
        return game._function.format(position)
    if is_graph(position):
        return graph_text(position)
    if isinstance(game, Game) and isinstance(position, Hashable) and position in game._nodes:
        return str(position)
    if isinstance(position, tuple):
        # Text such as "1e18" may be a number, or a word that needs no quotes.
        items = [
            item
            if isinstance(item, str) and re.fullmatch(r"[\w.^+-]+", item)
            else item_text(item, "a number")
            for item in position
        ]
        return ",".join(items) + "," * (len(items) == 1) if items else "()"
    if isinstance(position, list):
        raise TypeError(
            "a position is not a list: pass several as *heaps, or one of several numbers as a tuple"
        )
    return number_text(position, "a position")


def read_position(game: Game | str, text: str) -> Any:
    return game._function.parse(text) if isinstance(game, Game) and game._function else text


def read_moves(moves: list[dict[str, Any]], part_games: Sequence[Game | str]) -> Iterator[Move]:
    for move in moves:
        game = part_games[move["part"]]
        to = [read_position(game, text) for text in move["to"]]
        if isinstance(game, Game) and game._function:
            with suppress(TypeError):  # objects need have no order
                to = sorted(to)
        yield Move(move["part"], read_position(game, move["from"]), to, move.get("label", ""))


def read_solution(answer: _core.Answer, part_games: Sequence[Game | str]) -> Solution:
    return Solution._read(
        answer,
        moves=lambda moves: list(read_moves(moves, part_games)),
        best_move=lambda move: next(read_moves([move], part_games)),
    )


def _with_graph_in_game(summand: Sequence[Any]) -> Sequence[Any]:
    """A game that is played on one graph may be followed by it: ("geography", graph, vertex)."""
    if len(summand) > 1 and is_graph(summand[1]) and needs_graph(summand[0]):
        return Game(summand[0], graph=summand[1]), *summand[2:]
    return summand


class Sum:
    """Positions of one or more games. A text stays one, since the games of a call share its settings."""

    def __init__(self, game: SumLike, positions: Sequence[Any], options: Mapping[str, Any]) -> None:
        if isinstance(game, (str, Game)) or not isinstance(game, Sequence):
            game = [(game, *positions)]
        elif positions or not all(isinstance(summand, (tuple, list)) and summand for summand in game):
            raise TypeError('a sum is a list such as [("kayles", 10, 7), ("wythoff", (3, 5))]')
        if any(map(options.get, _SETTINGS)) and any(isinstance(summand[0], Game) for summand in game):
            raise InputError("a Game has its parameters and its graph settings already")
        game = [("form", *one) if is_form(one[0]) else one for one in game]
        game = [_with_graph_in_game(summand) for summand in game]
        self.games = [one[0] if isinstance(one[0], (str, Game)) else Game(one[0]) for one in game]
        self._positions = [summand[1:] for summand in game]
        self._options = options

    def more_of_last(self, positions: Sequence[Any]) -> Sum:
        """The same sum, with more positions of its last game."""
        longer = copy.copy(self)
        longer._positions = [*self._positions[:-1], [*self._positions[-1], *positions]]
        return longer

    def part_games(self) -> list[Game | str]:
        return [game for game, positions in zip(self.games, self._positions) for _ in positions]

    @contextmanager
    def hold(self) -> Iterator[None]:
        """Takes the games in one fixed order, so that two threads never wait for each other."""
        with ExitStack() as held:
            shared = {game for game in self.games if isinstance(game, Game)}
            for game in sorted(shared, key=id):
                held.enter_context(game._hold())
            yield

    def call(self, name: str) -> _core.Answer:
        """Only while the games are held."""
        terms = []
        for game, positions in zip(self.games, self._positions):
            texts = [position_text(game, position) for position in positions]
            terms.append(
                _core.Term(game, None, texts)
                if isinstance(game, str)
                else _core.Term("", game._for_sums, texts)
            )
        return call(name, self._options, terms)


def call_on_sum(
    name: str, game: SumLike, positions: Sequence[Any], options: Mapping[str, Any]
) -> _core.Answer:
    parts = Sum(game, positions, options)
    with parts.hold():
        return parts.call(name)


def call_on_table(name: str, game: GameLike, options: Mapping[str, Any]) -> _core.Answer:
    """For a call that takes the positions of a game to be numbers."""
    (held,) = Sum([(game,)], (), options).games
    if isinstance(held, str):
        return call(name, options, [_core.Term(held, None, [])])
    with held._hold():
        return call(name, options, [_core.Term("", held._for_tables, [])])
