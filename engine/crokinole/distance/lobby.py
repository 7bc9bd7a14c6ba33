"""This module fills a meeting's seats: the host admits callers, and a guest learns whether it is let in."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Final, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.distance.bulletins import MAX_TURNED_AWAY, PROTOCOL, Door, Grant
from crokinole.distance.codes import code_for
from crokinole.distance.items import MAX_PLAN_BYTES, Home, Plan, Seated, check_plan, for_friends, pack, unpack
from crokinole.distance.keys import Signer
from crokinole.distance.link import Link, Peer
from crokinole.distance.mismatches import Fingerprint, Mismatch, mismatches, protocol_mismatch
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.errors import BadInput, Refused
from crokinole.messages import and_list, msg
from crokinole.play.characters import character, character_at
from crokinole.play.record import HUMAN, Player
from crokinole.storage.player_checks import check_player

_Request = Annotated[tuple[Player, ...], msgspec.Meta(min_length=1, max_length=3)]
_MAX_UNPACKED_REQUEST: Final = 10_000  # bytes. Any stranger may send one, so it must be cheap to read


class Caller(NamedTuple):
    """A `Caller` is a home that asks the host for seats. It cannot be admitted while it has `mismatches`."""

    key: bytes
    name: str
    players: tuple[Player, ...]  # none, if its protocol is another
    mismatches: tuple[Mismatch, ...]
    is_there: bool


def name_of(players: Sequence[Player]) -> str:
    """Return what a home with these players is called: its people's names, or else its computers'."""
    people = [player for player in players if player.level == HUMAN]
    names = [player.name for player in people if player.name] or [
        _computer_name(player) for player in players if not people
    ]
    return and_list(names) if names else msg("Your friend")


def name_of_seats(players: Mapping[str, Player], seats: Sequence[str]) -> str:
    """Return what the home at these seats is called. Two computers of one level differ, as at the table."""

    def named(seat: str) -> Player:
        player = players[seat]
        if player.level == HUMAN or player.name not in ("", character(player.level).title):
            return player
        return replace(player, name=character_at(players, seat).name)

    return name_of([named(seat) for seat in seats])


def apart_from(name: str, own: Sequence[Player]) -> str:
    """Return how to begin a sentence on another home, which may have the same name as the `own` players."""
    return msg("The other {name}", name=name) if name != name_of(()) and name == name_of(own) else name


def _computer_name(player: Player) -> str:
    """Return what a computer or a bot is called: any name that it was given, or else its own."""
    if player.bot:
        return player.name or player.bot.title
    own = character(player.level)
    return own.name if player.name in ("", own.title) else player.name


class Lobby:
    """The `Lobby` is a meeting's plan and its callers. Only the host's can admit anybody."""

    def __init__(self, saved: SavedMeeting, signer: Signer, link: Link) -> None:
        self._saved, self._signer, self._link = saved, signer, link
        self.is_host = code_for(signer.key) == saved.keys.code
        self.callers: list[Caller] = []  # the longest known first
        self.watchers = 0  # how many are there
        self._plan: Plan | None = None  # as it is sent
        self._requests: dict[bytes, tuple[Player, ...]] = {}  # what each packed request holds
        self._bad_door: Door | None = None
        if saved.door:
            self._read_door(saved.door)

    @property
    def plan(self) -> Plan | None:
        """Return the plan once it is known, with every player who is not this home's marked as elsewhere."""
        if not (plan := self._plan):
            return None
        own = self.own_seats
        players = {seat: replace(player, elsewhere=seat not in own) for seat, player in plan.players.items()}
        return replace(plan, players=players)

    @property
    def open_seats(self) -> tuple[str, ...]:
        """Return the seats that nobody has yet."""
        return self._plan.open_seats if self._plan else ()

    @property
    def own_seats(self) -> tuple[str, ...]:
        """Return the seats that this home has so far."""
        return self._host_seats if self.is_host else grant.seats if (grant := self._grant) else ()

    @property
    def host_name(self) -> str:
        """Return what the host is called, or "" if nothing has been heard from them."""
        return name_of([self._plan.players[seat] for seat in self._host_seats]) if self._plan else ""

    @property
    def is_admitted(self) -> bool:
        """Return whether this home has a seat."""
        return bool(self.own_seats)

    @property
    def is_turned_away(self) -> bool:
        """Return whether the host has said no to this home's request for a seat."""
        door = self._saved.door
        return bool(door and self._saved.players and self._signer.key in door.turned_away)

    @property
    def own_players(self) -> tuple[Player, ...]:
        """Return the players of this home, who have seats or ask for them."""
        return self._saved.players

    @property
    def allows_watchers(self) -> bool:
        """Return whether the host lets anybody with the code watch."""
        return bool(self._saved.door and self._saved.door.log_key)

    @property
    def admitted_keys(self) -> list[bytes]:
        """Return the keys of the homes that the host has admitted."""
        return [grant.key for grant in self._saved.door.grants] if self._saved.door else []

    def allow_watchers(self, allows: bool) -> None:
        """Let anybody with the code watch, or let them no longer."""
        self._saved.door = replace(self._own_door(), log_key=self._saved.log_key if allows else None)

    def admit(self, caller: Caller, seat: str | None = None) -> None:
        """Seat a caller, from `seat` or the first open seat on. Raise Refused if that cannot be.

        The second of two people in one home sits opposite the first if that seat is open, as partners do.
        """
        door, plan = self._own_door(), self._plan
        assert plan
        assert self._saved.log_key
        seat = seat or next(iter(plan.open_seats), "")
        if caller.mismatches:
            raise Refused(caller.mismatches[0].text)
        if caller.key in self.admitted_keys or caller.key not in (known.key for known in self.callers):
            raise Refused(msg("{name} is no longer asking to play.", name=caller.name))
        if seat not in plan.open_seats or len(caller.players) > len(plan.open_seats):
            raise Refused(msg("There are not enough free seats for {name}.", name=caller.name))
        order = list(plan.players)
        free = sorted(
            plan.open_seats, key=lambda other: (other != seat, (order.index(other) - order.index(seat)) % 2)
        )
        seats = tuple(free[: len(caller.players)])
        seated = {
            seat: replace(for_friends(player), colour=plan.players[seat].colour, stand_in_from=None)
            for seat, player in zip(seats, caller.players, strict=True)
        }
        grant = Grant(caller.key, seats, self._signer.seal_for(caller.key, self._saved.log_key))
        open_seats = tuple(other for other in plan.open_seats if other not in seats)
        self._change_plan(
            replace(plan, players=plan.players | seated, open_seats=open_seats), (*door.grants, grant)
        )
        self.callers = [known for known in self.callers if known.key != caller.key]

    def turn_away(self, caller: Caller) -> None:
        """Tell a caller that they will not be given a seat."""
        door = self._own_door()
        if caller.key not in self.admitted_keys:
            self._saved.door = replace(door, turned_away=(*door.turned_away, caller.key)[-MAX_TURNED_AWAY:])
            self.callers = [known for known in self.callers if known.key != caller.key]

    def watch_instead(self) -> None:
        """Stop asking for a seat, and watch if the host allows it. A home that has a seat keeps it."""
        if self._saved.players and not self.is_admitted:
            self._saved.players, self._saved.withdrawn = (), self._saved.players

    def seated(self) -> Seated | None:
        """Return the log's first item, if this is the host and every seat is taken."""
        if not (self.is_host and self._plan and self._saved.door) or self.open_seats:
            return None
        guests = (Home(grant.key, grant.seats) for grant in self._saved.door.grants)
        return Seated(self._plan, (Home(self._signer.key, self._host_seats), *guests))

    def update(self, peers: Mapping[bytes, Peer], own: Sequence[Fingerprint]) -> None:
        """Follow the other homes' bulletins. `own` are this home's fingerprints."""
        watching = [
            peer for peer in peers.values() if peer.bulletin.is_watching and self._link.is_there(peer)
        ]
        self.watchers = len(watching) if self.allows_watchers else 0
        if not self.is_host:
            door = next((peer.bulletin.door for peer in peers.values() if peer.is_host), None)
            if door and self._saved.door and self._saved.log:
                # Once play has begun, only whether anybody may watch can change.
                door = replace(self._saved.door, log_key=door.log_key)
            if door and door not in (self._saved.door, self._bad_door):
                self._read_door(door)
        elif self._saved.log:
            self.callers = []
        else:
            self._free_seats_of_those_who_left(peers)
            requests = {peer.bulletin.request for peer in peers.values()}
            self._requests = {
                packed: self._requests[packed] if packed in self._requests else _players_in(packed)
                for packed in requests
            }
            self.callers = [caller for key, peer in peers.items() if (caller := self._caller(key, peer, own))]

    @property
    def _host_seats(self) -> tuple[str, ...]:
        """Return the seats of the host's own players."""
        if not (self._plan and self._saved.door):
            return ()
        taken = {seat for grant in self._saved.door.grants for seat in grant.seats}
        return tuple(seat for seat in self._plan.players if seat not in taken and seat not in self.open_seats)

    @property
    def _grant(self) -> Grant | None:
        """Return the host's admission of this home, if there is one."""
        grants = self._saved.door.grants if self._saved.door else ()
        return next((grant for grant in grants if grant.key == self._signer.key), None)

    def _own_door(self) -> Door:
        """Return the host's door. Raise Refused in any other home."""
        if not (self.is_host and self._saved.door):
            raise Refused(msg("Only the host can decide that."))
        return self._saved.door

    def _change_plan(self, plan: Plan, grants: tuple[Grant, ...]) -> None:
        """Give the host's door another plan, with the grants that go with it."""
        self._saved.door = replace(self._own_door(), plan=pack(plan, MAX_PLAN_BYTES), grants=grants)
        self._plan = plan

    def _read_door(self, door: Door) -> None:
        """Take the host's plan, and any key to the log. A door that is not sound is ignored."""
        try:
            plan: Plan = check_plan(unpack(door.plan, Plan))
            if not all(seat in plan.players for grant in door.grants for seat in grant.seats):
                raise ValueError("it admits somebody to no seat")
            sealed = (grant.sealed_log_key for grant in door.grants if grant.key == self._signer.key)
            log_key = next(map(self._signer.unseal, sealed), door.log_key)
        except (ValueError, BadInput):
            self._bad_door = door
            return
        self._saved.door, self._plan = door, plan
        if not self._saved.log:
            self._saved.log_key = log_key or self._saved.log_key
        if self._grant and not (plan.open_seats or self._saved.players):
            self._saved.players = self._saved.withdrawn  # the game began before the host heard of that

    def _free_seats_of_those_who_left(self, peers: Mapping[bytes, Peer]) -> None:
        """Open again the seats of each admitted home that has left before the game began."""
        for grant in self._own_door().grants:
            peer, plan = peers.get(grant.key), self._plan
            if plan and peer and (peer.bulletin.ending or peer.bulletin.is_watching):
                empty = {seat: Player(colour=plan.players[seat].colour) for seat in grant.seats}
                open_seats = tuple(seat for seat in plan.players if seat in plan.open_seats or seat in empty)
                grants = tuple(other for other in self._own_door().grants if other != grant)
                self._change_plan(replace(plan, players=plan.players | empty, open_seats=open_seats), grants)

    def _caller(self, key: bytes, peer: Peer, own: Sequence[Fingerprint]) -> Caller | None:
        """Return a home as a caller, or None if it is not waiting for the host's answer."""
        bulletin = peer.bulletin
        if key in self.admitted_keys or key in self._own_door().turned_away or bulletin.ending:
            return None
        if peer.protocol != PROTOCOL:
            name = peer.name or msg("Your friend")
            mismatch = protocol_mismatch(PROTOCOL, peer.protocol, name)
            return Caller(key, name, (), (mismatch,), self._link.is_listening(peer))
        players = self._requests[bulletin.request]
        if not players or bulletin.fingerprints is None:
            return None
        name = apart_from(name_of(players), self._saved.players)
        found = () if own == bulletin.fingerprints else mismatches(own, bulletin.fingerprints, name, "mine")
        return Caller(key, name_of(players), players, tuple(found), self._link.is_there(peer))


def _players_in(request: bytes) -> tuple[Player, ...]:
    """Return the players that a packed request asks seats for, or none if it is empty or not sound."""
    with suppress(ValueError, BadInput):
        players: tuple[Player, ...] = unpack(request, _Request, _MAX_UNPACKED_REQUEST)
        for player in players:
            check_player(player)
        return players
    return ()
