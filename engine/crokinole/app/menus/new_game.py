"""This module has the second page of New game, which sets up the chosen game and starts it."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.boards_page import BoardsPage, speed_row
from crokinole.app.menus.even_games import balancing_rows
from crokinole.app.menus.house_rules import HouseRulesPage, option_rows
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.seat_rows import seat_rows
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Button, ButtonBar, Paragraph, Row
from crokinole.catalogue.boards import board_title
from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import game_of
from crokinole.club.ladders import Rung, ladder
from crokinole.club.ratings import ratings
from crokinole.club.roster import games_with_present_names, roster
from crokinole.messages import and_list, join_text, msg
from crokinole.play.match import BEST_OF, is_two_sided
from crokinole.storage.last_plan import LastPlan, keep_plan
from crokinole.storage.past import PastGame

_WAY_HELP: Final = {
    "alone": msg("One person plays, and the computer takes any other seat."),
    "together": msg("The people at this screen are on the same side."),
    "against": msg("People at this screen play against each other."),
}


class NewGamePage(Page):
    """The `NewGamePage` asks how the chosen game is played and who sits where, and then starts it."""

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
        plan.recheck_rules()  # raises an error if the game's plugin has gone
        self._rungs = ladder(game_of(plan.rules, plan.registry), plan.registry, past)
        games = games_with_present_names(past, preferences.people)
        self._rated, self._roster = ratings(games), roster(games, preferences.people, preferences.settings)
        self.form.focus = FOOT

    def tick(self, seconds: float) -> bool:
        """Show the chosen game's table behind the page, and return whether the table changed."""
        look, state = self.plan.looks.get(self.plan.count), self.plan.state
        return bool(look and state and self._showcase.show(look, state.seats, state.sides, state.board))

    def rows(self) -> list[Row]:
        """Return the rows for who plays, the difficulty, the match, the board and each seat."""
        plan, preset = self.plan, self.plan.rules
        self.title = preset.title
        summary: list[Row] = [Paragraph(preset.summary)] if preset.summary else []
        on_a_ladder = plan.listed in [rung.name for rung in self._rungs]
        # Words that a click changes stand below the row that is clicked, so that it stays under the pointer.
        rows = [] if on_a_ladder else summary
        if plan.state:
            rows.append(
                Chooser(msg("Who plays"), plan.ways(), plan.way, plan.choose_way, _WAY_HELP.get(plan.way, ""))
            )
        if on_a_ladder:
            rungs = {rung.name: self._rung_label(rung) for rung in self._rungs}
            about = msg("From easy to hard. A tick marks those that you have won.")
            rows += [Chooser(msg("How hard"), rungs, plan.listed, self._choose_rung, about), *summary]
        return [
            *rows,
            *self._match_rows(),
            *self._board_rows(),
            *self._house_rule_notes(),
            *seat_rows(plan, self._preferences, self._roster, len(self.display.controls.pads)),
            *balancing_rows(plan, self._preferences, self._rated),
            *self._lesson_rows(),
            *option_rows(plan, preset.game, text=True),
        ]

    def _match_rows(self) -> Iterator[Row]:
        """Yield the row that chooses a match's length, or a note that this game cannot be a match."""
        plan = self.plan
        if plan.state and is_two_sided(plan.state):
            lengths = {
                games: msg("Best of {games}", games=games) if games > 1 else msg("One game")
                for games in BEST_OF
            }
            about = msg("In a match, the sides start by turns.")
            yield Chooser(msg("Match"), lengths, plan.best_of, partial(setattr, plan, "best_of"), about)
        elif plan.best_of > 1:
            yield Paragraph(msg("A match needs two sides that both shoot, so this is one game."), style.GOLD)

    def _board_rows(self) -> Iterator[Row]:
        """Yield the rows that choose the board and its speed."""
        boards = partial(BoardsPage, self.display, self.plan)
        about = msg("Choose another board, or add your own.")
        title = board_title(self.plan.rules.board, self.plan.registry)
        yield Button(msg("Board…"), lambda: self.display.push(boards()), title, about)
        yield speed_row(self.plan)

    def _house_rule_notes(self) -> Iterator[Row]:
        """Yield a note that lists the rules that the player has changed, and any warnings about them."""
        if labels := [msg("“{label}”", label=label) for label in self.plan.changed_labels()]:
            yield Paragraph(msg("House rules: you have changed {rules}.", rules=and_list(labels)), style.GOLD)
        yield from (Paragraph(warning, style.STRAINED) for warning in self.plan.warnings())

    def _lesson_rows(self) -> Iterator[Row]:
        """Yield the button that opens the chosen game's own lessons, if it has any."""
        variant = game_of(self.plan.rules, self.plan.registry)
        if variant.lessons:
            learn = partial(self._routes.learn, variant.name)
            yield ButtonBar(
                "learn",
                [Button(msg("New to it? Learn it in a few shots"), lambda: self.display.push(learn()))],
            )

    def buttons(self) -> list[Button]:
        """Return the buttons that start the game, change its house rules and show its rules."""
        about = (
            msg("It can start once that is put right.") if self.plan.fault else msg("Press Enter to start.")
        )
        return [
            Button(msg("Start"), self._start, help=about, main=True),
            Button(msg("House rules"), self._open_house_rules, help=msg("Change the rules, or the board.")),
            Button(msg("How to play"), self._open_rules, help=msg("Read the rules of this game (R).")),
        ]

    def problem(self) -> str:
        """Return why the planned game cannot start, or "" if it can."""
        return self.plan.fault

    def shortcut(self, event: InputEvent) -> None:
        """Open the game's rules on R."""
        if event.pressed("r"):
            self.form.act(self._open_rules)

    def _rung_label(self, rung: Rung) -> str:
        """Return a short label for one of the game's difficulty levels, ticked if the player has won it.

        So that the rungs fit side by side, a title that begins with the game's own is shown without that.
        Both are translated first, so this holds in any language.
        """
        render, game = self.display.canvas.render, game_of(rung.preset, self.plan.registry)
        rest = render(rung.preset.title).removeprefix(render(game.title)).strip(" ,:")
        label = rest[:1].upper() + rest[1:] if rest else msg("Standard")
        return join_text(" ", ["✓", label]) if rung.won else label

    def _choose_rung(self, name: str) -> None:
        """Switch the game being set up to the difficulty level with that name, and drop half-typed text."""
        self.form.drafts = {}
        self.plan.choose_rung(
            next(listing for listing in listings(self.plan.registry) if listing.name == name)
        )

    def _open_house_rules(self) -> None:
        """Open the page with every option of the planned game."""
        self.display.push(HouseRulesPage(self.display, self.plan))

    def _open_rules(self) -> None:
        """Open the page that explains the planned game's rules."""
        self.display.push(self._routes.rules(self.plan.rules))

    def _start(self) -> None:
        """Start the planned game, save the plan for next time, and go to the table."""
        plan = self.plan
        self.form.require_committed()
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
