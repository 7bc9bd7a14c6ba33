"""The menu over a game in play."""

from collections.abc import Callable
from functools import partial

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.person_rows import device_row, one_view_row, person_rows
from crokinole.app.menus.rematch import rematch
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.page import Sheet
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.wording import player_name
from crokinole.storage.nights import read_night


class Pause(Sheet):
    def __init__(self, screen: GameScreen, is_saved: bool, registry: PluginRegistry, routes: Routes) -> None:
        title = "The game has stopped" if screen.fault else screen.game.record.preset.title
        super().__init__(screen.display, title, self._offers)
        self._screen, self._routes, self._rematch = screen, routes, partial(rematch, screen, registry, routes)
        self._is_saved = is_saved

    def _offers(self) -> list[Row]:
        screen, display, keys = self._screen, self.display, self.display.keys

        def back_to(action: Callable[[], None]) -> Callable[[], None]:
            def act() -> None:
                display.pop()
                action()

            return act

        def if_saved(promise: str) -> str:
            if self._is_saved:
                return promise
            if any(entry.ruling for entry in screen.game.record.entries):
                return "This game could not be saved, so its last shots would be lost."
            return "No shot has been played, so there is nothing to keep."

        first: list[Row] = [Button("Play on", display.pop, main=True)]
        if screen.fault:
            first = [
                Paragraph(screen.fault, style.BAD),
                Button("Try again", back_to(screen.resume), main=True),
            ]
        return [
            *first,
            Button("Last shot in slow motion", back_to(screen.last_shot), keys.cap("l")),
            Button("Undo", back_to(screen.undo), keys.cap("u")),
            *([Button("Redo", back_to(screen.redo), keys.cap("y"))] if screen.game.can_redo else []),
            Button(
                "Practise this position", back_to(screen.practise), help="The game waits until you come back."
            ),
            Button("Scorecard", screen.scorecard, keys.cap("k")),
            Button("Rules", screen.rules, keys.cap("r")),
            *(
                [
                    Button(
                        "Hands and controls",
                        lambda: display.push(Sheet(display, "Hands and controls", self._hands)),
                    )
                ]
                if screen.game.record.people
                else []
            ),
            Button("Settings", lambda: display.push(self._routes.settings())),
            Button(
                "Back to the club night", self._to_the_night, help=if_saved("This game waits for you there.")
            )
            if screen.game.record.night
            else Button(
                "Start again", self._rematch, help=if_saved("This game stays among your past games.")
            ),
            Button("Main menu", display.home, help=if_saved("The game is saved: Continue brings it back.")),
        ]

    def _to_the_night(self) -> None:
        self.display.go(self._routes.night(read_night(self._screen.game.record.night)))

    def _hands(self) -> list[Row]:
        record, preferences, rows = self._screen.game.record, self._screen.context.preferences, list[Row]()
        for seat in record.people:
            rows.append(Heading(player_name(record, seat)))
            rows += [device_row(seat, preferences, len(self.display.controls.pads))] * (
                len(record.people) > 1
            )
            rows += person_rows(seat, record.players[seat], partial(self._screen.choose, seat))
        return rows + [one_view_row(preferences)] * (len(record.people) > 1)

    def foot(self) -> list[Button]:
        return []

    def shortcut(self, event: InputEvent) -> None:
        for row in self._offers():
            if (
                isinstance(row, Button)
                and row.detail
                and event.kind == "down"
                and row.detail == self.display.keys.cap(self.display.keys.heard(event).key)
            ):
                self.form.act(row.action)
