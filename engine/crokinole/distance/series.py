"""This module turns the items of a meeting's log into its games, and says which home writes the next item."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import blake2b
from typing import get_args

from msgspec.structs import replace

from crokinole.distance.equipment import Equipment
from crokinole.distance.items import Agreed, Began, Item, Offer, OfferKind, Passed, Played, Seated
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.errors import Refused
from crokinole.messages import msg
from crokinole.play.bots import missing_bot
from crokinole.play.game import Game, seeded_random
from crokinole.play.live_game import LiveGame, OtherHomes
from crokinole.play.loop import last_move_of, mover_of
from crokinole.play.match import is_two_sided, match_continues, results_of
from crokinole.play.record import HUMAN, Entry, Match, Player, Record
from crokinole.play.record_checks import check_record
from crokinole.play.seats import ComputerSeat, LocalSeat, RemoteSeat, Seat
from crokinole.storage.records import entry_from_json


class Series:
    """A `Series` is the games of one meeting. Every home that takes the same items has the same games.

    One thing stands outside the log. A home that has resigned shows its game as ended at once, though a step
    that crossed the resignation may yet arrive, and even end the game first.
    """

    def __init__(
        self,
        seated: Seated,
        own_key: bytes,
        saved: SavedMeeting,
        equipment: Equipment,
        other_homes: OtherHomes,
    ) -> None:
        """Begin from a log's first item. Raise Refused if it does not seat this home's players."""
        self.plan, self.homes = seated.plan, seated.homes
        self._saved, self._equipment, self._other_homes = saved, equipment, other_homes
        self.own_home = next((number for number, home in enumerate(self.homes) if home.key == own_key), None)
        self.own_seats = () if self.own_home is None else self.homes[self.own_home].seats
        levels = [self.plan.players[seat].level for seat in self.own_seats]
        if levels != [player.level for player in saved.players]:
            raise Refused(msg("The host has not seated the players who asked to play."))
        self.games: list[LiveGame] = []
        self.length = 1  # of the log, as far as it has been taken
        self.writer = 0  # the home that writes the next item
        self.is_game_due = True  # whether that item must begin a game
        self.is_over = False  # whether the log has ended the last game
        self.coach_allowed = False
        self.passed_by: str | None = None  # the seat elsewhere that has just let its partner shoot first
        self._lapsed_before: dict[OfferKind, int] = {}  # by kind: offers made on a shorter log have lapsed
        self._resigned_early = False
        self.moves_undone: dict[Offer, int] = {}  # by each undo that has been carried out

    @property
    def record(self) -> Record:
        """Return the record of the last game. There must be one."""
        return self.games[-1].game.record

    def home_of(self, seat: str) -> int:
        """Return the number of the home that plays a seat."""
        return next(number for number, home in enumerate(self.homes) if seat in home.seats)

    def people_of(self, home: int) -> list[str]:
        """Return the seats that people play in a home."""
        return [seat for seat in self.homes[home].seats if self.plan.players[seat].level == HUMAN]

    def speakers_of(self, home: int) -> Sequence[str]:
        """Return the seats that a home is known by: its people's, or else its computers'."""
        return self.people_of(home) or self.homes[home].seats

    def speaker_of(self, home: int) -> str:
        """Return the seat in whose name a home offers and speaks: its first person's, if it has one."""
        return self.speakers_of(home)[0]

    def seat_behind(self, offer: Offer) -> str:
        """Return the seat that an open offer is about: for an undo, the one whose move would go back."""
        step = last_move_of(self.record, self.people_of(offer.home)) if offer.kind == "undo" else None
        mover = None if step is None else mover_of(self.record.entries[step], self.record)
        return mover or self.speaker_of(offer.home)

    def movers_undone_by(self, offer: Offer) -> list[str]:
        """Return the seat of each move that an undo would take back now, from the asker's own on."""
        record, step = self.record, last_move_of(self.record, self.people_of(offer.home))
        entries = () if step is None else record.entries[step:]
        return [seat for entry in entries if (seat := mover_of(entry, record))]

    def has_lapsed(self, offer: Offer) -> bool:
        """Return whether the log has carried out an offer, or has gone on so that it never can."""
        is_too_late = self.is_over and offer.kind != "rematch"
        return offer.at <= self.length and (is_too_late or offer.at < self._lapsed_before.get(offer.kind, 0))

    def is_open(self, offer: Offer) -> bool:
        """Return whether an offer could be carried out as the next item."""
        if (
            self.is_game_due
            or offer.home >= len(self.homes)
            or offer.at > self.length
            or self.has_lapsed(offer)
        ):
            return False
        match offer.kind:
            case "undo":
                return last_move_of(self.record, self.people_of(offer.home)) is not None
            case "coach":
                return not self.coach_allowed
            case "rematch":
                return self.is_over
            case "resign":
                return offer.seat in self.speakers_of(offer.home)

    def opening_of_next_game(self) -> Began:
        """Return the item that begins the game that is due, with the lot drawn from this home's luck."""
        first = None
        if self.games and match_continues(self.record):
            first = 1 - self.record.start.seats[self.record.start.turn]
        players, registry = list(self.plan.players.values()), self._equipment.registry()
        game = Game.start(self.plan.preset, registry, players, self._luck(len(self.games)), first=first)
        return Began(int(datetime.now(UTC).timestamp()), game.state)

    def take(self, item: Item, is_checked: bool = False) -> None:
        """Apply the next item, or raise CrokinoleError. A step that `is_checked` is not judged again."""
        if isinstance(item, Seated) or self.is_game_due != isinstance(item, Began):
            raise Refused(msg("That is not what the game is waiting for."))
        if isinstance(item, Began):
            self._begin(item)
            self._note_item()
            return
        live = self.games[-1]
        asked = live.seat
        with self._as_logged():
            match item:
                case Played():
                    self._take_step(live, item, is_checked)
                case Passed():
                    live.take_pass()
                case Agreed(offer):
                    self._carry_out(live, offer)
            self._note_item(item)
        if isinstance(item, Passed):
            self.passed_by = asked

    def note_own_move(self, item: Played | Passed) -> None:
        """Count an item for a move that was made here, which the live game has taken already."""
        self._note_item(item)

    def resign_early(self, seat: str) -> None:
        """End the last game here by a resignation in this home, before the writer has put that in the log."""
        if seat in self.own_seats and not self.record.over:
            self.games[-1].take_resignation(seat)
            self._resigned_early = True

    @contextmanager
    def _as_logged(self) -> Iterator[None]:
        """Set aside an early resignation during the block, and restore it if the game is then not over."""
        game, seat = self.games[-1].game, self.record.resigned
        if not (self._resigned_early and seat):
            yield
            return
        game.withdraw_resignation()
        try:
            yield
        finally:
            self._resigned_early = not game.record.over
            if self._resigned_early:
                game.resign(seat)
            elif not game.record.resigned:
                self.games[-1].cuts += 1  # the last shot crossed the resignation, and its result stands

    def _note_item(self, item: Item | None = None) -> None:
        """Count an item that has been applied, and work out from the last game what may follow it."""
        live, record = self.games[-1], self.record
        self.length, self.passed_by = self.length + 1, None
        if isinstance(item, Agreed):
            self._lapsed_before[item.offer.kind] = self.length
        elif isinstance(item, Played) and mover_of(record.entries[-1], record) in record.people:
            self._lapsed_before["undo"] = self.length
        is_rematch = isinstance(item, Agreed) and item.offer.kind == "rematch"
        self.is_over, self.is_game_due = bool(record.over), is_rematch or match_continues(record)
        # The writer of a game's last item goes on, since that home is the one that is known to be there.
        if not record.over:
            self.writer = self.home_of(live.writer)

    def _begin(self, began: Began) -> None:
        """Start the next game from the state that its writer drew. May raise CrokinoleError."""
        number, match = len(self.games), None
        if self.games and self.record.match and match_continues(self.record):
            match = replace(self.record.match, earlier=results_of(self.record))
        elif self.plan.best_of > 1:
            match = Match(self._id("match", number), self.plan.best_of)
        record = replace(self._first_record(began, number), match=match)
        try:
            check_record(record)
            if match and not is_two_sided(record.start):
                raise ValueError("its match has not two sides")
        except (ValueError, TypeError) as error:
            raise Refused(msg("That move is damaged ({detail}).", detail=error)) from error
        registry = self._equipment.registry()
        game = Game(record, registry, trace=True, luck=self._luck(number))
        seats = {seat: self._seat(player) for seat, player in record.players.items()}
        self.games.append(LiveGame(game, seats, None, self._equipment.start_simulation, self._other_homes))
        self.coach_allowed = False
        self._lapsed_before = dict.fromkeys(get_args(OfferKind), self.length + 1)

    def _first_record(self, began: Began, number: int) -> Record:
        """Return the record of the game with that number, before its first step."""
        return Record(
            id=self._id("game", number),
            started=datetime.fromtimestamp(began.time, UTC).astimezone(),
            preset=self.plan.preset,
            seed=self._saved.seed or 0,
            players={seat: self._player(seat) for seat in self.plan.players},
            start=began.start,
        )

    def last_record_without_rules(self, items: Sequence[Item]) -> Record | None:
        """Return the steps of the last game in these items, as an unfinished record. It needs no plugin."""
        record, number = None, 0
        for item in items:
            if isinstance(item, Began):
                record, number = self._first_record(item, number), number + 1
            elif record and isinstance(item, Played):
                entries = (*record.entries, entry_from_json(bytes(item.entry)))
                record = replace(record, entries=entries, helped=record.helped or item.helped)
            elif record and isinstance(item, Agreed) and item.offer.kind == "undo":
                step = last_move_of(record, self.people_of(item.offer.home))
                record = replace(record, entries=record.entries[:step], helped=True)
        return record

    def stop_for_a_missing_bot(self) -> None:
        """Stop the last game if a bot of this home is not installed, so that it can be given a stand-in."""
        own = {seat: self.record.players[seat] for seat in self.own_seats}
        if missing := missing_bot(replace(self.record, players=own), self._equipment.registry()):
            self.games[-1].stop(missing)

    def _player(self, seat: str) -> Player:
        """Return the player who begins the next game at a seat, as this home's record has them."""
        if self.games:
            return replace(self.record.players[seat], stand_in_from=None)
        planned = self.plan.players[seat]
        if seat not in self.own_seats:
            return replace(planned, elsewhere=True)
        own = self._saved.players[self.own_seats.index(seat)]
        return replace(own, colour=planned.colour, form=planned.form)

    def _seat(self, player: Player) -> Seat:
        """Return what supplies a player's moves in this home."""
        if player.elsewhere:
            return RemoteSeat()
        return LocalSeat() if player.level == HUMAN else ComputerSeat(self._equipment.computer(player))

    def _take_step(self, live: LiveGame, played: Played, is_checked: bool) -> None:
        """Record a step, with any change that its writer has made to their hand, aids, form or bot."""
        entry: Entry = entry_from_json(bytes(played.entry))
        seat = live.writer
        before = self.record.players[seat]
        if before.level == HUMAN:
            live.game.update_player(
                seat, replace(before, hand=played.hand, aids=played.aids, form=played.form)
            )
        elif before.bot and played.stand_in_from is not None:
            live.game.update_player(seat, replace(before, stand_in_from=min(played.stand_in_from, live.step)))
        live.take_entry(entry, is_checked)
        if played.helped:
            live.note_help()

    def _carry_out(self, live: LiveGame, offer: Offer) -> None:
        """Do what an offer proposed. Raise Refused if it is not open."""
        if not self.is_open(offer):
            raise Refused(msg("That is not what the game is waiting for."))
        if offer.kind == "resign" and self._resigned_early and offer.home == self.own_home:
            live.game.resign(offer.seat)  # as the screen has shown already
        elif offer.kind == "resign":
            live.take_resignation(offer.seat)
        elif offer.kind == "coach":
            self.coach_allowed = True
            live.note_help()
        elif offer.kind == "undo":
            self.moves_undone[offer] = len(self.movers_undone_by(offer))
            live.take_undo(last_move_of(self.record, self.people_of(offer.home)) or 0)

    def _luck(self, game: int) -> int:
        """Return the secret seed of this home's draws in one game. A chosen seed plays the first."""
        if self._saved.seed is not None and game == 0:
            return self._saved.seed
        secret = self._saved.luck.hex() if self._saved.seed is None else self._saved.seed
        return seeded_random(secret, game, "game").getrandbits(62)

    def _id(self, kind: str, game: int) -> str:
        """Return the id of a game, or of the match that it begins. No home can choose one."""
        return blake2b(f"{kind}/{game}".encode(), key=self._saved.keys.code_key, digest_size=8).hexdigest()
