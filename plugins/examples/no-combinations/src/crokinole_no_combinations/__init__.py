"""No combination shots: the shot disc itself must hit an opposing disc."""

from crokinole import Options, Ruling, ShotOutcome, State, Variant, foul, hits, hookimpl, opposing


class NoCombinations(Options, frozen=True, kw_only=True):
    @hookimpl
    def judge_shot(self, state: State, outcome: ShotOutcome) -> Ruling | None:
        targets = opposing(state, state.discs[outcome.disc].side)
        touched = {disc for pair in hits(outcome) if outcome.disc in pair for disc in pair}
        if targets and touched.isdisjoint(targets):
            return foul(state, outcome, "The shot disc itself did not hit an opposing disc.")
        return None  # the game judges everything else

    @hookimpl
    def describe(self) -> list[str]:
        return ["No combination shots"]


@hookimpl
def crokinole_variants() -> list[Variant]:
    return [Variant.from_package(__name__, NoCombinations)]
