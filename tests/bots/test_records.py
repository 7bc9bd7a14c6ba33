"""What records, ratings, statistics and trophies make of a bot, and of a seat that was handed over."""

from hypothesis import settings
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from bots.kit import game_with, install_bots
from crokinole import Over, Shoot, Shot
from crokinole.files.codec import decode_json, encode_json
from crokinole.play.bots import hand_over
from crokinole.play.characters import character_at
from crokinole.play.digest import digest, why_unrated
from crokinole.play.feats import feats_at
from crokinole.play.game import Game
from crokinole.play.match import next_game
from crokinole.play.record import Match, Player, Record
from crokinole.play.reports import game_report
from crokinole.play.shooting import Flick


def shoot(game):
    game.play(Flick(game.step.picks[0], Shot(speed=0.1)) if isinstance(game.step, Shoot) else None)


def test_a_win_over_a_bot_is_a_win_but_is_not_rated_and_slays_no_giant():
    game = game_with(install_bots(), "human,last")
    game.update_player("south", Player(name="Ann", hand="real"))
    shoot(game)
    hand_over(game, "north")
    record = replace(game.record, over=Over(0))
    assert why_unrated(record) == "Not rated, since a bot played, and bots have no rating."
    assert feats_at(record, "south") == ("win",)
    assert (digest(record).seats[1].name, digest(record).seats[1].bot) == ("Last / Sage", "Last / Champion")
    seat = game_report(record, game.referee)["seats"][1]
    assert (seat["player"], seat["bot"]) == (
        "last",
        {"plugin": "crew", "hand": "champion", "stand_in_from": 1},
    )


def test_the_bot_has_its_seat_back_in_the_next_game_of_a_match():
    registry = install_bots()
    game = game_with(registry, "human,steady")
    hand_over(game, "north")
    finished = replace(game.record, over=Over(0), match=Match("1", 3))
    assert next_game(finished, registry).record.players["north"].is_bot_playing


def test_no_two_at_a_table_have_one_name_or_one_figure():
    players = game_with(install_bots(), "last,champion,last,steady").record.players
    characters = [character_at(players, seat) for seat in players]
    assert [it.name for it in characters] == ["Last", "Sage", "Last 2", "Steady"]
    assert len({it.figure for it in characters}) == 4


def test_the_record_says_who_played_each_step_through_undos_and_forks():
    registry = install_bots()
    start = game_with(registry, "human,steady").record

    class Handing(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.game, self.is_handed_over = Game(start, registry), False
            self.by_stand_in, self.undone = [], []

        @rule()
        def play(self):
            shoot(self.game)
            self.by_stand_in.append(self.is_handed_over)
            self.undone.clear()

        @precondition(lambda self: not self.is_handed_over)
        @rule()
        def hand_over(self):
            hand_over(self.game, "north")
            self.is_handed_over, self.undone = True, []

        @precondition(lambda self: self.by_stand_in)
        @rule()
        def undo(self):
            self.undone.append(self.by_stand_in.pop())
            self.game.rewind(len(self.by_stand_in))

        @precondition(lambda self: self.game.can_redo)
        @rule()
        def redo(self):
            self.game.redo()
            self.by_stand_in.append(self.undone.pop())

        @rule()
        def fork_and_reopen(self):
            del self.by_stand_in[-1:]
            forked = self.game.record.forked(len(self.by_stand_in))
            self.game = Game(decode_json(encode_json(forked), Record), registry)

        @invariant()
        def the_record_agrees(self):
            since = self.game.record.players["north"].stand_in_from
            steps = range(len(self.game.record.entries))
            assert [since is not None and step >= since for step in steps] == self.by_stand_in

    quick = settings(max_examples=8, stateful_step_count=10, deadline=None, derandomize=True, database=None)
    run_state_machine_as_test(Handing, settings=quick)
