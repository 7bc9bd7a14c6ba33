"""This module builds the reports that `--json` prints, in English. Add to their fields, but rename none."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict

from crokinole.discs import Disc
from crokinole.motion import Contact
from crokinole.play.match import games_won, match_winner, results_of
from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.wording import choice_text
from crokinole.rules.referee import Referee
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Chosen, Roll, Rolled, Ruling, ShotOutcome

Report = dict[str, Any]


def _discs_report(discs: Iterable[Disc], state: State, referee: Referee) -> list[Report]:
    """Return a dict for each of `discs`: its id, side and place, and if in play its position and value.

    A disc's own radius and mass are there too, and a neutral one has no side.
    """
    reports = []
    for disc in discs:
        report: Report = {"id": disc.id, "side": disc.side, "place": disc.place}
        if disc.place in ("board", "hole"):
            report |= {"x": disc.x, "y": disc.y, "value": referee.value(state, disc)}
        if disc.pose:
            report["pose"] = msgspec.to_builtins(disc.pose)
        if disc.owner:
            report["owner"] = disc.owner
        if disc.radius is not None:
            report["radius"] = disc.radius
        if disc.mass != 1:
            report["mass"] = disc.mass
        if disc.neutral:
            report |= {"side": None, "neutral": True}
        reports.append(report)
    return reports


def shot_report(
    outcome: ShotOutcome, ruling: Ruling, before: State, after: State, referee: Referee
) -> Report:
    """Return the report on a shot: its numbers, its ruling, its contacts and where the discs ended."""
    motion = outcome.motion
    return {
        "seat": outcome.seat,
        "disc": outcome.disc,
        **asdict(outcome.shot),
        "aim_error": outcome.aim_error,
        "valid": ruling.valid,
        "reason": str(ruling.reason),
        "seconds": motion.seconds,
        "contacts": [_contact_report(contact) for contact in motion.contacts],
        "rest": _discs_report(motion.rest, before, referee),
        "discs": _discs_report(after.discs, after, referee),
        "broken": list(ruling.broken),
        "took": outcome.took,
        **_posts_report(before, after),
    }


def _contact_report(contact: Contact) -> Report:
    """Return a dict of when a contact was and what met, with the number of a post if that is known."""
    report: Report = {"t": contact.t, "a": contact.a, "b": contact.b}
    return report if contact.post is None else report | {"post": contact.post}


def _posts_report(before: State, after: State) -> Report:
    """Return the field that lists the extra posts after a step, or none if it began and ended without any."""
    return {"posts": [{"x": x, "y": y} for x, y in after.posts]} if before.posts or after.posts else {}


def refused_report(seat: str, disc: int, shot: Shot, reason: str) -> Report:
    """Return the report on a shot that the rules refused for `reason`."""
    return {"seat": seat, "disc": disc, **asdict(shot), "refused": True, "reason": str(reason)}


def _step_report(entry: Entry, before: State, referee: Referee) -> Report:
    """Return the report on one step of a game, which was played from the state `before`."""
    outcome = entry.outcome
    report: Report = {"label": outcome.label, "round": before.round}
    if isinstance(outcome, ShotOutcome) and entry.ruling:
        return report | shot_report(outcome, entry.ruling, before, entry.state, referee)
    if isinstance(outcome, Rolled) and isinstance(entry.asked, Roll):
        report["faces"] = [
            str(die.faces[face].name) for die, face in zip(entry.asked.dice, outcome.faces, strict=True)
        ]
    if isinstance(outcome, Chosen):
        report["choice"] = str(choice_text(outcome.choice, {}))
    discs = _discs_report(entry.state.discs, entry.state, referee)
    return report | {"discs": discs, **_posts_report(before, entry.state)}


def _seat_report(record: Record, seat: str) -> Report:
    """Return a dict on who sits at `seat`: their side and level, and a person's shooting settings.

    Those are `hand`, which sets how much a mistimed release matters, and the aiming `aids`.
    """
    player = record.players[seat]
    report: Report = {"seat": seat, "side": record.start.seats[seat], "player": player.level}
    if player.level == HUMAN:
        report |= {"hand": player.hand, "aids": player.aids}
    if bot := player.bot:
        report["bot"] = {"plugin": bot.plugin.name, "hand": bot.hand, "stand_in_from": player.stand_in_from}
    return report


def game_report(record: Record, referee: Referee) -> Report:
    """Return the report on a whole game: its seats, steps, rounds and result, and its variants' fields."""
    report = {
        "game": record.preset.game,
        "seed": None if record.is_distant else record.seed,
        "board": msgspec.to_builtins(record.preset.board, enc_hook=str),
        "seats": [_seat_report(record, seat) for seat in record.players],
        "steps": [
            _step_report(entry, record.before(index), referee) for index, entry in enumerate(record.entries)
        ],
        "rounds": [{"tally": list(done.tally), "points": list(done.points)} for done in record.state.rounds],
        "score": list(record.state.score),
        "finished": record.over is not None,
        "winner": record.over.winner if record.over else None,
    }
    if record.resigned:
        report["resigned"] = record.resigned
    if match := record.match:
        results = results_of(record)
        report["match"] = {
            "best_of": match.best_of,
            "game": len(match.earlier) + 1,
            "wins": list(games_won(results)),
            "winner": match_winner(results, match.best_of),
        }
    # A plugin may replace "board", which the API lets it use, but no other field of the engine's.
    plugin_fields = referee.report_fields(record.state)
    return report | {
        key: value for key, value in plugin_fields.items() if key == "board" or key not in report
    }
