"""This module collects a package's messages into a gettext template, from which translators start."""

import ast
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Final

from crokinole.errors import BadInput
from crokinole.files.toml import error_context, read_toml, reporting_read_errors
from crokinole.messages import PLACEHOLDER

if TYPE_CHECKING:
    from babel.messages import Catalog

_TEMPLATE_COUNTS: Final = {"msg": 1, "plural": 2}  # how many of each call's first arguments are templates
_TEXT_KEYWORDS: Final = {"Meta": ("title", "description"), "Variant": ("title", "summary", "rules")}
_TEXT_KEYS: Final = ("title", "summary", "rules", "about")

_Found = tuple[int, tuple[str, ...]]  # a line's number or 0, and a message's one or two forms


def extract_messages(packages: Iterable[Path]) -> "Catalog":
    """Return a Babel catalogue of the translatable text in the Python and TOML files under these folders."""
    try:
        from babel.messages import Catalog
    except ImportError as error:
        raise BadInput("listing messages needs Babel: pip install babel") from error
    catalogue = Catalog(charset="utf-8", header_comment="", fuzzy=False)
    for package in packages:
        for path in sorted([*package.rglob("*.py"), *package.rglob("*.toml")]):
            found = _python_messages(path) if path.suffix == ".py" else _toml_messages(read_toml(path))
            place = path.relative_to(package.parent).as_posix()
            for line, forms in found:
                if forms[0]:
                    # The flag makes gettext's tools check that a translation keeps the arguments.
                    flags = ["python-brace-format"] if any(map(PLACEHOLDER.search, forms)) else []
                    message_id = forms if len(forms) > 1 else forms[0]
                    added = catalogue.add(message_id, locations=[(place, line)], flags=flags)
                    added.flags.discard("python-format")  # Babel takes "50% of" for a placeholder
    return catalogue


def template_text(catalogue: "Catalog") -> str:
    """Return the catalogue as the text of a .pot file."""
    from babel.messages.pofile import write_po

    file = BytesIO()
    write_po(file, catalogue)
    return file.getvalue().decode()


def _python_messages(path: Path) -> list[_Found]:
    """Return the line number and English text of each translatable message in a Python file.

    Raise BadInput if the file cannot be parsed, or a message's text is not a plain string literal.
    """
    with error_context(path):
        try:
            with reporting_read_errors():
                tree = ast.parse(path.read_bytes())
        except SyntaxError as error:
            raise BadInput(f"line {error.lineno} is not valid Python: {error.msg}") from error
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        calls.sort(key=lambda call: (call.lineno, call.col_offset))
        return [(call.lineno, forms) for call in calls for forms in _call_messages(call)]


def _call_messages(call: ast.Call) -> Iterator[tuple[str, ...]]:
    """Yield the English text of each translatable message in a `msg`, `plural`, `Meta` or `Variant` call.

    Each is a tuple of one string, or of the singular and the plural.
    """
    function = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
    if count := _TEMPLATE_COUNTS.get(function):
        templates = tuple(_string_literals(call.args[:count]))
        if len(templates) != count:
            raise BadInput(f"line {call.lineno}: {function} needs its text in plain quotes, with no f before")
        yield templates
    for keyword in call.keywords:
        texts: list[ast.expr] = []
        if keyword.arg in _TEXT_KEYWORDS.get(function, ()):
            texts = [keyword.value]
        elif function == "Meta" and isinstance(keyword.value, ast.Dict):
            for key, value in zip(keyword.value.keys, keyword.value.values, strict=True):
                if getattr(key, "value", None) == "labels":
                    texts = getattr(value, "elts", [])
        yield from ((text.strip(),) for text in _string_literals(texts))


def _string_literals(nodes: Iterable[ast.expr]) -> list[str]:
    """Return the values of those nodes that are text in plain quotes."""
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def _toml_messages(value: object) -> Iterator[_Found]:
    """Yield each title, summary and other text for players, at any depth in a TOML value."""
    if isinstance(value, list):
        for element in value:
            yield from _toml_messages(element)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key in _TEXT_KEYS and isinstance(inner, str):
                yield 0, (inner.strip(),)
            elif key == "names" and isinstance(inner, list):  # of the computer's characters
                yield from ((0, (name,)) for name in inner if isinstance(name, str))
            else:
                yield from _toml_messages(inner)
