"""A computer's move in a match."""

from random import Random

from crokinole.limits import Limits
from crokinole.match import Flick, Match, Move
from crokinole.players.levels import Level
from crokinole.players.novice import plain_shot
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.players.worth import Appraiser
from crokinole.referee import Referee
from crokinole.shots import Shot, start_point
from crokinole.steps import Choose, Chosen, Shoot, Step


def seats_asked(step: Step) -> tuple[str, ...]:
    """The seats that may answer this step: none, where the game moves on by itself."""
    if isinstance(step, Shoot):
        return tuple(dict.fromkeys(pick.seat for pick in step.picks))
    return step.seats if isinstance(step, Choose) else ()


def computer_move(match: Match, seat: str) -> Move:
    """What the computer at `seat` does with the step that is due, its hand's error included."""
    return move_in(
        match.referee, Position.of(match.record, match.state, match.step, seat), match.luck("hand")
    )


def move_in(referee: Referee, position: Position, luck: Random) -> Move:
    """The luck is for the hand alone, once the mind is made up."""
    state, step, seat, hand = position.state, position.step, position.seat, position.hand
    if not isinstance(step, Shoot):
        return _choice(referee, position, step) if hand.budget and isinstance(step, Choose) else 0
    if hand.budget:
        meant = Search(referee, position).best(hand.budget)
    else:
        meant = plain_shot(referee, state, step, position.physics)
    limits = referee.limits(state, seat, start_point(seat, meant.shot.along, meant.shot.depth))
    return Flick(meant.pick, by_hand(meant.shot, hand, limits, luck))


def _choice(referee: Referee, position: Position, step: Choose) -> int:
    """The answer that leads to the best position; of equals, the first."""
    appraiser = Appraiser(referee, position)
    answers = [Chosen(step.label, index, choice) for index, choice in enumerate(step.choices)]
    return max(answers, key=lambda it: appraiser.worth(referee.imagine(position.state, it)).value).index


def by_hand(shot: Shot, level: Level, limits: Limits, luck: Random) -> Shot:
    """The shot as a hand of that level really plays it."""
    return level.slip(shot, limits, luck.gauss(0, 1), luck.gauss(0, 1))


def play_out(match: Match) -> None:
    """Play a match between computers to its end."""
    while not match.record.over:
        asked = seats_asked(match.step)
        match.play(computer_move(match, asked[0]) if asked else None)
