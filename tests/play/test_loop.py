"""The game loop, with no window."""

import pytest

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.errors import Refused
from crokinole.play.game import Game
from crokinole.play.loop import Controller, Loop
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.computer import Computer, all_computer_loop
from crokinole.shots import Shot
from crokinole.storage.autosave import Autosave
from crokinole.storage.bests import all_bests
from crokinole.storage.history import past_games
from rules.builders import registry


def game_of(variant, seats, *settings):
    preset = with_flags(find_preset(variant, registry()), (), settings, registry())
    return Game.start(preset, registry(), [Player(level) for level in seats.split(",")], 1)


def loop_of(variant, seats, *settings, keep=None):
    game = game_of(variant, seats, *settings)
    people = game.record.people
    loop = Loop(
        game, {seat: Controller() if seat in people else Computer() for seat in game.record.players}, keep
    )
    loop.run()
    return loop


def flick(loop, seat=None):
    return Flick(
        next(it for it in loop.game.step.picks if it.seat == (seat or loop.seat)), Shot(speed=1, along=20)
    )


def test_it_runs_until_a_person_is_to_move_and_then_waits():
    loop = loop_of("classic", "human,novice")
    assert (loop.seat, loop.advance()) == ("south", None)
    step = loop.step
    loop.play("south", step, flick(loop))
    loop.run()
    assert (loop.seat, loop.step) == ("south", step + 2)


def test_a_move_that_is_late_repeated_or_from_another_seat_changes_nothing():
    loop = loop_of("classic", "human,human")
    seat, move = loop.seat, flick(loop)
    loop.play(seat, 0, move)
    record, other, answer = loop.game.record, loop.seat, flick(loop)
    for wrong in [
        (seat, 0, move),
        (other, 0, answer),
        (seat, 1, answer),
        (None, 1, answer),
        (other, 1, move),
        (other, 1, None),
    ]:
        with pytest.raises(Refused):
            loop.play(*wrong)
    assert loop.game.record is record


def test_partners_hand_a_move_over_and_cannot_shoot_for_each_other():
    loop = loop_of("zombies", "novice,human")
    assert (loop.seat, loop.partner) == ("north", "south")
    with pytest.raises(Refused):
        loop.play("north", loop.step, flick(loop, "south"))
    loop.pass_to_partner()
    assert loop.advance().outcome.seat == "south"
    assert (loop.seat, loop.partner) == ("north", None)


def test_undo_and_redo_pass_over_the_computers_moves_and_every_change_is_kept():
    kept = []
    loop = loop_of("classic", "human,novice", keep=kept.append)
    start = loop.step
    assert not loop.undo()
    assert not loop.redo()
    loop.play("south", start, flick(loop))
    loop.run()
    played = loop.game.record.entries
    assert loop.undo()
    assert (loop.step, kept[-1].helped) == (start, True)
    assert loop.redo()
    assert kept[-1].entries == played
    assert [len(it.entries) - start for it in kept[-4:]] == [1, 2, 0, 2]


def test_a_controller_drops_its_work_when_the_step_changes():
    class Slow(Controller):
        forgotten = 0

        def forget(self):
            self.forgotten += 1

    game, slow = game_of("classic", "human,human"), Slow()
    loop = Loop(game, {"south": slow, "north": Controller()})
    loop.play(loop.seat, 0, flick(loop))
    loop.undo()
    assert slow.forgotten == 2


def test_a_game_and_its_result_are_stored_with_no_window():
    warnings = []
    autosave = Autosave(warnings.append)
    loop = loop_of("zombies", "novice", "nights=1", "waves=1", keep=autosave.keep)
    (table,), _ = all_bests()
    assert table.code == loop.game.record.over.challenge.code
    assert (autosave.standing.place, warnings) == (1, [])
    assert [(it.id, it.finished) for it in past_games()] == [(loop.game.record.id, True)]


def test_a_game_that_is_over_takes_no_move():
    loop = all_computer_loop(game_of("tournament", "novice,novice", "rounds=1", "discs_per_side=1"))
    loop.run()
    assert (loop.step, loop.seat, loop.advance()) == (3, None, None)
    with pytest.raises(Refused):
        loop.play(None, 3)
