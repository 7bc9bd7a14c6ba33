"""This module checks what hooks answer, so that a plugin's mistake is caught where it is made.

Each check returns the answer in the form that the engine uses, or raises TypeError or ValueError. The error's
text is technical detail for the plugin's author, and is not translated.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Final, TypeVar

import msgspec
from msgspec.structs import replace

from crokinole.board import BOARD, Board
from crokinole.discs import MASS_RANGE, NO_SIDE, RADIUS_RANGE, Disc
from crokinole.files.codec import decode_json, encode_json
from crokinole.limits import BOUNDED, Eye, Limit, Limits
from crokinole.look import Card, Feat, Look, Moment, Trophy
from crokinole.messages import Message, Text
from crokinole.rules.placement import placement_fault, post_fault
from crokinole.shots import SEATS
from crokinole.state import MAX_EXTRA_POSTS, Note, State
from crokinole.steps import Choose, Outcome, Over, Proceed, Roll, Ruling, Shoot, ShotOutcome, Step

MAX_DISCS: Final = 48
MAX_SIDES: Final = 4
MAX_MAGNITUDE: Final = 100_000  # past any real length in mm, or time in seconds
# A plugin's own numbers may be anything, and the rest have checks of their own.
_UNBOUNDED_FIELDS: Final = frozenset(
    {"notes", "options", "modifiers", "seed", "discs", "rest", "tracks", "took", "board"}
)

_Type = TypeVar("_Type")


def _require(condition: object, fault: str) -> None:
    """Raise ValueError with the text `fault` unless `condition` is true."""
    if not condition:
        raise ValueError(fault)


def instance_of(kind: type[_Type], answer: object) -> _Type:
    """Return `answer` if it is a `kind`, and otherwise raise TypeError."""
    if not isinstance(answer, kind):
        name = "str" if kind is Text else kind.__name__
        raise TypeError(f"it gave {answer!r:.60}, not a {name}")
    return answer


def _check_saveable(kind: type[_Type], answer: object) -> _Type:
    """Return a hook's `answer` as it would be after saving as JSON and loading.

    Raise TypeError if it is not a `kind`, or ValueError if a field has the wrong type.
    """
    try:
        return _copy_through_json(instance_of(kind, answer), kind)
    except msgspec.ValidationError as error:
        name = "str" if kind is Text else kind.__name__
        raise ValueError(f"its {name} cannot be saved: {error}") from error


def _copy_through_json(value: object, kind: type[_Type]) -> _Type:
    """Return `value` written as JSON and read back as a `kind`. Raise ValidationError if it is not one.

    A message stays a message in a field whose type is `Text`. Anywhere else, such as in a note or a label, it
    becomes its English text, since a plugin may use a message wherever it may use a `str`.
    """
    messages: dict[str, str] = {}

    def write_english(unsupported: object) -> str:
        if not isinstance(unsupported, Message):
            raise TypeError(f"Encoding objects of type {type(unsupported).__name__} is unsupported")
        messages[unsupported] = unsupported
        return str(unsupported)

    def read_text(_: type, text: object) -> str:
        if not isinstance(text, str):
            raise TypeError(f"Expected `str`, got `{type(text).__name__}`")
        message = messages.get(text, text)
        if isinstance(message, Message) and message.arguments:
            # An argument such as nan would make the record unreadable.
            return decode_json(encode_json(message), Text)
        return message

    written = msgspec.json.encode(value, enc_hook=write_english)
    return msgspec.json.decode(written, type=kind, dec_hook=read_text)


def check_magnitudes(value: _Type, name: str = "number") -> _Type:
    """Return `value` if no number in it is too large to draw, play or add up. Otherwise raise ValueError."""
    if isinstance(value, float | int):
        _require(
            abs(value) <= (MAX_MAGNITUDE if isinstance(value, float) else 2**64),
            f"its {name} is far too large",
        )
    elif isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            if field not in _UNBOUNDED_FIELDS:
                check_magnitudes(getattr(value, field), field)
    elif isinstance(value, tuple | list | dict):
        for element in value.values() if isinstance(value, dict) else value:
            check_magnitudes(element, name)
    return value


def check_and_join(kind: type[_Type], lists: list[Any]) -> list[_Type]:
    """Return the lists that the variants gave for a hook, joined into one with the game's first.

    Raise an error unless each element is a `kind` that can be saved and has no huge number.
    """
    has_string = any(isinstance(answers, str) for answers in instance_of(list, lists))
    _require(not has_string, "it gave a string, not a list")
    return [
        check_magnitudes(_check_saveable(kind, answer)) for answers in reversed(lists) for answer in answers
    ]


def check_report_fields(tables: list[Any]) -> dict[str, Note]:
    """Return every variant's answer to the `report_fields` hook, merged into one dict.

    Raise an error if a value is not of a simple type that a state's notes can hold.
    """
    return _copy_through_json(_merge_tables(tables), dict[str, Note])


def check_reasons(tables: list[Any]) -> dict[str, str]:
    """Return every variant's answer to the `overridden_options` hook, merged into one dict.

    Raise an error if the reason why an option has no effect is not text.
    """
    return _copy_through_json(_merge_tables(tables), dict[str, Text])


def _merge_tables(tables: list[Any]) -> dict[Any, Any]:
    """Return the variants' dicts merged into one, in which a later modifier's value wins."""
    return {key: value for table in reversed(instance_of(list, tables)) for key, value in dict(table).items()}


def check_cards(answer: Any, state: State) -> list[Card]:
    """Return the answer to the `score_cards` hook as a list.

    Raise an error unless it is at most four cards, each for a side of this game.
    """
    checked = check_and_join(Card, [instance_of(list, list(answer) if isinstance(answer, tuple) else answer)])
    _require(len(checked) <= MAX_SIDES, f"it gave {len(checked)} cards; the most is {MAX_SIDES}")
    for card in checked:
        _require(0 <= card.side < state.sides, f"there is no side {card.side}")
    # A card's figures may be numbers, which rules out the type `Text`, so its messages are put back here.
    return [
        Card(card.side, given.score, tuple((figure, word) for figure, word in given.facts))
        for card, given in zip(checked, answer, strict=True)
    ]


def check_limits(answers: list[Any]) -> Limits:
    """Return the variants' answers to the `limit_shot` hook, combined as `Limits`.

    Raise an error unless each is a `Limit` of finite numbers.
    """
    for limit in instance_of(list, answers):
        ranges = [getattr(instance_of(Limit, limit), name) for name in ("allowed", "easy", *BOUNDED)]
        numbers = (*(end for ends in ranges for end in ends), limit.wobble, limit.seconds or 0)
        well_formed = all(len(ends) == 2 for ends in ranges) and all(map(math.isfinite, numbers))
        _require(well_formed, "its Limit is not made of numbers")
        eye = () if limit.eye is None else (instance_of(Eye, limit.eye).lean, limit.eye.back)
        _require(all(map(math.isfinite, eye)), "its Eye is not made of numbers")
        instance_of(str, limit.reason)
    return Limits(tuple(answers))


def check_ruling(answer: object, state: State) -> Ruling:
    """Return the `answer` of the `judge_shot` hook.

    Raise an error unless it is a `Ruling` that can be saved and removes only discs that exist.
    """
    checked = _check_saveable(Ruling, answer)
    _check_discs_exist([disc for part in (checked, *checked.fouls) for disc in part.removed], state)
    return checked


def check_tally(answer: Any, state: State) -> tuple[int, ...]:
    """Return the answer to the `count_board` hook as a tuple.

    Raise an error unless it has a whole number for each side.
    """
    _require(answer is not None, "it gave None, not a tally")
    counted = msgspec.convert(answer, tuple[int, ...])
    _require(len(counted) == state.sides, f"it counted {len(counted)} sides of {state.sides}")
    return counted


def check_weight(answer: Any) -> float | None:
    """Return the answer to the `weigh_position` hook. Raise an error unless it is a finite number or None."""
    if answer is None:
        return None
    _require(math.isfinite(answer), f"it gave {answer}, not a finite number")
    return float(answer)


def check_look(answer: object, state: State) -> Look:
    """Return the answer to the `dress_table` hook, which sets the game's colours and lighting.

    Raise an error unless it is a `Look` that covers every side and names only real seats.
    """
    checked = check_magnitudes(_check_saveable(Look, answer))
    _require(len(checked.sides) >= state.sides, f"it dresses {len(checked.sides)} sides of {state.sides}")
    for owner in checked.owners:
        _require(owner in SEATS, f"its owners has {owner!r}, which is none of {', '.join(SEATS)}")
    return checked


def check_moments(lists: list[Any], state: State) -> list[Moment]:
    """Return the announcements that the variants gave for the `narrate` hook, as one list.

    Raise an error if one is not a `Moment`, or names a seat where nobody sits.
    """
    checked = check_and_join(Moment, lists)
    _check_seats_taken([moment.seat for moment in checked if moment.seat], state)
    return checked


def check_feats(lists: list[Any], trophies: Sequence[Trophy], states: Sequence[State]) -> list[Feat]:
    """Return a variant's answer to the `find_feats` hook, for a game that went through these `states`.

    Raise an error unless each is a `Feat` of one of its `trophies`, at a step and by seats of that game.
    """
    checked, names = check_and_join(Feat, lists), {trophy.name for trophy in trophies}
    for feat in checked:
        _require(feat.trophy in names, f"its list_trophies has no {feat.trophy!r}")
        _require(0 <= feat.step < len(states) - 1, f"the game has no step {feat.step}")
        _check_seats_taken(feat.seats, states[0])
    return checked


def check_step(answer: object, state: State) -> Step:
    """Return the `answer` of the `next_step` hook.

    Raise an error unless it is a step that can be saved, and its seats, discs and dice fit `state`.
    """
    match answer:
        case Shoot():
            shoot = _check_saveable(Shoot, answer)
            _require(shoot.picks, "a shot is due, but nobody has a disc to shoot")
            _check_seats_taken([pick.seat for pick in shoot.picks], state)
            _check_discs_exist([*shoot.targets, *(pick.disc for pick in shoot.picks)], state)
            return shoot
        case Roll():
            roll = check_magnitudes(_check_saveable(Roll, answer))
            _require(
                roll.dice and all(die.faces for die in roll.dice), "it rolls no dice, or one with no faces"
            )
            fits = [0 <= face < len(die.faces) for die, face in zip(roll.dice, roll.faces, strict=False)]
            _require(len(roll.faces) in (0, len(roll.dice)) and all(fits), "its faces are not on its dice")
            return roll
        case Choose():
            choose = _check_saveable(Choose, answer)
            _require(choose.seats and choose.choices, "it asks nobody, or offers no choice")
            _check_seats_taken(
                [*choose.seats, *(choice.seat for choice in choose.choices if choice.seat)], state
            )
            _check_discs_exist([choice.disc for choice in choose.choices if choice.disc is not None], state)
            return choose
        case Proceed():
            return _check_saveable(Proceed, answer)
        case Over():
            over = _check_saveable(Over, answer)
            _require(over.winner in (None, *range(state.sides)), f"the winner, {over.winner}, is not a side")
            return over
    raise TypeError(f"it gave {answer!r:.60}, not a Shoot, Roll, Choose, Proceed or Over")


def _check_seats_taken(seats: Iterable[str], state: State) -> None:
    """Raise ValueError if nobody sits at one of `seats`."""
    for seat in seats:
        _require(seat in state.seats, f"nobody sits at {seat!r}")


def _check_discs_exist(discs: Iterable[int], state: State) -> None:
    """Raise ValueError if one of `discs` is not the id of a disc in `state`."""
    for disc in discs:
        _require(0 <= disc < len(state.discs), f"there is no disc {disc}")


def check_first_state(answer: object, seats: tuple[str, ...], board: Board) -> State:
    """Return the answer to the `new_game` hook, put on `board`.

    Raise an error unless it is a legal position with these `seats`.
    """
    state = _with_game_board(_check_state(answer), board)
    _require(tuple(state.seats) == seats, f"its seats are not {', '.join(seats)}")
    _require(not (fault := post_fault(state.posts, state)), fault)
    _check_placement(state.discs, state)
    return state


def check_next_state(answer: object, before: State, outcome: Outcome) -> State:
    """Return the answer to the `apply_outcome` hook.

    Raise an error unless it is a legal position with the same seats, sides and number of discs as `before`.
    """
    state = _with_game_board(_check_state(answer), before.board)
    _require(
        len(state.discs) == len(before.discs), f"it made {len(before.discs)} discs into {len(state.discs)}"
    )
    _require((state.seats, state.sides) == (before.seats, before.sides), "it changed the seats or the sides")
    lying = outcome.motion.rest if isinstance(outcome, ShotOutcome) else before.discs
    moved = [
        disc
        for disc, was in zip(state.discs, lying, strict=True)
        if (disc.place, disc.x, disc.y, disc.pose, disc.radius)
        != (was.place, was.x, was.y, was.pose, was.radius)
    ]
    new_posts = [post for post in state.posts if post not in before.posts]
    _require(not (fault := post_fault(new_posts, state)), fault)
    _check_placement(moved, state)
    return state


def _check_state(answer: object) -> State:
    """Return a hook's `answer` if it is a state that can be saved and whose parts agree."""
    state = _check_saveable(State, answer)
    # Saving turns a radius that is not a finite number into None, which would pass for the standard one.
    for disc in instance_of(State, answer).discs:
        if disc.radius is not None:
            _check_kind(disc)
    return check_consistent(state)


def _with_game_board(state: State, board: Board) -> State:
    """Return `state` on the game's `board`. Raise ValueError if a hook gave it another board.

    A state that is made afresh, as by `deal`, has the standard board, which is not counted as a change.
    """
    _require(
        state.board in (board, BOARD),
        "it changed state.board, which stays as the players chose it. A preset can name another board",
    )
    return replace(state, board=board)


def check_consistent(state: State) -> State:
    """Return `state` if its sides, seats, discs and rounds agree. Otherwise raise ValueError."""
    _require(1 <= state.sides <= MAX_SIDES, f"it has {state.sides} sides, not 1 to {MAX_SIDES}")
    _require(len(state.discs) <= MAX_DISCS, f"it has {len(state.discs)} discs; the most is {MAX_DISCS}")
    _require(
        all(disc.id == index for index, disc in enumerate(state.discs)), "its discs are not numbered in order"
    )
    for side in (*state.seats.values(), *(disc.side for disc in state.discs if not disc.neutral)):
        hint = "; make such a disc with neutral=True" if side == NO_SIDE else ""
        _require(0 <= side < state.sides, f"there is no side {side}{hint}")
    for disc in state.discs:
        if disc.radius is not None or disc.mass != 1 or disc.neutral:
            _check_kind(disc)
    _require(
        len(state.posts) <= MAX_EXTRA_POSTS,
        f"it has {len(state.posts)} extra posts; the most is {MAX_EXTRA_POSTS}",
    )
    _check_seats_taken([state.turn, *(disc.owner for disc in state.discs if disc.owner)], state)
    _require(len(state.head_start) in (0, state.sides), "its head start is not for every side")
    for done in state.rounds:
        _require(len(done.tally) == len(done.points) == state.sides, "a round does not count every side")
    return state


def _check_kind(disc: Disc) -> None:
    """Raise ValueError if a disc's radius or mass is out of range, or a neutral one is in a side's place."""
    for name, value, (least, most) in (
        ("radius", disc.radius, RADIUS_RANGE),
        ("mass", disc.mass, MASS_RANGE),
    ):
        _require(
            value is None or least <= value <= most,
            f"the {name} of disc {disc.id} must be from {least:g} to {most:g}, not {value}",
        )
    _require(
        not (disc.neutral and disc.place in ("hand", "bowl")),
        f"disc {disc.id} is neutral, so it has no {disc.place} to be in; keep it in the gutter",
    )


def _check_placement(moved: Sequence[Disc], state: State) -> None:
    """Raise ValueError if one of the `moved` discs cannot lie where `state` has it."""
    reaches = {"hole": state.board.hole_radius, "board": state.board.surface_radius}
    for disc in moved:
        reach = reaches.get(disc.place, math.inf)
        _require(
            disc.r <= reach, f"disc {disc.id} is too far from the centre for its place, the {disc.place}"
        )
        fits = disc.place != "hole" or state.board.fits_hole(disc.radius_on(state.board))
        _require(fits, f"disc {disc.id} is too big for the hole")
        is_rotation = not disc.pose or abs(math.hypot(*disc.pose.quat) - 1) <= 0.01
        _require(is_rotation, f"the quat of disc {disc.id}'s pose does not have length 1")
    fault = placement_fault(
        [disc for disc in moved if disc.place == "board"], state.discs_at("board"), state.board, state.posts
    )
    _require(not fault, fault)
