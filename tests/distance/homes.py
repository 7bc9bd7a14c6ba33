"""Homes with folders of their own, which play one another over a `Network`, and can be killed at any point.

    with Town(tmp_path) as town:
        ann, bob = town.start_game()          # a short game between two people, who move only when told to
        ann.move()                            # or `ann.plays_on = True`, to move whenever it is her turn
        town.settle()
        with bob.at_home():                   # anything that may touch a home's files is done in its folder
            bob.meeting.offers.make("undo")
        bob.kill()
        bob.reopen()
        town.finish()

A window can be one of the homes: give its `Equipment` the town's `network.open_carrier` and `network.clock`,
and call `town.tick()` between frames. Keys are cheap to make within the `with`, in the window too.
"""

import os
import shutil
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import cache
from random import Random
from unittest.mock import patch

import nacl.bindings
from msgspec.structs import astuple, replace
from nacl.pwhash import argon2id

from crokinole import Choose, Shot
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.distance import opening
from crokinole.distance.equipment import Equipment
from crokinole.distance.keys import keys_for, new_keys
from crokinole.distance.meeting_files import FORMAT, meetings_under_way
from crokinole.distance.opening import host_meeting, join_meeting, resume_meeting
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.physics import estimate
from crokinole.play.loop import Controller
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.sharing.friends_games import friends_games
from crokinole.storage.records import read_record
from distance.network import Network
from rules.builders import registry

NAMES = ("Ann", "Bob", "Cleo", "Dev")
FRIEND = Player(elsewhere=True)


@cache
def preset_of(variant, *settings, modifiers=()):
    return with_flags(find_preset(variant, registry()), modifiers, settings, registry())


def short_game(*settings, discs=2, modifiers=()):
    """One round of tournament crokinole, which may be tied."""
    return preset_of("tournament", "rounds=1", f"discs_per_side={discs}", *settings, modifiers=modifiers)


def quick_move(game, seat, luck):
    """Any answer, or any shot towards the middle that the rules allow."""
    if isinstance(game.step, Choose):
        return luck.randrange(len(game.step.choices))
    picks = [pick for pick in game.step.picks if pick.seat == seat]
    while True:
        pick = luck.choice(picks)
        shot = Shot(
            along=luck.uniform(-32, 32), depth=-game.state.board.max_depth, speed=luck.uniform(0.7, 1.1)
        )
        if not game.referee.refusal(game.state, pick, shot):
            return Flick(pick, shot)


class QuickComputer(Controller):
    """A computer of any level that does not think."""

    def move(self, game, seat):
        return quick_move(game, seat, game.luck("hand"))


def estimate_at_once(simulation):
    """The search's quick physics, whose motions have no tracks to play back."""
    discs, launch, physics, board, _, _, posts = astuple(simulation)
    future = Future()
    future.set_result(estimate(discs, launch, physics, board, posts))
    return future


def cheap_keys():
    """Within this context Argon2 does the least work that it can, so its keys suit no other process."""
    real = nacl.bindings.crypto_pwhash_alg

    def cheap(size, password, salt, _passes, _memory, algorithm):
        return real(size, password, salt, argon2id.OPSLIMIT_MIN, argon2id.MEMLIMIT_MIN, algorithm)

    return patch.object(nacl.bindings, "crypto_pwhash_alg", cheap)


class Killed(BaseException):
    """What ends a home's program in the middle of whatever it is doing."""


class Home:
    """One copy of the game. `meeting` is None while it is not running."""

    def __init__(self, town, name, **equipment):
        self.town, self.name, self.folder = town, name, town.folder / name
        self.folder.mkdir(parents=True, exist_ok=True)
        self.meeting = self.carrier = self.code = None
        self.plays_on = False  # whether its people move whenever it is their turn
        self.dies_in = None  # it is killed just before the save or the send that comes after so many more
        self.deaths, self.warnings = 0, []
        self._remains = self.folder.with_name(f"{name}-remains")
        usual = {"registry": registry, "computer": lambda player: QuickComputer(), **town.equipment}
        self.equipment = Equipment(
            open_carrier=self._open_carrier,
            warn=self.warnings.append,
            clock=town.network.clock,
            **(usual | equipment),
        )

    def _open_carrier(self, addresses, mailbox):
        self.carrier = carrier = self.town.network.open_carrier(addresses, mailbox)
        send = carrier.send

        def send_if_alive(message, urgent):
            self._risk_death()
            send(message, urgent)

        carrier.send = send_if_alive
        return carrier

    def _risk_death(self, *_):
        if self.dies_in == 0:
            self._die()
            raise Killed
        if self.dies_in:
            self.dies_in -= 1

    def _die(self):
        self.dies_in, self.deaths = None, self.deaths + 1
        self.carrier.cut()
        shutil.copytree(self.folder, self._remains)

    def _bury(self):
        """Release the dead program's locks, and put its files back as they were at the moment of death."""
        meeting, self.meeting = self.meeting, None
        if meeting:
            meeting.close()
        shutil.rmtree(self.folder)
        self._remains.rename(self.folder)

    @contextmanager
    def at_home(self):
        """Do something in this home's folder. If the home dies meanwhile, the block ends there."""
        before, fsync = os.environ.get("CROKINOLE_HOME", ""), os.fsync
        os.environ["CROKINOLE_HOME"], os.fsync = str(self.folder), self._risk_death
        try:
            yield self.meeting
        except Killed:
            self._bury()
        finally:
            os.environ["CROKINOLE_HOME"], os.fsync = before, fsync

    def host(self, preset=None, players=None, **options):
        """Invite friends, and return the code. The default is a short game against one."""
        keys, players = new_keys(), players or [Player(name=self.name), FRIEND]
        self.code, relays = keys.code, self.town.network.addresses
        with self.at_home():
            self.meeting = host_meeting(
                keys, self.equipment, relays, preset or short_game(), players, **options
            )
        return self.code

    def join(self, code, players=None):
        """Ask for a seat for one person, or for these players. With none, ask to watch."""
        self.code, players = code, [Player(name=self.name)] if players is None else players
        with self.at_home():
            self.meeting = join_meeting(keys_for(code), self.equipment, self.town.network.addresses, players)

    def reopen(self):
        with self.at_home():
            self.meeting = resume_meeting(self.code, self.equipment)

    def close(self):
        with self.at_home() as meeting:
            meeting.close()
            self.meeting = None

    def leave(self):
        with self.at_home() as meeting:
            meeting.leave()
            self.meeting = None

    def kill(self):
        """End the program now, with no warning."""
        with self.at_home():
            self._die()
            raise Killed

    @property
    def live(self):
        return self.meeting and self.meeting.live

    @property
    def record(self):
        return self.live.game.record

    @property
    def saved_games(self):
        return [read_record(path) for path in sorted((self.folder / "games").glob("[!.]*"))]

    @property
    def meeting_file(self):
        return self.folder / "meetings" / f"{self.code}.json"

    @property
    def saved_meeting(self):
        return FORMAT.read(self.meeting_file, SavedMeeting)

    @property
    def friends_games(self):
        with self.at_home():
            return [read_record(path) for path in friends_games()]

    @property
    def under_way(self):
        with self.at_home():
            return meetings_under_way()

    @property
    def is_to_move(self):
        """Return whether the game waits for one of this home's people, who has seen everything."""
        return bool(self.live and self.meeting.phase == "playing" and self.live.awaits_local_move)

    def move(self, **changes):
        """Make any move for the person whose turn it is. `changes` are to a flick, such as `took`."""
        live = self.live
        move = quick_move(live.game, live.seat, self.town.luck)
        with self.at_home():
            live.submit(live.seat, live.step, replace(move, **changes) if changes else move)

    def tick(self, seconds):
        """Run one frame, in which the screen catches up."""
        if self.meeting:
            with self.at_home() as meeting:
                meeting.tick(seconds)
                if meeting.live:
                    meeting.live.skip_unshown()
        if self.plays_on and self.is_to_move:
            self.move()


class Town:
    """Homes on one network. Other keyword arguments go to each home's `Equipment`.

    The `seed` decides the people's moves and the homes' secret luck. With None, the luck is really secret.
    """

    def __init__(self, folder, network=None, seed=0, **equipment):
        self.folder, self.network, self.equipment = folder, network or Network(seed=seed), equipment
        self.luck, self._is_seeded = Random(seed), seed is not None
        self.homes = []
        self._patches = ExitStack()

    def __enter__(self):
        self._patches.enter_context(cheap_keys())
        if self._is_seeded:
            self._patches.enter_context(patch.object(opening, "new_key", lambda: self.luck.randbytes(32)))
        return self

    def __exit__(self, *_):
        with self._patches:
            for home in self.homes:
                home.dies_in = None
                if home.meeting:
                    home.close()

    def home(self, name=None, **equipment):
        self.homes.append(Home(self, name or NAMES[len(self.homes)], **equipment))
        return self.homes[-1]

    def tick(self, seconds=0.25):
        self.network.advance(seconds)
        for home in self.homes:
            home.tick(seconds)

    def settle(self, seconds=4):
        """Run for long enough that, on a calm network, everything has been said and answered."""
        for _ in range(round(seconds / 0.25)):
            self.tick()

    def run_until(self, condition, seconds=600):
        deadline = self.network.now + seconds
        while not condition():
            assert self.network.now < deadline, "it never happened"
            self.tick()

    def admit(self, host, guest, players=None, seat=None):
        """Have a home ask for seats, and the host give them."""
        guest.join(host.code, players)
        self.run_until(lambda: host.meeting.lobby.callers)
        with host.at_home() as meeting:
            meeting.lobby.admit(meeting.lobby.callers[0], seat)

    def start_game(self, preset=None, homes=2, **options):
        """Return new homes with one person each, from south, once all of them have begun the game."""
        host, *guests = everyone = [self.home() for _ in range(homes)]
        host.host(preset, [Player(name=host.name), *[FRIEND] * len(guests)], **options)
        for guest in guests:
            self.admit(host, guest)
        self.run_until(lambda: all(home.meeting.phase == "playing" for home in everyone))
        return everyone

    def mover(self):
        """Run until some home's person is to move, and return that home."""
        self.run_until(lambda: any(home.is_to_move for home in self.homes))
        return next(home for home in self.homes if home.is_to_move)

    def mover_and_other(self):
        mover = self.mover()
        return mover, next(home for home in self.homes if home is not mover)

    def play(self, moves):
        """Make so many moves, whoever's they are, and let everybody hear of them."""
        for _ in range(moves):
            self.mover().move()
        self.settle()

    def finish(self):
        """Have everybody play on until the game is over in each home that is running."""
        running = [home for home in self.homes if home.meeting]
        for home in running:
            home.plays_on = True
        self.run_until(lambda: all(home.live and home.record.over for home in running))
        for home in running:
            home.plays_on = False
        self.settle()
