"""Games that count in other ways, and say nothing of it to the computer but their rules."""

import math
from collections import Counter

from msgspec.structs import replace

from crokinole import RoundPlay, ShotOutcome, disc_value, hookimpl
from crokinole.catalogue.preset_toml import preset_from
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.players.computer import all_computer_loop
from players.tables import registry_of


class FourRounds(RoundPlay, frozen=True, kw_only=True):
    """Each side adds its tally. Leaders who are level play on."""

    discs_per_side: int = 6

    def points(self, tally):
        return tally

    def is_over(self, state):
        return len(state.rounds) >= 4 and state.leader is not None


def curling_count(state, places=("board",)):
    discs = sorted((it for it in state.discs if it.place in places), key=lambda it: it.r)
    tally = [0] * state.sides
    for disc in discs:
        if disc.side != discs[0].side:
            break
        tally[disc.side] += 1
    return tally


class Nearest(FourRounds, frozen=True, kw_only=True):
    """As in curling: a point for each disc nearer the centre than any of the other side's. A 20 is lost."""

    @hookimpl
    def count_board(self, state):
        return curling_count(state)


class Outskirts(FourRounds, frozen=True, kw_only=True):
    """The outer ring counts 300, the middle one 200 and the inner one 100. A 20 counts nothing."""

    @hookimpl
    def value_disc(self, state, disc):
        return {5: 300, 10: 200, 15: 100}.get(disc_value(disc, state.rules, state.board), 0)


class Zones(FourRounds, frozen=True, kw_only=True):
    """A point for each sixth of the board in which a side has the most discs."""

    @hookimpl
    def count_board(self, state):
        discs = Counter((it.side, math.atan2(it.y, it.x) // (math.pi / 3)) for it in state.discs_at("board"))
        return [sum(discs[side, zone] > discs[1 - side, zone] for zone in range(-3, 4)) for side in (0, 1)]


# The computer was not tuned on the games below.


class Product(FourRounds, frozen=True, kw_only=True):
    """A side counts its discs on the east half times those on the west, each plus one. A 20 costs 2."""

    @hookimpl
    def count_board(self, state):
        halves = Counter((it.side, it.x > 0) for it in state.discs_at("board"))
        return [
            (halves[side, True] + 1) * (halves[side, False] + 1) - 2 * len(state.discs_at("bowl", side))
            for side in (0, 1)
        ]


class Golf(FourRounds, frozen=True, kw_only=True):
    """Each disc counts its distance from the centre in cm, or 35 in the gutter. The lower side scores 1."""

    @hookimpl
    def count_board(self, state):
        def strokes(disc):
            return {"board": round(disc.r / 10), "gutter": 35}.get(disc.place, 0)

        return [sum(strokes(it) for it in state.discs if it.side == side) for side in (0, 1)]

    def points(self, tally):
        return tuple(int(count < max(tally)) for count in tally)


class NearestUnsaid(FourRounds, frozen=True, kw_only=True):
    """Curling in which a 20 is nearest of all, scored at the round's end and by no counting hook."""

    @hookimpl
    def apply_outcome(self, state, outcome, referee):
        after = RoundPlay.apply_outcome(self, state, outcome, referee)
        if isinstance(outcome, ShotOutcome):
            return after
        sunk = [len(state.discs_at("bowl", side)) for side in (0, 1)]
        nearest = curling_count(state)
        points = tuple(it - min(sunk) for it in sunk) if sunk[0] != sunk[1] else tuple(nearest)
        return replace(after, rounds=state.rounds).with_round(points, points)


GAMES = {
    "nearest": Nearest,
    "outskirts": Outskirts,
    "zones": Zones,
    "product": Product,
    "golf": Golf,
    "unsaid": NearestUnsaid,
}


def club_against_novice(registry, table, seed):
    """Whether `club` wins, and its lead in points in each round. It sits south for even seeds."""
    side = seed % 2
    players = [Player("club" if it == side else "novice") for it in (0, 1)]
    game = Game.start(preset_from(table, registry), registry, players, seed)
    all_computer_loop(game).run()
    return game.record.over.winner == side, [
        it.points[side] - it.points[1 - side] for it in game.state.rounds
    ]


def club_wins(name, seed):
    return club_against_novice(registry_of(GAMES[name]), {"game": "mine"}, seed)
