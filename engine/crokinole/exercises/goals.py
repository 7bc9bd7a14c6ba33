"""Whether a shot did what a setup's goal asks."""

from collections.abc import Iterator

from crokinole.exercises.setup import Goal
from crokinole.play.record import Entry
from crokinole.rules.effects import first_struck, stayed
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import involved, opposing
from crokinole.rules.rings import TWENTY, disc_value
from crokinole.state import State
from crokinole.steps import ShotOutcome


def met(goal: Goal, before: State, entry: Entry) -> str:
    """Nothing if the shot met the goal, and otherwise the first thing missing, in a player's words."""
    outcome, ruling = entry.outcome, entry.ruling
    if not (isinstance(outcome, ShotOutcome) and ruling):
        return "No shot was taken."
    if ruling.valid != goal.valid:
        return "That shot was valid, and this one should be a foul." if ruling.valid else ruling.reason
    lacks = (*_on_the_way(goal, before, outcome), *_at_rest(goal, before, entry, outcome.disc))
    return lacks[0][0].upper() + lacks[0][1:] if lacks else ""


def _on_the_way(goal: Goal, before: State, outcome: ShotOutcome) -> Iterator[str]:
    shot = outcome.disc
    if goal.first is not None and first_struck(outcome) != goal.first:
        first = "a post" if isinstance(goal.first, str) else _named(goal.first, before, shot)
        yield f"your shot must strike {first} first."
    if goal.shot_stays and not stayed(before, outcome):
        yield "the disc you shot must stay where it strikes."
    for disc in sorted(involved(outcome).intersection(goal.untouched)):
        yield f"{_named(disc, before, shot)} must not be touched."


def _at_rest(goal: Goal, before: State, entry: Entry, shot: int) -> Iterator[str]:
    after, side = entry.state, before.discs[shot].side
    sunk = entry.effects(before).twenties(side)
    if sunk < goal.twenties:
        yield "no disc of yours dropped for a 20." if not sunk else f"you sank {sunk} of {goal.twenties} 20s."
    for place, discs, words in (
        ("bowl", goal.bowl, "drop for a 20"),
        ("gutter", goal.gutter, "end in the gutter"),
        ("board", goal.board, "stay on the board"),
    ):
        for disc in discs:
            if after.discs[disc].place != place:
                yield f"{_named(disc, before, shot)} must {words}."
    left = [after.discs[disc] for disc in opposing(before, side) if after.discs[disc].place != "gutter"]
    if goal.opposing_left is not None and len(left) > goal.opposing_left:
        if any(disc.place == "bowl" for disc in left):
            yield "you sank an opposing disc: that is a 20 for them."
        still = "an opposing disc is" if len(left) == 1 else f"{len(left)} opposing discs are"
        yield f"{still} still on the board" + (
            f"; leave at most {goal.opposing_left}." if goal.opposing_left else "."
        )
    value = disc_value(after.discs[shot], after.rules, after.board)
    if value < goal.shot_value:
        ended = f"counts {value}" if value else "went out of play"
        least = f"{goal.shot_value}{' or more' * (goal.shot_value < TWENTY)}"
        yield f"the disc you shot {ended}; it must count {least}."
    if goal.shot_hidden and not is_hidden(after, shot):
        yield "the disc you shot must end hidden behind the posts."
    tally = [0] * after.sides
    for it in after.discs:
        tally[it.side] += disc_value(it, after.rules, after.board)
    own, best = tally.pop(side), max(tally, default=0)
    if goal.lead is not None and own - best < goal.lead:
        need = f"lead by {goal.lead}" if goal.lead > 0 else f"trail by at most {-goal.lead}"
        yield f"you count {own} to their {best}, and must {need if goal.lead else 'draw level'}."


def _named(number: int, before: State, shot: int) -> str:
    """A disc as the shooter would point it out: whose it is, and where it lay if there are several."""
    if number == shot:
        return "the disc you shot"
    disc, side = before.discs[number], before.discs[shot].side
    alike = [
        it for it in before.discs_at("board") if (it.side == side) == (disc.side == side) and it.id != shot
    ]
    name = "your own disc" if disc.side == side else "the opposing disc"
    value = disc_value(disc, before.rules, before.board)
    if len(alike) == 1 or disc.place != "board":
        # The shot disc is the shooter's own too.
        return f"{name} that was on the board" if disc.side == side and disc.place == "board" else name
    if sum(disc_value(it, before.rules, before.board) == value for it in alike) == 1:
        return f"{name} in the {value}"
    return "another of your discs" if disc.side == side else "another opposing disc"
