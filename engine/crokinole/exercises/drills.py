"""This module reads drills, and draws their random positions."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated, Final, NamedTuple

import msgspec
from msgspec import Meta

from crokinole.catalogue.preset_toml import FORMAT
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.course import exercise_sources
from crokinole.exercises.pieces import DiscKind, side_of_row
from crokinole.exercises.setup import Setup, setup_from
from crokinole.exercises.standing import refuse_standing
from crokinole.files.fields import check_table, fields_of
from crokinole.files.folders import home, toml_files
from crokinole.files.rows import parse_rows
from crokinole.files.text import printable
from crokinole.files.toml import TomlTable, error_context, parse_file, parse_toml, table_at
from crokinole.messages import msg, translatable
from crokinole.rules.checks import MAX_DISCS
from crokinole.shots import polar_point, seat_bearing

_MAX_DRAWS: Final = 200  # of a position, before its ranges are taken to leave no room

_Share = Annotated[float, Meta(ge=0, le=1)]
_Distance = Annotated[float, Meta(ge=0, le=800)]
_Angle = Annotated[float, Meta(ge=-360, le=360)]


class _Rates(msgspec.Struct):
    """`_Rates` are the shares of their shots at a drill with which the four levels meet its goal."""

    novice: _Share
    club: _Share
    expert: _Share
    champion: _Share


class _DrillTable(msgspec.Struct):
    """A `_DrillTable` is the [drill] table of a drill's file."""

    shots: Annotated[int, Meta(ge=1, le=50)] = 10
    rates: _Rates | None = None


class _Scatter(DiscKind, kw_only=True, rename={"around": "from"}):
    """A `_Scatter` is a [[scatter]] row: a disc that lies anywhere within ranges of distance and angle."""

    side: int | None = None
    distance: tuple[_Distance, _Distance]
    angle: tuple[_Angle, _Angle] = (-180.0, 180.0)
    around: Annotated[int, Meta(ge=0)] | None = None
    neutral: bool = False

    @property
    def kind_keys(self) -> TomlTable:
        """Return the keys of a [[discs]] row that say whose this disc is, and of what kind."""
        usual = {"side": None, "neutral": False, "radius": None, "mass": 1}
        return {key: getattr(self, key) for key in usual if getattr(self, key) != usual[key]}


@dataclass(frozen=True)
class Drill:
    """A `Drill` is a goal to be tried for a run of shots, in a position that is drawn afresh for each."""

    name: str  # the key under which its history is stored
    shots: int
    rates: dict[str, float]  # by computer level, if the file gives them
    table: TomlTable  # its setup, without the scattered discs
    scattered: tuple[_Scatter, ...]
    domain: str = ""  # in which its title and summary are translated; empty for a user's own drill
    built_in: bool = False  # whether it comes with the game or with a built-in plugin

    @property
    def title(self) -> str:
        """Return the drill's title, for showing."""
        return self._shown_text("title")

    @property
    def summary(self) -> str:
        """Return the drill's instruction, for showing, or "" if it has none."""
        return self._shown_text("summary")

    @property
    def digest(self) -> str:
        """Return a short hash of the drill's setup, which changes whenever that does."""
        table = self.table | {"format": 1}  # so that a new format keeps the rates that were measured
        scattered = [
            row.kind_keys | {"distance": row.distance, "angle": row.angle, "from": row.around}
            for row in self.scattered
        ]
        return hashlib.sha256(msgspec.json.encode((table, scattered))).hexdigest()[:16]

    def setup(self, luck: Random, registry: PluginRegistry) -> Setup:
        """Return a new random position for the drill. Raise BadInput if no valid one can be found."""
        for _ in range(_MAX_DRAWS if self.scattered else 1):
            table = {"shots": [{"speed": 1}], **self.table, "discs": self._draw_discs(luck)}
            try:
                setup = setup_from(table, registry, self.built_in)
            except BadInput as error:
                last_error = error
            else:
                return setup.with_translatable_text(self.domain) if self.domain else setup
        raise last_error

    def _draw_discs(self, luck: Random) -> list[TomlTable]:
        """Return a [[discs]] table for each of the drill's fixed discs, then for each randomly placed one.

        Half of the draws are mirrored, so that neither side of the board is favoured.
        """
        discs, mirror = list(self.table.get("discs", [])), luck.choice((-1, 1))
        for scatter in self.scattered:
            origin = {} if scatter.around is None else discs[scatter.around]
            angle, distance = mirror * luck.uniform(*scatter.angle), luck.uniform(*scatter.distance)
            x, y = polar_point(distance, seat_bearing("south") + angle)
            discs.append(scatter.kind_keys | {"x": x + origin.get("x", 0), "y": y + origin.get("y", 0)})
        return discs

    def _shown_text(self, key: str) -> str:
        """Return the text under `key` in the drill's table, translatable unless the drill is a user's own."""
        text: str = self.table.get(key, "")
        return translatable(text, self.domain) if self.domain else text


def drill_from(
    name: str, table: TomlTable, registry: PluginRegistry, domain: str = "", built_in: bool = False
) -> Drill:
    """Return the practice drill that a TOML table describes, or raise BadInput.

    `domain` is the package that translates its text, or "" for none.
    """
    FORMAT.upgrade(table)
    with error_context("[drill]"):
        settings = msgspec.convert(check_table(fields_of(_DrillTable), table_at(table, "drill")), _DrillTable)
    scattered = tuple(parse_rows(table, "scatter", _Scatter, MAX_DISCS - 1))
    setup_table = {"title": name.removesuffix(".toml")} | _without_keys(table, "drill", "scatter")
    if "goal" not in setup_table:
        raise BadInput(msg("[goal] is missing: it says what counts as a shot that came off"))
    refuse_standing(setup_table)
    # The setup is read first with no scattering and no goal, so that an error elsewhere is named at once.
    fixed_discs = len(setup_from(_without_keys(setup_table, "goal"), registry, built_in).state.discs)
    for number, scatter in enumerate(scattered):
        with error_context(f"[[scatter]] {number}"):
            side_of_row(scatter.side, scatter.neutral)
            if scatter.around is not None and scatter.around >= fixed_discs + number:
                raise BadInput(
                    msg("from must be the number of an earlier disc, not {value}", value=scatter.around)
                )
    rates = msgspec.structs.asdict(settings.rates) if settings.rates else {}
    drill = Drill(name, settings.shots, rates, setup_table, scattered, domain, built_in)
    drill.setup(Random(0), registry)
    return drill


def drills_folder() -> Path:
    """Return the folder of the user's own drills."""
    return home() / "drills"


def own_drills() -> dict[str, Path]:
    """Return the file of each of the user's own drills, by the drill's name."""
    return {printable(path.name): path for path in toml_files(drills_folder())}


def read_drill(path: Path, registry: PluginRegistry) -> Drill:
    """Return the user's drill at `path`. Raise BadInput, which names the file, if it is wrong."""
    with error_context(path):
        return drill_from(printable(path.name), parse_file(path), registry)


def load_drills(registry: PluginRegistry) -> dict[str, Drill | str]:
    """Return the game's, plugins' and user's drills by name, with its error text in place of a faulty one."""
    by_name: dict[str, Drill | str] = {}
    for file in _drill_files(registry):
        try:
            with error_context(file.where):
                by_name[file.name] = drill_from(file.name, file.parse(), registry, file.domain, file.built_in)
        except CrokinoleError as error:
            by_name[file.name] = str(error)
    return by_name


def built_in_drill(name: str, registry: PluginRegistry) -> Drill:
    """Return the game's own drill of that name."""
    file = next(file for file in _drill_files(registry) if file.name == name)
    return drill_from(file.name, file.parse(), registry, file.domain, file.built_in)


class _DrillFile(NamedTuple):
    """A `_DrillFile` is a drill that has been found and not yet parsed."""

    name: str
    where: str  # the words that name it before an error
    parse: Callable[[], TomlTable]
    domain: str
    built_in: bool


def _drill_files(registry: PluginRegistry) -> Iterator[_DrillFile]:
    """Yield the files of the game's and the plugins' drills, and then those in the user's folder."""
    for source in exercise_sources(registry, "drill"):
        yield _DrillFile(
            source.name, source.where, partial(parse_toml, source.text), source.domain, source.built_in
        )
    for name, path in own_drills().items():
        yield _DrillFile(name, str(path), partial(parse_file, path), "", False)


def _without_keys(table: TomlTable, *keys: str) -> TomlTable:
    """Return a copy of a TOML table that lacks these keys."""
    return {key: value for key, value in table.items() if key not in keys}
