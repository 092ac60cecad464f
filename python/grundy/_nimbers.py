"""The field of the nimbers below 2**64. Its sum is `^`."""

from . import _core
from ._arguments import Number, number_text, unsigned


def nim_product(a: Number, b: Number) -> int:
    """The nim product."""
    return _core.nim_product(unsigned(a, "a nimber"), unsigned(b, "a nimber"))


def nim_inverse(a: Number) -> int:
    """The nimber whose product with `a` is 1. Raises InputError for 0."""
    return _core.nim_inverse(unsigned(a, "a nimber"))


def nim_power(a: Number, exponent: Number) -> int:
    """The product of `exponent` factors `a`, or of its inverse where the exponent is negative."""
    text = number_text(exponent, "the exponent")
    base = nim_inverse(a) if text.startswith("-") else unsigned(a, "a nimber")
    return _core.nim_power(base, unsigned(text.removeprefix("-"), "the exponent"))


def nim_sqrt(a: Number) -> int:
    """The one nimber whose product with itself is `a`."""
    return _core.nim_sqrt(unsigned(a, "a nimber"))
