"""Any sequence of an organiser's actions, undos and restarts, against a simple model of the night."""

import os
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise
from unittest import mock

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from crokinole.club.action_words import action_text
from crokinole.club.booklet import booklet_of
from crokinole.club.night_report import night_report
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import Organiser, act
from crokinole.nights.redrawing import redraw_after, redraw_after_leaving, with_redraw
from crokinole.play.record import Result
from crokinole.storage.nights import change_night, night_file, read_night
from nights.kit import assert_well_seated, entrant, night

PICKS = st.integers(0, 1000)
FIGURES = st.tuples(st.integers(0, 8), st.integers(0, 1))
FORMATS = st.fixed_dictionaries(
    {
        "tables": st.integers(0, 3),
        "pairing": st.sampled_from(["round-robin", "swiss"]),
        "games": st.sampled_from([0, 1, 2, 3]),
        "pools": st.sampled_from([1, 2]),
        "regroup": st.sampled_from([0, 0, 3]),
        "playoff": st.sampled_from([4, 2, 0]),
        "best_of": st.sampled_from([1, 3]),
        "third_place": st.booleans(),
        "tie_breaks": st.sampled_from([("twenties", "head-to-head", "shoot-out"), ("head-to-head",)]),
    }
)


@dataclass
class Model:
    """What the organiser has said, and nothing that follows from it."""

    players: int
    results: dict = field(default_factory=dict)  # by game
    left: set = field(default_factory=set)
    struck: set = field(default_factory=set)
    time_called: bool = False
    too_late_for_the_pool: set = field(default_factory=set)


def result_for(game, figures):
    points, twenties = figures
    if game.stage == "shoot-out":
        return Result((0, 0), (5 - twenties, 4 + twenties), twenties)
    return Result((points, 8 - points), (twenties, 0), None if points == 4 else int(points < 4))


def pick_from(choices, pick):
    return choices[pick % len(choices)]


class ClubNight(RuleBasedStateMachine):
    @initialize(count=st.integers(3, 7), keys=FORMATS)
    def start(self, count, keys):
        self.night = night(count, **keys | {"pools": min(keys["pools"], count // 3)})
        self.evening, self.model, self.undos, self.redos = Evening(self.night), Model(count), [], []

    def snapshot(self):
        return deepcopy(self.model), night_report(self.evening)

    def take(self, change, may_change_the_draw=False):
        """Take an action. Unless it is one that asks first, each game that was drawn stays where it was."""
        before, snapshot = self.evening, self.snapshot()
        self.night = act(self.night, change)
        self.evening = after = Evening(self.night)
        if self.night is not before.night:
            self.undos.append(snapshot)
            self.redos = []
        for game in () if may_change_the_draw else before.schedule:
            is_needless = game.stage in ("shoot-out", "playoff") and not after.results.get(game.key)
            lost_its_table = game.key not in after.results and 0 < after.programme.tables < game.table
            assert game in after.schedule or game.key in after.cancelled or is_needless or lost_its_table
        return before

    def take_with(self, redraw, change, again):
        """Take an action that may have asked about the draw. What the question said must come true."""
        before = self.take(
            with_redraw(change, redraw.since) if redraw and again else change, redraw and again
        )
        if redraw:
            assert self.evening.schedule == (redraw.made_again if again else redraw.kept).schedule
            assert {game.key for game in redraw.dropped + redraw.added}
            lost = {game.meeting for game in redraw.dropped if game.key in redraw.kept.results}
            assert lost.isdisjoint(game.meeting for game in redraw.added)
        return before

    @precondition(lambda self: self.evening.due)
    @rule(pick=PICKS, games=st.lists(FIGURES, min_size=1, max_size=9))
    def play(self, pick, games):
        for figures in games:
            if due := self.evening.due:
                game = pick_from(due, pick)
                self.take(partial(Organiser.enter, key=game.key, result=result_for(game, figures)))
                self.model.results[game.key] = result_for(game, figures)

    @precondition(lambda self: self.evening.played)
    @rule(pick=PICKS, figures=st.none() | FIGURES, again=st.booleans())
    def correct(self, pick, figures, again):
        game, _ = pick_from(self.evening.played, pick)
        result = figures and result_for(game, figures)
        change = partial(Organiser.enter, key=game.key, result=result)
        self.take_with(redraw_after(self.night, change, game), change, again)
        self.model.results[game.key] = result

    @precondition(lambda self: self.evening.cancelled)
    @rule(pick=PICKS, figures=FIGURES)
    def enter_a_cancelled_game(self, pick, figures):
        game = self.evening.fixtures[pick_from(list(self.evening.cancelled), pick)]
        self.take(partial(Organiser.enter, key=game.key, result=result_for(game, figures)))
        self.model.results[game.key] = result_for(game, figures)

    @precondition(lambda self: self.evening.stage not in ("playoff", *self.evening.out_of_time))
    @precondition(lambda self: self.model.players < 10)
    @rule()
    def join(self):
        before = self.take(partial(Organiser.join, entrants=[entrant(chr(65 + self.model.players))]))
        self.note_arrival(self.model.players, before)
        self.model.players += 1

    def note_arrival(self, number, before):
        if before.stage != "pool":
            self.model.too_late_for_the_pool.add(number)

    @rule(pick=PICKS, struck=st.booleans(), again=st.booleans())
    def leave(self, pick, struck, again):
        number = pick % self.model.players
        change = partial(Organiser.leave, entrant=number, struck=struck)
        before = self.take_with(redraw_after_leaving(self.night, change, number), change, again)
        if before.places and not struck and number not in self.model.struck:
            assert self.evening.places == before.places
        self.model.left.add(number)
        (self.model.struck.add if struck else self.model.struck.discard)(number)

    @precondition(lambda self: self.model.left)
    @rule(pick=PICKS, again=st.booleans())
    def come_back(self, pick, again):
        number = pick_from(sorted(self.model.left), pick)
        change = partial(Organiser.come_back, entrant=number)
        before = self.take_with(redraw_after_leaving(self.night, change, number), change, again)
        self.note_arrival(number, before)
        self.model.left.discard(number)
        self.model.struck.discard(number)

    @precondition(lambda self: self.evening.due and self.evening.played)
    @rule()
    def call_time(self):
        before = self.take(Organiser.call_time)
        self.model.time_called = True
        assert not set(before.due) & set(self.evening.due)

    @rule(pick=PICKS)
    def mend_a_name(self, pick):
        number, name = pick % self.model.players, f"Member {len(self.night.log)}"
        before = self.take(partial(Organiser.rename, number=number, entrant=entrant(name)))
        assert (self.evening.name(number), self.evening.order) == (name, before.order)

    @rule(tables=st.integers(0, 3))
    def change_the_tables(self, tables):
        programme = replace(self.evening.programme, tables=tables)
        before = self.take(partial(Organiser.amend, programme=programme), may_change_the_draw=True)
        assert {game.key for game in before.due} == {game.key for game in self.evening.due}

    @rule()
    def close_gaps(self):
        before = self.take(Organiser.close_gaps, may_change_the_draw=True)
        assert {game.key for game in before.due} == {game.key for game in self.evening.due}

    @precondition(lambda self: self.undos)
    @rule()
    def undo(self):
        assert action_text(self.night.to_undo, self.evening)
        self.redos.append(self.snapshot())
        self.go_back_to(self.night.undone(), *self.undos.pop())

    @precondition(lambda self: self.redos)
    @rule()
    def redo(self):
        self.undos.append(self.snapshot())
        self.go_back_to(self.night.redone(), *self.redos.pop())

    def go_back_to(self, it, model, report):
        self.night, self.evening, self.model = it, Evening(it), model
        assert night_report(self.evening) == report

    @rule()
    def restart(self):
        with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, CROKINOLE_HOME=home):
            change_night(self.night, lambda stored: stored)
            self.go_back_to(read_night(night_file(self.night.id)), *self.snapshot())
        assert booklet_of(self.evening, None).standings

    @invariant()
    def the_games_are_as_they_were_entered(self):
        evening, model = self.evening, self.model
        assert_well_seated(evening)
        assert [evening.result(game.key) for game in evening.schedule] == [
            model.results.get(game.key) for game in evening.schedule
        ]
        assert not any(model.left.intersection(game.sides) for game in evening.due)
        assert (self.night.to_undo is None) == (not self.undos)

    @invariant()
    def the_standings_add_up_and_are_in_order(self):
        for tables in self.evening.stages:
            games = [
                (game, self.model.results[game.key])
                for game in self.evening.schedule
                if game.stage == tables.stage and self.model.results.get(game.key)
                if self.model.struck.isdisjoint(game.sides)
            ]
            for pool in tables.by_pool:
                ranks = []
                for row in pool:
                    own = [
                        ended.score[game.sides.index(row.entrant)]
                        for game, ended in games
                        if row.entrant in game.sides
                    ]
                    assert (row.games, row.points) == (len(own), sum(own))
                    mean = Fraction(sum(own), len(own) or 1)
                    ranks.append((row.entrant in self.model.struck, row.too_few_games, -mean))
                assert all(above <= below for above, below in pairwise(ranks))

    @invariant()
    def in_a_round_robin_all_who_are_here_meet(self):
        evening, programme = self.evening, self.evening.programme
        if (programme.pairing, programme.games, evening.stage) == (
            "round-robin",
            0,
            "pool",
        ) and not self.model.time_called:
            drawn = [frozenset(game.sides) for game in evening.schedule if game.stage == "pool"]
            assert len(set(drawn)) == len(drawn)
            for pool in evening.groups("pool"):
                here = set(pool) - self.model.left - self.model.too_late_for_the_pool
                assert set(map(frozenset, combinations(here, 2))) <= set(drawn)

    @invariant()
    def the_night_goes_on_until_it_has_the_right_winner(self):
        evening = self.evening
        if evening.due or not evening.played:
            assert evening.winner is None
            return
        assert sorted(evening.places) == list(range(self.model.players))
        final = [game for game in evening.fixtures.values() if (game.stage, game.part) == ("playoff", 1)]
        wins = [
            game.sides[ended.winner]
            for game in final
            if (ended := self.model.results.get(game.key)) and ended.winner is not None
        ]
        needed = evening.programme.best_of // 2 + 1
        decided = [side for at, side in enumerate(wins) if wins[: at + 1].count(side) == needed]
        if decided:
            assert evening.winner == decided[0]
        if final:
            assert set(evening.places[:2]) == set(final[0].sides)
        elif evening.stage == "playoff":
            assert self.model.time_called
        else:
            assert evening.winner == evening.standings[0].entrant


TestClubNight = seed(19)(ClubNight).TestCase
TestClubNight.settings = settings(
    max_examples=60,
    stateful_step_count=25,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
