"""This module has what a plugin author's tests call: `Bench` and `check_plugin`."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any, cast
from warnings import warn

from msgspec.structs import replace

from crokinole.catalogue.plugins import Plugin, load_plugin, locate_plugins
from crokinole.catalogue.preset_toml import preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.errors import CrokinoleError, PluginError
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.computer import all_computer_loop
from crokinole.rules.checks import check_first_state
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Over, Pick, Ruling, Shoot, Step
from crokinole.testing.checked_games import checks_for
from crokinole.testing.skill import Caution


def _registry_with(module: ModuleType) -> PluginRegistry:
    """Return a registry of only the built-in plugins and this one, so that a test is the same anywhere."""
    built_in = [located for located in locate_plugins() if located.plugin.is_built_in]
    plugins = [
        load_plugin(located.plugin, located.import_module) for located in built_in if located.import_module
    ]
    registry = PluginRegistry([*plugins, load_plugin(Plugin(module.__name__, "", "test"), lambda: module)])
    if error := registry.plugins[-1].error:
        raise PluginError(f"The plugin {module.__name__!r} did not load: {error}")
    return registry


def check_plugin(module: ModuleType, games: int = 1) -> None:
    """Raise AssertionError unless the plugin `module` passes the checks of `crokinole plugins check`.

    `games` is how many random seeds to play with. What that command warns of is a `UserWarning`.
    """
    registry = _registry_with(module)
    if warnings := registry.plugins[-1].warnings:
        raise AssertionError("; ".join(warnings))
    for description, check in checks_for(registry.loaded_plugins[-1], registry, games):
        try:
            remark = check()
        except CrokinoleError as error:
            raise AssertionError(f"{description}: {error}") from error
        if isinstance(remark, Caution):
            warn(f"{description}: {remark.text}", stacklevel=2)


class Bench:
    """A `Bench` is a game that a test plays move by move, with real physics.

    `module` is the plugin, and `game` the name of one of its games or of a built-in one. `options` are that
    game's, and `modifiers` maps each name to its options. `players` is by default the usual number. `board`
    is a name, or the keys of `[board]`. A move that the rules do not allow raises `Refused`.
    """

    def __init__(
        self,
        module: ModuleType,
        game: str,
        *,
        options: Mapping[str, Any] | None = None,
        modifiers: Mapping[str, Mapping[str, Any]] | None = None,
        players: int | None = None,
        seed: int = 0,
        board: str | Mapping[str, Any] | None = None,
    ) -> None:
        self._registry = _registry_with(module)
        added = {name: dict(values) for name, values in (modifiers or {}).items()}
        table = {"game": game, "options": dict(options or {}), "modifiers": added}
        table["board"] = board if isinstance(board, str) else dict(board or {})
        preset = preset_from(table, self._registry)
        count = next(iter(opening_states(preset, self._registry))) if players is None else players
        self._loop = all_computer_loop(Game.start(preset, self._registry, [Player("novice")] * count, seed))

    @property
    def state(self) -> State:
        """Return the game's present position."""
        return self._loop.game.state

    @property
    def step(self) -> Step:
        """Return what the game under test needs next: a shot, a roll, a choice, a `Proceed` or its end."""
        return self._loop.game.step

    def arrange(self, state: State) -> None:
        """Restart the game from this position, which must have the same seats."""
        record = replace(
            self._loop.game.record,
            start=check_first_state(state, tuple(self.state.seats), self.state.board),
            entries=(),
            over=None,
        )
        self._loop = all_computer_loop(Game(record, self._registry))

    def shoot(self, shot: Shot, pick: Pick | None = None, took: float | None = None) -> Ruling:
        """Take the shot that is due and return its ruling. The disc is `pick`, or the first on offer.

        `took` is the seconds that the player spent over it.
        """
        if not isinstance(self.step, Shoot):
            raise AssertionError(f"no shot is due, but {self.step}")
        pick = pick or self.step.picks[0]
        return cast(Ruling, self._loop.play(pick.seat, self._loop.step, Flick(pick, shot, took=took)).ruling)

    def proceed(self, choice: int | None = None) -> None:
        """Carry out a `Roll` or a `Proceed`, or answer a `Choose` with the index of a choice."""
        self._loop.play(self._loop.seat, self._loop.step, choice)

    def play_out(self) -> Over:
        """Let the computer play every seat until the game is over, and return how it ended."""
        self._loop.run()
        return cast(Over, self.step)
