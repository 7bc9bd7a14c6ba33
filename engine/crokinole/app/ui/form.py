"""What a page remembers between draws, since its rows are made afresh: focus, typing and errors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.errors import BadInput, CrokinoleError


@dataclass
class Draft:
    """Text that has been typed, and not yet taken."""

    text: str
    caret: int
    take: Callable[[str], object]
    selected: bool = False  # all of it, so that typing replaces it
    fault: str = ""
    just_pasted: bool = False


class Form:
    def __init__(self, display: Display) -> None:
        self.display = display
        self.focus = ""  # a row's key
        self.clicked = ""  # the key of the row that the mouse chose last
        self.column = 0  # within a bar of buttons
        self.drafts: dict[str, Draft] = {}
        self.error = ""
        self.news = ""  # what has just gone well
        self.pointing = False  # the mouse was used more lately than the keys

    def hotspot(self, canvas: Canvas, rect: Rect, key: str, action: Action) -> bool:
        """A click there focuses the row and does `action`. Returns whether to show it as hovered."""
        return canvas.hotspot(rect, partial(self._click, key, action)) and self.pointing

    def move_to(self, key: str) -> None:
        if key != self.focus:
            self.settle()
            self.focus = key

    def attempt(self, action: Action) -> None:
        try:
            action()
        except CrokinoleError as error:
            self.error = str(error)

    def act(self, action: Action) -> None:
        """Do what a row is for, once what was typed has been taken."""
        self.settle()
        self.attempt(action)

    def settle(self) -> None:
        """Take what was typed. Whatever is refused stays in its box, to be mended."""
        self.error = self.news = ""
        for key, draft in list(self.drafts.items()):
            try:
                draft.take(draft.text)
                self.drafts.pop(key, None)
            except CrokinoleError as error:
                self.error = draft.fault = str(error)

    def insist(self) -> None:
        """Refuse to go on while a box holds something that was not taken."""
        for key, draft in self.drafts.items():
            self.focus = key
            raise BadInput(draft.fault)

    def _click(self, key: str, action: Action) -> None:
        self.clicked = key
        self.move_to(key)
        self.attempt(action)
