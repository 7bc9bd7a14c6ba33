"""This module answers a bot's questions about its turn. The rules and the notes stay out of its process."""

from functools import cached_property

from msgspec.structs import replace

from crokinole.errors import Refused
from crokinole.limits import Limits
from crokinole.look import Marker
from crokinole.messages import msg
from crokinole.play.shooting import Flick
from crokinole.players.evaluation import Evaluator
from crokinole.players.position import Position
from crokinole.players.sampling import CHECKING_ERRORS, REFINING_ERRORS, Sample, Sampler
from crokinole.players.search import Search
from crokinole.rules.bot import Idea, Trial
from crokinole.rules.judging import clear_board
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Shoot, Step


class Trials:
    """`Trials` tries out a bot's moves in one position. Each question is named after a method of `Turn`."""

    def __init__(self, referee: Referee, position: Position) -> None:
        self._referee, self._position = referee, position
        self._without_notes = replace(position.state, notes={})
        self._evaluator = Evaluator(referee, position)
        self._sampler = Sampler(referee, position, lambda _, after: self._evaluator.evaluate(after))

    def shown_to_bot(self) -> tuple[State, Step, str, tuple[Marker, ...]]:
        """Return the state, step, seat and markers of the bot's `Turn`."""
        position = self._position
        return self._without_notes, position.step, position.seat, tuple(self._referee.markers(position.state))

    def answer(self, *question: object) -> object:
        """Return the answer to a question of the bot's. Raise Refused if it is about a move not allowed."""
        match question:
            case ("refusal", Idea() as idea):
                return self._refusal(idea)
            case ("try_shot", Idea() as idea):
                meant = self._sampler.new_shot(self.flick(idea), CHECKING_ERRORS)
                return self._trial(self._sampler.sample(meant))
            case ("rehearse", Idea() as idea, int(times)):
                meant = self._sampler.new_shot(self.flick(idea), REFINING_ERRORS)
                self._sampler.add_samples([meant], times)
                return [self._trial(sample) for sample in meant.kept.values()]
            case ("weigh_choice", int(index)):
                after = self._referee.apply_unchecked(self._position.state, self.chosen(index))
                return self._evaluator.evaluate(after).value
        return self._ideas

    def flick(self, idea: Idea) -> Flick:
        """Return the move that an idea stands for. Raise Refused if the rules do not allow it."""
        picks = [pick for pick in self._shoot_step().picks if idea.disc in (None, pick.disc)]
        if not picks:
            raise Refused(msg("That disc may not be shot now."))
        if reason := self._referee.refusal(self._position.state, picks[0], idea.shot):
            raise Refused(reason)
        return Flick(picks[0], idea.shot)

    def limits(self, flick: Flick) -> Limits:
        """Return the rules' limits on a shot from where `flick` starts."""
        return self._sampler.new_shot(flick).limits

    def chosen(self, index: int) -> Chosen:
        """Return the outcome of the choice with that index. Raise Refused if there is no such choice."""
        step = self._position.step
        if not (isinstance(step, Choose) and 0 <= index < len(step.choices)):
            raise Refused(msg("There is no such choice."))
        return Chosen(step.label, index, step.choices[index])

    def _shoot_step(self) -> Shoot:
        """Return the step that is due. Raise Refused if it does not ask for a shot."""
        if not isinstance(self._position.step, Shoot):
            raise Refused(msg("That is not what the game is waiting for."))
        return self._position.step

    @cached_property
    def _ideas(self) -> list[Idea]:
        """Return the shots that the position's player tries in a search, its own choice first."""
        self._shoot_step()
        search = Search(self._referee, self._position)
        flicks = (search.best(self._position.level.budget), *search.ranked_flicks())
        ideas = dict.fromkeys(Idea(flick.shot, flick.pick.disc) for flick in flicks)
        return [idea for idea in ideas if not self._refusal(idea)]

    def _refusal(self, idea: Idea) -> str:
        """Return why the rules do not allow an idea, or "" if they do."""
        try:
            self.flick(idea)
        except Refused as refusal:
            return str(refusal)
        return ""

    def _trial(self, sample: Sample) -> Trial:
        """Return what a bot may know of a sample. What the rules do next is left out: it may be luck."""
        ruling = self._referee.judge(self._position.state, sample.outcome)
        cleared = clear_board(self._without_notes, sample.outcome, ruling)
        return Trial(sample.evaluation.value, ruling, sample.outcome.motion, cleared)
