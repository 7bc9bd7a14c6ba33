"""This module holds the page with a finished game's numbers: its scorecard, shots and ratings."""

from collections.abc import Sequence
from typing import Final

from crokinole.app.menus.scorecard import match_rows, scorecard_rows
from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Gap, Paragraph, Row, TableRow
from crokinole.club.ratings import Rated, Rating, ratings
from crokinole.club.roster import games_with_present_names
from crokinole.files.text import folded
from crokinole.messages import join_text, msg
from crokinole.play.digest import why_unrated
from crokinole.play.figures import player_stats_by_seat
from crokinole.play.record import Record
from crokinole.play.scorecard import twenties_of
from crokinole.play.wording import player_name
from crokinole.players.counting import counts_twenties
from crokinole.rules.referee import Referee
from crokinole.storage.history import History

_ROUNDS_SHOWN: Final = 6


class ScoresPage(Dialog):
    """A `ScoresPage` has the numbers of a finished game, and leads to its replay and the coach's review."""

    width = 600.0

    def __init__(self, screen: GameScreen, history: History, routes: Routes) -> None:
        super().__init__(screen.display, msg("Scores"), lambda: rows)
        self._screen, self._record, self._history, self._routes = screen, screen.game.record, history, routes
        record, referee = self._record, screen.stage.referee
        rows: list[Row] = [
            *match_rows(record, referee),
            *self._rating_rows(),
            *scorecard_rows(record, referee, _ROUNDS_SHOWN),
            Gap(),
            *self._shot_rows(),
        ]

    def enter(self) -> None:
        """Put the finished game back on the table, in case a replay or a review has used it."""
        self._screen.stage.put_on_table()

    def buttons(self) -> list[Button]:
        """Return the buttons that open the replay and, if a person here played, the coach's review."""
        display, record = self.display, self._record
        replay = Button(msg("Watch the replay"), lambda: display.push(self._routes.replay(record)))
        review = Button(msg("The coach's review"), lambda: display.push(self._routes.review(record)))
        return [replay, review] if record.people_here else [replay]

    def _rating_rows(self) -> list[Row]:
        """Return a row with each named person's new rating, or with why the game was not rated."""
        record, people = self._record, self._screen.context.preferences.people
        players = [record.players[seat] for seat in record.people_here]
        if not any(player.name for player in players) or len(set(record.start.seats.values())) < 2:
            return []
        if reason := why_unrated(record):
            return [Paragraph(reason, size=15)]
        by_name = ratings(games_with_present_names(self._history.games, people))
        names = [people.identify(player, record.started).name for player in players]
        sentences = [_rating_sentence(name, by_name.get(folded(name), []), record.id) for name in names]
        return [Paragraph(join_text(" ", sentences), size=15)] if any(sentences) else []

    def _shot_rows(self) -> list[Row]:
        """Return the table of each player's shots, take-outs, 20s and fouls, where the game has them."""
        columns = shot_columns(self._record, self._screen.stage.referee)
        rows: list[Row] = [TableRow("", list(columns.values()), head=True)]
        by_seat = player_stats_by_seat(self._record)
        for seat, figures in by_seat.items():
            counts = [getattr(figures, name) for name in columns]
            rows.append(TableRow(player_name(self._record, seat), [str(count) for count in counts]))
        sides, in_the_bowl = self._record.start.seats, twenties_of(self._record)
        shot = sum(figures.twenties for figures in by_seat.values())
        if "twenties" in columns and shot != sum(in_the_bowl[side] for side in set(sides.values())):
            note = msg("The scorecard's 20s are those that stood, whoever knocked them in.")
            rows.append(Paragraph(note, size=style.SMALL))
        return rows


def shot_columns(record: Record, referee: Referee) -> dict[str, str]:
    """Return the heading of each figure that means something in a game, by its name in `PlayerStats`."""
    sides, columns = set(record.start.seats.values()), dict[str, str](shots=msg("Shots"))
    owners = {disc.side for disc in (*record.start.discs, *record.state.discs) if not disc.neutral}
    if len(sides | owners) > 1:
        columns["take_outs"] = msg("Take-outs")
    if any(counts_twenties(referee, record.start, side) for side in sides):
        columns["twenties"] = msg("20s shot")
    return columns | {"fouls": msg("Fouls")}


def _rating_sentence(name: str, history: Sequence[Rated], game: str) -> str:
    """Return a person's rating after the game with that id, and its change, or "" if it was not rated."""
    before = Rating()
    for rated in history:
        if rated.game == game:
            mean, change = rated.rating.mean, rated.rating.mean - before.mean
            return msg("{name} is rated {rating:.0f} ({change:+.0f}).", name=name, rating=mean, change=change)
        before = rated.rating
    return ""
