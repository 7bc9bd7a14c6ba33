"""This module makes fixtures of pairs of entrants: it gives each game a key, a round and a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from crokinole.nights.ledger import Ledger
from crokinole.nights.log import Drawn, Fixture, Stage
from crokinole.nights.packing import pack_rounds
from crokinole.nights.pairings import Pair
from crokinole.nights.programme import MAX_TABLES


def new_fixtures(ledger: Ledger, stage: Stage, pairs: Iterable[Pair], part: int = 0) -> list[Fixture]:
    """Return a fixture for each pair, still without its round and table.

    A pairing that was drawn before, and was then set aside or cancelled, is that same game again. So any
    result that it had still stands.
    """
    spare = list(ledger.set_aside.values())
    if stage in ("pool", "group"):
        spare += [ledger.fixtures[key] for key in ledger.cancelled]
    by_meeting = defaultdict(list)
    for fixture in sorted(spare, key=lambda fixture: fixture.key not in ledger.results):
        by_meeting[fixture.meeting].append(fixture)
    taken, fixtures = {*ledger.fixtures, *ledger.set_aside}, []
    for pair in pairs:
        fixture = Fixture(stage, pair, part=part)
        if earlier := by_meeting[fixture.meeting]:
            fixtures.append(replace(earlier.pop(0), part=part))
            continue
        if stage == "playoff":
            taken |= _keys_of_other_meetings(ledger, fixture)
        while fixture.key in taken:
            fixture = replace(fixture, number=fixture.number + 1)
        taken.add(fixture.key)
        fixtures.append(fixture)
    return fixtures


def _keys_of_other_meetings(ledger: Ledger, fixture: Fixture) -> set[str]:
    """Return the keys that other pairings have ever had, since an undone one may have a saved game."""
    draws = [event for event in ledger.night.every_event() if isinstance(event, Drawn)]
    games = [game for drawn in draws if drawn.stage == fixture.stage for game in drawn.games]
    return {game.key for game in games if game.meeting != fixture.meeting}


def in_new_rounds(ledger: Ledger, fixtures: Sequence[Fixture]) -> tuple[Fixture, ...]:
    """Return the fixtures seated in as few rounds as there can be, after every game that is drawn so far."""
    last = max((fixture.round for fixture in ledger.schedule), default=0)
    return _packed(fixtures, ledger.programme.tables, count(last + 1))


def seated_again(ledger: Ledger, first_round: int) -> tuple[Fixture, ...]:
    """Return the due games of `first_round` and later, seated afresh in as few rounds as there can be."""
    games = [fixture for fixture in ledger.due if fixture.round >= first_round]
    moving = {fixture.key for fixture in games}
    in_use = {fixture.round for fixture in ledger.schedule if fixture.key not in moving}
    free_rounds = (number for number in count(first_round) if number not in in_use)
    return _packed(games, ledger.programme.tables, free_rounds)


def _packed(fixtures: Sequence[Fixture], tables: int, round_numbers: Iterable[int]) -> tuple[Fixture, ...]:
    """Return the fixtures with their tables, in rounds that take their numbers from `round_numbers`."""
    by_sides = defaultdict(list)
    for fixture in fixtures:
        by_sides[fixture.sides].append(fixture)
    rounds = pack_rounds([fixture.sides for fixture in fixtures], tables or None)
    return tuple(
        replace(by_sides[pair].pop(0), round=number, table=table)
        for pairs, number in zip(rounds, round_numbers, strict=False)
        for table, pair in enumerate(pairs, 1)
    )


def in_gaps(ledger: Ledger, fixtures: Sequence[Fixture], first_round: int) -> tuple[Fixture, ...]:
    """Return the fixtures seated round the games that are drawn already, none of which moves.

    A game that was cancelled gets its old place back if it can. Any other takes the first round, from
    `first_round` on, in which a table and both its sides are free.
    """
    rounds, seated = defaultdict(list), dict[str, Fixture]()
    for fixture in ledger.schedule:
        rounds[fixture.round].append(fixture)

    def free_tables(fixture: Fixture, number: int) -> list[int]:
        games = rounds[number]
        if number < first_round or any(side in fixture.sides for game in games for side in game.sides):
            return []
        tables = range(1, (ledger.programme.tables or MAX_TABLES) + 1)
        return sorted(set(tables) - {game.table for game in games})

    def seat(fixture: Fixture) -> None:
        rounds[fixture.round].append(fixture)
        seated[fixture.key] = fixture

    for fixture in fixtures:
        if fixture.key in ledger.cancelled and fixture.table in free_tables(fixture, fixture.round):
            seat(fixture)
    for fixture in fixtures:
        if fixture.key not in seated:
            number = next(number for number in count(first_round) if free_tables(fixture, number))
            seat(replace(fixture, round=number, table=free_tables(fixture, number)[0]))
    return tuple(seated.values())


def after_their_games(ledger: Ledger, fixture: Fixture) -> Fixture:
    """Return a playoff game or a shoot-out, seated after the earlier stages and its sides' other games."""
    before = [
        game.round
        for game in ledger.schedule
        if game.stage != fixture.stage or set(game.sides) & set(fixture.sides)
    ]
    return in_gaps(ledger, [fixture], max(before, default=0) + 1)[0]
