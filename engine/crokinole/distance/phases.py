"""This module says what stage a meeting is at, for its screens and for the list of games under way."""

from datetime import datetime
from typing import Literal, NamedTuple

from crokinole.distance.company import Company
from crokinole.distance.lobby import Lobby, name_of_seats
from crokinole.distance.meeting_files import Status, Summary, Unsent
from crokinole.distance.relays import without_logins
from crokinole.distance.rules_words import RulesWords
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.distance.series import Series
from crokinole.messages import and_list, join_text, msg, plural
from crokinole.play.wording import player_name

PhaseName = Literal["looking", "waiting", "mismatch", "refused", "playing", "stopped"]


class Phase(NamedTuple):
    """A `Phase` is a meeting's stage, with the reason if this home is refused or the game has stopped."""

    name: PhaseName
    reason: str = ""


def phase_of(
    saved: SavedMeeting, lobby: Lobby, company: Company, series: Series | None, has_mismatches: bool
) -> Phase:
    """Return the stage that a meeting is at."""
    if saved.ending:
        return Phase("stopped", _why_stopped(saved))
    if reason := _why_refused(saved, lobby, company):
        return Phase("refused", reason)
    if (left := company.who_left) and not (series and series.is_over and not series.is_game_due):
        text = plural(
            "{names} has left this game.", "{names} have left this game.", len(left), names=and_list(left)
        )
        return Phase("stopped", text)
    if has_mismatches:
        return Phase("mismatch")
    if series and series.games:
        return Phase("playing")
    return Phase("waiting" if lobby.plan else "looking")


def _why_stopped(saved: SavedMeeting) -> str:
    """Return the sentences on why a meeting has stopped for good."""
    if saved.ending == "left":
        return msg("You have left this game.")
    if saved.ending == "too-large":
        return msg("The game has stopped, since one of its steps is too large to be sent.")
    disagree = msg("The game has stopped, since this computer and a friend's disagree about what happened.")
    return join_text(" ", [disagree, saved.ending_detail])


def _why_refused(saved: SavedMeeting, lobby: Lobby, company: Company) -> str:
    """Return a sentence on why the host does not let this home in, or "" if the host does or may yet."""
    host = lobby.host_name
    if lobby.is_host or not host:
        return ""
    if company.who_left and not saved.log and not company.heard(0).have:
        return msg("{name} has called this game off.", name=host)
    if not saved.players:
        return "" if lobby.allows_watchers else msg("{name} has not allowed anybody to watch.", name=host)
    if lobby.is_admitted or saved.log:
        return ""
    if lobby.is_turned_away:
        return msg("{name} has not given you a seat.", name=host)
    if len(saved.players) > len(lobby.open_seats):
        return msg("There are not enough free seats.") if lobby.open_seats else msg("Every seat is taken.")
    return ""


def unsent_in(saved: SavedMeeting, phase: Phase) -> Unsent:
    """Return what this home has done that has reached no relay, unless nobody can be waiting for it."""
    return "" if saved.ending or phase.name in ("refused", "stopped") else saved.unsent


def summary_of(
    saved: SavedMeeting,
    lobby: Lobby,
    series: Series | None,
    phase: Phase,
    is_settled: bool,
    rules: RulesWords,
) -> Summary:
    """Return what the list of games under way shows of a meeting."""
    before, plan = saved.summary, lobby.plan
    players = plan.players if plan else {}
    others = [
        name_of_seats(players, [seat])
        for seat, player in players.items()
        if player.elsewhere and seat not in lobby.open_seats
    ]
    status: Status = "inviting" if lobby.is_host else "asking"
    whose_turn, unseen = "", 0
    if series and series.games:
        live, unseen = series.games[-1], sum(live.step - live.shown for live in series.games)
        others = [player_name(series.record, seat) for seat in live.seats if seat not in series.own_seats]
        whose_turn = player_name(series.record, live.seat) if live.seat else ""
        is_mine = series.writer == series.own_home and not series.record.over
        status = "watching" if not saved.players else "your-turn" if is_mine else "their-turn"
        if series.record.over and not series.is_game_due:
            status = "over"
    elif before and saved.log:  # its games cannot be opened for now
        status, whose_turn, unseen = before.status, before.whose_turn, before.unseen
        others = list(before.names)
    if phase.name == "stopped" or (phase.name == "refused" and saved.log):
        status = "stopped"
    is_seen = not unseen or not any(live.local_seats for live in series.games) if series else False
    is_shut_out = phase.name == "refused" and not saved.log  # closing forgets it, but a killed program cannot
    return Summary(
        saved.keys.code,
        without_logins(saved.relays),
        rules.title,
        tuple(others),
        status,
        whose_turn,
        unseen,
        before.moved if before and saved.moved_at == len(saved.log) else datetime.now().astimezone(),
        changes=rules.changes,
        is_done_with=(status == "stopped" and saved.has_seen_stop)
        or saved.ending == "left"
        or is_shut_out
        or (status == "over" and is_seen and is_settled),
        unsent=unsent_in(saved, phase),
    )
