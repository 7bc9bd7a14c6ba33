"""This module has `crokinole render`, which draws a position without a display."""

import re
from pathlib import Path
from typing import Annotated

import typer

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.cli.printing import say
from crokinole.cli.replay import GameNumber
from crokinole.errors import BadInput
from crokinole.files.folders import write_whole
from crokinole.files.toml import error_context, unknown_name_error
from crokinole.play.game import referee_of
from crokinole.play.record import Record
from crokinole.shots import SEATS
from crokinole.state import State
from crokinole.storage.records import read_record
from crokinole.themes.theme import Theme

VIEWS = (*SEATS, "above")
SIDE_PIXELS = range(64, 4097)


def render(
    path: Annotated[Path, typer.Argument(metavar="SETUP.toml|RECORD")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="PNG", help="The picture to write.")],
    view: Annotated[str, typer.Option(help=f"One of {', '.join(VIEWS)}.")] = "south",
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1280x720",
    step: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Of a record: the board after N steps.")
    ] = None,
    game: GameNumber = None,
    paths: Annotated[bool, typer.Option("--paths", help="Of a setup: draw where its shots go.")] = False,
    theme: Annotated[
        str | None, typer.Option(metavar="NAME|PATH", help="An installed theme, or a theme's folder or file.")
    ] = None,
) -> None:
    """Draw a setup's position, or a record's board as it was last counted."""
    # Every command loads this module, and the window should not wait for these.
    from crokinole.exercises.attempts import try_shot
    from crokinole.exercises.setup import read_setup

    registry, pixels, view = PluginRegistry(), _parse_size(size), view.casefold()
    if view not in VIEWS:
        raise unknown_name_error("--view", view, VIEWS)
    if out.suffix.lower() != ".png":
        raise BadInput(f"{out}: the picture is a PNG, so its name must end in .png")
    chosen = None if theme is None else _theme_from(theme)
    if path.suffix.lower() == ".toml":
        if step is not None or game:
            raise BadInput(f"{path}: --step and --game are for records, and this is a setup")
        setup = read_setup(path, registry)
        state, referee = setup.state, referee_for(setup.preset, registry)
        shots_to_draw = len(setup.attempts) if paths else 0
        results = [try_shot(setup, referee, number, trace=True) for number in range(shots_to_draw)]
    else:
        if paths:
            raise BadInput(f"{path}: --paths is for setups, whose names end in .toml")
        record, results = read_record(path, game or 1), []
        with error_context(path):
            state, referee = _state_at(record, step), referee_of(record, registry)

    from crokinole.app.picture import render_picture
    from crokinole.app.scene.theming import holds_in

    entries = [tried.entry for tried in results if tried.entry]
    look = referee.look(state)
    write_whole(out, render_picture(state, look, entries, view, pixels, chosen))
    say(f"Wrote {out}")
    if chosen and not holds_in(look):
        say("This game has a look of its own, so the theme is not drawn.")


def _theme_from(given: str) -> Theme:
    """Return the theme at that path, or else the installed one of that name. Raise BadInput if neither."""
    from crokinole.themes.library import find_theme
    from crokinole.themes.reading import read_theme
    from crokinole.themes.sources import is_theme

    path = Path(given)
    return read_theme(path) if is_theme(path) or path.suffix or len(path.parts) > 1 else find_theme(given)


def _parse_size(size: str) -> tuple[int, int]:
    """Return the width and height in pixels that `--size` gives. Raise BadInput if it is malformed."""
    found = re.fullmatch(r"([0-9]{1,6})\s*[xX×]\s*([0-9]{1,6})", size.strip())
    if not found or not all(int(side) in SIDE_PIXELS for side in found.groups()):
        raise BadInput(f"--size must be like 1280x720, each from {SIDE_PIXELS[0]} to {SIDE_PIXELS[-1]}")
    return int(found[1]), int(found[2])


def _state_at(record: Record, step: int | None) -> State:
    """Return a record's state after `step` steps, or for None its last one before the board was cleared."""
    steps = len(record.entries)
    if step is None:
        # A finished game's board has been cleared, which would make an empty picture.
        cleared = steps and record.state.round > record.before(steps - 1).round
        return record.before(steps - 1 if cleared else steps)
    if step > steps:
        raise BadInput(f"--step must be from 0 to {steps}, not {step}")
    return record.before(step)
