"""This module owns the window's open meetings, and looks in on saved ones for their news."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from crokinole.distance.equipment import Equipment
from crokinole.distance.meeting import Meeting
from crokinole.distance.meeting_files import Unsent, has_meeting
from crokinole.distance.opening import resume_meeting
from crokinole.distance.relays import relay_name, with_own_logins
from crokinole.errors import CrokinoleError
from crokinole.messages import and_list, join_text, msg, plural
from crokinole.play.seats import ComputerSeat

# A relay does not say when it has sent all that it kept, so a check ends after this many seconds of quiet.
_QUIET_SECONDS: Final = 1.5
_LONGEST_CHECK: Final = 20.0  # seconds


class Report(NamedTuple):
    """A `Report` is what a check found that the list of games cannot show, and whether it got through."""

    text: str
    has_got_through: bool = True


@dataclass
class _Check:
    """A `_Check` is a meeting that is open only until its news has come."""

    meeting: Meeting
    began: float
    quiet_since: float


class Meetings:
    """`Meetings` ticks every open meeting, whichever screen is on top. It checks saved ones in turn.

    A meeting that the player has stepped away from stays open for as long as it has something unsent.
    """

    def __init__(self, equipment: Equipment) -> None:
        self.equipment = equipment
        self.reports: dict[str, Report] = {}  # by code, of the meetings in the latest round of checks
        self.to_check: list[str] = []  # codes, with that of the check under way first
        self.leaving: set[str] = set()  # those of them that are left for good once they are checked
        self._open: dict[str, Meeting] = {}
        self._check: _Check | None = None

    @property
    def is_any_open(self) -> bool:
        """Return whether a message may arrive at any moment."""
        return any(not meeting.closed for meeting in self._open.values())

    @property
    def unsent(self) -> Unsent:
        """Return something that an open meeting is still trying to send, or else ""."""
        return next((one.unsent for one in self._open.values() if one.unsent and not one.closed), "")

    def is_open(self, code: str) -> bool:
        """Return whether the meeting with this code is connected, or is trying to connect."""
        return code in self._open and not self._open[code].closed

    def add(self, meeting: Meeting) -> Meeting:
        """Tick a meeting from now until it is closed, and return it."""
        self._open[meeting.code] = meeting
        return meeting

    def resume(self, code: str, relays: Sequence[str]) -> Meeting:
        """Return a saved meeting, open for play through these relays. May raise BadInput.

        One that is being checked is taken over as it stands.
        """
        self._drop_check(code)
        self.reports.pop(code, None)
        meeting = self._open.get(code)
        if not meeting or meeting.closed:
            return self.add(resume_meeting(code, self.equipment, relays))
        if meeting.relays != (wanted := with_own_logins(relays, meeting.relays)):
            meeting.use_relays(wanted)
        meeting.attending = True
        return meeting

    def check(self, codes: Iterable[str]) -> None:
        """Connect to each of these meetings for its news, without being seen as there.

        They take turns, so that a relay gets no more messages than from one game.
        """
        if not self.to_check:
            self.reports = {}
        self.to_check += [code for code in codes if code not in self.to_check]

    def leave(self, code: str) -> None:
        """Leave a saved meeting for good, as soon as it has connected to tell the other homes."""
        self.leaving.add(code)
        self.check([code])

    def tick(self, seconds: float) -> bool:
        """Tick the open meetings, and go on with the checks. Return whether anything changed."""
        self._open = {code: meeting for code, meeting in self._open.items() if not meeting.closed}
        changed = [code for code, meeting in self._open.items() if meeting.tick(seconds)]
        for code, meeting in self._open.items():
            if not (meeting.attending or meeting.unsent or code in self.to_check):
                meeting.close()
        if self._check:
            self._follow_check(self._check, self._check.meeting.code in changed)
        elif self.to_check:
            self._begin_check(self.to_check[0])
        return bool(changed)

    def close(self) -> None:
        """Close every meeting. That forfeits nothing, but one that the player chose to leave is left."""
        while self.leaving:
            if self._check:
                self._end_check(self._check.meeting)
            else:
                self._begin_check(next(iter(self.leaving)))
        for meeting in self._open.values():
            meeting.close()

    def _begin_check(self, code: str) -> None:
        """Open a meeting for its check, or report why it cannot be opened."""
        if self.is_open(code) and self._open[code].attending:
            self._drop_check(code)
            return
        try:
            meeting = (
                self._open[code] if self.is_open(code) else self.add(resume_meeting(code, self.equipment))
            )
        except CrokinoleError as error:
            self.reports[code] = Report(str(error), has_got_through=False)
            self._drop_check(code)
        else:
            meeting.attending, now = False, self.equipment.clock()
            self._check = _Check(meeting, now, now)

    def _follow_check(self, check: _Check, has_changed: bool) -> None:
        """End a check once all has been quiet, or every relay is down, or it has taken too long."""
        meeting, now = check.meeting, self.equipment.clock()
        states = {relay.state for relay in meeting.relay_statuses}
        if has_changed or "up" not in states:
            check.quiet_since = now
        is_busy = meeting.code not in self.leaving and (_is_computer_due(meeting) or not meeting.can_close)
        is_done = now - check.quiet_since >= _QUIET_SECONDS and not is_busy
        if is_done or states == {"down"} or now - check.began > _LONGEST_CHECK:
            self._end_check(meeting)

    def _end_check(self, meeting: Meeting) -> None:
        """Close or leave the meeting that was being checked, and keep its report."""
        is_connected = any(relay.state == "up" for relay in meeting.relay_statuses)
        if meeting.code not in self.leaving:
            text = _news_of(meeting) if is_connected else unreachable_text(meeting)
            meeting.step_away()
        else:
            meeting.leave()
            text = msg("That game is off your list.")
            if not (is_connected or meeting.is_watcher or meeting.is_over):
                untold = msg("Your friends have not been told, so tell them yourself.")
                text = join_text(" ", [text, unreachable_text(meeting), untold])
        # A game that was refused is forgotten, and so its reason must stand alone.
        self.reports[meeting.code] = Report(text, is_connected or not has_meeting(meeting.code))
        self._drop_check(meeting.code)

    def _drop_check(self, code: str) -> None:
        """Take a meeting off the list of those to check. If it is open, it stays so."""
        self.to_check = [other for other in self.to_check if other != code]
        self.leaving.discard(code)
        if self._check and self._check.meeting.code == code:
            self._check = None


def unreachable_text(meeting: Meeting) -> str:
    """Return the sentences which say that a meeting's relays cannot be reached, or want a password."""
    statuses = meeting.relay_statuses
    names = [relay_name(status.address) for status in statuses if not status.wants_login]
    unreachable = plural(
        "The relay {relays} cannot be reached.",
        "The relays {relays} cannot be reached.",
        len(names),
        relays=and_list(names),
    )
    refusals = [status.reason for status in statuses if status.wants_login]
    return join_text(" ", [unreachable if names else "", *refusals])


def _is_computer_due(meeting: Meeting) -> bool:
    """Return whether the friends are waiting for a move by one of this home's computers."""
    if meeting.phase != "playing":
        return False
    live = meeting.games[-1]
    return bool(live.seat and not live.fault and isinstance(live.seats[live.seat], ComputerSeat))


def _news_of(meeting: Meeting) -> str:
    """Return sentences on whatever in a meeting needs the player, other than their turn."""
    sentences = [meeting.reason, *(mismatch.text for mismatch in meeting.mismatches)]
    if names := [caller.name for caller in meeting.lobby.callers]:
        asking = plural("{names} asks to play.", "{names} ask to play.", len(names), names=and_list(names))
        sentences.append(asking)
    if offer := meeting.offers.asked:
        sentences.append(msg("{name} has a question for you.", name=offer.name))
    return join_text(" ", sentences)
