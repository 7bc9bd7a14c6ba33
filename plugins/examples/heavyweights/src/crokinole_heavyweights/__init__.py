"""This plugin is Heavyweights, a game whose discs have sizes and masses of their own."""

from itertools import zip_longest
from random import Random
from typing import Annotated, Final, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

import crokinole as ck

words = ck.Messages(__name__)


class Kind(NamedTuple):
    """A `Kind` is a size and mass of disc."""

    radius: float | None
    mass: float


BOULDER: Final = Kind(23.0, 3.0)
PEBBLE: Final = Kind(11.5, 0.5)
PLAIN: Final = Kind(None, 1.0)
NAMES: Final = {BOULDER: words.msg("Boulder"), PEBBLE: words.msg("Pebble"), PLAIN: words.msg("Plain disc")}


class Heavyweights(ck.RoundPlay, frozen=True, kw_only=True):
    """`Heavyweights` is crokinole to a target, in which some of each side's discs are boulders or pebbles."""

    target: Annotated[int, Meta(title="Play to", ge=1, le=1000, description="The score that wins.")]
    boulders: Annotated[
        int, Meta(title="Boulders", ge=0, le=24, description="How many of a side's discs are big and heavy.")
    ]
    pebbles: Annotated[
        int, Meta(title="Pebbles", ge=0, le=24, description="How many of a side's discs are small and light.")
    ]

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        """Return each side's points for a round: its tally, less the lowest tally."""
        return tuple(count - min(tally) for count in tally)

    def is_over(self, state: ck.State) -> bool:
        """Return whether one side has reached the target and leads alone."""
        return max(state.score) >= self.target and state.leader is not None

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        """Return the first state of ordinary rounds, with each side's boulders and pebbles dealt."""
        state = ck.RoundPlay.new_game(self, seats, lot)
        kinds = [BOULDER] * self.boulders + [PEBBLE] * self.pebbles
        for side in range(state.sides):
            # Partners are dealt to by turns, so that each gets some of both kinds.
            hands = [ck.in_hand(state, seat) for seat in seats if state.seats[seat] == side]
            discs = [disc for turn in zip_longest(*map(reversed, hands)) for disc in turn]
            if len(kinds) > len(discs):
                raise ck.BadInput(
                    words.msg(
                        "{key} and {other_key} add up to {total}, but a side has only {discs} discs",
                        key="boulders",
                        other_key="pebbles",
                        total=len(kinds),
                        discs=len(discs),
                    )
                )
            dealt = zip(discs, kinds, strict=False)
            state = state.with_discs(replace(disc, **kind._asdict()) for disc, kind in dealt)
        return state

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        """Return the ordinary next step, in which each disc on offer has the name of its kind."""
        step = ck.RoundPlay.next_step(self, state)
        if not isinstance(step, ck.Shoot):
            return step
        picks = [replace(pick, name=NAMES.get(_kind(state.discs[pick.disc]), "")) for pick in step.picks]
        return replace(step, picks=tuple(picks))

    @ck.hookimpl
    def value_disc(self, state: ck.State, disc: ck.Disc) -> int | None:
        """Return twice a boulder's usual value, and pass the question on for any other disc."""
        return 2 * ck.disc_value(disc, state.rules, state.board) if _kind(disc) == BOULDER else None

    @ck.hookimpl
    def describe(self, state: ck.State) -> list[str]:
        """Return the banner's line, which gives the round and the target."""
        number = len(state.rounds) if self.is_over(state) else state.round
        return [words.msg("Round {round} · first to {target}", round=number, target=self.target)]


def _kind(disc: ck.Disc) -> Kind:
    """Return the size and mass of `disc`."""
    return Kind(disc.radius, disc.mass)


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    """Return a list of one variant: Heavyweights, as its variant.toml describes it."""
    return [ck.Variant.from_package(__name__, Heavyweights)]
