"""This module holds the menu that opens over a game in play."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.aiming.stance import Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.menus.person_rows import device_row, one_view_row, person_rows
from crokinole.app.menus.rematch import rematch
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.table_menus import mouse_row
from crokinole.app.table.hud import Tool
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.page import FOOT, Dialog
from crokinole.app.ui.rows import Button, ButtonBar, Heading, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import msg
from crokinole.play.bots import BotFailed, hand_over
from crokinole.play.characters import stand_in_at
from crokinole.play.record import Record
from crokinole.play.wording import player_name
from crokinole.shots import MAX_SPIN

_OPEN_PAGES: Final = ("k", "r")  # the keys of the scorecard and the rules


class Pause(Dialog):
    """A `Pause` is the menu over a game in play. If a fault has stopped the game, the menu says why."""

    def __init__(self, screen: GameScreen, is_saved: bool, registry: PluginRegistry, routes: Routes) -> None:
        title = msg("The game has stopped") if screen.fault else screen.game.record.preset.title
        super().__init__(screen.display, title, self._menu_rows)
        self._screen, self._routes, self._rematch = screen, routes, partial(rematch, screen, registry, routes)
        self._is_saved, self.width, self.form.focus = is_saved, 580.0, FOOT

    def _menu_rows(self) -> list[Row]:
        """Return the pause menu's rows: any fault, and the game's other actions in pairs."""
        screen, display = self._screen, self.display
        rows: list[Row] = [Paragraph(screen.fault, style.BAD)] if screen.fault else []
        rows += self._stand_in_rows()
        buttons = [self._button(tool) for tool in screen.hidden_tools()]
        waits = "" if screen.live.has_remote_seat else msg("The game waits until you come back.")
        practise = partial(self._close_and, screen.open_practice)
        buttons.append(Button(msg("Practise this position"), practise, help=waits))
        if screen.live.local_seats:
            title = msg("Easier or harder")
            about = msg("Your hand, your aiming aids, spin and who plays with what.")
            buttons.append(
                Button(title, lambda: display.push(Dialog(display, title, self._people_rows)), help=about)
            )
        buttons.append(Button(msg("Settings"), lambda: display.push(self._routes.settings())))
        pairs = [buttons[first : first + 2] for first in range(0, len(buttons), 2)]
        return [*rows, *(ButtonBar(pair[0].label, pair, columns=2) for pair in pairs)]

    def _stand_in_rows(self) -> list[Row]:
        """Return the button that gives a built-in player the seat of any bot that has stopped the game."""
        fault, players = self._screen.live.fault, self._screen.game.record.players
        if not (self._screen.fault and isinstance(fault, BotFailed)):
            return []
        name = stand_in_at(players, fault.seat).name
        about = msg(
            "{name} has as steady a hand, and plays the rest of this game. The score stands.", name=name
        )
        action = partial(self._close_and, partial(self._hand_over, fault.seat))
        return [ButtonBar("stand-in", [Button(msg("Let {name} take over", name=name), action, help=about)])]

    def _hand_over(self, seat: str) -> None:
        """Give a bot's seat to its stand-in, and play on."""
        hand_over(self._screen.game, seat)
        self._screen.name_players(self._screen.game.record)
        self._screen.resume()

    def _button(self, tool: Tool) -> Button:
        """Return the button for one of the game's actions. One that opens a page comes back to this menu."""
        action = tool.action if tool.key in _OPEN_PAGES else partial(self._close_and, tool.action)
        return Button(tool.label, action, self.display.keys.name_for(tool.key))

    def _leaving_buttons(self) -> list[Button]:
        """Return the buttons that leave this game, each with what then becomes of the game."""
        if self._screen.game.record.night:
            fate = self._fate(msg("This game waits for you there."))
            onward = Button(night_label(self._screen.game.record, self._routes), self._open_night, help=fate)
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

    def _close_and(self, action: Callable[[], object]) -> None:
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
        rows.append(mouse_row(preferences))
        if screen.aiming:
            rows.append(_spin_row(screen.aiming.stance))
        return rows

    def foot_buttons(self) -> list[Button]:
        """Return the buttons that go back to this game and that leave it, which never scroll away."""
        onward = Button(msg("Play on"), self.display.pop, main=True)
        if self._screen.fault:
            onward = Button(msg("Try again"), partial(self._close_and, self._screen.resume), main=True)
        return [onward, *self._leaving_buttons()]

    def shortcut(self, event: InputEvent) -> None:
        """Run the menu action, such as undo or rules, whose shortcut key was pressed, if there is one."""
        for tool in self._screen.hidden_tools():
            if self.display.keys.with_default_key(event).pressed(tool.key):
                self.form.act(self._button(tool).action)


def night_label(record: Record, routes: Routes) -> str:
    """Return the label of the button that leaves a game for the night that it belongs to."""
    return (
        msg("Back to the season") if routes.is_season_night(record.night) else msg("Back to the club night")
    )


def _spin_row(stance: Stance) -> Row:
    """Return the row that sets the spin of the shot being lined up, for a player who has only a mouse."""
    steps = {
        MAX_SPIN: msg("Much, anticlockwise"),
        MAX_SPIN / 2: msg("Some, anticlockwise"),
        0: msg("None"),
        -MAX_SPIN / 2: msg("Some, clockwise"),
        -MAX_SPIN: msg("Much, clockwise"),
    }
    nearest = min(steps, key=lambda spin: abs(spin - stance.spin))
    return Chooser(msg("Spin"), steps, nearest, partial(setattr, stance, "spin"))
