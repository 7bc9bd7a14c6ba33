"""Many games between computers, on all cores."""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.match import goes_on, next_game, start_match
from crokinole.play.record import Player, Record
from crokinole.players.computer import among_computers
from crokinole.players.workers import Workers, cores


def play_games(
    preset: Preset,
    registry: PluginRegistry,
    players: Sequence[Player],
    seeds: Sequence[int],
    trace: bool = False,
    best_of: int = 1,
) -> Generator[Record, None, None]:
    """A game or a match for each seed, in their order, and the same however many cores there are."""
    games = (partial(_play, preset, players, seed, trace, best_of) for seed in seeds)
    count = min(cores(), len(seeds))
    if count < 2:
        yield from (record for game in games for record in game(registry))
        return
    with closing(Workers(count)) as workers:
        ahead = deque[Future[list[Record]]]()
        for game in games:
            ahead.append(workers.submit(preset, game, partial(game, registry), urgent=False))
            # Far enough that one long game idles no core, and no farther, since records are large.
            if len(ahead) > 4 * count:
                yield from ahead.popleft().result()
        while ahead:
            yield from ahead.popleft().result()


def _play(
    preset: Preset, players: Sequence[Player], seed: int, trace: bool, best_of: int, registry: PluginRegistry
) -> list[Record]:
    games = [start_match(preset, registry, players, seed, best_of, trace)]
    while True:
        among_computers(games[-1]).run()
        if not goes_on(games[-1].record):
            return [game.record for game in games]
        games.append(next_game(games[-1].record, registry, trace))
