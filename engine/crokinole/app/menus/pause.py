"""This module holds the menu that opens over a game in play."""

from collections.abc import Callable
from functools import partial

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.person_rows import device_row, one_view_row, person_rows
from crokinole.app.menus.rematch import rematch
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import msg
from crokinole.play.wording import player_name


class Pause(Dialog):
    """A `Pause` is the menu over a game in play. If a fault has stopped the game, the menu says why."""

    def __init__(self, screen: GameScreen, is_saved: bool, registry: PluginRegistry, routes: Routes) -> None:
        title = msg("The game has stopped") if screen.fault else screen.game.record.preset.title
        super().__init__(screen.display, title, self._menu_rows)
        self._screen, self._routes, self._rematch = screen, routes, partial(rematch, screen, registry, routes)
        self._is_saved = is_saved

    def _menu_rows(self) -> list[Row]:
        """Return the pause menu's rows: resuming, actions such as undo, other pages, and ways to leave."""
        screen, display = self._screen, self.display
        rows: list[Row] = [Button(msg("Play on"), display.pop, main=True)]
        if screen.fault:
            try_again = Button(msg("Try again"), partial(self._close_and, screen.resume), main=True)
            rows = [Paragraph(screen.fault, style.BAD), try_again]
        rows += self._keyed_buttons("l", "u", "y").values()
        waits = "" if screen.live.has_remote_seat else msg("The game waits until you come back.")
        practise = partial(self._close_and, screen.open_practice)
        rows.append(Button(msg("Practise this position"), practise, help=waits))
        rows += self._keyed_buttons("k", "r").values()
        if screen.live.local_seats:
            title = msg("Hands and controls")
            rows.append(Button(title, lambda: display.push(Dialog(display, title, self._people_rows))))
        rows.append(Button(msg("Settings"), lambda: display.push(self._routes.settings())))
        return [*rows, *self._leaving_buttons()]

    def _keyed_buttons(self, *keys: str) -> dict[str, Button]:
        """Return a dict, by key, of the buttons for actions such as undo with these default shortcuts.

        Actions that are not available now are left out.
        """
        screen = self._screen
        tools: dict[str, tuple[str, Callable[[], None]]] = {
            "l": (msg("Last shot in slow motion"), partial(self._close_and, screen.replay_last_shot)),
            "k": (msg("Scorecard"), screen.open_scorecard),
            "r": (msg("Rules"), screen.open_rules),
        }
        if not screen.live.has_remote_seat:
            tools["u"] = (msg("Undo"), partial(self._close_and, screen.undo))
        if screen.game.can_redo:
            tools["y"] = (msg("Redo"), partial(self._close_and, screen.redo))
        return {key: Button(*tools[key], self.display.keys.name_for(key)) for key in keys if key in tools}

    def _leaving_buttons(self) -> list[Button]:
        """Return the buttons that leave this game, each with what then becomes of the game."""
        if self._screen.game.record.night:
            fate = self._fate(msg("This game waits for you there."))
            onward = Button(msg("Back to the club night"), self._open_night, help=fate)
        else:
            fate = self._fate(msg("This game stays among your past games."))
            onward = Button(msg("Start again"), self._rematch, help=fate)
        fate = self._fate(msg("The game is saved: Continue brings it back."))
        return [onward, Button(msg("Main menu"), self.display.home, help=fate)]

    def _fate(self, if_saved: str) -> str:
        """Return the help text that says whether leaving keeps the game.

        It is `if_saved` if the game is saved and all its moves have been shown.
        """
        if self._is_saved:
            # A step that is still being shown may have ended the game, which must not be given away.
            return msg("The game is saved.") if self._screen.live.unshown else if_saved
        if any(entry.ruling for entry in self._screen.game.record.entries):
            return msg("This game could not be saved, so its last shots would be lost.")
        return msg("No shot has been played, so there is nothing to keep.")

    def _close_and(self, action: Callable[[], None]) -> None:
        """Close the menu, and then carry out an action on the game's screen."""
        self.display.pop()
        action()

    def _open_night(self) -> None:
        """Leave the game for the page of the club night that it belongs to."""
        self.display.go(self._routes.night(self._screen.game.record.night))

    def _people_rows(self) -> list[Row]:
        """Return rows that set each local person's steadiness and aiming aids.

        With several people, more rows set each one's input device and whether the view turns to each seat.
        """
        screen, preferences = self._screen, self._screen.context.preferences
        record, seats = screen.game.record, screen.live.local_seats
        rows: list[Row] = []
        for seat in seats:
            rows.append(Heading(player_name(record, seat)))
            if len(seats) > 1:
                rows.append(device_row(seat, preferences, len(self.display.controls.pads)))
            rows += person_rows(seat, record.players[seat], partial(screen.choose, seat))
        if len(seats) > 1:
            rows.append(one_view_row(preferences))
        return rows

    def foot_buttons(self) -> list[Button]:
        """Return no buttons for the foot of the page, since "Play on" closes it."""
        return []

    def shortcut(self, event: InputEvent) -> None:
        """Run the menu action, such as undo or rules, whose shortcut key was pressed, if there is one."""
        if event.kind == "down":
            for button in self._keyed_buttons(self.display.keys.with_default_key(event).key).values():
                self.form.act(button.action)
