"""Node values: infinities that survive JSON, exact means, and numbers as people read them."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import pairwise
from typing import Annotated, Any

import msgspec


class Infinity(float):
    """An infinite float. JSON has none, and its own type lets the encoder write it as text."""

    __slots__ = ()


class Exact(float):
    """A float that remembers the fraction that it was rounded from."""

    __slots__ = ("fraction",)
    fraction: Fraction


INF = Infinity("inf")
NEG_INF = Infinity("-inf")

HALF_UP, THREE_DIGITS = Context(rounding=ROUND_HALF_UP), Context(3, ROUND_HALF_UP)
# A sum whose denominator passes the first is rounded to the second, which is still finer than any float.
LARGEST_DENOMINATOR, ROUNDED_DENOMINATOR = 2**1500, 2**1200
# Probabilities may miss a total of 1 by this much, as 0.3333333 three times does.
PROBABILITY_TOLERANCE = 1e-6
# Sums of floats drift by about this share of their size.
NOISE = 1e-13
MOST_DECIMALS, LONGEST_LABEL = 15, 10

Value = Annotated[float, msgspec.Meta(title="Value")]
Interval = tuple[float, float]

_INFINITIES = {INF: "inf", NEG_INF: "-inf"}
to_json = msgspec.json.Encoder(enc_hook=lambda number: _INFINITIES.get(number) or float(number)).encode


def tidy(number: float) -> float:
    """The form in which every value is kept: 3 rather than 3.0, and INF rather than math.inf."""
    if math.isinf(number):
        return INF if number > 0 else NEG_INF
    return int(number) if abs(number) < 2**53 and number == int(number) else float(number)


def rounded(fraction: Any) -> Any:
    """A fraction as a value. One that depends on an unknown stays as it is."""
    return tidy(float(fraction)) if isinstance(fraction, Fraction) else fraction


def exactly(fraction: Any) -> Any:
    """Likewise, but `as_fraction` gives it back whole, however large its denominator."""
    if not isinstance(fraction, Fraction) or fraction.denominator == 1:
        return rounded(fraction)
    number = Exact(fraction)
    number.fraction = fraction
    return number


def as_fraction(number: float) -> Fraction:
    """The fraction that a person meant by this float: 1/10 for 0.1, and 1/3 for 0.333…"""
    known: Fraction | None = getattr(number, "fraction", None)
    return _simplest_fraction(number) if known is None else known


@lru_cache(maxsize=4096)
def _simplest_fraction(number: float) -> Fraction:
    simple = Fraction(number).limit_denominator(1_000_000)
    return simple if float(simple) == number else Fraction(repr(number))


def add_fractions(first: Fraction, second: Fraction) -> Fraction:
    """Exact, unless many unlike denominators have made that slow: then far finer than a float."""
    total = first + second
    if total.denominator < LARGEST_DENOMINATOR:
        return total
    return Fraction(round(total * ROUNDED_DENOMINATOR), ROUNDED_DENOMINATOR)


def sum_fractions(fractions: Iterable[Fraction]) -> Fraction:
    return reduce(add_fractions, fractions, Fraction(0))


class UndefinedMeanError(ArithmeticError):
    """The outcomes of one chance node include both +∞ and −∞."""

    def __init__(self, state: object) -> None:
        self.state = state


class WeightedMean:
    """A running Σ p·value in exact arithmetic: a rounding error would break a tie, and so change a cut."""

    rounded = staticmethod(rounded)

    def __init__(self, state: object = None) -> None:
        self.state = state  # the chance node, for an error to name
        self.exact = Fraction(0)
        self.value: float = 0

    def add(self, probability: Fraction, value: float) -> None:
        if probability == 0:
            return
        if math.isinf(value):
            if self.value == -value:
                raise UndefinedMeanError(self.state)
            self.value = value
        elif math.isfinite(self.value):
            self.exact = add_fractions(self.exact, probability * as_fraction(value))
            self.value = self.rounded(self.exact)


def show(number: float, decimals: int | None = None) -> str:
    """A number for a caption: whole if it is short, otherwise rounded. Halves round up, as on the page."""
    size = abs(number)
    if size == math.inf:
        text = "∞"
    elif size >= 1e15 or (0 < size < 1e-6 and decimals is None):
        text = f"{THREE_DIGITS.create_decimal(size):.2e}"
    elif decimals is not None:
        text = f"{HALF_UP.quantize(Decimal(_round_half_up(size, decimals)), Decimal(f'1e-{decimals}')):f}"
    elif size == int(size):
        text = str(int(size))
    else:
        places = 6 if size < 0.01 or _round_half_up(size, 6) == size else 3
        text = f"{Decimal(repr(_round_half_up(size, places))).normalize(HALF_UP):f}"
    return f"−{text}" if number < 0 else text


@lru_cache(maxsize=4096)
def in_full(number: float) -> str:
    """With nothing rounded away: 0.12345678, or 1/3 where a fraction is what the float stands for."""
    size = float(abs(number))
    if size == math.inf:
        return show(number)
    is_decimal = float(f"{size:.12g}") == size
    digits = Decimal(repr(size)).normalize(HALF_UP)
    decimal = f"{digits:e}" if size >= 1e21 or 0 < size < 1e-6 else f"{digits:f}"
    return "−" * (number < 0) + (decimal if is_decimal else _fraction(size, 100_000, 0) or decimal)


@lru_cache(maxsize=4096)
def short_form(number: float) -> str | None:
    """The number in at most six digits, or as a simple fraction, if it is one but for a float's noise."""
    size, six_digits = abs(number), float(f"{number:.6g}")
    if size == math.inf or (size < 1e15 and size % 1 == 0):
        return in_full(number)
    if abs(six_digits - number) <= NOISE * size:
        return in_full(six_digits)
    fraction = _fraction(size, 100, NOISE)
    return fraction and "−" * (number < 0) + fraction


def brief(number: float, decimals: int | None = None) -> str:
    """Exact if that fits a label, and otherwise rounded."""
    digits = in_full(abs(number))
    fits = len(digits) <= LONGEST_LABEL and "/" not in digits
    return in_full(number) if fits else short_form(number) or show(number, decimals)


def as_tuple(utilities: Iterable[float]) -> str:
    return f"({', '.join(map(in_full, utilities))})"


def decimals_apart(numbers: Iterable[float], least: int = 2) -> int:
    """The fewest decimals at which no two of these print alike, unless only a float's noise parts them."""
    ranked = sorted(filter(math.isfinite, set(numbers)))
    decimals = least
    pairs = [(low, high) for low, high in pairwise(ranked) if high - low > NOISE * max(-low, high)]
    while decimals < MOST_DECIMALS and any(show(a, decimals) == show(b, decimals) for a, b in pairs):
        decimals += 1
    return decimals


def _fraction(size: float, largest_denominator: int, tolerance: float) -> str | None:
    """Tries the convergents of the continued fraction, which are the best fractions for their size."""
    if not 1 / largest_denominator <= size < 1e6:
        return None
    rest, before, denominator = size % 1, 0, 1
    while rest:
        whole, rest = math.floor(1 / rest), 1 / rest % 1
        before, denominator = denominator, whole * denominator + before
        if denominator > largest_denominator:
            break
        numerator = round(size * denominator)
        if abs(numerator / denominator - size) <= tolerance * size:
            return f"{numerator}/{denominator}"
    return None


def _round_half_up(size: float, decimals: int) -> float:
    factor = 10.0**decimals
    return math.floor(size * factor + 0.5) / factor
