"""Plugins already written rely on every line of public_api.txt: add to it, and take nothing away."""

import doctest
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import msgspec
import pytest

import api_fields
import crokinole
import crokinole.testing
from catalogue.kit import ROOT
from crokinole.rules.hooks import PluginHooks, RuleHooks

PINNED = Path(__file__).with_name("public_api.txt").read_text("utf-8").splitlines()
REFERENCE = (ROOT / "docs" / "hooks.md").read_text("utf-8")
NAMES = {name: getattr(module, name) for module in (crokinole, crokinole.testing) for name in module.__all__}
MODULES = ("crokinole.physics", "crokinole.app.scene", "crokinole.players.thinker")
HOOKS = {name: it for specs in (PluginHooks, RuleHooks) for name, it in vars(specs).items() if name[0] != "_"}


def parameters(call):
    return [it for it in inspect.signature(call).parameters.values() if it.name != "self"]


def find(path):
    if ":" in path:
        return pkgutil.resolve_name(path)
    first, *rest = path.split(".")
    found = HOOKS[rest.pop()] if first == "hook" else NAMES[first]
    return getattr(found, rest[0]) if rest else found


def test_nothing_public_is_removed_renamed_or_reordered():
    for line in PINNED:
        path, called, arguments = line.removesuffix(")").partition("(")
        found = find(path)
        if called:
            pinned, now = re.findall(r"(\w+)(=?)", arguments), parameters(found)
            names = [name for name, _ in pinned]
            # A new keyword-only parameter moves no argument, wherever it stands.
            placed = [it.name for it in now if it.kind != it.KEYWORD_ONLY or it.name in names]
            assert placed[: len(pinned)] == names, line
            # The engine passes a hook's arguments, so only the others must stay optional.
            needed = {
                it.name
                for it in now
                if it.default is it.empty and it.kind != it.VAR_KEYWORD and not path.startswith("hook.")
            }
            assert needed <= {name for name, optional in pinned if not optional}, line


def test_everything_public_is_pinned():
    pinned = {line.partition("(")[0] for line in PINNED}
    assert {f"{it}:{name}" for it in MODULES for name in importlib.import_module(it).__all__} <= pinned
    assert {*NAMES, *(f"hook.{name}" for name in HOOKS)} <= pinned


@pytest.mark.parametrize("name", HOOKS)
def test_each_hook_has_a_section_with_its_arguments(name):
    assert f"### `{name}({', '.join(argument.name for argument in parameters(HOOKS[name]))})`\n" in REFERENCE


def test_each_public_name_is_in_the_reference_and_each_type_has_a_section():
    for name, value in NAMES.items():
        if inspect.isfunction(value):
            assert f"`{name}({', '.join(argument.name for argument in parameters(value))})`" in REFERENCE
        elif inspect.isclass(value):
            assert f"### {name}\n" in REFERENCE
        else:
            assert f"`{name}`" in REFERENCE


def test_everything_public_has_a_docstring_of_its_own():
    for line in PINNED:
        found = find(line.partition("(")[0])
        if (
            inspect.isfunction(found)
            or isinstance(found, property)
            or type(found) in (type, type(msgspec.Struct))
        ):
            assert found.__doc__, line
            assert not re.match(r"\w+\(", found.__doc__), line  # what a dataclass writes for itself
            if isinstance(found, type) and issubclass(found, msgspec.Struct):
                inherited = getattr(found.__base__, "__struct_fields__", ())
                assert {*found.__struct_fields__} - {*inherited} <= {*re.findall(r"`(\w+)", found.__doc__)}, (
                    line
                )


@pytest.mark.parametrize("name", HOOKS)
def test_each_hook_says_when_it_is_called_and_what_its_arguments_are(name):
    assert "Called" in HOOKS[name].__doc__
    assert all(f"`{it.name}`" in HOOKS[name].__doc__ for it in parameters(HOOKS[name]))


def test_the_examples_in_docstrings_run():
    runner = doctest.DocTestRunner()
    for name, it in NAMES.items():
        if inspect.isfunction(it) or inspect.isclass(it):
            for example in doctest.DocTestFinder().find(it, name, globs=dict(NAMES)):
                runner.run(example)
    assert runner.tries > 10
    assert runner.failures == 0


def test_the_reference_gives_each_fields_type_and_default():
    assert [opening for opening in api_fields.section_openings() if opening not in REFERENCE] == []
