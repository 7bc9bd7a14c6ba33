"""This module writes a setup's position and shots, in the shortest form that loses nothing of them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from msgspec.structs import asdict, replace

from crokinole.catalogue.preset_toml import preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.exercises.dealer import Dealer, count_at
from crokinole.exercises.notes import notes_table, own_notes_table, skill_table
from crokinole.exercises.pieces import disc_row, kind_keys
from crokinole.exercises.setup import NO_SHOT, Attempt, Setup, setup_from, setup_under
from crokinole.files.fields import as_toml, to_plain_data
from crokinole.files.toml import TomlTable, parse_toml
from crokinole.state import State

_ROW_KEYS: Final = ("discs", "posts", "shots", "rounds")


def setup_text(setup: Setup, registry: PluginRegistry) -> str:
    """Return a setup's rules, position and shots as a setup file. Raise BadInput if it could not be read."""
    table = position_table(setup, registry)
    top = [f"{key} = {_written(value)}" for key, value in table.items() if key not in _ROW_KEYS]
    # A key at the top of a file must come before the rules' first heading.
    head, gap, headings = preset_text(setup.preset, registry).partition("\n\n")
    lines = [head, *(["", *top] if top else []), gap[1:] + headings]
    for key in _ROW_KEYS:
        for row in table.get(key, ()):
            lines += [f"[[{key}]]", *(f"{name} = {_written(value)}" for name, value in row.items()), ""]
    text = "\n".join(lines)
    setup_from(parse_toml(text), registry)
    return text


def _written(value: object) -> str:
    """Return a value as TOML on one line, with no quotes round the keys of a table that need none."""
    if not isinstance(value, dict):
        return as_toml(value)
    keys = [key if key.isascii() and key.isidentifier() else as_toml(key) for key in value]
    return "{" + ", ".join(map("{} = {}".format, keys, map(_written, value.values()))) + "}"


def position_table(setup: Setup, registry: PluginRegistry) -> TomlTable:
    """Return the keys of a setup file that hold a setup's position, its shots and its players' skill."""
    state = setup.state
    shared: TomlTable = {
        "posts": [{"x": x, "y": y} for x, y in state.posts],
        "skill": skill_table(setup.players),
    }
    if setup.whole:
        table = _whole_table(setup, registry, shared)
    else:
        table = shared | {
            "notes": own_notes_table(state, _dealer_of(setup, registry).opening) if state.notes else {},
            "discs": [disc_row(disc) for disc in state.discs if disc.place != "hand"],
            "shots": [_loose_shot_row(attempt) for attempt in setup.attempts],
        }
    return {key: value for key, value in table.items() if value not in ([], {})}


def _dealer_of(setup: Setup, registry: PluginRegistry) -> Dealer:
    """Return the dealer of a setup's game."""
    return Dealer(setup.preset, registry, len(setup.state.seats))


def _loose_shot_row(attempt: Attempt) -> TomlTable:
    """Return the [[shots]] row of an attempt in a loose position."""
    shooter: TomlTable = {"seat": attempt.seat, "side": attempt.side}
    return shooter | asdict(attempt.shot) | kind_keys(attempt.radius, attempt.mass)


def _whole_table(setup: Setup, registry: PluginRegistry, shared: TomlTable) -> TomlTable:
    """Return the table of a whole position. Its discs are counted if that gives the very same state back."""
    state = setup.state
    dealer = _dealer_of(setup, registry)
    shots = [_whole_shot_row(attempt) for attempt in setup.attempts if attempt.shot != NO_SHOT]
    shared = shared | {"shots": shots}
    if dealer.is_in_a_round(state):
        for table in _counted_tables(state, dealer):
            with suppress(BadInput):
                if essentials(
                    setup_under(setup.preset, table | shared, registry, dealer=dealer).state
                ) == essentials(state):
                    return table | shared
    return every_disc_table(state, dealer.opening) | shared


def _whole_shot_row(attempt: Attempt) -> TomlTable:
    """Return the [[shots]] row of an attempt in a whole position."""
    disc = {} if attempt.disc is None else {"disc": attempt.disc}
    return {"seat": attempt.seat, **disc, **asdict(attempt.shot), **kind_keys(attempt.radius, attempt.mass)}


def _counted_tables(state: State, dealer: Dealer) -> Iterator[TomlTable]:
    """Yield tables that count a state's discs, from the plainest to the one that spells out most."""
    turn, notes = dealer.turn_of(state), own_notes_table(state, dealer.opening)
    counts = {
        "players": len(state.seats),
        "to_shoot": turn.seat,
        "hammer": turn.hammer,
        "discs_left": _by_seat(state, turn.left),
        "twenties": _by_seat(state, count_at(state, "bowl")),
        "score": _by_seat(state, state.score),
        "rounds": [to_plain_data(finished) for finished in state.rounds],
    }
    lying, sunk = state.discs_at("board"), state.discs_at("bowl")
    with_ids = [{"id": disc.id, **disc_row(disc)} for disc in (*lying, *sunk)]
    plain = {key: value for key, value in counts.items() if key != "rounds"}
    for rows in ([disc_row(disc) for disc in lying], with_ids[: len(lying)], with_ids):
        yield plain | {"notes": notes, "discs": rows}
        yield counts | {"notes": notes, "discs": rows}
    yield counts | {"notes": notes_table(state.notes), "discs": with_ids}


def every_disc_table(state: State, opening: State) -> TomlTable:
    """Return the table that lists every disc, note and round of a state. `opening` is its game's first."""
    table = {
        "players": len(state.seats),
        "every_disc": True,
        "to_shoot": state.turn,
        "score": _by_seat(state, state.score),
        "notes": notes_table(state.notes),
        "rounds": [to_plain_data(finished) for finished in state.rounds],
        "discs": [disc_row(disc) | ({"owner": disc.owner} if disc.owner else {}) for disc in state.discs],
    }
    return table | ({} if state.rules == opening.rules else {"shot_rules": to_plain_data(state.rules)})


def _by_seat(state: State, values: tuple[int, ...]) -> dict[str, int] | list[int]:
    """Return a value for each side by the name of its first seat, or as a list if some side has no seat."""
    seats = {side: seat for seat, side in reversed(state.seats.items())}
    return (
        {seats[side]: value for side, value in enumerate(values)} if len(seats) == state.sides else [*values]
    )


def essentials(state: State) -> State:
    """Return a state without what no rule or shot depends on: where its discs off the board last lay."""
    return state.with_discs(replace(disc, x=0.0, y=0.0) for disc in state.discs if disc.place != "board")
