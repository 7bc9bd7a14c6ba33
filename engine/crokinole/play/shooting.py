"""The one way in which a shot is played, judged, applied and written down."""

from functools import partial
from random import Random

import msgspec
from msgspec.structs import replace

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.errors import Refused
from crokinole.motion import Motion, Physics, Simulator
from crokinole.physics import simulate
from crokinole.play.record import Entry
from crokinole.play.stroke import PlayedStroke
from crokinole.play.tracks import packed, unpacked
from crokinole.rules.judging import lay_flat
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, launch, start_point
from crokinole.state import State
from crokinole.steps import Pick, Shoot, ShotOutcome


class Flick(msgspec.Struct, frozen=True):
    """A player's answer to `Shoot`."""

    pick: Pick
    shot: Shot
    stroke: PlayedStroke | None = None  # of a person
    took: float | None = None  # and the seconds that they spent at the line


def take_shot(
    referee: Referee,
    state: State,
    step: Shoot,
    flick: Flick,
    physics: Physics,
    luck: Random,
    trace: bool = False,
    simulator: Simulator | None = None,
) -> Entry:
    """Play a shot to rest, with whatever error the rules add to it, and rule on it. May raise Refused."""
    pick, shot = flick.pick, flick.shot
    if not any((pick.seat, pick.disc) == (it.seat, it.disc) for it in step.picks):
        raise Refused("That disc may not be shot now.")
    start = start_point(pick.seat, shot.along, shot.depth, state.board)
    limits = referee.limits(state, pick.seat, start)
    if flick.took is not None and flick.took > limits.seconds:
        outcome = ShotOutcome(
            pick.seat, pick.disc, shot, unshot(state, pick, start), 0.0, limits.seconds, True
        )
    elif reason := referee.refusal(state, pick, shot):
        raise Refused(reason)
    else:
        error = luck.gauss(0, spread) if (spread := limits.error(shot.aim)) else 0.0
        play = simulator or partial(simulate, board=state.board)
        launched = launch(pick.seat, pick.disc, shot, state.board, error)
        motion = play(lifted_to(start, state, pick.disc), launched, physics, trace)
        # On the grid from the start, so that a file gives back exactly the game that was played.
        motion = replace(motion, tracks={disc: unpacked(packed(it)) for disc, it in motion.tracks.items()})
        outcome = ShotOutcome(pick.seat, pick.disc, shot, motion, error, flick.took)
    ruling = referee.judge(state, outcome)
    return Entry(step, outcome, referee.apply(state, outcome), ruling, flick.stroke)


def preview(state: State, flick: Flick, physics: Physics, simulator: Simulator | None = None) -> Motion:
    """The traced motion of a shot that is played with no error at all."""
    launched = launch(flick.pick.seat, flick.pick.disc, flick.shot, state.board)
    play = simulator or partial(simulate, board=state.board)
    return play(lifted_to((launched.x, launched.y), state, launched.disc), launched, physics, True)


def unshot(state: State, pick: Pick, start: Point) -> Motion:
    """The motion of a disc that is given up: it is put in the gutter, and nothing else moves."""
    rest = list(lifted_to(start, state, pick.disc))
    rest[pick.disc] = rest[pick.disc].set_down(*start).moved_to("gutter")
    return Motion(tuple(rest), 0.0, left_at={pick.disc: 0.0}, nearest={pick.disc: rest[pick.disc].r})


def lifted_to(start: Point, state: State, disc: int) -> tuple[Disc, ...]:
    """The discs as a shot finds them. Lifting one off the board lays flat whatever rested on it."""
    lifted = state.discs[disc]
    if lifted.place != "board":
        return state.discs
    return lay_flat(state.with_discs([lifted.set_down(*start)]), [lifted]).discs
