"""The source keeps to those rules of plain code that a program can check. See docs/architecture.md."""

import ast
import re

import pytest

from catalogue.kit import ROOT

# A function's docstring begins with a verb, so it begins with none of these.
NOT_A_VERB = re.compile(
    r"(A|An|The|Its?|They|Their|This|That|These|Those|And|Or|But|Of|In|On|At|For|From|With|Without|Whether|What"
    r"|Which|Who|Whose|How|Why|When|Where|Each|Every|One|All|Any|No|Not|So|As|If|To|By|Both|Only)\b|\W"
)
NO_SUBJECT = re.compile(r"(Its?|They|And|What|How|Whether)\b")


def is_product(node):
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)


def is_boolean(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") in ("bool", "any", "all", "isinstance")
    return isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)


def docstring_fault(node, is_nested):
    text = ast.get_docstring(node)
    if not text:
        # The examples must be short, and hooks.md says what each of their hooks does.
        is_hook = "ck.hookimpl" in map(ast.unparse, getattr(node, "decorator_list", ()))
        return None if is_nested or is_hook or getattr(node, "name", "").startswith("__") else "no docstring"
    if not text.split("\n\n")[0].rstrip("\"'`)").endswith("."):
        return "the docstring is not a sentence"
    if isinstance(node, ast.FunctionDef):
        return NOT_A_VERB.match(text) and "the docstring does not begin with a verb"
    return NO_SUBJECT.match(text) and "the docstring does not name its subject"


def faults(source):
    nodes = list(ast.walk(ast.parse(source)))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    nested = {inner for function in functions for part in function.body for inner in ast.walk(part)}
    for node in nodes:
        line = getattr(node, "lineno", 1)
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            if fault := docstring_fault(node, node in nested):
                yield line, fault
        elif isinstance(node, ast.Name | ast.arg) and "it" in vars(node).values():
            yield line, "a variable is named `it`"
        elif is_product(node) and (is_boolean(node.left) or is_boolean(node.right)):
            yield line, "something is multiplied by a boolean"


def test_each_kind_of_fault_is_found():
    source = '"""It."""\ndef f(it):\n  """The sum."""\n  return "s" * (2 > 1)\ndef g(): pass\nclass C: "a C"'
    assert sorted(line for line, _ in faults(source)) == [1, 2, 2, 4, 5, 6]


@pytest.mark.slow
def test_the_source_has_none():
    paths = [
        path for top in ("engine", "plugins", "models", "desktop") for path in (ROOT / top).rglob("*.py")
    ]
    assert len(paths) > 300
    found = [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in paths
        for line, fault in faults(path.read_text("utf-8"))
    ]
    assert found == []
