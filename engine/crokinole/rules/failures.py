"""This module describes what went wrong in a plugin's code, in words for its author."""

import ast
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from pathlib import Path
from types import FrameType
from typing import Final

import msgspec


class NeverReturned(BaseException):
    """`NeverReturned` is raised inside a stuck hook. It is no Exception, so plugins do not catch it."""


class Interrupted(BaseException):
    """`Interrupted` ends work that nobody wants any more. It is no plugin's failure."""


# All that a plugin's code can raise, apart from the user's own Ctrl+C.
FAILURES: Final = (Exception, SystemExit, NeverReturned)


def cause_of(error: BaseException) -> str:
    """Return what went wrong in a plugin, with the last of the plugin's own lines in the traceback."""
    stuck = isinstance(error, NeverReturned)
    what = "it never returned, and was stopped" if stuck else f"{type(error).__name__}: {error!s:.500}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        # A module of the game's that runs as a process is called `__main__`, but still knows its package.
        package = str(frame.f_globals.get("__package__") or frame.f_globals.get("__name__")).partition(".")[0]
        if package not in ("crokinole", "pluggy", "msgspec") and package not in sys.stdlib_module_names:
            place = _place(frame.f_code.co_filename, line)
            return f"{what} {place}{_unknown_field_hint(error, frame, line)}"
    return what


def defined_at(function: Callable[..., object]) -> str:
    """Return where a function is defined, such as "(game.py, line 12)", or nothing if it has no code."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return _place(code.co_filename, code.co_firstlineno) if code else ""


def _place(filename: str, line: int) -> str:
    """Return a place in a plugin's code as an error gives it, such as "(game.py, line 12)"."""
    return f"({Path(filename).name}, line {line})"


def _unknown_field_hint(error: BaseException, frame: FrameType, line: int) -> str:
    """Return a sentence that lists a struct's fields if `error` is about one that it lacks, or nothing."""
    if isinstance(error, AttributeError) and isinstance(error.obj, msgspec.Struct) and error.name:
        return _list_fields(type(error.obj), error.name, with_methods=True)
    if isinstance(error, TypeError):
        # msgspec does not say which class refused a keyword, so look at the calls on that line.
        for struct, keyword in _struct_keywords_at(frame, line):
            if keyword not in struct.__struct_fields__ and repr(keyword) in str(error):
                return _list_fields(struct, keyword, with_methods=False)
    return ""


def _struct_keywords_at(frame: FrameType, line: int) -> Iterator[tuple[type[msgspec.Struct], str]]:
    """Yield (class, keyword) for each keyword argument of a msgspec Struct call on this source line."""
    try:
        tree = ast.parse("".join(inspect.findsource(frame)[0]))
    except (OSError, SyntaxError):
        return
    known = {**vars(sys.modules["crokinole"]), **frame.f_globals}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and call.lineno <= line <= (call.end_lineno or line):
            called = known.get(getattr(call.func, "id", "") or getattr(call.func, "attr", ""))
            if isinstance(called, type) and issubclass(called, msgspec.Struct):
                yield from ((called, keyword.arg) for keyword in call.keywords if keyword.arg)


def _list_fields(struct: type[msgspec.Struct], name: str, with_methods: bool) -> str:
    """Return an error hint which says that the class `struct` has no field `name`, and lists its fields.

    It suggests the nearest name, and `with_methods` lists the public methods too.
    """
    names = list(struct.__struct_fields__)
    if with_methods:
        names += [member for member in dir(struct) if member[0] != "_" and member not in names]
    nearest = get_close_matches(name, names, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return f". {struct.__name__} has no field {name!r}.{hint} It has: {', '.join(names)}"
