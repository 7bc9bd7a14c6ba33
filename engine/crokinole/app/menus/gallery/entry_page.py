"""This module has the page of one entry of a gallery, where its rules can be read before it is installed."""

from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.gallery.entry_cards import EntryCard, byline, draw_picture
from crokinole.app.menus.gallery.offering import OfferingPage
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import FOOT
from crokinole.app.ui.rows import INSET, Button, ButtonBar, Heading, Paragraph, Row, wrap_at_most
from crokinole.install.galleries import as_now_listed, known_galleries
from crokinole.install.gallery import Listed, short_place
from crokinole.messages import msg


class EntryPage(OfferingPage):
    """An `EntryPage` shows all that a gallery says of one entry, with the buttons of its card."""

    width = 760.0

    def __init__(
        self,
        display: Display,
        plugins: LiveRegistry,
        preferences: Preferences,
        routes: Routes,
        listed: Listed,
        leave_once_installed: bool = False,
    ) -> None:
        super().__init__(display, plugins, preferences, routes)
        self.title, self._listed, self._leaves = listed.entry.title, listed, leave_once_installed
        self.form.focus = FOOT

    def enter(self) -> None:
        """Look at what is installed, and at the entry again, since an install renews its gallery's list."""
        self._listed = as_now_listed(self._listed, known_galleries()) or self._listed
        self.title = self._listed.entry.title
        self.show([self._listed])

    def tick(self, seconds: float) -> bool:
        """Follow the install, and close the page after it if that was asked for. Return False."""
        is_installed = self._leaves and self.holdings and self.holdings.status(self._listed) == "installed"
        if is_installed and self.form.news:
            self.leave_with(msg("{title} is installed.", title=self.title))
            return False
        return super().tick(seconds)

    def rows(self) -> list[Row]:
        """Return the picture beside the summary, any Remove, where the entry is from, and its rules."""
        (gallery, entry), card = self._listed, self.card(self._listed)
        rows: list[Row] = [_Poster(card)]
        if card.remove:
            rows.append(ButtonBar("remove", [card.remove], columns=3))
        if not gallery.is_shipped:
            rows.append(Paragraph(unchecked_note(gallery.location), style.STRAINED))
        if entry.rules:
            rows += [Heading(msg("Rules")), Paragraph(entry.rules, style.TEXT)]
        return rows

    def buttons(self) -> list[Button]:
        """Return the buttons of the entry's card, apart from Remove."""
        return self.card(self._listed).buttons


def unchecked_note(location: str) -> str:
    """Return the sentences that say where an added gallery is, and that its words are its own."""
    return msg("This is from {place}. Nobody has checked what it says.", place=short_place(location))


class _Poster(Row):
    """A `_Poster` is an entry's large picture, beside its author, version and summary."""

    def __init__(self, card: EntryCard) -> None:
        self._card = card

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of the picture, which is less in a low window."""
        return 220 if canvas.height > 640 else 150

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the picture, and the words at its right."""
        entry, height = self._card.entry, rect.height - 10
        picture = Rect(rect.x + INSET, rect.y, 1.6 * height, height)
        draw_picture(canvas, picture, self._card)
        x, room = picture.right + 18, rect.right - INSET - picture.right - 18
        canvas.text(byline(entry), x, rect.y + 12, 16, style.FAINT, most=room)
        canvas.text(
            msg("Version {version}", version=entry.version), x, rect.y + 34, 16, style.FAINT, most=room
        )
        lines = wrap_at_most(canvas, entry.summary, room, int((height - 52) / (16 * LEADING)), 16)
        canvas.text_lines(lines, x, rect.y + 54 + len(lines) * 16 * LEADING / 2, 16, most=room + 2)
