"""This module has `crokinole host`, which invites friends who live elsewhere to a game."""

from typing import Annotated

import typer

from crokinole.cli.friend_options import (
    Names,
    Relays,
    Unattended,
    has_person,
    launching_with_friends,
    relays_from_flags,
    relays_from_settings,
    with_names,
)
from crokinole.cli.game_options import (
    FRIEND,
    BestOf,
    Playable,
    Seed,
    Set,
    With,
    game_from_flags,
    with_seat_names,
)
from crokinole.cli.sources import registry_for
from crokinole.errors import BadInput
from crokinole.files.toml import error_context
from crokinole.play.match import start_match
from crokinole.play.record import HUMAN, Player
from crokinole.players.levels import LEVELS

SeatsWithFriends = Annotated[
    str | None,
    typer.Option(
        metavar="LIST",
        help=f"Who plays, from south, with commas: {', '.join((HUMAN, FRIEND, *LEVELS))}, a style or a bot.",
    ),
]


def host(
    variant: Playable,
    modifiers: With = None,
    settings: Set = None,
    seed: Seed = None,
    seats: SeatsWithFriends = None,
    best_of: BestOf = 1,
    names: Names = None,
    relay_flags: Relays = None,
    no_watchers: Annotated[
        bool, typer.Option("--no-watchers", help="With --json, let nobody watch.")
    ] = False,
    as_json: Unattended = False,
) -> None:
    """Invite friends who live elsewhere to a game, with a code."""
    relays = relays_from_flags(relay_flags) or relays_from_settings()
    with registry_for(variant, modifiers) as (registry, variant, modifiers):
        preset, players = game_from_flags(
            registry, variant, modifiers, settings, seats, HUMAN, with_friends=True
        )
        _check_seats(players, as_json)
        players = with_names(with_seat_names(players), names)
        with error_context("--best-of"):
            start_match(preset, registry, players, 0, best_of)
        if as_json:
            from crokinole.cli.unattended import host_unattended

            host_unattended(registry, preset, players, best_of, seed, relays, not no_watchers)
            return
        with launching_with_friends():
            from crokinole.app.launch import open_host

            open_host(registry, preset, players, best_of, seed, relays)


def _check_seats(players: list[Player], as_json: bool) -> None:
    """Raise BadInput unless there is a seat at each end, and a window for any person at this one."""
    with error_context("--seats"):
        if not any(player.elsewhere for player in players):
            raise BadInput(f"no seat is left for a friend. Write one in, as in `--seats {HUMAN},{FRIEND}`")
        if all(player.elsewhere for player in players):
            raise BadInput(f"the host takes a seat too, as in `--seats {HUMAN},{FRIEND}`")
    if as_json and has_person(players):
        raise BadInput(
            "--json opens no window, so only computers can play at this end. "
            f"Seat one, as in `--seats club,{FRIEND}`, or leave --json out."
        )
