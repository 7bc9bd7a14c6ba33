"""The roster: each person's name, the hand and aids that they chose, and how true their strokes are."""

from collections.abc import Callable
from datetime import datetime
from functools import reduce
from typing import Annotated, Final

import msgspec
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.files.text import folded
from crokinole.play.record import Player
from crokinole.play.stroke import Aids, Hand
from crokinole.storage.settings import Settings

FORMAT: Final = Format("file")
# The share of true strokes that a hand is taken for at first, and how many strokes that guess is worth.
_FIRST_FORM: Final[dict[Hand, float]] = {"exact": 0.9, "easy": 0.8, "real": 0.5}
_FIRST_STROKES: Final = 8
_MEMORY: Final = 60  # strokes; older ones fade, so that the form follows a player who improves


class Form(msgspec.Struct, frozen=True):
    strokes: Annotated[int, msgspec.Meta(ge=0)]
    true: Annotated[float, msgspec.Meta(ge=0, le=1)]


class Person(msgspec.Struct, frozen=True):
    hand: Hand | None = None
    aids: Aids | None = None
    form: dict[Hand, Form] = {}
    name: str = ""  # as they write it


class Renaming(msgspec.Struct, frozen=True):
    """Saved games are never rewritten, so those from before `when` have the `old` name."""

    old: str
    new: str
    when: Annotated[datetime, msgspec.Meta(tz=True)]


class _File(msgspec.Struct):
    people: dict[str, Person]
    renamings: tuple[Renaming, ...] = ()


def person_key(name: str, seat: str) -> str:
    """A person goes by their name, or with none by their seat."""
    return f"name {folded(name)}" if name.strip() else f"seat {seat}"


class People:
    """The changes give a warning, or nothing. One that cannot be saved is tried again with the next."""

    def __init__(self) -> None:
        self._file = JsonFile("people.json", FORMAT, _File({}))
        self._unsaved: list[Callable[[_File], _File]] = []
        try:
            self._stored = self._file.read()
        except BadInput:
            self._stored = _File({})  # the first change reports it

    @property
    def _people(self) -> dict[str, Person]:
        return self._stored.people

    def names(self) -> list[str]:
        return [it.name for it in self._people.values() if it.name]

    def now_called(self, name: str, when: datetime) -> str:
        """The name of whoever had that one then."""
        for it in self._stored.renamings:
            if when <= it.when and folded(name) == folded(it.old):
                name = it.new
        return name

    def rename(self, old: str, new: str) -> None:
        """Raises BadInput if it cannot be saved."""

        def renamed(file: _File) -> _File:
            people = dict(file.people)
            if folded(new) != folded(old) and person_key(new, "") in people:
                raise BadInput(f"There is a player called {new} already.")
            people[person_key(new, "")] = replace(people.pop(person_key(old, ""), Person()), name=new)
            return _File(people, (*file.renamings, Renaming(old, new, datetime.now().astimezone())))

        self._save(renamed)

    def add(self, name: str, hand: Hand | None, aids: Aids | None) -> str:
        """Add a person with that hand and those aids. Somebody who is there already keeps their own."""
        return self._change(name, "", lambda person: person, Person(hand, aids))

    def player(self, name: str, seat: str, settings: Settings, hand: Hand | None = None) -> Player:
        """That person as they would sit down to play, with their own hand unless one is given."""
        person = self._people.get(person_key(name, seat), Person())
        hand = hand or person.hand or settings.hand
        return Player(name=name, hand=hand, aids=person.aids or settings.aids, form=_form(person, hand).true)

    def choose(self, name: str, seat: str, hand: Hand | None = None, aids: Aids | None = None) -> str:
        return self._change(name, seat, lambda it: replace(it, hand=hand or it.hand, aids=aids or it.aids))

    def note_stroke(self, name: str, seat: str, hand: Hand, true: bool) -> str:
        def noted(person: Person) -> Person:
            form = _form(person, hand)
            weight = 1 / min(form.strokes + 1 + _FIRST_STROKES, _MEMORY)
            after = Form(form.strokes + 1, form.true + (true - form.true) * weight)
            return replace(person, form={**person.form, hand: after})

        return self._change(name, seat, noted)

    def _change(
        self, name: str, seat: str, change: Callable[[Person], Person], newcomer: Person | None = None
    ) -> str:
        key = person_key(name, seat)

        def changed(file: _File) -> _File:
            person = change(file.people.get(key, newcomer or Person()))
            return replace(
                file, people={**file.people, key: replace(person, name=person.name or name.strip())}
            )

        try:
            self._save(changed)
        except (BadInput, UnicodeError) as error:
            self._stored = changed(self._stored)
            if isinstance(error, BadInput):  # text that cannot be encoded never will be
                self._unsaved.append(changed)
            return f"Your hand and aids were not saved. {error}"
        return ""

    def _save(self, change: Callable[[_File], _File]) -> None:
        """Make this change in the file as it now is, after any earlier ones that could not be saved."""
        changes = [*self._unsaved, change]
        self._stored = self._file.update(
            lambda stored: reduce(lambda file, each: each(file), changes, stored)
        )
        self._unsaved = []


def _form(person: Person, hand: Hand) -> Form:
    return person.form.get(hand, Form(0, _FIRST_FORM[hand]))
