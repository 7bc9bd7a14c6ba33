"""This module makes the report that `crokinole club --json` prints."""

from crokinole.nights.evening import Evening
from crokinole.nights.log import Fixture
from crokinole.play.record import Result
from crokinole.play.reports import Report


def night_report(evening: Evening) -> Report:
    """Return a club night's games, standings and places as plain data. docs/nights.md lists the fields."""
    games = [
        _game(evening, fixture) | _result(evening, fixture, result) for fixture, result in evening.played
    ]
    group_of = {
        entrant: number for number, group in enumerate(evening.groups("group"), 1) for entrant in group
    }
    return {
        "title": evening.programme.title,
        "seed": evening.programme.seed,
        "games": [game for game in games if game["stage"] != "shoot-out"],
        "shoot_outs": [game for game in games if game["stage"] == "shoot-out"],
        "due": [_game(evening, fixture) for fixture in evening.due],
        "standings": [
            {
                "name": row.name,
                "points": row.points,
                "twenties": row.twenties,
                "games": row.games,
                "pool": evening.pool_of[row.entrant] + 1,
                "group": group_of.get(row.entrant),
            }
            for row in evening.standings
        ],
        "places": [*map(evening.name, evening.places)],
        "winner": None if evening.winner is None else evening.name(evening.winner),
    }


def _game(evening: Evening, fixture: Fixture) -> Report:
    """Return the fields that a game has before it is played."""
    return {
        "stage": fixture.stage,
        "round": fixture.round,
        "table": fixture.table,
        "players": [*map(evening.name, fixture.sides)],
        "first": evening.name(fixture.sides[fixture.starter]),
    }


def _result(evening: Evening, fixture: Fixture, result: Result) -> Report:
    """Return the fields of a game's result."""
    winner = None if result.winner is None else evening.name(fixture.sides[result.winner])
    return {"score": result.score, "twenties": result.twenties, "winner": winner}
