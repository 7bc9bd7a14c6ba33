"""Single shots from a position, outside any game: what lessons, drills and the practice table share."""

from collections.abc import Generator, Sequence
from copy import copy
from random import Random
from typing import TypeVar, get_args

from crokinole.app.aiming import Aiming
from crokinole.app.aiming.stance import Stance
from crokinole.app.screens.table_screen import TableScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import show_entry
from crokinole.app.table.side_card import Item
from crokinole.app.table.stage import Label, Stage
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.exercises.attempts import last_disc_due
from crokinole.exercises.goals import met
from crokinole.exercises.setup import Goal
from crokinole.physics.geometry import CENTRE
from crokinole.play.record import Entry, Player
from crokinole.play.shooting import Flick, judge_shot, prepare_shot
from crokinole.play.stroke import Aids, Hand
from crokinole.play.wording import AIDS
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Shoot

_Value = TypeVar("_Value")


def following(value: _Value, values: Sequence[_Value]) -> _Value:
    """The next of the values, round and round; or the first, if this is none of them."""
    return values[(values.index(value) + 1) % len(values) if value in values else 0]


class SingleShotScreen(TableScreen):
    """The player is whoever usually sits south, at whichever seat the position puts them."""

    def __init__(
        self,
        context: AppContext,
        preset: Preset,
        state: State,
        registry: PluginRegistry,
        hand: Hand | None = None,
    ) -> None:
        """`hand` is one to begin with, in place of the player's own."""
        super().__init__(Stage(context, referee_for(preset, registry), state, state.turn))
        self.preset, self.luck, self._hand = preset, Random(), hand
        self.last: Stance | None = None  # a retry starts from the same stance
        self.lined_up: Shot | None = None  # for the first try

    @property
    def player(self) -> Player:
        return self.context.preferences.player("south", hand=self._hand)

    def due(self) -> Shoot:
        return last_disc_due(self.stage.state)

    def aim_shot(self, labels: Sequence[Label] = ()) -> Generator[bool, None, Flick]:
        aiming = Aiming(self.stage, self.due(), self.stage.state.turn, self.preset.physics, self.player)
        aiming.preview.labels = labels
        if self.last:
            aiming.stance, aiming.stance.pick = copy(self.last), aiming.stance.pick
            if not self.last.aimed:
                aiming.stance.point_at(CENTRE)  # the next pull would add its turn to the last one's
        elif self.lined_up:
            aiming.line_up(self.lined_up)
        yield from aiming.take_up()
        flick = yield from self.aim(aiming)
        assert flick
        self.last, self.last.power = aiming.stance, None
        return flick

    def shoot(
        self, flick: Flick, speed: float = 1.0, goal: Goal | None = None
    ) -> Generator[bool, None, Entry]:
        """Play the shot, and show it. If it misses the `goal`, that is what the banner says."""
        stage, physics = self.stage, self.preset.physics
        self.display.dismiss()
        prepared = prepare_shot(stage.referee, stage.state, self.due(), flick, physics, self.luck, trace=True)
        assert prepared.simulation  # nothing here is timed, so no shot is forfeited
        motion = yield from self.context.physics.run(prepared.simulation)
        entry = judge_shot(stage.referee, prepared, motion)
        self.note_form("south", self.player.name, entry)
        missed = met(goal, stage.state, entry) if goal else ""
        yield from show_entry(stage, entry, physics, speed=speed, missed=missed)
        return entry

    def choices(self) -> list[Item]:
        player = self.player
        hand, aids = following(player.hand, get_args(Hand)), following(player.aids, get_args(Aids))
        return [
            Tool("t", f"Hand: {player.hand}", lambda: self.choose(hand=hand)),
            Tool("i", f"Aids: {AIDS[player.aids or 'line']}", lambda: self.choose(aids=aids)),
        ]

    def choose(self, hand: Hand | None = None, aids: Aids | None = None) -> None:
        self._hand = None if hand else self._hand
        self.context.preferences.choose("south", self.player.name, hand, aids)
        if self.aiming:
            self.aiming.player = self.player
            self.aiming.cancel()
