"""A game against perfect play."""

from __future__ import annotations

import html
import json
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Limits, convention_place, make_call
from ._errors import InputError
from ._game import Game, Parameters, Sum, SumLike, read_solution
from ._results import Move, Solution, Winner

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Match:
    """One game between two players, from the same positions as `solve` takes. Limits apply to each call."""

    def __init__(
        self,
        game: SumLike,
        *positions: Any,
        misere: bool = False,
        parameters: Parameters | None = None,
        **limits: Unpack[Limits],
    ) -> None:
        self._sum = Sum(game, positions, parameters)
        self._games = {game.name: game for game in self._sum.part_games}
        self._limits = limits
        self._history: list[Move] = []
        with self._sum.hold() as summands:
            self._match = _core.Match(make_call(limits), summands, convention_place(misere))

    @property
    def positions(self) -> list[Any]:
        """The parts as they now stand. What a move leaves takes the place of the part that it was made in."""
        with self._sum.hold_games():
            return [self._games[part["game"]]._position(part["position"]) for part in self._state()["parts"]]

    @property
    def history(self) -> list[Move]:
        return list(self._history)

    @property
    def winner(self) -> Winner | None:
        """None while a move is left. "first" is the player who started."""
        with self._sum.hold_games():
            winner: Winner | None = self._state()["winner"]
        return winner

    def moves(self) -> list[Move]:
        """Every legal move."""
        with self._sum.hold_games():
            return self._read_moves(self._match.moves(make_call(self._limits)))

    def best_move(self) -> Move:
        """A move that wins, or else draws, or else is hard to answer."""
        with self._sum.hold_games():
            return self._read_moves(self._match.best_move(make_call(self._limits)))[0]

    def play(self, move: Move | str) -> Move:
        """Makes a move, which may be typed as in `grundy play`. Raises InputError if it is not legal."""
        with self._sum.hold_games():
            if isinstance(move, str):
                move = self._read_moves(self._match.read_move(make_call(self._limits), move))[0]
            games = self._part_games()
            if not 0 <= move.part < len(games):
                raise InputError(f"there is no part {move.part}")
            text = games[move.part]._text
            self._match.play(make_call(self._limits), move.part, text(move.from_), list(map(text, move.to)))
            self._history.append(move)
        return move

    def undo(self) -> Move:
        """Takes back the last move, and returns it."""
        with self._sum.hold_games():
            self._match.undo()
            return self._history.pop()

    def analyse(self) -> Solution:
        """Who wins from here, with which moves, and why. "first" is the player to move."""
        with self._sum.hold_games():
            return read_solution(self._match.analyse(make_call(self._limits)), self._part_games())

    def review(self, turn: int = -1) -> str:
        """Whether the move `history[turn]` wins, and why."""
        with self._sum.hold_games():
            return "\n".join(self._match.review(make_call(self._limits), range(len(self._history))[turn]))

    def __repr__(self) -> str:
        return f"<Match at {self.positions} after {len(self._history)} moves>"

    def __str__(self) -> str:
        with self._sum.hold_games():
            return self._match.state()[1].rstrip("\n")

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"

    def _state(self) -> Any:
        return json.loads(self._match.state()[0])

    def _part_games(self) -> list[Game]:
        return [self._games[part["game"]] for part in self._state()["parts"]]

    def _read_moves(self, answer: str) -> list[Move]:
        games = self._part_games()
        return [games[move["part"]]._move(move) for move in json.loads(answer)]
