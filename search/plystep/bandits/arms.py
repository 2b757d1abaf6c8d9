"""Reads arms, from JSON or from text with one arm on each line."""

import re
from fractions import Fraction
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.located import Text, placed
from plystep.text.noise import blank, clean
from plystep.text.numbers import NUMBER
from plystep.text.words import is_list, number, probability
from plystep.values import as_fraction, show

# Each payout with its probability.
Arm = list[tuple[Fraction, float]]

MOST_ARMS = MOST_PAYOUTS = 20
LARGEST_PAYOUT = 1e9
OUTCOME = re.compile(rf"[ \t]*(?P<p>{NUMBER})[ \t]*(?::|->|→)[ \t]*(?P<payout>{NUMBER})[ \t]*(?:[,;]|$)")
CHANCE = re.compile(rf"[ \t\[]*({NUMBER})[ \t\]]*(?:[,;]|$|(?<=[ \t]))")
FORM = "Write an arm as its chance of paying 1, such as 0.7, or as pairs such as 1/3: 2, 2/3: 0."


def read_arms(source: Any) -> list[Arm]:
    written = _from_text(source) if isinstance(source, str) else source
    if not is_list(written) or not 2 <= len(written) <= MOST_ARMS:
        raise InputError(f"Give from 2 to {MOST_ARMS} arms. {FORM}")
    return [_arm(each, index + 1) for index, each in enumerate(written)]


def mean_of(arm: Arm) -> float:
    return float(sum(p * as_fraction(payout) for p, payout in arm))


def _from_text(source: str) -> list[Any]:
    text = re.sub(r"#.*|^[ \t]*(?:arms?[ ]*\d*|[a-z]\w*)[ ]*[:=]", blank, clean(source), flags=re.M | re.I)
    arms: list[Any] = []
    for line in re.finditer(r"\S.*\S|\S", text):
        if comma := re.search(r"(?<![\d./])0,\d", line[0]):
            message = (
                "This could be a decimal comma. Write 0.5, and put a space after a comma between numbers."
            )
            raise InputError(message, at=line.start() + comma.start())
        pattern, at = OUTCOME if re.search(r":|->|→", line[0]) else CHANCE, line.start()
        parts: list[list[Text]] = []
        while at < line.end() and len(parts) <= MOST_PAYOUTS:
            part = pattern.match(text, at, line.end())
            if part is None:
                raise InputError(f"{excerpt(text[at : line.end()].strip())} cannot be read. {FORM}", at=at)
            parts.append(
                [placed(Text(part[group]), part.start(group)) for group in range(1, pattern.groups + 1)]
            )
            at = part.end()
        if pattern is OUTCOME:
            arms.append([{"p": p, "payout": payout} for p, payout in parts])
        else:
            arms += [chance for (chance,) in parts]
        if len(arms) > MOST_ARMS:
            break
    return arms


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
