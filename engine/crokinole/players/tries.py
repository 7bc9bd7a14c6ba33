"""This module reads what each try of a shot did, and says what the shot usually does."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Final, Literal, NamedTuple, TypeVar

from crokinole.discs import Disc
from crokinole.look import Marker
from crokinole.players.chances import RoundChances, WinChances
from crokinole.players.evaluation import Evaluator
from crokinole.players.made_up_boards import apply_automatic_steps
from crokinole.players.position import Position
from crokinole.players.sampling import Sample
from crokinole.rules.effects import first_struck, shot_effects, stayed_near_target
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import involved, opposing
from crokinole.rules.placement import disc_centred_at
from crokinole.rules.referee import Referee
from crokinole.rules.rings import ring_of
from crokinole.state import State
from crokinole.steps import Over, ShotOutcome

_Fact = TypeVar("_Fact", bound=Hashable)

Struck = Literal["nothing", "post", "opposing", "own", "neutral"]
Fate = Literal["board", "hole", "off", "lifted"]
AtMarker = Literal["", "stops on", "pushes on", "pushes nearer"]
Figures = Mapping[tuple[int, str], int | str]
"""`Figures` are those on the score cards, by side and label. The big figure of a card has the label ""."""

EXACT_TRIES: Final = 100  # of a shot that the quick estimate of physics gets wrong
_USUAL: Final = 0.5
_PROMISED: Final = 0.35  # the least chance at which words may promise a 20 or a double
# A share must pass its mark by this many standard errors, so that other tries bear the words out.
_MARGIN: Final = 2.2


class Try(NamedTuple):
    """A `Try` holds the facts about one try of a shot that the coach's words may mention."""

    valid: bool
    rule: str  # that a foul broke
    first: Struck  # what the shot disc met first
    struck: frozenset[Struck]  # the kinds of disc in the chain of hits
    taken_out: tuple[int, ...]  # the side of each opposing disc that was knocked out of play
    twenty: bool  # whether the side sank one, with any of its discs
    ending: Fate  # of the shot disc; "lifted" if it stopped in play and the rules then took it away
    comes_back: bool  # whether the shot disc is in hand again
    worth: int  # what the shot disc counts afterwards
    stuck: bool  # whether it stopped near the disc that it struck
    hidden: bool  # from opponents who have a shot left
    at_marker: AtMarker
    ours_left: int  # on the board
    nearest_of_ours: float  # mm from the centre, or 0 if there is none
    theirs_left: int
    is_centre_clear: bool  # whether no disc is left in or near the inner ring
    wins_game: bool
    tally: tuple[int, ...]
    figures: Figures  # empty unless the game has its own cards


class TryWorth(NamedTuple):
    """A `TryWorth` says how good the state after one try is for the side that shot."""

    value: float  # by what the game rewards
    lead: float  # expected at the end of the round
    points: float  # expected from the round
    chances: RoundChances | None


class TryReader:
    """A `TryReader` reads the facts of tries that are all played from one position."""

    def __init__(self, referee: Referee, position: Position) -> None:
        self._referee, self._before, self._side = referee, position.state, position.side
        self._targets = opposing(position.state, position.side)
        self._has_own_cards = referee.has_own_cards(position.state)
        # A marker around a disc only labels it, and an arrow or an alarm warns. None is a place to reach.
        self._spots = [
            marker
            for marker in referee.markers(position.state)
            if not (marker.start or marker.alarm or disc_centred_at(marker.at, position.state))
        ]

    def read(self, outcome: ShotOutcome, after: State) -> Try:
        """Return the facts of the try that had this `outcome`, and led to the state `after`."""
        referee, before, rest = self._referee, self._before, outcome.motion.rest
        ruling = referee.judge(before, outcome)
        effects, first = shot_effects(before, outcome, ruling, after), first_struck(outcome)
        struck = [before.discs[disc] for disc in involved(outcome) if disc != outcome.disc]
        knocked_out = [rest[disc] for disc in self._targets if self._is_out(rest[disc], outcome)]
        shot_disc, on_board = after.discs[outcome.disc], after.discs_at("board")
        is_same_round = after.round == before.round
        are_shots_to_come = any(disc.side != self._side for disc in after.discs_at("hand"))
        _, next_step = apply_automatic_steps(referee, after, len(before.rounds))
        ours = [disc.r for disc in on_board if disc.side == self._side]
        near = before.board.fifteen_line + before.board.disc_radius
        return Try(
            valid=ruling.valid,
            rule=ruling.rule,
            first=self._kind_of(before.discs[first]) if isinstance(first, int) else _post_or_nothing(first),
            struck=frozenset(map(self._kind_of, struck)),
            taken_out=tuple(sorted(disc.side for disc in knocked_out if disc.id != outcome.disc)),
            twenty=ruling.valid and effects.twenties(self._side) > 0,
            ending=self._ending(outcome, after, outcome.disc in ruling.removed),
            comes_back=is_same_round and shot_disc.place == "hand",
            worth=referee.value(after, shot_disc) if shot_disc.place in ("board", "bowl") else 0,
            stuck=stayed_near_target(before, outcome),
            hidden=are_shots_to_come and is_hidden(after, shot_disc.id),
            at_marker=self._at_marker(outcome, struck),
            ours_left=len(ours),
            nearest_of_ours=min(ours, default=0.0),
            theirs_left=len(opposing(after, self._side)),
            is_centre_clear=all(disc.r > near for disc in on_board),
            wins_game=isinstance(next_step, Over) and next_step.winner == self._side,
            tally=referee.count(after) if is_same_round else after.rounds[len(before.rounds)].tally,
            figures=card_figures(referee, after) if self._has_own_cards else {},
        )

    def _kind_of(self, disc: Disc) -> Struck:
        """Return whose disc this is, as the shooter sees it."""
        if disc.neutral:
            return "neutral"
        return "own" if disc.side == self._side else "opposing"

    def _is_out(self, at_rest: Disc, outcome: ShotOutcome) -> bool:
        """Return whether the shot itself put a disc out of play, whatever the rules did with it then."""
        before = self._before
        return at_rest.id in outcome.motion.left_at or ring_of(at_rest, before.rules, before.board) is None

    def _ending(self, outcome: ShotOutcome, after: State, is_fouled: bool) -> Fate:
        """Return what became of the shot disc."""
        at_rest = outcome.motion.rest[outcome.disc]
        if is_fouled or self._is_out(at_rest, outcome):
            return "off"
        if at_rest.place == "hole":
            return "hole"
        return "board" if after.discs[outcome.disc].place == "board" else "lifted"

    def _at_marker(self, outcome: ShotOutcome, struck: Sequence[Disc]) -> AtMarker:
        """Return what a shot that moved the `struck` discs did about the spots that the game has marked."""
        if not self._spots:
            return ""
        rest = outcome.motion.rest
        gaps = [(self._gap(disc), self._gap(rest[disc.id])) for disc in struck if disc.side != self._side]
        if any(after <= 0 < before for before, after in gaps):
            return "pushes on"
        if any(0 < after < before for before, after in gaps):
            return "pushes nearer"
        return "stops on" if not gaps and self._gap(rest[outcome.disc]) <= 0 else ""

    def _gap(self, disc: Disc) -> float:
        """Return how far the middle of `disc` is outside the nearest spot, or infinity off the board."""

        def gap_to(spot: Marker) -> float:
            return math.dist((disc.x, disc.y), spot.at) - (spot.radius or self._before.board.disc_radius)

        return min(map(gap_to, self._spots)) if disc.place == "board" else math.inf


def _post_or_nothing(first: str | None) -> Struck:
    """Return what a shot disc that met no disc first did meet. The rail is out of play, so it is nothing."""
    return "post" if first == "post" else "nothing"


def card_figures(referee: Referee, state: State) -> Figures:
    """Return every figure on the score cards in `state`."""
    return {
        (card.side, label): figure
        for card in referee.cards(state)
        for figure, label in ((card.score, ""), *card.facts)
    }


def read_samples(referee: Referee, position: Position, samples: list[Sample]) -> list[tuple[Try, TryWorth]]:
    """Return the facts and the worth of each sample of a shot from `position`."""
    reader, evaluator = TryReader(referee, position), Evaluator(referee, position)
    forecast = WinChances(referee, position)

    def worth_of(sample: Sample) -> TryWorth:
        chances = forecast.chances_in(sample.after) if forecast.can_forecast else None
        value, lead = sample.evaluation.value, sample.evaluation.lead
        return TryWorth(value, lead, evaluator.expected_points(sample.after), chances)

    return [(reader.read(sample.outcome, sample.after), worth_of(sample)) for sample in samples]


class Tries:
    """A `Tries` is one shot as a player's hand plays it many times, and as it goes when it is `perfect`.

    The perfect shot is the one that is drawn on the board, so nothing is claimed that it would contradict.
    """

    def __init__(self, perfect: Try, tries: Sequence[Try]) -> None:
        self.perfect, self._tries = perfect, tries

    def share(self, happens: Callable[[Try], object]) -> float:
        """Return the share of the tries, from 0 to 1, in which something `happens`."""
        return sum(bool(happens(one)) for one in self._tries) / len(self._tries)

    def mostly(self, happens: Callable[[Try], object]) -> bool:
        """Return whether something `happens` in clearly more than half of the tries."""
        return self._passes(_USUAL, happens)

    def usually(self, happens: Callable[[Try], object]) -> bool:
        """Return whether something `happens` in clearly most of the tries, and in the perfect shot too."""
        return bool(happens(self.perfect)) and self.mostly(happens)

    def promises(self, happens: Callable[[Try], object]) -> bool:
        """Return whether something `happens` in the perfect shot, and often enough to name the shot by it."""
        return bool(happens(self.perfect)) and self._passes(_PROMISED, happens)

    def commonest(self, fact_of: Callable[[Try], _Fact]) -> _Fact:
        """Return the fact that is true of more tries than any other, or else that of the perfect shot."""
        return Counter(map(fact_of, self._tries or [self.perfect])).most_common(1)[0][0]

    @cached_property
    def without_twenty(self) -> "Tries":
        """Return only the tries that sank no 20. There may be none."""
        return Tries(self.perfect, [one for one in self._tries if not one.twenty])

    def _passes(self, mark: float, happens: Callable[[Try], object]) -> bool:
        """Return whether the share of tries in which something `happens` is above `mark` beyond doubt."""
        # Estimated tries are more, but what that gains in precision is left to cover the estimate's faults.
        count = min(len(self._tries), EXACT_TRIES)
        return count > 0 and self.share(happens) >= mark + _MARGIN * math.sqrt(mark * (1 - mark) / count)
