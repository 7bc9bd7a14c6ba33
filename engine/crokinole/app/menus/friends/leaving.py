"""This module asks before a game with friends elsewhere is left for good."""

from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action
from crokinole.app.ui.display import Display
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.distance.meeting_files import Status
from crokinole.messages import msg

_PLAYING: Final = (
    msg("Leave this game for good?"),
    msg(
        "It stops for everybody, with no winner, and cannot be taken up again. Your friends are told. "
        "What was played stays under Past games."
    ),
    msg("Leave for good"),
)
_ENDED: Final = (
    msg("Take this game off the list?"),
    msg("There can then be no rematch with this code. What was played stays under Past games."),
    msg("Take it off"),
)
# For each way that a game may stand: the question, what follows from it, and the answer that goes ahead.
_QUESTIONS: Final[dict[Status, tuple[str, str, str]]] = {
    "inviting": (
        msg("Cancel this invitation?"),
        msg("Its code stops working, and anybody who is waiting is told."),
        msg("Cancel the invitation"),
    ),
    "asking": (
        msg("Stop waiting for this game?"),
        msg(
            "You give up any seat that you have in it. With the code, you can ask again while a seat is free."
        ),
        msg("Stop waiting"),
    ),
    "watching": (
        msg("Stop watching for good?"),
        msg("The game goes on without you, and leaves your list."),
        msg("Stop watching"),
    ),
    "your-turn": _PLAYING,
    "their-turn": _PLAYING,
    "over": _ENDED,
    "stopped": _ENDED,
}


def confirm_leaving(display: Display, status: Status, heading: str, leave: Action) -> None:
    """Ask whether to call `leave` for the game with that `heading`, once the question has closed."""

    def go_ahead() -> None:
        display.pop()
        leave()

    question, consequences, answer = _QUESTIONS[status]
    rows: list[Row] = [Paragraph(heading, style.GOLD), Paragraph(consequences, style.TEXT)]
    rows += [Button(msg("Keep it"), display.pop), Button(answer, go_ahead)]
    display.push(Dialog(display, question, lambda: rows))
    display.guard_input(LONG_PAUSE)
