"""The pages over a game: the pause menu, and the result."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from crokinole.app import style
from crokinole.app.events import Event
from crokinole.app.menus.editing import copy
from crokinole.app.menus.page import Sheet
from crokinole.app.menus.rows import Bar, Button, Heading, Note, Row
from crokinole.app.menus.settings_page import SettingsPage
from crokinole.app.replay import ReplayScreen
from crokinole.app.review import ReviewScreen
from crokinole.app.shell import App
from crokinole.catalogue.library import save_preset
from crokinole.match import Match, any_seed
from crokinole.steps import Challenge
from crokinole.storage.bests import Standing, keep_result
from crokinole.wording import by_side, player_name, verdict

if TYPE_CHECKING:
    from crokinole.app.game import GameScreen

_BESTS_SHOWN = 3


def _rematch(game: "GameScreen", challenge: Challenge | None = None) -> None:
    app, record = game.app, game.match.record
    preset = record.as_challenge(challenge) if challenge else record.preset
    match = Match.start(preset, app.shelf, list(record.players.values()), any_seed(), trace=True)
    app.go(type(game)(app, match))


class Pause(Sheet):
    def __init__(self, app: App, game: "GameScreen") -> None:
        super().__init__(
            app, "The game has stopped" if game.fault else game.match.record.preset.title, self._offers
        )
        self._game = game

    def _offers(self) -> list[Row]:
        game, app = self._game, self.app

        def back_to(action: Callable[[], None]) -> Callable[[], None]:
            def act() -> None:
                app.pop()
                action()

            return act

        first: list[Row] = [Button("Play on", app.pop, main=True)]
        if game.fault:
            first = [Note(game.fault, style.BAD), Button("Try again", back_to(game.resume), main=True)]
        return [
            *first,
            Button("Last shot in slow motion", back_to(game.last_shot), "L"),
            Button("Undo", back_to(game.undo), "U"),
            *([Button("Redo", back_to(game.redo), "Y")] if game.match.can_redo else []),
            Button("Rules", game.rules, "R"),
            Button("Settings", lambda: app.push(SettingsPage(app))),
            Button("Start again", partial(_rematch, game), help="This game stays among your past games."),
            Button("Main menu", app.home, help="The game is saved: Continue brings it back."),
        ]

    def foot(self) -> list[Button]:
        return []

    def shortcut(self, event: Event) -> None:
        for row in self._offers():
            if isinstance(row, Button) and row.detail and event.pressed(row.detail.lower()):
                self.form.act(row.action)


class Ending(Sheet):
    def __init__(self, app: App, game: "GameScreen") -> None:
        record, look = game.match.record, game.stage.look
        assert record.over
        super().__init__(app, verdict(record.over, look), self._offers)
        self._game, self._record, self._over = game, record, record.over
        self._standing: Standing | None = keep_result(record) if self._over.challenge else None
        self.width = 560.0

    def _offers(self) -> list[Row]:
        app, record, challenge = self.app, self._record, self._over.challenge
        winners = [
            player_name(record, seat)
            for seat, side in record.start.seats.items()
            if side == self._over.winner
        ]
        praise = f"Well played, {' and '.join(winners)}. " if winners and winners != ["You"] else ""
        rows: list[Row] = [
            Note(f"{praise}Final score: {by_side(record.state.score, self._game.stage.look)}.", style.TEXT)
        ]
        rows.append(
            Button("Rematch", partial(_rematch, self._game), "a new game, by the same rules", main=True)
        )
        if record.people:
            review = partial(ReviewScreen, app, record, record.people)
            rows.append(Button("The coach's review", lambda: app.push(review()), "the three costliest shots"))
        rows.append(Button("Watch the replay", lambda: app.push(ReplayScreen(app, record))))
        if challenge:
            rows[2:2] = self._challenge_rows(challenge)
        return rows

    def enter(self) -> None:
        super().enter()
        self._game.stage.set_out()

    def buttons(self) -> list[Button]:
        return [Button("Main menu", self.app.home)]

    def _challenge_rows(self, challenge: Challenge) -> list[Row]:
        rows: list[Row] = [Heading(f"This challenge: {challenge.summary}"), Note(challenge.code, style.TEXT)]
        if standing := self._standing:
            for place, best in enumerate(standing.bests, 1):
                if place <= _BESTS_SHOWN or place == standing.place:
                    notes = " · with hints or undo" * best.helped + " · this game" * (place == standing.place)
                    rows.append(Note(f"{place}. {best.summary} · {best.players}{notes}", size=style.SMALL))
            rows += [Note(standing.warning, style.BAD)] if standing.warning else []
        buttons = [
            Button("Copy", partial(self._copy, challenge), help="A friend pastes it into New game."),
            Button(
                "Save as preset", partial(self._keep, challenge), help="A file to play again, or to send."
            ),
            Button("Try it again", partial(_rematch, self._game, challenge), help="Meet the same challenge."),
        ]
        return [*rows, Bar("challenge", buttons)]

    def _copy(self, challenge: Challenge) -> None:
        copy(challenge.code)
        self.form.news = "Copied."

    def _keep(self, challenge: Challenge) -> None:
        game = self.app.shelf.game(self._record.preset.game)
        shared = replace(
            self._record.as_challenge(challenge),
            title=f"{game.title} challenge {challenge.code[:11].strip()}",
            summary=f"The result to beat: {challenge.summary}.",
        )
        self.form.news = f"Saved as {save_preset(shared, self.app.shelf)}"
