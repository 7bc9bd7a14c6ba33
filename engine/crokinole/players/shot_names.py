"""This module says what players call a shot, and what the shot is good for."""

import math
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from crokinole.discs import Disc
from crokinole.look import Marker
from crokinole.messages import join_text, msg
from crokinole.players.counting import adds_up_discs
from crokinole.rules.effects import first_struck, shot_effects, stayed_near_target
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import involved, opposing, shooting_side
from crokinole.rules.placement import disc_centred_at
from crokinole.rules.referee import Referee
from crokinole.rules.rings import HOLE, ring_of
from crokinole.state import State
from crokinole.steps import ShotOutcome

OPEN_TWENTY: Final = "open-twenty"
MISS: Final = "miss"


class ShotName(NamedTuple):
    """A `ShotName` is what players call one kind of shot."""

    in_sentence: str
    title: str


SHOT_NAMES: Final[Mapping[str, ShotName]] = {
    MISS: ShotName(msg("miss"), msg("Miss")),
    OPEN_TWENTY: ShotName(msg("open 20"), msg("Open 20")),
    "take-out-and-twenty": ShotName(msg("take-out and 20"), msg("Take-out and 20")),
    "ricochet-twenty": ShotName(msg("ricochet 20"), msg("Ricochet 20")),
    "bump": ShotName(msg("bump"), msg("Bump")),
    "double-take-out": ShotName(msg("double take-out"), msg("Double take-out")),
    "hide": ShotName(msg("hide"), msg("Hide")),
    "hit-and-hide": ShotName(msg("hit and hide"), msg("Hit and hide")),
    "lay-up": ShotName(msg("lay-up"), msg("Lay-up")),
    "off-a-post": ShotName(msg("off a post"), msg("Off a post")),
    "combination": ShotName(msg("combination"), msg("Combination")),
    "tap": ShotName(msg("tap"), msg("Tap")),
    "peel": ShotName(msg("peel"), msg("Peel")),
    "hit-and-stick": ShotName(msg("hit and stick"), msg("Hit and stick")),
    "hit-and-roll": ShotName(msg("hit and roll"), msg("Hit and roll")),
    "nudge": ShotName(msg("nudge"), msg("Nudge")),
}


class ShotDescription(NamedTuple):
    """A `ShotDescription` is the kind of a shot, with the coach's reason for playing it."""

    kind: str  # a key of SHOT_NAMES
    why: str


class _Result(NamedTuple):
    """A `_Result` holds the facts about a valid shot that the coach's reasons mention."""

    removed: int  # how many opposing discs it took out
    taken: int  # what those discs counted
    value: int | None  # what the shot disc counts; None if it is no longer on the board


def describe_shot(referee: Referee, before: State, outcome: ShotOutcome) -> ShotDescription:
    """Return the kind of a shot and what it is good for, going by what the shot did."""
    description = _describe_by_disc_values(referee, before, outcome)
    side = before.seats[outcome.seat]
    # The usual reasons give each disc's own value, which means nothing where the count is not their sum.
    if (
        description.kind != MISS
        and referee.weigh(before, side) is None
        and not adds_up_discs(referee, before, side)
    ):
        return description._replace(why=_what_it_does(referee, before, outcome))
    return description


def _describe_by_disc_values(referee: Referee, before: State, outcome: ShotOutcome) -> ShotDescription:
    """Return the kind of a shot and what it is good for, if the tally is the sum of the discs' values."""
    ruling, after = referee.judge(before, outcome), referee.apply_unchecked(before, outcome)
    if not ruling.valid:
        return ShotDescription(MISS, ruling.reason)
    effects, shot_disc = shot_effects(before, outcome, ruling, after), after.discs[outcome.disc]
    side = shooting_side(before, outcome.seat, outcome.disc)
    targets, first, sank_twenty = opposing(before, side), first_struck(outcome), effects.twenties(side)
    is_plain_slide = not targets and not sank_twenty and referee.weigh(after, side) is not None
    went_for_neutral = isinstance(first, int) and before.discs[first].neutral and not sank_twenty
    if (
        is_plain_slide
        or (went_for_neutral and involved(outcome).isdisjoint(targets))
        or _was_lifted_by_rules(before, outcome, after)
    ):
        return ShotDescription(_kind_for_own_goal(first), _what_it_does(referee, before, outcome))
    removed = [before.discs[disc.id] for disc in effects.removed if disc.id in targets]
    result = _Result(
        removed=len(removed),
        taken=sum(referee.value(before, disc) for disc in removed),
        value=referee.value(after, shot_disc) if shot_disc.place == "board" else None,
    )
    if sank_twenty:
        sank_shot_disc = any(disc.id == shot_disc.id for disc in effects.sunk)
        return _describe_twenty(result, first is not None, sank_shot_disc, before.rules.ring_values)
    if result.removed > 1:
        return _describe_double(result)
    if (first in targets or not targets) and is_hidden(after, shot_disc.id):
        return _describe_hide(result, bool(targets))
    if not targets:
        is_hole_worth_trying = _is_hole_worth_trying(referee, before, outcome)
        if not (is_hole_worth_trying or result.value):
            return ShotDescription("lay-up", _what_it_does(referee, before, outcome))
        return _describe_lay_up(result, is_hole_worth_trying)
    if first not in targets:
        why = join_text(" ", [msg("It gets at their disc by a rebound."), _hit_sentence(result)])
        return ShotDescription("off-a-post" if first == "post" else "combination", why)
    has_rivals = any(other != side for other in before.seats.values())
    return _describe_direct_hit(result, stayed_near_target(before, outcome), has_rivals)


def _was_lifted_by_rules(before: State, outcome: ShotOutcome, after: State) -> bool:
    """Return whether the shot disc stopped where it would count, and the rules then took it off the board."""
    at_rest = outcome.motion.rest[outcome.disc]
    return (
        at_rest.place == "board"
        and after.discs[outcome.disc].place != "board"
        and ring_of(at_rest, before.rules, before.board) is not None
        and outcome.disc not in outcome.motion.left_at
    )


def _kind_for_own_goal(first: int | str | None) -> str:
    """Return the kind of a shot at a variant's special objective, by what its disc struck `first`."""
    if first is None:
        return "lay-up"
    return "off-a-post" if first == "post" else "nudge"


def _what_it_does(referee: Referee, before: State, outcome: ShotOutcome) -> str:
    """Return sentences on what a shot does to the discs, which hold however the game counts them."""
    after, rest = referee.apply_unchecked(before, outcome), outcome.motion.rest
    # A marker around a disc only labels that disc, so it is no place to reach.
    spots = [marker for marker in referee.markers(before) if not disc_centred_at(marker.at, before)]
    struck = [before.discs[disc] for disc in sorted(involved(outcome)) if disc != outcome.disc]
    neutral = [disc for disc in struck if disc.neutral]
    gap_after = min((_gap(rest[disc.id], spots, before) for disc in neutral), default=math.inf)
    targets = opposing(before, shooting_side(before, outcome.seat, outcome.disc))
    if gap_after <= 0:
        sentence = msg("It pushes a neutral disc onto a marked spot.")
    elif any(_gap(rest[disc.id], spots, before) < _gap(disc, spots, before) for disc in neutral):
        sentence = msg("It pushes a neutral disc nearer to a marked spot.")
    elif neutral:
        sentence = msg("It hits a neutral disc.")
    elif _gap(rest[outcome.disc], spots, before) <= 0:
        sentence = msg("Yours stops on a marked spot.")
    elif rest[outcome.disc].place == "hole":
        sentence = msg("Yours drops into the hole.")
    elif any(disc.id in targets and rest[disc.id].place == "gutter" for disc in struck):
        sentence = msg("It knocks an opposing disc off the board.")
    elif any(disc.id in targets for disc in struck):
        sentence = msg("It hits an opposing disc.")
    elif struck:
        sentence = msg("It moves a disc of yours.")
    elif rest[outcome.disc].place == "board":
        sentence = msg("Yours stops on the board, and hits no disc.")
    else:
        sentence = msg("Yours leaves the board, and hits no disc.")
    comes_back = after.round == before.round and after.discs[outcome.disc].place == "hand"
    return join_text(" ", [sentence, msg("You get your disc back.") if comes_back else ""])


def _gap(disc: Disc, markers: Sequence[Marker], state: State) -> float:
    """Return how far the middle of `disc` is outside the nearest marker. Off the board, that is infinite."""
    gaps = (math.dist((disc.x, disc.y), one.at) - (one.radius or state.board.disc_radius) for one in markers)
    return min(gaps, default=math.inf) if disc.place == "board" else math.inf


def _describe_twenty(
    result: _Result, struck_something: bool, sank_shot_disc: bool, values: tuple[int, ...]
) -> ShotDescription:
    """Describe a shot that earned its side a 20, where the rings have these `values`."""
    if not struck_something:
        if values[HOLE] == max(values):
            why = msg("Nothing counts more, and a disc in the bowl cannot be knocked off.")
        else:
            why = msg("A disc in the bowl cannot be knocked off.")
        return ShotDescription(OPEN_TWENTY, why)
    if result.removed:
        why = msg("It takes {taken} off their count, and adds a 20 to yours.", taken=result.taken)
        return ShotDescription("take-out-and-twenty", why)
    if sank_shot_disc:
        why = msg("Yours glances into the hole, and a 20 cannot be knocked off.")
        return ShotDescription("ricochet-twenty", why)
    why = msg("It knocks a disc of yours into the hole, and a 20 cannot be knocked off.")
    return ShotDescription("bump", why)


def _describe_double(result: _Result) -> ShotDescription:
    """Describe a shot that took out more than one opposing disc."""
    if result.value is None:
        why = msg("It takes {taken} off their count with one shot, and yours goes too.", taken=result.taken)
    else:
        why = msg(
            "It takes {taken} off their count with one shot, and yours stays for {value}.",
            taken=result.taken,
            value=result.value,
        )
    return ShotDescription("double-take-out", why)


def _describe_hide(result: _Result, had_to_hit: bool) -> ShotDescription:
    """Describe a shot whose disc ended hidden from the opponents."""
    if result.removed:
        hides = msg(
            "It takes {taken} off their count, and yours ends in cover, where it is hard to hit.",
            taken=result.taken,
        )
    else:
        hides = msg("Yours ends in cover, where it is hard to hit.")
    why = join_text(" ", [hides, msg("If they miss, they lose their disc.")])
    return ShotDescription("hit-and-hide" if had_to_hit else "hide", why)


def _is_hole_worth_trying(referee: Referee, before: State, outcome: ShotOutcome) -> bool:
    """Return whether the shot disc could drop, and would count more in the bowl than where it stopped."""
    disc = outcome.motion.rest[outcome.disc]
    in_bowl, at_rest = (referee.value(before, placed) for placed in (disc.moved_to("bowl"), disc))
    return before.board.fits_hole(disc.radius_on(before.board)) and in_bowl > at_rest


def _describe_lay_up(result: _Result, is_hole_worth_trying: bool) -> ShotDescription:
    """Describe a shot that had no opposing disc to hit, and did not drop into the hole."""
    if not is_hole_worth_trying:
        why = msg("Yours stays for {value}.", value=result.value)
    elif result.value is None:
        why = msg("It is safer than trying for the hole, and yours goes too.")
    else:
        why = msg("It is safer than trying for the hole, and yours stays for {value}.", value=result.value)
    return ShotDescription("lay-up", why)


def _describe_direct_hit(result: _Result, stuck: bool, has_rivals: bool) -> ShotDescription:
    """Describe a shot that struck an opposing disc first. A disc that `stuck` stopped near the impact."""
    hit = _hit_sentence(result)
    if not result.removed:
        return ShotDescription("tap", hit)
    if result.value is None:
        benefit = msg("That leaves them nothing to play off.") if has_rivals else ""
        return ShotDescription("peel", join_text(" ", [hit, benefit]))
    if stuck:
        return ShotDescription("hit-and-stick", join_text(" ", [msg("A full hit is the surest."), hit]))
    why = msg(
        "It takes {taken} off their count, and yours rolls on to count {value}.",
        taken=result.taken,
        value=result.value,
    )
    return ShotDescription("hit-and-roll", why)


def _hit_sentence(result: _Result) -> str:
    """Return the sentence that says what a hit cost the opponents, and what became of the shot disc."""
    taken, value = result.taken, result.value
    if result.removed and value is None:
        return msg("It takes {taken} off their count, and yours goes too.", taken=taken)
    if result.removed:
        return msg("It takes {taken} off their count, and yours stays for {value}.", taken=taken, value=value)
    if value is None:
        return msg("It makes the hit that the rules ask for, and yours goes too.")
    return msg("It makes the hit that the rules ask for, and yours stays for {value}.", value=value)
