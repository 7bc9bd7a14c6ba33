"""This module defines a club night as it is stored: its programme, and a log of all that happened in it.

Entrants are given by number, in the order in which they joined, and games by their fixture's key.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from crokinole.nights.programme import Entrant, Programme
from crokinole.play.record import Player, Result

Stage = Literal["pool", "group", "shoot-out", "playoff"]
Source = Literal["wood", "screen", "computer"]  # where a game was played, and so how its result came

# A playoff's ties are numbered down from the final: the winners of ties 2n and 2n + 1 meet in tie n.
THIRD_PLACE: Final = 0
FINAL: Final = 1

_Count = Annotated[int, Meta(ge=0, le=100_000)]


class Fixture(msgspec.Struct, frozen=True, array_like=True):
    """A `Fixture` is one game of a club night, between two entrants."""

    stage: Stage
    sides: tuple[_Count, _Count]
    number: _Count = 0  # tells apart the games between these two in that stage
    round: _Count = 1
    table: _Count = 1
    starter: Literal[0, 1] = 0  # the side that shoots first
    # Of a Swiss game, which of the stage's draws it is in, from 0. Of a playoff game, the number of its tie.
    # Of a shoot-out, 0 if it settles the first stage and 1 if it settles the second.
    part: _Count = 0

    @property
    def key(self) -> str:
        """Return the text that identifies this game in its night, such as "pool-0-2-0"."""
        return f"{self.stage}-{self.sides[0]}-{self.sides[1]}-{self.number}"

    @property
    def meeting(self) -> tuple[Stage, frozenset[int], int]:
        """Return what two games of one pairing share. A semi-final and a final are different pairings."""
        return self.stage, frozenset(self.sides), 0 if self.stage == "pool" else self.part.bit_length()


class _Event(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    """An `_Event` is one thing that happened in a club night."""


class Joined(_Event, frozen=True):
    """`Joined` says that an entrant came, at the start or later, and into which pool."""

    entrant: Entrant
    pool: _Count = 0


class Renamed(_Event, frozen=True):
    """`Renamed` says that the entrant with this `number` was entered wrongly, and who they really are."""

    number: _Count
    entrant: Entrant


class Left(_Event, frozen=True):
    """`Left` says that an entrant went home. If they are `struck` out, their games count for nobody."""

    entrant: _Count
    struck: bool = False


class Returned(_Event, frozen=True):
    """`Returned` says that an entrant who had left came back."""

    entrant: _Count


class Drawn(_Event, frozen=True):
    """`Drawn` is a draw: games, the second stage's `groups`, or the playoff's seeds as one group."""

    stage: Stage
    games: tuple[Fixture, ...] = ()
    groups: tuple[tuple[_Count, ...], ...] = ()
    part: _Count = 0  # as in its games


class Withdrawn(_Event, frozen=True):
    """`Withdrawn` takes back the draws with these numbers, from 0. Their games' results are set aside."""

    draws: tuple[_Count, ...]


class Moved(_Event, frozen=True):
    """`Moved` gives games that were drawn earlier a new round and table."""

    games: tuple[Fixture, ...]


class Played(_Event, frozen=True):
    """`Played` is a game's result."""

    game: str
    result: Result
    source: Source = "wood"


class Corrected(_Event, frozen=True):
    """`Corrected` replaces a game's result, or with None says that the game has not been played after all."""

    game: str
    result: Result | None


class TimeUp(_Event, frozen=True):
    """`TimeUp` ends a stage early. Its unplayed games are cancelled."""

    stage: Stage


class Amended(_Event, frozen=True):
    """`Amended` replaces the programme, as when the night is renamed."""

    programme: Programme


class FileRead(_Event, frozen=True):
    """`FileRead` notes what the night's club file said, so that only later edits of it change the night."""

    keys: dict[str, Any]
    listed: tuple[_Count, ...]  # the entrants whom it names
    left: tuple[_Count, ...] = ()


Event = (
    Joined
    | Renamed
    | Left
    | Returned
    | Drawn
    | Withdrawn
    | Moved
    | Played
    | Corrected
    | TimeUp
    | Amended
    | FileRead
)


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    """An `Action` is one step that can be undone: what somebody did, and the draws that followed from it."""

    when: Annotated[datetime, Meta(tz=True)]
    events: tuple[Event, ...]
    follows: int = -1  # the index of the action that was last in force; the first action follows none
    automatic: bool = False  # games between computers ended, which nobody would want to undo by themselves


class Night(msgspec.Struct, frozen=True, kw_only=True):
    """A `Night` is a club night as it is stored.

    An undo only moves `head`, so the log never loses anything.
    """

    id: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    started: Annotated[datetime, Meta(tz=True)]
    programme: Programme  # as the night began; `Evening.programme` has any amendments
    file: str = ""  # the path of the club file that it was started from
    head: int = -1  # the index of the last action that is in force
    log: tuple[Action, ...] = ()

    def __post_init__(self) -> None:
        in_order = all(-1 <= action.follows < index for index, action in enumerate(self.log))
        if not (in_order and -1 <= self.head < len(self.log)):
            raise ValueError("its log is out of order")

    def in_force(self) -> list[Action]:
        """Return the actions that have not been undone, the earliest first."""
        actions, index = [], self.head
        while index >= 0:
            actions.append(self.log[index])
            index = self.log[index].follows
        return actions[::-1]

    def every_event(self) -> Iterator[Event]:
        """Yield every event in the log, including those that have been undone."""
        return (event for action in self.log for event in action.events)

    def with_action(self, action: Action) -> "Night":
        """Return the night with `action` added, to follow the actions that are in force."""
        return replace(self, log=(*self.log, replace(action, follows=self.head)), head=len(self.log))

    @property
    def to_undo(self) -> Action | None:
        """Return the last action in force that a person took, or None if there is only the night's start."""
        return next((action for action in self.in_force()[:0:-1] if not action.automatic), None)

    def undone(self) -> "Night":
        """Return the night without the action `to_undo`, and without the computers' games since then."""
        return replace(self, head=action.follows) if (action := self.to_undo) else self

    @property
    def to_redo(self) -> Action | None:
        """Return the action that was last undone, or None if something else has happened since."""
        index = self._last_follower(self.head)
        return None if index is None else self.log[index]

    def redone(self) -> "Night":
        """Return the night with the action `to_redo` in force again, and the computers' games after it."""
        head = self._last_follower(self.head)
        if head is None:
            return self
        while (follower := self._last_follower(head)) is not None and self.log[follower].automatic:
            head = follower
        return replace(self, head=head)

    def _last_follower(self, index: int) -> int | None:
        """Return the index of the latest action that was taken straight after the one at `index`, or None."""
        later = range(len(self.log) - 1, index, -1)
        return next((other for other in later if self.log[other].follows == index), None)

    @property
    def players(self) -> list[Player]:
        """Return everybody whom the log names, in its order, with pairs split up."""
        joins = [event for event in self.every_event() if isinstance(event, Joined | Renamed)]
        return [player for joined in joins for player in joined.entrant.players]

    def with_players(self, players: Sequence[Player]) -> "Night":
        """Return the night with its `players` replaced, in order."""
        remaining = iter(players)

        def renewed(event: Event) -> Event:
            if not isinstance(event, Joined | Renamed):
                return event
            return replace(event, entrant=Entrant(tuple(islice(remaining, len(event.entrant.players)))))

        log = [replace(action, events=tuple(map(renewed, action.events))) for action in self.log]
        return replace(self, log=tuple(log))
