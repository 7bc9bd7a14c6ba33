"""A live game against a simple model, through any history of moves, ticks, menus, undos and deliveries."""

from concurrent.futures import Future

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from crokinole import RoundPlay, Shot, hookimpl
from crokinole.catalogue.library import find_preset
from crokinole.errors import Refused
from crokinole.play.game import Game
from crokinole.play.live_game import LiveGame
from crokinole.play.record import Player
from crokinole.play.seats import ComputerSeat, LocalSeat, RemoteSeat
from crokinole.play.shooting import Flick
from crokinole.play.stroke import PlayedStroke
from crokinole.players.computer import Computer, computer_move
from play.games import new_game, registry_of
from rules.builders import registry

SHOT = Shot(speed=0.9)


def script():
    """A game's first record, the move at each of its steps, and the entries that they give.

    The person, south, moves as a novice would. So every history plays some of the same steps.
    """
    game = new_game("tournament", "human,novice", "rounds=2", "discs_per_side=2")
    first, moves = game.record, []
    novices = replace(first, players=dict.fromkeys(first.players, Player("novice")))
    game = Game(novices, registry())
    while not game.record.over:
        picks = getattr(game.step, "picks", None)
        moves.append(computer_move(game, picks[0].seat) if picks else None)
        game.play(moves[-1])
    return first, moves, game.record.entries


@pytest.mark.parametrize("remote", [False, True])
def test_a_live_game_does_what_a_simple_model_does(remote):
    first, moves, entries = script()
    movers = [move and move.pick.seat for move in moves] + ["nobody"]
    writers = [mover or movers[number - 1] for number, mover in enumerate(movers)]

    class Model(RuleBasedStateMachine):
        """The model is a few counts: the steps played, those shown, and those that a redo can restore."""

        def __init__(self):
            super().__init__()
            self.saved, self.sent, self.simulations = [], [], []
            seats = {"south": LocalSeat(), "north": RemoteSeat() if remote else ComputerSeat(Computer())}
            self.live = LiveGame(
                Game(first, registry()),
                seats,
                self.saved.append,
                self.start_simulation,
                self if remote else None,
            )
            self.live.watched = self.watched = True
            self.played = self.shown = self.redoable = 0
            self.in_flight, self.slow, self.clock = False, False, None

        def tell_of_step(self, seat, entry):
            self.sent.append((seat, len(self.saved[-1].entries) - 1, entry))

        def start_simulation(self, simulation):
            self.simulations.append((simulation, Future()))
            if not self.slow:
                self.end_simulations()
            return self.simulations[-1][1]

        def end_simulations(self):
            for simulation, future in self.simulations:
                if not future.done():
                    future.set_result(simulation.run())

        def begin_step(self):
            self.clock, self.in_flight = None, bool(moves[self.played]) and self.slow
            if not self.in_flight:
                self.end_step()

        def end_step(self):
            self.played = self.redoable = self.played + 1
            self.in_flight = False

        def cut_to(self, step):
            self.played = self.shown = step
            self.in_flight, self.clock = False, None

        @property
        def my_move(self):
            return movers[self.played] == "south" and self.shown == self.played and not self.in_flight

        @rule(times=st.integers(1, 3))
        def tick(self, times):
            for _ in range(times):
                self.live.tick(0.5)
                if remote or self.watched:
                    self.tick_the_model()

        def tick_the_model(self):
            if self.clock is not None:
                self.clock += 0.5
            if self.in_flight:
                if self.simulations[-1][1].done():
                    self.end_step()
            elif remote and writers[self.played] == "north":
                pass  # only a delivery plays that step
            elif movers[self.played] in ("north", None) and (remote or self.shown == self.played):
                self.begin_step()

        @rule(slow=st.booleans())
        def simulate(self, slow):
            self.slow = slow
            self.end_simulations()

        @rule(watched=st.booleans())
        def open_or_close_a_menu(self, watched):
            self.live.watched = self.watched = watched

        @rule()
        def show_an_entry(self):
            self.live.mark_shown()
            self.shown = min(self.shown + 1, self.played)

        @rule()
        def take_up_the_disc(self):
            self.live.start_clock(Flick(moves[movers.index("south")].pick, SHOT))
            if self.my_move:
                self.clock = self.clock or 0.0

        @precondition(lambda self: self.my_move)
        @rule()
        def move(self):
            self.live.submit("south", self.played, moves[self.played])
            self.begin_step()

        @rule()
        def play_on(self):
            """Do all that brings the next step nearer, so that histories reach the end of the game."""
            self.simulate(slow=False)
            self.open_or_close_a_menu(watched=True)
            self.show_an_entry()
            if self.my_move:
                self.move()
            elif self.is_delivery_due:
                self.deliver()
            self.tick(times=1)

        @rule(fault=st.sampled_from(["seat", "early", "late", "time", "stroke", "speed", "choice"]))
        def bad_move(self, fault):
            good = moves[self.played] if self.my_move else moves[movers.index("south")]
            bad = {
                "seat": ("north", self.played, good),
                "early": ("south", self.played + 1, good),
                "late": ("south", self.played - 1, good),
                "time": ("south", self.played, replace(good, took=-1.0)),
                "stroke": ("south", self.played, replace(good, stroke=PlayedStroke("exact", "line", SHOT))),
                "speed": ("south", self.played, replace(good, shot=Shot(speed=9))),
                "choice": ("south", self.played, 0),
            }[fault]
            with pytest.raises(Refused):
                self.live.submit(*(bad if self.my_move else ("south", self.played, good)))

        @rule()
        def undo(self):
            own = [number for number in range(self.played) if movers[number] == "south" and not remote]
            assert self.live.undo() == bool(own)
            if own:
                self.cut_to(own[-1])

        @rule()
        def redo(self):
            assert self.live.redo() == (self.played < self.redoable)
            if self.played < self.redoable:
                later = range(self.played + 1, self.redoable)
                self.cut_to(next((number for number in later if movers[number] == "south"), self.redoable))

        @property
        def is_delivery_due(self):
            return remote and writers[self.played] == "north"

        @precondition(lambda self: self.is_delivery_due)
        @rule()
        def deliver(self):
            self.live.take_entry(entries[self.played])
            self.end_step()

        @invariant()
        def agrees(self):
            live = self.live
            assert not live.fault
            assert live.game.record.entries == entries[: self.played]
            assert live.unshown == entries[self.shown : self.played]
            assert live.awaits_local_move == self.my_move
            assert bool(live.game.record.over) == (self.played == len(entries))
            assert (self.saved[-1].entries if self.saved else ()) == entries[: self.played]
            if self.my_move:
                assert live.seconds_at_line == (self.clock or 0.0)
            own = [number for number in range(self.played) if remote and writers[number] == "south"]
            assert self.sent == [("south", number, entries[number]) for number in own]

    quick = settings(
        max_examples=25,
        stateful_step_count=60,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Model, settings=quick)


class Brittle(RoundPlay, frozen=True, kw_only=True):
    @hookimpl
    def judge_shot(self, outcome):
        if outcome.shot.speed > 2:
            raise ZeroDivisionError("too fast for me")


@pytest.mark.parametrize("slow", [False, True])
def test_a_plugins_fault_stops_the_game_and_loses_nothing(slow):
    plugins, saved, futures = registry_of(Brittle), [], []

    def start_simulation(simulation):
        futures.append((Future(), simulation.run()))
        if not slow:
            Future.set_result(*futures[-1])
        return futures[-1][0]

    def shoot(speed):
        live.skip_unshown()
        live.submit(live.seat, live.step, Flick(game.step.picks[0], Shot(speed=speed)))
        if slow:
            Future.set_result(*futures[-1])
            live.tick(0.01)

    game = Game.start(find_preset("mine", plugins), plugins, [Player()] * 2, 1)
    live = LiveGame(game, dict.fromkeys(game.record.players, LocalSeat()), saved.append, start_simulation)
    live.watched = True
    shoot(1)
    shoot(3)
    assert "'mine' failed in judge_shot" in str(live.fault)
    assert (live.step, saved[-1], live.awaits_local_move) == (1, game.record, False)
    live.resume()
    shoot(1)
    assert (live.step, live.fault) == (2, None)


def test_a_prepared_move_changes_nothing_and_cannot_be_committed_twice():
    game = new_game("classic", "human,human")
    record = game.record
    prepared = game.prepare(Flick(game.step.picks[0], SHOT))
    motion = prepared.simulation.run()
    assert game.record is record
    game.commit(prepared, motion)
    with pytest.raises(Refused):
        game.commit(prepared, motion)
    assert len(game.record.entries) == 1
