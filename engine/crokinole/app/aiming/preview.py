"""This module shows everything that is drawn on the board while one shot is lined up."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import cache, partial

from crokinole.app.aiming import aids
from crokinole.app.aiming.stance import Stance
from crokinole.app.scene import Guide, Ring
from crokinole.app.table.counting import ring_labels
from crokinole.app.table.markers import Label
from crokinole.app.table.paths import ADVISED, path_guides
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.motion import Motion, Physics
from crokinole.play.shooting import Flick, preview_simulation
from crokinole.play.stroke import Aids


class Preview:
    """A `Preview` puts the disc on the shooting line, and shows the guides and paths for its shot."""

    def __init__(self, stage: Stage, physics: Physics) -> None:
        self._stage, self._state, self._physics = stage, stage.state, physics
        self._marker_guides, self._marker_labels = stage.forecasts()
        self.advised_motion: Motion | None = None
        self._coming_motion: Future[Motion] | None = None  # the advised one, while it is simulated
        self.labels: Sequence[Label] = ()  # the screen's own
        self.shows_values = False  # whether the rings are labelled with what the chosen disc would count
        self._ring_labels = cache(partial(ring_labels, stage))
        self.unfinished = False  # the path is still being worked out, so it must be shown again

    def advise(self, advice: Motion | Flick | None) -> None:
        """Draw this motion as the advised one from now on, or that of this flick, or none."""
        self.advised_motion, self._coming_motion = advice if isinstance(advice, Motion) else None, None
        if isinstance(advice, Flick):
            simulation = preview_simulation(self._state, advice, self._physics)
            self._coming_motion = self._stage.context.physics.start(simulation)

    def show(self, stance: Stance, aid: Aids, alternatives: Sequence[int]) -> tuple[str, float]:
        """Draw the lined-up shot on the board, with halos on the discs that could be shot instead.

        Return why the rules would refuse the shot, or "", and the degrees of aim error that they add to it.
        """
        stage, state, pick = self._stage, self._state, stance.pick
        shot = stance.shot(self._physics, stance.power or stance.mark)
        refusal = stage.referee.refusal(state, pick, shot)
        limits = stage.referee.limits(state, pick.seat, stance.start)
        stage.place(pick.disc, stage.flat_placement(stance.start))
        guides: list[Guide] = [aids.shooting_line_guide(stance, limits), *self._marker_guides]
        guides += aids.reach_guides(stance, limits)
        if (disc := state.discs[pick.disc]).place == "board":
            guides.append(Ring((disc.x, disc.y), stance.radius, 1.5, aids.AIM_COLOUR, 0.5))
        if self._coming_motion and self._coming_motion.done():
            self.advise(self._coming_motion.result())
        if self.advised_motion:
            guides += path_guides(self.advised_motion, stage.look, stage.board, ADVISED)
        self.unfinished = bool(self._coming_motion)
        if aid == "path" and not refusal:
            simulation = preview_simulation(state, Flick(pick, shot), self._physics)
            if motion := stage.context.physics.preview(simulation):
                guides += path_guides(motion, stage.look, stage.board, dashed=True)
            self.unfinished |= not motion
        if stance.target:
            guides.append(Ring(stance.target, 4, 1.5, aids.AIM_COLOUR, 0.8))
        guides += aids.aim_guides(stance, state, "none" if aid == "path" else aid, bool(refusal))
        halos = dict.fromkeys(alternatives, "#ffffff")
        halos[pick.disc] = aids.REFUSED_COLOUR if refusal else style.GOLD
        values = self._ring_labels(disc) if self.shows_values else []
        stage.mark(guides, halos, [*self._marker_labels, *values, *self.labels])
        return refusal, round(limits.error(stance.aim), 1)
