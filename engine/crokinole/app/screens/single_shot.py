"""Single shots from a position, outside any game: what lessons and the practice table share."""

from collections.abc import Generator, Sequence
from random import Random

from crokinole.app.aiming import Aiming
from crokinole.app.screens.table_screen import TableScreen
from crokinole.app.table.stage import Label, Stage
from crokinole.app.table.venue import Venue
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.rulebook import referee_for
from crokinole.catalogue.shelf import Shelf
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick, take_shot
from crokinole.rules.judging import opposing
from crokinole.state import State
from crokinole.steps import Pick, Shoot


class SingleShotScreen(TableScreen):
    def __init__(self, venue: Venue, preset: Preset, state: State, shelf: Shelf) -> None:
        super().__init__(Stage(venue, referee_for(preset, shelf), state, state.turn))
        self.preset, self.luck = preset, Random()
        self.last: Flick | None = None  # a retry starts from the same stance

    def due(self) -> Shoot:
        """The shot of the last disc, which is in the shooter's hand."""
        state = self.stage.state
        return Shoot((Pick(state.turn, state.discs[-1].id),), opposing(state, state.discs[-1].side))

    def aim_shot(self, labels: Sequence[Label] = ()) -> Generator[bool, None, Flick]:
        aiming = Aiming(self.stage, self.due(), self.stage.state.turn, self.preset.physics)
        aiming.labels = labels
        if self.last:
            aiming.stance.nudge(self.last.shot.along, self.last.shot.depth, self.last.shot.aim)
        self.last = yield from self.aim(aiming)
        assert self.last
        return self.with_human_error(self.last, self.luck)

    def played(self, flick: Flick) -> Entry:
        referee, state = self.stage.referee, self.stage.state
        return take_shot(referee, state, self.due(), flick, self.preset.physics, self.luck, trace=True)
