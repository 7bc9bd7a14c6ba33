"""This module has the practice table's pages: how the round stands, its rules, and the computer's level."""

from collections.abc import Callable
from functools import partial

from crokinole.app.screens.study.changes import rules_news
from crokinole.app.screens.study.edits import Edits
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Dialog, Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.app.ui.text_boxes import NumberBox
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput
from crokinole.exercises.setup import Setup
from crokinole.messages import join_text, msg, plural
from crokinole.play.wording import level_name
from crokinole.players.counting import counts_twenties
from crokinole.players.levels import LEVELS
from crokinole.rules.rings import HOLE, goes_by_number
from crokinole.shots import SEAT_NAMES


class RoundPage(Page):
    """The `RoundPage` sets the rules, whose shot it is, the hammer, and each side's discs, 20s and score."""

    title = msg("Set up the round")
    width = 480.0
    least_help_lines = 2

    def __init__(
        self,
        display: Display,
        registry: PluginRegistry,
        edits: Edits,
        setup: Setup,
        change: Callable[[Setup], object],
    ) -> None:
        """Show `setup`. `change` is given each new one."""
        super().__init__(display)
        self._registry, self._edits, self._editor, self._on_change = registry, edits, edits.editor, change
        self._setup, self._rows = setup, self._rows_for(setup)

    def rows(self) -> list[Row]:
        """Return a row for each thing that can be set in this game."""
        return self._rows

    def foot_buttons(self) -> list[Button]:
        """Return the one button, since every change counts at once."""
        return self.buttons()

    def buttons(self) -> list[Button]:
        """Return the button that goes back to the table."""
        return [Button(msg("Done"), self.back, main=True)]

    def _change(self, edit: Callable[..., Setup], *arguments: object) -> None:
        """Change the position by `edit`, which takes it and these arguments. May raise Refused."""
        self._set(edit(self._setup, *arguments))

    def _set(self, setup: Setup) -> None:
        """Make `setup` the position, here and on the table."""
        self._on_change(setup)
        self._setup, self._rows = setup, self._rows_for(setup)

    def _rows_for(self, setup: Setup) -> list[Row]:
        """Return the rows that show and change a setup."""
        editor, state = self._editor, setup.position
        standing, referee = editor.standing(setup), referee_for(setup.preset, self._registry)
        names = self._edits.side_names(setup)
        has_partners = len(set(state.seats.values())) < len(state.seats)
        seats = {
            seat: join_text(", ", [names[state.seats[seat]], SEAT_NAMES[seat] if has_partners else ""])
            for seat in standing.seats
        }
        rows: list[Row] = [
            Button(msg("Rules"), self._open_rules, self._edits.rules_names.title(setup.preset))
        ]
        if len(seats) > 1:
            rows.append(
                Chooser(msg("To shoot"), seats, standing.to_shoot, partial(self._change, editor.with_shooter))
            )
        if standing.hammer and len(seats) > 1:
            about = msg("The hammer is the last shot of the round.")
            change = partial(self._change, editor.with_hammer)
            rows.append(Chooser(msg("Hammer"), seats, standing.hammer, change, about))
        for side, count in enumerate(standing.discs_left or ()):
            about = msg("The players take turns, so the other numbers of discs follow this one.")
            label = msg("Discs left: {name}", name=names[side])
            rows.append(self._count_row(label, count, editor.with_discs_left, side, about))
        for side, count in enumerate(standing.twenties or ()):
            if counts_twenties(referee, state, side):
                label = msg("In the hole: {name}", name=names[side])
                if goes_by_number(HOLE, state.rules):
                    label = msg("20s: {name}", name=names[side])
                rows.append(self._count_row(label, count, self._edits.with_twenties, side))
        for side, points in enumerate(standing.score or ()):
            label = msg("Score: {name}", name=names[side])
            step = partial(self._change, editor.with_score_stepped, side)
            about = msg("These are the points from earlier rounds.")
            rows.append(NumberBox(label, str(points), partial(self._type_score, side), step, about))
        if not standing.score:
            rows.append(Paragraph(msg("This is no ordinary round, so it has no hammer or score to set.")))
        return [*rows, *self._starting_rows(setup.preset)]

    def _count_row(
        self, label: str, count: int, edit: Callable[[Setup, int, int], Setup], side: int, about: str = ""
    ) -> Row:
        """Return the row for a side's number of discs, which `edit` sets."""
        return NumberBox(
            label,
            str(count),
            lambda typed: self._change(edit, side, _whole_number(typed)),
            lambda step: self._change(edit, side, count + step),
            about,
        )

    def _type_score(self, side: int, typed: str) -> None:
        """Set a side's score to the number that was typed."""
        self._change(self._edits.with_points, side, _whole_number(typed))

    def _starting_rows(self, preset: Preset) -> list[Row]:
        """Return a button that sets out the game's first shot, for each number of players that it takes."""
        return [
            Button(
                plural("Start afresh with {count} player", "Start afresh with {count} players", count),
                partial(self._start, preset, count),
            )
            for count in self._edits.player_counts(preset)
        ]

    def _start(self, preset: Preset, players: int) -> None:
        """Set out the first shot of a game for so many players."""
        self._set(self._edits.start_of(preset, players))

    def _open_rules(self) -> None:
        """Open the list of the games and presets that can be read."""
        choices = self._edits.rules_names.choices
        chosen = self._edits.rules_names.choice_of(self._setup.preset)
        rows: list[Row] = [
            Button(
                preset.title, partial(self._choose_rules, preset), help=preset.summary, main=preset is chosen
            )
            for preset in choices
        ]
        page = Dialog(self.display, msg("Rules"), lambda: rows)
        page.least_help_lines = 3
        page.restart(choices.index(chosen) if chosen else 0)
        self.display.push(page)

    def _choose_rules(self, preset: Preset) -> None:
        """Put the position under other rules, close their list, and say what changed. May raise Refused."""
        before = self._setup
        self._change(self._edits.under, preset)
        self.leave_with(rules_news(self._edits, before, self._setup))


def _whole_number(typed: str) -> int:
    """Return the whole number that was typed, or raise BadInput."""
    if not (typed.strip().isdecimal() and len(typed.strip()) <= 4):
        raise BadInput(msg("Type a whole number from 0 to 9999."))
    return int(typed)


def level_page(display: Display, level: str, choose: Callable[[str], object]) -> Page:
    """Return the page that asks for the computer's level, with `level` in focus."""

    def pick(chosen: str) -> None:
        display.pop()
        choose(chosen)

    rows: list[Row] = [Button(level_name(name), partial(pick, name)) for name in LEVELS]
    note = Paragraph(msg("What is played here counts for no rating, trophy or past game."))
    page = Dialog(display, msg("Play against the computer"), lambda: [*rows, note])
    page.restart(list(LEVELS).index(level))
    return page
