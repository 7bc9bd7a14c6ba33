"""This module has the words that announce a wave of zombies and the result of a game."""

from crokinole import Messages, join_text
from crokinole_zombies.dice import Wave
from crokinole_zombies.horde import HEROES, ZOMBIES

words = Messages(__name__)


def wave_text(wave: int, roll: Wave, count: int) -> str:
    """Return the announcement that `count` zombies come in, and from where, in the wave numbered `wave`.

    It also says if the dice `roll` called for more, or if none is left to come.
    """
    if not count:
        return words.msg("Wave {wave}: no zombie is left in the gutter to come in.", wave=wave)
    arrivals = _arrivals_text(wave, roll.quarters(count), count)
    if count == roll.size:
        return arrivals
    held_back = words.plural(
        "The dice show more, but only the farthest comes in.",
        "The dice show more, but only the {count} farthest come in.",
        count,
    )
    return join_text(" ", [arrivals, held_back])


def _arrivals_text(wave: int, quarters: str, count: int) -> str:
    """Return the sentence which says that `count` zombies come in to these `quarters`, such as "NS"."""
    # No roll fills just the south and the east, or just the south and the west.
    match quarters:
        case "N":
            return words.plural(
                "Wave {wave}: one from the north.", "Wave {wave}: {count} from the north.", count, wave=wave
            )
        case "S":
            return words.plural(
                "Wave {wave}: one from the south.", "Wave {wave}: {count} from the south.", count, wave=wave
            )
        case "E":
            return words.plural(
                "Wave {wave}: one from the east.", "Wave {wave}: {count} from the east.", count, wave=wave
            )
        case "W":
            return words.plural(
                "Wave {wave}: one from the west.", "Wave {wave}: {count} from the west.", count, wave=wave
            )
        case "NS":
            return words.msg("Wave {wave}: {count} from the north and south.", wave=wave, count=count)
        case "NE":
            return words.msg("Wave {wave}: {count} from the north and east.", wave=wave, count=count)
        case "NW":
            return words.msg("Wave {wave}: {count} from the north and west.", wave=wave, count=count)
        case "EW":
            return words.msg("Wave {wave}: {count} from the east and west.", wave=wave, count=count)
        case "NSE":
            return words.msg("Wave {wave}: {count} from the north, south and east.", wave=wave, count=count)
        case "NSW":
            return words.msg("Wave {wave}: {count} from the north, south and west.", wave=wave, count=count)
        case "NEW":
            return words.msg("Wave {wave}: {count} from the north, east and west.", wave=wave, count=count)
        case "SEW":
            return words.msg("Wave {wave}: {count} from the south, east and west.", wave=wave, count=count)
    return words.msg("Wave {wave}: {count} from the north, south, east and west.", wave=wave, count=count)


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
