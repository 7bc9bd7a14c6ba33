"""`crokinole simulate`: whole games between computers, with no window."""

import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from crokinole.catalogue.shelf import Shelf
from crokinole.cli.match_options import Json, Seats, Seed, Set, VariantName, With, chosen, seed_or_any
from crokinole.cli.printing import say, say_game
from crokinole.errors import BadInput
from crokinole.match import Match
from crokinole.players.computer import play_out
from crokinole.players.levels import LEVELS
from crokinole.record import HUMAN
from crokinole.storage.folders import replacing, writing
from crokinole.storage.records import record_line
from crokinole.wording import by_side

MAX_GAMES = 100_000


def simulate(
    variant: VariantName,
    modifiers: With = None,
    settings: Set = None,
    seed: Seed = None,
    seats: Seats = None,
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="Each takes the next seed.")] = 1,
    out: Annotated[Path | None, typer.Option(metavar="RECORD", help="Keep the games in this file.")] = None,
    as_json: Json = False,
) -> None:
    """Play whole games between computers, with no window."""
    shelf = Shelf()
    preset, players = chosen(shelf, variant, modifiers, settings, seats, "novice")
    if any(player.level == HUMAN for player in players):
        raise BadInput(f"--seats: a human needs the window (`crokinole play`). Allowed: {', '.join(LEVELS)}.")
    first, winners = seed_or_any(seed), Counter[int | None]()
    with ExitStack() as stack:
        if out:
            stack.enter_context(writing(out))
        file = stack.enter_context(replacing(out)) if out else None
        for number in stack.enter_context(_progress()).track(range(games), description="Games"):
            match = Match.start(preset, shelf, players, first + number, trace=out is not None)
            play_out(match)
            winners[match.record.over and match.record.over.winner] += 1
            say_game(match.record, match.referee, as_json)
            if file:
                file.write(record_line(match.record))
    if games > 1 and not as_json:
        wins = by_side((winners[side] for side in range(match.state.sides)), match.referee.look(match.state))
        say(f"Games won: {wins}; drawn {winners[None]}")


def _progress() -> Progress:
    """A bar on standard error, which leaves the reports on standard output as they are."""
    console = Console(stderr=True, soft_wrap=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    )
