"""This module ties a club file to its night: it finds or starts that night, and follows the file's edits."""

import os
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.club.club_file import ClubFile
from crokinole.club.seeding import order_of_dealing
from crokinole.dates import date_text
from crokinole.errors import BadInput
from crokinole.files.text import folded, printable
from crokinole.files.toml import error_context
from crokinole.messages import join_text, msg
from crokinole.nights.evening import Evening
from crokinole.nights.log import FileRead, Joined, Moved, Night, Played
from crokinole.nights.organiser import Organiser, blank_night
from crokinole.nights.programme import MIN_ENTRANTS, Entrant, Programme
from crokinole.nights.seating import seated_again
from crokinole.play.record import now
from crokinole.storage.nights import saved_nights, with_present_names
from crokinole.storage.people import People
from crokinole.storage.people_file import Directory

_LONG_AGO: Final = timedelta(hours=12)
_FIELD_OF_KEY: Final = {"variant": "preset", "final_variant": "final_preset"}
_FREE_KEYS: Final = ("title", "league", "best_nights", "played_on", "tables")  # no pairing goes by them
_TIE_KEYS: Final = ("best_of", "third_place", "final_variant")


def last_night_of(file: ClubFile) -> Night | None:
    """Return the last night that was started from a club file's path, or else from that file elsewhere."""
    nights = [night for night in saved_nights()[0] if not night.programme.event]
    night = next((night for night in nights if night.file == _path_text(file.path)), None)
    return night or next((night for night in nights if _was_made_from(night, file)), None)


def saved_night_of(file: ClubFile, directory: Directory) -> Night | None:
    """Return the night that a club file goes on with, or None if it should start one.

    That is its last night. But until somebody has played, an edit that it cannot follow starts another.
    """
    if (night := last_night_of(file)) is None:
        return None
    evening = Evening(night)
    if set(evening.sources.values()) <= {"computer"}:
        numbers = entrant_numbers(file, evening, directory)
        fixed = [key for key in _changed_keys(file, evening) if not _can_change(key, evening)]
        levels_differ = any(
            _levels(entrant) != _levels(evening.entrants[number])
            for entrant, number in zip(file.entrants, numbers, strict=True)
            if number is not None
        )
        if fixed or levels_differ or _dropped_names(evening, numbers):
            return None
    return night


def _path_text(path: Path) -> str:
    """Return the text by which a night remembers the path of its club file."""
    return printable(os.path.normcase(path.resolve()))


def _was_made_from(night: Night, file: ClubFile) -> bool:
    """Return whether a night whose own file is unknown or gone began as this one says."""
    if night.file and Path(night.file).exists():
        return False
    began, planned = night.programme, file.programme
    same_plan = all(getattr(began, key) == getattr(planned, key) for key in ("pools", "playoff", "best_of"))
    if not (
        same_plan and _same_rules(began.preset, planned.preset) and file.keys["seed"] in (None, began.seed)
    ):
        return False
    # A file with no title goes by its name, and may have been renamed in the middle of its night.
    was_renamed = bool(night.file) and not file.keys["title"] and not was_played_long_ago(night)
    if began.title != planned.title and not (was_renamed and Evening(night).winner is None):
        return False
    starters = Evening(replace(night, head=0)).entrants
    return {*map(_names, starters)} <= {*map(_names, file.entrants)}


def _same_rules(one: Preset | None, other: Preset | None) -> bool:
    """Return whether two presets give the same game. Their titles and summaries may have been reworded."""
    return one == (replace(other, title=one.title, summary=one.summary) if one and other else other)


def _names(entrant: Entrant) -> frozenset[str]:
    """Return an entrant's names in the form for comparing."""
    return frozenset(folded(player.name) for player in entrant.players)


def _levels(entrant: Entrant) -> list[str]:
    """Return the levels of an entrant's players, sorted."""
    return sorted(player.level for player in entrant.players)


def start_from(file: ClubFile, people: People) -> Night:
    """Return a night that starts now as the club file says, with its first draw made. It is not saved yet."""
    programme, everyone = file.programme, range(len(file.entrants))
    # A round robin is drawn with those who have left, since the results of their games may be still to come.
    absent = (
        file.left if programme.pairing == "swiss" and len(everyone) - len(file.left) >= MIN_ENTRANTS else ()
    )
    order = [number for number in order_of_dealing(programme, file.entrants, people) if number not in absent]
    organiser = Organiser(blank_night(programme, _path_text(file.path)))
    organiser.open(file.entrants, order)
    for number in sorted(file.left):
        organiser.leave(number)
    if file.left:
        organiser.record(Moved(seated_again(organiser.evening, 1)))
    organiser.record(FileRead(file.keys, tuple(everyone), tuple(sorted(file.left))))
    return organiser.finish()


def linked_to(night: Night, file: ClubFile) -> Night:
    """Return the night with a note that it belongs to the club file at this path."""
    return replace(night, file=_path_text(file.path))


def entrant_numbers(file: ClubFile, evening: Evening, directory: Directory) -> list[int | None]:
    """Return the number in the night of each of a club file's entrants, or None for one who is new.

    Somebody who has been renamed is found by either name.
    """
    shown = Evening(with_present_names([evening.night], directory)[0]).entrants
    as_entered = {_names(entrant): number for number, entrant in enumerate(evening.entrants)}
    as_shown = {_names(entrant): number for number, entrant in enumerate(shown)}
    listed = [_names(entrant) for entrant in file.entrants]
    has_new_names = any(names in as_shown and names not in as_entered for names in listed)
    numbers = as_entered | as_shown if has_new_names else as_entered
    # A name that was mended in the window may still be in the file as it first was.
    joins = [
        event for action in evening.night.in_force() for event in action.events if isinstance(event, Joined)
    ]
    claimed = {numbers.get(names) for names in listed}
    as_joined = {
        _names(joined.entrant): number for number, joined in enumerate(joins) if number not in claimed
    }
    found = [numbers.get(names, as_joined.get(names)) for names in listed]
    return [None if number in found[:index] else number for index, number in enumerate(found)]


def _dropped_names(evening: Evening, numbers: Sequence[int | None]) -> list[int]:
    """Return the entrants who are here, and whose names have been taken out of the club file."""
    listed = evening.file_read.listed if evening.file_read else ()
    return [entrant for entrant in listed if entrant not in numbers and entrant not in evening.left]


def _changed_keys(file: ClubFile, evening: Evening) -> list[str]:
    """Return the club file's keys that were edited since it was last read, and differ from the night's."""
    changed = []
    for key, value in file.keys.items():
        field = _FIELD_OF_KEY.get(key, key)
        ours, theirs = getattr(evening.programme, field), getattr(file.programme, field)
        if key in _FIELD_OF_KEY:  # a preset's own file may have been edited
            is_changed = not _same_rules(ours, theirs)
        elif evening.file_read and key in evening.file_read.keys:
            is_changed = ours != theirs and value != evening.file_read.keys[key]
        else:
            is_changed = ours != theirs and key in file.given
        if is_changed and (key, value) != ("seed", None):
            changed.append(key)
    return changed


def _can_change(key: str, evening: Evening) -> bool:
    """Return whether the programme's `key` can still change, because no draw so far has gone by it."""
    if key in _FREE_KEYS:
        return True
    if key == "games":
        return evening.programme.pairing == "swiss" and evening.stage == "pool"
    if key in ("regroup", "tie_breaks"):
        return evening.stage == "pool"
    if key == "playoff":
        return evening.stage != "playoff"
    return key in _TIE_KEYS and not evening.playoff_has_begun


def was_played_long_ago(night: Night) -> bool:
    """Return whether a night's last game was so long ago that its file may now be for the next night."""
    with_games = [
        action for action in night.in_force() if any(isinstance(event, Played) for event in action.events)
    ]
    return bool(with_games) and now() - with_games[-1].when > _LONG_AGO


class FileEdits:
    """A `FileEdits` makes a night follow what has been edited in its club file since that was last read.

    What was changed in the window stays as it is. `notes` has a sentence for each edit, followed or not.
    """

    def __init__(self, file: ClubFile, directory: Directory) -> None:
        self._file, self._directory = file, directory
        self.notes: list[str] = []
        self.leavers: list[int] = []

    def apply(self, organiser: Organiser) -> None:
        """Make all the edits. Raise BadInput, which names the file, if the night cannot follow one."""
        self.apply_all_but_leaving(organiser)
        for entrant in self.leavers:
            organiser.leave(entrant)

    def apply_all_but_leaving(self, organiser: Organiser) -> None:
        """Amend the programme and let in those who come, and list in `leavers` those who are to leave."""
        file, evening = self._file, organiser.evening
        self.notes, self.leavers = [], []
        is_history = evening.winner is not None and was_played_long_ago(evening.night)
        numbers, changed = entrant_numbers(file, evening, self._directory), _changed_keys(file, evening)
        if not is_history:
            self._amend(organiser, changed)
            with error_context(file.path):
                self._follow_players(organiser, numbers)
            return
        # It can still be put into a league, but a new season's name must not take it out of the old one.
        followed = [
            key
            for key in changed
            if key == "best_nights" or (key == "league" and not evening.programme.league)
        ]
        self._amend(organiser, followed)
        if None in numbers or _dropped_names(evening, numbers) or followed != changed:
            date = date_text(evening.night.started)
            self.notes.append(
                msg("The night of {date} is over, so it does not follow the changes in the file.", date=date)
            )

    def _amend(self, organiser: Organiser, keys: list[str]) -> None:
        """Give the night the file's value of each of these keys that can still change."""
        programme: Programme = organiser.evening.programme
        for key in keys:
            if _can_change(key, organiser.evening):
                field = _FIELD_OF_KEY.get(key, key)
                programme = replace(programme, **{field: getattr(self._file.programme, field)})
                self.notes.append(msg("The night follows the file's new {key}.", key=key))
            else:
                self.notes.append(msg("The night is under way, so it keeps the {key} that it had.", key=key))
        organiser.amend(programme)

    def _follow_players(self, organiser: Organiser, numbers: list[int | None]) -> None:
        """Let added names join, note who has `left = true` anew, and bring back any who no longer has it."""
        file, evening = self._file, organiser.evening
        dropped = _dropped_names(evening, numbers)
        played = {side for game in evening.schedule if game.key in evening.results for side in game.sides}
        if missed := [
            entrant for entrant in dropped if entrant in played or evening.entrants[entrant].is_computer
        ]:
            raise BadInput(
                msg(
                    "{name} is in this night, but no longer in the file. Put the name back, with left = true "
                    "if they have gone home. To mend a spelling, choose Wrong name under Who is here.",
                    name=evening.name(missed[0]),
                )
            )
        newcomers = [
            entrant for entrant, number in zip(file.entrants, numbers, strict=True) if number is None
        ]
        new_numbers = iter(range(len(evening.entrants), len(evening.entrants) + len(newcomers)))
        listed = [next(new_numbers) if number is None else number for number in numbers]
        for entrant in newcomers:
            self.notes.append(msg("{name} joins.", name=entrant.name))
        with error_context(join_text(", ", [entrant.name for entrant in newcomers])):
            organiser.join(newcomers)
        left, had_left = {listed[index] for index in file.left}, set[int]()
        if evening.file_read:
            had_left = set(evening.file_read.left)
        for number in sorted(had_left.intersection(listed, evening.left) - left):
            organiser.come_back(number)
            self.notes.append(msg("{name} is back.", name=evening.name(number)))
        self.leavers = sorted({*dropped, *(left - had_left)} - set(evening.left))
        self.notes += [msg("{name} leaves.", name=evening.name(number)) for number in self.leavers]
        # A name that was taken out of the file has left too, and so comes back if it is put in again.
        gone = {*left, *dropped, *(had_left - set(listed))}
        read = FileRead(file.keys, tuple(sorted(listed)), tuple(sorted(gone)))
        if read != evening.file_read:
            organiser.record(read)
