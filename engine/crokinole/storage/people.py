"""This module keeps each person's id and name, their hand and aids, and how true their strokes are."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Final

from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.json_file import JsonFile
from crokinole.files.text import folded
from crokinole.messages import msg
from crokinole.play.record import Player, new_id
from crokinole.play.stroke import Aids, Hand
from crokinole.storage.people_file import FORMAT, Directory, Form, FormerName, Mention, PeopleFile, Person
from crokinole.storage.settings import Settings

# The share of true strokes that a hand is taken for at first, and how many strokes that guess is worth.
_FIRST_FORM: Final[dict[Hand, float]] = {"exact": 0.9, "easy": 0.8, "real": 0.5}
_FIRST_STROKES: Final = 8
_REMEMBERED_STROKES: Final = 60  # older ones fade, so that the form follows a player who improves

_FileChange = Callable[[PeopleFile], PeopleFile]
_PersonChange = Callable[[Person], Person]


class People:
    """A `People` is people.json as this copy of the game last read it, with the means to change it.

    A person is given by their present name, or by their seat if they have none. A change that cannot be saved
    still applies in this copy, and is tried again with the next.
    """

    def __init__(self) -> None:
        self._file = JsonFile("people.json", FORMAT, PeopleFile({}))
        self._unsaved: list[_FileChange] = []
        self.directory = Directory(self._file.empty)
        self.reload()

    def reload(self) -> None:
        """Read people.json again, since another running copy of the game may have changed it."""
        with suppress(BadInput):  # the next change reports it
            self.directory = Directory(_changed(self._file.read(), self._unsaved))

    def names(self) -> list[str]:
        """Return the present name of everyone who has one in people.json."""
        return [person.name for person in self.directory.file.people.values() if person.name]

    def identify(self, player: Player, when: datetime) -> Player:
        """Return `player`, who was saved at the time `when`, with their id and name brought up to date.

        A computer, a friend and a person with no name come back as they are.
        """
        if not player.is_named_person:
            return player
        identity = self.directory.identify(Mention(player.person, player.name, when))
        return replace(player, person=identity.person, name=identity.name)

    def register(self, players: Sequence[Player]) -> list[Player]:
        """Return the players with their ids filled in, and add any unknown name to people.json.

        Somebody who comes with an unknown id, from another home or from a lost people.json, keeps it.
        """
        additions: list[_FileChange] = []
        for player in players:
            if player.is_named_person and not self.directory.id_of(player.name):
                can_keep_id = player.person.isalnum() and player.person not in self.directory.file.people
                key, name = player.person if can_keep_id else new_id(), player.name.strip()
                additions.append(
                    partial(_with_person_changed, key=key, name=name, change=_unchanged, newcomer=Person())
                )
        if additions:
            self._try_to_save(additions)  # if that fails, the next change reports it
        return [
            replace(player, person=self.directory.id_of(player.name)) if player.is_named_person else player
            for player in players
        ]

    def rename(self, old: str, new: str) -> None:
        """Give a person another name. Raise BadInput if somebody else has it, or it cannot be saved."""
        known_id = self.directory.id_of(old) or new_id()

        def renamed(file: PeopleFile) -> PeopleFile:
            person_id = _id_in(file, known_id, old)
            others = (person for key, person in file.people.items() if key != person_id)
            if any(folded(person.name) == folded(new) for person in others):
                raise BadInput(msg("There is a player called {name} already.", name=new))
            person = file.people.get(person_id, Person())
            former = FormerName(person_id, person.name or old, datetime.now().astimezone())
            people = {**file.people, person_id: replace(person, name=new)}
            return PeopleFile(people, (*file.former_names, former))

        self._save([renamed])

    def remove(self, name: str) -> None:
        """Take the person with this name out of people.json. Raise BadInput if that cannot be saved."""
        person_id = self.directory.id_of(name)

        def removed(file: PeopleFile) -> PeopleFile:
            people = {key: person for key, person in file.people.items() if key != person_id}
            return replace(file, people=people)

        self._save([removed])

    def add(self, name: str, hand: Hand | None, aids: Aids | None) -> str:
        """Add a person to people.json with that difficulty (`hand`) and aiming `aids`, unless known.

        Return a warning if that cannot be saved, or else "".
        """
        return self._try_to_save([self._person_change(name, "", _unchanged, Person(hand, aids))])

    def player(self, name: str, seat: str, settings: Settings, hand: Hand | None = None) -> Player:
        """Return a `Player` for the person called `name`, or for the guest at `seat` if that is blank.

        The difficulty (`hand`), unless it is given, and the aiming aids are the person's own, or else those
        in `settings`.
        """
        key = self.directory.id_of(name) if name.strip() else _guest_key(seat)
        person = self.directory.file.people.get(key, Person())
        hand = hand or person.hand or settings.hand
        return Player(
            name=name,
            hand=hand,
            aids=person.aids or settings.aids,
            form=_form(person, hand).true,
            person=key if name.strip() else "",
        )

    def choose(self, name: str, seat: str, hand: Hand | None = None, aids: Aids | None = None) -> str:
        """Store the difficulty (`hand`) or the aiming `aids` that a person has chosen.

        Return a warning if that cannot be saved, or else "".
        """

        def chosen(person: Person) -> Person:
            return replace(person, hand=hand or person.hand, aids=aids or person.aids)

        return self._try_to_save([self._person_change(name, seat, chosen, Person())])

    def person(self, name: str, seat: str) -> Person:
        """Return what is kept about the person called `name`, or the guest at `seat` if that is blank."""
        key = self.directory.id_of(name) if name.strip() else _guest_key(seat)
        return self.directory.file.people.get(key, Person())

    def choose_looks(self, name: str, seat: str, **chosen: str) -> str:
        """Store a person's `portrait` or disc `design`. Return a warning if that fails, or else ""."""
        change = self._person_change(name, seat, lambda person: replace(person, **chosen), Person())
        return self._try_to_save([change])

    def note_stroke(self, name: str, seat: str, hand: Hand, true: bool) -> str:
        """Update and save a person's running share of well-timed strokes at the difficulty `hand`.

        `true` is whether this stroke was well timed, and the result is a warning if saving fails, or else "".
        """

        def noted(person: Person) -> Person:
            form = _form(person, hand)
            weight = 1 / min(form.strokes + 1 + _FIRST_STROKES, _REMEMBERED_STROKES)
            after = Form(form.strokes + 1, form.true + (true - form.true) * weight)
            return replace(person, form={**person.form, hand: after})

        return self._try_to_save([self._person_change(name, seat, noted, Person())])

    def keys_with_hands(self, hands: Sequence[Hand]) -> list[str]:
        """Return the keys in people.json of everyone whose chosen difficulty is one of `hands`."""
        return [key for key, person in self.directory.file.people.items() if person.hand in hands]

    def set_hands(self, keys: Sequence[str], hand: Hand) -> str:
        """Set the difficulty to `hand` for the people with these keys in people.json.

        Return a warning if that cannot be saved, or else "".
        """

        def changed(file: PeopleFile) -> PeopleFile:
            people = {key: replace(file.people[key], hand=hand) for key in keys if key in file.people}
            return replace(file, people=file.people | people)

        return self._try_to_save([changed])

    def _person_change(self, name: str, seat: str, change: _PersonChange, newcomer: Person) -> _FileChange:
        """Return a function that edits the content of people.json by applying `change` to one person.

        That is whoever is called `name`, or the guest at `seat` if it is blank, and somebody unknown starts
        as `newcomer`.
        """
        # The id is settled now, since another copy may have renamed the person by the time of the write.
        key = (self.directory.id_of(name) or new_id()) if name.strip() else _guest_key(seat)
        return partial(_with_person_changed, key=key, name=name.strip(), change=change, newcomer=newcomer)

    def _try_to_save(self, changes: list[_FileChange]) -> str:
        """Save the changes to people.json and return "".

        If that fails, apply them in memory only, and return a warning.
        """
        try:
            self._save(changes)
        except (BadInput, UnicodeError) as error:
            self.directory = Directory(_changed(self.directory.file, changes))
            if isinstance(error, BadInput):  # text that cannot be encoded never will be
                self._unsaved += changes
            return msg("Your hand and aids were not saved. {reason}", reason=str(error))
        return ""

    def _save(self, changes: list[_FileChange]) -> None:
        """Apply the changes to people.json as it now is on disk, after any earlier unsaved ones."""
        self.directory = Directory(self._file.update(partial(_changed, changes=self._unsaved + changes)))
        self._unsaved = []


def _guest_key(seat: str) -> str:
    """Return the key in people.json of whoever plays at this seat without a name."""
    return f"seat {seat}"


def _unchanged(person: Person) -> Person:
    """Return `person` unchanged, for a caller that must pass a change but only wants to add them."""
    return person


def _changed(file: PeopleFile, changes: list[_FileChange]) -> PeopleFile:
    """Return the content of people.json after applying each function in `changes` to it in turn."""
    for change in changes:
        file = change(file)
    return file


def _id_in(file: PeopleFile, known_id: str, name: str) -> str:
    """Return `known_id` if people.json has it, or else the id there of whoever is called `name`.

    Another running copy of the game may have added them under another id, and if not, `known_id` stands.
    """
    if known_id in file.people or not name:
        return known_id
    return Directory(file).id_of(name) or known_id


def _with_person_changed(
    file: PeopleFile, key: str, name: str, change: _PersonChange, newcomer: Person
) -> PeopleFile:
    """Return the content of people.json with the function `change` applied to one person.

    If they are not in it, they are first added as `newcomer`.
    """
    key = _id_in(file, key, name)
    person = change(file.people.get(key, newcomer))
    return replace(file, people={**file.people, key: replace(person, name=person.name or name)})


def _form(person: Person, hand: Hand) -> Form:
    """Return how many strokes a person has timed at the difficulty `hand`, and the share timed well.

    If they have not played at it, return no strokes and a default share.
    """
    return person.form.get(hand, Form(0, _FIRST_FORM[hand]))
