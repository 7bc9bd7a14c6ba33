"""The screen of a game in play."""

from collections.abc import Callable, Generator
from functools import partial

from msgspec.structs import replace

from crokinole.app.aiming import Aiming
from crokinole.app.aiming.devices import devices_of
from crokinole.app.background.thinking import Thinking
from crokinole.app.input.events import InputEvent
from crokinole.app.screens.coaching import Coaching
from crokinole.app.screens.computer_turn import computer_turn
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.slow_motion import SlowMotion
from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table import hud
from crokinole.app.table.celebrating import show_win
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import show_entry
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas
from crokinole.app.ui.display import Screen
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.errors import CrokinoleError
from crokinole.play.game import Move
from crokinole.play.loop import Loop
from crokinole.play.record import Player
from crokinole.play.stroke import Aids, Hand
from crokinole.play.wording import choice_words, player_name, scores, verdict
from crokinole.rules.prompts import either
from crokinole.steps import Choose, Over, Shoot

_ROOM_FOR_ALL_TOOLS = 1040  # points


class GameScreen(ScoredScreen):
    """Shows a game's loop, and passes it the moves of the people at this screen."""

    def __init__(
        self,
        context: AppContext,
        loop: Loop,
        thinking: Thinking,
        routes: Routes,
        menu: Callable[["GameScreen"], Screen],
    ) -> None:
        """`menu` makes the page that Esc opens, which is the result once the game is over."""
        self.loop, self.game, self._people = loop, loop.game, loop.game.record.people
        self._thinking, self._routes, self._menu = thinking, routes, menu
        seat = loop.seat if loop.seat in self._people else next(iter(self._people), "south")
        super().__init__(
            Stage(context, self.game.referee, self.game.state, seat or "south"), self.game.record
        )
        self._question: Choose | None = None
        self._answer: int | None = None
        self._lit = 0  # the answer that Space gives
        for person in self._people:
            self._seat_afresh(person)
        self.fault = ""  # why the game has stopped, if a plugin has failed
        self.run(self._play())

    def _play(self) -> Script:
        loop, stage = self.loop, self.stage
        while not isinstance(step := self.game.step, Over):
            seat, number = loop.seat, loop.step
            move: Move = None
            if seat and isinstance(step, Shoot):
                if not (move := (yield from self._shoot(step, seat))):
                    loop.hand_over()
                    continue
            elif seat and isinstance(step, Choose):
                move = yield from self._choose(step, seat)
            if isinstance(step, Shoot):
                self.display.dismiss()
            entry = yield from self.context.physics.finish(
                stage.board, partial(loop.play, seat, number, move)
            )
            if seat and entry.ruling:
                self.note_form(seat, self.game.record.players[seat].name, entry)
                stage.say("")
            elif not seat:
                self.active = self.mover = None
            yield from show_entry(stage, entry, self.game.record.preset.physics, attended=bool(self._people))
            yield False
        self.active, self.mover = step.winner, None
        stage.say(
            verdict(step, stage.look),
            scores(stage.referee, self.game.state),
            style.GOLD,
        )
        won = step.winner is not None and (
            not self._people or step.winner in map(stage.state.seats.get, self._people)
        )
        self.context.sounds.play("win" if won else "round")
        yield from show_win(stage) if won else stage.pause(1.5)
        self.menu()
        self.display.guard_input(LONG_PAUSE)

    def _shoot(self, step: Shoot, seat: str) -> Generator[bool, None, Move]:
        """Gives None if a person hands the shot to a partner."""
        stage, record = self.stage, self.game.record
        self._announce(seat, stage.referee.prompt(stage.state, step))
        if seat not in self._people:
            if not self._people:
                stage.camera.sit(seat)
            return (yield from computer_turn(stage, self.loop))
        self.teach(seat)
        aiming = Aiming(
            stage, step, seat, record.preset.physics, self._seat_afresh(seat), partial(self._devices, seat)
        )
        aiming.clocked = True
        if partner := self.loop.partner:
            aiming.offers = [Tool("p", f"Let {player_name(record, partner)} shoot first", aiming.hand_over)]
        flick = yield from self.aim(aiming, self._people[0] if self.context.settings.one_view else None)
        if flick and aiming.player.aids == "path":
            self.loop.note_help()
        return flick

    def _devices(self, seat: str) -> list[str]:
        return devices_of(
            seat, self._people, self.context.preferences.claims, len(self.display.controls.pads)
        )

    def _seat_afresh(self, seat: str) -> Player:
        """The person with their form as it is now, and with their own choices where the record has none."""
        was = self.game.record.players[seat]
        now = self.context.preferences.player(seat, was.name, was.hand)
        self.game.reseat(seat, replace(now, aids=was.aids or now.aids))
        return self.game.record.players[seat]

    def choose(self, seat: str, hand: Hand | None = None, aids: Aids | None = None) -> None:
        """Change a person's hand or aids, from their next stroke on."""
        was = self._seat_afresh(seat)
        self.context.preferences.choose(seat, was.name, hand, aids)
        self.game.reseat(seat, replace(was, hand=hand or was.hand, aids=aids or was.aids))
        if self.aiming and self.aiming.stance.pick.seat == seat:
            self.aiming.player = self._seat_afresh(seat)

    def _announce(self, seat: str, must: str) -> None:
        self.active, name = self.stage.state.seats[seat], player_name(self.game.record, seat)
        self.mover = seat
        livery = self.stage.look.livery(self.active, seat)
        self.stage.say("Your shot" if name == "You" else f"{name} to shoot", must, livery=livery)

    def _choose(self, step: Choose, seat: str) -> Generator[bool, None, Move]:
        self.active, self.mover = self.stage.state.seats[seat], seat
        who = either((player_name(self.game.record, it) for it in step.seats), "and")
        self.stage.say(
            step.question, f"{who} to choose." if len(self.game.record.players) > 1 and who != "You" else ""
        )
        if seat not in self._people:
            return (yield from computer_turn(self.stage, self.loop))
        guides, labels = self.stage.markers()
        self.stage.mark(guides, {it.disc: style.GOLD for it in step.choices if it.disc is not None}, labels)
        self._question, self._answer, self._lit = step, None, 0
        self.display.guard_input()
        while self._answer is None:
            yield False
        self._question = None
        self.display.redraw()
        return self._answer

    def _answers(self) -> list[Tool]:
        """Return the choices that fit on screen, with a button for the others if there are any."""
        choices = self._question.choices if self._question else ()
        fitting = hud.offers_fitting(
            self.display.canvas, [choice_words(one, self.stage.names) for one in choices]
        )
        first = self._lit // fitting * fitting
        answers = [
            Tool(
                str(number + 1) if number < 9 else "",
                choice_words(choices[number], self.stage.names),
                partial(setattr, self, "_answer", number),
                number == self._lit,
            )
            for number in range(first, min(first + fitting, len(choices)))
        ]
        if len(choices) > fitting:
            following = first + fitting if first + fitting < len(choices) else 0
            answers.append(Tool("", "More choices…", partial(setattr, self, "_lit", following)))
        return answers

    def undo(self) -> None:
        if self.loop.undo():
            self.resume()
        else:
            self.display.tell("There is nothing to undo yet.")

    def redo(self) -> None:
        if self.loop.redo():
            self.resume()
        else:
            self.display.tell("There is nothing to redo.")

    def resume(self) -> None:
        """Play on from where the game now stands."""
        self.loop.restart()
        self._thinking.stop()
        self._question, self.fault = None, ""
        self.stage.show(self.game.state)
        self.stage.show_dice(())
        self.run(self._play())

    def hint(self) -> None:
        if not self.aiming:
            self.display.tell("Ask the coach when it is your shot.")
            return
        self.loop.note_help()
        self.coaching = Coaching(self.display, self.aiming, self.game, self._thinking)

    def last_shot(self) -> None:
        if any(entry.ruling for entry in self.game.record.entries):
            self.display.push(SlowMotion(self.game.record, self.stage))
        else:
            self.display.tell("No shot has been played yet.")

    def practise(self) -> None:
        """Take the position on show to the practice table."""
        seat = (
            self.aiming.stance.pick.seat if self.aiming else next(iter(self._people), self.stage.state.turn)
        )
        self.display.push(self._routes.practice_at(self.game.record.preset, self.stage.state, seat))

    def rules(self) -> None:
        self.display.push(self._routes.rules(self.game.record.preset))

    def scorecard(self) -> None:
        shown = replace(self.game.record, entries=self.game.record.entries[: self._shown], over=None)
        self.display.push(self._routes.scorecard(shown, self.stage.referee))

    @property
    def _shown(self) -> int:
        """How many steps the table has shown: the last may be a shot that is still sliding."""
        return self.loop.step - (self.stage.state is not self.game.state and self.loop.step > 0)

    def menu(self) -> None:
        self.display.push(self._menu(self))

    def stopped(self, error: CrokinoleError) -> None:
        self.stage.show(self.game.state)
        self.stage.say("The game has stopped", "Open the menu to try again, or to undo.", style.BAD)
        self.fault = f"{error}\n\nThe game is kept as it stood before this step."
        self.menu()

    def leave(self) -> None:
        super().leave()
        self._thinking.stop()

    def tools(self) -> list[Tool]:
        again = Tool("y", "Redo", self.redo) if self.game.can_redo else Tool("l", "Replay", self.last_shot)
        playing = [Tool("c", "Coach", self.hint), Tool("u", "Undo", self.undo)] if self._people else []
        # In a narrow window it would push the meter up over the table. It is in the menu too.
        score = [Tool("k", "Score", self.scorecard)] * (self.display.canvas.width >= _ROOM_FOR_ALL_TOOLS)
        rules, menu = Tool("r", "Rules", self.rules), Tool("escape", "Menu", self.menu)
        return [
            *playing,
            again,
            *score,
            self.view_tool(),
            rules,
            self.help_tool(),
            menu,
        ]

    def hidden_tools(self) -> list[Tool]:
        return [
            Tool("k", "Score", self.scorecard),
            Tool("l", "Replay", self.last_shot),
            Tool("y", "Redo", self.redo),
            *self._answers(),
        ]

    def handle(self, event: InputEvent) -> None:
        question = self._question
        if question and event.struck("arrow_up", "arrow_down", "tab"):
            self._lit = (self._lit + (-1 if event.key == "arrow_up" else 1)) % len(question.choices)
        elif question and event.pressed("space", "enter"):
            self._answer = self._lit
        elif question and event.pressed("mouse1"):
            discs = {it.disc: at for at, it in enumerate(question.choices) if it.disc is not None}
            clicked = self.stage.disc_at(event.at, list(discs))
            self._answer = None if clicked is None else discs[clicked]
        else:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._question:
            hud.draw_offers(canvas, "Choose one", self._answers(), hud.floor_beside(self.toolbar, 400))
