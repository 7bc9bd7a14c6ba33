"""This module knows the turns of a game's round, by playing it through with shots that touch nothing."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset, game_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import first_state, make_options, referee_for
from crokinole.discs import Disc
from crokinole.play.game import MAX_STEPS_WITHOUT_A_SHOT
from crokinole.play.shooting import Flick, forfeited_outcome
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.round_play import RoundPlay
from crokinole.shots import SEATS, Shot
from crokinole.state import Note, State
from crokinole.steps import Choose, Chosen, Outcome, Proceed, Proceeded, Roll, Rolled, Shoot

# The notes in which `RoundPlay` and `HouseRules` keep the order of play.
TURN_NOTES: Final = ("starter", "first", "place", "choosing")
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


def has_room(state: State, turn: Turn) -> bool:
    """Return whether each side has enough discs off the board and out of its bowl to be at `turn`."""
    return all(
        left <= spare for left, spare in zip(turn.left, count_at(state, "hand", "gutter"), strict=True)
    )


def at_turn(state: State, turn: Turn) -> State:
    """Return `state` at `turn`, with discs moved between the hands and the gutter. There must be room."""
    discs = list(state.discs)

    def held(holder: Holder, *places: str) -> list[Disc]:
        return [disc for disc in discs if (disc.side, disc.owner) == holder and disc.place in places]

    holders = dict.fromkeys((disc.side, disc.owner) for disc in discs if not disc.neutral)
    for holder in holders:
        hand = held(holder, "hand")
        for disc in hand[: max(len(hand) - turn.hands[holder], 0)]:
            discs[disc.id] = disc.moved_to("gutter")
    for holder in holders:
        for _ in range(turn.hands[holder] - len(held(holder, "hand"))):
            side, owner = holder
            lost = held(holder, "gutter") or [d for d in discs if d.side == side and d.place == "gutter"]
            if lost[-1].owner != owner:
                # The partner has a disc to spare, so one of those in play must have been the partner's.
                in_play = held(holder, "board", "bowl")[0]
                discs[in_play.id] = replace(in_play, owner=lost[-1].owner)
            discs[lost[-1].id] = replace(lost[-1], place="hand", x=0.0, y=0.0, owner=owner)
    return replace(state, discs=tuple(discs), turn=turn.seat).with_notes(**turn.notes)


def with_disc_in_play(state: State, wanted: Disc) -> State | None:
    """Return `state` with one of its spare discs put where `wanted` is, or None if its side has none.

    A disc of the same size and mass is taken if there is one, and one from the gutter before one in hand.
    """
    spare = [disc for disc in state.discs if disc.side == wanted.side and disc.place in ("gutter", "hand")]
    if not spare:
        if not wanted.neutral or len(state.discs) == MAX_DISCS:
            return None
        return replace(state, discs=(*state.discs, replace(wanted, id=len(state.discs))))
    kind = (wanted.radius, wanted.mass)
    taken = min(spare, key=lambda disc: ((disc.radius, disc.mass) != kind, disc.place == "hand"))
    return state.with_discs([replace(wanted, id=taken.id, owner=taken.owner)])


def with_twenty(state: State, side: int) -> State | None:
    """Return `state` with one more disc in a side's bowl, or None if it has none left that fits the hole."""
    spare = [*state.discs_at("gutter", side), *state.discs_at("hand", side)]
    fitting = [disc for disc in spare if state.board.fits_hole(disc.radius_on(state.board))]
    return state.with_discs([fitting[0].moved_to("bowl")]) if fitting else None


def renumbered(state: State, order: list[int]) -> State:
    """Return `state` with its discs numbered afresh. `order` has their present ids in the new order."""
    return replace(state, discs=tuple(replace(state.discs[old], id=new) for new, old in enumerate(order)))
