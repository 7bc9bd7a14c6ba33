"""This module specifies the hooks, which are the engine's questions to variants. See docs/hooks.md."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Final

import pluggy

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.limits import Limit
from crokinole.look import Card, Feat, Look, Marker, Moment, Trophy
from crokinole.rules.bot import Bot
from crokinole.rules.variant import Variant
from crokinole.state import Note, State
from crokinole.steps import Outcome, Ruling, Shoot, ShotOutcome, Step

if TYPE_CHECKING:
    from crokinole.rules.referee import Referee

hookimpl: Final = pluggy.HookimplMarker("crokinole")
"""Marks a function or a method as a hook. `RuleHooks` and `PluginHooks` say which hooks there are."""
_hookspec: Final = pluggy.HookspecMarker("crokinole")


class PluginHooks:
    """`PluginHooks` specifies the hooks of a plugin's module, which are called when the catalogue is read."""

    @_hookspec
    def crokinole_variants(self) -> Iterable[Variant] | None:
        """Return the games and modifiers that this plugin provides.

        Called on the plugin's module each time that plugins are looked for. `Variant.from_package` reads one
        from a `variant.toml`.
        """

    @_hookspec
    def crokinole_bots(self) -> Iterable[Bot] | None:
        """Return the computer players that this plugin provides.

        Called on the plugin's module each time that plugins are looked for, and in the process where a bot
        thinks.
        """


class RuleHooks:
    """`RuleHooks` specifies the hooks that a variant's `Options` class may have.

    Mark each one `@hookimpl`, and name only the arguments that it wants.

    Where the first answer counts, the last modifier added is asked first and the game last, and None passes
    the question on. To build on the others' answer, mark a generator `@hookimpl(wrapper=True)`: `yield` gives
    it that answer, and it returns its own. Hooks must be pure and quick: the computer calls them many times a
    shot, on positions that never happen, and in other processes.
    """

    @_hookspec(firstresult=True)
    def new_game(self, seats: tuple[str, ...], lot: Random, board: Board) -> State | None:
        """Return the first state, usually from `deal`. A game must answer, and the first answer counts.

        Called when a game starts, and to find out which seatings the options allow. `seats` names the
        occupied seats in playing order. `lot` is seeded, and is the only source of chance that a variant may
        use. `board` is the one that is played on. Raise `BadInput` if the options do not suit the seats.
        """

    @_hookspec(firstresult=True)
    def next_step(self, state: State) -> Step | None:
        """Return the `Shoot`, `Roll`, `Choose`, `Proceed` or `Over` that is due in `state`.

        Called at the start, after every step, and when a saved game is opened, so it may depend on the state
        alone. A game must answer, and the first answer counts.
        """

    @_hookspec
    def limit_shot(self, state: State, seat: str, start: Point) -> Limit | None:
        """Return a `Limit` on the shots that `seat` may take from the point `start`, or None.

        Called while a player lines up in `state`, and again as the shot is taken. Every variant's answer
        holds: a shot outside any of them is refused, and their errors add up.
        """

    @_hookspec(firstresult=True)
    def judge_shot(self, state: State, outcome: ShotOutcome) -> Ruling | None:
        """Return the `Ruling` on a shot, or None to pass.

        The first answer counts, and the last resort is `judge`. Called once physics has played the shot.
        `state` is the position before it, and `outcome` holds what it did. A ruling moves no disc:
        `apply_outcome` does that, usually by `clear_board`.
        """

    @_hookspec(firstresult=True)
    def value_disc(self, state: State, disc: Disc) -> int | None:
        """Return what `disc` counts for its side in `state`, or None to pass.

        Called for each disc on the board, in the hole or in a bowl, whenever a tally or a value is wanted.
        The first answer counts, and the last resort is `disc_value`.
        """

    @_hookspec(firstresult=True)
    def count_board(self, state: State, referee: "Referee") -> Sequence[int] | None:
        """Return each side's tally in `state`, from side 0, or None to pass.

        Called for the score cards, by the computer, and by `referee.count`. The first answer counts, and the
        last resort adds up what `referee` says each disc is worth.
        """

    @_hookspec(firstresult=True)
    def apply_outcome(self, state: State, outcome: Outcome, referee: "Referee") -> State | None:
        """Return the state that follows `state` once the step that was due has had this `outcome`.

        Called once for every step. Judge and count through `referee`, so that modifiers have their say. The
        new state keeps the seats, the sides and the number of discs. A game must answer, and the first answer
        counts.
        """

    @_hookspec(firstresult=True)
    def weigh_position(self, state: State, side: int, referee: "Referee") -> float | None:
        """Return how good `state` is for `side`, in points of the tally, or None to leave it to the computer.

        Called by the computer and the coach after each shot that they imagine. Answer only where the tally
        misleads. Count through `referee`. The first answer counts.
        """

    @_hookspec
    def describe(self, state: State, elapsed: float) -> Sequence[str] | None:
        """Return short lines about `state`, such as the phase of a round, for the banner.

        Called whenever the display is drawn. Every variant's lines are shown, the game's first. `elapsed` is
        the seconds that a person has so far spent on the shot that is due, so that a clock can run.
        """

    @_hookspec(firstresult=True)
    def dress_table(self, board: Board) -> Look | None:
        """Return the game's appearance, a `Look`: the sides' names, colours and emblems, and the light.

        Called when a game is set out on `board`, or reported. The first answer counts, and the last resort is
        `Look()`, in the board's colours.
        """

    @_hookspec
    def mark_board(self, state: State) -> Sequence[Marker] | None:
        """Return `Marker`s to draw on the board in `state`, such as where a disc will go next.

        Called for every state on show. Every variant's markers are shown: an arrow or an alarm only while a
        player decides, a ring round a disc until that disc moves, and any other all the time.
        """

    @_hookspec(firstresult=True)
    def describe_seat(self, state: State, seat: str) -> str | None:
        """Return a short line to show on the score card for the player at `seat` in `state`, or None.

        Called whenever the display is drawn, for each of a side's partners. The first answer counts.
        """

    @_hookspec
    def narrate(self, state: State, outcome: Outcome, after: State) -> Sequence[Moment] | None:
        """Return the announcements (`Moment`s) for the step whose `outcome` led from `state` to `after`.

        Called as each step is shown. Every variant's are shown in turn, in place of the usual words for a
        valid shot.
        """

    @_hookspec
    def report_fields(self, state: State) -> Mapping[str, Note] | None:
        """Return fields to add to the `--json` report of a game whose last state is `state`.

        Called once for each report. Values are as in notes, and the engine's own fields are never replaced.
        """

    @_hookspec(firstresult=True)
    def prompt_shot(self, state: State, step: Shoot) -> str | None:
        """Return the instruction shown to the player for the shot `step` in `state`, or None to pass.

        Called as a turn is announced. The first answer counts, and the last resort is the step's `must`, or
        else the words for the standard rules.
        """

    @_hookspec(firstresult=True)
    def score_cards(self, state: State) -> Sequence[Card] | None:
        """Return the score panels (`Card`s) to show in `state`, at most four, or None to pass.

        Called whenever the display is drawn. The first answer counts. The last resort gives each side that
        has a seat or a disc its score, its discs in hand, in the gutter and in the bowl, and its tally.
        """

    @_hookspec
    def overridden_options(self, seats: tuple[str, ...]) -> Mapping[str, str] | None:
        """Return this variant's options that have no effect with these `seats`, each with the reason.

        Called as a game is set up. A player who has set one of them is warned. A wrapper is given every
        variant's answer, and leaves out any option that it gives an effect to.
        """

    @_hookspec(firstresult=True)
    def explain_rules(self) -> str | None:
        """Return this variant's own rules as its options make them, in plain paragraphs, or None.

        Called for the Rules page, of each variant by itself. The answer replaces the variant's fixed `rules`.
        """

    @_hookspec(firstresult=True)
    def break_tie(self, state: State) -> State | None:
        """Return the state from which the game plays its tie-break, or None if a level game is a draw.

        Called through `referee.break_tie` by a modifier that ends a game early, such as a clock, when the
        lead is shared in `state` at the end of a round. The first answer counts.
        """

    @_hookspec(firstresult=True)
    def query_score(
        self,
        state: State,
        score: tuple[int, ...],
        twenties: tuple[int, ...],
        cut_short: bool,
        referee: "Referee",
    ) -> str | None:
        """Return a sentence or two on why the rules cannot give a result, "" if they can, or None to pass.

        Called for a result that was typed in, of a game of two sides whose first state is `state`. `score`
        and `twenties` are by side. `cut_short` says that the game may have been stopped after any round, and
        then gone to its tie-break if it was level: a modifier that does so asks `referee` again with it set.
        The first answer counts. Nobody is asked if a modifier that can change the result lacks this hook.
        """

    @_hookspec
    def list_trophies(self) -> Sequence[Trophy] | None:
        """Return the trophies that this variant brings, whatever its options.

        Called for the shelf and at the end of a game, of each variant by itself.
        """

    @_hookspec
    def find_feats(self, states: tuple[State, ...], outcomes: tuple[Outcome, ...]) -> Sequence[Feat] | None:
        """Return each `Feat` that earned one of this variant's trophies in a game, finished or not.

        Called at the end of a game and for saved games, of each variant by itself. `outcomes` has what came
        of each step, and `states` the position before each and after the last. The engine leaves out
        computers, foul shots, and steps that were inherited from another game.
        """


class _HookManager(pluggy.PluginManager):
    """A `_HookManager` looks for no hooks among special names such as `__eq__`.

    Those are most of a class's names, and looking at them would take most of a referee's set-up.
    """

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Return the options of the hook that `plugin` implements under `name`, or None if it is none."""
        return None if name.startswith("__") else super().parse_hookimpl_opts(plugin, name)

    def parse_hookspec_opts(
        self, module_or_class: ModuleType | type, name: str
    ) -> pluggy.HookspecOpts | None:
        """Return the options of the hook that is declared under `name`, or None if that is no hook."""
        return None if name.startswith("__") else super().parse_hookspec_opts(module_or_class, name)


def hook_manager(specs: type) -> pluggy.PluginManager:
    """Return a new pluggy manager that knows the hooks in the class `specs`, and has no plugins yet."""
    manager = _HookManager("crokinole")
    manager.add_hookspecs(specs)
    return manager
