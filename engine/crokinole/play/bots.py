"""This module seats a plugin's bot, finds the bot of a stored player again, and hands its seat over."""

from collections.abc import Iterable

from msgspec.structs import replace

from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginMissing, PluginRegistry, RequiredPlugin
from crokinole.errors import BadInput, PluginError
from crokinole.files.text import with_full_stop
from crokinole.messages import msg
from crokinole.play.game import Game
from crokinole.play.record import Player, Record, SeatedBot
from crokinole.rules.bot import Bot


class BotFailed(PluginError):
    """`BotFailed` says why the bot at `seat` gave no move. The game is as it was before."""

    def __init__(self, message: str, seat: str = "") -> None:
        super().__init__(message)
        self.seat = seat

    @classmethod
    def of(cls, player: Player, seat: str, reason: str) -> "BotFailed":
        """Return the error that names the bot of `player` and its plugin, with a sentence on the `reason`."""
        assert player.bot
        message = msg(
            "The bot {bot}, from the plugin {plugin}, could not move. {reason}",
            bot=player.bot.title,
            plugin=player.bot.plugin.label,
            reason=with_full_stop(reason),
        )
        return cls(message, seat)


def bot_player(name: str, registry: PluginRegistry) -> Player:
    """Return the `Player` for the bot of that name. Raise BadInput if there is none."""
    plugin, bot = registry.find_bot(name)
    required = RequiredPlugin(plugin.name, plugin.version)
    return Player(name, bot=SeatedBot(bot.title, required, bot.figure, bot.hand))


def seated_bot(player: Player, registry: PluginRegistry) -> tuple[Plugin, Bot]:
    """Return the bot that a player is, with its plugin. Raise PluginMissing if it is not here."""
    assert player.bot
    try:
        return registry.find_bot(player.level, player.bot.plugin)
    except PluginMissing as error:
        raise PluginMissing(
            msg("The bot {bot} is missing. {reason}", bot=player.bot.title, reason=str(error))
        ) from error


def check_bots(players: Iterable[Player], registry: PluginRegistry, preset: Preset) -> None:
    """Raise BadInput unless each of this home's bots among `players` is here, and plays `preset`'s game."""
    for player in players:
        if player.bot and not player.elsewhere and not seated_bot(player, registry)[1].plays(preset.game):
            raise BadInput(
                msg("The bot {bot} does not play {game}.", bot=player.bot.title, game=preset.title)
            )


def missing_bot(record: Record, registry: PluginRegistry) -> BotFailed | None:
    """Return the error for the first bot that an unfinished game needs and cannot have, or None."""
    for seat, player in record.players.items():
        if player.is_bot_playing and not (player.elsewhere or record.over):
            try:
                seated_bot(player, registry)
            except BadInput as error:
                return BotFailed(str(error), seat)
    return None


def hand_over(game: Game, seat: str) -> None:
    """Have the built-in player with the bot's hand play its seat, from the step that is due."""
    record = game.record
    game.update_player(seat, replace(record.players[seat], stand_in_from=len(record.entries)))
