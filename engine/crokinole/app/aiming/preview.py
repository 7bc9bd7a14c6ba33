"""All that is drawn on the board while one shot is lined up."""

from collections.abc import Sequence

from crokinole.app.aiming import aids
from crokinole.app.aiming.stance import Stance
from crokinole.app.scene import Guide, Ring
from crokinole.app.table.paths import ADVISED, ghost_paths
from crokinole.app.table.stage import Label, Stage
from crokinole.app.ui import style
from crokinole.motion import Motion, Physics
from crokinole.play.shooting import Flick, preview_simulation
from crokinole.play.stroke import Aids


class Preview:
    def __init__(self, stage: Stage, physics: Physics) -> None:
        self._stage, self._state, self._physics = stage, stage.state, physics
        self._markers = stage.markers()
        self.advice: Motion | None = None
        self.labels: Sequence[Label] = ()  # the screen's own
        self.unfinished = False  # the path is still being worked out, so it must be shown again

    def show(self, stance: Stance, aid: Aids, others: Sequence[int]) -> tuple[str, float]:
        """`others` are the discs that could be shot instead. Returns any refusal, and the rules' wobble."""
        stage, state, pick = self._stage, self._state, stance.pick
        shot = stance.shot(self._physics, stance.power or stance.mark)
        refusal, limits = (
            stage.referee.refusal(state, pick, shot),
            stage.referee.limits(state, pick.seat, stance.start),
        )
        stage.place(pick.disc, stage.stand(stance.start))
        guides: list[Guide] = [aids.shooting_line(stance, limits), *self._markers[0]]
        guides += aids.reach_guides(stance, limits)
        if (disc := state.discs[pick.disc]).place == "board":
            guides.append(Ring((disc.x, disc.y), stage.board.disc_radius, 1.5, aids.AIM, 0.5))
        if self.advice:
            guides += ghost_paths(self.advice, stage.look, stage.board, ADVISED)
        self.unfinished = False
        if aid == "path" and not refusal:
            simulation = preview_simulation(state, Flick(pick, shot), self._physics)
            if motion := stage.context.physics.preview(simulation):
                guides += ghost_paths(motion, stage.look, stage.board, dashed=True)
            self.unfinished = not motion
        if stance.target:
            guides.append(Ring(stance.target, 4, 1.5, aids.AIM, 0.8))
        guides += aids.aim_guides(stance, state, "none" if aid == "path" else aid, bool(refusal))
        halos = dict.fromkeys(others, "#ffffff") | {pick.disc: aids.REFUSED if refusal else style.GOLD}
        stage.mark(guides, halos, [*self._markers[1], *self.labels])
        return refusal, round(limits.error(stance.aim), 1)
