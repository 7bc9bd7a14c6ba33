"""New game's advice on making it even: an opponent as strong as the player, or a handicap."""

from functools import partial
from statistics import fmean

from crokinole.app.menus.plan import Plan
from crokinole.app.preferences import Preferences
from crokinole.app.ui.rows import Button, Row
from crokinole.club.ratings import Rated, even_opponent, extra_discs, latest
from crokinole.files.text import folded
from crokinole.play.match import two_sided
from crokinole.play.record import HUMAN
from crokinole.play.wording import counted
from crokinole.players.opponents import opponents


def even_rows(plan: Plan, preferences: Preferences, rated: dict[str, list[Rated]]) -> list[Row]:
    """Nothing, until every person who plays has a rating."""
    state = plan.state
    if not (state and two_sided(state) and len(state.seats) == 2):
        return []
    names = {seat: preferences.player(seat).name for seat in state.seats if plan.levels[seat] == HUMAN}
    if not names or any(folded(it) not in rated for it in names.values()):
        return []
    strength = [
        latest(rated, names[it]).mean if it in names else opponents()[plan.levels[it]].rating
        for it in state.seats
    ]
    weaker, rows = strength.index(min(strength)), list[Row]()
    for seat in state.seats.keys() - names:
        even = even_opponent(fmean(latest(rated, it).mean for it in names.values()))
        if even != plan.levels[seat]:
            label, choose = (
                f"An even opponent: {opponents()[even].title}",
                partial(plan.levels.__setitem__, seat, even),
            )
            rows.append(Button(label, choose, help="The nearest to your rating."))
    extra, discs = extra_discs(min(strength), max(strength)), len(state.discs) // 2
    if extra and discs > extra and plan.rules.options.get("discs_by_side") == []:
        split = [discs if side == weaker else discs - extra for side in (0, 1)]
        seat = [*state.seats][1 - weaker]
        stronger = names.get(seat) or opponents()[plan.levels[seat]].title
        give = partial(plan.change, plan.rules.game, "discs_by_side", split)
        about = "It should make the game about even. A game with a handicap is not rated."
        rows.append(Button(f"A handicap: {stronger} has {counted(extra, 'disc')} fewer", give, help=about))
    return rows
