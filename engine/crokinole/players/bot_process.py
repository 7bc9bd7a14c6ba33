"""This module runs a bot in a process of its own, where a crash or a hang harms nothing."""

import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Final

from crokinole.catalogue.plugins import Plugin
from crokinole.errors import Refused
from crokinole.files.python_command import python_command
from crokinole.messages import msg
from crokinole.players.bot_trials import Trials
from crokinole.players.pipes import send

START_SECONDS: Final = 60.0  # for Python to start and import the plugin, which is not charged to a move


class NoAnswer(Exception):
    """`NoAnswer` says that a bot gave no move. Its argument is a sentence for a player, on why not."""


class BotProcess:
    """A `BotProcess` is one bot's own process. After a `NoAnswer`, close it and start another."""

    def __init__(self, plugin: Plugin, name: str) -> None:
        """Start a process for the plugin's bot of that name. It loads the bot when first asked for a move."""
        self._plugin, self._name, self._is_loaded = plugin, name, False
        command = python_command("crokinole.players.bot_main")
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._messages = SimpleQueue[tuple[str, Any]]()
        threading.Thread(
            target=_read_messages, args=(self._process.stdout, self._messages), daemon=True
        ).start()

    def answer(self, trials: Trials, seconds: float) -> Any:
        """Return the `Idea` or the index with which the bot answers the turn that `trials` knows.

        Raise NoAnswer if it fails, or takes over `seconds`.
        """
        if not self._is_loaded:
            try:
                hook = pickle.dumps(self._plugin.bots_hook)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise _broken(f"its crokinole_bots cannot be imported by name: {error}") from error
            self._converse((sys.path, hook, self._name), trials, START_SECONDS)
            self._is_loaded = True
        return self._converse((seconds, *trials.shown_to_bot()), trials, seconds)

    def close(self) -> None:
        """End the process."""
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _converse(self, message: object, trials: Trials, seconds: float) -> Any:
        """Send a message, answer the bot's questions, and return its own answer. May raise NoAnswer."""
        assert self._process.stdin
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with suppress(OSError):  # the process has ended, which the next message says
                send(self._process.stdin, message)
            try:
                kind, content = self._messages.get(timeout=left)
            except Empty:
                break
            if kind == "done":
                return content
            if kind == "failed":
                raise _broken(content)
            try:
                message = (trials.answer(*content), "")
            except Refused as refusal:
                message = (None, str(refusal))
        raise NoAnswer(msg("It was too slow: the limit is {seconds:g} seconds.", seconds=seconds))


def _broken(detail: str) -> NoAnswer:
    """Return the error for a bot whose code has failed, with the technical `detail`."""
    return NoAnswer(msg("It broke down. Its author will want to know this: {detail}", detail=detail))


def _read_messages(pipe: IO[bytes], messages: SimpleQueue[tuple[str, Any]]) -> None:
    """Queue each message from a bot's process, and then a failure, once the process has ended."""
    with pipe, suppress(Exception):
        while True:
            messages.put(pickle.load(pipe))
    messages.put(("failed", "its process ended"))
