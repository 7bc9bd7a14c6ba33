"""Whose the puzzles of a saved game are, which are due, and how they are found."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from club.made_up_people import a_game_with_puzzles, person, play_on, save, south_fouls, start
from crokinole.app.preferences import Preferences
from crokinole.club import findings as going_over
from crokinole.club.findings import fingerprint, go_over
from crokinole.club.own_puzzles import deck_of, own_seats, seats_of
from crokinole.club.roster import games_with_present_names
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.storage.history import past_games
from crokinole.storage.people import People
from crokinole.storage.puzzle_schedule import after_help, after_making
from crokinole.storage.puzzles import CostlyShot, change_progress, puzzle_file
from crokinole.storage.settings import Settings

DAY = date(2026, 3, 1)


def deck(name, today=DAY):
    people, stored = People(), puzzle_file().read()
    seats = own_seats(games_with_present_names(past_games(), people), stored, people.directory)
    return deck_of(seats_of(name, seats), stored, today)


def steps(puzzles):
    return [puzzle.shot.step for puzzle in puzzles]


def test_five_new_puzzles_come_in_a_day_the_costliest_first(registry):
    a_game_with_puzzles(registry, "Ann", 7)
    first = deck("Ann")
    assert (steps(first.due), steps(first.unseen)) == ([12, 10, 8, 6, 4], [2, 0])
    for puzzle in first.due:
        change_progress(puzzle.key, after_help if puzzle.shot.step == 6 else after_making, DAY)
    done = deck("Ann")
    assert (done.due, steps(done.waiting), len(done.made), done.days_until_next) == ([], [6], 4, 1)
    assert steps(deck("Ann", DAY + timedelta(1)).due) == [6, 2, 0]


def test_puzzles_follow_a_person_through_a_rename_and_not_their_name(registry):
    people = People()
    (ann,) = people.register([person("Ann")])
    a_game_with_puzzles(registry, "Ann", person=ann.person)
    people.rename("Ann", "Anna")
    people.add("Ann", None, None)
    assert [len(deck(name).due) for name in ("Anna", "Ann", "")] == [1, 0, 0]


def test_a_guest_who_gives_a_name_keeps_their_puzzles(registry):
    a_game_with_puzzles(registry)
    assert len(deck("").due) == 1
    Preferences(Settings(), lambda _: None, lambda _: None).seat_person("south", "Ann")
    assert [len(deck(name).due) for name in ("Ann", "")] == [1, 0]


def test_a_game_that_is_deleted_or_is_a_friends_has_no_puzzles_and_a_copy_adds_none(registry, home):
    _, path = a_game_with_puzzles(registry, "Ann")
    copy = path.with_name("copy.json.gz")
    copy.write_bytes(path.read_bytes())
    assert len(deck("Ann").due) == 1
    path.unlink()
    (home / "friends-games").mkdir()
    copy.rename(home / "friends-games" / path.name)
    assert deck("Ann").due == []


@pytest.fixture
def reviewed(monkeypatch):
    """The steps that the coach is asked about. Each is called a mistake, with no search."""
    asked = []

    def every_shot(referee, record, shots):
        asked.extend(played.step for played in shots)
        return [CostlyShot(played.step, 1, fingerprint(record, played.step + 1), 5.0) for played in shots]

    monkeypatch.setattr(going_over, "_costly_shots", every_shot)
    return asked


def test_a_game_that_is_played_on_has_only_its_new_shots_gone_over(registry, reviewed):
    game = play_on(start(registry, [person("Ann"), Player("novice")]), 2, south_fouls)
    file = save(game)
    earlier = go_over(file.path, 1, None, registry)
    save(play_on(game, 2, south_fouls), file)
    later = go_over(file.path, 2, earlier, registry)
    assert reviewed == [shot.step for shot in later.seats["south"].costly] == [0, 2]
    assert list(later.seats) == ["south"]


def test_an_undone_shot_is_no_puzzle_and_a_fork_has_only_its_own(registry, reviewed):
    game = play_on(start(registry, [person("Ann"), Player("novice")]), 4, south_fouls)
    file = save(game)
    earlier = go_over(file.path, 1, None, registry)
    fork = play_on(Game(game.record.forked(2), registry), 1, south_fouls)
    assert [shot.step for shot in go_over(save(fork).path, 1, None, registry).seats["south"].costly] == [2]
    undone = Game(replace(game.record, entries=game.record.entries[:2], helped=True), registry)
    later = go_over(save(undone, file).path, 2, earlier, registry)
    assert later.seats["south"].costly == earlier.seats["south"].costly[:1]


@pytest.mark.slow
def test_a_disc_that_was_thrown_away_becomes_a_puzzle_and_a_sunk_20_does_not(registry):
    game = play_on(start(registry, [person("Ann"), person("Bob")]), 2, south_fouls)
    assert game.state.discs_at("bowl", 1)
    found = go_over(save(game).path, 1, None, registry).seats
    assert ([shot.step for shot in found["south"].costly], found["north"].costly) == ([0], ())
    assert (found["south"].kinds, found["north"].kinds["open-twenties"].made) == ({}, 1)
