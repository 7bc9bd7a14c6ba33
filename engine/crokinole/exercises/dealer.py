"""This module knows the turns of a game's round, by playing it through with shots that touch nothing."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Final, NamedTuple, cast

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset, game_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import first_state, make_options, referee_for
from crokinole.errors import PluginError
from crokinole.play.game import MAX_STEPS_WITHOUT_A_SHOT
from crokinole.play.shooting import Flick, forfeited_outcome
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.round_play import RoundPlay
from crokinole.shots import SEATS, Shot
from crokinole.state import Note, State
from crokinole.steps import Choose, Chosen, Outcome, Proceed, Proceeded, Roll, Rolled, Shoot

# The notes in which `RoundPlay` and `HouseRules` keep the order of play.
TURN_NOTES: Final[tuple[str, ...]] = ("starter", "first", "place", "choosing")
_LOTS: Final = 16  # enough draws to give every seat the start

Holder = tuple[int, str | None]  # a side, and the partner who alone may shoot the disc


class Turn(NamedTuple):
    """A `Turn` is one moment of a round: the `seat` to shoot, the `hammer` who shoots last, and the hands."""

    seat: str
    hammer: str
    left: tuple[int, ...]  # by side
    hands: Counter[Holder]
    notes: dict[str, Note]


class Dealer:
    """A `Dealer` knows how one game is dealt to a number of players, and every turn that its round has."""

    def __init__(self, preset: Preset, registry: PluginRegistry, players: int) -> None:
        """Deal the game. Raise BadInput if it does not take that many players."""
        self.referee = referee_for(preset, registry)
        self._game, self._players, self._board = game_of(preset, registry), players, preset.board
        self.opening = self._dealt(0)
        options = make_options(self._game, preset.options)
        # Only a game in ordinary rounds has discs left, a hammer and a score that can be set.
        self.round_play = options if isinstance(options, RoundPlay) else None

    @cached_property
    def turns(self) -> list[Turn]:
        """Return every turn that a round can have, whoever starts it, in the order of play."""
        turns: list[Turn] = []
        for start in self._starts():
            states = list(self._played_through(start))
            turns += [_turn_of(state, states[-1].turn) for state in states]
        return turns

    def turn_of(self, state: State) -> Turn:
        """Return the turn that a state is at. A shot must be due in it."""
        return _turn_of(state, [state, *self._played_through(state)][-1].turn)

    def can_play(self, state: State, step: Shoot, onwards: bool) -> bool:
        """Return whether the rules can rule on the shot of `step`, and if `onwards`, on the rest."""
        try:
            if onwards:
                state = [state, *self._played_through(state)][-1]
                step = cast(Shoot, self.referee.next_step(state))
            after = self.referee.apply(
                state, forfeited_outcome(state, Flick(step.picks[0], Shot(speed=1)), 0)
            )
            if onwards:
                self.at_next_shot(after)
        except PluginError:
            return False
        return True

    def is_in_a_round(self, state: State) -> bool:
        """Return whether a shot of an ordinary round is due in `state`, and not one of a tie-break."""
        return bool(
            self.round_play and isinstance(step := self.referee.next_step(state), Shoot) and step.counted
        )

    def at_next_shot(self, state: State) -> State | None:
        """Return the state in which the next shot is due, or None if the game ends first.

        On the way, a question gets its first answer, and dice that were not drawn show their first faces.
        """
        for _ in range(MAX_STEPS_WITHOUT_A_SHOT):
            outcome: Outcome
            match step := self.referee.next_step(state):
                case Shoot():
                    return state
                case Proceed():
                    outcome = Proceeded(step.label)
                case Roll():
                    outcome = Rolled(step.label, step.faces or (0,) * len(step.dice))
                case Choose():
                    outcome = Chosen(step.label, 0, step.choices[0])
                case _:
                    break
            state = self.referee.apply(state, outcome)
        return None

    def with_notes_for_a_shot(self, state: State) -> State:
        """Return `state` with the notes that its rules make before a shot, as when a round is prepared."""
        prepared = self.at_next_shot(state)
        return replace(state, notes=prepared.notes) if prepared else state

    def _dealt(self, lot: int) -> State:
        """Return the game's first state for one draw of the lot."""
        return first_state(self._game, self.referee, self._players, Random(lot), self._board)

    def _starts(self) -> list[State]:
        """Return a state at the first shot for each way in which a round can start."""
        starts: dict[object, State] = {}
        for lot in range(_LOTS):
            dealt = self._dealt(lot)
            states = [dealt]
            if isinstance(step := self.referee.next_step(dealt), Choose):
                answers = (Chosen(step.label, *answer) for answer in enumerate(step.choices))
                states = [self.referee.apply(dealt, answer) for answer in answers]
            for state in states:
                key = (state.turn, *map(state.notes.get, TURN_NOTES))
                if key not in starts and (start := self.at_next_shot(state)):
                    starts[key] = start
            if len(starts) == len(dealt.seats) == dealt.sides:
                break  # each has had the start, and only partners have more ways to begin
        return sorted(starts.values(), key=lambda state: SEATS.index(state.turn))

    def _played_through(self, state: State) -> Iterator[State]:
        """Yield each state of the round from `state` in which a shot is due, if every disc is given up."""
        for _ in range(MAX_DISCS):
            if not isinstance(step := self.referee.next_step_unchecked(state), Shoot):
                return
            yield state
            given_up = forfeited_outcome(state, Flick(step.picks[0], Shot(speed=1)), 0)
            after = self.referee.apply_unchecked(state, given_up)
            if not after.discs_at("hand") or not (following := self.at_next_shot(after)):
                return
            if following.round != state.round:
                return
            state = following


def _turn_of(state: State, hammer: str) -> Turn:
    """Return the turn that `state` is at, in a round whose last shot is by `hammer`."""
    hands = Counter((disc.side, disc.owner) for disc in state.discs_at("hand"))
    notes = {key: state.notes[key] for key in TURN_NOTES if key in state.notes}
    return Turn(state.turn, hammer, count_at(state, "hand"), hands, notes)


def count_at(state: State, *places: str) -> tuple[int, ...]:
    """Return how many discs each side has in those places."""
    counts = Counter(disc.side for disc in state.discs if disc.place in places)
    return tuple(counts[side] for side in range(state.sides))
