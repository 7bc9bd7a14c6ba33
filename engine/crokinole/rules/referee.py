"""One game's rules: its game and modifiers behind typed questions, each answer checked."""

import traceback
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.errors import BadInput, PluginError
from crokinole.limits import Limits
from crokinole.look import Look, Marker, Moment
from crokinole.rules import checks, judging, rings
from crokinole.rules.hooks import FAILURES, RuleHooks, cause_of, hook_manager, hookimpl
from crokinole.shots import Shot, in_the_way, out_of_range, start_point
from crokinole.state import Note, Options, State
from crokinole.steps import Outcome, Pick, Ruling, ShotOutcome, Step

_Answer = TypeVar("_Answer")


class Referee:
    """A game and its modifiers together. Hooks are passed one, to call `judge`, `count` and `value`.

    Going through it lets every modifier have its say. Its other methods are the engine's own.
    """

    def __init__(self, variants: Mapping[str, Options]) -> None:
        """`variants` holds the game and then its modifiers, by name."""
        self._variants = dict(variants)
        self._manager = hook_manager(RuleHooks)
        # Pluggy asks the last registered first, so the standard rules are the last resort.
        self._manager.register(_Standard(self), " standard")
        for name, rules in variants.items():
            self._manager.register(rules, name)

    def judge(self, state: State, outcome: ShotOutcome) -> Ruling:
        """The ruling on a shot taken from `state`, modifiers included."""
        return self._ask("judge_shot", lambda it: checks.ruling(it, state), state=state, outcome=outcome)

    def count(self, state: State) -> tuple[int, ...]:
        """Each side's tally, modifiers included."""
        return self._ask("count_board", lambda it: checks.tally(it, state), state=state)

    def value(self, state: State, disc: Disc) -> int:
        """What one disc counts, modifiers included."""
        return self._ask("value_disc", lambda it: checks.instance_of(int, it), state=state, disc=disc)

    def new_game(self, seats: tuple[str, ...], lot: Random) -> State:
        return self._ask("new_game", lambda it: checks.first_state(it, seats), seats=seats, lot=lot)

    def next_step(self, state: State) -> Step:
        return self._ask("next_step", lambda it: checks.step(it, state), state=state)

    def apply(self, state: State, outcome: Outcome) -> State:
        """The next state, checked to be one that a board could be in and a record could hold."""
        return self._ask(
            "apply_outcome",
            lambda it: checks.next_state(it, state, outcome),
            state=state,
            outcome=outcome,
            referee=self,
        )

    def imagine(self, state: State, outcome: Outcome) -> State:
        """The next state without the costly checks, for a search that will throw it away."""
        return self._ask(
            "apply_outcome",
            lambda it: checks.instance_of(State, it),
            state=state,
            outcome=outcome,
            referee=self,
        )

    def limits(self, state: State, seat: str, start: Point) -> Limits:
        return self._ask("limit_shot", checks.limits, state=state, seat=seat, start=start)

    def refusal(self, state: State, pick: Pick, shot: Shot) -> str:
        """Why this shot may not be taken, or nothing."""
        if reason := out_of_range(shot):
            return reason
        start = start_point(pick.seat, shot.along, shot.depth)
        if in_the_way(start, pick.disc, state.discs):
            return "Another disc is in the way there. Slide yours along the line."
        return self.limits(state, pick.seat, start).refusal(shot.aim)

    def weigh(self, state: State, side: int) -> float | None:
        """What the variants think the position is worth to `side`, if any of them says."""
        return self._ask("weigh_position", checks.weight, state=state, side=side, referee=self)

    def describe(self, state: State) -> list[str]:
        return self._ask("describe", lambda it: checks.joined(str, it), state=state)

    def look(self, state: State) -> Look:
        return self._ask("dress_table", lambda it: checks.look(it, state))

    def markers(self, state: State) -> list[Marker]:
        return self._ask("mark_board", lambda it: checks.joined(Marker, it), state=state)

    def describe_seat(self, state: State, seat: str) -> str:
        return self._ask(
            "describe_seat",
            lambda it: checks.instance_of(str, "" if it is None else it),
            state=state,
            seat=seat,
        )

    def narrate(self, state: State, outcome: Outcome, after: State) -> list[Moment]:
        return self._ask(
            "narrate", lambda it: checks.moments(it, state), state=state, outcome=outcome, after=after
        )

    def report_fields(self, state: State) -> dict[str, Note]:
        return self._ask("report_fields", checks.fields, state=state)

    def fault(self, hook: str, what: str) -> PluginError:
        """An error that blames whichever variants answer `hook`."""
        answering = {impl.plugin_name for impl in getattr(self._manager.hook, hook).get_hookimpls()}
        names = [name for name in self._variants if name in answering] or list(self._variants)[:1]
        return _failed(" or ".join(repr(name) for name in names), hook, what)

    def _ask(self, hook: str, check: Callable[[Any], _Answer], **arguments: object) -> _Answer:
        try:
            answer = getattr(self._manager.hook, hook)(**arguments)
        except PluginError:
            raise
        except FAILURES as error:
            if hook == "new_game" and isinstance(error, BadInput):
                raise
            raise self._blame(hook, error) from error
        try:
            return check(answer)
        except FAILURES as error:
            what = str(error) if isinstance(error, TypeError | ValueError) else cause_of(error)
            raise _failed(repr(self._culprit(hook, check, arguments)), hook, what) from error

    def _culprit(self, hook: str, check: Callable[[Any], object], arguments: dict[str, object]) -> str:
        """The variant behind a bad answer. Hooks are pure, so ask again with one more of them each time."""
        asked: dict[str, Options] = {}
        for name, rules in self._variants.items():
            asked[name] = rules
            try:
                check(getattr(Referee(asked)._manager.hook, hook)(**arguments))
            except FAILURES:
                return name
        return next((name for name in reversed(asked) if hasattr(asked[name], hook)), next(iter(asked)))

    def _blame(self, hook: str, error: BaseException) -> PluginError:
        what = cause_of(error)
        for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
            for name, rules in self._variants.items():
                if frame.f_locals.get("self") is rules:
                    return _failed(repr(name), hook, what)
        return self.fault(hook, what)


def _failed(who: str, hook: str, what: str) -> PluginError:
    return PluginError(f"The plugin {who} failed in {hook}: {what}")


class _Standard:
    """What holds where no variant says otherwise."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @hookimpl(trylast=True)
    def judge_shot(self, state: State, outcome: ShotOutcome) -> Ruling:
        return judging.judge(state, outcome)

    @hookimpl(trylast=True)
    def value_disc(self, state: State, disc: Disc) -> int:
        return rings.disc_value(disc, state.rules)

    @hookimpl(trylast=True)
    def count_board(self, state: State) -> list[int]:
        tally = [0] * state.sides
        for disc in state.discs:
            if disc.place not in ("hand", "gutter"):
                tally[disc.side] += self._referee.value(state, disc)
        return tally

    @hookimpl(trylast=True)
    def dress_table(self) -> Look:
        return Look()
