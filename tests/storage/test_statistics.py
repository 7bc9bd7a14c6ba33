import pytest
from msgspec.structs import replace

from crokinole.catalogue.library import find_preset
from crokinole.catalogue.preset import with_flags
from crokinole.match import Flick, Match
from crokinole.motion import Contact, Motion
from crokinole.record import Player
from crokinole.shots import Shot
from crokinole.statistics import PlayerStats, saved_statistics, statistics
from crokinole.storage.folders import games_folder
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
    games = (Match.start(preset, shelf, players, seed, simulator=scripted) for seed in range(99))
    match = next(match for match in games if match.state.turn == "south")
    for _ in ROUND:
        match.play(Flick(match.step.picks[0], Shot(speed=1)))
    match.play()
    return match.record


def test_each_figure_counts_what_a_scorer_would(record):
    ann, bob = statistics([record])
    assert ann == PlayerStats("Ann", games=1, won=1, shots=3, open_attempts=2, open_twenties=1, take_outs=1)
    assert bob == PlayerStats("Bob", games=1, won=0, shots=3, open_attempts=2, fouls=2)
    assert (ann.open_rate, bob.open_rate, PlayerStats("Cy").open_rate) == (0.5, 0, None)


def test_computers_and_the_nameless_are_left_out(record):
    assert (
        statistics([replace(record, players={"south": Player(name=" "), "north": Player("club", "Hal")})])
        == []
    )


def test_one_person_at_both_seats_plays_one_game_and_beats_nobody(record):
    (ann,) = statistics(
        [replace(record, players={"south": Player(name="Ann"), "north": Player(name="ANN ")})]
    )
    assert (ann.games, ann.won, ann.shots) == (1, 0, 6)


def test_saved_games_add_up_with_the_shots_of_unfinished_ones(record):
    for game in (record, replace(record, seed=100), replace(record, entries=record.entries[:1], over=None)):
        GameFile().save(game)
    (games_folder() / "damaged.json").write_text("{")
    ann, bob = saved_statistics()
    assert (ann.games, ann.won, ann.shots, ann.open_twenties, bob.fouls) == (2, 2, 7, 3, 4)
    assert saved_statistics() == [ann, bob]
