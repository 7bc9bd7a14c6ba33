"""The match loop: ask the rules for the next step, carry it out, and write it down."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.board import Point
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.rulebook import first_state, referee_for
from crokinole.catalogue.shelf import Shelf
from crokinole.discs import Disc
from crokinole.errors import Refused
from crokinole.judging import lay_flat
from crokinole.motion import Physics, Simulator
from crokinole.physics import simulate
from crokinole.record import Entry, Player, Record
from crokinole.referee import Referee
from crokinole.shots import Shot, launch, start_point
from crokinole.state import State
from crokinole.steps import (
    Choose,
    Chosen,
    Outcome,
    Over,
    Pick,
    Proceed,
    Proceeded,
    Roll,
    Rolled,
    Shoot,
    ShotOutcome,
    Step,
)

# Far past any real game, so that a plugin whose steps never end is stopped and named.
MAX_STEPS: Final = 10_000
MAX_STEPS_WITHOUT_A_SHOT: Final = 200


class Flick(msgspec.Struct, frozen=True):
    """A player's answer to `Shoot`."""

    pick: Pick
    shot: Shot


# A flick, the index of a choice, or nothing where the game moves on by itself.
Move = Flick | int | None


def chance(seed: int, step: int, purpose: str) -> Random:
    """The luck of one step. It depends on nothing else, so an undo cannot roll again."""
    return Random(f"{seed}/{step}/{purpose}")


def any_seed() -> int:
    """A seed for a game that was given none, short enough to type."""
    return Random().randrange(10**9)


def take_shot(
    referee: Referee,
    state: State,
    flick: Flick,
    physics: Physics,
    luck: Random,
    trace: bool = False,
    simulator: Simulator = simulate,
) -> ShotOutcome:
    """Simulate a shot to rest, with whatever error the rules add to it, or refuse it."""
    pick, shot = flick.pick, flick.shot
    if reason := referee.refusal(state, pick, shot):
        raise Refused(reason)
    start = start_point(pick.seat, shot.along, shot.depth)
    spread = referee.limits(state, pick.seat, start).error(shot.aim)
    error = luck.gauss(0, spread) if spread else 0.0
    discs = lifted_to(start, state, pick.disc)
    motion = simulator(discs, launch(pick.seat, pick.disc, shot, error), physics, trace)
    return ShotOutcome(pick.seat, pick.disc, shot, motion, error)


def lifted_to(start: Point, state: State, disc: int) -> tuple[Disc, ...]:
    """The discs as a shot finds them. Lifting one off the board lays flat whatever rested on it."""
    lifted = state.discs[disc]
    if lifted.place != "board":
        return state.discs
    return lay_flat(state.with_discs([lifted.set_down(*start)]), [lifted]).discs


class Match:
    """A game in play. A move that is refused, or that a plugin fails on, changes nothing."""

    record: Record
    step: Step  # the one that is due

    def __init__(self, record: Record, shelf: Shelf, trace: bool = False, simulator: Simulator = simulate):
        """Take up a game where its record ends. With `trace`, shots keep the paths that playback needs."""
        self.referee = referee_for(record.preset, shelf)
        self._trace, self._simulator = trace, simulator
        self._undone: list[Entry] = []
        self._adopt(record)

    @classmethod
    def start(
        cls,
        preset: Preset,
        shelf: Shelf,
        players: Sequence[Player],
        seed: int,
        trace: bool = False,
        simulator: Simulator = simulate,
    ) -> "Match":
        game, referee = shelf.game(preset.game), referee_for(preset, shelf)
        state = first_state(game, referee, len(players), chance(seed, 0, "lot"))
        record = Record(
            preset=preset, seed=seed, players=dict(zip(state.seats, players, strict=True)), start=state
        )
        return cls(record, shelf, trace, simulator)

    @property
    def state(self) -> State:
        return self.record.state

    def luck(self, purpose: str) -> Random:
        return chance(self.record.seed, len(self.record.entries), purpose)

    def play(self, move: Move = None) -> Entry:
        """Carry out the step that is due."""
        outcome = self._outcome(move)
        ruling = self.referee.judge(self.state, outcome) if isinstance(outcome, ShotOutcome) else None
        entry = Entry(self.step, outcome, self.referee.apply(self.state, outcome), ruling)
        entries = (*self.record.entries, entry)
        idle = sum(1 for _ in takewhile(lambda past: past.ruling is None, reversed(entries)))
        if len(entries) > MAX_STEPS or idle > MAX_STEPS_WITHOUT_A_SHOT:
            count = (
                f"{len(entries) - 1:,} steps"
                if len(entries) > MAX_STEPS
                else f"{idle - 1} steps with no shot"
            )
            raise self.referee.fault("next_step", f"its steps never end (stopped after {count})")
        self._adopt(replace(self.record, entries=entries, over=None))
        self._undone.clear()
        return entry

    def rewind(self, steps: int) -> None:
        """Go back to when only this many steps had been played."""
        kept, dropped = self.record.entries[:steps], self.record.entries[steps:]
        self._adopt(replace(self.record, entries=kept, over=None, helped=self.record.helped or bool(dropped)))
        self._undone += reversed(dropped)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        """Put back the first of the steps that were rewound."""
        self._adopt(replace(self.record, entries=(*self.record.entries, self._undone[-1])))
        self._undone.pop()

    def note_help(self) -> None:
        self.record = replace(self.record, helped=True)

    def _adopt(self, record: Record) -> None:
        self.step = record.over or self.referee.next_step(record.state)
        self.record = replace(record, over=self.step if isinstance(self.step, Over) else None)

    def _outcome(self, move: Move) -> Outcome:
        match self.step, move:
            case Shoot(picks), Flick(pick):
                if not any((pick.seat, pick.disc) == (it.seat, it.disc) for it in picks):
                    raise Refused("That disc may not be shot now.")
                physics, luck = self.record.preset.physics, self.luck("aim")
                return take_shot(self.referee, self.state, move, physics, luck, self._trace, self._simulator)
            case Choose(label, _, _, choices), int(index) if 0 <= index < len(choices):
                return Chosen(label, index, choices[index])
            case Roll(label, dice, faces), None:
                luck = self.luck("dice")
                return Rolled(label, faces or tuple(int(luck.random() * len(die.faces)) for die in dice))
            case Proceed(label), None:
                return Proceeded(label)
        raise Refused("That is not what the game is waiting for.")
