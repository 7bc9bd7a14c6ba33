"""This module calls the hooks of one game and its modifiers, and checks each answer."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.errors import BadInput, PluginError
from crokinole.files.text import with_full_stop
from crokinole.limits import Limits
from crokinole.look import Card, Feat, Look, Marker, Moment, Trophy
from crokinole.messages import Text, msg
from crokinole.rules import checks, judging, rings
from crokinole.rules.blame import Blame
from crokinole.rules.colours import with_board_colours, with_chosen_colours
from crokinole.rules.failures import FAILURES, Interrupted
from crokinole.rules.hook_calls import HookCall, hook_call
from crokinole.rules.hooks import RuleHooks, hook_manager, hookimpl
from crokinole.rules.prompts import usual_prompt
from crokinole.rules.sample_shots import is_judged_as_usual
from crokinole.shots import Shot, disc_in_the_way, post_in_the_way, range_refusal, start_point
from crokinole.state import Note, Options, State
from crokinole.steps import Outcome, Pick, Ruling, Shoot, ShotOutcome, Step

_Answer = TypeVar("_Answer")

_OUT_OF_TIME: Final = msg("The time for the shot ran out.")
_IN_THE_WAY: Final = msg("Another disc is in the way there. Slide yours along the line.")
_POST_IN_THE_WAY: Final = msg("A post is in the way there. Slide your disc along the line.")
_PLACE_LABELS: Final = {"hand": msg("in hand"), "gutter": msg("gutter"), "bowl": msg("20s")}
_TALLY_LABEL: Final = msg("tally")
# With one of these, a modifier can bring about a result that the game alone cannot. `judge_shot` and
# `limit_shot` only affect which discs stay on the board, and any of those may be lost in any game.
_RESULT_HOOKS: Final = ("new_game", "next_step", "apply_outcome", "count_board", "value_disc", "break_tie")
_NO_LIMITS: Final = Limits()
_check_is_state: Final = partial(checks.instance_of, State)


class Referee:
    """A `Referee` answers for a game and its modifiers together. Hooks are passed one.

    A hook may call `judge`, `count`, `value`, `break_tie` and `query_score`, so that every modifier has its
    say. The other methods are the engine's own.
    """

    def __init__(self, variants: Mapping[str, Options]) -> None:
        """Register the hooks of `variants`, which holds the game and then its modifiers, by name."""
        self._variants = dict(variants)
        self._colours: Mapping[str, str] = {}
        self._manager = hook_manager(RuleHooks)
        # Pluggy asks the last registered first, so the standard rules are the last resort.
        self._standard = _StandardHooks(self)
        self._manager.register(self._standard, " standard")
        for name, rules in variants.items():
            self._manager.register(rules, name)
        self._is_interrupted = False
        self._calls: dict[str, HookCall] = {}
        # A search asks some questions thousands of times, so those that no variant answers skip pluggy.
        self._variant_hooks = {
            hook.name for rules in variants.values() for hook in self._manager.get_hookcallers(rules) or ()
        }

    def judge(self, state: State, outcome: ShotOutcome) -> Ruling:
        """Return the ruling on a shot taken from `state`, modifiers included."""
        if outcome.forfeited:
            return judging.foul(state, outcome, _OUT_OF_TIME, "time")
        if "judge_shot" not in self._variant_hooks:
            return judging.judge(state, outcome)
        return self._ask(
            "judge_shot", lambda answer: checks.check_ruling(answer, state), state=state, outcome=outcome
        )

    def count(self, state: State) -> tuple[int, ...]:
        """Return each side's tally in `state`, modifiers included."""
        if "count_board" not in self._variant_hooks:
            return tuple(self._standard.count_board(state))
        return self._ask(
            "count_board", lambda answer: checks.check_tally(answer, state), state=state, referee=self
        )

    def value(self, state: State, disc: Disc) -> int:
        """Return what `disc` counts for its side in `state`, modifiers included. A neutral one counts 0."""
        if disc.neutral or "value_disc" not in self._variant_hooks:
            return rings.disc_value(disc, state.rules, state.board)
        return self._ask("value_disc", lambda answer: checks.instance_of(int, answer), state=state, disc=disc)

    def break_tie(self, state: State) -> State | None:
        """Return the state from which the game plays its tie-break, or None if a level game is a draw."""
        return self._ask(
            "break_tie", lambda answer: answer and checks.instance_of(State, answer), state=state
        )

    def query_score(
        self, state: State, score: tuple[int, ...], twenties: tuple[int, ...], cut_short: bool = False
    ) -> str:
        """Return why the rules cannot give this `score` and these `twenties`, or "" if nobody objects.

        `state` is the game's first, and `cut_short` says that it may have been stopped after any round.
        Nobody is asked unless there are two sides, and every modifier that can change the result answers.
        """
        if state.sides != 2 or self._has_unanswering_modifier():
            return ""
        return self._ask(
            "query_score",
            lambda answer: checks.instance_of(str, "" if answer is None else answer),
            state=state,
            score=score,
            twenties=twenties,
            cut_short=cut_short,
            referee=self,
        )

    def _has_unanswering_modifier(self) -> bool:
        """Return whether some modifier can change the game's result, and has no `query_score` hook."""
        _, *modifiers = self._variants.values()
        for modifier in modifiers:
            hooks = {hook.name for hook in self._manager.get_hookcallers(modifier) or ()}
            if "query_score" not in hooks and not hooks.isdisjoint(_RESULT_HOOKS):
                return True
        return False

    def new_game(self, seats: tuple[str, ...], lot: Random, board: Board) -> State:
        """Return the game's first state for these `seats` on `board`, drawing any chance from `lot`."""
        return self._ask(
            "new_game",
            lambda answer: checks.check_first_state(answer, seats, board),
            seats=seats,
            lot=lot,
            board=board,
        )

    def next_step(self, state: State) -> Step:
        """Return the step that is due in `state`."""
        return self._ask("next_step", lambda answer: checks.check_step(answer, state), state=state)

    def next_step_unchecked(self, state: State) -> Step:
        """Return the step that is due in `state`. Of a `Shoot`, only the seat of the first pick is checked.

        This is faster, and is for positions that the computer only imagines.
        """
        return self._ask("next_step", partial(_check_step_lightly, state), state=state)

    def apply(self, state: State, outcome: Outcome) -> State:
        """Return the state after `outcome`, checked to be a legal position that a record can hold."""
        return self._ask(
            "apply_outcome",
            lambda answer: checks.check_next_state(answer, state, outcome),
            state=state,
            outcome=outcome,
            referee=self,
        )

    def apply_unchecked(self, state: State, outcome: Outcome) -> State:
        """Return the state after `outcome`, without checking that it is legal and can be saved.

        This is faster, and is for positions that the computer only imagines.
        """
        return self._ask("apply_outcome", _check_is_state, state=state, outcome=outcome, referee=self)

    def limits(self, state: State, seat: str, start: Point) -> Limits:
        """Return every variant's limit on the shots that `seat` may take from the point `start`."""
        if "limit_shot" not in self._variant_hooks:
            return _NO_LIMITS
        return self._ask("limit_shot", checks.check_limits, state=state, seat=seat, start=start)

    def refusal(self, state: State, pick: Pick, shot: Shot) -> str:
        """Return a sentence on why the rules forbid `shot`, or "" if they allow it.

        `pick` is the seat that shoots and the disc that it uses.
        """
        radius = state.discs[pick.disc].radius_on(state.board)
        if reason := range_refusal(shot, state.board, radius):
            return reason
        start = start_point(pick.seat, shot.along, shot.depth, state.board)
        if disc_in_the_way(start, pick.disc, state.discs, state.board):
            return _IN_THE_WAY
        if post_in_the_way(start, radius, state.all_posts, state.board):
            return _POST_IN_THE_WAY
        return self.limits(state, pick.seat, start).refusal(shot)

    def weigh(self, state: State, side: int) -> float | None:
        """Return what `state` is worth to `side` in points of the tally, or None if no variant says."""
        if "weigh_position" not in self._variant_hooks:
            return None
        return self._ask("weigh_position", checks.check_weight, state=state, side=side, referee=self)

    def describe(self, state: State, elapsed: float = 0.0) -> list[str]:
        """Return the variants' status lines about `state`, for the banner on the screen.

        `elapsed` is the seconds that the player has so far spent on the shot that is due.
        """
        return self._ask(
            "describe", lambda answer: checks.check_and_join(Text, answer), state=state, elapsed=elapsed
        )

    def look(self, state: State) -> Look:
        """Return the game's appearance: the sides' names, colours and emblems, and the lighting.

        The discs take the board's colours unless a variant has designs of its own.
        """
        look = self._ask("dress_table", lambda answer: checks.check_look(answer, state), board=state.board)
        return with_chosen_colours(with_board_colours(look, state.board), state, self._colours)

    def use_colours(self, colours: Mapping[str, str]) -> None:
        """Make `look` give the discs of each seat in `colours` the colour whose id is there."""
        self._colours = colours

    def markers(self, state: State) -> list[Marker]:
        """Return the markers that the variants want drawn on the board in `state`."""
        return self._ask("mark_board", lambda answer: checks.check_and_join(Marker, answer), state=state)

    def describe_seat(self, state: State, seat: str) -> str:
        """Return a variant's line on the score card for the player at `seat`, or "" if there is none."""
        return self._ask(
            "describe_seat",
            lambda answer: checks.instance_of(str, "" if answer is None else answer),
            state=state,
            seat=seat,
        )

    def narrate(self, state: State, outcome: Outcome, after: State) -> list[Moment]:
        """Return the variants' announcements for the step whose `outcome` led from `state` to `after`."""
        return self._ask(
            "narrate",
            lambda answer: checks.check_moments(answer, state),
            state=state,
            outcome=outcome,
            after=after,
        )

    def report_fields(self, state: State) -> dict[str, Note]:
        """Return the fields that the variants add to the report of a game that stands at `state`."""
        return self._ask("report_fields", checks.check_report_fields, state=state)

    def prompt(self, state: State, step: Shoot) -> str:
        """Return the sentence that tells the player what the next shot must do, such as what to hit."""
        return with_full_stop(
            self._ask("prompt_shot", lambda answer: checks.instance_of(str, answer), state=state, step=step)
        )

    def cards(self, state: State) -> list[Card]:
        """Return the score cards to show in `state`."""
        return self._ask("score_cards", lambda answer: checks.check_cards(answer, state), state=state)

    def has_own_cards(self, state: State) -> bool:
        """Return whether a variant's score cards take the place of the usual ones."""
        return self.has_hook("score_cards") and self.cards(state) != self._standard.score_cards(state)

    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, dict[str, str]]:
        """Return, by variant, the options that have no effect with these `seats`, each with the reason."""
        together = self._ask("overridden_options", checks.check_reasons, seats=seats)
        found = {}
        for name, rules in self._variants.items():
            alone = Referee({name: rules})._ask("overridden_options", checks.check_reasons, seats=seats)
            found[name] = {option: why for option, why in alone.items() if option in together}
        return found

    def explanation(self, name: str) -> str:
        """Return the rules of the variant `name` as its options make them, or "" if it does not say."""
        alone = Referee({name: self._variants[name]})
        return alone._ask("explain_rules", lambda answer: checks.instance_of(str, answer or ""))

    def trophies(self) -> list[Trophy]:
        """Return the trophies that the variants bring."""
        return self._ask("list_trophies", partial(checks.check_and_join, Trophy))

    def feats(self, states: tuple[State, ...], outcomes: tuple[Outcome, ...]) -> dict[str, list[Feat]]:
        """Return, by variant, the feats that it finds in a game that had these `states` and `outcomes`."""
        found = {}
        for name, rules in self._variants.items():
            alone = Referee({name: rules})
            check = partial(checks.check_feats, trophies=alone.trophies(), states=states)
            found[name] = alone._ask("find_feats", check, states=states, outcomes=outcomes)
        return found

    def without_disc_values(self) -> "Referee":
        """Return a referee of the same variants that values every disc by the standard rules."""
        referee = Referee(self._variants)
        referee._variant_hooks.discard("value_disc")
        return referee

    def has_hook(self, *hooks: str) -> bool:
        """Return whether the game or any modifier has one of these `hooks`."""
        return not self._variant_hooks.isdisjoint(hooks)

    def plugin_error(self, hook: str, what: str) -> PluginError:
        """Return an error, with the detail `what`, that blames whichever variants have `hook`."""
        return Blame(getattr(self._manager.hook, hook), self._variants).for_all_variants(what)

    def interrupt(self) -> None:
        """Make each later call of a hook raise `Interrupted`, and so end a search. Any thread may call it."""
        self._is_interrupted = True

    def _ask(self, hook: str, check: Callable[[Any], _Answer], **arguments: object) -> _Answer:
        """Call `hook` with `arguments`, and return its answer as `check` returns it.

        If the hook or the check fails, raise a PluginError that names the variant at fault. A BadInput from
        `new_game` is let through, since that is how a variant refuses its options.
        """
        if self._is_interrupted:
            raise Interrupted
        call, blame = self._calls.get(hook), Blame.for_error
        if call is None:
            call = self._calls[hook] = hook_call(getattr(self._manager.hook, hook), arguments)
        try:
            answer = call(arguments)
            blame = Blame.for_answer
            return check(answer)
        except PluginError:
            raise
        except FAILURES as error:
            if hook == "new_game" and isinstance(error, BadInput):
                raise
            retry = partial(_ask_afresh, hook, check, arguments)
            raise blame(Blame(getattr(self._manager.hook, hook), self._variants), error, retry) from error


def _check_step_lightly(state: State, answer: object) -> Step:
    """Return the answer to `next_step`, checked in full unless it is a shot by a seat of the game."""
    if isinstance(answer, Shoot) and isinstance(answer.picks, tuple) and answer.picks:
        first = answer.picks[0]
        if isinstance(first, Pick) and first.seat in state.seats:
            return answer
    return checks.check_step(answer, state)


def _ask_afresh(
    hook: str,
    check: Callable[[Any], object],
    arguments: Mapping[str, object],
    variants: Mapping[str, Options],
) -> object:
    """Call `hook` of these `variants` alone, and check its answer, with no blame for a failure."""
    return check(getattr(Referee(variants)._manager.hook, hook)(**arguments))


class _StandardHooks:
    """`_StandardHooks` answers a hook by the standard rules when no variant does."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @hookimpl(trylast=True)
    def judge_shot(self, state: State, outcome: ShotOutcome) -> Ruling:
        """Return the standard ruling on the shot."""
        return judging.judge(state, outcome)

    @hookimpl(trylast=True)
    def value_disc(self, state: State, disc: Disc) -> int:
        """Return the standard value of `disc`: one of the `ring_values`, or 0."""
        return rings.disc_value(disc, state.rules, state.board)

    @hookimpl(trylast=True)
    def count_board(self, state: State) -> list[int]:
        """Return each side's tally: the values of its discs on the board, in the hole and in its bowl."""
        tally = [0] * state.sides
        for disc in state.discs:
            if disc.place not in ("hand", "gutter") and not disc.neutral:
                tally[disc.side] += self._referee.value(state, disc)
        return tally

    @hookimpl(trylast=True)
    def dress_table(self) -> Look:
        """Return the default appearance of a game: the sides' names, colours and emblems, and the light."""
        return Look()

    @hookimpl(trylast=True)
    def prompt_shot(self, state: State, step: Shoot) -> str:
        """Return the instruction shown to the player for a shot: the step's own, or the standard one.

        If a variant judges shots differently from the standard rules, the fallback is just "Take your shot".
        """
        if step.must:
            return step.must
        side = judging.shooting_side(state, step.picks[0].seat, step.picks[0].disc)
        step = replace(step, targets=step.targets or judging.opposing(state, side))
        if self._referee.has_hook("judge_shot") and not is_judged_as_usual(self._referee.judge, state, step):
            return msg("Take your shot")
        return usual_prompt(step, state, self._referee.look(state))

    @hookimpl(trylast=True)
    def score_cards(self, state: State) -> list[Card]:
        """Return each side's score card: its score, its tally, and how many discs it has in each place.

        The places are the hand, the gutter and the bowl of 20s.
        """
        tally = self._referee.count(state)
        counts = Counter[tuple[int, str]]((disc.side, disc.place) for disc in state.discs)
        cards = []
        for side in sorted({*state.seats.values(), *(disc.side for disc in state.discs if not disc.neutral)}):
            facts = [(counts[side, place], label) for place, label in _PLACE_LABELS.items()]
            cards.append(Card(side, state.score[side], (*facts, (tally[side], _TALLY_LABEL))))
        return cards
