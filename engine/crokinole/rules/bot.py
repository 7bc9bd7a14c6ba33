"""This module has `Bot`, in which a plugin describes a computer player, and all that a bot is given."""

from collections.abc import Callable
from random import Random
from typing import Any, Final, Literal

import msgspec

from crokinole.look import Marker
from crokinole.motion import Motion
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Choose, Ruling, Shoot

BotHand = Literal["novice", "club", "expert", "champion"]

MOVE_SECONDS: Final = 20.0  # that a bot may take over one move, with the shots that it tries
MAX_REHEARSALS: Final = 200  # in one call


class Idea(msgspec.Struct, frozen=True):
    """An `Idea` is a `shot` with the id of the `disc` to shoot, or with None for the step's first pick."""

    shot: Shot
    disc: int | None = None


class Trial(msgspec.Struct, frozen=True):
    """A `Trial` is what came of a shot that a bot tried.

    `motion` is what physics made of it, and `ruling` the game's verdict. `state` has the discs as that ruling
    leaves them. `value` is how good the result is for the bot's side by this game's rules, roughly in points
    of the tally.
    """

    value: float
    ruling: Ruling
    motion: Motion
    state: State


class Turn:
    """A `Turn` is all that a bot knows when its move is due, with the means to try moves.

    `state` is the position, without its notes, and `step` is the `Shoot` or `Choose` to answer. The bot sits
    at `seat`, and plays for `side`. `markers` are those that a person would see on the board. `lot` is a
    random generator that the position alone has seeded. Wherever an `Idea` is wanted, a `Shot` will do.
    """

    def __init__(
        self,
        state: State,
        step: Shoot | Choose,
        seat: str,
        markers: tuple[Marker, ...],
        ask: Callable[..., Any],
    ) -> None:
        """Make a turn whose questions go to `ask`, which takes a method's name and then its arguments."""
        self.state, self.step, self.seat, self.markers, self._ask = state, step, seat, markers, ask
        self.side = state.seats[seat]
        self.lot = Random(repr((seat, state.discs, state.rounds)))

    def ideas(self) -> list[Idea]:
        """Return the shots that a club player would think of here, its own choice first. All are allowed."""
        return list(self._ask("ideas"))

    def refusal(self, idea: Idea | Shot) -> str:
        """Return why the rules do not allow `idea`, or "" if they do."""
        return str(self._ask("refusal", plain_idea(idea)))

    def try_shot(self, idea: Idea | Shot) -> Trial:
        """Return what `idea` does if it is played perfectly. Raise ValueError if it is not allowed."""
        trial: Trial = self._ask("try_shot", plain_idea(idea))
        return trial

    def rehearse(self, idea: Idea | Shot, times: int = 8) -> list[Trial]:
        """Return what `idea` does so many `times`, with errors that are typical of the bot's hand.

        Every idea meets the same errors, and the real shot meets others. Raise ValueError as `try_shot` does.
        """
        if not (isinstance(times, int) and 1 <= times <= MAX_REHEARSALS):
            raise ValueError(f"times must be a whole number from 1 to {MAX_REHEARSALS}, not {times!r:.60}")
        return list(self._ask("rehearse", plain_idea(idea), int(times)))

    def weigh_choice(self, index: int) -> float:
        """Return how good the choice with that `index` is for the bot's side, like a trial's `value`."""
        return float(self._ask("weigh_choice", plain_index(index)))


class Bot(msgspec.Struct, frozen=True, kw_only=True):
    """A `Bot` is a computer player, as a plugin's `crokinole_bots` hook returns it.

    `api` is the API version that it was written for: write the number, do not import it. `name` is typed in
    commands and club files ("my-bot"), and `title` is shown. `shoot` is given a `Turn`, and returns an `Idea`
    or a `Shot`. `choose` is given one too, and returns the index of a choice; without it, the bot chooses as
    a club player does. `summary` is a sentence on how it plays. `figure` is the carving that stands for it.
    `hand` names the level whose errors are added to its shots. `games` are the names of the games that it
    plays, or none for all.
    """

    api: int
    name: str
    title: str
    shoot: Callable[[Turn], Idea | Shot]
    choose: Callable[[Turn], int] | None = None
    summary: str = ""
    figure: str = "robot"
    hand: BotHand = "club"
    games: tuple[str, ...] = ()

    def plays(self, game: str) -> bool:
        """Return whether the bot plays the `game` of that name."""
        return not self.games or game in self.games


def plain_idea(given: object) -> Idea:
    """Return a bot's idea or shot as an `Idea` of plain numbers. May raise TypeError or ValueError."""
    idea = Idea(given) if isinstance(given, Shot) else given
    if not (isinstance(idea, Idea) and isinstance(idea.shot, Shot)):
        raise TypeError(f"{given!r:.80} is not a Shot, or an Idea with a Shot")
    shot = Shot(**{name: float(getattr(idea.shot, name)) for name in Shot.__struct_fields__})
    return Idea(shot, None if idea.disc is None else plain_index(idea.disc))


def plain_index(given: object) -> int:
    """Return a disc's id or a choice's index as a plain int. Raise TypeError if it is no whole number."""
    if isinstance(given, bool) or not isinstance(given, int):
        raise TypeError(f"{given!r:.80} is not a whole number")
    return int(given)
