"""A game's own markers and moments at the table, beside what the table says of each shot."""

import math

import pytest
from msgspec.structs import replace

from app.playing import choose_settings, in_a_game, on_screen, shoot_by_keys, until_my_shot
from catalogue.kit import code, files, folder
from crokinole import BOARD, Marker, deal
from crokinole.app.screens.slow_motion import SlowMotion
from crokinole.app.table.markers import LastingMarkers
from crokinole.errors import CrokinoleError
from crokinole.install.installing import install

# The second disc of the far side lies ready to be hit, and the game takes every disc off after a shot.
MARKED = """
    @hookimpl
    def new_game(self, seats, lot):
        state = deal({"south": 0, "north": 1}, [2, 2]).with_turn("south")
        return state.with_discs([state.discs[3].set_down(0, -200)])

    @hookimpl
    def apply_outcome(self, state, outcome, referee):
        after = RoundPlay.apply_outcome(self, state, outcome, referee)
        return after.with_discs(disc.moved_to("gutter") for disc in after.discs_at("board"))

    @hookimpl
    def mark_board(self, state):
        rings = [Marker((disc.x, disc.y), text="Ringed") for disc in state.discs_at("board")]
        return [Marker((150, 0), text="Fixed"), Marker((-150, 0), start=(-200, 0), text="Forecast"), *rings]
"""
NARRATED = """
    @hookimpl
    def narrate(self):
        return [Moment("Timber!")]
"""


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings(hand="exact", close_ups=False)


def marked(driver):
    return {"Fixed", "Forecast", "Ringed"} & set(driver.text.splitlines())


class Marking:
    def __init__(self, *markers):
        self._markers = markers

    def markers(self, state):
        if not self._markers:
            raise CrokinoleError("No shot is due.")
        return self._markers


def test_a_ring_goes_when_its_own_disc_moves_and_a_game_may_fail_to_mark_between_shots():
    state = deal({"south": 0, "north": 1}, [1, 1])
    state = state.with_discs([state.discs[0].set_down(0, 150), state.discs[1].set_down(0, -150)])
    markers = Marker((0, 150), text="ring"), Marker((90, 0), text="spot"), Marker((0, 0), alarm=True)
    lasting = LastingMarkers(Marking(*markers), state)
    for disc, y, shown in ((1, 0, ["ring", "spot"]), (0, 170, ["spot"]), (0, 150, ["ring", "spot"])):
        lasting.follow(disc, (0, y, 5))
        assert [label.text for label in lasting.labels] == shown
        assert len(lasting.guides) == len(shown)
    assert not LastingMarkers(Marking(), replace(state, discs=())).guides


@pytest.mark.slow
@pytest.mark.usefixtures("display")
def test_a_spot_stays_marked_through_a_shot_and_discs_that_the_game_lifts_are_not_called_out(tmp_path):
    install(folder(tmp_path / "mine", files(code(MARKED))))
    with in_a_game("mine", "human,human") as driver:
        until_my_shot(driver)
        stage = driver.screen.stage
        assert marked(driver) == {"Fixed", "Forecast", "Ringed"}
        shoot_by_keys(driver, 0, 0, 0.65)
        driver.wait_for("Valid shot")
        rest = driver.screen.game.record.entries[0].outcome.motion.rest
        assert rest[3].place == "board"
        assert rest[3].y > -190
        assert marked(driver) == {"Fixed"}
        assert (list(stage.labels), dict(stage._halos)) == ([], {})
        until_my_shot(driver)
        driver.key("l")
        assert isinstance(driver.screen, SlowMotion)
        driver.wait_for(lambda: driver.screen.stage.last_played)
        assert marked(driver) == {"Fixed"}


@pytest.mark.slow
@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(("speed", "first"), [(0.4, "Foul"), (0.9, "Twenty!")])
def test_a_foul_or_a_20_comes_before_a_moment_and_the_fouls_reason_stays(tmp_path, speed, first):
    install(folder(tmp_path / "mine", files(code(NARRATED))))
    with in_a_game("mine", "human,human") as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, speed)
        driver.wait_for(first)
        assert "Timber!" not in driver.text
        driver.wait_for("Timber!")
        reason = driver.screen.game.record.entries[0].ruling.reason
        assert (f"Foul: {reason}" in driver.text.replace("\n", " ")) == (first == "Foul")


@pytest.mark.slow
@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("size", [(1280, 720), (800, 600)])
def test_the_hands_words_and_key_are_clear_of_a_far_shooting_line(size):
    choose_settings(one_view=True, hand="exact")
    with in_a_game("classic", "human,human", size=size) as driver:
        if until_my_shot(driver).stance.pick.seat == "south":
            shoot_by_keys(driver, 0, 0, 0.4)
            until_my_shot(driver)
        driver.key("Left")
        canvas, start = driver.app.display.canvas, driver.screen.aiming.stance.start
        assert math.dist(start, (0, BOARD.outer_line)) < 40
        line = canvas.to_points(on_screen(driver, 0, BOARD.outer_line))[1]
        hints = [rect for text, rect in canvas.words if "Space" in text and rect.y < canvas.height / 2]
        assert len(hints) == 2
        assert all(rect.y > 0 and rect.bottom < line - 10 for rect in hints)
