"""Games between machines: each step has one writer, and the others check its entry."""

import math

import pytest
from msgspec.structs import replace

from crokinole import Choice, Choose, Chosen, Die, Face, Roll, Rolled, RoundPlay, Ruling, Shot, hookimpl
from crokinole.catalogue.library import find_preset
from crokinole.errors import Refused
from crokinole.play.game import Game
from crokinole.play.live_game import LiveGame
from crokinole.play.loop import Loop, first_seat_asked
from crokinole.play.record import Player
from crokinole.play.seats import LocalSeat, RemoteSeat
from crokinole.play.shooting import Flick
from crokinole.play.stroke import PlayedStroke
from crokinole.players.computer import all_computer_loop
from play.games import new_game, registry_of
from rules.builders import registry


def test_a_roll_or_an_automatic_step_is_written_by_whoever_moved_last():
    loop = all_computer_loop(new_game("zombies", "novice,novice", "nights=1", "waves=2"))
    last_mover, writers = "south", set()
    while not loop.game.record.over:
        seat, writer = loop.seat, loop.writer
        entry = loop.advance()
        assert writer == (seat or last_mover)
        last_mover = entry.outcome.seat if entry.ruling else writer
        if not seat:
            writers.add(writer)
    assert writers == {"south", "north"}


def played(variant, seats, *settings, move=None, **options):
    """A game, and the entry that a copy of it gives for its first step."""
    game = new_game(variant, seats, *settings, **options)
    return game, Game(game.record, registry(), trace=True).play(move and move(game))


def first_shot(*settings, took=1.0, **options):
    def move(game):
        return Flick(game.step.picks[0], Shot(aim=4, speed=0.8), took=took)

    return played("classic", "human,human", *settings, move=move, **options)


def with_outcome(entry, **fields):
    return replace(entry, outcome=replace(entry.outcome, **fields))


def with_motion(entry, **fields):
    return with_outcome(entry, motion=replace(entry.outcome.motion, **fields))


def with_disc_moved(state, disc, by):
    return state.with_discs([replace(state.discs[disc], x=state.discs[disc].x + by)])


def other_seat(entry):
    return {"south": "north", "north": "south"}[entry.outcome.seat]


def with_a_spare_disc_sunk(entry):
    rest = list(entry.outcome.motion.rest)
    spare = entry.outcome.disc + 1
    rest[spare] = rest[spare].moved_to("bowl")
    return replace(with_motion(entry, rest=tuple(rest)), state=entry.state.with_discs([rest[spare]]))


SPOILT_SHOTS = {
    "another step": lambda entry: replace(entry, asked=replace(entry.asked, counted=False)),
    "another seat": lambda entry: with_outcome(entry, seat=other_seat(entry)),
    "another disc": lambda entry: with_outcome(entry, disc=(entry.outcome.disc + 12) % 24),
    "too fast": lambda entry: with_outcome(entry, shot=Shot(speed=6.5)),
    "not a number": lambda entry: with_outcome(entry, shot=Shot(aim=math.nan, speed=1)),
    "negative time": lambda entry: with_outcome(entry, took=-500.0),
    "a forfeit with no clock": lambda entry: with_outcome(entry, forfeited=True),
    "an error that no rule adds": lambda entry: with_outcome(entry, aim_error=2.0),
    "another stroke": lambda entry: replace(entry, stroke=PlayedStroke("real", "line", Shot(speed=1), 0.0)),
    "a disc short": lambda entry: with_motion(entry, rest=entry.outcome.motion.rest[:-1]),
    "an endless shot": lambda entry: with_motion(entry, seconds=math.inf),
    "a disc in hand moved": with_a_spare_disc_sunk,
    "no ruling": lambda entry: replace(entry, ruling=None),
    "another ruling": lambda entry: replace(entry, ruling=Ruling(not entry.ruling.valid, "I say so.")),
    "another state": lambda entry: replace(
        entry, state=with_disc_moved(entry.state, entry.outcome.disc, 0.01)
    ),
    "another turn": lambda entry: replace(entry, state=entry.state.with_turn(entry.outcome.seat)),
    "a roll": lambda entry: replace(entry, outcome=Rolled("shot", (0,))),
}


@pytest.mark.parametrize("fault", SPOILT_SHOTS)
def test_a_shot_that_disagrees_is_refused_and_changes_nothing(fault):
    game, entry = first_shot()
    record, step = game.record, game.step
    with pytest.raises(Refused):
        game.commit_entry(0, SPOILT_SHOTS[fault](entry))
    assert (game.record, game.step) == (record, step)
    game.commit_entry(0, entry)
    assert game.record.entries == (entry,)


def test_an_entry_is_taken_only_once_and_only_from_the_seat_that_writes_it():
    game, entry = first_shot()
    loop = Loop(game, {})
    with pytest.raises(Refused):
        loop.commit_entry(with_outcome(entry, seat=other_seat(entry)))
    loop.commit_entry(entry)
    with pytest.raises(Refused):
        loop.commit_entry(entry)
    assert game.record.entries == (entry,)


def test_the_writers_numbers_are_kept_where_they_differ_only_in_the_last_digits():
    game, entry = first_shot()
    theirs = replace(entry, state=with_disc_moved(entry.state, entry.outcome.disc, 1e-9))
    game.commit_entry(0, theirs)
    assert game.state == theirs.state != entry.state


def test_a_shot_is_forfeited_if_and_only_if_it_overran_the_clock():
    clock = {"modifiers": ["shot-clock"]}
    game, forfeit = first_shot("shot-clock.shot_seconds=5", took=5.5, **clock)
    _, in_time = first_shot("shot-clock.shot_seconds=5", **clock)
    for wrong in (with_outcome(in_time, took=5.5), with_outcome(forfeit, took=4.5)):
        with pytest.raises(Refused):
            game.commit_entry(0, wrong)
    game.commit_entry(0, forfeit)
    assert game.record.entries[0].ruling.rule == "time"


def test_dice_must_show_the_faces_that_the_rules_fixed():
    game, entry = played("zombies", "human", "challenge=1N", "nights=1", "waves=1")
    first, *others = entry.outcome.faces
    for faces in [((first + 1) % 6, *others), (99, *others), (first,), ()]:
        with pytest.raises(Refused):
            game.commit_entry(0, with_outcome(entry, faces=faces))
    game.commit_entry(0, entry)


def test_free_dice_may_show_any_of_their_faces_and_a_choice_must_be_on_offer():
    class Fairground(RoundPlay, frozen=True, kw_only=True):
        @hookimpl
        def next_step(self, state):
            if state.note("rolled", False):
                return Choose("prize", ("south",), "Which?", (Choice("Bear"), Choice("Fish")))
            return Roll("luck", (Die("Coin", (Face("Heads"), Face("Tails"))),))

        @hookimpl
        def apply_outcome(self, state):
            return state.with_notes(rolled=True)

    fair = registry_of(Fairground)
    game = Game.start(find_preset("mine", fair), fair, [Player()] * 2, 1)
    copy = Game(game.record, fair)
    roll, choice = copy.play(), copy.play(1)
    for wrong in [Rolled("luck", (2,)), Rolled("luck", (0, 0)), Rolled("fate", (0,))]:
        with pytest.raises(Refused):
            game.commit_entry(0, replace(roll, outcome=wrong))
    game.commit_entry(0, with_outcome(roll, faces=(1 - roll.outcome.faces[0],)))
    for wrong in [
        Chosen("prize", 2, Choice("Fish")),
        Chosen("prize", -1, Choice("Fish")),
        Chosen("prize", 1, Choice("Car")),
    ]:
        with pytest.raises(Refused):
            game.commit_entry(1, replace(choice, outcome=wrong))
    game.commit_entry(1, choice)


def live_here(game):
    """The live game of the home of the person who is asked first. Everybody else is elsewhere."""
    first = first_seat_asked(game.step, game.record) or "south"
    return LiveGame(
        game, {seat: LocalSeat() if seat == first else RemoteSeat() for seat in game.record.players}
    )


def any_flick(live):
    return Flick(live.game.step.picks[0], Shot(speed=0.9))


def test_the_shot_clock_runs_on_in_a_menu_and_forfeits_the_disc_there():
    live = live_here(
        new_game("classic", "human,human", "shot-clock.shot_seconds=5", modifiers=["shot-clock"])
    )
    live.tick(60)  # the clock starts only once the disc is on the line
    live.start_clock(any_flick(live))
    assert not live.tick(4.9)
    assert live.tick(0.2)
    assert [entry.ruling.rule for entry in live.game.record.entries] == ["time"]


def test_leaving_the_table_stops_the_shot_clock():
    live = live_here(
        new_game("classic", "human,human", "shot-clock.shot_seconds=5", modifiers=["shot-clock"])
    )
    live.start_clock(any_flick(live))
    live.tick(4.9)
    live.stop_clock()
    assert not live.tick(60)
    assert (live.seconds_at_line, live.game.record.entries) == (0, ())


def test_a_move_cannot_be_undone_behind_another_homes_back():
    live = live_here(new_game("classic", "human,human"))
    live.submit(live.seat, 0, any_flick(live))
    assert not live.undo()
    live.take_undo(0)
    assert not live.redo()
    assert live.game.record.entries == ()


def test_a_shot_that_was_passed_to_another_home_stays_passed_after_an_error_here():
    live = live_here(new_game("zombies", "human,human", "nights=1"))
    live.tick(0.01)
    live.skip_unshown()
    live.pass_to_partner()
    live.stop(Refused("A screen has failed."))
    live.resume()
    assert (live.seat, live.writer, live.awaits_local_move) == ("north", "north", False)
