"""This module has New game's offers that make a game even: an opponent as strong, or a handicap."""

from functools import partial

from crokinole.app.menus.plan import Plan
from crokinole.app.preferences import Preferences
from crokinole.app.ui.rows import Button, Row
from crokinole.club.ratings import Rated, even_opponent, extra_discs, latest
from crokinole.files.text import folded
from crokinole.messages import msg, plural
from crokinole.play.match import is_two_sided
from crokinole.play.record import HUMAN
from crokinole.play.wording import level_name
from crokinole.players.opponents import opponents


def balancing_rows(plan: Plan, preferences: Preferences, rated: dict[str, list[Rated]]) -> list[Row]:
    """Return buttons that balance a two-player game, by a matched computer opponent or a handicap.

    There are none unless every player has a rating, which no bot has, nor a friend who has yet to join.
    """
    state = plan.state
    if plan.friends or not (state and is_two_sided(state) and len(state.seats) == 2):
        return []
    people = {seat: preferences.player(seat).name for seat in state.seats if plan.levels[seat] == HUMAN}
    has_a_bot = any(plan.levels[seat] in plan.registry.bots for seat in state.seats)
    if has_a_bot or not people or any(folded(name) not in rated for name in people.values()):
        return []
    strengths = {
        seat: latest(rated, people[seat]).mean if seat in people else opponents()[plan.levels[seat]].rating
        for seat in state.seats
    }
    names = {seat: people.get(seat) or level_name(plan.levels[seat]) for seat in state.seats}
    return [*_opponent_rows(plan, strengths), *_handicap_rows(plan, strengths, names, len(state.discs) // 2)]


def _opponent_rows(plan: Plan, strengths: dict[str, float]) -> list[Row]:
    """Return a button that swaps the computer opponent for the one nearest to the person's rating.

    The list is empty if that one is seated already, or no computer plays.
    """
    rows: list[Row] = []
    for seat, other in zip(strengths, reversed(strengths), strict=True):
        even = even_opponent(strengths[other])
        if plan.levels[seat] not in (HUMAN, even):
            label = msg("An even opponent: {computer}", computer=level_name(even))
            choose = partial(plan.give_seat, seat, even)
            rows.append(Button(label, choose, help=msg("The nearest to your rating.")))
    return rows


def _handicap_rows(plan: Plan, strengths: dict[str, float], names: dict[str, str], discs: int) -> list[Row]:
    """Return a button that evens the game by giving the stronger player fewer than the usual `discs`.

    The list is empty if no handicap fits, or the rules have one already or allow none.
    """
    weaker, stronger = sorted(strengths, key=strengths.__getitem__)
    fewer = extra_discs(strengths[weaker], strengths[stronger])
    if not (0 < fewer < discs and plan.rules.options.get("discs_by_side") == []):
        return []
    by_side = [discs if seat == weaker else discs - fewer for seat in strengths]
    label = plural(
        "A handicap: {name} has {count} disc fewer",
        "A handicap: {name} has {count} discs fewer",
        fewer,
        name=names[stronger],
    )
    about = msg("It should make the game about even. A game with a handicap is not rated.")
    return [Button(label, partial(plan.change, plan.rules.game, "discs_by_side", by_side), help=about)]
