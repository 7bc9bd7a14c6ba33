"""This module has the page on which the result of a game on a wooden board is typed in, or corrected."""

from functools import partial
from typing import Final, Literal

from msgspec.structs import replace

from crokinole.app.background.host import Host
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import NumberBox
from crokinole.club.fixtures import game_path, is_between_computers
from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.play.record import Result
from crokinole.storage.nights import Fixture, Night

_Figure = Literal["points", "twenties"]
_LABELS: Final[dict[_Figure, str]] = {"points": msg("Points"), "twenties": msg("20s")}
_MAX_FIGURE: Final = 9999


class ResultPage(Page):
    """A `ResultPage` takes each side's points and 20s in one game of a club night."""

    width, centred = 520.0, True

    def __init__(self, display: Display, host: Host, fixture: Fixture) -> None:
        super().__init__(display)
        self._host, self._fixture = host, fixture
        self._names = [host.evening.name(entrant) for entrant in fixture.sides]
        self._is_correction = fixture.key in host.night.results
        self.title = msg("Correct the result") if self._is_correction else msg("Type in the result")
        result = host.night.results.get(fixture.key, Result((0, 0), (0, 0), None))
        self._figures: dict[_Figure, list[int]] = {"points": [*result.score], "twenties": [*result.twenties]}
        self._tie_break_winner = result.winner

    def rows(self) -> list[Row]:
        """Return boxes for each side's points and 20s, and in a level playoff game a choice of winner."""
        rows: list[Row] = []
        asked: list[_Figure] = ["twenties"] if self._fixture.stage == "shoot-out" else list(_LABELS)
        for side, name in enumerate(self._names):
            rows.append(Heading(name))
            for figure in asked:
                change, step = (
                    partial(self._set_figure, figure, side),
                    partial(self._step_figure, figure, side),
                )
                rows.append(NumberBox(_LABELS[figure], str(self._figures[figure][side]), change, step, ""))
        if self._fixture.stage == "playoff" and self._leader() is None:
            choose = partial(setattr, self, "_tie_break_winner")
            names: dict[int | None, str] = dict(enumerate(self._names))
            rows.append(Chooser(msg("Tie-break won by"), names, self._tie_break_winner, choose))
        if self._is_correction and self._fixture.stage != "playoff" and self._host.evening.bracket:
            rows.append(Paragraph(msg("If this changes the standings, the playoff is drawn again.")))
        return rows

    def buttons(self) -> list[Button]:
        """Return Save and, for a result that was typed in earlier, a button that takes it back."""
        night, fixture = self._host.night, self._fixture
        buttons = [Button(msg("Save"), self._save, main=True)]
        if self._is_correction and not (
            is_between_computers(night, fixture) or game_path(night, fixture).exists()
        ):
            buttons.append(Button(msg("Not played yet"), self._remove_result))
        return buttons

    def _step_figure(self, figure: _Figure, side: int, step: int) -> None:
        """Add `step` to a side's points or 20s, keeping them within their range."""
        self._figures[figure][side] = min(max(self._figures[figure][side] + step, 0), _MAX_FIGURE)

    def _set_figure(self, figure: _Figure, side: int, typed: str) -> None:
        """Set a side's points or 20s to the typed number. Raise BadInput if that is not one in range."""
        if not (typed.strip().isdecimal() and len(typed.strip()) <= len(str(_MAX_FIGURE))):
            raise BadInput(
                msg(
                    "{label} must be a whole number from 0 to {most}.",
                    label=_LABELS[figure],
                    most=_MAX_FIGURE,
                )
            )
        self._figures[figure][side] = int(typed)

    def _leader(self) -> int | None:
        """Return the side with more points, or in a shoot-out more 20s. Return None if they are level."""
        deciding = self._figures["twenties" if self._fixture.stage == "shoot-out" else "points"]
        return None if deciding[0] == deciding[1] else deciding.index(max(deciding))

    def _save(self) -> None:
        """Save the result and leave the page. Raise BadInput if the game needs a winner and has none."""
        self.form.require_committed()
        winner = self._leader()
        if winner is None and self._fixture.stage == "playoff":
            winner = self._tie_break_winner
        if winner is None and self._fixture.stage != "pool":
            raise BadInput(msg("This one cannot end level. Play on until someone has won."))
        result = Result(tuple(self._figures["points"]), tuple(self._figures["twenties"]), winner)
        self._host.enter_result(self._fixture, result)
        self.back()

    def _remove_result(self) -> None:
        """Take the game's result out of the night, and leave the page."""

        def without_result(night: Night) -> Night:
            results = {key: result for key, result in night.results.items() if key != self._fixture.key}
            return replace(night, results=results)

        self._host.change(without_result)
        self.back()
