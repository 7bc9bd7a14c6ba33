"""The whole position of a game, as one frozen value that survives JSON."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, TypeVar, cast

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from crokinole.discs import Disc, Place

Scalar = bool | int | float | str | None
Note = Scalar | tuple[Scalar, ...]
_Note = TypeVar("_Note", bound=Note)


class Options(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of a variant's rules: its fields are its TOML options, and its methods its hooks."""


class ShotRules(Options, frozen=True, kw_only=True):
    """The base of a game that offers the house rules of an ordinary shot."""

    line_call: Annotated[
        Literal["outline", "base"],
        Meta(description="What touches a line: the disc as seen from above, or only its flat base."),
    ] = "outline"
    centre_rule: Annotated[
        Literal["finish", "enter"],
        Meta(
            description="With no opposing disc to hit: must a disc finish at the 15 line, or only enter it?"
        ),
    ] = "finish"
    foul_removes: Annotated[
        Literal["involved", "shot-disc"],
        Meta(description="What a foul costs: every own disc that the shot moved, or the shot disc alone."),
    ] = "involved"


class Round(msgspec.Struct, frozen=True):
    """A finished round: what each side counted, and the points that earned it."""

    tally: tuple[int, ...]
    points: tuple[int, ...]


class State(msgspec.Struct, frozen=True):
    """A position. Never change one: every method that sounds like a change returns a new state."""

    seats: dict[str, int]  # the side of each occupied seat, in playing order
    sides: int
    discs: tuple[Disc, ...]  # a disc's id is its index
    turn: str  # the seat that shoots next
    rules: ShotRules = ShotRules()
    rounds: tuple[Round, ...] = ()
    notes: dict[str, Note] = {}  # whatever else a variant must remember

    @property
    def round(self) -> int:
        """The number of the round in play, from 1."""
        return len(self.rounds) + 1

    @property
    def score(self) -> tuple[int, ...]:
        """Each side's points from the finished rounds."""
        return tuple(sum(done.points[side] for done in self.rounds) for side in range(self.sides))

    @property
    def leader(self) -> int | None:
        """The side with the highest score, or None while the lead is shared."""
        score = self.score
        return score.index(max(score)) if score.count(max(score)) == 1 else None

    def discs_at(self, place: Place, side: int | None = None) -> tuple[Disc, ...]:
        """The discs in that place: all of them, or one side's."""
        return tuple(disc for disc in self.discs if disc.place == place and side in (None, disc.side))

    def note(self, key: str, default: _Note) -> _Note:
        """What was noted under `key`, or `default`."""
        return cast(_Note, self.notes.get(key, default))

    def with_notes(self, **notes: Note) -> "State":
        """This state with these notes added or replaced."""
        return replace(self, notes={**self.notes, **notes})

    def with_discs(self, changed: Iterable[Disc]) -> "State":
        """This state with these discs in place of the ones with the same ids."""
        discs = list(self.discs)
        for disc in changed:
            discs[disc.id] = disc
        return replace(self, discs=tuple(discs))

    def with_turn(self, seat: str) -> "State":
        """This state with `seat` to shoot."""
        return replace(self, turn=seat)

    def with_round(self, tally: Sequence[int], points: Sequence[int]) -> "State":
        """This state with one more finished round."""
        return replace(self, rounds=(*self.rounds, Round(tuple(tally), tuple(points))))


def deal(seats: Mapping[str, int], counts: Sequence[int], rules: ShotRules | None = None) -> State:
    """A first state: `counts[side]` discs in each side's hand, and the first seat to shoot."""
    sides = [side for side, count in enumerate(counts) for _ in range(count)]
    rules = rules or ShotRules()
    return State(
        seats=dict(seats),
        sides=len(counts),
        discs=tuple(Disc(number, side) for number, side in enumerate(sides)),
        turn=next(iter(seats)),
        # A game passes itself; the state keeps only the part that it can save.
        rules=ShotRules(**{name: getattr(rules, name) for name in ShotRules.__struct_fields__}),
    )
