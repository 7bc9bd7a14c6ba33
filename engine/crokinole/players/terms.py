"""This module finds out from the rules which of crokinole's usual terms are true of a game and a position."""

from functools import cached_property

from crokinole.errors import PluginError
from crokinole.physics.geometry import twenty_speed
from crokinole.play.shooting import Flick, forfeited_outcome, preview_motion
from crokinole.players.counting import adds_up_discs, counts_twenties
from crokinole.players.made_up_boards import Ending, board_with_values, score_boards
from crokinole.players.position import Position
from crokinole.players.round_value import points_gained
from crokinole.players.tries import Figures, card_figures
from crokinole.rules.referee import Referee
from crokinole.rules.rings import HOLE, STANDARD_VALUES, goes_by_number
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Over, Pick, Shoot, ShotOutcome


class Terms:
    """A `Terms` says what the coach may take for granted when it speaks of one position."""

    def __init__(self, referee: Referee, position: Position) -> None:
        self.referee, self.state, self.side = referee, position.state, position.side
        assert isinstance(position.step, Shoot)
        self._picks, self._physics = position.step.picks, position.physics
        self.open_twenty_speed = twenty_speed(position.physics, position.state.board.outer_line)
        self.tally = referee.count(position.state)
        self.has_own_cards = referee.has_own_cards(position.state)

    @cached_property
    def is_ordinary(self) -> bool:
        """Return whether rounds are won by adding up discs, every side has players, and the cards say so."""
        return (
            self._adds_up
            and not self.has_own_cards
            and self.referee.weigh(self.state, self.side) is None
            and self.state.sides == len(set(self.state.seats.values()))
            and bool(self._endings)
        )

    @property
    def has_true_tally(self) -> bool:
        """Return whether the referee's count is the one by which the game is scored."""
        return self._adds_up or self.referee.has_hook("count_board")

    @cached_property
    def counts_twenty(self) -> bool:
        """Return whether the game gives or takes anything for a disc in the hole."""
        return counts_twenties(self.referee, self.state, self.side)

    @cached_property
    def says_twenty(self) -> bool:
        """Return whether a disc in the hole is called a 20, because that is what it counts."""
        if not (self.counts_twenty and goes_by_number(HOLE, self.state.rules)):
            return False
        sunk = (self.state.discs[pick.disc].moved_to("bowl") for pick in self._picks)
        counts_twenty = any(self.referee.value(self.state, disc) == STANDARD_VALUES[HOLE] for disc in sunk)
        return counts_twenty and not self.referee.has_hook("count_board")

    @property
    def twenty_counts_most(self) -> bool:
        """Return whether no disc on the board can count more than a 20."""
        values = self.state.rules.ring_values
        return self.says_twenty and values[HOLE] == max(values) and not self.referee.has_hook("value_disc")

    @cached_property
    def shots_to_come(self) -> list[int]:
        """Return the side that has each shot of the round after this one, if every disc is given up.

        The list stops where the rules ask for anything but a shot.
        """
        state, pick, sides = self.state, self._picks[0], list[int]()
        for _ in self.state.discs:
            state = self.after_wasting(state, pick)
            step = self.referee.next_step(state)
            if not isinstance(step, Shoot) or state.round != self.state.round:
                break
            pick = step.picks[0]
            sides.append(state.seats[pick.seat])
        return sides

    @cached_property
    def has_bounds(self) -> bool:
        """Return whether the discs now in play are all that can change the count of two sides.

        That is not so where a 20 comes back to be shot again, or where a shot can cost a 20 from before.
        """
        if not (self.is_ordinary and self.state.sides == 2 and self.twenty_counts_most):
            return False
        pick, shot = self._picks[0], Shot(speed=self.open_twenty_speed)
        empty = self.state.with_discs(disc.moved_to("gutter") for disc in self.state.discs_at("board"))
        motion = preview_motion(empty, Flick(pick, shot), self._physics)
        sunk = self.referee.apply_unchecked(empty, ShotOutcome(pick.seat, pick.disc, shot, motion))
        wasted, bowl = self.after_wasting(self.state, pick), set(self.state.discs_at("bowl"))
        return (
            len(self.shots_to_come) == len(self.state.discs_at("hand")) - 1
            and set(sunk.discs_at("bowl")) == bowl | {sunk.discs[pick.disc]}
            and set(wasted.discs_at("bowl")) == bowl
        )

    @property
    def best_lead_without_twenty(self) -> int:
        """Return the side's lead if it sank no more, kept all else in the best ring, and cleared theirs."""
        return self._best_lead(self.side, max(self.state.rules.ring_values[HOLE + 1 :]))

    def is_lost_for(self, side: int) -> bool:
        """Return whether `side` would trail even if it sank every disc that it has in play."""
        return self._best_lead(side, self.state.rules.ring_values[HOLE]) < 0 and self.has_bounds

    def _best_lead(self, side: int, each: int) -> int:
        """Return the lead of `side` if its discs in play came to count `each`, and the other side's none."""
        state = self.state
        in_play = len(state.discs_at("hand", side)) + len(state.discs_at("board", side))
        twenties = len(state.discs_at("bowl", side)) - len(state.discs_at("bowl", 1 - side))
        return twenties * state.rules.ring_values[HOLE] + in_play * each

    @cached_property
    def figures(self) -> Figures:
        """Return the figures on the score cards before the shot."""
        return card_figures(self.referee, self.state)

    def figures_if_wasted(self, pick: Pick) -> Figures:
        """Return the figures on the score cards after a shot with this disc that achieves nothing."""
        return card_figures(self.referee, self.after_wasting(self.state, pick))

    @property
    def pays_for_margin(self) -> bool:
        """Return whether a round that is won by more earns more points."""
        gains = [points_gained(self.state, ending.after, self.side) for ending in self._endings[:2]]
        return bool(gains) and gains[0] > gains[1]

    @property
    def can_end_game(self) -> bool:
        """Return whether the result of this round can end the game."""
        return any(isinstance(ending.step, Over) for ending in self._endings)

    @cached_property
    def _adds_up(self) -> bool:
        """Return whether a side's tally is the sum of its discs' values, and a higher tally earns more."""
        return adds_up_discs(self.referee, self.state, self.side)

    @cached_property
    def _endings(self) -> list[Ending]:
        """Return how the rules score a big win, a narrow win and a big loss, or nothing if they cannot."""
        results = (((20, 15, 15), ()), ((15,), (10,)), ((), (20, 15, 15)))
        boards = (board_with_values(self.state, self.side, *values) for values in results)
        try:
            return score_boards(self.referee, boards)
        except PluginError:
            return []  # no game could reach these boards, so that is no fault of the plugin's

    def after_wasting(self, state: State, pick: Pick) -> State:
        """Return the state after the disc of `pick` is given up, as it is when a shot clock runs out."""
        return self.referee.apply_unchecked(state, forfeited_outcome(state, Flick(pick, Shot(speed=1)), 0.0))
