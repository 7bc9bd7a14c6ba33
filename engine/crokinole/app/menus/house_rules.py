"""This module shows every option of a game that is being set up, and saves the options as a preset."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from crokinole.app.menus.plan import Plan
from crokinole.app.menus.share_page import SharePage
from crokinole.app.ui.choosers import Switch
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import is_text, option_row, part_rows
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import listings, save_preset
from crokinole.catalogue.preset import MAX_TEXT, Preset, sections
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.messages import join_text, msg, plural
from crokinole.sharing.packing import rules_file


def option_rows(plan: Plan, section: str, text: bool = False) -> list[Row]:
    """Return a menu row for each option in `section` of the rules: a game, a modifier or "physics".

    With `text`, they are the options that take free text. Without, they are all the others.
    """
    fields, _ = sections(plan.rules, plan.registry).get(section, ({}, {}))
    rows = []
    for name, field in fields.items():
        if is_text(field) == text:
            change = partial(plan.change_text if text else plan.change, section, name)
            current, key = partial(plan.value, section, name), f"{section}.{name}"
            parts = {f"{key}.{index}": row for index, row in enumerate(part_rows(field, current, change))}
            for row_key, row in (parts or {key: option_row(field, current, change)}).items():
                row.key, row.indented = row_key, section in plan.rules.modifiers
                rows.append(row)
    return rows


class HouseRulesPage(Page):
    """The `HouseRulesPage` changes the planned game's options, its modifiers and its board's physics."""

    title = msg("House rules")

    def __init__(self, display: Display, plan: Plan) -> None:
        super().__init__(display)
        self._plan = plan

    def rows(self) -> list[Row]:
        """Return the game's options, a switch and options for each modifier, and the physics options."""
        plan, preset = self._plan, self._plan.rules
        rows = option_rows(plan, preset.game)
        if plan.registry.modifiers:
            rows.append(Heading(msg("Extra rules")))
        for name, modifier in plan.registry.modifiers.items():
            rows.append(
                Switch(
                    modifier.title,
                    name in preset.modifiers,
                    partial(plan.set_modifier, name),
                    modifier.summary,
                )
            )
            rows += [*option_rows(plan, name, text=True), *option_rows(plan, name)]
        return [*rows, Heading(msg("How the board plays")), *option_rows(plan, "physics")]

    def foot_buttons(self) -> list[Button]:
        """Return the buttons that finish, undo every change, and save and share the rules."""
        return [
            Button(msg("Done"), self._done, main=True),
            Button(msg("The usual rules"), self._reset, help=msg("Undo every change.")),
            Button(
                msg("Save as preset"), self._save, help=msg("Keep these rules under a name, among the games.")
            ),
            Button(
                msg("Share"),
                self._share,
                help=msg("Write a file of these rules and their board, for a friend."),
            ),
        ]

    def problem(self) -> str:
        """Return why the game cannot start, or else the warnings about options that have no effect."""
        return self._plan.fault or join_text(" ", self._plan.warnings())

    def _done(self) -> None:
        """Close the page, unless a box still holds a value that was refused."""
        self.form.require_committed()
        self.back()

    def _reset(self) -> None:
        """Undo all the player's changes to the chosen game's rules, and drop any half-typed text."""
        self.form.drafts, self.form.error = {}, ""
        self._plan.set_rules(self._plan.as_listed or self._plan.rules)

    def _save(self) -> None:
        """Open the page that saves these rules as a preset. Raise an error if they cannot be played."""
        self.form.require_committed()
        self.display.push(
            _SavePage(self.display, self._plan.playable_rules(), self._on_saved, self._plan.registry)
        )

    def _share(self) -> None:
        """Write these rules for a friend. If they have been changed, their title says so."""
        self.form.require_committed()
        rules = self._plan.playable_rules()
        if self._plan.rules != self._plan.as_listed:
            title = self.display.canvas.render(msg("{game} with house rules", game=rules.title))
            rules = replace(rules, title=title[:MAX_TEXT])
        self.display.push(SharePage(self.display, rules_file(rules, self._plan.registry)))

    def _on_saved(self, origin: str) -> None:
        """Switch the game being set up to the preset that has just been saved at the path `origin`."""
        self._plan.choose(
            next(listing for listing in listings(self._plan.registry) if listing.origin == origin)
        )


class TextOptionsPage(Page):
    """A `TextOptionsPage` has the planned game's options that take free text, such as a challenge."""

    def __init__(self, display: Display, plan: Plan) -> None:
        super().__init__(display)
        self._plan = plan

    def rows(self) -> list[Row]:
        """Return a box for each option, and the summary of the rules, which pasted text may change."""
        preset = self._plan.rules
        self.title = preset.title
        return [*option_rows(self._plan, preset.game, text=True), Paragraph(preset.summary)]

    def buttons(self) -> list[Button]:
        """Return the button that closes the page."""
        return [Button(msg("Done"), self._done, main=True)]

    def _done(self) -> None:
        """Close the page, unless a box still holds text that was refused."""
        self.form.require_committed()
        self.back()


class _SavePage(Page):
    """A `_SavePage` asks for a title and a summary, saves the preset, and gives `on_saved` its path."""

    title = msg("Save as preset")

    def __init__(
        self, display: Display, preset: Preset, on_saved: Callable[[str], None], registry: PluginRegistry
    ) -> None:
        super().__init__(display)
        self._registry = registry
        self._preset, self._on_saved = replace(preset, title="", summary=""), on_saved

    def rows(self) -> list[Row]:
        """Return a line of explanation, and the boxes for the title and the summary."""
        preset = self._preset
        return [
            Paragraph(msg("It gets a card of its own among the games. Variants can rename or delete it.")),
            TextBox(
                msg("Title"), preset.title, partial(self._set_field, "title"), wide=True, submit=self._save
            ),
            TextBox(
                msg("Summary"),
                preset.summary,
                partial(self._set_field, "summary"),
                hint=msg("optional"),
                wide=True,
                submit=self._save,
            ),
        ]

    def buttons(self) -> list[Button]:
        """Return the Save button."""
        return [Button(msg("Save"), self._save, main=True)]

    def _set_field(self, key: str, typed: str) -> None:
        """Set the preset's title or summary, as `key` says, to the text that was typed."""
        if len(typed.strip()) > MAX_TEXT:
            raise BadInput(
                plural(
                    "There is room for {count} character.", "There is room for {count} characters.", MAX_TEXT
                )
            )
        self._preset = replace(self._preset, **{key: typed.strip()})

    def _save(self) -> None:
        """Write the preset to a file and go back to New game. Raise BadInput if it has no title."""
        if not self._preset.title:
            raise BadInput(msg("Give it a title."))
        path = save_preset(self._preset, self._registry)
        self._on_saved(str(path))
        self.leave_with(msg("Saved as {title}.", title=self._preset.title), pages=2)
