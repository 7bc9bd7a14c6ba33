"""This module holds the whole position of a game as one frozen value, which can be saved as JSON."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from operator import add
from typing import Annotated, Final, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc, Place

Scalar = bool | int | float | str | None
Note = Scalar | tuple[Scalar, ...]
_Note = TypeVar("_Note", bound=Note)

MAX_EXTRA_POSTS: Final = 16


class Options(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`Options` is the base of a variant's rules. Its fields are TOML options, and its methods are hooks.

    Subclass it with `frozen=True, kw_only=True`. A field is a bool, a number, text, a Literal, or a tuple or
    a Struct of those. `Annotated[int, Meta(ge=1, le=9, description="…")]` gives it a range and help.
    """


class ShotRules(Options, frozen=True, kw_only=True):
    """`ShotRules` is the base of a game that offers the house rules of an ordinary shot.

    Those are `line_call`, `centre_rule`, `foul_removes` and `ring_values`. Pass the game to `deal` to put
    them in force.
    """

    line_call: Annotated[
        Literal["outline", "base"],
        Meta(
            title="What touches a line",
            extra={"labels": ("any part", "only the base")},
            description="What touches a line: the disc as seen from above, or only its flat base.",
        ),
    ] = "outline"
    centre_rule: Annotated[
        Literal["finish", "enter", "off"],
        Meta(
            title="With nothing to hit",
            extra={"labels": ("stay at the centre", "reach the centre", "anything goes")},
            description="With nothing to hit: must a disc stop at the inner line, just reach it, or neither?",
        ),
    ] = "finish"
    foul_removes: Annotated[
        Literal["involved", "shot-disc"],
        Meta(
            title="A foul costs",
            extra={"labels": ("all that you moved", "the shot disc")},
            description="What a foul costs: every own disc that the shot moved, or the shot disc alone.",
        ),
    ] = "involved"
    ring_values: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=100)], ...],
        Meta(
            title="What the rings count",
            min_length=4,
            max_length=4,
            extra={
                "labels": (
                    "Value of the hole",
                    "Value of the inner ring",
                    "Value of the middle ring",
                    "Value of the outer ring",
                )
            },
            description="What a disc counts in the hole, and in the inner, middle and outer rings.",
        ),
    ] = (20, 15, 10, 5)


class Round(msgspec.Struct, frozen=True):
    """A `Round` is a finished round. By side, it has the `tally` that was counted and the `points` earned."""

    tally: tuple[int, ...]
    points: tuple[int, ...]


class State(msgspec.Struct, frozen=True):
    """A `State` is a game's position. Never change one: each `with_` method returns a new state.

    `seats` maps each occupied seat to its side, in playing order, and `sides` is how many sides there are.
    `discs` are by id. `turn` is the seat that shoots next. `rules` are the house rules of a shot, and
    `rounds` the finished rounds. `notes` hold whatever else a variant must remember: numbers, text, bools,
    None, or flat tuples of those. `board` is the one that the game is played on, and `head_start` any points
    that each side began with. `posts` has the centres of any extra posts, which stand beside the board's own.

    >>> state = deal({"south": 0, "north": 1}, [6, 6]).with_round((55, 25), (30, 0))
    >>> state.round, state.score, state.leader
    (2, (30, 0), 0)
    >>> state.with_notes(wave=2).note("wave", 1)
    2
    """

    seats: dict[str, int]
    sides: int
    discs: tuple[Disc, ...]
    turn: str
    rules: ShotRules = ShotRules()
    rounds: tuple[Round, ...] = ()
    notes: dict[str, Note] = {}
    board: Board = BOARD
    head_start: tuple[int, ...] = ()
    posts: tuple[Point, ...] = ()

    @property
    def all_posts(self) -> tuple[Point, ...]:
        """Return the centres of all the posts: the board's own, and then the extra ones."""
        return self.board.posts + self.posts

    @property
    def round(self) -> int:
        """Return the number of the round in play, from 1."""
        return len(self.rounds) + 1

    @property
    def score(self) -> tuple[int, ...]:
        """Return each side's points: its head start plus its points from the finished rounds."""
        score = self.head_start or (0,) * self.sides
        for finished in self.rounds:
            score = tuple(map(add, score, finished.points))
        return tuple(score)

    @property
    def leader(self) -> int | None:
        """Return the side with the highest score, or None while the lead is shared."""
        score = self.score
        return score.index(max(score)) if score.count(max(score)) == 1 else None

    def discs_at(self, place: Place, side: int | None = None) -> tuple[Disc, ...]:
        """Return the discs in `place` (such as "hand" or "board"): all, or only those of `side`."""
        return tuple(
            [disc for disc in self.discs if disc.place == place and (side is None or disc.side == side)]
        )

    def note(self, key: str, default: _Note) -> _Note:
        """Return the value that the rules stored in this state under `key`, or `default` if none."""
        return self.notes.get(key, default)  # type: ignore[return-value]

    def with_notes(self, **notes: Note) -> "State":
        """Return a copy of this state with these named values stored in it, for the rules' own use.

        A value replaces any earlier one of that name.
        """
        return replace(self, notes={**self.notes, **notes})

    def with_discs(self, changed: Iterable[Disc]) -> "State":
        """Return this state with the `changed` discs in place of those with the same ids."""
        discs = list(self.discs)
        for disc in changed:
            discs[disc.id] = disc
        return replace(self, discs=tuple(discs))

    def with_posts(self, posts: Iterable[Point]) -> "State":
        """Return this state with extra posts at those points, in place of any that it had."""
        return replace(self, posts=tuple((x, y) for x, y in posts))

    def with_turn(self, seat: str) -> "State":
        """Return this state with `seat` to shoot."""
        return replace(self, turn=seat)

    def with_round(self, tally: Sequence[int], points: Sequence[int]) -> "State":
        """Return this state with one more finished round, which had that `tally` and those `points`."""
        return replace(self, rounds=(*self.rounds, Round(tuple(tally), tuple(points))))


def deal(seats: Mapping[str, int], counts: Sequence[int], rules: ShotRules | None = None) -> State:
    """Return a first state, with `counts[side]` discs in each side's hand and the first seat to shoot.

    `seats` maps each seat to its side. Discs are numbered from side 0's. Pass a game that is built on
    `ShotRules` as `rules`, to put its house rules in force.

    >>> [disc.side for disc in deal({"south": 0, "north": 1}, [1, 2]).discs]
    [0, 1, 1]
    """
    sides = [side for side, count in enumerate(counts) for _ in range(count)]
    return State(
        seats=dict(seats),
        sides=len(counts),
        discs=tuple(Disc(number, side) for number, side in enumerate(sides)),
        turn=next(iter(seats)),
        rules=_shot_rules_of(rules or ShotRules()),
    )


def _shot_rules_of(game: ShotRules) -> ShotRules:
    """Return the part of a game's options that a state can save: the house rules of a shot.

    A game that declares a `ring_values` of its own gives it its own meaning, so that one is left out.
    """
    values = {name: getattr(game, name) for name in ShotRules.__struct_fields__}
    for base in type(game).__mro__:
        if base is not ShotRules and "ring_values" in (*vars(base), *inspect.get_annotations(base)):
            values.pop("ring_values", None)
    return ShotRules(**values)
