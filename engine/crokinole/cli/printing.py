"""Reports on standard output, as JSON or for a reader."""

import errno
import json
import sys

from crokinole.discs import Disc
from crokinole.files.text import printable
from crokinole.play.record import Record
from crokinole.play.reports import Report, game_report
from crokinole.play.scorecard import had_a_tie_break
from crokinole.play.wording import by_side, match_line, scores, verdict
from crokinole.rules.referee import Referee
from crokinole.state import State


def write(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # how Windows says that the reader has gone
            raise BrokenPipeError from error
        raise


def say(line: str) -> None:
    write(f"{printable(line)}\n")


def warn(line: str) -> None:
    print(f"crokinole: {printable(line)}", file=sys.stderr, flush=True)


def say_json(report: Report) -> None:
    write(f"{json.dumps(report, allow_nan=False)}\n")


def say_game(record: Record, referee: Referee, as_json: bool) -> None:
    if as_json:
        say_json(game_report(record, referee))
        return
    look, state = referee.look(record.start), record.state
    seats = [
        f"{seat} {it.level} ({look.sides[state.seats[seat]].name})" for seat, it in record.players.items()
    ]
    say(f"{record.preset.title}, seed {record.seed}: {', '.join(seats)}")
    for number, done in enumerate(state.rounds, 1):
        tally, points = by_side(done.tally, referee, state), by_side(done.points, referee, state)
        say(f"  {look.round_name} {number}: counted {tally}; points {points}")
    result = verdict(record.over, look) if record.over else "Unfinished"
    tie_break = "with a tie-break" if had_a_tie_break(record) else ""
    say(f"  {' · '.join(filter(None, (result, scores(referee, state), tie_break)))}")
    if record.match:
        say(f"  {match_line(record, look)}")
    if record.over and record.over.challenge:
        say(f"  Challenge: {record.over.challenge.code} · {record.over.challenge.summary}")


def whereabouts(disc: Disc, state: State, referee: Referee) -> str:
    if disc.place != "board":
        return {"hand": "in hand", "bowl": "in the bowl"}.get(disc.place, f"in the {disc.place}")
    tilted = ", not flat" if disc.pose else ""
    return f"at ({disc.x:.1f}, {disc.y:.1f}){tilted}, worth {referee.value(state, disc)}"
