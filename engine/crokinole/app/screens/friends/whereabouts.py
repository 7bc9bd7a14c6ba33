"""This module says who is at their screen in a game between homes."""

from dataclasses import replace

from crokinole.app.table.stage import Banner
from crokinole.app.ui import style
from crokinole.distance.meeting import Meeting
from crokinole.messages import and_list, join_text, msg, plural
from crokinole.play.record import Record
from crokinole.play.wording import player_name


def is_connected(meeting: Meeting) -> bool:
    """Return whether any of a meeting's relays is up."""
    return any(status.state == "up" for status in meeting.relay_statuses)


def presence_in(meeting: Meeting, record: Record) -> dict[str, bool]:
    """Return whether each player of another home is there, by seat. With no relay, nobody can tell."""
    if not is_connected(meeting):
        return {}
    return {seat: meeting.is_there(seat) for seat, player in record.players.items() if player.elsewhere}


def with_whereabouts(banner: Banner, meeting: Meeting, record: Record, awaited: str) -> Banner:
    """Return the banner of the move that is due from `awaited`, with whether the others are there."""
    presence, name = presence_in(meeting, record), player_name(record, awaited)
    if not record.players[awaited].elsewhere:
        away = [player_name(record, seat) for seat in record.people if presence.get(seat) is False]
        later = plural(
            "{names} is away, and will see this later.",
            "{names} are away, and will see this later.",
            len(away),
            names=and_list(away),
        )
        return replace(banner, small_print=later if away else "")
    if awaited not in presence:
        return replace(banner, small_print=msg("Waiting for a relay…"))
    if presence[awaited]:
        there = msg("{name} is at the table.", name=name) if awaited in record.people else ""
        return replace(banner, small_print=there)
    absence = msg("{name} is away.", name=name)
    if awaited not in record.people:
        absence = msg("{name} plays in the home of a friend who is away.", name=name)
    kept = msg("The game is kept, so you may close it and come back later.") if meeting.can_close else ""
    return replace(banner, detail=join_text(" ", [absence, kept]), detail_colour=style.GOLD)
