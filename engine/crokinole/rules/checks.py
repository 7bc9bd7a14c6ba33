"""Checks on what hooks answer, so that a plugin's mistake is caught where it is made.

Each returns the answer in the form that the engine uses, or raises with what is wrong.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, Final, TypeVar

import msgspec
from msgspec.structs import replace

from crokinole.board import BOARD, Board
from crokinole.discs import Disc
from crokinole.files.codec import decode_json, encode_english_json, encode_json
from crokinole.limits import BOUNDED, Eye, Limit, Limits
from crokinole.look import Card, Look, Moment
from crokinole.messages import Text
from crokinole.physics.overlap import depth, depth_in_posts
from crokinole.shots import SEATS
from crokinole.state import Note, State
from crokinole.steps import Choose, Outcome, Over, Proceed, Roll, Ruling, Shoot, ShotOutcome, Step

MAX_DISCS: Final = 48
MAX_SIDES: Final = 4
FAR: Final = 100_000  # past any real length in mm, or time in seconds
# A plugin's own numbers may be anything, and the rest have checks of their own.
_NOT_MODEST: Final = frozenset(
    {"notes", "options", "modifiers", "seed", "discs", "rest", "tracks", "took", "board"}
)

_Type = TypeVar("_Type")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def instance_of(kind: type[_Type], answer: object) -> _Type:
    if not isinstance(answer, kind):
        raise TypeError(f"it gave {answer!r:.60}, not a {kind.__name__}")
    return answer


def saveable(kind: type[_Type], answer: object) -> _Type:
    """The answer as it would come back from a record, which checks the type of every field in it."""
    # A state has no field for a message, so one that is kept in its notes becomes plain text.
    encode = encode_english_json if kind in (State, Card) else encode_json
    try:
        return decode_json(encode(instance_of(kind, answer)), kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"its {kind.__name__} cannot be saved: {error}") from error


def modest(value: _Type, name: str = "number") -> _Type:
    """The value, if none of its numbers is past what can be drawn, played or added up."""
    if isinstance(value, float | int):
        _require(abs(value) <= (FAR if isinstance(value, float) else 2**64), f"its {name} is far too large")
    elif isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            if field not in _NOT_MODEST:
                modest(getattr(value, field), field)
    elif isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            modest(item, name)
    return value


def joined(kind: type[_Type], lists: list[Any]) -> list[_Type]:
    """Every variant's items, the game's first."""
    _require(
        not any(isinstance(items, str) for items in instance_of(list, lists)), "it gave a string, not a list"
    )
    return [modest(saveable(kind, item)) for items in reversed(lists) for item in items]


def fields(tables: list[Any]) -> dict[str, Note]:
    merged = {
        key: value for table in reversed(instance_of(list, tables)) for key, value in dict(table).items()
    }
    return decode_json(encode_english_json(merged), dict[str, Note])


def reasons(tables: list[Any]) -> dict[str, str]:
    merged = {key: why for table in reversed(instance_of(list, tables)) for key, why in dict(table).items()}
    return decode_json(encode_json(merged), dict[str, Text])


def cards(answer: Any, state: State) -> list[Card]:
    checked = joined(Card, [instance_of(list, list(answer) if isinstance(answer, tuple) else answer)])
    _require(len(checked) <= MAX_SIDES, f"it gave {len(checked)} cards; the most is {MAX_SIDES}")
    for card in checked:
        _require(0 <= card.side < state.sides, f"there is no side {card.side}")
    # A card's figures may be numbers, which rules out the type `Text`, so its messages are put back here.
    return [
        Card(card.side, given.score, tuple((figure, word) for figure, word in given.facts))
        for card, given in zip(checked, answer, strict=True)
    ]


def limits(each: list[Any]) -> Limits:
    for limit in instance_of(list, each):
        ranges = [getattr(instance_of(Limit, limit), name) for name in ("allowed", "easy", *BOUNDED)]
        numbers = (*(end for it in ranges for end in it), limit.wobble, limit.seconds or 0)
        sound = all(len(it) == 2 for it in ranges) and all(map(math.isfinite, numbers))
        _require(sound, "its Limit is not made of numbers")
        eye = () if limit.eye is None else (instance_of(Eye, limit.eye).lean, limit.eye.back)
        _require(all(map(math.isfinite, eye)), "its Eye is not made of numbers")
        instance_of(str, limit.reason)
    return Limits(tuple(each))


def ruling(answer: object, state: State) -> Ruling:
    checked = saveable(Ruling, answer)
    _discs_exist([disc for it in (checked, *checked.fouls) for disc in it.removed], state)
    return checked


def tally(answer: Any, state: State) -> tuple[int, ...]:
    _require(answer is not None, "it gave None, not a tally")
    counted = msgspec.convert(answer, tuple[int, ...])
    _require(len(counted) == state.sides, f"it counted {len(counted)} sides of {state.sides}")
    return counted


def weight(answer: Any) -> float | None:
    _require(answer is None or math.isfinite(answer), f"it gave {answer}, not a finite number")
    return None if answer is None else float(answer)


def look(answer: object, state: State) -> Look:
    checked = modest(saveable(Look, answer))
    _require(len(checked.sides) >= state.sides, f"it dresses {len(checked.sides)} sides of {state.sides}")
    for owner in checked.owners:
        _require(owner in SEATS, f"its owners has {owner!r}, which is none of {', '.join(SEATS)}")
    return checked


def moments(lists: list[Any], state: State) -> list[Moment]:
    checked = joined(Moment, lists)
    _seats_taken([moment.seat for moment in checked if moment.seat], state)
    return checked


def step(answer: object, state: State) -> Step:
    match answer:
        case Shoot():
            shoot = saveable(Shoot, answer)
            _require(shoot.picks, "a shot is due, but nobody has a disc to shoot")
            _seats_taken([pick.seat for pick in shoot.picks], state)
            _discs_exist([*shoot.targets, *(pick.disc for pick in shoot.picks)], state)
            return shoot
        case Roll():
            roll = modest(saveable(Roll, answer))
            _require(
                roll.dice and all(die.faces for die in roll.dice), "it rolls no dice, or one with no faces"
            )
            fits = [0 <= face < len(die.faces) for die, face in zip(roll.dice, roll.faces, strict=False)]
            _require(len(roll.faces) in (0, len(roll.dice)) and all(fits), "its faces are not on its dice")
            return roll
        case Choose():
            choose = saveable(Choose, answer)
            _require(choose.seats and choose.choices, "it asks nobody, or offers no choice")
            _seats_taken([*choose.seats, *(it.seat for it in choose.choices if it.seat)], state)
            _discs_exist([choice.disc for choice in choose.choices if choice.disc is not None], state)
            return choose
        case Proceed():
            return saveable(Proceed, answer)
        case Over():
            over = saveable(Over, answer)
            _require(over.winner in (None, *range(state.sides)), f"the winner, {over.winner}, is not a side")
            return over
    raise TypeError(f"it gave {answer!r:.60}, not a Shoot, Roll, Choose, Proceed or Over")


def _seats_taken(seats: Iterable[str], state: State) -> None:
    for seat in seats:
        _require(seat in state.seats, f"nobody sits at {seat!r}")


def _discs_exist(discs: Iterable[int], state: State) -> None:
    for disc in discs:
        _require(0 <= disc < len(state.discs), f"there is no disc {disc}")


def first_state(answer: object, seats: tuple[str, ...], board: Board) -> State:
    state = _on_board(consistent(saveable(State, answer)), board)
    _require(tuple(state.seats) == seats, f"its seats are not {', '.join(seats)}")
    _legally_placed(state.discs, state)
    return state


def next_state(answer: object, before: State, outcome: Outcome) -> State:
    state = _on_board(consistent(saveable(State, answer)), before.board)
    _require(
        len(state.discs) == len(before.discs), f"it made {len(before.discs)} discs into {len(state.discs)}"
    )
    _require((state.seats, state.sides) == (before.seats, before.sides), "it changed the seats or the sides")
    lying = outcome.motion.rest if isinstance(outcome, ShotOutcome) else before.discs
    moved = [
        disc
        for disc, was in zip(state.discs, lying, strict=True)
        if (disc.place, disc.x, disc.y, disc.pose) != (was.place, was.x, was.y, was.pose)
    ]
    _legally_placed(moved, state)
    return state


def _on_board(state: State, board: Board) -> State:
    """Return the state on the game's board. One that is made afresh, as by `deal`, has the standard one."""
    _require(
        state.board in (board, BOARD),
        "it changed state.board, which stays as the players chose it. A preset can name another board",
    )
    return replace(state, board=board)


def consistent(state: State) -> State:
    """The state, if its parts fit together."""
    _require(1 <= state.sides <= MAX_SIDES, f"it has {state.sides} sides, not 1 to {MAX_SIDES}")
    _require(len(state.discs) <= MAX_DISCS, f"it has {len(state.discs)} discs; the most is {MAX_DISCS}")
    _require(all(disc.id == at for at, disc in enumerate(state.discs)), "its discs are not numbered in order")
    for side in (*state.seats.values(), *(disc.side for disc in state.discs)):
        _require(0 <= side < state.sides, f"there is no side {side}")
    _seats_taken([state.turn, *(disc.owner for disc in state.discs if disc.owner)], state)
    _require(len(state.head_start) in (0, state.sides), "its head start is not for every side")
    for done in state.rounds:
        _require(len(done.tally) == len(done.points) == state.sides, "a round does not count every side")
    return state


def _legally_placed(moved: Sequence[Disc], state: State) -> None:
    for disc in moved:
        reach = {"hole": state.board.hole_radius, "board": state.board.surface_radius}.get(
            disc.place, math.inf
        )
        _require(
            disc.r <= reach, f"disc {disc.id} is too far from the centre for its place, the {disc.place}"
        )
        turned = not disc.pose or abs(math.hypot(*disc.pose.quat) - 1) <= 0.01
        _require(turned, f"the quat of disc {disc.id}'s pose does not have length 1")
    fault = misplaced([disc for disc in moved if disc.place == "board"], state.discs_at("board"), state.board)
    _require(not fault, fault)


def misplaced(discs: Iterable[Disc], on_board: Iterable[Disc], board: Board) -> str:
    """Why one of `discs` cannot lie where it is among those on the board, or nothing."""
    slack = 0.1  # physics leaves touching discs a hair inside each other
    checked = {disc.id for disc in discs}
    lying = list(on_board)
    flat = [disc for disc in lying if not disc.pose]
    for disc in (disc for disc in lying if disc.pose and disc.id in checked):
        # Earlier releases could leave a leaner a little inside its prop, and such positions were saved.
        if depth_in_posts(disc, board) > board.disc_edge / 2:
            return f"disc {disc.id} overlaps a post"
        for other in lying:
            if other is not disc and depth(disc, other, board) > board.disc_edge:
                return f"discs {disc.id} and {other.id} overlap"
    for disc in (disc for disc in flat if disc.id in checked):
        if disc.r > board.surface_radius:
            return f"disc {disc.id} is off the board: at most {board.surface_radius} mm from the centre"
        reach = board.disc_radius + board.post_radius
        if any(math.dist((disc.x, disc.y), post) < reach - slack for post in board.posts):
            return f"disc {disc.id} overlaps a post: their centres must be {reach:g} mm apart"
    for one, other in combinations(flat, 2):
        apart = math.dist((one.x, one.y), (other.x, other.y))
        if checked & {one.id, other.id} and apart < 2 * board.disc_radius - slack:
            return f"discs {one.id} and {other.id} overlap: centres must be {2 * board.disc_radius} mm apart"
    return ""
