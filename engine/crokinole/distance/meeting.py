"""This module runs one home's part in a meeting, a tick at a time. It has no window, and never waits."""

from collections.abc import Sequence
from typing import Final

from crokinole.distance.bulletins import MAX_REQUEST_BYTES, Bulletin, Phrase
from crokinole.distance.carrier import RelayStatus
from crokinole.distance.clerk import Clerk
from crokinole.distance.company import Company
from crokinole.distance.equipment import Equipment
from crokinole.distance.items import for_friends, pack
from crokinole.distance.keeping import Keeper
from crokinole.distance.keys import Signer
from crokinole.distance.link import Link
from crokinole.distance.lobby import Lobby, name_of
from crokinole.distance.meeting_files import Unsent
from crokinole.distance.minutes import Minutes
from crokinole.distance.mismatches import Mismatch
from crokinole.distance.news import News
from crokinole.distance.offers import Offers
from crokinole.distance.phases import PhaseName, summary_of, unsent_in
from crokinole.distance.phrases import PHRASES
from crokinole.distance.rules_words import RulesWords
from crokinole.distance.saved_meeting import MeetingFile, SavedMeeting
from crokinole.distance.unsent import UnsentTracker
from crokinole.play.live_game import LiveGame
from crokinole.storage.bests import Standing, keep_result

_MOST_NEWS: Final = 8
_WAIT_FOR_WATCHERS: Final = 15.0  # seconds after the last item, before closing


class Meeting:
    """A `Meeting` is everything that is played under one code: a game or a match, and any rematches."""

    def __init__(self, saved: SavedMeeting, file: MeetingFile, equipment: Equipment) -> None:
        """Take up a meeting whose file is locked, and connect to its relays."""
        self._saved, self._file, self._equipment = saved, file, equipment
        self.code, self.closed = saved.keys.code, False
        self.attending = True  # False while this home only looks for news, so that it is not shown as there
        signer, name = Signer(saved.keys), str(name_of(saved.players))
        self._link = Link(
            saved.keys, name, saved.visit, saved.relays, equipment.open_carrier, equipment.clock
        )
        self._news: list[News] = []
        self._minutes = Minutes(saved, signer, equipment)
        self.lobby = Lobby(saved, signer, self._link)
        self.offers = Offers(saved, signer, self._minutes, self._news)
        self._company = Company(saved, self._link, self.lobby, self._minutes)
        self._unsent = UnsentTracker(saved, self._minutes, self.lobby.is_host)
        self._request = pack(tuple(map(for_friends, saved.players)), MAX_REQUEST_BYTES)
        self._clerk = Clerk(saved, equipment, self.lobby, self._minutes, self._company, self.offers)
        self._standings: dict[str, Standing] = {}
        self._keeper, self._grown_at = Keeper(saved, file, equipment), equipment.clock()
        self._seen: object = None
        self._follow_other_homes()
        self._save()

    @property
    def phase(self) -> PhaseName:
        """Return the stage that the meeting is at."""
        return self._clerk.phase.name

    @property
    def reason(self) -> str:
        """Return why this home is refused or the game has stopped, or else ""."""
        return self._clerk.phase.reason

    @property
    def mismatches(self) -> list[Mismatch]:
        """Return what must be installed, switched on or updated before play can go on."""
        return self._clerk.mismatches

    @property
    def rules(self) -> RulesWords:
        """Return what the plan's rules are called, which is nothing until the plan is known."""
        return self._clerk.rules

    @property
    def is_host(self) -> bool:
        """Return whether this home made the invitation."""
        return self.lobby.is_host

    @property
    def is_watcher(self) -> bool:
        """Return whether this home only watches."""
        return not self._saved.players

    @property
    def has_begun(self) -> bool:
        """Return whether play has begun, even if a mismatch now keeps its games from being opened."""
        return bool(self._saved.log)

    @property
    def has_left(self) -> bool:
        """Return whether this home has left the meeting for good."""
        return self._saved.ending == "left"

    @property
    def relays(self) -> tuple[str, ...]:
        """Return the addresses of the relays that the meeting uses."""
        return self._saved.relays

    @property
    def relay_statuses(self) -> Sequence[RelayStatus]:
        """Return how each relay stands."""
        return self._link.carrier.relays

    def use_relays(self, addresses: Sequence[str]) -> None:
        """Go on through these relays in place of the present ones."""
        self._link.carrier.close()
        self._saved.relays = tuple(addresses)
        self._link.connect(addresses)

    @property
    def games(self) -> Sequence[LiveGame]:
        """Return the games so far, of which only the last can be unfinished."""
        return self._clerk.games

    @property
    def live(self) -> LiveGame | None:
        """Return the game to show, if one has begun. It is made anew if the plugins change."""
        return self._clerk.live

    @property
    def has_next_game(self) -> bool:
        """Return whether a later game has begun than the one on show."""
        return self._clerk.on_show < len(self.games) - 1

    def go_to_next_game(self) -> None:
        """Make the next game the one on show, if there is one."""
        if self.has_next_game:
            self.games[self._clerk.on_show].skip_unshown()
            self._clerk.on_show += 1

    @property
    def is_over(self) -> bool:
        """Return whether the log has ended the last game, and no other is due."""
        series = self._minutes.series
        return bool(series and series.is_over and not series.is_game_due)

    @property
    def standing(self) -> Standing | None:
        """Return where the game on show stands among its challenge's results, if it is a finished one."""
        record = self.live.game.record if self.live else None
        if not (record and record.over and record.over.challenge) or self.is_watcher:
            return None
        if record.id not in self._standings:
            self._standings[record.id] = keep_result(record)
        return self._standings[record.id]

    @property
    def who_left(self) -> list[str]:
        """Return the names of the other homes that have left for good."""
        return self._company.who_left

    @property
    def is_behind(self) -> bool:
        """Return whether another home has items that have yet to arrive here."""
        return not self._company.may_write

    @property
    def passed_by(self) -> str | None:
        """Return the seat in another home that has passed the shot which is due to its partner, if any."""
        return self._minutes.series.passed_by if self._minutes.series else None

    def is_there(self, seat: str) -> bool:
        """Return whether the home that plays a seat has the game open. This home's own seats always have."""
        series = self._minutes.series
        if not series or seat in series.own_seats:
            return seat in self.lobby.own_seats
        return self._link.is_there(self._company.players.get(series.home_of(seat)))

    @property
    def unsent(self) -> Unsent:
        """Return what this home has done that has reached no relay, as of the last tick, or else ""."""
        return unsent_in(self._saved, self._clerk.phase)

    @property
    def can_close(self) -> bool:
        """Return whether all that this home has told has arrived, or lies at a relay for whoever is away."""
        company, link = self._company, self._link
        if self.is_watcher:
            return True
        if company.is_anybody_waiting(self._equipment.clock() - self._grown_at < _WAIT_FOR_WATCHERS):
            return False
        if not link.is_connected:
            return self._is_settled
        return link.has_told(self._bulletin()) and link.carrier.is_delivered

    def say(self, index: int) -> None:
        """Say one of the `PHRASES` to the other homes. A watcher says nothing."""
        series, saved = self._minutes.series, self._saved
        if series and series.own_home is not None:
            text = PHRASES[index]
            saved.serial += 1
            saved.phrase = Phrase(saved.serial, index)
            self._news.append(News("phrase", series.speaker_of(series.own_home), text))

    def take_news(self) -> list[News]:
        """Return the phrases and the fates of offers that have not been shown yet, oldest first."""
        news = self._news.copy()
        self._news.clear()
        return news

    def tick(self, seconds: float) -> bool:
        """Take what has arrived, run the last game, save and send. Return whether anything changed."""
        if self.closed:
            return False
        self._follow_other_homes()
        if self.games:
            self.games[-1].tick(seconds)
        self._save_and_send()
        seen, self._seen = self._seen, self._view()
        return seen != self._seen

    def close(self) -> None:
        """Save and disconnect. Nothing is forfeited, and the meeting can be resumed."""
        if self.closed:
            return
        saved = self._saved
        self._stop_attending()
        self.closed = True
        for live in self.games:
            live.close()
        never_began = not saved.log and (saved.ending == "left" or self.phase == "refused")
        bulletins = self._company.bulletins
        has_no_more_to_tell = self._is_settled and all(
            number in bulletins and bulletins[number].is_settled for number in self._company.numbers
        )
        if self.is_watcher or ((has_no_more_to_tell or never_began) and not saved.ending):
            self._link.carrier.send(b"", urgent=True)
        self._link.carrier.close()
        # A watcher who has left is forgotten, so that the code lets them watch again.
        self._file.close(delete=never_began or (self.is_watcher and saved.ending == "left"))

    def _stop_attending(self) -> None:
        """Take leave of the other homes, stop any clock, and save and send at once."""
        if self.attending and not any(live.unshown for live in self.games):
            self._take_leave()
        self.attending = False
        if self.games:
            self.games[-1].stop_clock()
        self._save_and_send(at_once=True)

    def _take_leave(self) -> None:
        """Decline a rematch, and note any stop as seen, for a player who goes away having seen it all."""
        if (asked := self.offers.asked) and asked.kind == "rematch":
            self.offers.answer(False)
        # A disagreement that no relay has heard of stays on the list, so that the others can yet be told.
        is_final = self.who_left or (self._saved.ending and self._link.is_connected)
        self._saved.has_seen_stop |= bool(is_final and self.phase == "stopped")

    def step_away(self) -> None:
        """Stop attending, and close unless something is `unsent`. Then whoever ticks it must close it."""
        if not self.closed:
            self._stop_attending()
            if not self.unsent:
                self.close()

    def leave(self) -> None:
        """Leave the meeting for good, tell the other homes so, and close it. What was played is kept."""
        if not self.closed:
            self._saved.ending = "left"
            self.close()

    def _follow_other_homes(self) -> None:
        """Act on the latest bulletins, and note any new phrases."""
        self._clerk.update(self._link.peers)
        self._clerk.hold_or_stop_last_game(self._keeper.is_failing)
        if self.attending:
            self._news += self._company.new_phrases()
        del self._news[:-_MOST_NEWS]

    @property
    def _is_settled(self) -> bool:
        """Return whether the play is over, and every other home is known to have all of it."""
        return self.is_over and self._company.has_everything and not self._saved.offers

    def _bulletin(self) -> Bulletin:
        """Return what this home has to tell, but for the items that others lack."""
        saved, log = self._saved, self._minutes.log
        is_asking = not (self.is_host or self.is_watcher or saved.log or self.phase == "refused")
        return Bulletin(
            attending=self.attending,
            fingerprints=self._clerk.fingerprints,
            door=saved.door if self.is_host else None,
            request=self._request if is_asking and not self._clerk.bot_problem else b"",
            is_watching=self.is_watcher,
            is_stuck=bool(self.mismatches or self._clerk.failure),
            have=len(log),
            log_hash=log.hash_of_first(len(log)),
            offers=saved.offers,
            answers=saved.answers,
            phrase=saved.phrase,
            is_settled=self._is_settled,
            ending=saved.ending,
        )

    def _save_and_send(self, at_once: bool = False) -> None:
        """Save the meeting if that is due, and send the bulletin. Nothing is sent that has not been saved."""
        bulletin, company, link = self._bulletin(), self._company, self._link
        self._unsent.update(link.has_told(bulletin) and link.carrier.is_delivered)
        if at_once or self._keeper.is_due(has_news=not link.has_told(bulletin)):
            self._save()
        if not self._keeper.is_failing:
            lacking = () if self.is_watcher else company.lacking_items()
            link.publish(bulletin, lacking, not self.is_watcher and company.is_anybody_waiting())

    def _save(self) -> None:
        """Bring the meeting's summary up to date, and have everything written."""
        saved, is_settled = self._saved, self.is_watcher or self._is_settled
        self._clerk.note_shown()
        saved.summary = summary_of(
            saved, self.lobby, self._minutes.series, self._clerk.phase, is_settled, self.rules
        )
        if saved.moved_at != len(saved.log):
            saved.moved_at, self._grown_at = len(saved.log), self._equipment.clock()
        self._keeper.save(self._minutes, has_stopped=bool(saved.ending or self._company.who_left))

    def _view(self) -> object:
        """Return everything that a screen may show of the meeting, to be compared with the last tick's."""
        saved, live = self._saved, self.games[-1] if self.games else None
        return (
            (self._clerk.phase, self.mismatches, tuple(self.relay_statuses), len(saved.log), len(self._news)),
            (
                saved.door,
                saved.offers,
                self.offers.asked,
                self.lobby.callers,
                self.lobby.watchers,
                self.who_left,
            ),
            live and (live.cuts, live.fault, live.is_held, [self.is_there(seat) for seat in live.seats]),
        )
