"""This module reviews a game: it finds the shots that cost a person most, and says why."""

from collections.abc import Collection, Iterable, Sequence
from typing import Final, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.play.loop import mover_of, seats_asked
from crokinole.play.record import Entry, Record
from crokinole.play.shooting import Flick, preview_motion
from crokinole.players.chances import RoundChances, WinChances
from crokinole.players.coach import Hint, assess_shot, find_hint, position_for_coaching
from crokinole.players.evaluation import Evaluator
from crokinole.players.position import Position
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Pick, Shoot, ShotOutcome, Step

SOUND: Final = 0.5  # the least share of valid tries in a shot that is worth trying
_MISTAKES_SHOWN: Final = 3
_SHOTS_REVIEWED: Final = 6  # how many shots of a game are searched
_NOISE: Final = 1.0  # tally points; about the error in the mean of a shot's tries
_GOOD_ENOUGH: Final = 4.0  # tally points, by which a good shot may fall short of the best
_CHANCE_NOISE: Final = 0.02  # a smaller change in the round's chances is not told from none
_LEAST_MARGIN: Final = 1.0  # in the game's points; the least cost of a shot that changed no chances


class Mistake(msgspec.Struct, frozen=True):
    """A `Mistake` is the shot at one `step` of a record, which did worse than the coach's `better` one.

    `after` holds the player's chances once the shot was played, and `better` has those from before it. `cost`
    is the fall in the lead that they could expect: in the game's own points if `in_points` is true, and
    otherwise in those of `weigh_position`. `meant` is the shot that they lined up, tried in their own hand.
    `fault` is "stroke" if that was a sound shot which they mistimed, and otherwise "choice". `meant_fouls`
    says whether it is a foul even when it is struck perfectly.
    """

    step: int
    cost: float
    better: Hint
    fault: Literal["choice", "stroke"] = "choice"
    meant: Hint | None = None
    after: RoundChances | None = None
    in_points: bool = True
    meant_fouls: bool = False

    @property
    def was_nearly_best(self) -> bool:
        """Return whether the shot that was meant is about as good as the better one."""
        return bool(self.meant and self.better.value - self.meant.value <= _GOOD_ENOUGH)

    @property
    def chance_lost(self) -> float:
        """Return the fall in the round's chances, a tie counting as half a win, or 0 if there was none."""
        if not (self.better.chances and self.after):
            return 0.0
        fall = self.better.chances.worth - self.after.worth
        return fall if fall >= _CHANCE_NOISE else 0.0


class PlayedShot(NamedTuple):
    """A `PlayedShot` is one shot of a record, with the position that it was played from.

    `following` is the position of the round's next shot, if there is one.
    """

    step: int
    position: Position
    entry: Entry
    following: Position | None


def position_at(record: Record, referee: Referee, step: int) -> Position | None:
    """Return the position of the shot that is due after so many steps of a record, or None if none is.

    Every player has their own hand, so for a person it is the position that the coach searches.
    """
    state = record.before(step)
    if step < len(record.entries):
        asked, seat = record.entries[step].asked, mover_of(record.entries[step], record)
    else:
        asked = record.over or referee.next_step(state)
        seat = next(iter(seats_asked(asked)), None)
    if not (isinstance(asked, Shoot) and seat):
        return None
    return position_in_own_hand(record, state, asked, seat)


def position_in_own_hand(record: Record, state: State, step: Step, seat: str) -> Position:
    """Return the position in which the chances of `seat` are judged: a computer's go by its own level."""
    if seat in record.people:
        return position_for_coaching(record, state, step, seat)
    position = Position.from_record(record, state, step, seat, use_form=True)
    hand = replace(position.level, simulates_replies=False, style=None)
    return replace(position, levels={**position.levels, seat: hand})


def position_chances(referee: Referee, position: Position, side: int) -> RoundChances | None:
    """Return the chances of `side` in a position, which are those of the coach's best shot there."""
    chances = find_hint(referee, position).chances
    return chances.for_other_side() if chances and side != position.side else chances


def shots_played_by(record: Record, referee: Referee, seats: Collection[str]) -> list[PlayedShot]:
    """Return every shot of a record that was played, in time, from one of these seats."""
    shots = []
    for step, entry in enumerate(record.entries):
        outcome = entry.outcome
        if isinstance(outcome, ShotOutcome) and outcome.seat in seats and not outcome.forfeited:
            position = position_for_coaching(record, record.before(step), entry.asked, outcome.seat)
            later = (
                position_at(record, referee, after) for after in range(step + 1, len(record.entries) + 1)
            )
            following = next(filter(None, later), None)
            if following and len(following.state.rounds) > len(position.state.rounds):
                following = None
            shots.append(PlayedShot(step, position, entry, following))
    return shots


def shots_to_review(referee: Referee, shots: Sequence[PlayedShot]) -> list[PlayedShot]:
    """Return the few shots that seem, with no search, to have cost most."""

    def likely_cost(played: PlayedShot) -> tuple[float, float]:
        before, after = played.position.state, played.entry.state
        chances, points = (
            WinChances(referee, played.position),
            Evaluator(referee, played.position).expected_points,
        )
        fall = (
            chances.chances_in(before).worth - chances.chances_in(after).worth if chances.can_forecast else 0
        )
        return fall if fall >= _CHANCE_NOISE else 0.0, points(before) - points(after)

    return sorted(shots, key=likely_cost, reverse=True)[:_SHOTS_REVIEWED]


def find_mistake(referee: Referee, played: PlayedShot) -> Mistake | None:
    """Return what a shot cost and why, or None if it did as well as the best shot would on average."""
    position, entry, outcome = played.position, played.entry, played.entry.outcome
    assert isinstance(outcome, ShotOutcome)
    better, evaluator = find_hint(referee, position), Evaluator(referee, position)
    cost = better.points - evaluator.expected_points(entry.state)
    played_value = evaluator.evaluate(entry.state).value
    # Giving up points to make sure of the game is no mistake.
    if cost <= 0 or better.value - played_value <= _NOISE:
        return None
    in_points = referee.weigh(position.state, position.side) is None
    after = _chances_after(referee, played) if better.chances else None
    mistake = Mistake(played.step, cost, better, after=after, in_points=in_points)
    if better.chances and after and not mistake.chance_lost:
        bought_chances = after.worth - better.chances.worth >= _CHANCE_NOISE
        if bought_chances or cost < _LEAST_MARGIN:
            return None
    flick = Flick(Pick(outcome.seat, outcome.disc), entry.stroke.meant if entry.stroke else outcome.shot)
    meant = assess_shot(referee, position, flick)
    mistake = replace(mistake, meant=meant, meant_fouls=_fouls_when_perfect(referee, position, flick))
    is_sound = meant.valid >= SOUND and not mistake.meant_fouls
    stroke_cost_more = flick.shot != outcome.shot and meant.value - played_value > better.value - meant.value
    return replace(mistake, fault="stroke") if is_sound and stroke_cost_more else mistake


def costliest_mistakes(mistakes: Iterable[Mistake | None]) -> list[Mistake]:
    """Return the three mistakes that cost most, the costliest first, leaving out each None.

    They are ranked by the chances that they lost, and those that lost none by their `cost`.
    """
    ranked = sorted(
        filter(None, mistakes), key=lambda mistake: (-mistake.chance_lost, -mistake.cost, mistake.step)
    )
    return ranked[:_MISTAKES_SHOWN]


def _fouls_when_perfect(referee: Referee, position: Position, flick: Flick) -> bool:
    """Return whether a shot is a foul when it is struck with no error."""
    motion = preview_motion(position.state, flick, position.physics)
    return not referee.judge(
        position.state, ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, motion)
    ).valid


def _chances_after(referee: Referee, played: PlayedShot) -> RoundChances | None:
    """Return the player's chances once a shot was played: those of the next position, or else the result."""
    if played.following:
        return position_chances(referee, played.following, played.position.side)
    return WinChances(referee, played.position).chances_in(played.entry.state)
