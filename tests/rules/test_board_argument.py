"""Only the public API falls back on the standard board, and the game itself never relies on that."""

import ast
import re

import pytest

from catalogue.kit import ROOT

TREES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes())
    for folder in ("engine", "plugins")
    for path in (ROOT / folder).rglob("*.py")
}


def functions_with_a_default_board():
    """By name, where `board` comes among the arguments of a call."""
    found = {}
    for tree in TREES.values():
        methods = {
            function: owner.name
            for owner in ast.walk(tree)
            if isinstance(owner, ast.ClassDef)
            for function in owner.body
        }
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            arguments = function.args
            names = [argument.arg for argument in (*arguments.args, *arguments.kwonlyargs)]
            defaults = [*arguments.defaults, *arguments.kw_defaults]
            for name, default in zip(reversed(names), reversed(defaults), strict=False):
                if name == "board" and getattr(default, "id", "") == "BOARD":
                    called = methods[function] if function.name == "__init__" else function.name
                    found[called] = names.index("board") - (function in methods)
    return found


def test_only_public_functions_have_a_default_board():
    pinned = (ROOT / "tests" / "public_api.txt").read_text("utf-8")
    defaulted = functions_with_a_default_board()
    assert {"disc_value", "free_spot", "start_point", "estimate"} <= defaulted.keys()
    assert [name for name in defaulted if not re.search(rf"\b{name}\(", pinned)] == []


@pytest.mark.slow
def test_every_call_in_the_engine_and_the_shipped_plugins_gives_the_board():
    defaulted, without = functions_with_a_default_board(), []
    for path, tree in TREES.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
            named = any(keyword.arg == "board" for keyword in call.keywords)
            last = ast.unparse(call.args[-1]) if call.args else ""
            if name in defaulted and not (
                named or len(call.args) > defaulted[name] or last.endswith("board")
            ):
                without.append(f"{path}:{call.lineno}: {name}")
    assert without == []
