"""This module tells the computer how good a position of Zombies is.

It allows for the advances to come, and for the heroes that later nights will need. It goes by the average
roll, and never reads the challenge.
"""

import math
from dataclasses import dataclass
from typing import Final, NamedTuple

from crokinole import Disc, Referee, State, disc_value
from crokinole_zombies.dice import DIRECTIONS, Wave, ring_middles
from crokinole_zombies.horde import HEROES, ZOMBIES, advanced_radius

_WAVE_SIZES: Final = [Wave(face, side).size for face in range(1, 7) for side in DIRECTIONS]
_KILLS_PER_SHOT: Final = 0.8  # zombies that a shot removes
# In how many of ten shots a hero ends in the hole and in each ring: shot at a zombie, and at the hole.
_AFTER_A_HIT: Final = (0, 3, 3, 3)
_AFTER_AN_OPEN_SHOT: Final = (5, 4, 0, 0)
_USUAL_SUM: Final = 50  # of the ring values, for which the figures below are given
_NIGHT_VALUE: Final = 25.0  # winning a night is worth this many tally points more than a tie
_LEAD_WEIGHT: Final = 0.15  # the worth of a point of the lead, even where it no longer decides the night
_LAST_HERO_VALUE: Final = 22.0  # the worth of having one hero, for each night to come
_NEXT_HERO_SHARE: Final = 0.76  # each further hero is worth this share of the one before


class TimeLeft(NamedTuple):
    """`TimeLeft` says how much of the game is still to be played."""

    shots: list[int]  # before each of tonight's advances
    rolled: bool  # whether the zombies for the first of these are in
    nights: int  # after tonight
    max_incoming: int


@dataclass(slots=True)
class _Threat:
    """A `_Threat` is a zombie on the board, or the average wave of them that is still to come."""

    value: float  # what each of its zombies counts at dawn if it is left alone
    last_wave: int  # the last wave in which it can be shot
    zombies: float  # how many of its zombies are left


def weigh_for_heroes(state: State, time_left: TimeLeft, referee: Referee) -> float:
    """Return the computer's estimate of how good `state` is for the heroes, in points of the tally."""
    scale = sum(state.rules.ring_values) / _USUAL_SUM or 1
    alive = sum(disc.side == HEROES and disc.place != "gutter" for disc in state.discs)
    alive += state.note("saves", 0)
    reserve = time_left.nights * _LAST_HERO_VALUE * (1 - _NEXT_HERO_SHARE**alive) / (1 - _NEXT_HERO_SHARE)
    shots = sum(time_left.shots)
    if shots and not alive:
        return -scale * _NIGHT_VALUE * (2 + time_left.nights)
    hero_tally, zombie_tally = referee.count(state)
    zombie_gain, open_shots = _forecast_zombies(state, time_left)
    fresh = min(len(state.discs_at("hand", HEROES)) + state.note("saves", 0), shots)
    hit, open_shot = _mean_value(state, _AFTER_A_HIT), _mean_value(state, _AFTER_AN_OPEN_SHOT)
    # With none in hand, a shot gives up what its hero counted, and gains nothing on the whole.
    lead = (hero_tally + fresh * hit + open_shots * (open_shot - hit) - zombie_tally - zombie_gain) / scale
    rolls = len(time_left.shots) - 1 if time_left.rolled else len(time_left.shots)
    spread = 1 + 9 * math.sqrt(shots + max(rolls, 0))
    return scale * (_NIGHT_VALUE * math.erf(lead / spread / math.sqrt(2)) + _LEAD_WEIGHT * lead + reserve)


def _mean_value(state: State, of_ten: tuple[int, ...]) -> float:
    """Return what a disc counts on average, if so many of ten end in the hole and in each ring."""
    return sum(count * value for count, value in zip(of_ten, state.rules.ring_values, strict=True)) / 10


def _forecast_zombies(state: State, time_left: TimeLeft) -> tuple[float, float]:
    """Return the tally that the zombies will gain by dawn, and how many shots will have no zombie to hit.

    The heroes are taken to shoot the most valuable zombies first.
    """
    waves, walking = len(time_left.shots), state.discs_at("board", ZOMBIES)
    incoming = sum(min(count, time_left.max_incoming) for count in _WAVE_SIZES) / len(_WAVE_SIZES)
    gutter = float(len(state.discs_at("gutter", ZOMBIES)))
    threats = [_Threat(*_undisturbed_outcome(state, zombie.r, 0, waves), 1.0) for zombie in walking]
    open_shots = 0.0
    for wave, shots in enumerate(time_left.shots):
        if wave or not time_left.rolled:
            value, last_wave = _undisturbed_outcome(state, ring_middles(state.board)[5], wave, waves)
            threats.append(_Threat(value, last_wave, min(incoming, gutter)))
            gutter -= threats[-1].zombies
        kills = shots * _KILLS_PER_SHOT
        for threat in sorted(threats, key=lambda threat: (-threat.value, threat.last_wave)):
            if threat.last_wave >= wave:
                killed = min(kills, threat.zombies)
                threat.zombies -= killed
                kills -= killed
                gutter += killed
        open_shots += kills / _KILLS_PER_SHOT
    counted = sum(disc_value(zombie, state.rules, state.board) for zombie in walking)
    return sum(threat.value * threat.zombies for threat in threats) - counted, open_shots


def _undisturbed_outcome(state: State, r: float, wave: int, waves: int) -> tuple[float, int]:
    """Return what a zombie that is left alone counts at dawn, and its last wave on the board.

    The zombie is `r` mm from the centre in `wave`, which counts from 0 among the `waves` that are left.
    """
    for last in range(wave, waves):
        if (nearer := advanced_radius(r, state.board)) is None:
            return disc_value(Disc(0, ZOMBIES, "bowl"), state.rules, state.board), last
        r = nearer
    return disc_value(Disc(0, ZOMBIES, "board", r), state.rules, state.board), waves
