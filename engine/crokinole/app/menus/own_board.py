"""This module lets the player enter their own board: its look, its sizes, and three shots measured on it."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace

from crokinole.app.menus.club.questions import ask
from crokinole.app.menus.deleting import confirm_delete
from crokinole.app.menus.disc_colour_rows import disc_colour_rows
from crokinole.app.menus.option_names import with_option_labels
from crokinole.app.menus.pictures import draw_game
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.share_page import SharePage
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import option_row
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.boards import FORMAT, NamedBoard, board_fields, board_from, read_board, save_board
from crokinole.catalogue.speeds import Measured, speed_name
from crokinole.errors import BadInput
from crokinole.files.fields import check_table, fields_of, to_plain_data
from crokinole.files.toml import TomlTable, read_toml, table_at, text_without_places
from crokinole.look import Look
from crokinole.messages import join_text, msg
from crokinole.motion import Physics
from crokinole.rules.colours import with_board_colours
from crokinole.sharing.packing import board_file
from crokinole.storage.own_boards import change_board, delete_board

_FIRST_KEYS: Final = ("title", "rail", "post_count", "surface_wood", "rail_wood")
_LOOK_KEYS: Final = ("rail", "post_count", "surface_wood", "rail_wood", "disc_colours")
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
# The keys of [physics] that each shot's measurements give.
_MEASURED_PHYSICS: Final = {
    "slide": ("friction", "speed"),
    "disc": ("disc_restitution",),
    "post": ("post_restitution",),
}
_SEATS: Final = {"south": 0, "north": 1}


class OwnBoardPage(Page):
    """The `OwnBoardPage` edits the player's board at `path`, or with none a copy of the plan's board.

    A picture beside its title shows the last values that made a board. The table behind it follows the look,
    but the sizes only when asked to: each size is compiled into the shaders, which can take seconds.
    """

    title = msg("My own board")
    width = 620.0
    head = 116.0

    def __init__(self, display: Display, showcase: Showcase, plan: Plan, path: Path | None = None) -> None:
        super().__init__(display)
        self._showcase, self._plan, self._path = showcase, plan, path
        self._fields = board_fields() | fields_of(Measured)
        self._shown = self._sized = self._as_saved = read_board(path).board if path else plan.rules.board
        stored = read_toml(path) if path else {}
        measured = check_table(fields_of(Measured), table_at(stored, "measured"))
        self._values: dict[str, Any] = measured | to_plain_data(self._shown)
        self._other_keys = {key: stored[key] for key in ("summary", "physics") if key in stored}
        if not path:
            self._values["title"] = display.canvas.render(msg("Home board"))  # it is the player's own text
        self._first_values = dict(self._values)

    def tick(self, seconds: float) -> bool:
        """Show the board on the table behind the page, and return whether the table changed."""
        board = replace(self._sized, **{key: getattr(self._shown, key) for key in _LOOK_KEYS})
        return self._showcase.show(with_board_colours(Look(), board), _SEATS, 2, board)

    def back(self) -> None:
        """Close the page, but first ask what is to become of any changes."""
        if self._values == self._first_values and not self.form.drafts:
            super().back()
            return
        save = Button(msg("Save"), partial(self._change, self._path) if self._path else self._add)
        text = msg("What you have entered is not saved yet. Back lets you go on with it.")
        ask(self, msg("Save this board?"), text, save, Button(msg("Throw it away"), self.display.pop))

    def draw_title(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the title, and beside it a picture of the board, since a narrow window hides the table."""
        picture = Rect(rect.right - 170, rect.y + 12, 170, rect.height - 18)
        super().draw_title(canvas, rect._replace(width=rect.width - picture.width - 8))
        draw_game(with_board_colours(Look(), self._shown), 2, self._shown, "", canvas, picture)

    def rows(self) -> list[Row]:
        """Return the rows that edit a custom board: its look, test shots measured on it, and its sizes.

        Once the values are valid, a line gives any friction and bounce that the measurements imply.
        """
        coloured = replace(self._shown, disc_colours=tuple(self._values["disc_colours"]))
        rows = [*map(self._option_row, _FIRST_KEYS)]
        rows += disc_colour_rows(coloured, partial(self._set_value, "disc_colours"))
        for shot, (heading, how) in _MEASURED_SHOTS.items():
            keys = [key for key in Measured.__struct_fields__ if key.startswith(shot)]
            rows += [Heading(heading), Paragraph(how), *map(self._option_row, keys)]
        if not self.problem() and (physics := self._build_board().physics):
            rows.append(Paragraph(_describe_physics(physics), style.GOOD))
        sizes = [key for key in board_fields() if key not in (*_FIRST_KEYS, *_LOOK_KEYS)]
        show = Button(msg("Show these sizes on the table"), lambda: setattr(self, "_sized", self._shown))
        return [*rows, Heading(msg("Its sizes, in mm")), *map(self._option_row, sizes), show]

    def buttons(self) -> list[Button]:
        """Return the button that saves the board, and for a saved one those that share and delete it."""
        if not (path := self._path):
            return [Button(msg("Save, and play on it"), self._add, main=True)]
        note = msg("Games and house rules that use it keep their own copy.")
        delete = partial(confirm_delete, self, self._as_saved.title, partial(delete_board, path), note, True)
        return [
            Button(msg("Save"), partial(self._change, path), main=True),
            Button(msg("Share"), self._share, help=msg("Write a file of this board, to send to a friend.")),
            Button(msg("Delete…"), delete),
        ]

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
        """Store a value that the player has entered, and show the board if the values make one."""
        if key in Measured.__struct_fields__ and value != self._values[key] and "physics" in self._other_keys:
            # The file's own figure would hide the new measurement.
            outdated = _MEASURED_PHYSICS[key.partition("_")[0]]
            physics = self._other_keys["physics"]
            self._other_keys["physics"] = {name: physics[name] for name in physics if name not in outdated}
        self._values[key] = to_plain_data(value)
        with suppress(BadInput):
            sizes = {name: self._values[name] for name in board_fields()}
            self._shown = board_from(sizes, "").board

    def _board_table(self) -> TomlTable:
        """Return the entered values as the TOML table of a board's file, without those that are unset."""
        given = {key: value for key, value in self._values.items() if value is not None}
        measured = {key: given.pop(key) for key in Measured.__struct_fields__ if key in given}
        return (
            {"format": FORMAT.newest}
            | given
            | self._other_keys
            | ({"measured": measured} if measured else {})
        )

    def _build_board(self) -> NamedBoard:
        """Return the board that the entered values describe. Raise BadInput if they are not valid."""
        return board_from(self._board_table(), "")

    def _finished_table(self) -> TomlTable:
        """Return the board's table. Raise BadInput if a value is wrong or it has no title."""
        self.form.require_committed()
        if fault := self.problem():
            raise BadInput(fault)
        if not self._values["title"].strip():
            raise BadInput(msg("Give it a title."))
        return self._board_table()

    def _add(self) -> None:
        """Save a new board, put the planned game on it, and go back to New game."""
        name = save_board(self._finished_table(), self._plan.registry)
        try:
            self._plan.choose_board(name)
        except BadInput as error:
            self._leave_saved(str(error), pages=2)
        else:
            self._leave_saved("", pages=2)

    def _change(self, path: Path) -> None:
        """Save the changes to a board, and go back to the boards. Whatever is on it follows them."""
        change = change_board(path, self._finished_table(), self._plan.registry)
        self._plan.change_all_rules(change.applied_to)
        stays = self._plan.rules.board == change.old.board != change.new.board
        self._leave_saved(msg("This game stays on the board as it was.") if stays else "", pages=1)

    def _leave_saved(self, note: str, pages: int) -> None:
        """Close so many pages, and say that the board is saved, with any `note`."""
        saved = msg("Saved as {title}.", title=self._values["title"])
        self.leave_with(join_text(" ", [saved, note]), pages)

    def _share(self) -> None:
        """Write the board, as it is on show, for a friend."""
        self.display.push(SharePage(self.display, board_file(self._finished_table())))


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
