"""A game as it was played: its rules, and every step's outcome with the state that it led to."""

from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.state import State
from crokinole.steps import Challenge, Outcome, Over, Ruling, Step

FORMAT: Final = 1
HUMAN: Final = "human"


class Player(msgspec.Struct, frozen=True):
    level: str = HUMAN  # or a computer's level
    name: str = ""


class Entry(msgspec.Struct, frozen=True):
    """One step: what was asked, what came of it, and the state after."""

    asked: Step
    outcome: Outcome
    state: State
    ruling: Ruling | None = None


class Record(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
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

    def as_challenge(self, challenge: Challenge) -> Preset:
        """The rules that bring this very game back."""
        return replace(self.preset, options={**self.preset.options, **challenge.options})

    @property
    def state(self) -> State:
        return self.before(len(self.entries))
