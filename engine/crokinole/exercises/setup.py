"""A setup file: a position, shots to try from it, and what a shot should achieve."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from crokinole.catalogue.preset import FORMAT, PRESET_KEYS, Preset, preset_from, preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import openings
from crokinole.discs import Disc, Pose
from crokinole.errors import BadInput
from crokinole.files.fields import as_toml, check_table, fields_of
from crokinole.files.toml import TomlTable, error_context, only_keys, parse_toml, read_toml, table_at
from crokinole.physics import unsteady
from crokinole.play.stroke import Hand
from crokinole.rules.checks import MAX_DISCS, misplaced
from crokinole.shots import SEATS, Shot
from crokinole.state import Note, State

MAX_SHOTS: Final = 10_000
MAX_BYTES: Final = 1_000_000  # room for that many

_Row = TypeVar("_Row", bound=msgspec.Struct)
_Side = Annotated[int, Meta(ge=0, le=3)]
_Count = Annotated[int, Meta(ge=0, le=MAX_DISCS)]


class _Head(msgspec.Struct):
    seed: int = 0
    hand: Hand | None = None
    play_on: Annotated[int, Meta(ge=0, le=10)] = 0


class _DiscRow(msgspec.Struct):
    side: _Side
    x: float | None = None
    y: float | None = None
    place: Literal["board", "bowl", "gutter"] = "board"
    pose: Pose | None = None


class _ShotRow(msgspec.Struct, kw_only=True):
    seat: Literal["south", "west", "north", "east"] = "south"
    side: _Side | None = None
    along: float = 0.0
    depth: float = 0.0
    aim: float = 0.0
    speed: float
    spin: float = 0.0


class Goal(msgspec.Struct, frozen=True, kw_only=True):
    """What one shot must achieve, after the ruling. Discs go by their numbers, the shot disc's last."""

    valid: bool = True  # false asks for a foul
    first: int | Literal["post"] | None = None  # what the shot disc strikes first
    untouched: tuple[int, ...] = ()
    twenties: _Count = 0  # the least that the shot earns the shooter's side
    bowl: tuple[int, ...] = ()  # these discs end as 20s
    gutter: tuple[int, ...] = ()
    board: tuple[int, ...] = ()
    shot_value: Literal[0, 5, 10, 15, 20] = 0  # the least that the shot disc is worth
    shot_stays: bool = False  # the shot disc stops within two discs' widths of the first one that it strikes
    shot_hidden: bool = False
    opposing_left: _Count | None = None  # the most, of those on the board, that still count
    lead: int | None = None  # the least by which the shooter's tally beats every other


@dataclass(frozen=True)
class Attempt:
    seat: str
    side: int
    shot: Shot


@dataclass(frozen=True)
class Setup:
    preset: Preset
    seed: int
    state: State  # holding the listed discs and no others
    attempts: tuple[Attempt, ...]
    goal: Goal | None = None
    hand: Hand | None = None  # that a lesson begins with, in place of the player's own
    play_on: int = 0  # steps that the game takes by itself after a lesson's shot

    @classmethod
    def of(cls, preset: Preset, state: State, seat: str) -> "Setup":
        """A game's position with `seat` to shoot, bar the discs that are in hand or in the gutter."""
        kept = [disc for disc in state.discs if disc.place in ("board", "bowl")][: MAX_DISCS - 1]
        discs = tuple(replace(disc, id=at, owner=None) for at, disc in enumerate(kept))
        return cls(preset, 0, replace(state, discs=discs), (Attempt(seat, state.seats[seat], Shot(speed=1)),))

    def before(self, attempt: Attempt) -> State:
        """The position with the attempt's disc, the last one, in its shooter's hand."""
        seats = {**self.state.seats, attempt.seat: attempt.side}
        return replace(
            self.state,
            seats={seat: seats[seat] for seat in SEATS if seat in seats},
            discs=(*self.state.discs, Disc(len(self.state.discs), attempt.side)),
            turn=attempt.seat,
        )


def read_setup(path: Path, registry: PluginRegistry) -> Setup:
    table = read_toml(path, MAX_BYTES)
    with error_context(path):
        return setup_from(table, registry)


def setup_from(table: TomlTable, registry: PluginRegistry) -> Setup:
    FORMAT.upgrade(table)
    only_keys(table, (*PRESET_KEYS, "seed", "hand", "play_on", "notes", "discs", "shots", "goal"))
    preset = preset_from({key: value for key, value in table.items() if key in PRESET_KEYS}, registry)
    head = _Head(
        **check_table(fields_of(_Head), {key: table[key] for key in _Head.__struct_fields__ if key in table})
    )
    discs = tuple(_disc(at, row) for at, row in enumerate(rows_at(table, "discs", _DiscRow, MAX_DISCS - 1)))
    attempts = tuple(_attempt(row) for row in rows_at(table, "shots", _ShotRow, MAX_SHOTS))
    on_board = [disc for disc in discs if disc.place == "board"]
    if fault := misplaced(on_board, on_board, preset.board):
        raise BadInput(f"[[discs]]: {fault}")
    if falling := unsteady(discs, preset.physics, preset.board):
        disc = discs[falling[0]]
        raise BadInput(
            f"[[discs]]: disc {disc.id} would not stay at x = {disc.x:g}, y = {disc.y:g}. "
            f"A disc laid flat stays up from {preset.board.heaviest_hanger:g} mm off the centre "
            "to the edge of the surface."
        )
    sides = {f"[[discs]] {disc.id}": disc.side for disc in discs}
    sides |= {f"[[shots]] {at}": attempt.side for at, attempt in enumerate(attempts)}
    states = list(openings(preset, registry).values())
    state = next((it for it in states if it.sides > max(sides.values(), default=0)), states[-1])
    for where, side in sides.items():
        if side >= state.sides:
            raise BadInput(f"{where}: side must be from 0 to {state.sides - 1} in this game, not {side}")
    goal = _goal(table_at(table, "goal"), len(discs)) if "goal" in table else None
    return Setup(
        preset,
        head.seed,
        replace(state, discs=discs).with_notes(**_notes(table)),
        attempts,
        goal,
        head.hand,
        head.play_on,
    )


def setup_text(
    preset: Preset, discs: Iterable[Disc], registry: PluginRegistry, attempts: Iterable[Attempt] = ()
) -> str:
    """The position as a setup file, bar the discs in hand. One that could not be read back is refused."""
    lines = [preset_text(preset, registry)]
    for disc in discs:
        if disc.place == "hand":
            continue
        lines += ["[[discs]]", f"side = {disc.side}"]
        if disc.place != "board":
            lines.append(f"place = {as_toml('bowl' if disc.place == 'hole' else disc.place)}")
        else:
            lines += [f"x = {as_toml(disc.x)}", f"y = {as_toml(disc.y)}"]
            if disc.pose:
                lines.append(f"pose = {{z = {as_toml(disc.pose.z)}, quat = {as_toml(disc.pose.quat)}}}")
        lines.append("")
    for attempt in attempts:
        row = {"seat": attempt.seat, "side": attempt.side, **asdict(attempt.shot)}
        lines += ["[[shots]]", *(f"{key} = {as_toml(value)}" for key, value in row.items()), ""]
    text = "\n".join(lines)
    setup_from(parse_toml(text), registry)
    return text


def _notes(table: TomlTable) -> dict[str, Note]:
    try:
        return msgspec.convert(table_at(table, "notes"), dict[str, Note])
    except msgspec.ValidationError as error:
        raise BadInput(
            f"[notes]: each is a number, text, true, false, or a flat list of those ({error})"
        ) from error


def _goal(table: TomlTable, shot_disc: int) -> Goal:
    with error_context("[goal]"):
        fields = fields_of(Goal)
        only_keys(table, fields)
        first: Any = table.get("first")
        if isinstance(first, str):
            first = first.strip().casefold()
        if first not in (None, "post") and not (type(first) is int and 0 <= first < shot_disc):
            raise BadInput(f'first must be "post" or the number of a listed disc, not {as_toml(first):.60}')
        rest = {key: fields[key].check(value) for key, value in table.items() if key != "first"}
        goal = Goal(first=first, **rest)
        for key in ("untouched", "bowl", "gutter", "board"):
            last = shot_disc - (key == "untouched")
            if strays := [disc for disc in getattr(goal, key) if not 0 <= disc <= last]:
                raise BadInput(
                    f"{key} cannot name disc {strays[0]}: listed discs count from 0, "
                    f"and the shot disc is {shot_disc}"
                )
        ends = [*set(goal.bowl), *set(goal.gutter), *set(goal.board)]
        if twice := [disc for disc in ends if ends.count(disc) > 1]:
            raise BadInput(f"disc {twice[0]} can end in only one of bowl, gutter and board")
        return goal


def rows_at(table: TomlTable, key: str, kind: type[_Row], most: int) -> list[_Row]:
    rows: Any = table.get(key, [])
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise BadInput(f"each of {key} goes under its own [[{key}]] heading, with double brackets")
    if len(rows) > most:
        raise BadInput(f"there are {len(rows):,} [[{key}]]; the limit is {most:,}")
    fields, checked = fields_of(kind), []
    for at, row in enumerate(rows):
        with error_context(f"[[{key}]] {at}"):
            checked.append(msgspec.convert(check_table(fields, row), kind))
    return checked


def _disc(number: int, row: _DiscRow) -> Disc:
    with error_context(f"[[discs]] {number}"):
        if row.place != "board":
            if (row.x, row.y, row.pose) != (None, None, None):
                raise BadInput(f"a disc in the {row.place} has no x, y or pose")
            return Disc(number, row.side, row.place)
        if row.x is None or row.y is None:
            raise BadInput(f"{'x' if row.x is None else 'y'} is missing: it must be a number of mm")
        if row.pose and abs(math.hypot(*row.pose.quat) - 1) > 0.01:
            raise BadInput("the quat of its pose must have length 1")
        return Disc(number, row.side, "board", row.x, row.y, row.pose)


def _attempt(row: _ShotRow) -> Attempt:
    side = int(row.seat != "south") if row.side is None else row.side
    shot = Shot(along=row.along, depth=row.depth, aim=row.aim, speed=row.speed, spin=row.spin)
    return Attempt(row.seat, side, shot)
