"""The player's settings, in a TOML file that they may also edit."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from crokinole.errors import BadInput
from crokinole.files.fields import as_toml, field_named, fields_of
from crokinole.files.folders import home, write_whole
from crokinole.files.formats import Document, Format
from crokinole.files.toml import MAX_BYTES, TomlTable, parse_toml, read_bytes, read_toml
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
    """The settings, and a warning if their file is broken. Whatever is sound in it still applies."""
    settings, fault = _read(settings_path())
    return settings, fault and f"{fault} Until the file is mended or deleted, changes are not saved."


def save_settings(settings: Settings) -> str:
    """Write what has changed into the file, around the user's comments. Gives a warning, or nothing."""
    import tomlkit

    path = settings_path()
    stored, fault = _read(path)
    if fault:
        return f"Settings were not saved, so that this file stays as it is. {fault}"
    try:
        document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else "")
        FORMAT.upgrade(document)
        fields = fields_of(Settings)
        for name, value in asdict(settings).items():
            field = fields[name]
            if name not in document:
                document.add(tomlkit.nl())
                document.add(tomlkit.comment(f"{field.help} Allowed: {field.allowed}."))
            if name not in document or value != getattr(stored, name):
                checked = field.check(value)
                # On one line, like every other setting.
                document[name] = tomlkit.value(as_toml(checked)) if isinstance(checked, dict) else checked
        # A file that links to another, as dotfiles do, stays a link.
        write_whole(path.resolve(), tomlkit.dumps(document).encode())
    except (BadInput, OSError, ValueError) as error:
        return f"Settings were not saved. {error}"
    return ""


def _read(path: Path) -> tuple[Settings, str]:
    """The sound settings in the file, and its first fault."""
    if not os.path.lexists(path):
        return Settings(), ""
    faults = []
    try:
        table = read_toml(path)
    except BadInput as error:
        faults.append(str(error))
        table = _sound_lines(path)
    try:
        FORMAT.upgrade(table)
    except BadInput as error:
        faults.append(f"{path}: {error}")
    del table["format"]
    fields, sound = fields_of(Settings), {}
    for name, value in table.items():
        try:
            sound[name] = field_named(fields, name).check(value)
        except BadInput as error:
            faults.append(f"{path}: {str(error).partition(' Allowed: ')[0]}")
    return Settings(**sound), faults[0] + "." * (faults[0][-1] not in ".?") if faults else ""


def _sound_lines(path: Path) -> TomlTable:
    """Each setting is one line, so a slip in one need not cost the others."""
    table: TomlTable = {}
    with suppress(BadInput):
        for line in read_bytes(path, MAX_BYTES).splitlines()[:1000]:
            with suppress(BadInput, UnicodeDecodeError):
                table |= parse_toml(line.decode("utf-8-sig"))
    return table
