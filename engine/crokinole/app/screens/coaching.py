"""A hint during a person's turn: asking the coach for it, waiting, and showing it."""

from concurrent.futures import Future
from typing import TYPE_CHECKING

from crokinole.app.aiming import Aiming
from crokinole.app.table.stage import Stage
from crokinole.app.thinking import Thinking
from crokinole.errors import CrokinoleError
from crokinole.play.game import Game

if TYPE_CHECKING:
    from crokinole.players.coach import Hint


def chances(hint: "Hint") -> str:
    return f"{hint.valid:.0%} valid, {hint.twenty:.0%} a twenty"


class Coaching:
    """A hint for one turn. It lapses when that turn ends."""

    def __init__(self, stage: Stage, aiming: Aiming, game: Game, thinking: Thinking) -> None:
        self._stage, self._aiming = stage, aiming
        self._hint: Future[Hint] | None = thinking.thinker.hint(game, aiming.stance.pick.seat)
        stage.say(stage.banner.heading, "The coach is looking…")

    def tick(self, aiming: Aiming | None) -> None:
        if aiming is not self._aiming or not self._hint or not self._hint.done():
            return
        asked, self._hint = self._hint, None
        try:
            hint = asked.result()
        except CrokinoleError as error:
            self._stage.say(self._stage.banner.heading, f"The coach has no hint. {error}")
            return
        self._aiming.advise(hint.flick, hint.motion)
        advice = (
            f"Coach: play the green path at {hint.flick.shot.speed:.2f} m/s, the green mark. "
            f"A club player's chances: {chances(hint)}."
        )
        self._stage.say(self._stage.banner.heading, advice)
