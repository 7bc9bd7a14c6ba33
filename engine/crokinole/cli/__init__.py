"""This package is the `crokinole` command, with a module for each of its commands."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from crokinole.catalogue.watchdog import plugin_watchdog
from crokinole.cli import (
    club,
    coach,
    host,
    join,
    play,
    plugins,
    render,
    replay,
    rules,
    shot,
    simulate,
    variants,
)
from crokinole.cli.open import open_shared
from crokinole.cli.printing import only_reports_on_stdout
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.folders import home
from crokinole.files.scratch import clear_abandoned_within
from crokinole.files.text import printable


def _root(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    debug: Annotated[bool, typer.Option("--debug", help="Show a traceback when something fails.")] = False,
) -> None:
    """Play crokinole in 3D. With no command, the window opens at its menu."""
    if show_version:
        print(f"crokinole {version('crokinole')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        with only_reports_on_stdout():
            play.menu()


def commands() -> typer.Typer:
    """Return the command line's application, with every command added."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_root)
    by_name: dict[str, Callable[..., None]] = {
        "play": play.play,
        "host": host.host,
        "join": join.join,
        "open": open_shared,
        "simulate": simulate.simulate,
        "club": club.club,
        "shot": shot.shot,
        "coach": coach.coach,
        "replay": replay.replay,
        "render": render.render,
        "list": variants.list_variants,
        "options": variants.options,
        "rules": rules.rules,
    }
    for name, command in by_name.items():
        app.command(name)(only_reports_on_stdout()(command))
    app.add_typer(plugins.commands(), name="plugins")
    return app


def _expand_home(word: str) -> str:
    """Return an argument with a leading `~` replaced by the home folder, which no Windows shell does."""
    return re.sub(r"^(--[\w-]+=|)~(?=[/\\]|$)", lambda found: f"{found[1]}{Path.home()}", word)


def main(arguments: list[str] | None = None) -> None:
    """Run the command in `arguments` or `sys.argv`, and exit with 0, with 2 for bad input, or else with 1."""
    arguments = sys.argv[1:] if arguments is None else arguments
    # --debug is taken out here so that it works at any place in the line.
    debug, words = "--debug" in arguments, [_expand_home(word) for word in arguments if word != "--debug"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        clear_abandoned_within(home())
        # A hook that waits in a debugger is not stuck.
        with nullcontext() if debug else plugin_watchdog():
            commands()(words, prog_name="crokinole", obj=debug)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if debug:
            raise
        known = isinstance(error, CrokinoleError)
        message = str(error) if known else f"{type(error).__name__}: {error} (--debug shows where)"
        print("crokinole:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInput) else 1)
