"""This module has the words that announce a wave of zombies and the result of a game."""

from crokinole import Messages, join_text
from crokinole_zombies.dice import Wave
from crokinole_zombies.horde import HEROES, ZOMBIES

words = Messages(__name__)


def wave_text(roll: Wave, count: int) -> str:
    """Return the announcement of a wave of `count` zombies, which says so if the dice showed more."""
    fewer = words.msg("Only {count} of the {size} rolled.", count=count, size=roll.size)
    return join_text(" ", [_arrival_text(roll, count), fewer if 0 < count < roll.size else ""])


def _arrival_text(roll: Wave, count: int) -> str:
    """Return the announcement that `count` zombies come in after that `roll` of the dice, and from where."""
    if not count:
        return words.msg("No zombie is left to come in.")
    # No roll fills just the south and the east, or just the south and the west.
    match roll.quarters(count):
        case "N":
            return words.plural("A zombie from the north!", "{count} zombies from the north!", count)
        case "S":
            return words.plural("A zombie from the south!", "{count} zombies from the south!", count)
        case "E":
            return words.plural("A zombie from the east!", "{count} zombies from the east!", count)
        case "W":
            return words.plural("A zombie from the west!", "{count} zombies from the west!", count)
        case "NS":
            return words.msg("{count} zombies from the north and south!", count=count)
        case "NE":
            return words.msg("{count} zombies from the north and east!", count=count)
        case "NW":
            return words.msg("{count} zombies from the north and west!", count=count)
        case "EW":
            return words.msg("{count} zombies from the east and west!", count=count)
        case "NSE":
            return words.msg("{count} zombies from the north, south and east!", count=count)
        case "NSW":
            return words.msg("{count} zombies from the north, south and west!", count=count)
        case "NEW":
            return words.msg("{count} zombies from the north, east and west!", count=count)
        case "SEW":
            return words.msg("{count} zombies from the south, east and west!", count=count)
    return words.msg("{count} zombies from all sides!", count=count)


def result_text(winner: int | None, any_hero_left: bool) -> str:
    """Return the headline for a game that `winner` has won, or for a draw if that is None."""
    if any_hero_left:
        return {
            HEROES: words.msg("The heroes see the dawn!"),
            ZOMBIES: words.msg("The zombies win"),
            None: words.msg("A draw"),
        }[winner]
    return {
        HEROES: words.msg("No hero is left, but you won enough nights!"),
        ZOMBIES: words.msg("No hero is left, and the zombies win"),
        None: words.msg("No hero is left, and it is a draw"),
    }[winner]


def rank_text(points: int, twenties: int) -> str:
    """Return how well the heroes did, such as "6 points, 3 twenties"."""
    points_text = words.plural("{count} point", "{count} points", points)
    return join_text(", ", [points_text, words.plural("{count} twenty", "{count} twenties", twenties)])
