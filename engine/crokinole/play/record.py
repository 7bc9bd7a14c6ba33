"""A game as it was played: its rules, and every step's outcome with the state that it led to."""

import os
from datetime import datetime
from typing import Annotated, Final

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.play.stroke import Aids, Hand, PlayedStroke
from crokinole.rules.effects import Effects, effects
from crokinole.state import State
from crokinole.steps import Challenge, Outcome, Over, Proceed, Ruling, Shoot, ShotOutcome, Step

HUMAN: Final = "human"


def new_id() -> str:
    return os.urandom(8).hex()


def now() -> datetime:
    """The local time to the second, with its zone."""
    return datetime.now().astimezone().replace(microsecond=0)


class Player(msgspec.Struct, frozen=True):
    level: str = HUMAN  # or a computer's level
    name: str = ""
    # Of a person, as they now stand. Each stroke notes the hand and aids that it was played with.
    hand: Hand | None = None
    aids: Aids | None = None
    form: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None  # the share of their strokes that are true


class Entry(msgspec.Struct, frozen=True):
    """One step: what was asked, what came of it, and the state after."""

    asked: Step
    outcome: Outcome
    state: State
    ruling: Ruling | None = None
    stroke: PlayedStroke | None = None

    @property
    def counted(self) -> bool:
        """Whether its shot, or the tallies of any rounds that it ended, belong on the scorecard."""
        return not isinstance(self.asked, Proceed | Shoot) or self.asked.counted

    def effects(self, before: State) -> Effects:
        """What this step's shot, taken from `before`, sank and removed: nothing, if it was no shot."""
        if isinstance(self.outcome, ShotOutcome) and self.ruling:
            return effects(before, self.outcome, self.ruling, self.state)
        return Effects((), (), ())


class Fork(msgspec.Struct, frozen=True):
    """A game's first `steps` were played in the game whose id is `game`."""

    game: str
    steps: Annotated[int, msgspec.Meta(ge=0)]


class Result(msgspec.Struct, frozen=True):
    """How a game ended. Its figures are by side."""

    score: tuple[int, ...]
    twenties: tuple[int, ...]
    winner: int | None


class Match(msgspec.Struct, frozen=True):
    """The match that a game is part of, with the results of its `earlier` games."""

    id: str
    best_of: Annotated[int, msgspec.Meta(ge=1, le=9)]
    earlier: tuple[Result, ...] = ()


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """A game so far, or to its end."""

    id: str
    started: datetime
    forked_from: Fork | None = None
    match: Match | None = None
    night: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{0,16}$")] = ""  # the id of its club night
    preset: Preset
    seed: int
    players: dict[str, Player]  # by seat
    start: State
    entries: tuple[Entry, ...] = ()
    over: Over | None = None
    helped: bool = False  # a hint or an undo was used

    def before(self, step: int) -> State:
        """The state in which step number `step`, from 0, was due."""
        return self.entries[step - 1].state if step else self.start

    @property
    def people(self) -> list[str]:
        """The seats that no computer plays."""
        return [seat for seat, player in self.players.items() if player.level == HUMAN]

    @property
    def won(self) -> bool:
        """Whether it is over, and every person who played is on the side that won."""
        return bool(self.over and {self.start.seats[seat] for seat in self.people} == {self.over.winner})

    @property
    def own_steps(self) -> range:
        """The numbers of the steps that were played in this game, and not in one that it was forked from."""
        return range(self.forked_from.steps if self.forked_from else 0, len(self.entries))

    def forked(self, steps: int) -> "Record":
        """A new game that goes on from after so many steps of this one."""
        # Whoever goes back has seen what is to come, so the result counts as helped.
        return replace(
            self,
            id=new_id(),
            started=now(),
            forked_from=Fork(self.id, steps),
            match=None,
            night="",
            entries=self.entries[:steps],
            over=None,
            helped=self.helped or steps < len(self.entries),
        )

    def as_challenge(self, challenge: Challenge) -> Preset:
        """The rules that bring this very game back."""
        return replace(self.preset, options={**self.preset.options, **challenge.options})

    @property
    def state(self) -> State:
        return self.before(len(self.entries))
