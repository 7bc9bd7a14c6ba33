"""This module asks the coach for a hint during a person's turn, waits for it, and shows it."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Final

from crokinole.app.aiming import Aiming
from crokinole.app.background.thinking import Thinking
from crokinole.app.table.hud import Tool
from crokinole.app.table.side_card import Item, Share, Words, heading
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.keymap import Keymap
from crokinole.errors import CrokinoleError
from crokinole.messages import join_text, msg
from crokinole.play.game import Game
from crokinole.rules.rings import HOLE, goes_by_number
from crokinole.state import ShotRules

if TYPE_CHECKING:
    from crokinole.players.chances import RoundChances
    from crokinole.players.coach import Hint

LOOKING: Final = msg("The coach is looking…")


def chance_bars(hint: "Hint", rules: ShotRules, in_a_round: bool = True) -> list[Item]:
    """Return bars for a shot's chances of no foul, of a 20, and of winning, tying and losing the round.

    The 20 is left out if the game does not count it, and the round if it is unknown or `in_a_round` is false.
    """
    sinking = msg("A 20") if goes_by_number(HOLE, rules) else msg("In the hole")
    bars: list[Item] = [Share(msg("No foul"), hint.valid)]
    if hint.counts_twenty:
        bars.append(Share(sinking, hint.twenty))
    if in_a_round and hint.chances:
        bars += round_bars(hint.chances)
    return bars


def round_bars(chances: "RoundChances") -> list[Item]:
    """Return bars for the chances of winning, tying and losing the round, which add up to 100%."""
    win, tie, loss = chances.percentages()
    return [
        Share(msg("Win the round"), win / 100, style.GOLD),
        Share(msg("Tie"), tie / 100, style.TEXT),
        Share(msg("Lose"), loss / 100, style.BAD),
    ]


def chances_line(chances: "RoundChances") -> str:
    """Return the chances of winning, tying and losing the round as one short line."""
    win, tie, loss = chances.percentages()
    return msg("win {win}%, tie {tie}%, lose {loss}%", win=win, tie=tie, loss=loss)


def lined_up_advice(aiming: Aiming, keys: Keymap) -> Words:
    """Return the words that tell a player how to shoot a shot that has been lined up for them."""
    key = keys.name_for("space") if aiming.device == "keys" else "A"
    if aiming.device == "mouse" and aiming.is_flicking:
        advice = msg("It is lined up. Flick along the green line.")
    elif aiming.device == "mouse":
        advice = msg("It is lined up. Pull back to the green mark.")
    elif aiming.hand == "exact":
        advice = msg("It is lined up. Hold {key} until the green mark.", key=key)
    else:
        advice = msg("It is lined up. Hold {key}, and let go in the green.", key=key)
    return Words(advice, style.FAINT)


class Coaching:
    """`Coaching` is the coach's hint for one turn, from the asking until the shot."""

    def __init__(
        self, display: Display, aiming: Aiming, game: Game, thinking: Thinking, in_a_round: bool = True
    ):
        self._display, self._aiming, self._in_a_round = display, aiming, in_a_round
        self._future: Future[Hint] | None = thinking.thinker.hint(game, aiming.stance.pick.seat)
        self._rules = game.state.rules
        self._best: Hint | None = None
        self._shown: Hint | None = None
        self._status: str = LOOKING

    def tick(self) -> bool:
        """Check for the coach's answer, and return whether it has just come.

        If it is a hint, the player's disc is aimed as it advises.
        """
        if not self._future or not self._future.done():
            return False
        answered, self._future = self._future, None
        try:
            self._best = answered.result()
            self._line_up(self._best)
        except CrokinoleError as error:
            self._status = join_text(" ", [msg("The coach has no hint."), str(error)])
        self._display.redraw()
        return True

    @property
    def news(self) -> str:
        """Return one sentence on how the coach is getting on, for when the card is out of sight."""
        return (
            msg("The coach has lined up a shot: {shot}.", shot=self._shown.name)
            if self._shown
            else self._status
        )

    def items(self) -> list[Item]:
        """Return the side card's contents: the hint with its chances, or why there is none yet."""
        best, hint = self._best, self._shown
        if not (best and hint):
            return [Words(self._status)]
        items: list[Item] = [
            heading(hint.title),
            Words(hint.why),
            Words(msg("With your hand:"), style.FAINT),
        ]
        items += [
            *chance_bars(hint, self._rules, self._in_a_round),
            lined_up_advice(self._aiming, self._display.keys),
        ]
        if hint is not best:
            items.append(self._switch_tool(msg("Best: {shot}", shot=best.name), best))
        elif best.next_best:
            items.append(
                self._switch_tool(msg("Next best: {shot}", shot=best.next_best.name), best.next_best)
            )
        return items

    def _switch_tool(self, label: str, other: "Hint") -> Tool:
        """Return a button that switches to the `other` suggested shot, and aims the player's disc for it.

        The label gains that shot's chance of winning the round, where that is known and a round is being
        played.
        """
        if self._in_a_round and other.chances:
            label = msg("{label} (win {win}%)", label=label, win=other.chances.percentages()[0])
        return Tool("n", label, partial(self._line_up, other))

    def _line_up(self, hint: "Hint") -> None:
        """Make this the hint on show, and line the player's disc up as it advises."""
        self._shown = hint
        self._aiming.advise(hint.flick, hint.motion)
