"""Whole games through kills, outages and storms, with a count of the steps that were lost or played twice.

The count does not look at the protocol. It compares each home's saved record with the moves that were made.
"""

from collections import Counter
from dataclasses import dataclass, field

from crokinole.distance.meeting_files import has_meeting
from crokinole.play.record import Player
from crokinole.steps import ShotOutcome
from distance.agreement import common_part
from distance.homes import FRIEND, Town, preset_of
from distance.network import STORM, Network

# The variant, its modifiers, and who sits where: a person at the host's, a friend, or the host's computer.
TABLES = [
    ("classic", (), "hf"),
    ("tournament", (), "hf"),
    ("zombies", (), "hf"),
    ("classic", (), "hfff"),
    ("cutthroat", (), "hff"),
    ("nca", (), "cf"),
    ("zombies-gentle", (), "hf"),
    ("tournament", ("one-cheek",), "hfcf"),
    ("cutthroat", (), "hfff"),
    ("tournament", ("shot-clock",), "hf"),
    ("nca-final", (), "hf"),
    ("zombies-restless", (), "hf"),
    ("zombies-horde", (), "hf"),
    ("zombies-daily", (), "hf"),
]
FAULTS = ("lost", "doubled", "saved twice", "differing", "stalled")
_PLAYERS = {"h": Player(name="Ann"), "f": FRIEND, "c": Player("novice")}


@dataclass
class Chaos:
    """One game in a town, in which each tick may bring a mishap."""

    town: Town
    rate: float  # of mishaps, for each tick
    counts: Counter = field(default_factory=Counter)
    seen: dict = field(
        default_factory=dict
    )  # by step number: each entry that any home had after a whole tick
    most_steps: Counter = field(default_factory=Counter)  # by home

    def mishap(self):
        town, luck = self.town, self.town.luck
        home, relay = luck.choice(town.homes), luck.choice(list(town.network.relays.values()))
        kind = luck.choice(["kill", "kill while saving or sending", "close", "offline", "relay", "wipe"])
        if kind == "relay":
            self.counts["relays killed"] += relay.is_up
            relay.kill()
        elif kind == "wipe":
            self.counts["relays wiped"] += 1
            relay.wipe()
        elif not home.meeting:
            return
        elif kind == "kill":
            home.kill()
        elif kind == "close":
            home.close()
        elif kind == "offline":
            home.carrier.is_offline = True
        else:
            home.dies_in = luck.randrange(4)

    def recover(self):
        town, luck = self.town, self.town.luck
        for relay in town.network.relays.values():
            if luck.random() < 0.1:
                relay.start()
        for home in town.homes:
            if luck.random() > 0.1:
                continue
            if home.meeting:
                home.carrier.is_offline = False
                continue
            with home.at_home():
                is_saved = has_meeting(home.code)
            home.reopen() if is_saved else home.join(home.code)

    def tick(self):
        town = self.town
        if town.luck.random() < self.rate:
            self.mishap()
        self.recover()
        town.network.advance(0.25)
        for home in town.homes:
            home.tick(0.25)
            if home.live:
                self.observe(home)
            if home.is_to_move:
                home.move()
            elif home.meeting and home.meeting.lobby.callers:
                home.meeting.lobby.admit(home.meeting.lobby.callers[0])

    def observe(self, home):
        """Count it if the home has fewer steps than before, or another step than was seen in its place."""
        entries, before = home.record.entries, self.most_steps[home.name]
        self.counts["lost"] += max(before - len(entries), 0)
        for number in range(before, len(entries)):
            self.counts["doubled"] += self.seen.setdefault(number, entries[number]) != entries[number]
        self.most_steps[home.name] = len(entries)

    def is_finished(self):
        return all(home.live and home.meeting.is_over and home.saved_games for home in self.town.homes)

    def judge(self):
        """Compare what is now on each home's disk with every step that was seen."""
        steps = [self.seen[number] for number in range(len(self.seen))]
        records = [home.saved_games for home in self.town.homes]
        self.counts.update(games=1, steps=len(steps))
        for record, *copies in records:
            shots = [entry.outcome for entry in record.entries if isinstance(entry.outcome, ShotOutcome)]
            flicks = [(shot.seat, shot.disc, shot.shot) for shot in shots]
            self.counts["lost"] += len(steps) - sum(
                map(lambda one, other: one == other, steps, record.entries)
            )
            self.counts["doubled"] += (
                len(flicks) - len(set(flicks)) + max(len(record.entries) - len(steps), 0)
            )
            self.counts["saved twice"] += len(copies)
            self.counts["differing"] += not record.over or common_part(record) != common_part(records[0][0])


def play_through_chaos(folder, seed, table, settings=(), rate=0.03, **equipment):
    """Play one game from its invitation to its end, and return a count of its steps, mishaps and faults."""
    variant, modifiers, seats = table
    network = Network(relays=1 + seed % 2, seed=seed, weather=STORM)
    with Town(folder, network, seed, **equipment) as town:
        code = town.home().host(
            preset_of(variant, *settings, modifiers=modifiers), [_PLAYERS[s] for s in seats]
        )
        for _ in range(seats.count("f")):
            town.home().join(code)
        chaos, moved_at, steps = Chaos(town, rate), network.now, 0
        while not chaos.is_finished():
            chaos.tick()
            if len(chaos.seen) > steps:
                moved_at, steps = network.now, len(chaos.seen)
            if chaos.counts["lost"] or chaos.counts["doubled"]:
                return chaos.counts
            if network.now - moved_at > 3600:
                return chaos.counts + Counter(stalled=1)
        chaos.judge()
    kills = sum(home.deaths for home in town.homes)
    return chaos.counts + Counter(
        {"homes killed": kills, "messages dropped": network.dropped, "messages repeated": network.repeated}
    )
