"""Finding a file: by browsing, or by typing or pasting its path."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from crokinole.app.input.events import InputEvent
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.errors import BadInput
from crokinole.rules.prompts import either

MAX_LISTED: Final = 1000


class FilePage(Page):
    """It leaves the stack before `chosen` is called, and comes back to show the error if that refuses.

    A folder that holds a file named `marker` can be chosen too.
    """

    def __init__(
        self,
        display: Display,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        chosen: Callable[[Path], None],
        marker: str = "",
    ) -> None:
        super().__init__(display)
        self.title, self._chosen, self._marker = title, chosen, marker
        self._suffixes = tuple(suffix.lower() for suffix in suffixes)
        self._typed, self._folder = "", folder.absolute()
        self._listing: list[Row] = []
        self.form.attempt(self._begin)
        self.restart()

    def rows(self) -> list[Row]:
        path = TextBox(
            "Path",
            self._typed,
            partial(setattr, self, "_typed"),
            "Type or paste the path of a file or a folder, and press Enter.",
            hint="Type or paste a path",
            wide=True,
            submit=self._open_typed,
        )
        return [path, *self._listing]

    def buttons(self) -> list[Button]:
        return [Button("Open", self._open_typed, help="Open the path in the box.", main=True)]

    def shortcut(self, event: InputEvent) -> None:
        """Typing goes into the box, wherever the focus is."""
        typed = event.kind == "text" and event.key.isprintable() and event.key != " " and not event.control
        if (typed or (event.control and event.pressed("v"))) and self.form.focus != "Path":
            self.form.move_to("Path")
            self.handle(event)

    def _begin(self) -> None:
        self._browse(next(it for it in (self._folder, *self._folder.parents) if _is(it, Path.is_dir)))

    def _open_typed(self) -> None:
        if not self._typed.strip():
            raise BadInput("Pick a file from the list, or type its path in the box.")
        path = typed_path(self._typed, self._folder)
        if not _is(path, Path.exists):
            raise BadInput(f"There is no file or folder at {path}")
        if path.is_dir() and not self._is_marked(path):
            self._browse(path.resolve())
            self._typed = ""
        else:
            self._choose(path)

    def _choose(self, path: Path) -> None:
        self.display.pop()
        try:
            self._chosen(path)
        except BaseException:
            self.display.push(self)
            raise

    def _is_marked(self, folder: Path) -> bool:
        return bool(self._marker) and _is(folder / self._marker, Path.is_file)

    def _browse(self, folder: Path) -> None:
        try:
            paths = sorted(
                (it for it in folder.iterdir() if not it.name.startswith(".")),
                key=lambda it: it.name.casefold(),
            )
        except OSError as error:
            raise BadInput(f"{folder}: cannot be read ({error.strerror})") from error
        inside = {it for it in paths if _is(it, Path.is_dir)}
        files = [it for it in paths if it not in inside and it.name.lower().endswith(self._suffixes)]
        found: list[Row] = [Button(it.name, partial(self._choose, it), main=True) for it in files]
        found += [Button(it.name, partial(self._browse, it), "folder ›") for it in paths if it in inside]
        here = str(folder)
        self._listing = [Heading(here if len(here) < 56 else f"…{here[-54:]}")]
        if folder.parent != folder:
            self._listing.append(Button("‹ Up one folder", partial(self._browse, folder.parent)))
        if self._is_marked(folder):
            self._listing.append(Button("Choose this folder", partial(self._choose, folder), main=True))
        elif not files:
            self._listing.append(Paragraph(f"No {either(self._suffixes)} file is here."))
        self._listing += found[:MAX_LISTED]
        if len(found) > MAX_LISTED:
            self._listing.append(
                Paragraph(f"Only the first {MAX_LISTED:,} are listed. Type the path of any other.")
            )
        if folder != self._folder:
            self.restart(1)
        self._folder = folder


def typed_path(text: str, folder: Path) -> Path:
    """A path as a file manager or a terminal copies it."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    try:
        if text.startswith("file:///"):
            from urllib.request import url2pathname

            text = url2pathname(urlsplit(text).path)
        path = folder / Path(text).expanduser()
    except (RuntimeError, ValueError, OSError) as error:
        raise BadInput(f"There is no file or folder at {text}") from error
    unescaped = Path(str(path).replace("\\ ", " "))
    return unescaped if not _is(path, Path.exists) and _is(unescaped, Path.exists) else path


def _is(path: Path, test: Callable[[Path], bool]) -> bool:
    try:
        return test(path)
    except OSError:
        return False
