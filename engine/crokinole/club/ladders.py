"""A game's ladder with what has been won of it, and the streak of a daily challenge."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Final, NamedTuple

from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import Preset, same_rules
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError
from crokinole.play.record import Record
from crokinole.storage.past import PastGame

_HEAVY: Final = 0.25  # a loss with no more than this share of the points


class Rung(NamedTuple):
    name: str
    preset: Preset
    won: bool


def ladder(game: str, registry: PluginRegistry, past: Sequence[PastGame] = ()) -> list[Rung]:
    """From easy to hard. A rung that cannot be read is left out."""
    listed, rungs = {it.name: it for it in listings(registry)}, []
    for name in registry.game(game).ladder:
        with suppress(CrokinoleError):
            preset = listed[name].load()
            rungs.append(
                Rung(name, preset, any(it.won and it.preset and same_rules(it.preset, preset) for it in past))
            )
    return rungs


def suggestion(record: Record, registry: PluginRegistry) -> tuple[Rung, bool] | None:
    """The rung below after a heavy loss, or the one above after a win, with whether it is the harder."""
    if not (record.over and record.people):
        return None
    rungs, score = ladder(record.preset.game, registry), record.state.score
    at = next((at for at, rung in enumerate(rungs) if same_rules(record.preset, rung.preset)), None)
    if at is None:
        return None
    if record.won:
        return (rungs[at + 1], True) if at + 1 < len(rungs) else None
    heavy = record.over.winner is not None and score[record.start.seats[record.people[0]]] <= _HEAVY * sum(
        score
    )
    return (rungs[at - 1], False) if heavy and at else None


def streak(daily: Preset, past: Sequence[PastGame], today: date) -> int:
    """The days in a row, up to today or yesterday, on which that day's challenge was played to its end."""
    days, seen = set(), []
    for game in sorted(past, key=lambda it: it.when.timestamp()):
        # An earlier day's challenge that is played again does not count for today.
        if game.finished and game.preset and game.title == daily.title and game.preset.options not in seen:
            days.add(game.when.date())
            seen.append(game.preset.options)
    day, count = today if today in days else today - timedelta(1), 0
    while day - timedelta(count) in days:
        count += 1
    return count
