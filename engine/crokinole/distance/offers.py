"""This module makes, answers and carries out offers: an undo, the coach, a rematch, and resigning.

An offer and its answers travel in bulletins, so any home can make one at any time. It takes effect when the
writer puts it in the log with everybody's consent, which keeps one writer at each place in the log.
"""

from collections.abc import Iterator, Mapping
from typing import Final, Literal, NamedTuple

from crokinole.distance.bulletins import Answer, Bulletin
from crokinole.distance.items import Agreed, Offer, OfferKind
from crokinole.distance.keys import Signer
from crokinole.distance.minutes import Minutes, keys_with_a_say
from crokinole.distance.news import News
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.distance.series import Series
from crokinole.errors import Refused
from crokinole.messages import msg, plural
from crokinole.play.match import match_continues
from crokinole.play.wording import player_name

Proposal = Literal["undo", "coach", "rematch"]

_ACCEPTED: Final = {
    "coach": msg("Everybody agreed, so anybody may ask the coach in this game."),
    "rematch": msg("Everybody agreed to play again."),
}


class Asked(NamedTuple):
    """`Asked` is another home's offer that awaits an answer here, with the name and seat that it is from."""

    kind: OfferKind
    name: str
    seat: str
    offer: Offer


class Offers:
    """`Offers` are one home's offers and answers, and what it knows of the other homes'."""

    def __init__(self, saved: SavedMeeting, signer: Signer, minutes: Minutes, news: list[News]) -> None:
        self._saved, self._signer, self._minutes, self._news = saved, signer, minutes, news
        self._bulletins: Mapping[int, Bulletin] = {}  # of the other homes that play, by their number
        self._can_go_on = False

    @property
    def coach_allowed(self) -> bool:
        """Return whether everybody has agreed that the coach may be asked in the last game."""
        return bool(self._minutes.series and self._minutes.series.coach_allowed)

    @property
    def mine(self) -> OfferKind | None:
        """Return the kind of this home's offer that awaits an answer, if there is one."""
        return next((offer.kind for offer in self._saved.offers if offer.kind != "resign"), None)

    @property
    def seat_behind_mine(self) -> str | None:
        """Return the seat that this home's open offer is about, such as the one whose move would go back."""
        offer = next((offer for offer in self._saved.offers if offer.kind != "resign"), None)
        return self._series.seat_behind(offer) if offer and self._series else None

    @property
    def asked(self) -> Asked | None:
        """Return an offer that this home has yet to answer, if there is one."""
        if not (self._can_go_on and (series := self._series)):
            return None
        answered = {answer.offer for answer in self._saved.answers}
        for offer in self._others_offers(series):
            is_moot = series.record.over and offer.kind != "rematch"
            if not (
                offer.kind == "resign" or is_moot or offer in answered or self._decliner(offer) is not None
            ):
                seat = series.seat_behind(offer)
                return Asked(offer.kind, player_name(series.record, seat), seat, offer)
        return None

    def also_undone_by(self, offer: Offer) -> list[str]:
        """Return the seat of each later move that an offer to undo would take back with the asker's."""
        series = self._series
        return series.movers_undone_by(offer)[1:] if series and offer.kind == "undo" else []

    def can_make(self, kind: Proposal) -> bool:
        """Return whether this home could make an offer of that kind now."""
        return not self._why_not(kind)

    def make(self, kind: Proposal) -> None:
        """Offer the other homes something, in place of any earlier offer. Raise Refused if that cannot be."""
        if reason := self._why_not(kind):
            raise Refused(reason)
        if (asked := self.asked) and asked.kind == kind != "undo":
            self.answer(True)
        elif self.mine != kind:
            self.withdraw()
            self._add(kind)

    def withdraw(self) -> None:
        """Take back this home's offer. One that everybody has accepted already may still be carried out."""
        self._saved.offers = tuple(offer for offer in self._saved.offers if offer.kind == "resign")

    def answer(self, accepts: bool) -> None:
        """Accept or decline the offer that is `asked`, if there still is one."""
        if asked := self.asked:
            self._answer(asked.offer, accepts)

    def resign(self, seat: str | None = None) -> None:
        """Give up the last game for the person here at `seat`, or else the first. It ends here at once.

        Raise Refused if it is over or has stopped, or if that seat is not this home's to resign.
        """
        series = self._series
        if not (series and self._can_go_on) or series.record.over:
            raise Refused(msg("The game is over already."))
        seats = series.speakers_of(series.own_home or 0)
        if (seat := seat or seats[0]) not in seats:
            raise Refused(msg("That cannot be asked for now."))
        self._saved.offers = ()
        self._add("resign", seat)
        series.resign_early(seat)

    def update(self, bulletins: Mapping[int, Bulletin], can_go_on: bool, may_write: bool) -> None:
        """Follow the other homes' bulletins and the log. As the writer, carry out an offer that is agreed.

        Unless the meeting `can_go_on`, only a resignation counts.
        """
        self._bulletins, self._can_go_on = bulletins, can_go_on
        if series := self._series:
            if series.writer == series.own_home and may_write:
                self._write_agreed(series)
            self._drop_own_offers_that_are_over(series)
            for offer in self._saved.offers:
                if offer.kind == "resign":
                    series.resign_early(offer.seat)
            asked = self.asked
            if asked and self._goes_without_saying(asked.kind, series):
                self._answer(asked.offer, True)
        self._tell_of_agreed()

    def suspend(self) -> None:
        """Allow no offer or answer until the next `update`, since the game cannot go on for now."""
        self._can_go_on = False

    @property
    def _series(self) -> Series | None:
        """Return the meeting's games, if one has begun and this home plays in it."""
        series = self._minutes.series
        return series if series and series.games and series.own_home is not None else None

    def _why_not(self, kind: Proposal) -> str:
        """Return a sentence on why this home cannot make an offer of that kind, or "" if it can."""
        series = self._series
        if not (series and self._can_go_on) or series.own_home is None:
            return msg("That cannot be asked for now.")
        if kind == "rematch":
            is_due = series.record.over and not (match_continues(series.record) or series.is_game_due)
            return "" if is_due else msg("That cannot be asked for now.")
        if series.record.over:
            return msg("The game is over already.")
        if series.is_open(Offer(kind, series.own_home, series.length, 0)):
            return ""
        return (
            msg("There is nothing to undo yet.") if kind == "undo" else msg("The coach is allowed already.")
        )

    def _goes_without_saying(self, kind: OfferKind, series: Series) -> bool:
        """Return whether to accept unasked: this home has offered the same, or has only computers to mind."""
        if kind == self.mine != "undo":
            return True
        return kind != "rematch" and not series.record.people_here

    def _add(self, kind: OfferKind, seat: str = "") -> None:
        """Make an offer, with this home's own consent to it."""
        series, saved = self._series, self._saved
        assert series
        saved.serial += 1
        offer = Offer(kind, series.own_home or 0, series.length, saved.serial, seat)
        saved.offers += (offer,)
        self._answer(offer, True)

    def _answer(self, offer: Offer, accepts: bool) -> None:
        """Keep an answer to an offer, in place of any to the same home's earlier offer of its kind."""
        answers = {(answer.offer.home, answer.offer.kind): answer for answer in self._saved.answers}
        answers[offer.home, offer.kind] = Answer(
            offer, self._signer.sign("consent", offer) if accepts else None
        )
        self._saved.answers = tuple(answers.values())

    def _others_offers(self, series: Series) -> Iterator[Offer]:
        """Yield each open offer that another home has made in its own name."""
        for home, bulletin in self._bulletins.items():
            yield from (offer for offer in bulletin.offers if offer.home == home and series.is_open(offer))

    def _decliner(self, offer: Offer) -> int | None:
        """Return the number of another home that has declined an offer, if one has."""
        declined = Answer(offer, None)
        return next(
            (home for home, bulletin in self._bulletins.items() if declined in bulletin.answers), None
        )

    def _write_agreed(self, series: Series) -> None:
        """Put in the log the first open offer that has every consent that it needs, resignations first."""
        offers = [*self._others_offers(series), *filter(series.is_open, self._saved.offers)]
        answers = {series.homes[home].key: bulletin.answers for home, bulletin in self._bulletins.items()}
        answers[self._signer.key] = self._saved.answers
        for offer in sorted(offers, key=lambda offer: offer.kind != "resign"):
            keys = keys_with_a_say(offer, series)
            consents = [self._consent(offer, key, answers.get(key, ())) for key in keys]
            if all(consents) and (self._can_go_on or offer.kind == "resign") and not self._saved.ending:
                self._minutes.write(Agreed(offer, tuple(consents)))
                return

    def _consent(self, offer: Offer, key: bytes, answers: tuple[Answer, ...]) -> bytes:
        """Return a home's consent to an offer from among its answers, or b"" if none there is signed."""
        consent = next((answer.consent for answer in answers if answer.offer == offer), None)
        return consent if consent and self._signer.is_signed(key, consent, "consent", offer) else b""

    def _drop_own_offers_that_are_over(self, series: Series) -> None:
        """Forget offers and answers that have lapsed or been declined, and say what became of this home's."""
        saved, agreed_kinds = self._saved, {offer.kind for offer in self._minutes.agreed}
        for offer in saved.offers:
            if (decliner := self._decliner(offer)) is not None and offer.kind != "resign":
                seat = series.speaker_of(decliner)
                text = msg("{name} said no.", name=player_name(series.record, seat))
                self._news.append(News("declined", seat, text))
            elif not series.has_lapsed(offer):
                continue
            elif offer.kind not in (*agreed_kinds, "resign", "rematch"):
                text = msg("The game went on before everybody had agreed.")
                self._news.append(News("overtaken", series.speaker_of(offer.home), text))
            saved.offers = tuple(other for other in saved.offers if other != offer)
        saved.answers = tuple(answer for answer in saved.answers if not series.has_lapsed(answer.offer))

    def _tell_of_agreed(self) -> None:
        """Turn the offers that the log has carried out into news. A resignation is told by the result."""
        series = self._minutes.series
        for offer in self._minutes.agreed:
            if series and offer.kind != "resign":
                text = _ACCEPTED.get(offer.kind) or plural(
                    "Everybody agreed, so {count} move is taken back.",
                    "Everybody agreed, so {count} moves are taken back.",
                    series.moves_undone[offer],
                )
                self._news.append(News("accepted", series.speaker_of(offer.home), text))
        self._minutes.agreed.clear()
