"""People's ratings, on a scale where the computer's players stand still, and what makes a game even."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from crokinole.files.text import folded
from crokinole.play.digest import Part
from crokinole.play.record import HUMAN
from crokinole.players.opponents import opponents
from crokinole.storage.past import PastGame

# With no doubt about either rating, 400 points ahead would be odds of ten to one, as in chess.
# Doubt shortens them: at 100 for each person, to 7 to 1 against the computer and 6 to 1 between people.
_BETA: Final = 123.0
_DRIFT: Final = 10.0  # by which a person's rating grows less sure with each game, since they improve
_FIXED: Final = 1.0  # the doubt about a computer's
A_DISC: Final = 300  # what one more disc a round is worth, as measured
_MOST_DISCS: Final = 4


class Rating(NamedTuple):
    mean: float = 1000.0
    doubt: float = 300.0  # a standard deviation


class Rated(NamedTuple):
    """A person's rating after one game."""

    when: datetime
    game: str
    rating: Rating


def ratings(games: Iterable[PastGame]) -> dict[str, list[Rated]]:
    """By folded name, through the games in the order given."""
    model, found = PlackettLuce(beta=_BETA, tau=_DRIFT), dict[str, list[Rated]]()

    def rating(part: Part) -> Rating:
        if part.level != HUMAN:
            return Rating(opponents()[part.level].rating, _FIXED)
        return latest(found, part.name)

    for game in games:
        it = game.digest
        if it.unrated or not it.parts or any(part.level not in (HUMAN, *opponents()) for part in it.parts):
            continue
        sides = sorted({part.side for part in it.parts})
        teams = [[part for part in it.parts if part.side == side] for side in sides]
        # openskill adds partners up, where a pair plays as the mean of the two. So each brings their share.
        shares = [
            [model.rating(rating(part).mean / len(team), rating(part).doubt / len(team)) for part in team]
            for team in teams
        ]
        order = [(side != it.winner, -it.score[side]) for side in sides]
        rated = model.rate(shares, ranks=[sorted(order).index(place) for place in order])
        for team, afters in zip(teams, rated, strict=True):
            for part, after in zip(team, afters, strict=True):
                if part.level == HUMAN:
                    now = Rating(after.mu * len(team), after.sigma * len(team))
                    found.setdefault(folded(part.name), []).append(Rated(game.when, game.id, now))
    return found


def latest(rated: dict[str, list[Rated]], name: str) -> Rating:
    return rated[folded(name)][-1].rating if folded(name) in rated else Rating()


def even_opponent(rating: float) -> str:
    return min(opponents(), key=lambda name: abs(opponents()[name].rating - rating))


def extra_discs(weaker: float, stronger: float) -> int:
    """How many more the weaker side needs in each round."""
    return min(max(round((stronger - weaker) / A_DISC), 0), _MOST_DISCS)
