"""Reads arms, from JSON or from the lists that `arm_text.py` finds in text."""

from fractions import Fraction
from typing import Any

from plystep.bandits.arm_text import FORM, MOST_ARMS, MOST_PAYOUTS, find_arms
from plystep.errors import InputError
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.text.source import Source
from plystep.text.words import is_list, number, probability
from plystep.values import as_fraction, show

# Each payout with its probability.
Arm = list[tuple[Fraction, float]]

LARGEST_PAYOUT = 1e9


def read_arms(given: Any, limits: Limits = DEFAULT_LIMITS) -> list[Arm]:
    """From a `Source` or JSON."""
    written = find_arms(given, limits) if isinstance(given, Source) else given
    if not is_list(written) or not 2 <= len(written) <= MOST_ARMS:
        raise InputError(f"Give from 2 to {MOST_ARMS} arms. {FORM}")
    return [_arm(each, index + 1) for index, each in enumerate(written)]


def mean_of(arm: Arm) -> float:
    return float(sum(p * as_fraction(payout) for p, payout in arm))


def _arm(written: Any, ordinal: int) -> Arm:
    if not is_list(written):
        chance = as_fraction(probability(written))
        return [(chance, 1), (1 - chance, 0)]
    if not 1 <= len(written) <= MOST_PAYOUTS or not all(
        isinstance(each, dict) and each.keys() == {"p", "payout"} for each in written
    ):
        raise InputError(
            f"Arm {ordinal} must list from 1 to {MOST_PAYOUTS} outcomes, each with a p and a payout."
        )
    arm = [(as_fraction(probability(each["p"])), number(each["payout"])) for each in written]
    at, total = getattr(written[0]["p"], "at", None), sum((p for p, _ in arm), Fraction(0))
    if abs(float(total) - 1) > 1e-6:
        raise InputError(f"The probabilities of arm {ordinal} add up to {show(float(total))}, not 1.", at=at)
    if any(abs(payout) > LARGEST_PAYOUT for _, payout in arm):
        raise InputError(f"A payout of arm {ordinal} is larger than {LARGEST_PAYOUT:,.0f}, the limit.", at=at)
    return [(p / total, payout) for p, payout in arm]
