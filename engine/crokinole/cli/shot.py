"""`crokinole shot`: try shots from a position."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.cli.game_options import Json
from crokinole.cli.printing import say, say_json, whereabouts
from crokinole.play.reports import Report, refused_report, shot_report
from crokinole.rules.referee import Referee
from crokinole.steps import ShotOutcome

if TYPE_CHECKING:
    from crokinole.exercises.attempts import Tried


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
        say_json({"shots": [_report(tried, referee) for tried in results]})
        return
    if not setup.attempts:
        say(f"{path} has no [[shots]] to try.")
    for number, tried in enumerate(results):
        _tell(number, tried, referee)


def _report(tried: "Tried", referee: Referee) -> Report:
    entry = tried.entry
    if entry and entry.ruling and isinstance(entry.outcome, ShotOutcome):
        return shot_report(entry.outcome, entry.ruling, tried.before, entry.state, referee)
    return refused_report(tried.attempt.seat, tried.before.discs[-1].id, tried.attempt.shot, tried.refusal)


def _tell(number: int, tried: "Tried", referee: Referee) -> None:
    entry, it = tried.entry, tried.attempt.shot
    say(
        f"Shot {number} from {tried.attempt.seat}: along {it.along:g}°, depth {it.depth:g} mm, "
        f"aim {it.aim:g}°, {it.speed:g} m/s, spin {it.spin:g}"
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
    for lay, disc in zip(motion.rest, entry.state.discs, strict=True):
        stopped, ends = whereabouts(lay, tried.before, referee), whereabouts(disc, entry.state, referee)
        if lay.id in motion.left_at and lay.place != "gutter":
            stopped = "dead, back off the rail"
        then = f"; then {ends}" if ends != stopped else ""
        say(f"  Disc {disc.id} ({look.sides[disc.side].name}): {stopped}{then}")
