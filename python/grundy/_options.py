"""The keyword arguments, for type checkers. scripts/python_options.py writes this file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypedDict

from ._types import FilePath, Number, Numbers, Parameters, Progress, Span


class Limits(TypedDict, total=False):
    threads: Number | None
    memory: Number | None
    timeout: float | None
    progress: Callable[[Progress], object] | None


class VerifyOptions(Limits, total=False):
    graph_format: Literal["automatic", "edges", "dimacs", "contest", "csv", "graph6", "matrix", "adjacency"]
    graph_columns: Iterable[str | int] | None


class GameOptions(VerifyOptions, total=False):
    parameters: Parameters | None
    loopy: bool


GenusOptions = GameOptions
QuotientOptions = GameOptions


class SurveyOptions(Limits, total=False):
    parameters: Parameters | None
    plot: FilePath | None
    where: str | None
    effort: Number | None


class MatchOptions(GameOptions, total=False):
    misere: bool


GameGraphOptions = MatchOptions


class GeneraOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    length: Span | None
    start: Numbers | None
    at: str | None


class PeriodOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    misere: bool
    at: str | None
    checkpoint: FilePath | None


class GuessOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    length: Span | None
    misere: bool
    at: str | None
    where: str | None
    limit: Number


class ProveOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    formula: str | None
    losing_if: str | None
    export: FilePath | None
    misere: bool
    at: str | None


class SummarizeOptions(PeriodOptions, total=False):
    length: Span | None
    start: Numbers
    verify: bool | int


class CheckOptions(GuessOptions, total=False):
    formula: str | None
    losing_if: str | None


class CountOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    misere: bool
    at: str | None
    start: Numbers
    to: Numbers | None
    unordered: bool
    mod: Number | None
    limit: Number | None


class PlotOptions(PeriodOptions, total=False):
    length: Span | None
    start: Numbers
    format: Literal["svg", "png"]
    size: tuple[Number, Number] | str


class ValuesOptions(SummarizeOptions, total=False):
    only: Number | None


class SolveOptions(MatchOptions, total=False):
    convention: Literal["normal", "misere", "anti-sg", "every-sg"] | None
    moves: Number
    explain: bool
    winner_only: bool
    remoteness: bool
    checkpoint: FilePath | None
    certificate: FilePath | None


class JudgeOptions(Limits, total=False):
    parameters: Parameters | None
    conjecture: bool
    max: Number | None
    input_format: str | None
    play: str | None
    first: str | None
    second: str | None
    end: str | None
    sample: Sequence[FilePath] | None
    input_parameters: Iterable[str | int] | None
    to: Numbers | None
    length: Span | None
    misere: bool
    at: str | None
    input_name: str | None


class EmitOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    input: str | None
    play: str | None
    first: str | None
    second: str | None
    end: str | None
    sample: Sequence[FilePath] | None
    input_parameters: Iterable[str | int] | None
    to: Numbers | None
    length: Span | None
    misere: bool
    at: str | None
    language: Literal["cpp", "python"]
    conjecture: bool
    time_limit: float
    memory_limit: str | None


class StressOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    judge: str | None
    conjecture: bool
    max: Number | None
    input: str | None
    play: str | None
    first: str | None
    second: str | None
    end: str | None
    sample: Sequence[FilePath] | None
    input_parameters: Iterable[str | int] | None
    to: Numbers | None
    length: Span | None
    misere: bool
    at: str | None
    heaps: Number | None
    runs: Number
    seed: Number
    time_limit: float
    write: FilePath | None


class PackageOptions(Limits, total=False):
    parameters: Parameters | None
    loopy: bool
    max: Number | None
    input: str | None
    play: str | None
    first: str | None
    second: str | None
    end: str | None
    sample: Sequence[FilePath] | None
    input_parameters: Iterable[str | int] | None
    to: Numbers | None
    length: Span | None
    misere: bool
    at: str | None
    accepted: Sequence[FilePath] | None
    wrong: Sequence[FilePath] | None
    heaps: Number | None
    runs: Number
    seed: Number
    conjecture: bool
    time_limit: float
    memory_limit: str | None
