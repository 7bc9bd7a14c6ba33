"""This module asks before a player resigns a game between homes."""

from functools import partial

from crokinole.app.screens.friends.game import FriendGameScreen
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import FOOT, Dialog
from crokinole.app.ui.rows import Button, Row, SteadyText
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.text import with_full_stop
from crokinole.messages import and_list, join_text, msg
from crokinole.play.digest import why_unrated
from crokinole.play.game import Game
from crokinole.play.match import match_continues
from crokinole.play.record import Record
from crokinole.play.results import game_result_text, match_line, players_names
from crokinole.play.wording import player_name
from crokinole.steps import Over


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
    if not why_unrated(ended):
        sentences.append(msg("It counts as a loss in your rating."))
    if partners:
        sentences.append(msg("You resign for {names} too.", names=and_list(partners)))
    if match_continues(ended):
        sentences.append(msg("The match goes on with its next game."))
    elif ended.match:
        sentences.append(with_full_stop(match_line(ended, names)))
    return join_text(" ", sentences)


class ResignPage(Dialog):
    """A `ResignPage` says what would follow from resigning, and asks first. Of two people, it asks who."""

    width = 540.0
    input_pause = LONG_PAUSE

    def __init__(self, table: FriendGameScreen, registry: PluginRegistry) -> None:
        super().__init__(table.display, msg("Resign?"), self._question_rows)
        record, seats = table.game.record, table.live.local_seats
        self._table, self.form.focus = table, FOOT
        self._names = {seat: player_name(record, seat) for seat in seats}
        self._results = {seat: what_resigning_does(record, seat, registry) for seat in seats}
        self._seat = table.mover if table.mover and table.mover in seats else seats[0]

    def _question_rows(self) -> list[Row]:
        """Return the choice of who resigns, if several people are here, and what would follow."""
        result = SteadyText(self._results[self._seat], style.TEXT)
        if len(self._names) == 1:
            return [result]
        return [Chooser(msg("Who resigns"), self._names, self._seat, partial(setattr, self, "_seat")), result]

    def foot_buttons(self) -> list[Button]:
        """Return the button that changes nothing, and then the one that resigns."""
        return [Button(msg("No, go back"), self.back, main=True), Button(msg("Resign"), self._resign)]

    def _resign(self) -> None:
        """Resign, unless the game has ended meanwhile, and go back to the table."""
        if not self._table.game.record.over:  # or it would be the match's next game that is given up
            self._table.meeting.offers.resign(self._seat)
        self._table.uncover()
