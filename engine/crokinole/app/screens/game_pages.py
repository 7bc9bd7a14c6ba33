"""This module opens the pages that look into a live game, none of which may give away a step to come."""

from collections.abc import Callable

from msgspec.structs import replace

from crokinole.app.screens.routes import Routes
from crokinole.app.screens.slow_motion import SlowMotion
from crokinole.app.table.stage import Stage
from crokinole.messages import msg
from crokinole.play.highlights import shot_to_send
from crokinole.play.live_game import LiveGame
from crokinole.play.record import Entry, Record
from crokinole.rules.colours import nearest_colour_id


class GamePages:
    """`GamePages` opens a game's slow motion, Send page, practice table, rules and scorecard."""

    def __init__(self, live: LiveGame, stage: Stage, routes: Routes, seat: str | None) -> None:
        """Open them for the person at `seat`, or with None for somebody who only watches."""
        self._live, self._stage, self._routes, self._seat = live, stage, routes, seat
        self._display = stage.context.display

    def open_slow_motion(self) -> None:
        """Show in slow motion the last shot that has come to rest on the table."""
        if record := self._record_to_last_shot():
            self._display.push(SlowMotion(record, self._stage, self._routes))

    def open_sending(self) -> None:
        """Open the page that sends a friend a shot, at the one that the people here most likely want."""
        if record := self._record_to_last_shot():
            if not self._live.unshown:
                record = replace(record, over=self._live.game.record.over)
            step = shot_to_send(record, self._live.local_seats)
            self._display.push(
                self._routes.send_shot(record.preset, record.before(step), record.entries[step], record)
            )

    def open_practice(self) -> None:
        """Open the practice table with the position that is on show."""
        record, state = self._live.game.record, self._stage.state
        self._display.push(
            self._routes.practice_at(record.preset, state, self._seat or state.turn, players=record.players)
        )

    def open_rules(self) -> None:
        """Open the page with this game's rules."""
        record, reader = self._live.game.record, self._seat or "south"
        colours = {seat: player.colour for seat, player in record.players.items()}
        if record.start.seats[reader] != record.start.seats["south"]:
            # The cards show the reader's shots from the south, so the two sides change colours there.
            ours, theirs = (nearest_colour_id(self._stage.colour_at(seat)) for seat in (reader, "south"))
            colours = {"south": ours, "north": theirs}
        self._display.push(self._routes.rules(record.preset, colours))

    def open_scorecard(self) -> None:
        """Open the scorecard of the game as far as the table has shown it."""
        stage = self._stage
        record = self._shown_record(lambda entry: stage.state is entry.state or bool(stage.sums))
        self._display.push(self._routes.scorecard(record, stage.referee))

    def _record_to_last_shot(self) -> Record | None:
        """Return the record as far as the table has played it. If it has no shot, say so and return None."""
        record = self._shown_record(lambda entry: self._stage.last_played is entry.outcome)
        if any(entry.ruling for entry in record.entries):
            return record
        self._display.show_notice(msg("No shot has been played yet."))
        return None

    def _shown_record(self, is_far_enough: Callable[[Entry], bool]) -> Record:
        """Return the game's record, cut short to the steps that the player has seen so far.

        The step that is now being animated is included if `is_far_enough` returns true for it.
        """
        record, steps = self._live.game.record, self._live.shown
        if self._live.unshown and is_far_enough(self._live.unshown[0]):
            steps += 1
        return replace(record, entries=record.entries[:steps], over=None)
