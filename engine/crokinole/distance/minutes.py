"""This module keeps a home's log and its games in step: it takes other homes' items, and writes its own."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

import msgspec

from crokinole.distance.bulletins import Ending
from crokinole.distance.equipment import Equipment
from crokinole.distance.items import (
    Agreed,
    Item,
    Offer,
    Passed,
    Plan,
    Played,
    Seated,
    check_plan,
    unpack,
    with_rounded_form,
)
from crokinole.distance.keys import Signer
from crokinole.distance.log import Log, SignedItem
from crokinole.distance.meeting_files import Unsent
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.distance.series import Series
from crokinole.errors import BadInput, CrokinoleError, PluginError, Refused
from crokinole.messages import msg
from crokinole.play.record import Entry, Record
from crokinole.storage.records import entry_json

_MOST_ITEMS_A_TICK: Final = 4  # so that catching up never holds up a frame
_MAX_DETAIL: Final = 300  # characters


class Minutes:
    """`Minutes` are a meeting's log together with the series of games that it holds."""

    def __init__(self, saved: SavedMeeting, signer: Signer, equipment: Equipment) -> None:
        """Take up the log that was saved. `replay` builds its games, once their plugins are here."""
        self._saved, self._signer, self._equipment = saved, signer, equipment
        self.log = Log(signer, saved.log)
        self.series: Series | None = None
        self.agreed: list[Offer] = []  # offers that have been carried out, until their news is told
        self.written: Counter[Unsent] = Counter()  # how many items of each kind, here and on this visit
        self.disputed: Played | None = None  # the step that the rules here would not accept

    def replay(self) -> None:
        """Build the games afresh from the log, with the plugins as they now are. May raise CrokinoleError."""
        self.series = None
        for signed in self.log.items:
            self._apply(self._read(signed), is_checked=True)
        self.agreed.clear()

    def last_record_without_rules(self) -> Record | None:
        """Return the last game as far as the log has it, for a home that lacks its plugins."""
        with suppress(CrokinoleError):
            match [self._read(signed) for signed in self.log.items]:
                case [Seated() as seated, *items]:
                    series = Series(seated, self._signer.key, self._saved, self._equipment, self)
                    return series.last_record_without_rules(items)
        return None

    def take(self, offered: Iterable[SignedItem], host_key: bytes | None) -> None:
        """Append a few of these items, if they follow the log and are their rightful writers'.

        A rightful item that cannot be accepted is a disagreement, which ends the meeting.
        """
        near = [signed for signed in offered if 0 <= signed.number - len(self.log) < _MOST_ITEMS_A_TICK]
        for _ in range(_MOST_ITEMS_A_TICK):
            home = self.series.writer if self.series else 0
            key = self.series.homes[home].key if self.series else host_key
            due = (signed for signed in near if (signed.number, signed.home) == (len(self.log), home))
            signed = next((signed for signed in due if key and self.log.is_signed_by(key, signed)), None)
            if not signed or self._saved.ending or not self._accept(signed):
                return

    def _accept(self, signed: SignedItem) -> bool:
        """Apply and append an item that its rightful writer has signed. Return whether that was done."""
        item, live = None, self.series.games[-1] if self.series and self.series.games else None
        try:
            item = self._read(signed)
            if isinstance(item, Played) and live and live.fault and not isinstance(live.fault, Refused):
                return False  # a plugin has failed here
            self._apply(item)
        except CrokinoleError as error:
            if isinstance(error, PluginError) and isinstance(item, Played) and live:
                live.stop(error)  # a failure here, and no disagreement: the step is taken again on resuming
            else:
                self.disputed = item if isinstance(item, Played) and live else None
                # An error may quote the item, and so a long one is somebody's free text.
                self.end("disagreed", str(error) if len(str(error)) <= _MAX_DETAIL else "")
            return False
        self._append(signed)
        return True

    def write(self, item: Item) -> None:
        """Apply and append an item of this home's that is no move. May raise CrokinoleError."""
        signed = self._sign(item)
        self._apply(item)
        self._append(signed)
        offer = item.offer if isinstance(item, Agreed) else None
        resigns = offer and self.series and (offer.kind, offer.home) == ("resign", self.series.own_home)
        self.written["resignation" if resigns else "answer"] += 1

    def tell_of_step(self, seat: str, entry: Entry) -> None:
        """Append the step that the live game has just recorded, of which `seat` was the writer."""
        assert self.series
        record, data = self.series.record, msgspec.Raw(entry_json(entry))
        player = with_rounded_form(record.players[seat])
        self.series.games[-1].game.update_player(seat, player)
        self._write_move(
            Played(data, player.hand, player.aids, player.stand_in_from, record.helped, player.form)
        )

    def tell_of_pass(self) -> None:
        """Append that the person who was asked to shoot has let their partner shoot first."""
        self._write_move(Passed())

    def end(self, ending: Ending, detail: str = "") -> None:
        """Stop the meeting for good, unless it has stopped already."""
        if not self._saved.ending:
            self._saved.ending, self._saved.ending_detail = ending, detail

    def _write_move(self, item: Played | Passed) -> None:
        """Append a move that the live game has made already."""
        assert self.series
        try:
            self._append(self._sign(item))
            self.written["move"] += 1
        except BadInput:
            self.end("too-large")
        else:
            self.series.note_own_move(item)

    def _sign(self, item: Item) -> SignedItem:
        """Return the item as this home's next. Raise BadInput if it is too large."""
        assert self._saved.log_key
        return self.log.sign(item, self.series.writer if self.series else 0, self._saved.log_key)

    def _append(self, signed: SignedItem) -> None:
        """Add an item to the log, and to what is to be saved."""
        self.log.append(signed)
        self._saved.log = self.log.items

    def _read(self, signed: SignedItem) -> Item:
        """Return what a signed item holds. Raise Refused if it is damaged."""
        try:
            return self.log.read(signed, self._saved.log_key or b"")
        except ValueError as error:
            raise Refused(msg("That move is damaged ({detail}).", detail=error)) from error

    def _apply(self, item: Item, is_checked: bool = False) -> None:
        """Let the games take the next item. Raise CrokinoleError if they cannot."""
        if self.series:
            if isinstance(item, Agreed):
                self._check_consents(item, self.series)
            self.series.take(item, is_checked)
            if isinstance(item, Agreed):
                self.agreed.append(item.offer)
        elif isinstance(item, Seated):
            door = self._saved.door
            if not (is_checked or (door and check_plan(item.plan) == unpack(door.plan, Plan))):
                raise Refused(msg("The host has begun another game than the one that was offered."))
            self.series = Series(item, self._signer.key, self._saved, self._equipment, self)
        else:
            raise Refused(msg("That is not what the game is waiting for."))

    def _check_consents(self, agreed: Agreed, series: Series) -> None:
        """Raise Refused unless each home that has a say in an offer has signed it."""
        keys = keys_with_a_say(agreed.offer, series)
        if len(keys) != len(agreed.consents) or not all(
            self._signer.is_signed(key, consent, "consent", agreed.offer)
            for key, consent in zip(keys, agreed.consents, strict=True)
        ):
            raise Refused(msg("Not everybody had agreed to that."))


def keys_with_a_say(offer: Offer, series: Series) -> list[bytes]:
    """Return the keys of the homes that must consent to an offer: all, or for a resignation only its own."""
    homes = enumerate(series.homes)
    return [home.key for number, home in homes if offer.kind != "resign" or number == offer.home]
