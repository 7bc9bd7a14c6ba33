"""The practice table's history, analysis and edits, with no window."""

import dataclasses
from concurrent.futures import Future
from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from crokinole import Disc, Shot
from crokinole.app.screens.study.analysis import Analysis
from crokinole.app.screens.study.changes import placing_news, rules_news
from crokinole.app.screens.study.edits import Edits
from crokinole.app.screens.study.history import History, Stop
from crokinole.app.screens.study.sitting import Sitting
from crokinole.catalogue.library import find_preset
from crokinole.errors import Refused
from crokinole.exercises.setup import Setup
from crokinole.play.game import Game
from crokinole.play.record import Entry, Player
from crokinole.play.shooting import Flick
from crokinole.players.review import position_at, position_in_own_hand
from crokinole.steps import Pick, Proceeded, ShotOutcome
from players.fresh_positions import registry_for

OPEN_TWENTY = Shot(speed=0.905)
MOST = 6


def stop_after(seat):
    """A stop after a shot by that seat, after a step that is no shot (""), or after an edit (None)."""
    outcome = ShotOutcome(seat, 0, OPEN_TWENTY, None) if seat else Proceeded("count")
    return Stop(None, None, None if seat is None else Entry(None, outcome, None))


class Stepping(RuleBasedStateMachine):
    """The model is two stacks, and the gesture that is under way."""

    def __init__(self):
        super().__init__()
        self.behind, self.ahead, self.gesture = [(stop_after(None), None)], [], None
        self.history = History(self.behind[0][0], MOST)

    @rule(seat=st.sampled_from([None, "", "south", "north"]), gesture=st.sampled_from([None, "drag", "page"]))
    def add(self, seat, gesture):
        if gesture and gesture == self.gesture:
            self.behind.pop()
        self.behind = [*self.behind, (stop_after(seat), seat)][-MOST:]
        self.ahead, self.gesture = [], gesture
        self.history.add(self.behind[-1][0], gesture)

    @rule()
    def back(self):
        assert self.history.step(-1) == (len(self.behind) > 1)
        if len(self.behind) > 1:
            self.ahead.append(self.behind.pop())
            self.gesture = None

    @rule()
    def forward(self):
        assert self.history.step(1) == bool(self.ahead)
        if self.ahead:
            self.behind.append(self.ahead.pop())
            self.gesture = None

    @rule(steps=st.integers(0, 3))
    def jump_back(self, steps):
        for _ in range(min(steps, len(self.behind) - 1)):
            self.ahead.append(self.behind.pop())
            self.gesture = None
        self.history.go_to(self.behind[-1][0])

    @rule()
    def play_on(self):
        stop, seat = self.behind.pop()
        self.behind.append((dataclasses.replace(stop, played_on=True), seat))
        self.gesture = None
        self.history.replace(self.behind[-1][0])

    @invariant()
    def shows_the_top_of_the_stack(self):
        stops = [None, *(stop for stop, _ in self.behind)]
        assert (self.history.previous, self.history.current) == (stops[-2], stops[-1])
        assert self.history.following is (self.ahead[-1][0] if self.ahead else None)

    @invariant()
    def finds_the_last_shot_since_an_edit(self):
        for wanted in (None, "south"):
            found = None
            for (before, _), (after, seat) in zip(self.behind, self.behind[1:], strict=False):
                if seat is None:
                    found = None
                elif seat and wanted in (None, seat):
                    found = before, after
            assert self.history.last_shot(wanted) == found


def test_the_history_is_two_stacks():
    quick = settings(max_examples=20, stateful_step_count=25, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(Stepping, settings=quick)


class SlowThinker:
    """A thinker that answers only when the test does it for them."""

    def __init__(self):
        self.asked = []

    def hint(self, game, seat):
        return self.assess(game, seat, None)

    def assess(self, game, seat, flick):
        self.asked.append((flick, Future()))
        return self.asked[-1][1]


def flick(aim):
    return Flick(Pick("south", 0), Shot(aim=aim, speed=1))


def test_a_shot_never_gets_the_figures_of_the_one_that_was_lined_up_before():
    thinker = SlowThinker()
    analysis = Analysis(SimpleNamespace(thinker=thinker), None, "south")
    analysis.work_on([flick(1)])
    dict(thinker.asked)[flick(1)].set_result("figures for 1")
    analysis.work_on([flick(2)])
    assert (analysis.hint_for(flick(1)), analysis.hint_for(flick(2))) == ("figures for 1", None)
    analysis.work_on([flick(3)])
    assert [shot for shot, future in thinker.asked if not future.done()] == [None, flick(3)]


def test_a_question_that_another_screen_stopped_is_asked_again_and_a_fault_is_not():
    thinker = SlowThinker()
    analysis = Analysis(SimpleNamespace(thinker=thinker), None, "south")
    analysis.work_on([])
    thinker.asked[0][1].cancel()
    analysis.work_on([])
    thinker.asked[1][1].set_exception(Refused("No shot is allowed."))
    analysis.work_on([])
    assert (len(thinker.asked), analysis.fault) == (2, "No shot is allowed.")


def after_a_twenty(stop, registry):
    game = Sitting(registry, Player(), stop.setup).game_at(stop)
    entry = game.play(Flick(game.step.picks[0], OPEN_TWENTY))
    return dataclasses.replace(stop, state=entry.state, entry=entry)


def test_a_new_table_is_the_start_of_a_round_and_shooting_on_never_ends(registry):
    edits = Edits(registry)
    setup = edits.start_of(find_preset("nca", registry))
    assert edits.editor.standing(setup) == ("south", ("south", "north"), (0, 0), (8, 8), "north", (0, 0))
    stop = edits.stop_for(edits.with_points(setup, 0, 2))
    for shots in range(1, 12):
        stop = edits.stop_for(edits.to_shoot_on(after_a_twenty(stop, registry)))
        assert (stop.seat, len(stop.state.discs_at("bowl", 0))) == ("south", shots)
        assert stop.state.score == (2, 0) or shots >= 8  # eight 20s and a disc to shoot are no round


def test_shooting_on_keeps_a_game_without_rounds_whole(registry):
    edits = Edits(registry)
    stop = edits.stop_for(edits.start_of(find_preset("zombies", registry), 1))
    discs = len(stop.state.discs)
    for _ in range(4):
        stop = edits.stop_for(edits.to_shoot_on(after_a_twenty(stop, registry)))
        assert (stop.setup.whole, len(stop.state.discs)) == (True, discs)


def test_more_discs_than_a_round_has_are_taken_unless_a_score_would_be_lost(registry):
    edits = Edits(registry)
    setup = edits.start_of(find_preset("nca", registry))
    row = [Disc(100 + place, 1).set_down(35 * place - 150, 150) for place in range(9)]
    board = SimpleNamespace(discs_at=lambda place: row, posts=())
    assert len(edits.with_board(setup, board).state.discs_at("board")) == 9
    with pytest.raises(Refused, match="no disc to spare"):
        edits.with_board(edits.with_points(setup, 1, 2), board)


def test_an_odd_score_can_be_typed_where_only_a_tie_gives_one(registry):
    edits = Edits(registry)
    setup = edits.start_of(find_preset("nca", registry))
    assert edits.with_points(setup, 0, 3).state.score == (3, 1)


def test_the_coach_goes_by_a_games_hands_until_another_hand_or_level_is_chosen(registry):
    edits = Edits(registry)
    players = {"south": Player(form=0.9), "north": Player("expert")}
    stop = edits.stop_for(dataclasses.replace(edits.start_of(find_preset("nca", registry)), players=players))
    sitting = Sitting(registry, Player(hand="real", form=0.4), stop.setup)
    assert sitting.players_at(stop) == players
    sitting.level = "novice"
    for form in (0.7, 0.72):  # a stroke has moved it, which must not move the figures of a retry
        sitting.seat_person(Player(hand="easy", form=form))
        assert sitting.players_at(stop) == {"south": Player(form=0.7), "north": Player("novice")}


@pytest.mark.parametrize(("seat", "step"), [("south", 1), ("north", 0)])
def test_a_games_position_is_searched_just_as_its_replay_searches_it(registry, seat, step):
    players = [Player(hand="real", form=0.8), Player("expert")]
    played = Game.start(find_preset("nca", registry), registry, players, 1, first=1)
    played.play(Flick(played.step.picks[0], OPEN_TWENTY))
    record = played.record
    stop = Edits(registry).stop_for(
        Setup.from_game_state(record.preset, record.before(step), seat, record.players)
    )
    game = Sitting(registry, Player(hand="easy", form=0.3), stop.setup).game_at(stop)
    at_the_table = position_in_own_hand(game.record, game.state, game.step, seat)
    assert at_the_table == position_at(record, played.referee, step)


def test_trying_other_rules_keeps_what_they_allow_says_the_rest_and_loses_nothing(registry):
    edits = Edits(registry)
    setup = first = edits.editor.with_discs_left(edits.start_of(find_preset("tournament", registry)), 0, 2)
    news = {}
    for name in ("nca", "zombies", "cutthroat", "tournament"):
        preset, before = find_preset(name, registry), setup
        setup = edits.stop_for(edits.under(before, preset)).setup
        news[name] = rules_news(edits, before, setup)
        retitled = replace(setup.preset, title="Mine")
        assert edits.rules_names.title(retitled) == preset.title
    assert setup.state == first.state
    assert (news["nca"], "no hammer or score" in news["zombies"]) == ("", True)
    assert "2–2–1–1" in news["cutthroat"]  # the second side shoots last, after the other two have finished


def test_a_placed_disc_takes_few_discs_from_the_hands_and_gives_them_back(registry):
    edits = Edits(registry)
    first = edits.editor.with_discs_left(edits.start_of(find_preset("classic", registry), 4), 0, 10)
    setups, discs = [first], [Disc(100 + place, 1).set_down(40 * place, 150) for place in range(3)]
    for count in (2, 3, 2):
        board = SimpleNamespace(discs_at=lambda place, count=count: discs[:count], posts=())
        setups.append(edits.with_board(setups[-1], board))
    assert [edits.editor.standing(setup).discs_left for setup in setups] == [
        (10, 10),
        (10, 10),
        (9, 9),
        (10, 10),
    ]
    assert edits.editor.standing(setups[-1]) == edits.editor.standing(first)
    news = [placing_news(edits, *pair) for pair in pairwise(setups)]
    assert (news[0], "9–9" in news[1], "10–10" in news[2]) == ("", True, True)


def test_a_position_in_which_a_plugin_could_not_rule_on_a_shot_is_refused():
    edits = Edits(registry := registry_for("shepherd"))
    preset = find_preset("shepherd", registry)
    setup = edits.start_of(preset)
    (sheep,) = setup.state.discs_at("board")  # its rules count on there being just one
    moved = edits.with_board(setup, setup.state.with_discs([sheep.set_down(0, 150)]))
    assert [(disc.x, disc.y) for disc in moved.state.discs_at("board")] == [(0, 150)]
    two = SimpleNamespace(discs_at=lambda place: [sheep, Disc(100, 1).set_down(0, 150)], posts=())
    with pytest.raises(Refused, match="do not allow for"):
        edits.with_board(setup, two)
    stray = SimpleNamespace(
        discs_at=lambda place: [sheep, Disc(100, -1, neutral=True).set_down(0, 150)], posts=()
    )
    with pytest.raises(Refused, match="do not allow for"):  # it would be taken for the next sheep
        edits.with_board(setup, stray)
    with pytest.raises(Refused, match="Start afresh"):
        edits.under(edits.with_board(edits.start_of(find_preset("nca", registry)), two), preset)


def test_shooting_on_past_the_end_of_a_plugins_game_starts_it_afresh():
    edits = Edits(registry := registry_for("shepherd"))
    stop = edits.stop_for(start := edits.start_of(find_preset("shepherd", registry)))
    for _ in start.state.discs_at("hand", 0):
        stop = edits.stop_for(edits.to_shoot_on(after_a_twenty(stop, registry)))
    assert stop.state == start.state
