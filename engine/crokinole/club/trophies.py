"""This module lists the trophies: the engine's own, and those that variants bring."""

from contextlib import suppress
from typing import Final

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import make_options
from crokinole.club.shapes import arc, line, oval, patch, star
from crokinole.errors import CrokinoleError
from crokinole.look import Trophy
from crokinole.messages import msg
from crokinole.rules.referee import Referee

_TWENTY: Final = (
    line(*arc(-29, 14, 19, 19, 170, -40), -48, -32, -10, -32, width=13),
    line(*arc(29, 0, 20, 33), width=13),
)
_BURST: Final = (star(0, 0, 68, tips=8, waist=0.5),)
_CUP: Final = (
    patch(-30, 46, *arc(0, 26, 30, 40, 180, 360), 30, 46, rounded=5),
    line(*arc(-34, 20, 17, 17, 90, 290), width=8),
    line(*arc(34, 20, 17, 17, 90, -110), width=8),
    line(0, -10, 0, -40, width=12),
    line(-22, -46, 22, -46, width=14),
)
_MOON: Final = (patch(*arc(0, 0, 58, 58, 75, 335), *arc(26, 15, 43, 43, 303, 107)), star(30, 18, 24))
_BOLT: Final = (patch(20, 64, -36, -8, -4, -8, -18, -64, 38, 14, 6, 14, rounded=4),)
_REBOUND: Final = (
    line(-46, -44, 14, -4, -20, 24, width=13),
    patch(-48, 47, -36, 4, -3, 44, rounded=3),
    line(40, -34, 40, 30, width=20),
)
_CHERRIES: Final = (
    oval(-28, -24, 24),
    oval(28, -30, 24),
    line(-26, -4, -14, 26, 8, 50, 20, 22, 27, -10, width=8),
    patch(*arc(26, 48, 20, 9), rounded=2),
)
_TOP_HAT: Final = (
    patch(-32, 46, 32, 46, 27, 0, -27, 0, rounded=7),
    line(-52, -24, -34, -32, 34, -32, 52, -24, width=14),
    patch(-28, -17, 28, -17, 28, -30, -28, -30),
)
_CROWN: Final = (
    patch(-40, -18, -50, 28, -22, 6, 0, 42, 22, 6, 50, 28, 40, -18, rounded=4),
    line(-37, -36, 37, -36, width=13),
    *(oval(x, y, 9) for x, y in ((-51, 34), (0, 50), (51, 34))),
)

# `play/feats.py` finds these by their names.
OWN_TROPHIES: Final = {
    trophy.name: trophy
    for trophy in (
        Trophy("take-out", msg("Take-out"), msg("Knock an opposing disc off the board."), _BURST),
        Trophy("twenty", msg("Twenty"), msg("Sink a 20."), _TWENTY),
        Trophy("win", msg("Winner"), msg("Win a game."), _CUP),
        Trophy("hide", msg("Hideaway"), msg("Leave your disc hidden behind posts or discs."), _MOON),
        Trophy("ricochet", msg("Ricochet 20"), msg("Glance off a disc or a post, into the hole."), _BOLT),
        Trophy("double", msg("Double"), msg("Knock off two opposing discs with one shot."), _CHERRIES),
        Trophy("off-a-post", msg("Off a post"), msg("Hit a post first, and then knock an opposing disc off."),
               _REBOUND),
        Trophy("hat-trick", msg("Hat trick"), msg("Sink a 20 with each of three shots in a row."), _TOP_HAT),
        Trophy("giant", msg("Giant beater"), msg("Beat the owl, the computer's Champion."), _CROWN),
    )
}  # fmt: skip


def brought_trophies(registry: PluginRegistry) -> dict[str, dict[str, Trophy]]:
    """Return the trophies of each variant that has any, by the variant's name and then by their ids.

    A variant that fails to list them brings none.
    """
    brought = {}
    for name, variant in (registry.games | registry.modifiers).items():
        with suppress(CrokinoleError):
            if hasattr(variant.options, "list_trophies"):
                trophies = Referee({name: make_options(variant, {})}).trophies()
                brought[name] = {trophy_id(name, trophy.name): trophy for trophy in trophies}
    return brought


def trophy_id(variant: str, name: str) -> str:
    """Return the id of a variant's trophy. That of one of the engine's own is just its name."""
    return f"{variant}/{name}"
