"""This module has the coach work out the chances in a position, in the background. It draws nothing."""

from collections.abc import Collection
from concurrent.futures import Future
from typing import TYPE_CHECKING

from crokinole.app.background.thinking import Thinking
from crokinole.errors import CrokinoleError
from crokinole.play.game import Game
from crokinole.play.shooting import Flick
from crokinole.steps import Pick

if TYPE_CHECKING:
    from crokinole.players.coach import Hint


class Analysis:
    """An `Analysis` is what the coach has found so far about one seat's shot in a game that does not change.

    Another position, hand or board needs another `Analysis`, so no figure can outlive what it is about.
    """

    def __init__(self, thinking: Thinking, game: Game, seat: str) -> None:
        self._thinking, self.game, self.seat = thinking, game, seat
        self.best: list[Hint] = []  # the best first; empty until they are found
        self.earlier_best: list[Hint] = []  # as they were with other hands, to stand in until then
        self.own: Flick | None = None  # the last shot that the player lined up for themselves
        self.fault = ""  # why the coach cannot answer
        self._assessed: dict[Flick, Hint] = {}
        self._asked: dict[Flick | None, Future[Hint]] = {}  # None asks for the best shots

    @property
    def advised(self) -> "dict[Flick, str]":
        """Return the title of each of the best shots, or until they are found, of those that stand in."""
        return {plain_flick(hint.flick): hint.title for hint in self.best or self.earlier_best}

    def hint_for(self, flick: Flick) -> "Hint | None":
        """Return the name and the chances of a shot, or None until they are known."""
        return self._assessed.get(flick)

    def work_on(self, flicks: Collection[Flick]) -> bool:
        """Ask for the best shots and for these, and drop every other question. Return whether news has come.

        The rules must allow each of the `flicks`.
        """
        has_news = self._collect()
        wanted: list[Flick | None] = [] if self.best else [None]
        wanted += [flick for flick in flicks if flick not in self._assessed]
        for question in self._asked.keys() - wanted:
            self._asked.pop(question).cancel()
        for question in wanted:
            if question not in self._asked and not self.fault:
                self._asked[question] = self._ask(question)
        return has_news

    def rest(self) -> None:
        """Drop the questions that have no answer yet, and keep the answers."""
        self._collect()
        while self._asked:
            self._asked.popitem()[1].cancel()

    def _ask(self, question: Flick | None) -> "Future[Hint]":
        """Return a future for the chances of a shot, or with None for the best shots."""
        thinker = self._thinking.thinker
        if question:
            return thinker.assess(self.game, self.seat, question)
        return thinker.hint(self.game, self.seat)

    def _collect(self) -> bool:
        """Take the answers that have come, and return whether there were any."""
        answered = [question for question, future in self._asked.items() if future.done()]
        for question in answered:
            future = self._asked.pop(question)
            if future.cancelled():
                continue  # another screen has stopped the coach, so the question is asked again
            try:
                hint = future.result()
            except CrokinoleError as error:
                self.fault = str(error)
                continue
            if question:
                self._assessed[question] = hint
            else:
                self.best = list(hint.ranked())
                self._assessed |= {plain_flick(ranked.flick): ranked for ranked in self.best}
        return bool(answered)


def plain_flick(flick: Flick) -> Flick:
    """Return a flick with only its seat, its disc and its shot, which are all that its chances depend on."""
    return Flick(Pick(flick.pick.seat, flick.pick.disc), flick.shot)
