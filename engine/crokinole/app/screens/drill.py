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
from crokinole.app.screens.coaching import ASK_LATER, LOOKING, lined_up_items
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.paths import path_guides
from crokinole.app.table.playback import show_shot
from crokinole.app.table.side_card import Columns, Item, Pips, Share, Words, heading
from crokinole.app.table.stage import Script
from crokinole.app.ui import style
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.drills import Drill
from crokinole.exercises.goals import goal_shortfall
from crokinole.messages import join_text, msg, plural
from crokinole.play.record import Entry, now
from crokinole.play.remarks import stroke_remark
from crokinole.play.shooting import Flick
from crokinole.play.stroke import Aids, Hand
from crokinole.play.wording import level_name
from crokinole.players.drill_rates import drill_rate, shot_to_demonstrate
from crokinole.players.levels import LEVELS, level_for_form
from crokinole.state import State
from crokinole.steps import Pick, ShotOutcome
from crokinole.storage.drill_history import Run, best_run, keep_rates, keep_run, known_rates, runs_of, streaks

_RUNS_SHOWN: Final = 20
_POSITIONS: Final = range(10)  # for the computer's rates, where the file gives none
_MISS_COLOUR: Final = "#d83020"


class DrillScreen(SingleShotScreen):
    """A `DrillScreen` sets a drill's position out for each shot of a run, and notes which were `made`."""

    def __init__(
        self, context: AppContext, drill: Drill, registry: PluginRegistry, thinking: Thinking
    ) -> None:
        self._drill, self._registry, self._thinking = drill, registry, thinking
        self._setup = setup = drill.setup(Random(), registry)
        super().__init__(context, setup.preset, setup.state_before(setup.attempts[0]), registry)
        self.made: tuple[bool, ...] = ()
        self.helped = False  # whether the coach has shown a shot of this run
        self._asked: Future[ShotOutcome | None] | None = None  # the coach's shot, until it has been shown
        self._to_line_up: ShotOutcome | None = None
        self._misses: list[tuple[State, Entry]] = []
        self._runs: list[Run] = []  # the player's runs with this hand; empty until this run has ended
        self._rates = drill.rates or known_rates(drill.digest)
        self._measuring: dict[str, Future[float]] = {}
        self._start_run()

    def _start_run(self) -> None:
        """Start the drill again from its first shot, discarding any unfinished series of shots."""
        if self.helped:
            self.last_stance = None  # or the new run would begin with the coach's aim
        self.made, self._misses, self._runs, self.helped = (), [], [], False
        self._stop_asking()
        self.run(self._play_run())

    def _play_run(self, demonstrated: ShotOutcome | None = None) -> Script:
        """Set out each of the run's shots, let the player take it, and at the end show the result.

        A shot that is to be `demonstrated` is first played in the position on show, and then lined up there.
        """
        stage, preset = self.stage, self.preset
        if stage.camera.overhead and not demonstrated:
            stage.camera.toggle_overhead(self.display.keys)
        while len(self.made) < self._drill.shots:
            if not demonstrated:
                self._setup = self._drill.setup(self.luck, self._registry)
            setup = self._setup
            assert setup.goal
            stage.show(before := setup.state_before(setup.attempts[0]))
            if demonstrated:
                stage.say(msg("Watch the coach"), preset.summary)
                yield from show_shot(stage, demonstrated)
                yield from stage.pause(1.2)
                stage.show(before)
            stage.say(preset.title, preset.summary)
            if self._drill.scattered or demonstrated:
                self.last_stance = None
            self._to_line_up, demonstrated = demonstrated, None
            flick = yield from self.aim_shot()
            self._stop_asking()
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
        earlier = best_run(self._runs[:-1], run.drill)
        is_best = bool(earlier and not run.helped and run.rate > earlier.rate)
        self.context.sounds.play("win" if is_best or not (self._misses or run.helped) else "round")
        figures = {"made": sum(self.made), "shots": len(self.made)}
        result = msg("{made} of {shots}", **figures)
        if is_best:
            result = msg("{made} of {shots}: your best yet!", **figures)
        elif run.helped:
            result = msg("{made} of {shots}, with the coach's help", **figures)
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
        run = Run(self._drill.name, player.person, now(), hand, aids, self.made, player.name, self.helped)
        self._runs = [*(earlier for earlier in runs_of(player, people) if earlier.drill == run.drill), run]
        self.display.show_notice(keep_run(run))
        return run

    def _ask_coach(self) -> None:
        """Ask the coach for a shot that meets the goal in the position on show."""
        if not self.aiming:
            self.display.show_notice(ASK_LATER)
        elif not self._asked:
            job = partial(shot_to_demonstrate, self._setup, level_for_form(self.player.form))
            self._asked = self._thinking.thinker.submit(self.preset, self._registry, job, urgent=True)

    def _stop_asking(self) -> None:
        """Drop any shot that the coach is looking for, or has yet to line up."""
        if self._asked:
            self._asked.cancel()
        self._asked = self._to_line_up = None

    def _follow_coach(self) -> None:
        """Show the coach's shot once it is found, which marks the run as helped, and then line it up."""
        if self.aiming and (shown := self._to_line_up):
            self.aiming.advise(Flick(Pick(shown.seat, shown.disc), shown.shot), shown.motion)
            self._to_line_up = None
            self.display.redraw()
        if self._asked and self._asked.done() and self.aiming and not self.aiming.in_stroke:
            answered, self._asked = self._asked, None
            self.display.redraw()
            if found := answered.result():
                self.helped = True
                self.run(self._play_run(found))
            else:
                self.display.show_notice(msg("The coach found no shot that meets the goal here."))

    def coach_news(self) -> str:
        """Return whether the coach is still looking for a shot to show, or "" if they were not asked."""
        if not self._asked:
            return ""
        return msg("The coach is ready. Go back to the table.") if self._asked.done() else LOOKING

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

        Also follow the coach, and save the computer levels' success rates once they have all been measured.
        """
        self._follow_coach()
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
                *self._coach_items(),
            ]
        summary = join_text("\n", [msg("Most in a row: {shots}", shots=max(in_a_row)), self._misses_line()])
        return [pips, Words(summary), *self._comparison()]

    def _coach_items(self) -> list[Item]:
        """Return the words that say what the coach is doing, and whether they have helped with this run."""
        items: list[Item] = [Words(LOOKING, style.GOLD)] if self._asked else []
        if self.aiming and self.aiming.advised_power is not None:
            items += lined_up_items(self.aiming, self.display.keys)
        if self.helped:
            items.append(Words(msg("Helped: this run cannot be your best."), style.FAINT))
        return items

    def _misses_line(self) -> str:
        """Return lines on the commonest faults of the misses, at most two, or else ""."""
        counts = Counter[str]()
        for before, entry in self._misses:
            if comment := stroke_remark(before, entry, self.preset.physics):
                if comment.aim_grade:
                    counts["right" if comment.aim_grade > 0 else "left"] += 1
                if comment.speed_grade:
                    counts["hard" if comment.speed_grade > 0 else "soft"] += 1
        return join_text(
            "\n", [_miss_count(way, count, len(self._misses)) for way, count in counts.most_common(2)]
        )

    def _comparison(self) -> list[Item]:
        """Return charts that compare this drill score with the player's recent scores and the computer's."""
        rates = [run.rate for run in self._runs if not run.helped][-_RUNS_SHOWN:]
        title = msg("Your first run")
        if len(rates) > 1:
            title = plural("Your last {count} run", "Your last {count} runs", len(rates))
        own: list[Item] = [Words(title, style.FAINT), Columns(rates)]
        if self.helped:
            own = [Words(msg("Helped: this run is not in your best or your average."), style.FAINT)]
        own.append(Share(msg("This run"), self._runs[-1].rate, style.GOLD))
        if rates:
            own.append(Share(msg("Your average"), fmean(rates), style.TEXT))
        levels: list[Item] = [Share(level_name(level), rate) for level, rate in self._rates.items()]
        return [
            *own,
            *(levels or [Words(msg("The computer is trying this drill…"), style.FAINT)]),
        ]

    def footnote(self) -> str:
        """Return the hand and the aids that the run is played with."""
        return join_text(" · ", [tool.label for tool in self.hand_and_aids_tools()])

    def tools(self) -> list[Tool]:
        """Return the toolbar's buttons: the coach while a run lasts, a new run, and the menu."""
        # Not Space, which moves on from each shot and would then wipe the picture of the run.
        again = Tool(
            "r", msg("Again") if self._runs else msg("Start again"), self._start_run, bool(self._runs)
        )
        coach = [] if self._runs else [self._coach_tool()]
        return [*coach, again, self.menu_tool()]

    def _coach_tool(self) -> Tool:
        """Return the button that has the coach show the shot."""
        return Tool("c", msg("Coach"), self._ask_coach)

    def hidden_tools(self) -> list[Tool]:
        """Return the actions for the coach, the hand, the aids, the view and the controls."""
        coach = [] if self._runs else [self._coach_tool()]
        return [*coach, *self.hand_and_aids_tools(), self.view_tool(), self.help_tool()]

    def handle(self, event: InputEvent) -> None:
        """Start a finished drill again on Tab, as which a gamepad's Y arrives. A gamepad has no R."""
        if self._runs and event.pressed("tab"):
            self._start_run()
        else:
            super().handle(event)


def _miss_count(way: str, count: int, misses: int) -> str:
    """Return the line for `count` of the `misses`, which went one way: "left", "right", "hard" or "soft"."""
    fault = {
        "left": msg("Too far left"),
        "right": msg("Too far right"),
        "hard": msg("Too hard"),
        "soft": msg("Too soft"),
    }[way]
    return plural(
        "{fault}: {some} of {count} miss",
        "{fault}: {some} of {count} misses",
        misses,
        fault=fault,
        some=count,
    )
