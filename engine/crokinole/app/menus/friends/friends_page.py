"""This module has Play a friend: the way to join or invite, and the list of games under way."""

from functools import partial
from typing import Final

from crokinole.app.background.meetings import Meetings
from crokinole.app.menus.friends.leaving import confirm_leaving
from crokinole.app.menus.friends.relay_pages import once_agreed
from crokinole.app.menus.friends.under_way import heading_of, status_of, time_ago
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import (
    INSET,
    SECONDARY_SIZE,
    Button,
    ButtonBar,
    Heading,
    Paragraph,
    Row,
    wrap_at_most,
)
from crokinole.distance.codes import spaced
from crokinole.distance.meeting_files import Summary, meetings_under_way, unreadable_meetings
from crokinole.files.folders import meetings_folder
from crokinole.messages import join_text, msg, plural
from crokinole.play.record import now
from crokinole.storage.past import Stamp, stamp

_BUTTONS_SHARE: Final = 0.4  # of a game's row


class FriendsPage(Page):
    """The `FriendsPage` lists the games under way as they last stood. It connects only when asked to."""

    title = msg("Play a friend")
    width = 680.0
    head = 58.0

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        preferences: Preferences,
        meetings: Meetings,
        routes: Routes,
    ) -> None:
        super().__init__(display)
        self._showcase, self._preferences, self._meetings, self._routes = (
            showcase,
            preferences,
            meetings,
            routes,
        )
        self._games: list[Summary] = []
        self._unreadable: list[str] = []
        self._to_check: list[str] = []  # as it was when the games were last read
        self._stamp: Stamp | None = None  # of the games' folder, when they were last read
        self._has_checked = False  # whether Check for moves was pressed, and its end has yet to be told
        if not meetings.to_check:
            meetings.reports.clear()

    def enter(self) -> None:
        """Show the standard table behind the page, and read the games."""
        self._showcase.show_default()
        self._read_games()
        if self._wants_a_check and not self._drawn:
            self.form.focus = FOOT

    def tick(self, seconds: float) -> bool:
        """Read the games again as they change. Return False, as the table is still."""
        if self._meetings.to_check != self._to_check or stamp(meetings_folder()) != self._stamp:
            self._read_games()
            self.display.redraw()
        if self._has_checked and not self._to_check:
            self._has_checked = False
            self._tell_of_the_checks()
        return False

    def rows(self) -> list[Row]:
        """Return Join and Invite, and a row for each game under way."""
        push, routes = self.display.push, self._routes
        join, invite = msg("A friend has sent you a code."), msg("Choose a game, and get a code to send.")
        rows: list[Row] = [
            Button(msg("Join"), lambda: push(routes.join()), join),
            Button(msg("Invite"), lambda: push(routes.new_game(with_a_friend=True)), invite),
        ]
        if self._games:
            rows += [Heading(msg("Games under way")), *map(self._game_row, self._games)]
        else:
            about = msg(
                "Play somebody who has Crokinole on their own computer: both at once, or a turn at a time "
                "over days. Nobody needs an account."
            )
            rows.append(Paragraph(about))
        listed = {game.code for game in self._games}
        gone = [report.text for code, report in self._meetings.reports.items() if code not in listed]
        rows += [Paragraph(text, style.GOLD) for text in gone if text]
        return rows + [Paragraph(fault, style.BAD) for fault in self._unreadable]

    def buttons(self) -> list[Button]:
        """Return Check for moves, if there is a game to check, and Relays."""
        about = msg("Choose the computers that pass the moves between you and your friends.")
        relays = Button(msg("Relays"), lambda: self.display.push(self._routes.relays()), help=about)
        if not self._games:
            return [relays]
        about = msg("Connect to each game in turn, and see whose turn it is now.")
        label = msg("Send it now") if any(game.unsent for game in self._games) else msg("Check for moves")
        return [Button(label, self._check, help=about, main=self._wants_a_check), relays]

    @property
    def _wants_a_check(self) -> bool:
        """Return whether something is waiting to be sent, or a friend may have moved."""
        return any(game.unsent or game.status == "their-turn" for game in self._games)

    def _read_games(self) -> None:
        """Read the list. Games keep their places while the page is open, so that none moves under a click."""
        self._stamp = stamp(meetings_folder())
        places = {game.code: place for place, game in enumerate(self._games)}
        games = sorted(meetings_under_way(), key=lambda game: places.get(game.code, -1))
        if len(games) != len(self._games):
            self.display.guard_input()
        self._games, self._unreadable = games, unreadable_meetings()
        self._to_check = list(self._meetings.to_check)

    def _game_row(self, game: Summary) -> Row:
        """Return the row that says how a game stands, with the buttons that continue it and leave it."""
        meetings, report = self._meetings, self._meetings.reports.get(game.code)
        is_just_checked = bool(report and report.has_got_through)
        status = join_text(" · ", [status_of(game, is_just_checked), time_ago(game.moved, now())])
        if game.unsent and meetings.is_open(game.code):
            status = join_text("\n", [status, msg("The game keeps trying.")])
        if game.code in meetings.to_check:
            status = msg("Leaving…") if game.code in meetings.leaving else msg("Checking…")
        elif report and report.text:
            status = join_text("\n", [status, report.text])
        status = join_text("\n", [status, game.changes])
        is_wanted = game.status == "your-turn" or game.unsent or game.unseen or (report and report.text)
        about = msg("Connect, and see what you have missed. Its code is {code}.", code=spaced(game.code))
        resume = Button(msg("Continue"), partial(self._continue, game), help=about)
        label = msg("Remove…") if game.status in ("over", "stopped") else msg("Leave…")
        leave = Button(label, partial(self._ask_to_leave, game), help=msg("Take it off this list for good."))
        return _GameRow(game, status, style.GOLD if is_wanted else style.FAINT, [resume, leave])

    def _continue(self, game: Summary) -> None:
        """Go back to a game."""
        self.display.push(self._routes.continue_meeting(game.code, game.relays))

    def _ask_to_leave(self, game: Summary) -> None:
        """Ask whether to leave a game for good, and if so connect to tell the others."""

        def leave() -> None:
            once_agreed(
                self.display, self._preferences, game.relays, partial(self._meetings.leave, game.code)
            )

        confirm_leaving(self.display, game.status, heading_of(game), leave)

    def _check(self) -> None:
        """Start checking each game that can still move."""

        def start() -> None:
            self._meetings.check(game.code for game in self._games)
            self._to_check, self._has_checked = list(self._meetings.to_check), True

        relays = [address for game in self._games for address in game.relays]
        once_agreed(self.display, self._preferences, relays, start)

    def _tell_of_the_checks(self) -> None:
        """Say what the checks came to."""
        turns = sum(game.status == "your-turn" for game in self._games)
        if failed := sum(not report.has_got_through for report in self._meetings.reports.values()):
            self.form.error = plural(
                "{count} game could not be checked. Try later, or continue it to see what can be done.",
                "{count} games could not be checked. Try later, or continue one to see what can be done.",
                failed,
            )
        elif turns:
            self.form.news = plural(
                "It is your turn in {count} game.", "It is your turn in {count} games.", turns
            )
        else:
            self.form.news = msg("The list is up to date.")


class _GameRow(ButtonBar):
    """A `_GameRow` is a game's name and how it stands, beside its buttons."""

    def __init__(self, game: Summary, status: str, colour: str, buttons: list[Button]) -> None:
        super().__init__(game.code, buttons)
        self._heading, self._status, self._colour = heading_of(game), status, colour

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of the name and of the lines under it."""
        return 36 + len(self._lines(canvas, width)) * SECONDARY_SIZE * LEADING

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the words at the left, and the buttons at the right."""
        x, room, width = rect.x + INSET, _text_width(rect.width), _BUTTONS_SHARE * rect.width
        canvas.text(self._heading, x, rect.y + 16, bold=True, most=room)
        for number, line in enumerate(self._lines(canvas, rect.width)):
            y = rect.y + 38 + number * SECONDARY_SIZE * LEADING
            canvas.text(line, x, y, SECONDARY_SIZE, self._colour, most=room + 2)
        super().draw(canvas, Rect(rect.right - width, rect.y + 4, width, 46), form)

    def _lines(self, canvas: Canvas, width: float) -> list[str]:
        """Return the lines that say how the game stands."""
        return wrap_at_most(canvas, self._status, _text_width(width), 5)


def _text_width(row_width: float) -> float:
    """Return the room for the words in a game's row."""
    return (1 - _BUTTONS_SHARE) * row_width - 2 * INSET
