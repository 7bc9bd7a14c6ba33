"""This module lets a person answer a question that the rules ask, by key, button or a click on a disc."""

from functools import partial

from crokinole.app.input.events import InputEvent
from crokinole.app.table.hud import Tool
from crokinole.app.table.stage import Stage
from crokinole.play.wording import choice_text
from crokinole.steps import Choose


class Question:
    """A `Question` is a `Choose` step on show. Its `answer` is the index of the choice, once one is made."""

    def __init__(self, step: Choose, stage: Stage) -> None:
        self._choices, self._stage = step.choices, stage
        self._highlighted = 0  # the answer that Space gives
        self.answer: int | None = None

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

    def handle(self, event: InputEvent) -> bool:
        """Move the highlight or give an answer, if the event is for that. Return whether it was."""
        if event.pressed_or_repeated("arrow_up", "arrow_down", "tab"):
            step = -1 if event.key == "arrow_up" else 1
            self._highlighted = (self._highlighted + step) % len(self._choices)
        elif event.pressed("space", "enter"):
            self.answer = self._highlighted
        elif event.pressed("mouse1"):
            by_disc = {
                choice.disc: index for index, choice in enumerate(self._choices) if choice.disc is not None
            }
            clicked = self._stage.disc_at(event.at, list(by_disc))
            self.answer = None if clicked is None else by_disc[clicked]
        else:
            return False
        return True
