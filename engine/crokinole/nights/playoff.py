"""This module works out a club night's playoff from its seeds and games: who meets, and who is through."""

from typing import Final, NamedTuple

from crokinole.nights.ledger import Ledger
from crokinole.nights.log import FINAL, THIRD_PLACE, Fixture
from crokinole.nights.pairings import bracket_order
from crokinole.play.match import games_won, match_winner
from crokinole.play.record import Result

_MAX_REPLAYS: Final = 20  # of games that end level; after that, the better seed goes through


class Tie(NamedTuple):
    """A `Tie` is one pairing in the bracket. A side is None until it is known."""

    number: int
    sides: tuple[int | None, int | None]
    fixtures: tuple[Fixture, ...] = ()  # all that have been drawn
    results: tuple[Result, ...] = ()  # without any that ended level, and so was played again
    winner: int | None = None
    played_out: bool = False  # the winner won the games, and had no walkover


def ties_of(ledger: Ledger) -> dict[int, Tie]:
    """Return the playoff's ties by number, in the order of play, or {} if it has not been drawn."""
    if not (groups := ledger.groups("playoff")):
        return {}
    seeds, ties = groups[0], dict[int, Tie]()
    size, lines = len(seeds), [seeds[seed] for seed in bracket_order(len(seeds))]
    for number in sorted(range(FINAL, size), key=lambda number: (-number.bit_length(), number)):
        one, other = (
            lines[feeder - size] if feeder >= size else ties[feeder].winner
            for feeder in (2 * number, 2 * number + 1)
        )
        ties[number] = _tie(ledger, number, (one, other), seeds)
    final = ties.pop(FINAL)
    if ledger.programme.third_place and size > 2:
        ties[THIRD_PLACE] = _tie(
            ledger, THIRD_PLACE, (_beaten(ties[2], final), _beaten(ties[3], final)), seeds
        )
    return ties | {FINAL: final}


def _beaten(semi_final: Tie, final: Tie) -> int | None:
    """Return the side of a semi-final that is not in the final, or None if that is not known yet."""
    others = [side for side in semi_final.sides if side is None or side not in final.sides]
    return others[0] if len(others) == 1 and None not in semi_final.sides else None


def _tie(ledger: Ledger, number: int, sides: tuple[int | None, int | None], seeds: list[int]) -> Tie:
    """Return how the tie with this number stands. `sides` are those who have earned a place in it.

    Once its games are drawn, their sides hold instead, since a draw may be kept through a correction.
    """
    fixtures = [
        fixture
        for fixture in ledger.fixtures.values()
        if fixture.stage == "playoff" and fixture.part == number
    ]
    one, other = fixtures[0].sides if fixtures else sides
    if one is None or other is None:
        return Tie(number, sides)
    better_seed = min(one, other, key=lambda side: seeds.index(side) if side in seeds else len(seeds))
    pair = (one, other) if fixtures or one == better_seed else (other, one)
    tie = Tie(number, pair, tuple(fixtures))
    for fixture in fixtures:
        if (result := ledger.results.get(fixture.key)) and result.winner is not None:
            tie = tie._replace(results=(*tie.results, result))
            if (side := match_winner(tie.results, ledger.programme.best_of)) is not None:
                return tie._replace(winner=pair[side], played_out=True)
    for fixture in fixtures:
        if (side := ledger.cancelled.get(fixture.key)) is not None:
            return tie._replace(winner=pair[side])
    if "playoff" in ledger.out_of_time or len(fixtures) > ledger.programme.best_of + _MAX_REPLAYS:
        won = games_won(tie.results)
        return tie._replace(winner=better_seed if won[0] == won[1] else pair[won.index(max(won))])
    return tie


def progress_in(ties: dict[int, Tie], entrant: int) -> tuple[int, bool]:
    """Return a key that is higher the further an entrant got in the playoff."""
    own = [tie for tie in ties.values() if entrant in tie.sides]
    if not own:
        return -len(ties), False
    # The game for third place ranks its two sides below the finalists, as semi-finalists.
    last = own[-1]
    rounds_from_the_end = 2 if last.number == THIRD_PLACE else last.number.bit_length()
    return 1 - rounds_from_the_end, last.number in (FINAL, THIRD_PLACE) and last.winner == entrant
