"""The main menu. Every other page is imported when it is opened, so that the window comes up sooner."""

from functools import partial
from typing import TYPE_CHECKING

from crokinole.app import style
from crokinole.app.canvas import Canvas, Rect
from crokinole.app.menus.page import Page
from crokinole.app.menus.rows import Button, Gap, Note, Row
from crokinole.app.menus.showcase import show_the_usual
from crokinole.app.shell import App
from crokinole.look import Look
from crokinole.storage.past import PastGame, unfinished_game

if TYPE_CHECKING:
    from crokinole.app.menus.new_game import NewGamePage


class Home(Page):
    width = 372.0
    head = 104.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished: PastGame | None = None
        self._new_game: NewGamePage | None = None  # kept, with the choices made on it

    def enter(self) -> None:
        show_the_usual(self.app)
        before, self._unfinished = self._unfinished, unfinished_game()
        if self._unfinished != before:
            self.restart()

    def rows(self) -> list[Row]:
        game = self._unfinished
        rows: list[Row] = []
        if game:
            about = f"{game.title}: {game.players}, {game.score}"
            rows.append(Button("Continue", partial(self._continue, game), help=about, main=True))
        rows += [
            Button(
                "New game",
                self._open_new_game,
                "against the computer",
                "Play the computer, or friends at this screen.",
                main=not game,
            ),
            Button(
                "Learn", self._learn, "" if game else "new to crokinole?", "Short lessons, and then puzzles."
            ),
            Button(
                "Practice table", self._practise, help="Set out any discs, and shoot as often as you like."
            ),
            Gap(),
            Button("Past games", self._past_games, help="Watch a game again, or take up an unfinished one."),
            Button("Statistics and best results", self._statistics, help="How each player has done."),
            Gap(),
            Button("Variants", self._variants, help="Install more games and house rules."),
            Button("Settings", self._settings, help="Shooting, picture and sound."),
            Button("Quit", self.app.quit, help="Games are saved after every shot."),
        ]
        if broken := [it.name for it in self.app.shelf.plugins if it.error]:
            rows += [Gap(), Note(f"Did not load: {', '.join(broken):.60}. Variants says why.", style.BAD, 15)]
        return rows

    def foot(self) -> list[Button]:
        return []

    def back(self) -> None:
        self.form.move_to("Quit")

    def draw_title(self, canvas: Canvas, rect: Rect) -> None:
        canvas.text("Crokinole", rect.x - 2, rect.y + 54, 54, bold=True)
        for number, livery in enumerate(Look().sides[:2]):
            disc = Rect(rect.right - 56 + 26 * number, rect.y + 42, 30, 30)
            canvas.picture(disc, livery.emblem, livery.colour, 15)

    def _continue(self, game: PastGame) -> None:
        from crokinole.app.menus.past_page import take_up

        take_up(self.app, game)

    def _open_new_game(self) -> None:
        from crokinole.app.menus.new_game import NewGamePage

        self._new_game = NewGamePage(self.app, self._new_game.plan if self._new_game else None)
        self.app.push(self._new_game)

    def _learn(self) -> None:
        from crokinole.app.menus.learn_page import LearnPage

        self.app.push(LearnPage(self.app))

    def _practise(self) -> None:
        from crokinole.app.practice import PracticeScreen

        self.app.push(PracticeScreen(self.app))

    def _past_games(self) -> None:
        from crokinole.app.menus.past_page import PastGamesPage

        self.app.push(PastGamesPage(self.app))

    def _statistics(self) -> None:
        from crokinole.app.menus.statistics_page import StatisticsPage

        self.app.push(StatisticsPage(self.app))

    def _variants(self) -> None:
        from crokinole.app.menus.variants_page import VariantsPage

        self.app.push(VariantsPage(self.app))

    def _settings(self) -> None:
        from crokinole.app.menus.settings_page import SettingsPage

        self.app.push(SettingsPage(self.app))
