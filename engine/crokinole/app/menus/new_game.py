"""Setting up a game: which one, who sits where, and every option."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from crokinole.app.events import InputEvent
from crokinole.app.menus.person_rows import person_rows
from crokinole.app.menus.plan import Plan, seating_name
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser, Switch
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import is_text, option_row
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Button, Gap, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import Listing, listings, save_preset
from crokinole.catalogue.preset import Preset, sections
from crokinole.catalogue.shelf import Shelf
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.fields import Field
from crokinole.play.record import HUMAN
from crokinole.play.wording import either
from crokinole.players.levels import LEVELS
from crokinole.storage.settings import MAX_NAME

_Loaded = dict[str, tuple[Listing, Preset | str]]  # by name: its preset, or what is wrong with it


class NewGamePage(Page):
    title = "New game"

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        preferences: Preferences,
        shelf: Shelf,
        plan: Plan,
        routes: Routes,
    ) -> None:
        super().__init__(display)
        self._showcase, self._preferences, self._shelf, self._routes = showcase, preferences, shelf, routes
        self.plan, plan.shelf, self._loaded = plan, shelf, _load_all(shelf)
        listing, now = self._loaded.get(plan.listed, (None, None))
        if listing and now != plan.as_listed:
            plan.choose(listing)  # its file has changed, or the day has
        try:
            plan.renew()
        except CrokinoleError:
            plan.preset, plan.openings = None, {}
            plan.fault = "No game is switched on. See Variants, in the main menu."
            if self._loaded:
                plan.choose(next(iter(self._loaded.values()))[0])
        self._carried = bool(plan.preset and plan.changes())
        self.form.focus = FOOT

    def tick(self, seconds: float) -> bool:
        """Keep the table set out for the game that is chosen."""
        look, state = self.plan.looks.get(self.plan.count), self.plan.state
        return bool(look and state and self._showcase.show(look, state.seats, state.sides))

    def rows(self) -> list[Row]:
        plan, preset = self.plan, self.plan.preset
        titles = {name: name if isinstance(it, str) else it.title for name, (_, it) in self._loaded.items()}
        listed = plan.listed if plan.listed in titles else ""
        titles |= {"": preset.title} if preset and not listed else {}
        about = f"Click the name, or press Enter, to see all {len(self._loaded)} games."
        label = f"Game {list(titles).index(listed) + 1} of {len(titles)}" if listed else "Game"
        game = Chooser(label, titles, listed, self._choose, about, browse=self._browse)
        game.key = "game"
        if not preset:
            return [game]
        options = [
            (section, field, self._option(section, field))
            for section, (fields, _) in sections(preset, plan.shelf).items()
            for field in fields.values()
        ]

        def of(section: str) -> list[Row]:
            return [row for owner, field, row in options if owner == section and not is_text(field)]

        rows = [game, Gap(), Paragraph(preset.summary or plan.shelf.game(preset.game).summary)]
        # An earlier game's changes may lie below the fold. New ones get no row, or the rows would jump.
        if self._carried and self.plan.changes():
            rows.append(
                Button("Back to the usual rules", self._reset, text=f"Changed: {', '.join(plan.changes())}.")
            )
        # Text is what friends send each other, so it stands where it is found at once.
        rows += [row for _, field, row in options if is_text(field)]
        rows += self._seats()
        rows += [Heading("Modifiers")] if plan.shelf.modifiers else []
        for name, modifier in plan.shelf.modifiers.items():
            on = name in preset.modifiers
            rows.append(Switch(modifier.title, on, partial(plan.modify, name), modifier.summary))
            rows += map(_indented, of(name))
        rows += [Heading("House rules"), *of(preset.game)] if of(preset.game) else []
        return [*rows, Heading("The board's speed"), *of("physics")]

    def buttons(self) -> list[Button]:
        return [
            Button("Start", self._start, help="Press Enter to start.", main=True),
            Button("Rules", self._rules, help="Read the rules of this game (R)."),
            Button("Save as preset", self._save, help="Keep these rules under a name, in the list of games."),
        ]

    def trouble(self) -> str:
        return self.plan.fault

    def shortcut(self, event: InputEvent) -> None:
        if event.pressed("r"):
            self.form.act(self._rules)

    def _option(self, section: str, field: Field) -> Row:
        where = (section, field.name)
        row = option_row(field, partial(self.plan.value, *where), partial(self.plan.change, *where))
        row.key = ".".join(where)
        return row

    def _seats(self) -> Iterator[Row]:
        plan, state = self.plan, self.plan.state
        if not state:
            return
        yield Heading("Players")
        counts = {count: seating_name(plan.openings[count]) for count in sorted(plan.openings)}
        about = "Partners sit opposite each other."
        if others := [str(it) for it in plan.shelf.game(plan.rules.game).seats if it not in counts]:
            about += f" With other house rules, {either(others)} can play."
        yield Chooser("How many", counts, plan.count, plan.seat, about)
        levels = {HUMAN: "Person"} | {level: level.capitalize() for level in LEVELS}
        for seat, side in state.seats.items():
            livery = plan.looks[plan.count].livery(side, seat)
            who = Chooser(
                f"{seat.capitalize()} · {livery.name}",
                levels,
                plan.levels[seat],
                partial(plan.levels.__setitem__, seat),
                _about_level(plan.levels[seat]),
                livery=livery,
            )
            who.key = seat
            yield who
            if plan.levels[seat] == HUMAN:
                player, about = (
                    self._preferences.player(seat),
                    "Hands, aids and figures are kept for each name.",
                )
                yield _indented(
                    TextBox(
                        "Name",
                        player.name,
                        partial(self._name, seat),
                        about,
                        hint="optional",
                        key=f"{seat}_name",
                    )
                )
                yield from person_rows(seat, player, partial(self._preferences.choose, seat, player.name))

    def _name(self, seat: str, typed: str) -> None:
        name = typed.strip()
        if len(name) > MAX_NAME:
            raise BadInput(f"A name has at most {MAX_NAME} characters, and this one has {len(name)}.")
        self._preferences.rename(seat, name)

    def _choose(self, name: str) -> None:
        if name in self._loaded:
            self.form.drafts, self.form.error = {}, ""
            self.plan.choose(self._loaded[name][0])

    def _reset(self) -> None:
        self.form.drafts, self.form.error, self.form.focus = {}, "", FOOT
        self.plan.adopt(self.plan.as_listed or self.plan.rules)

    def _browse(self) -> None:
        self.display.push(_GamesPage(self.display, self._loaded, self.plan.listed, self._choose, self._shelf))

    def _rules(self) -> None:
        self.display.push(self._routes.rules(self.plan.rules))

    def _start(self) -> None:
        self.form.insist()
        self.display.go(self._routes.game(self.plan.start(self._preferences.player)))

    def _save(self) -> None:
        self.form.insist()
        self.display.push(_SavePage(self.display, self.plan.sound_rules(), self._saved, self._shelf))

    def _saved(self, origin: str) -> None:
        self._loaded = _load_all(self._shelf)
        self._choose(next((name for name, (it, _) in self._loaded.items() if it.origin == origin), ""))
        self.form.column = 0


class _GamesPage(Page):
    title = "Choose a game"

    def __init__(
        self, display: Display, loaded: _Loaded, chosen: str, choose: Callable[[str], None], shelf: Shelf
    ) -> None:
        super().__init__(display)
        self._shelf = shelf
        self._loaded, self._choose, self.form.focus = loaded, choose, chosen

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        plugins = {plugin.name for plugin in self._shelf.plugins}
        for name, (listing, preset) in self._loaded.items():
            own, pick = listing.origin not in plugins, partial(self._pick, name)
            about = listing.note or (listing.origin if own else "")
            if isinstance(preset, str):
                row = Button(name, pick, "cannot be played", about, text=preset, tint=style.BAD)
            else:
                row = Button(preset.title, pick, "your preset" if own else "", about, text=preset.summary)
            row.key = name
            rows.append(row)
        return rows

    def _pick(self, name: str) -> None:
        self._choose(name)
        self.back()


class _SavePage(Page):
    title = "Save as preset"

    def __init__(self, display: Display, preset: Preset, saved: Callable[[str], None], shelf: Shelf) -> None:
        super().__init__(display)
        self._shelf = shelf
        self._preset, self._saved = replace(preset, title="", summary=""), saved

    def rows(self) -> list[Row]:
        preset = self._preset
        return [
            Paragraph("It joins the list of games, as a TOML file that you can edit or send to a friend."),
            TextBox("Title", preset.title, partial(self._set, "title"), wide=True, submit=self._save),
            TextBox(
                "Summary",
                preset.summary,
                partial(self._set, "summary"),
                hint="optional",
                wide=True,
                submit=self._save,
            ),
        ]

    def buttons(self) -> list[Button]:
        return [Button("Save", self._save, main=True)]

    def _set(self, key: str, typed: str) -> None:
        self._preset = replace(self._preset, **{key: typed.strip()})

    def _save(self) -> None:
        if not self._preset.title:
            raise BadInput("Give it a title.")
        path = save_preset(self._preset, self._shelf)
        self._saved(str(path))
        self.leave_with(f"Saved as {path}")


def _about_level(level: str) -> str:
    if level == HUMAN:
        return "A person at this screen. The other choices are the computer, from weak to strong."
    return f"The computer, with a hand that sinks about {LEVELS[level].twenties:.0%} of its open 20s."


def _indented(row: Row) -> Row:
    row.indented = True
    return row


def _load_all(shelf: Shelf) -> _Loaded:
    loaded: _Loaded = {}
    for listing in listings(shelf):
        try:
            loaded[listing.name] = (listing, listing.load())
        except CrokinoleError as error:
            loaded[listing.name] = (listing, str(error))
    return loaded
