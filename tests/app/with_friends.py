"""A window that plays friends whose homes have no window, over relays in memory."""

import os
from contextlib import contextmanager
from pathlib import Path

from app.playing import at_the_table
from crokinole.play.record import Player
from distance.homes import FRIEND, Home, Town, quick_move, short_game


class WindowHome(Home):
    """The window's own home. Its folder is the test's, and its table says what it has shown."""

    def __init__(self, town, name, **equipment):
        super().__init__(town, name, **equipment)
        self.folder = Path(os.environ["CROKINOLE_HOME"])
        town.homes.append(self)

    def tick(self, seconds):
        if self.meeting:
            self.meeting.tick(seconds)
            if not (self.meeting.attending or self.meeting.unsent):
                self.meeting.close()


class Evening:
    """A town that moves on with each of a window's frames. `me` is the window's home."""

    def __init__(self, driver, town, name="Ann", **equipment):
        self.driver, self.town, self.me = driver, town, WindowHome(town, name, **equipment)
        self.sounds, self._frame, self._ticked_at = [], driver.app.frame, driver.now
        driver.app.frame, driver.app.sounds.play = self._tick_and_frame, self.sounds.append

    def _tick_and_frame(self):
        self.town.tick(min(self.driver.now - self._ticked_at, 0.25))
        self._ticked_at = self.driver.now
        return self._frame()

    def host(self, preset=None, players=None, friends=("Bob",), **options):
        """Begin a game from the south seat against these friends, and return their homes."""
        players = players or [Player(name=self.me.name, hand="exact"), *[FRIEND] * len(friends)]
        self.me.host(preset or short_game(), players, **options)
        homes = [self.town.home(name) for name in friends]
        for home in homes:
            self.town.admit(self.me, home)
        self.town.run_until(lambda: all(home.meeting.phase == "playing" for home in (self.me, *homes)))
        self.sit_down()
        return homes

    def sit_down(self):
        self.driver.app.display.go(self.driver.routes.friend_game(self.me.meeting))
        self.table = self.driver.screen
        self.driver.frames(2)

    def come_back(self):
        """Open the game again, as Continue does. What was missed arrives once the table is on show."""
        if self.me.meeting:
            self.me.meeting.close()
        self.me.reopen()
        self.sit_down()

    def until(self, wanted):
        """Let time pass until that text is on show, or that function is true."""
        self.driver.wait_for(wanted, patience=20)

    def says(self, words):
        return words in self.driver.text.replace("\n", " ")

    def until_my_turn(self):
        """Have the friends move until the game waits for the window, whose table may be behind."""
        live = self.me.live
        while live.seat not in live.local_seats:
            assert not live.game.record.over
            for home in self.town.homes:
                if home is not self.me and home.is_to_move:
                    home.move()
            self.driver.frames(1, 0.25)

    def shoot(self):
        """Make any shot when the window's turn comes, without the work of aiming it."""
        self.until_my_turn()
        self.until(lambda: self.table.aiming)
        self.table.aiming.line_up(_any_shot(self))
        self.table.aiming.play_lined_up()
        self.driver.frames(2)

    def finish(self):
        """Play to the end of the game, and wait for its result."""
        for home in self.town.homes:
            home.plays_on = home is not self.me
        table = self.table
        while self.until(lambda: table.aiming or self.driver.screen is not table) or table.aiming:
            self.shoot()
        for home in self.town.homes:
            home.plays_on = False


def _any_shot(evening):
    live = evening.me.live
    return quick_move(live.game, live.seat, evening.town.luck).shot


@contextmanager
def an_evening(folder, size=(1280, 720), **equipment):
    with Town(folder / "town") as town, at_the_table(lambda routes: routes.home(), size) as driver:
        yield Evening(driver, town, **equipment)
