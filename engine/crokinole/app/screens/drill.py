"""A drill: a run of shots that sets itself out again, and at its end how the run went."""

from collections import Counter
from concurrent.futures import Future
from functools import partial
from random import Random
from statistics import fmean
from typing import Final

from msgspec.structs import replace

from crokinole.app.background.thinking import Thinking
from crokinole.app.scene import Guide, Ring
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.paths import ghost_paths
from crokinole.app.table.side_card import Columns, Item, Pips, Share, Words, heading
from crokinole.app.table.stage import Script
from crokinole.app.ui import style
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.drills import Drill
from crokinole.exercises.goals import met
from crokinole.play.record import Entry, now
from crokinole.play.remarks import remark
from crokinole.play.stroke import Aids, Hand
from crokinole.players.drilling import drill_rate
from crokinole.players.levels import LEVELS
from crokinole.state import State
from crokinole.steps import ShotOutcome
from crokinole.storage.drill_history import Run, keep_rates, keep_run, known_rates, runs_of, streaks

_HISTORY: Final = 20  # runs on show
_POSITIONS: Final = range(10)  # for the computer's rates, where the file gives none
_MISSED: Final = "#d83020"


class DrillScreen(SingleShotScreen):
    def __init__(
        self, context: AppContext, drill: Drill, registry: PluginRegistry, thinking: Thinking
    ) -> None:
        self._drill, self._registry, self._thinking = drill, registry, thinking
        setup = drill.setup(Random(), registry)
        super().__init__(context, setup.preset, setup.before(setup.attempts[0]), registry)
        self.made: tuple[bool, ...] = ()
        self._misses: list[tuple[State, Entry]] = []
        self._runs: list[Run] = []  # with this hand, once this run is over
        self._rates = drill.rates or known_rates(drill.digest)
        self._measuring: dict[str, Future[float]] = {}
        self.show_controls_once("south")
        self._again()

    def _again(self) -> None:
        self.made, self._misses, self._runs = (), [], []
        self.run(self._run())

    def _run(self) -> Script:
        stage, preset = self.stage, self.preset
        if stage.camera.overhead:
            stage.camera.toggle_overhead(self.display.keys)
        while len(self.made) < self._drill.shots:
            setup = self._drill.setup(self.luck, self._registry)
            assert setup.goal
            stage.show(before := setup.before(setup.attempts[0]))
            stage.say(preset.title, preset.summary)
            if self._drill.scattered:
                self.last_stance = None
            entry = yield from self.shoot((yield from self.aim_shot()), goal=setup.goal)
            fault = met(setup.goal, before, entry)
            self.made += (not fault,)
            if fault:
                self._misses.append((before, entry))
            stage.say("Missed" if fault else "Made it!", fault, style.BAD if fault else style.GOOD)
            yield from stage.pause(0.4)
        self._finish()
        yield True

    def _finish(self) -> None:
        stage, people = self.stage, self.context.preferences.people
        (player,) = people.register([self.player])
        hand, aids = player.hand or "real", player.aids or "line"
        run = Run(self._drill.name, player.person, now(), hand, aids, self.made, player.name)
        self._runs = [*(it for it in runs_of(player, people) if it.drill == run.drill), run]
        self.display.tell(keep_run(run))
        best = len(self._runs) > 1 and run.rate > max(it.rate for it in self._runs[:-1])
        self.context.sounds.play("win" if best or not self._misses else "round")
        picture = "The red lines show where your misses went." if self._misses else "Not one miss."
        stage.say(f"{sum(self.made)} of {len(self.made)}" + ": your best yet!" * best, picture, style.GOLD)
        stage.show(replace(stage.state, discs=()))
        stage.mark([guide for miss in self._misses for guide in self._picture(*miss)])
        if not stage.camera.overhead:
            stage.camera.toggle_overhead(self.display.keys)
        if not (self._rates or self._measuring):
            for level in LEVELS:
                job = partial(drill_rate, self._drill, level, _POSITIONS)
                self._measuring[level] = self._thinking.thinker.submit(self.preset, self._registry, job)

    def _picture(self, before: State, entry: Entry) -> list[Guide]:
        """The shot disc's path, and a ring where each other disc lay."""
        outcome = entry.outcome
        assert isinstance(outcome, ShotOutcome)
        alone = replace(outcome.motion, rest=(outcome.motion.rest[outcome.disc],))
        colours = self.stage.look.sides
        lying = [
            Ring((it.x, it.y), self.stage.board.disc_radius, 2, colours[it.side].colour, 0.7)
            for it in before.discs_at("board")
        ]
        return [*lying, *ghost_paths(alone, self.stage.look, self.stage.board, _MISSED)]

    def choose(self, hand: Hand | None = None, aids: Aids | None = None) -> None:
        """A run is played with one hand and one aid throughout, so a change starts it again."""
        super().choose(hand, aids)
        self._again()

    def tick(self, seconds: float) -> bool:
        if self._measuring and all(it.done() for it in self._measuring.values()):
            measured, self._measuring = self._measuring, {}
            self._rates = {level: it.result() for level, it in measured.items()}
            keep_rates(self._drill.digest, self._rates)
            self.display.redraw()
        return super().tick(seconds)

    def leave(self) -> None:
        super().leave()
        self._thinking.stop()

    def side_items(self) -> list[Item]:
        made, in_a_row = self.made, streaks(self.made)
        pips = Pips([*made, *[None] * (self._drill.shots - len(made))])
        if not self._runs:
            return [
                heading(f"{sum(made)} of {len(made)} made"),
                pips,
                Words(f"In a row: {in_a_row[-1]}"),
                *self.hand_and_aids_tools(),
            ]
        remarks = (remark(before, entry, self.preset.physics) for before, entry in self._misses)
        ways = Counter(
            way for it in remarks if it for way in ("left", "right", "hard", "soft") if way in it.words
        )
        how = ", ".join(
            f"{count} {'too ' * (way in ('hard', 'soft'))}{way}" for way, count in ways.most_common()
        )
        rates = [run.rate for run in self._runs[-_HISTORY:]]
        levels: list[Item] = [Share(level.capitalize(), rate) for level, rate in self._rates.items()]
        return [
            pips,
            Words(f"Most in a row: {max(in_a_row)}" + f"\nMisses: {how}" * bool(how)),
            Words(f"Your last {len(rates)} runs" if len(rates) > 1 else "Your first run", style.FAINT),
            Columns(rates),
            Share("This run", rates[-1], style.GOLD),
            Share("Your average", fmean(rates), style.TEXT),
            *(levels or [Words("The computer is trying this drill…", style.FAINT)]),
            *self.hand_and_aids_tools(),
        ]

    def tools(self) -> list[Tool]:
        # Not Space, which moves on from each shot and would then wipe the picture of the run.
        again = Tool("r", "Again" if self._runs else "Start again", self._again, bool(self._runs))
        return [again, self.view_tool(), self.help_tool(), Tool("escape", "Close", self.display.pop)]

    def hidden_tools(self) -> list[Tool]:
        """Return Tab as a second key for the next run: a gamepad has no R, and its Y is heard as Tab."""
        return [Tool("tab", "Again", self._again)] if self._runs else []
