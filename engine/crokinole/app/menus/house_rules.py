"""Every option of a game that is being set up, and keeping them as a preset."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from crokinole.app.menus.boards_page import speed_row
from crokinole.app.menus.plan import Plan
from crokinole.app.ui.choosers import Switch
from crokinole.app.ui.display import Display
from crokinole.app.ui.option_rows import is_text, option_row
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import listings, save_preset
from crokinole.catalogue.preset import Preset, sections
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput


def option_rows(plan: Plan, section: str, text: bool = False) -> list[Row]:
    """The rows of the game's, a modifier's or the board's options: those that are `text`, or the others."""
    rows = []
    for name, field in sections(plan.rules, plan.registry).get(section, ({}, {}))[0].items():
        if is_text(field) == text:
            change = partial(plan.type_in if text else plan.change, section, name)
            rows.append(option_row(field, partial(plan.value, section, name), change))
            rows[-1].key, rows[-1].indented = f"{section}.{name}", section in plan.rules.modifiers
    return rows


class HouseRulesPage(Page):
    title = "House rules"

    def __init__(self, display: Display, plan: Plan) -> None:
        super().__init__(display)
        self._plan = plan

    def rows(self) -> list[Row]:
        plan, preset = self._plan, self._plan.rules
        rows = option_rows(plan, preset.game)
        rows += [Heading("Extra rules")] if plan.registry.modifiers else []
        for name, modifier in plan.registry.modifiers.items():
            rows.append(
                Switch(modifier.title, name in preset.modifiers, partial(plan.modify, name), modifier.summary)
            )
            rows += [*option_rows(plan, name, text=True), *option_rows(plan, name)]
        return [*rows, Heading("How the board plays"), speed_row(plan), *option_rows(plan, "physics")]

    def foot(self) -> list[Button]:
        return [
            Button("Done", self._done, main=True),
            Button("The usual rules", self._reset, help="Undo every change."),
            Button("Save as preset", self._save, help="Keep these rules under a name, among the games."),
        ]

    def trouble(self) -> str:
        return self._plan.fault or " ".join(self._plan.warnings())

    def _done(self) -> None:
        self.form.insist()
        self.back()

    def _reset(self) -> None:
        self.form.drafts, self.form.error = {}, ""
        self._plan.adopt(self._plan.as_listed or self._plan.rules)

    def _save(self) -> None:
        self.form.insist()
        self.display.push(_SavePage(self.display, self._plan.sound_rules(), self._saved, self._plan.registry))

    def _saved(self, origin: str) -> None:
        self._plan.choose(next(it for it in listings(self._plan.registry) if it.origin == origin))


class _SavePage(Page):
    title = "Save as preset"

    def __init__(
        self, display: Display, preset: Preset, saved: Callable[[str], None], registry: PluginRegistry
    ) -> None:
        super().__init__(display)
        self._registry = registry
        self._preset, self._saved = replace(preset, title="", summary=""), saved

    def rows(self) -> list[Row]:
        preset = self._preset
        return [
            Paragraph("It gets a card of its own among the games. Variants can rename or delete it."),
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
        path = save_preset(self._preset, self._registry)
        self._saved(str(path))
        self.leave_with(f"Saved as {self._preset.title}.", pages=2)
