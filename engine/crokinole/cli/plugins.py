"""This module has `crokinole plugins`, whose commands list, install, switch, start and check plugins."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from crokinole.catalogue.installed import plugins_folder
from crokinole.catalogue.plugins import Plugin, describe_contents
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import Json
from crokinole.cli.printing import only_reports_on_stdout, report_stream, say, say_json, warn, write
from crokinole.errors import BadInput
from crokinole.files.toml import error_context
from crokinole.install.scaffold import new_plugin
from crokinole.play.reports import Report

# The installer is imported only where it is used: it is slow, and a game does not need it.

Name = Annotated[str, typer.Argument(metavar="NAME")]


def commands() -> typer.Typer:
    """Return the group of `crokinole plugins` commands."""
    app = typer.Typer(help="List, install and write plugins.", no_args_is_help=True, rich_markup_mode=None)
    app.command("list")(only_reports_on_stdout()(list_plugins))
    for command in (install, remove, enable, disable, new, check, messages):
        app.command()(only_reports_on_stdout()(command))
    return app


def list_plugins(as_json: Json = False) -> None:
    """Show each plugin's version, its origin, what it provides and any error."""
    plugins = PluginRegistry().plugins
    if as_json:
        say_json({"plugins": list(map(_plugin_report, plugins)), "folder": str(plugins_folder())})
        return
    headings = [f"{plugin.name} {plugin.version}" for plugin in plugins]
    width = max(map(len, headings), default=0)
    for heading, plugin in zip(headings, plugins, strict=True):
        status = describe_contents(plugin) if plugin.enabled else "switched off"
        if plugin.error:
            status = f"ERROR: {plugin.error}"
        say(f"{heading:{width}}  {plugin.origin:9}  {status}")
        if plugin.hidden:
            say(f"{'':{width}}  Hidden by your own of the same name: {', '.join(plugin.hidden)}")
        for warning in plugin.warnings:
            say(f"{'':{width}}  WARNING: {warning}")


def _plugin_report(plugin: Plugin) -> Report:
    """Return one plugin's entry in `plugins list --json`."""
    return {
        "name": plugin.name,
        "version": plugin.version,
        "origin": plugin.origin,
        "enabled": plugin.enabled,
        "games": [variant.name for variant in plugin.variants if variant.kind == "game"],
        "modifiers": [variant.name for variant in plugin.variants if variant.kind == "modifier"],
        "presets": [name for variant in plugin.variants for name in variant.presets],
        "error": plugin.error or None,
        "warnings": plugin.warnings,
    }


def install(
    path: Annotated[Path, typer.Argument(metavar="PATH")],
    yes: Annotated[
        bool,
        typer.Option(
            "--yes", help="Do not ask, even of an older version, another author, or saves that would break."
        ),
    ] = False,
) -> None:
    """Install or upgrade a wheel, a zip, a source folder, a preset or a board."""
    from crokinole.install import claims, installing
    from crokinole.install.upgrades import WouldBreak

    replace = yes
    if not installing.is_preset(path):
        offer = installing.read_offer(path)
        say(claims.HEADING)
        for label, claim in offer.claims.labelled():
            say(f"  {label}: {claim}")
        say(installing.PROGRAM_WARNING)
        if offer.doubts and not yes:
            _confirm_or_stop(" ".join(offer.doubts), "Replace it anyway")
            replace = True
    try:
        say(installing.install(path, replace, break_saves=yes))
    except WouldBreak as warning:
        _confirm_or_stop(str(warning), "Upgrade anyway")
        say(installing.install(path, replace, break_saves=True))


def _confirm_or_stop(warning: str, action: str) -> None:
    """Show a warning, and end the command unless the user confirms `action`. With no terminal, end it."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise BadInput(f"{warning} Nothing was changed. Add --yes to {action.lower()}.")
    warn(warning)
    with redirect_stdout(report_stream()):
        is_confirmed = typer.confirm(f"{action}?")
    if not is_confirmed:
        say("Nothing was changed.")
        raise typer.Exit


def remove(name: Name) -> None:
    """Undo the install of a plugin, a preset or a board."""
    from crokinole.install import installing

    say(installing.remove(name))


def enable(name: Name) -> None:
    """Switch a plugin back on."""
    from crokinole.install import installing

    installing.switch(name, on=True)
    say(f"{name} is switched on.")


def disable(name: Name) -> None:
    """Switch a plugin off: it stays, but none of its code runs."""
    from crokinole.install import installing

    installing.switch(name, on=False)
    say(f"{name} is switched off.")


def new(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Start a plugin: a small game with tests, named after the folder."""
    from crokinole.install.command_line import own_command

    name, where = new_plugin(folder, PluginRegistry()), str(folder)
    say(f"Made the game {name} in {folder}. Next:")
    for command in (("plugins", "check", where), ("plugins", "install", where), ("play", name)):
        say(f"  {own_command(*command)}")


def check(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="PATH")],
    games: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Seeds for each seating.")] = 2,
) -> None:
    """Run a plugin, without installing it: seeded games, alone and with every game or modifier."""
    from crokinole.install.check_process import CheckRequest, run_checks, unpacked

    skipped = 0
    with error_context(path), unpacked(path) as (manifest, code, _):
        for finding in run_checks(CheckRequest(manifest, str(code), games, debug=bool(context.obj))):
            if finding.fault:
                raise BadInput(f"{finding.description}: {finding.fault}")
            if finding.skipped:
                skipped += 1
                say(f"--  {finding.description}: not played, since {finding.skipped}")
            else:
                say(f"ok  {finding.description}")
    say(f"{', '.join(manifest.entries)} passed: its games end, keep their discs and survive saving.")
    if skipped:
        say(f"{skipped} marked -- could not be tried.")


def messages(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A plugin's project, or its package.")],
) -> None:
    """Print a gettext template (.pot) of a plugin's words, for translators."""
    from crokinole.install.extraction import extract_messages, template_text

    for pattern in ("__init__.py", "src/*/__init__.py", "*/__init__.py"):
        if packages := sorted(file.parent for file in folder.resolve().glob(pattern)):
            write(template_text(extract_messages(packages)))
            return
    raise BadInput(f"{folder} has no Python package: give a plugin's folder")
