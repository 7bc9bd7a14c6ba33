"""Entering a board of one's own: its looks, its sizes, and three shots that were measured on it."""

from functools import partial
from typing import Any, Final

from crokinole.app.menus.option_names import in_labels
from crokinole.app.menus.plan import Plan
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import option_row
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.boards import NamedBoard, board_fields, board_from, save_board
from crokinole.catalogue.speeds import Measured, speed_name
from crokinole.errors import BadInput
from crokinole.files.fields import fields_of, plain
from crokinole.files.toml import TomlTable

_FIRST: Final = ("title", "rail", "post_count", "surface_wood", "rail_wood", "disc_colours")
_SHOTS: Final = {
    "slide": (
        "How it slides",
        "Lay a ruler on the board, and film a gentle shot beside it in slow motion. Leave these empty to "
        "keep the usual speed and bounce.",
    ),
    "disc": ("How discs bounce", "Film a gentle shot that hits another disc full on."),
    "post": ("How the posts bounce", "Film a shot that hits a post full on, and comes straight back."),
}


class OwnBoardPage(Page):
    title = "My own board"
    width = 620.0

    def __init__(self, display: Display, plan: Plan) -> None:
        super().__init__(display)
        self._plan, self._fields = plan, board_fields() | fields_of(Measured)
        self._values: dict[str, Any] = plain(Measured()) | plain(plan.rules.board) | {"title": "My board"}

    def rows(self) -> list[Row]:
        rows = [*map(self._row, _FIRST)]
        for shot, (heading, how) in _SHOTS.items():
            keys = [key for key in Measured.__struct_fields__ if key.startswith(shot)]
            rows += [Heading(heading), Paragraph(how), *map(self._row, keys)]
        if not self.trouble() and (physics := self._board().physics):
            found = (
                f"That is a {speed_name(physics)} board, with a grip of {physics.friction:g}. Discs bounce "
                f"{physics.disc_restitution:g} off each other, and {physics.post_restitution:g} off a post."
            )
            rows.append(Paragraph(found, style.GOOD))
        sizes = [key for key in board_fields() if key not in _FIRST]
        return [*rows, Heading("Its sizes, in mm"), *map(self._row, sizes)]

    def buttons(self) -> list[Button]:
        return [Button("Save, and play on it", self._save, main=True)]

    def trouble(self) -> str:
        try:
            self._board()
        except BadInput as error:
            return in_labels(str(error).removeprefix("[measured]: "), self._fields)
        return ""

    def _row(self, key: str) -> Row:
        row = option_row(self._fields[key], partial(self._values.get, key), partial(self._set, key))
        row.key = key
        return row

    def _set(self, key: str, value: Any) -> None:
        self._values[key] = plain(value)

    def _table(self) -> TomlTable:
        given = {key: value for key, value in self._values.items() if value is not None}
        measured = {key: given.pop(key) for key in Measured.__struct_fields__ if key in given}
        return given | ({"measured": measured} if measured else {})

    def _board(self) -> NamedBoard:
        return board_from(self._table(), "")

    def _save(self) -> None:
        self.form.insist()
        if fault := self.trouble() or "Give it a title." * (not self._values["title"]):
            raise BadInput(fault)
        self._plan.put_on(save_board(self._table(), self._plan.registry))
        self.leave_with(f"Saved as {self._values['title']}.", pages=2)
