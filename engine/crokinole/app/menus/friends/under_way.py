"""This module puts a game under way into words, for the main menu and for the list of such games."""

from datetime import datetime, timedelta
from typing import Final

from crokinole.distance.meeting_files import Summary, Unsent
from crokinole.messages import and_list, join_text, msg, plural

UNSENT: Final[dict[Unsent, str]] = {
    "resignation": msg("Your resignation has not been sent yet"),
    "move": msg("Your move has not been sent yet"),
    "request": msg("Your request has not been sent yet"),
    "answer": msg("Your answer has not been sent yet"),
    "invitation": msg("Your invitation has not been sent yet"),
}


def heading_of(summary: Summary) -> str:
    """Return what a game is called in a list: its rules, and who else is in it."""
    if not summary.title:
        return msg("A friend's game")
    if not summary.names:
        return summary.title
    if summary.status == "watching":
        return msg("{game}, played by {names}", game=summary.title, names=and_list(summary.names))
    return msg("{game} with {names}", game=summary.title, names=and_list(summary.names))


def status_of(summary: Summary, is_just_checked: bool = False) -> str:
    """Return a few words on whose turn it was, or on what else a game waited for, when it was last open.

    A friend may have moved since, so their turn is told as past unless the game `is_just_checked`.
    """
    if summary.unsent:
        return UNSENT[summary.unsent]
    if summary.status == "their-turn" and summary.whose_turn:
        if is_just_checked:
            return msg("{name} is to play", name=summary.whose_turn)
        return msg("Last you looked, {name} was to play", name=summary.whose_turn)
    if summary.status == "over" and summary.unseen:
        return msg("See how it ended")
    return {
        "inviting": msg("Your invitation is open"),
        "asking": msg("Waiting to begin"),
        "your-turn": msg("Your turn"),
        "their-turn": msg("Their turn") if is_just_checked else msg("Last you looked, it was their turn"),
        "watching": msg("You are watching"),
        "over": msg("Finished"),
        "stopped": msg("Stopped"),
    }[summary.status]


def time_ago(then: datetime, now: datetime) -> str:
    """Return how long before `now` something happened, in its largest whole unit."""
    passed = timedelta(seconds=max(now.timestamp() - then.timestamp(), 0))
    if passed.days:
        return plural("{count} day ago", "{count} days ago", passed.days)
    if hours := passed // timedelta(hours=1):
        return plural("{count} hour ago", "{count} hours ago", hours)
    if minutes := passed // timedelta(minutes=1):
        return plural("{count} minute ago", "{count} minutes ago", minutes)
    return msg("just now")


def continue_caption(summary: Summary) -> str:
    """Return the line under the main menu's Continue, when that leads to this game."""
    if summary.unsent or summary.names in ((), (summary.whose_turn,)):
        return status_of(summary)
    return join_text(" · ", [status_of(summary), msg("with {names}", names=and_list(summary.names))])
