"""Setting up the game that was chosen: how it is played, and who sits where."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.boards_page import BoardsPage, speed_row
from crokinole.app.menus.even_games import even_rows
from crokinole.app.menus.house_rules import HouseRulesPage, option_rows
from crokinole.app.menus.person_rows import device_row, one_view_row, person_rows
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.seatings import seating_name
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Bar, Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import listings
from crokinole.club.ladders import Rung, ladder
from crokinole.club.ratings import ratings
from crokinole.club.roster import as_known_now, checked_name, roster
from crokinole.files.text import folded
from crokinole.play.match import BEST_OF, two_sided
from crokinole.play.record import HUMAN
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import hand_of, opponents
from crokinole.rules.prompts import either
from crokinole.storage.last_plan import LastPlan, keep_plan
from crokinole.storage.past import PastGame

_WAYS: Final = {
    "Alone": "One person plays, and the computer takes any other seat.",
    "Together": "The people at this screen are on the same side.",
    "Against": "People at this screen play against each other.",
}


class NewGamePage(Page):
    width = 620.0

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        preferences: Preferences,
        plan: Plan,
        past: list[PastGame],
        routes: Routes,
    ) -> None:
        super().__init__(display)
        self._showcase, self._preferences, self.plan, self._routes = showcase, preferences, plan, routes
        plan.renew()  # says so if its plugin has gone
        self._rungs = ladder(plan.rules.game, plan.registry, past)
        games = as_known_now(past, preferences.people)
        self._rated, self._roster = ratings(games), roster(games, preferences.people, preferences.settings)
        self.form.focus = FOOT

    def tick(self, seconds: float) -> bool:
        """Keep the table set out for the game that is chosen."""
        look, state = self.plan.looks.get(self.plan.count), self.plan.state
        return bool(look and state and self._showcase.show(look, state.seats, state.sides, state.board))

    def rows(self) -> list[Row]:
        plan, preset = self.plan, self.plan.rules
        self.title, changed = preset.title, plan.changes()
        ways = {way: way for way in plan.ways()}
        summary: list[Row] = [Paragraph(preset.summary)] if preset.summary else []
        on_a_ladder = plan.listed in [rung.name for rung in self._rungs]
        # Words that a click changes stand below the row that is clicked, so that it stays under the pointer.
        rows = [] if on_a_ladder else summary
        if plan.state:
            rows.append(Chooser("Who plays", ways, plan.way, plan.play_it, _WAYS.get(plan.way, "")))
        if on_a_ladder:
            rungs = {rung.name: self._rung_name(rung) for rung in self._rungs}
            about = "From easy to hard. A tick marks those that you have won."
            rows += [Chooser("How hard", rungs, plan.listed, self._climb, about), *summary]
        if plan.state and two_sided(plan.state):
            lengths = {it: f"Best of {it}" if it > 1 else "One game" for it in BEST_OF}
            about = "In a match, the sides start by turns."
            rows.append(Chooser("Match", lengths, plan.best_of, partial(setattr, plan, "best_of"), about))
        elif plan.best_of > 1:
            rows.append(
                Paragraph("A match needs two sides that both shoot, so this is one game.", style.GOLD)
            )
        boards = partial(BoardsPage, self.display, plan)
        about = "Choose another board, or add your own."
        rows += [
            Button("Board…", lambda: self.display.push(boards()), preset.board.title, about),
            speed_row(plan),
        ]
        if changed:
            rows.append(Paragraph(f"House rules: you have changed {either(changed, 'and')}.", style.GOLD))
        rows += [Paragraph(warning, style.STRAINED) for warning in plan.warnings()]
        rows += [*self._seats(), *even_rows(plan, self._preferences, self._rated)]
        if plan.registry.game(preset.game).lessons:
            learn = partial(self._routes.learn, plan.registry.game(preset.game).title)
            rows.append(
                Bar(
                    "learn",
                    [Button("New to it? Learn it in a few shots", lambda: self.display.push(learn()))],
                )
            )
        return rows + option_rows(plan, preset.game, text=True)

    def buttons(self) -> list[Button]:
        about = "It can start once that is put right." if self.plan.fault else "Press Enter to start."
        return [
            Button("Start", self._start, help=about, main=True),
            Button("House rules", self._house_rules, help="Change the rules, or the board."),
            Button("How to play", self._rules, help="Read the rules of this game (R)."),
        ]

    def trouble(self) -> str:
        return self.plan.fault

    def shortcut(self, event: InputEvent) -> None:
        if event.pressed("r"):
            self.form.act(self._rules)

    def _rung_name(self, rung: Rung) -> str:
        name = (
            rung.preset.title.removeprefix(self.plan.registry.game(rung.preset.game).title).strip(" ,:")
            or "standard"
        )
        return "✓ " * rung.won + name[:1].upper() + name[1:]

    def _climb(self, name: str) -> None:
        self.form.drafts = {}
        self.plan.climb(next(it for it in listings(self.plan.registry) if it.name == name))

    def _seats(self) -> Iterator[Row]:
        plan, state, preferences = self.plan, self.plan.state, self._preferences
        if not state:
            return
        yield Heading("Players")
        counts = {count: seating_name(plan.openings[count]) for count in sorted(plan.openings)}
        about = "How many play, and on how many sides."
        if others := [str(it) for it in plan.registry.game(plan.rules.game).seats if it not in counts]:
            about += f" With other house rules, {either(others)} can play."
        if len(set(state.seats.values())) > 1 or len(counts) > 2:  # otherwise "Who plays" has said it all
            yield Chooser("Seats", counts, plan.count, plan.choose_seats, about)
        yield from (Paragraph(note, style.GOLD) for note in plan.notes)
        levels = {HUMAN: "Person"} | {level: level.capitalize() for level in LEVELS}
        people = [seat for seat in state.seats if plan.levels[seat] == HUMAN]
        for seat, side in state.seats.items():
            livery, level = plan.looks[plan.count].livery(side, seat), plan.levels[seat]
            choose = partial(plan.levels.__setitem__, seat)
            who = Chooser(
                f"{seat.capitalize()} · {livery.name}",
                levels,
                level,
                choose,
                _about_level(level),
                livery=livery,
            )
            who.key = seat
            yield who
            if seat not in people:
                yield _styles_row(
                    seat, _role(side, {state.seats[person] for person in people}), level, choose
                )
            if seat in people:
                player, about = preferences.player(seat), "Hands, aids and figures are kept for each name."
                name = TextBox(
                    "Name", player.name, partial(self._name, seat), about, hint="optional", key=f"{seat}_name"
                )
                name.indented = True
                yield name
                if known := [it for it in self._roster if it != player.name]:
                    names = {it: it for it in sorted([player.name, *known], key=folded)} | {"": "A guest"}
                    other = Chooser("Or choose", names, player.name, partial(preferences.rename, seat), about)
                    other.key, other.indented = f"{seat} roster", True
                    yield other
                if len(people) > 1:
                    yield device_row(seat, preferences, len(self.display.controls.pads))
                yield from person_rows(seat, player, partial(preferences.choose, seat, player.name))
        if len(people) > 1:
            yield one_view_row(preferences)

    def _name(self, seat: str, typed: str) -> None:
        self._preferences.rename(seat, checked_name(typed))

    def _house_rules(self) -> None:
        self.display.push(HouseRulesPage(self.display, self.plan))

    def _rules(self) -> None:
        self.display.push(self._routes.rules(self.plan.rules))

    def _start(self) -> None:
        plan = self.plan
        self.form.insist()
        game = plan.start(self._preferences.player)
        keep_plan(
            LastPlan(
                plan.listed,
                plan.as_listed,
                plan.preset,
                plan.count,
                plan.levels,
                self._preferences.claims,
                plan.best_of,
            )
        )
        self.display.go(self._routes.game(game))


def _role(side: int, peoples_sides: set[int]) -> str:
    """Return what a computer on that side is to the people who play."""
    if peoples_sides == {side}:
        return "Partner"
    return "Opponent" if peoples_sides and side not in peoples_sides else "Computer"


def _styles_row(seat: str, role: str, level: str, choose: Callable[[str], object]) -> Row:
    names = {name: f"{it.title} · {it.rating}" for name, it in opponents().items()}
    row = Chooser(
        role,
        names,
        level,
        choose,
        opponents()[level].about or "From weak to strong, each with its rating.",
    )
    row.key, row.indented = f"{seat} opponent", True
    return row


def _about_level(level: str) -> str:
    if level == HUMAN:
        return "A person at this screen. The other choices are the computer, from weak to strong."
    return f"The computer, with a hand that sinks about {hand_of(level).twenties:.0%} of its open 20s."
