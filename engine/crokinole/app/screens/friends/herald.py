"""This module tells a player what happens in a game between homes, whichever screen they are looking at."""

from crokinole.app.screens.friends.chatter import Chatter, spoken
from crokinole.app.screens.friends.clock_words import timeouts
from crokinole.app.screens.friends.offer_words import request
from crokinole.app.screens.friends.turn_bell import TurnBell
from crokinole.app.table.stage import Stage
from crokinole.distance.meeting import Meeting
from crokinole.messages import join_text, msg


class ShowsNotes:
    """`ShowsNotes` marks a page that shows a game's offers and troubles itself, in place of notices."""


class Herald:
    """A `Herald` passes on phrases, offers and the coming of the turn: at the table, or else as notices."""

    def __init__(self, meeting: Meeting, stage: Stage) -> None:
        assert meeting.live
        self._meeting, self._stage, self._display = meeting, stage, stage.context.display
        self._live, self._bell = meeting.live, TurnBell(meeting.live)
        self.chatter = Chatter(stage)
        self._told: set[str] = set()
        self._pointed_out: object = None  # the last offer that had a notice, with the page that it lay over
        self._sending_back = ""  # the notice that sends the player back to the game, until they have come
        self._phase, self._timeouts = meeting.phase, 0
        self._passed_by: str | None = None  # as last told

    def tell_once(self, notice: str) -> None:
        """Show a notice, unless it has been shown in this game already."""
        if notice not in self._told:
            self._told.add(notice)
            self._display.show_notice(notice)

    def tick(self, is_at_table: bool, is_up_to_date: bool) -> None:
        """Tell of whatever is new in this frame. The player `is_at_table` unless another screen covers it."""
        live, meeting, notices = self._live, self._meeting, []
        self.chatter.tick()
        for news in meeting.take_news():
            if news.kind != "phrase":
                notices.append(news.text)
            elif is_at_table:
                self.chatter.hear(news.seat, news.text)
            else:
                notices.append(spoken(self._stage.names[news.seat], news.text))
        is_due = meeting.phase == "playing" and is_up_to_date and not live.fault
        is_due = is_due and not (is_at_table and live.unshown)
        if is_due and meeting.passed_by != self._passed_by:
            self._passed_by = meeting.passed_by
            notices += [self._pass_text(self._passed_by)] if self._passed_by else []
        if self._bell.rings(may_ring=is_due):
            self._stage.context.sounds.play("turn")
            if not is_at_table:
                notices.append(msg("It is your turn."))
        if not (is_at_table or isinstance(self._display.screens[-1], ShowsNotes)):
            if unseen := self._unseen_notes(is_up_to_date):
                notices += unseen
                self._sending_back = join_text(" ", notices)
        elif self._sending_back:
            self._display.dismiss_notice(only=self._sending_back)
            self._sending_back = ""
        self._phase, self._timeouts = meeting.phase, len(timeouts(live))
        self._display.show_notice(join_text(" ", notices))

    def _pass_text(self, passer: str) -> str:
        """Return the sentence which says that the player at the seat `passer` lets a partner shoot first."""
        names, live = self._stage.names, self._live
        if live.local_seats == [live.writer]:
            return msg("{name} lets you shoot first.", name=names[passer])
        return msg("{name} lets {partner} shoot first.", name=names[passer], partner=names[live.writer])

    def _unseen_notes(self, is_up_to_date: bool) -> list[str]:
        """Return a notice for each timeout, offer or stop that is hidden by the page over the table."""
        meeting, notices = self._meeting, timeouts(self._live)[self._timeouts :]
        asked, page = meeting.offers.asked, self._display.screens[-1]
        if asked and is_up_to_date and (asked, page) != self._pointed_out:
            self._pointed_out = asked, page
            notices += [request(asked.kind, asked.name), msg("Go back to the game to answer.")]
        if meeting.phase == "stopped" != self._phase:
            notices.append(meeting.reason)
        return notices
