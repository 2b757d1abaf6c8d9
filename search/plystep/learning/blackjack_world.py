"""Simplified blackjack: hit or stick, an endless deck, aces count 1, and the dealer sticks on 17."""

from functools import cache

from plystep.learning.world import Outcome, World

CARDS = {card: (4 if card == 10 else 1) / 13 for card in range(1, 11)}
TOTALS = range(21, 11, -1)  # below 12 a hit cannot bust, so there is nothing to decide


@cache
def dealer_ends(total: int) -> dict[int, float]:
    """The chance of each total that the dealer ends on. A bust is 0."""
    if total >= 17:
        return {total if total <= 21 else 0: 1}
    ends: dict[int, float] = {}
    for card, p in CARDS.items():
        for end, chance in dealer_ends(total + card).items():
            ends[end] = ends.get(end, 0) + p * chance
    return ends


def blackjack_world() -> World:
    hands = [(total, shown) for total in TOTALS for shown in CARDS]
    state_of = {hand: state for state, hand in enumerate(hands)}

    def actions(total: int, shown: int) -> dict[str, list[Outcome]]:
        hit = [
            Outcome(p, state_of.get((total + card, shown)), -(total + card > 21)) for card, p in CARDS.items()
        ]
        stick = [Outcome(p, None, (total > end) - (total < end)) for end, p in dealer_ends(shown).items()]
        return {"stick": stick, "hit": hit}

    return World(
        names=[f"{total}v{shown}" for total, shown in hands],
        model=[actions(*hand) for hand in hands],
        columns=len(CARDS),
        cells=list(range(len(hands))),
        features=[(1, (total - 12) / 9, shown / 10) for total, shown in hands],
        feature_names=("1", "hand", "dealer"),
        across=[str(card) for card in CARDS],
        down=[str(total) for total in TOTALS],
    )
