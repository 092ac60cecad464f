"""Who wins an impartial game, with which moves, and why.

>>> import grundy
>>> grundy.solve("kayles", 10, 7).winner
'second'
>>> grundy.Game(lambda n: ([k, n - k] for k in range(1, n) if k != n - k)).value(50)
0
"""

from . import _core
from ._contests import check, emit, guess, judge, package, prove, stress
from ._errors import Error, InputError, LimitError
from ._families import PeriodCheck, PeriodCounterexample, PeriodGuess, Survey, SurveySummary, survey
from ._game import Game
from ._match import Match
from ._nimbers import nim_inverse, nim_power, nim_product, nim_sqrt
from ._options import Limits
from ._results import (
    Check,
    Count,
    Counterexample,
    Disproof,
    FailedEntry,
    Failure,
    GameInfo,
    Genus,
    Guess,
    Move,
    Option,
    Package,
    Period,
    Picture,
    Program,
    Proof,
    Quotient,
    Result,
    Solution,
    Stress,
    Submission,
    Summary,
    Verification,
)
from ._sums import game_graph, games, genus, solve, verify
from ._tables import count, genera, period, plot, quotient, summarize, values
from ._types import Progress

__version__ = _core.version
__all__ = [
    "Check",
    "Count",
    "Counterexample",
    "Disproof",
    "Error",
    "FailedEntry",
    "Failure",
    "Game",
    "GameInfo",
    "Genus",
    "Guess",
    "InputError",
    "LimitError",
    "Limits",
    "Match",
    "Move",
    "Option",
    "Package",
    "Period",
    "PeriodCheck",
    "PeriodCounterexample",
    "PeriodGuess",
    "Picture",
    "Program",
    "Progress",
    "Proof",
    "Quotient",
    "Result",
    "Solution",
    "Stress",
    "Submission",
    "Summary",
    "Survey",
    "SurveySummary",
    "Verification",
    "check",
    "count",
    "emit",
    "game_graph",
    "games",
    "genera",
    "genus",
    "guess",
    "judge",
    "nim_inverse",
    "nim_power",
    "nim_product",
    "nim_sqrt",
    "package",
    "period",
    "plot",
    "prove",
    "quotient",
    "solve",
    "stress",
    "summarize",
    "survey",
    "values",
    "verify",
]

# Tracebacks and help() then show the errors under their public names.
Error.__module__ = InputError.__module__ = LimitError.__module__ = __name__
