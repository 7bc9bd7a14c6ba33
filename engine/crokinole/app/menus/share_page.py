"""This module has Share: the page that says where the file for a friend is, and a row that offers it."""

from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.folders import open_folder
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import ACCEPT, FOCUSED, Button, Control, Paragraph, Row, horizontal_step
from crokinole.messages import msg
from crokinole.sharing.sending import SharedFile, write_shared

_SHARE_WIDTH: Final = 92
_SHARE_KEY: Final = "\0share"  # ends the focus's key while a row's own button is drawn without the focus


class SharePage(Page):
    """A `SharePage` writes a file for a friend as it is made, and says where that is and what to do next."""

    title = msg("Ready to send")
    width = 520.0
    centred = True

    def __init__(self, display: Display, file: SharedFile) -> None:
        """Write the file. Raise BadInput if that fails."""
        super().__init__(display)
        self._kind = file.kind
        self.path = write_shared(file._replace(title=display.canvas.render(file.title)))
        self.form.focus = FOOT

    def rows(self) -> list[Row]:
        """Return the file's name and folder, and how a friend opens it."""
        rows: list[Row] = [
            Paragraph(
                msg("This file is now in your {folder} folder:", folder=self.path.parent.name), style.TEXT
            ),
            Paragraph(self.path.name, style.GOLD, style.HEADING),
            Paragraph(msg("Send it to a friend, as you would a photo. They choose Open in the main menu.")),
        ]
        if self._kind == "game":
            rows.append(Paragraph(msg("It has the players' names in it, and when they played.")))
        return rows

    def foot_buttons(self) -> list[Button]:
        """Return the buttons that show the file's folder and close the page."""
        show = Button(msg("Show the folder"), partial(open_folder, self.path.parent), main=True)
        return [show, Button(msg("Done"), self.back)]


class WithShare(Control):
    """A `WithShare` is a button with a small Share at its right. The left and right arrows choose either."""

    def __init__(self, button: Button, share: Action) -> None:
        self._button, self._share = button, share
        self.label, self.help = button.label, button.help

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of the button in the width that is left for it."""
        return self._button.height(canvas, width - _SHARE_WIDTH)

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the button and Share side by side."""
        on_share = form.focus == self.key and form.column == 1
        self._button.key = self.key + _SHARE_KEY if on_share else self.key
        self._button.draw(canvas, rect._replace(width=rect.width - _SHARE_WIDTH), form)
        plate = Rect(rect.right - _SHARE_WIDTH + 6, rect.y + 2, _SHARE_WIDTH - 6, rect.height - 4)
        hovered = form.hotspot(canvas, plate, self.key, partial(form.act, self._share))
        if on_share:
            canvas.box(plate, FOCUSED, 9, style.GOLD, 1.5)
        else:
            canvas.box(plate, style.HOVER if hovered else style.BUTTON, 9)
        canvas.text(msg("Share"), *plate.middle, 16, align="centre", bold=True, most=plate.width - 8)

    def handle(self, event: InputEvent, form: Form) -> bool:
        """Move between the two on an arrow key, or press one. Return whether the event was used."""
        if step := horizontal_step(event):
            form.column = int(step > 0)
        elif event.pressed(*ACCEPT):
            form.act(self._share if form.column == 1 else self._button.action)
        return bool(step) or event.pressed(*ACCEPT)
