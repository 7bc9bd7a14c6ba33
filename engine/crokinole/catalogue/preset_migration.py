"""This module brings a stored preset up to date, in a TOML file or inside a JSON one."""

from typing import Any, Final

from crokinole.files.formats import Document

# What the files of that time hold, whatever the game ships or says now.
_OLD_PREFIX: Final = "built-in-"
_NEVER_A_USERS: Final = ("classic", "tournament", "zombies", "one-cheek")  # no user's plugin could have these
_OLD_BUILT_INS: Final = (*_NEVER_A_USERS, "shot-clock")
_OLD_PRESETS: Final = ("nca-final", "zombies-restless", "zombies-horde")  # those that could get the prefix
_OLD_TO_BEAT: Final = "The result to beat: "


def migrate_preset_file(preset: Document) -> None:
    """Take a preset's TOML from format 1 to 2, which names plugins and has a key for a result to beat."""
    _name_built_in_plugins(preset)
    if result := _result_to_beat(preset):
        del preset["summary"]
        preset["to_beat"] = result


def migrate_stored_preset(preset: object) -> None:
    """Bring up to date, in place, a decoded JSON preset from before presets named their plugins.

    Anything that is not a preset is left for the decoder to report.
    """
    if isinstance(preset, dict):
        modifiers = preset.get("modifiers")
        names = [preset.get("game"), *(modifiers if isinstance(modifiers, dict) else ())]
        _name_built_in_plugins(preset)
        built_in = {name: {"name": name, "built_in": True} for name in _NEVER_A_USERS if name in names}
        if isinstance(named := preset.get("plugins", {}), dict):
            preset["plugins"] = built_in | named
        if result := _result_to_beat(preset):
            preset["summary"] = {"text": _OLD_TO_BEAT + "{result}.", "arguments": {"result": result}}


def built_in_preset_in(document: Document, key: str) -> str:
    """Return NAME if a file of format 1 names the game's own preset `built-in-NAME` at `key`, or nothing."""
    return _name_after_prefix(document.get(key), _OLD_PRESETS) if document.get("format", 1) == 1 else ""


def _result_to_beat(preset: Document) -> str:
    """Return the result to beat that an old preset's summary gives, or nothing."""
    summary = preset.get("summary")
    if isinstance(summary, str) and summary.startswith(_OLD_TO_BEAT):
        return summary.removeprefix(_OLD_TO_BEAT).removesuffix(".")
    return ""


def _name_built_in_plugins(preset: Document) -> None:
    """Replace each variant's name `built-in-NAME` by NAME, and record that it needs the built-in plugin."""
    modifiers = preset.get("modifiers")
    required: dict[str, Any] = {}
    if name := _name_after_prefix(preset.get("game"), _OLD_BUILT_INS):
        preset["game"], required[name] = name, {"name": name, "built_in": True}
    if isinstance(modifiers, dict):
        renamed = {}
        for key, options in modifiers.items():
            name = _name_after_prefix(key, _OLD_BUILT_INS)
            if name and name in modifiers:
                # The user's own modifier of that name is in the game too, so this one keeps its key.
                renamed[key], required[key] = options, {"name": name, "built_in": True, "variant": name}
            elif name:
                renamed[name], required[name] = options, {"name": name, "built_in": True}
            else:
                renamed[key] = options
        if required:
            preset["modifiers"] = renamed
    if required:
        preset["plugins"] = required


def _name_after_prefix(stored: object, names: tuple[str, ...]) -> str:
    """Return NAME if `stored` is `built-in-NAME` for one of these names, or else nothing."""
    by_old_name = {_OLD_PREFIX + name: name for name in names}
    return by_old_name.get(stored.strip().casefold(), "") if isinstance(stored, str) else ""
