"""This module registers a plugin's hooks, and explains the mistakes that pluggy misses or words obscurely."""

import inspect
import sys
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from types import CodeType
from typing import Final

import pluggy

from crokinole.errors import BadInput
from crokinole.files.toml import unknown_name_error
from crokinole.rules.failures import defined_at

_MIN_SIMILARITY: Final = 0.8  # of a method's name to a hook's, for it to be taken as a misspelling


def register(manager: pluggy.PluginManager, plugin: object, name: str) -> None:
    """Register an object's hooks. Raise BadInput for one with an unknown name or an unknown argument."""
    hooks = list(vars(manager.hook))
    try:
        manager.register(plugin, name)
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        raise _invalid_hook_error(manager, plugin, hooks) or error from error


def _invalid_hook_error(manager: pluggy.PluginManager, plugin: object, hooks: list[str]) -> BadInput | None:
    """Return an error for the first `@hookimpl` method with an unknown hook name or argument, or None."""
    for name in _method_names(plugin):
        if manager.parse_hookimpl_opts(plugin, name) is None:
            continue
        method = getattr(plugin, name)
        if name not in hooks:
            return BadInput(f"{unknown_name_error('hook', name, hooks)} {defined_at(method)}")
        allowed = getattr(manager.hook, name).spec.argnames
        for argument in inspect.signature(method).parameters.values():
            is_needed = argument.default is argument.empty and argument.kind == argument.POSITIONAL_OR_KEYWORD
            if is_needed and argument.name not in allowed:
                nearest = get_close_matches(argument.name, allowed, 1)
                hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
                return BadInput(
                    f"its {name} {defined_at(method)} has the argument {argument.name!r}, which "
                    f"that hook is not given.{hint} Allowed: {', '.join(allowed) or 'none'}."
                )
    return None


def unmarked_hooks(manager: pluggy.PluginManager, plugin: object) -> Iterator[str]:
    """Yield a complaint about each method that has a hook's name but lacks `@hookimpl`.

    A helper that the plugin calls itself may have such a name, unless it overrides a hook of a base class.
    """
    for name in _unanswered_hooks(manager):
        method = getattr(plugin, name, None)
        if not callable(method):
            continue
        overrides_hook = any(
            name in vars(base) and manager.parse_hookimpl_opts(base, name) is not None
            for base in type(plugin).__mro__
        )
        if overrides_hook or not _is_used(name, method):
            yield f"its {name} is not marked @hookimpl {defined_at(method)}".strip()


def misspelt_hooks(manager: pluggy.PluginManager, plugin: object) -> Iterator[str]:
    """Yield a warning about each unused method that lacks `@hookimpl` and whose name is nearly a hook's."""
    unanswered = _unanswered_hooks(manager)
    for name in _method_names(plugin):
        if name in unanswered or manager.parse_hookimpl_opts(plugin, name) is not None:
            continue
        method, nearest = getattr(plugin, name), get_close_matches(name, unanswered, 1, _MIN_SIMILARITY)
        if nearest and not _is_used(name, method):
            yield (
                f"its {name} {defined_at(method)} looks like a misspelt {nearest[0]}, and is not marked "
                "@hookimpl, so it is never called"
            )


def _unanswered_hooks(manager: pluggy.PluginManager) -> list[str]:
    """Return the names of the hooks that nothing in the manager implements."""
    return [name for name, hook in vars(manager.hook).items() if not hook.get_hookimpls()]


def _method_names(plugin: object) -> list[str]:
    """Return the names of an object's public methods, or of a module's public functions."""
    return [
        name
        for name in dir(plugin)
        if name[0] != "_" and inspect.isfunction(inspect.getattr_static(plugin, name, None))
    ]


def _is_used(name: str, method: object) -> bool:
    """Return whether any function in the package that defines `method` refers to `name`."""
    package = str(getattr(method, "__module__", "")).partition(".")[0]
    members = list(getattr(method, "__globals__", {}).values())
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] == package:
            members += getattr(module, "__dict__", {}).values()
    own = [
        member for member in members if str(getattr(member, "__module__", "")).partition(".")[0] == package
    ]
    methods = [member for cls in filter(inspect.isclass, own) for member in vars(cls).values()]
    return any(name in code.co_names or name in code.co_consts for code in _code_in([*own, *methods]))


def _code_in(members: Iterable[object]) -> Iterator[CodeType]:
    """Yield the compiled code of each function or property among `members`, and of the functions inside."""
    for member in members:
        if isinstance(member, CodeType):
            yield member
            yield from _code_in(member.co_consts)
        else:
            # A property, a cached property and a decorated function each keep theirs under another name.
            inner = (getattr(member, key, None) for key in ("__code__", "fget", "func", "__wrapped__"))
            yield from _code_in(filter(None, inner))
