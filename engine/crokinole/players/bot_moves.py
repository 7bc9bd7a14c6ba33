"""This module makes a bot's moves: it asks the bot, checks the answer, and adds the errors of its hand."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput, Refused
from crokinole.messages import msg
from crokinole.play.bots import BotFailed, seated_bot
from crokinole.play.game import Game, Move
from crokinole.play.loop import Controller, Loop
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.bot_process import BotProcess, NoAnswer
from crokinole.players.bot_trials import Trials
from crokinole.players.computer import Computer, add_random_errors, choose_move, computer_move
from crokinole.players.levels import LEVELS
from crokinole.players.position import Position
from crokinole.players.unseen_luck import with_unseen_luck_redrawn
from crokinole.rules import bot as bot_api
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Shoot


class DueMove(NamedTuple):
    """A `DueMove` is what the engine needs to have a bot move. None of it is sent to the bot as it is."""

    preset: Preset
    start: State
    position: Position
    player: Player
    luck: Random  # for the errors of its hand
    seconds: float

    @classmethod
    def in_game(cls, game: Game, seat: str) -> "DueMove":
        """Return the move that is due from the bot at `seat`."""
        record = game.record
        position = Position.from_record(record, game.state, game.step, seat)
        luck, seconds = game.luck("hand"), bot_api.MOVE_SECONDS
        return cls(record.preset, record.start, position, record.players[seat], luck, seconds)


class BotController(Controller):
    """A `BotController` waits for one bot's moves. Close it to end the bot's process."""

    def __init__(self, registry: PluginRegistry) -> None:
        self._registry = registry
        self._process: BotProcess | None = None

    def move(self, game: Game, seat: str) -> Move:
        """Return the move of the bot at `seat`, or of any stand-in. May raise BotFailed."""
        if not game.record.players[seat].is_bot_playing:
            return computer_move(game, seat)
        return self.make_move(DueMove.in_game(game, seat), game.referee)

    def make_move(self, due: DueMove, referee: Referee) -> Move:
        """Return the bot's move, with the errors of its hand. Raise BotFailed if it gives none."""
        try:
            return self._checked_move(due, referee)
        except (NoAnswer, Refused) as error:
            self.close()
            reason = error.args[0]
            if isinstance(error, Refused):
                reason = msg("Its move was against the rules. {reason}", reason=reason)
            raise BotFailed.of(due.player, due.position.seat, reason) from error

    def close(self) -> None:
        """End the bot's process, if it has one."""
        if self._process:
            self._process.close()
        self._process = None

    def _checked_move(self, due: DueMove, referee: Referee) -> Move:
        """Return the bot's move. Raise BotFailed if the bot is missing, or else NoAnswer or Refused."""
        true, seat = due.position, due.position.seat
        try:
            plugin, bot = seated_bot(due.player, self._registry)
        except BadInput as error:
            raise BotFailed(str(error), seat) from error
        # Whatever its hand, a bot is helped as far as a club player can see.
        helper = replace(true.level, budget=LEVELS["club"].budget, simulates_replies=False)
        state = with_unseen_luck_redrawn(referee, due.start, true.state)
        position = replace(true, state=state, levels={**true.levels, seat: helper})
        if not (isinstance(true.step, Shoot) or bot.choose):
            return choose_move(referee, position, due.luck)
        self._process = self._process or BotProcess(plugin, bot.name)
        answer = self._process.answer(Trials(referee, position), due.seconds)
        in_truth = Trials(referee, true)
        if not isinstance(true.step, Shoot):
            return in_truth.chosen(answer).index
        meant = in_truth.flick(answer)
        return Flick(meant.pick, add_random_errors(meant.shot, true.level, in_truth.limits(meant), due.luck))


def bot_move(due: DueMove, registry: PluginRegistry) -> Move:
    """Return one move of a bot's, from a process that is started for it. May raise BotFailed."""
    with closing(BotController(registry)) as controller:
        return controller.make_move(due, referee_for(due.preset, registry))


@contextmanager
def computers_and_bots(game: Game, registry: PluginRegistry) -> Iterator[Loop]:
    """Yield a loop in which computers and bots play every seat of `game`. The bots' processes end with it."""
    with ExitStack() as stack:
        yield Loop(
            game,
            {
                seat: stack.enter_context(closing(BotController(registry))) if player.bot else Computer()
                for seat, player in game.record.players.items()
            },
        )
