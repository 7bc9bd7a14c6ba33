"""Drills: a goal, tried for a run of shots on discs that lie somewhere else each time."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Annotated, Final

import msgspec
from msgspec import Meta

from crokinole.board import BOARD
from crokinole.catalogue.preset import FORMAT
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.course import sources
from crokinole.exercises.setup import Setup, rows_at, setup_from
from crokinole.files.fields import check_table, fields_of
from crokinole.files.folders import home, toml_files
from crokinole.files.text import printable
from crokinole.files.toml import TomlTable, error_context, parse_file, parse_toml, table_at
from crokinole.rules.checks import MAX_DISCS
from crokinole.shots import start_point

_DRAWS: Final = 200  # of a position, before its ranges are taken to leave no room

_Share = Annotated[float, Meta(ge=0, le=1)]
_Distance = Annotated[float, Meta(ge=0, le=800)]
_Angle = Annotated[float, Meta(ge=-360, le=360)]


class _Rates(msgspec.Struct):
    novice: _Share
    club: _Share
    expert: _Share
    champion: _Share


class _Run(msgspec.Struct):
    shots: Annotated[int, Meta(ge=1, le=50)] = 10
    rates: _Rates | None = None


class _Scatter(msgspec.Struct, kw_only=True, rename={"around": "from"}):
    """A disc that lies anywhere within two ranges."""

    side: int
    distance: tuple[_Distance, _Distance]
    angle: tuple[_Angle, _Angle] = (-180.0, 180.0)
    around: Annotated[int, Meta(ge=0)] | None = None


@dataclass(frozen=True)
class Drill:
    name: str  # that its history is kept under
    shots: int
    rates: dict[str, float]  # by computer level, if the file gives them
    table: TomlTable  # its setup, bar the scattered discs
    scattered: tuple[_Scatter, ...]

    @property
    def digest(self) -> str:
        """Changes whenever the drill does."""
        table = self.table | {"format": 1}  # so that a new format keeps the rates that were measured
        return hashlib.sha256(msgspec.json.encode((table, self.scattered))).hexdigest()[:16]

    def setup(self, luck: Random, registry: PluginRegistry) -> Setup:
        """A fresh position. Half are mirrored, so that neither side of the board is favoured."""
        for _ in range(_DRAWS if self.scattered else 1):
            discs, mirror = list(self.table.get("discs", [])), luck.choice((-1, 1))
            for it in self.scattered:
                origin = {} if it.around is None else discs[it.around]
                angle, distance = mirror * luck.uniform(*it.angle), luck.uniform(*it.distance)
                x, y = start_point("south", angle, BOARD.outer_line - distance)
                discs.append({"side": it.side, "x": x + origin.get("x", 0), "y": y + origin.get("y", 0)})
            try:
                return setup_from({"shots": [{"speed": 1}], **self.table, "discs": discs}, registry)
            except BadInput as error:
                fault = error
        raise fault


def drill_from(name: str, table: TomlTable, registry: PluginRegistry) -> Drill:
    FORMAT.upgrade(table)
    with error_context("[drill]"):
        run = msgspec.convert(check_table(fields_of(_Run), table_at(table, "drill")), _Run)
    scattered = tuple(rows_at(table, "scatter", _Scatter, MAX_DISCS - 1))
    rest = {"title": name.removesuffix(".toml")} | {
        key: value for key, value in table.items() if key not in ("drill", "scatter")
    }
    if "goal" not in rest:
        raise BadInput("[goal] is missing: it says what counts as a shot that came off")
    # First with no scattering and no goal, so that a slip elsewhere is named at once.
    fixed = len(
        setup_from({key: value for key, value in rest.items() if key != "goal"}, registry).state.discs
    )
    for at, it in enumerate(scattered):
        if it.around is not None and it.around >= fixed + at:
            raise BadInput(f"[[scatter]] {at}: from must be the number of an earlier disc, not {it.around}")
    drill = Drill(name, run.shots, msgspec.structs.asdict(run.rates) if run.rates else {}, rest, scattered)
    drill.setup(Random(0), registry)
    return drill


def drills(registry: PluginRegistry) -> dict[str, Drill | str]:
    """By name, the game's drills, the plugins' and the user's: each, or what is wrong with its file."""
    found: dict[str, Drill | str] = {}
    for name, where, read in _sources(registry):
        try:
            with error_context(where):
                found[name] = drill_from(name, read(), registry)
        except CrokinoleError as error:
            found[name] = str(error)
    return found


def _sources(registry: PluginRegistry) -> Iterator[tuple[str, str, Callable[[], TomlTable]]]:
    for source in sources(registry, "drill"):
        yield source.name, source.where, partial(parse_toml, source.text)
    for path in toml_files(home() / "drills"):
        yield printable(path.name), str(path), partial(parse_file, path)
