"""This module draws a trophy, and says which ones a game has just earned."""

from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from crokinole.app.preferences import Preferences
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.cabinet import Cabinet
from crokinole.club.shapes import arc, block, inked, line, oval, patch, placed, star
from crokinole.files.text import folded
from crokinole.look import Drawing, Trophy
from crokinole.play.record import Record
from crokinole.play.wording import player_name
from crokinole.storage.history import History


class _Metal(NamedTuple):
    """A `_Metal` is the colours of a metal in the light, by itself and in the shade."""

    light: str
    plain: str
    shade: str


_GOLD: Final = _Metal("#fff0b0", "#f2be45", "#bf8420")
_SILVER: Final = _Metal("#ffffff", "#d3d9e2", "#929caf")
_BRONZE: Final = _Metal("#f7c595", "#d38a4a", "#995626")
_SILHOUETTE: Final = "#150d08"
_UNEARNED_EMBLEM: Final = "#6b513b"


def _plinth(metal: _Metal) -> Drawing:
    """Return the block of walnut that a trophy stands on, with its name plate."""
    return (
        block(-36, -92, 36, -72, "#8a5430"),
        block(18, -92, 36, -72, "#6e4023"),
        block(-44, -100, 44, -91, "#4f2c17"),
        block(-17, -86, 17, -78, metal.plain),
    )


def _cup(metal: _Metal, enamel: str) -> Drawing:
    """Return a cup with two handles, and an enamel roundel for an emblem."""
    return (
        line(*arc(-56, 46, 29, 27, 80, 280), width=9, colour=metal.shade),
        line(*arc(56, 46, 29, 27, 100, -100), width=9, colour=metal.shade),
        patch(-7, -20, 7, -20, 9, -56, 28, -72, -28, -72, -9, -56, colour=metal.shade),
        patch(-7, -20, 1, -20, 1, -56, 6, -72, -28, -72, -9, -56, colour=metal.plain),
        patch(-60, 86, *arc(0, 50, 60, 82, 180, 360), 60, 86, colour=metal.shade),
        patch(
            -60, 86, *arc(0, 50, 60, 82, 180, 270), *arc(0, 50, 48, 82, 270, 360), 48, 86, colour=metal.plain
        ),
        line(-51, 72, *arc(0, 50, 51, 70, 180, 205), width=5, colour=metal.light),
        line(-62, 88, 62, 88, width=10, colour=metal.light),
        line(-12, -42, 12, -42, width=9, colour=metal.light),
        oval(0, 32, 43, colour=metal.shade),
        oval(0, 32, 39, colour=enamel),
    )


def _medal(metal: _Metal, enamel: str) -> Drawing:
    """Return a fluted medal on a stand, with two ribbons."""
    return (
        block(-6, -72, 6, -20, metal.shade),
        patch(-40, 0, -64, -58, -42, -53, -30, -72, -8, -14, colour=enamel),
        patch(40, 0, 64, -58, 42, -53, 30, -72, 8, -14, colour=enamel),
        star(2, 30, 66, metal.shade, 18, 0.86),
        star(0, 32, 64, metal.plain, 18, 0.86),
        line(*arc(0, 32, 49, 49, 100, 190), width=5, colour=metal.light),
        oval(0, 32, 43, colour=metal.shade),
        oval(0, 32, 39, colour=enamel),
    )


def _shield(metal: _Metal, enamel: str) -> Drawing:
    """Return an enamelled shield on a stand."""
    right = [0, 94, 28, 83, 60, 81, *arc(-30, 34, 90, 96, 0, -70.5)]
    outline = [*right, *(n for x, y in zip(right[-2::-2], right[::-2], strict=True) for n in (-x, y))]
    return (
        patch(-6, -40, 6, -40, 8, -62, 24, -72, -24, -72, -8, -62, colour=metal.shade),
        patch(*outline, colour=metal.plain),
        patch(*right, colour=metal.shade),
        line(-55, 76, -55, 30, width=4, colour=metal.light),
        *placed([patch(*outline, colour=enamel)], 0, 4.5, 0.82),
    )


_Shape = Callable[[_Metal, str], Drawing]
_LOOKS: Final[dict[str, tuple[_Shape, _Metal, str]]] = {
    "take-out": (_medal, _BRONZE, "#a8322a"),
    "twenty": (_medal, _SILVER, "#25569c"),
    "win": (_shield, _GOLD, "#1f7a4a"),
    "hide": (_shield, _SILVER, "#3a3680"),
    "ricochet": (_cup, _SILVER, "#177585"),
    "double": (_cup, _BRONZE, "#9c2540"),
    "off-a-post": (_shield, _BRONZE, "#25569c"),
    "hat-trick": (_medal, _GOLD, "#6a2f8f"),
    "giant": (_cup, _GOLD, "#a8322a"),
}
_FINISHES: Final = ((_SILVER, "#9c2540"), (_GOLD, "#1f3566"), (_BRONZE, "#3f6b24"), (_SILVER, "#6a2f8f"))


def _look(name: str) -> tuple[_Shape, _Metal, str]:
    """Return a trophy's shape, metal and enamel. Those of a variant's trophy follow from its name."""
    letters = name.encode()
    return _LOOKS.get(name) or ((_shield, _cup, _medal)[letters[0] % 3], *_FINISHES[sum(letters) % 4])


@cache
def _picture(trophy: Trophy, is_earned: bool) -> Drawing:
    """Return the drawing of a trophy, or of its silhouette."""
    shape, metal, enamel = _look(trophy.name)
    body, emblem = (*shape(metal, enamel), *_plinth(metal)), placed(trophy.emblem, 0, 32, 0.5)
    if is_earned:
        return *body, *inked(emblem, "#fff6dd")
    return *inked(body, _SILHOUETTE), *inked(emblem, _UNEARNED_EMBLEM)


def draw_trophy(canvas: Canvas, rect: Rect, trophy: Trophy, is_earned: bool = True) -> None:
    """Draw a trophy standing on the bottom edge of the square `rect`, as a silhouette until it is earned."""
    canvas.picture(rect, _picture(trophy, is_earned), None, 0)


class NewTrophy(NamedTuple):
    """A `NewTrophy` is a trophy that the person at `seat`, who is called `whose`, has just earned."""

    seat: str
    whose: str
    trophy: Trophy

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the trophy in the square `rect`."""
        draw_trophy(canvas, rect, self.trophy)


def new_trophies(
    record: Record, registry: PluginRegistry, history: History, preferences: Preferences
) -> list[NewTrophy]:
    """Keep the trophies that a game earned, and return those that their owners did not have before it.

    The `history` must have been refreshed, or what was done in earlier games would seem new.
    """
    cabinet, people = Cabinet(registry, preferences.people), preferences.people
    seats = {
        folded(people.identify(record.players[seat], record.started).name): seat
        for seat in reversed(record.people_here)
    }
    return [
        NewTrophy(seat, player_name(record, seat), cabinet.trophies[award.trophy])
        for award in cabinet.newly_earned(record, history.by_last_played)
        if (seat := seats.get(folded(award.name)))
    ]
