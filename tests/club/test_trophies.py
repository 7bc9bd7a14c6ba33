"""Which feats earn trophies, whose they are, and how they are kept."""

import shutil
import tempfile
from datetime import timedelta
from functools import cache

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.structs import replace

from catalogue.kit import ROOT
from crokinole import Feat, Options, Over, Referee, Trophy, hookimpl
from crokinole.club.cabinet import Cabinet
from crokinole.club.trophies import OWN_TROPHIES
from crokinole.errors import PluginError
from crokinole.play.feats import feats_at
from crokinole.play.record import Player, new_id
from crokinole.storage.games import GameFile
from crokinole.storage.history import past_games
from crokinole.storage.people import People
from rules.builders import THEIRS, ZOMBIE, clock, night, registry, singles

FIXTURES = ROOT / "tests" / "fixtures"
OPEN, FAR, FARTHER = clock("6:00", 60), clock("12:00", 150), clock("1:00", 150)


def by(game, name="Ann", **others):
    """The scenario's record, as if that person had sat south."""
    record = game.game.record
    return replace(record, players=record.players | {"south": Player(name=name)} | others)


def one_shot(discs, *motion, **more):
    game = singles(discs)
    game.shoot(*motion, **more)
    return game


@cache
def a_twenty():
    return one_shot({}, "hole")


@cache
def a_take_out():
    return one_shot({THEIRS: FAR}, "gutter", {THEIRS: "gutter"}, [(0, THEIRS)])


def saved(record, days_ago=0):
    record, file = replace(record, id=new_id(), started=record.started - timedelta(days_ago)), GameFile()
    assert not file.save(record)
    return record, file.path


def stocked(people=None):
    cabinet, games = Cabinet(registry(), people or People()), past_games()
    cabinet.collect(games)
    list(cabinet.search(games))
    cabinet.save()
    return cabinet


def newly(record):
    return [award.trophy for award in Cabinet(registry(), People()).newly_earned(record, past_games())]


@pytest.mark.parametrize(
    ("discs", "stops", "others", "hits", "earned"),
    [
        ({}, (0, -30), {}, [], []),
        ({}, "hole", {}, [], ["twenty"]),
        ({THEIRS: FAR}, "hole", {}, [(0, THEIRS)], ["ricochet", "twenty"]),
        ({THEIRS: FAR}, "hole", {}, [], []),  # a foul
        ({THEIRS: FAR}, "hole", {}, [(0, "post")], []),  # a foul
        ({THEIRS: FAR, 1: OPEN}, "gutter", {1: "hole"}, [(0, 1), (1, THEIRS)], ["twenty"]),
        ({THEIRS: FAR}, "gutter", {THEIRS: "hole"}, [(0, THEIRS)], []),
        ({THEIRS: FAR}, "gutter", {THEIRS: "gutter"}, [(0, THEIRS)], ["take-out"]),
        ({THEIRS: FAR, 1: OPEN}, "gutter", {THEIRS: "gutter", 1: "gutter"}, [(0, THEIRS), (0, 1)],
         ["take-out"]),
        ({THEIRS: FAR}, "gutter", {THEIRS: "gutter"}, [(0, "post"), (0, THEIRS)], ["off-a-post", "take-out"]),
        ({THEIRS: FAR}, "gutter", {THEIRS: "gutter"}, [(0, THEIRS), (0, "post")], ["take-out"]),
        ({THEIRS: FAR, 13: FARTHER}, "gutter", {THEIRS: "gutter", 13: "gutter"}, [(0, THEIRS), (0, 13)],
         ["double", "take-out"]),
        # Three discs stand in a wall between the shot disc and north.
        ({1: (-33, -110), 2: (0, -125), 3: (33, -130), THEIRS: FAR}, (0, -165), {}, [(0, THEIRS)], ["hide"]),
    ],
)  # fmt: skip
def test_a_shot_earns_what_it_did(discs, stops, others, hits, earned):
    game = one_shot(discs, stops, others, hits)
    assert list(feats_at(by(game), "south")) == earned
    assert feats_at(game.game.record, "south") == feats_at(by(game, north=Player()), "north") == ()
    assert feats_at(by(game).forked(1), "south") == ()


@pytest.mark.parametrize(("shots", "earned"), [("xxx", True), ("xx-x", False), ("-xxx", True)])
def test_a_hat_trick_is_three_of_ones_own_shots_in_a_row(shots, earned):
    game = singles()
    for shot in shots:
        game.shoot("hole" if shot == "x" else "gutter")
        game.shoot("gutter")
    assert ("hat-trick" in feats_at(by(game), "south")) == earned


@pytest.mark.parametrize(
    ("north", "winner", "earned"),
    [
        (Player("novice"), 0, {"win"}),
        (Player("champion"), 0, {"win", "giant"}),
        (Player("champion"), 1, set()),
        (Player("champion"), None, set()),
        (Player(name="Bob"), 0, {"win"}),
        (Player(name="ann"), 0, set()),
    ],
)
def test_a_win_is_over_somebody_else(north, winner, earned):
    record = replace(by(a_twenty(), north=north), over=Over(winner))
    assert set(feats_at(record, "south")) == {"twenty"} | earned
    assert earned <= set(OWN_TROPHIES)


def one_night(*shots):
    """A game of one night and one wave, with its two shots."""
    game = night("nights=1", "waves=1", "challenge=1N")
    game.game.play()
    for stops in shots:
        game.shoot(stops, hits=[(game.step.picks[0].disc, ZOMBIE)])
    while not game.game.record.over:
        game.game.play()
    return game


@pytest.mark.parametrize(
    ("shots", "earned"),
    [
        ((OPEN, clock("3:00", 60)), ["no-hero-lost", "sunrise"]),
        ((OPEN, "gutter"), ["sunrise"]),
        (("gutter", "hole"), ["rescue", "sunrise"]),
        (("hole", OPEN), ["no-hero-lost", "sunrise"]),
        (("gutter", "gutter"), []),
    ],
)
def test_zombies_brings_trophies_of_its_own(shots, earned):
    game = one_night(*shots)
    assert newly(game.game.record) == newly(by(game).forked(len(game.game.record.entries))) == []
    assert [it.removeprefix("zombies/") for it in newly(by(game)) if "/" in it] == earned


def test_a_variants_feat_in_a_past_game_counts_and_the_game_is_read_once():
    record = by(one_night(OPEN, clock("3:00", 60)))
    saved(record, days_ago=9)
    assert newly(record) == []
    assert "zombies/no-hero-lost" in stocked().shelf("Ann")
    assert list(Cabinet(registry(), People()).search(past_games())) == []


def test_a_trophy_is_new_in_one_game_only_and_for_each_person():
    saved(by(a_take_out()), days_ago=1)
    assert newly(saved(by(a_take_out()))[0]) == []
    first, _ = saved(by(a_twenty()))
    assert newly(first) == newly(first) == ["twenty"]
    assert newly(saved(by(a_twenty(), "ANN"))[0]) == []
    assert newly(saved(by(a_twenty(), "Bob"))[0]) == newly(saved(by(a_twenty(), ""))[0]) == ["twenty"]


def test_the_first_releases_games_count(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "format-1" / "zombies.jsonl", home / "games")
    (game,) = past_games()
    (ann,) = game.statistics
    shelf = stocked().shelf("Ann")
    assert ann.take_outs or ann.twenties
    assert ("take-out" in shelf, "twenty" in shelf) == (ann.take_outs > 0, ann.twenties > 0)
    assert "win" not in shelf


def test_the_first_file_of_trophies_opens_with_one_whose_plugin_is_gone(home):
    shutil.copytree(FIXTURES / "trophies-1", home)
    cabinet = stocked()
    assert (set(cabinet.shelf("Ann")), set(cabinet.shelf(""))) == ({"double", "bells/peal"}, {"twenty"})
    assert cabinet.trophies["bells/peal"].title == "A full peal"


def test_a_damaged_file_is_reported_and_left_and_the_games_still_count(home):
    saved(by(a_twenty()))
    (home / "trophies.json").write_text("{")
    cabinet = stocked()
    assert list(cabinet.shelf("Ann")) == ["twenty"]
    assert "not saved" in cabinet.problem
    assert (home / "trophies.json").read_text() == "{"


@pytest.mark.parametrize(
    ("feat", "fault"),
    [
        (Feat("other", 0, ("south",)), "has no 'other'"),
        (Feat("peal", 1, ("south",)), "no step 1"),
        (Feat("peal", 0, ("west",)), "west"),
    ],
)
def test_a_feat_that_cannot_be_is_the_plugins_fault(feat, fault):
    class Bells(Options, frozen=True):
        @hookimpl
        def list_trophies(self):
            return [Trophy("peal", "Peal", "Ring them all.", ())]

        @hookimpl
        def find_feats(self):
            return [feat]

    record = a_twenty().game.record
    with pytest.raises(PluginError, match=fault):
        Referee({"bells": Bells()}).feats((record.start, record.state), (record.entries[0].outcome,))


class Shelves(RuleBasedStateMachine):
    """The model: a person has what their saved games earned, and whatever they have been shown."""

    def __init__(self):
        super().__init__()
        self.folder, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.patch.setenv("CROKINOLE_HOME", self.folder.name)
        self.names, self.games, self.shown = ["", "Ann", "Bob"], {}, set()

    def teardown(self):
        self.patch.undo()
        self.folder.cleanup()

    @rule(who=st.integers(0, 2), feat=st.sampled_from(["twenty", "take-out"]), to_the_end=st.booleans())
    def play(self, who, feat, to_the_end):
        (player,) = People().register([Player(name=self.names[who])])
        record, path = saved(by(a_twenty() if feat == "twenty" else a_take_out(), south=player))
        is_new = (who, feat) not in self.shown | {*self.games.values()}
        self.games[path] = who, feat
        if to_the_end:
            assert newly(record) == ([feat] if is_new else [])
            self.shown |= {*self.games.values()}

    @precondition(lambda self: self.games)
    @rule(number=st.integers(0, 9))
    def delete(self, number):
        path = list(self.games)[number % len(self.games)]
        path.unlink()
        del self.games[path]

    @rule(who=st.integers(1, 2), name=st.sampled_from(["Ann", "Bob", "Cy"]))
    def rename(self, who, name):
        if name not in self.names:
            People().rename(self.names[who], name)
            self.names[who] = name

    @rule()
    def look_at_the_shelf(self):
        stocked()
        self.shown |= {*self.games.values()}

    @invariant()
    def each_has_their_own(self):
        cabinet = Cabinet(registry(), People())
        cabinet.collect(past_games())
        found = {(who, feat) for who, name in enumerate(self.names) for feat in cabinet.shelf(name)}
        assert found == self.shown | {*self.games.values()}


TestShelves = Shelves.TestCase
TestShelves.settings = settings(
    max_examples=8, stateful_step_count=14, derandomize=True, deadline=None, database=None
)
