"""This module holds what a page must remember between draws, since its rows are made anew each time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.errors import BadInput, CrokinoleError


@dataclass
class Draft:
    """A `Draft` is text that has been typed into a box and not yet committed."""

    text: str
    caret: int
    commit: Callable[[str], object]  # stores the text, or raises CrokinoleError to refuse it
    selected: bool = False  # whether all the text is selected, so that typing replaces it
    fault: str = ""  # why the text was refused
    just_pasted: bool = False


class Form:
    """A `Form` is a page's lasting state: the focus, the text being typed, and the latest error or news."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.focus = ""  # the key of the focused row
        self.clicked = ""  # the key of the row that the mouse chose last
        self.column = 0  # the focused button, in a row of several
        self.drafts: dict[str, Draft] = {}  # by the key of each one's row
        self.error = ""
        self.news = ""  # what has just gone well
        self.pointing = False  # whether the mouse was used more recently than the keys

    def hotspot(self, canvas: Canvas, rect: Rect, key: str, action: Action) -> bool:
        """Make a click in `rect` focus the row `key` and call `action`. Return whether `rect` is hovered."""
        return canvas.hotspot(rect, partial(self._focus_and_call, key, action)) and self.pointing

    def move_to(self, key: str) -> None:
        """Move the focus to the row `key`, first committing any typed text."""
        if key != self.focus:
            self.commit_drafts()
            self.focus = key

    def attempt(self, action: Action) -> None:
        """Call `action`, and show a `CrokinoleError` that it raises as the page's error."""
        try:
            action()
        except CrokinoleError as error:
            self.error = str(error)

    def act(self, action: Action) -> None:
        """Commit any typed text, and then call `action`, showing its error on the page."""
        self.commit_drafts()
        self.attempt(action)

    def commit_drafts(self) -> None:
        """Store the text typed in each of the page's boxes, after clearing its error and status messages.

        Text that is refused stays in its box, and the reason becomes the page's error.
        """
        self.error = self.news = ""
        for key, draft in list(self.drafts.items()):
            try:
                draft.commit(draft.text)
                self.drafts.pop(key, None)
            except CrokinoleError as error:
                self.error = draft.fault = str(error)

    def require_committed(self) -> None:
        """Raise BadInput, and focus the box, if any box still holds text that was refused."""
        for key, draft in self.drafts.items():
            self.focus = key
            raise BadInput(draft.fault)

    def _focus_and_call(self, key: str, action: Action) -> None:
        """Handle a click on the row `key`: give the row the focus, and call `action`."""
        self.clicked = key
        self.move_to(key)
        self.attempt(action)
