"""The `crokinole` command."""

import os
import re
import sys
from contextlib import nullcontext
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from crokinole.catalogue.output import plugins_printing_aside
from crokinole.catalogue.watchdog import watching
from crokinole.cli import club, play, plugins, render, replay, rules, shot, simulate, variants
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.folders import home
from crokinole.files.scratch import clear_abandoned_within
from crokinole.files.text import printable


def _root(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    debug: Annotated[bool, typer.Option("--debug", help="Show a traceback when something fails.")] = False,
) -> None:
    """Crokinole in 3D. With no command, the window opens at its menu."""
    if show_version:
        print(f"crokinole {version('crokinole')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.menu()


def commands() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_root)
    for command in (play.play, simulate.simulate, club.club, shot.shot, replay.replay, render.render):
        app.command()(command)
    app.command("list")(variants.list_variants)
    app.command()(variants.options)
    app.command()(rules.rules)
    app.add_typer(plugins.commands(), name="plugins")
    return app


def _from_home(word: str) -> str:
    """No shell on Windows does this."""
    return re.sub(r"^(--[\w-]+=|)~(?=[/\\]|$)", lambda found: f"{found[1]}{Path.home()}", word)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # --debug is taken out here so that it works at any place in the line.
    debug, words = "--debug" in arguments, [_from_home(word) for word in arguments if word != "--debug"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        clear_abandoned_within(home())
        # A hook that waits in a debugger is not stuck.
        with nullcontext() if debug else watching(), plugins_printing_aside():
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
