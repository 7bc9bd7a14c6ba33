"""What a plugin says about each game or modifier that it provides."""

from importlib.resources import files
from typing import Any, Final, Literal

import msgspec
import tomli

from crokinole.state import Options

API_VERSION: Final = 1


class Variant(msgspec.Struct, frozen=True, kw_only=True):
    """A game or a modifier, as the catalogue lists it."""

    api: int  # the API version it was written for: write the number, do not import it
    name: str  # as typed in presets and commands: "one-cheek"
    title: str
    options: type[Options]
    kind: Literal["game", "modifier"] = "game"
    seats: tuple[int, ...] = (2,)  # the numbers of players that a game can take
    summary: str = ""  # a sentence for the menu
    rules: str = ""  # the rules for a player, in plain paragraphs
    defaults: dict[str, Any] = {}  # values of options, over the ones in the class
    presets: dict[str, str] = {}  # the TOML text of each preset, by name

    @classmethod
    def from_package(cls, package: str, options: type[Options]) -> "Variant":
        """The variant that `variant.toml` in `package` describes, with the presets in its `presets` folder."""
        folder = files(package)
        table = tomli.loads(folder.joinpath("variant.toml").read_text("utf-8-sig"))
        presets = folder.joinpath("presets")
        return cls(
            options=options,
            defaults=table.pop("options", {}),
            seats=tuple(table.pop("seats", (2,))),
            presets={
                file.name.removesuffix(".toml"): file.read_text("utf-8-sig")
                for file in sorted(presets.iterdir() if presets.is_dir() else (), key=lambda file: file.name)
                if file.name.endswith(".toml")
            },
            **table,
        )
