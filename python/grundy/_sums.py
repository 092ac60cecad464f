"""Calls about one position or a sum of positions."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._arguments import FilePath, Limits, Number, convention_place, make_call, path_bytes, unsigned
from ._game import Parameters, Sum, SumLike, read_solution
from ._results import GameInfo, Genus, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    game: SumLike,
    *positions: Any,
    misere: bool = False,
    convention: Literal["normal", "misere", "anti-sg", "every-sg"] | None = None,
    moves: Number = 10,
    explain: bool = False,
    winner_only: bool = False,
    checkpoint: FilePath | None = None,
    parameters: Parameters | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Who wins a sum of positions, and with which moves. The answer is exact, never a conjecture.

    A position is an int, a tuple of ints, or text such as "5x7". `moves` is how many winning moves
    to list, or "all"; 0 skips the search for them. Raises LimitError where the answer is out of reach.
    """
    listed = sys.maxsize if moves == "all" else min(unsigned(moves, "moves"), sys.maxsize)
    rule = convention_place(misere, convention)
    parts = Sum(game, positions, parameters)
    with parts.hold() as summands:
        report = _core.solve(
            make_call(limits), summands, rule, listed, winner_only, explain, path_bytes(checkpoint)
        )
        return read_solution(report, parts.part_games)


def genus(
    game: SumLike, *positions: Any, parameters: Parameters | None = None, **limits: Unpack[Limits]
) -> Genus:
    """Conway's genus of a position or a sum, with its class and its misère canonical form."""
    with Sum(game, positions, parameters).hold() as summands:
        answer, text = _core.genus(make_call(limits), summands)
    data = json.loads(answer)
    return Genus._of({**data, "parts": [Genus._of(part) for part in data["parts"]]}, text)


def game_graph(
    game: SumLike,
    *positions: Any,
    misere: bool = False,
    parameters: Parameters | None = None,
    **limits: Unpack[Limits],
) -> str:
    """Every position that play can reach, up to 2000 of them, and every move, in Graphviz's DOT language."""
    with Sum(game, positions, parameters).hold() as summands:
        return _core.game_graph(make_call(limits), summands, convention_place(misere))


def games() -> list[GameInfo]:
    """Every game that has a name."""
    return [GameInfo._of(game) for game in json.loads(_core.games())["games"]]
