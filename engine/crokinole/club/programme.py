"""A club night's programme, from a file or from the menu."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from crokinole.catalogue.library import find_preset
from crokinole.catalogue.preset import MAX_TEXT
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import openings
from crokinole.errors import BadInput
from crokinole.exercises.setup import rows_at
from crokinole.files.fields import check_table, fields_of
from crokinole.files.text import folded, printable
from crokinole.files.toml import TomlTable, error_context, only_keys, parse_toml, read_toml, unknown
from crokinole.play.game import any_seed
from crokinole.play.match import two_sided
from crokinole.play.record import HUMAN, Player
from crokinole.players.opponents import computers
from crokinole.storage.nights import FEWEST, FORMAT, MOST, Entrant, Programme
from crokinole.storage.settings import MAX_NAME

_Name = Annotated[str, Meta(max_length=MAX_NAME)]


class _Head(msgspec.Struct):
    title: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    variant: Annotated[str, Meta(max_length=4096)] = ""
    seed: Annotated[int, Meta(ge=-(2**62), le=2**62)] | None = None
    pools: Annotated[int, Meta(ge=1, le=8)] = 1
    playoff: Literal[0, 2, 4, 8] = 0
    best_of: Literal[1, 3, 5] = 1


class _Row(msgspec.Struct):
    name: _Name
    level: _Name = HUMAN
    partner: _Name = ""
    partner_level: _Name = HUMAN


def usual() -> TomlTable:
    """The `variant` that a night has unless another is chosen, and the rules of a `shoot_out`."""
    return parse_toml(files("crokinole_models").joinpath("club", "night.toml").read_text("utf-8"))


def read_programme(path: Path, registry: PluginRegistry) -> tuple[Programme, bool]:
    """With whether the file gave its seed."""
    table = read_toml(path)
    with error_context(path):
        FORMAT.upgrade(table)
        only_keys(table, (*_Head.__struct_fields__, "players", "format"))
        head = _Head(
            **check_table(
                fields_of(_Head), {key: table[key] for key in _Head.__struct_fields__ if key in table}
            )
        )
        entrants = [_entrant(at, row) for at, row in enumerate(rows_at(table, "players", _Row, MOST))]
        with error_context("variant"):
            preset = find_preset(head.variant.strip() or usual()["variant"], registry, path.parent)
        programme = Programme(
            title=head.title.strip() or printable(path.stem),
            preset=preset,
            seed=any_seed() if head.seed is None else head.seed,
            entrants=tuple(entrants),
            pools=head.pools,
            playoff=head.playoff,
            best_of=head.best_of,
        )
        return checked(programme, registry), head.seed is not None


def _entrant(at: int, row: _Row) -> Entrant:
    with error_context(f"[[players]] {at}"):
        if not row.name.strip():
            raise BadInput("name is empty")
        if folded(row.partner_level) != HUMAN and not row.partner.strip():
            raise BadInput("partner is missing, though partner_level is given")
        given = {"level": (row.name, row.level), "partner_level": (row.partner, row.partner_level)}
        for key, (_, level) in given.items():
            if folded(level) not in ("", HUMAN, *computers()):
                raise unknown(key, level, computers())
        return Entrant(
            tuple(
                Player(folded(level) or HUMAN, name.strip()) for name, level in given.values() if name.strip()
            )
        )


def checked(programme: Programme, registry: PluginRegistry) -> Programme:
    """Raises BadInput, starting with the key to change, if it cannot be played."""
    entrants, count = programme.entrants, len(programme.entrants)
    if not FEWEST <= count <= MOST:
        raise BadInput(f"players: a club night takes {FEWEST} to {MOST}, and this has {count}")
    names = [it.name for entrant in entrants for it in entrant.players]
    if twice := [name for name in names if [*map(folded, names)].count(folded(name)) > 1]:
        raise BadInput(f"players: the name {twice[0]!r} is there twice")
    if len({len(it.players) for it in entrants}) > 1:
        raise BadInput("players: either all have a partner, or none")
    if programme.playoff > count:
        raise BadInput(f"playoff: {programme.playoff} is more than the {count} who play")
    if programme.pools > max(count // FEWEST, 1):
        raise BadInput(f"pools: each needs {FEWEST} players, so {count} make at most {count // FEWEST}")
    with error_context("variant"):
        state = openings(programme.preset, registry).get(2 * len(entrants[0].players))
        if not (state and two_sided(state)):
            who = "pairs" if len(entrants[0].players) > 1 else "players"
            raise BadInput(f"{programme.preset.title} cannot be played by two {who} against each other")
    return programme
