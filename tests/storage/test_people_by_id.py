"""A person stays one person through renames, in every file that mentions them."""

import json
import shutil
from datetime import timedelta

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

from catalogue.kit import folder, run
from crokinole.app.background.host import Host
from crokinole.app.preferences import Preferences
from crokinole.catalogue.library import find_preset
from crokinole.club.club_file import read_club_file
from crokinole.club.file_nights import start_from
from crokinole.club.ratings import ratings
from crokinole.club.roster import games_with_present_names, roster
from crokinole.club.statistics import career
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import new_night
from crokinole.nights.programme import Entrant, Programme
from crokinole.play.game import Game
from crokinole.play.match import next_game
from crokinole.play.record import Match, Player, Result, new_id, now
from crokinole.storage.bests import all_bests, keep_result
from crokinole.storage.drill_history import Run, keep_run, runs_of
from crokinole.storage.games import GameFile, load_game
from crokinole.storage.history import past_games
from crokinole.storage.nights import saved_nights, with_present_names
from crokinole.storage.people import People
from crokinole.storage.records import read_record
from crokinole.storage.settings import load_settings


def open_copy():
    return Preferences(load_settings()[0], lambda before: None, lambda warning: None)


def careers():
    """Return each name on the roster with its career, as the statistics page has them."""
    games = games_with_present_names(past_games(), People())
    rated = ratings(games)
    return {name: career(name, games, rated) for name in roster(games, People(), load_settings()[0])}


def games_played():
    return {name: own.figures.games for name, own in careers().items()}


@pytest.fixture
def finished(played):
    return played("tournament", ("discs_per_side=1", "rounds=1"))


@pytest.fixture
def play(finished, registry):
    """Saves a finished game between two players, who are seated as the window seats them."""

    def save(copy, *players, **changes):
        players = [copy.player("", player) if isinstance(player, str) else player for player in players]
        seated = dict(zip(finished.players, players, strict=True))
        game = Game(replace(finished, id=new_id(), started=now(), players=seated, **changes), registry)
        copy.identify_players(game, game.record.people, past_games())
        file = GameFile()
        assert file.save(game.record) == ""
        return file.path

    return save


NAMES = st.sampled_from(["Ann", "ANN", "Bob", "Cy"])
NUMBERS = st.integers(0, 5)


def test_people_and_their_games_follow_a_model(play, registry, tmp_path_factory, monkeypatch):
    class Club(RuleBasedStateMachine):
        """In the model, a person is a number. It holds their names, their games and the south seat."""

        def __init__(self):
            super().__init__()
            monkeypatch.setenv("CROKINOLE_HOME", str(tmp_path_factory.mktemp("home")))
            self.copy, self.names, self.games, self.match = open_copy(), [], [], None
            for name in ("Ann", "Bob"):
                self.add(name)

        def person_called(self, name):
            return next(
                (person for person, own in enumerate(self.names) if folded(own) == folded(name)), None
            )

        @rule(name=NAMES)
        def add(self, name):
            if self.person_called(name) is None:
                self.names.append(name)
            self.copy.seat_person("south", name)
            self.south = self.person_called(name)

        @rule(person=NUMBERS, name=NAMES)
        def rename(self, person, name):
            person %= len(self.names)
            if self.person_called(name) in (None, person):
                self.copy.rename_person(self.names[person], name)
                self.names[person] = name
            else:
                with pytest.raises(BadInput, match="already"):
                    self.copy.rename_person(self.names[person], name)

        @rule(step=NUMBERS)
        def play_the_first_game_of_a_match(self, step):
            north = (self.south + 1 + step % (len(self.names) - 1)) % len(self.names)
            path = play(self.copy, self.copy.player("south"), self.names[north], match=Match(new_id(), 9))
            self.games.append((self.south, north))
            self.match = path, (self.south, north)

        @precondition(lambda self: self.match)
        @rule()
        def go_on_with_the_match(self):
            path, people = self.match
            following = next_game(load_game(path, registry).record, registry).record
            self.match = play(self.copy, *following.players.values(), match=following.match), people
            self.games.append(people)

        @rule()
        def restart(self):
            self.copy = open_copy()

        @invariant()
        def each_person_has_their_own_games_and_one_rating(self):
            counts = {
                name: sum(person in game for game in self.games) for person, name in enumerate(self.names)
            }
            found = careers()
            assert {name: own.figures.games for name, own in found.items()} == counts
            assert {name: len(own.ratings) for name, own in found.items()} == counts
            assert folded(self.copy.player("south").name) == folded(self.names[self.south])

    quick = settings(
        max_examples=8,
        stateful_step_count=12,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Club, settings=quick)


def test_two_people_can_swap_names_and_keep_their_games_seats_and_hands(play):
    copy = open_copy()
    copy.seat_person("south", "Ann")
    copy.seat_person("north", "Bob")
    copy.choose("south", "Ann", hand="easy")
    play(copy, "Ann", Player("novice"))
    for old, new in (("Ann", "X"), ("Bob", "Ann"), ("X", "Bob")):
        copy.rename_person(old, new)
    assert games_played() == {"Ann": 0, "Bob": 1}
    seated = [open_copy().player(seat) for seat in ("south", "north")]
    assert [(player.name, player.hand) for player in seated] == [("Bob", "easy"), ("Ann", "real")]
    assert past_games()[0].players == "Bob v Pip"


def test_a_rename_rewrites_no_saved_game(play):
    copy = open_copy()
    path = play(copy, "Ann", "Bob")
    saved = path.read_bytes()
    copy.rename_person("Ann", "Anna")
    assert (games_played(), path.read_bytes()) == ({"Anna": 1, "Bob": 1}, saved)


def test_a_rename_by_another_copy_in_mid_game_makes_no_second_person():
    playing = open_copy()
    playing.seat_person("south", "Ann")
    ann = playing.player("south")
    open_copy().rename_person("Ann", "Anna")
    for _ in range(2):
        ann = playing.with_present_details("south", ann)
        playing.note_stroke("south", ann.name, "real", True)
    assert (ann.name, playing.player("south").name, People().names()) == ("Anna", "Anna", ["Anna"])
    playing.change(volume=5)
    assert load_settings()[0].south_name == "Anna"


def test_two_copies_that_each_add_a_name_mean_the_same_person(play):
    one, other = open_copy(), open_copy()
    one.seat_person("south", "Ann")
    other.seat_person("north", "ann")
    assert one.player("south").person == other.player("north").person != ""


def test_people_with_no_name_and_computers_get_no_id_and_no_file(play, home):
    play(open_copy(), Player(), Player("wobbler", "The Wobbler"))
    assert (games_played(), (home / "people.json").exists()) == ({}, False)


@pytest.mark.parametrize("damaged", [False, True])
def test_without_people_json_a_renamed_person_is_still_one_under_their_last_name(play, home, damaged):
    copy = open_copy()
    play(copy, "Ann", "Bob")
    copy.rename_person("Ann", "Anna")
    second = play(copy, "Anna", "Bob")
    record = read_record(second)
    second.unlink()
    GameFile().save(replace(record, started=record.started + timedelta(seconds=1)))
    (home / "people.json").unlink()
    if damaged:
        (home / "people.json").write_text("{")
    play(open_copy(), "Anna", "Bob")
    assert games_played() == {"Anna": 3, "Bob": 3}
    assert not damaged or (home / "people.json").read_text() == "{"


def test_a_game_from_another_home_goes_by_its_names_also_after_a_rename_here(play, finished):
    copy = open_copy()
    play(copy, "Ann", "Bob")
    theirs = {"south": Player(name="ann", person="a" * 16), "north": Player(name="Zed", person="b" * 16)}
    GameFile().save(replace(finished, players=theirs))
    assert games_played() == {"Ann": 2, "Bob": 1, "Zed": 1}
    copy.rename_person("Zed", "Zoë")
    GameFile().save(replace(finished, id="later", players=theirs, started=now() + timedelta(hours=1)))
    assert games_played() == {"Ann": 3, "Bob": 1, "Zoë": 2}


def test_best_results_and_drill_runs_stay_with_their_person(played):
    copy = open_copy()
    copy.seat_person("south", "Ann")
    ann = copy.player("south")
    keep_result(replace(played("zombies", ("nights=1", "waves=1"), seats=1), players={"south": ann}))
    keep_run(Run("doubles", ann.person, now(), ann.hand, ann.aids, (True,), ann.name))
    copy.rename_person("Ann", "Anna")
    copy.seat_person("south", "Ann")
    (best,) = all_bests()[0][0].bests
    assert (best.players, best.hands) == ("Anna", "real hand, aim line")
    assert [len(runs_of(copy.player("", name), copy.people)) for name in ("Anna", "Ann", "")] == [1, 0, 0]


def test_a_pair_in_a_night_is_shown_under_its_new_names(registry):
    copy = open_copy()
    pairs = tuple(Entrant((Player(name=one), Player(name=other))) for one, other in ("AB", "CD", "EF"))
    programme = Programme(title="T", preset=find_preset("nca", registry), seed=1)
    host = Host(new_night(programme, pairs), registry, copy.people)
    copy.rename_person("B", "Bea")
    copy.rename_person("C", "B")
    host.catch_up()
    host.close()
    assert [host.evening.name(entrant) for entrant in range(3)] == ["A & Bea", "B & D", "E & F"]
    stored = saved_nights()[0][0].players
    assert [player.name for player in stored] == [*"ABCDEF"]
    assert len({player.person for player in stored} - {""}) == 6


def test_a_club_file_still_finds_its_night_after_a_rename(tmp_path, registry):
    path = folder(tmp_path, {"n.toml": 'players = [{name = "A"}, {name = "B"}, {name = "C"}]'}) / "n.toml"
    copy = open_copy()
    host = Host(start_from(read_club_file(path, registry), copy.people), registry, copy.people)
    host.change(lambda organiser: organiser.enter(host.evening.due[0].key, Result((6, 2), (0, 0), 0)))
    host.close()
    before = run("club", path, "--json").out
    copy.rename_person("A", "Anna")
    assert run("club", path, "--json").out == before
    assert len(json.loads(before)["games"]) == 1
    path.write_text(path.read_text().replace('"A"', '"Anna"'))
    assert run("club", path, "--json").out == before.replace('"A"', '"Anna"')


def test_a_simulation_writes_no_people(home):
    assert run("simulate", "tournament", "--set", "rounds=1", "--set", "discs_per_side=1").status == 0
    assert not (home / "people.json").exists()


@pytest.mark.parametrize(("error", "hands"), [("expert", "easy easy real"), ("novice", "real real real")])
def test_the_hand_that_replaces_human_error_reaches_people_once(home, error, hands):
    stored = {f"name {hand}": {"hand": hand, "name": hand} for hand in ("exact", "easy", "real")}
    people = json.dumps({"format": 1, "people": stored})
    folder(home, {"settings.toml": f'format = 2\nhuman_error = "{error}"', "people.json": people})
    copy = open_copy()
    assert [copy.player("", name).hand for name in ("exact", "easy", "real")] == hands.split()
    copy.choose("", "exact", hand="exact")
    assert open_copy().player("", "exact").hand == "exact"


def test_the_player_is_told_once_that_human_error_has_gone(home):
    folder(home, {"settings.toml": 'format = 2\nhuman_error = "club"'})
    notices = []
    for _ in range(2):
        Preferences(load_settings()[0], lambda before: None, notices.append)
    assert ["your hand takes its place: Real" in notice for notice in notices] == [True]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("Ann & Novice (computer)", "easy hand"), ("Anna & Novice (computer)", "easy hand")),
        (("Bob & Ann", "Bob: real hand; Ann: easy hand"), ("Bob & Anna", "Bob: real hand; Anna: easy hand")),
        (("Ann & Co & Bob", "easy hand"), ("Ann & Co & Bob", "easy hand")),
    ],
)
def test_a_released_best_result_follows_a_rename(before, after, first_format, home):
    stored = json.loads((first_format.with_name("format-2") / "bests.json").read_text("utf-8"))
    stored["challenges"][0]["seats"] = 2
    stored["challenges"][0]["bests"][0] |= dict(zip(("players", "hands"), before, strict=True))
    stored["challenges"][0]["bests"][0]["when"] = "2020-01-01T00:00:00Z"
    folder(home, {"bests.json": json.dumps(stored)})
    copy = open_copy()
    copy.seat_person("south", "Ann")
    copy.rename_person("Ann", "Anna")
    copy.seat_person("north", "Ann")
    best = all_bests()[0][0].bests[0]
    assert (best.players, best.hands) == after


def test_a_seat_follows_a_rename_that_was_made_while_the_settings_were_broken(home):
    copy = open_copy()
    copy.seat_person("south", "Ann")
    sound = (home / "settings.toml").read_text("utf-8")
    (home / "settings.toml").write_text(f"{sound}\nnot TOML", "utf-8")
    open_copy().rename_person("Ann", "Anna")
    (home / "settings.toml").write_text(sound, "utf-8")
    assert open_copy().player("south").name == "Anna"
    assert list(careers()) == ["Anna"]


def test_a_hand_that_is_chosen_after_human_error_has_gone_stays(home):
    folder(home, {"settings.toml": 'format = 2\nhuman_error = "club"'})
    open_copy().choose("", "Ann", hand="exact")
    assert open_copy().player("", "Ann").hand == "exact"


@pytest.fixture
def released_home(first_format, home):
    """Files from before ids, in which these things happened in turn.

    Ann and Bob played a match, and Ann was renamed Anna between its games. Cy played Dee. In a night for
    Anna, Bob and Cy, Bob played Cy, they swapped names, and the old Cy played Anna. Dee was renamed Dora,
    and played a newcomer called Dee.
    """
    shutil.copytree(first_format.with_name("format-2-renamed"), home)
    return home


def test_released_files_give_the_same_people_and_a_split_match_is_one_person_again(released_home):
    before = {path: path.read_bytes() for path in released_home.rglob("*.json*")}
    assert games_played() == {"Anna": 3, "Bob": 3, "Cy": 3, "Dee": 1, "Dora": 2}
    assert [game.players for game in past_games()][::-1] == [
        "Anna v Cy",
        "Anna v Cy",
        "Bob v Dora",
        "Cy v Bob",
        "Bob v Anna",
        "Dee v Dora",
    ]
    # As the release that wrote the files rated these two, whose games the split did not touch.
    rated = {name: round(careers()[name].ratings[-1].rating.mean, 3) for name in ("Dee", "Dora")}
    assert rated == {"Dee": 900.318, "Dora": 1092.812}
    copy = open_copy()
    assert [copy.player("", name).hand for name in ("Bob", "Cy")] == ["real", "easy"]
    assert [
        run.drill for name in ("Anna", "Ann", "") for run in runs_of(copy.player("south", name), People())
    ] == [
        "take-outs",
        "doubles",
    ]
    (night,) = with_present_names(saved_nights()[0], People().directory)
    assert [Evening(night).name(entrant) for entrant in range(3)] == ["Anna", "Cy", "Bob"]
    assert before == {path: path.read_bytes() for path in before}


def test_a_released_match_that_was_split_goes_on_as_one_person(released_home, registry, play):
    copy, second = open_copy(), past_games()[-2]
    game = load_game(second.path, registry)
    copy.identify_players(game, game.record.people, past_games())
    play(copy, *game.record.players.values(), match=game.record.match)
    copy.seat_person("east", "Ann")
    assert games_played() == {"Ann": 0, "Anna": 4, "Bob": 3, "Cy": 4, "Dee": 1, "Dora": 2}
    assert json.loads((released_home / "people.json").read_text("utf-8"))["format"] == 2


def test_a_released_night_game_that_kept_an_old_name_is_one_person_again(released_home):
    last = past_games()[1]
    record = read_record(last.path)
    first = replace(record, id="first", started=past_games()[-1].when)
    for game in (first, replace(record, id="second")):
        GameFile().save(replace(game, night="a1", players={"south": Player(name="Ann"), "north": Player()}))
    assert games_played() == {"Anna": 5, "Bob": 3, "Cy": 3, "Dee": 1, "Dora": 2}


@pytest.mark.parametrize("people", ["[]", '{"name a": 3}', '{}, "renamings": [{"old": "a"}]', "null"])
def test_a_damaged_released_people_file_is_reported_and_kept(home, people):
    text = f'{{"format": 1, "people": {people}}}'
    folder(home, {"people.json": text})
    assert "people.json: it is damaged" in People().choose("Ann", "", "easy")
    assert (home / "people.json").read_text() == text
