"""The list of fields that opens each type's section in docs/hooks.md: python tests/api_fields.py"""

from collections.abc import Callable

import msgspec

import crokinole
from crokinole.messages import Text

FOR_THE_WINDOW = {"tracks", "knocks"}


def type_text(kind):
    info = kind if isinstance(kind, msgspec.inspect.Type) else msgspec.inspect.type_info(kind)
    match type(info).__name__.removesuffix("Type"):
        case "Metadata":
            return type_text(info.type)
        case "Struct":
            return info.cls.__name__
        case "Union":
            return "|".join(map(type_text, info.types))
        case "Literal":
            return "|".join(map(value_text, info.values))
        case "VarTuple":
            return f"tuple[{type_text(info.item_type)}, ...]"
        case "Tuple":
            return f"tuple[{', '.join(map(type_text, info.item_types))}]"
        case "Dict":
            return f"dict[{type_text(info.key_type)}, {type_text(info.value_type)}]"
        case "Custom":
            if info.cls is Callable:
                return "function"
            return "str" if info.cls is Text else "class"
        case name:
            return name if name in ("None", "Any") else name.lower()


def value_text(value):
    if isinstance(value, msgspec.Struct):
        return "BOARD" if value == crokinole.BOARD else f"{type(value).__name__}()"
    if isinstance(value, tuple) and value and isinstance(value[0], msgspec.Struct):
        return "red, blue, green and black"
    return repr(value).replace("'", '"')


def field_text(field):
    text = f"{field.name}: {type_text(field.type)}"
    if field.required:
        return text
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return f"{text} = {value_text(default)}"


def section_openings():
    for name in sorted(crokinole.__all__):
        kind = getattr(crokinole, name)
        if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
            hidden = {*getattr(kind.__base__, "__struct_fields__", ()), *FOR_THE_WINDOW}
            fields = [field_text(field) for field in msgspec.structs.fields(kind) if field.name not in hidden]
            if fields:
                yield f"### {name}\n\n" + "".join(f"    {field}\n" for field in fields)


if __name__ == "__main__":
    print(*section_openings(), sep="\n")
