"""This module words an offer between homes: what is asked, what it would mean, and what is waited for."""

from typing import Final

from crokinole.messages import msg

NO_PATH_YET: Final = msg("The whole-path aid is off until everybody agrees to the coach.")
MEANINGS: Final = {
    "undo": msg("The game goes back to before that move, for everybody. It then counts as helped."),
    "coach": msg(
        "Everybody may then use the coach, the whole-path aid and the practice table for the rest of this "
        "game. It then counts as helped."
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
