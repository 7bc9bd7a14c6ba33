"""This module asks a night's organiser before a step that they may not mean, or that changes the draw."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.club import night_words as words
from crokinole.messages import join_text, msg, plural
from crokinole.nights.evening import Evening
from crokinole.nights.log import Fixture
from crokinole.nights.organiser import Change
from crokinole.nights.redrawing import Redraw, with_redraw

_GAMES_LISTED: Final = 6


class Question(Page):
    """A `Question` is a dialog with some rows to read, and answers at its foot. Back changes nothing."""

    width, centred = 680.0, True

    def __init__(self, asker: Page, title: str, rows: Sequence[Row], answers: Sequence[Button]) -> None:
        """Make the dialog. An answer closes it and then acts, and any error is shown on the page `asker`."""
        super().__init__(asker.display)
        self._asker, self.title, self._rows, self._answers = asker, title, list(rows), answers

    def rows(self) -> list[Row]:
        """Return the rows to read."""
        return self._rows

    def buttons(self) -> list[Button]:
        """Return a button for each answer."""
        return [
            Button(answer.label, partial(self._answer, answer.action), help=answer.help, main=answer.main)
            for answer in self._answers
        ]

    def _answer(self, action: Action) -> None:
        """Close the dialog, and take an answer's action."""
        self.display.pop()
        self._asker.form.attempt(action)


def ask(asker: Page, title: str, text: str | Sequence[Row], *answers: Button) -> None:
    """Show a question over the page `asker`. Unless an answer is `main`, Enter picks none by itself."""
    rows = [Paragraph(text, style.TEXT)] if isinstance(text, str) else text
    question = Question(asker, title, rows, answers)
    if not any(answer.main for answer in answers):
        question.wait_for_a_choice(FOOT)
    asker.display.push(question)


def ask_about_the_draw(
    asker: Page, redraw: Redraw, change: Change, commit: Callable[[Change], object]
) -> None:
    """Say what making the draw again would change, and pass `commit` the `change` with or without that."""
    keep = Button(msg("Keep the draw"), partial(commit, change))
    again = Button(msg("Make it again"), partial(commit, with_redraw(change, redraw.since)))
    ask(asker, msg("This changes the draw"), redraw_rows(redraw), keep, again)


def redraw_rows(redraw: Redraw) -> list[Row]:
    """Return rows that say which games a redraw would take out and put in, and what becomes of the winner."""
    kept, made_again, rows = redraw.kept, redraw.made_again, list[Row]()
    if redraw.dropped:
        rows += [Heading(msg("A new draw would take out")), *_game_lines(kept, redraw.dropped)]
    if redraw.added:
        rows += [Heading(msg("It would put in")), *_game_lines(made_again, redraw.added)]
    lost = sum(fixture.key in kept.results for fixture in redraw.dropped)
    sentences = [msg("Every result stands.")]
    if lost:
        sentences = [
            plural(
                "That result would count again only if the same game came up in the draw. "
                "All the others stand.",
                "Those {count} results would count again only if the same games came up in the draw. "
                "All the others stand.",
                lost,
            )
        ]
    if kept.winner is not None and made_again.winner is None:
        sentences.append(msg("If the draw is kept, {name} is the winner.", name=kept.name(kept.winner)))
    elif made_again.winner is not None and made_again.winner != kept.winner:
        sentences.append(msg("With a new draw, {name} is the winner.", name=kept.name(made_again.winner)))
    return [*rows, Paragraph(join_text(" ", sentences))]


def _game_lines(evening: Evening, games: Sequence[Fixture]) -> list[Row]:
    """Return a line for each of the first few games, with its stage and any score, and one for the rest."""
    lines = []
    for fixture in games[:_GAMES_LISTED]:
        result = evening.result(fixture.key)
        stage = words.stage_name(evening, fixture) or msg("Round {number}", number=fixture.round)
        score = msg("played, {score}", score=words.score_text(fixture, result)) if result else ""
        lines.append(join_text(" · ", [stage, words.game_label(evening, fixture), score]))
    if len(games) > _GAMES_LISTED:
        lines.append(plural("and {count} more game", "and {count} more games", len(games) - _GAMES_LISTED))
    return [Paragraph(join_text("\n", lines), style.TEXT)]
