"""How each named player has done, over any number of games."""

from collections.abc import Iterable, Iterator

import msgspec

from crokinole.judging import opposing
from crokinole.record import HUMAN, Record
from crokinole.steps import ShotOutcome


class PlayerStats(msgspec.Struct, frozen=True):
    name: str
    games: int = 0  # played to the end
    won: int = 0
    shots: int = 0  # in unfinished games too, like all that follow
    open_attempts: int = 0  # shots with no opposing disc on the board
    open_twenties: int = 0  # those of them that earned a 20
    take_outs: int = 0  # opposing discs sent to the gutter by valid shots
    fouls: int = 0

    @property
    def open_rate(self) -> float | None:
        """The share of open shots that earned a 20, or None before the first."""
        return self.open_twenties / self.open_attempts if self.open_attempts else None


def statistics(records: Iterable[Record]) -> list[PlayerStats]:
    """Each named human's totals, the busiest player first."""
    return _totals(part for record in records for part in _parts(record))


def saved_statistics() -> list[PlayerStats]:
    """The totals over every sound game in the games folder."""
    from crokinole.storage.past import past_games

    return _totals(part for game in past_games() for part in game.statistics)


def _totals(parts: Iterable[PlayerStats]) -> list[PlayerStats]:
    totals: dict[str, PlayerStats] = {}
    for part in parts:
        so_far = totals.get(part.name.casefold(), PlayerStats(part.name))
        sums = {key: getattr(so_far, key) + getattr(part, key) for key in PlayerStats.__struct_fields__[1:]}
        totals[part.name.casefold()] = PlayerStats(so_far.name, **sums)
    return sorted(totals.values(), key=lambda it: (-it.games, -it.shots, it.name))


def _parts(record: Record) -> Iterator[PlayerStats]:
    names = {seat: it.name.strip() for seat, it in record.players.items() if it.level == HUMAN}
    # One person may hold several seats, and has still played one game.
    for name in {name.casefold(): name for name in names.values() if name}.values():
        sides = {record.start.seats[seat] for seat in names if names[seat].casefold() == name.casefold()}
        won = record.over is not None and sides == {record.over.winner}
        yield PlayerStats(name, games=int(record.over is not None), won=int(won))
    for step, entry in enumerate(record.entries):
        outcome = entry.outcome
        if not (isinstance(outcome, ShotOutcome) and entry.ruling and names.get(outcome.seat)):
            continue
        before, valid = record.before(step), entry.ruling.valid
        side = before.discs[outcome.disc].side
        targets = opposing(before, side)
        sunk = any(
            it.side == side and it.place == "hole" and entry.state.discs[it.id].place == "bowl"
            for it in outcome.motion.rest
        )
        yield PlayerStats(
            names[outcome.seat],
            shots=1,
            open_attempts=int(not targets),
            open_twenties=int(not targets and valid and sunk),
            take_outs=sum(entry.state.discs[disc].place == "gutter" for disc in targets) if valid else 0,
            fouls=int(not valid),
        )
