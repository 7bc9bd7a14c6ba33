"""This module plays the cards of the Rules page under one game's rules, and keeps those that are true."""

import copy
import dataclasses
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Final, Literal

import msgspec
from msgspec.structs import asdict, replace

from crokinole.catalogue.preset import Preset, variants_of
from crokinole.catalogue.preset_toml import FORMAT
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.attempts import automatic_steps, flick_of, shortfall, try_shot
from crokinole.exercises.course import Source, exercise_sources
from crokinole.exercises.fitting import fitted_shot
from crokinole.exercises.setup import Setup, setup_from, setup_under
from crokinole.exercises.standing import refuse_standing
from crokinole.files.toml import TomlTable, error_context, parse_toml, table_at
from crokinole.limits import ANY_AIM, Limits
from crokinole.messages import PLACEHOLDER, Messages, join_text, msg, translatable
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick, take_shot
from crokinole.play.standard_rules import StandardRules, standard_rules, with_standard_values
from crokinole.rules.rings import STANDARD_VALUES, inner_line_name, nearer_counts_more
from crokinole.rules.variant import Variant
from crokinole.shots import start_point
from crokinole.state import Scalar, State
from crokinole.steps import Roll, Shoot

_HARDER: Final = (1.0, 0.96, 1.04, 0.9, 1.12, 1.3)  # the speeds to try, since other boards play otherwise
_STRAIN: Final = 0.85  # how far across a strained band the aim is shown
_VALUE_NAMES: Final = ("hole", "inner", "middle", "outer")  # by which a summary names the ring values


class _CardTable(msgspec.Struct, forbid_unknown_fields=True):
    """A `_CardTable` is the [card] table of a rule card's file."""

    needs: tuple[Literal["must_hit", "open_shot", "rings", "ring_values"], ...] = ()
    when: dict[str, Scalar] = {}  # the values that options must have; "" is unset
    points: tuple[int, ...] | None = None  # that the sides must earn
    faces: tuple[int, ...] = ()  # that any dice show
    show: Literal["play", "values", "reach", "late"] = "play"


@dataclass(frozen=True)
class RuleCard:
    """A `RuleCard` is one rule in words, with a position and the steps from it that show the rule."""

    title: str
    text: str
    start: State
    entries: tuple[Entry, ...] = ()
    shows_values: bool = False  # each disc is labelled with what it counts
    lined_up: Flick | None = None  # a shot that is drawn with the angles that its player can reach


class Deck:
    """A `Deck` makes the rule cards of one preset."""

    def __init__(self, preset: Preset, registry: PluginRegistry) -> None:
        self._preset, self._registry = preset, registry
        self._variants = variants_of(preset, registry)
        self.referee = referee_for(preset, registry)
        self.opening = next(iter(opening_states(preset, registry).values()))
        self.faults: list[str] = []  # the errors of files that could not be read

    def cards(self) -> list[RuleCard]:
        """Return the cards that are true of the preset, in the order of their files' numbers.

        A variant's card replaces the standard one of the same name. A variant with no true card gets one with
        its rules in words.
        """
        sources = [*exercise_sources(self._registry, "rule_card", of=self._variants.values())]
        found: dict[str, tuple[Source, RuleCard]] = {}
        for source in reversed(sources):  # so that the standard cards come last, and may be spared
            is_replaced = not source.variant and any(name.endswith(f"/{source.name}") for name in found)
            if not is_replaced and (card := self._card_if_true(source)):
                found[source.name] = source, card
        ordered = sorted(found.values(), key=lambda pair: (pair[0].number, sources.index(pair[0])))
        cards = [card for _, card in ordered]
        for name, variant in self._variants.items():
            if not any(source.variant is variant for source, _ in ordered):
                cards.insert(0 if name == self._preset.game else len(cards), self._in_words(variant))
        return cards

    def card(self, source: Source, table: TomlTable, claims: _CardTable) -> RuleCard:
        """Return the card in a file's `table`, as this preset plays it. Raise BadInput if it is not true."""
        options = self._options_of(source.variant)
        for key, value in claims.when.items():
            if key not in options or value != ("" if options[key] is None else options[key]):
                raise BadInput(msg("[card]: {key} is not as `when` asks", key=key))
        if lacking := [rule for rule in claims.needs if not self._keeps(rule)]:
            raise BadInput(msg("[card]: the game does not keep the rule {rule}", rule=lacking[0]))
        title, summary = translatable(table["title"], source.domain), table["summary"].strip()
        named = {found[1]: options.get(found[1]) for found in PLACEHOLDER.finditer(summary)}
        if unset := [key for key, value in named.items() if value is None]:
            raise BadInput(msg("the summary names {key}, which is not an option with a value", key=unset[0]))
        refuse_standing(table)
        with_options = Messages(source.domain).msg  # the template is extracted from its TOML file
        setup = self._with_dealt_kind(setup_under(self._preset, table, self._registry, fit=True))
        text: str = with_options(summary, **named)
        if self.referee.has_hook("value_disc") and named.keys() & _VALUE_NAMES and "rings" in claims.needs:
            text = join_text(" ", [text, msg("This game's own rules may change that.")])
        card = RuleCard(title, text, setup.state, (), claims.show == "values")
        if claims.show == "reach":
            return self._with_reach(card, setup)
        if claims.show == "late":
            return self._with_forfeit(card, setup)
        played = self._with_steps(card, setup, claims.faces)
        if claims.points is not None:
            checked = (
                self._by_standard_values(card, setup, claims.faces) if "rings" in claims.needs else played
            )
            if (earned := _points_earned(checked))[: len(claims.points)] != claims.points:
                raise BadInput(msg("[card]: the points are {points}", points=list(earned)))
        return played

    def _by_standard_values(self, card: RuleCard, setup: Setup, faces: tuple[int, ...]) -> RuleCard:
        """Return the card as it plays when every disc counts 20, 15, 10 or 5, which its `points` assume."""
        deck = copy.copy(self)
        deck.referee = self.referee.without_disc_values()
        return deck._with_steps(
            card, dataclasses.replace(setup, state=with_standard_values(setup.state)), faces
        )

    def _with_dealt_kind(self, setup: Setup) -> Setup:
        """Return the setup with its shots played by the game's first disc, if it deals no standard one."""
        dealt = [(disc.radius, disc.mass) for disc in self.opening.discs_at("hand")]
        if not dealt or (None, 1) in dealt:
            return setup
        radius, mass = dealt[0]
        attempts = [
            dataclasses.replace(attempt, radius=radius, mass=mass)
            if (attempt.radius, attempt.mass) == (None, 1)
            else attempt
            for attempt in setup.attempts
        ]
        return dataclasses.replace(setup, attempts=tuple(attempts))

    def _keeps(self, rule: str) -> bool:
        """Return whether the game keeps a rule that a card `needs`."""
        holding, values = self.standard_rules, self.opening.rules.ring_values
        by_rings = {
            "rings": holding.ring_values,
            "ring_values": holding.ring_values and values == STANDARD_VALUES,
        }
        return (holding._asdict() | by_rings)[rule] is True

    def _card_if_true(self, source: Source) -> RuleCard | None:
        """Return the card in a file, or None if it cannot be read or is not true of the preset."""
        try:
            with error_context(source.where):
                table, claims = _read(source)
        except BadInput as error:
            self.faults.append(str(error))
            return None
        try:
            return self.card(source, table, claims)
        except CrokinoleError:  # even a plugin's failure, since the position is not of its making
            return None

    @cached_property
    def standard_rules(self) -> StandardRules:
        """Return which of the standard rules hold in the game."""
        return standard_rules(self.referee, self.opening)

    def _options_of(self, variant: Variant | None) -> dict[str, Any]:
        """Return the house rules of a shot, what follows from them, and the options of `variant`."""
        preset, rules = self._preset, self.opening.rules
        values = {preset.game: preset.options, **preset.modifiers}
        derived = {
            **dict(zip(_VALUE_NAMES, rules.ring_values, strict=True)),
            "inner_line": inner_line_name(rules),
            "nearer_counts_more": nearer_counts_more(rules),
        }
        names = [name for name, other in self._variants.items() if other is variant]
        return derived | asdict(rules) | (values[names[0]] if names else {})

    def _in_words(self, variant: Variant) -> RuleCard:
        """Return a card that has a variant's own words, beside the position in which the game begins."""
        text = self.referee.explanation(variant.name) or variant.rules or variant.summary
        first = automatic_steps(self.referee, self.opening, 3) if variant.kind == "game" else []
        return RuleCard(variant.title, text, first[-1].state if first else self.opening)

    def _with_steps(self, card: RuleCard, setup: Setup, faces: tuple[int, ...]) -> RuleCard:
        """Return the card with its steps: the first shot that meets its goal, and the game's own steps."""
        start = setup.state_before(setup.attempts[0]) if setup.attempts else setup.state
        step = self.referee.next_step(start) if faces else None
        dice = step.dice if isinstance(step, Roll) else ()
        if len(dice) != len(faces) or any(
            face not in range(len(die.faces)) for face, die in zip(faces, dice, strict=True)
        ):
            raise BadInput(msg("[card]: faces must give a face of each die that is rolled first"))
        entries = automatic_steps(self.referee, start, setup.play_first, faces)
        state = entries[-1].state if entries else start
        if setup.attempts:
            position = replace(state, discs=state.discs[:-1])
            entries.append(self._true_shot(dataclasses.replace(setup, state=position, play_first=0)))
            state = entries[-1].state
        entries += automatic_steps(self.referee, state, setup.play_on, faces)
        if len(entries) != setup.play_first + bool(setup.attempts) + setup.play_on:
            raise BadInput(msg("the game does not take so many steps by itself"))
        return dataclasses.replace(card, start=start, entries=tuple(entries))

    def _true_shot(self, setup: Setup) -> Entry:
        """Return the first of a setup's shots that meets its goal. Raise BadInput if none does."""
        faults = []
        for fitted in self._each_fitted_shot(setup):
            tried = try_shot(fitted, self.referee, 0, trace=True)
            faults.append(shortfall(fitted, self.referee, tried))
            if tried.entry and not faults[-1]:
                return tried.entry
        raise BadInput(msg("no shot of it meets its goal: {reason}", reason=faults[0]))

    def _each_fitted_shot(self, setup: Setup) -> Iterator[Setup]:
        """Yield the setup with each of its shots alone, at each speed that is worth a try on this board."""
        for harder in _HARDER:
            for attempt in setup.attempts:
                shot = fitted_shot(attempt.shot, self._preset.board, self._preset.physics, harder)
                yield dataclasses.replace(setup, attempts=(dataclasses.replace(attempt, shot=shot),))

    def _with_reach(self, card: RuleCard, setup: Setup) -> RuleCard:
        """Return the card with its first shot lined up, and turned to a strained aim if there is one."""
        state, flick, limits = self._lined_up(setup)
        shot = flick.shot
        if limits.easy == ANY_AIM or limits.allowed[0] > limits.allowed[1]:
            raise BadInput(msg("[card]: the game gives that shot no fan"))
        edges = zip(limits.easy, limits.allowed, strict=True)
        strained = sorted((easy + _STRAIN * (last - easy) for easy, last in edges), key=abs)
        for aim in strained:
            if limits.error(aim) and not limits.refusal(replace(shot, aim=aim)):
                shot = replace(shot, aim=aim)
                break
        flick = replace(flick, shot=limits.nearest_allowed(shot))
        return dataclasses.replace(card, start=state, lined_up=flick)

    def _with_forfeit(self, card: RuleCard, setup: Setup) -> RuleCard:
        """Return the card with its first shot taken too late. Raise BadInput if shots are not timed."""
        state, flick, limits = self._lined_up(setup)
        if limits.seconds == math.inf:
            raise BadInput(msg("[card]: the game does not time that shot"))
        late, step = replace(flick, took=limits.seconds + 1), Shoot((flick.pick,))
        entry = take_shot(self.referee, state, step, late, self._preset.physics, Random(0))
        return dataclasses.replace(card, start=state, entries=(entry,))

    def _lined_up(self, setup: Setup) -> tuple[State, Flick, Limits]:
        """Return the state before a setup's first shot, that shot, and the rules' limits on it."""
        if not setup.attempts:
            raise BadInput(msg("it needs a [[shots]] to line up"))
        attempt = setup.attempts[0]
        state, shot = setup.state_before(attempt), attempt.shot
        start = start_point(attempt.seat, shot.along, shot.depth, state.board)
        return state, flick_of(setup, attempt), self.referee.limits(state, attempt.seat, start)


def _points_earned(card: RuleCard) -> tuple[int, ...]:
    """Return the points that each side earns in a card's steps."""
    end = card.entries[-1].state if card.entries else card.start
    return tuple(now - then for now, then in zip(end.score, card.start.score, strict=True))


def _read(source: Source) -> tuple[TomlTable, _CardTable]:
    """Return a rule card's file as the table of a setup, and its [card]. Raise BadInput if it is wrong."""
    table = parse_toml(source.text)
    FORMAT.upgrade(table)
    if not all(isinstance(table.get(key), str) for key in ("title", "summary")):
        raise BadInput(msg("it needs a title and a summary"))
    try:
        claims = msgspec.convert(table_at(table, "card"), _CardTable)
    except msgspec.ValidationError as error:
        raise BadInput(msg("[card]: {detail}", detail=str(error))) from error
    return {key: value for key, value in table.items() if key != "card"}, claims


def check_card(source: Source, registry: PluginRegistry) -> None:
    """Raise BadInput unless a rule card can be read, and is true of the game that its own file names."""
    with error_context(source.where):
        table, claims = _read(source)
        Deck(setup_from(table, registry, source.built_in).preset, registry).card(source, table, claims)
