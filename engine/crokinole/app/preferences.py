"""The settings that are in force, and what each person has chosen for themselves."""

from collections.abc import Callable

from msgspec.structs import replace

from crokinole.files.text import folded
from crokinole.play.record import Player
from crokinole.play.stroke import Aids, Hand
from crokinole.shots import SEATS
from crokinole.storage.drill_history import hand_runs_on
from crokinole.storage.last_plan import last_plan
from crokinole.storage.people import People, person_key
from crokinole.storage.settings import Settings, save_settings


class Preferences:
    def __init__(
        self, settings: Settings, changed: Callable[[Settings], object], warn: Callable[[str], object]
    ) -> None:
        """`changed` is given the settings as they were, and `warn` whatever could not be saved."""
        self.settings, self._changed, self._warn = settings, changed, warn
        self._saved = settings  # a change that could not be saved is tried again with the next
        self.people, self._warned = People(), False
        self.claims = dict(last_plan().claims)  # the device that each seat has claimed

    def change(self, **values: object) -> None:
        before, self.settings = self.settings, replace(self.settings, **values)
        self._changed(before)
        if warning := save_settings(self.settings, self._saved):
            self._warn(warning)
        else:
            self._saved = self.settings

    def player(self, seat: str, name: str | None = None, hand: Hand | None = None) -> Player:
        """The person of that name, or else the one who usually sits there."""
        name = getattr(self.settings, f"{seat}_name") if name is None else name
        return self.people.player(name, seat, self.settings, hand)

    def rename(self, seat: str, name: str) -> None:
        """Seat someone else. A newcomer takes the hand and aids that the seat was showing."""
        before = self.player(seat)
        if name != before.name:
            if name:
                self._warn(self.people.add(name, before.hand, before.aids))
            self.change(**{f"{seat}_name": name})

    def rename_person(self, old: str, new: str) -> None:
        """They keep their seats, their hand and their history."""
        self.people.rename(old, new)
        seats = [
            key for seat in SEATS if folded(getattr(self.settings, key := f"{seat}_name")) == folded(old)
        ]
        self.change(**dict.fromkeys(seats, new))
        hand_runs_on(person_key(old, ""), person_key(new, ""))

    def choose(self, seat: str, name: str, hand: Hand | None = None, aids: Aids | None = None) -> None:
        self._warn(self.people.choose(name, seat, hand, aids))

    def claim(self, seat: str, device: str) -> None:
        """Give that seat the device, which anyone who had it gives up; or with "", give up its own."""
        self.claims = {it: held for it, held in self.claims.items() if held != device} | {seat: device}

    def note_stroke(self, seat: str, name: str, hand: Hand, true: bool) -> None:
        if (warning := self.people.note_stroke(name, seat, hand, true)) and not self._warned:
            self._warned = True
            self._warn(warning)
