"""This module runs a game in real time, a tick at a time, whichever screen is on top. It has no window."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from crokinole.errors import CrokinoleError, Refused
from crokinole.messages import msg
from crokinole.motion import Motion
from crokinole.play.game import Game, Move, PreparedMove
from crokinole.play.loop import Controller, Loop
from crokinole.play.record import Entry, Record
from crokinole.play.seats import ComputerSeat, LocalSeat, RemoteSeat, Seat
from crokinole.play.shooting import Flick, Simulation
from crokinole.shots import start_point
from crokinole.steps import Shoot


def simulate_at_once(simulation: Simulation) -> Future[Motion]:
    """Run a simulation on this thread, and return a finished future of its motion."""
    future: Future[Motion] = Future()
    future.set_result(simulation.run())
    return future


class _ShotInFlight(NamedTuple):
    """A `_ShotInFlight` is a prepared shot whose simulation has been started."""

    prepared: PreparedMove
    motion: Future[Motion]


class _Turn(NamedTuple):
    """A `_Turn` is a local person's turn at the line, during which the shot clock runs."""

    flick: Flick  # the disc that is forfeited if the time runs out while they are away from the table
    time_limit: float


class OtherHomes(Protocol):
    """`OtherHomes` is told of each move that is made here, in a game with a remote seat. It must not wait."""

    def tell_of_step(self, seat: str, entry: Entry) -> None:
        """Pass on the step that has just been recorded, of which `seat` was the writer."""

    def tell_of_pass(self) -> None:
        """Pass on that the person who was asked to shoot has let their partner shoot first."""


class LiveGame:
    """A `LiveGame` plays its computers' moves and its automatic steps as it ticks.

    A screen shows its entries in order, and passes it the moves of the people at that screen. A game with no
    remote seat stands still unless it is `watched`, and takes no step until the last one has been shown. A
    game with a remote seat never waits for its screen, which catches up afterwards.
    """

    def __init__(
        self,
        game: Game,
        seats: Mapping[str, Seat],
        keep: Callable[[Record], object] | None = None,
        start_simulation: Callable[[Simulation], Future[Motion]] = simulate_at_once,
        other_homes: OtherHomes | None = None,
    ) -> None:
        """Run `game`, giving `keep` each changed record. `start_simulation` may use another thread."""
        controllers = {
            name: seat.controller if isinstance(seat, ComputerSeat) else Controller()
            for name, seat in seats.items()
        }
        self.game, self.seats, self._loop = game, seats, Loop(game, controllers, keep)
        self.local_seats = [name for name, seat in seats.items() if isinstance(seat, LocalSeat)]
        self.is_distant = any(isinstance(seat, RemoteSeat) for seat in seats.values())
        self._start_simulation, self._other_homes = start_simulation, other_homes
        self._in_flight: _ShotInFlight | None = None
        self._turn: _Turn | None = None
        self.watched = False  # whether the game's screen is on top
        self.closed = False
        self.is_held = False  # whether no move may be made for now, as while two homes' plugins differ
        self.cuts = 0  # how often other homes have changed the game other than by a step
        self.shown = self.step  # how many of the entries the screen has shown to their end
        self.seconds_at_line = 0.0  # that people have spent on the shot that is due
        self.fault: CrokinoleError | None = None  # why the game has stopped, until `resume`

    @property
    def step(self) -> int:
        """Return the number of the step that is due, counting from 0."""
        return self._loop.step

    @property
    def seat(self) -> str | None:
        """Return the seat whose move it is, or None if the game is over or moves on by itself."""
        return self._loop.seat

    @property
    def writer(self) -> str:
        """Return the one seat whose home plays the step that is due."""
        return self._loop.writer

    @property
    def paused(self) -> bool:
        """Return whether the game stands still because it is all on this machine, and nobody is watching."""
        return not (self.watched or self.is_distant)

    @property
    def unshown(self) -> tuple[Entry, ...]:
        """Return the entries that the screen has not yet shown to their end, oldest first."""
        return self.game.record.entries[self.shown :]

    def mark_shown(self) -> None:
        """Note that the screen has shown the oldest of the unshown entries to its end."""
        self.shown = min(self.shown + 1, self.step)

    def skip_unshown(self) -> None:
        """Count every entry as shown, because the screen has cut straight to the latest state."""
        self.shown = self.step

    @property
    def awaits_local_move(self) -> bool:
        """Return whether a person at this screen is to move, and has seen all that came before."""
        busy = self.closed or self.is_held or self.fault or self._in_flight or self.unshown
        return not busy and self.seat in self.local_seats

    def submit(self, seat: str, step: int, move: Move) -> None:
        """Take the move that the person at a local seat made at step number `step`.

        Its entry is recorded at once, or in a later tick if its simulation is slow. Raise Refused, and change
        nothing, if the move is not due or not allowed. A plugin's failure stops the game instead.
        """
        if not self.awaits_local_move or seat != self.seat:
            raise Refused(msg("It is not that player's move."))
        try:
            self._begin_move(self._loop.prepare(seat, step, move))
        except Refused:
            raise
        except CrokinoleError as error:
            self.stop(error)

    def start_clock(self, flick: Flick) -> None:
        """Start the shot clock for the local person who is to shoot, if the game is waiting for them.

        `flick` is the shot that they are lining up, whose start decides the time limit.
        """
        if self.awaits_local_move:
            state, seat = self.game.state, flick.pick.seat
            start = start_point(seat, flick.shot.along, flick.shot.depth, state.board)
            self._turn = _Turn(flick, self.game.referee.limits(state, seat, start).seconds)

    def stop_clock(self) -> None:
        """Stop the shot clock because the player has left the table. It starts afresh when they are back."""
        self._turn, self.seconds_at_line = None, 0.0

    @property
    def partner(self) -> str | None:
        """Return the seat to which the shot that is due may be passed, if there is one."""
        return self._loop.partner if isinstance(self.game.step, Shoot) else None

    def pass_to_partner(self) -> None:
        """Ask the partner for the move in place of the local person who is asked, if there is a partner."""
        if self.awaits_local_move and self.partner:
            self._turn = None
            self._loop.pass_to_partner()
            if self._other_homes:
                self.stop_clock()
                self._other_homes.tell_of_pass()

    def take_entry(self, entry: Entry, is_checked: bool = False) -> None:
        """Record the step that is due as its writer played it. Raise Refused if the rules disagree."""
        self._loop.commit_entry(entry, is_checked)
        self._drop_move()
        self.stop_clock()

    def take_pass(self) -> None:
        """Pass the shot that is due to a partner, as its writer did. Raise Refused if there is none."""
        if not self.partner:
            raise Refused(msg("That is not what the game is waiting for."))
        self._loop.pass_to_partner()

    def take_undo(self, step: int) -> None:
        """Go back to before step number `step`, as every home has agreed."""
        self.game.rewind(step)
        self._loop.restart()
        self.shown = min(self.shown, step)
        self._cut()

    def take_resignation(self, seat: str) -> None:
        """End the game because the player at `seat` has resigned."""
        self.game.resign(seat)
        self._loop.ask_again()
        self._cut()

    def _cut(self) -> None:
        """Abandon any move in progress and any error, and let the screen know that the game has changed."""
        self._drop_move()
        self.stop_clock()
        self.fault = None
        self.cuts += 1

    def undo(self) -> bool:
        """Go back to before a person's last move, and return whether it could. A remote seat forbids it."""
        if self.is_distant or not self._loop.undo():
            return False
        self._cut_to_present()
        return True

    def redo(self) -> bool:
        """Put back the steps that the last undo took away. Return whether there were any."""
        if self.is_distant or not self._loop.redo():
            return False
        self._cut_to_present()
        return True

    def note_help(self) -> None:
        """Mark the game as one in which a player had help, and save it."""
        self._loop.note_help()

    def stop(self, error: CrokinoleError) -> None:
        """Stop the game because of `error`. The record stays as it is, and `resume` goes on from there."""
        self.fault = error
        self._drop_move()

    def resume(self) -> None:
        """Go on after an error: clear it, save the game, and ask afresh for the move that is due.

        Any move in progress is abandoned, and steps that the screen has yet to show are skipped.
        """
        self._loop.ask_again()
        self._cut_to_present()

    def close(self) -> None:
        """Stop the game for good, so that `tick` does nothing more, and abandon any move in progress.

        The record needs no saving, since it has been saved as it stands.
        """
        self.closed = True
        self._drop_move()

    def tick(self, seconds: float) -> bool:
        """Let `seconds` pass on the shot clock, and play the game's next step if it is ready.

        Return whether a step was played or an error stopped the game; do nothing if it is closed, held,
        stopped or paused.
        """
        if self.closed or self.is_held or self.fault or self.paused:
            return False
        step_before = self.step
        try:
            self._run_clock(seconds)
            self._advance()
        except CrokinoleError as error:
            self.stop(error)
        return self.step != step_before or self.fault is not None

    def _run_clock(self, seconds: float) -> None:
        """Add `seconds` to the shot clock, if it is running.

        If the time runs out while nobody is watching the game, as when a menu is open, forfeit the shot.
        """
        if not self._turn:
            return
        self.seconds_at_line += seconds
        flick, time_limit = self._turn
        if self.seconds_at_line > time_limit and not self.watched:
            self.submit(flick.pick.seat, self.step, replace(flick, took=self.seconds_at_line))

    @property
    def _waits_for_screen_or_friend(self) -> bool:
        """Return whether the next step is another home's or, with none, waits for the last to be shown."""
        return isinstance(self.seats[self.writer], RemoteSeat) if self.is_distant else bool(self.unshown)

    def _advance(self) -> None:
        """Take at most one step: a simulated shot, an automatic step or a computer's move."""
        if self._in_flight:
            self._commit_if_simulated(self._in_flight)
        elif self.fault or self.game.record.over or self._waits_for_screen_or_friend:
            return
        elif (move := self._loop.poll()) is not None or self.seat is None:
            self._begin_move(self._loop.prepare(self.seat, self.step, move))

    def _begin_move(self, prepared: PreparedMove) -> None:
        """Start a prepared move's simulation, and commit the move if that has ended or there is none."""
        self._turn = None
        if prepared.simulation:
            self._in_flight = _ShotInFlight(prepared, self._start_simulation(prepared.simulation))
            self._commit_if_simulated(self._in_flight)
        else:
            self._commit(prepared, None)

    def _commit_if_simulated(self, shot: _ShotInFlight) -> None:
        """Record and save the pending shot as played, if its simulation has finished."""
        if shot.motion.done():
            self._in_flight = None
            self._commit(shot.prepared, shot.motion.result())

    def _commit(self, prepared: PreparedMove, motion: Motion | None) -> None:
        """Record and save a move that was made on this machine, and then tell any other homes."""
        writer = self._loop.writer
        entry = self._loop.commit(prepared, motion)
        self.stop_clock()
        if self._other_homes:
            self._other_homes.tell_of_step(writer, entry)

    def _drop_move(self) -> None:
        """Stop the shot clock, and abandon any shot that is being simulated."""
        if self._in_flight:
            self._in_flight.motion.cancel()
        self._in_flight = self._turn = None

    def _cut_to_present(self) -> None:
        """Abandon any move in progress, clear any error, and skip the steps that are yet to be shown.

        The shot clock is reset too.
        """
        self._drop_move()
        self.fault = None
        self.skip_unshown()
        self.stop_clock()
