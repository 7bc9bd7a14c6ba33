"""Trying a setup's shots, each on its own from the same position."""

from dataclasses import dataclass

from crokinole.catalogue.setup import Attempt, Setup
from crokinole.errors import Refused
from crokinole.match import Flick, chance, take_shot
from crokinole.record import Entry
from crokinole.referee import Referee
from crokinole.state import State
from crokinole.steps import Pick, Shoot


@dataclass(frozen=True)
class Trial:
    attempt: Attempt
    before: State
    entry: Entry | None
    refusal: str = ""


def try_shot(setup: Setup, referee: Referee, number: int, trace: bool = False) -> Trial:
    attempt = setup.attempts[number]
    before = setup.before(attempt)
    pick, luck = Pick(attempt.seat, before.discs[-1].id), chance(setup.seed, number, "aim")
    try:
        outcome = take_shot(referee, before, Flick(pick, attempt.shot), setup.preset.physics, luck, trace)
    except Refused as refusal:
        return Trial(attempt, before, None, str(refusal))
    entry = Entry(Shoot((pick,)), outcome, referee.apply(before, outcome), referee.judge(before, outcome))
    return Trial(attempt, before, entry)
