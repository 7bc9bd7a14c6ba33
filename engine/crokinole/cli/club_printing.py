"""This module puts into words what `crokinole club` has done, and where its night stands."""

from pathlib import Path
from typing import Final

from crokinole.cli.printing import say
from crokinole.club import night_words as words
from crokinole.club.result_rows import EnteredRows
from crokinole.messages import join_text
from crokinole.nights.evening import Evening
from crokinole.nights.redrawing import redraw_on_offer

_GAMES_NAMED: Final = 3


def notes_on_results(results: Path, entered: EnteredRows, evening: Evening) -> list[str]:
    """Return what a results file has changed, and what its writer may not have meant."""
    notes = [f"{results}: {len(entered.added)} new, {len(entered.corrected)} corrected"]
    for key, before in entered.corrected.items():
        fixture = evening.fixtures.get(key) or evening.set_aside[key]
        old, new = (words.result_text(fixture, result) for result in (before, evening.results[key]))
        notes.append(f"{words.game_label(evening, fixture)} is corrected from {old} to {new}")
        if any(set(game.sides) == set(fixture.sides) for game in evening.due):
            notes.append("Those two have another game due. Its row goes below that of their earlier game.")
    if entered.corrected and redraw_on_offer(evening.night):
        notes.append("The later draw is kept, though it would now differ. The window can make it again.")
    given = {*entered.added, *entered.corrected, *entered.unchanged}
    missing = [
        game for game, _ in evening.played if game.key not in given and evening.sources[game.key] == "wood"
    ]
    if missing:
        games = ", ".join(words.game_label(evening, game) for game in missing[:_GAMES_NAMED])
        more = f" and {len(missing) - _GAMES_NAMED} more" if len(missing) > _GAMES_NAMED else ""
        notes.append(
            f"Saved earlier, and still counted, though not in this file: {games}{more}. "
            "The window can take one back."
        )
    return notes


def say_standings(evening: Evening) -> None:
    """Print the entrants in the order of their places, and then the winner or the next round's games."""
    if evening.stage != "pool":
        say(
            "By the playoff, with the points from before it:"
            if evening.ties
            else "By the second stage's groups:"
        )
    rows = {row.entrant: row for row in evening.standings}
    is_unequal = words.shows_averages(evening.stages[-1])
    for place, entrant in enumerate(evening.order, 1):
        row = rows[entrant]
        mean = f", {words.mean_text(row)} points a game" if is_unequal and row.games else ""
        say(
            f"{place}. {words.name_in_standings(evening, row)}: {row.points} points, {row.twenties} 20s{mean}"
        )
    say("Unfinished" if evening.winner is None else f"{evening.name(evening.winner)} wins")
    for fixture in evening.games_of_round(evening.round):
        if fixture.key not in evening.results:
            game = f"Round {fixture.round}, table {fixture.table}: {words.game_label(evening, fixture)}"
            say(join_text(" · ", [game, words.stage_name(evening, fixture)]))
