"""Calls about one position or a sum of positions."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from ._calls import call, takes
from ._errors import InputError
from ._game import Game, Sum, SumLike, call_on_sum, read_solution
from ._results import FailedEntry, GameInfo, Genus, Move, Solution, Verification
from ._types import FilePath

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import GameGraphOptions, GenusOptions, SolveOptions, VerifyOptions


@overload
def solve(game: SumLike, *positions: Any, each: None = None, **options: Unpack[SolveOptions]) -> Solution: ...
@overload
def solve(
    game: SumLike, *positions: Any, each: FilePath | Iterable[Any], **options: Unpack[SolveOptions]
) -> list[Solution]: ...
@takes("solve")
def solve(
    game: SumLike,
    *positions: Any,
    each: FilePath | Iterable[Any] | None = None,
    **options: Unpack[SolveOptions],
) -> Solution | list[Solution]:
    """Who wins a sum of positions, and with which moves. The answer is exact, never a conjecture.

    A position is an int, a tuple of ints, a NetworkX graph, or text such as "5x7". Raises LimitError if it is
    out of reach. `each` is a file, or some positions, where a list is a sum; the answer is then a list.
    """
    if isinstance(each, (str, os.PathLike)):
        return _solve_lines(Sum(game, positions, dict(options, each=each)))
    parts = Sum(game, positions, options)
    if each is None:
        return _solve(parts)
    return [_solve(parts.more_of_last(more if isinstance(more, list) else [more])) for more in each]


def _solve(parts: Sum) -> Solution:
    with parts.hold():
        return read_solution(parts.call("solve"), parts.part_games())


def _solve_lines(parts: Sum) -> list[Solution]:
    if any(isinstance(game, Game) and game._function for game in parts.games):
        raise InputError(
            "a game from a function has no file of positions: give each the positions themselves"
        )
    with parts.hold():
        lines = map(json.loads, parts.call("solve").json.split("\n")[:-1])
        return list(map(_solution_of_line, lines))


def _solution_of_line(line: dict[str, Any]) -> Solution:
    best = line.get("best_move")
    return Solution._of(
        {**line, "moves": list(map(Move._of, line["moves"])), "best_move": best and Move._of(best)}
    )


@takes("verify")
def verify(file: FilePath, game: Game | None = None, **options: Unpack[VerifyOptions]) -> Verification:
    """Checks a certificate that `solve` wrote. A game from a function must be given too."""
    given = dict(options, file=file)
    answer = call("verify", given) if game is None else call_on_sum("verify", game, (), given)
    return Verification._read(answer, failure=FailedEntry._of)


@takes("genus")
def genus(game: SumLike, *positions: Any, **options: Unpack[GenusOptions]) -> Genus:
    """Conway's genus of a position or a sum, with its class and its misère canonical form."""
    answer = call_on_sum("genus", game, positions, options)
    return Genus._read(answer, parts=lambda parts: list(map(Genus._of, parts)))


@takes("game_graph")
def game_graph(game: SumLike, *positions: Any, **options: Unpack[GameGraphOptions]) -> str:
    """Every position that play can reach, up to 2000 of them, and every move, in Graphviz's DOT language."""
    return call_on_sum("game_graph", game, positions, options).output.decode()


def games() -> list[GameInfo]:
    """Every game that has a name."""
    return [GameInfo._of(game) for game in json.loads(call("games", {}).json)["games"]]
