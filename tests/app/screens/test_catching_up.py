"""What the game's screen shows of a game that runs apart from it."""

import pytest

from app.playing import (
    at_the_table,
    choose_settings,
    in_a_game,
    on_screen,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from crokinole.app.input.events import InputEvent
from crokinole.app.menus.ending import Ending
from crokinole.app.menus.pause import Pause
from crokinole.files.codec import decode_json, encode_json
from crokinole.play.record import Entry
from crokinole.play.seats import RemoteSeat
from crokinole.shots import seat_point
from crokinole.storage.games import load_game
from crokinole.storage.history import unfinished_game
from play.homes import Home, new_game

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


def says(driver, words):
    return words in driver.text.replace("\n", " ")


def until(driver, done):
    """Let time pass in frames that are short enough to stop in the middle of a shot."""
    for _ in range(2000):
        if done():
            return
        driver.frames(1, 0.05)
    raise AssertionError(driver.text)


def test_the_computer_waits_while_a_menu_is_open():
    with in_a_game("classic", "novice,novice") as driver:
        screen = driver.screen
        until(driver, lambda: screen.live.shown == 1)
        steps = screen.live.step
        screen.open_menu()
        driver.frames(40, 0.25)
        assert screen.live.step == steps
        driver.key("Escape")
        driver.wait_for(lambda: screen.live.step > steps + 1)


def test_a_shot_that_is_still_sliding_is_not_given_away():
    with in_a_game("classic", "human,human") as driver:
        screen = driver.screen
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.5)
        assert (screen.live.step, screen.stage.state) == (1, screen.game.record.start)
        driver.key("l")
        assert says(driver, "No shot has been played yet.")
        until(driver, lambda: says(driver, "Foul"))
        driver.key("l")
        assert says(driver, "The last shot, in slow motion")


def shoot_by_flick(driver, seat):
    path = [on_screen(driver, *seat_point(seat, 3, ahead)) for ahead in range(-380, -190, 12)]
    driver.move(*path[0])
    driver.xdotool("mousedown", 1)
    for point in path[1:]:
        driver.move(*point)
    driver.xdotool("mouseup", 1)


def shoot_by_pad(driver):
    driver.screen.aiming.devices = lambda: ["pad 1"]
    driver.screen.handle(InputEvent("down", "space", time=driver.now, pad=0))
    driver.frames(3, 0.25)
    driver.screen.handle(InputEvent("up", "space", time=driver.now, pad=0))
    driver.frames(1)


@pytest.mark.slow
def test_the_game_takes_the_stroke_of_each_hand_and_device_under_one_cheek_and_the_clock():
    with in_a_game("classic", "human,human", modifiers=["one-cheek", "shot-clock"]) as driver:
        screen = driver.screen
        for hand in ("exact", "easy", "real"):
            for device in ("pull", "keys", "flick", "pad"):
                driver.app.preferences.change(mouse="flick" if device == "flick" else "pull")
                seat = until_my_shot(driver).stance.pick.seat
                screen.choose(seat, hand)
                driver.frames(2)
                if device == "flick":
                    shoot_by_flick(driver, seat)
                elif device == "pad":
                    shoot_by_pad(driver)
                else:
                    (shoot_by_mouse if device == "pull" else shoot_by_keys)(driver, 10, 4, 1.5, late=0.07)
                (entry,) = screen.live.unshown
                assert entry.stroke.hand == hand
                assert (entry.outcome.shot != entry.stroke.meant) == (hand != "exact" and device != "flick")
                screen.undo()


class Friend:
    """The other home of a game in the window. The window has the seat at the south."""

    def __init__(self, variant, seats, *settings, **options):
        self.game = new_game(variant, seats, *settings, trace=True, **options)
        self.seats = [seat for seat in self.game.record.players if seat != "south"]
        self.home = Home(self.game.record, self.seats, seed=7, trace=True)
        self.remote = {seat: RemoteSeat(self._hear) for seat in self.seats}

    def _hear(self, seat, number, entry):
        self.home.live.seats[seat].deliver(number, decode_json(encode_json(entry), Entry))

    def window(self):
        return at_the_table(lambda routes: routes.game(self.game, remote_seats=self.remote))

    def play(self):
        """Let the friend's computers play all that they can, and deliver it."""
        while self.home.live.tick(0.01):
            assert not self.home.live.fault
        for number, (seat, data) in self.home.sent.items():
            self.remote[seat].deliver(number, decode_json(data, Entry))


def test_entries_that_come_while_a_menu_is_open_are_saved_and_then_shown_in_order(registry):
    friend = Friend("cutthroat", "human,novice,novice")
    with friend.window() as driver:
        screen, live = driver.screen, driver.screen.live
        friend.play()
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.9)
        until(driver, lambda: not live.unshown)
        shown, before = live.shown, screen.stage.state
        driver.key("Escape")
        assert "Undo" not in driver.text
        friend.play()
        driver.frames(3)
        assert len(live.unshown) == 2
        assert load_game(unfinished_game().path, registry).record.entries == live.game.record.entries
        assert screen.stage.state is before

        driver.key("Escape")
        states = [before]
        while not screen.aiming:
            driver.frames(1, 0.1)
            if screen.stage.state is not states[-1]:
                states.append(screen.stage.state)
        assert states[1:] == [entry.state for entry in live.game.record.entries[shown:]]


def test_the_result_waits_until_the_last_shots_have_been_shown():
    friend = Friend("tournament", "novice,novice", "rounds=1", "discs_per_side=1")
    with friend.window() as driver:
        screen = driver.screen
        driver.key("Escape")
        for _ in range(4):
            friend.play()
            driver.frames(2)
        assert screen.game.record.over
        driver.key("k")
        assert not says(driver, "wins")
        assert not says(driver, "draw")
        driver.key("Escape", "Escape", "Escape")
        assert isinstance(driver.screen, Pause)
        driver.key("Escape")
        driver.wait_for(lambda: isinstance(driver.screen, Ending))
        assert screen.stage.state is screen.game.state


def test_with_a_friend_elsewhere_the_shot_clock_runs_out_in_a_menu():
    friend = Friend("classic", "human,novice", "shot-clock.shot_seconds=5", modifiers=["shot-clock"])
    with friend.window() as driver:
        screen = driver.screen
        friend.play()
        until_my_shot(driver)
        driver.key("Escape")
        driver.frames(24, 0.25)
        assert screen.game.record.entries[-1].outcome.forfeited
        friend.play()
        driver.key("Escape")
        driver.wait_for("The time for the shot ran out.")
        until_my_shot(driver)
        assert screen.stage.state is screen.game.state


def test_the_scorecard_has_a_round_as_soon_as_its_count_is_on_show():
    with in_a_game("classic", "human,novice", "discs_per_side=1") as driver:
        screen = driver.screen
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.9)
        driver.wait_for(lambda: screen.stage.sums)
        driver.key("k")
        lines = driver.text.splitlines()
        rows = lines[lines.index("Scorecard") : lines.index("Total")]
        assert "1" in rows
