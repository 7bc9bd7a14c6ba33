"""This module has `crokinole list` and `crokinole options`: what can be played, and what can be set."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from crokinole.catalogue.boards import NamedBoard, board_listings
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import Listing, as_playable, find_preset, listings
from crokinole.catalogue.preset import MAX_TEXT
from crokinole.catalogue.preset_toml import preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.cli.game_options import Json, Set, VariantName, With
from crokinole.cli.printing import say, say_json, write
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.folders import presets_folder, write_whole
from crokinole.files.toml import error_context
from crokinole.play.reports import Report
from crokinole.rules.variant import Variant


def list_variants(as_json: Json = False) -> None:
    """List the games, modifiers, presets and boards."""
    registry = PluginRegistry()
    variants = [(variant, plugin.name) for plugin in registry.plugins for variant in plugin.variants]
    groups = {
        "games": [
            _variant_report(variant, origin) | {"seats": variant.seats}
            for variant, origin in variants
            if variant.kind == "game"
        ],
        "modifiers": [
            _variant_report(variant, origin) for variant, origin in variants if variant.kind == "modifier"
        ],
        "presets": [
            _preset_report(listing, registry) for listing in listings(registry) if listing.kind == "preset"
        ],
        "boards": [_board_report(name, load) for name, load in board_listings(registry).items()],
    }
    if as_json:
        say_json({**groups, "folder": str(presets_folder())})
        return
    width = max((len(row["name"]) for rows in groups.values() for row in rows), default=0)
    for heading, rows in groups.items():
        say(heading.capitalize())
        for row in rows:
            about = f"ERROR: {row['error']}" if row.get("error") else row["summary"] or row["title"]
            say(f"  {row['name']:{width}}  {about}" + (f" ({row['note']})" if row.get("note") else ""))
    say(f"Your own presets go in {presets_folder()}")
    if problems := registry.plugin_problems():
        say(problems)


def _variant_report(variant: Variant, origin: str) -> Report:
    """Return a game's or a modifier's entry in `crokinole list`, where `origin` is its plugin's name."""
    return {"name": variant.name, "title": variant.title, "summary": variant.summary, "origin": origin}


def _preset_report(listing: Listing, registry: PluginRegistry) -> Report:
    """Load a preset and return its entry in `crokinole list`, with the error if it cannot be played."""
    report: Report = {"name": listing.name, "origin": listing.origin, "note": listing.note or None}
    try:
        preset = listing.load()
        with error_context(listing.origin):
            opening_states(preset, registry)
    except CrokinoleError as error:
        return report | {"title": listing.name, "summary": "", "game": None, "error": str(error)}
    return report | {"title": preset.title, "summary": preset.summary, "game": preset.game, "error": None}


def _board_report(name: str, load: Callable[[], NamedBoard]) -> Report:
    """Load a board and return its entry in `crokinole list`, with the error if its file is wrong."""
    try:
        named = load()
    except CrokinoleError as error:
        return {"name": name, "title": name, "summary": "", "error": str(error)}
    return {"name": name, "title": named.board.title, "summary": named.summary, "error": None}


def options(
    variant: VariantName,
    modifiers: With = None,
    settings: Set = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write it to a new file.")
    ] = None,
) -> None:
    """Print every option of a game, a preset or a modifier, as a preset to start from."""
    registry = PluginRegistry()
    variant, added = as_playable(variant, modifiers or [], registry)
    preset = with_flags(find_preset(variant, registry), added, settings or (), registry)
    with error_context(variant):
        opening_states(preset, registry)
    if not variant.lower().endswith(".toml"):
        # It is about to become another game, which the old name and summary would misdescribe.
        preset = replace(preset, title=f"My {preset.title}"[:MAX_TEXT], summary="")
    if out is None:
        write(preset_text(preset, registry))
    elif os.path.lexists(out):
        raise BadInput(f"{out} is there already. Choose another name, or delete it first.")
    else:
        write_whole(out, preset_text(preset, registry).encode())
        say(f"Wrote {out}")
