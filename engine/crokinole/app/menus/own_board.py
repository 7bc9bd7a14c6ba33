"""This module lets the player enter their own board: its look, its sizes, and three shots measured on it."""

from functools import partial
from typing import Any, Final

from crokinole.app.menus.option_names import with_option_labels
from crokinole.app.menus.plan import Plan
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import option_row
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.boards import NamedBoard, board_fields, board_from, save_board
from crokinole.catalogue.speeds import Measured, speed_name
from crokinole.errors import BadInput
from crokinole.files.fields import fields_of, to_plain_data
from crokinole.files.toml import TomlTable, text_without_places
from crokinole.messages import join_text, msg
from crokinole.motion import Physics

_FIRST_KEYS: Final = ("title", "rail", "post_count", "surface_wood", "rail_wood", "disc_colours")
# The heading and the instructions for each shot, by the first word of its measurements' keys.
_MEASURED_SHOTS: Final = {
    "slide": (
        msg("How it slides"),
        msg(
            "Lay a ruler on the board, and film a gentle shot beside it in slow motion. Leave these empty to "
            "keep the usual speed and bounce."
        ),
    ),
    "disc": (msg("How discs bounce"), msg("Film a gentle shot that hits another disc full on.")),
    "post": (
        msg("How the posts bounce"),
        msg("Film a shot that hits a post full on, and comes straight back."),
    ),
}


class OwnBoardPage(Page):
    """The `OwnBoardPage` edits a copy of the plan's board, and saves it as one of the player's own."""

    title = msg("My own board")
    width = 620.0

    def __init__(self, display: Display, plan: Plan) -> None:
        super().__init__(display)
        self._plan, self._fields = plan, board_fields() | fields_of(Measured)
        self._values: dict[str, Any] = to_plain_data(Measured()) | to_plain_data(plan.rules.board)
        self._values["title"] = display.canvas.render(msg("My board"))  # it is saved as the player's own text

    def rows(self) -> list[Row]:
        """Return the rows that edit a custom board: its look, test shots measured on it, and its sizes.

        Once the values are valid, a line gives any friction and bounce that the measurements imply.
        """
        rows = [*map(self._option_row, _FIRST_KEYS)]
        for shot, (heading, how) in _MEASURED_SHOTS.items():
            keys = [key for key in Measured.__struct_fields__ if key.startswith(shot)]
            rows += [Heading(heading), Paragraph(how), *map(self._option_row, keys)]
        if not self.problem() and (physics := self._build_board().physics):
            rows.append(Paragraph(_describe_physics(physics), style.GOOD))
        sizes = [key for key in board_fields() if key not in _FIRST_KEYS]
        return [*rows, Heading(msg("Its sizes, in mm")), *map(self._option_row, sizes)]

    def buttons(self) -> list[Button]:
        """Return the button that saves the board."""
        return [Button(msg("Save, and play on it"), self._save, main=True)]

    def problem(self) -> str:
        """Return why the entered values do not make a board, or "" if they do."""
        try:
            self._build_board()
        except BadInput as error:
            return with_option_labels(text_without_places(error, ["[measured]"]), self._fields)
        return ""

    def _option_row(self, key: str) -> Row:
        """Return the row that edits the board's value or the measurement named `key`."""
        row = option_row(self._fields[key], partial(self._values.get, key), partial(self._set_value, key))
        row.key = key
        return row

    def _set_value(self, key: str, value: Any) -> None:
        """Store a value that the player has entered."""
        self._values[key] = to_plain_data(value)

    def _board_table(self) -> TomlTable:
        """Return the entered values as the TOML table of a board's file, without those that are unset."""
        given = {key: value for key, value in self._values.items() if value is not None}
        measured = {key: given.pop(key) for key in Measured.__struct_fields__ if key in given}
        return given | ({"measured": measured} if measured else {})

    def _build_board(self) -> NamedBoard:
        """Return the board that the entered values describe. Raise BadInput if they are not valid."""
        return board_from(self._board_table(), "")

    def _save(self) -> None:
        """Save the board, put the planned game on it, and go back to New game."""
        self.form.require_committed()
        if fault := self.problem():
            raise BadInput(fault)
        if not self._values["title"]:
            raise BadInput(msg("Give it a title."))
        self._plan.choose_board(save_board(self._board_table(), self._plan.registry))
        self.leave_with(msg("Saved as {title}.", title=self._values["title"]), pages=2)


def _describe_physics(physics: Physics) -> str:
    """Return two sentences that give the speed and the bounce that were worked out from the measurements."""
    grip = physics.friction
    speed = {
        "dry": msg("That is a dry board, with a grip of {grip:g}.", grip=grip),
        "waxed": msg("That is a waxed board, with a grip of {grip:g}.", grip=grip),
        "fast": msg("That is a fast board, with a grip of {grip:g}.", grip=grip),
    }[speed_name(physics)]
    bounce = msg(
        "Discs bounce {disc:g} off each other, and {post:g} off a post.",
        disc=physics.disc_restitution,
        post=physics.post_restitution,
    )
    return join_text(" ", [speed, bounce])
