"""This module has the score cards of Zombies, which say only how the night stands."""

from crokinole import Card, Messages, State
from crokinole_zombies.horde import HEROES

words = Messages(__name__)


def night_card(state: State, card: Card) -> Card:
    """Return a side's usual `card` with only its tally tonight and, for the heroes, how many are left.

    The usual card is the starting point because its tally is the referee's, which a modifier may change. A
    card that a modifier has made is left alone.
    """
    counts = [len(state.discs_at(place, card.side)) for place in ("hand", "gutter", "bowl")]
    figures = [figure for figure, _ in card.facts]
    if figures[:-1] != counts:
        return card
    facts: list[tuple[int | str, str]] = []
    if card.side == HEROES:
        left = sum(disc.side == HEROES and disc.place != "gutter" for disc in state.discs)
        facts.append((left, words.plural("hero", "heroes", left)))
    if figures[-1]:
        facts.append((words.msg("worth {tally}", tally=figures[-1]), words.msg("tonight")))
    return Card(card.side, card.score, tuple(facts))
