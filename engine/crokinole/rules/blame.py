"""Which of a game's variants is at fault when a hook fails, or its answer will not do."""

import traceback
from collections.abc import Callable, Mapping

import pluggy

from crokinole.errors import PluginError
from crokinole.rules.failures import FAILURES, NeverReturned, cause_of, defined_at
from crokinole.state import Options

# Asks the question again of only these variants, and checks the answer.
Retry = Callable[[Mapping[str, Options]], object]


class Blame:
    """For one hook. `variants` holds the game and then its modifiers, by name."""

    def __init__(self, hook: pluggy.HookCaller, variants: Mapping[str, Options]) -> None:
        self._hook, self._variants = hook.name, variants
        self._impls = {it.plugin_name: it for it in hook.get_hookimpls() if it.plugin_name in variants}

    def on_all(self, what: str) -> PluginError:
        """Whichever variants answer the hook."""
        names = [name for name in self._variants if name in self._impls] or list(self._variants)[:1]
        return self._failed(" or ".join(map(repr, names)), what)

    def for_error(self, error: BaseException, retry: Retry) -> PluginError:
        for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
            for name, rules in self._variants.items():
                # A wrapper may only have tripped over a bad answer that it was handed.
                if frame.f_locals.get("self") is rules and (
                    isinstance(error, NeverReturned) or not self._wraps(name)
                ):
                    return self._failed(repr(name), cause_of(error))
        return (
            self.on_all(cause_of(error))
            if isinstance(error, NeverReturned)
            else self.for_answer(error, retry)
        )

    def for_answer(self, error: BaseException, retry: Retry) -> PluginError:
        """Hooks are pure, so ask again with one more of them each time, in the order in which they nest."""
        asked: dict[str, Options] = {}
        game, *modifiers = self._variants
        for name in (game, *sorted(modifiers, key=self._wraps)):
            asked[name] = self._variants[name]
            try:
                retry(asked)
            except FAILURES as first:
                return self._failed(repr(name), self._said(name, first))
        name = next((name for name in reversed(asked) if name in self._impls), game)
        return self._failed(repr(name), self._said(name, error))

    def _wraps(self, name: str) -> bool:
        return name in self._impls and bool(self._impls[name].wrapper or self._impls[name].hookwrapper)

    def _said(self, name: str, error: BaseException) -> str:
        what = cause_of(error)
        if name not in self._impls or what != f"{type(error).__name__}: {error!s:.500}":
            return str(error) if name not in self._impls else what
        # It has no line of its own, so it was the answer that was wrong.
        forgot = self._wraps(name) and "None" in str(error)
        advice = "; a wrapper must return its answer" * forgot
        return f"{error!s:.500}{advice} {defined_at(self._impls[name].function)}".strip()

    def _failed(self, who: str, what: str) -> PluginError:
        return PluginError(f"The plugin {who} failed in {self._hook}: {what}")
