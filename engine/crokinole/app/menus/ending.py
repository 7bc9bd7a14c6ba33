"""This module holds the page at the end of a game: how it went, and what to play next."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace

from crokinole.app.menus.rematch import rematch
from crokinole.app.menus.scorecard import match_rows, scorecard_rows
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import FOOT, Dialog
from crokinole.app.ui.rows import Button, ButtonBar, Gap, Heading, Paragraph, Row, TableRow
from crokinole.catalogue.library import find_preset, save_preset
from crokinole.catalogue.preset import Preset, game_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.sharing import shared_text, verdict_against, with_result_to_beat
from crokinole.club.ladders import Rung, streak, suggested_rung
from crokinole.club.ratings import Rated, Rating, ratings
from crokinole.club.roster import games_with_present_names
from crokinole.files.text import folded, with_full_stop
from crokinole.messages import and_list, join_text, msg, plural
from crokinole.play.digest import why_unrated
from crokinole.play.figures import player_stats_by_seat
from crokinole.play.match import match_continues, next_game
from crokinole.play.record import Record
from crokinole.play.scorecard import had_a_tie_break
from crokinole.play.wording import game_result_text, is_you, player_name, scores_text
from crokinole.steps import Challenge
from crokinole.storage.bests import Standing
from crokinole.storage.history import History

_BESTS_SHOWN = 3
_ROUNDS_SHOWN = 6


class Ending(Dialog):
    """An `Ending` is the page with a finished game's result, over the table as that game left it."""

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
        super().__init__(screen.display, game_result_text(record.over, look), self._page_rows)
        self._screen, self._record, self._over = screen, record, record.over
        self._standing, self._registry, self._routes = standing, registry, routes
        self._rematch = partial(rematch, screen, registry, routes)
        self._figures, self._suggestion = player_stats_by_seat(record), suggested_rung(record, registry)
        history.refresh()
        self._history, self._streak = history, _streak_sentence(record, registry, history)
        referee = screen.stage.referee
        self._standings = [*match_rows(record, referee), *self._rating_rows()]
        self._scorecard = scorecard_rows(record, referee, _ROUNDS_SHOWN)
        self.width = 600.0
        # Space moves the game on right up to this page, so here it has nothing to press until a key chooses.
        self.wait_for_a_choice("" if self._suggestion else FOOT)

    def _page_rows(self) -> list[Row]:
        """Return the page's rows: the result, what to try next, the scorecard, figures and any challenge."""
        challenge = self._over.challenge
        rows: list[Row] = [Paragraph(join_text(" ", [self._praise(), self._final_score()]), style.TEXT)]
        rows += self._standings
        if challenge and (against := verdict_against(self._record.preset, challenge)):
            rows.append(Paragraph(against, style.GOLD))
        if self._streak:
            rows.append(Paragraph(self._streak, style.GOLD))
        if self._suggestion:
            rows.append(self._suggestion_button(*self._suggestion))
        rows += [*self._scorecard, Gap(), *self._figure_rows(), Gap(), self._looking_back_bar()]
        if challenge:
            rows += self._challenge_rows(challenge)
        return rows

    def _praise(self) -> str:
        """Return the sentence that congratulates the winners, or "" if none has a name to be called by."""
        record = self._record
        winners = [seat for seat, side in record.start.seats.items() if side == self._over.winner]
        names = [player_name(record, seat) for seat in winners if not is_you(record, seat)]
        if not names:
            return ""
        if len(names) < len(winners):
            return msg("Well played, you and {names}.", names=and_list(names))
        return msg("Well played, {names}.", names=and_list(names))

    def _final_score(self) -> str:
        """Return the sentence that gives the final score, or "" if the game keeps none."""
        score = scores_text(self._screen.stage.referee, self._record.state)
        if not score:
            return ""
        if had_a_tie_break(self._record):
            return msg("Final score: {score}, and a tie-break.", score=score)
        return with_full_stop(msg("Final score: {score}", score=score))

    def _suggestion_button(self, rung: Rung, harder: bool) -> Button:
        """Return the button that starts a game at a suggested difficulty, worded as `harder` or easier."""
        label = msg("That was hard. Try {title}", title=rung.preset.title)
        if harder:
            label = msg("Ready for more? Play {title}", title=rung.preset.title)
        return Button(label, partial(self._rematch, rung.preset), help=rung.preset.summary, main=True)

    def _looking_back_bar(self) -> ButtonBar:
        """Return the buttons that open the coach's review, if a person played, and the replay."""
        display, record = self.display, self._record
        replay = Button(msg("Watch the replay"), lambda: display.push(self._routes.replay(record)))
        review = Button(
            msg("The coach's review"),
            lambda: display.push(self._routes.review(record)),
            help=msg("The three costliest shots."),
        )
        return ButtonBar("looks", [review, replay] if record.people else [replay])

    def _rating_rows(self) -> list[Row]:
        """Return a row with each named person's new rating, or with why the game was not rated."""
        record, people = self._record, self._screen.context.preferences.people
        players = [record.players[seat] for seat in record.people]
        if not any(player.name for player in players) or len(set(record.start.seats.values())) < 2:
            return []
        if reason := why_unrated(record):
            return [Paragraph(reason, size=15)]
        by_name = ratings(games_with_present_names(self._history.games, people))
        names = [people.identify(player, record.started).name for player in players]
        sentences = [_rating_sentence(name, by_name.get(folded(name), []), record.id) for name in names]
        return [Paragraph(join_text(" ", sentences), size=15)] if any(sentences) else []

    def _figure_rows(self) -> list[Row]:
        """Return the table of each player's shots, take-outs, 20s and fouls."""
        rows: list[Row] = [
            TableRow("", (msg("Shots"), msg("Take-outs"), msg("20s"), msg("Fouls")), head=True)
        ]
        for seat, figures in self._figures.items():
            counts = (figures.shots, figures.take_outs, figures.twenties, figures.fouls)
            rows.append(TableRow(player_name(self._record, seat), [str(count) for count in counts]))
        return rows

    def enter(self) -> None:
        """Put the finished game back on the table, in case a replay or a review has used it."""
        super().enter()
        self._screen.stage.put_on_table()

    def buttons(self) -> list[Button]:
        """Return the buttons at the foot: a rematch, the next game or the club night; and the menu."""
        again = Button(msg("Rematch"), self._rematch, help=msg("A new game, by the same rules."), main=True)
        if self._record.night:
            again = Button(msg("Back to the club night"), self._open_night, main=True)
        elif match_continues(self._record):
            again = Button(msg("Next game"), self._next_game, help=msg("The other side starts."), main=True)
        return [again, Button(msg("Main menu"), self.display.home)]

    def _open_night(self) -> None:
        """Leave for the page of the club night that this game belongs to."""
        self.display.go(self._routes.night(self._record.night))

    def _next_game(self) -> None:
        """Start the next game of the match."""
        self.display.go(self._routes.game(next_game(self._record, self._registry, trace=True)))

    def _challenge_rows(self, challenge: Challenge) -> list[Row]:
        """Return the challenge's code, its best results, and buttons that share, save and replay it."""
        rows: list[Row] = [
            Heading(msg("This challenge: {result}", result=challenge.summary)),
            Paragraph(challenge.code, style.TEXT),
        ]
        if self._standing:
            rows += _best_rows(self._standing)
        buttons = [
            Button(
                msg("Copy"),
                partial(self._copy_challenge, challenge),
                help=msg("With its rules and your result. A friend pastes it into New game."),
            ),
            Button(
                msg("Save as preset"),
                partial(self._save_as_preset, challenge),
                help=msg("It gets a card of its own among the games."),
            ),
            Button(
                msg("Try it again"),
                partial(self._rematch, self._preset_to_beat(challenge)),
                help=msg("Meet the same challenge."),
            ),
        ]
        return [*rows, ButtonBar("challenge", buttons)]

    def _copy_challenge(self, challenge: Challenge) -> None:
        """Copy to the clipboard the line with which a friend can play the same challenge."""
        copy(shared_text(self._record.preset, challenge, self._registry))
        self.form.news = msg("Copied.")

    def _preset_to_beat(self, challenge: Challenge) -> Preset:
        """Return the preset that plays this challenge again, with this game's result to beat."""
        return with_result_to_beat(self._record.as_challenge(challenge), challenge.summary)

    def _save_as_preset(self, challenge: Challenge) -> None:
        """Save the challenge as one of the player's own presets, with this game's result to beat."""
        game = game_of(self._record.preset, self._registry).title
        # The title becomes the player's own text, so it is stored in their language.
        title = self.display.canvas.render(
            msg("{game} challenge {code}", game=game, code=challenge.code[:11].strip())
        )
        save_preset(replace(self._preset_to_beat(challenge), title=title), self._registry)
        self.form.news = msg("Saved as {title}.", title=title)


def _rating_sentence(name: str, history: Sequence[Rated], game: str) -> str:
    """Return a person's rating after the game with that id, and its change, or "" if it was not rated."""
    before = Rating()
    for rated in history:
        if rated.game == game:
            mean, change = rated.rating.mean, rated.rating.mean - before.mean
            return msg("{name} is rated {rating:.0f} ({change:+.0f}).", name=name, rating=mean, change=change)
        before = rated.rating
    return ""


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


def _streak_sentence(record: Record, registry: PluginRegistry, history: History) -> str:
    """Return a sentence on how many days in a row the daily challenge has been played.

    Return "" if the recorded game is not the daily challenge, or there is no streak.
    """
    daily = game_of(record.preset, registry).daily
    if not daily or find_preset(daily, registry).title != record.preset.title:
        return ""
    days = streak(record.preset, history.games, date.today())
    if days > 1:
        return plural("That is {count} day in a row.", "That is {count} days in a row.", days)
    return msg("Come back tomorrow, and it is a streak.") if days else ""
