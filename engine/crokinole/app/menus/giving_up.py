"""This module asks before a player resigns a game between homes, or leaves it for good."""

from crokinole.app.screens.friends.game import FriendGameScreen
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action
from crokinole.app.ui.display import Display
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.text import with_full_stop
from crokinole.messages import and_list, join_text, msg
from crokinole.play.game import Game
from crokinole.play.match import match_continues
from crokinole.play.record import Record
from crokinole.play.results import game_result_text, match_line, players_names
from crokinole.play.wording import player_name
from crokinole.steps import Over


class _Confirmation(Dialog):
    """A `_Confirmation` says what follows from something that cannot be taken back, and asks first."""

    width = 540.0
    input_pause = LONG_PAUSE

    def __init__(self, display: Display, title: str, what_follows: str, label: str, action: Action) -> None:
        rows: list[Row] = [Paragraph(what_follows, style.TEXT)]
        super().__init__(display, title, lambda: rows)
        self._go_ahead = Button(label, action)

    def foot_buttons(self) -> list[Button]:
        """Return the button that changes nothing, and then the one that goes ahead."""
        return [Button(msg("No, go back"), self.back, main=True), self._go_ahead]


def what_resigning_does(record: Record, seat: str, registry: PluginRegistry) -> str:
    """Return the sentences that say how an unfinished game, and any match, would end if `seat` resigned."""
    trial = Game(record, registry)
    trial.resign(seat)
    ended, sides = trial.record, record.start.seats
    assert ended.over
    names = players_names(ended, trial.referee.look(ended.start))
    partners = [player_name(ended, other) for other in sides if other != seat and sides[other] == sides[seat]]
    if len(set(sides.values())) == 1:
        return msg("The game ends now, and is lost for everybody.")
    if ended.over.winner is None:
        return msg("The game ends now for everybody, and nobody wins.")
    sentences = [msg("The game ends now."), with_full_stop(game_result_text(Over(ended.over.winner), names))]
    if partners:
        sentences.append(msg("You resign for {names} too.", names=and_list(partners)))
    if match_continues(ended):
        sentences.append(msg("The match goes on with its next game."))
    elif ended.match:
        sentences.append(with_full_stop(match_line(ended, names)))
    return join_text(" ", sentences)


def ask_to_resign(table: FriendGameScreen, registry: PluginRegistry) -> None:
    """Ask, over the game's menu, whether to resign. Doing so goes back to the table."""
    display, meeting = table.display, table.meeting

    def resign() -> None:
        if not table.game.record.over:  # or it would be the match's next game that is given up
            meeting.offers.resign()
        while display.screens[-1] is not table:
            display.pop()

    record, (seat, *others_here) = table.game.record, table.live.local_seats
    title = msg("Resign for {name}?", name=player_name(record, seat)) if others_here else msg("Resign?")
    what_follows = what_resigning_does(record, seat, registry)
    display.push(_Confirmation(display, title, what_follows, msg("Resign"), resign))


def ask_to_leave(table: FriendGameScreen) -> None:
    """Ask whether to leave a game for good. Doing so goes to the main menu."""
    display, meeting = table.display, table.meeting

    def leave() -> None:
        meeting.leave()
        display.home()

    if meeting.is_watcher:
        title, label = msg("Stop watching?"), msg("Stop watching")
        what_follows = msg("The game goes on without you. To watch again, join with its code.")
    else:
        title, label = msg("Leave for good?"), msg("Leave for good")
        what_follows = msg(
            "The game stops for everybody, with no winner, and cannot be taken up again. The others are "
            "told, and what was played stays among your past games. To go on another day, choose Main menu."
        )
    display.push(_Confirmation(display, title, what_follows, label, leave))
