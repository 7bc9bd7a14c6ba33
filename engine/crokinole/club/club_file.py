"""This module reads a club file: the TOML in which somebody has written a night's programme and players."""

from pathlib import Path
from typing import Annotated, Final, Literal, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from crokinole.catalogue.library import find_built_in_preset, find_preset
from crokinole.catalogue.preset import MAX_TEXT, Preset
from crokinole.catalogue.preset_migration import built_in_preset_in
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.checks import check_programme
from crokinole.club.fixtures import night_defaults
from crokinole.errors import BadInput
from crokinole.files.fields import check_table, fields_of
from crokinole.files.formats import Format
from crokinole.files.rows import parse_rows
from crokinole.files.text import folded, printable
from crokinole.files.toml import TomlTable, error_context, read_toml, refuse_unknown_keys, unknown_name_error
from crokinole.messages import join_text, msg
from crokinole.nights import programme as limits
from crokinole.nights.programme import Entrant, Pairing, PlayedOn, Programme, Seeding, TieBreak
from crokinole.play.game import random_seed
from crokinole.play.record import HUMAN, Player
from crokinole.players.opponents import computer_names, computer_or_bot
from crokinole.storage.settings import MAX_NAME

FORMAT: Final = Format("club night")  # of the TOML file that people write, not of a saved night

_Name = Annotated[str, Meta(max_length=MAX_NAME)]
_Title = Annotated[str, Meta(max_length=MAX_TEXT)]
_Variant = Annotated[str, Meta(max_length=4096)]


class _TopKeys(msgspec.Struct):
    """`_TopKeys` holds the keys of a club file that stand above its `[[players]]`."""

    title: _Title = ""
    variant: _Variant = ""
    seed: Annotated[int, Meta(ge=-(2**62), le=2**62)] | None = None
    played_on: PlayedOn | None = None
    tables: Annotated[int, Meta(ge=1, le=limits.MAX_TABLES)] | None = None
    pools: Annotated[int, Meta(ge=1, le=limits.MAX_POOLS)] = 1
    seeding: Seeding = "listed"
    pairing: Pairing = "round-robin"
    games: Annotated[int, Meta(ge=1, le=limits.MAX_GAMES)] | None = None
    regroup: Annotated[int, Meta(ge=0, le=limits.MAX_ENTRANTS)] = 0
    tie_breaks: Annotated[tuple[_Name, ...], Meta(max_length=3)] = limits.USUAL_TIE_BREAKS
    playoff: Literal[0, 2, 4, 8] = 0
    best_of: Literal[1, 3, 5] = 1
    third_place: bool = False
    final_variant: _Variant = ""
    league: _Title = ""
    best_nights: Annotated[int, Meta(ge=1, le=limits.MAX_BEST_NIGHTS)] | None = None


class _PlayerKeys(msgspec.Struct):
    """`_PlayerKeys` holds the keys of one `[[players]]` table in a club file."""

    name: _Name
    level: _Name = HUMAN
    partner: _Name = ""
    partner_level: _Name = HUMAN
    left: bool = False


class ClubFile(NamedTuple):
    """A `ClubFile` is what a club file says."""

    path: Path
    programme: Programme  # with a random seed, if the file gives none
    entrants: tuple[Entrant, ...]
    left: frozenset[int]  # the indices of the entrants who have gone home
    keys: TomlTable  # the value of every key above the players, with None for one that is not set
    given: frozenset[str]  # those of the keys that are written in the file


def read_club_file(path: Path, registry: PluginRegistry) -> ClubFile:
    """Return what the club file at `path` says. Raise BadInput if the file is wrong."""
    table = read_toml(path)
    with error_context(path):
        built_in_name = built_in_preset_in(table, "variant")
        FORMAT.upgrade(table)
        refuse_unknown_keys(table, (*_TopKeys.__struct_fields__, "players", "format"))
        given = {key: table[key] for key in _TopKeys.__struct_fields__ if key in table}
        keys = _TopKeys(**(checked := check_table(fields_of(_TopKeys), given)))
        rows = parse_rows(table, "players", _PlayerKeys, limits.MAX_ENTRANTS)
        entrants = tuple(_entrant_from(number, row, registry) for number, row in enumerate(rows))
        preset = None if built_in_name else _preset_named("variant", keys.variant, registry, path)
        with error_context("variant"):
            preset = preset or find_built_in_preset(built_in_name or night_defaults()["variant"], registry)
        has_computers = any(entrant.has_a_computer for entrant in entrants)
        programme = Programme(
            title=keys.title.strip() or printable(path.stem),
            preset=preset,
            seed=random_seed() if keys.seed is None else keys.seed,
            played_on=keys.played_on or ("screen" if has_computers else "wood"),
            tables=keys.tables or 0,
            pools=keys.pools,
            seeding=keys.seeding,
            pairing=keys.pairing,
            games=keys.games or 0,
            regroup=keys.regroup,
            tie_breaks=tuple(map(_tie_break_named, keys.tie_breaks)),
            playoff=keys.playoff,
            best_of=keys.best_of,
            third_place=keys.third_place,
            final_preset=_preset_named("final_variant", keys.final_variant, registry, path),
            league=keys.league.strip(),
            best_nights=keys.best_nights or 0,
        )
        check_programme(programme, entrants, registry)
    left = frozenset(number for number, row in enumerate(rows) if row.left)
    return ClubFile(path, programme, entrants, left, checked, frozenset(given))


def _preset_named(key: str, name: str, registry: PluginRegistry, path: Path) -> Preset | None:
    """Return the rules that `key` of the club file at `path` names, or None if its `name` is blank."""
    with error_context(key):
        return find_preset(name.strip(), registry, path.parent) if name.strip() else None


def _tie_break_named(name: str) -> TieBreak:
    """Return the tie-break with this name, in any letter case. Raise BadInput if there is none."""
    for tie_break in limits.USUAL_TIE_BREAKS:
        if folded(name) == tie_break:
            return tie_break
    raise unknown_name_error("tie_breaks", name, limits.USUAL_TIE_BREAKS)


def _player_at(key: str, level: str, registry: PluginRegistry) -> Player:
    """Return a person, or the computer or bot that the `level` under `key` names. May raise BadInput."""
    known = (*computer_names(), *registry.bots)
    if folded(level) in ("", HUMAN):
        return Player()
    if folded(level) not in known:
        raise BadInput(
            join_text(" ", [str(unknown_name_error(key, level, known)), registry.plugin_problems()])
        )
    return computer_or_bot(folded(level), registry)


def _entrant_from(number: int, row: _PlayerKeys, registry: PluginRegistry) -> Entrant:
    """Return the player or pair in the `[[players]]` table with this number. Raise BadInput if wrong."""
    with error_context(f"[[players]] {number}"):
        if not row.name.strip():
            raise BadInput(msg("name is empty"))
        if folded(row.partner_level) != HUMAN and not row.partner.strip():
            raise BadInput(msg("partner is missing, though partner_level is given"))
        given = {"level": (row.name, row.level), "partner_level": (row.partner, row.partner_level)}
        players = [
            replace(_player_at(key, level, registry), name=name.strip())
            for key, (name, level) in given.items()
            if name.strip()
        ]
        entrant = Entrant(tuple(players))
        if row.left and entrant.is_computer:
            raise BadInput(msg("left: {name} is a computer, and computers do not leave", name=entrant.name))
        return entrant
