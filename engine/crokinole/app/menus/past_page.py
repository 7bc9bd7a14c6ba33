"""The saved games: to watch again, or to go on with."""

from datetime import datetime
from functools import partial

from crokinole.app.menus.progress import HistoryPage
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Sheet
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.messages import join_text
from crokinole.storage.games import load_game
from crokinole.storage.history import History
from crokinole.storage.past import PastGame, lacking
from crokinole.storage.records import read_record

_AT_A_TIME = 100


class PastGamesPage(HistoryPage):
    title = "Past games"

    def __init__(
        self, display: Display, showcase: Showcase, registry: PluginRegistry, history: History, routes: Routes
    ) -> None:
        super().__init__(display, history)
        self._showcase, self._registry, self._routes = showcase, registry, routes
        self._rows: list[Row] = []
        self._most = _AT_A_TIME

    def enter(self) -> None:
        self._showcase.show_the_usual()
        super().enter()

    def renew(self) -> None:
        games = self.history.games
        self._rows = [self._row(game) for game in games[: self._most]]
        if len(games) > self._most:
            self._rows.append(Button("Older games", self._older, f"{len(games) - self._most:,} more"))

    def _older(self) -> None:
        self._most += _AT_A_TIME
        self.renew()

    def rows(self) -> list[Row]:
        none = Paragraph("Every game that you play is kept here, from its first shot.")
        return self.progress() + (self._rows or [none])

    def _row(self, game: PastGame) -> Row:
        if lacking(game, self._registry):
            return Button(
                game.players,
                partial(self._open, game),
                "needs a variant",
                text=f"{game.title} · {day(game.when)}",
                tint=style.BAD,
            )
        if game.error:
            return Button(
                game.title, partial(self._open, game), "cannot be opened", text=game.error, tint=style.BAD
            )
        return Button(
            game.players,
            partial(self._open, game),
            game.score if game.finished else ", ".join(filter(None, ("unfinished", game.score))),
            "Watch it again, shot by shot." if game.finished else "Continue it, or watch it so far.",
            text=f"{game.title} · {day(game.when)}, {game.when:%H:%M}"
            + f" · {game.hands}" * bool(game.hands),
            tint=style.TEXT if game.finished else style.GOLD,
        )

    def _open(self, game: PastGame) -> None:
        if missing := lacking(game, self._registry):
            raise BadInput(join_text(": ", [game.title, missing]))
        if game.error:
            raise BadInput(game.error)
        if game.finished:
            self._watch(game)
            return
        rows: list[Row] = [
            Paragraph(game.players_and_score),
            Button("Continue", partial(self._continue, game), main=True),
            Button("Watch", partial(self._watch, game)),
        ]
        self.display.push(Sheet(self.display, game.title, lambda: rows))

    def _continue(self, game: PastGame) -> None:
        self.display.go(self._routes.game(load_game(game.path, self._registry), game.path))

    def _watch(self, game: PastGame) -> None:
        self.display.push(self._routes.replay(read_record(game.path)))


def day(when: datetime) -> str:
    return f"{when.day} {when:%b %Y}"
