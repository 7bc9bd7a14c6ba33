"""Watching what was played: a whole game, or the last shot again."""

from functools import partial

from msgspec.structs import replace

from crokinole.app import hud, style
from crokinole.app.canvas import Canvas, Rect
from crokinole.app.events import Event
from crokinole.app.hud import Tool
from crokinole.app.shell import App
from crokinole.app.showing import show_entry, show_shot
from crokinole.app.stage import Script, Stage
from crokinole.app.table_screen import ScoredScreen
from crokinole.catalogue.rulebook import referee_for
from crokinole.match import Match
from crokinole.record import Record
from crokinole.steps import ShotOutcome
from crokinole.wording import by_side, player_name, verdict

SLOW = 0.25


class SlowMotion(ScoredScreen):
    """The last shot again, or one before it, and then back to where the player was."""

    def __init__(self, app: App, record: Record, over: Stage) -> None:
        super().__init__(app, Stage(app, over.referee, record.state, over.camera.seat), record)
        self.stage.camera, self._record, self._back = over.camera, record, 0
        self._shots = [
            (record.before(at), entry)
            for at, entry in reversed(list(enumerate(record.entries)))
            if entry.ruling
        ]
        self.run(self._watch())

    def _watch(self) -> Script:
        before, entry = self._shots[self._back]
        assert isinstance(entry.outcome, ShotOutcome)
        assert entry.ruling
        self.stage.show(before)
        which = f"{self._back + 1} shots ago" if self._back else "The last shot"
        who, ruling = player_name(self._record, entry.outcome.seat), entry.ruling
        self.stage.say(
            f"{which}, in slow motion", f"{who}: {'valid' if ruling.valid else 'a foul'}. {ruling.reason}"
        )
        yield from show_shot(self.stage, entry.outcome, SLOW)
        yield from self.stage.pause(2.0)
        self.app.pop()

    def _turn(self, by: int) -> None:
        self._back = min(max(self._back + by, 0), len(self._shots) - 1)
        self.run(self._watch())

    def leave(self) -> None:
        super().leave()
        self.stage.camera.close_up(None)

    def tools(self) -> list[Tool]:
        return [
            Tool("arrow_left", "The shot before", partial(self._turn, 1)),
            Tool("arrow_right", "After", partial(self._turn, -1)),
            self.view_tool(),
            Tool("escape", "Back to the game", self.app.pop),
        ]


class ReplayScreen(ScoredScreen):
    def __init__(self, app: App, record: Record) -> None:
        super().__init__(app, Stage(app, referee_for(record.preset, app.shelf), record.start), record)
        self._record = record
        # Scrubbing stops before each shot, and at the end.
        self._stops = [at for at, entry in enumerate(record.entries) if entry.ruling] + [len(record.entries)]
        self.step = 0  # how many of the record's steps the board shows
        self.playing, self._slow, self._scrubbing = True, False, False
        self._bar = Rect(0, 0, 1, 1)
        self.run(self._watch())

    @property
    def _stop(self) -> int:
        return next(at for at, stop in enumerate(self._stops) if stop >= self.step)

    def _watch(self) -> Script:
        stage, record = self.stage, self._record
        while self.step < len(record.entries):
            entry = record.entries[self.step]
            if isinstance(entry.outcome, ShotOutcome):
                self.active = stage.state.seats[entry.outcome.seat]
                who = f"{player_name(record, entry.outcome.seat)}, at {entry.outcome.shot.speed:.2f} m/s"
                stage.say(f"Shot {self._stop + 1} of {len(self._stops) - 1}", who)
            while not self.playing:
                yield False
            yield from show_entry(stage, entry, speed=SLOW if self._slow else 1.0)
            self.step += 1
        self.playing, self.active = False, record.over.winner if record.over else None
        ending = verdict(record.over, stage.look) if record.over else "The game was left here"
        stage.say(ending, by_side(record.state.score, stage.look), style.GOLD)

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
        from crokinole.app.game import GameScreen

        record = self._record
        if record.over and self.step == len(record.entries):
            self.app.tell("The game is over here. Go back a shot or more to play on.")
            return
        # Whoever goes back has seen what is to come, so the result counts as helped.
        helped = record.helped or self.step < len(record.entries)
        fork = replace(record, entries=record.entries[: self.step], over=None, helped=helped)
        self.app.go(GameScreen(self.app, Match(fork, self.app.shelf, trace=True)))

    def tools(self) -> list[Tool]:
        return [
            Tool("arrow_left", "Back", partial(self._seek, self._stop - 1)),
            Tool("space", "Pause" if self.playing else "Play", self._toggle),
            Tool("arrow_right", "Next", partial(self._seek, self._stop + 1)),
            Tool("e", "Slow", partial(setattr, self, "_slow", not self._slow), self._slow),
            Tool("c", "Play on from here", self._play_on),
            self.view_tool(),
            Tool("escape", "Close", self.app.pop),
        ]

    def handle(self, event: Event) -> None:
        if event.kind == "repeat" and event.key in ("arrow_left", "arrow_right"):
            self._seek(self._stop + (1 if event.key == "arrow_right" else -1))
        elif self._scrubbing and event.kind == "move":
            self._scrub(self.app.canvas.points(event.at)[0])
        elif event.kind == "up" and event.key == "mouse1":
            self._scrubbing = False
        else:
            super().handle(event)

    def _scrub(self, x: float | None = None) -> None:
        x = self.app.canvas.points(self.app.controls.pointer)[0] if x is None else x
        self._scrubbing = True
        self._seek(round((x - self._bar.x) / self._bar.width * (len(self._stops) - 1)))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        panel = Rect(hud.MARGIN, canvas.height - hud.STRIP - 8, canvas.width - 690, hud.STRIP)
        canvas.panel(panel)
        canvas.hotspot(panel, self._scrub)
        self._bar = bar = Rect(panel.x + 18, panel.middle[1] - 3, panel.width - 36, 6)
        done = bar.width * self._stop / max(len(self._stops) - 1, 1)
        canvas.box(bar, style.HOVER, 3)
        canvas.box(bar._replace(width=done), style.GOLD, 3)
        canvas.box(Rect(bar.x + done - 8, bar.y - 5, 16, 16), style.TEXT, 8)
