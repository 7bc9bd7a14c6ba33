"""This module notes in a meeting's file whatever this home has done that has yet to reach any relay."""

from typing import get_args

from crokinole.distance.meeting_files import Unsent
from crokinole.distance.minutes import Minutes
from crokinole.distance.saved_meeting import SavedMeeting


class UnsentTracker:
    """An `UnsentTracker` keeps `saved.unsent` up to date, so that it is right even after a kill."""

    def __init__(self, saved: SavedMeeting, minutes: Minutes, is_host: bool) -> None:
        self._saved, self._minutes, self._is_host = saved, minutes, is_host
        self._done = self._things_done()
        if is_host and not saved.summary:
            saved.unsent = "invitation"

    def update(self, is_delivered: bool) -> None:
        """Note anything new that this home has done, or else that its latest bulletin `is_delivered`."""
        before, self._done = self._done, self._things_done()
        if is_delivered:
            self._saved.unsent = ""
        else:
            new = [kind for kind, things in self._done.items() if things - before[kind]]
            self._saved.unsent = min([self._saved.unsent, *new], key=get_args(Unsent).index)

    def _things_done(self) -> dict[Unsent, set[object]]:
        """Return by kind what this home has done that other homes may be waiting for."""
        saved, written = self._saved, self._minutes.written
        door = saved.door if self._is_host else None
        to_callers = (*door.grants, *door.turned_away) if door else ()
        resignations = (offer for offer in saved.offers if offer.kind == "resign")
        return {
            "resignation": {*resignations, written["resignation"]},
            "move": {written["move"]},
            "request": set(saved.offers),
            "answer": {*saved.answers, *to_callers, written["answer"]},
        }
