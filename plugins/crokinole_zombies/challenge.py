"""A challenge: a whole game's rolls, written out for a friend."""

import re
from datetime import date
from random import Random

from crokinole import BadInput
from crokinole_zombies.dice import DIRECTIONS, Wave

# Word processors and chat programs turn a dash into any of its cousins.
_SEPARATORS = re.compile(r"[\s,;\-\u2010-\u2015\u2212]")


def read_challenge(text: str, count: int) -> list[Wave]:
    written = [_SEPARATORS.sub("", roll) for roll in re.findall(r"[0-9]+[^0-9]*|[^0-9]+", text)]
    waves = [_read_roll(roll, number) for number, roll in enumerate(filter(None, written), 1)]
    if len(waves) != count:
        fault = (
            f"roll {len(waves) + 1} is missing" if len(waves) < count else f"roll {count + 1} is one too many"
        )
        raise BadInput(f"challenge must have {count} rolls, one for each wave, not {len(waves)}: {fault}")
    return waves


def _read_roll(roll: str, number: int) -> Wave:
    face, direction = roll[0], roll[1:].upper()
    direction = {"SN": "NS", "WE": "EW"}.get(direction, direction)
    if face not in "123456" or direction not in DIRECTIONS:
        raise BadInput(
            f"challenge: roll {number}, {roll!r:.20}, must be a face from 1 to 6 "
            "and a direction (N, S, E, W, NS or EW), such as 5NS"
        )
    return Wave(int(face), direction)


def draw_challenge(lot: Random, count: int) -> str:
    return " ".join(str(Wave.drawn(lot)) for _ in range(count))


def preset_of_the_day(day: date) -> str:
    """A preset whose rolls follow from the date alone, so that everyone meets the same."""
    return f"""
        title = "Zombies: challenge of the day"
        summary = "Everyone who plays on {day.day} {day:%B %Y} meets the same 16 rolls."
        game = "zombies"
        options.challenge = "{draw_challenge(Random(f"zombies {day.isoformat()}"), 16)}"
    """
