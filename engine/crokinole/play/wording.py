"""This module puts a game's players and shots into words, for the window and the terminal."""

from collections.abc import Iterable, Mapping
from typing import Final

from crokinole.discs import NO_SIDE
from crokinole.files.text import folded
from crokinole.look import Look
from crokinole.messages import join_text, msg, plural
from crokinole.play.characters import character, character_at, stand_in_at
from crokinole.play.record import HUMAN, Entry, Player, Record
from crokinole.play.stroke import Aids, Hand, PlayedStroke
from crokinole.shots import SEAT_NAMES
from crokinole.state import State
from crokinole.steps import Choice, ShotOutcome

AIDS_PHRASES: Final[dict[Aids, str]] = {
    "none": msg("no aids"),
    "line": msg("aim line"),
    "contact": msg("first contact"),
    "path": msg("whole path"),
}
# By the hands that a person used in one game, in the order of the alphabet.
_HANDS_USED: Final[dict[tuple[Hand, ...], str]] = {
    (): "",
    ("easy",): msg("easy hand"),
    ("exact",): msg("exact hand"),
    ("real",): msg("real hand"),
    ("easy", "exact"): msg("exact and easy hand"),
    ("easy", "real"): msg("easy and real hand"),
    ("exact", "real"): msg("exact and real hand"),
    ("easy", "exact", "real"): msg("exact, easy and real hand"),
}


def level_name(level: str) -> str:
    """Return the name that players see for a computer's level, or for one of the season's opponents."""
    return character(level).title


def computer_title(record: Record, seat: str) -> str:
    """Return what kind of computer plays at `seat`: its level, or that it is a bot, with any stand-in's."""
    title = character_at(record.players, seat).title
    if record.players[seat].stand_in_from is None:
        return title
    return msg("Bot, then {level}", level=stand_in_at(record.players, seat).title)


def is_you(record: Record, seat: str) -> bool:
    """Return whether `seat` has this home's only person and they have no name, so they are called "you"."""
    return not record.players[seat].name and record.people_here == [seat]


def player_name(record: Record, seat: str) -> str:
    """Return what the player at `seat` is called: their name, or else "You" or their seat.

    A player of another home who shares a name with somebody else at the table is marked, to tell them apart.
    """
    name, player = _own_name(record, seat), record.players[seat]
    if not player.elsewhere:
        return name
    namesakes = [
        record.players[other]
        for other in record.players
        if other != seat and folded(_own_name(record, other)) == folded(name)
    ]
    if not namesakes:
        return name
    if player.is_friend and not any(namesake.elsewhere for namesake in namesakes):
        return as_a_friend(name)
    return msg("{name} ({seat})", name=name, seat=SEAT_NAMES[seat])


def as_a_friend(name: str) -> str:
    """Return a friend's name, marked so that it is not taken for that of a person of this home."""
    return msg("{name} (friend)", name=name)


def resignation_text(record: Record) -> str:
    """Return who resigned the game, such as "Ann resigned", or "" if nobody did."""
    if not record.resigned:
        return ""
    if is_you(record, record.resigned):
        return msg("You resigned")
    return msg("{name} resigned", name=player_name(record, record.resigned))


def _own_name(record: Record, seat: str) -> str:
    """Return what the player at `seat` is called, whether or not anybody else is called the same."""
    player = record.players[seat]
    if is_you(record, seat):
        return msg("You")
    if player.level == HUMAN:
        return player.name or SEAT_NAMES[seat]
    computer = character_at(record.players, seat)
    if player.stand_in_from is not None:
        return join_text(" / ", [player.name or computer.name, stand_in_at(record.players, seat).name])
    if player.name == computer.title:
        # A club night's standings call it by that title, which has a translation.
        return computer.title if record.night else computer.name
    return player.name or computer.name


def hands_text(names_and_hands: Iterable[tuple[str, str]]) -> str:
    """Return text that says which steadiness settings and aiming aids a game's people shot with.

    It takes pairs of a person's name and the text that `hands_and_aids_at` gives for their seat.

    If they did not all use the same, each person is named before their own.
    """
    people = list(names_and_hands)
    if len({hands for _, hands in people}) == 1:
        return people[0][1]
    return join_text("; ", [_after_name(name, hands) for name, hands in people])


def hands_and_aids_at(record: Record, seat: str) -> str:
    """Return text that lists each steadiness setting and aiming aid that the person at `seat` shot with.

    If they never shot, it gives their present settings.
    """
    settings: list[Player | PlayedStroke] = [
        entry.stroke
        for entry in record.entries
        if entry.stroke and isinstance(entry.outcome, ShotOutcome) and entry.outcome.seat == seat
    ]
    settings = settings or [record.players[seat]]
    hands = sorted({setting.hand for setting in settings if setting.hand})
    aids = dict.fromkeys(setting.aids for setting in settings if setting.aids)
    return join_text(", ", [_HANDS_USED[tuple(hands)], *(AIDS_PHRASES[aid] for aid in aids)])


def _after_name(name: str, text: str) -> str:
    """Return `text` with the name of the player that it is about before it."""
    return msg("{name}: {text}", name=name, text=text)


def choice_text(choice: Choice, names: Mapping[str, str]) -> str:
    """Return the text of `choice`, after its player's name if it is about a seat. `names` is by seat."""
    if not choice.seat:
        return choice.text
    return _after_name(names.get(choice.seat, SEAT_NAMES.get(choice.seat, choice.seat)), choice.text)


def shot_effects_text(before: State, entry: Entry, look: Look) -> str:
    """Return a sentence for each side whose discs a shot sank, sent to the gutter or brought back."""
    effects, sentences = entry.effects(before), []
    for side in (*range(before.sides), NO_SIDE):
        events = []
        if sunk := effects.twenties(side):
            events.append(plural("a 20", "{count} 20s", sunk))
        if lost := effects.lost(side):
            events.append(plural("{count} to the gutter", "{count} to the gutter", lost))
        if returned := sum(disc.side == side for disc in effects.returned):
            events.append(plural("{count} back from the gutter", "{count} back from the gutter", returned))
        if events:
            name = look.livery(side).name
            sentences.append(msg("{side}: {events}.", side=name, events=join_text(", ", events)))
    return join_text(" ", sentences)
