"""This module has the page that takes a friend's code or invitation, and the names of those who join."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.friends.name_rows import checked_name, lettering_warning, name_rows
from crokinole.app.preferences import Preferences
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect, do_nothing
from crokinole.app.ui.choosers import Chooser, control_box
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.editing import whole_clipboard
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import INSET, Button, Row, SteadyText, small_button
from crokinole.app.ui.text_boxes import TextBox
from crokinole.distance.codes import ALPHABET, CODE_LENGTH, spaced, without_spacing
from crokinole.distance.invitations import Invitation, read_invitation
from crokinole.distance.meeting_files import has_meeting
from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.play.record import Player

_CODE_BOX: Final = "code"
_NAME_LABELS: Final = (msg("Your name"), msg("Their name"))
_SEATS: Final = ("south", "north")  # whose remembered names are offered
_PEOPLE: Final = {1: msg("Just me"), 2: msg("Two of us"), 0: msg("Only watch")}


class JoinPage(Page):
    """The `JoinPage` checks a code as it is typed or pasted, and asks who plays at this screen."""

    title = msg("Join a friend's game")
    width = 640.0
    head = 58.0

    def __init__(
        self,
        display: Display,
        preferences: Preferences,
        roster: Collection[str],
        invitation: Invitation | None,
        go_on: Callable[[Invitation, Sequence[Player]], Screen],
    ) -> None:
        """Make the page. `go_on` gets the invitation and who wants a seat, and returns the next screen."""
        super().__init__(display)
        self._preferences, self._roster, self._go_on = preferences, roster, go_on
        self._names = [preferences.player(seat).name for seat in _SEATS]
        self._people, self._typed = 1, ""
        self._pasted: Invitation | None = None
        self._has_just_pasted = False
        if invitation:
            self._fill_in(invitation)

    def rows(self) -> list[Row]:
        """Return the box for the code and then, unless that game is here already, who plays."""
        about = msg("Capitals, spaces and dashes do not matter. Ctrl+V pastes a code or a whole invitation.")
        change, hint = partial(setattr, self, "_typed"), msg("13 letters and digits")
        box = _CodeBox(msg("Code"), self._typed, change, about, hint=hint, submit=self._join, key=_CODE_BOX)
        box.paste = self._paste
        rows: list[Row] = [box, SteadyText(*self._verdict())]
        if self._is_here_already():
            return rows
        about = msg("Two people at this screen take two seats. To watch, the host must allow it.")
        rows.append(
            Chooser(msg("Who plays"), _PEOPLE, self._people, partial(setattr, self, "_people"), about)
        )
        for number, label in enumerate(_NAME_LABELS[: self._people]):
            change = partial(self._names.__setitem__, number)
            others = [name for name in self._roster if name not in self._names[:number]]
            rows += name_rows(label, self._names[number], others, change, self._join)
        return rows

    def buttons(self) -> list[Button]:
        """Return the button that joins, watches or goes on."""
        label = msg("Continue") if self._is_here_already() else msg("Join") if self._people else msg("Watch")
        return [Button(label, self._join, main=True)]

    def problem(self) -> str:
        """Return a warning if friends could not read a name."""
        return "" if self._is_here_already() else lettering_warning(self.display, self._names[: self._people])

    def handle(self, event: InputEvent) -> None:
        """Take a paste as the invitation, unless it is into a name's box. Handle any other event as usual."""
        is_paste = (event.control and event.pressed("v")) or (event.shift and event.pressed("insert"))
        if is_paste and self.form.focus not in _NAME_LABELS:
            self._has_just_pasted = True
            self.form.act(self._paste)
        # On Windows, Panda3D follows Ctrl+V by typing the clipboard's bytes.
        elif not (event.kind == "text" and event.control and self._has_just_pasted):
            self._has_just_pasted &= event.kind != "down"
            if event.kind == "text" and event.key.isprintable():
                self.form.error = ""  # it was about what had been typed until now
            super().handle(event)

    def shortcut(self, event: InputEvent) -> None:
        """Send a typed letter or digit to the box for the code, wherever the focus is."""
        if (
            event.kind == "text"
            and event.key.isalnum()
            and not event.control
            and self.form.focus != _CODE_BOX
        ):
            self.form.move_to(_CODE_BOX)
            self.handle(event)

    @property
    def _text(self) -> str:
        """Return what is in the box for the code, even while it is being typed."""
        draft = self.form.drafts.get(_CODE_BOX)
        return draft.text if draft else self._typed

    def _invitation(self) -> Invitation:
        """Return the invitation in the box, with the relays that were pasted with it. May raise BadInput."""
        invitation = read_invitation(self._text)
        return self._pasted if self._pasted and self._pasted.code == invitation.code else invitation

    def _is_here_already(self) -> bool:
        """Return whether the box has the code of a game that this home has hosted or joined."""
        try:
            return has_meeting(self._invitation().code)
        except BadInput:
            return False

    def _verdict(self) -> tuple[str, str]:
        """Return a sentence on the code so far, and its colour. One that is only unfinished is no mistake."""
        typed = without_spacing(self._text)
        if len(typed) < CODE_LENGTH and set(typed) <= set(ALPHABET):
            return msg(
                "Type the code that your friend sent, or copy their message and paste it."
            ), style.FAINT
        try:
            self._invitation()
        except BadInput as error:
            return "" if str(error) == self.form.error else str(error), style.BAD  # it is said only once
        if self._is_here_already():
            return msg("You have this game already, and can go on with it."), style.GOOD
        return msg("That code looks right."), style.GOOD

    def _paste(self) -> None:
        """Take the invitation on the clipboard. Raise BadInput if it holds none."""
        if not (copied := whole_clipboard()).strip():
            raise BadInput(msg("Nothing has been copied. Copy your friend's message first."))
        self._fill_in(read_invitation(copied))

    def _fill_in(self, invitation: Invitation) -> None:
        """Put an invitation's code in the box, and move the focus to whatever is needed next."""
        self._pasted, self._typed = invitation, spaced(invitation.code)
        needs_a_name = self._people and not (self._names[0] or self._is_here_already())
        self.form.focus, self.form.column = _NAME_LABELS[0] if needs_a_name else FOOT, 0

    def _join(self) -> None:
        """Go on to ask the host. Raise BadInput, and focus the box, if the code or a name is wrong."""
        form, preferences = self.form, self._preferences
        form.require_committed()
        focus, form.focus = form.focus, _CODE_BOX
        invitation, names = self._invitation(), list[str]()
        for number in range(0 if self._is_here_already() else self._people):
            form.focus = _NAME_LABELS[number]
            if focus == _CODE_BOX and not self._names[number]:
                return  # Enter after the code only moves on to the name
            names.append(checked_name(self._names[number], names))
        form.focus = focus
        if names and not preferences.player(_SEATS[0]).name and names[0] not in self._roster:
            preferences.seat_person(_SEATS[0], names[0])  # the guest who has played here so far has a name
        players = [preferences.player(seat, name) for seat, name in zip(_SEATS, names, strict=False)]
        self.display.push(self._go_on(invitation, players))


class _CodeBox(TextBox):
    """A `_CodeBox` is the box for a code, with a button beside it that calls `paste`."""

    paste: Callable[[], object] = staticmethod(do_nothing)

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the row's height."""
        return 48

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the label, the box and the button."""
        plate = self.draw_plate(canvas, rect, form, do_nothing)
        button = control_box(plate, 0.2 * plate.width)
        box = button._replace(x=button.x - 0.5 * plate.width - 6, width=0.5 * plate.width)
        self.draw_label(canvas, plate, box.x - plate.x - INSET - 6)
        self._draw_box(canvas, box, form)
        small_button(canvas, button, form, self.key, msg("Paste"), partial(form.act, self.paste))
