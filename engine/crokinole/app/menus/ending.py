"""The page at the end of a game: how it went, and what to play next."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from crokinole.app.menus.rematch import rematch
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import FOOT, Sheet
from crokinole.app.ui.rows import Bar, Button, Cells, Gap, Heading, Paragraph, Row
from crokinole.catalogue.library import find_preset, save_preset
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.sharing import shared_text, to_beat, verdict_against
from crokinole.catalogue.shelf import Shelf
from crokinole.club.ladders import streak, suggestion
from crokinole.play.figures import figures_by_seat
from crokinole.play.record import Record
from crokinole.play.wording import by_side, carded, player_name, verdict
from crokinole.steps import Challenge
from crokinole.storage.bests import Standing
from crokinole.storage.past import past_games

_BESTS_SHOWN = 3
_ROUNDS_SHOWN = 7


class Ending(Sheet):
    def __init__(self, screen: GameScreen, standing: Standing | None, shelf: Shelf, routes: Routes) -> None:
        record, look = screen.game.record, screen.stage.look
        assert record.over
        super().__init__(screen.display, verdict(record.over, look), self._offers)
        self._screen, self._record, self._over = screen, record, record.over
        self._standing, self._shelf, self._routes = standing, shelf, routes
        self._rematch = partial(rematch, screen, shelf, routes)
        self._figures, self._suggestion = figures_by_seat(record), suggestion(record, shelf)
        self._streak = _streak(record, shelf)
        self.width = 600.0
        self.form.focus = "" if self._suggestion else FOOT

    def _offers(self) -> list[Row]:
        display, record, challenge = self.display, self._record, self._over.challenge
        winners = [
            player_name(record, seat)
            for seat, side in record.start.seats.items()
            if side == self._over.winner
        ]
        praise = f"Well played, {' and '.join(winners)}. " if winners and winners != ["You"] else ""
        score = by_side(record.state.score, self._screen.stage.referee, record.state)
        rows: list[Row] = [
            Paragraph(
                f"{praise}Final score: {score}.",
                style.TEXT,
            )
        ]
        if challenge and (against := verdict_against(record.preset, challenge)):
            rows.append(Paragraph(against, style.GOLD))
        rows += [Paragraph(self._streak, style.GOLD)] * bool(self._streak)
        if self._suggestion:
            rung, harder = self._suggestion
            label = f"{'Ready for more? Play' if harder else 'That was hard. Try'} {rung.preset.title}"
            rows.append(
                Button(label, partial(self._rematch, rung.preset), help=rung.preset.summary, main=True)
            )
        rows += [*self._rounds(), Gap(), *self._players(), Gap()]
        looks = [Button("Watch the replay", lambda: display.push(self._routes.replay(record)))]
        if record.people:
            looks.insert(
                0,
                Button(
                    "The coach's review",
                    lambda: display.push(self._routes.review(record)),
                    help="The three costliest shots.",
                ),
            )
        return [*rows, Bar("looks", looks), *(self._challenge_rows(challenge) if challenge else ())]

    def _rounds(self) -> list[Row]:
        """A column for each of the last few rounds, and a line for each side."""
        record, look = self._record, self._screen.stage.look
        counted = [
            entry.counted
            for at, entry in enumerate(record.entries)
            for _ in range(entry.state.round - record.before(at).round)
        ]
        rounds = list(
            enumerate(zip(record.state.rounds[len(record.start.rounds) :], counted, strict=False), 1)
        )[-_ROUNDS_SHOWN:]
        if not rounds:
            return []
        rows: list[Row] = [Cells(look.round_name, [str(number) for number, _ in rounds], head=True)]
        for side in carded(self._screen.stage.referee, record.state):
            cells = [
                "✓ " * (done.points[side] == max(done.points) > min(done.points))
                + (str(done.tally[side]) if played else "–")
                for _, (done, played) in rounds
            ]
            rows.append(Cells(look.sides[side].name, cells))
        return rows

    def _players(self) -> list[Row]:
        rows: list[Row] = [Cells("", ("Shots", "Take-outs", "20s", "Fouls"), head=True)]
        for seat, it in self._figures.items():
            figures = [str(figure) for figure in (it.shots, it.take_outs, it.twenties, it.fouls)]
            rows.append(Cells(player_name(self._record, seat), figures))
        return rows

    def enter(self) -> None:
        super().enter()
        self._screen.stage.set_out()

    def buttons(self) -> list[Button]:
        again = Button("Rematch", self._rematch, help="A new game, by the same rules.", main=True)
        return [again, Button("Main menu", self.display.home)]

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
            Button(
                "Copy",
                partial(self._copy, challenge),
                help="With its rules and your result. A friend pastes it into New game.",
            ),
            Button(
                "Save as preset",
                partial(self._keep, challenge),
                help="It gets a card of its own among the games.",
            ),
            Button(
                "Try it again",
                partial(self._rematch, self._to_beat(challenge)),
                help="Meet the same challenge.",
            ),
        ]
        return [*rows, Bar("challenge", buttons)]

    def _copy(self, challenge: Challenge) -> None:
        copy(shared_text(self._record.preset, challenge, self._shelf))
        self.form.news = "Copied."

    def _to_beat(self, challenge: Challenge) -> Preset:
        return to_beat(self._record.as_challenge(challenge), challenge.summary)

    def _keep(self, challenge: Challenge) -> None:
        title = f"{self._shelf.game(self._record.preset.game).title} challenge {challenge.code[:11].strip()}"
        save_preset(replace(self._to_beat(challenge), title=title), self._shelf)
        self.form.news = f"Saved as {title}."


def _streak(record: Record, shelf: Shelf) -> str:
    daily = shelf.game(record.preset.game).daily
    if not daily or find_preset(daily, shelf).title != record.preset.title:
        return ""
    days = streak(record.preset, past_games(), date.today())
    return f"That is {days} days in a row." if days > 1 else "Come back tomorrow, and it is a streak." * days
