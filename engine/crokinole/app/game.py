"""The screen of a game in play."""

from collections.abc import Generator
from functools import partial

from crokinole.app import hud, style
from crokinole.app.aiming import Aiming
from crokinole.app.canvas import Canvas
from crokinole.app.coaching import Coaching
from crokinole.app.computer_turn import computer_turn
from crokinole.app.events import Event
from crokinole.app.hud import Tool
from crokinole.app.shell import App
from crokinole.app.showing import show_entry
from crokinole.app.stage import Script, Stage
from crokinole.app.table_screen import ScoredScreen
from crokinole.errors import CrokinoleError
from crokinole.match import Match, Move
from crokinole.players.computer import seats_asked
from crokinole.record import Entry
from crokinole.steps import Choose, Over, Shoot, ShotOutcome
from crokinole.storage.games import GameFile
from crokinole.wording import by_side, demand, player_name, verdict


class GameScreen(ScoredScreen):
    def __init__(self, app: App, match: Match, file: GameFile | None = None) -> None:
        self.match, self._file = match, file or GameFile()
        self._people = match.record.people
        seats = (
            [seat for seat in seats_asked(match.step) if seat in self._people] or self._people or ["south"]
        )
        super().__init__(app, Stage(app, match.referee, match.state, seats[0]), match.record)
        self._question: Choose | None = None
        self._answer: int | None = None
        self._lit = 0  # the answer that Space gives
        self._save_warning = ""
        self.fault = ""  # why the game has stopped, if a plugin has failed
        self.run(self._play())

    def _play(self) -> Script:
        match, stage = self.match, self.stage
        while not isinstance(step := match.step, Over):
            move: Move = None
            if isinstance(step, Shoot):
                move = yield from self._shoot(step)
            elif isinstance(step, Choose):
                move = yield from self._choose(step)
            entry = match.play(move)
            self._save()
            if entry.ruling:
                stage.say("")
            else:
                self.active = None
            yield from show_entry(stage, entry, attended=bool(self._people))
            yield False
        self.active = step.winner
        stage.say(verdict(step, stage.look), by_side(match.state.score, stage.look), style.GOLD)
        self.app.sounds.play("win")
        self.menu()

    def _shoot(self, step: Shoot) -> Generator[bool, None, Move]:
        stage, record, seats = self.stage, self.match.record, seats_asked(step)
        must = demand(step, stage.state, stage.look)
        seat = next((seat for seat in seats if seat in self._people), seats[0])
        while seat in self._people:
            self._announce(seat, f"{must}.")
            self.helping, self.app.taught = self.helping or not self.app.taught, True
            aiming = Aiming(stage, step, seat, record.preset.physics, self._pads_of(seat))
            partner = seats[(seats.index(seat) + 1) % len(seats)]
            if partner != seat:
                aiming.offers = [
                    Tool("p", f"Let {player_name(record, partner)} shoot first", aiming.hand_over)
                ]
            if flick := (yield from self.aim(aiming)):
                if self.app.settings.aids == "path":
                    self.match.note_help()
                return self.unsteady(flick, self.match.luck("hand"))
            seat = partner
        self._announce(seat, f"{must}.")
        stage.mark()
        if not self._people:
            stage.camera.sit(seat)
        return (yield from computer_turn(stage, self.match, seat))

    def _announce(self, seat: str, must: str) -> None:
        self.active, name = self.stage.state.seats[seat], player_name(self.match.record, seat)
        livery = self.stage.look.livery(self.active, seat)
        self.stage.say("Your shot" if name == "You" else f"{name} to shoot", must, livery=livery)

    def _pads_of(self, seat: str) -> list[int]:
        """Gamepads go to the people in playing order, and are shared if there are too few."""
        pads, people = len(self.app.controls.pads), len(self._people)
        if pads >= people:
            return list(range(self._people.index(seat), pads, people))
        return [self._people.index(seat) % pads] if pads else []

    def _choose(self, step: Choose) -> Generator[bool, None, Move]:
        self.stage.say(step.question)
        if not set(step.seats) & set(self._people):
            return (yield from computer_turn(self.stage, self.match, step.seats[0]))
        self.stage.mark((), {choice.disc: style.GOLD for choice in step.choices if choice.disc is not None})
        self._question, self._answer, self._lit = step, None, 0
        while self._answer is None:
            yield False
        self._question = None
        self.app.redraw()
        return self._answer

    def _answers(self) -> list[Tool]:
        choices = self._question.choices if self._question else ()
        first = max(min(self._lit - 4, len(choices) - 9), 0)
        return [
            Tool(str(at + 1) * (at < 9), choice.text, partial(setattr, self, "_answer", at), at == self._lit)
            for at, choice in list(enumerate(choices))[first : first + 9]
        ]

    def _save(self) -> None:
        warning = self._file.save(self.match.record)
        if warning != self._save_warning:
            self.app.tell(warning)
        self._save_warning = warning

    def _by_a_person(self, entry: Entry) -> bool:
        seats = (entry.outcome.seat,) if isinstance(entry.outcome, ShotOutcome) else seats_asked(entry.asked)
        return any(seat in self._people for seat in seats)

    def undo(self) -> None:
        """Go back to before a person's last move."""
        moves = [at for at, entry in enumerate(self.match.record.entries) if self._by_a_person(entry)]
        if not moves:
            self.app.tell("There is nothing to undo yet.")
            return
        self.match.rewind(moves[-1])
        self.resume()

    def redo(self) -> None:
        if not self.match.can_redo:
            self.app.tell("There is nothing to redo.")
            return
        self.match.redo()
        while self.match.can_redo and not set(seats_asked(self.match.step)) & set(self._people):
            self.match.redo()
        self.resume()

    def resume(self) -> None:
        """Play on from where the match now stands."""
        self._save()
        self.app.stop_thinking()
        self._question, self.fault = None, ""
        self.stage.show(self.match.state)
        self.stage.show_dice(())
        self.run(self._play())

    def hint(self) -> None:
        if not self.aiming:
            self.app.tell("Ask the coach when it is your shot.")
            return
        self.match.note_help()
        self._save()
        self.coaching = Coaching(self.stage, self.aiming, self.match)

    def last_shot(self) -> None:
        from crokinole.app.replay import SlowMotion

        if any(entry.ruling for entry in self.match.record.entries):
            self.app.push(SlowMotion(self.app, self.match.record, self.stage))
        else:
            self.app.tell("No shot has been played yet.")

    def rules(self) -> None:
        from crokinole.app.menus.rules_page import RulesPage

        self.app.push(RulesPage(self.app, self.match.record.preset))

    def menu(self) -> None:
        from crokinole.app.game_menus import Ending, Pause

        self.app.push((Ending if self.match.record.over else Pause)(self.app, self))

    def stopped(self, error: CrokinoleError) -> None:
        self.stage.show(self.match.state)
        self.stage.say("The game has stopped", "Open the menu to try again, or to undo.", style.BAD)
        self.fault = f"{error}\n\nThe game is kept as it stood before this step."
        self.menu()

    def leave(self) -> None:
        super().leave()
        self.app.stop_thinking()

    def tools(self) -> list[Tool]:
        again = Tool("y", "Redo", self.redo) if self.match.can_redo else Tool("l", "Replay", self.last_shot)
        playing = [Tool("c", "Coach", self.hint), Tool("u", "Undo", self.undo)] if self._people else []
        rules, menu = Tool("r", "Rules", self.rules), Tool("escape", "Menu", self.menu)
        return [*playing, again, self.view_tool(), rules, self.help_tool(), menu]

    def hidden_tools(self) -> list[Tool]:
        return [Tool("l", "Replay", self.last_shot), Tool("y", "Redo", self.redo), *self._answers()]

    def handle(self, event: Event) -> None:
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
            hud.draw_offers(canvas, self._question.question, self._answers())
