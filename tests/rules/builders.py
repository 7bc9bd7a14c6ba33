"""Games in a chosen position, and shots whose outcome is made up or really played."""

import math
from functools import cache

from msgspec.structs import replace

from crokinole import Contact, Disc, Motion, Pick, Shot
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import game_from_flags
from crokinole.physics import simulate
from crokinole.play.game import Game
from crokinole.play.shooting import Flick

registry = cache(PluginRegistry)

SLOWING = 0.12 * 9.81  # m/s²


def speed_for(mm, arriving=0.0):
    """The speed that has `arriving` m/s left after sliding that far."""
    return math.sqrt(arriving**2 + 2 * SLOWING * mm / 1000)


OPEN_TWENTY = speed_for(304.8 - 17.4625, 0.3)


def clock(time, r=254.0):
    """The point at a clock position such as "11:30", with 12:00 to the north."""
    hours, minutes = map(int, time.split(":"))
    angle = math.radians(30 * hours + minutes / 2)
    return r * math.sin(angle), r * math.cos(angle)


def placed(disc, where):
    """`where` is a place's name, a point, a whole disc, or a distance along a lane between the posts."""
    if isinstance(where, Disc):
        return replace(where, id=disc.id, side=disc.side, owner=disc.owner)
    if isinstance(where, str):
        return replace(disc, place=where, x=0.0, y=0.0, pose=None)
    if isinstance(where, tuple):
        return disc.set_down(*where)
    x, y = ((0, 1), (1, 0), (-1, 0), (0, -1))[disc.id % 4]
    return disc.set_down(x * where, y * where)


@cache
def _chosen(variant, settings, seats, modifiers):
    seats = seats and ",".join(["novice"] * seats)
    return game_from_flags(registry(), variant, list(modifiers), list(settings), seats, "novice")


def start(variant, *settings, seats=None, modifiers=(), seed=0, simulator=None):
    """A game between novices, chosen as on the command line."""
    preset, players = _chosen(variant, settings, seats, tuple(modifiers))
    return Game.start(preset, registry(), players, seed, simulator=simulator)


class Scenario:
    """A game whose position can be set by hand."""

    def __init__(self, variant, *settings, **options):
        self._made_up = None
        self.game = start(variant, *settings, simulator=self._simulate, **options)

    @property
    def state(self):
        return self.game.state

    @property
    def step(self):
        return self.game.step

    def places(self, *discs):
        return [self.state.discs[disc].place for disc in discs]

    def tally(self):
        return self.game.referee.count(self.state)

    def put(self, discs, turn=None):
        state = self.state.with_discs(placed(self.state.discs[at], where) for at, where in discs.items())
        return self.arrange(state.with_turn(turn or state.turn))

    def arrange(self, state):
        record = replace(self.game.record, start=state, entries=(), over=None)
        self.game = Game(record, registry(), simulator=self._simulate)
        return self

    def flick(self, disc=None, seat=None, **shot):
        """Play a shot on real physics, and give the step's entry."""
        fitting = (it for it in self.step.picks if disc in (None, it.disc) and seat in (None, it.seat))
        pick = next(fitting, None) or Pick(seat or self.state.turn, disc)
        return self.game.play(Flick(pick, Shot(**shot)))

    def shoot(self, stops, others=None, hits=(), dead=None, nearest=None, disc=None, seat=None, depth=-16):
        """Rule on a made-up shot. The `hits` come at 1 s, 2 s and so on; `dead` says when discs left."""

        def made_up(discs, shot):
            ends = {shot: stops, **(others or {})}
            contacts = tuple(
                Contact(*hit) if len(hit) == 3 else Contact(t, *hit) for t, hit in enumerate(hits, 1)
            )
            rest = tuple(placed(it, ends[it.id]) if it.id in ends else it for it in discs)
            left_at = {at: 99.0 for at, where in ends.items() if where == "gutter"} | (dead or {})
            return Motion(rest, 100.0, contacts, left_at, nearest or {})

        self._made_up = made_up
        try:
            return self.flick(disc, seat, depth=depth, speed=1.0).ruling
        finally:
            self._made_up = None

    def count(self, *tallies):
        """End a round with these tallies, and give its points."""
        discs = dict.fromkeys(range(len(self.state.discs)), "gutter")
        for side, tally in enumerate(tallies):
            own = [disc.id for disc in self.state.discs if disc.side == side]
            discs |= dict.fromkeys(own[: tally // 20], "bowl")
            if tally % 20:
                discs[own[-1]] = clock(f"{3 * side}:00", {5: 254.0, 10: 150.0, 15: 60.0}[tally % 20])
        self.put(discs).game.play()
        assert self.state.rounds[-1].tally == tallies
        return self.state.rounds[-1].points

    def _simulate(self, discs, launch, physics, trace):
        return (
            self._made_up(discs, launch.disc)
            if self._made_up
            else simulate(discs, launch, physics, trace, self.state.board, self.state.posts)
        )


# In singles, and in Zombies, south's first disc is 0.
THEIRS = 12
ZOMBIE = 8


def singles(discs=None, *settings):
    """South is to shoot disc 0 at this position."""
    return Scenario("classic", *settings).put(discs or {}, turn="south")


def night(*settings, rolls="1N", **options):
    """Zombies, about to roll these rolls over and over."""
    written = (rolls.split() * 16)[:16]
    return Scenario("zombies", f"challenge={' '.join(written)}", *settings, **options)


def defending(discs=None, *settings, **options):
    """The first shot of Zombies, with no zombie on the board but those in `discs`."""
    game = night(*settings, **options)
    game.game.play()
    return game.put({ZOMBIE: "gutter", **(discs or {})})
