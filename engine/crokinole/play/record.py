"""This module defines the record of a game: its rules, and each step's outcome with the state it led to."""

import os
from datetime import datetime
from random import Random
from typing import Annotated, Final

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import RequiredPlugin
from crokinole.messages import Text
from crokinole.play.stroke import Aids, Hand, PlayedStroke
from crokinole.rules.bot import BotHand
from crokinole.rules.effects import Effects, shot_effects
from crokinole.state import State
from crokinole.steps import Challenge, Outcome, Over, Proceed, Ruling, Shoot, ShotOutcome, Step

HUMAN: Final = "human"
SEED_LIMIT: Final = 10**9  # a seed that is drawn at random is below this


def new_id() -> str:
    """Return a random id of 16 hexadecimal digits, for a game, a match, a night or a person."""
    return os.urandom(8).hex()


def now() -> datetime:
    """Return the local time to the second, with its zone."""
    return datetime.now().astimezone().replace(microsecond=0)


class SeatedBot(msgspec.Struct, frozen=True):
    """A `SeatedBot` is what is stored of a bot, so that its games can be shown without its plugin."""

    title: Text
    plugin: RequiredPlugin
    figure: str
    hand: BotHand


class Player(msgspec.Struct, frozen=True):
    """A `Player` is the person, the computer level or the bot at one seat."""

    level: str = HUMAN  # or a computer's level, or a bot's name
    name: Text = ""  # as it was when the game was played; a computer's title may be a message
    # Of a person, as they now stand. Each stroke notes the hand and aids that it was played with.
    hand: Hand | None = None
    aids: Aids | None = None
    form: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None  # the share of their strokes that are true
    person: str = ""  # the id of a person with a name, which stays the same when they are renamed
    colour: str = ""  # the id of the colour that was chosen for their discs, if not the game's own
    bot: SeatedBot | None = None
    # The step from which the built-in player with the bot's hand has played in its place.
    stand_in_from: Annotated[int, msgspec.Meta(ge=0)] | None = None
    portrait: str = ""  # a person's animal, for a home that cannot look it up
    elsewhere: bool = False  # they played in another home

    def __post_init__(self) -> None:
        if (self.bot and self.level == HUMAN) or (self.stand_in_from is not None and not self.bot):
            raise ValueError("a person is no bot, and only a bot has a stand-in")

    @property
    def is_bot_playing(self) -> bool:
        """Return whether this player is a bot that makes its own moves, with no stand-in."""
        return bool(self.bot) and self.stand_in_from is None

    def going_on_from(self, step: int) -> "Player":
        """Return this player for a game that has gone back to `step`, from which any stand-in then plays."""
        return replace(self, stand_in_from=step) if (self.stand_in_from or 0) > step else self

    def brought_home(self) -> "Player":
        """Return who plays this seat in a game that goes on in this home alone. A guest replaces a friend."""
        return Player(colour=self.colour) if self.is_friend else replace(self, elsewhere=False)

    @property
    def is_person_here(self) -> bool:
        """Return whether this player is a person of this home, with a name or without."""
        return self.level == HUMAN and not self.elsewhere

    @property
    def is_friend(self) -> bool:
        """Return whether this player is a person of another home."""
        return self.level == HUMAN and self.elsewhere

    @property
    def is_named_person(self) -> bool:
        """Return whether this player is a person of this home who gave a name.

        A friend is not, since their name stands for nobody in this home's lists.
        """
        return self.is_person_here and bool(self.name.strip())


class Entry(msgspec.Struct, frozen=True):
    """An `Entry` is one step of a game: what was asked, what came of it, and the state after."""

    asked: Step
    outcome: Outcome
    state: State
    ruling: Ruling | None = None
    stroke: PlayedStroke | None = None

    @property
    def counted(self) -> bool:
        """Return whether this step's shot, or the tallies of rounds that it ended, go on the scorecard."""
        return not isinstance(self.asked, Proceed | Shoot) or self.asked.counted

    def effects(self, before: State) -> Effects:
        """Return what this step's shot, taken from `before`, sank and removed: nothing, if it was no shot."""
        if isinstance(self.outcome, ShotOutcome) and self.ruling:
            return shot_effects(before, self.outcome, self.ruling, self.state)
        return Effects((), (), ())


class Fork(msgspec.Struct, frozen=True):
    """A `Fork` says that a game's first `steps` were played in the game whose id is `game`."""

    game: str
    steps: Annotated[int, msgspec.Meta(ge=0)]


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    """A `Result` is how a game ended. Its figures are by side."""

    score: tuple[int, ...]
    twenties: tuple[int, ...]
    winner: int | None
    resigned: bool = False


class Match(msgspec.Struct, frozen=True):
    """A `Match` is the series that a game is part of, with the results of its `earlier` games."""

    id: str
    best_of: Annotated[int, msgspec.Meta(ge=1, le=9)]
    earlier: tuple[Result, ...] = ()


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """A `Record` is a game as it has been played so far, or to its end."""

    id: str
    started: datetime
    forked_from: Fork | None = None
    match: Match | None = None
    night: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{0,16}$")] = ""  # the id of its club night
    preset: Preset
    seed: int  # 0 if several homes played, since each drew its luck from a secret of its own
    players: dict[str, Player]  # by seat
    start: State
    entries: tuple[Entry, ...] = ()
    over: Over | None = None
    resigned: str | None = None  # the seat of the player who ended the game by giving it up
    helped: bool = False  # a hint or an undo was used

    def before(self, step: int) -> State:
        """Return the state in which step number `step`, from 0, was due."""
        return self.entries[step - 1].state if step else self.start

    @property
    def people(self) -> list[str]:
        """Return the seats that people play, and not the computer."""
        return [seat for seat, player in self.players.items() if player.level == HUMAN]

    @property
    def people_here(self) -> list[str]:
        """Return the seats that people play in this home, and not elsewhere."""
        return [seat for seat, player in self.players.items() if player.is_person_here]

    @property
    def seats_here(self) -> list[str]:
        """Return the seats that people or computers play in this home. A game that was watched has none."""
        return [seat for seat, player in self.players.items() if not player.elsewhere]

    @property
    def is_distant(self) -> bool:
        """Return whether any seat is played in another home."""
        return any(player.elsewhere for player in self.players.values())

    @property
    def viewing_seat(self) -> str:
        """Return the seat from which this home looks at the game: its own, and a person's if it can."""
        return next(iter(self.people_here or self.seats_here or self.people), "south")

    @property
    def won(self) -> bool:
        """Return whether the game is over, and every person of this home is on the side that won."""
        sides = {self.start.seats[seat] for seat in self.people_here}
        return bool(self.over and sides == {self.over.winner})

    @property
    def own_steps(self) -> range:
        """Return the range of step numbers played in this game, less any inherited from an earlier game."""
        return range(self.forked_from.steps if self.forked_from else 0, len(self.entries))

    def forked(self, steps: int) -> "Record":
        """Return the record of a new game that goes on from after so many steps of this one."""
        source = self._brought_home() if self.is_distant else self
        return replace(
            source,
            id=new_id(),
            started=now(),
            forked_from=Fork(self.id, steps),
            match=None,
            night="",
            players={seat: player.going_on_from(steps) for seat, player in source.players.items()},
            entries=source.entries[:steps],
            over=None,
            resigned=None,
            # Whoever goes back has seen what is to come, so the result counts as helped.
            helped=source.helped or steps < len(self.entries),
        )

    def _brought_home(self) -> "Record":
        """Return this game of several homes as one for this home alone, with a seed and nobody elsewhere.

        How the friends timed their shots is left out. Their shots stand, so the result counts as helped.
        """
        entries = [
            replace(entry, stroke=None)
            if isinstance(entry.outcome, ShotOutcome) and self.players[entry.outcome.seat].elsewhere
            else entry
            for entry in self.entries
        ]
        players = {seat: player.brought_home() for seat, player in self.players.items()}
        seed = Random().randrange(SEED_LIMIT)
        return replace(self, seed=seed, players=players, entries=tuple(entries), helped=True)

    def as_challenge(self, challenge: Challenge) -> Preset:
        """Return the game's preset with the challenge's options merged in, to set up the same game again."""
        return replace(self.preset, options={**self.preset.options, **challenge.options})

    @property
    def state(self) -> State:
        """Return the state after the last step that was played."""
        return self.before(len(self.entries))

    @property
    def states_and_outcomes(self) -> tuple[tuple[State, ...], tuple[Outcome, ...]]:
        """Return every state of the game from its first, and the outcome of each step between them."""
        states = (self.start, *(entry.state for entry in self.entries))
        return states, tuple(entry.outcome for entry in self.entries)
