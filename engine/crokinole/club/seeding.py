"""This module starts a club night, with its pools seeded by the order of its list or by rating."""

from collections.abc import Sequence
from statistics import mean

from msgspec.structs import replace

from crokinole.club.ratings import latest, ratings, ratings_on_wood
from crokinole.club.roster import games_with_present_names
from crokinole.club.wood import saved_evenings, wood_games
from crokinole.nights.evening import Evening
from crokinole.nights.log import Night
from crokinole.nights.organiser import new_night
from crokinole.nights.programme import Entrant, Programme
from crokinole.play.game import random_seed
from crokinole.play.record import HUMAN, Player
from crokinole.players.opponents import built_in_level, opponents
from crokinole.storage.history import past_games
from crokinole.storage.people import People


def order_of_dealing(programme: Programme, entrants: Sequence[Entrant], people: People) -> list[int]:
    """Return the entrants' indices as they are dealt into pools: as listed, or the highest rated first.

    A night on wood goes by the ratings on wood, and one on screen by those on screen. A bot has no rating,
    and goes by that of the level whose hand it has.
    """
    listed = list(range(len(entrants)))
    if programme.seeding == "listed":
        return listed
    if programme.played_on == "wood":
        rated = ratings_on_wood(wood_games(saved_evenings(people.directory)))
    else:
        rated = ratings(games_with_present_names(past_games(), people))

    def rating(player: Player) -> float:
        if player.level == HUMAN:
            return latest(rated, player.name).mean
        return opponents()[built_in_level(player)].rating

    return sorted(listed, key=lambda index: -mean(map(rating, entrants[index].players)))


def seeded_night(programme: Programme, entrants: Sequence[Entrant], people: People) -> Night:
    """Return a night that starts now, with its pools dealt as the programme's `seeding` says."""
    return new_night(programme, entrants, order_of_dealing(programme, entrants, people))


def next_weeks_night(last: Evening, people: People) -> Night:
    """Return a night that starts now, with the programme and all the entrants of the `last` one."""
    return seeded_night(replace(last.programme, seed=random_seed()), last.entrants, people)
