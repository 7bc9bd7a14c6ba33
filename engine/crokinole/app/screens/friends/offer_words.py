"""This module words an offer between homes: what is asked, what it would mean, and what is waited for."""

from collections.abc import Sequence
from typing import Final

from crokinole.messages import and_list, msg, plural
from crokinole.play.record import Record
from crokinole.play.wording import player_name

NO_PATH_YET: Final = msg("The line that shows a whole shot is off until everybody agrees to the coach.")
MEANINGS: Final = {
    "undo": msg("The game goes back to before that move, for everybody. It then changes nobody's rating."),
    "coach": msg(
        "For the rest of this game, everybody may ask the coach for tips, see where a shot will go, and try "
        "shots out first. It then changes nobody's rating."
    ),
    "rematch": msg("The same players begin again, with the same rules."),
}
WAITING: Final = {
    "undo": msg("You have asked to undo"),
    "coach": msg("You have asked for the coach"),
    "rematch": msg("You have offered a rematch"),
}
AGREEING: Final = {
    "undo": msg("Allow the undo"),
    "coach": msg("Allow the coach"),
    "rematch": msg("Play the rematch"),
}


def request(kind: str, name: str) -> str:
    """Return the sentence that says what the friend of that name asks for."""
    return {
        "undo": msg("{name} asks to take back their last move.", name=name),
        "coach": msg("{name} asks to allow the coach.", name=name),
        "rematch": msg("{name} offers a rematch.", name=name),
    }[kind]


def also_undone(record: Record, movers: Sequence[str]) -> str:
    """Return the sentence on the later moves, by these seats, that an undo takes back too, or else ""."""
    if not movers:
        return ""
    seats = list(dict.fromkeys(movers))
    if len(seats) == 1 and seats == list(record.people_here):
        return plural(
            "Your move after it goes back too.", "Your {count} moves after it go back too.", len(movers)
        )
    return plural(
        "The move after it, by {names}, goes back too.",
        "The {count} moves after it, by {names}, go back too.",
        len(movers),
        names=and_list([player_name(record, seat) for seat in seats]),
    )
