"""Checks the arguments that many calls share, and puts them in the extension's terms."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import SupportsIndex, TypedDict, Union

from . import _core
from ._errors import InputError

Number = Union[SupportsIndex, float, str]
"""A whole number: an int, a float up to 2**53, or text such as "1e18"."""
FilePath = Union[str, "os.PathLike[str]"]


@dataclass(frozen=True)
class Progress:
    """How far a long call has come."""

    unit: str
    done: int
    total: int | None
    seconds: float


class Limits(TypedDict, total=False):
    """The keyword arguments that every long call takes."""

    threads: int | None
    """All cores by default."""
    memory: Number | None
    """Bytes, or a size such as "512M". Half of the machine's by default."""
    timeout: float | None
    """Seconds, after which the call raises LimitError."""
    progress: Callable[[Progress], object] | None
    """Called at most ten times a second."""


def number_text(number: Number, what: str) -> str:
    if isinstance(number, str):
        return number
    if not isinstance(number, float):
        if not hasattr(number, "__index__"):
            raise TypeError(f"{what} must be a whole number, not {type(number).__name__}")
        whole = operator.index(number)
        if whole.bit_length() > 1000:
            raise InputError(f"{what} is far too large")
        return str(whole)
    # A larger float may already have lost digits, as 1e18 + 1 has.
    if not number.is_integer() or abs(number) > 2**53:
        raise InputError(f"{what} must be an exact whole number, such as 10**18, but is {number!r}")
    return str(int(number))


def integer(number: Number, what: str) -> int:
    return _core.parse_integer(number_text(number, what), what)


def optional_integer(number: Number | None, what: str) -> int | None:
    return None if number is None else integer(number, what)


def unsigned(number: Number, what: str) -> int:
    return _core.parse_unsigned(number_text(number, what), what)


def path_bytes(path: FilePath | None) -> bytes:
    return b"" if path is None else os.fsencode(path)


def place_in(choices: Sequence[str], word: str, what: str) -> int:
    if word not in choices:
        raise InputError(f"{what} must be one of {', '.join(choices)}, but is {word!r}")
    return choices.index(word)


def convention_place(misere: bool, convention: str | None = None) -> int:
    if misere and convention is not None:
        raise InputError("give either misere or convention, not both")
    name = "misere" if misere else convention or "normal"
    return place_in(("normal", "misere", "anti-sg", "every-sg"), name, "convention")


def make_call(limits: Limits) -> _core.Call:
    for name in limits:
        if name not in Limits.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    threads, memory, timeout = limits.get("threads"), limits.get("memory"), limits.get("timeout")
    if threads is not None and not 1 <= threads <= 1024:
        raise InputError("threads must be from 1 to 1024")
    if timeout is not None and not 0 < timeout < math.inf:
        raise InputError(f"timeout must be a positive number of seconds, but is {timeout!r}")
    size = 0 if memory is None else _core.parse_bytes(number_text(memory, "memory"), "memory")
    progress = limits.get("progress")

    def report(unit: str, done: int, total: int, seconds: float) -> None:
        assert progress is not None
        progress(Progress(unit, done, total or None, seconds))

    return _core.Call(threads or 0, size, timeout or 0, None if progress is None else report)
