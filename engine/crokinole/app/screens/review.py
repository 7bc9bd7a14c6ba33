"""This module holds the coach's review after a game: the shots that cost most, each beside a better one."""

from functools import partial

from crokinole.app.background.thinking import Thinking
from crokinole.app.screens.coaching import chance_bars, chances_line
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.paths import ADVISED, path_guides
from crokinole.app.table.playback import show_shot
from crokinole.app.table.side_card import Item, Words, heading
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import join_text, msg, plural
from crokinole.play.game import referee_of
from crokinole.play.record import Record
from crokinole.play.remarks import stroke_remark
from crokinole.play.wording import is_you, player_name
from crokinole.players.coach import Hint
from crokinole.players.review import SOUND, Mistake, costliest_mistakes
from crokinole.steps import ShotOutcome

_PLAYED_COLOUR = "#d83020"


class ReviewScreen(ScoredScreen):
    """A `ReviewScreen` goes through the costliest shots of this home's people in a recorded game."""

    def __init__(
        self,
        context: AppContext,
        record: Record,
        registry: PluginRegistry,
        thinking: Thinking,
        routes: Routes,
    ) -> None:
        self._routes = routes
        seats = record.people_here or record.people  # a friend has a review in their own home
        super().__init__(Stage(context, referee_of(record, registry), record.state, seats[0]), record)
        self._record, self._index = record, 0
        self._mistakes: list[Mistake] = []
        self._review = thinking.thinker.review(record, registry, seats)
        self.run(self._wait_for_review())

    def _wait_for_review(self) -> Script:
        """Wait for the coach's review, and show the costliest mistake."""
        self.stage.say(msg("The coach is going over the game…"), msg("This takes a few seconds."))
        while not self._review.done():
            yield False
        self._mistakes = costliest_mistakes(self._review.result())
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
        cost = cost_words(self._mistakes[self._index])
        return msg(
            "{number} of {total}: {cost}", number=self._index + 1, total=len(self._mistakes), cost=cost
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
        self.display.push(
            self._routes.practice_at(
                self._record.preset, before, flick.pick.seat, flick.shot, self._record.players
            )
        )

    def side_items(self) -> list[Item]:
        """Return the coach's verdict on the mistake on show, and the chances before and after it."""
        if not self._mistakes:
            return []
        mistake = self._mistakes[self._index]
        title, sentences = verdict(self._record, mistake)
        items: list[Item] = [heading(title), *map(Words, sentences)]
        if not (mistake.better.chances and mistake.after):
            green = Words(msg("The green shot, with your hand:"), style.FAINT)
            return [
                *items,
                green,
                *chance_bars(mistake.better, self.stage.state.rules),
                *self._puzzles_tools(),
            ]
        before, after = chances_line(mistake.better.chances), chances_line(mistake.after)
        figures = [
            Words(join_text("\n", [msg("Before your shot:"), before]), style.GOLD),
            Words(join_text("\n", [msg("After it:"), after]), style.BAD),
        ]
        return [*items, *figures, *self._puzzles_tools()]

    def _puzzles_tools(self) -> list[Tool]:
        """Return the button that leads to the puzzles of whoever made the mistake, if they are here."""
        player = self._record.players[self._outcomes()[0].seat]
        if player.elsewhere:
            return []
        puzzles = partial(self._routes.own_puzzles, player.name)
        return [Tool("p", msg("Your own puzzles"), lambda: self.display.push(puzzles()))]

    def shorter_side_items(self) -> list[list[Item]]:
        """Return the card's contents in smaller print."""
        items = self.side_items()
        return [[item._replace(size=style.SMALL) if isinstance(item, Words) else item for item in items]]

    def leave(self) -> None:
        """Cancel the coach's work, if the review has not come yet."""
        super().leave()
        self._review.cancel()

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
            *self._puzzles_tools(),
            self.view_tool(),
        ]


def cost_words(mistake: Mistake) -> str:
    """Return what a mistake cost: the change in the round's chances, or if there was none, in points."""
    if mistake.chance_lost and mistake.better.chances and mistake.after:
        (win, _, loss), (win_after, _, loss_after) = (
            mistake.better.chances.percentages(),
            mistake.after.percentages(),
        )
        if win - win_after >= loss_after - loss:
            return msg("the chance to win fell from {before}% to {after}%", before=win, after=win_after)
        return msg("the chance to lose rose from {before}% to {after}%", before=loss, after=loss_after)
    if not mistake.in_points:
        return msg("a costly shot")
    if mistake.cost < 3:
        return msg("a difference of about {cost:.1f} points", cost=max(mistake.cost, 0.1))
    return plural(
        "a difference of about {count} point", "a difference of about {count} points", round(mistake.cost)
    )


def verdict(record: Record, mistake: Mistake) -> tuple[str, list[str]]:
    """Return a heading that says what was at fault in a mistake, and the sentences that explain it."""
    meant = mistake.meant
    assert meant
    if mistake.fault == "choice":
        return msg("The choice, not the stroke"), [_what_was_chosen(mistake, meant), mistake.better.why]
    sentences: list[str]
    if mistake.was_nearly_best:
        title, sentences = (
            msg("The stroke, not the choice"),
            [msg("The {shot} was a good shot to try.", shot=meant.name)],
        )
    else:
        title = msg("Mostly the stroke")
        sentences = [msg("Your {shot} could have worked, though the green shot was better.", shot=meant.name)]
    remark = stroke_remark(record.before(mistake.step), record.entries[mistake.step], record.preset.physics)
    if remark and not remark.perfect:
        sentences.append(msg("Your stroke: {remark}.", remark=remark.words))
    return title, sentences


def _what_was_chosen(mistake: Mistake, meant: Hint) -> str:
    """Return the sentences that say what was wrong with the shot that was `meant`, and what was better."""
    chosen = msg("You chose the {shot}.", shot=meant.name)
    advice = msg("Better: the {shot}.", shot=mistake.better.name)
    if mistake.meant_fouls:
        chosen = msg("As you lined it up, your shot was a foul even when struck perfectly.")
    elif meant.valid < SOUND:
        chosen = msg("As you lined it up, your shot was more often a foul than not.")
    elif meant.kind == mistake.better.kind:
        advice = msg("The green one has a better line or speed.")
    return join_text(" ", [chosen, advice])
