"""This module brings a meeting's lobby, log and games up to date with what other homes have sent."""

from collections.abc import Mapping, Sequence

from crokinole.catalogue.registry import PluginRegistry
from crokinole.distance.company import Company
from crokinole.distance.equipment import Equipment
from crokinole.distance.link import Peer
from crokinole.distance.lobby import Lobby
from crokinole.distance.minutes import Minutes
from crokinole.distance.mismatches import Fingerprint, Mismatch, fingerprints
from crokinole.distance.offers import Offers
from crokinole.distance.phases import Phase, phase_of
from crokinole.distance.rules_words import RulesWords, rules_words
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.errors import BadInput, CrokinoleError, Refused
from crokinole.play.bots import check_bots
from crokinole.play.live_game import LiveGame


class Clerk:
    """A `Clerk` acts on the other homes' bulletins, and works out from them how the meeting stands."""

    def __init__(
        self,
        saved: SavedMeeting,
        equipment: Equipment,
        lobby: Lobby,
        minutes: Minutes,
        company: Company,
        offers: Offers,
    ) -> None:
        self._saved, self._equipment, self._lobby = saved, equipment, lobby
        self._minutes, self._company, self._offers = minutes, company, offers
        self.phase = Phase("looking")
        self.fingerprints: tuple[Fingerprint, ...] | None = None  # this home's, once the plan is known
        self.rules = RulesWords()  # what the plan's rules are called
        self.mismatches: list[Mismatch] = []
        self.failure = ""  # why the games cannot be built or continued with the plugins here
        self.bot_problem = ""  # why a bot of this home's cannot ask for a seat
        self.on_show = saved.shown[0]  # the number of the game that the table has come to
        self._registry: PluginRegistry | None = None
        self._must_replay = bool(saved.log)
        self._stop: Refused | None = None  # what the last game was told when the meeting stopped

    @property
    def games(self) -> Sequence[LiveGame]:
        """Return the games so far."""
        return self._minutes.series.games if self._minutes.series else ()

    @property
    def live(self) -> LiveGame | None:
        """Return the game on show, if one has begun."""
        return self.games[min(self.on_show, len(self.games) - 1)] if self.games else None

    def update(self, peers: Mapping[bytes, Peer]) -> None:
        """Bring the lobby, the log and the offers up to date with the latest bulletins."""
        minutes, company = self._minutes, self._company
        self._follow_plugins()
        self._lobby.update(peers, self.fingerprints or ())
        self._follow_plugins()  # a guest may have just learnt the plan
        company.update(peers)
        self.mismatches = company.mismatches(self.fingerprints)
        try:
            if self._must_replay and all(mine.state == "ready" for mine in self.fingerprints or ()):
                self._replay()
            if not (self.mismatches or self._must_replay or self.failure):
                self._take_and_write()
                company.update(peers)
                phase = phase_of(self._saved, self._lobby, company, minutes.series, has_mismatches=False)
                can_go_on = phase.name == "playing" and not company.who_left
                self._offers.update(company.bulletins, can_go_on, company.may_write)
                self._begin_game_if_due()
        except CrokinoleError as error:
            self.failure = str(error)
        self.phase = phase_of(self._saved, self._lobby, company, minutes.series, bool(self.mismatches))
        if self.failure and not (self.mismatches or self._saved.ending):
            self.phase = Phase("stopped", self.failure)
        if self.bot_problem and self._saved.players:
            self.phase = Phase("refused", self.bot_problem)
        if self.mismatches or self.failure:
            self._offers.suspend()

    def _follow_plugins(self) -> None:
        """Take this home's fingerprints if the plan or the plugins are new. A change calls for a replay."""
        registry = self._equipment.registry()
        if (registry is not self._registry or self.fingerprints is None) and (plan := self._lobby.plan):
            before, self._registry = self.fingerprints, registry
            self.fingerprints = fingerprints(plan.preset, registry)
            self.rules = rules_words(plan.preset, registry)
            if not (self._lobby.is_admitted or self._saved.log):
                try:
                    check_bots(self._saved.players, registry, plan.preset)
                except BadInput as error:
                    self.bot_problem = str(error)
            if before != self.fingerprints:
                self.note_shown()
                self._must_replay, self.failure = bool(self._saved.log), ""

    def _replay(self) -> None:
        """Build the games from the log, each as far shown as it was. May raise CrokinoleError."""
        self._must_replay = False
        for live in self.games:
            live.close()
        self._minutes.replay()
        game, steps = self._saved.shown
        for number, live in enumerate(self.games):
            live.shown = live.step if number < game else min(steps, live.step) if number == game else 0
        if self._minutes.series and self.games:
            self._minutes.series.stop_for_a_missing_bot()

    def _take_and_write(self) -> None:
        """Take other homes' items, and as the host write the first if it is due. May raise CrokinoleError."""
        saved, minutes, company, lobby = self._saved, self._minutes, self._company, self._lobby
        if saved.ending or not ((lobby.is_admitted or saved.log) if saved.players else lobby.allows_watchers):
            return
        minutes.take(company.offered_items(), company.host_key)
        if company.has_another_log():
            minutes.end("disagreed")
        for bulletin in company.bulletins.values():
            if bulletin.ending in ("disagreed", "too-large"):
                minutes.end(bulletin.ending)
        if not saved.log and (seated := lobby.seated()):
            minutes.write(seated)

    def _begin_game_if_due(self) -> None:
        """Write the item that begins a game, if that is due from this home. May raise CrokinoleError."""
        series, can_begin = self._minutes.series, not (self._saved.ending or self._company.who_left)
        if (
            series
            and series.is_game_due
            and series.writer == series.own_home
            and can_begin
            and self._company.may_write
        ):
            self._minutes.write(series.opening_of_next_game())

    def hold_or_stop_last_game(self, is_saving_failing: bool) -> None:
        """Let no move be made unless the meeting is playing, and tell a game that has stopped why."""
        if self.games:
            live = self.games[-1]
            has_lost_items = live.writer in self._lobby.own_seats and not self._company.may_write
            live.is_held = self.phase.name != "playing" or is_saving_failing or has_lost_items
            if live.is_held:
                live.stop_clock()
            if self.phase.name == "stopped" and not live.game.record.over:
                if not live.fault:
                    self._stop = Refused(self.phase.reason)
                    live.stop(self._stop)
            elif live.fault is self._stop:
                live.fault = None  # the last items of a home that has left came late

    def note_shown(self) -> None:
        """Note for saving how far the table has come."""
        if self.live and not self._must_replay:
            self._saved.shown = self.on_show, self.live.shown
