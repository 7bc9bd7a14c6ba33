"""Registering a plugin's hooks, and naming the mistakes that pluggy passes over or words for engineers."""

import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Final

import pluggy

from crokinole.errors import BadInput
from crokinole.files.toml import unknown
from crokinole.rules.failures import defined_at
from crokinole.rules.hooks import LATER_HOOKS

_ALIKE: Final = 0.8


def register(manager: pluggy.PluginManager, plugin: object, name: str) -> None:
    hooks = list(vars(manager.hook))
    try:
        manager.register(plugin, name)
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        raise _invalid(manager, plugin, hooks) or error from error
    for hook in hooks:
        method = getattr(plugin, hook, None)
        if callable(method) and hook not in LATER_HOOKS and not getattr(manager.hook, hook).get_hookimpls():
            raise BadInput(f"its {hook} is not marked @hookimpl {defined_at(method)}".strip())


def _invalid(manager: pluggy.PluginManager, plugin: object, hooks: list[str]) -> BadInput | None:
    for name, method in _methods(plugin):
        if manager.parse_hookimpl_opts(plugin, name) is None:
            continue
        if name not in hooks:
            return BadInput(f"{unknown('hook', name, hooks)} {defined_at(getattr(plugin, name))}")
        allowed = getattr(manager.hook, name).spec.argnames
        for it in method.parameters.values():
            if it.name not in allowed and it.default is it.empty and it.kind == it.POSITIONAL_OR_KEYWORD:
                hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(it.name, allowed, 1))
                return BadInput(
                    f"its {name} {defined_at(getattr(plugin, name))} has the argument {it.name!r}, which "
                    f"that hook is not given.{hint} Allowed: {', '.join(allowed) or 'none'}."
                )
    return None


def misspelt(manager: pluggy.PluginManager, plugin: object) -> Iterator[str]:
    """On each method that nothing calls, and whose name is that of a missing hook, or nearly."""
    missing = [name for name, hook in vars(manager.hook).items() if not hook.get_hookimpls()]
    for name, _ in _methods(plugin):
        method = getattr(plugin, name)
        near = get_close_matches(name, missing, 1, _ALIKE)
        if (
            near
            and manager.parse_hookimpl_opts(plugin, name) is None
            and not _is_used(name, method.__module__)
        ):
            fault = "is" if name in near else f"looks like a misspelt {near[0]}, and is"
            yield f"its {name} {defined_at(method)} {fault} not marked @hookimpl, so it is never called"


def _methods(plugin: object) -> Iterator[tuple[str, inspect.Signature]]:
    for name in dir(plugin):
        if name[0] != "_" and inspect.isfunction(inspect.getattr_static(plugin, name, None)):
            yield name, inspect.signature(getattr(plugin, name))


def _is_used(name: str, module: str) -> bool:
    """Whether its package's source has the name anywhere but after `def`."""
    package, source = module.partition(".")[0], ""
    for each in [it for key, it in list(sys.modules.items()) if key.partition(".")[0] == package]:
        with suppress(OSError, TypeError):
            source += inspect.getsource(each)
    return bool(re.search(rf"(?<!def )\b{name}\b", source))
