"""`crokinole club`: a club night from a file."""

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
    from crokinole.club.fixtures import play_out
    from crokinole.club.programme import read_programme
    from crokinole.players.workers import Workers, cores
    from crokinole.storage.nights import new_night, saved_nights

    registry = PluginRegistry()
    programme, seeded = read_programme(path, registry)
    night = new_night(programme)
    saved = [
        it
        for it in saved_nights()[0]
        if it.programme == (programme if seeded else replace(programme, seed=it.programme.seed))
    ]
    if not (as_json or csv):
        from crokinole.app.launch import open_night

        open_night(registry, next((it for it in saved[:1] if Evening(it).winner is None), night))
        return
    if all(it.is_computer for it in programme.entrants):
        with closing(Workers(cores())) as workers:
            night = play_out(workers, night, registry)
    elif saved:
        night = saved[0]
    else:
        person = next(it.name for it in programme.entrants if not it.is_computer)
        raise BadInput(
            f"{path}: players: {person!r} has no level, and a person needs the window. Open it first."
        )
    evening = Evening(night)
    if as_json:
        say_json(_report(evening))
    else:
        for place, it in enumerate(evening.standings, 1):
            say(f"{place}. {it.name}: {it.points} points, {it.twenties} 20s")
        say("Unfinished" if evening.winner is None else f"{evening.name(evening.winner)} wins")
    if csv:
        write_standings(csv, evening.standings)


def _report(evening: "Evening") -> Report:
    games = [
        {
            "stage": fixture.stage,
            "players": [*map(evening.name, fixture.sides)],
            "score": result.score,
            "twenties": result.twenties,
            "winner": None if result.winner is None else evening.name(fixture.sides[result.winner]),
            "first": evening.name(fixture.sides[fixture.number % 2]),
        }
        for fixture, result in evening.played
    ]
    return {
        "title": evening.night.programme.title,
        "seed": evening.night.programme.seed,
        "games": [it for it in games if it["stage"] != "shoot-out"],
        "shoot_outs": [it for it in games if it["stage"] == "shoot-out"],
        "standings": [
            {
                "name": it.name,
                "points": it.points,
                "twenties": it.twenties,
                "games": it.games,
                "pool": it.pool + 1,
            }
            for it in evening.standings
        ],
        "winner": None if evening.winner is None else evening.name(evening.winner),
    }
