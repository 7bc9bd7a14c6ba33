"""The player's settings, in a TOML file that they may also edit."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta

from crokinole.errors import BadInput
from crokinole.files.fields import as_toml, field_named, fields_of
from crokinole.files.folders import changing, home, write_whole
from crokinole.files.formats import Document, Format
from crokinole.files.text import sentence
from crokinole.files.toml import (
    MAX_BYTES,
    TomlTable,
    error_context,
    parse_file,
    parse_toml,
    read_bytes,
    read_toml,
)
from crokinole.play.stroke import Aids, Hand


def _to_format_2(settings: Document) -> None:
    """Whoever had asked for a level's error keeps just that, and gets no needle on top of it."""
    if str(settings.get("human_error", "none")).strip().casefold() != "none":
        settings.setdefault("hand", "exact")


FORMAT: Final = Format("file", (_to_format_2,))
MAX_NAME: Final = 24
USUAL_KEYS: Final = {
    "shoot": "space",
    "slide_left": "arrow_left",
    "slide_right": "arrow_right",
    "aim_left": "arrow_up",
    "aim_right": "arrow_down",
    "slide_in": "w",
    "slide_out": "s",
    "softer": "z",
    "harder": "x",
    "spin_left": "q",
    "spin_right": "e",
    "other_disc": "tab",
    "partner_first": "p",
    "coach": "c",
    "undo": "u",
    "redo": "y",
    "last_shot": "l",
    "rules": "r",
    "scorecard": "k",
    "help": "h",
    "view_from_above": "v",
    "look_left": "a",
    "look_right": "d",
}
_Action = Annotated[str, Meta(pattern=f"^({'|'.join(USUAL_KEYS)})$")]
# Panda3D's name for a key. Those that every screen needs cannot be given away.
KEY_NAME: Final = r"^(?!(escape|enter|f11|[lr]?(shift|control|alt|meta)|mouse\d|wheel_\w+)$)[^\sA-Z]{1,16}$"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    quality: Annotated[
        Literal["auto", "low", "medium", "high"],
        Meta(description="How fine the picture is. Auto picks what this machine draws smoothly."),
    ] = "auto"
    full_screen: Annotated[bool, Meta(description="Fill the whole screen.")] = False
    volume: Annotated[int, Meta(ge=0, le=100, description="How loud the sounds are.")] = 80
    mute: Annotated[bool, Meta(description="Play no sound at all.")] = False
    mouse: Annotated[
        Literal["pull", "flick"],
        Meta(description="Shoot by pulling back from the disc, or by flicking through it."),
    ] = "pull"
    flick_sensitivity: Annotated[
        float, Meta(ge=0.25, le=4, description="How much speed a flick gives. Lower it for a trackpad.")
    ] = 1.0
    hand: Annotated[
        Hand, Meta(description="The hand of anyone who has not chosen one: exact needs no timing.")
    ] = "real"
    aids: Annotated[
        Aids,
        Meta(
            description="For anyone who has not chosen: no aid, a line, the first contact or the whole path."
        ),
    ] = "line"
    human_error: Annotated[
        Literal["none", "champion", "expert", "club", "novice"],
        Meta(description="Add such a player's error to your shots, by chance and unseen."),
    ] = "none"
    reduced_motion: Annotated[bool, Meta(description="The view cuts instead of swinging.")] = False
    close_ups: Annotated[
        bool, Meta(description="Look closer at a near line call or a disc that rattles in the hole.")
    ] = True
    pace: Annotated[
        Literal["relaxed", "normal", "quick"], Meta(description="How long the game waits between shots.")
    ] = "normal"
    text_size: Annotated[
        Literal["normal", "large", "largest"], Meta(description="How big the words and buttons are.")
    ] = "normal"
    one_view: Annotated[
        bool,
        Meta(
            title="Keep one view",
            description="For people side by side: the view does not go round to each seat.",
        ),
    ] = False
    keys: Annotated[
        dict[_Action, Annotated[str, Meta(pattern=KEY_NAME)]],
        Meta(description='The keys that you have changed, such as {shoot = "b", aim_left = "j"}.'),
    ] = {}
    south_name: Annotated[str, Meta(max_length=MAX_NAME, description="Who sits south.")] = ""
    west_name: Annotated[str, Meta(max_length=MAX_NAME, description="Who sits west.")] = ""
    north_name: Annotated[str, Meta(max_length=MAX_NAME, description="Who sits north.")] = ""
    east_name: Annotated[str, Meta(max_length=MAX_NAME, description="Who sits east.")] = ""


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> tuple[Settings, str]:
    """Return the settings, and a warning if their file has a fault. Whatever is sound in it still applies."""
    return _read(settings_path())


def save_settings(settings: Settings, before: Settings | None = None) -> str:
    """Write into the file only what differs between `before` and `settings`. Returns a warning, or nothing.

    The user's comments, any line that is wrong, and what another copy has changed all stay as they are. With
    no `before`, every setting is compared with the file's own.
    """
    import tomlkit

    path = settings_path()
    try:
        with changing(path.parent):
            if os.path.lexists(path):
                with error_context(path):
                    FORMAT.upgrade(parse_file(path))  # a file that is damaged or too new is left alone
            stored = _read(path)[0]
            before = before or stored
            document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else "")
            FORMAT.upgrade(document)
            for name, field in fields_of(Settings).items():
                changed = getattr(settings, name) != getattr(before, name)
                if name in document and not changed:
                    continue
                if name not in document:
                    document.add(tomlkit.nl())
                    document.add(tomlkit.comment(f"{field.help} Allowed: {field.allowed}."))
                if name == "keys":
                    keys = field.check(_merged_keys(stored.keys, before.keys, settings.keys))
                    document[name] = tomlkit.value(as_toml(keys))  # on one line, like every other setting
                else:
                    document[name] = field.check(getattr(settings if changed else stored, name))
            # A file that links to another, as dotfiles do, stays a link.
            write_whole(path.resolve(), tomlkit.dumps(document).encode())
    except (BadInput, ValueError) as error:
        return f"Settings were not saved. {error}"
    return ""


def _merged_keys(stored: dict[str, str], before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    """Return the stored keys, with the change of each action whose key differs from `before` to `after`."""
    changed = {action for action in USUAL_KEYS if before.get(action) != after.get(action)}
    kept = {action: key for action, key in stored.items() if action not in changed}
    return kept | {action: key for action, key in after.items() if action in changed}


def _read(path: Path) -> tuple[Settings, str]:
    """Return the sound settings in the file, and its first fault."""
    if not os.path.lexists(path):
        return Settings(), ""
    faults, not_saved = [], "Until the file is mended or deleted, changes are not saved."
    try:
        table = read_toml(path)
    except BadInput as error:
        faults.append(f"{sentence(str(error))} {not_saved}")
        table = _sound_lines(path)
    try:
        FORMAT.upgrade(table)
    except BadInput as error:
        faults.append(f"{path}: {sentence(str(error))} {not_saved}")
    del table["format"]
    fields, sound = fields_of(Settings), {}
    for name, value in table.items():
        try:
            sound[name] = field_named(fields, name).check(value)
        except BadInput as error:
            faults.append(f"{path}: {sentence(str(error).partition(' Allowed: ')[0])}")
    return Settings(**sound), faults[0] if faults else ""


def _sound_lines(path: Path) -> TomlTable:
    """Each setting is one line, so a slip in one need not cost the others."""
    table: TomlTable = {}
    with suppress(BadInput):
        for line in read_bytes(path, MAX_BYTES).splitlines()[:1000]:
            with suppress(BadInput, UnicodeDecodeError):
                table |= parse_toml(line.decode("utf-8-sig"))
    return table
