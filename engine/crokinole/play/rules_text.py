"""This module puts the rules of one game in plain words, for the Rules page and for `crokinole rules`."""

from collections.abc import Iterator
from typing import NamedTuple

from crokinole.board import BOARD
from crokinole.catalogue.preset import THE_BOARD, Preset, changes, variants_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import openings, referee_for
from crokinole.files.fields import plain, value_words
from crokinole.play.standard_rules import StandardRules, standard_rules
from crokinole.rules.referee import Referee
from crokinole.shots import SEATING
from crokinole.state import State


class Section(NamedTuple):
    """A section is one part of the rules. Paragraphs in its `text` have a blank line between them."""

    heading: str
    text: str


def rules_text(preset: Preset, registry: PluginRegistry) -> list[Section]:
    """Return the rules of the game and its modifiers, the standard rules that hold, and what is changed."""
    referee, states = referee_for(preset, registry), openings(preset, registry)
    opening = next(iter(states.values()))
    holding = standard_rules(referee, opening)
    variants = list(variants_of(preset, registry).values())
    sections = [
        *(
            Section(
                variant.title, (referee.explanation(variant.name) or variant.rules or variant.summary).strip()
            )
            for variant in variants
        ),
        Section("A shot", "\n\n".join(_shot_rules(opening, holding, referee.answers("judge_shot")))),
        Section("Scoring", _ring_values(opening) if holding.ring_values else ""),
        Section(
            "Changed for this game", "\n".join(_changes(preset, registry, _without_effect(referee, states)))
        ),
    ]
    return [section for section in sections if section.text]


def _shot_rules(state: State, holding: StandardRules, with_exceptions: bool) -> Iterator[str]:
    """Yield the paragraphs on a shot. A variant that has a say in judging may make exceptions to them."""
    yield "Put your disc on the outer line, in your own quarter of the board, and flick it."
    centre_rule, demands = state.rules.centre_rule, []
    if holding.must_hit:
        off_a_post = ", off a post," if state.board.post_count else ""
        ways = "" if with_exceptions else f": directly{off_a_post} or with another disc of yours"
        demands.append(f"If an opposing disc is on the board, you must hit one{ways}.")
    if holding.open_shot:
        demand = {
            "finish": "your disc, or one of yours that it moves, must end in the hole, or inside or touching "
            "the 15 line",
            "enter": "your disc, or one of yours that it moves, must reach the 15 line, if only in passing",
            "off": "any shot stands",
        }[centre_rule]
        demands.append(f"With no opposing disc on the board, {demand}.")
    if not demands:
        return
    yield " ".join(
        ["These rules hold unless those above say otherwise.", *demands] if with_exceptions else demands
    )
    if holding.must_hit or centre_rule != "off":
        lost = (
            "the disc that you shot goes to the gutter, even from the hole"
            if state.rules.foul_removes == "shot-disc"
            else "the disc that you shot and every disc of yours that it moved go to the gutter, 20s too"
        )
        yield f"{'A miss' if centre_rule == 'off' else 'Anything else'} is a foul: {lost}."


def _ring_values(state: State) -> str:
    base = " Only its flat base counts as touching." if state.rules.line_call == "base" else ""
    return (
        "A disc that drops flat into the hole is worth 20, and is lifted to its side's bowl. When the board "
        "is counted, each disc on it counts 15 in the inner ring, 10 in the middle ring and 5 in the outer "
        f"one. A disc that touches a line counts the lower ring.{base} One that stops on the outer line, or "
        "leaves the surface, is out."
    )


def _without_effect(referee: Referee, states: dict[int, State]) -> set[tuple[str, str]]:
    """Return each variant's name with each of its options that has no effect, however many people play."""
    by_seating = [
        {
            (name, option)
            for name, options in referee.overridden(SEATING[players]).items()
            for option in options
        }
        for players in states
    ]
    return set.intersection(*by_seating)


def _changes(preset: Preset, registry: PluginRegistry, without_effect: set[tuple[str, str]]) -> Iterator[str]:
    if preset.board != BOARD:
        yield f"Board: {preset.board.title}"
    for section, field, value in changes(preset, registry):
        if section != THE_BOARD and (section, field.name) not in without_effect:
            usual = plain(field.check(field.default))
            instead = f" (usually {value_words(field, usual)})" if usual not in ("", None, []) else ""
            yield f"{field.label}: {value_words(field, value)}{instead}"
