"""This module follows the other homes that play in a meeting: what they have, lack, say and use."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from msgspec.structs import replace

from crokinole.distance.bulletins import PROTOCOL, Bulletin
from crokinole.distance.link import Link, Peer
from crokinole.distance.lobby import Lobby, apart_from, name_of_seats
from crokinole.distance.log import SignedItem
from crokinole.distance.minutes import Minutes
from crokinole.distance.mismatches import Fingerprint, Mismatch, WhoseCopy, mismatches, protocol_mismatch
from crokinole.distance.news import News
from crokinole.distance.phrases import PHRASES
from crokinole.distance.saved_meeting import Heard, SavedMeeting
from crokinole.messages import and_list, msg
from crokinole.play.wording import player_name


class Company:
    """The `Company` is the other homes of a meeting, as of the last `update`.

    Until the log has seated anybody, a guest's company is the host alone, and the host has none.
    """

    def __init__(self, saved: SavedMeeting, link: Link, lobby: Lobby, minutes: Minutes) -> None:
        self._saved, self._link, self._lobby, self._minutes = saved, link, lobby, minutes
        self.numbers: list[int] = []  # of the other homes that play
        self.players: dict[int, Peer] = {}  # those of them that have been heard from
        self.watchers: list[Peer] = []  # that are allowed, and can take items now
        self.host_key: bytes | None = None

    def update(self, peers: Mapping[bytes, Peer]) -> None:
        """Sort out who is who among the homes that have been heard from, and remember how far they are."""
        series, saved = self._minutes.series, self._saved
        self.host_key = next((key for key, peer in peers.items() if peer.is_host), None)
        keys: dict[int, bytes | None] = {} if self._lobby.is_host else {0: self.host_key}
        if series:
            keys = {number: home.key for number, home in enumerate(series.homes) if number != series.own_home}
        self._link.players = {*filter(None, keys.values()), *self._lobby.admitted_keys}
        self.numbers = list(keys)
        self.players = {number: peers[key] for number, key in keys.items() if key and key in peers}
        self.watchers = [
            peer
            for key, peer in peers.items()
            if self._lobby.allows_watchers and peer.bulletin.is_watching and key not in keys.values()
            if self._can_take_items(peer)
        ]
        for number, bulletin in self.bulletins.items():
            before = self.heard(number)
            has_left = before.has_left or bulletin.ending == "left"
            saved.heard = saved.heard | {
                number: Heard(bulletin.have, bulletin.fingerprints, before.phrase, has_left)
            }

    def heard(self, home: int) -> Heard:
        """Return what was last heard of a home, on this visit or an earlier one."""
        return self._saved.heard.get(home) or Heard()

    @property
    def bulletins(self) -> dict[int, Bulletin]:
        """Return by number the latest bulletin of each other home that plays and speaks this protocol."""
        return {number: peer.bulletin for number, peer in self.players.items() if peer.protocol == PROTOCOL}

    def name(self, home: int) -> str:
        """Return what another home is called."""
        return and_list(self._names_in(home))

    def _names_in(self, home: int) -> list[str]:
        """Return what another home's people are called, and once there is a table, as it calls them."""
        if series := self._minutes.series:
            seats = series.speakers_of(home)
            if series.games:
                return [player_name(series.record, seat) for seat in seats]
            return [name_of_seats(series.plan.players, [seat]) for seat in seats]
        peer = self.players.get(home)
        return [(home == 0 and self._lobby.host_name) or (peer and peer.name) or msg("Your friend")]

    @property
    def who_left(self) -> list[str]:
        """Return the names of those who have left for good, once their last items have been taken."""
        gone = [number for number in self.numbers if self.heard(number).has_left]
        names = [name for number in gone for name in self._names_in(number)]
        return [] if names and self._is_catching_up else names

    @property
    def _is_catching_up(self) -> bool:
        """Return whether the next item has arrived, or a home that is listening is about to send it."""
        count = len(self._saved.log)
        return bool(self._minutes.series) and (
            any(signed.number == count for signed in self.offered_items())
            or any(
                peer.bulletin.have > count for peer in self.players.values() if self._link.is_listening(peer)
            )
        )

    @property
    def may_write(self) -> bool:
        """Return whether no other home has a longer log. A writer with a shorter one has an old file."""
        return all(self.heard(number).have <= len(self._saved.log) for number in self.numbers)

    @property
    def has_everything(self) -> bool:
        """Return whether every other home that plays has the whole log, or has left."""
        others = map(self.heard, self.numbers)
        return all(heard.has_left or heard.have >= len(self._saved.log) for heard in others)

    def mismatches(self, own: Sequence[Fingerprint] | None) -> list[Mismatch]:
        """Return what must be installed or updated before this home, with these fingerprints, can play on."""
        found: list[Mismatch] = []
        for number in sorted({*self.numbers, *self._saved.heard}):
            peer, heard = self.players.get(number), self.heard(number)
            if heard.has_left:
                continue
            if peer and peer.protocol != PROTOCOL:
                found.append(protocol_mismatch(PROTOCOL, peer.protocol, self.name(number)))
            elif own is not None and heard.fingerprints is not None:
                name = apart_from(self.name(number), () if self._minutes.series else self._saved.players)
                hosts: WhoseCopy = "mine" if self._lobby.is_host else "theirs" if number == 0 else "neither"
                found += mismatches(own, heard.fingerprints, name, hosts)
        return found

    def has_another_log(self) -> bool:
        """Return whether another home's log differs from this one's, as far as both go."""
        log = self._minutes.log
        return any(
            bulletin.have <= len(log) and bulletin.log_hash != log.hash_of_first(bulletin.have)
            for bulletin in self.bulletins.values()
        )

    def offered_items(self) -> Iterator[SignedItem]:
        """Yield every item that the other homes' bulletins carry."""
        return chain.from_iterable(bulletin.items for bulletin in self.bulletins.values())

    def lacking_items(self) -> Iterator[SignedItem]:
        """Yield the items that others lack, in the order in which they get room in a bulletin.

        Homes take turns, so that one which is far behind starves no other. Watchers get what room is left.
        """
        players = [heard.have for heard in map(self.heard, self.numbers) if not heard.has_left]
        for haves in (players, [peer.bulletin.have for peer in self.watchers]):
            by_turns = zip_longest(*(self._saved.log[have:] for have in sorted(set(haves), reverse=True)))
            yield from filter(None, chain.from_iterable(by_turns))

    def is_anybody_waiting(self, with_watchers: bool = True) -> bool:
        """Return whether a home that is listening lacks an item, and can still take it."""
        peers = [*self.players.values(), *(self.watchers if with_watchers else ())]
        return any(self._can_take_items(peer) and peer.bulletin.have < len(self._saved.log) for peer in peers)

    def _can_take_items(self, peer: Peer) -> bool:
        """Return whether a home is listening, and has neither stopped nor got stuck."""
        return self._link.is_listening(peer) and not (peer.bulletin.ending or peer.bulletin.is_stuck)

    def new_phrases(self) -> Iterator[News]:
        """Yield each phrase that has not been shown here, and count it as shown."""
        series = self._minutes.series
        for number, bulletin in self.bulletins.items():
            heard, phrase = self.heard(number), bulletin.phrase
            if series and phrase and phrase.serial > heard.phrase:
                self._saved.heard = self._saved.heard | {number: replace(heard, phrase=phrase.serial)}
                yield News("phrase", series.speaker_of(number), PHRASES[phrase.index])
