"""This module keeps club nights on disk, each in a file of its own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset_migration import migrate_stored_preset
from crokinole.errors import BadInput
from crokinole.files.codec import decode_json, encode_json
from crokinole.files.folders import games_folder, home, locked_for_writing
from crokinole.files.formats import Document, Format
from crokinole.files.json_file import JsonFile
from crokinole.files.toml import error_context
from crokinole.messages import msg
from crokinole.nights.ledger import Ledger
from crokinole.nights.log import Night
from crokinole.nights.programme import MIN_ENTRANTS
from crokinole.play.record import Player
from crokinole.storage.past import SUFFIX, stamp
from crokinole.storage.people import People
from crokinole.storage.people_file import Directory, Mention


def _to_format_2(night: Document) -> None:
    """Upgrade a club night's file from format 1 in place, by migrating its rules preset.

    Format 2 also added people's ids and messages, which a night may lack.
    """
    with suppress(KeyError, TypeError):  # a damaged file is reported when it is decoded
        migrate_stored_preset(night["programme"]["preset"])


def _to_format_3(night: Document) -> None:
    """Upgrade a club night's file from format 2 in place, by making a log of its table of results."""
    from crokinole.nights.migration import OldNight, with_a_log

    old = decode_json(encode_json(night), OldNight)
    logged = with_a_log(old, lambda key: game_file(old.id, key).exists())
    night.clear()
    night.update(msgspec.structs.asdict(logged))


FORMAT: Final = Format("club night", (_to_format_2, _to_format_3))


def night_file(night_id: str) -> Path:
    """Return the path at which the club night with this id is saved."""
    return home() / "nights" / f"{night_id}.json"


def game_file(night_id: str, name: str) -> Path:
    """Return the path at which a club night's game with this name is saved, if it is played on screen."""
    return games_folder() / f"night-{night_id}-{name}{SUFFIX}"


def change_night(night: Night, change: Callable[[Night], Night]) -> Night:
    """Apply the function `change` to the club night as its file now has it, and save and return that.

    The file is read again because another running copy of the game may have added to it.
    """
    file = JsonFile(f"nights/{night.id}.json", FORMAT, night, always=True, compact=True)
    return file.update(lambda stored: change(_checked(stored, night_file(night.id))))


def read_night(path: Path) -> Night:
    """Return the club night that is saved at `path`. Raise BadInput if it cannot be opened."""
    return _checked(FORMAT.read(path, Night), path)


def _checked(night: Night, path: Path) -> Night:
    """Return a night that was read from `path`. Raise BadInput if its log makes no sense."""
    with error_context(path):
        try:
            if len(Ledger(night).entrants) < MIN_ENTRANTS:
                raise ValueError("it has too few players")
        except ValueError as error:
            raise BadInput(msg("it is damaged ({reason})", reason=error)) from error
    return night


def saved_nights() -> tuple[list[Night], list[str]]:
    """Return the saved club nights, the last started first, and an error for each unreadable one."""
    nights, faults = dict[str, Night](), []
    # Of two nights that began in the same second, the one that was written last comes first.
    for path in _newest_first(home() / "nights"):
        try:
            night = read_night(path)
        except BadInput as error:
            faults.append(str(error))
            continue
        if night.id not in nights or path == night_file(night.id):  # a copy under another name counts once
            nights[night.id] = night
    return sorted(nights.values(), key=lambda night: night.started, reverse=True), faults


def _newest_first(folder: Path) -> list[Path]:
    """Return the JSON files in a folder, the last written first."""
    return sorted(folder.glob("[!.]*.json"), key=lambda path: stamp(path) or (0,), reverse=True)


def _deleted_folder() -> Path:
    """Return the folder that deleted nights are moved to."""
    return home() / "nights" / "deleted"


def delete_night(night_id: str) -> None:
    """Move every file of the night with this id into the folder of deleted nights, or raise BadInput."""
    folder = night_file(night_id).parent
    with locked_for_writing(folder):
        for path in _newest_first(folder):
            with suppress(BadInput):
                if FORMAT.read(path, Night).id == night_id:
                    _deleted_folder().mkdir(exist_ok=True)
                    path.replace(_deleted_folder() / path.name).touch()


def last_deleted_night() -> tuple[Path, Night] | None:
    """Return the file and the content of the night that was deleted last, or None if there is none."""
    for path in _newest_first(_deleted_folder()):
        with suppress(BadInput):
            if not night_file((night := read_night(path)).id).exists():
                return path, night
    return None


def restore_night(path: Path, night_id: str) -> None:
    """Move a deleted night's file back among the saved nights. Raise BadInput if that fails."""
    with locked_for_writing(night_file(night_id).parent):
        if not night_file(night_id).exists():
            path.replace(night_file(night_id))


def with_present_names(nights: Sequence[Night], directory: Directory) -> list[Night]:
    """Return the club nights with each named player's id and name brought up to date, for showing."""
    mentions = [
        Mention(player.person, player.name, night.started)
        for night in nights
        for player in night.players
        if player.is_named_person
    ]
    identities = iter(directory.identify_all(mentions))

    def identified(player: Player) -> Player:
        return replace(player, **next(identities)._asdict()) if player.is_named_person else player

    return [night.with_players([*map(identified, night.players)]) for night in nights]


def with_ids(night: Night, people: People) -> Night:
    """Return the night with an id for each of its people, after adding any who are new to people.json.

    They keep the names that they were entered by.
    """
    shown = with_present_names([night], people.directory)[0]
    # A name that has been undone or mended stays in the log, and must not bring back a removed person.
    in_force = [player for entrant in Ledger(shown).entrants for player in entrant.players]
    ids = {player: known.person for player, known in zip(in_force, people.register(in_force), strict=True)}
    pairs = zip(night.players, shown.players, strict=True)
    return night.with_players(
        [replace(stored, person=ids.get(player, player.person)) for stored, player in pairs]
    )
