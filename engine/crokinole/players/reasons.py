"""This module puts into sentences what a shot usually does to the discs, the count and the score cards.

A sentence says "usually" or "should" only of what happens in clearly most tries, and "a good chance" only of
what may be promised. Anything rarer is given with its chance as a figure.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from crokinole.messages import msg
from crokinole.players.shot_names import is_double
from crokinole.players.terms import Terms
from crokinole.players.tries import AtMarker, Tries, Try
from crokinole.steps import Pick

_Claim = tuple[Callable[[Try], object], str]

_AT_MARKER: Final[dict[AtMarker, str]] = {
    "pushes on": msg("It usually pushes a disc onto a marked spot."),
    "pushes nearer": msg("It usually pushes a disc nearer to a marked spot."),
    "stops on": msg("Yours usually stops on a marked spot."),
}


def what_it_does(tries: Tries, pick: Pick, terms: Terms) -> list[str]:
    """Return sentences on what a shot with the disc of `pick` does, the most telling first."""
    if tries.usually(lambda one: not one.valid):
        return [_usual_foul(tries)]
    if not tries.perfect.valid:
        return [msg("Struck just as it is lined up, it is a foul.")]
    if terms.is_ordinary and terms.state.discs[pick.disc].side == terms.side:
        sentences = [_to_their_count(tries, terms), _double(tries), *_to_yours(tries, terms)]
    else:
        counted = _to_cards(tries, pick, terms) if terms.has_own_cards else _to_tally(tries, terms)
        sentences = [_to_discs(tries, terms), *counted, _double(tries), _twenty(tries, terms)]
    if tries.usually(lambda one: one.comes_back):
        sentences.append(msg("You should get your disc back."))
    if tries.usually(lambda one: one.wins_game):
        sentences.append(msg("That should win the game."))
    if not tries.mostly(lambda one: one.valid):
        fouls = tries.share(lambda one: not one.valid)
        sentences[:0] = [
            msg("It fouls {chance:.0%} of the time.", chance=fouls),
            _way_to_target(tries.perfect),
        ]
    return [sentence for sentence in sentences if sentence] or [msg("Its result varies from try to try.")]


def _first_true(holds: Callable[[Callable[[Try], object]], bool], claims: Iterable[_Claim]) -> str:
    """Return the sentence of the first claim that `holds`, or "" if none does."""
    return next((sentence for happens, sentence in claims if holds(happens)), "")


def _usual_foul(tries: Tries) -> str:
    """Return the sentence for a shot that usually fouls."""
    claims: list[_Claim] = [
        (
            lambda one: one.rule == "hit" and "opposing" not in one.struck,
            msg("It usually hits no opposing disc, which is a foul."),
        ),
        (lambda one: one.rule == "centre", msg("It usually misses the centre, which is a foul.")),
    ]
    return _first_true(tries.usually, claims) or msg("It usually fouls.")


def _way_to_target(perfect: Try) -> str:
    """Return the sentence on how a shot that often fouls is meant to reach an opposing disc."""
    if "opposing" not in perfect.struck or (perfect.first == "opposing" and perfect.taken_out):
        return ""
    if perfect.first == "opposing":
        return msg("A perfect shot goes straight to their disc.")
    if perfect.first == "post":
        return msg("A perfect shot reaches their disc off a post.")
    return msg("A perfect shot reaches their disc by way of another.")


def _to_their_count(tries: Tries, terms: Terms) -> str:
    """Return what a shot costs the other sides, in a game that adds up its discs."""

    def taken(one: Try) -> int:
        return sum(terms.tally) - terms.tally[terms.side] - (sum(one.tally) - one.tally[terms.side])

    usual = tries.commonest(taken)
    # A perfect double takes more than the usual shot, and has a sentence of its own.
    holds = tries.mostly if is_double(tries.perfect) else tries.usually
    if usual > 0 and holds(lambda one: taken(one) == usual):
        return msg("It usually takes {taken} off their count.", taken=usual)
    if usual < 0 and tries.usually(lambda one: taken(one) == usual):
        return msg("It usually adds {added} to their count.", added=-usual)
    if tries.usually(lambda one: one.taken_out):
        return msg("It usually takes out a disc of theirs.")
    if tries.perfect.taken_out and not is_double(tries.perfect):
        chance = tries.share(lambda one: one.taken_out)
        return msg("It takes out a disc of theirs {chance:.0%} of the time.", chance=chance)
    claims: list[_Claim] = [
        (lambda one: taken(one) > 0, msg("It usually lowers their count.")),
        (
            lambda one: "opposing" in one.struck and not one.taken_out,
            msg("It usually hits their disc, and leaves it on the board."),
        ),
        (lambda one: "opposing" in one.struck, msg("It usually hits their disc.")),
        (lambda one: "neutral" in one.struck, msg("It usually hits a neutral disc.")),
    ]
    return _first_true(tries.usually, claims)


def _double(tries: Tries) -> str:
    """Return the sentence on taking out more than one disc, if the perfect shot does so."""
    if not is_double(tries.perfect):
        return ""
    if tries.promises(is_double):
        return msg("It has a good chance of a double.")
    return msg("A perfect shot makes a double: the chance is {chance:.0%}.", chance=tries.share(is_double))


def _twenty(tries: Tries, terms: Terms) -> str:
    """Return the sentence on sinking a disc, if the perfect shot does so."""
    if not tries.perfect.twenty:
        return ""
    chance, is_promised = tries.share(lambda one: one.twenty), tries.promises(lambda one: one.twenty)
    if not terms.says_twenty:
        return msg("A perfect shot sinks a disc of yours: the chance is {chance:.0%}.", chance=chance)
    if not is_promised:
        return msg("A perfect shot scores a 20: the chance is {chance:.0%}.", chance=chance)
    if tries.promises(lambda one: one.twenty and one.ending != "hole"):
        return msg("It has a good chance to knock a disc of yours in for a 20.")
    return msg("It has a good chance of a 20.")


def _to_yours(tries: Tries, terms: Terms) -> list[str]:
    """Return sentences on the shot disc and on a 20, in a game that adds up its discs."""
    perfect = tries.perfect
    if perfect.twenty and perfect.first == "nothing":
        is_best = terms.twenty_counts_most and tries.promises(lambda one: one.twenty)
        twenty = msg("A 20 counts most, and cannot be knocked off.") if is_best else _twenty(tries, terms)
        return [twenty, _if_it_does_not_drop(tries, terms)]
    if perfect.twenty and perfect.ending == "hole":
        return [_twenty(tries, terms), _if_it_does_not_drop(tries, terms)]
    claims: list[_Claim] = [
        (
            lambda one: one.hidden and one.worth == perfect.worth,
            msg("Yours should end in cover, for {value}.", value=perfect.worth),
        ),
        (lambda one: one.hidden, msg("Yours should end in cover.")),
        (
            lambda one: one.ending == "board" and one.worth == perfect.worth,
            msg("Yours should stay for {value}.", value=perfect.worth),
        ),
        (lambda one: one.ending == "board", msg("Yours should stay on the board.")),
        (lambda one: one.ending == "off" and one.taken_out, msg("Yours should go too.")),
        (lambda one: one.ending == "off", msg("Yours should leave the board.")),
    ]
    yours = _first_true(tries.usually, claims)
    return [_twenty(tries, terms), yours, "" if perfect.twenty else _to_your_other_discs(tries, terms)]


def _if_it_does_not_drop(tries: Tries, terms: Terms) -> str:
    """Return the sentence on where the shot disc ends in the tries that sink no 20, if that matters."""
    is_last = terms.state.sides == 2 and not terms.shots_to_come
    if is_last and terms.best_lead_without_twenty < 0 and not terms.pays_for_margin and terms.has_bounds:
        return ""
    misses = tries.without_twenty
    worth = misses.commonest(lambda one: one.worth)
    claims: list[_Claim] = [
        (
            lambda one: one.ending == "board" and one.worth == worth,
            msg("If it does not drop, yours should stay for {value}.", value=worth),
        ),
        (lambda one: one.ending == "board", msg("If it does not drop, yours should stay on the board.")),
        (lambda one: one.ending == "off", msg("If it does not drop, yours is usually lost.")),
    ]
    return _first_true(misses.mostly, claims)


def _to_your_other_discs(tries: Tries, terms: Terms) -> str:
    """Return the sentence on what a shot does to the count of the side's discs that were on the board."""

    def gained(one: Try) -> int:
        return one.tally[terms.side] - one.worth - terms.tally[terms.side]

    claims: list[_Claim] = [
        (lambda one: "own" in one.struck and gained(one) > 0, msg("Your other disc should count more.")),
        (lambda one: "own" in one.struck and gained(one) < 0, msg("It costs you points on another disc.")),
    ]
    return _first_true(tries.usually, claims)


def _to_discs(tries: Tries, terms: Terms) -> str:
    """Return a sentence on what a shot does to the discs, which holds however the game counts them."""
    perfect, look = tries.perfect, terms.referee.look(terms.state)
    claims: list[_Claim] = []
    if perfect.at_marker:
        claims.append((lambda one: one.at_marker == perfect.at_marker, _AT_MARKER[perfect.at_marker]))
    if perfect.at_marker == "pushes on":
        claims.append((lambda one: one.at_marker.startswith("pushes"), _AT_MARKER["pushes nearer"]))
    if perfect.taken_out:
        side = perfect.taken_out[0]
        taken_out = msg("It usually takes out an opposing disc.")
        if len({disc.side for disc in terms.state.discs_at("board") if not disc.neutral} - {terms.side}) > 1:
            taken_out = msg(
                "It usually takes out a disc that belongs to {side}.", side=look.livery(side).name
            )
        claims.append((lambda one: side in one.taken_out, taken_out))
    claims += [
        (lambda one: "opposing" in one.struck, msg("It usually hits an opposing disc.")),
        (lambda one: "neutral" in one.struck, msg("It usually hits a neutral disc.")),
        (lambda one: "own" in one.struck, msg("It usually moves a disc of yours.")),
        (lambda one: one.first == "post", msg("It usually rebounds from a post.")),
        (
            lambda one: not one.struck and one.ending in ("board", "lifted"),
            msg("It usually stops on the board, and hits no disc."),
        ),
        (
            lambda one: not one.struck and one.ending == "off",
            msg("It usually leaves the board, and hits no disc."),
        ),
    ]
    return _first_true(tries.usually, claims)


def _to_tally(tries: Tries, terms: Terms) -> list[str]:
    """Return sentences on what a shot does to each side's count, in a game that has its own way to count."""
    if not terms.has_true_tally:
        return []
    look = terms.referee.look(terms.state)
    changed = [side for side, count in enumerate(terms.tally) if tries.perfect.tally[side] != count]
    changed.sort(key=lambda side: side != terms.side)
    usual = [_to_one_tally(tries, terms, side, look.livery(side).name) for side in changed[:2]]
    if any(usual) or terms.side not in changed:
        return usual
    after = tries.perfect.tally[terms.side]
    return [
        msg(
            "A perfect shot takes your count from {before} to {after}: the chance is {chance:.0%}.",
            before=terms.tally[terms.side],
            after=after,
            chance=tries.share(lambda one: one.tally[terms.side] == after),
        )
    ]


def _to_one_tally(tries: Tries, terms: Terms, side: int, name: str) -> str:
    """Return the sentence on the count of one side, which the perfect shot changes."""
    before, after = terms.tally[side], tries.perfect.tally[side]
    if tries.usually(lambda one: one.tally[side] == after):
        if side == terms.side:
            return msg("Your count should go from {before} to {after}.", before=before, after=after)
        if terms.state.sides == 2:
            return msg("Their count should go from {before} to {after}.", before=before, after=after)
        return msg(
            "The count for {side} should go from {before} to {after}.", side=name, before=before, after=after
        )
    if side == terms.side and tries.usually(lambda one: one.tally[side] > before):
        return msg("Your count should go up.")
    if side != terms.side and tries.usually(lambda one: one.tally[side] < before):
        if terms.state.sides == 2:
            return msg("Their count should go down.")
        return msg("The count for {side} should go down.", side=name)
    return ""


def _to_cards(tries: Tries, pick: Pick, terms: Terms) -> list[str]:
    """Return the sentence on the figure of the game's own score cards that a shot changes, if there is one.

    A figure that any shot would change, such as the discs left, is passed over.
    """
    figures, wasted = tries.perfect.figures, terms.figures_if_wasted(pick)
    changed = [
        key
        for key, before in terms.figures.items()
        if figures.get(key, before) not in (before, wasted.get(key))
    ]
    if all(label for _, label in changed) and _cards_show_change_of_tally(tries.perfect, terms):
        return _to_tally(tries, terms)
    if not changed:
        return []

    def chance_of(key: tuple[int, str]) -> float:
        return tries.share(lambda one: one.figures.get(key) == figures[key])

    # A card's big figure matters more than its small ones, which have labels.
    side, label = key = max(changed, key=lambda key: (not key[1], chance_of(key)))
    name = terms.referee.look(terms.state).livery(side).name
    score = msg("your score") if side == terms.side else name
    figure = msg("“{label}” for {side}", label=label, side=name) if label else score
    parts = {"figure": figure, "before": terms.figures[key], "after": figures[key]}
    if tries.usually(lambda one: one.figures.get(key) == figures[key]):
        return [msg("That should take {figure} from {before} to {after}.", **parts)]
    for least in (figures[key], tries.commonest(lambda one: one.figures.get(key))):
        if tries.usually(partial(_goes_as_far, key, terms.figures[key], least)):
            return [
                msg(
                    "That should take {figure} from {before} to {after}, or further.",
                    **parts | {"after": least},
                )
            ]
    return [
        msg(
            "A perfect shot takes {figure} from {before} to {after}: the chance is {chance:.0%}.",
            chance=chance_of(key),
            **parts,
        )
    ]


def _goes_as_far(key: tuple[int, str], before: object, least: object, one: Try) -> bool:
    """Return whether a try takes a card's figure from `before` to `least` or beyond, if each is a number."""
    numbers = [re.findall(r"-?\d+", str(figure)) for figure in (before, least, one.figures.get(key))]
    if any(len(found) != 1 for found in numbers):
        return False
    start, mark, end = (int(found[0]) for found in numbers)
    return start < mark <= end or end <= mark < start


def _cards_show_change_of_tally(perfect: Try, terms: Terms) -> bool:
    """Return whether a shot changes a tally that is a small figure on a card, perhaps with words round it."""
    changed = {
        side: str(count) for side, count in enumerate(terms.tally) if count not in (0, perfect.tally[side])
    }
    shown = ((side, str(figure).split()) for (side, label), figure in terms.figures.items() if label)
    return terms.has_true_tally and any(changed.get(side) in words for side, words in shown)
