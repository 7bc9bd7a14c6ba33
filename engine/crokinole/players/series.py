"""This module plays many games between computers, on all cores."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.bots import BotFailed
from crokinole.play.match import match_continues, next_game, start_match
from crokinole.play.record import Player, Record
from crokinole.players.bot_moves import computers_and_bots
from crokinole.players.workers import WorkerPool, cores

_Match = tuple[list[Record], BotFailed | None]  # the games, and why the last is unfinished if it is


def play_games(
    preset: Preset,
    registry: PluginRegistry,
    players: Sequence[Player],
    seeds: Sequence[int],
    trace: bool = False,
    best_of: int = 1,
) -> Generator[Record, None, None]:
    """Play a game or a match for each seed, and yield the records in the order of the seeds.

    The games are the same however many cores there are. If a bot fails, its game is yielded as far as it
    went, and then BotFailed is raised.
    """
    jobs = (partial(_play_match, preset, players, seed, trace, best_of) for seed in seeds)
    worker_count = min(cores(), len(seeds))
    if worker_count < 2:
        yield from (record for job in jobs for record in _records(job(registry)))
        return
    with closing(WorkerPool(worker_count)) as workers:
        pending = deque[Future[_Match]]()
        for job in jobs:
            pending.append(workers.submit(preset, job, partial(job, registry), urgent=False))
            # Enough are queued that one long game leaves no core idle, and no more, since records are large.
            if len(pending) > 4 * worker_count:
                yield from _records(pending.popleft().result())
        while pending:
            yield from _records(pending.popleft().result())


def _records(match: _Match) -> Iterator[Record]:
    """Yield the records of a match's games, and then raise the failure that stopped it, if one did."""
    records, failure = match
    yield from records
    if failure:
        raise failure


def _play_match(
    preset: Preset, players: Sequence[Player], seed: int, trace: bool, best_of: int, registry: PluginRegistry
) -> _Match:
    """Play one match of at most `best_of` games between computers, and return the games' records."""
    games = [start_match(preset, registry, players, seed, best_of, trace)]
    while True:
        try:
            with computers_and_bots(games[-1], registry) as loop:
                loop.run()
        except BotFailed as failure:
            return [game.record for game in games], failure
        if not match_continues(games[-1].record):
            return [game.record for game in games], None
        games.append(next_game(games[-1].record, registry, trace))
