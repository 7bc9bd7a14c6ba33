"""This module defines what a home stores of a meeting, and writes it while keeping other copies out."""

from contextlib import ExitStack, suppress
from copy import copy

import msgspec

from crokinole.distance.bulletins import Answer, Door, Ending, Fingerprints, Phrase
from crokinole.distance.items import Count, HomeNumber, Offer
from crokinole.distance.keys import Key, Keys
from crokinole.distance.log import SignedItem
from crokinole.distance.meeting_files import FORMAT, Summary, Unsent, meeting_path
from crokinole.errors import BadInput
from crokinole.files.codec import encode_json
from crokinole.files.folders import reporting_write_errors, write_whole
from crokinole.files.locks import acquire
from crokinole.messages import Text, msg
from crokinole.play.record import Player


class Heard(msgspec.Struct, frozen=True):
    """`Heard` is what is remembered of another home that plays, for when no relay has its bulletin."""

    have: Count = 0
    fingerprints: Fingerprints | None = None
    phrase: Count = 0  # the serial of its last phrase that was shown here
    has_left: bool = False


class SavedMeeting(msgspec.Struct, kw_only=True):
    """A `SavedMeeting` is all that a home needs to go on with a meeting.

    Its fields are replaced, and their values never changed, so that a shallow copy shows what is new.
    """

    format: int = FORMAT.newest
    summary: Summary | None = None
    keys: Keys
    relays: tuple[str, ...]
    players: tuple[Player, ...]  # this home's, in the order of its seats. A watcher has none
    withdrawn: tuple[Player, ...] = ()  # who asked for seats, before this home chose to watch instead
    luck: Key  # the secret from which this home draws its dice and aim errors. It is never sent
    seed: int | None = None  # what the host asked for in place of that secret
    visit: Count = 0
    door: Door | None = None  # the host's own, or the last that a guest has seen
    log_key: Key | None = None
    heard: dict[HomeNumber, Heard] = {}
    offers: tuple[Offer, ...] = ()
    answers: tuple[Answer, ...] = ()
    phrase: Phrase | None = None
    serial: Count = 0  # of this home's last offer or phrase
    unsent: Unsent = ""
    ending: Ending = ""
    ending_detail: Text = ""  # what the rules here had against another home's item
    has_seen_stop: bool = False  # whether the player has been shown that the meeting has stopped for good
    shown: tuple[Count, Count] = (0, 0)  # which game the table has come to, and how many of its steps
    moved_at: Count = 0  # the length of the log at the time that the summary gives
    kept: dict[str, str] = {}  # by a game's id, how far it had come when its record was written
    log: tuple[SignedItem, ...] = ()


class MeetingFile:
    """A `MeetingFile` is a meeting's file, locked until it is closed.

    Two copies of the game with one key could each write a step at the same place, so only one may have it.
    """

    def __init__(self, code: str) -> None:
        """Lock the file of the meeting with this code. Raise BadInput if another copy has it open."""
        self.path, self._lock = meeting_path(code), ExitStack()
        self._written: SavedMeeting | None = None
        self._make_folder()
        with reporting_write_errors(self.path):
            try:
                self._lock.enter_context(acquire(self.path.with_suffix(".lock"), timeout=0.2))
            except TimeoutError:
                text = msg("That game is already open on this computer, in a window or in a terminal.")
                raise BadInput(text) from None

    def _make_folder(self) -> None:
        """Make the file's folder, for this user alone since it holds keys. Raise BadInput if that fails."""
        with reporting_write_errors(self.path):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)

    def read(self) -> SavedMeeting:
        """Return what the file holds, or raise BadInput."""
        return FORMAT.read(self.path, SavedMeeting)

    def holds(self, saved: SavedMeeting) -> bool:
        """Return whether the meeting has been written as it now stands."""
        return saved == self._written

    def write(self, saved: SavedMeeting) -> None:
        """Write the meeting, unless it has not changed. Raise BadInput if that fails."""
        if not self.holds(saved):
            self._make_folder()
            write_whole(self.path, encode_json(saved), private=True)
            self._written = copy(saved)

    def close(self, delete: bool = False) -> None:
        """Let other copies of the game open the file, or with `delete` remove it."""
        with suppress(OSError), self._lock:
            if delete:
                self.path.unlink()
        if delete:
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()
