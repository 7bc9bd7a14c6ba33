"""The shots that the computer finds, and what it may not know."""

import math

import pytest

from crokinole import Choice, Choose, Die, Face, Limit, Roll, Ruling, foul, hits, hookimpl
from crokinole.errors import PluginError
from crokinole.play.shooting import Flick
from crokinole.players.candidates import Candidates
from crokinole.players.computer import all_computer_loop, computer_move
from crokinole.players.evaluation import Evaluator
from crokinole.players.levels import LEVELS
from crokinole.players.search import Search
from players.tables import THEIRS, OneRound, due, last_shot, plan, registry_of, share, table
from rules.builders import placed


def test_it_takes_out_an_open_disc_and_stays_on_the_board():
    _, tries = plan(table("classic", "club,club", {THEIRS: (140, -60)}))
    assert share(tries, THEIRS, "gutter") > 0.8
    assert share(tries, 0, "board") > 0.8


def test_it_ricochets_into_the_hole_off_a_disc_beside_it():
    _, tries = plan(table("classic", "expert,club", {THEIRS: (40, 0)}))
    assert share(tries, 0, "bowl") > 0.5


def test_it_goes_for_a_twenty_where_a_plain_take_out_would_lose():
    # North has 20 in the bowl. Only a 20 and the take-out together draw level.
    discs = last_shot({THEIRS: (40, 0), THEIRS + 1: "bowl"})
    _, tries = plan(table("tournament", "expert,club", discs))
    assert share(tries, 0, "bowl") > 0.3


def test_it_plays_a_combination_when_its_own_discs_screen_the_target():
    screen = {
        1: (0, -195),
        2: (-33, -210),
        3: (33, -210),
        4: (-58, -180),
        5: (58, -180),
        6: (-62, -145),
        7: (62, -145),
    }
    _, tries = plan(table("classic", "club,club", {**screen, THEIRS: (0, -150)}))
    indirect = [any(pair[0] != 0 and pair[1] == THEIRS for pair in hits(it.outcome)) for it in tries]
    assert sum(indirect) / len(tries) > 0.7


@pytest.mark.parametrize(
    ("kind", "discs"),
    [
        ("open 20", {}),
        ("bump", {1: (0, -18)}),
        ("hit and stick", {THEIRS: (150, 0)}),
        ("peel", {THEIRS: (150, 0)}),
        ("20 off a disc", {THEIRS: (0, -20)}),
        ("20 and take-out", {THEIRS: (40, 0)}),
        ("hit and hide", {THEIRS: (100, -150)}),
        ("double", {THEIRS: (130, -100), THEIRS + 1: (190, -30)}),
        ("combination", {1: (130, -130), THEIRS: (170, -60)}),
        ("off a post", {THEIRS: (0, -60)}),
    ],
)
def test_each_kind_of_idea_does_what_it_is_named_for_when_played_perfectly(kind, discs):
    game = table("classic", "champion,club", discs)
    pick = game.step.picks[0]
    candidates = Candidates(game.referee, due(game), pick, game.step.targets).best(1000)
    entry = game.play(Flick(pick, next(it.shot for it in candidates if it.kind == kind)))
    shot, met, ends = entry.state.discs[0], hits(entry.outcome), entry.state.discs
    done = {
        "open 20": shot.place == "bowl",
        "bump": "bowl" in (shot.place, ends[1].place) and (0, 1) in met,
        "hit and stick": ends[THEIRS].place == "gutter" and math.dist((shot.x, shot.y), (150, 0)) < 40,
        "peel": ends[THEIRS].place == shot.place == "gutter",
        "20 off a disc": shot.place == "bowl",
        "20 and take-out": (shot.place, ends[THEIRS].place) == ("bowl", "gutter"),
        "hit and hide": math.dist((abs(shot.x), shot.y), (42, -150)) < 15,
        "double": {THEIRS, THEIRS + 1} <= {disc for pair in met for disc in pair},
        "combination": met[:1] == [(0, 1)],
        "off a post": [it.b for it in entry.outcome.motion.contacts[:1]] == ["post"],
    }
    assert entry.ruling.valid
    assert done[kind]


def test_mirrored_targets_have_mirrored_shots_off_the_posts():
    game = table("classic", "champion,club", {THEIRS: (-20, -120), THEIRS + 1: (20, -120)})
    candidates = Candidates(game.referee, due(game), game.step.picks[0], game.step.targets).best(1000)
    left, right = (
        sorted(side * it.shot.aim for it in candidates if (it.kind, it.first_disc) == ("off a post", disc))
        for side, disc in ((-1, THEIRS), (1, THEIRS + 1))
    )
    assert left
    assert left == pytest.approx(right)


@pytest.mark.parametrize("discs", [{}, {THEIRS: (30, 30), THEIRS + 1: (-150, 90), 1: (60, -170)}])
def test_a_search_keeps_to_its_budget(discs):
    game = table("classic", "club,club", discs)
    for budget in (20, LEVELS["club"].budget):
        search = Search(game.referee, due(game))
        search.best(budget)
        assert 0 < search.simulated <= budget


def test_the_seed_changes_the_slip_and_never_the_plan():
    matches = [table("classic", "club,club", {THEIRS: (100, 120)}, seed=seed) for seed in (1, 1, 2)]
    first, again, other = (computer_move(game, "south") for game in matches)
    assert first == again
    assert first.shot.aim != other.shot.aim
    assert plan(matches[0], 0) == plan(matches[2], 0)


def worth(game, discs):
    state = game.state.with_discs(placed(game.state.discs[disc], at) for disc, at in discs.items())
    return Evaluator(game.referee, due(game)).evaluate(state.with_turn("north")).value


def test_a_disc_behind_a_post_is_worth_more_than_an_open_one_of_the_same_value():
    game = table("classic", "club,club")
    assert worth(game, {0: (42, -150)}) > worth(game, {0: (150, 42)}) + 1


def test_a_disc_beside_the_hole_is_worth_less_against_a_player_who_will_ricochet_off_it():
    game = table("classic", "club,champion")
    assert worth(game, {0: (40, 0)}) < worth(game, {0: (0, -60)}) - 3


def test_the_last_shot_is_worth_having():
    game = table("classic", "club,club")
    spent = dict.fromkeys([*range(10), *range(THEIRS, THEIRS + 10)], "gutter")
    # A disc of each side is on the board either way, and north is to shoot.
    board = {**spent, 0: (150, 0), THEIRS: (-150, 0), THEIRS + 10: "gutter", 10: "gutter"}
    assert worth(game, board) > worth(game, {**board, 11: "gutter"}) + 10


@pytest.mark.parametrize(("name", "more"), [("classic", 35), ("tournament", 0)])
def test_a_wider_margin_counts_only_where_the_game_scores_it(name, more):
    game = table(name, "club,club", last_shot({}))
    narrow, wide = worth(game, {0: (0, 250)}), worth(game, {0: "bowl", 1: "bowl"})
    assert narrow > 4
    assert wide - narrow == pytest.approx(more, abs=1.5)


def test_a_margin_past_the_target_counts_for_nothing_and_reaching_it_for_much():
    game = table("classic", "club,club", last_shot({}), "target=10")
    short, enough, plenty = (worth(game, {0: at}) for at in ((0, 250), (0, 150), "bowl"))
    assert plenty - enough < 1
    assert enough - short > 20


def test_seated_it_plays_whole_rounds_of_doubles_without_a_refusal():
    seats, settings = "club,novice,club,novice", ["rounds=1", "discs_per_pair=4", "one-cheek.limit_deg=25"]
    game = table("nca", seats, None, *settings)
    all_computer_loop(game).run()
    assert sum(entry.ruling is not None for entry in game.record.entries) == 8


def test_with_three_sides_it_takes_out_either_rival():
    _, tries = plan(table("cutthroat", "club,club,club", {8: (140, -60), 16: (-140, -60)}))
    assert share(tries, 8, "gutter") + share(tries, 16, "gutter") > 0.8


class Shaky(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def limit_shot(self, start):
        return Limit(allowed=(-80, 80), easy=(80, 80), wobble=20) if start[0] < 100 else None


def test_it_keeps_away_from_starts_where_the_rules_add_an_error():
    flick, tries = plan(table("mine", "club,club", on=registry_of(Shaky)))
    assert flick.shot.along > 20
    assert share(tries, 0, "bowl") > 0.4


class Narrow(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def limit_shot(self):
        return Limit(allowed=(60, 61))


def test_it_shoots_even_where_the_rules_allow_nothing_useful():
    game = table("mine", "club,club", on=registry_of(Narrow))
    assert 60 <= game.play(computer_move(game, "south")).outcome.shot.aim <= 61


class Nothing(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def limit_shot(self):
        return Limit(allowed=(1, -1))


def test_rules_that_allow_no_shot_are_blamed():
    with pytest.raises(PluginError, match="mine"):
        computer_move(table("mine", "club,club", on=registry_of(Nothing)), "south")


class PostFirst(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def judge_shot(self, state, outcome):
        if [it.b for it in outcome.motion.contacts[:1]] == ["post"]:
            return Ruling(True, "Off a post.")
        return foul(state, outcome, "No post.")


def test_it_learns_a_strange_ruling_from_the_hook():
    _, tries = plan(table("mine", "expert,club", on=registry_of(PostFirst)))
    assert share(tries, 0, "gutter") < 0.3


class Outside(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def judge_shot(self):
        return Ruling(True, "Anything goes.")

    @hookimpl
    def value_disc(self, disc):
        return 50 if disc.place == "board" and disc.r > 190 else 0


def test_it_learns_strange_values_from_the_hook():
    _, tries = plan(table("mine", "club,club", last_shot({}), on=registry_of(Outside)))
    assert all(it.after.discs[0].place == "board" and it.after.discs[0].r > 190 for it in tries)


class Asking(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def next_step(self, state):
        if state.discs[0].place == "hand":
            return Choose("gift", ("south",), "Where?", (Choice("gutter"), Choice("bowl")))
        return OneRound.next_step(self, state)

    @hookimpl
    def apply_outcome(self, state, outcome, referee):
        if outcome.label == "gift":
            return state.with_discs([state.discs[0].moved_to(outcome.choice.text)])
        return OneRound.apply_outcome(self, state, outcome, referee)


def test_it_weighs_the_answers_to_a_question():
    assert computer_move(table("mine", "club,club", on=registry_of(Asking)), "south") == 1


class Dicey(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def next_step(self, state):
        if state.discs[0].place == "hand" and len(state.discs_at("hand")) > 1:
            return OneRound.next_step(self, state)
        return Roll("luck", (Die("Coin", (Face("heads"), Face("tails"))),))

    @hookimpl
    def apply_outcome(self, state, outcome, referee):
        assert outcome.label == "shot", "the search rolled the dice"
        return OneRound.apply_outcome(self, state, outcome, referee)


def test_it_never_steps_past_a_roll():
    assert computer_move(table("mine", "club,club", on=registry_of(Dicey)), "south").pick.disc == 0
