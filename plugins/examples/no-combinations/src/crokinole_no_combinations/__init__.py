"""This plugin forbids combination shots: the shot disc itself must hit an opposing disc."""

from crokinole import Messages, Options, Ruling, ShotOutcome, State, Variant, foul, hits, hookimpl, opposing

words = Messages(__name__)


class NoCombinations(Options, frozen=True, kw_only=True):
    """`NoCombinations` is a modifier that calls one more kind of foul."""

    @hookimpl
    def judge_shot(self, state: State, outcome: ShotOutcome) -> Ruling | None:
        """Return a foul if there were opposing discs and the shot disc itself touched none, or else None."""
        targets = opposing(state, state.discs[outcome.disc].side)
        touched = {disc for pair in hits(outcome) if outcome.disc in pair for disc in pair}
        if targets and touched.isdisjoint(targets):
            return foul(state, outcome, words.msg("The shot disc itself did not hit an opposing disc."))
        return None  # the game judges everything else

    @hookimpl
    def describe(self) -> list[str]:
        """Return the banner's line, which says that the rule is in force."""
        return [words.msg("No combination shots")]


@hookimpl
def crokinole_variants() -> list[Variant]:
    """Return a list of one variant: the No Combinations modifier, as its variant.toml describes it."""
    return [Variant.from_package(__name__, NoCombinations)]
