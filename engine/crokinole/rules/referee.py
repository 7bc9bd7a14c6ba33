"""One game's rules: its game and modifiers behind typed questions, each answer checked."""

from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.errors import BadInput, PluginError
from crokinole.files.text import sentence
from crokinole.limits import Limits
from crokinole.look import Card, Look, Marker, Moment
from crokinole.messages import Text
from crokinole.rules import checks, judging, rings
from crokinole.rules.blame import Blame
from crokinole.rules.colours import on_this_board
from crokinole.rules.failures import FAILURES
from crokinole.rules.hooks import RuleHooks, hook_manager, hookimpl
from crokinole.rules.prompts import usual_prompt
from crokinole.rules.sample_shots import is_judged_as_usual
from crokinole.shots import Shot, in_the_way, out_of_range, start_point
from crokinole.state import Note, Options, State
from crokinole.steps import Outcome, Pick, Ruling, Shoot, ShotOutcome, Step

_Answer = TypeVar("_Answer")


class Referee:
    """A game and its modifiers together. Hooks are passed one.

    They call `judge`, `count`, `value` and `break_tie`, so that every modifier has its say. Its other methods
    are the engine's own.
    """

    def __init__(self, variants: Mapping[str, Options]) -> None:
        """`variants` holds the game and then its modifiers, by name."""
        self._variants = dict(variants)
        self._manager = hook_manager(RuleHooks)
        # Pluggy asks the last registered first, so the standard rules are the last resort.
        self._standard = _Standard(self)
        self._manager.register(self._standard, " standard")
        for name, rules in variants.items():
            self._manager.register(rules, name)
        # A search asks some questions thousands of times, so those that no variant answers skip pluggy.
        self._answered = {
            hook.name for rules in variants.values() for hook in self._manager.get_hookcallers(rules) or ()
        }

    def judge(self, state: State, outcome: ShotOutcome) -> Ruling:
        """The ruling on a shot taken from `state`, modifiers included."""
        if outcome.forfeited:
            return judging.foul(state, outcome, "The time for the shot ran out.", "time")
        if "judge_shot" not in self._answered:
            return judging.judge(state, outcome)
        return self._ask("judge_shot", lambda it: checks.ruling(it, state), state=state, outcome=outcome)

    def count(self, state: State) -> tuple[int, ...]:
        """Each side's tally, modifiers included."""
        if "count_board" not in self._answered:
            return tuple(self._standard.count_board(state))
        return self._ask("count_board", lambda it: checks.tally(it, state), state=state, referee=self)

    def value(self, state: State, disc: Disc) -> int:
        """What one disc counts, modifiers included."""
        if "value_disc" not in self._answered:
            return rings.disc_value(disc, state.rules, state.board)
        return self._ask("value_disc", lambda it: checks.instance_of(int, it), state=state, disc=disc)

    def break_tie(self, state: State) -> State | None:
        """Return the state from which the game plays its tie-break, or None if a level game is a draw."""
        return self._ask(
            "break_tie", lambda answer: answer and checks.instance_of(State, answer), state=state
        )

    def new_game(self, seats: tuple[str, ...], lot: Random, board: Board) -> State:
        return self._ask(
            "new_game", lambda it: checks.first_state(it, seats, board), seats=seats, lot=lot, board=board
        )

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
        if reason := out_of_range(shot, state.board):
            return reason
        start = start_point(pick.seat, shot.along, shot.depth, state.board)
        if in_the_way(start, pick.disc, state.discs, state.board):
            return "Another disc is in the way there. Slide yours along the line."
        return self.limits(state, pick.seat, start).refusal(shot)

    def weigh(self, state: State, side: int) -> float | None:
        """What the variants think the position is worth to `side`, if any of them says."""
        if "weigh_position" not in self._answered:
            return None
        return self._ask("weigh_position", checks.weight, state=state, side=side, referee=self)

    def describe(self, state: State, elapsed: float = 0.0) -> list[str]:
        return self._ask("describe", lambda it: checks.joined(Text, it), state=state, elapsed=elapsed)

    def look(self, state: State) -> Look:
        look = self._ask("dress_table", lambda it: checks.look(it, state), board=state.board)
        return on_this_board(look, state.board)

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

    def prompt(self, state: State, step: Shoot) -> str:
        """Return what the shot must do, as a whole sentence."""
        return sentence(
            self._ask("prompt_shot", lambda it: checks.instance_of(str, it), state=state, step=step)
        )

    def cards(self, state: State) -> list[Card]:
        return self._ask("score_cards", lambda it: checks.cards(it, state), state=state)

    def has_own_cards(self, state: State) -> bool:
        """Return whether a variant's score cards take the place of the usual ones."""
        return self.answers("score_cards") and self.cards(state) != self._standard.score_cards(state)

    def overridden(self, seats: tuple[str, ...]) -> dict[str, dict[str, str]]:
        """Return, by variant, its options that have no effect, each with the reason."""
        together = self._ask("overridden_options", checks.reasons, seats=seats)
        found = {}
        for name, rules in self._variants.items():
            alone = Referee({name: rules})._ask("overridden_options", checks.reasons, seats=seats)
            found[name] = {option: why for option, why in alone.items() if option in together}
        return found

    def explanation(self, name: str) -> str:
        """Return the rules of the variant of that name as its options make them, if it says them."""
        alone = Referee({name: self._variants[name]})
        return alone._ask("explain_rules", lambda answer: checks.instance_of(str, answer or ""))

    def answers(self, *hooks: str) -> bool:
        """Whether any variant has a say in one of these hooks."""
        return not self._answered.isdisjoint(hooks)

    def fault(self, hook: str, what: str) -> PluginError:
        """An error that blames whichever variants answer `hook`."""
        return Blame(getattr(self._manager.hook, hook), self._variants).on_all(what)

    def _ask(self, hook: str, check: Callable[[Any], _Answer], **arguments: object) -> _Answer:
        caller, blame = getattr(self._manager.hook, hook), Blame.for_error
        try:
            answer = caller(**arguments)
            blame = Blame.for_answer
            return check(answer)
        except PluginError:
            raise
        except FAILURES as error:
            if hook == "new_game" and isinstance(error, BadInput):
                raise

            def retry(variants: Mapping[str, Options]) -> object:
                return check(getattr(Referee(variants)._manager.hook, hook)(**arguments))

            raise blame(Blame(caller, self._variants), error, retry) from error


class _Standard:
    """What holds where no variant says otherwise."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @hookimpl(trylast=True)
    def judge_shot(self, state: State, outcome: ShotOutcome) -> Ruling:
        return judging.judge(state, outcome)

    @hookimpl(trylast=True)
    def value_disc(self, state: State, disc: Disc) -> int:
        return rings.disc_value(disc, state.rules, state.board)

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

    @hookimpl(trylast=True)
    def prompt_shot(self, state: State, step: Shoot) -> str:
        if step.must:
            return step.must
        step = replace(
            step, targets=step.targets or judging.opposing(state, state.discs[step.picks[0].disc].side)
        )
        if self._referee.answers("judge_shot") and not is_judged_as_usual(self._referee.judge, state, step):
            return "Take your shot"
        return usual_prompt(step, state, self._referee.look(state))

    @hookimpl(trylast=True)
    def score_cards(self, state: State) -> list[Card]:
        tally, places = self._referee.count(state), {"hand": "in hand", "gutter": "gutter", "bowl": "20s"}
        counts = Counter[tuple[int, str]]((disc.side, disc.place) for disc in state.discs)
        return [
            Card(
                side,
                state.score[side],
                (*((counts[side, place], word) for place, word in places.items()), (tally[side], "tally")),
            )
            for side in sorted({*state.seats.values(), *(disc.side for disc in state.discs)})
        ]
