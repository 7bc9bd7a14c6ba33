"""Whole games between real `crokinole` processes over a real Mosquitto, any of which may be killed."""

import json
import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from random import Random

from paho.mqtt import client as mqtt

from crokinole.distance.meeting_files import FORMAT
from crokinole.distance.saved_meeting import SavedMeeting
from crokinole.storage.records import read_record
from distance.agreement import common_part
from distance.network import Sent

# What the host is told to play, and how many friends join.
GAMES = [
    (("nca",), 1),
    (("zombies",), 1),
    (("cutthroat",), 2),
    (("classic", "--set", "target=50"), 1),
    (("tournament", "--with", "one-cheek", "--with", "shot-clock", "--set", "target=4"), 3),
]
_SECONDS_BETWEEN_KILLS = 6
_PATIENCE = 120  # seconds with no step


class Program:
    """One home's `crokinole`, which is started again after each kill."""

    def __init__(self, folder, relay):
        self.folder, self.relay, self.process = folder, relay, None
        self.output = folder.with_suffix(".out")

    def start(self, *words):
        command = [sys.executable, "-m", "crokinole", *words, "--json", "--relay", self.relay.url]
        environment = os.environ | {"CROKINOLE_HOME": str(self.folder)}
        with self.output.open("wb") as output:
            self.process = subprocess.Popen(
                command, env=environment, stdout=output, stderr=subprocess.DEVNULL
            )

    def wait_for_code(self):
        while not self.output.read_bytes().endswith(b"\n"):
            assert self.process.poll() is None, "the host has failed"
            time.sleep(0.1)
        return json.loads(self.output.read_bytes())["code"]

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    @property
    def log(self):
        paths = list((self.folder / "meetings").glob("*.json"))
        return FORMAT.read(paths[0], SavedMeeting).log if paths else ()

    @property
    def records(self):
        return [common_part(read_record(path)) for path in (self.folder / "games").glob("[!.]*")]


def play_through_kills(folder, relay, seed, game):
    """Play one game, and return a count of its steps, kills and faults.

    Each home's saved log is read twice a second. It may only grow, and must agree with every other.
    """
    (words, friends), luck, counts = game, Random(seed), Counter()
    programs = [Program(folder / str(number), relay) for number in range(friends + 1)]
    seen, lengths = {}, Counter()
    try:
        programs[0].start("host", *words, "--seats", "novice" + ",friend" * friends)
        code = programs[0].wait_for_code()
        moved_at = time.monotonic()
        while any(program.process is None or program.process.poll() is None for program in programs):
            for program in programs:
                if not program.process:
                    program.start("join", code, "--as", "novice")
                log = program.log
                counts["lost"] += max(lengths[program] - len(log), 0)
                counts["doubled"] += sum(seen.setdefault(item.number, item) != item for item in log)
                if len(log) > lengths[program]:
                    moved_at = time.monotonic()
                lengths[program] = len(log)
            if time.monotonic() > moved_at + _PATIENCE:
                return counts + Counter(stalled=1)
            time.sleep(0.5)
            if luck.random() < 0.5 / _SECONDS_BETWEEN_KILLS:
                counts[_mishap(luck, relay, programs)] += 1
        records = [program.records for program in programs]
        counts["saved twice"] += sum(len(saved) > 1 for saved in records)
        counts["differing"] += sum(not saved or not saved[0].over or saved != records[0] for saved in records)
        counts["differing"] += sum(program.process.returncode != 0 for program in programs)
        return counts + Counter(games=1, steps=len(records[0][0].entries) if records[0] else 0)
    finally:
        for program in programs:
            program.kill()


def _mishap(luck, relay, programs):
    """Kill a home or the relay, and say which."""
    # A home that has finished does not send again what a relay has lost.
    is_any_finished = any(program.process.poll() is not None for program in programs)
    kind = luck.choice(["homes killed"] * 2 + ([] if is_any_finished else ["relays killed", "relays wiped"]))
    if kind == "homes killed":
        luck.choice([program for program in programs if program.process.poll() is None] or programs).kill()
    elif kind == "relays wiped":
        relay.wipe()
    else:
        relay.kill()
        time.sleep(2 * luck.random())
        relay.start()
    return kind


class Wiretap:
    """Every message that homes ask a test's own relay to keep, with the time at which it is passed on."""

    def __init__(self, relay):
        self.relay, self.sent = relay, []
        self.client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
        options = mqtt.SubscribeOptions(retainAsPublished=True, retainHandling=2)  # and none from earlier
        self.client.on_connect = lambda client, *_: client.subscribe("#", options=options)
        self.client.on_message = self._note
        self.client.reconnect_delay_set(0.05, 0.05)

    def _note(self, client, _, message):
        if message.retain:
            topic, _, slot = message.topic.rpartition("/")
            self.sent.append(Sent(time.monotonic(), self.relay.url, topic, slot, message.payload))

    def __enter__(self):
        self.client.connect("127.0.0.1", self.relay.port)
        self.client.loop_start()
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()


def most_in_a_second(messages):
    times = defaultdict(list)
    for sent in messages:
        times[sent.topic, sent.slot].append(sent.time)
    return max(sum(start <= other < start + 1 for other in own) for own in times.values() for start in own)
