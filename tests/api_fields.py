"""The table of fields in docs/hooks.md: python tests/api_fields.py"""

import re

import msgspec

import crokinole
from crokinole.messages import Text


def spelled(kind):
    info = kind if isinstance(kind, msgspec.inspect.Type) else msgspec.inspect.type_info(kind)
    match type(info).__name__.removesuffix("Type"):
        case "Metadata":
            return spelled(info.type)
        case "Struct":
            return info.cls.__name__
        case "Union":
            return " or ".join(map(spelled, info.types))
        case "Literal":
            return " or ".join(map(written, info.values))
        case "VarTuple":
            return f"tuple[{spelled(info.item_type)}, ...]"
        case "Tuple":
            return f"tuple[{', '.join(map(spelled, info.item_types))}]"
        case "Dict":
            return f"dict[{spelled(info.key_type)}, {spelled(info.value_type)}]"
        case "Custom":
            return "str" if info.cls is Text else "class"
        case name:
            return name if name in ("None", "Any") else name.lower()


def written(value):
    if isinstance(value, msgspec.Struct):
        return "BOARD" if value == crokinole.BOARD else f"{type(value).__name__}()"
    if isinstance(value, tuple) and value and isinstance(value[0], msgspec.Struct):
        return "red, blue, green and black"
    return re.sub("'", '"', repr(value))


def rows():
    for name in sorted(crokinole.__all__):
        kind = getattr(crokinole, name)
        if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
            hidden, fields = {*getattr(kind.__base__, "__struct_fields__", ()), "tracks", "knocks"}, []
            for it in msgspec.structs.fields(kind):
                default = it.default_factory() if it.default_factory is not msgspec.NODEFAULT else it.default
                usual = "" if it.required else f" = {written(default)}"
                fields += [f"`{it.name}: {spelled(it.type)}{usual}`"] * (it.name not in hidden)
            if fields:
                yield f"| {name} | {', '.join(fields)} |"


if __name__ == "__main__":
    print(*rows(), sep="\n")
