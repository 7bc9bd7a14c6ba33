"""This module follows a player up a game's ladder of presets, and counts a daily challenge's streak."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Final, NamedTuple

from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import Preset, game_of, same_rules, with_ring_values
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError
from crokinole.play.record import Record
from crokinole.rules.variant import Variant
from crokinole.storage.past import PastGame

_HEAVY_LOSS_SHARE: Final = 0.25  # a loss is heavy with no more than this share of the points


class Rung(NamedTuple):
    """A `Rung` is one preset on a game's ladder, and whether people have won a game of it."""

    name: str
    preset: Preset
    won: bool


def ladder(game: Variant, registry: PluginRegistry, past: Sequence[PastGame] = ()) -> list[Rung]:
    """Return a game's ladder: its presets from easy to hard, each with whether it was won in `past` games.

    A preset that cannot be read is left out.
    """
    listed, rungs = {listing.name: listing for listing in listings(registry)}, []
    won_presets = [played.preset for played in past if played.won and played.preset]
    for name in game.ladder:
        with suppress(CrokinoleError):
            preset = listed[name].load()
            rungs.append(Rung(name, preset, any(same_rules(won, preset) for won in won_presets)))
    return rungs


def suggested_rung(record: Record, registry: PluginRegistry) -> tuple[Rung, bool] | None:
    """Return the next preset to try on the game's difficulty ladder and whether it is harder, or None.

    That is one step up after a win, and one step down after a heavy loss.
    """
    if record.resigned or not (record.over and record.people_here):
        return None
    rungs, score = ladder(game_of(record.preset, registry), registry), record.state.score
    number = next(
        (number for number, rung in enumerate(rungs) if same_rules(record.preset, rung.preset)), None
    )
    if number is None:
        return None
    if record.won:
        return (rungs[number + 1], True) if number + 1 < len(rungs) else None
    own_points = score[record.start.seats[record.people_here[0]]]
    lost_heavily = record.over.winner is not None and own_points <= _HEAVY_LOSS_SHARE * sum(score)
    return (rungs[number - 1], False) if lost_heavily and number > 0 else None


def streak(daily: Preset, past: Sequence[PastGame], today: date) -> int:
    """Return for how many days in a row, up to today or yesterday, the daily challenge was finished."""
    days, seen = set(), []
    for game in sorted(past, key=lambda game: game.when.timestamp()):
        was_played_out = game.finished and game.digest.resigned is None and not game.was_watched
        is_daily = was_played_out and game.title == daily.title
        # An earlier day's challenge that is played again does not count for today.
        if is_daily and game.preset and (options := with_ring_values(game.preset.options)) not in seen:
            days.add(game.when.date())
            seen.append(options)
    last_day = today if today in days else today - timedelta(1)
    count = 0
    while last_day - timedelta(count) in days:
        count += 1
    return count
