"""This module says what needs a player's attention in a game between homes, and what they can do about it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from crokinole.app.screens.friends.backlog import shots_in
from crokinole.app.screens.friends.offer_words import WAITING, request
from crokinole.app.screens.friends.whereabouts import presence_in
from crokinole.app.table.hud import Tool
from crokinole.app.table.side_card import Item, Words
from crokinole.app.ui import style
from crokinole.app.ui.rows import Button, ButtonBar, Paragraph, Row
from crokinole.distance.codes import spaced
from crokinole.distance.meeting import Meeting
from crokinole.distance.relays import relay_name
from crokinole.messages import and_list, join_text, msg, plural
from crokinole.play.record import Entry
from crokinole.play.wording import player_name


class Note(NamedTuple):
    """A `Note` is a heading, some sentences and a button, which the table and its menus all show."""

    heading: str
    text: str = ""
    tool: Tool | None = None
    colour: str = style.GOLD

    def items(self, is_brief: bool = False) -> list[Item]:
        """Return the note for the card beside the board. A brief one has smaller print."""
        size = 15 if is_brief else style.BODY
        items: list[Item] = [Words(self.heading, self.colour, size, bold=True, leads=True)]
        if self.text:
            items.append(Words(self.text, size=13 if is_brief else 15))
        return [*items, self.tool] if self.tool else items

    def rows(self) -> list[Row]:
        """Return the note for a page."""
        rows: list[Row] = [Paragraph(self.heading, self.colour, style.BODY)]
        if self.text:
            rows.append(Paragraph(self.text, style.TEXT, 15))
        if self.tool:
            rows.append(ButtonBar(self.tool.label, [Button(self.tool.label, self.tool.action)]))
        return rows


def is_cut_off(meeting: Meeting) -> bool:
    """Return whether no relay can be reached, and not only because the first try is still under way."""
    states = {status.state for status in meeting.relay_statuses}
    return "down" in states and "up" not in states


def relay_note(meeting: Meeting, open_relays: Callable[[], object]) -> Note:
    """Return the note that says that every relay is down, or that one wants a password."""
    if refusal := next((status.reason for status in meeting.relay_statuses if status.wants_login), ""):
        tool = Tool("b", msg("Give a password…"), open_relays)
        return Note(msg("The relay wants a password"), refusal, tool, style.BAD)
    names = [relay_name(status.address) for status in meeting.relay_statuses]
    heading = plural("The relay cannot be reached", "The relays cannot be reached", len(names))
    text = msg(
        "Moves cannot get through {relays}. Nothing is lost, and the game keeps trying.",
        relays=and_list(names),
    )
    return Note(heading, text, Tool("b", msg("Use another relay…"), open_relays), style.BAD)


def mismatch_note(meeting: Meeting, open_mending: Callable[[], object]) -> Note:
    """Return the note that says who must install or update what, before the game can go on."""
    text = join_text(" ", [mismatch.text for mismatch in meeting.mismatches])
    is_mine = any(mismatch.is_mine for mismatch in meeting.mismatches)
    tool = Tool("m", msg("Put it right…"), open_mending) if is_mine else None
    return Note(msg("The game cannot go on yet"), text, tool, style.BAD)


def why_held(meeting: Meeting) -> str:
    """Return why no move can be made for now, in a game that may yet go on."""
    if meeting.phase == "playing":
        return msg("It goes on as soon as it can be saved.")
    return meeting.reason or msg("It is kept, and goes on once that is put right.")


def offer_notes(meeting: Meeting, open_question: Callable[[], object]) -> list[Note]:
    """Return a note for any offer that this home must answer, and for any of its own that is still open."""
    offers, notes = meeting.offers, []
    if asked := offers.asked:
        notes.append(Note(request(asked.kind, asked.name), tool=Tool("o", msg("Answer…"), open_question)))
    if kind := offers.mine:
        notes.append(Note(WAITING[kind], _waiting_text(meeting), Tool("j", msg("Withdraw"), offers.withdraw)))
    return notes


def _waiting_text(meeting: Meeting) -> str:
    """Return the sentences on what this home's open offer waits for, and what it would do."""
    offers, record, sentences = meeting.offers, meeting.games[-1].game.record, [msg("Waiting for an answer.")]
    if offers.mine == "rematch":
        # A finished game leaves the list of whoever goes away from it, so only its code leads back.
        presence = presence_in(meeting, record)
        away = [player_name(record, seat) for seat in record.people if presence.get(seat) is False]
        gone = plural(
            "{names} has gone, so cannot answer. The code {code} brings them back.",
            "{names} have gone, so cannot answer. The code {code} brings them back.",
            len(away),
            names=and_list(away),
            code=spaced(meeting.code),
        )
        return gone if away else sentences[0]
    if offers.mine == "undo" and len(record.people_here) > 1 and (seat := offers.seat_behind_mine):
        sentences.append(msg("It would take back {name}'s last move.", name=player_name(record, seat)))
    return join_text(" ", [*sentences, msg("If all agree, this game changes nobody's rating.")])


def catching_up_note(missed: Sequence[Entry], skip: Tool) -> Note:
    """Return the note that says how many of the shots that were missed are yet to be shown."""
    shots = shots_in(missed)
    left = plural("{count} shot to go.", "{count} shots to go.", shots) if shots else ""
    return Note(msg("Showing what you missed"), left, skip)
