"""This module starts a newcomer's first game, without the pages of New game."""

from crokinole.app.menus.plan import Plan
from crokinole.app.preferences import Preferences
from crokinole.catalogue.library import listings
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.play.game import Game
from crokinole.play.record import HUMAN
from crokinole.storage.last_plan import keep_plan


def quick_game(registry: PluginRegistry, preferences: Preferences, level: str) -> Game:
    """Return a game of the first listed kind, with a person at south and the computer at `level` elsewhere.

    New game then offers the same set-up. Raise CrokinoleError if no game can be played.
    """
    listing = next(iter(listings(registry)), None)
    if not listing:
        raise BadInput(msg("No game is switched on. See Variants, under More."))
    plan = Plan(registry)
    plan.choose(listing)
    plan.levels = dict.fromkeys(plan.levels, level) | {"south": HUMAN}
    game = plan.start(preferences.player)
    keep_plan(plan.to_keep(preferences.claims))
    return game
