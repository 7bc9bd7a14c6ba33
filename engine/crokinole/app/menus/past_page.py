"""The saved games: to watch again, or to go on with."""

from datetime import datetime
from functools import partial

from crokinole.app import style
from crokinole.app.menus.page import Page, Sheet
from crokinole.app.menus.rows import Button, Note, Row
from crokinole.app.menus.showcase import show_the_usual
from crokinole.app.shell import App
from crokinole.errors import BadInput
from crokinole.storage.games import GameFile, PastGame, load_game, past_games
from crokinole.storage.records import read_records


class PastGamesPage(Page):
    title = "Past games"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows: list[Row] = []

    def enter(self) -> None:
        show_the_usual(self.app)
        self._rows = [self._row(game) for game in past_games()]

    def rows(self) -> list[Row]:
        return self._rows or [Note("Every game that you play is kept here, from its first shot.")]

    def _row(self, game: PastGame) -> Row:
        if game.error:
            return Button(
                game.title, partial(self._open, game), "cannot be opened", text=game.error, tint=style.BAD
            )
        return Button(
            game.players,
            partial(self._open, game),
            game.score if game.finished else f"unfinished, {game.score}",
            "Watch it again, shot by shot." if game.finished else "Continue it, or watch it so far.",
            text=f"{game.title} · {day(game.when)}, {game.when:%H:%M}",
            tint=style.TEXT if game.finished else style.GOLD,
        )

    def _open(self, game: PastGame) -> None:
        if game.error:
            raise BadInput(game.error)
        if game.finished:
            self._watch(game)
            return
        rows: list[Row] = [
            Note(f"{game.players}, {game.score}"),
            Button("Continue", partial(take_up, self.app, game), main=True),
            Button("Watch", partial(self._watch, game)),
        ]
        self.app.push(Sheet(self.app, game.title, lambda: rows))

    def _watch(self, game: PastGame) -> None:
        from crokinole.app.replay import ReplayScreen

        self.app.push(ReplayScreen(self.app, read_records(game.path)[0]))


def take_up(app: App, game: PastGame) -> None:
    from crokinole.app.game import GameScreen

    file = GameFile(game.path)
    app.go(GameScreen(app, load_game(game.path, app.shelf), file))


def day(when: datetime) -> str:
    return f"{when.day} {when:%b %Y}"
