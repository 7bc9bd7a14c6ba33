"""This module has `crokinole join`, which joins a friend's game by its code, or goes on with one."""

from contextlib import closing
from typing import Annotated

import typer

from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.friend_options import (
    Names,
    Relays,
    Unattended,
    launching_with_friends,
    relays_from_flags,
    with_names,
)
from crokinole.cli.game_options import parse_player
from crokinole.cli.printing import warn
from crokinole.errors import BadInput
from crokinole.files.toml import error_context
from crokinole.play.record import Player
from crokinole.shots import SEATS


def join(
    words: Annotated[list[str], typer.Argument(metavar="CODE", help="The code, or the whole invitation.")],
    levels: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="LEVEL", help="Seat a computer or a bot. For several seats, use commas."
        ),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat, and watch.")] = False,
    names: Names = None,
    relay_flags: Relays = None,
    as_json: Unattended = False,
) -> None:
    """Join a friend's game by its code, or go on with one."""
    from crokinole.distance.invitations import read_invitation

    invitation, relays = read_invitation(" ".join(words)), relays_from_flags(relay_flags)
    if watch and (levels is not None or names):
        raise BadInput(f"--watch takes no seat, so it does not go with {'--name' if names else '--as'}.")
    registry = PluginRegistry()
    players = _players_from_flags(levels, names, registry)
    if watch or players:
        _compare_with_earlier_visit(invitation.code, players or [])
    if as_json:
        from crokinole.cli.unattended import join_unattended

        join_unattended(registry, invitation, relays, watch, players)
        return
    with launching_with_friends():
        from crokinole.app.launch import open_join

        open_join(registry, invitation, relays, watch, players)


def _players_from_flags(levels: str | None, names: Names, registry: PluginRegistry) -> list[Player] | None:
    """Return the players that `--as` and `--name` ask seats for, or None if neither was given."""
    if levels is not None:
        with error_context("--as"):
            players = [parse_player(word, registry) for word in levels.split(",")]
    elif names:
        players = [Player()] * len(names)
    else:
        return None
    if len(players) >= len(SEATS):
        raise BadInput(f"{'--as' if levels else '--name'}: a guest can take at most {len(SEATS) - 1} seats")
    return with_names(players, names)


def _compare_with_earlier_visit(code: str, players: list[Player]) -> None:
    """Warn if this home has joined the meeting before with other `players`, who keep their seats.

    A home that has only waited to watch has nothing to keep, so it starts afresh if it asks to play.
    """
    from crokinole.distance.meeting_files import has_meeting
    from crokinole.distance.saved_meeting import MeetingFile

    if not has_meeting(code):
        return
    with closing(MeetingFile(code)) as file:
        saved = file.read()
        if players and not (saved.players or saved.log):
            file.close(delete=True)
        elif [player.level for player in saved.players] != [player.level for player in players]:
            seats = ",".join(player.level for player in saved.players)
            warn(f"You are in this game already, and go on {f'as {seats}' if seats else 'watching'}.")
