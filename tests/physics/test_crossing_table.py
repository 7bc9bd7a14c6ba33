"""The tables by which an estimate crosses the hole: those that are shipped, and those in the user's cache."""

import cmath
import random
import statistics
import zlib

import pytest

from crokinole.board import BOARD
from crokinole.catalogue.speeds import SPEEDS
from crokinole.discs import Disc
from crokinole.motion import Launch, Physics
from crokinole.physics import crossing_table, estimate
from crokinole.physics.crossing_paths import all_cells, cell_of
from crokinole.physics.crossing_table import GZIP, SHIPPED_FOLDER, CrossingTable
from crokinole.physics.sizes import sizes_of
from crokinole_models.bake.crossings import tables_to_ship
from physics.shots import BOARDS

REMAKE = "Run: python -m crokinole_models.bake.crossings"
ODD = Physics(friction=0.105)


@pytest.fixture(autouse=True)
def new_process():
    """Calling this forgets every table, as starting a new process would."""
    crossing_table.crossing_table.cache_clear()
    yield crossing_table.crossing_table.cache_clear
    crossing_table.crossing_table.cache_clear()


@pytest.fixture
def simulated(monkeypatch):
    cells, simulate = [], crossing_table.simulate_crossing
    monkeypatch.setattr(
        crossing_table,
        "simulate_crossing",
        lambda cell, *rest: (cells.append(cell), simulate(cell, *rest))[1],
    )
    return cells


def shots_at_the_hole(physics, board=BOARD):
    launches = [Launch(0, x, -board.outer_line, 0, speed) for x in (-6, 1) for speed in (1000, 1300, 2500)]
    return [estimate([Disc(0, 0)], launch, physics, board) for launch in launches]


def shipped_lines(table):
    text = zlib.decompress(SHIPPED_FOLDER.joinpath(f"{table.name}.gz").read_bytes(), wbits=GZIP)
    return {tuple(map(int, line.partition(b":")[0].split())): line for line in text.splitlines()}


def share_that_match(table, lines, count):
    """Another machine rounds otherwise, and the lip magnifies that, so lines need only be nearly alike."""
    cells = random.Random(0).sample(sorted(lines), count)
    pairs = [[line.split(b":")[1].split() for line in (lines[at], table.simulate_line(at))] for at in cells]
    return statistics.fmean(
        list(map(int, fresh)) == pytest.approx(list(map(int, stored)), abs=1) for stored, fresh in pairs
    )


def test_the_usual_table_is_what_bullet_gives_today():
    table = CrossingTable(sizes_of(BOARD), Physics().friction)
    lines = shipped_lines(table)
    assert share_that_match(table, lines, 40) > 0.6, REMAKE
    assert share_that_match(CrossingTable(sizes_of(BOARD), 0.125), lines, 40) < 0.6


@pytest.mark.slow
def test_every_shipped_table_is_whole_and_is_what_bullet_gives_today():
    tables = tables_to_ship()
    assert {f"{table.name}.gz" for table in tables} == {file.name for file in SHIPPED_FOLDER.iterdir()}, (
        REMAKE
    )
    rng = random.Random(0)
    for table in tables:
        lines, radius = shipped_lines(table), table.sizes.tipping_radius
        assert list(lines) == list(all_cells(radius)), REMAKE
        assert share_that_match(table, lines, 100) > 0.6, REMAKE
        for _ in range(20_000):
            start = cmath.rect(min(rng.uniform(0, 1.2), 1) * radius, rng.uniform(0, 7))
            assert cell_of(start, rng.expovariate(1 / 1500), radius) in lines


@pytest.mark.parametrize("speed", SPEEDS)
def test_the_games_own_boards_and_speeds_need_no_simulation_and_no_cache(speed, simulated, home):
    for board in BOARDS.values():
        motions = shots_at_the_hole(Physics(SPEEDS[speed]), board)
        assert min(motion.nearest[0] for motion in motions) < 3
    assert simulated == []
    assert not home.exists()


def test_any_other_crossing_is_simulated_once_for_all_processes(simulated, new_process):
    cold = shots_at_the_hole(ODD)
    assert len(simulated) == 6
    assert shots_at_the_hole(ODD) == cold
    new_process()
    assert shots_at_the_hole(ODD) == cold
    assert len(simulated) == 6


DAMAGE = {
    "emptied": lambda text: b"",
    "cut short": lambda text: text[:-11],
    "a digit changed": lambda text: text.replace(b"1 ", b"7 "),
    "lines run together": lambda text: text.replace(b"\n", b""),
    "noise": lambda text: random.Random(0).randbytes(5000),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_changes_nothing_and_is_mended(damage, simulated, new_process, home):
    cold = shots_at_the_hole(ODD)
    (file,) = (home / "cache" / "crossings").iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    new_process()
    assert shots_at_the_hole(ODD) == cold
    assert len(simulated) > 6
    simulated.clear()
    new_process()
    assert shots_at_the_hole(ODD) == cold
    assert simulated == []


def test_a_cache_that_holds_another_table_is_not_believed(new_process, home):
    cold = shots_at_the_hole(ODD)
    (file,) = (home / "cache" / "crossings").iterdir()
    shots_at_the_hole(Physics(friction=0.11))
    (other,) = set(file.parent.iterdir()) - {file}
    other.replace(file)
    new_process()
    assert shots_at_the_hole(ODD) == cold


def test_a_cache_that_cannot_be_written_changes_nothing(new_process, monkeypatch, tmp_path):
    cached = shots_at_the_hole(ODD)
    (tmp_path / "a file").touch()
    monkeypatch.setenv("CROKINOLE_HOME", str(tmp_path / "a file"))
    new_process()
    assert shots_at_the_hole(ODD) == cached


def test_the_cache_keeps_only_forty_tables(home):
    folder = home / "cache" / "crossings"
    folder.mkdir(parents=True)
    for number in range(50):
        (folder / f"old-{number}.txt").touch()
    shots_at_the_hole(ODD)
    names = [file.name for file in folder.iterdir()]
    assert len(names) == 40
    assert sum(not name.startswith("old") for name in names) == 1
