"""Many games between computers, on all cores."""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.shelf import Shelf
from crokinole.play.game import Game
from crokinole.play.record import Player, Record
from crokinole.players.computer import among_computers
from crokinole.players.workers import Workers, cores


def play_games(
    preset: Preset, shelf: Shelf, players: Sequence[Player], seeds: Sequence[int], trace: bool = False
) -> Generator[Record, None, None]:
    """A game for each seed, in their order, and the same however many cores there are."""
    games = (partial(_play, preset, players, seed, trace) for seed in seeds)
    count = min(cores(), len(seeds))
    if count < 2:
        yield from (game(shelf) for game in games)
        return
    with closing(Workers(count)) as workers:
        ahead = deque[Future[Record]]()
        for game in games:
            ahead.append(workers.submit(preset, game, partial(game, shelf), urgent=False))
            # Far enough that one long game idles no core, and no farther, since records are large.
            if len(ahead) > 4 * count:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def _play(preset: Preset, players: Sequence[Player], seed: int, trace: bool, shelf: Shelf) -> Record:
    game = Game.start(preset, shelf, players, seed, trace)
    among_computers(game).run()
    return game.record
