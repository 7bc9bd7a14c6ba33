"""This module says whether a shot met a setup's goal, and if not, what was missing."""

from collections.abc import Iterator
from typing import NamedTuple

from crokinole.exercises.setup import Goal
from crokinole.messages import msg, plural
from crokinole.play.record import Entry
from crokinole.rules.effects import first_struck, stayed_near_target
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import involved, opposing, shooting_side
from crokinole.rules.rings import disc_value, ring_of
from crokinole.state import State
from crokinole.steps import ShotOutcome


class _DiscName(NamedTuple):
    """A `_DiscName` is what the shooter would call one disc, in each form that a sentence may need."""

    as_subject: str
    as_object: str


def goal_shortfall(goal: Goal, before: State, entry: Entry) -> str:
    """Return a sentence on the first part of `goal` that a shot failed, or "" if the shot met all of it."""
    outcome, ruling = entry.outcome, entry.ruling
    if not (isinstance(outcome, ShotOutcome) and ruling):
        return msg("No shot was taken.")
    if goal.shoots not in (None, outcome.disc):
        if before.discs[goal.shoots or 0].place == "board":
            return msg("Choose the disc that is on the board, and shoot that one.")
        return msg("Choose another disc to shoot.")
    if ruling.valid != goal.valid:
        return msg("That shot was valid, and this one should be a foul.") if ruling.valid else ruling.reason
    shot_disc, after = outcome.disc, entry.state
    side = shooting_side(before, outcome.seat, shot_disc)
    shortfalls = (
        *_contact_shortfalls(goal, before, outcome),
        *_twenty_shortfalls(goal, entry.effects(before).twenties(side)),
        *_place_shortfalls(goal, before, after, shot_disc),
        *_take_out_shortfalls(goal, before, after, side),
        *_shot_disc_shortfalls(goal, after, shot_disc),
        *_lead_shortfalls(goal, after, side),
    )
    return shortfalls[0] if shortfalls else ""


def points_shortfall(goal: Goal, before: State, end: State) -> str:
    """Return a sentence if the shooter's side earned too few points from `before` to `end`, or else ""."""
    side = before.seats[before.turn]
    earned = end.score[side] - before.score[side]
    if goal.points is None or earned >= goal.points:
        return ""
    return plural(
        "You earned {count} point, and need {least}.",
        "You earned {count} points, and need {least}.",
        earned,
        least=goal.points,
    )


def _contact_shortfalls(goal: Goal, before: State, outcome: ShotOutcome) -> Iterator[str]:
    """Yield a sentence for each failed part of the goal that is about what the shot touched."""
    if goal.first is not None and first_struck(outcome) != goal.first:
        if isinstance(goal.first, str):
            yield msg("Your shot must strike a post first.")
        else:
            name = _disc_name(goal.first, before, outcome.disc).as_object
            yield msg("Your shot must strike {disc} first.", disc=name)
    if goal.shot_stays and not stayed_near_target(before, outcome):
        yield msg("The disc you shot must stay where it strikes.")
    for disc in sorted(involved(outcome).intersection(goal.untouched)):
        yield msg("{disc} must not be touched.", disc=_disc_name(disc, before, outcome.disc).as_subject)


def _twenty_shortfalls(goal: Goal, sunk: int) -> Iterator[str]:
    """Yield a sentence if the number of 20s that the shot has `sunk` is less than the goal asks for."""
    if sunk >= goal.twenties:
        return
    if sunk:
        yield plural(
            "You sank {sunk} of {count} 20.", "You sank {sunk} of {count} 20s.", goal.twenties, sunk=sunk
        )
    else:
        yield msg("No disc of yours dropped for a 20.")


def _place_shortfalls(goal: Goal, before: State, after: State, shot_disc: int) -> Iterator[str]:
    """Yield a sentence for each disc that did not end in the place that the goal gives it."""

    def names_of_discs_not_in(place: str, discs: tuple[int, ...]) -> list[str]:
        misplaced = [disc for disc in discs if after.discs[disc].place != place]
        return [_disc_name(disc, before, shot_disc).as_subject for disc in misplaced]

    for name in names_of_discs_not_in("bowl", goal.bowl):
        yield msg("{disc} must drop for a 20.", disc=name)
    for name in names_of_discs_not_in("gutter", goal.gutter):
        yield msg("{disc} must end in the gutter.", disc=name)
    for name in names_of_discs_not_in("board", goal.board):
        yield msg("{disc} must stay on the board.", disc=name)


def _take_out_shortfalls(goal: Goal, before: State, after: State, side: int) -> Iterator[str]:
    """Yield a sentence if the shot left more opposing discs out of the gutter than the goal allows."""
    left = [after.discs[disc] for disc in opposing(before, side) if after.discs[disc].place != "gutter"]
    if goal.opposing_left is None or len(left) <= goal.opposing_left:
        return
    if any(disc.place == "bowl" for disc in left):
        yield msg("You sank an opposing disc: that is a 20 for them.")
    elif goal.opposing_left:
        yield plural(
            "An opposing disc is still on the board; leave at most {most}.",
            "{count} opposing discs are still on the board; leave at most {most}.",
            len(left),
            most=goal.opposing_left,
        )
    else:
        yield plural(
            "An opposing disc is still on the board.",
            "{count} opposing discs are still on the board.",
            len(left),
        )


def _shot_disc_shortfalls(goal: Goal, after: State, shot_disc: int) -> Iterator[str]:
    """Yield a sentence if the shot disc counts too little, and one if it should be hidden and is not."""
    disc, rules = after.discs[shot_disc], after.rules
    if (value := disc_value(disc, rules, after.board)) < goal.shot_value:
        in_play = ring_of(disc, rules, after.board) is not None
        yield _too_low_sentence(value if in_play else None, goal.shot_value, max(rules.ring_values))
    if goal.shot_hidden and not is_hidden(after, shot_disc):
        yield msg("The disc you shot must end hidden behind the posts.")


def _too_low_sentence(value: int | None, least: int, most: int) -> str:
    """Return the sentence that tells a player their disc is worth `value`, below the `least` required.

    `value` is None for a disc that is out of play, and `most` is the most that any disc counts.
    """
    if least == most and value is not None:
        return msg("The disc you shot counts {value}; it must count {least}.", value=value, least=least)
    if least == most:
        return msg("The disc you shot went out of play; it must count {least}.", least=least)
    if value is not None:
        return msg(
            "The disc you shot counts {value}; it must count {least} or more.", value=value, least=least
        )
    return msg("The disc you shot went out of play; it must count {least} or more.", least=least)


def _lead_shortfalls(goal: Goal, after: State, side: int) -> Iterator[str]:
    """Yield a sentence if the tally of `side` leads the best other tally by less than the goal asks for."""
    if goal.lead is None:
        return
    tally = [
        sum(disc_value(disc, after.rules, after.board) for disc in after.discs if disc.side == counted)
        for counted in range(after.sides)
    ]
    own = tally.pop(side)
    theirs = max(tally, default=0)
    if own - theirs >= goal.lead:
        return
    counts = {"own": own, "theirs": theirs}
    if goal.lead > 0:
        yield msg("You count {own} to their {theirs}, and must lead by {gap}.", gap=goal.lead, **counts)
    elif goal.lead < 0:
        yield msg(
            "You count {own} to their {theirs}, and must trail by at most {gap}.", gap=-goal.lead, **counts
        )
    else:
        yield msg("You count {own} to their {theirs}, and must draw level.", **counts)


def _disc_name(number: int, before: State, shot_disc: int) -> _DiscName:
    """Return what the shooter would call a disc: whose it is, and its ring if that tells it from others."""
    if number == shot_disc:
        return _DiscName(msg("The disc you shot"), msg("the disc you shot"))
    disc, side = before.discs[number], shooting_side(before, before.turn, shot_disc)
    if disc.neutral:
        if len(before.discs_at("board", disc.side)) > 1:
            return _DiscName(msg("Another neutral disc"), msg("another neutral disc"))
        return _DiscName(msg("The neutral disc"), msg("the neutral disc"))
    is_own, value = disc.side == side, disc_value(disc, before.rules, before.board)
    values_of_alike = [
        disc_value(other, before.rules, before.board)
        for other in before.discs_at("board")
        if (other.side == side) == is_own and other.id != shot_disc and not other.neutral
    ]
    if disc.place != "board" or len(values_of_alike) == 1:
        if not is_own:
            return _DiscName(msg("The opposing disc"), msg("the opposing disc"))
        if disc.place != "board":
            return _DiscName(msg("Your own disc"), msg("your own disc"))
        # "Your own disc" alone could be taken for the shot disc.
        return _DiscName(
            msg("Your own disc that was on the board"), msg("your own disc that was on the board")
        )
    if values_of_alike.count(value) > 1:
        if is_own:
            return _DiscName(msg("Another of your discs"), msg("another of your discs"))
        return _DiscName(msg("Another opposing disc"), msg("another opposing disc"))
    if is_own:
        return _DiscName(
            msg("Your own disc in the {value}", value=value), msg("your own disc in the {value}", value=value)
        )
    return _DiscName(
        msg("The opposing disc in the {value}", value=value),
        msg("the opposing disc in the {value}", value=value),
    )
