"""What the calls return. Fields are named as in the command line's JSON."""

from __future__ import annotations

import html
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypeVar

from . import _core
from ._types import FilePath

Winner = Literal["first", "second", "draw"]
Status = Literal["proven", "conjectured", "none"]
Basis = Literal["theorem", "period", "computed"]
Kind = TypeVar("Kind", bound="Result")

_LONGEST_LIST_SHOWN = 50


def _whole(digits: str) -> int:
    """`int`, without its limit on the number of digits."""
    if len(digits) <= 600:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return _whole(digits[:-half]) * scale + _whole(digits[-half:])


def _with_ints(value: Any) -> Any:
    """JSON holds counts, and all integers that a double cannot, as decimal strings."""
    if isinstance(value, list):
        return [_with_ints(item) for item in value]
    if isinstance(value, dict):
        return {key: _with_ints(item) for key, item in value.items()}
    if isinstance(value, str) and re.fullmatch("-?[0-9]+", value):
        return -_whole(value[1:]) if value[0] == "-" else _whole(value)
    return value


def _to_html(value: object) -> str:
    if isinstance(value, Result) and not isinstance(value, Move):
        return value._repr_html_()
    if not isinstance(value, list):
        return f'<code style="white-space:pre-wrap">{html.escape(str(value))}</code>'
    items = [_to_html(item) for item in value[:_LONGEST_LIST_SHOWN]]
    if len(value) > _LONGEST_LIST_SHOWN:
        items.append(f"and {len(value) - _LONGEST_LIST_SHOWN} more")
    return (", " if all(len(str(item)) < 8 for item in value) else "<br>").join(items)


class Result:
    """`str` gives what the command line prints, and `result["key"]` a field by its name in the JSON."""

    _text = ""

    @classmethod
    def _of(cls: type[Kind], data: dict[str, Any], text: str = "") -> Kind:
        given = {
            one.name: _with_ints(data[key]) if re.search(r"\bint\b", str(one.type)) else data[key]
            for one in fields(cls)
            if (key := one.name.rstrip("_")) in data
        }
        result = cls(**given)
        object.__setattr__(result, "_text", text.rstrip("\n"))
        return result

    @classmethod
    def _read(cls: type[Kind], answer: _core.Answer, **inner: Callable[[Any], object]) -> Kind:
        """`inner` reads the fields that hold results themselves."""
        data = json.loads(answer.json)
        data.update({key: read(data[key]) for key, read in inner.items() if data.get(key)})
        # A program under test may print bytes that are not UTF-8.
        return cls._of(data, answer.output.decode(errors="replace"))

    def _items(self) -> dict[str, Any]:
        return {one.name.rstrip("_"): getattr(self, one.name) for one in fields(self)}

    def __getitem__(self, key: str) -> Any:
        return self._items()[key]

    def __str__(self) -> str:
        return self._text or repr(self)

    def _repr_html_(self) -> str:
        cell = 'style="text-align:left;vertical-align:top"'
        rows = (
            f"<tr><th {cell}>{name}</th><td {cell}>{_to_html(value)}</td></tr>"
            for name, value in self._items().items()
            if value not in (None, "", [], {})
        )
        return f"<table>{''.join(rows)}</table>"


@dataclass(frozen=True)
class Move(Result):
    """Positions are strings, or for a game from a function, that function's own objects."""

    part: int
    from_: Any
    to: list[Any]
    label: str = ""

    def __str__(self) -> str:
        text = f"{self.from_} -> {' + '.join(map(str, self.to)) or 'nothing'}"
        return f"{self.part}: {text}" + (f"  ({self.label})" if self.label else "")


setattr(Move, "from", property(lambda move: move.from_))


@dataclass(frozen=True)
class Solution(Result):
    winner: Winner
    value: int | None
    move_count: int | None
    moves: list[Move]
    basis: Basis
    explanation: list[str] = field(default_factory=list, repr=False)
    position: str | None = field(default=None, repr=False)
    remoteness: int | None = field(default=None, repr=False)
    best_move: Move | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Summary(Result):
    """For a game of tuples, `max_at` and `last_zero` are positions such as "3,5"."""

    max: int
    max_at: int | str
    sum: int
    zero_count: int
    last_zero: int | str | None


@dataclass(frozen=True)
class Period(Result):
    """G(n + period) = G(n) + saltus for all n >= preperiod."""

    status: Status
    preperiod: int | None
    period: int | None
    saltus: int | None
    checked_to: int
    reason: str
    outcome_preperiod: int | None = field(default=None, repr=False)
    outcome_period: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Count(Result):
    """How many of the tuples each player wins."""

    first: int
    second: int
    basis: Basis


@dataclass(frozen=True)
class Guess(Result):
    formula: str | None
    status: Status
    losing_if: str | None
    losing_status: Status
    checked_to: int
    reason: str = field(repr=False)
    losing_reason: str = field(repr=False)
    variables: list[str] = field(repr=False)
    terms: list[int] = field(repr=False)
    losing_terms: list[str] = field(repr=False)
    length: list[int] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Option(Result):
    to: list[str]
    value: int


@dataclass(frozen=True)
class Counterexample(Result):
    position: str
    value: int
    formula: int
    option_count: int
    options: list[Option]
    parameters: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Check(Result):
    holds: bool
    counterexample: Counterexample | None
    checked_to: int

    def __bool__(self) -> bool:
        return self.holds


@dataclass(frozen=True)
class FailedEntry(Result):
    line: int
    entry: str
    reason: str


@dataclass(frozen=True)
class Verification(Result):
    valid: bool
    game: str
    position: str
    value: int | None
    winner: Winner
    misere: bool
    entries: int
    failure: FailedEntry | None

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Disproof(Result):
    """A counterexample that may be too large for a search. What that would tell is then None."""

    position: str
    value: int | None
    formula: int | None
    option_count: int | None
    options: list[Option]
    least: bool
    parameters: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Proof(Result):
    status: Literal["proven", "refuted", "unknown"]
    counterexample: Disproof | None
    reason: str
    why_not_exported: str | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.status == "proven"


@dataclass(frozen=True)
class Program(Result):
    source: str = field(repr=False)
    method: Literal["formula", "period", "table"]
    status: Status
    caveat: str | None = None


@dataclass(frozen=True)
class Failure(Result):
    kind: Literal["wrong answer", "crash", "timeout"]
    input: str
    expected: str
    output: str
    cause: str


@dataclass(frozen=True)
class Stress(Result):
    passed: bool
    runs: int
    first_wins: int
    second_wins: int
    failure: Failure | None
    extra_runs: int = 0

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True)
class Submission(Result):
    file: str
    expected: Literal["accepted", "wrong"]
    passed: bool
    verdicts: list[Literal["accepted", "wrong answer", "crash", "timeout"]] = field(repr=False)
    killed_by: list[str]
    saved_as: str | None


@dataclass(frozen=True)
class Package(Result):
    passed: bool
    folder: str
    tests: list[str] = field(repr=False)
    checker: bool
    status: Status
    programs: list[Submission]

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True)
class Genus(Result):
    position: str
    genus: str
    nimber: int
    misere_value: int
    misere_values: list[int]
    class_: Literal["tame", "restive", "restless", "wild"]
    canonical_form: str | None = field(repr=False)
    parts: list[Genus] = field(default_factory=list, repr=False)


setattr(Genus, "class", property(lambda genus: genus.class_))


@dataclass(frozen=True)
class Quotient(Result):
    status: Literal["proven", "partial"]
    order: int
    p_count: int
    checked_to: int | None
    period: int | None
    preperiod: int | None
    generators: list[str] = field(repr=False)
    relations: list[str] = field(repr=False)
    p_portion: list[str] = field(repr=False)
    map: list[str] = field(repr=False)
    growth: list[dict[str, int]] = field(repr=False)
    reason: str = field(repr=False)
    element: str | None = field(default=None, repr=False)
    positions: list[str] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class GameInfo(Result):
    name: str
    aliases: list[str]
    rules: str
    example: str


@dataclass(frozen=True)
class Picture:
    """The bytes of an image, which a notebook shows."""

    format: Literal["svg", "png"]
    data: bytes = field(repr=False)
    _game_text: str = field(default="", repr=False, compare=False)

    def save(self, path: FilePath) -> None:
        """Raises InputError rather than replace the game's own file, a checkpoint or a survey's results."""
        if Path(path).is_fifo() or Path(path).is_char_device():
            Path(path).write_bytes(self.data)
            return
        inputs = [os.fsencode(self._game_text[1:])] if self._game_text.startswith("@") else []
        _core.write_file(os.fsencode(path), self.data, inputs)

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None
