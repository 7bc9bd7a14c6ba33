"""Games between machines: each step has one writer, and the others check its entry."""

import math
from random import Random

import pytest
from msgspec.structs import replace

from crokinole import Choice, Choose, Chosen, Die, Face, Roll, Rolled, RoundPlay, Ruling, Shot, hookimpl
from crokinole.catalogue.library import find_preset
from crokinole.errors import Refused
from crokinole.play import shooting
from crokinole.play.game import Game
from crokinole.play.loop import Loop
from crokinole.play.record import Player
from crokinole.play.seats import MAX_STEPS_AHEAD, RemoteSeat
from crokinole.play.shooting import Flick
from crokinole.play.stroke import PlayedStroke
from crokinole.players.computer import all_computer_loop
from play.homes import Home, new_game, registry_of
from rules.builders import registry

# The variant, the seats, the modifiers, and the options that keep the game short.
GAMES = [
    ("classic", 2, ["one-cheek"], "discs_per_side=3", "target=20"),
    ("classic", 4, [], "discs_per_side=4", "target=5", "partners_choose=true"),
    ("cutthroat", 3, [], "discs_per_side=3", "target=5"),
    ("tournament", 2, ["shot-clock"], "discs_per_side=2", "rounds=2"),
    ("zombies", 2, [], "nights=1"),
    ("zombies", 2, [], "nights=1", "colours=2"),
]


def test_these_are_all_the_shipped_variants():
    assert {find_preset(game[0], registry()).game for game in GAMES} == set(registry().games)
    assert {name for game in GAMES for name in game[2]} == set(registry().modifiers)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game[0]}-{game[1]}")
def test_two_homes_play_a_whole_game_through_late_and_repeated_entries(game, monkeypatch):
    variant, seats, modifiers, *settings = game
    record = new_game(variant, ",".join(["novice"] * seats), *settings, modifiers=modifiers).record
    names, luck, simulated, simulate = list(record.players), Random(1), [], shooting.simulate
    monkeypatch.setattr(shooting, "simulate", lambda *shot: simulated.append(shot) or simulate(*shot))
    homes = [Home(record, names[0::2], seed=11, trace=True), Home(record, names[1::2], seed=22, trace=True)]
    for _ in range(5000):
        if all(home.game.record.over for home in homes):
            break
        home, other = luck.sample(homes, 2)
        if other.sent:
            home.hear(other, luck.choice(list(other.sent)[-4:]))
        home.live.tick(0.01)
        assert not home.live.fault
    ours, theirs = (home.saved[-1] for home in homes)
    assert ours.over
    assert (ours.entries, ours.over) == (theirs.entries, theirs.over)
    assert sorted([*homes[0].sent, *homes[1].sent]) == list(range(len(ours.entries)))
    assert all(home.sent for home in homes)
    assert len(simulated) == sum(bool(entry.ruling) for entry in ours.entries)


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


def test_an_entry_is_taken_only_at_its_own_step_and_from_its_own_seat():
    game, entry = first_shot()
    loop, seat = Loop(game, {}), entry.outcome.seat
    for wrong in [(seat, 1), (seat, -1), (other_seat(entry), 0)]:
        with pytest.raises(Refused):
            loop.commit_entry(*wrong, entry)
    loop.commit_entry(seat, 0, entry)
    with pytest.raises(Refused):
        loop.commit_entry(seat, 0, entry)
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


def two_homes(*settings, **options):
    """The home of a person who is to shoot, and that of the other person."""
    record = new_game("classic", "human,human", *settings, **options).record
    first = record.start.turn
    return Home(record, [first], 1), Home(record, set(record.players) - {first}, 2)


def any_flick(home):
    return Flick(home.game.step.picks[0], Shot(speed=0.9))


def test_a_disagreement_stops_the_game_and_keeps_its_record():
    ours, theirs = two_homes()
    ours.live.submit(ours.live.seat, 0, any_flick(ours))
    (entry,) = ours.game.record.entries
    theirs.live.seats[entry.outcome.seat].deliver(0, SPOILT_SHOTS["another turn"](entry))
    assert theirs.live.tick(0.01)
    assert "another result" in str(theirs.live.fault)
    assert theirs.game.record.entries == ()
    theirs.live.resume()
    theirs.catch_up(ours)
    assert theirs.game.record.entries == (entry,)


def test_the_shot_clock_runs_on_in_a_menu_and_forfeits_the_disc_there():
    ours, theirs = two_homes("shot-clock.shot_seconds=5", modifiers=["shot-clock"])
    ours.live.tick(60)  # the clock starts only once the disc is on the line
    ours.live.start_clock(any_flick(ours))
    assert not ours.live.tick(4.9)
    assert ours.live.tick(0.2)
    theirs.catch_up(ours)
    assert [entry.ruling.rule for entry in theirs.game.record.entries] == ["time"]


def test_a_move_can_be_neither_undone_nor_passed_on_behind_another_homes_back():
    home = Home(new_game("zombies", "human,human", "nights=1").record, ["south"], 1)
    home.live.tick(0.01)
    home.live.skip_unshown()
    home.live.pass_to_partner()
    assert (home.live.seat, home.live.partner) == ("south", None)
    home.live.submit("south", home.live.step, any_flick(home))
    assert not home.live.undo()


def test_a_remote_seat_holds_only_so_many_entries():
    _, entry = first_shot()
    seat = RemoteSeat(print)
    seat.skip_to(5)
    kept = [number for number in range(-10, 1000) if seat.deliver(number, entry)]
    assert kept == list(range(5, 5 + MAX_STEPS_AHEAD))
    assert not seat.deliver(5, entry)
