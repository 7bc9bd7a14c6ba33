"""The computer and the coach at work in the background, so that the window never waits for them."""

from concurrent.futures import Future
from typing import TYPE_CHECKING

from crokinole.app.live_registry import LiveRegistry
from crokinole.play.game import Game, Move
from crokinole.play.loop import Controller

if TYPE_CHECKING:
    from crokinole.players.thinker import Thinker


class Thinking:
    """The window's one `Thinker`, made when it is first needed."""

    def __init__(self, plugins: LiveRegistry) -> None:
        self._plugins, self._registry = plugins, plugins.registry
        self._thinker: Thinker | None = None

    @property
    def thinker(self) -> "Thinker":
        from crokinole.players.thinker import Thinker  # slow to import, and not needed to start a game

        # Its workers keep the plugins that they loaded, and a new registry may hold other versions.
        if self._registry is not self._plugins.registry:
            self.close()
        self._thinker, self._registry = self._thinker or Thinker(), self._plugins.registry
        return self._thinker

    def stop(self) -> None:
        """Cancel all that was asked."""
        if self._thinker:
            self._thinker.abandon()

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()
        self._thinker = None


class BackgroundComputer(Controller):
    """A computer that searches in a worker."""

    def __init__(self, thinking: Thinking) -> None:
        self._thinking = thinking
        self._asked: Future[Move] | None = None

    def move(self, game: Game, seat: str) -> Move:
        if not self._asked or self._asked.cancelled():
            self._asked = self._thinking.thinker.move(game, seat)
        return self._asked.result() if self._asked.done() else None

    def forget(self) -> None:
        self._asked = None
