"""A computer's move in a match."""

from random import Random

from msgspec.structs import replace

from crokinole.limits import Limits
from crokinole.match import Flick, Match, Move
from crokinole.players.levels import LEVELS, Level
from crokinole.players.novice import plain_shot
from crokinole.shots import MAX_SPEED, Shot, start_point
from crokinole.steps import Choose, Shoot, Step


def seats_asked(step: Step) -> tuple[str, ...]:
    """The seats that may answer this step: none, where the game moves on by itself."""
    if isinstance(step, Shoot):
        return tuple(dict.fromkeys(pick.seat for pick in step.picks))
    return step.seats if isinstance(step, Choose) else ()


def computer_move(match: Match, seat: str) -> Move:
    """What the computer at `seat` does with the step that is due, its hand's error included."""
    step = match.step
    if not isinstance(step, Shoot):
        return 0
    own = replace(step, picks=tuple(pick for pick in step.picks if pick.seat == seat))
    meant = plain_shot(match.referee, match.state, own, match.record.preset.physics)
    limits = match.referee.limits(match.state, seat, start_point(seat, meant.shot.along, meant.shot.depth))
    level = LEVELS[match.record.players[seat].level]
    return Flick(meant.pick, by_hand(meant.shot, level, limits, match.luck("hand")))


def by_hand(shot: Shot, level: Level, limits: Limits, luck: Random) -> Shot:
    """The shot as a hand of that level really plays it."""
    low, high = limits.allowed
    aim = shot.aim + luck.gauss(0, level.aim_error)
    speed = shot.speed * (1 + luck.gauss(0, level.speed_error))
    return replace(shot, aim=min(max(aim, low), high), speed=min(max(speed, 0.05), MAX_SPEED))


def play_out(match: Match) -> None:
    """Play a match between computers to its end."""
    while not match.record.over:
        asked = seats_asked(match.step)
        match.play(computer_move(match, asked[0]) if asked else None)
