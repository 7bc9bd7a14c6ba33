"""The reports that `--json` prints. Their fields are fixed: add to them, and rename none."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict

from crokinole.discs import Disc
from crokinole.play.match import match_winner, results_of, wins
from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.wording import choice_words
from crokinole.rules.referee import Referee
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Chosen, Roll, Rolled, Ruling, ShotOutcome

Report = dict[str, Any]


def discs_report(discs: Iterable[Disc], state: State, referee: Referee) -> list[Report]:
    reports = []
    for disc in discs:
        report: Report = {"id": disc.id, "side": disc.side, "place": disc.place}
        if disc.place in ("board", "hole"):
            report |= {"x": disc.x, "y": disc.y, "value": referee.value(state, disc)}
        if disc.pose:
            report["pose"] = msgspec.to_builtins(disc.pose)
        if disc.owner:
            report["owner"] = disc.owner
        reports.append(report)
    return reports


def shot_report(
    outcome: ShotOutcome, ruling: Ruling, before: State, after: State, referee: Referee
) -> Report:
    motion = outcome.motion
    return {
        "seat": outcome.seat,
        "disc": outcome.disc,
        **asdict(outcome.shot),
        "aim_error": outcome.aim_error,
        "valid": ruling.valid,
        "reason": ruling.reason,
        "seconds": motion.seconds,
        "contacts": [{"t": contact.t, "a": contact.a, "b": contact.b} for contact in motion.contacts],
        "rest": discs_report(motion.rest, before, referee),
        "discs": discs_report(after.discs, after, referee),
        "broken": list(ruling.broken),
        "took": outcome.took,
    }


def refused_report(seat: str, disc: int, shot: Shot, reason: str) -> Report:
    return {"seat": seat, "disc": disc, **asdict(shot), "refused": True, "reason": reason}


def step_report(entry: Entry, before: State, referee: Referee) -> Report:
    outcome = entry.outcome
    report: Report = {"label": outcome.label, "round": before.round}
    if isinstance(outcome, ShotOutcome) and entry.ruling:
        return report | shot_report(outcome, entry.ruling, before, entry.state, referee)
    if isinstance(outcome, Rolled) and isinstance(entry.asked, Roll):
        report["faces"] = [
            die.faces[at].name for die, at in zip(entry.asked.dice, outcome.faces, strict=True)
        ]
    if isinstance(outcome, Chosen):
        report["choice"] = choice_words(outcome.choice, {})
    return report | {"discs": discs_report(entry.state.discs, entry.state, referee)}


def game_report(record: Record, referee: Referee) -> Report:
    report = {
        "game": record.preset.game,
        "seed": record.seed,
        "board": msgspec.to_builtins(record.preset.board),
        "seats": [
            {"seat": seat, "side": record.start.seats[seat], "player": player.level}
            | ({"hand": player.hand, "aids": player.aids} if player.level == HUMAN else {})
            for seat, player in record.players.items()
        ],
        "steps": [step_report(entry, record.before(at), referee) for at, entry in enumerate(record.entries)],
        "rounds": [{"tally": list(done.tally), "points": list(done.points)} for done in record.state.rounds],
        "score": list(record.state.score),
        "finished": record.over is not None,
        "winner": record.over.winner if record.over else None,
    }
    if match := record.match:
        results = results_of(record)
        report["match"] = {
            "best_of": match.best_of,
            "game": len(match.earlier) + 1,
            "wins": list(wins(results)),
            "winner": match_winner(results, match.best_of),
        }
    # A plugin that reported a "board" before the engine did still does.
    own = referee.report_fields(record.state)
    return report | {key: value for key, value in own.items() if key == "board" or key not in report}
