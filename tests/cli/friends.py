"""Copies of the game in processes and folders of their own, which meet at a relay on 127.0.0.1."""

import json
import os
import subprocess
import time

from catalogue.kit import folder
from cli.running import COMMAND
from crokinole.storage.records import read_record

PATIENCE = 120  # seconds, on a busy machine


def wait_until(condition, complaint):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up, complaint()
        time.sleep(0.05)


class Copy:
    """A copy of the game, which runs one command at a time with no display."""

    def __init__(self, path, relay):
        self.path, self.relay, self.process, self.env = path, relay, None, {}
        # Nothing listens there, so a command that forgot its relays would get nowhere.
        folder(path, {"settings.toml": 'relays = ["mqtt://127.0.0.1:1"]\n'})

    def start(self, *words):
        env = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
        env |= self.env | {"CROKINOLE_HOME": str(self.path)}
        with (self.path / "out").open("wb") as out, (self.path / "err").open("wb") as err:
            self.process = subprocess.Popen([*COMMAND, *map(str, words)], env=env, stdout=out, stderr=err)
        return self

    def host(self, *words):
        return self.start("host", *words, "--relay", self.relay.url, "--json")

    def join(self, code, *words):
        return self.start("join", code, *words, "--relay", self.relay.url, "--json")

    def go_on(self, code):
        return self.start("join", code, "--json")

    def install(self, *words):
        assert self.start("plugins", "install", *words, "--yes").end() == 0, self.err

    @property
    def err(self):
        return (self.path / "err").read_text("utf-8", "replace")

    @property
    def printed(self):
        """Each whole line that the last command has printed so far."""
        return [json.loads(line) for line in (self.path / "out").read_text("utf-8").split("\n")[:-1]]

    @property
    def code(self):
        wait_until(lambda: self.printed or self.has_ended, lambda: self.err)
        assert self.printed, self.err
        return self.printed[0]["code"]

    @property
    def has_ended(self):
        return self.process.poll() is not None

    def says(self, words):
        """Wait until these words are on standard error."""
        wait_until(lambda: self.has_ended or words in self.err, lambda: self.err)
        assert words in self.err
        return self

    def end(self, signal=None):
        """Wait for the command to end, after sending it any `signal`, and return its status."""
        if signal:
            self.process.send_signal(signal)
        wait_until(lambda: self.has_ended, lambda: self.err)
        assert "Traceback" not in self.err
        return self.process.returncode

    def reports(self):
        """Wait for the command to succeed, and return its games' reports."""
        assert self.end() == 0, self.err
        return [line for line in self.printed if "code" not in line]

    @property
    def records(self):
        records = map(read_record, self.path.rglob("*.json.gz"))
        return sorted(records, key=lambda record: record.id)


def same_finished_games(*copies):
    """Return the reports of the games that these copies finish, which each must print and keep alike."""
    first, *others = [copy.reports() for copy in copies]
    assert first
    assert all(report["finished"] for report in first)
    assert others == [first] * len(others)
    first_kept, *others_kept = [
        [(record.id, record.preset, record.start, record.entries, record.over) for record in copy.records]
        for copy in copies
    ]
    lengths = sorted(len(entries) for *_, entries, _ in first_kept)
    assert lengths == sorted(len(report["steps"]) for report in first)
    assert others_kept == [first_kept] * len(others)
    return first
