"""This module has what the host's page and the waiting page share: the plan, the relays and mismatches."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from crokinole.app.background.meetings import unreachable_text
from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.friends.leaving import confirm_leaving
from crokinole.app.menus.friends.password_page import password_buttons
from crokinole.app.menus.friends.seat_strip import SeatStrip, ShownSeat
from crokinole.app.screens.routes import Routes
from crokinole.app.table.context import AppContext
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Button, ButtonBar, Paragraph, Row
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.distance.items import Plan
from crokinole.distance.lobby import name_of
from crokinole.distance.meeting import Meeting
from crokinole.distance.mismatches import Mismatch, mending_entry
from crokinole.distance.relays import relay_name
from crokinole.errors import CrokinoleError
from crokinole.install import removing
from crokinole.install.gallery import Listed
from crokinole.look import Look
from crokinole.messages import and_list, join_text, msg
from crokinole.play.characters import character_at
from crokinole.play.record import HUMAN
from crokinole.rules.colours import with_chosen_colours
from crokinole.shots import SEAT_NAMES
from crokinole.state import State


class Table(NamedTuple):
    """A `Table` is the first state and the look of the game that a meeting has planned."""

    state: State
    look: Look


class MeetingPage(Page):
    """A `MeetingPage` follows an open meeting until it can be played, and then gives way to its table.

    Leaving the page closes the meeting, unless the page was opened from the table.
    """

    width = 700.0
    head = 54.0

    def __init__(
        self, context: AppContext, showcase: Showcase, plugins: LiveRegistry, meeting: Meeting, routes: Routes
    ) -> None:
        super().__init__(context.display)
        self._context, self._showcase, self._plugins = context, showcase, plugins
        self.meeting, self._routes = meeting, routes
        self._is_over_the_table = bool(meeting.live) and self.display.screens[-1].at_the_table
        self._owns_meeting = not self._is_over_the_table
        self.table: Table | None = None  # None until the plan is known, and if this home cannot play it
        self._table_for: object = None
        self._entries: dict[str, Listed | None] = {}  # by a mismatch's text, the gallery's entry to mend it
        self._seen: object = None
        self._has_told_of_the_start = False
        self.form.focus = FOOT

    def enter(self) -> None:
        """Follow the meeting from the first frame. The player may be back from adding a gallery."""
        self._entries = {}
        self._follow_plan()

    def leave(self) -> None:
        """Step away from the meeting, which forfeits nothing, unless another screen has it."""
        if self._owns_meeting:
            self.meeting.step_away()

    def tick(self, seconds: float) -> bool:
        """Follow the meeting, and go to the table once it can be played. Return whether the table changed."""
        if self._is_ready():
            self._hand_over()
            return False
        if (seen := self.view()) != self._seen:
            self._seen = seen
            self.display.redraw()
        return self._follow_plan()

    def tick_covered(self) -> None:
        """Tell a player who is reading the rules, say, that the game has begun."""
        if self._owns_meeting and self.meeting.phase == "playing" and not self._has_told_of_the_start:
            self._has_told_of_the_start = True
            self._context.sounds.play("turn")
            self.display.show_notice(msg("The game with your friends is ready. Go back when you are."))

    def view(self) -> object:
        """Return all that the page shows of the meeting, to be compared with the last frame's."""
        meeting, lobby = self.meeting, self.meeting.lobby
        seats = lobby.plan, lobby.callers, lobby.watchers, lobby.allows_watchers
        return meeting.phase, meeting.reason, meeting.mismatches, tuple(meeting.relay_statuses), seats

    def close_with(self, news: str) -> None:
        """Close the page, and go back to the table or else to the list of games, which shows `news`."""
        if self._is_over_the_table:
            self.display.pop()
            return
        self.display.go(page := self._routes.friends())
        if isinstance(page, Page):
            page.form.news = news

    def ask_to_leave(self, news: str) -> None:
        """Ask whether to give up this game before it has begun, and if so say `news` in the list."""

        def leave() -> None:
            self.meeting.leave()
            self.close_with(news)

        confirm_leaving(
            self.display, "inviting" if self.meeting.is_host else "asking", self.game_title, leave
        )

    @property
    def game_title(self) -> str:
        """Return the name of the planned rules, with the length of any match."""
        if not (plan := self.meeting.lobby.plan):
            return msg("A friend's game")
        match = msg("Best of {games}", games=plan.best_of) if plan.best_of > 1 else ""
        return join_text(" · ", [self.meeting.rules.title, match])

    def rules_buttons(self) -> list[Button]:
        """Return the button that shows the planned game's rules, if this home has what they need."""
        if not (self.table and (plan := self.meeting.lobby.plan)):
            return []
        rules = partial(self._routes.rules, plan.preset, _colours(plan))
        about = msg("Read the rules of this game.")
        return [Button(msg("Rules"), lambda: self.display.push(rules()), help=about)]

    def seat_rows(self) -> list[Row]:
        """Return the row of seats, with partners side by side, after any changes to the rules."""
        if not (plan := self.meeting.lobby.plan):
            return []
        sides = self.table.state.seats if self.table else {}
        figures, seats = self._context.preferences.figures(plan.players), []
        for seat in sorted(plan.players, key=lambda seat: sides.get(seat, 0)):
            colour = self.table.look.livery(sides[seat], seat).colour if self.table else ""
            if seat in plan.open_seats:
                seats.append(ShownSeat(None, colour, msg("A free seat"), self._role(seat)))
            else:
                seats.append(ShownSeat(figures[seat], colour, name_at(plan, seat), self._role(seat)))
        changes = self.meeting.rules.changes
        return [Paragraph(changes, style.GOLD, 15), SeatStrip(seats)] if changes else [SeatStrip(seats)]

    def relay_trouble_rows(self) -> list[Row]:
        """Return what to do about it if every relay is down, and otherwise nothing."""
        statuses = self.meeting.relay_statuses
        if any(status.state != "down" for status in statuses):
            return []
        if passwords := password_buttons(self.display, self._context.preferences, self.meeting):
            return [
                Paragraph(unreachable_text(self.meeting), style.BAD),
                *passwords,
                self.relays_button(msg("Relays…")),
            ]
        reason = statuses[0].reason if len(statuses) == 1 else ""
        text = join_text(" ", [unreachable_text(self.meeting), reason, msg("The game keeps trying.")])
        return [Paragraph(text, style.BAD), self.relays_button(msg("Use another relay…"))]

    def relays_button(self, label: str = "") -> Button:
        """Return the button that opens the meeting's relays. With no `label`, it says how they stand."""
        statuses, detail = self.meeting.relay_statuses, ""
        if not label:
            connected = [relay_name(status.address) for status in statuses if status.state == "up"]
            detail = msg("Connecting…") if any(status.state != "down" for status in statuses) else msg("Down")
            detail = msg("Connected to {relays}", relays=and_list(connected)) if connected else detail
        about = msg("Everybody in a game must use at least one relay in common.")
        page = partial(self._routes.relays, self.meeting)
        return Button(label or msg("Relays…"), lambda: self.display.push(page()), detail, about)

    def mismatch_rows(self, mismatches: Iterable[Mismatch]) -> Iterator[Row]:
        """Yield who must install or update what, with a way to do whatever this home can."""
        for mismatch in mismatches:
            yield Paragraph(mismatch.text, style.GOLD)
            if mismatch.remedy == "switch-on" and mismatch.plugin:
                yield Button(msg("Switch it on"), partial(self._switch_on, mismatch.plugin.name), main=True)
            if mismatch.remedy != "install":
                continue
            if mismatch.text not in self._entries:
                self._entries[mismatch.text] = mending_entry(mismatch)
            if listed := self._entries[mismatch.text]:
                label = msg("Get {title}…", title=listed.entry.title)
                yield Button(label, partial(self._offer, listed), text=listed.entry.summary, main=True)
                continue
            yield Paragraph(msg("None of your galleries has it. Ask your friend where to get it."))
            variants = Button(
                msg("Go to Variants"), lambda: self.display.push(self._routes.installed_variants())
            )
            about = msg("Press this if you have installed it some other way.")
            yield ButtonBar("mend", [variants, Button(msg("Look again"), self._plugins.reload, help=about)])

    def _switch_on(self, name: str) -> None:
        """Switch a plugin back on, and load it. May raise BadInput."""
        removing.switch(name, on=True)
        self._plugins.reload()
        self.display.guard_input()

    def _offer(self, listed: Listed) -> None:
        """Open the page that offers a gallery's plugin, which closes once that is installed."""
        self.display.push(self._routes.gallery_entry(listed, leave_once_installed=True))

    def _role(self, seat: str) -> str:
        """Return how a seat stands to this home's, or else its name."""
        if seat in self._people_here:
            return msg("At this screen")
        if (is_partner := self.is_partner(seat)) is None:
            return SEAT_NAMES[seat]
        return msg("Your partner") if is_partner else msg("Your opponent")

    def is_partner(self, seat: str) -> bool | None:
        """Return whether a seat is on the side of the people here, or None if they have no one side."""
        sides = self.table.state.seats if self.table else {}
        own_sides = {sides[person] for person in self._people_here if sides}
        return sides[seat] in own_sides if len(own_sides) == 1 else None

    @property
    def _people_here(self) -> list[str]:
        """Return the seats that people in this home have so far."""
        plan = self.meeting.lobby.plan
        return [seat for seat, player in (plan.players.items() if plan else ()) if player.is_person_here]

    def _is_ready(self) -> bool:
        """Return whether the meeting has a table to show."""
        return bool(self.meeting.live) and self.meeting.phase in ("playing", "stopped")

    def _hand_over(self) -> None:
        """Give way to the meeting's table."""
        if self._is_over_the_table:
            self.display.pop()
            return
        screen, self._owns_meeting = self._routes.friend_game(self.meeting), False
        self.display.go(screen)
        self.display.guard_input(LONG_PAUSE)  # the player did not ask for this change just now

    def _follow_plan(self) -> bool:
        """Show the planned game's table behind the page, and return whether that changed it."""
        plan, registry = self.meeting.lobby.plan, self._plugins.registry
        if plan and self._table_for != (plan.preset, registry):
            self.table, self._table_for = None, (plan.preset, registry)
            with suppress(CrokinoleError, KeyError):  # the mismatch says what this home lacks
                state = opening_states(plan.preset, registry)[len(plan.players)]
                look = referee_for(plan.preset, registry).look(state)
                self.table = Table(state, with_chosen_colours(look, state, _colours(plan)))
            self.display.redraw()
        if self._is_over_the_table:
            return False
        if not self.table:
            self._showcase.show_default()
            return False
        state, look = self.table
        return self._showcase.show(look, state.seats, state.sides, state.board)


def name_at(plan: Plan, seat: str) -> str:
    """Return the name of the person, or of the computer's character, at a seat that is taken."""
    player = plan.players[seat]
    return name_of([player]) if player.level == HUMAN else character_at(plan.players, seat).name


def _colours(plan: Plan) -> dict[str, str]:
    """Return the id of each colour that the host chose, by seat."""
    return {seat: player.colour for seat, player in plan.players.items() if player.colour}
