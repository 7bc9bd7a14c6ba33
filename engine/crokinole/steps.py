"""This module defines the steps that the rules can ask for, and the outcome of each."""

import msgspec

from crokinole.look import Die, Marker
from crokinole.messages import Text, join_text, msg
from crokinole.motion import Motion
from crokinole.shots import Shot
from crokinole.state import Scalar

_SHOT_STANDS = msg("The shot stands.")


class Pick(msgspec.Struct, frozen=True):
    """A `Pick` lets `seat` shoot `disc`, wherever it now lies. `cost` tells the player what that gives up.

    `name` is what the player calls this kind of disc, where there are unlike ones to choose from.
    """

    seat: str
    disc: int
    cost: Text = ""
    name: Text = ""


class Shoot(msgspec.Struct, frozen=True, tag=str.lower):
    """A `Shoot` step asks for a shot with any one of `picks`. Its outcome is a `ShotOutcome`.

    With `targets`, one of those discs must be hit; without, the shot is at the centre. `must` replaces the
    usual words for that. Both only guide players and the computer: judging decides. A shot that is not
    `counted`, as in a tie-break, is left out of the game's 20s and of the players' figures.
    """

    picks: tuple[Pick, ...]
    targets: tuple[int, ...] = ()
    must: Text = ""
    counted: bool = True


class Roll(msgspec.Struct, frozen=True, tag=str.lower):
    """A `Roll` step rolls the `dice` and shows `text`. Its outcome is a `Rolled` with the same `label`.

    `faces` fixes the result, as an index for each die, where it was drawn beforehand. `markers` are shown on
    the board from the roll until its discs have moved.
    """

    label: str
    dice: tuple[Die, ...]
    faces: tuple[int, ...] = ()
    text: Text = ""
    markers: tuple[Marker, ...] = ()


class Choice(msgspec.Struct, frozen=True):
    """A `Choice` is one answer to a question, in the words `text`. Clicking its `disc` also gives it.

    If it is about a `seat`, that player's name goes before it.
    """

    text: Text
    disc: int | None = None
    seat: str | None = None


class Choose(msgspec.Struct, frozen=True, tag=str.lower):
    """A `Choose` step asks one of `seats` to answer `question` with one of `choices`.

    Its outcome is a `Chosen` with the same `label`. Put the best answer first: a novice simply takes it.
    """

    label: str
    seats: tuple[str, ...]
    question: Text
    choices: tuple[Choice, ...]


class Proceed(msgspec.Struct, frozen=True, tag=str.lower):
    """A `Proceed` step shows `text` and moves the game on, with no move from a player.

    Its outcome is a `Proceeded` with the same `label`. If it ends rounds that were never played out, set
    `counted` to False: their tallies are then not shown.
    """

    label: str
    text: Text = ""
    counted: bool = True


class Challenge(msgspec.Struct, frozen=True):
    """A `Challenge` says how to play this very game again, and how well it went this time.

    `code` is what a player copies for a friend, and `options` bring the same game back. Best results are
    ordered by `rank`: higher is better, first figure first. `summary` is the rank in words.
    """

    code: str
    options: dict[str, Scalar]
    rank: tuple[int, ...]
    summary: Text


class Over(msgspec.Struct, frozen=True, tag=str.lower):
    """An `Over` step ends the game. `winner` is a side, or None for a draw.

    `text` replaces the usual words for the result. With a `challenge`, it is kept among the best results.
    """

    winner: int | None
    text: Text = ""
    challenge: Challenge | None = None


Step = Shoot | Roll | Choose | Proceed | Over
"""What `next_step` may answer."""


class ShotOutcome(msgspec.Struct, frozen=True, tag="shot"):
    """A `ShotOutcome` says that `seat` played `shot` with `disc`, and that `motion` came of it.

    `aim_error` is the degrees that a `Limit` added to the aim. `took` is the seconds that a person spent at
    the line, or None if nobody timed it. A shot is `forfeited` if that was longer than a `Limit` allows: its
    disc goes straight to the gutter, and nothing else moves.
    """

    seat: str
    disc: int
    shot: Shot
    motion: Motion
    aim_error: float = 0.0
    took: float | None = None
    forfeited: bool = False

    @property
    def label(self) -> str:
        """Return "shot", so that every kind of outcome can be told by its label."""
        return "shot"


class Rolled(msgspec.Struct, frozen=True, tag="rolled"):
    """A `Rolled` is the outcome of the `Roll` with that `label`. `faces` has each die's face, as an index."""

    label: str
    faces: tuple[int, ...]


class Chosen(msgspec.Struct, frozen=True, tag="chosen"):
    """A `Chosen` is the outcome of the `Choose` with that `label`: the `choice` made, and its `index`."""

    label: str
    index: int
    choice: Choice


class Proceeded(msgspec.Struct, frozen=True, tag="proceeded"):
    """A `Proceeded` is the outcome of the `Proceed` with that `label`, for `apply_outcome` to carry out."""

    label: str


Outcome = ShotOutcome | Rolled | Chosen | Proceeded
"""What `apply_outcome` is given. Each has the `label` of its step."""


class Ruling(msgspec.Struct, frozen=True):
    """A `Ruling` is the verdict on a shot: whether it was `valid`, and the `reason`, in a player's words.

    `removed` has the ids of the discs that it sends to the gutter. A foul names the `rule` that was broken:
    the standard ones are "hit", "centre" and "time". If several were, `fouls` has a ruling for each.

    >>> both = Ruling(False, "Short.", (3,), "centre").plus(Ruling(False, "It spun.", (3,), "spin"))
    >>> both.broken, both.waive("centre").reason
    (('centre', 'spin'), 'It spun.')
    """

    valid: bool
    reason: Text
    removed: tuple[int, ...] = ()
    rule: str = ""
    fouls: "tuple[Ruling, ...]" = ()

    @property
    def broken(self) -> tuple[str, ...]:
        """Return the names of all the rules that the shot broke."""
        return tuple(foul.rule for foul in self._single_fouls())

    def plus(self, foul: "Ruling") -> "Ruling":
        """Return this ruling with another `foul` called as well."""
        return self if foul.valid else _combine_fouls((*self._single_fouls(), *foul._single_fouls()))

    def waive(self, rule: str, reason: str = _SHOT_STANDS) -> "Ruling":
        """Return this ruling without its foul against `rule`.

        If no other foul is left, the shot is valid for that `reason`.
        """
        if rule not in self.broken:
            return self
        left = tuple(foul for foul in self._single_fouls() if foul.rule != rule)
        return _combine_fouls(left) if left else Ruling(True, reason)

    def _single_fouls(self) -> "tuple[Ruling, ...]":
        """Return a separate ruling for each foul in this ruling. A valid shot has none."""
        if self.valid:
            return ()
        return self.fouls or (self,)


def _combine_fouls(fouls: tuple[Ruling, ...]) -> Ruling:
    """Return one ruling that gives the reasons of all the `fouls`, and removes all of their discs."""
    if len(fouls) == 1:
        return fouls[0]
    removed = tuple(sorted({disc for foul in fouls for disc in foul.removed}))
    reason = join_text(" ", dict.fromkeys(foul.reason for foul in fouls))
    return Ruling(False, reason, removed, fouls[0].rule, fouls)
