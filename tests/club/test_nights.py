"""Pairings, standings and the playoff, on results that are made up."""

import csv
import json
import shutil
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from catalogue.kit import ROOT, folder, run
from crokinole.catalogue.boards import find_board
from crokinole.catalogue.library import find_preset
from crokinole.club.evening import Evening
from crokinole.club.fixtures import fixture_result, game_path, start_game
from crokinole.club.pairings import round_robin
from crokinole.club.programme import check_programme, read_programme
from crokinole.club.season import events, programme_of, season_of
from crokinole.play.loop import seats_asked
from crokinole.play.match import match_continues
from crokinole.play.record import Player, Result
from crokinole.play.scorecard import result_of
from crokinole.players.computer import all_computer_loop, computer_move
from crokinole.storage.games import GameFile
from crokinole.storage.last_plan import last_plan
from crokinole.storage.nights import Entrant, Fixture, Programme, change_night, new_night, saved_nights
from crokinole.storage.people import People
from crokinole.storage.records import read_records
from rules.builders import registry


def night(count, level="novice", **more):
    entrants = tuple(Entrant((Player(level, chr(65 + at)),)) for at in range(count))
    return new_night(
        Programme(title="T", preset=find_preset("nca", registry()), seed=1, entrants=entrants, **more)
    )


def result(ours, theirs, *twenties):
    return Result((ours, theirs), twenties or (0, 0), None if ours == theirs else int(theirs > ours))


def with_pool(it, **games):
    """Each game is named for its two players, such as AB, and given from the first one's side."""
    for fixture in Evening(it).due:
        name = "".join(chr(65 + side) for side in fixture.sides)
        if given := games.get(name) or games.get(name[::-1]):
            way = 1 if name in games else -1
            it = it.with_result(fixture, result(*given[:2][::way], *given[2:][::way]))
    return it


def by_the_alphabet(it, stage="pool"):
    """The earlier letter wins each game."""
    while due := [fixture for fixture in Evening(it).due if fixture.stage == stage]:
        it = it.with_result(due[0], result(6, 2) if due[0].sides[0] < due[0].sides[1] else result(2, 6))
    return it


def order(it):
    return "".join(row.name for row in Evening(it).standings)


@pytest.mark.parametrize("count", range(3, 33))
def test_everyone_meets_everyone_once_with_byes_and_starts_spread_evenly(count):
    sittings = round_robin(range(count))
    pairs = [pair for sitting in sittings for pair in sitting]
    assert sorted(tuple(sorted(it)) for it in pairs) == list(combinations(range(count), 2))
    assert all(len({it for pair in sitting for it in pair}) == count // 2 * 2 for sitting in sittings)
    assert len(sittings) == count - 1 + count % 2  # so each sits out once, or never
    starts = Counter(first for first, _ in pairs)
    assert {starts[it] for it in range(count)} <= {(count - 1) // 2, count // 2}


def test_standings_go_by_points_then_twenties():
    it = with_pool(night(3), AB=(5, 3, 1, 0), BC=(5, 3, 0, 9), CA=(5, 3, 0, 1))
    assert [(row.name, row.points, row.twenties) for row in Evening(it).standings] == [
        ("C", 8, 9),
        ("A", 8, 2),
        ("B", 8, 0),
    ]


def test_then_by_head_to_head():
    it = with_pool(night(3), AB=(3, 5), BC=(5, 3), AC=(7, 1))
    assert (order(it), Evening(it).due, Evening(it).winner) == ("BAC", [], 1)


@pytest.mark.parametrize(("winners", "expected"), [((0, 0), "ABC"), ((1, 1, 1), "CBA"), ((0, 1, 0), "ACB")])
def test_then_by_shoot_outs_once_the_pool_is_done(winners, expected):
    it = with_pool(night(3), AB=(4, 4), BC=(4, 4))
    assert [fixture.stage for fixture in Evening(it).due] == ["pool"]
    it = with_pool(it, AC=(4, 4))
    for winner in winners:
        (due,) = Evening(it).due
        assert (due.stage, Evening(it).winner) == ("shoot-out", None)
        it = it.with_result(due, Result((0, 0), (5 - winner, 4 + winner), winner))
    assert (order(it), Evening(it).due) == (expected, [])
    assert {row.twenties for row in Evening(it).standings} == {0}


def test_a_shoot_out_is_twelve_open_shots_a_side():
    fixture = Fixture("shoot-out", (0, 1))
    game = start_game(night(3), fixture, registry())
    all_computer_loop(game).run()
    ended = fixture_result(fixture, game.record)
    assert len(game.record.entries) % 24 == 0
    assert ended.twenties[ended.winner] > ended.twenties[1 - ended.winner]


@pytest.mark.parametrize(("size", "first"), [(2, ["AB"]), (4, ["AD", "BC"]), (8, ["AH", "DE", "BG", "CF"])])
def test_the_playoff_is_seeded_best_against_worst(size, first):
    it = by_the_alphabet(night(9, playoff=size))
    assert ["".join(chr(65 + side) for side in fixture.sides) for fixture in Evening(it).due] == first
    over = Evening(by_the_alphabet(it, "playoff"))
    assert (over.winner, over.bracket[-1][0].sides, len(over.played)) == (0, (0, 1), 36 + size - 1)
    assert [over.place(at) for at in range(9)] == list(range(1, 10))


def test_a_playoff_game_that_ends_level_is_played_again_and_a_tie_takes_most_of_its_games():
    it = by_the_alphabet(night(3, playoff=2, best_of=3))
    for game in (result(2, 6), result(4, 4), result(6, 2), result(3, 5)):
        assert Evening(it).winner is None
        it = it.with_result(*Evening(it).due, game)
    assert Evening(it).winner == 1
    assert [game.score for fixture, game in Evening(it).played if fixture.stage == "playoff"] == [
        (2, 6),
        (6, 2),
        (3, 5),
    ]


@pytest.mark.slow
def test_in_a_playoff_the_start_alternates_and_a_level_game_goes_to_extra_rounds():
    games = [
        start_game(night(3, playoff=2), Fixture("playoff", (0, 1), number), registry())
        for number in range(20)
    ]
    assert [game.state.turn for game in games] == ["south", "north"] * 10
    for game in games:
        all_computer_loop(game).run()
    assert all(len(set(game.state.score)) == 2 for game in games)
    assert max(len(game.state.rounds) for game in games) > 4


def test_pools_meet_only_among_themselves_and_their_winners_come_first():
    it = by_the_alphabet(night(7, pools=2, playoff=4))
    assert [[row.name for row in pool] for pool in Evening(it).tables.by_pool] == [[*"ADE"], [*"BCFG"]]
    assert (len(Evening(it).played), order(it)[:4]) == (3 + 6, "ABCD")


def test_someone_who_leaves_in_the_pool_is_struck_out_and_in_the_playoff_gives_a_walkover():
    it = replace(with_pool(night(4, playoff=4), AD=(0, 8)), left={3: "pool"})
    it = by_the_alphabet(it)
    assert [(row.name, row.points) for row in Evening(it).standings] == [
        ("A", 12),
        ("B", 8),
        ("C", 4),
        ("D", 0),
    ]
    assert [fixture.sides for fixture in Evening(it).due] == [(0, 1)]
    assert Evening(replace(it, left={3: "pool", 0: "playoff"})).winner == 1


def test_two_copies_of_the_program_keep_each_others_results():
    it = night(3)
    for fixture in Evening(it).due[:2]:
        change_night(it, lambda stored, fixture=fixture: stored.with_result(fixture, result(8, 0)))
    assert [len(saved.results) for saved in saved_nights()[0]] == [2]


def test_the_season_opens_night_by_night_and_follows_a_renaming():
    for event in events():
        check_programme(programme_of(event, Player(name="Kit"), registry()), registry())
    people, first = People(), new_night(programme_of(events()[0], Player(name="Kit"), registry()))
    last = with_pool(first, AB=(0, 4), AC=(0, 4), BC=(3, 1))
    people.rename("Kit", "Kitty")

    def opened(name, *nights):
        return [rung.open for rung in season_of(name, nights, people)][:3]

    assert (
        opened("Kitty", first)
        == opened("Kitty", last)
        == opened("Kit", by_the_alphabet(first))
        == [True, False, False]
    )
    assert opened("kitty", last, by_the_alphabet(first)) == [True, True, False]


def club_file(tmp_path, head="", names=("=1+1", "Zoë", "C", "D"), more="", variant="nca"):
    players = "".join(f'[[players]]\nname = "{it}"\nlevel = "Novice"\n{more.format(it)}\n' for it in names)
    return (
        folder(tmp_path, {"night.toml": f'variant = "{variant}"\nseed = 4\n{head}\n{players}'}) / "night.toml"
    )


@pytest.mark.parametrize(
    ("variant", "more"),
    [
        pytest.param("short", "", id="short"),
        pytest.param("nca", "", id="singles", marks=pytest.mark.slow),
        pytest.param(
            "nca", 'partner = "{} too"\npartner_level = "dabbler"', id="pairs", marks=pytest.mark.slow
        ),
    ],
)
def test_computers_play_a_night_from_a_file(tmp_path, home, variant, more):
    folder(
        home / "presets", {"short.toml": 'game = "tournament"\noptions = {rounds = 1, discs_per_side = 2}'}
    )
    path = club_file(tmp_path, "playoff = 4\nbest_of = 3", more=more, variant=variant)
    table = tmp_path / "table.csv"
    ran = run("club", path, "--json", "--csv", table)
    report = json.loads(ran.out)
    pool = [it for it in report["games"] if it["stage"] == "pool"]
    for row in report["standings"]:
        own = [(it, it["players"].index(row["name"])) for it in pool if row["name"] in it["players"]]
        assert (len(own), row["points"]) == (3, sum(it["score"][at] for it, at in own))
        assert row["twenties"] == sum(it["twenties"][at] for it, at in own)
    assert report["winner"] == report["games"][-1]["winner"]
    names = [row["name"] for row in csv.DictReader(table.read_text("utf-8-sig").splitlines())]
    assert names == [("'" if it["name"][0] == "=" else "") + it["name"] for it in report["standings"]]
    assert run("club", path, "--json").out == ran.out


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"names": ("A", "B", "a ")}, "players: the name 'A' is there twice"),
        ({"names": ("A", "B")}, "players: a club night takes 3 to 32"),
        ({"names": map(str, range(33))}, "[[players]]; the limit is 32"),
        ({"names": ("A", "B", " ")}, "name is empty"),
        ({"names": ("A", "Zoë", "Zoe\u0308")}, "is there twice"),
        ({"head": "playoff = 8"}, "playoff: 8 is more than the 4"),
        ({"head": "playoff = 3"}, "playoff must be"),
        ({"head": "best_of = 2"}, "best_of must be"),
        ({"head": "pools = 2"}, "pools:"),
        ({"more": 'partner = "P{}"'}, "needs the window"),
        ({"more": 'partner = "P{}"\npartner_level = "wizard"'}, "partner_level 'wizard'"),
    ],
)
def test_a_night_that_cannot_be_played_is_refused_by_its_key(tmp_path, parts, said):
    ran = run("club", club_file(tmp_path, **parts), "--json")
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_a_game_with_no_opponent_is_refused(tmp_path):
    path = club_file(tmp_path)
    path.write_text(path.read_text("utf-8").replace("nca", "zombies"), "utf-8")
    assert "variant: Zombies cannot be played by two players" in run("club", path, "--json").err


def test_the_files_that_came_with_club_nights_open(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-2", home)
    (it,), faults = saved_nights()
    # A beat B 6 to 2 and drew with C, B beat C 8 to 0, and D went home.
    table = [(row.name, row.points, row.twenties) for row in Evening(it).standings]
    assert (faults, table) == ([], [("B", 10, 10), ("A", 10, 7), ("C", 4, 3), ("D", 0, 0)])
    assert (Evening(it).due, it.programme.best_of) == ([Fixture("playoff", (1, 0))], 3)
    first, second = read_records(home / "match.json.gz")
    assert (second.match.id, second.match.earlier) == (first.match.id, (result_of(first),))
    assert (second.start.board.rail, match_continues(first)) == ("octagon", True)
    assert (last_plan().levels["north"], last_plan().best_of) == ("club", 3)
    assert find_board("attic", registry()).board.post_count == 4


def test_the_report_has_a_game_that_ended_just_before_the_window_was_killed(tmp_path):
    path = tmp_path / "friday.toml"
    path.write_text('seed = 1\nplayers = [{name = "Ann"}, {name = "Bob"}, {name = "Cy"}]')
    saved = change_night(new_night(read_programme(path, registry())[0]), lambda night: night)
    fixture = Evening(saved).due[0]
    game = start_game(saved, fixture, registry(), lambda player: replace(player, level="novice"))
    game_file = GameFile(game_path(saved, fixture))
    game.play(computer_move(game, seats_asked(game.step)[0]))
    game_file.save(game.record)
    assert game_file.has_begun
    assert json.loads(run("club", path, "--json").out)["games"] == []
    all_computer_loop(game).run()
    game_file.save(game.record)
    (reported,) = json.loads(run("club", path, "--json").out)["games"]
    assert reported["players"] == [player.name for player in game.record.players.values()]
    assert reported["score"] == list(game.state.score)
