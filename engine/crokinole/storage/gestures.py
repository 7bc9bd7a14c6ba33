"""This module keeps which ways of shooting each person has used, so that each is shown only until then."""

from collections.abc import Collection
from contextlib import suppress
from typing import Final

import msgspec

from crokinole.errors import BadInput
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile

FORMAT: Final = Format("file")


class _Gestures(msgspec.Struct):
    """A `_Gestures` is the content of gestures.json."""

    known: dict[str, frozenset[str]]  # by a person's id, or by the seat of a guest


class KnownGestures:
    """`KnownGestures` is gestures.json, read on first use. If it cannot be saved, it lasts until the end."""

    def __init__(self) -> None:
        self._file = JsonFile("gestures.json", FORMAT, _Gestures({}))
        self._known: dict[str, frozenset[str]] = {}

    def of(self, person: str) -> frozenset[str]:
        """Return the gestures that the person has made."""
        if person not in self._known:
            self._known[person] = frozenset()
            with suppress(BadInput):  # they are only shown once more
                self._known[person] = self._file.read().known.get(person, frozenset())
        return self._known[person]

    def add(self, person: str, gestures: Collection[str]) -> None:
        """Note that the person has made these gestures."""

        def with_gestures(stored: _Gestures) -> _Gestures:
            return _Gestures(stored.known | {person: self.of(person).union(stored.known.get(person, ()))})

        if not self.of(person).issuperset(gestures):
            self._known[person] = self.of(person).union(gestures)
            with suppress(BadInput):
                self._file.update(with_gestures)
