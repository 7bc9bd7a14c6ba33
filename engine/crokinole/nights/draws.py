"""This module makes a club night's draws: each stage's games, when the results so far call for them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import ceil

from msgspec.structs import replace

from crokinole.nights.evening import Evening
from crokinole.nights.log import FINAL, Drawn, Stage, Withdrawn
from crokinole.nights.pairings import Pair, crossed_seeds, cut_into_groups, round_robin_pairs
from crokinole.nights.seating import after_their_games, in_gaps, in_new_rounds, new_fixtures
from crokinole.nights.standings import swiss_draws_to_come
from crokinole.nights.swiss import pair_swiss

# For a draw that is made again, by its stage and part: who is to be in it, though some may have left since.
Lineups = Mapping[tuple[Stage, int], Collection[int]]


def opening_draw(evening: Evening, pools: Sequence[Sequence[int]]) -> Drawn:
    """Return the night's first draw, for these `pools`, in each of which the strongest is listed first."""
    programme = evening.programme
    if programme.pairing == "round-robin":
        pairs = round_robin_pairs(pools, programme.games)
        return Drawn("pool", in_new_rounds(evening, new_fixtures(evening, "pool", pairs)))
    # With no results to go by, the upper half meets the lower.
    pairs = [
        pair for pool in pools for pair in zip(pool[: len(pool) // 2], pool[len(pool) // 2 :], strict=False)
    ]
    pairs = [(other, one) if index % 2 else (one, other) for index, (one, other) in enumerate(pairs)]
    return Drawn("pool", in_new_rounds(evening, new_fixtures(evening, "pool", pairs)))


def next_draw(evening: Evening, lineups: Lineups) -> Drawn | Withdrawn | None:
    """Return the next draw that the night calls for, or None if it must wait for a result or is over.

    A shoot-out or a playoff game that a correction has made needless is withdrawn first.
    """
    if evening.stage == "playoff":
        return _next_playoff_draw(evening)
    due = evening.due
    shoot_outs = {frozenset(fixture.sides): fixture.key for fixture in due if fixture.stage == "shoot-out"}
    if len(shoot_outs) < len(due):
        return _withdrawal(evening, shoot_outs.values())
    if swiss := _next_swiss_draw(evening, lineups):
        return _withdrawal(evening, shoot_outs.values()) or swiss
    needed = [] if evening.stage in evening.without_shoot_outs else evening.stages[-1].shoot_outs_needed
    # When time is short, or the next stage has been drawn once already, no other shoot-out may hold it up.
    if evening.stage in evening.out_of_time or (_stage_to_come(evening), 0) in lineups:
        needed = [pair for pair in needed if _decides_something(evening, pair, lineups)]
    needless = [key for pair, key in shoot_outs.items() if pair not in map(frozenset, needed)]
    if withdrawal := _withdrawal(evening, needless):
        return withdrawal
    for pair in needed:
        if frozenset(pair) not in shoot_outs:
            part = int(evening.stage == "group")
            (fixture,) = new_fixtures(evening, "shoot-out", [pair], part)
            return Drawn("shoot-out", (after_their_games(evening, fixture),), part=part)
    return None if due or not evening.played else _next_stage(evening, lineups)


def _stage_to_come(evening: Evening) -> Stage:
    """Return the stage that would follow the first or the second, whether or not the night has a playoff."""
    return "group" if evening.programme.regroup and evening.stage == "pool" else "playoff"


def _decides_something(evening: Evening, pair: Pair, lineups: Lineups) -> bool:
    """Return whether a shoot-out may bear on the next stage's draw or, if there is none, on the winner."""
    stage, programme, standings = _stage_to_come(evening), evening.programme, evening.standings
    one = next(row for row in standings if row.entrant == pair[0])
    level = {
        row.entrant for row in standings if (row.pool, row.points_a_game) == (one.pool, one.points_a_game)
    }
    order = [row.entrant for row in standings if row.entrant in lineups.get((stage, 0), evening.present)]
    if stage == "group":
        return sum(not level.isdisjoint(group) for group in cut_into_groups(order, programme.regroup)) > 1
    return not level.isdisjoint(order[: programme.playoff] or [standings[0].entrant])


def _withdrawal(evening: Evening, keys: Collection[str]) -> Withdrawn | None:
    """Return the withdrawal of the draws that are of these single games, or None if there are no `keys`."""
    numbers = [
        number
        for number, (drawn, _) in evening.draws.items()
        if len(drawn.games) == 1 and drawn.games[0].key in keys
    ]
    return Withdrawn(tuple(numbers)) if numbers else None


def _next_swiss_draw(evening: Evening, lineups: Lineups) -> Drawn | None:
    """Return the next Swiss pairing of every pool by its standings, or None if there is to be no more."""
    part = evening.swiss_draws
    lineup = lineups.get(("pool", part), evening.present)
    games = [fixture for fixture in evening.schedule if fixture.stage == "pool"]
    met = Counter(frozenset(fixture.sides) for fixture in games)
    played = Counter(side for fixture in games for side in fixture.sides)
    # A latecomer has sat out as surely as somebody who had a bye.
    missed = {entrant: part - played[entrant] for entrant in lineup}
    pairs = list[Pair]()
    for table in evening.stages[0].by_pool:
        to_come = swiss_draws_to_come(evening, [row.entrant for row in table])
        scores = {row.entrant: float(row.points_a_game) for row in table if row.entrant in lineup}
        if to_come and len(scores) > 1:
            ranked = sorted(scores, key=scores.__getitem__, reverse=True)
            pairs += pair_swiss(ranked, scores, met, missed, to_come - 1)[0]
    if not pairs:
        return None
    fixtures = new_fixtures(evening, "pool", _with_fair_starts(evening, "pool", pairs), part)
    return Drawn("pool", in_new_rounds(evening, fixtures), part=part)


def _with_fair_starts(evening: Evening, stage: Stage, pairs: Sequence[Pair]) -> list[Pair]:
    """Return the pairs, each turned so that whoever has started less often in the stage starts."""
    surplus = Counter[int]()  # games started, less games not started
    for fixture in evening.schedule:
        if fixture.stage == stage:
            surplus[fixture.sides[0]] += 1
            surplus[fixture.sides[1]] -= 1
    turned = []
    for pair in pairs:
        starter, other = sorted(pair, key=surplus.__getitem__)
        surplus[starter] += 1
        surplus[other] -= 1
        turned.append((starter, other))
    return turned


def _next_stage(evening: Evening, lineups: Lineups) -> Drawn | None:
    """Return the second stage's groups and games or the playoff's seeds, or None if the night is over."""
    programme, stage = evening.programme, _stage_to_come(evening)
    lineup = lineups.get((stage, 0), evening.present)
    order = [row.entrant for row in evening.standings if row.entrant in lineup]
    if len(order) < 2:
        return None
    if stage == "group":
        groups = cut_into_groups(order, programme.regroup)
        games = in_new_rounds(evening, new_fixtures(evening, "group", round_robin_pairs(groups)))
        return Drawn("group", games, tuple(map(tuple, groups)))
    if not programme.playoff:
        return None
    seeds = order[: max(size for size in (2, 4, 8) if size <= min(programme.playoff, len(order)))]
    if evening.stage == "pool":
        seeds = crossed_seeds(seeds, evening.pool_of)
    return Drawn("playoff", groups=(tuple(seeds),))


def _next_playoff_draw(evening: Evening) -> Drawn | Withdrawn | None:
    """Return the next game of the first undecided tie that has none due, or None if there is no such tie."""
    due = {fixture.key for fixture in evening.due}
    for number, tie in evening.ties.items():
        waiting = [fixture.key for fixture in tie.fixtures if fixture.key in due]
        if tie.played_out and waiting and len(tie.fixtures) > len(waiting):
            return _withdrawal(evening, waiting)
        one, other = tie.sides
        # A later tie that was kept through a correction has taken one of these two already.
        is_passed = number > FINAL and evening.ties[number // 2].fixtures
        if one is None or other is None or tie.winner is not None or waiting or is_passed:
            continue
        (fixture,) = new_fixtures(evening, "playoff", [(one, other)], number)
        if fixture.key not in evening.set_aside:
            fixture = replace(fixture, starter=1 if len(tie.fixtures) % 2 else 0)
        return Drawn("playoff", (after_their_games(evening, fixture),), part=number)
    return None


def draw_for_newcomer(evening: Evening, entrant: int) -> Drawn | None:
    """Return the games of somebody who has just joined or come back, or None if there are none to add.

    No game that is drawn already moves.
    """
    stage = evening.stage
    if stage == "playoff" or stage in evening.out_of_time:
        return None
    groups = evening.groups(stage)
    is_placed = any(entrant in group for group in groups)
    if not is_placed:
        groups[-1].append(entrant)
    rivals = next(group for group in groups if entrant in group)
    rivals = [rival for rival in rivals if rival != entrant and rival not in evening.left]
    if stage == "pool" and evening.programme.pairing == "swiss":
        return _game_with_somebody_idle(evening, entrant, rivals)
    pairs = [(entrant, rival) for rival in _opponents_owed(evening, entrant, rivals)]
    fixtures = new_fixtures(evening, stage, _with_fair_starts(evening, stage, pairs))
    games = [fixture for fixture in evening.schedule if fixture.stage != "shoot-out"]
    first_round = next(
        (game.round for game in games if game.key not in evening.results), games[-1].round + 1 if games else 1
    )
    seated = in_gaps(evening, fixtures, first_round)
    return (
        Drawn(stage, seated, () if is_placed else tuple(map(tuple, groups)))
        if seated or not is_placed
        else None
    )


def _opponents_owed(evening: Evening, entrant: int, rivals: list[int]) -> list[int]:
    """Return whom an entrant has yet to be drawn against, to have as many round-robin games as the others.

    If only some meet, those with the fewest games are taken first.
    """
    games = [fixture.sides for fixture in evening.schedule if fixture.stage == evening.stage]
    load = Counter(side for sides in games for side in sides)
    met = Counter(side for sides in games if entrant in sides for side in sides)
    wanted = evening.programme.games if evening.stage == "pool" else 0
    if not wanted:
        return [rival for rival in rivals if not met[rival]]
    most_meetings = ceil(wanted / max(len(rivals), 1))
    owed: list[int] = []
    while load[entrant] + len(owed) < wanted and (
        free := [one for one in rivals if met[one] < most_meetings]
    ):
        owed.append(rival := min(free, key=lambda one: (met[one], load[one])))
        met[rival] += 1
    return owed


def draw_after_leaving(evening: Evening, entrant: int) -> Drawn | None:
    """Return a Swiss game for whoever was to meet a leaver, against somebody who has a bye, or else None."""
    if evening.programme.pairing != "swiss" or evening.stage != "pool" or "pool" in evening.out_of_time:
        return None
    for key in evening.cancelled:
        fixture = evening.fixtures[key]
        if entrant in fixture.sides and (fixture.stage, fixture.part) == ("pool", evening.swiss_draws - 1):
            opponent = sum(fixture.sides) - entrant
            pool = evening.groups("pool")[evening.pool_of[opponent]]
            rivals = [rival for rival in pool if rival != opponent and rival not in evening.left]
            if opponent not in evening.left:
                return _game_with_somebody_idle(evening, opponent, rivals)
    return None


def _game_with_somebody_idle(evening: Evening, entrant: int, rivals: list[int]) -> Drawn | None:
    """Return a game in the present Swiss draw with a rival who has none in it either, or None.

    The rival is one whom the entrant has not met.
    """
    part = evening.swiss_draws - 1
    games = [fixture for fixture in evening.schedule if fixture.stage == "pool"]
    in_this_draw = [fixture for fixture in games if fixture.part == part]
    busy = {side for fixture in in_this_draw for side in fixture.sides}
    met = {side for fixture in games if entrant in fixture.sides for side in fixture.sides}
    idle = [rival for rival in rivals if rival not in busy | met]
    if entrant in busy or not idle:
        return None
    fixtures = new_fixtures(evening, "pool", _with_fair_starts(evening, "pool", [(entrant, idle[0])]), part)
    after_the_last = max((fixture.round for fixture in games), default=0) + 1
    first_round = min((game.round for game in in_this_draw if game.key not in evening.results), default=None)
    return Drawn("pool", in_gaps(evening, fixtures, first_round or after_the_last), part=part)
