import math
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.club.ratings import Rating, even_opponent, extra_discs, latest, ratings
from crokinole.club.roster import games_with_present_names, roster
from crokinole.club.statistics import HeadToHead, career
from crokinole.files.folders import games_folder
from crokinole.motion import Contact, Motion
from crokinole.play.digest import why_unrated
from crokinole.play.figures import PlayerStats, player_stats
from crokinole.play.game import Game
from crokinole.play.record import Fork, Player
from crokinole.play.shooting import Flick
from crokinole.players.opponents import opponents
from crokinole.shots import Shot
from crokinole.steps import Over
from crokinole.storage.games import GameFile
from crokinole.storage.history import past_games
from crokinole.storage.past import past_game
from crokinole.storage.people import People
from crokinole.storage.settings import Settings

# Where each shot ends, and where the opposing disc that it hits ends, south first.
ROUND = [
    ("hole", None),  # an open 20
    (50, None),  # an open shot that stays in the 15
    ("hole", "gutter"),  # a take-out with a 20 that is not an open one
    (250, None),  # an open shot that falls short: a foul
    (60, None),  # an open shot that stays in the 15
    ("hole", None),  # drops in but hits nothing: a foul
]


def saved_statistics():
    games = games_with_present_names(past_games(), People())
    return [career(name, games, {}).figures for name in roster(games, People(), Settings())]


@pytest.fixture
def record(registry):
    script = iter(ROUND)

    def scripted(discs, launch, physics, trace):
        (end, other), rest, hits = next(script), list(discs), ()
        if other:
            (target,) = (disc for disc in discs if disc.place == "board")
            rest[target.id], hits = target.moved_to(other), (Contact(0.1, launch.disc, target.id),)
        shot = discs[launch.disc]
        rest[shot.id] = shot.moved_to(end) if end == "hole" else shot.set_down(0, end)
        return Motion(tuple(rest), 1.0, hits)

    preset = with_flags(find_preset("classic", registry), [], ["discs_per_side=3", "target=5"], registry)
    players = [Player(name="Ann"), Player(name="Bob")]
    games = (Game.start(preset, registry, players, seed, simulator=scripted) for seed in range(99))
    game = next(game for game in games if game.state.turn == "south")
    for _ in ROUND:
        game.play(Flick(game.step.picks[0], Shot(speed=1)))
    game.play()
    return game.record


def test_each_figure_counts_what_a_scorer_would(record):
    ann, bob = player_stats(record)
    assert ann == PlayerStats(
        "Ann", games=1, won=1, shots=3, open_attempts=2, open_twenties=1, take_outs=1, twenties=2
    )
    assert bob == PlayerStats("Bob", games=1, won=0, shots=3, open_attempts=2, fouls=2)
    assert (ann.open_rate, bob.open_rate, PlayerStats("Cy").open_rate) == (0.5, 0, None)


def test_computers_and_the_nameless_are_left_out(record):
    assert (
        player_stats(replace(record, players={"south": Player(name=" "), "north": Player("club", "Hal")}))
        == []
    )


def test_one_person_at_both_seats_plays_one_game_and_beats_nobody(record):
    (ann,) = player_stats(
        replace(record, players={"south": Player(name="Ann"), "north": Player(name="ANN ")})
    )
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


def test_shots_from_before_a_fork_count_once_and_so_does_a_copy_of_a_file(record, registry):
    fork = Game(record.forked(4), registry)
    fork.play(Flick(fork.step.picks[0], Shot(aim=170, speed=1)))  # Ann, backwards: a foul
    for game in (record, record, fork.record):
        GameFile().save(game)
    ann, bob = saved_statistics()
    assert (ann.shots, ann.fouls, ann.open_twenties, bob.shots) == (4, 1, 1, 3)


def test_a_shot_that_replaces_one_from_before_the_fork_is_the_forks_own(record, registry):
    fork = Game(record.forked(4), registry)
    fork.rewind(2)
    fork.redo()
    assert [it.shots for it in player_stats(fork.record)] == [0, 0]
    fork.play(Flick(fork.step.picks[0], Shot(aim=170, speed=1)))
    assert {it.name: it.shots for it in player_stats(fork.record)} == {"Ann": 0, "Bob": 1}


def listed(record, count=1, **changes):
    return [past_game(Path(), replace(record, id=str(at), **changes)) for at in range(count)]


def test_a_career_counts_kinds_of_shot_rounds_by_the_hammer_and_meetings(record):
    ann, bob = (career(name, listed(record, 2), {}) for name in ("ann", "Bob"))
    assert [ann.kinds[it] for it in ("open-20", "take-out", "staying-on", "20-off-a-disc")] == [
        (4, 2),
        (2, 2),
        (2, 2),
        (2, 2),
    ]
    assert (bob.kinds["take-out"], bob.kinds["double"]) == ((2, 0), (0, 0))
    assert [(own.with_hammer, own.without_hammer) for own in (ann, bob)] == [
        ((0, 0), (2, 2)),
        ((2, 0), (0, 0)),
    ]
    assert (ann.head_to_head, bob.head_to_head) == ([HeadToHead("Bob", won=2)], [HeadToHead("Ann", lost=2)])


def test_a_win_between_newcomers_moves_them_equally_and_a_draw_not_at_all(record):
    ann, bob = (latest(ratings(listed(record)), it).mean - Rating().mean for it in ("Ann", "Bob"))
    assert ann == pytest.approx(-bob)
    assert ann > 0
    drawn = listed(record, over=Over(None), entries=record.entries[:-1])
    assert latest(ratings(drawn), "Ann").mean == pytest.approx(Rating().mean)


def test_a_draw_takes_from_the_stronger_what_it_gives_to_the_weaker(record):
    drawn = listed(record, over=Over(None), entries=record.entries[:-1])
    rated = ratings([*listed(record), *drawn])  # Ann wins, and then they draw
    ann, bob = (rated[name][1].rating.mean - rated[name][0].rating.mean for name in ("ann", "bob"))
    assert ann < 0 < bob
    assert ann == pytest.approx(-bob)  # since they are equally in doubt


@pytest.mark.parametrize(
    ("rival", "rivals_doubt", "about"), [(Player("club"), 0, 7), (Player(name="Bob"), 100, 6)]
)
def test_the_odds_of_someone_who_is_400_ahead(record, monkeypatch, rival, rivals_doubt, about):
    """A rating stands still at the model's odds, so they are what a loss costs over what a win earns."""
    behind = opponents()["club"].rating
    before = {"Ann": Rating(behind + 400, 100), "Bob": Rating(behind, 100)}
    monkeypatch.setattr("crokinole.club.ratings.latest", lambda _, name: before[name])

    def change(south, north):
        (after,) = ratings(listed(record, players={"south": south, "north": north}))["ann"]  # south wins
        return after.rating.mean - before["Ann"].mean

    odds = -change(rival, Player(name="Ann")) / change(Player(name="Ann"), rival)
    # Weng and Lin's formula. The model first adds a drift of 10 to each doubt, which is under 1% of the odds.
    assert odds == pytest.approx(math.exp(400 / math.sqrt(2 * 123**2 + 100**2 + rivals_doubt**2)), rel=0.01)
    assert round(odds) == about


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_whoever_wins_half_against_a_level_comes_to_its_rating(record, level):
    sides = [Player(name="Ann"), Player(level)]
    games = [
        it
        for way in (1, -1) * 40
        for it in listed(record, players=dict(zip(record.players, sides[::way], strict=True)))
    ]
    rating = latest(ratings(games), "Ann").mean
    assert rating == pytest.approx(opponents()[level].rating, abs=40)
    assert even_opponent(opponents()[level].rating + 10) == level
    assert (extra_discs(rating, rating), extra_discs(rating - 2000, rating)) == (0, 4)


def test_help_an_exact_hand_a_fork_or_a_handicap_is_not_rated(record):
    exact = {**record.players, "north": Player(name="Bob", hand="exact")}
    spoilt = [{"helped": True}, {"players": exact}, {"forked_from": Fork("x", 0)}, {"over": None}]
    spoilt.append({"start": replace(record.start, head_start=(1, 0))})
    assert why_unrated(record) == ""
    assert [ratings(listed(record, **it)) for it in spoilt] == [{}] * 5


def test_a_renamed_player_keeps_their_games_and_a_newcomer_can_have_the_old_name(record):
    people = People()
    people.choose("Ann", "south", hand="easy")
    people.rename("Ann", "Anna")
    later = past_game(Path(), replace(record, id="later", started=record.started + timedelta(hours=1)))
    games = games_with_present_names([*listed(record, 2), later], People())
    assert roster(games, People(), Settings(west_name="Cy")) == ["Ann", "Anna", "Bob", "Cy"]
    assert [career(it, games, {}).figures.games for it in ("Anna", "Ann", "Bob")] == [2, 1, 3]
    assert [People().player(it, "south", Settings()).hand for it in ("Anna", "Ann")] == ["easy", "real"]


def test_a_computer_opponent_is_known_by_its_name_at_the_table_and_by_its_level(record):
    players = record.players | {"north": Player("novice")}
    ann = career("Ann", listed(record, 2, players=players), {})
    assert (ann.head_to_head, ann.names_by_level) == ([HeadToHead("Novice", won=2)], {"Novice": ["Pip"]})
