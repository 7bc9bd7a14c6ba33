"""This module has `crokinole shot`, which tries shots from a position."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.cli.game_options import Json
from crokinole.cli.printing import describe_place, say, say_json
from crokinole.play.reports import Report, refused_report, shot_report
from crokinole.rules.referee import Referee
from crokinole.steps import ShotOutcome

if TYPE_CHECKING:
    from crokinole.exercises.attempts import AttemptResult


def shot(path: Annotated[Path, typer.Argument(metavar="SETUP.toml")], as_json: Json = False) -> None:
    """Try each of a setup file's shots from its position."""
    # Every command loads this module, and the window should not wait for these.
    from crokinole.exercises.attempts import try_shot
    from crokinole.exercises.setup import read_setup

    registry = PluginRegistry()
    setup = read_setup(path, registry)
    referee = referee_for(setup.preset, registry)
    results = (try_shot(setup, referee, number) for number in range(len(setup.attempts)))
    if as_json:
        say_json({"shots": [_shot_json(tried, referee) for tried in results]})
        return
    if not setup.attempts:
        say(f"{path} has no [[shots]] to try.")
    for number, tried in enumerate(results):
        _say_shot(number, tried, referee)


def _shot_json(tried: "AttemptResult", referee: Referee) -> Report:
    """Return the `--json` report of one tried shot, whether it was taken or refused."""
    entry = tried.entry
    if entry and entry.ruling and isinstance(entry.outcome, ShotOutcome):
        return shot_report(entry.outcome, entry.ruling, tried.before, entry.state, referee)
    disc = tried.before.discs[-1].id if tried.attempt.disc is None else tried.attempt.disc
    return refused_report(tried.attempt.seat, disc, tried.attempt.shot, tried.refusal)


def _say_shot(number: int, tried: "AttemptResult", referee: Referee) -> None:
    """Print one tried shot for a reader: its ruling, its contacts, and where each disc ended."""
    entry, given = tried.entry, tried.attempt.shot
    say(
        f"Shot {number} from {tried.attempt.seat}: along {given.along:g}°, depth {given.depth:g} mm, "
        f"aim {given.aim:g}°, {given.speed:g} m/s, spin {given.spin:g}"
    )
    if not (entry and entry.ruling and isinstance(entry.outcome, ShotOutcome)):
        say(f"  Refused. {tried.refusal}")
        return
    motion, look = entry.outcome.motion, referee.look(tried.before)
    if entry.outcome.aim_error:
        say(f"  The aim was off by {entry.outcome.aim_error:+.2f}°.")
    call = "Valid" if entry.ruling.valid else "Foul"
    say(f"  {call}. {entry.ruling.reason} At rest in {motion.seconds:.2f} s.")
    for contact in motion.contacts:
        other = {"post": "a post", "rail": "the rail"}.get(str(contact.b), f"disc {contact.b}")
        say(f"  {contact.t:.3f} s: disc {contact.a} hits {other}")
    is_whole = tried.attempt.disc is not None
    for was, at_rest, disc in zip(tried.before.discs, motion.rest, entry.state.discs, strict=True):
        if is_whole and was.place == at_rest.place == disc.place and was.place in ("hand", "gutter"):
            continue
        stopped, ends = (
            describe_place(at_rest, tried.before, referee),
            describe_place(disc, entry.state, referee),
        )
        if at_rest.id in motion.left_at and at_rest.place != "gutter":
            stopped = "dead, back off the rail"
        then = f"; then {ends}" if ends != stopped else ""
        say(f"  Disc {disc.id} ({look.livery(disc.side).name}): {stopped}{then}")
