"""Typing in, or correcting, the result of a game that was played on a wooden board."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from crokinole.app.background.host import Host
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import NumberBox
from crokinole.club.fixtures import for_computers, game_path
from crokinole.errors import BadInput
from crokinole.play.record import Result
from crokinole.storage.nights import Fixture

_MOST: Final = 9999


class ResultPage(Page):
    width, centred = 520.0, True

    def __init__(self, display: Display, host: Host, fixture: Fixture) -> None:
        super().__init__(display)
        self._host, self._fixture = host, fixture
        self._names, self._was = [*map(host.evening.name, fixture.sides)], host.night.results.get(fixture.key)
        self.title = "Correct the result" if self._was else "Type in the result"
        was = self._was or Result((0, 0), (0, 0), None)
        self._figures, self._tie_break = {"Points": [*was.score], "20s": [*was.twenties]}, was.winner

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for side, name in enumerate(self._names):
            rows.append(Heading(name))
            for label in ("20s",) if self._fixture.stage == "shoot-out" else self._figures:
                figure = self._figures[label][side]
                step = partial(self._nudge, label, side)
                rows.append(NumberBox(label, str(figure), partial(self._type, label, side), step, ""))
        if self._fixture.stage == "playoff" and self._is_level():
            choose = partial(setattr, self, "_tie_break")
            names: dict[int | None, str] = dict(enumerate(self._names))
            rows.append(Chooser("Tie-break won by", names, self._tie_break, choose))
        if self._was and self._fixture.stage != "playoff" and self._host.evening.bracket:
            rows.append(Paragraph("If this changes the standings, the playoff is drawn again."))
        return rows

    def buttons(self) -> list[Button]:
        night, fixture = self._host.night, self._fixture
        typed = self._was and not (for_computers(night, fixture) or game_path(night, fixture).exists())
        return [
            Button("Save", self._save, main=True),
            *[Button("Not played yet", self._remove)] * bool(typed),
        ]

    def _nudge(self, label: str, side: int, by: int) -> None:
        self._figures[label][side] = min(max(self._figures[label][side] + by, 0), _MOST)

    def _type(self, label: str, side: int, text: str) -> None:
        if not (text.strip().isdecimal() and len(text.strip()) <= len(str(_MOST))):
            raise BadInput(f"{label} must be a whole number from 0 to {_MOST}.")
        self._figures[label][side] = int(text)

    def _deciding(self) -> list[int]:
        return self._figures["20s" if self._fixture.stage == "shoot-out" else "Points"]

    def _is_level(self) -> bool:
        return len(set(self._deciding())) == 1

    def _save(self) -> None:
        self.form.insist()
        stage, winner = (
            self._fixture.stage,
            self._tie_break if self._is_level() else self._deciding().index(max(self._deciding())),
        )
        if self._is_level() and stage == "pool":
            winner = None
        elif self._is_level() and (stage == "shoot-out" or winner is None):
            raise BadInput("This one cannot end level. Play on until someone has won.")
        self._host.enter(
            self._fixture, Result(tuple(self._figures["Points"]), tuple(self._figures["20s"]), winner)
        )
        self.back()

    def _remove(self) -> None:
        key = self._fixture.key
        self._host.change(
            lambda it: replace(it, results={k: kept for k, kept in it.results.items() if k != key})
        )
        self.back()
