"""A clip shows what happened, at its real speed, in the words of its own game."""

import math

import pytest
from msgspec.structs import replace

from cli.running import reports
from crokinole.app.clips.filming import Filming, make_clip, run_to_the_end
from crokinole.app.clips.storyboard import FRAME_SECONDS, Storyboard
from crokinole.app.clips.subject import subject_of
from crokinole.app.scene import offscreen, resting_places
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick, forfeited_outcome
from crokinole.shots import Shot
from crokinole.storage.records import read_record

SHORT = Shot(along=0, aim=0, speed=0.5)  # it slides v²/2µg = 106 mm, and stops far short of the 15 line
TWENTY = Shot(along=0, aim=0, speed=0.86)


def one_shot(shot, *settings, name="", trace=True):
    registry = PluginRegistry()
    preset = with_flags(find_preset("classic", registry), (), settings, registry)
    game = Game.start(preset, registry, [Player(name=name), Player("novice")], 1, trace=trace, first=0)
    game.play(Flick(game.step.picks[0], shot))
    return game


def storyboard(game, step=0, entry=None):
    record, before = game.record, game.record.before(step)
    look = game.referee.look(before)
    return Storyboard(
        subject_of(record.preset, game.referee, look, before, entry or record.entries[step], record), 270
    )


def assert_ends_on(board, state):
    for disc, place in resting_places(state.discs, state.seats, state.board).items():
        assert math.dist(board.stills[-1].placements[disc].pos, place.pos) < 0.5


def with_motion(entry, **changes):
    return replace(entry, outcome=replace(entry.outcome, motion=replace(entry.outcome.motion, **changes)))


def test_a_foul_slides_at_its_real_speed_is_called_and_is_taken_off():
    game = one_shot(SHORT)
    board, disc = storyboard(game), game.record.entries[0].outcome.disc
    first, *moving = board.stills
    assert (first.seconds, first.caption.heading) == (1.0, "Red to shoot")
    slowing = 0.12 * 9810
    for number in (5, 10, 15):
        time = number * FRAME_SECONDS
        slid = moving[number - 1].placements[disc].pos[1] - first.placements[disc].pos[1]
        assert slid == pytest.approx(500 * time - slowing * time**2 / 2, abs=1)
    ruled = next(still for still in moving if still.seconds > FRAME_SECONDS)
    assert (ruled.caption.heading, ruled.caption.detail.endswith("The shot ended in the gutter.")) == (
        "Red: Foul",
        True,
    )
    assert ruled.caption.detail.startswith(game.record.entries[0].ruling.reason)
    assert [label.text for label in ruled.labels] == ["foul"]
    assert math.hypot(*board.stills[-1].placements[disc].pos[:2]) > game.state.board.surface_radius
    assert board.picture.placements == ruled.placements
    assert any(len(getattr(guide, "points", ())) > 2 for guide in board.picture.guides)


@pytest.mark.parametrize(
    ("settings", "heading", "label"),
    [((), "Zoë: Twenty!", "20"), (("ring_values=50,15,10,5",), "Zoë: In the hole!", "50")],
)
def test_a_disc_in_the_hole_is_called_what_the_game_counts_it(settings, heading, label):
    game = one_shot(TWENTY, *settings, name="Zoë")
    assert game.state.discs_at("bowl")
    board = storyboard(game)
    assert board.stills[-1].caption.heading == heading
    assert board.stills[-1].caption.detail == "The shot went straight in."
    assert {mark.text for still in board.stills for mark in still.labels} == {label}
    assert_ends_on(board, game.state)


def test_a_shot_without_paths_gets_them_only_if_it_goes_again_as_it_went():
    game = one_shot(SHORT, trace=False)
    entry = game.record.entries[0]
    assert not entry.outcome.motion.tracks
    assert not storyboard(game).subject.lacks_paths
    disc = entry.outcome.disc
    elsewhere = tuple(one.set_down(100, -200) if one.id == disc else one for one in entry.outcome.motion.rest)
    board = storyboard(game, entry=with_motion(entry, rest=elsewhere))
    assert board.picture.placements[disc].pos[:2] == pytest.approx((100, -200))
    assert "paths were not kept" in board.picture.caption.detail
    assert not any(hasattr(guide, "points") for guide in board.picture.guides)


def test_a_disc_that_ran_out_of_time_never_slides():
    game = one_shot(SHORT)
    entry, before = game.record.entries[0], game.record.start
    outcome = forfeited_outcome(before, Flick(entry.asked.picks[0], SHORT), 5)
    ruling, after = game.referee.judge(before, outcome), game.referee.apply(before, outcome)
    board = storyboard(game, entry=replace(entry, outcome=outcome, ruling=ruling, state=after))
    assert board.picture.placements == board.stills[0].placements
    assert board.picture.caption.detail.startswith(ruling.reason)
    assert_ends_on(board, after)


def test_an_endless_shot_is_refused_at_once():
    game = one_shot(SHORT)
    with pytest.raises(BadInput, match="at most 60 seconds"):
        storyboard(game, entry=with_motion(game.record.entries[0], seconds=1e9))


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        ("zombies-gentle", "--set", "nights=1", "--set", "waves=2"),
        ("cutthroat", "--set", "discs_per_side=3", "--set", "target=5"),
    ],
)
def test_every_step_of_a_game_ends_on_its_board_and_has_words(words, tmp_path):
    reports("simulate", *words, "--seed", 1, "--out", tmp_path / "game.json")
    game = Game(read_record(tmp_path / "game.json"), PluginRegistry())
    for step, entry in enumerate(game.record.entries):
        board = storyboard(game, step)
        assert_ends_on(board, entry.state)
        caption = board.stills[-1].caption
        if entry.ruling:
            is_usual = entry.ruling.reason.startswith(("An opposing disc was hit", "The shot finished on"))
            assert caption.detail
            assert caption.detail.startswith(entry.ruling.reason) != is_usual
            assert caption.heading.endswith("Foul") != entry.ruling.valid
        elif entry.state.round > game.record.before(step).round:
            assert caption.heading.endswith(f"{game.record.before(step).round} is over")
        else:
            assert entry.asked.text in f"{caption.heading} {caption.detail}"


@pytest.mark.slow
def test_a_clip_that_would_be_too_large_is_made_smaller():
    board = storyboard(one_shot(SHORT))
    with offscreen((1, 1)) as host:
        whole = run_to_the_end(make_clip(Filming(board, host), (240, 180)))
        smaller = run_to_the_end(make_clip(Filming(board, host), (240, 180), len(whole.data) - 1))
        assert host.get_engine().get_num_windows() == 1
    assert (whole.size, smaller.size) == ((240, 180), (168, 126))
    assert len(smaller.data) < len(whole.data)
