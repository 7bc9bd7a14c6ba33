"""This module checks a plugin's bot, by having it play."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from crokinole.catalogue.preset import with_modifier
from crokinole.catalogue.preset_toml import preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.errors import BadInput
from crokinole.files.toml import unknown_name_error
from crokinole.play.bots import bot_player
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.players.bot_moves import computers_and_bots
from crokinole.rules.bot import Bot

_STEPS: Final = 26  # of each game, which is a round of most; a bot may take seconds over each of its moves


def checks_for_bot(
    bot: Bot, registry: PluginRegistry, seeds: int
) -> Iterator[tuple[str, Callable[[], str | None]]]:
    """Yield the checks in which a bot plays each of its games, and the first of them with each modifier."""
    games = [name for name in registry.games if bot.plays(name)]
    for game in games:
        for seed in range(seeds):
            yield f"the bot {bot.name} in {game}, seed {seed}", partial(_try_bot, bot, registry, game, seed)
    for modifier in registry.modifiers if games else ():
        description = f"the bot {bot.name} in {games[0]} with {modifier}, seed 0"
        yield description, partial(_try_bot, bot, registry, games[0], 0, modifier)
    for absent in sorted(set(bot.games) - set(games)):
        yield f"the bot {bot.name} in {absent}", partial(_note_absent, absent, registry, bool(games))


def _note_absent(game: str, registry: PluginRegistry, plays_another: bool) -> str:
    """Return why a bot cannot be tried in a game that is not here. Raise BadInput if it has no other."""
    problem = unknown_name_error("game", game, registry.games).problem
    if not plays_another:
        raise BadInput(f"{problem} The bot has played nothing: correct the name, or install that game.")
    return f"no such game is installed: {problem}"


def _try_bot(bot: Bot, registry: PluginRegistry, game: str, seed: int, modifier: str = "") -> str | None:
    """Have a bot play the opening of a game with novices. Return None, or why those rules cannot be played.

    The seed also picks the number of seats, and which is the bot's. Raise BotFailed if it gives no move.
    """
    preset = preset_from({"game": game}, registry)
    try:
        preset = with_modifier(preset, modifier, registry) if modifier else preset
        counts = list(opening_states(preset, registry))
    except BadInput as refusal:
        return str(refusal)
    players = [Player("novice")] * counts[seed % len(counts)]
    players[seed % len(players)] = bot_player(bot.name, registry)
    with computers_and_bots(Game.start(preset, registry, players, seed), registry) as loop:
        while loop.step < _STEPS and loop.advance():
            pass
    return None
