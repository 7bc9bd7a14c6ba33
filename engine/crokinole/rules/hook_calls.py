"""This module calls a hook as pluggy would, at a fraction of the cost where no variant wraps it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import pluggy

HookCall = Callable[[Mapping[str, object]], Any]
"""A `HookCall` takes a hook's arguments by name, and returns the answer that pluggy would give."""


def hook_call(hook: pluggy.HookCaller, arguments: Collection[str]) -> HookCall:
    """Return a way to call `hook` with the `arguments` of those names, until another plugin is registered.

    Pluggy decides the order. Wrappers, and arguments with a default, are left to pluggy altogether.
    """
    impls = hook.get_hookimpls()[::-1]
    for impl in impls:
        if impl.wrapper or impl.hookwrapper or impl.kwargnames or not set(impl.argnames) <= set(arguments):
            return lambda given: hook(**given)
    calls = [_call_by_names(impl.function, impl.argnames) for impl in impls]

    def first_answer(given: Mapping[str, object]) -> object:
        for call in calls:
            if (answer := call(given)) is not None:
                return answer
        return None

    def all_answers(given: Mapping[str, object]) -> list[object]:
        return [answer for call in calls if (answer := call(given)) is not None]

    if not (hook.spec and hook.spec.opts.get("firstresult")):
        return all_answers
    return calls[0] if len(calls) == 1 else first_answer


def _call_by_names(function: Callable[..., object], names: tuple[str, ...]) -> HookCall:
    """Return a call of `function` with those of a hook's arguments that it `names`."""
    # Python makes a call much faster if it can count the arguments.
    if len(names) == 1:
        (name,) = names
        return lambda given: function(given[name])
    if len(names) == 2:
        first, second = names
        return lambda given: function(given[first], given[second])
    if len(names) == 3:
        first, second, third = names
        return lambda given: function(given[first], given[second], given[third])
    return lambda given: function(*[given[name] for name in names])
