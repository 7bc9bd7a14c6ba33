"""This module has `crokinole coach`, which prints the coach's advice for a position."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import asdict

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.cli.game_options import Json
from crokinole.cli.printing import say, say_json
from crokinole.errors import BadInput, PluginError
from crokinole.files.toml import error_context
from crokinole.messages import msg
from crokinole.play.reports import Report
from crokinole.steps import Shoot

if TYPE_CHECKING:
    from crokinole.players.coach import Hint
    from crokinole.players.position import Position


def coach(path: Annotated[Path, typer.Argument(metavar="SETUP.toml")], as_json: Json = False) -> None:
    """Print the coach's advice for a setup file's position, for a club player."""
    # Every command loads this module, and the window should not wait for these.
    from crokinole.exercises.setup import read_setup
    from crokinole.players.coach import find_hint
    from crokinole.players.setup_positions import club_position

    registry = PluginRegistry()
    setup = read_setup(path, registry)
    referee = referee_for(setup.preset, registry)
    with error_context(path):
        position = club_position(setup, referee, registry)
        try:
            best = find_hint(referee, position)
        except PluginError as error:
            if setup.whole:
                raise
            advice = msg(
                "this game's rules could not play on from the listed discs alone, and may need all of their "
                "own. Save a position from a game, which has them. {error}",
                error=str(error),
            )
            raise BadInput(advice) from error
    if as_json:
        say_json(_hint_json(best, position))
        return
    for number, hint in enumerate(best.ranked(), 1):
        _say_hint(number, hint, position)
    say(f"These are the chances with a club player's hand at {position.seat}.")
    if position.seat in setup.players:
        say(f"The file's skill for {position.seat} is used only at the practice table.")


def _disc_to_name(hint: "Hint", position: "Position") -> int | None:
    """Return the id of the disc to shoot, or None if any that may be shot would do."""
    assert isinstance(position.step, Shoot)
    discs = [position.state.discs[pick.disc] for pick in position.step.picks]
    are_alike = len({(disc.place, disc.radius, disc.mass) for disc in discs}) == 1
    return None if len(discs) == 1 or (are_alike and discs[0].place == "hand") else hint.flick.pick.disc


def _hint_json(hint: "Hint", position: "Position") -> Report:
    """Return the `--json` report of a hint."""
    report: Report = {
        "name": str(hint.name),
        "why": str(hint.why),
        "shot": asdict(hint.flick.shot),
        "valid": hint.valid,
        "twenty": hint.twenty if hint.counts_twenty else None,
        "win": round(hint.chances.win, 4) if hint.chances else None,
        "tie": round(hint.chances.tie, 4) if hint.chances else None,
    }
    if position.seat != "south":
        report["seat"] = position.seat
    if (disc := _disc_to_name(hint, position)) is not None:
        report["disc"] = disc
    return report


def _say_hint(number: int, hint: "Hint", position: "Position") -> None:
    """Print one of the coach's shots for a reader: its name, its reason, its numbers and its chances."""
    shot, disc = hint.flick.shot, _disc_to_name(hint, position)
    say(f"{number}. {hint.title}")
    say(f"  {hint.why}")
    say(
        f"  From {position.seat}{'' if disc is None else f' with disc {disc}'}: along {shot.along:g}°, "
        f"depth {shot.depth:g} mm, aim {shot.aim:g}°, {shot.speed:g} m/s, spin {shot.spin:g}"
    )
    chances = [f"No foul {hint.valid:.0%}"]
    if hint.purpose:
        chances.append(f"{hint.purpose.label.lower()} {hint.purpose.chance:.0%}")
    if hint.counts_twenty:
        chances.append(f"in the hole {hint.twenty:.0%}")
    if hint.chances:
        chances.append("win the round {}%, tie {}%, lose {}%".format(*hint.chances.percentages()))
    say(f"  {', '.join(chances)}")
