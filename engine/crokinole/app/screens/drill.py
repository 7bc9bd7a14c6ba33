"""This module holds the screen of a drill: a run of shots at one task, and then how the run went."""

from collections import Counter
from concurrent.futures import Future
from functools import partial
from random import Random
from statistics import fmean
from typing import Final

from msgspec.structs import replace

from crokinole.app.background.thinking import Thinking
from crokinole.app.input.events import InputEvent
from crokinole.app.scene import Guide, Ring
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.paths import path_guides
from crokinole.app.table.side_card import Columns, Item, Pips, Share, Words, heading
from crokinole.app.table.stage import Script
from crokinole.app.ui import style
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.drills import Drill
from crokinole.exercises.goals import goal_shortfall
from crokinole.messages import join_text, msg, plural
from crokinole.play.record import Entry, now
from crokinole.play.remarks import stroke_remark
from crokinole.play.stroke import Aids, Hand
from crokinole.play.wording import level_name
from crokinole.players.drill_rates import drill_rate
from crokinole.players.levels import LEVELS
from crokinole.state import State
from crokinole.steps import ShotOutcome
from crokinole.storage.drill_history import Run, keep_rates, keep_run, known_rates, runs_of, streaks

_RUNS_SHOWN: Final = 20
_POSITIONS: Final = range(10)  # for the computer's rates, where the file gives none
_MISS_COLOUR: Final = "#d83020"


class DrillScreen(SingleShotScreen):
    """A `DrillScreen` sets a drill's position out for each shot of a run, and notes which were `made`."""

    def __init__(
        self, context: AppContext, drill: Drill, registry: PluginRegistry, thinking: Thinking
    ) -> None:
        self._drill, self._registry, self._thinking = drill, registry, thinking
        setup = drill.setup(Random(), registry)
        super().__init__(context, setup.preset, setup.state_before(setup.attempts[0]), registry)
        self.made: tuple[bool, ...] = ()
        self._misses: list[tuple[State, Entry]] = []
        self._runs: list[Run] = []  # the player's runs with this hand; empty until this run has ended
        self._rates = drill.rates or known_rates(drill.digest)
        self._measuring: dict[str, Future[float]] = {}
        self._start_run()

    def _start_run(self) -> None:
        """Start the drill again from its first shot, discarding any unfinished series of shots."""
        self.made, self._misses, self._runs = (), [], []
        self.run(self._play_run())

    def _play_run(self) -> Script:
        """Set out each of the run's shots, let the player take it, and at the end show the result."""
        stage, preset = self.stage, self.preset
        if stage.camera.overhead:
            stage.camera.toggle_overhead(self.display.keys)
        while len(self.made) < self._drill.shots:
            setup = self._drill.setup(self.luck, self._registry)
            assert setup.goal
            stage.show(before := setup.state_before(setup.attempts[0]))
            stage.say(preset.title, preset.summary)
            if self._drill.scattered:
                self.last_stance = None
            flick = yield from self.aim_shot()
            entry = yield from self.shoot(flick, goal=setup.goal)
            fault = goal_shortfall(setup.goal, before, entry)
            self.made += (not fault,)
            if fault:
                self._misses.append((before, entry))
                stage.say(msg("Missed"), fault, style.BAD)
            else:
                stage.say(msg("Made it!"), colour=style.GOOD)
            yield from stage.pause(0.4)
        self._finish()
        yield True

    def _finish(self) -> None:
        """Store the run that has just ended, and show its result with the paths of its misses from above."""
        stage = self.stage
        run = self._store_run()
        is_best = len(self._runs) > 1 and run.rate > max(earlier.rate for earlier in self._runs[:-1])
        self.context.sounds.play("win" if is_best or not self._misses else "round")
        figures = {"made": sum(self.made), "shots": len(self.made)}
        result = msg("{made} of {shots}", **figures)
        if is_best:
            result = msg("{made} of {shots}: your best yet!", **figures)
        legend = msg("The red lines show where your misses went.") if self._misses else msg("Not one miss.")
        stage.say(result, legend, style.GOLD)
        stage.show(replace(stage.state, discs=()))
        stage.mark([guide for miss in self._misses for guide in self._miss_guides(*miss)])
        if not stage.camera.overhead:
            stage.camera.toggle_overhead(self.display.keys)
        if not (self._rates or self._measuring):
            self._measure_rates()

    def _store_run(self) -> Run:
        """Add the run that has just ended to the player's history, and return it."""
        people = self.context.preferences.people
        (player,) = people.register([self.player])
        hand, aids = player.hand or "real", player.aids or "line"
        run = Run(self._drill.name, player.person, now(), hand, aids, self.made, player.name)
        self._runs = [*(earlier for earlier in runs_of(player, people) if earlier.drill == run.drill), run]
        self.display.show_notice(keep_run(run))
        return run

    def _measure_rates(self) -> None:
        """Start each of the computer's levels on this drill in the background, to find its success rate."""
        for level in LEVELS:
            job = partial(drill_rate, self._drill, level, _POSITIONS)
            self._measuring[level] = self._thinking.thinker.submit(self.preset, self._registry, job)

    def _miss_guides(self, before: State, entry: Entry) -> list[Guide]:
        """Return shapes that mark a missed shot: its path, and a ring where each other disc lay."""
        outcome, stage = entry.outcome, self.stage
        assert isinstance(outcome, ShotOutcome)
        shot_disc_alone = replace(outcome.motion, rest=(outcome.motion.rest[outcome.disc],))
        rings = [
            Ring((disc.x, disc.y), disc.radius_on(stage.board), 2, stage.look.livery(disc.side).colour, 0.7)
            for disc in before.discs_at("board")
        ]
        return [*rings, *path_guides(shot_disc_alone, stage.look, stage.board, _MISS_COLOUR)]

    def choose(self, hand: Hand | None = None, aids: Aids | None = None) -> None:
        """Change the stroke's difficulty (`hand`) or the aiming `aids`, and start the drill again.

        All the shots of one run must be played with the same choices.
        """
        super().choose(hand, aids)
        self._start_run()

    def tick(self, seconds: float) -> bool:
        """Advance the screen by one frame, and return whether the 3D table changed.

        Also save the computer levels' success rates at this drill, once they have all been measured.
        """
        if self._measuring and all(future.done() for future in self._measuring.values()):
            measured, self._measuring = self._measuring, {}
            self._rates = {level: future.result() for level, future in measured.items()}
            keep_rates(self._drill.digest, self._rates)
            self.display.redraw()
        return super().tick(seconds)

    def leave(self) -> None:
        """Stop measuring the computer levels' success rates at this drill, as the screen closes."""
        super().leave()
        self._thinking.stop()

    def side_items(self) -> list[Item]:
        """Return the side panel's contents: the shots made so far, or at the end a comparison of scores."""
        made, in_a_row = self.made, streaks(self.made)
        pips = Pips([*made, *[None] * (self._drill.shots - len(made))])
        if not self._runs:
            return [
                heading(msg("{made} of {shots} made", made=sum(made), shots=len(made))),
                pips,
                Words(msg("In a row: {shots}", shots=in_a_row[-1])),
            ]
        summary = join_text("\n", [msg("Most in a row: {shots}", shots=max(in_a_row)), self._misses_line()])
        return [pips, Words(summary), *self._comparison()]

    def _misses_line(self) -> str:
        """Return a line that counts the misses that went left, right, too hard and too soft, or else ""."""
        counts = Counter[str]()
        for before, entry in self._misses:
            if comment := stroke_remark(before, entry, self.preset.physics):
                if comment.aim_grade:
                    counts["right" if comment.aim_grade > 0 else "left"] += 1
                if comment.speed_grade:
                    counts["hard" if comment.speed_grade > 0 else "soft"] += 1
        ways = [_miss_count(way, count) for way, count in counts.most_common()]
        return msg("Misses: {ways}", ways=join_text(", ", ways)) if ways else ""

    def _comparison(self) -> list[Item]:
        """Return charts that compare this drill score with the player's recent scores and the computer's."""
        rates = [run.rate for run in self._runs[-_RUNS_SHOWN:]]
        title = msg("Your first run")
        if len(rates) > 1:
            title = plural("Your last {count} run", "Your last {count} runs", len(rates))
        levels: list[Item] = [Share(level_name(level), rate) for level, rate in self._rates.items()]
        return [
            Words(title, style.FAINT),
            Columns(rates),
            Share(msg("This run"), rates[-1], style.GOLD),
            Share(msg("Your average"), fmean(rates), style.TEXT),
            *(levels or [Words(msg("The computer is trying this drill…"), style.FAINT)]),
        ]

    def footnote(self) -> str:
        """Return the hand and the aids that the run is played with."""
        return join_text(" · ", [tool.label for tool in self.hand_and_aids_tools()])

    def tools(self) -> list[Tool]:
        """Return the toolbar's buttons: a new run, and the menu."""
        # Not Space, which moves on from each shot and would then wipe the picture of the run.
        again = Tool(
            "r", msg("Again") if self._runs else msg("Start again"), self._start_run, bool(self._runs)
        )
        return [again, self.menu_tool()]

    def hidden_tools(self) -> list[Tool]:
        """Return the actions that change the hand, the aids and the view, and that show the controls."""
        return [*self.hand_and_aids_tools(), self.view_tool(), self.help_tool()]

    def handle(self, event: InputEvent) -> None:
        """Start a finished drill again on Tab, as which a gamepad's Y arrives. A gamepad has no R."""
        if self._runs and event.pressed("tab"):
            self._start_run()
        else:
            super().handle(event)


def _miss_count(way: str, count: int) -> str:
    """Return the label for so many misses that went one way: "left", "right", "hard" or "soft"."""
    return {
        "left": plural("{count} left", "{count} left", count),
        "right": plural("{count} right", "{count} right", count),
        "hard": plural("{count} too hard", "{count} too hard", count),
        "soft": plural("{count} too soft", "{count} too soft", count),
    }[way]
