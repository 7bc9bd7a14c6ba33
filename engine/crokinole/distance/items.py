"""This module defines what a meeting's log can hold, and packs it small for sending."""

import zlib
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset import MAX_TEXT, Preset
from crokinole.distance.keys import Key, Signature
from crokinole.errors import BadInput
from crokinole.files.codec import decode_json, encode_json
from crokinole.messages import msg
from crokinole.play.match import BEST_OF
from crokinole.play.record import Player
from crokinole.play.stroke import Aids, Hand
from crokinole.rules.board_checks import board_fault
from crokinole.rules.checks import check_magnitudes
from crokinole.shots import SEATING
from crokinole.state import State
from crokinole.storage.player_checks import check_player

MAX_HOMES: Final = 4
MAX_ITEM_BYTES: Final = 40_000  # packed, so that one item fits in a message beside a plan
MAX_PLAN_BYTES: Final = 16_000
_MAX_UNPACKED_BYTES: Final = 1_000_000
_MAX_MODIFIERS: Final = 24  # each has a fingerprint in every bulletin
_MAX_PLAN_TEXT: Final = 10 * MAX_TEXT  # characters in a plan's title and summary together

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
HomeNumber = Annotated[int, msgspec.Meta(ge=0, lt=MAX_HOMES)]  # the host's is 0
OfferKind = Literal["undo", "coach", "rematch", "resign"]


class Plan(msgspec.Struct, frozen=True):
    """A `Plan` is what a host invites friends to: the rules, who sits where, and the length of the match."""

    preset: Preset
    players: dict[str, Player]  # by seat
    best_of: int
    open_seats: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        seats = tuple(self.players)
        if seats != SEATING.get(len(seats)) or not set(self.open_seats) <= set(seats):
            raise ValueError("its players are not at its seats")
        if len(set(self.open_seats)) < len(self.open_seats):
            raise ValueError("one of its seats is open twice")
        if self.best_of not in BEST_OF:
            raise ValueError("its match has no such length")


class Home(msgspec.Struct, frozen=True):
    """A `Home` is one of those that play in a meeting: the key that it signs with, and its seats."""

    key: Key
    seats: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=4)]


class Offer(msgspec.Struct, frozen=True):
    """An `Offer` is what a home proposed when its log had `at` items. A resignation needs no answer."""

    kind: OfferKind
    home: HomeNumber
    at: Count
    serial: Count  # tells a home's offers apart
    seat: Annotated[str, msgspec.Meta(max_length=8)] = ""  # who resigns. Other offers are the whole home's


class Seated(msgspec.Struct, frozen=True, tag="seated"):
    """`Seated` is the first item of a log. It binds each seat to a home, and the host's home comes first."""

    plan: Plan
    homes: Annotated[tuple[Home, ...], msgspec.Meta(min_length=2, max_length=MAX_HOMES)]

    def __post_init__(self) -> None:
        if sorted(seat for home in self.homes for seat in home.seats) != sorted(self.plan.players):
            raise ValueError("each seat needs one home")
        if len({home.key for home in self.homes}) < len(self.homes):
            raise ValueError("two homes have one key")


class Began(msgspec.Struct, frozen=True, tag="began"):
    """`Began` starts a game from its first state. `time` is in Unix seconds, so it tells of no time zone."""

    time: Annotated[int, msgspec.Meta(ge=10**9, le=10**10)]
    start: State


class Played(msgspec.Struct, frozen=True, tag="played"):
    """`Played` is one step, as a record's file holds it, with what its writer's seat may have changed."""

    entry: msgspec.Raw
    hand: Hand | None
    aids: Aids | None
    stand_in_from: Count | None
    helped: bool
    form: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None


class Passed(msgspec.Struct, frozen=True, tag="passed"):
    """`Passed` says that the seat which was asked to shoot lets a partner shoot first."""


class Agreed(msgspec.Struct, frozen=True, tag="agreed"):
    """`Agreed` carries out an offer. It has the signed consent of each home with a say, in order."""

    offer: Offer
    consents: Annotated[tuple[Signature, ...], msgspec.Meta(max_length=MAX_HOMES)]


Item = Seated | Began | Played | Passed | Agreed


def check_plan(plan: Plan) -> Plan:
    """Return a plan that has come from elsewhere, or raise BadInput if it could not be shown safely."""
    for player in plan.players.values():
        check_player(player)
    preset = plan.preset
    if len(preset.modifiers) > _MAX_MODIFIERS or len(preset.title) + len(preset.summary) > _MAX_PLAN_TEXT:
        raise BadInput(msg("This game is too large to be sent to a friend."))
    try:
        if fault := board_fault(check_magnitudes(plan).preset.board):
            raise ValueError(fault)
        return plan
    except ValueError as error:
        raise BadInput(msg("it is damaged ({reason})", reason=error)) from error


def for_friends(player: Player) -> Player:
    """Return a player as other homes are told of them, without this home's id for them."""
    return replace(with_rounded_form(player), person="", elsewhere=False)


def with_rounded_form(player: Player) -> Player:
    """Return a player with their form as every home's record holds it, so that all give the same chances."""
    return player if player.form is None else replace(player, form=round(player.form * 20) / 20)


def pack(value: object, limit: int) -> bytes:
    """Return a value as zipped JSON. Raise BadInput if that is over `limit` bytes."""
    data = encode_json(value)
    packed = zlib.compress(data)
    if len(packed) > limit or len(data) > _MAX_UNPACKED_BYTES:
        raise BadInput(msg("This game is too large to be sent to a friend."))
    return packed


def unpack(packed: bytes, kind: Any, limit: int = _MAX_UNPACKED_BYTES) -> Any:
    """Return the value of that kind which `pack` was given. Raise ValueError if it is not sound."""
    unzipper = zlib.decompressobj()
    try:
        data = unzipper.decompress(packed, limit + 1)
        if not unzipper.eof:
            raise ValueError("it is too large, or cut short")
        return decode_json(data, kind)
    except (zlib.error, msgspec.DecodeError, RecursionError, TypeError) as error:
        raise ValueError(str(error)) from error
