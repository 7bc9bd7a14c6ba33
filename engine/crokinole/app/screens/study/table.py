"""This module plays at the practice table: the player's shots, the computer's, and steps through them."""

import dataclasses
from collections.abc import Generator

from msgspec.structs import replace

from crokinole.app.aiming import Aiming
from crokinole.app.background.thinking import Thinking
from crokinole.app.screens.computer_turn import show_computer_move
from crokinole.app.screens.question import Question
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.screens.study.analysis import plain_flick
from crokinole.app.screens.study.changes import placing_news, skipping_news
from crokinole.app.screens.study.coach_panel import CoachPanel, Subject
from crokinole.app.screens.study.edits import Edits, without_shot
from crokinole.app.screens.study.history import History, Stop
from crokinole.app.screens.study.placing import Placing
from crokinole.app.screens.study.sitting import Sitting
from crokinole.app.table.context import AppContext
from crokinole.app.table.paths import path_guides
from crokinole.app.table.playback import SLOW, show_entry
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import CrokinoleError
from crokinole.exercises.attempts import flick_of
from crokinole.exercises.setup import Setup
from crokinole.messages import msg
from crokinole.play.game import Game, Move
from crokinole.play.loop import first_seat_asked
from crokinole.play.results import game_result_text, scores_text
from crokinole.play.shooting import Flick, PreparedShot, preview_simulation
from crokinole.play.stroke import Aids, Hand
from crokinole.play.wording import level_name
from crokinole.shots import SEAT_NAMES
from crokinole.state import State
from crokinole.steps import Choose, Over, Shoot, ShotOutcome


class StudyTable(SingleShotScreen):
    """A `StudyTable` shows one stop of its `history`, and plays on from it. A subclass has the buttons."""

    def __init__(
        self,
        context: AppContext,
        opened: Setup,
        registry: PluginRegistry,
        thinking: Thinking,
        edits: Edits,
    ) -> None:
        first = edits.stop_for(opened)
        super().__init__(context, opened.preset, first.state, registry)
        self.edits = edits
        self.registry, self.thinking, self.history = registry, thinking, History(first)
        self.sitting = Sitting(registry, self.player, first.setup)
        self.coach = CoachPanel(self.display, thinking, self.sitting, self.line_up)
        self.is_coached = self.holds = self.is_slow = False
        self._has_told_of_skipping = False
        self.is_running = False  # whether the game goes on by itself, which a step back or forward stops
        self.placing: Placing | None = None
        self.question: Question | None = None
        self.displaced: Stop | None = None  # the position that was on the table before this one was brought
        self._due: Subject | None = None  # the shot that the player is to take, while they are

    @property
    def studied(self) -> Stop:
        """Return the stop to edit or save: the one on show, or after a single shot the one before."""
        stop = self.history.current
        return self.history.previous or stop if stop.is_result else stop

    @property
    def position(self) -> State:
        """Return the state of the stop that is studied."""
        return self.studied.state

    @property
    def setup(self) -> Setup:
        """Return the stop that is studied, as a setup."""
        return self.edits.setup_at(self.studied)

    def show_stop(self, lined_up: Flick | None = None, runs: bool = False) -> None:
        """Cut to the history's present stop, with any shot `lined_up`. If it `runs`, the game goes on."""
        self.placing, self.is_running = None, runs
        self._set_stage()
        self.run(self._play(lined_up))

    def start_placing(self) -> None:
        """Switch from shooting to placing discs, on the position that is studied."""
        self.go_to_next_shot()
        self._show_placing()

    def go_to_next_shot(self) -> None:
        """Go to the stop that is studied. If no shot is due there, add one for the shot that comes."""
        self.history.go_to(self.studied)
        if (setup := self.setup).position != self.position:
            self.edit(setup)

    def edit(self, setup: Setup, gesture: object = None) -> None:
        """Make `setup` the position, as a step that can be taken back. One `gesture` makes one step."""
        stop = self.edits.stop_for(without_shot(setup))
        self.history.go_to(self.studied)
        self.history.add(stop, gesture)
        self.refresh()

    def refresh(self) -> None:
        """Show the history's present stop, and go on placing discs or shooting, as before."""
        if self.placing and not self.history.current.entry:
            self._show_placing()
        else:
            self.show_stop()

    def step(self, by: int) -> None:
        """Go one stop back (-1) or forward (1), or say that there is none."""
        if self.history.step(by):
            if self.placing:
                self.placing.let_go()
            self.refresh()
            if by < 0 and self.history.current is self.displaced:
                self.display.show_notice(
                    msg("This position was on the table before. Step forward returns to the other.")
                )
        elif by < 0:
            self.display.show_notice(msg("There is nothing to undo yet."))
        else:
            self.display.show_notice(msg("There is nothing to redo."))

    def retry(self) -> None:
        """Go back to before the player's last shot, and let them shoot again."""
        if shot := self.history.last_shot(
            self.history.current.seat if self.history.current.played_on else None
        ):
            self.history.go_to(shot[0])
        self.show_stop()

    def shoot_on(self) -> None:
        """Make the discs as they now lie the position, and let the same player shoot at them."""
        was = self.history.current
        setup = without_shot(self.edits.to_shoot_on(was))
        self.history.add(self.edits.stop_for(setup))
        self.show_stop()
        if not self._has_told_of_skipping and (news := skipping_news(was.state, setup)):
            self._has_told_of_skipping = True
            self.display.show_notice(news)

    def to_play_on(self) -> Stop:
        """Return the stop on show as one from which its game goes on. Raise Refused if the game cannot."""
        stop = self.history.current
        if not stop.entry:
            stop = self.edits.stop_for(self.edits.editor.made_whole(stop.setup))
        return dataclasses.replace(stop, played_on=True)

    def play_on(self) -> None:
        """Have the computer take the other seats, and let the game go on from the stop on show."""
        was = self.history.current
        flick = self.aiming.lined_up if self.aiming and self.aiming.has_lined_up else None
        if not was.played_on:
            self.history.replace(self.to_play_on())
        if flick and not was.setup.whole:  # its discs have been numbered afresh
            flick = Flick(flick_of(self.setup, self.setup.shooter).pick, flick.shot)
        self.holds = False
        self.show_stop(flick if flick and flick.pick.seat == was.seat else None, runs=True)

    def line_up(self, stop: Stop, flick: Flick) -> None:
        """Go to that stop, and line the shot up with its paths."""
        if self.aiming and stop is self.history.current:
            self.aiming.advise(flick)
        else:
            self.history.go_to(stop)
            self.show_stop(flick)

    def choose(self, hand: Hand | None = None, aids: Aids | None = None) -> None:
        """Save a new hand or new aids, and have the coach go by that hand."""
        super().choose(hand, aids)
        self.sitting.seat_person(self.player)

    def side_name(self, seat: str) -> str:
        """Return what the side at that seat is called."""
        return self.stage.side_names[self.stage.state.seats[seat]].text

    def tick(self, seconds: float) -> bool:
        """Move the table on by one frame, keep the coach at work, and return whether the table changed."""
        moved = super().tick(seconds)
        self.coach_news()
        return moved

    def on_failure(self, error: CrokinoleError) -> None:
        """Stop the play, and show the error with the way out of it."""
        self._set_stage()
        self.is_running = False
        advice = msg("This game's rules may not allow for this position. Step back, or start afresh.")
        self.stage.say(msg("Something went wrong"), str(error), small_print=advice)

    def coach_news(self) -> str:
        """Keep the coach at work, and return how they are getting on, or "" if they are not at the table."""
        self.turn_coach()
        self.coach.work()
        return self.coach.news

    def turn_coach(self) -> None:
        """Turn the coach to the shot that is due, or else to the last one that was played."""
        if self.aiming:
            self.aiming.holds, self.aiming.is_studied = self.holds and self.is_coached, self.is_coached
        if not self.is_coached or self.placing:
            self.coach.look_at(None, None, None)
        elif self._due:
            is_own_turn = self.history.current.played_on and self._due.seat == self.history.current.seat
            self.coach.look_at(self._due, self._last_shot() if is_own_turn else None, self.aiming)
        else:
            self.coach.look_at(self._last_shot(), None, None)

    def _last_shot(self) -> Subject | None:
        """Return the last shot that was played: against the computer, the person's last."""
        stop = self.history.current
        shot = self.history.last_shot(stop.seat if stop.played_on else None)
        return Subject(shot[0], flick.pick.seat, flick) if shot and (flick := shot[1].flick) else None

    def _set_stage(self) -> None:
        """Put the present stop on the stage, which is a new one if its rules or its seats are others."""
        stop, before = self.history.current, self.stage.state
        self.question = self._due = None
        if (stop.setup.preset, stop.state.seats) != (self.preset, before.seats):
            self.preset, self.last_stance = stop.setup.preset, None
            referee, overhead = referee_for(self.preset, self.registry), self.stage.camera.overhead
            self.stage = Stage(self.context, referee, stop.state, stop.seat)
            if overhead:
                self.stage.camera.toggle_overhead(self.display.keys)
        self.stage.names = dict(SEAT_NAMES)
        self.stage.show(stop.state)
        self.stage.show_dice(())

    def _show_placing(self) -> None:
        """Show the present stop with the cursor that places discs."""
        stage = self.stage
        self._set_stage()
        if not self.placing or stage is not self.stage:
            self.placing, self.is_running = Placing(self.stage, self._rearrange), False
        self.run(self.stage.pause(0))
        advice = msg(
            "Click to set one down; drag to move it, or off the board. Or use the arrows and {key}.",
            key=self.display.keys.name_for("space"),
        )
        self.stage.say(msg("Place discs"), advice)
        self.placing.show_cursor()

    def _rearrange(self, board: State, gesture: object) -> None:
        """Give the position the discs and the posts of that board, if they are others."""
        if (board.discs_at("board"), board.posts) != (self.position.discs_at("board"), self.position.posts):
            before = self.setup
            self.edit(self.edits.with_board(before, board), gesture)
            self.display.show_notice(placing_news(self.edits, before, self.setup))

    def _play(self, lined_up: Flick | None) -> Script:
        """Take moves and show them, until a single shot is played or the game cannot go on by itself."""
        if self.history.current.is_result:
            self._recall_shot()
        while not (stop := self.history.current).is_result:
            game = self.sitting.game_to_play(stop)
            step, seat = game.step, first_seat_asked(game.step, game.record)
            is_persons = seat == stop.seat or not self.is_running
            move: Move = None
            if isinstance(step, Shoot) and seat and is_persons:
                move = yield from self._take_shot(step, seat, lined_up)
            elif isinstance(step, Choose) and seat == stop.seat and stop.played_on:
                move = yield from self._take_choice(step)
            elif isinstance(step, Over) or not self.is_running:
                self._rest(game)
                return
            elif seat:
                move = yield from self._await_computer(game, seat)
            lined_up, self.is_running = None, stop.played_on
            yield from self._play_move(game, move, by_computer=bool(seat) and not is_persons)
        keys, banner = self.display.keys, self.stage.banner
        advice = msg(
            "{retry} tries again. {go_on} shoots on from here.",
            retry=keys.name_for("r"),
            go_on=keys.name_for("n"),
        )
        self.stage.say(banner.heading, advice, banner.colour)
        self.display.guard_input()

    def _take_shot(self, step: Shoot, seat: str, lined_up: Flick | None) -> Generator[bool, None, Flick]:
        """Let the person line up the shot of `seat`, and return their flick."""
        stop, following = self.history.current, self.history.following
        given = None if stop.entry else self.edits.shot_of(stop.setup)
        self._due = Subject(stop, seat, following.flick if following else None, given and plain_flick(given))
        heading = msg("Your shot") if stop.played_on else msg("Practice")
        if seat != stop.seat:
            heading = msg("Shoot for {name}, or play on", name=self.side_name(seat))
        watch = msg("{key} plays the shot as it is lined up.", key=self.display.keys.name_for("enter"))
        must = self.stage.referee.prompt(stop.state, step)
        self.stage.say(heading, must, small_print=watch if lined_up else "")
        aiming = Aiming(self.stage, step, seat, self.preset.physics, self.player)
        aiming.demonstration.is_muted = seat != stop.seat  # the hand would stand among the coach's figures
        if lined_up:
            aiming.advise(lined_up)
        elif not stop.played_on:
            self.take_last_stance(aiming)
        yield from aiming.bring_disc_to_line(stop.seat)
        flick = yield from self.aim(aiming)
        assert flick
        self.last_stance = aiming.stance
        return flick

    def _take_choice(self, step: Choose) -> Generator[bool, None, int]:
        """Put the rules' question to the person, and return the index of their answer."""
        self.stage.say(step.question)
        self.question = question = Question(step, self.stage)
        self.display.guard_input()
        while question.answer is None:
            yield False
        self.question = None
        return question.answer

    def _await_computer(self, game: Game, seat: str) -> Generator[bool, None, Move]:
        """Have the computer work out the move of `seat`, and return it."""
        heading = game.step.question if isinstance(game.step, Choose) else ""
        plays = msg("The computer plays: {level}.", level=level_name(self.sitting.level))
        self.stage.say(heading or msg("{name} to shoot", name=self.side_name(seat)), plays)
        future = self.thinking.move(game, seat)
        try:
            while not future.done() or future.cancelled():
                if future.cancelled():  # by a screen that stood over this one
                    future = self.thinking.move(game, seat)
                yield False
        finally:
            future.cancel()
        return future.result()

    def _play_move(self, game: Game, move: Move, by_computer: bool) -> Script:
        """Play a move, add the stop that it leads to, and animate it."""
        stage, physics = self.stage, self.preset.physics
        self.display.dismiss_notice()
        prepared = game.prepare(move)
        if isinstance(shot := prepared.action, PreparedShot) and not (by_computer or shot.flick.stroke):
            # A shot that is only watched goes as it is lined up, even where the rules would bend a stroke.
            exact = preview_simulation(shot.state, shot.flick, physics)
            prepared = prepared._replace(action=replace(shot, aim_error=0.0, simulation=exact))
        motion = (yield from self.context.physics.run(prepared.simulation)) if prepared.simulation else None
        entry = game.commit(prepared, motion)
        self.history.add(dataclasses.replace(self.history.current, state=entry.state, entry=entry))
        self._due, self.coach.lines_up_best = None, False
        if by_computer:
            yield from show_computer_move(stage, entry, physics)
        else:
            self.record_stroke_accuracy("south", self.player.name, entry)
        if entry.ruling:
            stage.say("")
        yield from show_entry(stage, entry, physics, attended=True, speed=SLOW if self.is_slow else 1.0)
        yield False

    def _recall_shot(self) -> None:
        """Draw the paths of the shot that led to the stop on show, and say how it was ruled."""
        entry, stage = self.history.current.entry, self.stage
        if entry and entry.ruling and isinstance(entry.outcome, ShotOutcome):
            stage.mark(path_guides(entry.outcome.motion, stage.look, stage.board, dashed=True))
            if entry.ruling.valid:
                stage.say(msg("Valid shot"), colour=style.GOOD)
            else:
                stage.say(msg("Foul"), colour=style.BAD)

    def _rest(self, game: Game) -> None:
        """Say why nobody is to shoot: the game is over, or waits to be played on."""
        stage, self.is_running = self.stage, False
        if isinstance(game.step, Over):
            scores = scores_text(stage.referee, stage.state, stage.side_names)
            stage.say(game_result_text(game.step, stage.side_names), scores, style.GOLD)
        else:
            advice = msg("{key} plays on from here.", key=self.display.keys.name_for("p"))
            stage.say(msg("No shot is due"), advice)
