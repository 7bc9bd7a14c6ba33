"""This module reads the [[rows]] of a TOML file."""

from typing import Any, TypeVar

import msgspec

from crokinole.errors import BadInput
from crokinole.files.fields import check_table, fields_of
from crokinole.files.toml import TomlTable, error_context
from crokinole.messages import msg, plural

_Row = TypeVar("_Row", bound=msgspec.Struct)


def parse_rows(table: TomlTable, key: str, kind: type[_Row], most: int) -> list[_Row]:
    """Return the [[key]] rows of a TOML table as structs of class `kind`.

    Raise BadInput if a row is wrong, or if there are more than `most`.
    """
    rows: Any = table.get(key, [])
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise BadInput(
            msg("each of {key} goes under its own [[{key}]] heading, with double brackets", key=key)
        )
    if len(rows) > most:
        raise BadInput(
            plural(
                "there is {count:,} [[{key}]]; the limit is {most:,}",
                "there are {count:,} [[{key}]]; the limit is {most:,}",
                len(rows),
                key=key,
                most=most,
            )
        )
    fields, structs = fields_of(kind), []
    for number, row in enumerate(rows):
        with error_context(f"[[{key}]] {number}"):
            structs.append(msgspec.convert(check_table(fields, row), kind))
    return structs
