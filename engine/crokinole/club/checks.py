"""This module checks that a club night can be played as planned, and that a typed result is possible."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset, game_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import first_state, opening_states, referee_for
from crokinole.club.fixtures import night_defaults, rules_of
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.files.toml import error_context
from crokinole.messages import msg, plural
from crokinole.nights.ledger import Ledger
from crokinole.nights.log import FINAL, Fixture
from crokinole.nights.programme import MAX_ENTRANTS, MIN_ENTRANTS, Entrant, Programme
from crokinole.play.bots import check_bots
from crokinole.play.match import is_two_sided
from crokinole.play.record import Result
from crokinole.rules.referee import Referee
from crokinole.state import State


def check_entrants(entrants: Sequence[Entrant]) -> None:
    """Raise BadInput if there are too few or many entrants, a name is repeated, or only some are pairs."""
    if not MIN_ENTRANTS <= len(entrants) <= MAX_ENTRANTS:
        raise BadInput(
            msg(
                "a club night takes {fewest} to {most}, and this has {count}",
                fewest=MIN_ENTRANTS,
                most=MAX_ENTRANTS,
                count=len(entrants),
            )
        )
    names = [player.name for entrant in entrants for player in entrant.players]
    times_listed = Counter(map(folded, names))
    for name in names:
        if times_listed[folded(name)] > 1:
            raise BadInput(msg("the name {name} is there twice", name=repr(name)))
    if len({len(entrant.players) for entrant in entrants}) > 1:
        raise BadInput(msg("either all have a partner, or none"))


def check_programme(programme: Programme, entrants: Sequence[Entrant], registry: PluginRegistry) -> None:
    """Raise BadInput if a club night's entrants, stages and games do not go together.

    The error starts with the key to change in the night's file.
    """
    count = len(entrants)
    with error_context("players"):
        check_entrants(entrants)
    if programme.playoff > count:
        raise BadInput(
            plural(
                "playoff: {playoff} is more than the {count} who plays",
                "playoff: {playoff} is more than the {count} who play",
                count,
                playoff=programme.playoff,
            )
        )
    if programme.pools > max(count // MIN_ENTRANTS, 1):
        raise BadInput(
            plural(
                "pools: each needs {count} player, so {entrants} make at most {pools}",
                "pools: each needs {count} players, so {entrants} make at most {pools}",
                MIN_ENTRANTS,
                entrants=count,
                pools=count // MIN_ENTRANTS,
            )
        )
    if programme.regroup == 1:
        raise BadInput(msg("regroup: a group needs at least 2"))
    if len(set(programme.tie_breaks)) < len(programme.tie_breaks):
        raise BadInput(msg("tie_breaks: give each at most once"))
    if programme.third_place and programme.playoff < 4:
        raise BadInput(
            msg("third_place: it is between the losers of the semi-finals, so set playoff to 4 or 8")
        )
    if programme.final_preset and not programme.playoff:
        raise BadInput(msg("final_variant: there is no final, so set playoff to 2, 4 or 8"))
    for key, preset in (("variant", programme.preset), ("final_variant", programme.final_preset)):
        if preset:
            with error_context(key):
                check_rules(preset, len(entrants[0].players) > 1, registry)
            with error_context("players"):
                check_bots((player for entrant in entrants for player in entrant.players), registry, preset)


def check_rules(preset: Preset, in_pairs: bool, registry: PluginRegistry) -> None:
    """Raise BadInput if two players, or two pairs, cannot play against each other by these rules."""
    state = opening_states(preset, registry).get(4 if in_pairs else 2)
    if state and is_two_sided(state):
        return
    if in_pairs:
        raise BadInput(msg("{game} cannot be played by two pairs against each other", game=preset.title))
    raise BadInput(msg("{game} cannot be played by two players against each other", game=preset.title))


class ScoreCheck:
    """A `ScoreCheck` asks the rules of a night's games whether they can give a result."""

    def __init__(self, ledger: Ledger, registry: PluginRegistry) -> None:
        self._ledger, self._registry = ledger, registry
        # Setting up a referee takes far longer than asking it, and a results file may have thousands of rows.
        self._by_rules: dict[tuple[bool, bool], tuple[Referee, State]] = {}

    def why_impossible(self, fixture: Fixture, result: Result) -> str:
        """Return why the rules of one of the night's games cannot give this result, or "" if they can."""
        if fixture.stage == "shoot-out":
            shots = night_defaults()["shoot_out_shots"]
            too_many = msg("A shoot-out gives each side {shots} shots.", shots=shots)
            return too_many if max(result.twenties) > shots else ""
        if fixture.stage == "playoff" and result.winner is not None and result.score[0] == result.score[1]:
            # A club may break a tie in its own way, so the game need only have been able to end level.
            fixture = replace(fixture, stage="pool")
        in_playoff = fixture.stage == "playoff"
        kind = in_playoff, in_playoff and fixture.part == FINAL
        if kind not in self._by_rules:
            try:
                self._by_rules[kind] = self._referee_and_start(fixture)
            except BadInput:
                return ""  # the game's plugin is missing, which need not stop a night on wood
        referee, state = self._by_rules[kind]
        return referee.query_score(state, result.score, result.twenties)

    def _referee_and_start(self, fixture: Fixture) -> tuple[Referee, State]:
        """Return the referee and a first state of one of the night's games. May raise BadInput."""
        rules = rules_of(self._ledger.programme, fixture, self._registry)
        referee, seats = referee_for(rules, self._registry), 2 * len(self._ledger.entrants[0].players)
        return referee, first_state(game_of(rules, self._registry), referee, seats, Random(0), rules.board)
