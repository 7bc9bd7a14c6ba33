"""This module has the page that lists the saved games, to watch again or to go on with."""

from functools import partial
from typing import Final

from crokinole.app.menus.history_page import HistoryPage
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.dates import date_text
from crokinole.errors import BadInput
from crokinole.messages import join_text, msg
from crokinole.storage.games import load_game
from crokinole.storage.history import History
from crokinole.storage.past import PastGame, why_unplayable
from crokinole.storage.records import read_record

_GAMES_AT_A_TIME: Final = 100


class PastGamesPage(HistoryPage):
    """A `PastGamesPage` lists the saved games, the last started first."""

    title = msg("Past games")

    def __init__(
        self, display: Display, showcase: Showcase, registry: PluginRegistry, history: History, routes: Routes
    ) -> None:
        super().__init__(display, history)
        self._showcase, self._registry, self._routes = showcase, registry, routes
        self._rows: list[Row] = []
        self._games_shown = _GAMES_AT_A_TIME

    def enter(self) -> None:
        """Show the default table behind the page, and look for saved games whose files have changed."""
        self._showcase.show_default()
        super().enter()

    def renew(self) -> None:
        """Make a button for each of the newest games, and one that shows more if there are older ones."""
        games = self.history.games
        self._rows = [self._game_row(game) for game in games[: self._games_shown]]
        if len(games) > self._games_shown:
            more = msg("{count:,} more", count=len(games) - self._games_shown)
            self._rows.append(Button(msg("Older games"), self._show_older, more))

    def rows(self) -> list[Row]:
        """Return the saved games' buttons, or a note if there are none, under any loading progress bar."""
        none_yet = Paragraph(msg("Every game that you play is kept here, from its first shot."))
        return self.progress() + (self._rows or [none_yet])

    def _show_older(self) -> None:
        """Add the next batch of older games to the page."""
        self._games_shown += _GAMES_AT_A_TIME
        self.renew()

    def _game_row(self, game: PastGame) -> Row:
        """Return a game's button, with its players, score and date, or with why it cannot be opened."""
        open_game, day = partial(self._open, game), date_text(game.when)
        if why_unplayable(game, self._registry):
            text = join_text(" · ", [game.title, day])
            return Button(game.players, open_game, msg("needs a variant"), text=text, tint=style.BAD)
        if game.error:
            return Button(game.title, open_game, msg("cannot be opened"), text=game.error, tint=style.BAD)
        text = join_text(" · ", [game.title, join_text(", ", [day, f"{game.when:%H:%M}"]), game.hands])
        if game.finished:
            detail, about, tint = game.score, msg("Watch it again, shot by shot."), style.TEXT
        else:
            detail = join_text(", ", [msg("unfinished"), game.score])
            about, tint = msg("Continue it, or watch it so far."), style.GOLD
        return Button(game.players, open_game, detail, about, text=text, tint=tint)

    def _open(self, game: PastGame) -> None:
        """Replay a finished game, or ask whether to continue or watch an unfinished one.

        Raise BadInput if it cannot be opened.
        """
        if missing := why_unplayable(game, self._registry):
            raise BadInput(join_text(": ", [game.title, missing]))
        if game.error:
            raise BadInput(game.error)
        if game.finished:
            self._watch(game)
            return
        rows: list[Row] = [
            Paragraph(game.players_and_score),
            Button(msg("Continue"), partial(self._continue, game), main=True),
            Button(msg("Watch"), partial(self._watch, game)),
        ]
        self.display.push(Dialog(self.display, game.title, lambda: rows))

    def _continue(self, game: PastGame) -> None:
        """Go to the table, and play on in a saved game."""
        self.display.go(self._routes.game(load_game(game.path, self._registry), game.path))

    def _watch(self, game: PastGame) -> None:
        """Show the replay of a saved game."""
        self.display.push(self._routes.replay(read_record(game.path)))
