"""What players call a shot, and what it is good for."""

from typing import NamedTuple

from crokinole.rules.effects import effects, first_struck, stayed
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import opposing
from crokinole.rules.referee import Referee
from crokinole.rules.rings import disc_value
from crokinole.state import State
from crokinole.steps import ShotOutcome

OPEN_TWENTY = "open 20"
MISS = "miss"


class Named(NamedTuple):
    name: str  # "hit and stick"
    why: str


def named(referee: Referee, before: State, outcome: ShotOutcome) -> Named:
    """The shot goes by what it did."""
    ruling, after = referee.judge(before, outcome), referee.imagine(before, outcome)
    if not ruling.valid:
        return Named(MISS, ruling.reason)
    did, side = effects(before, outcome, ruling, after), before.discs[outcome.disc].side
    targets, first, shot = opposing(before, side), first_struck(outcome), after.discs[outcome.disc]
    gone = [before.discs[disc.id] for disc in did.removed if disc.id in targets]
    takes = f"It takes {sum(referee.value(before, disc) for disc in gone)} off their count"
    lay = outcome.motion.rest[shot.id]
    taken_off = shot.place != lay.place == "board" and disc_value(lay, before.rules, before.board)
    plain_slide = not targets and not did.twenties(side) and referee.weigh(after, side) is not None
    if (taken_off and shot.id not in outcome.motion.left_at) or plain_slide:
        return _for_its_goal(first)
    rivals = any(other != side for other in before.seats.values())
    if did.twenties(side):
        own = any(disc.id == shot.id for disc in did.sunk)
        if first is None:
            return Named(OPEN_TWENTY, "Nothing counts more, and a disc in the bowl cannot be knocked off.")
        if gone:
            return Named("take-out and 20", f"{takes}, and adds a 20 to yours.")
        if own:
            return Named("ricochet 20", "Yours glances into the hole, and a 20 cannot be knocked off.")
        return Named("bump", "It knocks a disc of yours into the hole, and a 20 cannot be knocked off.")
    stays = f"yours stays for {referee.value(after, shot)}" if shot.place == "board" else "yours goes too"
    if len(gone) > 1:
        return Named("double take-out", f"{takes} with one shot, and {stays}.")
    if (first in targets or not targets) and is_hidden(after, shot.id):
        hides = "ends in cover, where it is hard to hit. If they miss, they lose their disc."
        name = "hit and hide" if targets else "hide"
        return Named(name, f"{takes}, and yours {hides}" if gone else f"Yours {hides}")
    if not targets:
        return Named("lay-up", f"It is safer than trying for the hole, and {stays}.")
    does = f"{takes}, and {stays}." if gone else f"It makes the hit that the rules ask for, and {stays}."
    if first not in targets:
        return Named(
            "off a post" if first == "post" else "combination", f"It gets at their disc by a rebound. {does}"
        )
    if not gone:
        return Named("tap", does)
    if shot.place != "board":
        return Named("peel", does + " That leaves them nothing to play off." * rivals)
    if stayed(before, outcome):
        return Named("hit and stick", f"A full hit is the surest. {does}")
    return Named("hit and roll", f"{takes}, and yours rolls on to count {referee.value(after, shot)}.")


def _for_its_goal(first: int | str | None) -> Named:
    name = "lay-up" if first is None else "off a post" if first == "post" else "nudge"
    return Named(name, "It is the surest way to what this game rewards.")
