"""The plugins: what each provides, and installing, switching and removing them."""

from functools import partial
from pathlib import Path
from typing import Final

from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.file_page import FilePage
from crokinole.app.menus.folders import open_folder
from crokinole.app.menus.install_page import InstallPage
from crokinole.app.menus.preset_page import preset_row
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Switch
from crokinole.app.ui.display import Display
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.installed import plugins_folder
from crokinole.catalogue.library import listings
from crokinole.catalogue.plugins import Plugin
from crokinole.install import installing

_SUFFIXES: Final = (".whl", ".zip", ".toml")


class VariantsPage(Page):
    title = "Variants"

    def __init__(self, display: Display, plugins: LiveRegistry, routes: Routes) -> None:
        super().__init__(display)
        self._plugins, self._routes = plugins, routes
        self._rows: list[Row] = []

    def enter(self) -> None:
        registry = self._plugins.reload()
        shipped = {plugin.name for plugin in registry.plugins}
        own = [
            preset_row(self.display, it, self._routes, own=True)
            for it in listings(registry)
            if it.origin not in shipped
        ]
        self._rows = [*map(self._row, registry.plugins), *[Heading("Your presets")] * bool(own), *own]

    def rows(self) -> list[Row]:
        return self._rows

    def buttons(self) -> list[Button]:
        return [
            Button("Install…", self._find, help="Install a variant or a preset that you have downloaded."),
            Button(
                "Open the folder",
                partial(open_folder, plugins_folder()),
                help="Show where installed variants are kept.",
            ),
        ]

    def _row(self, plugin: Plugin) -> Row:
        return Button(
            _title(plugin),
            lambda: self.display.push(_PluginPage(self.display, plugin, self._plugins, self._routes)),
            _standing(plugin),
            "Play it, switch it off, or remove it." if plugin.removable else "Play it, or switch it off.",
            text=plugin.error or " ".join(it.summary for it in plugin.variants),
            tint=style.BAD if plugin.error else "" if plugin.enabled else style.STRAINED,
        )

    def _find(self) -> None:
        def chosen(path: Path) -> None:
            self.display.push(InstallPage(self.display, path))

        downloads = Path.home() / "Downloads"
        self.display.push(
            FilePage(self.display, "Install a variant", downloads, _SUFFIXES, chosen, "pyproject.toml")
        )


class _PluginPage(Page):
    def __init__(self, display: Display, plugin: Plugin, plugins: LiveRegistry, routes: Routes) -> None:
        super().__init__(display)
        self._plugins = plugins
        self.title, self._plugin, self._routes = _title(plugin), plugin, routes

    def rows(self) -> list[Row]:
        plugin = self._plugin
        rows: list[Row] = [
            Paragraph(_standing(plugin)),
            Switch(
                "Switched on",
                plugin.enabled,
                self._switch,
                "Saved games that use it open only while it is on.",
            ),
        ]
        rows += [Heading("It did not load"), Paragraph(plugin.error, style.BAD)] if plugin.error else []
        for variant in plugin.variants:
            if variant.kind == "modifier":
                rows.append(Paragraph(f"{variant.summary} Add it to any game under House rules.", style.TEXT))
        playable = [it for it in listings(self._plugins.registry) if it.origin == plugin.name]
        return rows + [preset_row(self.display, it, self._routes, own=False) for it in playable]

    def buttons(self) -> list[Button]:
        confirm = Button(
            "Remove…", lambda: self.display.push(_RemovePage(self.display, self._plugin, self._plugins))
        )
        return [confirm] if self._plugin.removable else []

    def _switch(self, on: bool) -> None:
        was = self._plugin
        installing.switch(was.name, on)
        self._plugins.reload()
        alike = (
            it for it in self._plugins.registry.plugins if (it.name, it.folder) == (was.name, was.folder)
        )
        self._plugin = next(alike, was)


class _RemovePage(Page):
    input_pause = LONG_PAUSE

    def __init__(self, display: Display, plugin: Plugin, plugins: LiveRegistry) -> None:
        super().__init__(display)
        self._plugins = plugins
        self.title, self._plugin = f"Remove {_title(plugin)}?", plugin

    def rows(self) -> list[Row]:
        folder = self._plugin.folder
        others = [
            it.name
            for it in self._plugins.registry.plugins
            if it.folder == folder and it.name != self._plugin.name
        ]
        too = f" It came with {', '.join(others)}, which will go too." if others else ""
        return [
            Paragraph(f"Saved games that use it are kept, and open again once it is back.{too}", style.TEXT)
        ]

    def foot(self) -> list[Button]:
        return [Button("Keep it", self.back), Button("Remove", self._remove)]

    def _remove(self) -> None:
        self.leave_with(installing.remove(self._plugin.name), pages=2)


def _title(plugin: Plugin) -> str:
    """One that is off or broken has only its name."""
    return ", ".join(it.title for it in plugin.variants) or plugin.name.replace("-", " ").capitalize()


def _standing(plugin: Plugin) -> str:
    state = "did not load" if plugin.error else "" if plugin.enabled else "switched off"
    return " · ".join(filter(None, (state, plugin.version, plugin.origin)))
