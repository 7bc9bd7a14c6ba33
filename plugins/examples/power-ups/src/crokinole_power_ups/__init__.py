"""This plugin is Power-ups, a modifier that adds neutral discs, and changes other discs during a round."""

import math
from collections.abc import Generator
from typing import Final, NamedTuple, TypeVar

from msgspec.structs import replace

import crokinole as ck

words = ck.Messages(__name__)

_Answer = TypeVar("_Answer")
Wrapper = Generator[None, _Answer, _Answer]


class Power(NamedTuple):
    """A `Power` is what a gift turns a disc into. The gift has the same size and mass, and so shows it."""

    name: str
    promise: str
    size: float  # as a multiple of the board's discs
    mass: float


GIANT: Final = Power(words.msg("Giant"), words.msg("The disc comes back, and counts double."), 1.55, 1.5)
POWERS: Final = (
    GIANT,
    Power(words.msg("Tiny"), words.msg("The disc comes back, and drops easily."), 0.66, 0.8),
    Power(words.msg("Cannonball"), words.msg("The disc comes back, four times as heavy."), 1.0, 4.0),
)
GIFTS: Final = 4
MOST_DISCS: Final = 48  # that a state may have
PURPLE: Final = "#8e3fd0"
_RIBBON: Final = (
    ck.Stroke(((-0.7, 0), (0.7, 0)), 0.2, "#ffd84d"),
    ck.Stroke(((0, -0.7), (0, 0.7)), 0.2, "#ffd84d"),
    ck.Stroke(((0, 0), (-0.42, 0.2), (-0.2, 0.42), (0.2, -0.42), (0.42, -0.2), (0, 0)), 0.1, "#fff3c0", True),
)


class PowerUps(ck.Options, frozen=True, kw_only=True):
    """`PowerUps` sets out gifts in each round. A disc that hits one returns to hand with its power."""

    @ck.hookimpl(wrapper=True)
    def new_game(self) -> Wrapper[ck.State]:
        """Return the game's first state with the gifts added, waiting in the gutter."""
        state = yield
        if len(set(state.seats.values())) < 2:
            raise ck.BadInput(words.msg("Power-ups are for games in which players oppose each other."))
        count = len(state.discs)
        if count + GIFTS > MOST_DISCS:
            raise ck.BadInput(words.msg("Power-ups need a game with at most {most} discs.", most=44))
        gifts = [ck.Disc(count + n, ck.NO_SIDE, "gutter", neutral=True) for n in range(GIFTS)]
        return replace(state, discs=(*state.discs, *gifts))

    @ck.hookimpl(wrapper=True)
    def next_step(self, state: ck.State) -> Wrapper[ck.Step]:
        """Return the game's step with powered discs named, but set out gifts before a round's first shot."""
        step = yield
        if not (isinstance(step, ck.Shoot) and step.counted):  # a tie-break has no gifts
            return step
        if state.note("gifts for round", 0) < state.round:
            return ck.Proceed("gifts", words.msg("Hit a gift to win a power-up"))
        powers = [_power_of(state.discs[pick.disc]) for pick in step.picks]
        picks = zip(step.picks, powers, strict=True)
        return replace(step, picks=tuple(replace(p, name=power.name) if power else p for p, power in picks))

    @ck.hookimpl(specname="apply_outcome")
    def set_out_gifts(self, state: ck.State, outcome: ck.Outcome) -> ck.State | None:
        """Return the state after the step that sets out the gifts, which the game must never see."""
        if outcome.label != "gifts":
            return None
        board, spare = state.board, [disc for disc in state.discs_at("gutter") if disc.neutral]
        for number, gift in enumerate(spare[-GIFTS:]):
            # Opposite gifts are alike, so that opposite players have the same choice.
            power = POWERS[(len(state.rounds) + number % 2) % len(POWERS)]
            radius = min(max(power.size * board.disc_radius, 9.0), 30.0)
            angle, r = math.radians(45 + 90 * number), (board.fifteen_line + 3 * board.ten_line) / 4
            wanted = r * math.cos(angle), r * math.sin(angle)
            spot = ck.free_spot(wanted, state.discs, board, radius, state.posts)
            state = state.with_discs([replace(gift, radius=radius, mass=power.mass).set_down(*spot)])
        return state.with_notes(**{"gifts for round": state.round})

    @ck.hookimpl(wrapper=True)
    def judge_shot(self, state: ck.State, outcome: ck.ShotOutcome) -> Wrapper[ck.Ruling]:
        """Return the game's ruling, except that a shot which hits a gift need do nothing else."""
        ruling = yield
        if not _gift_hit(state, outcome):
            return ruling
        reason = words.msg("A gift was hit.")
        return ruling.waive("hit", reason).waive("centre", reason)

    @ck.hookimpl(wrapper=True)
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> Wrapper[ck.State]:
        """Return the game's next state, with a gift's power given, or all powers ended with the round."""
        after = yield
        if after.round > state.round:
            return _without_powers(after)
        if not (isinstance(outcome, ck.ShotOutcome) and (gift := _gift_hit(state, outcome))):
            return after
        shot, key = after.discs[outcome.disc], f"unpowered {outcome.disc}"
        if shot.place == "bowl" or not referee.judge(state, outcome).valid:
            return after
        if not after.note(key, ()):
            after = after.with_notes(**{key: (shot.radius, shot.mass)})
        powered = replace(shot.moved_to("hand"), radius=gift.radius, mass=gift.mass)
        lifted = [disc for disc in (shot, after.discs[gift.id]) if disc.place == "board"]
        after = ck.lay_flat(after.with_discs([powered, after.discs[gift.id].moved_to("gutter")]), lifted)
        return after if ck.in_hand(after, after.turn) else ck.pass_turn(after)

    @ck.hookimpl(wrapper=True)
    def value_disc(self, disc: ck.Disc) -> Wrapper[int]:
        """Return what the game says that a disc counts, doubled for a giant."""
        value = yield
        return 2 * value if _power_of(disc) == GIANT else value

    @ck.hookimpl
    def narrate(self, state: ck.State, outcome: ck.Outcome, after: ck.State) -> list[ck.Moment]:
        """Return the announcement of a power that a shot has won."""
        if not (isinstance(outcome, ck.ShotOutcome) and (gift := _gift_hit(state, outcome))):
            return []
        disc = after.discs[outcome.disc]
        if disc.place != "hand" or not (power := _power_of(disc)):
            return []
        tune = ((0.0, 523.0), (0.09, 659.0), (0.18, 784.0), (0.27, 1047.0))
        return [ck.Moment(power.name, power.promise, "#d2a0ff", ((gift.x, gift.y),), tune, seat=outcome.seat)]

    @ck.hookimpl(wrapper=True)
    def prompt_shot(self, state: ck.State) -> Wrapper[str]:
        """Return the game's words on what the shot must do, and add that a gift will do instead."""
        prompt = yield
        return ck.join_text(" · ", [prompt, words.msg("Or hit a gift")]) if _gifts(state) else prompt

    @ck.hookimpl
    def mark_board(self, state: ck.State) -> list[ck.Marker]:
        """Return a ring around each gift, with the name of its power."""
        return [
            ck.Marker((gift.x, gift.y), PURPLE, text=power.name, radius=gift.radius_on(state.board) + 5)
            for gift, power in _gifts(state).items()
        ]

    @ck.hookimpl(wrapper=True)
    def dress_table(self) -> Wrapper[ck.Look]:
        """Return the game's look, with the neutral discs wrapped as gifts."""
        look = yield
        return replace(look, neutral=ck.Livery(words.msg("Gifts"), PURPLE, _RIBBON))


def _power_of(disc: ck.Disc) -> Power | None:
    """Return the power of a gift or of a changed disc, which its mass tells, or None for any other disc."""
    return next((power for power in POWERS if disc.radius and disc.mass == power.mass), None)


def _gifts(state: ck.State) -> dict[ck.Disc, Power]:
    """Return the gifts that lie on the board, each with its power."""
    return {disc: power for disc in state.discs_at("board") if disc.neutral and (power := _power_of(disc))}


def _gift_hit(state: ck.State, outcome: ck.ShotOutcome) -> ck.Disc | None:
    """Return the first disc that the shot hit, as it lay before, if that is a gift."""
    first = next((state.discs[struck] for _, struck in ck.hits(outcome)), None)
    return first if first and first.neutral and _power_of(first) else None


def _without_powers(state: ck.State) -> ck.State:
    """Return `state` with the gifts taken off the board, and every changed disc as it was dealt."""
    state = state.with_discs(gift.moved_to("gutter") for gift in _gifts(state))
    for disc in state.discs:
        key = f"unpowered {disc.id}"
        if dealt := state.note(key, ()):
            radius, mass = dealt
            state = state.with_discs([replace(disc, radius=radius, mass=mass)]).with_notes(**{key: ()})
    return state


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    """Return a list of one variant: the Power-ups modifier, as its variant.toml describes it."""
    return [ck.Variant.from_package(__name__, PowerUps)]
