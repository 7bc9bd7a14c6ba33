"""This module has `crokinole simulate`, which plays whole games between computers with no window."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.cli.game_options import (
    BestOf,
    Json,
    Playable,
    Seats,
    Seed,
    Set,
    With,
    game_from_flags,
    seed_or_any,
)
from crokinole.cli.numbers import whole_number
from crokinole.cli.printing import report_stream, reports_to, say, say_game
from crokinole.cli.sources import registry_for
from crokinole.errors import BadInput
from crokinole.files.folders import replacement_file, reporting_write_errors
from crokinole.files.toml import error_context
from crokinole.play.bots import BotFailed
from crokinole.play.match import match_continues, match_winner, results_of, start_match
from crokinole.play.record import HUMAN, Player
from crokinole.play.results import numbers_by_side_text
from crokinole.players.levels import LEVELS
from crokinole.storage.records import gzip_member, record_line

if TYPE_CHECKING:
    from rich.progress import Progress

MAX_GAMES = 100_000


def simulate(
    variant: Playable,
    modifiers: With = None,
    settings: Set = None,
    seed: Seed = None,
    seats: Seats = None,
    games: Annotated[
        int,
        typer.Option(
            parser=whole_number(1, MAX_GAMES), metavar="N", help="Or matches. Each takes the next seed."
        ),
    ] = 1,
    out: Annotated[
        Path | None, typer.Option(metavar="RECORD", help="Keep the games in this file. Several are gzipped.")
    ] = None,
    best_of: BestOf = 1,
    as_json: Json = False,
) -> None:
    """Play whole games between computers, with no window."""
    with registry_for(variant, modifiers) as (registry, variant, modifiers):
        preset, players = game_from_flags(registry, variant, modifiers, settings, seats, "novice")
        if any(player.level == HUMAN for player in players):
            raise BadInput(
                "--seats: a human needs the window (`crokinole play`). "
                f"Allowed: {', '.join((*LEVELS, *registry.bots))}."
            )
        with error_context("--best-of"):
            start_match(preset, registry, players, 0, best_of)
        _play_and_report(registry, preset, players, seed_or_any(seed), games, best_of, out, as_json)


def _play_and_report(
    registry: PluginRegistry,
    preset: Preset,
    players: list[Player],
    first_seed: int,
    games: int,
    best_of: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Play the games or matches, print each game's report, and keep their records in `out` if it is given."""
    from crokinole.players.series import play_games

    winners = Counter[int | None]()
    referee = referee_for(preset, registry)
    zipping = games * best_of > 1 or bool(out and out.suffix.lower() == ".gz")
    with ExitStack() as stack:
        if out:
            stack.enter_context(reporting_write_errors(out))
        file = stack.enter_context(replacement_file(out)) if out else None
        seeds = range(first_seed, first_seed + games)
        records = stack.enter_context(
            closing(play_games(preset, registry, players, seeds, bool(out), best_of))
        )
        progress = stack.enter_context(_progress_bar())
        task = progress.add_task(noun := "Matches" if best_of > 1 else "Games", total=games)
        try:
            for record in records:
                if record.over and not match_continues(record):
                    progress.advance(task)
                    winner = record.over.winner
                    winners[match_winner(results_of(record), best_of) if record.match else winner] += 1
                say_game(record, referee, as_json)
                if file:
                    line = record_line(record)
                    file.write(gzip_member(line) if zipping else line)
        except BotFailed as failure:
            stack.close()  # which keeps the file, where an error would discard it
            kept = f" The games so far are in {out}, and the last is unfinished." if out else ""
            raise BotFailed(f"{failure}{kept}", failure.seat) from failure
    if games > 1 and not as_json:
        wins = numbers_by_side_text(
            (winners[side] for side in range(record.state.sides)), referee, record.state
        )
        say(f"{noun} won: {wins}; drawn {winners[None]}")


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    """Yield a progress bar that shows on standard error, if that is a terminal."""
    # Every command loads this module, and the window should not wait for these.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        # While the bar shows, `sys.stdout` prints above it. Reports to a terminal must go that way too.
        shares_terminal = console.is_terminal and report_stream().isatty()
        with reports_to(sys.stdout if shares_terminal else report_stream()):
            yield progress
