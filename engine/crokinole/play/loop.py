"""The game loop: whose move it is, taking that move, undo, and keeping the record. It has no window."""

from collections.abc import Callable, Mapping

from crokinole.errors import Refused
from crokinole.motion import Simulator
from crokinole.play.game import Game, Move
from crokinole.play.record import Entry, Record
from crokinole.play.shooting import Flick
from crokinole.steps import Choose, Shoot, ShotOutcome, Step


def seats_asked(step: Step) -> tuple[str, ...]:
    """The seats that may answer this step: none, where the game moves on by itself."""
    if isinstance(step, Shoot):
        return tuple(dict.fromkeys(pick.seat for pick in step.picks))
    return step.seats if isinstance(step, Choose) else ()


class Controller:
    """Decides a seat's moves. This one never does: it stands for a person, who calls `Loop.play`."""

    def move(self, game: Game, seat: str) -> Move:
        """The move at the step that is due, or None while there is none yet. It is asked again and again."""
        return None

    def forget(self) -> None:
        """Drop any work on a move, since the step that it was for has gone."""


class Loop:
    """Drives a game. `keep` is given the record after every change."""

    def __init__(
        self,
        game: Game,
        controllers: Mapping[str, Controller],
        keep: Callable[[Record], object] | None = None,
    ) -> None:
        self.game, self._controllers, self._keep = game, controllers, keep
        self._handed_to: str | None = None

    @property
    def step(self) -> int:
        """The number of the step that is due, from 0."""
        return len(self.game.record.entries)

    @property
    def seat(self) -> str | None:
        """Whose move it is, if anyone's. Where several may move, a person is asked before a computer."""
        asked, people = seats_asked(self.game.step), self.game.record.people
        return self._handed_to or min(asked, key=lambda seat: seat not in people, default=None)

    @property
    def partner(self) -> str | None:
        """The next of the seats that may make this move instead, if there is one."""
        asked, seat = seats_asked(self.game.step), self.seat
        return asked[(asked.index(seat) + 1) % len(asked)] if seat and len(asked) > 1 else None

    def hand_over(self) -> None:
        """Let the partner make this move."""
        self._handed_to = self.partner

    def poll(self) -> Move:
        """The move that the controller of `seat` has decided on, or None."""
        seat = self.seat
        return self._controllers[seat].move(self.game, seat) if seat else None

    def play(
        self, seat: str | None, step: int, move: Move = None, simulator: Simulator | None = None
    ) -> Entry:
        """Take the move that `seat` made at step number `step`. Where nobody is asked, both are None.

        A move that comes late, twice or from the wrong seat is refused, and changes nothing.
        """
        if step != self.step:
            raise Refused("That move was for another turn.")
        if seat not in (seats_asked(self.game.step) or (None,)):
            raise Refused("It is not that player's move.")
        if isinstance(move, Flick) and move.pick.seat != seat:
            raise Refused("That disc may not be shot now.")
        entry = self.game.play(move, simulator)
        self.restart()
        return entry

    def advance(self) -> Entry | None:
        """Play one step, unless the game is over or is waiting for a move."""
        seat, move = self.seat, self.poll()
        if self.game.record.over or (seat and move is None):
            return None
        return self.play(seat, self.step, move)

    def run(self) -> None:
        """Play on until the game is over, or has to wait."""
        while self.advance():
            pass

    def undo(self) -> bool:
        """Go back to before a person's last move. Returns whether there was one."""
        moves = [at for at, entry in enumerate(self.game.record.entries) if self._by_a_person(entry)]
        if moves:
            self.game.rewind(moves[-1])
            self.restart()
        return bool(moves)

    def redo(self) -> bool:
        """Put back what the last undo took. Returns whether there was anything."""
        if not self.game.can_redo:
            return False
        self.game.redo()
        while self.game.can_redo and not set(seats_asked(self.game.step)) & set(self.game.record.people):
            self.game.redo()
        self.restart()
        return True

    def note_help(self) -> None:
        """Mark the game as one in which a player had help."""
        self.game.note_help()
        self._store()

    def restart(self) -> None:
        """Keep the record, and ask for the move that is due afresh."""
        self._handed_to = None
        for controller in self._controllers.values():
            controller.forget()
        self._store()

    def _store(self) -> None:
        if self._keep:
            self._keep(self.game.record)

    def _by_a_person(self, entry: Entry) -> bool:
        seats = (entry.outcome.seat,) if isinstance(entry.outcome, ShotOutcome) else seats_asked(entry.asked)
        return any(seat in self.game.record.people for seat in seats)
