"""This module holds the screen of a puzzle from a person's own game: their mistake, to be played again."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from crokinole.app.aiming import Aiming
from crokinole.app.background.game_findings import GameFindings
from crokinole.app.background.thinking import Thinking
from crokinole.app.screens.coaching import chance_bars, lined_up_items
from crokinole.app.screens.puzzle_words import (
    answer_cost_text,
    comparison_items,
    result_text,
    schedule_text,
    situation_lines,
    verdict_words,
)
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import show_shot
from crokinole.app.table.side_card import Item, Words, heading
from crokinole.app.table.stage import Script
from crokinole.app.ui import style
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Paragraph
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.findings import fingerprint
from crokinole.club.own_puzzles import OwnPuzzle
from crokinole.dates import date_text
from crokinole.errors import BadInput, CrokinoleError
from crokinole.messages import join_text, msg
from crokinole.play.results import colour_names
from crokinole.play.shooting import Flick
from crokinole.play.stroke import Aids, Hand
from crokinole.players.coach import position_for_coaching
from crokinole.players.levels import level_for_form
from crokinole.players.puzzle_judge import Standard, Verdict, by_rules, judge_try, standard_for
from crokinole.steps import Shoot, ShotOutcome
from crokinole.storage.puzzle_schedule import Progress, after_help, after_making, after_try, open_go
from crokinole.storage.puzzles import ProgressChange
from crokinole.storage.records import read_record

_Result = TypeVar("_Result")


class OwnPuzzleScreen(SingleShotScreen):
    """An `OwnPuzzleScreen` sets out the first of some puzzles for one person, and judges their tries."""

    def __init__(
        self,
        context: AppContext,
        puzzles: Sequence[OwnPuzzle],
        name: str,
        registry: PluginRegistry,
        thinking: Thinking,
        findings: GameFindings,
    ) -> None:
        """Read the puzzle's game. Raise BadInput if it has gone, or no longer has that shot."""
        self._puzzle, *self._later = puzzles
        self._name, self._registry, self._thinking, self._findings = name, registry, thinking, findings
        record, shot, seat = read_record(self._puzzle.game.path), self._puzzle.shot, self._puzzle.seat
        if fingerprint(record, shot.step + 1) != shot.fingerprint:
            raise BadInput(msg("That shot has been undone, so it is no longer a puzzle."))
        self._then, before = record.entries[shot.step], record.before(shot.step)
        self._position = position_for_coaching(record, before, self._then.asked, seat)
        super().__init__(context, record.preset, before, registry)
        self.person = name
        stage, side = self.stage, before.seats[seat]
        stage.referee.use_colours({place: player.colour for place, player in record.players.items()})
        stage.look = stage.referee.look(before)
        stage.side_names = colour_names(stage.look)
        self._situation = join_text(
            "\n",
            [
                msg("You play {side}.", side=stage.side_names[side].text),
                *situation_lines(stage.referee, before, side, stage.side_names),
            ],
        )
        then = result_text(stage.referee, before, self._then)
        self._mistake_text = join_text(" ", [msg("In the game, you missed a better shot here."), then])
        self._verdict: Verdict | None = None  # on the try that has just been taken
        self._standard: Standard | None = None
        self._is_answer_shown = False
        self._is_judging = False  # from a shot until its verdict, which no key may cut short
        self._finding_standard = self._ask_for_standard()
        self._try_again()

    @property
    def _progress(self) -> Progress | None:
        """Return how far this puzzle has come."""
        return self._findings.stored.progress.get(self._puzzle.key)

    def due_step(self) -> Shoot:
        """Return the step that the game asked for, with the discs that this person could shoot."""
        assert isinstance(self._position.step, Shoot)
        return self._position.step

    def _ask_for_standard(self) -> Future[Standard]:
        """Have the coach find the best shot for the player's present hand, while they look at the board."""
        position = self._position
        levels = {**position.levels, position.seat: level_for_form(self.player.form)}
        self._position, self._standard = replace(position, levels=levels), None
        return self._submit(partial(standard_for, position=self._position, then=self._then.state))

    def _submit(self, job: Callable[..., _Result]) -> Future[_Result]:
        """Have a worker call `job` with the game's referee, and return a future for the result."""
        return self._thinking.thinker.submit(self.preset, self._registry, partial(by_rules, self.preset, job))

    def _wait_for(self, future: Future[_Result]) -> Generator[bool, None, _Result]:
        """Say that the coach is at work until `future` is done, and return its result."""
        if not future.done():
            self.stage.say(msg("The coach is looking…"))
        while not future.done():
            yield False
        return future.result()

    def _store(self, change: ProgressChange) -> bool:
        """Save a change to the puzzle's progress, or warn. Return whether a go was open before it."""
        try:
            return open_go(self._findings.change(self._puzzle.key, change), self._findings.today) is not None
        except BadInput as error:
            self.display.show_notice(msg("Your puzzles were not saved. {reason}", reason=str(error)))
            return False

    def _try_again(self) -> None:
        """Set the position out again, for another try."""
        self.run(self._take_a_try())

    def _set_out(self) -> None:
        """Show the puzzle's position, with no verdict."""
        self._verdict = None
        self.stage.show(self._position.state.with_turn(self._puzzle.seat))

    def _take_a_try(self) -> Script:
        """Let the player shoot, have the try judged, and say how it did."""
        stage = self.stage
        self._set_out()
        stage.say(msg("Find a better shot"), stage.referee.prompt(stage.state, self.due_step()))
        flick = yield from self.aim_shot()
        counts, self._is_judging = self._store(after_try), True
        entry = yield from self.shoot(flick)
        self._standard = standard = yield from self._wait_for(self._finding_standard)
        job = partial(judge_try, position=self._position, standard=standard, entry=entry)
        self._verdict = verdict = yield from self._wait_for(self._submit(job))
        self._is_judging = False
        if verdict.grade == "made":
            self.context.sounds.play("win" if counts else "round")
            if counts:
                self._store(after_making)
        title, why = verdict_words(verdict, result_text(stage.referee, self._position.state, entry))
        stage.say(title, why, style.GOOD if verdict.grade == "made" else style.TEXT)
        self.display.guard_input(LONG_PAUSE)
        yield True

    def _show_answer(self) -> Script:
        """Play the coach's shot for the player to watch, which ends their go, and let them try it."""
        self._set_out()
        self._standard = standard = yield from self._wait_for(self._finding_standard)
        self._store(after_help)
        self._is_answer_shown, (pick, shot) = True, (standard.best.flick.pick, standard.best.flick.shot)
        self.stage.say(msg("Watch."), msg("This is the coach's shot, struck perfectly."))
        yield from show_shot(self.stage, ShotOutcome(pick.seat, pick.disc, shot, standard.best.motion))
        yield from self.stage.pause(1.2)
        yield from self._take_a_try()

    def _watch_mistake(self) -> Script:
        """Play back the shot that was played in the game, and then let the player try."""
        assert isinstance(self._then.outcome, ShotOutcome)
        self._set_out()
        self.stage.say(msg("Watch."), msg("This is what you played in the game."))
        yield from show_shot(self.stage, self._then.outcome)
        yield from self.stage.animate_to(self._then.state)
        yield from self.stage.pause(1.2)
        yield from self._take_a_try()

    def aim(self, aiming: Aiming) -> Generator[bool, None, Flick | None]:
        """Let the player aim and shoot, with the coach's shot lined up once they have seen it."""
        if self._is_answer_shown and self._standard:
            aiming.advise(self._standard.best.flick, self._standard.best.motion)
            self.stage.say(msg("Now you try."), self._standard.best.why)
        return super().aim(aiming)

    def choose(self, hand: Hand | None = None, aids: Aids | None = None) -> None:
        """Save the person's new `hand` or `aids`. Another hand may have another best shot."""
        super().choose(hand, aids)
        if hand:
            self._finding_standard = self._ask_for_standard()
            self._try_again()

    def _open_next(self) -> None:
        """Close this puzzle, and open the next one that is due and that can still be opened."""
        self.display.pop()
        for first in range(len(self._later)):
            try:
                parts = self._name, self._registry, self._thinking, self._findings
                self.display.push(OwnPuzzleScreen(self.context, self._later[first:], *parts))
                return
            except CrokinoleError as error:
                self.display.show_notice(str(error))

    def leave(self) -> None:
        """Cancel the coach's work, as the screen closes."""
        super().leave()
        self._thinking.stop()

    def side_items(self) -> list[Item]:
        """Return the tries that are left, and the verdict's figures, the coach's shot or the situation."""
        if self._is_judging:
            return []
        items: list[Item] = [Words(schedule_text(self._progress, self._findings.today), style.GOLD)]
        if self._verdict and self._standard:
            return [
                *items,
                *comparison_items(self._verdict.meant, self._standard.best, self._position.state.rules),
            ]
        if self._is_answer_shown and self._standard:
            best = self._standard.best
            items = [heading(best.title), Words(msg("With your hand:"), style.FAINT)]
            items += chance_bars(best, self._position.state.rules)
            if self.aiming:
                items += lined_up_items(self.aiming, self.display.keys)
            return [*items, Words(schedule_text(self._progress, self._findings.today), style.GOLD)]
        return [*items, Words(self._situation), Words(self._mistake_text, style.FAINT), self._watch_tool()]

    def footnote(self) -> str:
        """Return which game the puzzle is from, and how that game stood."""
        game = self._puzzle.game
        source = join_text(" · ", [game.title, date_text(game.when)])
        return join_text("\n", [source, *self.stage.referee.describe(self._position.state)])

    def tools(self) -> list[Tool]:
        """Return the toolbar's buttons: the answer and the menu, and after a try the way on."""
        if self._is_judging:
            return [self.menu_tool()]
        if not self._verdict:
            return [self._answer_tool(), self.menu_tool()]
        if open_go(self._progress, self._findings.today):
            return [
                Tool("space", msg("Try again"), self._try_again, True),
                self._answer_tool(),
                self.menu_tool(),
            ]
        onward = Tool("space", msg("Next") if self._later else msg("Finish"), self._open_next, True)
        again = Tool("r", msg("Again"), self._try_again)
        return [onward, again if self._is_answer_shown else self._answer_tool(), self.menu_tool()]

    def _answer_tool(self) -> Tool:
        """Return the button that shows the coach's shot."""
        return Tool("c", msg("Show me"), self._offer_answer)

    def _offer_answer(self) -> None:
        """Show the coach's shot, but ask first if that would cost the player anything."""
        display = self.display
        if self._is_answer_shown or not (cost := answer_cost_text(self._progress, self._findings.today)):
            self.run(self._show_answer())
            return

        def show() -> None:
            display.pop()
            self.run(self._show_answer())

        buttons = [Button(msg("Keep trying"), display.pop), Button(msg("Show the answer"), show)]
        display.push(
            Dialog(display, msg("See the coach's shot?"), lambda: [Paragraph(cost, style.TEXT), *buttons])
        )

    def _watch_tool(self) -> Tool:
        """Return the button that plays back the shot from the game."""
        return Tool("g", msg("Watch what you played"), lambda: self.run(self._watch_mistake()))

    def hidden_tools(self) -> list[Tool]:
        """Return the actions that the menu lists, which also answer to their keys."""
        if self._is_judging:
            return [self.view_tool()]
        again = [Tool("r", msg("Again"), self._try_again)] if self._verdict else []
        return [
            *again,
            self._watch_tool(),
            Tool("n", msg("Skip"), self._open_next),
            *self.hand_and_aids_tools(),
            self.view_tool(),
            self.help_tool(),
        ]
