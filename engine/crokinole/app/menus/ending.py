"""The page at the end of a game: how it went, and what to play next."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from crokinole.app.menus.rematch import rematch
from crokinole.app.menus.scorecard import match_rows, scorecard_rows
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import FOOT, Sheet
from crokinole.app.ui.rows import Bar, Button, Cells, Gap, Heading, Paragraph, Row
from crokinole.catalogue.library import find_preset, save_preset
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.sharing import shared_text, to_beat, verdict_against
from crokinole.club.ladders import streak, suggestion
from crokinole.club.ratings import Rating, ratings
from crokinole.club.roster import as_known_now
from crokinole.files.text import folded, sentence
from crokinole.play.digest import unrated
from crokinole.play.figures import figures_by_seat
from crokinole.play.match import goes_on, next_game
from crokinole.play.record import Record
from crokinole.play.scorecard import had_a_tie_break
from crokinole.play.wording import player_name, scores, verdict
from crokinole.rules.prompts import either
from crokinole.steps import Challenge
from crokinole.storage.bests import Standing
from crokinole.storage.history import History
from crokinole.storage.nights import read_night

_BESTS_SHOWN = 3
_ROUNDS_SHOWN = 6


class Ending(Sheet):
    def __init__(
        self,
        screen: GameScreen,
        standing: Standing | None,
        registry: PluginRegistry,
        history: History,
        routes: Routes,
    ) -> None:
        record, look = screen.game.record, screen.stage.look
        assert record.over
        super().__init__(screen.display, verdict(record.over, look), self._offers)
        self._screen, self._record, self._over = screen, record, record.over
        self._standing, self._registry, self._routes = standing, registry, routes
        self._rematch = partial(rematch, screen, registry, routes)
        self._figures, self._suggestion = figures_by_seat(record), suggestion(record, registry)
        history.refresh()
        self._history, self._streak = history, _streak(record, registry, history)
        referee = screen.stage.referee
        self._standings = [*match_rows(record, referee), *self._ratings()]
        self._card = scorecard_rows(record, referee, _ROUNDS_SHOWN)
        self.width = 600.0
        # Space moves the game on right up to this page, so here it has nothing to press until a key chooses.
        self.wait_for_a_choice("" if self._suggestion else FOOT)

    def _offers(self) -> list[Row]:
        display, record, challenge = self.display, self._record, self._over.challenge
        winners = [
            player_name(record, seat)
            for seat, side in record.start.seats.items()
            if side == self._over.winner
        ]
        named = either(("you" if name == "You" else name for name in winners), "and") if winners else ""
        praise = f"Well played, {named}. " if winners and winners != ["You"] else ""
        tie_break = ", and a tie-break" if had_a_tie_break(record) else ""
        score = scores(self._screen.stage.referee, record.state)
        final = sentence(f"Final score: {score}{tie_break}") if score else ""
        rows: list[Row] = [Paragraph(f"{praise}{final}", style.TEXT)]
        rows += self._standings
        if challenge and (against := verdict_against(record.preset, challenge)):
            rows.append(Paragraph(against, style.GOLD))
        rows += [Paragraph(self._streak, style.GOLD)] * bool(self._streak)
        if self._suggestion:
            rung, harder = self._suggestion
            label = f"{'Ready for more? Play' if harder else 'That was hard. Try'} {rung.preset.title}"
            rows.append(
                Button(label, partial(self._rematch, rung.preset), help=rung.preset.summary, main=True)
            )
        rows += [*self._card, Gap(), *self._players(), Gap()]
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

    def _ratings(self) -> list[Row]:
        record, people = self._record, self._screen.context.preferences.people
        names = [record.players[seat].name for seat in record.people]
        if not (any(names) and len(set(record.start.seats.values())) > 1):
            return []
        if why := unrated(record):
            return [Paragraph(why, size=15)]
        rated, said = ratings(as_known_now(self._history.games, people)), []
        for name in (people.identify(record.players[seat], record.started).name for seat in record.people):
            own = [Rating(), *(it.rating for it in rated.get(folded(name), ()))]
            at = next((at for at, it in enumerate(rated.get(folded(name), ()), 1) if it.game == record.id), 0)
            if at:
                said.append(f"{name} is rated {own[at].mean:.0f} ({own[at].mean - own[at - 1].mean:+.0f}).")
        return [Paragraph(" ".join(said), size=15)] if said else []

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
        if self._record.night:
            again = Button("Back to the club night", self._to_the_night, main=True)
        elif goes_on(self._record):
            again = Button("Next game", self._next_game, help="The other side starts.", main=True)
        return [again, Button("Main menu", self.display.home)]

    def _to_the_night(self) -> None:
        self.display.go(self._routes.night(read_night(self._record.night)))

    def _next_game(self) -> None:
        self.display.go(self._routes.game(next_game(self._record, self._registry, trace=True)))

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
                        + " · with help" * best.helped
                        + " · this game" * (place == standing.place)
                    )
                    rows.append(
                        Paragraph(f"No. {place}: {best.summary} · {best.players}{notes}", size=style.SMALL)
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
        copy(shared_text(self._record.preset, challenge, self._registry))
        self.form.news = "Copied."

    def _to_beat(self, challenge: Challenge) -> Preset:
        return to_beat(self._record.as_challenge(challenge), challenge.summary)

    def _keep(self, challenge: Challenge) -> None:
        title = (
            f"{self._registry.game(self._record.preset.game).title} challenge {challenge.code[:11].strip()}"
        )
        save_preset(replace(self._to_beat(challenge), title=title), self._registry)
        self.form.news = f"Saved as {title}."


def _streak(record: Record, registry: PluginRegistry, history: History) -> str:
    daily = registry.game(record.preset.game).daily
    if not daily or find_preset(daily, registry).title != record.preset.title:
        return ""
    days = streak(record.preset, history.games, date.today())
    return f"That is {days} days in a row." if days > 1 else "Come back tomorrow, and it is a streak." * days
