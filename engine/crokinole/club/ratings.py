"""This module rates people, on a scale where the computer's players are fixed, and makes games even."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Final, NamedTuple

from openskill.models import PlackettLuce

from crokinole.files.text import folded
from crokinole.play.digest import SeatDigest
from crokinole.play.record import HUMAN, Player
from crokinole.players.opponents import opponents
from crokinole.storage.past import PastGame

if TYPE_CHECKING:
    from crokinole.club.wood import WoodGame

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
    game: str  # its id, or "" for a game on wood
    rating: Rating


class _Contest(NamedTuple):
    """A `_Contest` is a game as a rating needs it. Its `teams` and their `results` are by side."""

    when: datetime
    game: str
    teams: list[list[Player]]
    results: list[tuple[bool, int]]  # whether the side won, and its score


def ratings(games: Iterable[PastGame]) -> dict[str, list[Rated]]:
    """Return each person's rating after each of their rated games on screen, by their case-folded name.

    The games are applied in the order given. No rating comes from another home, so a friend begins as a
    newcomer, and has a rating here that only serves to weigh this home's games against them.
    """
    contests, levels = [], {HUMAN, *opponents()}
    for game in games:
        digest = game.digest
        if digest.is_rated and all(seat.level in levels for seat in digest.seats):
            sides = sorted({seat.side for seat in digest.seats})
            teams = [[_player_at(seat) for seat in digest.seats if seat.side == side] for side in sides]
            results = [(side == digest.winner, digest.score[side]) for side in sides]
            contests.append(_Contest(game.when, game.id, teams, results))
    return _rate(contests)


def _player_at(seat: SeatDigest) -> Player:
    """Return the player at one seat of a saved game, with as much as a rating needs."""
    return Player(seat.level, seat.friend or seat.name, elsewhere=seat.elsewhere)


def ratings_on_wood(games: "Iterable[WoodGame]") -> dict[str, list[Rated]]:
    """Return each person's rating on wood after each of these games, by their case-folded name."""
    return _rate(
        _Contest(
            game.when,
            "",
            [[Player(name=name) for name in side] for side in game.sides],
            [(side == game.result.winner, points) for side, points in enumerate(game.result.score)],
        )
        for game in games
    )


def _rate(contests: Iterable[_Contest]) -> dict[str, list[Rated]]:
    """Return the rating of each of this home's people after each of these games, from a newcomer's."""
    model = PlackettLuce(beta=_BETA, tau=_DRIFT)
    rated, friends = dict[str, list[Rated]](), dict[str, list[Rated]]()
    for contest in contests:
        for player, rating in _ratings_after(contest, rated, friends, model):
            history = (friends if player.elsewhere else rated).setdefault(folded(player.name), [])
            history.append(Rated(contest.when, contest.game, rating))
    return rated


def _ratings_after(
    contest: _Contest, rated: dict[str, list[Rated]], friends: dict[str, list[Rated]], model: PlackettLuce
) -> list[tuple[Player, Rating]]:
    """Return each person in a game with their new rating, given this home's and the friends' before it."""

    def before(player: Player) -> Rating:
        if player.level != HUMAN:
            return Rating(opponents()[player.level].rating, _COMPUTER_DOUBT)
        return latest(friends if player.elsewhere else rated, player.name)

    # openskill adds partners up, where a pair plays as the mean of the two. So each brings their share.
    shares = [
        [model.rating(before(player).mean / len(team), before(player).doubt / len(team)) for player in team]
        for team in contest.teams
    ]
    best_first = sorted(contest.results, reverse=True)
    new_shares = model.rate(shares, ranks=[best_first.index(result) for result in contest.results])
    return [
        (player, Rating(share.mu * len(team), share.sigma * len(team)))
        for team, team_shares in zip(contest.teams, new_shares, strict=True)
        for player, share in zip(team, team_shares, strict=True)
        if player.level == HUMAN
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
