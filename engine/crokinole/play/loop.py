"""This module says whose move it is in a game, takes that move or undoes it, and has the record saved."""

from collections.abc import Callable, Collection, Mapping

from crokinole.errors import Refused
from crokinole.messages import msg
from crokinole.motion import Motion
from crokinole.play.game import Game, Move, PreparedMove
from crokinole.play.record import Entry, Record
from crokinole.play.shooting import Flick
from crokinole.steps import Choose, Shoot, ShotOutcome, Step


def seats_asked(step: Step) -> tuple[str, ...]:
    """Return the seats that may answer a step. There are none where the game moves on by itself."""
    if isinstance(step, Shoot):
        return tuple(dict.fromkeys(pick.seat for pick in step.picks))
    return step.seats if isinstance(step, Choose) else ()


def first_seat_asked(step: Step, record: Record) -> str | None:
    """Return the seat that is asked first at a step, if any is. A person is asked before a computer."""
    people = record.people
    return min(seats_asked(step), key=lambda seat: seat not in people, default=None)


def mover_of(entry: Entry, record: Record) -> str | None:
    """Return the seat that played an entry's shot, or was asked its question first. A roll has none."""
    if isinstance(entry.outcome, ShotOutcome):
        return entry.outcome.seat
    return first_seat_asked(entry.asked, record)


def last_move_of(record: Record, seats: Collection[str]) -> int | None:
    """Return the number of the last step at which one of these seats moved, or None if none has."""
    numbers = reversed(range(len(record.entries)))
    return next((number for number in numbers if mover_of(record.entries[number], record) in seats), None)


class Controller:
    """A `Controller` decides one seat's moves. This base never has one: a person's come by `Loop.play`."""

    def move(self, game: Game, seat: str) -> Move:
        """Return the seat's move at the step that is due, or None to be asked again later."""
        return None

    def forget(self) -> None:
        """Drop any work on a move, because the step that it was for is no longer due."""


class Loop:
    """A `Loop` takes each of a game's moves from the right seat, and gives `keep` each changed record."""

    def __init__(
        self,
        game: Game,
        controllers: Mapping[str, Controller],
        keep: Callable[[Record], object] | None = None,
    ) -> None:
        self.game, self._controllers, self._keep = game, controllers, keep
        self._passed_to: str | None = None

    @property
    def step(self) -> int:
        """Return the number of the step that is due, counting from 0."""
        return len(self.game.record.entries)

    @property
    def seat(self) -> str | None:
        """Return the seat whose move it is, or None if the game is over or moves on by itself."""
        if self.game.record.over:
            return None
        return self._passed_to or first_seat_asked(self.game.step, self.game.record)

    @property
    def writer(self) -> str:
        """Return the one seat whose machine plays the step that is due, in a game between several machines.

        That is the seat that is asked. For a roll or an automatic step it is the seat that moved last.
        """
        record = self.game.record
        movers = (mover_of(entry, record) for entry in reversed(record.entries))
        return self.seat or next(filter(None, movers), record.start.turn)

    @property
    def partner(self) -> str | None:
        """Return the next of the seats that may make the move that is due instead, if there is one."""
        asked, seat = seats_asked(self.game.step), self.seat
        return asked[(asked.index(seat) + 1) % len(asked)] if seat and len(asked) > 1 else None

    def pass_to_partner(self) -> None:
        """Mark the move that is due as passed to the partner of the seat that is being asked."""
        self._passed_to = self.partner

    def poll(self) -> Move:
        """Return the move that the controller of the seat to move has decided on, or None."""
        seat = self.seat
        return self._controllers[seat].move(self.game, seat) if seat else None

    def play(self, seat: str | None, step: int, move: Move = None) -> Entry:
        """Prepare, simulate and commit a seat's move on this thread, and return its entry."""
        prepared = self.prepare(seat, step, move)
        return self.commit(prepared, prepared.simulation.run() if prepared.simulation else None)

    def prepare(self, seat: str | None, step: int, move: Move = None) -> PreparedMove:
        """Check the `move` of `seat` at step number `step`, and return it ready to simulate and commit.

        For a roll or an automatic step, `seat` and `move` are both None.

        Raise Refused for a move that comes late, twice or from the wrong seat, or that the rules forbid.
        """
        if step != self.step:
            raise Refused(msg("That move was for another turn."))
        if seat not in (seats_asked(self.game.step) or (None,)):
            raise Refused(msg("It is not that player's move."))
        if isinstance(move, Flick) and move.pick.seat != seat:
            raise Refused(msg("That disc may not be shot now."))
        return self.game.prepare(move)

    def commit(self, prepared: PreparedMove, motion: Motion | None = None) -> Entry:
        """Judge, record and save a prepared move, given its simulation's motion, and return its entry."""
        entry = self.game.commit(prepared, motion)
        self.restart()
        return entry

    def commit_entry(self, entry: Entry, is_checked: bool = False) -> None:
        """Record and save the finished entry that the writer of the step that is due has played elsewhere.

        Raise Refused, and change nothing, if it is another seat's move or the rules disagree with it. An
        entry that `is_checked` already is not judged again.
        """
        if mover_of(entry, self.game.record) not in (self.writer, None):
            raise Refused(msg("It is not that player's move."))
        self.game.commit_entry(self.step, entry, is_checked)
        self.restart()

    def advance(self) -> Entry | None:
        """Play one step and return its entry, or return None if the game is over or waits for a move."""
        seat, move = self.seat, self.poll()
        if self.game.record.over or (seat and move is None):
            return None
        return self.play(seat, self.step, move)

    def run(self) -> None:
        """Play on until the game is over, or has to wait for a move."""
        while self.advance():
            pass

    def undo(self) -> bool:
        """Go back to before the last move that a person made. Return whether there was one."""
        number = last_move_of(self.game.record, self.game.record.people)
        if number is not None:
            self.game.rewind(number)
            self.restart()
        return number is not None

    def redo(self) -> bool:
        """Put back the steps that the last undo took away. Return whether there were any."""
        game = self.game
        if not game.can_redo:
            return False
        game.redo()
        while game.can_redo and first_seat_asked(game.step, game.record) not in game.record.people:
            game.redo()
        self.restart()
        return True

    def note_help(self) -> None:
        """Mark the game as one in which a player had help, and save it."""
        self.game.note_help()
        self._save()

    def restart(self) -> None:
        """Save the record, and ask afresh for the move that is due."""
        self._passed_to = None
        self.ask_again()

    def ask_again(self) -> None:
        """Save the record, and drop the controllers' work. A move that was passed to a partner stays so."""
        for controller in self._controllers.values():
            controller.forget()
        self._save()

    def _save(self) -> None:
        """Save the game's record by calling the loop's `keep` callback, if it was given one."""
        if self._keep:
            self._keep(self.game.record)
