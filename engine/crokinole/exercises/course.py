"""The lessons and puzzles that come with the game."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from crokinole.catalogue.shelf import Shelf
from crokinole.exercises.setup import Setup, setup_from
from crokinole.files.toml import error_context, parse_toml


@dataclass(frozen=True)
class Exercise:
    """The setup's title and summary are the heading and the instruction; its first shot is the solution."""

    name: str
    kind: Literal["lesson", "puzzle"]
    setup: Setup


def course(shelf: Shelf) -> list[Exercise]:
    """The lessons, and then the puzzles from easy to hard."""
    found = []
    for kind in ("lesson", "puzzle"):
        for file in sorted(files("crokinole_models").joinpath(f"{kind}s").iterdir(), key=lambda it: it.name):
            if file.name.endswith(".toml"):
                # The leading number is left out of the name, so that reordering loses nobody's progress.
                name = file.name.removesuffix(".toml").partition("-")[2]
                with error_context(f"the {kind} {name!r}"):
                    found.append(Exercise(name, kind, setup_from(parse_toml(file.read_text("utf-8")), shelf)))
    return found
