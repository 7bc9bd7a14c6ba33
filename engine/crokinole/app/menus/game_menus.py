"""The pages over a game: the pause menu, and the result."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from crokinole.app.events import InputEvent
from crokinole.app.menus.person_rows import person_rows
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import Sheet
from crokinole.app.ui.rows import Bar, Button, Heading, Paragraph, Row
from crokinole.catalogue.library import save_preset
from crokinole.catalogue.shelf import Shelf
from crokinole.play.game import Game, any_seed
from crokinole.play.wording import by_side, player_name, verdict
from crokinole.steps import Challenge
from crokinole.storage.bests import Standing

_BESTS_SHOWN = 3


def _rematch(screen: GameScreen, shelf: Shelf, routes: Routes, challenge: Challenge | None = None) -> None:
    record = screen.game.record
    preset = record.as_challenge(challenge) if challenge else record.preset
    game = Game.start(preset, shelf, list(record.players.values()), any_seed(), trace=True)
    screen.display.go(routes.game(game))


class Pause(Sheet):
    def __init__(self, screen: GameScreen, shelf: Shelf, routes: Routes) -> None:
        title = "The game has stopped" if screen.fault else screen.game.record.preset.title
        super().__init__(screen.display, title, self._offers)
        self._screen, self._routes, self._rematch = screen, routes, partial(_rematch, screen, shelf, routes)

    def _offers(self) -> list[Row]:
        screen, display = self._screen, self.display

        def back_to(action: Callable[[], None]) -> Callable[[], None]:
            def act() -> None:
                display.pop()
                action()

            return act

        first: list[Row] = [Button("Play on", display.pop, main=True)]
        if screen.fault:
            first = [
                Paragraph(screen.fault, style.BAD),
                Button("Try again", back_to(screen.resume), main=True),
            ]
        return [
            *first,
            Button("Last shot in slow motion", back_to(screen.last_shot), "L"),
            Button("Undo", back_to(screen.undo), "U"),
            *([Button("Redo", back_to(screen.redo), "Y")] if screen.game.can_redo else []),
            Button(
                "Practise this position", back_to(screen.practise), help="The game waits until you come back."
            ),
            Button("Rules", screen.rules, "R"),
            *(
                [
                    Button(
                        "Hands and aids", lambda: display.push(Sheet(display, "Hands and aids", self._hands))
                    )
                ]
                if screen.game.record.people
                else []
            ),
            Button("Settings", lambda: display.push(self._routes.settings())),
            Button("Start again", self._rematch, help="This game stays among your past games."),
            Button("Main menu", display.home, help="The game is saved: Continue brings it back."),
        ]

    def _hands(self) -> list[Row]:
        record, rows = self._screen.game.record, list[Row]()
        for seat in record.people:
            rows.append(Heading(player_name(record, seat)))
            rows += person_rows(seat, record.players[seat], partial(self._screen.choose, seat))
        return rows

    def foot(self) -> list[Button]:
        return []

    def shortcut(self, event: InputEvent) -> None:
        for row in self._offers():
            if isinstance(row, Button) and row.detail and event.pressed(row.detail.lower()):
                self.form.act(row.action)


class Ending(Sheet):
    def __init__(self, screen: GameScreen, standing: Standing | None, shelf: Shelf, routes: Routes) -> None:
        record, look = screen.game.record, screen.stage.look
        assert record.over
        super().__init__(screen.display, verdict(record.over, look), self._offers)
        self._screen, self._record, self._over = screen, record, record.over
        self._standing, self._shelf, self._routes = standing, shelf, routes
        self._rematch = partial(_rematch, screen, shelf, routes)
        self.width = 560.0

    def _offers(self) -> list[Row]:
        display, record, challenge = self.display, self._record, self._over.challenge
        winners = [
            player_name(record, seat)
            for seat, side in record.start.seats.items()
            if side == self._over.winner
        ]
        praise = f"Well played, {' and '.join(winners)}. " if winners and winners != ["You"] else ""
        rows: list[Row] = [
            Paragraph(
                f"{praise}Final score: {by_side(record.state.score, self._screen.stage.look)}.", style.TEXT
            )
        ]
        rows.append(Button("Rematch", self._rematch, "a new game, by the same rules", main=True))
        if record.people:
            review = partial(self._routes.review, record)
            rows.append(
                Button("The coach's review", lambda: display.push(review()), "the three costliest shots")
            )
        rows.append(Button("Watch the replay", lambda: display.push(self._routes.replay(record))))
        if challenge:
            rows[2:2] = self._challenge_rows(challenge)
        return rows

    def enter(self) -> None:
        super().enter()
        self._screen.stage.set_out()

    def buttons(self) -> list[Button]:
        return [Button("Main menu", self.display.home)]

    def _challenge_rows(self, challenge: Challenge) -> list[Row]:
        rows: list[Row] = [
            Heading(f"This challenge: {challenge.summary}"),
            Paragraph(challenge.code, style.TEXT),
        ]
        if standing := self._standing:
            for place, best in enumerate(standing.bests, 1):
                if place <= _BESTS_SHOWN or place == standing.place:
                    notes = (
                        f" · {best.hands}" * bool(best.hands)
                        + " · with hints or undo" * best.helped
                        + " · this game" * (place == standing.place)
                    )
                    rows.append(
                        Paragraph(f"{place}. {best.summary} · {best.players}{notes}", size=style.SMALL)
                    )
            rows += [Paragraph(standing.warning, style.BAD)] if standing.warning else []
        buttons = [
            Button("Copy", partial(self._copy, challenge), help="A friend pastes it into New game."),
            Button(
                "Save as preset", partial(self._keep, challenge), help="A file to play again, or to send."
            ),
            Button("Try it again", partial(self._rematch, challenge), help="Meet the same challenge."),
        ]
        return [*rows, Bar("challenge", buttons)]

    def _copy(self, challenge: Challenge) -> None:
        copy(challenge.code)
        self.form.news = "Copied."

    def _keep(self, challenge: Challenge) -> None:
        variant = self._shelf.game(self._record.preset.game)
        shared = replace(
            self._record.as_challenge(challenge),
            title=f"{variant.title} challenge {challenge.code[:11].strip()}",
            summary=f"The result to beat: {challenge.summary}.",
        )
        self.form.news = f"Saved as {save_preset(shared, self._shelf)}"
