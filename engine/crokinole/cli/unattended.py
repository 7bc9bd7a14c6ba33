"""This module plays a meeting with no window, for `crokinole host --json` and `crokinole join --json`."""

import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from types import FrameType
from typing import Final

import typer

from crokinole.app.background.thinking import Thinking
from crokinole.app.live_registry import LiveRegistry
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.friend_options import has_person, relays_from_settings
from crokinole.cli.meeting_progress import MeetingProgress, how_to_go_on, introduce_relays, mismatch_lines
from crokinole.cli.printing import say_game, say_json, warn
from crokinole.distance.equipment import Equipment
from crokinole.distance.invitations import Invitation, invitation_text
from crokinole.distance.keys import keys_for, new_keys
from crokinole.distance.meeting import Meeting
from crokinole.distance.meeting_files import FORMAT, has_meeting, meeting_path
from crokinole.distance.opening import host_meeting, join_meeting, resume_meeting
from crokinole.distance.relays import with_own_logins, without_login
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.errors import BadInput, CrokinoleError, Refused
from crokinole.files.text import with_full_stop
from crokinole.play.record import Player
from crokinole.steps import Over

_IDLE_SECONDS: Final = 0.04
# A fault must last this long, since what was saved of another home may be older than what a relay has.
_FAULT_SECONDS: Final = 1.0
_TELLING_SECONDS: Final = 10.0  # for which a home that has a fault waits for the others to hear of it
_NEEDS_A_WINDOW: Final = "--json opens no window, and a person plays this game here. Leave --json out."


def host_unattended(
    registry: PluginRegistry,
    preset: Preset,
    players: Sequence[Player],
    best_of: int,
    seed: int | None,
    relays: Sequence[str],
    allows_watchers: bool,
) -> None:
    """Invite friends, print the code, and play until the game is over."""
    with _stop_signals() as signals, _equipment(registry) as equipment:
        introduce_relays(relays)
        keys = new_keys()
        meeting = host_meeting(keys, equipment, relays, preset, players, best_of, seed, allows_watchers)
        with closing(meeting):
            invitation = invitation_text(keys.code, meeting.relays)
            addresses = list(map(without_login, relays))
            say_json({"code": keys.code, "invitation": str(invitation), "relays": addresses})
            _play(meeting, signals)


def join_unattended(
    registry: PluginRegistry,
    invitation: Invitation,
    relays: Sequence[str],
    watch: bool,
    players: Sequence[Player] | None,
) -> None:
    """Join a meeting, or go on with one that this home has, and play or watch until the game is over.

    Any `relays` replace those that the meeting would use.
    """
    code = invitation.code
    with _stop_signals() as signals, _equipment(registry) as equipment:
        if has_meeting(code):
            saved = FORMAT.read(meeting_path(code), SavedMeeting)
            has_ended = saved.summary and saved.summary.status in ("over", "stopped")
            if has_person(saved.players) and not has_ended:
                raise BadInput(_NEEDS_A_WINDOW)
            introduce_relays(relays or saved.relays)
            meeting = resume_meeting(code, equipment, relays or None)
        elif not watch and (players is None or has_person(players)):
            raise BadInput(
                "--json opens no window, so only computers can play at this end. "
                "Seat one, as in `--as club`, or add --watch, or leave --json out."
            )
        else:
            own = relays or relays_from_settings()
            relays = relays or with_own_logins(invitation.relays, own) or own
            introduce_relays(relays)
            meeting = join_meeting(keys_for(code), equipment, relays, players or ())
        with closing(meeting):
            _play(meeting, signals)


@contextmanager
def _equipment(registry: PluginRegistry) -> Iterator[Equipment]:
    """Yield equipment whose computers think in other processes, so that the meeting is never kept waiting."""
    with closing(Thinking(LiveRegistry(registry))) as thinking:
        yield Equipment(registry=lambda: registry, computer=thinking.controller_for, warn=warn)


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """Yield a list to which Ctrl-C and SIGTERM add their numbers, so that neither cuts a tick short."""
    signals: list[int] = []
    usual_interrupt = signal.getsignal(signal.SIGINT)

    def on_interrupt(number: int, frame: FrameType | None) -> None:
        # The usual handler raises nothing for the watchdog's own interrupts.
        try:
            if callable(usual_interrupt):
                usual_interrupt(number, frame)
        except KeyboardInterrupt:
            signals.append(number)

    usual_terminate = signal.signal(signal.SIGTERM, lambda number, _: signals.append(number))
    signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield signals
    finally:
        signal.signal(signal.SIGINT, usual_interrupt)
        signal.signal(signal.SIGTERM, usual_terminate)


def _play(meeting: Meeting, signals: list[int]) -> None:
    """Run a meeting, and print each game's report, until it is over and may be closed.

    Raise CrokinoleError if it cannot go on, and exit if any `signals` arrive.
    """
    progress, reported = MeetingProgress(meeting), dict[int, Over | None]()
    ticked_at = sound_at = time.monotonic()
    while not signals:
        now = time.monotonic()
        has_changed, ticked_at = meeting.tick(now - ticked_at), now
        _admit_first_comers(meeting)
        progress.tell(now)
        _report_finished_games(meeting, reported)
        _pass_over_the_table(meeting)
        if not _has_fault(meeting):
            if meeting.is_over and (meeting.can_close or meeting.has_left):
                return
            sound_at = now
        elif now - sound_at > (_FAULT_SECONDS if meeting.can_close else _TELLING_SECONDS):
            if meeting.phase == "stopped" and meeting.live and not meeting.live.game.record.over:
                say_game(meeting.live.game.record, meeting.live.game.referee, as_json=True)
            raise CrokinoleError(_fault_text(meeting))
        if not has_changed:
            time.sleep(_IDLE_SECONDS)
    warn(f"Stopped here, with nothing forfeited. {how_to_go_on(meeting)}")
    raise typer.Exit(128 + signals[0])


def _admit_first_comers(meeting: Meeting) -> None:
    """Give the open seats to the callers who can play, in the order in which they asked."""
    for caller in list(meeting.lobby.callers):
        # A caller with a mismatch may mend it, and one for whom there is no room sees that for themselves.
        with suppress(Refused):
            meeting.lobby.admit(caller)


def _report_finished_games(meeting: Meeting, reported: dict[int, Over | None]) -> None:
    """Print the report of each game that has newly ended. `reported` has the ends so far, by game.

    A game that an undo takes back from its end is reported again when it ends.
    """
    for number, live in enumerate(meeting.games):
        record = live.game.record
        if record.over and record.over != reported.get(number):
            say_game(record, live.game.referee, as_json=True)
        reported[number] = record.over


def _pass_over_the_table(meeting: Meeting) -> None:
    """Count every step as shown, unless a person here has yet to see them.

    Raise BadInput if that person has a game to play, as after a rematch.
    """
    if meeting.games and meeting.games[-1].local_seats:
        if meeting.phase == "playing" and not meeting.games[-1].game.record.over:
            raise BadInput(_NEEDS_A_WINDOW)
    elif meeting.games:
        while meeting.has_next_game:
            meeting.go_to_next_game()
        meeting.games[-1].skip_unshown()


def _has_fault(meeting: Meeting) -> bool:
    """Return whether the meeting cannot go on unless somebody does something about it."""
    if meeting.is_over:
        return meeting.phase == "stopped" and not meeting.has_left  # the last step may be in dispute
    return meeting.phase in ("mismatch", "refused", "stopped") or bool(meeting.live and meeting.live.fault)


def _fault_text(meeting: Meeting) -> str:
    """Return why the meeting cannot go on, and what to do if anything can be done."""
    if meeting.phase == "mismatch":
        return "\n".join([*mismatch_lines(meeting.mismatches), how_to_go_on(meeting)])
    if meeting.phase in ("refused", "stopped"):
        can_watch = meeting.phase == "refused" and meeting.lobby.allows_watchers and not meeting.who_left
        return f"{meeting.reason} You can watch with --watch." if can_watch else meeting.reason
    assert meeting.live
    return f"{with_full_stop(str(meeting.live.fault))} {how_to_go_on(meeting)}"
