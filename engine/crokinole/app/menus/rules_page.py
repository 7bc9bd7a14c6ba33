"""The rules of one game, in plain words."""

from collections.abc import Iterator

from crokinole.app.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import value_words
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Heading, Paragraph, Row
from crokinole.board import BOARD
from crokinole.catalogue.preset import THE_BOARD, Preset, changes
from crokinole.catalogue.shelf import Shelf
from crokinole.files.fields import plain


class RulesPage(Page):
    width = 680.0

    def __init__(self, display: Display, preset: Preset, shelf: Shelf) -> None:
        super().__init__(display)
        self.title = f"Rules: {preset.title}"
        variants = [shelf.game(preset.game), *map(shelf.modifier, preset.modifiers)]
        parts = [
            *_basics(preset),
            *((it.title, (it.rules or it.summary).strip()) for it in variants),
            ("Changed for this game", "\n".join(_changes(preset, shelf))),
        ]
        self._rows: list[Row] = [
            row for name, text in parts if text for row in (Heading(name), Paragraph(text, style.TEXT))
        ]

    def rows(self) -> list[Row]:
        return self._rows

    def shortcut(self, event: InputEvent) -> None:
        if event.pressed("r"):
            self.back()


def _basics(preset: Preset) -> list[tuple[str, str]]:
    options = preset.options
    reach = (
        "reach the 15 line, if only in passing"
        if options.get("centre_rule") == "enter"
        else "end in the hole, or inside or touching the 15 line"
    )
    open_shot = f"your disc, or one of yours that it moves, must {reach}"
    if options.get("centre_rule") == "off":
        open_shot = "any shot stands"
    lost = (
        "the disc that you shot goes to the gutter, even from the hole"
        if options.get("foul_removes") == "shot-disc"
        else "the disc that you shot and every disc of yours that it moved go to the gutter, 20s too"
    )
    base = " Only its flat base counts as touching." if options.get("line_call") == "base" else ""
    return [
        (
            "A shot",
            "Put your disc on the outer line, in your own quarter of the board, and flick it.\n\n"
            "If an opposing disc is on the board, you must hit one: directly, off a post, or with another "
            f"disc of yours. If there is none, {open_shot}.\n\n"
            f"Anything else is a foul: {lost}.",
        ),
        (
            "Scoring",
            "A disc that drops flat into the hole is worth 20, and is lifted to its side's bowl. When the "
            "round ends, each disc on the board counts 15 in the inner ring, 10 in the middle ring and 5 in "
            f"the outer one. A disc that touches a line counts the lower ring.{base} One that stops on the "
            "outer line, or leaves the surface, is out.",
        ),
    ]


def _changes(preset: Preset, shelf: Shelf) -> Iterator[str]:
    if preset.board != BOARD:
        yield f"Board: {preset.board.title}"
    for field, value in (it[1:] for it in changes(preset, shelf) if it[0] != THE_BOARD):
        usual = plain(field.check(field.default))
        instead = f" (usually {value_words(field, usual)})" if usual not in ("", None, []) else ""
        yield f"{field.label}: {value_words(field, value)}{instead}"
