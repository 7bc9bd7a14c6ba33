"""This module reads and writes a challenge, which is a whole game's rolls as text to send to a friend."""

import re
from datetime import date
from importlib.resources import files
from random import Random

from crokinole import BadInput, Messages
from crokinole_zombies.dice import DIRECTIONS, Wave

words = Messages(__name__)

# Word processors and chat programs may turn a hyphen into any other kind of dash.
_SEPARATORS = re.compile(r"[\s,;\-\u2010-\u2015\u2212]")


def read_challenge(text: str, count: int) -> list[Wave]:
    """Return the dice rolls, one for each wave of zombies, in a challenge code such as "5NS 1E 3W".

    Raise BadInput unless there are exactly `count` valid ones.
    """
    written = [_SEPARATORS.sub("", roll) for roll in re.findall(r"[0-9]+[^0-9]*|[^0-9]+", text)]
    waves = [_read_roll(roll, number) for number, roll in enumerate(filter(None, written), 1)]
    if len(waves) < count:
        raise BadInput(
            words.plural(
                "{key} must have {count} roll, one for each wave, not {given}: roll {roll} is missing",
                "{key} must have {count} rolls, one for each wave, not {given}: roll {roll} is missing",
                count,
                key="challenge",
                given=len(waves),
                roll=len(waves) + 1,
            )
        )
    if len(waves) > count:
        raise BadInput(
            words.plural(
                "{key} must have {count} roll, one for each wave, not {given}: roll {roll} is one too many",
                "{key} must have {count} rolls, one for each wave, not {given}: roll {roll} is one too many",
                count,
                key="challenge",
                given=len(waves),
                roll=count + 1,
            )
        )
    return waves


def _read_roll(roll: str, number: int) -> Wave:
    """Return the dice roll for a wave of zombies that text such as "5NS" names.

    If it is bad, raise BadInput, which gives its `number` in the challenge.
    """
    face, direction = roll[0], roll[1:].upper()
    direction = {"SN": "NS", "WE": "EW"}.get(direction, direction)
    if face not in "123456" or direction not in DIRECTIONS:
        raise BadInput(
            words.msg(
                "{key}: roll {roll}, {text}, must be a face from 1 to 6 "
                "and a direction (N, S, E, W, NS or EW), such as 5NS",
                key="challenge",
                roll=number,
                text=repr(roll)[:20],
            )
        )
    return Wave(int(face), direction)


def draw_challenge(lot: Random, count: int) -> str:
    """Return `count` random dice rolls for waves of zombies, as a challenge code such as "5NS 1E 3W"."""
    return " ".join(str(Wave.draw(lot)) for _ in range(count))


def preset_of_the_day(day: date) -> str:
    """Return the TOML of the daily Zombies preset, whose dice rolls are seeded by `day` alone.

    So everyone gets the same rolls on that day.
    """
    preset = files("crokinole_zombies").joinpath("daily.toml").read_text("utf-8")
    rolls = draw_challenge(Random(f"zombies {day.isoformat()}"), 16)
    return f'{preset}options.challenge = "{rolls}"\n'
