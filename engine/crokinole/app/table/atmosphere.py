"""This module shows the mood that a game's look asks for: its nightfall, and its discs that walk."""

import math
from itertools import pairwise
from random import Random
from typing import Final

from msgspec.structs import astuple

from crokinole.app.scene import Placement
from crokinole.app.scene.lights import darkness
from crokinole.app.table.movement import turned, walking_placement
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.look import Lighting
from crokinole.physics.spots import free_spot
from crokinole.shots import polar_point

_DAYLIGHT: Final = Lighting()
_SUNSET: Final = Lighting(lamp="#ffc088", window="#ff7840", room="#b86060")
_FADE_SECONDS: Final = 2.4
_SWARM_SECONDS: Final = 3.2
_TWITCH_SECONDS: Final = 0.8
_STILL_SECONDS: Final = (2.5, 5.0)  # the least and the most between two twitches


def set_the_scene(stage: Stage) -> Script:
    """Bring on the game's own lighting as a new game opens, starting from daylight."""
    if stage.look.lighting != _DAYLIGHT:
        stage.lighting = _DAYLIGHT
        yield from open_the_round(stage)


def open_the_round(stage: Stage) -> Script:
    """Fade to the game's own lighting under its prologue, if the light is any other. A player may skip it."""
    look, stage.skip_requested = stage.look, False
    if stage.lighting == look.lighting:
        return
    if look.prologue:
        stage.say(look.prologue, colour=style.GOLD)
    lightings = [stage.context.table.lit_by(lighting) for lighting in (stage.lighting, look.lighting)]
    if darkness(stage.lighting) == 0 < darkness(look.lighting):
        lightings.insert(1, _SUNSET)
    reduced_motion = stage.context.settings.reduced_motion
    seconds = 0 if reduced_motion else _FADE_SECONDS * min(stage.pace, 1) / (len(lightings) - 1)
    for before, after in pairwise(lightings):
        for progress in stage.progress_over(seconds):
            if stage.skip_requested or reduced_motion:
                break
            colours = zip(astuple(before), astuple(after), strict=True)
            _light(stage, Lighting(*(style.mix_colours(*pair, progress) for pair in colours)))
            yield True
    _light(stage, look.lighting)
    if look.prologue and not stage.skip_requested:
        yield from stage.pause(1.0 if reduced_motion else 0.4)


def _light(stage: Stage, lighting: Lighting) -> None:
    """Light the table so, and note it on the stage, which can then put a fade right if it is cut short."""
    stage.lighting = lighting
    stage.context.table.relight(lighting)


def overrun(stage: Stage, winner: int | None) -> Script:
    """Let the winner's discs close in on the hole, if they walk and nobody plays them. A player may skip it.

    Only the picture changes, and with reduced motion not even that.
    """
    state = stage.state
    if winner in (None, *state.seats.values()) or stage.context.settings.reduced_motion:
        return
    walkers = [
        disc for disc in state.discs if disc.side == winner and disc.place != "bowl" and _walks(stage, disc)
    ]
    starts = {disc.id: stage.placements[disc.id] for disc in walkers}
    standing = [disc for disc in state.discs_at("board") if disc.id not in starts]
    ends = {}
    for number, disc in enumerate(walkers):
        wanted = _place_in_the_crowd(number, len(walkers), stage.board)
        spot = free_spot(wanted, standing, stage.board, disc.radius, state.posts)
        standing.append(disc.set_down(*spot))
        ends[disc.id] = stage.flat_placement(spot)
    stage.skip_requested = False
    for progress in stage.progress_over(_SWARM_SECONDS if walkers else 0):
        for disc_id, end in ends.items():
            share = 1.0 if stage.skip_requested else progress
            radius = stage.radius_of(disc_id)
            stage.place(disc_id, walking_placement(starts[disc_id], end, share, stage.board, radius))
        if stage.skip_requested:
            return
        yield True


def _place_in_the_crowd(number: int, count: int, board: Board) -> Point:
    """Return the place of one of `count` discs that stand round the hole, in rings of eight."""
    ring, place = divmod(number, 8)
    degrees = 90 + 360 * (place + ring / 2) / min(count - 8 * ring, 8)
    return polar_point(board.fifteen_line * (0.6 + 0.7 * ring), degrees)


def _walks(stage: Stage, disc: Disc) -> bool:
    """Return whether the game's look says that this disc walks."""
    return stage.look.livery(disc.side, disc.owner).gait == "walk"


class Restlessness:
    """`Restlessness` stirs the discs that walk, while they wait on the board.

    A disc only turns on the spot, so it always lies just where it seems to, even if a shot cuts in.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._walkers = [
            disc for disc in stage.state.discs_at("board") if _walks(stage, disc) and not disc.pose
        ]
        self._lot = Random(repr(self._walkers))
        self._clock = -self._lot.uniform(1.0, 2.0)  # a twitch begins at 0
        self._twitching: tuple[Disc, Placement, int] | None = None  # with how it lay, and which way it turns

    def tick(self, seconds: float) -> bool:
        """Let that much time pass while a person lines up a shot, and return whether a disc moved."""
        stage = self._stage
        self._clock += seconds
        if self._clock < 0 or not self._walkers or stage.context.settings.reduced_motion:
            return False
        if not self._twitching:
            disc = self._lot.choice(self._walkers)
            self._twitching = disc, stage.placements[disc.id], self._lot.choice((-1, 1))
        disc, at_rest, way = self._twitching
        # The player may have picked this one up to shoot it.
        lies_at = stage.placements[disc.id].pos
        in_place = lies_at == at_rest.pos and math.dist(lies_at[:2], (disc.x, disc.y)) < 1
        progress = self._clock / _TWITCH_SECONDS
        if in_place:
            stage.place(disc.id, turned(at_rest, way * _twitch(progress)) if progress < 1 else at_rest)
        if progress >= 1 or not in_place:
            self._twitching, self._clock = None, -self._lot.uniform(*_STILL_SECONDS)
        return in_place


def _twitch(progress: float) -> float:
    """Return how far a twitching disc has turned, in radians: it jerks round, shudders and sinks back."""
    jerk = min(8 * progress, 1) * math.cos(math.pi / 2 * progress**2)
    return jerk * (0.55 + 0.14 * math.sin(5 * math.tau * progress))
