"""This module holds the coach's review after a game: the shots that cost most, each beside a better one."""

from collections.abc import Sequence
from functools import partial

from crokinole.app.background.thinking import Thinking
from crokinole.app.screens.coaching import chance_bars
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.paths import ADVISED, path_guides
from crokinole.app.table.playback import show_shot
from crokinole.app.table.side_card import Item, Share, Words, heading
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import join_text, msg, plural
from crokinole.play.game import referee_of
from crokinole.play.record import Record
from crokinole.play.remarks import stroke_remark
from crokinole.play.wording import is_you, player_name
from crokinole.players.review import Mistake
from crokinole.players.shot_names import MISS
from crokinole.steps import ShotOutcome

_PLAYED_COLOUR = "#d83020"


class ReviewScreen(ScoredScreen):
    """A `ReviewScreen` goes through the people's costliest shots in a recorded game."""

    def __init__(
        self,
        context: AppContext,
        record: Record,
        registry: PluginRegistry,
        thinking: Thinking,
        routes: Routes,
    ) -> None:
        self._routes = routes
        seats, self._registry, self._thinking = record.people, registry, thinking
        super().__init__(Stage(context, referee_of(record, registry), record.state, seats[0]), record)
        self._record, self._index = record, 0
        self._mistakes: list[Mistake] = []
        self.run(self._wait_for_review(seats))

    def _wait_for_review(self, seats: Sequence[str]) -> Script:
        """Ask the coach to review these seats' shots, wait for the answer, and show the first mistake."""
        self.stage.say(msg("The coach is going over the game…"), msg("This takes a few seconds."))
        review = self._thinking.thinker.review(self._record, self._registry, seats)
        while not review.done():
            yield False
        self._mistakes = review.result()
        if self._mistakes:
            yield from self._compare()
        else:
            self.stage.say(msg("Nothing to mend"), msg("The coach found no shot that cost you anything."))

    def _outcomes(self) -> tuple[ShotOutcome, ShotOutcome]:
        """Return the outcomes of the mistaken shot on show, and of the better one."""
        mistake = self._mistakes[self._index]
        played, flick = self._record.entries[mistake.step].outcome, mistake.better.flick
        assert isinstance(played, ShotOutcome)
        return played, ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, mistake.better.motion)

    def _heading(self) -> str:
        """Return the banner's heading: which mistake is on show, and what it cost."""
        mistake = self._mistakes[self._index]
        place = {"number": self._index + 1, "total": len(self._mistakes)}
        if not mistake.in_points:
            return msg("{number} of {total}: a costly shot", **place)
        if mistake.cost < 3:
            cost = max(mistake.cost, 0.1)
            return msg("{number} of {total}: a difference of about {cost:.1f} points", cost=cost, **place)
        return plural(
            "{number} of {total}: a difference of about {count} point",
            "{number} of {total}: a difference of about {count} points",
            round(mistake.cost),
            **place,
        )

    def _compare(self, watch: ShotOutcome | None = None) -> Script:
        """Draw the paths of the player's mistaken shot and the coach's better one on the board.

        If `watch` is given, it is one of those two shots, and is played back first.
        """
        stage, (played, better) = self.stage, self._outcomes()
        before = self._record.before(self._mistakes[self._index].step)
        stage.camera.sit(played.seat)
        self.active = before.seats[played.seat]
        legend = msg("Red dashes show what {name} played.", name=player_name(self._record, played.seat))
        if is_you(self._record, played.seat):
            legend = msg("Red dashes show what you played.")
        stage.say(self._heading(), legend)
        if watch:
            stage.show(before)
            yield from show_shot(stage, watch)
            yield from stage.pause(1.2)
        stage.show(before)
        stage.mark(
            path_guides(played.motion, stage.look, stage.board, _PLAYED_COLOUR, True)
            + path_guides(better.motion, stage.look, stage.board, ADVISED)
        )
        yield True

    def _move_on(self, by: int) -> None:
        """Show the mistake that comes so many places later in the list, which wraps round."""
        self._index = (self._index + by) % len(self._mistakes)
        self.run(self._compare())

    def _practise(self) -> None:
        """Open the practice table at the mistake's position, with the better shot lined up."""
        mistake = self._mistakes[self._index]
        flick, before = mistake.better.flick, self._record.before(mistake.step)
        self.display.push(self._routes.practice_at(self._record.preset, before, flick.pick.seat, flick.shot))

    def side_items(self) -> list[Item]:
        """Return the coach's verdict on the mistake on show, and the chances of the better shot."""
        if not self._mistakes:
            return []
        mistake = self._mistakes[self._index]
        items = self._bad_stroke(mistake) if mistake.fault == "stroke" else self._bad_choice(mistake)
        items += [
            Words(msg("The green shot, with your hand:"), style.FAINT),
            *chance_bars(mistake.better, self.stage.state.rules),
        ]
        if mistake.wins is not None:
            items.append(Words(msg("After yours:"), style.FAINT))
            items.append(Share(msg("Win the round"), mistake.wins, style.BAD))
        return items

    def _bad_stroke(self, mistake: Mistake) -> list[Item]:
        """Return the verdict on a shot that was well chosen and badly played."""
        record = self._record
        sentences = [msg("The {shot} was a good shot to try.", shot=mistake.better.name)]
        comment = stroke_remark(
            record.before(mistake.step), record.entries[mistake.step], record.preset.physics
        )
        if comment and not comment.perfect:
            sentences.append(msg("Your stroke: {remark}.", remark=comment.words))
        return [heading(msg("The stroke, not the choice")), Words(join_text(" ", sentences))]

    def _bad_choice(self, mistake: Mistake) -> list[Item]:
        """Return the verdict on a shot in whose place another should have been chosen."""
        chosen = msg("You chose the {shot}.", shot=mistake.meant)
        if mistake.meant_kind == MISS:
            chosen = msg("Your shot could not work as it was lined up.")
        sentences = [chosen, msg("Better: the {shot}.", shot=mistake.better.name), mistake.better.why]
        return [heading(msg("The choice, not the stroke")), Words(join_text(" ", sentences))]

    def leave(self) -> None:
        """Cancel the coach's work, if the review has not come yet."""
        super().leave()
        self._thinking.stop()

    def tools(self) -> list[Tool]:
        """Return the toolbar's buttons: try the shot again, go to the next mistake, and the menu."""
        if not self._mistakes:
            return [self.close_tool()]
        onward = Tool("arrow_right", msg("Next"), partial(self._move_on, 1))
        return [Tool("t", msg("Try it again"), self._practise, True), onward, self.menu_tool()]

    def hidden_tools(self) -> list[Tool]:
        """Return the actions that watch the played or the better shot, go back one, and change the view."""
        if not self._mistakes:
            return []
        played, better = self._outcomes()
        return [
            Tool("q", msg("Watch yours"), lambda: self.run(self._compare(played))),
            Tool("e", msg("Watch the green one"), lambda: self.run(self._compare(better))),
            Tool("arrow_left", msg("The shot before"), partial(self._move_on, -1)),
            self.view_tool(),
        ]
