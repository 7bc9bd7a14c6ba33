"""This module is the process in which a bot thinks. It is told nothing that the bot may not know.

Its parent sends where the bot is to be found, and then each turn. It sends back a kind of message and its
content: "ask" with a question about the turn, "done" with an answer, or "failed" with the cause.
"""

import faulthandler
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from typing import Final

from crokinole.catalogue.bots import bots_in
from crokinole.players.pipes import connect_to_parent, send
from crokinole.rules.bot import Bot, Turn, plain_idea, plain_index
from crokinole.rules.failures import cause_of
from crokinole.steps import Shoot

_GRACE_SECONDS: Final = 10.0  # past a move's limit, by when the parent should have stopped this process


class _Parent:
    """A `_Parent` is the process that sends turns, and answers the bot's questions about them."""

    def __init__(self) -> None:
        self.messages, self._pipe = connect_to_parent()
        self._lock = threading.Lock()  # a bot may ask from several threads

    def ask(self, *question: object) -> object:
        """Return the answer to a question of the bot's. Raise ValueError if the question is refused."""
        with self._lock:
            send(self._pipe, ("ask", question))
            answer, refusal = self.messages.get()
        if refusal:
            raise ValueError(refusal)
        return answer

    def report(self, work: Callable[[], object]) -> None:
        """Call `work`, and send its result, or else the cause of its failure."""
        try:
            message = ("done", work())
        except BaseException as error:
            message = ("failed", cause_of(error))
        with self._lock:
            send(self._pipe, message)


def _answer(bot: Bot, turn: Turn) -> object:
    """Return the bot's idea or choice in plain numbers. Raise TypeError or ValueError if it gives neither."""
    if isinstance(turn.step, Shoot):
        return plain_idea(bot.shoot(turn))
    assert bot.choose
    return plain_index(bot.choose(turn))


def main() -> None:
    """Load the bot that the parent names, and answer turns until the parent ends."""
    parent, bots = _Parent(), dict[str, Bot]()
    sys.path[:], pickled_hook, name = parent.messages.get()
    with redirect_stdout(sys.stderr), suppress(OSError):
        parent.report(lambda: bots.update({bot.name: bot for bot in bots_in(pickle.loads(pickled_hook)())}))
        while True:
            seconds, state, step, seat, markers = parent.messages.get()
            # A bot that never lets another thread run would otherwise outlive a parent that was killed.
            faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
            turn = Turn(state, step, seat, markers, parent.ask)
            parent.report(partial(_answer, bots[name], turn))
            faulthandler.cancel_dump_traceback_later()
    os._exit(0)


if __name__ == "__main__":
    main()
