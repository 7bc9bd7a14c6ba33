"""This module rewords messages about options with the names that the pages use."""

import re
from functools import partial

from crokinole.files.fields import Field, typed, value_words


def in_labels(message: str, fields: dict[str, Field]) -> str:
    """Return the message with each of these options called what a page calls it."""
    for name, field in fields.items():
        message = re.sub(rf"\b{re.escape(name)} = (\w+)", partial(_setting_in_words, field), message)
        if field.title or "_" in name:
            message = re.sub(
                rf"(?<!“)\b{re.escape(name)}\b(?![^“]*”)", f"“{field.label}”".replace("\\", ""), message
            )
    return message


def _setting_in_words(field: Field, setting: re.Match[str]) -> str:
    """Return the words for an option and its value, where a message has them as in `teams = false`."""
    return f"“{field.label}” set to “{value_words(field, typed(setting[1]))}”"
