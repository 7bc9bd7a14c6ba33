"""Club nights among A, B, C and so on, with results that are made up."""

from functools import cache, partial

from crokinole.catalogue.library import find_preset
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import Organiser, act, new_night
from crokinole.nights.programme import Entrant, Programme
from crokinole.play.record import Player, Result
from rules.builders import registry


@cache
def nca():
    return find_preset("nca", registry())


def entrant(name, level="human"):
    return Entrant((Player(level, name),))


def night(count, level="human", **keys):
    names = [chr(65 + at) if count <= 26 else f"P{at:03}" for at in range(count)]
    programme = Programme(**{"title": "T", "preset": nca(), "seed": 1, "played_on": "wood"} | keys)
    return new_night(programme, [entrant(name, level) for name in names])


def result(ours, theirs, *twenties):
    return Result((ours, theirs), twenties or (0, 0), None if ours == theirs else int(theirs > ours))


def letters(entrants):
    return "".join(chr(65 + number) for number in entrants)


def pairs(fixtures):
    """Each game's two letters, in the order of the alphabet."""
    return [letters(sorted(fixture.sides)) for fixture in fixtures]


def fixture_of(evening, name, stage=None):
    """The first due game between these two, or else their last."""
    games = [
        fixture
        for fixture in evening.fixtures.values()
        if sorted(letters(fixture.sides)) == sorted(name) and stage in (None, fixture.stage)
    ]
    return next((game for game in games if game in evening.due), games[-1])


def entering(it, name, figures, stage=None):
    """The change that gives a game, named like AB, these points and 20s from the first one's side."""
    fixture = fixture_of(Evening(it), name, stage)
    way = 1 if letters(fixture.sides) == name else -1
    entered = result(*figures[:2][::way], *figures[2:][::way])
    if fixture.stage == "shoot-out":
        entered = Result((0, 0), entered.score, entered.winner)
    return partial(Organiser.enter, key=fixture.key, result=entered), fixture


def played(it, stage=None, **games):
    for name, figures in games.items():
        it = act(it, entering(it, name, figures, stage)[0])
    return it


def by_the_alphabet(it, *stages, most=10_000):
    """The earlier letter wins each game of these stages, or of the whole night, 6 to 2."""
    organiser = Organiser(it)
    while most and (due := [game for game in organiser.evening.due if not stages or game.stage in stages]):
        for game in due[:most]:
            organiser.enter(game.key, result(6, 2) if game.sides[0] < game.sides[1] else result(2, 6))
            most -= 1
        organiser.make_draws()
    return organiser.finish()


def leaving(it, name, struck=False):
    return act(it, partial(Organiser.leave, entrant=ord(name) - 65, struck=struck))


def joining(it, *names):
    return act(it, partial(Organiser.join, entrants=[*map(entrant, names)]))


def order(it):
    return "".join(row.name for row in Evening(it).standings)


def due(it):
    return pairs(Evening(it).due)


def places(it):
    return letters(Evening(it).places)


def assert_well_seated(evening):
    """Nobody plays twice in a round, and each game of a round has a table of its own."""
    seats = [(game.round, side) for game in evening.schedule for side in game.sides]
    tables = [(game.round, game.table) for game in evening.schedule]
    assert len(set(seats)) == len(seats)
    assert len(set(tables)) == len(tables)
    assert all(1 <= game.table <= (evening.programme.tables or 64) for game in evening.due)
