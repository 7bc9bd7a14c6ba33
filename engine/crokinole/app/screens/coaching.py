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
ASK_LATER: Final = msg("Ask the coach when it is your shot.")
_MOVED_OFF: Final = Words(msg("You have moved off the green line."), style.GOLD)


def chance_bars(hint: "Hint", rules: ShotRules) -> list[Item]:
    """Return bars for a shot's chances of no foul, of a 20, and of winning, tying and losing the round.

    The 20 is left out if the game does not count it, and the round if it cannot be forecast.
    """
    bars: list[Item] = [Share(msg("No foul"), hint.valid)]
    if hint.purpose:
        bars.append(Share(*hint.purpose, style.GOLD))
    if hint.counts_twenty:
        bars.append(Share(_sinking(rules), hint.twenty))
    if hint.chances:
        bars += round_bars(hint.chances)
    return bars


def _sinking(rules: ShotRules) -> str:
    """Return the label for the chance of sinking a disc."""
    return msg("A 20") if goes_by_number(HOLE, rules) else msg("In the hole")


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
    if _has_moved_off(aiming):
        return _MOVED_OFF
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


def lined_up_items(aiming: Aiming, keys: Keymap) -> list[Item]:
    """Return `lined_up_advice`, with a button that lines the shot up again if the player has moved off it."""
    again = [Tool("i", msg("Line it up again"), aiming.line_up_again)] if _has_moved_off(aiming) else []
    return [lined_up_advice(aiming, keys), *again]


def _has_moved_off(aiming: Aiming) -> bool:
    """Return whether the advised shot is no longer lined up. A stroke that is under way has its own aim."""
    return aiming.has_left_advice and not aiming.in_stroke


class Coaching:
    """`Coaching` is the coach's hint for one turn, from the asking until the shot."""

    def __init__(self, display: Display, aiming: Aiming, game: Game, thinking: Thinking) -> None:
        self._display, self._aiming = display, aiming
        self._ask = partial(thinking.thinker.hint, game, aiming.stance.pick.seat)
        self._future: Future[Hint] | None = self._ask()
        self._rules = game.state.rules
        self._best: Hint | None = None
        self._shown: Hint | None = None
        self._status: str = LOOKING

    def tick(self) -> bool:
        """Check for the coach's answer, and return whether it has just come.

        If it is a hint, the player's disc is aimed as it advises.
        """
        if self._future and self._future.cancelled():  # by a screen that was opened meanwhile
            self._future = self._ask()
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
        if not (hint := self._shown):
            return [Words(self._status)]
        if self._is_left:
            again = Tool("i", msg("Line it up again"), partial(self._line_up, hint))
            return [heading(hint.title), _MOVED_OFF, again, *self._other_shots()]
        return [
            heading(hint.title),
            Words(hint.why),
            Words(msg("With your hand:"), style.FAINT),
            *chance_bars(hint, self._rules),
            lined_up_advice(self._aiming, self._display.keys),
            *self._other_shots(),
        ]

    def shorter_items(self) -> list[list[Item]]:
        """Return the side card's contents in ever less room: with no bars, and then with no instruction."""
        if not (hint := self._shown) or self._is_left:
            return []
        shares: dict[str, float] = {msg("No foul"): hint.valid}
        if hint.purpose:
            shares[hint.purpose.label] = hint.purpose.chance
        if hint.counts_twenty:
            shares[_sinking(self._rules)] = hint.twenty
        figures = [msg("{label}: {share:.0%}", label=label, share=shares[label]) for label in shares]
        lines: list[Item] = [Words(join_text(" · ", figures), style.FAINT, style.SMALL)]
        if hint.chances:
            lines.append(Words(chances_line(hint.chances), style.GOLD, style.SMALL))
        title, why, others = heading(hint.title), Words(hint.why, size=style.SMALL), self._other_shots()
        advice = lined_up_advice(self._aiming, self._display.keys)._replace(size=style.SMALL)
        return [
            [title, why, *lines, advice, *others],
            [title, *lines, advice, why, *others],  # a long reason needs a column to itself
            [title._replace(size=16), why, *lines, *others],
        ]

    @property
    def _is_left(self) -> bool:
        """Return whether the player has moved off the shot on show, or has taken another kind of disc."""
        return _has_moved_off(self._aiming) or self._aiming.advised_power is None

    def _other_shots(self) -> list[Tool]:
        """Return a button for each of the coach's other shots. The key goes through them all in turn."""
        assert self._best
        ranked = self._best.ranked()
        shown = next(rank for rank, hint in enumerate(ranked) if hint is self._shown)
        tools = []
        for rank, hint in enumerate(ranked):
            if rank != shown:
                key = "n" if rank == (shown + 1) % len(ranked) else ""
                tools.append(Tool(key, self._label(rank, hint), partial(self._line_up, hint)))
        return tools

    def _label(self, rank: int, hint: "Hint") -> str:
        """Return a shot's place among the coach's and its name, with its chance of a win or else a tie."""
        shot = join_text(", ", [hint.name, hint.aside])
        label = (
            msg("Best: {shot}", shot=shot),
            msg("Next best: {shot}", shot=shot),
            msg("Third: {shot}", shot=shot),
        )[rank]
        if not hint.chances:
            return label
        win, tie, _ = hint.chances.percentages()
        if win <= 1 < tie:
            return msg("{label} (tie {tie}%)", label=label, tie=tie)
        return msg("{label} (win {win}%)", label=label, win=win)

    def _line_up(self, hint: "Hint") -> None:
        """Make this the hint on show, and line the player's disc up as it advises."""
        self._shown = hint
        self._aiming.advise(hint.flick, hint.motion)
