"""This module opens a meeting: as its host, as a guest, or again from its file. Each of these connects."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.distance.bulletins import Door
from crokinole.distance.equipment import Equipment
from crokinole.distance.items import MAX_PLAN_BYTES, Plan, check_plan, for_friends, pack
from crokinole.distance.keys import Keys, new_key
from crokinole.distance.meeting import Meeting
from crokinole.distance.meeting_files import forget_old_meetings, has_meeting
from crokinole.distance.relays import with_own_logins, without_logins
from crokinole.distance.saved_meeting import MeetingFile, SavedMeeting
from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.play.match import start_match
from crokinole.play.record import Player
from crokinole.storage.player_checks import check_player
from crokinole.storage.settings import load_settings


def host_meeting(
    keys: Keys,
    equipment: Equipment,
    relays: Sequence[str],
    preset: Preset,
    players: Sequence[Player],
    best_of: int = 1,
    seed: int | None = None,
    allows_watchers: bool = False,
) -> Meeting:
    """Invite friends to a game, or raise BadInput. A player who is `elsewhere` is an open seat.

    A `seed` takes the place of this home's secret luck. It is never sent either.
    """
    record = start_match(preset, equipment.registry(), players, 0, best_of).record
    open_seats = tuple(seat for seat, player in record.players.items() if player.elsewhere)
    own = tuple(player for player in record.players.values() if not player.elsewhere)
    if not (own and open_seats):
        raise BadInput(msg("A game with friends elsewhere needs a seat for a friend, and a seat here."))
    planned = {
        seat: Player(colour=player.colour) if player.elsewhere else for_friends(player)
        for seat, player in record.players.items()
    }
    plan, log_key = check_plan(Plan(record.preset, planned, best_of, open_seats)), new_key()
    door = Door(pack(plan, MAX_PLAN_BYTES), log_key=log_key if allows_watchers else None)
    saved = SavedMeeting(
        keys=keys, relays=tuple(relays), players=own, luck=new_key(), seed=seed, door=door, log_key=log_key
    )
    forget_old_meetings()
    return _open(keys.code, saved, equipment, relays)


def join_meeting(
    keys: Keys, equipment: Equipment, relays: Sequence[str], players: Sequence[Player]
) -> Meeting:
    """Ask the host for a seat for each player, or with none to watch. May raise BadInput.

    A meeting that this home has already is resumed.
    """
    for player in players:
        check_player(for_friends(player))
    own = tuple(replace(player, elsewhere=False) for player in players)
    forget_old_meetings()
    return _open(
        keys.code,
        SavedMeeting(keys=keys, relays=tuple(relays), players=own, luck=new_key()),
        equipment,
        relays,
    )


def resume_meeting(code: str, equipment: Equipment, relays: Sequence[str] | None = None) -> Meeting:
    """Go on with a meeting of this home's, through its own relays or else these. May raise BadInput."""
    return _open(code, None, equipment, relays)


def _open(code: str, new: SavedMeeting | None, equipment: Equipment, relays: Sequence[str] | None) -> Meeting:
    """Lock the meeting's file, note another visit in it, and connect. `new` stands in for no file.

    A relay's password is the one in `relays`, or else in the settings as they now are, or else the saved one.
    """
    file = MeetingFile(code)
    try:
        saved = new if new and not has_meeting(code) else file.read()
        known = (*saved.relays, *load_settings()[0].relays)
        saved.relays = with_own_logins(relays or without_logins(saved.relays), known)
        # The clock keeps a visit's number rising even if an older copy of the file has been put back.
        saved.visit = max(saved.visit + 1, int(time.time()))
        return Meeting(saved, file, equipment)
    except BaseException:
        file.close()
        raise
