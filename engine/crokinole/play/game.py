"""One game in play: the step that is due, and what a move makes of it."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Final

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset, game_of, with_installed_plugins
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import first_state, referee_for
from crokinole.errors import Refused
from crokinole.motion import Simulator
from crokinole.play.record import Entry, Fork, Player, Record, new_id, now
from crokinole.play.shooting import Flick, take_shot
from crokinole.state import State
from crokinole.steps import (
    Choose,
    Chosen,
    Outcome,
    Over,
    Proceed,
    Proceeded,
    Roll,
    Rolled,
    Shoot,
    Step,
)

# Far past any real game, so that a plugin whose steps never end is stopped and named.
MAX_STEPS: Final = 10_000
MAX_STEPS_WITHOUT_A_SHOT: Final = 200
_DRAWS: Final = 40


# A flick, the index of a choice, or nothing where the game moves on by itself.
Move = Flick | int | None


def chance(seed: int, step: int, purpose: str) -> Random:
    """The luck of one step. It depends on nothing else, so an undo cannot roll again."""
    return Random(f"{seed}/{step}/{purpose}")


def any_seed() -> int:
    """A seed for a game that was given none, short enough to type."""
    return Random().randrange(10**9)


class Game:
    """A game in play. A move that is refused, or that a plugin fails on, changes nothing."""

    record: Record
    step: Step  # the one that is due

    def __init__(
        self,
        record: Record,
        registry: PluginRegistry,
        trace: bool = False,
        simulator: Simulator | None = None,
    ):
        """Take up a game where its record ends. With `trace`, shots keep the paths that playback needs."""
        self.referee = referee_for(record.preset, registry)
        self._trace, self._simulator = trace, simulator
        self._undone: list[Entry] = []
        self._adopt(record)

    @classmethod
    def start(
        cls,
        preset: Preset,
        registry: PluginRegistry,
        players: Sequence[Player],
        seed: int,
        trace: bool = False,
        simulator: Simulator | None = None,
        first: int | None = None,
    ) -> "Game":
        """`first` is the side that should start. The lot is drawn again until it does, if it ever can."""
        preset = with_installed_plugins(preset, registry)
        variant, referee = game_of(preset, registry), referee_for(preset, registry)
        for draw in range(_DRAWS):
            state = first_state(variant, referee, len(players), chance(seed, -draw, "lot"), preset.board)
            if first in (None, state.seats[state.turn]):
                break
        record = Record(
            id=new_id(),
            started=now(),
            preset=preset,
            seed=seed,
            players=dict(zip(state.seats, players, strict=True)),
            start=state,
        )
        return cls(record, registry, trace, simulator)

    @property
    def state(self) -> State:
        return self.record.state

    def luck(self, purpose: str) -> Random:
        return chance(self.record.seed, len(self.record.entries), purpose)

    def play(self, move: Move = None, simulator: Simulator | None = None) -> Entry:
        """Carry out the step that is due."""
        entry = self._entry(move, self._simulator or simulator)
        entries = (*self.record.entries, entry)
        idle = sum(1 for _ in takewhile(lambda past: past.ruling is None, reversed(entries)))
        if len(entries) > MAX_STEPS or idle > MAX_STEPS_WITHOUT_A_SHOT:
            count = (
                f"{len(entries) - 1:,} steps"
                if len(entries) > MAX_STEPS
                else f"{idle - 1} steps with no shot"
            )
            raise self.referee.fault("next_step", f"its steps never end (stopped after {count})")
        fork = self.record.forked_from
        if fork and fork.steps >= len(entries):
            fork = Fork(fork.game, len(entries) - 1)  # an undo went back past the fork
        self._adopt(replace(self.record, entries=entries, over=None, forked_from=fork))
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

    def reseat(self, seat: str, player: Player) -> None:
        """Note a change in a person's hand, aids or form."""
        if player != self.record.players[seat]:
            self.record = replace(self.record, players={**self.record.players, seat: player})

    def note_help(self) -> None:
        if not self.record.helped:
            self.record = replace(self.record, helped=True)

    def _adopt(self, record: Record) -> None:
        self.step = record.over or self.referee.next_step(record.state)
        self.record = replace(record, over=self.step if isinstance(self.step, Over) else None)

    def _entry(self, move: Move, simulator: Simulator | None) -> Entry:
        step, state = self.step, self.state
        if isinstance(step, Shoot) and isinstance(move, Flick):
            physics, luck = self.record.preset.physics, self.luck("aim")
            return take_shot(self.referee, state, step, move, physics, luck, self._trace, simulator)
        outcome = self._outcome(move)
        return Entry(step, outcome, self.referee.apply(state, outcome))

    def _outcome(self, move: Move) -> Outcome:
        match self.step, move:
            case Choose(label, _, _, choices), int(index) if 0 <= index < len(choices):
                return Chosen(label, index, choices[index])
            case Roll(label, dice, faces), None:
                luck = self.luck("dice")
                return Rolled(label, faces or tuple(int(luck.random() * len(die.faces)) for die in dice))
            case Proceed(label), None:
                return Proceeded(label)
        raise Refused("That is not what the game is waiting for.")
