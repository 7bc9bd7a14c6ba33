"""This module draws a card for each seat of a game that is being set up, side by side."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.portrait_rows import MOST_STARS
from crokinole.app.ui import badges, style
from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.portraits import draw_portrait_or_friend
from crokinole.app.ui.rows import CONTROL_BACKGROUND, Button, ButtonBar, Row, horizontal_step
from crokinole.app.ui.stars import draw_stars
from crokinole.look import Drawing, Livery
from crokinole.play.characters import Figure

_PLAYER, _EXTRA, _COLOUR = _PARTS = range(3)  # of a card, from the top down
_GAP: Final = 8
_LOW_HEIGHT: Final = 130
_TALL_HEIGHT: Final = 250


class Swatch(NamedTuple):
    """A `Swatch` is one colour that a seat's discs can have."""

    colour: str
    is_chosen: bool
    action: Action


class SeatCard(NamedTuple):
    """A `SeatCard` is what one seat's card shows.

    `player` has their name, and opens the seat's page. `extra` is the chip under it, with any `icon`; a
    computer's shows its `stars`. `colour` goes on to the next of the `swatches`. A friend who has yet to
    join has no `figure`.
    """

    figure: Figure | None
    livery: Livery
    caption: str
    player: Button
    extra: Button
    colour: Button
    swatches: Sequence[Swatch]
    icon: Drawing = ()
    stars: int = 0


class SeatCards(ButtonBar):
    """`SeatCards` is the row of all the seats' cards. The arrow keys move across them and within each."""

    def __init__(self, cards: Sequence[SeatCard], is_tall: bool) -> None:
        parts = ([card.player, card.extra, card.colour] for card in cards)
        super().__init__("seats", [button for line in zip(*parts, strict=True) for button in line])
        self._seats, self._is_tall = cards, is_tall

    def strips(self, canvas: Canvas, width: float) -> Sequence[Row]:
        """Return only this row, with its longest help text, so that the page leaves room for any."""
        self.help = max((button.help for button in self.buttons), key=lambda about: len(canvas.render(about)))
        return [self]

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of a card, with a margin."""
        return _TALL_HEIGHT if self._is_tall else _LOW_HEIGHT

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the cards, and make the hovered or focused part's help text the row's own."""
        count = len(self._seats)
        width = (rect.width - _GAP * (count - 1)) / count
        self.help = self.buttons[self._focused_column(form)].help
        for number in range(count):
            plate = Rect(rect.x + number * (width + _GAP), rect.y + 4, width, rect.height - 6)
            self._draw_card(canvas, plate, form, number)

    def handle(self, event: InputEvent, form: Form) -> bool:
        """Move over the cards on an arrow key, or press a part of one. Return whether the event was used."""
        count = len(self._seats)
        part, number = divmod(self._focused_column(form), count)
        if step := horizontal_step(event):
            form.column = part * count + (number + step) % count
            return True
        if step := event.pressed_or_repeated("arrow_down") - event.pressed_or_repeated("arrow_up"):
            stays = part + step in _PARTS
            form.column = (part + step) * count + number if stays else 0
            return stays
        # Enter starts the game after a colour or a device is picked, as it does after any other choice.
        return (part == _PLAYER or not event.pressed("enter")) and super().handle(event, form)

    def _draw_card(self, canvas: Canvas, plate: Rect, form: Form, number: int) -> None:
        """Draw the card of the seat with that index."""
        card = self._seats[number]
        tint = style.mix_colours("#2a2019", card.livery.colour, 0.16)
        canvas.box(plate, tint, 14, style.mix_colours("#6b5a48", card.livery.colour, 0.55), 1.5)
        x, width = plate.x + 5, plate.width - 10
        lines = 1 if width >= 21 * len(card.swatches) else 2
        pitch = (34 if lines == 1 else 26) if self._is_tall else (30 if lines == 1 else 20)
        colours = Rect(x, plate.bottom - 4 - lines * pitch, width, lines * pitch)
        head, frame, chip = self._places(Rect(x, plate.y + 4, width, colours.y - plate.y - 7), lines == 1)

        hovered = self._draw_part(canvas, head, form, _PLAYER, number)
        _draw_portrait(canvas, frame, card, hovered)
        self._draw_name(canvas, head, frame, chip, card)
        if not card.stars:
            canvas.box(chip, CONTROL_BACKGROUND, 10)
        self._draw_part(canvas, chip, form, _EXTRA, number)
        _draw_chip(canvas, chip, card)
        column = _COLOUR * len(self._seats) + number
        if form.focus == self.key and column == self._focused_column(form) and not form.pointing:
            canvas.box(colours, "#00000000", 10, style.GOLD, 1.5)
        if form.pointing and colours.contains(canvas.pointer):
            self.help = card.colour.help
        self._draw_swatches(canvas, colours, form, number, lines)

    def _draw_part(self, canvas: Canvas, rect: Rect, form: Form, part: int, number: int) -> bool:
        """Make one part of a card a button, lit if it is hovered or focused. Return whether it is hovered."""
        column = part * len(self._seats) + number
        hovered = form.hotspot(canvas, rect, self.key, partial(self._press, form, column))
        if form.focus == self.key and column == self._focused_column(form) and not form.pointing:
            canvas.box(rect, style.BUTTON, 10, style.GOLD, 1.5)
        elif hovered:
            canvas.box(rect, style.BUTTON, 10)
        if hovered:
            self.help = self.buttons[column].help
        return hovered

    def _places(self, area: Rect, is_wide: bool) -> tuple[Rect, Rect, Rect]:
        """Return where the button for the player, their portrait and the chip go in the top of a card.

        A tall card stacks them. A low one has the portrait at the left, beside the chip too if it is wide.
        """
        if is_wide and not self._is_tall:
            size = area.height - 6
            frame = Rect(area.x + max(area.width - size - 160, 0) / 2, area.y + 4, size, size)
            return area, frame, Rect(frame.right + 12, area.bottom - 29, min(area.width - size - 16, 148), 26)
        width, height = min(area.width - 4, 190), 32 if self._is_tall else 24
        chip = Rect(area.middle[0] - width / 2, area.bottom - height, width, height)
        head = area._replace(height=area.height - height - 2)
        if self._is_tall:
            size = head.height - 58
            return head, Rect(head.middle[0] - size / 2, head.y + 7, size, size), chip
        return head, Rect(head.x + 2, head.y + 1, head.height - 2, head.height - 2), chip

    def _draw_name(self, canvas: Canvas, head: Rect, frame: Rect, chip: Rect, card: SeatCard) -> None:
        """Draw the player's name and caption between the portrait's `frame` and the `chip`."""
        name = card.player.label
        if self._is_tall:
            x, y, room, sizes = head.middle[0], frame.bottom + 27, head.width - 6, (21, 15)
        elif chip.x > frame.right:
            x, y, room, sizes = chip.middle[0], (head.y + chip.y) / 2 + 2, chip.width, (20, 14)
        else:
            x, y, room, sizes = (
                (frame.right + head.right) / 2 + 2,
                head.middle[1],
                head.right - frame.right,
                (16, 13),
            )
        canvas.text(name, x, y - sizes[0] / 2, sizes[0], align="centre", bold=True, most=room)
        canvas.text(card.caption, x, y + sizes[1] / 2 + 3, sizes[1], style.FAINT, align="centre", most=room)

    def _draw_swatches(self, canvas: Canvas, area: Rect, form: Form, number: int, lines: int) -> None:
        """Draw a card's colours in that many lines. The chosen one is a larger disc, with its emblem."""
        card = self._seats[number]
        across = math.ceil(len(card.swatches) / lines)
        pitch, height = min((area.width - 4) / across, 30), area.height / lines
        for index, swatch in enumerate(card.swatches):
            line, place = divmod(index, across)
            in_line = min(across, len(card.swatches) - line * across)
            cell = Rect(area.middle[0] + (place - in_line / 2) * pitch, area.y + line * height, pitch, height)
            hovered = form.hotspot(canvas, cell, self.key, partial(self._pick, form, number, swatch))
            size = min(pitch, height) * (1.08 if swatch.is_chosen else 0.84 if hovered else 0.62)
            disc = Rect(cell.middle[0] - size / 2, cell.middle[1] - size / 2, size, size)
            if swatch.is_chosen:
                canvas.picture(disc, card.livery.emblem, swatch.colour, size / 2)
                canvas.box(disc, "#00000000", size / 2, style.TEXT, 1.5)
            else:
                canvas.box(disc, swatch.colour, size / 2, "#f6ecd850")

    def _pick(self, form: Form, number: int, swatch: Swatch) -> None:
        """Focus the colours of the card with that index, and choose one of them."""
        form.column = _COLOUR * len(self._seats) + number
        form.act(swatch.action)


def _draw_portrait(canvas: Canvas, frame: Rect, card: SeatCard, hovered: bool) -> None:
    """Draw a card's portrait, with a pencil at its corner to say that it can be changed."""
    draw_portrait_or_friend(canvas, frame, card.figure, card.livery.colour, "glad" if hovered else "calm")
    size = min(max(frame.width / 4, 16), 24)
    corner = Rect(frame.right - size, frame.bottom - size, size, size)
    canvas.picture(corner, badges.PENCIL, style.GOLD if hovered else "#e8d3a4", size / 2)


def _draw_chip(canvas: Canvas, chip: Rect, card: SeatCard) -> None:
    """Draw what stands under a player's name: a computer's stars, or else a label with any icon."""
    x, y = chip.middle
    if card.stars:
        draw_stars(canvas, x, y, 0.75 * chip.height, card.stars, MOST_STARS)
        return
    icon = chip.height - 6 if card.icon else 0
    room = chip.width - icon - 14
    left = x - (icon + (6 if icon else 0) + min(canvas.measure(card.extra.label, 15, True), room)) / 2
    if card.icon:
        canvas.picture(Rect(left, y - icon / 2, icon, icon), card.icon, None, 0)
    canvas.text(card.extra.label, left + icon + (6 if icon else 0), y, 15, bold=True, most=room)
