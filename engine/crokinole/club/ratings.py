"""This module rates people, on a scale where the computer's players are fixed, and makes games even."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from crokinole.files.text import folded
from crokinole.play.digest import SeatDigest
from crokinole.play.record import HUMAN
from crokinole.players.opponents import opponents
from crokinole.storage.past import PastGame

# With no doubt about either rating, 400 points ahead would be odds of ten to one, as in chess.
# Doubt shortens them: at 100 for each person, to 7 to 1 against the computer and 6 to 1 between people.
_BETA: Final = 123.0
_DRIFT: Final = 10.0  # by which a person's rating grows less sure with each game, since they improve
_COMPUTER_DOUBT: Final = 1.0
POINTS_PER_DISC: Final = 300  # of rating, that one more disc a round is worth, as measured
_MAX_EXTRA_DISCS: Final = 4


class Rating(NamedTuple):
    """A `Rating` is an estimate of a player's strength. The defaults are a newcomer's."""

    mean: float = 1000.0
    doubt: float = 300.0  # a standard deviation


class Rated(NamedTuple):
    """A `Rated` is a person's rating after one game."""

    when: datetime
    game: str  # its id
    rating: Rating


def ratings(games: Iterable[PastGame]) -> dict[str, list[Rated]]:
    """Return each person's rating after each of their rated games, keyed by their case-folded name.

    The games are applied in the order given.
    """
    model, rated = PlackettLuce(beta=_BETA, tau=_DRIFT), dict[str, list[Rated]]()
    levels = {HUMAN, *opponents()}
    for game in games:
        if game.digest.is_rated and all(seat.level in levels for seat in game.digest.seats):
            for name, rating in _ratings_after(game, rated, model):
                rated.setdefault(folded(name), []).append(Rated(game.when, game.id, rating))
    return rated


def _ratings_after(
    game: PastGame, rated: dict[str, list[Rated]], model: PlackettLuce
) -> list[tuple[str, Rating]]:
    """Return the name and the new rating of each person in a game, given everyone's ratings before it."""
    digest = game.digest

    def before(seat: SeatDigest) -> Rating:
        if seat.level != HUMAN:
            return Rating(opponents()[seat.level].rating, _COMPUTER_DOUBT)
        return latest(rated, seat.name)

    sides = sorted({seat.side for seat in digest.seats})
    teams = [[seat for seat in digest.seats if seat.side == side] for side in sides]
    # openskill adds partners up, where a pair plays as the mean of the two. So each brings their share.
    shares = [
        [model.rating(before(seat).mean / len(team), before(seat).doubt / len(team)) for seat in team]
        for team in teams
    ]
    results = [(side != digest.winner, -digest.score[side]) for side in sides]
    new_shares = model.rate(shares, ranks=[sorted(results).index(result) for result in results])
    return [
        (seat.name, Rating(share.mu * len(team), share.sigma * len(team)))
        for team, team_shares in zip(teams, new_shares, strict=True)
        for seat, share in zip(team, team_shares, strict=True)
        if seat.level == HUMAN
    ]


def latest(rated: dict[str, list[Rated]], name: str) -> Rating:
    """Return the named person's rating after their last rated game, or a newcomer's if they have none."""
    return rated[folded(name)][-1].rating if folded(name) in rated else Rating()


def even_opponent(rating: float) -> str:
    """Return the id of the computer player whose rating is nearest to this one."""
    return min(opponents(), key=lambda name: abs(opponents()[name].rating - rating))


def extra_discs(weaker: float, stronger: float) -> int:
    """Return how many more discs a round the side with the weaker rating needs for an even game."""
    return min(max(round((stronger - weaker) / POINTS_PER_DISC), 0), _MAX_EXTRA_DISCS)
