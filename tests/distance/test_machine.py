"""Any sequence of moves, offers, resignations and mishaps in two to four homes, against a simple model."""

import shutil
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from crokinole.errors import Refused
from crokinole.play.loop import mover_of
from crokinole.play.match import match_continues
from crokinole.steps import ShotOutcome
from distance.agreement import common_part
from distance.homes import Town, estimate_at_once, preset_of, short_game
from distance.network import CALM, STORM

TABLES = {
    "singles": (short_game(discs=2), 2, 1),
    "match": (short_game(discs=1), 2, 3),
    "three": (preset_of("cutthroat", "target=5", "discs_per_side=3"), 3, 1),
    "doubles": (short_game(discs=2), 4, 3),
    "co-op": (preset_of("zombies", "nights=1", "waves=2"), 2, 1),
}
PICKS = st.integers(0, 11)
KINDS = st.sampled_from(["undo", "coach", "rematch"])
MISHAPS = st.tuples(st.sampled_from(["", "", "kill", "close", "wipe", "outage", "storm"]), PICKS)
ACTIONS = ["move", "move", "pass", "undo", "coach", "rematch", "yes", "yes", "no", "withdraw", "resign"]
FLURRIES = st.lists(
    st.tuples(st.sampled_from([*ACTIONS, "wait", "wait", "kill", "offline"]), PICKS), max_size=12
)


@dataclass
class GameModel:
    """What the players have done in one game."""

    moves: list = field(default_factory=list)  # each one's seat, and its shot or answer
    resigned: str | None = None
    coach: bool = False
    helped: bool = False


@dataclass
class OfferModel:
    kind: str
    asker: object
    undecided: list


def moves_of(record):
    return [
        (seat, entry.outcome.shot if isinstance(entry.outcome, ShotOutcome) else entry.outcome.index)
        for entry in record.entries
        if (seat := mover_of(entry, record))
    ]


def seat_of(home):
    return home.record.people_here[0]


class Friends(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, folder = ExitStack(), Path(tempfile.mkdtemp())
        self.stack.callback(shutil.rmtree, folder)
        self.town = self.stack.enter_context(Town(folder, start_simulation=estimate_at_once))

    def teardown(self):
        self.stack.close()

    @initialize(table=st.sampled_from(sorted(TABLES)))
    def start(self, table):
        preset, homes, best_of = TABLES[table]
        self.homes = self.town.start_game(preset, homes, best_of=best_of, allows_watchers=True)
        self.games, self.offer, self.watcher, self.has_stopped = [GameModel()], None, None, False
        self.come_together()

    @property
    def record(self):
        return self.homes[0].meeting.games[len(self.games) - 1].game.record

    @property
    def is_playing(self):
        return not (self.has_stopped or self.record.over)

    def pick(self, number):
        return self.homes[number % len(self.homes)]

    def come_together(self, mishap=("", 0)):
        """Let each home save what it has done, suffer the mishap, and then run until all is quiet."""
        town, network, (kind, number) = self.town, self.town.network, mishap
        for home in town.homes:
            home.tick(0)
        if kind in ("kill", "close"):
            getattr(self.pick(number), kind)()
        elif kind == "wipe":
            network.relay.wipe()
        elif kind == "outage":
            network.relay.kill()
        network.weather = STORM if kind == "storm" else CALM
        town.settle(1)
        network.weather = CALM
        network.relay.start()
        for home in self.homes:
            if not home.meeting:
                home.reopen()
            home.carrier.is_offline = False
        if kind == "storm":
            town.settle(16)  # until each home has repeated itself
        sent = None
        while sent != len(network.sent):
            sent = len(network.sent)
            town.settle(1.25)
        for home in town.homes:
            while home.meeting and home.meeting.has_next_game:
                home.meeting.go_to_next_game()
            home.tick(0)

    def follow_the_rules(self):
        """Whether a game is over, and its match needs another, is for the rules to say."""
        if self.record.over and self.offer and self.offer.kind != "rematch":
            self.offer = None
        if match_continues(self.record) and not self.has_stopped:
            self.games.append(GameModel())

    def make_move(self, mover):
        step = mover.live.step
        mover.move()
        self.games[-1].moves.append(moves_of(mover.record)[-1])
        assert mover.live.step == step + 1
        if self.offer and self.offer.kind == "undo":
            self.offer = None

    @precondition(lambda self: self.is_playing)
    @rule(mishap=MISHAPS, count=st.integers(1, 3))
    def move(self, mishap, count):
        for _ in range(count):
            if self.is_playing:
                self.make_move(self.town.mover())
                self.come_together(mishap)
                self.follow_the_rules()

    @precondition(lambda self: self.is_playing and self.homes[0].live.partner)
    @rule(mishap=MISHAPS)
    def pass_to_partner(self, mishap):
        mover = self.town.mover()
        partner = mover.live.partner
        mover.live.pass_to_partner()
        self.come_together(mishap)
        assert seat_of(self.town.mover()) == partner != seat_of(mover)

    @precondition(lambda self: not self.offer)
    @rule(number=PICKS, kind=KINDS, mishap=MISHAPS)
    def make_offer(self, number, kind, mishap):
        asker, game = self.pick(number), self.games[-1]
        has_moved = any(seat == seat_of(asker) for seat, _ in game.moves)
        is_possible = {"undo": has_moved, "coach": not game.coach, "rematch": True}[kind]
        is_possible &= not self.has_stopped and bool(self.record.over) == (kind == "rematch")
        assert asker.meeting.offers.can_make(kind) == is_possible
        if is_possible:
            asker.meeting.offers.make(kind)
            self.offer = OfferModel(kind, asker, [home for home in self.homes if home is not asker])
            self.come_together(mishap)

    @precondition(lambda self: self.offer)
    @rule(number=PICKS, answer=st.sampled_from(["yes", "all", "all", "no", "withdraw"]), mishap=MISHAPS)
    def answer(self, number, answer, mishap):
        offer, game = self.offer, self.games[-1]
        answering = offer.undecided if answer == "all" else [offer.undecided[number % len(offer.undecided)]]
        for home in list(answering):
            if answer == "withdraw":
                offer.asker.meeting.offers.withdraw()
            else:
                home.meeting.offers.answer(answer != "no")
                offer.undecided.remove(home)
        if answer in ("no", "withdraw"):
            self.offer = None
        elif not offer.undecided:
            self.offer = None
            if offer.kind == "rematch":
                self.games.append(GameModel())
            elif offer.kind == "coach":
                game.coach = game.helped = True
            else:
                game.helped = True
                while game.moves.pop()[0] != seat_of(offer.asker):
                    pass
        self.come_together(mishap)

    @precondition(lambda self: self.is_playing)
    @rule(number=PICKS, crossing=st.sampled_from(["", "move", "resign"]), mishap=MISHAPS)
    def resign(self, number, crossing, mishap):
        quitter, mover, game = self.pick(number), self.town.mover(), self.games[-1]
        quitter.meeting.offers.resign()
        game.resigned = seat_of(quitter)
        if crossing == "resign" and mover is not quitter:
            mover.meeting.offers.resign()
            game.resigned = seat_of(mover)
        elif crossing == "move" and mover is not quitter:
            self.make_move(mover)
        self.come_together(mishap)
        if crossing == "move" and mover is not quitter and not self.record.resigned:
            assert self.record.over
            game.resigned = None  # the move ended the game first
        self.follow_the_rules()

    @precondition(lambda self: not self.has_stopped)
    @rule(flurry=FLURRIES)
    def act_without_waiting_for_each_other(self, flurry):
        """The model cannot say which action wins, only that nothing happens that nobody did or agreed to."""
        count, done = len(self.games), set()
        made = [list(game.moves) for game in self.games] + [[] for _ in flurry]
        if self.offer:
            done.add(self.offer.kind)
        for action, number in flurry:
            home = self.pick(number)
            if action in ("move", "pass"):
                home = next((home for home in self.homes if home.is_to_move), home)
            if self.act(home, action):
                done |= {action, (action, seat_of(home), home.meeting.games.index(home.live))}
                if action == "move":
                    made[home.meeting.games.index(home.live)].append(moves_of(home.record)[-1])
            home.tick(0)
        for home in self.homes:
            home.meeting.offers.withdraw()
        self.come_together()
        records = [live.game.record for live in self.homes[0].meeting.games]
        assert len(records) == count or "rematch" in done or records[-1].match
        before, self.offer = self.games[-1], None
        del self.games[-1]
        for number, record in list(enumerate(records))[count - 1 :]:
            moves, earlier = moves_of(record), before if number == count - 1 else GameModel()
            assert moves == made[number] or ("undo" in done and set(moves) <= set(made[number]))
            assert record.resigned == earlier.resigned or ("resign", record.resigned, number) in done
            assert record.over or not any(("resign", seat, number) in done for seat in record.players)
            assert record.helped == earlier.helped or done & {"undo", "coach"}
            self.games.append(GameModel(moves, record.resigned, helped=record.helped))
        self.games[-1].coach = self.homes[0].meeting.offers.coach_allowed
        assert "coach" in done or before.coach or not self.games[-1].coach

    def act(self, home, action):
        """Do something in one home, if it can be done there. Return whether it was."""
        offers = home.meeting.offers
        if action == "wait":
            self.town.settle(1)
        elif action == "kill":
            home.kill()
            home.reopen()
        elif action == "offline":
            home.carrier.is_offline = not home.carrier.is_offline
        elif action in ("yes", "no"):
            offers.answer(action == "yes")
        elif action == "withdraw":
            offers.withdraw()
        elif home.meeting.has_next_game:
            home.meeting.go_to_next_game()
        elif action in ("move", "pass"):
            if home.is_to_move:
                home.move() if action == "move" else home.live.pass_to_partner()
                return True
        else:
            with suppress(Refused):
                offers.resign() if action == "resign" else offers.make(action)
                return True
        return False

    @precondition(lambda self: not self.has_stopped)
    @rule(is_killed=st.booleans())
    def a_watcher_comes_or_goes(self, is_killed):
        if not self.watcher:
            self.watcher = self.town.home("Watcher")
            self.watcher.join(self.homes[0].code, players=[])
        elif not self.watcher.meeting:
            self.watcher.reopen()
        else:
            self.watcher.kill() if is_killed else self.watcher.close()
        self.come_together()

    @precondition(lambda self: not self.has_stopped and len(self.games) + len(self.games[-1].moves) > 4)
    @rule(number=PICKS, mishap=MISHAPS)
    def leave(self, number, mishap):
        leaver = self.pick(number)
        leaver.leave()
        self.homes.remove(leaver)
        self.town.settle(1)
        self.has_stopped, self.offer = True, None
        self.come_together(mishap)
        assert all(home.meeting.who_left == [leaver.name] for home in self.homes)
        self.assert_saved(leaver)

    def assert_saved(self, home):
        records = [common_part(live.game.record) for live in self.homes[0].meeting.games]
        is_worth_keeping = [
            record.resigned or any(entry.ruling for entry in record.entries) for record in records
        ]
        due = [
            record
            for record, is_worth in zip(records, is_worth_keeping, strict=True)
            if is_worth and (record.over or self.has_stopped)
        ]
        assert sorted(map(common_part, home.saved_games), key=lambda record: record.id) == sorted(
            due, key=lambda record: record.id
        )

    @invariant()
    def every_home_has_the_models_games(self):
        watchers = [self.watcher] if self.watcher and self.watcher.meeting else []
        expected = [common_part(live.game.record) for live in self.homes[0].meeting.games]
        assert [(moves_of(record), record.resigned, record.helped) for record in expected] == [
            (game.moves, game.resigned, game.helped) for game in self.games
        ]
        for home in self.homes + watchers:
            assert [common_part(live.game.record) for live in home.meeting.games] == expected
            assert home.meeting.phase == (
                "stopped" if self.has_stopped and not self.record.over else "playing"
            )
            assert home.meeting.offers.coach_allowed == self.games[-1].coach
        assert sum(home.is_to_move for home in self.homes) == self.is_playing

    @invariant()
    def each_game_that_has_ended_is_saved_once(self):
        for home in self.homes:
            self.assert_saved(home)

    @invariant()
    def those_who_have_not_answered_are_asked(self):
        offer = self.offer
        for home in self.homes:
            asked = home.meeting.offers.asked
            is_asked = offer and home in offer.undecided
            assert (asked and asked[:2]) == ((offer.kind, offer.asker.name) if is_asked else None)
            if not self.has_stopped:
                assert home.meeting.offers.mine == (offer.kind if offer and home is offer.asker else None)


TestFriends = pytest.mark.slow(seed(23)(Friends).TestCase)
TestFriends.settings = settings(
    max_examples=14,
    stateful_step_count=12,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
