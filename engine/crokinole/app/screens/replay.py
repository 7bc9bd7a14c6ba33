"""Watching a recorded game."""

from functools import partial
from itertools import islice

from crokinole.app.input.events import InputEvent
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table import hud
from crokinole.app.table.chance_graph import draw_chances
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import SLOW, show_entry
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.play.game import Game
from crokinole.play.loop import seats_asked
from crokinole.play.record import Record
from crokinole.play.wording import player_name, scores, verdict
from crokinole.players.chances import chances_through
from crokinole.steps import ShotOutcome


class ReplayScreen(ScoredScreen):
    def __init__(self, context: AppContext, record: Record, registry: PluginRegistry, routes: Routes) -> None:
        super().__init__(Stage(context, referee_for(record.preset, registry), record.start), record)
        self._record, self._registry, self._routes = record, registry, routes
        # Scrubbing stops before each shot, and at the end.
        self._stops = [at for at, entry in enumerate(record.entries) if entry.ruling] + [len(record.entries)]
        self.step = 0  # how many of the record's steps the board shows
        self.playing, self._slow, self._scrubbing = True, False, False
        self._bar = Rect(0, 0, 1, 1)
        self._seat = next(iter(record.people), "south")
        self.chances: list[float] = []  # of winning the round, after each shot
        self._forecasts = chances_through(record, self.stage.referee, self._seat)
        self.run(self._watch())

    @property
    def _stop(self) -> int:
        return next(at for at, stop in enumerate(self._stops) if stop >= self.step)

    def _watch(self) -> Script:
        stage, record = self.stage, self._record
        while self.step < len(record.entries):
            entry = record.entries[self.step]
            if isinstance(entry.outcome, ShotOutcome):
                self.active, self.mover = stage.state.seats[entry.outcome.seat], entry.outcome.seat
                how = "out of time" if entry.outcome.forfeited else f"at {entry.outcome.shot.speed:.2f} m/s"
                who = f"{player_name(record, entry.outcome.seat)}, {how}"
                stage.say(f"Shot {self._stop + 1} of {len(self._stops) - 1}", who)
            else:
                self.mover = next(iter(seats_asked(entry.asked)), None)
                self.active = stage.state.seats.get(self.mover or "")
            while not self.playing:
                yield False
            yield from show_entry(stage, entry, record.preset.physics, speed=SLOW if self._slow else 1.0)
            self.step += 1
        self.playing, self.active = False, record.over.winner if record.over else None
        ending = verdict(record.over, stage.look) if record.over else "The game was left here"
        stage.say(ending, scores(stage.referee, record.state), style.GOLD)

    def _seek(self, stop: int) -> None:
        self.step, self.playing = self._stops[min(max(stop, 0), len(self._stops) - 1)], False
        self.stage.show(self._record.before(self.step))
        self.stage.show_dice(())
        self.run(self._watch())

    def _toggle(self) -> None:
        playing = not self.playing
        if not playing or self.step == len(self._record.entries):
            self._seek(0 if playing else self._stop)
        self.playing = playing

    def _play_on(self) -> None:
        record = self._record
        if record.over and self.step == len(record.entries):
            self.display.tell("The game is over here. Go back a shot or more to play on.")
            return
        self.display.go(self._routes.game(Game(record.forked(self.step), self._registry, trace=True)))

    def _practise(self) -> None:
        record, step = self._record, self._stops[min(self._stop, max(len(self._stops) - 2, 0))]
        outcome = record.entries[step].outcome if step < len(record.entries) else None
        seat = outcome.seat if isinstance(outcome, ShotOutcome) else record.before(step).turn
        self.display.push(self._routes.practice_at(record.preset, record.before(step), seat))

    def tick(self, seconds: float) -> bool:
        # A few at a time, so that a long game opens at once.
        if more := list(islice(self._forecasts, 3)):
            self.chances += more
            self.display.redraw()
        return super().tick(seconds)

    def tools(self) -> list[Tool]:
        return [
            Tool("arrow_left", "Back", partial(self._seek, self._stop - 1)),
            Tool("space", "Pause" if self.playing else "Play", self._toggle),
            Tool("arrow_right", "Next", partial(self._seek, self._stop + 1)),
            Tool("e", "Slow", partial(setattr, self, "_slow", not self._slow), self._slow),
            self.view_tool(),
            Tool("escape", "Close", self.display.pop),
        ]

    def hidden_tools(self) -> list[Tool]:
        return [
            Tool("c", "Play on from here", self._play_on),
            Tool("p", "Practise this shot", self._practise),
        ]

    def handle(self, event: InputEvent) -> None:
        if event.kind == "repeat" and event.key in ("arrow_left", "arrow_right"):
            self._seek(self._stop + (1 if event.key == "arrow_right" else -1))
        elif self._scrubbing and event.kind == "move":
            self._scrub(self.display.canvas.points(event.at)[0])
        elif event.kind == "up" and event.key == "mouse1":
            self._scrubbing = False
        else:
            super().handle(event)

    def _scrub(self, x: float | None = None) -> None:
        x = self.display.canvas.points(self.display.controls.pointer)[0] if x is None else x
        self._scrubbing = True
        self._seek(round((x - self._bar.x) / self._bar.width * (len(self._stops) - 1)))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        shots, tall = max(len(self._stops) - 1, 1), 72 if self.chances else hud.STRIP
        floor = hud.floor_beside(self.toolbar, 300)
        stacked = floor < self.toolbar.bottom
        panel = Rect(
            hud.MARGIN,
            floor - tall,
            (self.toolbar.right if stacked else self.toolbar.x - 6) - hud.MARGIN,
            tall,
        )
        hud.draw_offers(
            canvas,
            "Your turn?",
            self.hidden_tools(),
            floor - tall - 6 if stacked else self.toolbar.y - 6,
            right=True,
        )
        canvas.panel(panel)
        canvas.hotspot(panel, self._scrub)
        self._bar = bar = Rect(panel.x + 18, panel.bottom - (27 if self.chances else 24), panel.width - 36, 6)
        done = bar.width * self._stop / shots
        if self.chances:
            look, side = self.stage.look, self._record.start.seats[self._seat]
            draw_chances(
                canvas,
                Rect(bar.x, panel.y + 24, bar.width, 42),
                self.chances,
                shots,
                look.sides[side],
                look.sides[1 - side],
            )
            words = f"{look.sides[side].name}'s chance of winning the {look.round_name.lower()}"
            now = self.chances[self._stop - 1 : self._stop] if self._stop else []
            canvas.text(
                words + "".join(f": {it:.0%} after the last shot" for it in now),
                bar.x,
                panel.y + 13,
                style.SMALL,
                style.FAINT,
                most=bar.width,
            )
            canvas.box(Rect(bar.x + done - 1.5, panel.y + 22, 3, 46), style.GOLD, 1)
        else:
            canvas.box(bar, style.HOVER, 3)
            canvas.box(bar._replace(width=done), style.GOLD, 3)
            canvas.box(Rect(bar.x + done - 8, bar.y - 5, 16, 16), style.TEXT, 8)
