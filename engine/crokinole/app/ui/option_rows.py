"""The row for any typed option, so that every plugin and every setting gets its form for free."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from msgspec import inspect as types

from crokinole.app.ui.choosers import Chooser, Switch
from crokinole.app.ui.rows import Row
from crokinole.app.ui.text_boxes import NumberBox, TextBox
from crokinole.errors import BadInput
from crokinole.files.fields import Field, value_words


def is_text(field: Field) -> bool:
    return isinstance(field.kind, types.StrType)


def option_row(
    field: Field, current: Callable[[], Any], change: Callable[[Any], object], label: str = ""
) -> Row:
    """`change` is given only values that the field has checked."""
    label, value = label or field.label, current()
    if isinstance(field.kind, types.BoolType) and not field.optional:
        return Switch(label, value, change, field.help)
    if field.choices:
        choices = {it: _capital(value_words(field, it)) for it in (*[None] * field.optional, *field.choices)}
        return Chooser(label, choices, value, lambda it: change(field.check(it)), field.help)
    text = "" if value is None else value_words(field, value)
    named = replace(field, name=label)  # so that a slip is reported in the same words
    if is_text(field):
        return TextBox(
            label,
            text,
            lambda it: change(named.check(it.strip())),
            field.help,
            hint="Type or paste",
            wide=True,
        )
    allowed = f"{field.help} {_capital(field.allowed)}{', or nothing' * field.optional}.".strip()
    if isinstance(field.kind, types.IntType | types.FloatType):
        return NumberBox(
            label,
            text,
            lambda it: change(named.check(_number(it))),
            lambda step: change(stepped(field, current(), step)),
            allowed,
        )
    return TextBox(label, text, lambda it: change(named.read(it.strip())), allowed, hint="none")


def stepped(field: Field, value: float | None, way: int) -> Any:
    """The next round number up or down, within its range. Below that, an optional one is unset."""
    kind = field.kind
    assert isinstance(kind, types.IntType | types.FloatType)
    least = next((it for it in (kind.ge, kind.gt) if it is not None), -math.inf)
    most = next((it for it in (kind.le, kind.lt) if it is not None), math.inf)
    span = most - least if math.isfinite(most - least) and most > least else max(abs(field.default or 0), 2)
    power = 10.0 ** math.floor(math.log10(span / 20))
    stride = 5 * power if span / 20 >= 5 * power else power
    stride = max(stride, 1) if isinstance(kind, types.IntType) else stride
    if value is None:
        if way < 0:
            return None
        wanted = [min(max(least, 0), most), least + stride, most - stride]
    elif field.optional and way < 0 and value <= least:
        return None
    else:
        strides = round(value / stride, 6)
        onward = round((math.floor(strides) + 1 if way > 0 else math.ceil(strides) - 1) * stride, 10)
        wanted = [min(max(onward, least), most)]
    for candidate in wanted:
        with suppress(BadInput):
            return field.check(float(candidate))
    return value


def _number(typed: str) -> Any:
    """What was typed into a number's box, where ".5" and "0,5" are fair, though TOML has neither."""
    typed = typed.strip().replace("−", "-")
    with suppress(ValueError):
        return int(typed)
    with suppress(ValueError):
        # "1,000" could be either, and is refused.
        return float(typed if len(typed.partition(",")[2]) == 3 else typed.replace(",", "."))
    return typed


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
