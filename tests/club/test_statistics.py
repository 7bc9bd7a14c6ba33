import pytest
from msgspec.structs import replace

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.club.statistics import saved_statistics
from crokinole.files.folders import games_folder
from crokinole.motion import Contact, Motion
from crokinole.play.figures import PlayerStats, figures
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.shots import Shot
from crokinole.storage.games import GameFile

# Where each shot ends, and where the opposing disc that it hits ends, south first.
ROUND = [
    ("hole", None),  # an open 20
    (50, None),  # an open shot that stays in the 15
    ("hole", "gutter"),  # a take-out with a 20 that is not an open one
    (250, None),  # an open shot that falls short: a foul
    (60, None),  # an open shot that stays in the 15
    ("hole", None),  # drops in but hits nothing: a foul
]


@pytest.fixture
def record(shelf):
    script = iter(ROUND)

    def scripted(discs, launch, physics, trace):
        (end, other), rest, hits = next(script), list(discs), ()
        if other:
            (target,) = (disc for disc in discs if disc.place == "board")
            rest[target.id], hits = target.moved_to(other), (Contact(0.1, launch.disc, target.id),)
        shot = discs[launch.disc]
        rest[shot.id] = shot.moved_to(end) if end == "hole" else shot.set_down(0, end)
        return Motion(tuple(rest), 1.0, hits)

    preset = with_flags(find_preset("classic", shelf), [], ["discs_per_side=3", "target=5"], shelf)
    players = [Player(name="Ann"), Player(name="Bob")]
    games = (Game.start(preset, shelf, players, seed, simulator=scripted) for seed in range(99))
    game = next(game for game in games if game.state.turn == "south")
    for _ in ROUND:
        game.play(Flick(game.step.picks[0], Shot(speed=1)))
    game.play()
    return game.record


def test_each_figure_counts_what_a_scorer_would(record):
    ann, bob = figures(record)
    assert ann == PlayerStats(
        "Ann", games=1, won=1, shots=3, open_attempts=2, open_twenties=1, take_outs=1, twenties=2
    )
    assert bob == PlayerStats("Bob", games=1, won=0, shots=3, open_attempts=2, fouls=2)
    assert (ann.open_rate, bob.open_rate, PlayerStats("Cy").open_rate) == (0.5, 0, None)


def test_computers_and_the_nameless_are_left_out(record):
    assert figures(replace(record, players={"south": Player(name=" "), "north": Player("club", "Hal")})) == []


def test_one_person_at_both_seats_plays_one_game_and_beats_nobody(record):
    (ann,) = figures(replace(record, players={"south": Player(name="Ann"), "north": Player(name="ANN ")}))
    assert (ann.games, ann.won, ann.shots) == (1, 0, 6)


def test_saved_games_add_up_with_the_shots_of_unfinished_ones(record):
    for game in (
        record,
        replace(record, id="second"),
        replace(record, id="third", entries=record.entries[:1], over=None),
    ):
        GameFile().save(game)
    (games_folder() / "damaged.json").write_text("{")
    ann, bob = saved_statistics()
    assert (ann.games, ann.won, ann.shots, ann.open_twenties, bob.fouls) == (2, 2, 7, 3, 4)
    assert saved_statistics() == [ann, bob]


def test_shots_from_before_a_fork_count_once_and_so_does_a_copy_of_a_file(record, shelf):
    fork = Game(record.forked(4), shelf)
    fork.play(Flick(fork.step.picks[0], Shot(aim=170, speed=1)))  # Ann, backwards: a foul
    for game in (record, record, fork.record):
        GameFile().save(game)
    ann, bob = saved_statistics()
    assert (ann.shots, ann.fouls, ann.open_twenties, bob.shots) == (4, 1, 1, 3)


def test_a_shot_that_replaces_one_from_before_the_fork_is_the_forks_own(record, shelf):
    fork = Game(record.forked(4), shelf)
    fork.rewind(2)
    fork.redo()
    assert [it.shots for it in figures(fork.record)] == [0, 0]
    fork.play(Flick(fork.step.picks[0], Shot(aim=170, speed=1)))
    assert {it.name: it.shots for it in figures(fork.record)} == {"Ann": 0, "Bob": 1}
