"""A game that a player gives up: who wins it, what is said of it, and that its record keeps all that."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.structs import replace

from crokinole import Card, RoundPlay, Shot, hookimpl
from crokinole.catalogue.library import find_preset
from crokinole.errors import BadInput, Refused
from crokinole.play.digest import why_unrated
from crokinole.play.game import Game
from crokinole.play.match import match_continues, next_game, start_match
from crokinole.play.record import Player
from crokinole.play.reports import game_report
from crokinole.play.results import match_line, players_names, result_text
from crokinole.play.shooting import Flick
from crokinole.sharing.packing import for_a_friend
from crokinole.storage.autosave import Autosave
from crokinole.storage.bests import all_bests
from crokinole.storage.history import past_games, unfinished_game
from crokinole.storage.records import read_record, record_line
from players.tables import registry_of
from rules.builders import registry

YOU, ANN = Player(), Player(name="Ann")
SAM, KIM, LEE = (Player(name=name, elsewhere=True) for name in ("Sam", "Kim", "Lee"))


def new_game(variant, *players):
    return Game.start(find_preset(variant, registry()), registry(), players, seed=1)


def miss(game):
    return game.play(Flick(game.step.picks[0], Shot(aim=80, speed=1)))


def said(game):
    return result_text(game.record, players_names(game.record, game.referee.look(game.state)))


@pytest.mark.parametrize(
    ("variant", "players", "seat", "winner", "words"),
    [
        ("classic", (YOU, SAM), "south", 1, "You resigned. Sam wins"),
        ("classic", (YOU, SAM), "north", 0, "Sam resigned. You win"),
        ("classic", (SAM, ANN), "north", 0, "Ann resigned. Sam wins"),
        ("classic", (SAM, KIM, YOU, LEE), "west", 0, "Kim resigned. You and Sam win"),
        ("classic", (SAM, KIM, YOU, LEE), "south", 1, "Sam resigned. Kim and Lee win"),
        ("cutthroat", (ANN, SAM, KIM), "west", None, "Sam resigned. Nobody wins"),
        ("zombies", (ANN, SAM), "north", 1, "Sam resigned. The game is lost"),
    ],
)
def test_the_one_rival_that_is_left_wins(variant, players, seat, winner, words):
    game = new_game(variant, *players)
    game.resign(seat)
    assert (game.record.resigned, game.step.winner, said(game)) == (seat, winner, words)
    report = game_report(game.record, game.referee)
    assert (report["finished"], report["winner"], report["resigned"]) == (True, winner, seat)
    assert report["seed"] is None


def test_a_side_that_is_only_scenery_does_not_win():
    class Solitaire(RoundPlay, frozen=True, kw_only=True):
        @hookimpl
        def new_game(self, seats, lot):
            state = new_game("classic", YOU, YOU).state
            return replace(state, seats=dict.fromkeys(seats, 0))

        @hookimpl
        def score_cards(self, state):
            return [Card(0, 0)]

    plugins = registry_of(Solitaire)
    game = Game.start(find_preset("mine", plugins), plugins, [YOU, SAM], seed=1)
    game.resign("south")
    assert (game.step.winner, said(game)) == (None, "You resigned. The game is lost")


def test_nothing_is_played_after_a_resignation_until_it_is_withdrawn():
    game = new_game("classic", ANN, SAM)
    before, flick = game.record, Flick(game.step.picks[0], Shot(speed=1))
    prepared, entry = game.prepare(flick), Game(before, registry()).play(flick)
    game.resign("north")
    for too_late in (
        lambda: game.play(flick),
        lambda: game.commit(prepared, prepared.simulation.run()),
        lambda: game.commit_entry(0, entry),
        lambda: game.resign("south"),
    ):
        with pytest.raises(Refused):
            too_late()
    game.withdraw_resignation()
    assert game.record == before
    game.commit_entry(0, entry)


def test_a_game_resigned_before_its_first_shot_is_kept_and_not_rated():
    game = new_game("classic", ANN, SAM)
    game.resign("north")
    Autosave(pytest.fail).keep(game.record)
    (listed,) = past_games()
    assert (listed.players_and_score, listed.won, listed.finished) == (
        "Ann v Sam, resigned by Sam",
        True,
        True,
    )
    assert read_record(listed.path) == game.record
    assert why_unrated(game.record) == "Not rated, since it was resigned before its first shot."
    assert not unfinished_game()


def test_a_resigned_challenge_has_no_best_result():
    game, autosave = new_game("zombies", ANN, SAM), Autosave(pytest.fail)
    game.resign("south")
    autosave.keep(game.record)
    assert (autosave.standing, all_bests(), past_games()[0].won) == (None, ([], ""), False)


def test_a_resignation_gives_up_one_game_of_a_match():
    game = start_match(find_preset("classic", registry()), registry(), [YOU, SAM], 1, best_of=3)
    game.resign("north")
    names = players_names(game.record, game.referee.look(game.state))
    assert match_continues(game.record)
    assert match_line(game.record, names) == "Best of 3: you lead 1–0"
    game = next_game(game.record, registry())
    assert (game.record.resigned, game.record.match.earlier[0].resigned) == (None, True)
    game.resign("north")
    assert match_line(game.record, names) == "You win the match 2–0"


def test_a_shared_game_says_who_resigned_without_calling_anybody_you():
    game = new_game("classic", YOU, SAM)
    game.resign("south")
    assert said(Game(for_a_friend(game.record), registry())) == "South resigned. Sam wins"


@pytest.mark.parametrize(
    "change",
    [{"resigned": "east"}, {"resigned": ""}, {"resigned": "south"}, {"over": None}],
    ids=["nobody", "blank", "the winner", "not over"],
)
def test_a_file_whose_resignation_does_not_fit_is_refused(change, tmp_path):
    game, path = new_game("classic", ANN, SAM), tmp_path / "game.json"
    game.resign("north")
    path.write_text(json.dumps(json.loads(record_line(game.record)) | change))
    with pytest.raises(BadInput, match="resignation"):
        read_record(path)


def test_a_secret_seed_decides_the_luck_and_is_never_recorded():
    record, secret = replace(new_game("classic", ANN, SAM).record, seed=0), 2**62 + 12345
    game = Game(record, registry(), luck=secret)
    draw = game.luck("aim").random()
    assert draw == Game(replace(record, seed=secret), registry()).luck("aim").random()
    assert draw != Game(record, registry()).luck("aim").random()
    miss(game)
    assert str(secret).encode() not in record_line(game.record)


class Resignations(RuleBasedStateMachine):
    """The model is how many shots stand, and who has resigned."""

    def __init__(self):
        super().__init__()
        self.game, self.shots, self.resigned = new_game("classic", ANN, SAM), 0, None

    @precondition(lambda self: not self.resigned)
    @rule()
    def shoot(self):
        miss(self.game)
        self.shots += 1

    @precondition(lambda self: not self.resigned)
    @rule(seat=st.sampled_from(["south", "north"]))
    def resign(self, seat):
        self.game.resign(seat)
        self.resigned = seat

    @rule()
    def withdraw(self):
        self.game.withdraw_resignation()
        self.resigned = None

    @rule(back=st.integers(0, 2), forks=st.booleans())
    def go_back(self, back, forks):
        self.shots, self.resigned = max(self.shots - back, 0), None
        if forks:
            self.game = Game(self.game.record.forked(self.shots), registry())
        else:
            self.game.rewind(self.shots)

    @rule()
    def save_and_open(self):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "game.json").write_bytes(record_line(self.game.record))
            self.game = Game(read_record(path), registry())

    @invariant()
    def matches_the_model(self):
        record = self.game.record
        assert (len(record.entries), record.resigned) == (self.shots, self.resigned)
        assert (record.over and record.over.winner) == {"south": 1, "north": 0, None: None}[self.resigned]


TestResignations = Resignations.TestCase
TestResignations.settings = settings(
    max_examples=8, stateful_step_count=12, derandomize=True, deadline=None, database=None
)
