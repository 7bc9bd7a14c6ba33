"""This module reads a club night's programme from a file, and checks that a programme can be played."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta

from crokinole.catalogue.library import find_built_in_preset, find_preset
from crokinole.catalogue.preset import MAX_TEXT
from crokinole.catalogue.preset_migration import built_in_preset_in
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.errors import BadInput
from crokinole.exercises.setup import parse_rows
from crokinole.files.fields import check_table, fields_of
from crokinole.files.formats import Format
from crokinole.files.text import folded, printable
from crokinole.files.toml import (
    TomlTable,
    error_context,
    parse_toml,
    read_toml,
    refuse_unknown_keys,
    unknown_name_error,
)
from crokinole.messages import msg, plural
from crokinole.play.game import random_seed
from crokinole.play.match import is_two_sided
from crokinole.play.record import HUMAN, Player
from crokinole.players.opponents import computer_names
from crokinole.storage.nights import MAX_ENTRANTS, MIN_ENTRANTS, Entrant, Programme
from crokinole.storage.settings import MAX_NAME

FORMAT: Final = Format("club night")  # of the TOML file that people write, not of a saved night

_Name = Annotated[str, Meta(max_length=MAX_NAME)]


class _TopKeys(msgspec.Struct):
    """`_TopKeys` holds the keys of a club file that stand above its `[[players]]`."""

    title: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    variant: Annotated[str, Meta(max_length=4096)] = ""
    seed: Annotated[int, Meta(ge=-(2**62), le=2**62)] | None = None
    pools: Annotated[int, Meta(ge=1, le=8)] = 1
    playoff: Literal[0, 2, 4, 8] = 0
    best_of: Literal[1, 3, 5] = 1


class _PlayerKeys(msgspec.Struct):
    """`_PlayerKeys` holds the keys of one `[[players]]` table in a club file."""

    name: _Name
    level: _Name = HUMAN
    partner: _Name = ""
    partner_level: _Name = HUMAN


def night_defaults() -> TomlTable:
    """Return the TOML table of a club night's defaults: its game (`variant`) and its `shoot_out` rules."""
    return parse_toml(files("crokinole_models").joinpath("club", "night.toml").read_text("utf-8"))


def read_programme(path: Path, registry: PluginRegistry) -> tuple[Programme, bool]:
    """Return the club night's entrants and rules from a TOML file, and whether it gives a random seed.

    Raise BadInput if the file is wrong.
    """
    table = read_toml(path)
    with error_context(path):
        built_in_name = built_in_preset_in(table, "variant")
        FORMAT.upgrade(table)
        refuse_unknown_keys(table, (*_TopKeys.__struct_fields__, "players", "format"))
        given = {key: table[key] for key in _TopKeys.__struct_fields__ if key in table}
        keys = _TopKeys(**check_table(fields_of(_TopKeys), given))
        rows = parse_rows(table, "players", _PlayerKeys, MAX_ENTRANTS)
        entrants = [_entrant_from(number, row) for number, row in enumerate(rows)]
        with error_context("variant"):
            if keys.variant.strip() and not built_in_name:
                preset = find_preset(keys.variant.strip(), registry, path.parent)
            else:
                preset = find_built_in_preset(built_in_name or night_defaults()["variant"], registry)
        programme = Programme(
            title=keys.title.strip() or printable(path.stem),
            preset=preset,
            seed=random_seed() if keys.seed is None else keys.seed,
            entrants=tuple(entrants),
            pools=keys.pools,
            playoff=keys.playoff,
            best_of=keys.best_of,
        )
        check_programme(programme, registry)
        return programme, keys.seed is not None


def _entrant_from(number: int, row: _PlayerKeys) -> Entrant:
    """Return the player or pair in the `[[players]]` table with this number. Raise BadInput if wrong."""
    with error_context(f"[[players]] {number}"):
        if not row.name.strip():
            raise BadInput(msg("name is empty"))
        if folded(row.partner_level) != HUMAN and not row.partner.strip():
            raise BadInput(msg("partner is missing, though partner_level is given"))
        given = {"level": (row.name, row.level), "partner_level": (row.partner, row.partner_level)}
        for key, (_, level) in given.items():
            if folded(level) not in ("", HUMAN, *computer_names()):
                raise unknown_name_error(key, level, computer_names())
        players = [
            Player(folded(level) or HUMAN, name.strip()) for name, level in given.values() if name.strip()
        ]
        return Entrant(tuple(players))


def check_programme(programme: Programme, registry: PluginRegistry) -> None:
    """Raise BadInput if a club night's entrants, pools, playoff and game do not go together.

    The error starts with the key to change in the night's file.
    """
    count = len(programme.entrants)
    with error_context("players"):
        _check_entrants(programme)
    if programme.playoff > count:
        raise BadInput(
            plural(
                "playoff: {playoff} is more than the {count} who plays",
                "playoff: {playoff} is more than the {count} who play",
                count,
                playoff=programme.playoff,
            )
        )
    if programme.pools > max(count // MIN_ENTRANTS, 1):
        raise BadInput(
            plural(
                "pools: each needs {count} player, so {entrants} make at most {pools}",
                "pools: each needs {count} players, so {entrants} make at most {pools}",
                MIN_ENTRANTS,
                entrants=count,
                pools=count // MIN_ENTRANTS,
            )
        )
    with error_context("variant"):
        check_rules(programme, registry)


def _check_entrants(programme: Programme) -> None:
    """Raise BadInput if there are too few or many entrants, a name is repeated, or only some are pairs."""
    count = len(programme.entrants)
    if not MIN_ENTRANTS <= count <= MAX_ENTRANTS:
        raise BadInput(
            msg(
                "a club night takes {fewest} to {most}, and this has {count}",
                fewest=MIN_ENTRANTS,
                most=MAX_ENTRANTS,
                count=count,
            )
        )
    folded_names = [folded(player.name) for player in programme.players]
    for player in programme.players:
        if folded_names.count(folded(player.name)) > 1:
            raise BadInput(msg("the name {name} is there twice", name=repr(player.name)))
    if len({len(entrant.players) for entrant in programme.entrants}) > 1:
        raise BadInput(msg("either all have a partner, or none"))


def check_rules(programme: Programme, registry: PluginRegistry) -> None:
    """Raise BadInput if two of the programme's entrants cannot play against each other by its rules."""
    in_pairs, title = len(programme.entrants[0].players) > 1, programme.preset.title
    state = opening_states(programme.preset, registry).get(4 if in_pairs else 2)
    if state and is_two_sided(state):
        return
    if in_pairs:
        raise BadInput(msg("{game} cannot be played by two pairs against each other", game=title))
    raise BadInput(msg("{game} cannot be played by two players against each other", game=title))
