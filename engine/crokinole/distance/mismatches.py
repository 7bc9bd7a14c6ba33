"""This module compares two homes' plugins, and says who must install, switch on or update what.

Only a `Fingerprint` of a plugin is ever sent, never its code. One from another home may hold any text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version as installed_version
from typing import Annotated, Final, Literal

import msgspec
from packaging.version import InvalidVersion, Version

from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry, RequiredPlugin, VariantKind
from crokinole.errors import BadInput
from crokinole.files.text import one_line
from crokinole.install.galleries import entries_named, known_galleries
from crokinole.install.gallery import Listed
from crokinole.messages import join_text, msg

_MAX_TEXT: Final = 64
_UNKNOWN_VERSIONS: Final = ("", "0")  # a plugin's folder has "0" if only a build can work its version out

_Short = Annotated[str, msgspec.Meta(max_length=_MAX_TEXT)]
Remedy = Literal["install", "switch-on", "update-crokinole", "none"]
WhoseCopy = Literal["mine", "theirs", "neither"]  # is the one to use, of two that differ with neither older


class Fingerprint(msgspec.Struct, frozen=True, omit_defaults=True):
    """A `Fingerprint` says which plugin one home has for a preset's game, or for one of its modifiers."""

    variant: _Short  # its name in the preset
    plugin: _Short = ""
    version: _Short = ""  # Crokinole's own, for a built-in plugin
    built_in: bool = False
    content: _Short = ""  # a hash of the plugin's code and data
    title: _Short = ""  # the variant's, if the plugin is ready
    state: Literal["ready", "missing", "off", "broken"] = "ready"


@dataclass(frozen=True)
class Mismatch:
    """A `Mismatch` is one thing that must change before two homes can play, with a sentence that says so."""

    text: str
    is_mine: bool  # whether this home can mend it
    plugin: RequiredPlugin | None = None  # what this home must install or switch on
    remedy: Remedy = "none"  # what this home can do about it


def fingerprints(preset: Preset, registry: PluginRegistry) -> tuple[Fingerprint, ...]:
    """Return what this home has for a preset's game and for each of its modifiers."""
    variants: list[tuple[VariantKind, str]] = [("game", preset.game)]
    variants += [("modifier", name) for name in preset.modifiers]
    return tuple(_fingerprint(kind, name, preset.plugins.get(name), registry) for kind, name in variants)


def mismatches(
    here: Sequence[Fingerprint], there: Sequence[Fingerprint], friend: str, hosts: WhoseCopy = "neither"
) -> list[Mismatch]:
    """Return what keeps this home from playing with `friend`, whose fingerprints are `there`.

    `hosts` says which of the two has the host's copies of the plugins.
    """
    theirs = {other.variant: other for other in there}
    found: dict[str, Mismatch] = {}
    for mine in here:
        other = theirs.get(mine.variant, Fingerprint(mine.variant, built_in=mine.built_in, state="missing"))
        for mismatch in _compare(mine, _harmless(other), _name_of(friend), hosts):
            found.setdefault(mismatch.text, mismatch)  # one update of Crokinole mends every built-in plugin
    return list(found.values())


def protocol_mismatch(here: int, there: int, friend: str) -> Mismatch:
    """Return who must update Crokinole, when two homes have these different numbers of the protocol."""
    return _crokinole_is_older(_name_of(friend)) if here < there else _crokinole_is_newer(_name_of(friend))


def mending_entry(mismatch: Mismatch) -> Listed | None:
    """Return a gallery's entry for the plugin that this home must install, or None. Nothing is fetched.

    The friend's own version comes first. Failing that a newer one will do, which the friend can get too.
    """
    if mismatch.remedy != "install" or not mismatch.plugin:
        return None
    wanted = mismatch.plugin
    named = [listed for listed in entries_named(wanted.name, known_galleries()) if listed.entry.is_code]
    same = [listed for listed in named if _is_same_version(listed.entry.version, wanted.version)]
    newer = [listed for listed in named if _is_older(wanted.version, listed.entry.version)]
    return next(iter([*same, *newer]), None)


def _fingerprint(
    kind: VariantKind, name: str, required: RequiredPlugin | None, registry: PluginRegistry
) -> Fingerprint:
    """Return what this home has for one game or modifier, which a preset says came from `required`."""
    try:
        plugin, variant = registry.find(kind, name, required)
    except BadInput:
        return _lacking(kind, name, required or RequiredPlugin(name), registry)
    return msgspec.structs.replace(_of(name, plugin), content=plugin.content, title=_short(variant.title))


def _lacking(kind: VariantKind, name: str, required: RequiredPlugin, registry: PluginRegistry) -> Fingerprint:
    """Return what this home has in place of a plugin that it cannot use for a game or modifier."""
    for plugin in registry.loaded_plugins:
        if (plugin.name, plugin.is_built_in) == (required.name, required.built_in):
            # One that is on and whole lacks the variant, as another version may.
            state: Literal["off", "broken", "missing"]
            state = "off" if not plugin.enabled else "broken" if plugin.error else "missing"
            return msgspec.structs.replace(_of(name, plugin), state=state)
    if required.built_in:
        release = installed_version("crokinole")
        return Fingerprint(_short(name), _short(required.name), _short(release), True, state="missing")
    own_name = required.variant or name
    has_built_in = any(
        plugin.is_built_in and (variant.kind, variant.name) == (kind, own_name)
        for plugin in registry.loaded_plugins
        for variant in plugin.variants
    )
    return Fingerprint(_short(name), _short(required.name), built_in=has_built_in, state="missing")


def _of(name: str, plugin: Plugin) -> Fingerprint:
    """Return the name and version of the plugin that this home has for the variant `name`."""
    return Fingerprint(_short(name), _short(plugin.name), _short(plugin.version), plugin.is_built_in)


def _short(text: str) -> str:
    """Return any text as one plain line that fits in a fingerprint."""
    return one_line(text)[:_MAX_TEXT]


def _harmless(other: Fingerprint) -> Fingerprint:
    """Return another home's fingerprint with the text that may be shown made safe to show."""
    texts = {key: _short(getattr(other, key)) for key in ("plugin", "version", "title")}
    return msgspec.structs.replace(other, **texts)


def _name_of(friend: str) -> str:
    """Return how to speak of the friend at the start of a sentence."""
    return _short(friend) or msg("Your friend")


def _compare(mine: Fingerprint, theirs: Fingerprint, friend: str, hosts: WhoseCopy) -> Iterator[Mismatch]:
    """Yield what must change before two homes play one game or modifier alike."""
    title = mine.title or theirs.title or mine.plugin
    if mine.state != "ready" or theirs.state != "ready":
        if mine.state != "ready":
            yield _lacking_here(mine, theirs, title, friend)
        if theirs.state != "ready":
            yield _lacking_there(mine, theirs, title, friend)
    elif mine.built_in != theirs.built_in:
        yield _replaced_there(theirs, title, friend) if mine.built_in else _replaced_here(mine, title, friend)
    elif mine.content != theirs.content or not _is_same_version(mine.version, theirs.version):
        if mine.built_in:
            yield _other_crokinole(mine, theirs, friend)
        else:
            yield _other(mine, theirs, title, friend, hosts)


def _lacking_here(mine: Fingerprint, theirs: Fingerprint, title: str, friend: str) -> Mismatch:
    """Return what this home must do about a plugin that it lacks, has switched off or cannot load."""
    if mine.state == "off":
        text = msg("You have switched {title} off. Switch it on to play.", title=title)
        return Mismatch(text, True, RequiredPlugin(mine.plugin, mine.version, mine.built_in), "switch-on")
    if mine.built_in and mine.version:
        return _other_crokinole(mine, theirs, friend)
    if mine.built_in and theirs.state == "ready":
        return _replaced_there(theirs, title, friend)
    if mine.version and mine.state == "missing" and theirs.state == "ready":
        return _other(mine, theirs, title, friend, "theirs")
    wanted = RequiredPlugin(theirs.plugin, theirs.version)
    if theirs.state != "ready":
        wanted = RequiredPlugin(mine.plugin)
    if mine.state == "broken":
        text = msg(
            "Your copy of {title} does not work. Install the plugin {plugin} again to play.",
            title=title,
            plugin=wanted.label,
        )
    else:
        text = msg(
            "You do not have {title}. Install the plugin {plugin} to play.", title=title, plugin=wanted.label
        )
    return Mismatch(text, True, wanted, "install")


def _lacking_there(mine: Fingerprint, theirs: Fingerprint, title: str, friend: str) -> Mismatch:
    """Return what the friend must do about a plugin that they lack, have switched off or cannot load."""
    words = {"friend": friend, "title": title, "plugin": RequiredPlugin(mine.plugin, mine.version).label}
    if theirs.state == "off":
        text = msg("{friend} has switched {title} off, and must switch it on.", **words)
    elif theirs.built_in and not mine.built_in:
        return _replaced_here(mine, title, friend)
    elif mine.built_in:
        return _other_crokinole(mine, theirs, friend)
    elif theirs.state == "broken":
        text = msg(
            "{friend} has a copy of {title} that does not work, and must install the plugin {plugin} again.",
            **words,
        )
    elif theirs.version and mine.state == "ready":
        return _other(mine, theirs, title, friend, "mine")
    else:
        text = msg("{friend} does not have {title}, and must install the plugin {plugin}.", **words)
    return Mismatch(text, False)


def _replaced_here(mine: Fingerprint, title: str, friend: str) -> Mismatch:
    """Return the mismatch in which a plugin of this home's takes the place of a built-in one."""
    text = msg(
        "Your plugin {plugin} replaces the {title} that comes with Crokinole. {friend} must install it too.",
        plugin=RequiredPlugin(mine.plugin, mine.version).label,
        title=title,
        friend=friend,
    )
    return Mismatch(text, False)


def _replaced_there(theirs: Fingerprint, title: str, friend: str) -> Mismatch:
    """Return the mismatch in which a plugin of the friend's takes the place of a built-in one."""
    wanted = RequiredPlugin(theirs.plugin, theirs.version)
    text = msg(
        "{friend} has a plugin that replaces the {title} that comes with Crokinole. "
        "Install the plugin {plugin} to play.",
        friend=friend,
        title=title,
        plugin=wanted.label,
    )
    return Mismatch(text, True, wanted, "install")


def _other(mine: Fingerprint, theirs: Fingerprint, title: str, friend: str, whose: WhoseCopy) -> Mismatch:
    """Return who must update a plugin that both homes have, in copies that differ."""
    words = {"friend": friend, "title": title, "mine": mine.version, "theirs": theirs.version}
    wanted = RequiredPlugin(theirs.plugin, theirs.version)
    text: str
    if _is_older(mine.version, theirs.version):
        text = msg(
            "{friend} has version {theirs} of {title}, and you have {mine}. Update it to play.", **words
        )
    elif _is_older(theirs.version, mine.version):
        text = msg("{friend} has version {theirs} of {title}, and must update it to {mine}.", **words)
        return Mismatch(text, False)
    else:
        differs = msg("{friend} has version {theirs} of {title}, and you have {mine}.", **words)
        if _is_same_version(mine.version, theirs.version):
            differs = msg(
                "{friend} has a copy of {title} that differs from yours, though the version is the same.",
                **words,
            )
        advice = {
            "mine": msg("Yours is the one to use, so send it to them to install."),
            "theirs": msg("Theirs is the one to use, so ask them for it and install it."),
            "neither": msg("The host's is the one to use, so both of you must have that."),
        }
        text = join_text(" ", [differs, advice[whose]])
        if whose == "mine":
            return Mismatch(text, False)
    return Mismatch(text, True, wanted, "install")


def _other_crokinole(mine: Fingerprint, theirs: Fingerprint, friend: str) -> Mismatch:
    """Return who must update Crokinole, when two homes differ in a built-in plugin."""
    if _is_older(mine.version, theirs.version):
        return _crokinole_is_older(friend)
    if _is_older(theirs.version, mine.version):
        return _crokinole_is_newer(friend)
    text = msg(
        "{friend} has a copy of Crokinole whose rules differ from yours. "
        "Both of you must update to the newest Crokinole.",
        friend=friend,
    )
    return Mismatch(text, True, remedy="update-crokinole")


def _crokinole_is_older(friend: str) -> Mismatch:
    """Return the mismatch that this home mends by updating Crokinole."""
    text = msg("{friend} has a newer Crokinole than you. Update Crokinole to play.", friend=friend)
    return Mismatch(text, True, remedy="update-crokinole")


def _crokinole_is_newer(friend: str) -> Mismatch:
    """Return the mismatch that the friend mends by updating Crokinole."""
    return Mismatch(
        msg("{friend} has an older Crokinole than you, and must update it.", friend=friend), False
    )


def _is_same_version(one: str, other: str) -> bool:
    """Return whether two versions are the same, as 1.0 and 1.0.0 are, or may be because one is not known."""
    if one == other or one in _UNKNOWN_VERSIONS or other in _UNKNOWN_VERSIONS:
        return True
    try:
        return Version(one) == Version(other)
    except InvalidVersion:
        return False


def _is_older(one: str, other: str) -> bool:
    """Return whether the version `one` is known to be older than `other`."""
    try:
        return not _is_same_version(one, other) and Version(one) < Version(other)
    except InvalidVersion:
        return False
