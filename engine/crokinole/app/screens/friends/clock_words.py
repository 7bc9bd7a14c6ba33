"""This module tells of a shot clock that the player cannot see: under a menu, or in a friend's home."""

import math

from crokinole.app.aiming import Aiming
from crokinole.app.screens.friends.chatter import spoken
from crokinole.app.table.stage import Stage
from crokinole.messages import msg, plural
from crokinole.play.live_game import LiveGame
from crokinole.play.wording import player_name
from crokinole.shots import start_point
from crokinole.steps import ShotOutcome


def clock_text(stage: Stage, aiming: Aiming, seconds_at_line: float) -> str:
    """Return the sentence which says that the shooter's clock is running, with any time that is left."""
    limit = stage.referee.limits(stage.state, aiming.stance.pick.seat, aiming.stance.start).seconds
    if limit == math.inf:
        return msg("Your clock is running, even in this menu.")
    return plural(
        "Your clock is running: {count} second left.",
        "Your clock is running: {count} seconds left.",
        max(math.ceil(limit - seconds_at_line), 0),
    )


def timeouts(live: LiveGame) -> list[str]:
    """Return the ruling on each shot of a person here whose time ran out, and that is yet to be shown."""
    rulings = []
    for entry in live.unshown:
        shot, ruling = entry.outcome, entry.ruling
        if ruling and isinstance(shot, ShotOutcome) and shot.forfeited and shot.seat in live.local_seats:
            name = player_name(live.game.record, shot.seat)
            rulings.append(spoken(name, ruling.reason) if len(live.local_seats) > 1 else ruling.reason)
    return rulings


def timed_shot_text(stage: Stage, seat: str) -> str:
    """Return the sentence which says that the rules limit the time of a seat's shot, or "" if they do not."""
    limit = stage.referee.limits(stage.state, seat, start_point(seat, 0, 0, stage.state.board)).seconds
    return msg("This shot is timed.") if limit < math.inf else ""
