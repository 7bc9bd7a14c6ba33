"""The main menu."""

from collections.abc import Callable
from functools import partial

from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.progress import HistoryPage
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.rows import Bar, Button, Gap, Row
from crokinole.look import Look
from crokinole.storage.history import History
from crokinole.storage.past import PastGame, to_continue


class Home(HistoryPage):
    width = 372.0
    head = 104.0

    def __init__(
        self, display: Display, showcase: Showcase, plugins: LiveRegistry, history: History, routes: Routes
    ) -> None:
        super().__init__(display, history)
        self._showcase, self._plugins, self._routes = showcase, plugins, routes
        self._unfinished: PastGame | None = None

    def enter(self) -> None:
        self._showcase.show_the_usual()
        super().enter()

    def renew(self) -> None:
        before, self._unfinished = (
            self._unfinished,
            to_continue(self.history.by_last_played, self._plugins.registry),
        )
        if self._unfinished != before:
            self.restart()

    def rows(self) -> list[Row]:
        game, routes = self._unfinished, self._routes
        rows: list[Row] = []
        if game:
            about = f"{game.title}: {game.players_and_score}"
            rows.append(Button("Continue", partial(self._continue, game), help=about, main=True))
        rows += [
            Button(
                "New game",
                self._opens(routes.new_game),
                " · ".join(it.title for it in self._plugins.registry.games.values()),
                "Play alone, together or against each other.",
                main=not game,
            ),
            Bar(
                "club",
                [
                    Button(
                        "Season",
                        self._opens(routes.season),
                        help="Climb from the kitchen table to the championship.",
                    ),
                    Button(
                        "Club night",
                        self._opens(routes.club),
                        help="Everyone plays everyone, and then a playoff.",
                    ),
                ],
            ),
            Button(
                "Learn",
                self._opens(routes.learn),
                "" if game else "new to crokinole?",
                "Short lessons, and then puzzles.",
            ),
            Bar(
                "practice",
                [
                    Button(
                        "Drills",
                        self._opens(routes.drills),
                        help="Ten of one kind of shot, beside the computer's rates.",
                    ),
                    Button(
                        "Practice table",
                        self._opens(routes.practice),
                        help="Set out any discs, and shoot as often as you like.",
                    ),
                ],
            ),
            Gap(),
            Button(
                "Past games",
                self._opens(routes.past_games),
                help="Watch a game again, or take up an unfinished one.",
            ),
            Button(
                "Players and statistics",
                self._opens(routes.statistics),
                help="Names, ratings, charts and best results.",
            ),
            Gap(),
            Bar(
                "own",
                [
                    Button("Settings", self._opens(routes.settings), help="Shooting, picture and sound."),
                    Button(
                        "Variants", self._opens(routes.variants), help="Install more games and house rules."
                    ),
                ],
            ),
            Button("Quit", self.display.quit, help="Games are saved after every shot."),
        ]
        return rows + self.progress()

    def trouble(self) -> str:
        broken = [it.name for it in self._plugins.registry.plugins if it.error]
        return f"Did not load: {', '.join(broken):.60}. Variants says why." if broken else ""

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
        from crokinole.storage.games import load_game  # slow to import, and not needed to show the menu

        self.display.go(self._routes.game(load_game(game.path, self._plugins.registry), game.path))

    def _opens(self, route: Callable[[], Screen]) -> Callable[[], None]:
        return lambda: self.display.push(route())
