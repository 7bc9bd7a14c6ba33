"""This module makes the setups that the practice table's actions lead to, and the stops that show them."""

import dataclasses
from collections import deque
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from crokinole.app.screens.study.history import MAX_STOPS, Stop
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.catalogue.rules_names import RulesNames, has_same_rules
from crokinole.catalogue.speeds import SPEEDS
from crokinole.errors import Refused
from crokinole.exercises.attempts import flick_of
from crokinole.exercises.dealer import count_at
from crokinole.exercises.editing import Editor
from crokinole.exercises.setup import NO_SHOT, Attempt, Setup
from crokinole.messages import msg
from crokinole.motion import Physics
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.state import State


class _Origins:
    """`_Origins` remembers the setup at the start of a run of edits, for each state that the run led to."""

    def __init__(self) -> None:
        self._known: deque[tuple[State, Setup]] = deque(maxlen=MAX_STOPS)

    def of(self, setup: Setup) -> Setup:
        """Return the setup at the start of the run that led to `setup`, or else `setup` itself."""
        return next((origin for state, origin in reversed(self._known) if state is setup.state), setup)

    def note(self, made: Setup, origin: Setup) -> Setup:
        """Remember that `made` comes from `origin`, and return it."""
        self._known.append((made.state, origin))
        return made


class Edits:
    """`Edits` joins the table's stops to an `Editor`, and lets simple practice outgrow a round's discs."""

    def __init__(self, registry: PluginRegistry) -> None:
        self._registry, self.editor = registry, Editor(registry)
        self.rules_names = RulesNames(registry)
        # These say which setup a state was made from, so that what an edit had to change can be given back.
        self._before_placing, self._before_rules = _Origins(), _Origins()

    def stop_for(self, setup: Setup) -> Stop:
        """Return the stop that shows a setup, at its next shot."""
        setup = self.editor.at_next_shot(setup)
        return Stop(setup, setup.position)

    def setup_at(self, stop: Stop) -> Setup:
        """Return a stop as a setup, in which a shot is due.

        After a round's last shot, the discs stay as they lie, and there is one more. A game that has no
        ordinary rounds goes on to its next shot instead, since its rules may count on every disc.
        """
        setup, state = stop.setup, stop.state
        if not stop.entry:
            return setup
        if not setup.whole:
            lying = replace(setup.state, discs=state.discs, posts=state.posts)
            return self.editor.loosened(without_shot(dataclasses.replace(setup, state=lying)))
        played = Setup.from_game_state(setup.preset, state, stop.seat, setup.players)
        if state.discs_at("hand") or not self.has_rounds(setup):
            following = self.editor.at_next_shot(played)  # it is loose if the game ends first
            return following if following.whole else self.start_of(setup.preset, len(state.seats))
        loose = self.editor.loosened(played)
        with suppress(Refused):
            return self.editor.with_score(loose, state.score)
        return loose

    def has_rounds(self, setup: Setup) -> bool:
        """Return whether a setup is of an ordinary round, whose discs, hammer and score can be set."""
        return self.editor.standing(setup).score is not None

    def to_shoot_on(self, stop: Stop) -> Setup:
        """Return the position in which the same person shoots again at the discs of a stop."""
        setup = self.setup_at(stop)
        with suppress(Refused):
            return self.editor.with_shooter(setup, stop.seat)
        if not self.has_rounds(setup):
            return setup
        return self.editor.loosened(Setup.from_game_state(setup.preset, stop.state, stop.seat, setup.players))

    def with_board(self, setup: Setup, board: State) -> Setup:
        """Return a setup with the discs and posts on that board, or raise Refused.

        It may have more discs than a round has, unless a score would be lost with the round.
        """
        lying = board.discs_at("board")
        try:
            placed = self.editor.with_board(setup, lying, board.posts)
        except Refused:
            if setup.state.rounds or not self.has_rounds(setup):
                raise
            placed = self.editor.with_board(self.editor.loosened(setup), lying, board.posts)
        is_only_moved = len(lying) == len(setup.state.discs_at("board"))
        if not (is_only_moved or self.editor.is_playable(placed)) and self.editor.is_playable(setup):
            raise Refused(msg("This game's rules do not allow for that position."))
        return self._with_discs_given_back(placed, setup)

    def with_twenties(self, setup: Setup, side: int, count: int) -> Setup:
        """Return a setup in which `side` has sunk so many 20s, or raise Refused."""
        return self._with_discs_given_back(self.editor.with_twenties(setup, side, count), setup)

    def _with_discs_given_back(self, made: Setup, before: Setup) -> Setup:
        """Return `made` with the discs in hand that earlier placing took, as far as they are free again."""
        origin = self._before_placing.of(before)
        in_play, was_in_play = (sum(count_at(one.state, "board", "bowl")) for one in (made, before))
        was_taken = origin.whole and count_at(origin.state, "hand") != count_at(made.position, "hand")
        if was_taken and in_play < was_in_play and self.has_rounds(origin):
            with suppress(Refused):
                made = self.editor.at_turn_like(made, origin)
        return self._before_placing.note(made, origin)

    def with_points(self, setup: Setup, side: int, points: int) -> Setup:
        """Return a setup with one side's score changed, or raise Refused.

        Where a tied round earns each side a point, another side's score may have to change by one too.
        """
        score = [points if each == side else had for each, had in enumerate(setup.state.score)]
        try:
            return self.editor.with_score(setup, score)
        except Refused:
            for other, change in product(sorted({*range(len(score))} - {side}), (-1, 1)):
                with suppress(Refused):
                    return self.editor.with_score(
                        setup, [*score[:other], score[other] + change, *score[other + 1 :]]
                    )
            raise

    def player_counts(self, preset: Preset) -> list[int]:
        """Return the numbers of players that a game takes, the usual one first."""
        return list(opening_states(preset, self._registry))

    def start_of(self, preset: Preset, players: int = 0) -> Setup:
        """Return the first shot of a game, for that many `players` or else for the usual number."""
        seated = [Player()] * (players or self.player_counts(preset)[0])
        state = Game.start(preset, self._registry, seated, seed=0, first=0).state
        return self.editor.at_next_shot(Setup.from_game_state(preset, state, state.turn))

    def under(self, setup: Setup, preset: Preset) -> Setup:
        """Return a position under other rules. The start of one game becomes the start of the other.

        Rules that are tried one after another each begin from the position as it was before the first.
        """
        was = setup.preset
        if preset.physics == Physics() and was.physics.friction in SPEEDS.values():
            preset = _at_speed(preset, was.physics.friction)
        origin = self._before_rules.of(setup)
        if has_same_rules(origin.preset, preset):
            moved = dataclasses.replace(origin, preset=preset)
        else:
            moved = self.start_of(preset) if self._is_a_start(origin) else self.editor.under(origin, preset)
        if not self.editor.is_playable(moved) and self.editor.is_playable(self.start_of(preset)):
            raise Refused(
                msg("That game's rules do not allow for this position. Start afresh, and then choose it.")
            )
        return self._before_rules.note(moved, origin)

    def is_blank(self, setup: Setup) -> bool:
        """Return whether nothing has been set up: the table is empty, or at the first shot of its game."""
        return self._is_a_start(setup) or not (setup.whole or setup.state.discs or setup.state.posts)

    def _is_a_start(self, setup: Setup) -> bool:
        """Return whether a setup is the first shot of its game."""
        return setup.whole and setup.state == self.start_of(setup.preset, len(setup.state.seats)).state

    def side_names(self, setup: Setup) -> list[str]:
        """Return what the sides of a setup's game are called."""
        look = referee_for(setup.preset, self._registry).look(setup.position)
        return [livery.name for livery in look.sides]

    def shot_of(self, setup: Setup) -> Flick | None:
        """Return the shot that a setup holds, if it holds one and may play it."""
        flick = flick_of(setup, setup.shooter)
        picks = [(pick.seat, pick.disc) for pick in self.editor.step(setup).picks]
        return flick if flick.shot != NO_SHOT and (flick.pick.seat, flick.pick.disc) in picks else None


def _at_speed(preset: Preset, friction: float) -> Preset:
    """Return a preset whose board has that friction."""
    return replace(preset, physics=replace(preset.physics, friction=friction))


def at_speed(setup: Setup, friction: float) -> Setup:
    """Return a setup whose board has that friction."""
    return dataclasses.replace(setup, preset=_at_speed(setup.preset, friction))


def without_shot(setup: Setup) -> Setup:
    """Return a setup that says who is to shoot, and holds no shot and no goal."""
    return dataclasses.replace(setup, attempts=(dataclasses.replace(setup.shooter, shot=NO_SHOT),), goal=None)


def with_shot(setup: Setup, flick: Flick) -> Setup:
    """Return a setup whose one shot is `flick`."""
    disc = setup.position.discs[flick.pick.disc]
    side = setup.position.seats[flick.pick.seat]
    attempt = Attempt(
        flick.pick.seat, side, flick.shot, disc.radius, disc.mass, disc.id if setup.whole else None
    )
    return dataclasses.replace(setup, attempts=(attempt,))
