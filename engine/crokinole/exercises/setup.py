"""This module reads and writes setup files, which hold a position, shots to try from it, and a goal."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from crokinole.board import Point
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.preset_toml import FORMAT, PRESET_KEYS, preset_from, preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.discs import Disc
from crokinole.errors import BadInput
from crokinole.exercises.pieces import DiscKind, Side, check_pieces, kind_lines, pieces_from, pieces_lines
from crokinole.files.fields import as_toml, check_table, fields_of
from crokinole.files.rows import parse_rows
from crokinole.files.toml import (
    TomlTable,
    error_context,
    parse_toml,
    read_toml,
    refuse_unknown_keys,
    table_at,
)
from crokinole.messages import msg, or_list, translatable
from crokinole.play.stroke import Hand
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.turns import in_hand
from crokinole.shots import SEATS, Shot
from crokinole.state import Note, State

MAX_SHOTS: Final = 10_000
MAX_BYTES: Final = 1_000_000  # room for that many shots
_TABLES: Final = ("notes", "discs", "posts", "shots", "goal")

_Count = Annotated[int, Meta(ge=0, le=MAX_DISCS)]


class _TopKeys(msgspec.Struct):
    """`_TopKeys` are the single values at the top of a setup file that a preset does not have."""

    seed: int = 0
    hand: Hand | None = None
    play_first: Annotated[int, Meta(ge=0, le=10)] = 0
    play_on: Annotated[int, Meta(ge=0, le=10)] = 0


class _ShotRow(DiscKind, kw_only=True):
    """A `_ShotRow` is one [[shots]] row of a setup file."""

    seat: Literal["south", "west", "north", "east"] = "south"
    side: Side | None = None
    along: float = 0.0
    depth: float = 0.0
    aim: float = 0.0
    speed: float
    spin: float = 0.0


class Goal(msgspec.Struct, frozen=True, kw_only=True):
    """A `Goal` is what one shot must achieve, once it has been ruled on.

    It names discs by their numbers in the setup. The shot disc has the last number.
    """

    valid: bool = True  # false asks for a foul
    shoots: _Count | None = None  # the listed disc that must be shot, in place of the one in hand
    first: int | Literal["post"] | None = None  # what the shot disc strikes first
    untouched: tuple[int, ...] = ()
    twenties: _Count = 0  # the fewest 20s that the shot must earn the shooter's side
    bowl: tuple[int, ...] = ()  # these discs end as 20s
    gutter: tuple[int, ...] = ()
    board: tuple[int, ...] = ()
    shot_value: int = 0  # the least that the shot disc is worth
    shot_stays: bool = False  # the shot disc stops within two discs' widths of the first one that it strikes
    shot_hidden: bool = False
    opposing_left: _Count | None = None  # the most opposing discs from the board that may still count
    lead: int | None = None  # the least by which the shooter's tally beats every other
    points: int | None = None  # the least that the shooter's side earns by the end of `play_on`


@dataclass(frozen=True)
class Attempt:
    """An `Attempt` is one of a setup's shots, with the seat, the side and the kind of disc that play it."""

    seat: str
    side: int
    shot: Shot
    radius: float | None = None
    mass: float = 1.0


@dataclass(frozen=True)
class Setup:
    """A `Setup` is a position outside any game, with its rules, shots to try from it, and perhaps a goal."""

    preset: Preset
    seed: int
    state: State  # it has the listed discs and extra posts, and no others
    attempts: tuple[Attempt, ...]
    goal: Goal | None = None
    hand: Hand | None = None  # the hand that a lesson begins with, in place of the player's own
    play_on: int = 0  # how many steps the game takes by itself after a lesson's shot
    play_first: int = 0  # and how many before it

    @classmethod
    def from_game_state(cls, preset: Preset, state: State, seat: str) -> "Setup":
        """Return a practice position from a game's state, with `seat` to shoot.

        Only the posts, the discs on the board and the sunk 20s are kept. The disc to shoot is like the seat's
        next one.
        """
        counting = [disc for disc in state.discs if disc.place in ("board", "bowl")][: MAX_DISCS - 1]
        discs = tuple(replace(disc, id=number, owner=None) for number, disc in enumerate(counting))
        side = state.seats[seat]
        like = next(iter(in_hand(state, seat)), Disc(0, side))
        attempt = Attempt(seat, side, Shot(speed=1), like.radius, like.mass)
        return cls(preset, 0, replace(state, discs=discs), (attempt,))

    def state_before(self, attempt: Attempt) -> State:
        """Return the state just before an attempt: the setup's discs, and then one more in hand to shoot."""
        seats = {**self.state.seats, attempt.seat: attempt.side}
        shot_disc = Disc(len(self.state.discs), attempt.side, radius=attempt.radius, mass=attempt.mass)
        return replace(
            self.state,
            seats={seat: seats[seat] for seat in SEATS if seat in seats},
            discs=(*self.state.discs, shot_disc),
            turn=attempt.seat,
        )

    def with_translatable_text(self, domain: str) -> "Setup":
        """Return this setup with its title and summary marked for translation by the package `domain`."""
        title, summary = translatable(self.preset.title, domain), translatable(self.preset.summary, domain)
        return dataclasses.replace(self, preset=replace(self.preset, title=title, summary=summary))


def read_setup(path: Path, registry: PluginRegistry) -> Setup:
    """Read the setup file at `path`. Raise BadInput, naming the file, if anything in it is wrong."""
    table = read_toml(path, MAX_BYTES)
    with error_context(path):
        return setup_from(table, registry)


def setup_from(table: TomlTable, registry: PluginRegistry, built_in: bool = False) -> Setup:
    """Return the position, rules, shots and goal that a setup file's TOML table gives, or raise BadInput.

    A `built_in` setup means the built-in variants by their names, even where the user's own hide them.
    """
    FORMAT.upgrade(table)
    refuse_unknown_keys(table, (*PRESET_KEYS, *_TopKeys.__struct_fields__, *_TABLES))
    preset_table = {key: value for key, value in table.items() if key in PRESET_KEYS}
    return setup_under(preset_from(preset_table, registry, built_in=built_in), table, registry)


def setup_under(preset: Preset, table: TomlTable, registry: PluginRegistry, fit: bool = False) -> Setup:
    """Return a setup file's position, shots and goal under the rules of `preset`, or raise BadInput.

    With `fit`, the file is for the standard board, and its pieces keep their places in the preset's rings.
    """
    top_values = {key: table[key] for key in _TopKeys.__struct_fields__ if key in table}
    top = _TopKeys(**check_table(fields_of(_TopKeys), top_values))
    discs, posts = pieces_from(table, preset.board if fit else None)
    attempts = tuple(_attempt_from(row) for row in parse_rows(table, "shots", _ShotRow, MAX_SHOTS))
    opening = _opening_with_enough_sides(preset, registry, discs, attempts)
    state = replace(opening, discs=discs, posts=posts).with_notes(**_notes_from(table))
    check_pieces(state, preset.physics)
    goal = _goal_from(table_at(table, "goal"), state) if "goal" in table else None
    return Setup(preset, top.seed, state, attempts, goal, top.hand, top.play_on, top.play_first)


def setup_text(
    preset: Preset,
    discs: Iterable[Disc],
    registry: PluginRegistry,
    attempts: Iterable[Attempt] = (),
    posts: Iterable[Point] = (),
) -> str:
    """Return a position as the text of a setup file, without the discs in hand. `posts` are the extra ones.

    Raise BadInput if that file could not be read back.
    """
    lines = [preset_text(preset, registry), *pieces_lines(discs, posts)]
    for attempt in attempts:
        row = {"seat": attempt.seat, "side": attempt.side, **asdict(attempt.shot)}
        lines += ["[[shots]]", *(f"{key} = {as_toml(value)}" for key, value in row.items())]
        lines += [*kind_lines(attempt.radius, attempt.mass), ""]
    text = "\n".join(lines)
    setup_from(parse_toml(text), registry)
    return text


def _opening_with_enough_sides(
    preset: Preset, registry: PluginRegistry, discs: tuple[Disc, ...], attempts: tuple[Attempt, ...]
) -> State:
    """Return the game's starting state for a number of players that has every side of the discs and shots.

    Raise BadInput if no number of players gives the game so many sides.
    """
    side_by_row = {f"[[discs]] {disc.id}": disc.side for disc in discs}
    side_by_row |= {f"[[shots]] {number}": attempt.side for number, attempt in enumerate(attempts)}
    states, highest_side = (
        list(opening_states(preset, registry).values()),
        max(side_by_row.values(), default=0),
    )
    opening = next((state for state in states if state.sides > highest_side), states[-1])
    for row, side in side_by_row.items():
        if side >= opening.sides:
            last = opening.sides - 1
            with error_context(row):
                raise BadInput(
                    msg("side must be from 0 to {last} in this game, not {side}", last=last, side=side)
                )
    return opening


def _notes_from(table: TomlTable) -> dict[str, Note]:
    """Return a setup's [notes] table: the extra values that a variant's rules keep in the game's state.

    Raise BadInput unless each is a number, text, a boolean or a flat list of those.
    """
    try:
        return msgspec.convert(table_at(table, "notes"), dict[str, Note])
    except msgspec.ValidationError as error:
        raise BadInput(
            msg(
                "[notes]: each is a number, text, true, false, or a flat list of those ({detail})",
                detail=str(error),
            )
        ) from error


def _goal_from(table: TomlTable, state: State) -> Goal:
    """Return the goal in a [goal] table, or raise BadInput if the table is wrong.

    `state` has the discs that the file lists. The one to be shot takes the next number.
    """
    shot_disc = len(state.discs)
    with error_context("[goal]"):
        fields = fields_of(Goal)
        refuse_unknown_keys(table, fields)
        first: Any = table.get("first")
        if isinstance(first, str):
            first = first.strip().casefold()
        if first not in (None, "post") and not (type(first) is int and 0 <= first < shot_disc):
            given = as_toml(first)[:60]
            raise BadInput(
                msg('first must be "post" or the number of a listed disc, not {value}', value=given)
            )
        others = {key: fields[key].check(value) for key, value in table.items() if key != "first"}
        goal = Goal(first=first, **others)
        _check_goal_discs(goal, shot_disc)
        if goal.shot_value not in (values := sorted({0, *state.rules.ring_values})):
            allowed = or_list(map(str, values))
            raise BadInput(
                msg("shot_value must be {values}, not {value}", values=allowed, value=goal.shot_value)
            )
        return goal


def _check_goal_discs(goal: Goal, shot_disc: int) -> None:
    """Raise BadInput if a goal names a disc that its setup lacks, or wants one disc to end in two places."""
    named = {key: getattr(goal, key) for key in ("untouched", "bowl", "gutter", "board")}
    for key, discs in (named | {"shoots": () if goal.shoots is None else (goal.shoots,)}).items():
        last = shot_disc - 1 if key in ("untouched", "shoots") else shot_disc
        if unknown := [disc for disc in discs if not 0 <= disc <= last]:
            raise BadInput(
                msg(
                    "{key} cannot name disc {disc}: listed discs count from 0, "
                    "and the shot disc is {shot_disc}",
                    key=key,
                    disc=unknown[0],
                    shot_disc=shot_disc,
                )
            )
    placed = [*set(goal.bowl), *set(goal.gutter), *set(goal.board)]
    if twice := [disc for disc in placed if placed.count(disc) > 1]:
        raise BadInput(msg("disc {disc} can end in only one of bowl, gutter and board", disc=twice[0]))


def _attempt_from(row: _ShotRow) -> Attempt:
    """Return the seat, side and shot in a [[shots]] row. The side defaults to 0 for south, and else to 1."""
    default_side = 0 if row.seat == "south" else 1
    shot = Shot(along=row.along, depth=row.depth, aim=row.aim, speed=row.speed, spin=row.spin)
    return Attempt(row.seat, default_side if row.side is None else row.side, shot, row.radius, row.mass)
