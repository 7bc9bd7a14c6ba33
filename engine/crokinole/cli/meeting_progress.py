"""This module tells standard error how a meeting with no window is going, and which relays it uses."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from crokinole.cli.printing import warn
from crokinole.distance.codes import spaced
from crokinole.distance.meeting import Meeting
from crokinole.distance.mismatches import Mismatch, mending_entry
from crokinole.distance.relays import about_relay, relay_name, with_login, without_login
from crokinole.install.command_line import own_command
from crokinole.messages import and_list, plural
from crokinole.play.results import numbers_by_side_text
from crokinole.play.wording import player_name
from crokinole.storage.settings import load_settings, save_settings

_PATIENCE: Final = 3.0  # seconds for which somebody must be missing before that is told


def introduce_relays(relays: Sequence[str]) -> None:
    """Say who runs each relay that this home has not used before, and what it can see."""
    settings = load_settings()[0]
    new = [address for address in relays if without_login(address) not in settings.agreed_relays]
    for address in new:
        warn(f"Messages go through the relay {relay_name(address)}. {about_relay(address)}")
    if new:
        agreed = tuple(dict.fromkeys(filter(None, (*settings.agreed_relays, *map(without_login, new)))))
        # If they cannot be saved, the only harm is that this is said again.
        save_settings(replace(settings, agreed_relays=agreed), settings)


def how_to_go_on(meeting: Meeting) -> str:
    """Return a sentence with the command that goes on with a meeting."""
    return f"To go on with the game: {own_command('join', spaced(meeting.code), '--json')}"


def mismatch_lines(mismatches: Iterable[Mismatch]) -> Iterator[str]:
    """Yield each mismatch's sentence, and after it any command by which this home can mend it."""
    for mismatch in mismatches:
        yield mismatch.text
        if listed := mending_entry(mismatch):
            source = [] if listed.gallery.is_shipped else ["--from", listed.gallery.location]
            yield f"A gallery has it: {own_command('plugins', 'install', listed.entry.name, *source)}"
        elif mismatch.remedy == "switch-on" and mismatch.plugin:
            yield f"This does that too: {own_command('plugins', 'enable', mismatch.plugin.name)}"


class MeetingProgress:
    """A `MeetingProgress` prints each thing that becomes true of a meeting, once for as long as it lasts."""

    def __init__(self, meeting: Meeting) -> None:
        self._meeting = meeting
        self._since: dict[str | Mismatch, float] = {}  # when each of the present facts became true
        self._told: set[str | Mismatch] = set()

    def tell(self, now: float) -> None:
        """Print what is new at the time `now`, in seconds."""
        delays = dict.fromkeys(self._absences(), _PATIENCE)
        facts = [*self._relays(), *self._seating(), *self._play(), *delays]
        self._since = {fact: self._since.get(fact, now) for fact in facts}
        self._told &= self._since.keys()
        for fact, since in self._since.items():
            if fact not in self._told and now - since >= (_PATIENCE if fact in delays else 0):
                self._told.add(fact)
                for line in [fact] if isinstance(fact, str) else mismatch_lines([fact]):
                    warn(line)
        for news in self._meeting.take_news():
            if news.kind == "phrase" and (live := self._meeting.live):
                warn(f"{player_name(live.game.record, news.seat)}: “{news.text}”")

    def _relays(self) -> Iterator[str]:
        """Yield how each relay stands, and how to use another if none can be reached."""
        if self._meeting.is_over and self._meeting.can_close:
            return
        statuses = self._meeting.relay_statuses
        for status in statuses:
            if status.state == "up":
                yield f"Connected to the relay {relay_name(status.address)}."
            elif status.wants_login:
                yield f"{status.reason} Then run: {self._command_with_login(status.address)}"
            elif status.state == "down":
                yield f"The relay {relay_name(status.address)} is down. {status.reason}"
        if all(status.state == "down" and not status.wants_login for status in statuses):
            command = own_command("join", spaced(self._meeting.code), "--json", "--relay", "URL")
            yield f"Nothing is lost, and the game keeps trying. For another relay, everybody runs: {command}"

    def _command_with_login(self, address: str) -> str:
        """Return the command that goes on with a name and password for one relay, and keeps the others."""
        words = ["join", spaced(self._meeting.code), "--json"]
        for relay in filter(None, map(without_login, self._meeting.relays)):
            words += ["--relay", with_login(relay, "NAME", "PASSWORD") if relay == address else relay]
        return own_command(*words)

    def _seating(self) -> Iterator[str | Mismatch]:
        """Yield whom the meeting is waiting for before it begins, and any caller's mismatches."""
        meeting, lobby = self._meeting, self._meeting.lobby
        if meeting.phase != "waiting":
            return
        if not (lobby.is_admitted or meeting.is_watcher):
            yield f"Waiting for {lobby.host_name} to give you a seat."
        elif lobby.open_seats:
            yield plural(
                "Waiting for {count} more player. The code is {code}",
                "Waiting for {count} more players. The code is {code}",
                len(lobby.open_seats),
                code=spaced(meeting.code),
            )
        for caller in lobby.callers:
            yield from caller.mismatches

    def _play(self) -> Iterator[str]:
        """Yield who is playing what, and the points of the last round."""
        if self._meeting.phase == "playing" and (live := self._meeting.live):
            record, referee = live.game.record, live.game.referee
            names = and_list(player_name(record, seat) for seat in record.players)
            number = f", game {self._meeting.games.index(live) + 1}" if record.match else ""
            title, changes = self._meeting.rules
            yield f"{title}{number}: {names}."
            if changes:
                yield f"{changes}."
            if rounds := record.state.rounds:
                look = referee.look(record.start)
                points = numbers_by_side_text(rounds[-1].points, referee, record.state)
                yield f"{look.round_name} {len(rounds)}{number}: points {points}."

    def _absences(self) -> Iterator[str]:
        """Yield who is keeping the meeting waiting by being away."""
        meeting = self._meeting
        if not any(status.state == "up" for status in meeting.relay_statuses):
            return
        if meeting.phase == "looking":
            yield (
                "No word from the host yet. Check the code, and that both of you use the same relay. "
                "Or the game may be over: a relay keeps nothing of a finished one."
            )
        elif meeting.phase == "playing" and meeting.live and not meeting.is_over:
            record = meeting.live.game.record
            for seat in record.players:
                if not meeting.is_there(seat):
                    yield f"{player_name(record, seat)} is away. The game waits at their turn."
