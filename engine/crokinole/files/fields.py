"""Typed options as users meet them: their help and ranges, and their values from TOML or typed text."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, get_args, get_origin

import msgspec
from msgspec import inspect as types

from crokinole.errors import BadInput
from crokinole.files.codec import encode_english_json
from crokinole.files.toml import TomlTable, error_context, only_keys, parse_toml, unknown

_UNITS: Final = {"mm": "mm", "deg": "degrees"}
_NOUNS: Final = {
    types.DateType: "a date",
    types.TimeType: "a time",
    types.DateTimeType: "a date and a time",
    types.NoneType: '""',
}


@dataclass(frozen=True)
class Field:
    """One option."""

    name: str
    annotation: Any
    kind: types.Type  # its type, bar the None of an optional one
    optional: bool
    help: str
    default: Any  # msgspec.NODEFAULT if it has none
    title: str = ""  # what players call it
    labels: tuple[str, ...] = ()  # and each of its choices

    @property
    def label(self) -> str:
        """Its title, or else its name as a player would write it: "lean_mm" is "Lean (mm)"."""
        start, _, unit = self.name.rpartition("_")
        words = f"{start} ({_UNITS[unit]})" if start and unit in _UNITS else self.name
        return self.title or (words[:1].upper() + words[1:]).replace("_", " ")

    @property
    def choices(self) -> tuple[Any, ...]:
        """Its values, where they are few enough to list."""
        if isinstance(self.kind, types.BoolType):
            return (True, False)
        if isinstance(self.kind, types.EnumType):
            return tuple(member.value for member in self.kind.cls)
        return _literals(self.annotation) if isinstance(self.kind, types.LiteralType) else ()

    @property
    def allowed(self) -> str:
        """What it may be, in words."""
        kind = self.kind
        if self.choices:
            return " or ".join(as_toml(choice) for choice in self.choices)
        if isinstance(kind, types.IntType | types.FloatType):
            noun = "a whole number" if isinstance(kind, types.IntType) else "a number"
            if kind.ge is not None and kind.le is not None:
                return f"{noun} from {_bound(kind.ge)} to {_bound(kind.le)}"
            bounds = {"at least": kind.ge, "above": kind.gt, "at most": kind.le, "below": kind.lt}
            return ", ".join(
                [noun, *(f"{word} {_bound(at)}" for word, at in bounds.items() if at is not None)]
            )
        if isinstance(kind, types.StrType):
            return "text" + (f" of at most {kind.max_length} characters" if kind.max_length else "")
        if isinstance(kind, types.UnionType):
            return " or ".join(replace(self, kind=_unwrap(one)[0]).allowed for one in kind.types)
        if isinstance(kind, types.CollectionType | types.TupleType):
            return self._list_of_numbers() or "a list"
        return _NOUNS.get(type(kind), "a table")

    def _list_of_numbers(self) -> str:
        """Return all that this option allows, if it is a list of numbers, and otherwise nothing."""
        if not isinstance(kind := self.kind, types.CollectionType):
            return ""
        if not isinstance(item := _unwrap(kind.item_type)[0], types.IntType | types.FloatType):
            return ""
        lengths = {"at least": kind.min_length, "at most": kind.max_length}
        length = " and ".join(f"{word} {count}" for word, count in lengths.items() if count)
        return f"a list{f' of {length}' if length else ''}, each {replace(self, kind=item).allowed}"

    def check(self, value: Any) -> Any:
        """The value in its proper type. An optional one is unset by ""."""
        if self.optional and value in ("", None):
            return None
        meant = _whole_numbers(value)
        if isinstance(value, str):
            folded = value.strip().casefold()
            meant = next((c for c in self.choices if isinstance(c, str) and c.casefold() == folded), value)
        try:
            checked = msgspec.convert(meant, self.annotation)
            with error_context(self.name):
                _no_stray_keys(meant, checked)
            if _finite(msgspec.to_builtins(checked)):
                return checked
            detail = ""
        except (msgspec.ValidationError, OverflowError) as error:
            detail = f" ({error})" if isinstance(value, list | dict) and not self._list_of_numbers() else ""
        raise BadInput(f"{self.name} must be {self.allowed}, not {as_toml(value):.60}{detail}")

    def read(self, text: str) -> Any:
        """The value of what a user typed: TOML, or else the text itself."""
        if text != text.encode(errors="replace").decode():
            raise BadInput(f"{self.name} is not UTF-8 text")
        value: Any = text
        if text in self.choices:
            return self.check(text)
        if isinstance(self.kind, types.IntType | types.FloatType):
            with suppress(ValueError):
                value = float(text)  # people type .5 and 08, which TOML does not allow
        if isinstance(self.kind, types.CollectionType | types.TupleType) and not text.startswith("["):
            value = [typed(it.strip()) for it in text.split(",") if it.strip()]  # as in 6, 9
            return self.check(None if self.optional and not value else value)
        with suppress(BadInput):
            table = parse_toml(f"value = {text.lower() if isinstance(self.kind, types.BoolType) else text}")
            if len(table) == 1 and (
                isinstance(table["value"], str) or not isinstance(self.kind, types.StrType)
            ):
                value = table["value"]
        return self.check(value)


def value_words(field: Field, value: Any) -> str:
    """Return an option's value as a player would say it."""
    if field.labels and value in field.choices[: len(field.labels)]:
        return field.labels[field.choices.index(value)]
    if value is None or isinstance(value, bool):
        return {None: "not set", True: "on", False: "off"}[value]
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, str):
        return value.replace("-", " ").replace("_", " ") if field.choices else value
    if isinstance(value, list | tuple) and all(
        isinstance(it, int | float) or str(it).isalnum() for it in value
    ):
        return ", ".join(it if isinstance(it, str) else as_toml(it) for it in value)
    return as_toml(value)


def typed(text: str) -> Any:
    """One TOML value, or else the text itself."""
    with suppress(BadInput):
        if len(table := parse_toml(f"value = {text}")) == 1:
            return table["value"]
    return text


def fields_of(struct: type[msgspec.Struct], defaults: TomlTable | None = None) -> dict[str, Field]:
    """The options of `struct`: first those in `defaults`, in that order, and then the rest."""
    defaults = defaults or {}
    found = {}
    for field in msgspec.structs.fields(struct):
        kind, optional, about = _unwrap(types.type_info(field.type))
        made = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        name = field.encode_name
        found[name] = Field(
            name,
            field.type,
            kind,
            optional,
            about.get("description", ""),
            defaults.get(name, made),
            about.get("title", ""),
            tuple(map(str, about.get("labels", ()))),
        )
    return {name: field_named(found, name) for name in (*defaults, *found)}


def field_named(fields: dict[str, Field], name: str) -> Field:
    if name not in fields:
        raise unknown("key", name, fields)
    return fields[name]


def check_table(fields: dict[str, Field], table: TomlTable) -> TomlTable:
    """Every option, as plain values: from `table` where it is given there, and else its default."""
    given = {name: field_named(fields, name).check(value) for name, value in table.items()}
    for name, field in fields.items():
        if name not in given:
            if field.default is msgspec.NODEFAULT:
                raise BadInput(f"{name} is missing: it must be {field.allowed}")
            given[name] = field.check(field.default)
    return {name: plain(given[name]) for name in fields}


def plain(value: Any) -> Any:
    """A value as JSON would hand it back."""
    return msgspec.json.decode(encode_english_json(value))


def as_toml(value: Any) -> str:
    import tomlkit  # slow to import, and not needed to start a game

    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(as_toml(item) for item in value) + "]"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return str(tomlkit.item("" if value is None else value).as_string())


def _whole_numbers(value: Any) -> Any:
    """The value with 100 for 100.0, since a whole number will do for any number."""
    if isinstance(value, list):
        return list(map(_whole_numbers, value))
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _no_stray_keys(given: Any, checked: Any) -> None:
    """Refuse the keys that msgspec drops, in silence, from a table inside an option."""
    if isinstance(given, dict) and isinstance(checked, msgspec.Struct):
        kept = dict(zip(checked.__struct_encode_fields__, msgspec.structs.astuple(checked), strict=True))
        only_keys(given, [*kept, *filter(None, [checked.__struct_config__.tag_field])])
        checked = kept
    if isinstance(given, dict) and isinstance(checked, dict):
        for key, item in given.items():
            _no_stray_keys(item, checked.get(key))
    elif isinstance(given, list) and isinstance(checked, list | tuple):
        for pair in zip(given, checked, strict=True):
            _no_stray_keys(*pair)


def _literals(annotation: Any) -> tuple[Any, ...]:
    """A Literal's values in the order written, which msgspec does not keep."""
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(value for inner in get_args(annotation) for value in _literals(inner))


def _finite(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_finite, value.values() if isinstance(value, dict) else value))
    if isinstance(value, int):
        return abs(value) < 2**63  # what TOML and JSON readers can be trusted with
    return not isinstance(value, float) or math.isfinite(value)


def _unwrap(kind: types.Type) -> tuple[types.Type, bool, dict[str, Any]]:
    """A type without its wrapping: itself, whether it may be None, and its title and description."""
    if isinstance(kind, types.Metadata):
        inner, optional, text = _unwrap(kind.type)
        return inner, optional, text | (kind.extra_json_schema or {}) | (kind.extra or {})
    if isinstance(kind, types.UnionType) and kind.includes_none and len(kind.types) == 2:
        inner, _, text = _unwrap(next(one for one in kind.types if not isinstance(one, types.NoneType)))
        return inner, True, text
    return kind, False, {}


def _bound(number: float) -> str:
    return str(number) if isinstance(number, int) else f"{number:.15g}"
