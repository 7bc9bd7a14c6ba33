"""Unequal discs, neutral discs and extra posts, through rulings, counts, checks and the record."""

import math

import pytest
from msgspec.structs import replace

from catalogue.kit import code, registry_with
from crokinole import (
    NO_SIDE,
    Disc,
    Pick,
    Pose,
    Shoot,
    Shot,
    ShotRules,
    disc_value,
    gather,
    judge,
    lay_flat,
    start_point,
)
from crokinole.catalogue.preset_toml import preset_from
from crokinole.errors import PluginError, Refused
from crokinole.play.figures import player_stats_by_seat
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.record_checks import check_record
from crokinole.play.remarks import was_true_stroke
from crokinole.play.reports import game_report
from crokinole.play.scorecard import twenties_of
from crokinole.play.shooting import Flick
from crokinole.play.stroke import PlayedStroke
from crokinole.play.wording import shot_effects_text
from crokinole.players.computer import all_computer_loop
from crokinole.storage.records import read_record, record_line
from rules.builders import OPEN_TWENTY, THEIRS, ZOMBIE, Scenario, defending, singles

STONE = 23  # the last of north's discs, where NO_SIDE used as an index would put its count
LEANING = Pose(8.0, (0.985, 0.174, 0.0, 0.0))


def with_stone(r, discs=None, *settings):
    game = singles(discs, *settings)
    return game.arrange(game.state.with_discs([Disc(STONE, 0, "board", 0, r, neutral=True)]))


def sized(radius, *settings):
    game = singles(None, *settings)
    return game.arrange(game.state.with_discs([Disc(0, 0, radius=radius, mass=2)]))


@pytest.mark.parametrize("radius", [9, 22, 30])
@pytest.mark.parametrize(("line", "inside", "outside"), [(101.6, 15, 10), (203.2, 10, 5), (304.8, 5, 0)])
@pytest.mark.parametrize(("line_call", "rounding"), [("outline", 0), ("base", 3)])
def test_a_line_is_called_by_the_discs_own_radius(radius, line, inside, outside, line_call, rounding):
    touching, rules = line - 0.8 - radius + rounding, ShotRules(line_call=line_call)
    discs = [Disc(0, 0, "board", 0, touching + off, radius=radius) for off in (-0.01, 0.01)]
    assert [disc_value(disc, rules) for disc in discs] == [inside, outside]


@pytest.mark.parametrize(("radius", "r", "valid"), [(25, 127, True), (25, 128, False), (10, 113, False)])
def test_an_open_shot_touches_the_15_line_by_its_own_radius(radius, r, valid):
    assert sized(radius).shoot(r, depth=0).valid == valid
    assert sized(radius, "centre_rule=enter").shoot(200, nearest={0: r}, depth=0).valid == valid


@pytest.mark.parametrize(("radius", "r", "place"), [(25, 280, "gutter"), (10, 293, "board")])
def test_a_disc_is_out_by_its_own_radius_and_keeps_its_kind(radius, r, place):
    game = sized(radius, "centre_rule=off")
    game.shoot(r, depth=0)
    assert (game.state.discs[0].place, game.state.discs[0].radius) == (place, radius)
    assert gather(game.state).discs[0] == Disc(0, 0, radius=radius, mass=2)


def test_a_neutral_disc_is_no_target_and_counts_for_nobody():
    game = with_stone(60)
    assert (game.step.targets, game.tally()) == ((), (0, 0))
    assert [card.side for card in game.game.referee.cards(game.state)] == [0, 1]
    assert game.game.referee.value(game.state, game.state.discs[STONE]) == 0
    assert game.shoot((0, -60)).valid
    assert gather(game.state).discs[STONE] == game.state.discs[STONE]


@pytest.mark.parametrize("rule", ["finish", "enter"])
def test_a_neutral_disc_cannot_make_an_open_shot_valid_and_is_not_lost_by_the_foul(rule):
    game = with_stone(-150, None, f"centre_rule={rule}")
    ruling = game.shoot(-180, {STONE: (0, -60)}, hits=[(0, STONE)], nearest={0: 180, STONE: 60})
    assert (ruling.valid, ruling.removed, game.places(0, STONE)) == (False, (0,), ["gutter", "board"])


@pytest.mark.parametrize(("hits", "valid"), [([(0, STONE)], False), ([(0, STONE), (STONE, THEIRS)], True)])
def test_a_neutral_disc_passes_a_hit_on(hits, valid):
    assert with_stone(-150, {THEIRS: 150}).shoot(-200, hits=hits).valid == valid


def test_a_neutral_disc_that_drops_goes_to_the_gutter_and_is_nobodys_20_or_take_out():
    game = with_stone(-30)
    before = game.state
    game.shoot(-50, {STONE: "hole"}, hits=[(0, STONE)])
    record = game.game.record
    assert (game.places(STONE), game.tally(), twenties_of(record)) == (["gutter"], (15, 0), (0, 0))
    south = player_stats_by_seat(record)["south"]
    assert (south.open_attempts, south.twenties, south.take_outs) == (1, 0, 0)
    look = game.game.referee.look(before)
    assert shot_effects_text(before, record.entries[0], look) == "Neutral: 1 to the gutter."


def test_a_neutral_disc_that_is_shot_is_judged_for_its_shooters_side():
    game = with_stone(-150, {1: 150})
    before, referee = game.state, game.game.referee
    game.shoot(-60, {STONE: (0, -50)})
    outcome = replace(game.game.record.entries[0].outcome, disc=STONE)
    assert judge(before, outcome).valid  # south's own disc on the board is no target
    assert referee.prompt(before, Shoot((Pick("south", 0),), (STONE,))) == "Hit a neutral disc."


def test_a_leaner_is_laid_flat_clear_of_an_extra_post_and_by_its_own_size():
    prop = Disc(1, 0, "board", 0, 150, radius=30)
    leaner = Disc(0, 0, "board", 50, 150, LEANING, radius=25)
    laid = lay_flat(singles().state.with_discs([leaner]).with_posts([(78, 150)]), [prop]).discs[0]
    assert (laid.pose, laid.radius, laid.r) == (None, 25, pytest.approx(leaner.r))
    assert math.dist((laid.x, laid.y), (78, 150)) >= 25 + 4.76


def test_a_neutral_disc_that_leant_on_a_gathered_one_is_laid_flat():
    stone = Disc(STONE, NO_SIDE, "board", 28, 150, LEANING, neutral=True)
    assert gather(singles({0: 150}).state.with_discs([stone])).discs[STONE] == stone.set_down(28, 150)


def test_a_shot_may_not_start_in_a_post_or_a_disc_by_its_own_size():
    game = sized(25)
    game.arrange(game.state.with_posts([(29, -304.8)]))
    with pytest.raises(Refused, match="A post is in the way"):
        game.flick(0, speed=1)
    game.arrange(game.state.with_posts([]).with_discs([Disc(THEIRS, 1, "board", 0, -266)]))
    with pytest.raises(Refused, match="Another disc is in the way"):
        game.flick(0, speed=1)
    assert game.flick(0, depth=-20, speed=1).ruling.valid  # a big disc still touches the line from there


def test_a_real_shot_meets_an_extra_post_and_the_report_names_it():
    game = singles()
    game.arrange(game.state.with_posts([(0, -200)])).flick(speed=OPEN_TWENTY)
    (step,) = game_report(game.game.record, game.game.referee)["steps"]
    assert (step["contacts"][0]["b"], step["contacts"][0]["post"], step["valid"]) == ("post", 8, False)
    assert step["posts"] == [{"x": 0, "y": -200}]


def test_zombies_walk_round_posts_and_keep_their_kind_from_night_to_night():
    game = defending(None, "waves=1", "challenge=")
    big, stone = Disc(ZOMBIE, 1, "board", 0, 254, radius=22, mass=3), Disc(15, 1, neutral=True)
    state = game.state.with_discs([big, stone.set_down(150, 0)]).with_posts([(0, 152.4)])
    game.arrange(state.with_discs(disc.moved_to("gutter") for disc in state.discs[9:15]))
    game.arrange(game.state.with_notes(phase="advance")).game.play()
    walker = game.state.discs[ZOMBIE]
    assert walker.r == pytest.approx(152.4)
    assert math.dist((walker.x, walker.y), (0, 152.4)) >= 22 + 4.76
    game.game.play()
    assert game.state.rounds[0].tally == (0, 10)
    assert game.state.discs[ZOMBIE] == Disc(ZOMBIE, 1, "gutter", radius=22, mass=3)
    assert game.state.discs[15] == stone.set_down(150, 0)


def test_a_shoot_out_is_on_an_empty_board_with_discs_that_fit_the_hole():
    game = Scenario("tournament", "rounds=1", "tie_break=shoot-out", "discs_per_side=3")
    discs = [Disc(0, 0, radius=25), Disc(3, 1, radius=25), Disc(5, 1, "board", 0, 30, neutral=True)]
    state = game.game.referee.break_tie(
        game.state.with_discs(discs).with_posts([(0, -60)]).with_turn("south")
    )
    assert (state.posts, state.discs_at("board")) == ((), ())
    assert game.game.referee.next_step(state).picks == (Pick("south", 1),)


@pytest.mark.parametrize(
    ("radius", "posts", "true"), [(None, [], True), (25, [], None), (None, [(0, -60)], None)]
)
def test_a_stroke_is_not_blamed_for_a_20_that_could_not_be(radius, posts, true):
    game, shot = sized(radius), Shot(speed=OPEN_TWENTY)
    before = game.arrange(game.state.with_posts(posts)).state
    entry = game.game.play(Flick(Pick("south", 0), shot, PlayedStroke("exact", "none", shot)))
    assert was_true_stroke(before, entry) is true


def modified(changed, hook="new_game", **options):
    body = f"@hookimpl(wrapper=True)\ndef {hook}(self):\n    state = yield\n    return {changed}"
    registry = registry_with(code(body, kind="modifier"))
    preset = preset_from({"game": "classic", "options": options, "modifiers": {"mine": {}}}, registry)
    return Game.start(preset, registry, [Player("novice")] * 2, 0, trace=True, first=0), registry


def fence(last):
    """Sixteen posts on north's line, too close for any disc, from its left end up to `last` degrees."""
    return [start_point("north", -47 + (last + 47) * place / 15) for place in range(16)]


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ("with_discs([Disc(0, 0, radius=8.9)])", "the radius of disc 0 must be from 9 to 30, not 8.9"),
        ("with_discs([Disc(0, 0, radius=0)])", "the radius of disc 0 must be from 9 to 30, not 0"),
        ("with_discs([Disc(0, 0, mass=4.5)])", "the mass of disc 0 must be from 0.25 to 4, not 4.5"),
        ("with_discs([Disc(0, 0, radius=float('nan'))])", "the radius of disc 0 must be from 9 to 30"),
        ("with_discs([Disc(0, 0, mass=float('nan'))])", "mass"),
        ("with_discs([Disc(0, NO_SIDE)])", "there is no side -1; make such a disc with neutral=True"),
        ("with_discs([Disc(0, 0, neutral=True)])", "disc 0 is neutral, so it has no hand"),
        ("with_discs([Disc(0, 0, 'bowl', neutral=True)])", "disc 0 is neutral, so it has no bowl"),
        ("with_discs([Disc(0, 0, 'hole', radius=25)])", "disc 0 is too big for the hole"),
        (
            "with_discs([Disc(0, 0, 'board', 0, 150, radius=30), Disc(1, 0, 'board', 45, 150)])",
            "discs 0 and 1 overlap: centres must be 45.875 mm apart",
        ),
        ("with_posts([(20 * k - 160, 150) for k in range(17)])", "it has 17 extra posts; the most is 16"),
        ("with_posts([(0, 22)])", "post 0 overlaps the hole"),
        ("with_posts([(0, 150), (0, 326)])", "post 1 is off the board"),
        ("with_posts([(0, 150), (9, 150)])", "post 1 overlaps another post"),
        ("with_posts([POSTS[0]])", "post 0 overlaps another post"),
        ("with_posts([(float('inf'), 0)])", "posts"),
        ("with_posts([(0, 170)]).with_discs([Disc(3, 0, 'board', 0, 150)])", "overlaps"),
        (f"with_posts({fence(47)})", "the posts leave north no place to shoot from"),
    ],
)
@pytest.mark.parametrize("hook", ["new_game", "apply_outcome"])
def test_a_piece_that_cannot_be_is_refused_and_its_plugin_named(changed, said, hook):
    with pytest.raises(PluginError, match=f"'mine' failed in {hook}: .*{said}"):
        modified(f"state.{changed}", hook)[0].play(Flick(Pick("south", 0), Shot(speed=0.3)))


def test_a_disc_may_not_grow_into_a_post_nor_until_its_seat_cannot_shoot():
    grown = "state.with_discs([msgspec.structs.replace(state.discs[12], radius=30.0)])"
    for state, said in (
        (singles({THEIRS: 150}).state.with_posts([(0, 180)]), "disc 12 overlaps a post"),
        (singles().state.with_posts(fence(43)), "the posts leave north no place"),
    ):
        game, registry = modified(grown, "apply_outcome")
        game = Game(replace(game.record, start=state), registry)
        with pytest.raises(PluginError, match=said):
            game.play(Flick(game.step.picks[0], Shot(speed=0.3)))


@pytest.fixture(scope="module")
def played():
    stone = Disc(5, 1, "board", 30, 30, neutral=True)
    discs = [Disc(0, 0, radius=22, mass=3), Disc(3, 1, radius=11, mass=0.5), stone]
    game, registry = modified(
        f"state.with_discs({discs}).with_posts([(0, -60), (0, 60)])",
        discs_per_side=3,
        target=1,
        scoring="total",
    )
    all_computer_loop(game).run()
    return game.record, registry


def test_a_game_with_every_kind_of_piece_is_saved_whole_and_taken_up_entry_by_entry(played, tmp_path):
    record, registry = played
    (tmp_path / "game.jsonl").write_bytes(record_line(record))
    opened = read_record(tmp_path / "game.jsonl")
    assert opened == record
    elsewhere = Game(replace(opened, entries=(), over=None), registry)
    for number, entry in enumerate(opened.entries):
        elsewhere.commit_entry(number, entry)
    assert elsewhere.record == record
    discs = game_report(record, elsewhere.referee)["steps"][-1]["discs"]
    assert [(disc["side"], disc.get("radius"), disc.get("mass"), disc.get("neutral")) for disc in discs] == [
        *[(0, 22, 3, None), (0, None, None, None), (0, None, None, None)],
        *[(1, 11, 0.5, None), (1, None, None, None), (None, None, None, True)],
    ]


@pytest.mark.parametrize("change", [{"mass": 1.0}, {"radius": 20.0}])
def test_an_entry_from_elsewhere_cannot_change_a_discs_kind(played, change):
    record, registry = played
    entry = record.entries[0]
    after = entry.state.with_discs([replace(entry.state.discs[0], **change)])
    rest = entry.outcome.motion.rest
    motion = replace(entry.outcome.motion, rest=(replace(rest[0], **change), *rest[1:]))
    with pytest.raises(Refused, match="cannot have come of its shot"):
        Game(replace(record, entries=(), over=None), registry).commit_entry(
            0, replace(entry, outcome=replace(entry.outcome, motion=motion), state=after)
        )


def test_a_record_that_names_a_post_that_is_not_there_is_damaged():
    game = singles()
    game.arrange(game.state.with_posts([(0, -200)])).flick(speed=OPEN_TWENTY)
    record = check_record(game.game.record)
    with pytest.raises(ValueError, match="step 1 does not fit"):
        check_record(replace(record, start=record.start.with_posts([])))
