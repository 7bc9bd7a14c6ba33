"""This script remakes the tables of crossings: python -m crokinole_models.bake.crossings.

Run it after any change to how a disc crosses the hole. docs/physics.md says what the tables are for.
"""

import zlib
from pathlib import Path

from crokinole.catalogue.boards import board_listings, packaged_board_names
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.speeds import SPEEDS
from crokinole.physics.crossing_paths import all_cells
from crokinole.physics.crossing_table import GZIP, CrossingTable
from crokinole.physics.sizes import sizes_of


def tables_to_ship() -> list[CrossingTable]:
    """Return the tables for the game's own boards at each named speed. Some boards share theirs."""
    registry = PluginRegistry([])
    listings = board_listings(registry)
    boards = [listings[name]().board for name in packaged_board_names(registry)]
    tables = [CrossingTable(sizes_of(board), friction) for board in boards for friction in SPEEDS.values()]
    return list({table.name: table for table in tables}.values())


def main() -> None:
    """Simulate every cell of every table, and write the tables into the package's `crossings` folder."""
    folder = Path(__file__).parent.parent / "crossings"
    for table in tables_to_ship():
        lines = [table.simulate_line(cell) for cell in all_cells(table.sizes.tipping_radius)]
        (folder / f"{table.name}.gz").write_bytes(zlib.compress(b"\n".join(lines), 9, GZIP))
        print(f"{table.name}: {len(lines)} crossings")


if __name__ == "__main__":
    main()
