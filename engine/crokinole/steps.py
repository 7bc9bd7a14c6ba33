"""What the rules ask for next, and the outcome that the engine hands back for each."""

import msgspec

from crokinole.look import Die
from crokinole.motion import Motion
from crokinole.shots import Shot
from crokinole.state import Scalar


class Pick(msgspec.Struct, frozen=True):
    """`seat` may shoot `disc`, wherever it now lies. `cost` tells the player what that gives up."""

    seat: str
    disc: int
    cost: str = ""


class Shoot(msgspec.Struct, frozen=True, tag=str.lower):
    """A shot is due. With `targets`, one of them must be hit; without, the shot is at the centre."""

    picks: tuple[Pick, ...]
    targets: tuple[int, ...] = ()
    must: str = ""  # what the shot must do, where the usual words for it will not serve


class Roll(msgspec.Struct, frozen=True, tag=str.lower):
    """Dice are rolled. `faces` fixes their result, as indexes, where it was drawn beforehand."""

    label: str
    dice: tuple[Die, ...]
    faces: tuple[int, ...] = ()
    text: str = ""


class Choice(msgspec.Struct, frozen=True):
    """One answer to a question. A player may also give it by clicking `disc`."""

    text: str
    disc: int | None = None


class Choose(msgspec.Struct, frozen=True, tag=str.lower):
    """One of `seats` answers a question. Put the best answer first: a computer may simply take it."""

    label: str
    seats: tuple[str, ...]
    question: str
    choices: tuple[Choice, ...]


class Proceed(msgspec.Struct, frozen=True, tag=str.lower):
    """The game moves on by itself, and shows `text` as it does."""

    label: str
    text: str = ""


class Challenge(msgspec.Struct, frozen=True):
    """How to play this very game again, and how well it went this time."""

    code: str  # what a player copies for a friend
    options: dict[str, Scalar]  # the options that bring the same game back
    rank: tuple[int, ...]  # higher is better, first figure first
    summary: str  # the rank in words


class Over(msgspec.Struct, frozen=True, tag=str.lower):
    """The game has ended. `winner` is a side, or None for a draw."""

    winner: int | None
    text: str = ""
    challenge: Challenge | None = None


Step = Shoot | Roll | Choose | Proceed | Over


class ShotOutcome(msgspec.Struct, frozen=True, tag="shot"):
    """A shot and what physics made of it."""

    seat: str
    disc: int
    shot: Shot
    motion: Motion
    aim_error: float = 0.0

    @property
    def label(self) -> str:
        """Always "shot", so that every outcome can be told by its label."""
        return "shot"


class Rolled(msgspec.Struct, frozen=True, tag="rolled"):
    """The index of the face that came up on each die."""

    label: str
    faces: tuple[int, ...]


class Chosen(msgspec.Struct, frozen=True, tag="chosen"):
    """The answer that was given, and its index."""

    label: str
    index: int
    choice: Choice


class Proceeded(msgspec.Struct, frozen=True, tag="proceeded"):
    """A `Proceed` step is to be carried out."""

    label: str


Outcome = ShotOutcome | Rolled | Chosen | Proceeded


class Ruling(msgspec.Struct, frozen=True):
    """The verdict on a shot: whether it was valid, why, and the discs that it sends to the gutter."""

    valid: bool
    reason: str
    removed: tuple[int, ...] = ()
