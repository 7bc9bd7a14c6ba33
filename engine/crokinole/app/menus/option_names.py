"""This module replaces the keys of options, in a message about them, by the labels that the pages show."""

import re
from typing import Final

from crokinole.files.fields import Field, parse_typed_value, value_words
from crokinole.messages import Message, join_text, msg, with_arguments

# A key, alone or as in `teams = false`. Words in curly quotes are matched whole, and so are left alone.
_KEY: Final = re.compile(r"“[^“”]*”|(?P<key>\w+)(?: = (?P<value>\w+))?")


def with_option_labels(text: str, fields: dict[str, Field]) -> str:
    """Return the text with the key of each of these options replaced by its label.

    A message's own words belong to its translation, so keys are looked for only in its arguments.
    """
    if isinstance(text, Message):
        arguments = {
            name: with_option_labels(value, fields) if isinstance(value, str) else value
            for name, value in text.arguments.items()
        }
        return with_arguments(text, arguments)
    parts, end = [], 0
    for match in _KEY.finditer(text):
        if (field := fields.get(match["key"])) and (label := _label_for(field, match["value"])):
            parts += [text[end : match.start()], label]
            end = match.end()
    return join_text("", [*parts, text[end:]]) if parts else text


def _label_for(field: Field, value: str | None) -> str:
    """Return an option's quoted label for use in a message, with the `value` it is set to if given.

    With no value, return "" if the option has no title and its key is one plain word.
    """
    if value:
        return msg(
            "“{option}” set to “{value}”",
            option=field.label,
            value=value_words(field, parse_typed_value(value)),
        )
    return msg("“{option}”", option=field.label) if field.title or "_" in field.name else ""
