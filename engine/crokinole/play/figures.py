"""This module counts each named player's games, shots, 20s, take-outs and fouls."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from crokinole.files.text import folded
from crokinole.play.record import Player, Record
from crokinole.rules.effects import take_outs
from crokinole.rules.judging import opposing, shooting_side
from crokinole.steps import ShotOutcome


class PlayerStats(msgspec.Struct, frozen=True):
    """A `PlayerStats` holds one player's counts, over a shot, a game or many games."""

    name: str
    games: int = 0  # played to the end, or resigned
    won: int = 0
    shots: int = 0  # in unfinished games too, like all that follow
    open_attempts: int = 0  # shots with no opposing disc on the board
    open_twenties: int = 0  # those of them that earned a 20
    take_outs: int = 0  # opposing discs sent to the gutter by valid shots
    fouls: int = 0
    twenties: int = 0  # for their own side

    @property
    def open_rate(self) -> float | None:
        """Return the share of open shots that earned a 20, or None before the first."""
        return self.open_twenties / self.open_attempts if self.open_attempts else None


def player_stats(record: Record) -> list[PlayerStats]:
    """Return each named person's statistics for one game, such as their shots, 20s, take-outs and fouls.

    If it was played on from another game, the shots that it inherited are left out.
    """
    names = {seat: player.name.strip() for seat, player in record.players.items() if player.is_named_person}
    return totals([*_game_counts(record, names), *_shot_counts(record, names)])


def player_stats_by_seat(record: Record) -> dict[str, PlayerStats]:
    """Return each seat's statistics, such as shots, 20s and fouls, over the whole game, whoever sat there."""
    named_by_seat = replace(
        record, players={seat: Player(name=seat) for seat in record.players}, forked_from=None
    )
    by_name = {stats.name: stats for stats in player_stats(named_by_seat)}
    return {seat: by_name[seat] for seat in record.players}


def totals(parts: Iterable[PlayerStats]) -> list[PlayerStats]:
    """Return the players' statistics added up by name, the player with most games and shots first."""
    added: dict[str, PlayerStats] = {}
    for part in parts:
        so_far = added.get(folded(part.name), PlayerStats(part.name))
        sums = {key: getattr(so_far, key) + getattr(part, key) for key in PlayerStats.__struct_fields__[1:]}
        added[folded(part.name)] = PlayerStats(so_far.name, **sums)
    return sorted(added.values(), key=lambda stats: (-stats.games, -stats.shots, stats.name))


def _game_counts(record: Record, names: dict[str, str]) -> Iterator[PlayerStats]:
    """Yield, for each person in `names`, which is by seat, whether they finished the game and won it."""
    # One person may hold several seats, and has still played one game.
    for name in {folded(name): name for name in names.values()}.values():
        sides = {record.start.seats[seat] for seat in names if folded(names[seat]) == folded(name)}
        won = record.over is not None and sides == {record.over.winner}
        yield PlayerStats(name, games=int(record.over is not None), won=int(won))


def _shot_counts(record: Record, names: dict[str, str]) -> Iterator[PlayerStats]:
    """Yield the statistics, such as 20s, take-outs and fouls, of each shot taken from a seat in `names`.

    Shots that are not on the scorecard, or that were inherited from another game, are left out.
    """
    for step in record.own_steps:
        entry = record.entries[step]
        outcome = entry.outcome
        if not (
            isinstance(outcome, ShotOutcome) and entry.ruling and entry.counted and outcome.seat in names
        ):
            continue
        before, valid = record.before(step), entry.ruling.valid
        side = shooting_side(before, outcome.seat, outcome.disc)
        targets, effects = opposing(before, side), entry.effects(before)
        yield PlayerStats(
            names[outcome.seat],
            shots=1,
            open_attempts=int(not targets),
            open_twenties=int(not targets and valid and effects.twenties(side) > 0),
            take_outs=take_outs(before, outcome, effects) if valid else 0,
            fouls=int(not valid),
            twenties=effects.twenties(side) if valid else 0,
        )
