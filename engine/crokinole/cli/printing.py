"""This module prints reports on standard output, as JSON or for a reader, and warnings on standard error."""

import errno
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import Final, TextIO

from crokinole.discs import Disc
from crokinole.files.text import printable
from crokinole.play.record import Record
from crokinole.play.reports import Report, game_report
from crokinole.play.results import (
    colour_names,
    match_line,
    numbers_by_side_text,
    result_text,
    scores_text,
)
from crokinole.play.scorecard import had_a_tie_break
from crokinole.rules.referee import Referee
from crokinole.state import State

_REPORT_STREAM: Final = ContextVar[TextIO]("report_stream")


def report_stream() -> TextIO:
    """Return the stream that reports go to, which is the standard output that the command began with."""
    return _REPORT_STREAM.get(sys.stdout)


@contextmanager
def reports_to(stream: TextIO) -> Iterator[None]:
    """Send the command's printed reports to `stream` during the block, whatever `sys.stdout` becomes."""
    token = _REPORT_STREAM.set(stream)
    try:
        yield
    finally:
        _REPORT_STREAM.reset(token)


@contextmanager
def only_reports_on_stdout() -> Iterator[None]:
    """Send ordinary prints, such as plugins', to standard error during the block; reports stay on stdout.

    `sys.stdout` is shared by all threads, so it is redirected once for a whole command, not round each hook.
    """
    with reports_to(sys.stdout), redirect_stdout(sys.stderr):
        yield


def write(text: str) -> None:
    """Write text to the command's real standard output, and flush.

    Raise BrokenPipeError if its reader has gone.
    """
    try:
        print(text, end="", file=report_stream(), flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # how Windows says that the reader has gone
            raise BrokenPipeError from error
        raise


def say(line: str) -> None:
    """Print one line of a report, with its control characters made harmless."""
    write(f"{printable(line)}\n")


def warn(line: str) -> None:
    """Print one line on standard error, after the program's name."""
    print(f"crokinole: {printable(line)}", file=sys.stderr, flush=True)


def say_json(report: Report) -> None:
    """Print a report as one line of JSON."""
    write(f"{json.dumps(report, allow_nan=False)}\n")


def say_game(record: Record, referee: Referee, as_json: bool) -> None:
    """Print a game's report: as JSON, or as its players, its rounds and its result."""
    if as_json:
        say_json(game_report(record, referee))
        return
    look, state = referee.look(record.start), record.state
    seats = [
        f"{seat} {player.level} ({look.sides[state.seats[seat]].name})"
        for seat, player in record.players.items()
    ]
    seed = "" if record.is_distant else f", seed {record.seed}"
    say(f"{record.preset.title}{seed}: {', '.join(seats)}")
    for number, done in enumerate(state.rounds, 1):
        tally, points = (
            numbers_by_side_text(done.tally, referee, state),
            numbers_by_side_text(done.points, referee, state),
        )
        say(f"  {look.round_name} {number}: counted {tally}; points {points}")
    names = colour_names(look)
    result = result_text(record, names) if record.over else "Unfinished"
    tie_break = "with a tie-break" if had_a_tie_break(record) else ""
    say(f"  {' · '.join(filter(None, (result, scores_text(referee, state, names), tie_break)))}")
    if record.match:
        say(f"  {match_line(record, names)}")
    if record.over and record.over.challenge:
        say(f"  Challenge: {record.over.challenge.code} · {record.over.challenge.summary}")


def describe_place(disc: Disc, state: State, referee: Referee) -> str:
    """Return where a disc is in words, with its position and value if it is on the board."""
    if disc.place != "board":
        return {"hand": "in hand", "bowl": "in the bowl"}.get(disc.place, f"in the {disc.place}")
    tilted = ", not flat" if disc.pose else ""
    # Where the rules count in their own way, a disc's value may count for nothing.
    worth = "" if disc.neutral or referee.has_hook("count_board") else f", worth {referee.value(state, disc)}"
    return f"at ({disc.x:.1f}, {disc.y:.1f}){tilted}{worth}"
