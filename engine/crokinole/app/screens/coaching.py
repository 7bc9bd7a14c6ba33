"""A hint during a person's turn: asking the coach for it, waiting, and showing it."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from crokinole.app.aiming import Aiming
from crokinole.app.background.thinking import Thinking
from crokinole.app.table.hud import Tool
from crokinole.app.table.side_card import Item, Share, Words, heading
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.keymap import Keymap
from crokinole.errors import CrokinoleError
from crokinole.messages import msg
from crokinole.play.game import Game

if TYPE_CHECKING:
    from crokinole.players.coach import Hint


def chances(hint: "Hint", of_the_round: bool = True) -> list[Item]:
    items: list[Item] = [Share("No foul", hint.valid), Share("A 20", hint.twenty)]
    return items + (
        [Share("Win the round", hint.wins, style.GOLD)] if of_the_round and hint.wins is not None else []
    )


def how_to_play_it(aiming: Aiming, keys: Keymap) -> Words:
    """For a shot that has been lined up for the player."""
    key = keys.cap("space")
    if aiming.hand == "exact":
        advice = msg("It is lined up. Pull back, or hold {key}, to the green mark on the meter.", key=key)
    else:
        advice = msg("It is lined up. Hold {key}, or pull back to the green mark on the meter.", key=key)
    return Words(advice, style.FAINT)


class Coaching:
    """A hint for one turn."""

    def __init__(
        self, display: Display, aiming: Aiming, game: Game, thinking: Thinking, in_a_round: bool = True
    ):
        self._display, self._aiming, self._in_a_round = display, aiming, in_a_round
        self._asked: Future[Hint] | None = thinking.thinker.hint(game, aiming.stance.pick.seat)
        self._best: Hint | None = None
        self._shown: Hint | None = None
        self._news = "The coach is looking…"

    def tick(self) -> bool:
        """Returns whether the answer has just come."""
        if not self._asked or not self._asked.done():
            return False
        asked, self._asked = self._asked, None
        try:
            self._best = asked.result()
            self._show(self._best)
        except CrokinoleError as error:
            self._news = f"The coach has no hint. {error}"
        self._display.redraw()
        return True

    def items(self) -> list[Item]:
        best, hint = self._best, self._shown
        if not (best and hint):
            return [Words(self._news)]
        items: list[Item] = [
            heading(hint.title),
            Words(hint.why),
            Words("With your hand:", style.FAINT),
        ]
        items += [*chances(hint, self._in_a_round), how_to_play_it(self._aiming, self._display.keys)]
        if other := best.next_best if hint is best else best:
            label = f"{'Next best' if hint is best else 'Best'}: {other.name}"
            wins = f" ({other.wins:.0%})" if self._in_a_round and other.wins is not None else ""
            items.append(Tool("n", label + wins, partial(self._show, other)))
        return items

    def _show(self, hint: "Hint") -> None:
        self._shown = hint
        self._aiming.advise(hint.flick, hint.motion)
