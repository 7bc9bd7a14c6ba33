"""The questions that the engine asks of variants. docs/hooks.md is their reference."""

import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Final

import pluggy

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.limits import Limit
from crokinole.look import Look, Marker
from crokinole.state import Note, State
from crokinole.steps import Outcome, Ruling, ShotOutcome, Step
from crokinole.variant import Variant

if TYPE_CHECKING:
    from crokinole.referee import Referee

hookimpl: Final = pluggy.HookimplMarker("crokinole")
_hookspec: Final = pluggy.HookspecMarker("crokinole")


class NeverReturned(BaseException):
    """Raised inside a hook that is stuck. It is no Exception, so the plugin's own handlers let it pass."""


# All that a plugin's code can raise, bar the user's own Ctrl+C.
FAILURES: Final = (Exception, SystemExit, NeverReturned)


def cause_of(error: BaseException) -> str:
    """What went wrong in a plugin, and at which of its lines."""
    stuck = isinstance(error, NeverReturned)
    what = "it never returned, and was stopped" if stuck else f"{type(error).__name__}: {error!s:.500}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in ("crokinole", "pluggy", "msgspec") and package not in sys.stdlib_module_names:
            return f"{what} ({Path(frame.f_code.co_filename).name}, line {line})"
    return what


class PluginHooks:
    """Asked of a plugin's module, once, when the catalogue is read."""

    @_hookspec
    def crokinole_variants(self) -> Iterable[Variant] | None:
        """The games and modifiers that this plugin provides."""


class RuleHooks:
    """Asked of the game and the modifiers of one match. Modifiers answer first, and None passes."""

    @_hookspec(firstresult=True)
    def new_game(self, seats: tuple[str, ...], lot: Random) -> State | None:
        """The first state. Draw from `lot` alone; raise BadInput if the options do not suit the seats."""

    @_hookspec(firstresult=True)
    def next_step(self, state: State) -> Step | None:
        """What happens next."""

    @_hookspec
    def limit_shot(self, state: State, seat: str, start: Point) -> Limit | None:
        """What narrows a shot from `start`. Every answer holds."""

    @_hookspec(firstresult=True)
    def judge_shot(self, state: State, outcome: ShotOutcome) -> Ruling | None:
        """The ruling on a shot taken from `state`."""

    @_hookspec(firstresult=True)
    def value_disc(self, state: State, disc: Disc) -> int | None:
        """What one disc counts for its side."""

    @_hookspec(firstresult=True)
    def count_board(self, state: State) -> Sequence[int] | None:
        """Each side's tally."""

    @_hookspec(firstresult=True)
    def apply_outcome(self, state: State, outcome: Outcome, referee: "Referee") -> State | None:
        """The state after the step that was due."""

    @_hookspec(firstresult=True)
    def weigh_position(self, state: State, side: int, referee: "Referee") -> float | None:
        """For the computer: how good this position is for `side`, in points of the tally."""

    @_hookspec
    def describe(self, state: State) -> Sequence[str] | None:
        """Short lines for the display."""

    @_hookspec(firstresult=True)
    def dress_table(self) -> Look | None:
        """The sides' names, colours and emblems, and the light."""

    @_hookspec
    def mark_board(self, state: State) -> Sequence[Marker] | None:
        """Marks to show on the board while a player decides."""

    @_hookspec
    def report_fields(self, state: State) -> Mapping[str, Note] | None:
        """Fields to add to the game's report."""


def hook_manager(specs: type) -> pluggy.PluginManager:
    manager = pluggy.PluginManager("crokinole")
    manager.add_hookspecs(specs)
    return manager
