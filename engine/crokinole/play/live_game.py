"""This module runs a game in real time, a tick at a time, whichever screen is on top. It has no window."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import NamedTuple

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


class LiveGame:
    """A `LiveGame` plays its computers' moves, its automatic steps and its remote seats' entries as it ticks.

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
    ) -> None:
        """Run `game`, giving `keep` each changed record. `start_simulation` may use another thread."""
        controllers = {
            name: seat.controller if isinstance(seat, ComputerSeat) else Controller()
            for name, seat in seats.items()
        }
        self.game, self.seats, self._loop = game, seats, Loop(game, controllers, keep)
        self.local_seats = [name for name, seat in seats.items() if isinstance(seat, LocalSeat)]
        self._remote_seats = {name: seat for name, seat in seats.items() if isinstance(seat, RemoteSeat)}
        self._start_simulation = start_simulation
        self._in_flight: _ShotInFlight | None = None
        self._turn: _Turn | None = None
        self.watched = False  # whether the game's screen is on top
        self.closed = False
        self.shown = self.step  # how many of the entries the screen has shown to their end
        self.seconds_at_line = 0.0  # that people have spent on the shot that is due
        self.fault: CrokinoleError | None = None  # why the game has stopped, until `resume`
        self._begin_step()

    @property
    def step(self) -> int:
        """Return the number of the step that is due, counting from 0."""
        return self._loop.step

    @property
    def seat(self) -> str | None:
        """Return the seat whose move it is, or None if the game is over or moves on by itself."""
        return self._loop.seat

    @property
    def has_remote_seat(self) -> bool:
        """Return whether any seat is played on another machine."""
        return bool(self._remote_seats)

    @property
    def paused(self) -> bool:
        """Return whether the game stands still because it is all on this machine, and nobody is watching."""
        return not (self.watched or self.has_remote_seat)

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
        busy = self.closed or self.fault or self._in_flight or self.unshown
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

    @property
    def partner(self) -> str | None:
        """Return the seat to which the move that is due may be passed, if there is one.

        There is none in a game with a remote seat, where every machine must agree on who writes each step.
        """
        return None if self.has_remote_seat else self._loop.partner

    def pass_to_partner(self) -> None:
        """Ask the partner for the move in place of the local person who is asked, if there is a partner."""
        if self.awaits_local_move and self.partner:
            self._turn = None
            self._loop.pass_to_partner()

    def undo(self) -> bool:
        """Go back to before a person's last move, and return whether it could. A remote seat forbids it."""
        if self.has_remote_seat or not self._loop.undo():
            return False
        self._cut_to_present()
        return True

    def redo(self) -> bool:
        """Put back the steps that the last undo took away. Return whether there were any."""
        if not self._loop.redo():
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
        self._loop.restart()
        self._cut_to_present()

    def close(self) -> None:
        """Stop the game for good, so that `tick` does nothing more, and abandon any move in progress.

        The record needs no saving, since it has been saved as it stands.
        """
        self.closed = True
        self._drop_move()

    def tick(self, seconds: float) -> bool:
        """Let `seconds` pass on the shot clock, and play the game's next step if it is ready.

        Return whether a step was played or an error stopped the game; do nothing if it is closed, stopped or
        paused.
        """
        if self.closed or self.fault or self.paused:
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

    def _advance(self) -> None:
        """Take at most one step: a simulated shot, a remote entry, an automatic step or a computer's move."""
        if self._in_flight:
            self._commit_if_simulated(self._in_flight)
        elif self.fault or self.game.record.over or (self.unshown and not self.has_remote_seat):
            return
        elif remote_seat := self._remote_seats.get(self._loop.writer):
            self._commit_remote_entry(remote_seat)
        elif (move := self._loop.poll()) is not None or self.seat is None:
            self._begin_move(self._loop.prepare(self.seat, self.step, move))

    def _commit_remote_entry(self, remote_seat: RemoteSeat) -> None:
        """Commit the seat's entry for the step that is due, if any. Raise Refused on a disagreement."""
        if entry := remote_seat.take():
            self._loop.commit_entry(self._loop.writer, self.step, entry)
            self._begin_step()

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
        """Record and save a move that was made on this machine, and then send it to each remote seat."""
        writer = self._loop.writer
        entry = self._loop.commit(prepared, motion)
        self._begin_step()
        for remote_seat in self._remote_seats.values():
            remote_seat.send(writer, prepared.number, entry)

    def _begin_step(self) -> None:
        """Reset the shot clock, and tell the remote seats which step is now due."""
        self.seconds_at_line = 0.0
        for remote_seat in self._remote_seats.values():
            remote_seat.skip_to(self.step)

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
        self._begin_step()
