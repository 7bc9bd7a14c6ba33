"""This module lets a person answer a question that the rules ask, by key, button or a click on a disc."""

from functools import partial

from crokinole.app.input.events import InputEvent
from crokinole.app.table import hud
from crokinole.app.table.hud import Tool
from crokinole.app.table.regions import MARGIN
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.portraits import draw_portrait
from crokinole.play.wording import choice_text
from crokinole.steps import Choose


class Question:
    """A `Question` is a `Choose` step on show. Its `answer` is the index of the choice, once one is made."""

    def __init__(self, step: Choose, stage: Stage) -> None:
        """Light up the discs that stand for a choice."""
        self._choices, self._stage = step.choices, stage
        self._highlighted = 0  # the answer that Space gives
        self.answer: int | None = None
        guides, labels = stage.forecasts()
        halos = {choice.disc: style.GOLD for choice in step.choices if choice.disc is not None}
        stage.mark(guides, halos, labels)

    def tools(self) -> list[Tool]:
        """Return a button for each choice. The first nine have their numbers as keys."""
        return [
            Tool(
                str(index + 1) if index < 9 else "",
                choice_text(choice, self._stage.names),
                partial(setattr, self, "answer", index),
                index == self._highlighted,
            )
            for index, choice in enumerate(self._choices)
        ]

    def fits_in_a_row(self, canvas: Canvas) -> bool:
        """Return whether all the answers' buttons fit side by side."""
        return sum(self._widths(canvas)) <= canvas.width - 2 * MARGIN - 6

    def draw_row(self, canvas: Canvas, floor: float) -> None:
        """Draw the answers side by side above the y value `floor`, each with the portrait of any player."""
        stage, widths = self._stage, self._widths(canvas)
        panel = Rect((canvas.width - sum(widths) - 6) / 2, floor - 52, sum(widths) + 6, 52)
        canvas.panel(panel)
        x = panel.x + 6
        for tool, choice, width in zip(self.tools(), self._choices, widths, strict=True):
            hud.draw_tool(canvas, Rect(x, panel.y + 6, width - 6, 40), tool)
            if choice.seat and choice.seat in stage.company.figures:
                frame = Rect(x + width - 45, panel.y + 8, 36, 36)
                draw_portrait(canvas, frame, stage.company.figures[choice.seat], stage.colour_at(choice.seat))
            x += width

    def _widths(self, canvas: Canvas) -> list[float]:
        """Return the width that each answer takes in a row, with its portrait and the gap after it."""
        pairs = zip(self.tools(), self._choices, strict=True)
        return [hud.tool_width(canvas, tool) + (50 if choice.seat else 12) for tool, choice in pairs]

    def _choices_by_disc(self) -> dict[int, int]:
        """Return the index of the choice that each disc stands for. Off the board, alike discs all do."""
        discs = self._stage.state.discs
        named = {choice.disc: index for index, choice in enumerate(self._choices) if choice.disc is not None}
        kinds = {
            disc.id: (disc.place, disc.side, disc.owner, disc.radius, disc.mass)
            for disc in discs
            if disc.place != "board"
        }
        by_kind = {kinds[disc]: index for disc, index in named.items() if disc in kinds}
        return {disc: by_kind[kind] for disc, kind in kinds.items() if kind in by_kind} | named

    def handle(self, event: InputEvent) -> bool:
        """Move the highlight or give an answer, if the event is for that. Return whether it was."""
        if event.pressed_or_repeated("arrow_up", "arrow_down", "arrow_left", "arrow_right", "tab"):
            step = -1 if event.key in ("arrow_up", "arrow_left") else 1
            self._highlighted = (self._highlighted + step) % len(self._choices)
        elif event.pressed(*"123456789"[: len(self._choices)]):
            self.answer = int(event.key) - 1
        elif event.pressed("space", "enter"):
            self.answer = self._highlighted
        elif event.pressed("mouse1"):
            by_disc = self._choices_by_disc()
            clicked = self._stage.disc_at(event.at, list(by_disc))
            self.answer = None if clicked is None else by_disc[clicked]
        else:
            return False
        return True
