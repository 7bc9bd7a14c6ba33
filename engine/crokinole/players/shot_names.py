"""This module says what players call a shot, going by what it usually does in one player's hand."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from crokinole.messages import msg
from crokinole.players.terms import Terms
from crokinole.players.tries import Tries, Try
from crokinole.shots import Shot

OPEN_TWENTY: Final = "open-twenty"
AT_THE_HOLE: Final = "at-the-hole"  # an open 20 that drops too seldom to be called one
RISKY: Final = "long-shot"  # it fouls too often to be named by what it does when it stands
MISS: Final = "miss"  # it usually fouls, and does so even when it is struck perfectly

_GENTLE: Final = 1.5  # times the speed of an open 20; a faster shot is no tap and no nudge


class ShotName(NamedTuple):
    """A `ShotName` is what players call one kind of shot."""

    in_sentence: str
    title: str


SHOT_NAMES: Final[Mapping[str, ShotName]] = {
    MISS: ShotName(msg("miss"), msg("Miss")),
    RISKY: ShotName(msg("risky shot"), msg("Risky shot")),
    OPEN_TWENTY: ShotName(msg("open 20"), msg("Open 20")),
    AT_THE_HOLE: ShotName(msg("shot at the hole"), msg("Shot at the hole")),
    "take-out-and-twenty": ShotName(msg("take-out and 20"), msg("Take-out and 20")),
    "ricochet-twenty": ShotName(msg("ricochet 20"), msg("Ricochet 20")),
    "bump": ShotName(msg("bump"), msg("Bump")),
    "double-take-out": ShotName(msg("double take-out"), msg("Double take-out")),
    "hide": ShotName(msg("hide"), msg("Hide")),
    "hit-and-hide": ShotName(msg("hit and hide"), msg("Hit and hide")),
    "lay-up": ShotName(msg("lay-up"), msg("Lay-up")),
    "off-a-post": ShotName(msg("shot off a post"), msg("Off a post")),
    "combination": ShotName(msg("combination"), msg("Combination")),
    "peel": ShotName(msg("peel"), msg("Peel")),
    "hit-and-stick": ShotName(msg("hit and stick"), msg("Hit and stick")),
    "hit-and-roll": ShotName(msg("hit and roll"), msg("Hit and roll")),
    "take-out": ShotName(msg("take-out"), msg("Take-out")),
    "tap": ShotName(msg("tap"), msg("Tap")),
    "hit": ShotName(msg("hit"), msg("Hit")),
    "nudge": ShotName(msg("nudge"), msg("Nudge")),
    "push": ShotName(msg("push"), msg("Push")),
    "shot": ShotName(msg("shot"), msg("Shot")),
}
# These are the names in a game where the hole does not count 20.
_NAMES_WITHOUT_TWENTY: Final[Mapping[str, ShotName]] = {
    **SHOT_NAMES,
    OPEN_TWENTY: SHOT_NAMES[AT_THE_HOLE],
    "take-out-and-twenty": ShotName(msg("take-out and sink"), msg("Take-out and sink")),
    "ricochet-twenty": ShotName(msg("ricochet into the hole"), msg("Ricochet into the hole")),
}


def name_of(kind: str, terms: Terms) -> ShotName:
    """Return what the players of this game call a shot of this `kind`."""
    return (SHOT_NAMES if terms.says_twenty else _NAMES_WITHOUT_TWENTY)[kind]


def is_double(one: Try) -> bool:
    """Return whether a try took out more than one opposing disc."""
    return len(one.taken_out) > 1


def kind_of_shot(tries: Tries, shot: Shot, terms: Terms) -> str:
    """Return the kind of a shot, as a key of `SHOT_NAMES`."""
    if tries.usually(lambda one: not one.valid):
        return MISS
    if terms.counts_twenty and (kind := _kind_of_twenty(tries)):
        return kind
    if tries.promises(is_double):
        return "double-take-out"
    if tries.perfect.ending == "hole" and tries.perfect.first == "nothing":
        return AT_THE_HOLE
    if not tries.usually(lambda one: one.valid):
        return RISKY
    if tries.usually(lambda one: one.first == "post"):
        return "off-a-post"
    is_gentle = shot.speed <= _GENTLE * terms.open_twenty_speed
    if tries.usually(lambda one: "opposing" in one.struck):
        return _kind_of_hit(tries, is_gentle)
    if tries.usually(lambda one: one.struck):
        return "nudge" if is_gentle else "push"
    if tries.usually(lambda one: not one.struck and one.hidden):
        return "hide"
    if tries.usually(lambda one: not one.struck and one.ending in ("board", "lifted")):
        return "lay-up"
    return "shot"


def _kind_of_twenty(tries: Tries) -> str:
    """Return the kind of a shot that may be named for its 20, or "" if it sinks one too seldom."""
    if tries.promises(lambda one: one.twenty and one.taken_out):
        return "take-out-and-twenty"
    if tries.promises(lambda one: one.twenty and one.first == "nothing"):
        return OPEN_TWENTY
    if tries.promises(lambda one: one.twenty and one.ending != "hole"):
        return "bump"
    if tries.promises(lambda one: one.twenty and one.ending == "hole" and one.first != "nothing"):
        return "ricochet-twenty"
    return ""


def _kind_of_hit(tries: Tries, is_gentle: bool) -> str:
    """Return the kind of a shot that usually hits an opposing disc, and seldom sinks a 20."""
    if tries.usually(lambda one: "opposing" in one.struck and one.first in ("own", "neutral")):
        return "combination"
    if tries.usually(lambda one: "opposing" in one.struck and one.hidden):
        return "hit-and-hide"
    if tries.usually(lambda one: one.taken_out and one.ending == "off"):
        return "peel"
    if tries.usually(lambda one: one.taken_out and one.ending == "board" and one.stuck):
        return "hit-and-stick"
    if tries.usually(lambda one: one.taken_out and one.ending == "board" and not one.stuck):
        return "hit-and-roll"
    if tries.usually(lambda one: one.taken_out):
        return "take-out"
    if is_gentle and tries.usually(lambda one: "opposing" in one.struck and not one.taken_out):
        return "tap"
    return "hit"
