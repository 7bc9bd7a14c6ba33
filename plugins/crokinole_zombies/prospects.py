"""How a position looks to the computer: the advances to come, and the heroes that later nights will need.

It goes by the average roll, and never reads the challenge.
"""

import math
from typing import Final, NamedTuple

from crokinole import BOARD, Disc, Referee, State, disc_value
from crokinole_zombies.dice import DIRECTIONS, Wave, ring_middles
from crokinole_zombies.horde import HEROES, ZOMBIES, advanced

_ROLLS: Final = [len(Wave(face, side).spots(BOARD)) for face in range(1, 7) for side in DIRECTIONS]
_KILLS: Final = 0.8  # zombies that a shot removes
_STAYS: Final = 9.0  # what a hero who is shot at a zombie then counts
_OPEN_SHOT: Final = 16.0  # and one who is shot at the hole
_NIGHT: Final = 25.0  # winning a night is worth this many tally points more than a tie
_PRIDE: Final = 0.15  # a point of the lead, even where it no longer decides the night
_LAST_HERO: Final = 22.0  # for each night to come; every further hero is worth less
_PLENTY: Final = 0.76


class Clock(NamedTuple):
    """What is left of the game."""

    shots: list[int]  # before each of tonight's advances
    rolled: bool  # whether the zombies for the first of these are in
    nights: int  # after tonight
    max_incoming: int


def prospects(state: State, clock: Clock, referee: Referee) -> float:
    """In tally points, for the heroes."""
    alive = sum(disc.side == HEROES and disc.place != "gutter" for disc in state.discs) + state.note(
        "saves", 0
    )
    reserve = clock.nights * _LAST_HERO * (1 - _PLENTY**alive) / (1 - _PLENTY)
    shots = sum(clock.shots)
    if shots and not alive:
        return -_NIGHT * (2 + clock.nights)
    living, dead = referee.count(state)
    horde, spare = _horde_to_come(state, clock)
    fresh = min(len(state.discs_at("hand", HEROES)) + state.note("saves", 0), shots)
    # With none in hand, a shot gives up what its hero counted, and gains nothing on the whole.
    lead = living + fresh * _STAYS + spare * (_OPEN_SHOT - _STAYS) - dead - horde
    doubt = 1 + 9 * math.sqrt(shots + max(len(clock.shots) - clock.rolled, 0))
    return _NIGHT * math.erf(lead / doubt / math.sqrt(2)) + _PRIDE * lead + reserve


def _horde_to_come(state: State, clock: Clock) -> tuple[float, float]:
    """What the zombies will gain by dawn if the worst are shot first, and the shots with none to shoot."""
    waves, walking = len(clock.shots), state.discs_at("board", ZOMBIES)
    incoming = sum(min(count, clock.max_incoming) for count in _ROLLS) / len(_ROLLS)
    gutter = float(len(state.discs_at("gutter", ZOMBIES)))
    # For each threat: what it will count, the last wave in which it can be shot, and how much of it is left.
    threats = [[*_fate(state, zombie.r, 0, waves), 1.0] for zombie in walking]
    spare = 0.0
    for wave, shots in enumerate(clock.shots):
        if wave or not clock.rolled:
            threats.append([*_fate(state, ring_middles(state.board)[5], wave, waves), min(incoming, gutter)])
            gutter -= threats[-1][2]
        kills = shots * _KILLS
        for threat in sorted(threats, key=lambda it: (-it[0], it[1])):
            if threat[1] >= wave:
                killed = min(kills, threat[2])
                threat[2], kills, gutter = threat[2] - killed, kills - killed, gutter + killed
        spare += kills / _KILLS
    counted = sum(disc_value(zombie, state.rules, state.board) for zombie in walking)
    return sum(value * left for value, _, left in threats) - counted, spare


def _fate(state: State, r: float, wave: int, waves: int) -> tuple[float, float]:
    """What a zombie that is left alone counts at dawn, and its last wave on the board."""
    for last in range(wave, waves):
        if (nearer := advanced(r, state.board)) is None:
            return disc_value(Disc(0, ZOMBIES, "bowl"), state.rules, state.board), last
        r = nearer
    return disc_value(Disc(0, ZOMBIES, "board", r), state.rules, state.board), waves
