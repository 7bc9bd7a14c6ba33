"""A night's games between computers and on screen, the season, and the files of the released game."""

import json
import shutil

import pytest
from msgspec.structs import replace

from catalogue.kit import ROOT, run
from crokinole.catalogue.boards import find_board
from crokinole.catalogue.library import find_preset
from crokinole.club.fixtures import fixture_result, game_path, rules_of, start_game
from crokinole.club.length import minutes_a_game, minutes_in_all
from crokinole.club.season import events, next_stop, night_of, season_of
from crokinole.nights.evening import Evening
from crokinole.nights.log import FINAL, THIRD_PLACE, Fixture
from crokinole.nights.organiser import act
from crokinole.play.loop import seats_asked
from crokinole.play.match import match_continues
from crokinole.play.record import Player
from crokinole.play.scorecard import result_of
from crokinole.players.computer import all_computer_loop, computer_move
from crokinole.steps import Over
from crokinole.storage.games import GameFile
from crokinole.storage.last_plan import last_plan
from crokinole.storage.nights import saved_nights
from crokinole.storage.people import People
from crokinole.storage.records import read_records
from nights.kit import by_the_alphabet, entrant, leaving, nca, night, played, result
from rules.builders import registry


def between_novices(it, fixture):
    return start_game(Evening(it), fixture, registry(), lambda player: replace(player, level="novice"))


def test_a_shoot_out_is_twelve_open_shots_a_side():
    fixture = Fixture("shoot-out", (0, 1))
    game = between_novices(night(3), fixture)
    all_computer_loop(game).run()
    ended = fixture_result(night(3).programme, fixture, game.record)
    assert len(game.record.entries) % 24 == 0
    assert ended.twenties[ended.winner] > ended.twenties[1 - ended.winner]


@pytest.mark.slow
def test_in_a_playoff_the_start_alternates_and_a_level_game_goes_to_extra_rounds():
    fixtures = [Fixture("playoff", (0, 1), number, starter=number % 2, part=FINAL) for number in range(20)]
    games = [between_novices(night(3, playoff=2), fixture) for fixture in fixtures]
    assert [game.state.turn for game in games] == ["south", "north"] * 10
    for game in games:
        all_computer_loop(game).run()
    assert all(len(set(game.state.score)) == 2 for game in games)
    assert max(len(game.state.rounds) for game in games) > 4


def test_only_the_final_has_the_finals_rules():
    programme = night(4, playoff=4, final_preset=find_preset("nca-final", registry())).programme
    fixtures = [
        Fixture("pool", (0, 1)),
        *(Fixture("playoff", (0, 1), part=tie) for tie in (2, THIRD_PLACE, FINAL)),
    ]
    titles = [rules_of(programme, fixture, registry()).title for fixture in fixtures]
    assert titles == ["NCA match"] * 3 + ["NCA final"]


def test_a_nights_time_goes_by_its_games_shots():
    assert minutes_a_game(nca(), False, registry()) == pytest.approx(64 * 8 / 60 + 1.5)
    people = [entrant(name) for name in "ABCD"]
    assert minutes_in_all(night(4).programme, people, 10) == 3 * 10
    on_screen = night(4, played_on="screen").programme
    assert minutes_in_all(on_screen, people, 10) == 6 * 10
    assert minutes_in_all(on_screen, [people[0], *(entrant(name, "club") for name in "BCD")], 10) == 3 * 10


def test_a_game_whose_result_is_undone_begins_again_in_another_file():
    it = night(3)
    fixture = Evening(it).due[0]
    undone = act(it, lambda organiser: organiser.enter(fixture.key, result(6, 2), "screen")).undone()
    assert game_path(Evening(undone), fixture) != game_path(Evening(it), fixture)
    assert [between_novices(each, fixture).record.helped for each in (it, undone)] == [False, True]


def test_the_season_goes_up_night_by_night_and_follows_a_renaming():
    people, (first, _, third, *_) = (
        People(),
        [night_of(it, Player(name="Kit"), registry()) for it in events()],
    )
    last = played(first, AB=(0, 4), AC=(0, 4), BC=(3, 1))
    people.rename("Kit", "Kitty")

    def reached(name, *nights):
        return next_stop(season_of(name, nights, people))

    won = by_the_alphabet(first)
    assert reached("Kitty", first) == reached("Kitty", last) == reached("Kit", won) == reached("", won) == 0
    assert reached("Kitty", leaving(played(first, AB=(4, 0), BC=(3, 1)), "A")) == 0
    assert reached("kitty", last, won) == 1
    assert reached("Kitty", by_the_alphabet(third)) == 3


def test_no_character_of_the_season_has_the_players_name():
    nights = [night_of(events()[0], Player(name=name), registry()) for name in ("Kit", "puddle")]
    assert [[player.name for player in it.players] for it in nights] == [
        ["Kit", "Puddle", "Tumble"],
        ["puddle", "Dabs", "Tumble"],
    ]


@pytest.mark.parametrize("name", ["", "Kit"])
def test_a_person_sits_south_in_every_game_of_the_season_and_is_given_their_own_results(name):
    evening = Evening(night_of(events()[1], Player(name=name), registry()))
    own = [fixture for fixture in evening.due if 0 in fixture.sides]
    assert {fixture.sides.index(0) for fixture in own} == {0, 1}
    for fixture in own:
        record, place = start_game(evening, fixture, registry(), lambda it: it).record, fixture.sides.index(0)
        assert record.people == ["south"]
        assert (record.start.turn == "south") == (fixture.starter == place)
        won = replace(record, start=record.start.with_round((20, 5), (2, 0)), over=Over(0))
        ended = fixture_result(evening.programme, fixture, won)
        assert (ended.winner, ended.score[place], ended.score[1 - place]) == (place, 2, 0)
        if place:  # an earlier release seated them north, and such a game may still be finished
            south, north = won.players.values()
            earlier = replace(won, players={"south": north, "north": south})
            ended = fixture_result(evening.programme, fixture, earlier)
            assert (ended.winner, ended.score) == (0, (2, 0))


def test_the_files_that_came_with_club_nights_open(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-2", home)
    first, second = read_records(home / "match.json.gz")
    assert (second.match.id, second.match.earlier) == (first.match.id, (result_of(first),))
    assert (second.start.board.rail, match_continues(first)) == ("octagon", True)
    assert (last_plan().levels["north"], last_plan().best_of) == ("club", 3)
    assert find_board("attic", registry()).board.post_count == 4


def test_the_report_has_a_game_that_ended_just_before_the_window_was_killed(tmp_path):
    path = tmp_path / "friday.toml"
    path.write_text('seed = 1\nplayers = [{name = "Ann"}, {name = "Bob"}, {name = "Cy"}]')
    run("club", path, "--json")
    (saved,), _ = saved_nights()
    fixture = Evening(saved).due[0]
    game, game_file = between_novices(saved, fixture), GameFile(game_path(Evening(saved), fixture))
    game.play(computer_move(game, seats_asked(game.step)[0]))
    game_file.save(game.record)
    assert game_file.has_begun
    assert json.loads(run("club", path, "--json").out)["games"] == []
    all_computer_loop(game).run()
    game_file.save(game.record)
    (reported,) = json.loads(run("club", path, "--json").out)["games"]
    assert reported["players"] == [player.name for player in game.record.players.values()]
    assert reported["score"] == list(game.state.score)
