"""The lessons and puzzles: the game's own, and those that plugins bring."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal, NamedTuple

from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.setup import Setup, setup_from
from crokinole.files.toml import error_context, parse_toml, toml_texts
from crokinole.rules.variant import Variant

Kind = Literal["lesson", "puzzle", "drill"]


class Source(NamedTuple):
    """An exercise that has not been read yet."""

    name: str  # that progress is kept under
    kind: Kind
    variant: Variant | None  # that brings it
    text: str

    @property
    def where(self) -> str:
        return f"the {self.kind} {self.name!r}"


@dataclass(frozen=True)
class Exercise:
    """The setup's title and summary are the heading and the instruction; its first shot is the solution."""

    name: str
    kind: Kind
    setup: Setup
    group: str = ""  # the title of the variant that brings it


def sources(registry: PluginRegistry, *kinds: Kind) -> Iterator[Source]:
    """The game's own of those kinds, and then each variant's."""
    for variant in (None, *registry.games.values(), *registry.modifiers.values()):
        for kind in kinds:
            texts = (
                getattr(variant, f"{kind}s")
                if variant
                else toml_texts(files("crokinole_models") / f"{kind}s")
            )
            for file, text in texts.items():
                # A leading number is left out of the name, so that reordering loses nobody's progress.
                number, _, rest = file.partition("-")
                name = rest if number.isdigit() else file
                yield Source(f"{variant.name}/{name}" if variant else name, kind, variant, text)


def exercise_from(source: Source, registry: PluginRegistry) -> Exercise:
    with error_context(source.where):
        setup = setup_from(parse_toml(source.text), registry)
        if not (setup.goal and setup.attempts):
            raise BadInput("it needs a [goal], and a [[shots]] that solves it")
    return Exercise(source.name, source.kind, setup, source.variant.title if source.variant else "")


def course(registry: PluginRegistry, faults: list[str] | None = None) -> list[Exercise]:
    """In order, from easy to hard. What is wrong with any that cannot be played is added to `faults`."""
    found = []
    for source in sources(registry, "lesson", "puzzle"):
        try:
            found.append(exercise_from(source, registry))
        except CrokinoleError as error:
            if faults is None:
                raise
            faults.append(str(error))
    return found
