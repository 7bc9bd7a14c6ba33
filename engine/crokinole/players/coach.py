"""This module is the coach: it finds the best shots for a person, and names and explains any shot."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.messages import join_text, msg
from crokinole.motion import Motion
from crokinole.play.record import Record
from crokinole.play.shooting import Flick, preview_motion
from crokinole.players.chances import RoundChances, WinChances
from crokinole.players.checked_tries import Results, checked_tries
from crokinole.players.contenders import contenders, look_different, on_one_line, start_far_apart
from crokinole.players.crew import Crew
from crokinole.players.levels import ASSUMED_LEVEL
from crokinole.players.position import Position
from crokinole.players.ranking import NOISE, Merit, hope, in_order, shows_more_wins, why_before
from crokinole.players.reasons import what_it_does
from crokinole.players.rescues import rescues
from crokinole.players.search import Search
from crokinole.players.shot_labels import Purpose, differences, purpose_of, try_for_twenty
from crokinole.players.shot_names import MISS, kind_of_shot, name_of
from crokinole.players.tactics import what_is_at_stake, why_now
from crokinole.players.terms import Terms
from crokinole.players.tries import Tries, Try, TryReader
from crokinole.rules.effects import first_struck
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import ShotOutcome, Step

_HINT_BUDGET: Final = 600
_SHOTS_SHOWN: Final = 3
_LITTLE_HOPE: Final = 0.15  # chances in a round, with a tie as half a win, at which it is all but lost
_LAST_SHOTS: Final = 3  # with more than these to come, no one shot has to save the round
_ROOM: Final = 180  # characters of English that the side card has for a reason


class Hint(msgspec.Struct, frozen=True):
    """A `Hint` is the coach's view of one `flick`, with its traced `motion` when it is played perfectly.

    `name` is what players call the shot, `title` is that name as a heading, and `kind` is its id. `why` says
    what the shot usually does in this player's hand. `valid` and `twenty` are their chances with it, from 0
    to 1, of a valid shot and of a 20. `counts_twenty` is false in a game that gives nothing for a 20.
    `chances` are those of the round, or None in a game that cannot be forecast. `value` is the shot's mean
    worth by what the game rewards, and `points` is what the round should then add to the side's lead in the
    score. `next_best` is the next shot that a player could tell from this one, if there is one. `aside`
    goes after the name, where that alone would mislead, and the title has it. `purpose` is for a game with no
    `chances`.
    """

    flick: Flick
    valid: float
    twenty: float
    motion: Motion
    name: str = ""
    why: str = ""
    chances: RoundChances | None = None
    next_best: "Hint | None" = None
    kind: str = MISS
    counts_twenty: bool = True
    title: str = ""
    value: float = 0.0
    points: float = 0.0
    aside: str = ""
    purpose: Purpose | None = None

    def with_aside(self, aside: str) -> "Hint":
        """Return this hint with a few more words after its name."""
        return replace(
            self, aside=join_text(", ", [self.aside, aside]), title=join_text(", ", [self.title, aside])
        )

    def ranked(self) -> list["Hint"]:
        """Return this hint and those that follow it, the best first."""
        return [self, *(self.next_best.ranked() if self.next_best else ())]


class _Assessment(NamedTuple):
    """An `_Assessment` is a `hint` that has no reason yet, with all that the reason is made from."""

    hint: Hint
    merit: Merit
    perfect: Try
    first_struck: int | str | None
    does: list[str]  # sentences on what is at stake, and on what the shot does
    suits: list[str]  # and on why it suits the round
    after_perfect: State


def position_for_coaching(record: Record, state: State, step: Step, seat: str) -> Position:
    """Return the position of `seat` to search for a hint or a review, with each person's measured skill.

    If a computer has that seat, it is advised as if it were a club player.
    """
    position = Position.from_record(record, state, step, seat, use_form=True)
    if seat in record.people:
        return position
    return replace(position, levels={**position.levels, seat: ASSUMED_LEVEL})


def find_hint(referee: Referee, position: Position, crew: Crew | None = None) -> Hint:
    """Search `position`, and return the best shot, which leads to up to two more that do other things."""
    search, terms = Search(referee, position, crew=crew), Terms(referee, position)
    found = [search.best(_HINT_BUDGET), *search.ranked_flicks()]
    flicks = contenders(referee, position, found, search.evaluator)
    assessed = _assess(search, position, terms, flicks)
    if is_desperate := _is_all_but_lost(assessed, terms):
        best = max(assessed, key=lambda one: hope(one.merit))
        more = rescues(referee, position, best.hint.flick, best.merit.value, crew)
        assessed += _assess(search, position, terms, [flick for flick in more if flick not in flicks])
        assessed = _that_can_save(assessed, WinChances(referee, position))
    # A shot that works only when it is mishit would be drawn on the board as a foul.
    assessed = [one for one in assessed if one.perfect.valid or one.hint.kind == MISS] or assessed
    ordered = [assessed[index] for index in in_order([one.merit for one in assessed], terms, is_desperate)]
    wasted = terms.after_wasting(position.state, flicks[0].pick)
    shown = _told_apart(_worth_showing(ordered, search.evaluator.evaluate(wasted).value))
    hint = None
    for place, one in reversed(list(enumerate(shown))):
        hint = replace(_explained(one, _why_here(one, shown[place + 1 :], place, terms)), next_best=hint)
    assert hint
    return hint


def assess_shot(referee: Referee, position: Position, flick: Flick, crew: Crew | None = None) -> Hint:
    """Return the name, the reason and the chances of any shot that the rules allow in `position`.

    The figures are exactly those that the same shot has in a hint.
    """
    (assessed,) = _assess(Search(referee, position, crew=crew), position, Terms(referee, position), [flick])
    return _explained(assessed, "")


def _assess(search: Search, position: Position, terms: Terms, flicks: Sequence[Flick]) -> list[_Assessment]:
    """Try each of the shots many times in the player's hand, and return what is known of each."""
    reader = TryReader(terms.referee, position)
    return [
        _assessment(position, terms, reader, flick, results)
        for flick, results in zip(flicks, checked_tries(search, flicks), strict=True)
    ]


def _assessment(
    position: Position, terms: Terms, reader: TryReader, flick: Flick, results: Results
) -> _Assessment:
    """Return what is known of one shot, from the `results` of its tries."""
    motion = preview_motion(position.state, flick, position.physics)
    outcome = ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, motion)
    after = terms.referee.apply_unchecked(position.state, outcome)
    perfect = reader.read(outcome, after)
    tries, worths = Tries(perfect, [one for one, _ in results]), [worth for _, worth in results]
    forecasts = [worth.chances for worth in worths if worth.chances]
    is_indirect = perfect.first == "post" or (perfect.first != "opposing" and "opposing" in perfect.struck)
    merit = Merit(
        value=fmean(worth.value for worth in worths),
        lead=fmean(worth.lead for worth in worths),
        points=fmean(worth.points for worth in worths),
        chances=WinChances(terms.referee, position).chances_of_shot(forecasts) if forecasts else None,
        valid=tries.share(lambda one: one.valid),
        effort=flick.shot.speed / terms.open_twenty_speed + bool(flick.shot.spin) + is_indirect,
    )
    kind = kind_of_shot(tries, flick.shot, terms)
    name, title = name_of(kind, terms)
    hint = Hint(
        flick,
        merit.valid,
        tries.share(lambda one: one.twenty),
        motion,
        name,
        chances=merit.chances,
        kind=kind,
        counts_twenty=terms.counts_twenty,
        title=title,
        value=merit.value,
        points=merit.points,
        purpose=None if merit.chances else purpose_of(tries),
    ).with_aside(try_for_twenty(tries, terms))
    does = [*what_is_at_stake(tries, terms, merit.chances), *what_it_does(tries, flick.pick, terms)]
    return _Assessment(hint, merit, perfect, first_struck(outcome), does, why_now(tries, terms), after)


def _is_all_but_lost(assessed: Sequence[_Assessment], terms: Terms) -> bool:
    """Return whether the round is near its end, only its result counts, and little but some hope is left."""
    is_bleak = max(hope(one.merit) for one in assessed) < _LITTLE_HOPE and not terms.is_lost_for(terms.side)
    return is_bleak and len(terms.shots_to_come) <= _LAST_SHOTS and not terms.pays_for_margin


def _that_can_save(assessed: list[_Assessment], forecast: WinChances) -> list[_Assessment]:
    """Return the shots, without those that lose when they work, if another is worth trying in their place."""
    saving = [one for one in assessed if forecast.chances_in(one.after_perfect).worth > hope(one.merit) / 2]
    best = max(hope(one.merit) for one in assessed)
    return saving if any(hope(one.merit) >= best / 2 for one in saving) else assessed


def _worth_showing(ordered: Sequence[_Assessment], value_if_wasted: float) -> list[_Assessment]:
    """Return the best shot, and the next few that are of some use and that a player can tell apart.

    Shots that do other things are chosen before those that do the same from elsewhere.
    """
    best, *others = ordered
    shown, least = [best], min(value_if_wasted + NOISE, best.merit.value - NOISE)
    useful = [one for one in others if one.hint.kind != MISS and one.merit.value > least]
    for one in useful:
        if not any(_are_alike(one, other) for other in shown):
            shown.append(one)
    for one in useful:
        flick = one.hint.flick
        if all(start_far_apart(flick, other.hint.flick) or not _are_alike(one, other) for other in shown):
            shown.append(one)
    return sorted(shown[:_SHOTS_SHOWN], key=ordered.index)


def _are_alike(one: _Assessment, other: _Assessment) -> bool:
    """Return whether two shots look alike, or hit the same disc either on one line or to the same end."""
    flick, other_flick = one.hint.flick, other.hint.flick
    if not look_different(flick, other_flick):
        return True
    is_same_hit = one.first_struck is not None and on_one_line(flick, other_flick)
    return one.first_struck == other.first_struck and (is_same_hit or one.hint.title == other.hint.title)


def _told_apart(shown: Sequence[_Assessment]) -> list[_Assessment]:
    """Return the shots, with words after each title that another of them has too."""
    told = []
    for one in shown:
        shots = [other.hint.flick.shot for other in shown if other.hint.title == one.hint.title]
        aside = differences(shots)[shots.index(one.hint.flick.shot)] if len(shots) > 1 else ""
        told.append(one._replace(hint=one.hint.with_aside(aside)))
    return told


def _why_here(one: _Assessment, later: Sequence[_Assessment], place: int, terms: Terms) -> str:
    """Return the sentence that explains a shot's place in a hint, if its figures would not."""
    for other in later:
        if shows_more_wins(other.merit, one.merit):
            return why_before(one.merit, other.merit, terms)
    if place == 0 and one.hint.kind == MISS:
        return msg("The coach finds nothing better.")
    return ""


def _explained(assessed: _Assessment, why_here: str) -> Hint:
    """Return a hint with its reason: what the shot does, and as much on the round as there is room for."""
    sentences = list(assessed.does)
    for sentence in filter(None, assessed.suits):
        if len(" ".join([*sentences, sentence, why_here])) <= _ROOM:
            sentences.append(sentence)
    return replace(assessed.hint, why=join_text(" ", [*sentences, why_here]))
