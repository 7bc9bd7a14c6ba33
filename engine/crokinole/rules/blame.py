"""This module finds which of a game's variants is at fault when a hook fails or gives a bad answer."""

import traceback
from collections.abc import Callable, Mapping

import pluggy

from crokinole.errors import PluginError
from crokinole.messages import msg, or_list
from crokinole.rules.failures import FAILURES, NeverReturned, cause_of, defined_at
from crokinole.state import Options

# A `Retry` calls the hook again with only the given variants, and checks the answer.
Retry = Callable[[Mapping[str, Options]], object]


class Blame:
    """A `Blame` makes the errors that name the variant at fault, for one hook."""

    def __init__(self, hook: pluggy.HookCaller, variants: Mapping[str, Options]) -> None:
        """Find which `variants` have `hook`. They are the game and then its modifiers, by name."""
        self._hook, self._variants = hook.name, variants
        self._impls = {
            impl.plugin_name: impl for impl in hook.get_hookimpls() if impl.plugin_name in variants
        }

    def for_all_variants(self, detail: str) -> PluginError:
        """Return an error that names every variant that has this hook, or the game if none has it."""
        names = [name for name in self._variants if name in self._impls] or list(self._variants)[:1]
        return self._plugin_error(or_list(map(repr, names)), detail)

    def for_error(self, error: BaseException, retry: Retry) -> PluginError:
        """Return an error that names the variant whose hook raised `error`, found from the traceback."""
        for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
            for name, rules in self._variants.items():
                # A wrapper may only have tripped over a bad answer that it was handed.
                if frame.f_locals.get("self") is rules and (
                    isinstance(error, NeverReturned) or not self._is_wrapper(name)
                ):
                    return self._plugin_error(repr(name), cause_of(error))
        if isinstance(error, NeverReturned):
            return self.for_all_variants(cause_of(error))
        return self.for_answer(error, retry)

    def for_answer(self, error: BaseException, retry: Retry) -> PluginError:
        """Return a `PluginError` that names the variant whose hook returned a bad value.

        Hooks are pure, so the hook is called again with one more variant each time, in the order in which
        they nest, until it fails.
        """
        asked: dict[str, Options] = {}
        game, *modifiers = self._variants
        for name in (game, *sorted(modifiers, key=self._is_wrapper)):
            asked[name] = self._variants[name]
            try:
                retry(asked)
            except FAILURES as first_error:
                return self._plugin_error(repr(name), self._describe_fault(name, first_error))
        name = next((name for name in reversed(asked) if name in self._impls), game)
        return self._plugin_error(repr(name), self._describe_fault(name, error))

    def _is_wrapper(self, name: str) -> bool:
        """Return whether the variant `name` wraps this hook, and may change the other variants' answer."""
        return name in self._impls and bool(self._impls[name].wrapper or self._impls[name].hookwrapper)

    def _describe_fault(self, name: str, error: BaseException) -> str:
        """Return what the variant `name` did wrong, for its author, with the place in its code if known."""
        if name not in self._impls:
            return str(error)
        cause = cause_of(error)
        if cause != f"{type(error).__name__}: {error!s:.500}":
            return cause
        # The error came from no line of the plugin's own, so it was the answer that was wrong.
        advice = ""
        if self._is_wrapper(name) and "None" in str(error):
            advice = "; a wrapper must return its answer"
        return f"{error!s:.500}{advice} {defined_at(self._impls[name].function)}".strip()

    def _plugin_error(self, plugins: str, detail: str) -> PluginError:
        """Return the error which says that `plugins` failed in this hook, with the technical `detail`."""
        return PluginError(
            msg("The plugin {name} failed in {hook}: {detail}", name=plugins, hook=self._hook, detail=detail)
        )
