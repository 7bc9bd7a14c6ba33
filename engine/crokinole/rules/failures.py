"""What went wrong in a plugin's code, in words for its author."""

import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from types import FrameType
from typing import Final

import msgspec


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
            return f"{what} {_at(frame.f_code.co_filename, line)}{_wrong_field(error, frame, line)}"
    return what


def defined_at(function: Callable[..., object]) -> str:
    """Such as "(game.py, line 12)"."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return _at(code.co_filename, code.co_firstlineno) if code else ""


def _at(filename: str, line: int) -> str:
    return f"({Path(filename).name}, line {line})"


def _wrong_field(error: BaseException, frame: FrameType, line: int) -> str:
    """A sentence on the fields that there are, if the error is about one that there is not."""
    if isinstance(error, AttributeError) and isinstance(error.obj, msgspec.Struct) and error.name:
        return _no_field(type(error.obj), error.name, methods=True)
    keyword = re.search(r"Unexpected keyword argument '(\w+)'", str(error))
    if not (isinstance(error, TypeError) and keyword):
        return ""
    # msgspec does not say which class it was, so look for it among the calls on that line.
    known = {**vars(sys.modules["crokinole"]), **frame.f_globals}
    text = linecache.getline(frame.f_code.co_filename, line).partition(f"{keyword[1]}=")[0]
    while (closed := re.sub(r"\w*\([^()]*\)", "", text)) != text:
        text = closed
    kind = known.get(next(reversed(re.findall(r"(\w+)\(", text)), ""))
    is_struct = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
    return _no_field(kind, keyword[1], methods=False) if is_struct else ""  # type: ignore[arg-type]


def _no_field(kind: type[msgspec.Struct], name: str, methods: bool) -> str:
    fields = kind.__struct_fields__
    names = [*fields, *(it for it in dir(kind) if methods and it[0] != "_" and it not in fields)]
    hint = "".join(f" Did you mean {it!r}?" for it in get_close_matches(name, names, n=1))
    return f". {kind.__name__} has no field {name!r}.{hint} It has: {', '.join(names)}"
