"""This module has `crokinole club`, which runs a club night from a file."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import Json
from crokinole.cli.printing import say, say_json
from crokinole.errors import BadInput
from crokinole.play.reports import Report

if TYPE_CHECKING:
    from crokinole.club.evening import Evening
    from crokinole.storage.nights import Night, Programme


def club(
    path: Annotated[Path, typer.Argument(metavar="FILE")],
    as_json: Json = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the standings for a spreadsheet.")
    ] = None,
) -> None:
    """Open a club night, or go on with it. With --json or --csv, computers play it with no window."""
    # Every command loads this module, and the window should not wait for these.
    from crokinole.club.evening import Evening
    from crokinole.club.exports import write_standings
    from crokinole.club.fixtures import play_out, saved_result
    from crokinole.club.programme import read_programme
    from crokinole.players.workers import WorkerPool, cores
    from crokinole.storage.nights import new_night

    registry = PluginRegistry()
    programme, seeded = read_programme(path, registry)
    saved = _last_night_of(programme, seeded)
    if not (as_json or csv):
        from crokinole.app.launch import open_night

        open_night(registry, saved if saved and Evening(saved).winner is None else new_night(programme))
        return
    if all(entrant.is_computer for entrant in programme.entrants):
        with closing(WorkerPool(cores())) as workers:
            evening = Evening(play_out(workers, new_night(programme), registry))
    elif saved:
        # The window enters a result only on going back to the night, and may have been closed before that.
        for fixture in Evening(saved).due:
            if result := saved_result(saved, fixture):
                saved = saved.with_result(fixture, result)
        evening = Evening(saved)
    else:
        person = next(entrant.name for entrant in programme.entrants if not entrant.is_computer)
        raise BadInput(
            f"{path}: players: {person!r} has no level, and a person needs the window. Open it first."
        )
    if as_json:
        say_json(_report(evening))
    else:
        for place, row in enumerate(evening.standings, 1):
            say(f"{place}. {row.name}: {row.points} points, {row.twenties} 20s")
        say("Unfinished" if evening.winner is None else f"{evening.name(evening.winner)} wins")
    if csv:
        write_standings(csv, evening.standings)


def _last_night_of(programme: "Programme", seeded: bool) -> "Night | None":
    """Return the latest saved club night with this programme (its entrants and rules), or None.

    The random seeds must match too only if `seeded` is true.

    The title and summary of the rules do not count, since an upgrade or an edit may reword them.
    """
    from crokinole.storage.nights import saved_nights

    for night in saved_nights()[0]:
        # A night keeps the names that it was entered by, and adds ids, which a club file does not have.
        entered = night.programme.with_players(
            [replace(player, person="") for player in night.programme.players]
        )
        preset = replace(programme.preset, title=entered.preset.title, summary=entered.preset.summary)
        if entered == replace(programme, preset=preset, seed=programme.seed if seeded else entered.seed):
            return night
    return None


def _report(evening: "Evening") -> Report:
    """Return the dictionary that `--json` prints for a club night: its games, standings and winner."""
    games = [
        {
            "stage": fixture.stage,
            "players": [*map(evening.name, fixture.sides)],
            "score": result.score,
            "twenties": result.twenties,
            "winner": None if result.winner is None else evening.name(fixture.sides[result.winner]),
            "first": evening.name(fixture.sides[fixture.starter]),
        }
        for fixture, result in evening.played
    ]
    return {
        "title": evening.night.programme.title,
        "seed": evening.night.programme.seed,
        "games": [game for game in games if game["stage"] != "shoot-out"],
        "shoot_outs": [game for game in games if game["stage"] == "shoot-out"],
        "standings": [
            {
                "name": row.name,
                "points": row.points,
                "twenties": row.twenties,
                "games": row.games,
                "pool": row.pool + 1,
            }
            for row in evening.standings
        ],
        "winner": None if evening.winner is None else evening.name(evening.winner),
    }
