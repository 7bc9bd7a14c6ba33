"""This module holds the rows that show a finished challenge, and that share, save and replay it."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from crokinole.app.ui import style
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, ButtonBar, Heading, Paragraph, Row
from crokinole.catalogue.library import save_preset
from crokinole.catalogue.preset import Preset, game_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.tickets import Sender, shared_text, with_result_to_beat
from crokinole.messages import and_list, join_text, msg
from crokinole.play.record import Record
from crokinole.play.wording import hands_and_aids_at, hands_text, player_name
from crokinole.storage.bests import Standing

_BESTS_SHOWN: Final = 3


def challenge_rows(
    page: Page,
    record: Record,
    standing: Standing | None,
    registry: PluginRegistry,
    rematch: Callable[[Preset], object],
) -> list[Row]:
    """Return a finished game's challenge, its best results, and buttons that share, save and replay it.

    Return no rows if the game is not a challenge. `rematch` starts a game by a preset.
    """
    challenge = record.over.challenge if record.over else None
    if not challenge:
        return []
    sender, render = sender_of(record), page.display.canvas.render
    to_beat = with_result_to_beat(record.as_challenge(challenge), challenge.summary, sender)

    def share() -> None:
        copy(shared_text(record.preset, challenge, registry, sender, render))
        page.form.news = msg("Copied. Paste it into a message to a friend.")

    def save() -> None:
        game = game_of(record.preset, registry).title
        # The title becomes the player's own text, so it is stored in their language.
        title = render(msg("{game} challenge {code}", game=game, code=challenge.code[:11].strip()))
        save_preset(replace(to_beat, title=title), registry)
        page.form.news = msg("Saved as {title}.", title=title)

    buttons = [
        Button(
            msg("Challenge a friend"),
            share,
            help=msg("Copies a message with this game and your result."),
            main=True,
        ),
        Button(msg("Save as preset"), save, help=msg("It gets a card of its own among the games.")),
    ]
    if not record.is_distant:  # or the friends' seats would be played here
        about = msg("Meet the same challenge.")
        buttons.append(Button(msg("Try it again"), lambda: rematch(to_beat), help=about))
    return [
        Heading(msg("This challenge: {result}", result=challenge.summary)),
        Paragraph(msg("Its code: {code}", code=challenge.code), size=style.SMALL),
        *(_best_rows(standing) if standing else ()),
        ButtonBar("challenge", buttons),
    ]


def sender_of(record: Record) -> Sender:
    """Return the names of a game's people, and how they played: their hands, aids, partners and help."""
    people, sides = record.people, record.start.seats
    partners = [
        msg("with {name} (computer)", name=player_name(record, seat))
        for seat in sides
        if seat not in people and any(sides[seat] == sides[person] for person in people)
    ]
    hands = hands_text((player_name(record, seat), hands_and_aids_at(record, seat)) for seat in people)
    how = [hands if people else msg("by the computer"), *partners, msg("with help") if record.helped else ""]
    names = [name for seat in people if (name := record.players[seat].name).strip()]
    return Sender(and_list(names), join_text(", ", how))


def _best_rows(standing: Standing) -> list[Row]:
    """Return a line for each of a challenge's top few results and for this game's, and any warning."""
    rows: list[Row] = []
    for place, best in enumerate(standing.bests, 1):
        if place <= _BESTS_SHOWN or place == standing.place:
            facts = [msg("No. {place}: {result}", place=place, result=best.summary), best.players, best.hands]
            if best.helped:
                facts.append(msg("with help"))
            if place == standing.place:
                facts.append(msg("this game"))
            rows.append(Paragraph(join_text(" · ", facts), size=style.SMALL))
    if standing.warning:
        rows.append(Paragraph(standing.warning, style.BAD))
    return rows
