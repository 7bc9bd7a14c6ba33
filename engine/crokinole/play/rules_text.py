"""This module puts the rules of one game in plain words, for the Rules page and for `crokinole rules`."""

from collections.abc import Iterator
from typing import NamedTuple

from crokinole.board import BOARD
from crokinole.catalogue.boards import board_title
from crokinole.catalogue.preset import BOARD_SECTION, Preset, changed_options, variants_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.files.fields import to_plain_data, value_words
from crokinole.messages import Message, join_text, msg
from crokinole.play.standard_rules import StandardRules, standard_rules
from crokinole.rules.referee import Referee
from crokinole.rules.rings import inner_line_name, nearer_counts_more
from crokinole.shots import SEATING
from crokinole.state import State


class Section(NamedTuple):
    """A `Section` is one part of the rules. Paragraphs in its `text` have a blank line between them."""

    heading: str
    text: str


def rules_text(preset: Preset, registry: PluginRegistry) -> list[Section]:
    """Return the rules of the game and its modifiers, the standard rules that hold, and what is changed."""
    referee, states = referee_for(preset, registry), opening_states(preset, registry)
    opening = next(iter(states.values()))
    holding = standard_rules(referee, opening)
    sections = []
    for variant in variants_of(preset, registry).values():
        text = referee.explanation(variant.name) or variant.rules or variant.summary
        sections.append(Section(variant.title, _strip(text)))
    shot_rules = _shot_rules(opening, holding, referee.has_hook("judge_shot"))
    changed = _changed_options(preset, registry, _overridden_options(referee, states))
    sections += [
        Section(msg("A shot"), join_text("\n\n", shot_rules)),
        Section(
            msg("Scoring"),
            _scoring_rules(opening, referee.has_hook("value_disc")) if holding.ring_values else "",
        ),
        Section(msg("Changed for this game"), join_text("\n", changed)),
    ]
    return [section for section in sections if section.text]


def _strip(text: str) -> str:
    """Return plain text without the white space at its ends. A message is left whole, to be translated."""
    return text if isinstance(text, Message) else text.strip()


def _shot_rules(state: State, holding: StandardRules, with_exceptions: bool) -> Iterator[str]:
    """Yield the rule book's paragraphs on how to shoot, what a shot must do and what is a foul.

    If `with_exceptions` is true, they say that a variant's own rules come first.
    """
    yield msg("Put your disc on the outer line, in your own quarter of the board, and flick it.")
    demands = []
    if holding.must_hit:
        demands.append(_hit_rule(state, with_exceptions))
    if holding.open_shot:
        demands.append(_open_shot_rule(state))
    if not demands:
        return
    if with_exceptions:
        demands.insert(0, msg("These rules hold unless those above say otherwise."))
    yield join_text(" ", demands)
    if holding.must_hit or state.rules.centre_rule != "off":
        yield _foul_rule(state)


def _open_shot_rule(state: State) -> str:
    """Return the rule book's sentence on a shot with nothing to hit."""
    line = inner_line_name(state.rules)
    if state.rules.centre_rule == "finish":
        return msg(
            "With no opposing disc on the board, your disc, or one of yours that it moves, must end in the "
            "hole, or inside or touching {line}.",
            line=line,
        )
    if state.rules.centre_rule == "enter":
        return msg(
            "With no opposing disc on the board, your disc, or one of yours that it moves, must reach "
            "{line}, if only in passing.",
            line=line,
        )
    return msg("With no opposing disc on the board, any shot stands.")


def _hit_rule(state: State, with_exceptions: bool) -> str:
    """Return the rule book's sentence that says that a shot must hit an opposing disc.

    It lists the ways to do so, unless `with_exceptions` says that a variant may forbid one.
    """
    if with_exceptions:
        return msg("If an opposing disc is on the board, you must hit one.")
    if any(disc.neutral for disc in state.discs):
        return msg(
            "If an opposing disc is on the board, you must hit one: directly, with another disc of yours, or "
            "with a neutral disc. Hitting only a neutral disc is not enough."
        )
    if state.all_posts:
        return msg(
            "If an opposing disc is on the board, you must hit one: directly, off a post, or with another "
            "disc of yours."
        )
    return msg(
        "If an opposing disc is on the board, you must hit one: directly or with another disc of yours."
    )


def _foul_rule(state: State) -> str:
    """Return the sentence on what is a foul, and which discs it costs."""
    only_a_miss = state.rules.centre_rule == "off"
    if state.rules.foul_removes == "shot-disc":
        if only_a_miss:
            return msg("A miss is a foul: the disc that you shot goes to the gutter, even from the hole.")
        return msg("Anything else is a foul: the disc that you shot goes to the gutter, even from the hole.")
    if only_a_miss:
        return msg(
            "A miss is a foul: the disc that you shot and every disc of yours that it moved go to the "
            "gutter, 20s too."
        )
    return msg(
        "Anything else is a foul: the disc that you shot and every disc of yours that it moved go to the "
        "gutter, 20s too."
    )


def _scoring_rules(state: State, with_exceptions: bool) -> str:
    """Return the paragraph on the 20, the values of the rings, and discs that touch a line.

    If `with_exceptions` is true, it says that a variant's own rules come first.
    """
    hole, inner, middle, outer = state.rules.ring_values
    sentences = [
        msg("These rules hold unless those above say otherwise.") if with_exceptions else "",
        msg(
            "A disc that drops flat into the hole is worth {hole}, and is lifted to its side's bowl. When "
            "the board is counted, each disc on it counts {inner} in the inner ring, {middle} in the middle "
            "ring and {outer} in the outer one.",
            hole=hole,
            inner=inner,
            middle=middle,
            outer=outer,
        ),
        msg("A disc that touches a line counts the lower ring.")
        if nearer_counts_more(state.rules)
        else msg("A disc that touches a line counts the ring outside it."),
    ]
    if state.rules.line_call == "base":
        sentences.append(msg("Only its flat base counts as touching."))
    sentences.append(msg("One that stops on the outer line, or leaves the surface, is out."))
    if not all(state.board.fits_hole(disc.radius_on(state.board)) for disc in state.discs):
        sentences.append(msg("A disc that is too big for the hole cannot drop in."))
    return join_text(" ", sentences)


def _overridden_options(referee: Referee, states: dict[int, State]) -> set[tuple[str, str]]:
    """Return the (variant name, option name) pairs of the options overridden for every number of players."""
    by_seating = [
        {
            (name, option)
            for name, options in referee.overridden_options(SEATING[players]).items()
            for option in options
        }
        for players in states
    ]
    return set.intersection(*by_seating)


def _changed_options(
    preset: Preset, registry: PluginRegistry, without_effect: set[tuple[str, str]]
) -> Iterator[str]:
    """Yield a line for the board and for each option that the preset changes, unless it has no effect."""
    if preset.board != BOARD:
        yield msg("Board: {title}", title=board_title(preset.board, registry))
    for section, field, value in changed_options(preset, registry):
        if section != BOARD_SECTION and (section, field.name) not in without_effect:
            usual = to_plain_data(field.check(field.default))
            label, chosen = field.label, value_words(field, value)
            if usual in ("", None, []):
                yield msg("{option}: {value}", option=label, value=chosen)
            else:
                yield msg(
                    "{option}: {value} (usually {usual})",
                    option=label,
                    value=chosen,
                    usual=value_words(field, usual),
                )
