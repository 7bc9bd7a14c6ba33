"""This module words the captions of a clip, from the game's own ruling and announcements."""

from typing import NamedTuple

from crokinole.app.clips.subject import Subject
from crokinole.app.table.celebrating import IN_THE_HOLE, TWENTY
from crokinole.app.table.counting import count_words
from crokinole.app.ui import style
from crokinole.files.text import with_full_stop
from crokinole.look import Livery, Moment
from crokinole.messages import join_text, msg, plural
from crokinole.play.shot_story import shot_headline, shot_story, stands_as_usual
from crokinole.play.wording import choice_text
from crokinole.rules.judging import shooting_side
from crokinole.rules.rings import HOLE, goes_by_number
from crokinole.steps import Choose, Chosen, Proceed, Roll, Rolled


class Caption(NamedTuple):
    """A `Caption` is the words under the board, beside the emblem of any player that they are about."""

    heading: str
    detail: str = ""
    colour: str = style.TEXT
    livery: Livery | None = None


def moments_of(subject: Subject) -> list[Moment]:
    """Return what is announced after the step: any 20 of the shooter's own, and the game's own events."""
    before, entry, shot = subject.before, subject.entry, subject.shot
    moments = subject.referee.narrate(before, entry.outcome, entry.state)
    if not (shot and entry.ruling and entry.ruling.valid):
        return moments
    if entry.effects(before).twenties(shooting_side(before, shot.seat, shot.disc)):
        return [TWENTY if _hole_counts_twenty(subject) else IN_THE_HOLE, *moments]
    return moments


def opening_caption(subject: Subject) -> Caption:
    """Return the caption that stands until a shot has come to rest. Any other step has only one caption."""
    if not (shot := subject.shot):
        return closing_caption(subject)
    heading = msg("{name} to shoot", name=subject.name_at(shot.seat))
    return Caption(heading, subject.preset.title, livery=_livery_at(subject, shot.seat))


def closing_caption(subject: Subject) -> Caption:
    """Return the caption that says what came of the step."""
    before, entry, shot, moments = subject.before, subject.entry, subject.shot, moments_of(subject)
    if shot and entry.ruling:
        heading = shot_headline(before, entry)
        colour, more = style.GOOD, ""
        if not entry.ruling.valid:
            heading, colour = msg("Foul"), style.BAD
        elif moments:
            first = moments.pop(0)
            heading, colour, more = first.text, first.colour, first.detail
            if more and first.seat and first.seat != shot.seat:
                more = msg("{name}: {text}", name=subject.name_at(first.seat), text=more)
        reason = "" if stands_as_usual(before, entry) else entry.ruling.reason
        story = shot_story(subject.referee, before, entry)
        sentences = [reason, story, more, *(moment.text for moment in moments)]
        if subject.lacks_paths:
            sentences.append(msg("The discs' paths were not kept, so only where they stopped is shown."))
        heading = msg("{name}: {text}", name=subject.name_at(shot.seat), text=heading)
        return Caption(heading, _as_sentences(sentences), colour, _livery_at(subject, shot.seat))
    events = [moment.text for moment in moments]
    if entry.state.round > before.round and entry.counted:
        heading, detail = count_words(subject.referee, subject.look, before, entry, subject.side_names)
        return Caption(heading, _as_sentences([detail, *events]), style.GOLD)
    heading, detail = _step_words(subject)
    return Caption(heading, _as_sentences([detail, *events]))


def _step_words(subject: Subject) -> tuple[str, str]:
    """Return a heading and a detail for a roll, a choice or an automatic step."""
    asked, outcome = subject.entry.asked, subject.entry.outcome
    if isinstance(asked, Roll) and isinstance(outcome, Rolled):
        dice = list(zip(asked.dice, outcome.faces, strict=True))
        faces = join_text(" · ", [join_text(": ", [die.name, die.faces[face].name]) for die, face in dice])
        return plural("The die is rolled", "The dice are rolled", len(dice)), asked.text or faces
    if isinstance(asked, Choose) and isinstance(outcome, Chosen):
        names = {seat: subject.name_at(seat) for seat in subject.before.seats}
        return choice_text(outcome.choice, names), asked.question
    return subject.preset.title, asked.text if isinstance(asked, Proceed) else ""


def _hole_counts_twenty(subject: Subject) -> bool:
    """Return whether a disc in the hole may be called a 20 in this game."""
    return goes_by_number(HOLE, subject.before.rules)


def _livery_at(subject: Subject, seat: str) -> Livery:
    """Return the look of the discs of the player at `seat`."""
    return subject.look.livery(subject.before.seats[seat], seat)


def _as_sentences(texts: list[str]) -> str:
    """Return the texts that are not empty, one after another, each ending as a sentence does."""
    return join_text(" ", [with_full_stop(text) for text in texts if text])
