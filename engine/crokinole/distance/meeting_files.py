"""This module finds the meetings that a home has saved, and lists them without connecting to anything."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Final, Literal

import msgspec

from crokinole.errors import BadInput
from crokinole.files.folders import meetings_folder
from crokinole.files.formats import Format
from crokinole.messages import Text

FORMAT: Final = Format("file", max_bytes=100_000_000)
_DAY: Final = 24 * 60 * 60
_FORGOTTEN_AFTER: Final = 30 * _DAY  # for a meeting that is done with. Its games' records stay

Status = Literal["inviting", "asking", "your-turn", "their-turn", "watching", "over", "stopped"]
# What a home has done that has reached no relay. Of several things, the first in this list is told.
Unsent = Literal["resignation", "move", "request", "answer", "invitation", ""]


class Summary(msgspec.Struct, frozen=True):
    """A `Summary` is how a meeting stood when it was last open."""

    code: str
    relays: tuple[str, ...]  # with no passwords
    title: Text  # of its rules, or "" if the host has not been heard from
    names: tuple[Text, ...]  # of the players in other homes
    status: Status
    whose_turn: Text  # a player's name, or ""
    unseen: int  # steps that have arrived, and that the table has yet to show
    moved: datetime  # when its log last grew
    is_done_with: (
        bool  # it was left or gave no seat, or seen to stop, or it is over and every home has seen the end
    )
    changes: Text = ""  # a line on any house rules and other board
    unsent: Unsent = ""


class _Listed(msgspec.Struct):
    """A `_Listed` is a meeting's file, read only for its summary."""

    summary: Summary


def meeting_path(code: str) -> Path:
    """Return the file of the meeting with this code, whether or not there is one."""
    return meetings_folder() / f"{code}.json"


def has_meeting(code: str) -> bool:
    """Return whether this home has hosted or joined the meeting with this code."""
    return meeting_path(code).exists()


def saved_summary(code: str) -> Summary:
    """Return how the meeting with this code stood, even if it is done with. May raise BadInput."""
    return FORMAT.read(meeting_path(code), _Listed).summary


def meetings_under_way() -> list[Summary]:
    """Return the meetings that are not done with, the one that moved last first."""
    found = (listed for _, listed in _saved() if isinstance(listed, Summary) and not listed.is_done_with)
    return sorted(found, key=lambda summary: summary.moved.timestamp(), reverse=True)


def unreadable_meetings() -> list[str]:
    """Return why each meeting's file that cannot be read is left out of the list."""
    return [str(listed) for _, listed in _saved() if isinstance(listed, BadInput)]


def forget_old_meetings() -> None:
    """Delete the files, and so the keys, of meetings that were done with long ago."""
    for path, listed in _saved():
        with suppress(OSError):
            is_old = time.time() - path.stat().st_mtime > _FORGOTTEN_AFTER
            if is_old and isinstance(listed, Summary) and listed.is_done_with:
                path.unlink()
                path.with_suffix(".lock").unlink()


def _saved() -> Iterator[tuple[Path, Summary | BadInput]]:
    """Yield each meeting's file with its summary, or with the reason why it cannot be read."""
    for path in meetings_folder().glob("[!.]*.json"):
        try:
            summary = FORMAT.read(path, _Listed).summary
            if summary.code == path.stem:  # and so not a spare copy, such as a synced folder makes
                yield path, summary
        except BadInput as error:
            yield path, error
