"""A window at the main menu, whose own meetings reach a town's homes over relays in memory."""

import dataclasses
from contextlib import contextmanager

from app.driver import driven
from app.playing import choose_settings
from crokinole.app.router import Router
from crokinole.distance.invitations import Invitation
from crokinole.play.record import Player
from distance.homes import FRIEND, Town, short_game
from distance.network import Network


class Window:
    """The town moves on with each of the window's frames. Of its two relays, the settings name the first."""

    def __init__(self, driver, town):
        self.driver, self.town, self.network = driver, town, town.network
        self.display, self.routes, self.meetings = driver.app.display, driver.routes, driver.app.meetings
        self.connected, self.sounds = [], []  # the relays of each connection that the window has made
        self.meetings.equipment = dataclasses.replace(
            self.meetings.equipment, open_carrier=self._open_carrier, clock=town.network.clock
        )
        self._frame, self._ticked_at = driver.app.frame, driver.now
        driver.app.frame, driver.app.sounds.play = self._tick_and_frame, self.sounds.append

    def _open_carrier(self, addresses, mailbox):
        self.connected.append(tuple(addresses))
        return self.network.open_carrier(addresses, mailbox)

    def _tick_and_frame(self):
        self.town.tick(min(self.driver.now - self._ticked_at, 0.25))
        self._ticked_at = self.driver.now
        return self._frame()

    @property
    def page(self):
        return type(self.driver.screen).__name__

    @property
    def meeting(self):
        return self.driver.screen.meeting

    def click(self, *labels):
        for label in labels:
            self.driver.click(label)

    def says(self, words):
        return words in self.driver.text.replace("\n", " ")

    def until(self, wanted):
        """Let time pass until that text is on show, or that function is true."""
        self.driver.wait_for(wanted, patience=20)

    def until_page(self, name):
        self.until(lambda: self.page == name)
        self.settle(1)

    def settle(self, seconds=4):
        self.driver.frames(round(seconds / 0.25), 0.25)

    def invite(self, preset=None, players=None):
        """Invite friends as New game does, and return the code."""
        self.display.push(
            self.routes.invite(preset or short_game(), players or [Player(name="Ann"), FRIEND], 1)
        )
        self.until_page("HostPage")
        return self.meeting.code

    def join(self, code, players=None):
        """Ask for seats as Join does."""
        players = [Player(name="Ann")] if players is None else players
        self.display.push(self.routes.ask_to_join(Invitation(code), players))
        self.until_page("WaitingPage")

    def admitted_by(self, host):
        self.settle(2)
        with host.at_home() as meeting:
            meeting.lobby.admit(meeting.lobby.callers[-1])


@contextmanager
def a_window(folder, size=(1280, 720), **settings):
    with Town(folder / "town", Network(relays=2)) as town:
        first = tuple(town.network.addresses[:1])
        choose_settings(**{"relays": first, "agreed_relays": first} | settings)
        with driven(Router.home, size) as driver:
            yield Window(driver, town)
