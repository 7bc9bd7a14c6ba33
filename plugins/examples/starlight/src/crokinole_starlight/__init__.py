"""This plugin is Starlight, a co-op game in which neutral discs are pushed onto marked spots."""

import math
from random import Random
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

import crokinole as ck
from crokinole_starlight import sky

words = ck.Messages(__name__)

GOLD, AMBER, BLUE = "#ffc53d", "#ff9500", "#2456d6"
_STAR: Final = ((0, 0.62), (0.17, 0.17), (0.62, 0), (0.17, -0.17), (0, -0.62), (-0.17, -0.17), (-0.62, 0))
_COMET: Final = (
    ck.Stroke(((-0.25, -0.25),), 0.62, BLUE),
    *(ck.Stroke(((-0.25, -0.25), end), 0.12, BLUE) for end in ((0.5, 0.5), (0.15, 0.62), (0.62, 0.15))),
)
NIGHT_SKY: Final = ck.Look(
    sides=(
        ck.Livery(
            words.msg("Stargazers"), GOLD, (ck.Stroke((*_STAR, (-0.17, 0.17)), 0.05, "#5a2c08", True),)
        ),
    ),
    neutral=ck.Livery(words.msg("Comets"), "#eef4ff", _COMET),
    lighting=ck.Lighting(lamp="#dfe6ff", window="#5a74e0", room="#1c2460"),
    round_name=words.msg("Sky"),
    prologue=words.msg("The stars come out…"),
)
_SCALE: Final = (523.0, 587.0, 659.0, 784.0, 880.0)  # a note for each star of a constellation


class Starlight(ck.Options, frozen=True, kw_only=True):
    """`Starlight` is a game for one side, of up to four players, who light the stars of three skies."""

    goal: Annotated[
        int, Meta(title="Stars to win", ge=1, le=sky.STAR_COUNT, description="Out of twelve stars in all.")
    ]
    shots: Annotated[
        int, Meta(title="Discs", ge=1, le=24, description="The discs that you share for each constellation.")
    ]
    star_size: Annotated[
        int,
        Meta(
            title="Size of a star",
            ge=15,
            le=50,
            description="How near to a star's middle a comet must stop.",
            extra={"values": (25, 35, 50), "labels": ("small", "usual", "large"), "unit": "mm"},
        ),
    ]

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        """Return the first state, with the shared discs in hand and the first comets on the board."""
        state = ck.deal(dict.fromkeys(seats, 0), [self.shots]).with_turn(lot.choice(seats))
        comets = [ck.Disc(self.shots + n, ck.NO_SIDE, "gutter", neutral=True) for n in range(sky.MOST_STARS)]
        return sky.with_comets(replace(state, discs=(*state.discs, *comets)))

    @ck.hookimpl
    def next_step(self, state: ck.State) -> ck.Step:
        """Return the next step: a shot while a star is dark and a disc is left, and then the next sky."""
        if sky.is_scored(state):
            return self._ending(state) or ck.Proceed("next sky", sky.SKY[len(state.rounds)].name)
        if not (sky.dark_stars(state) and state.discs_at("hand")):
            return ck.Proceed("count", counted=False)
        targets = tuple(comet.id for comet in sky.comets(state))
        return ck.Shoot(ck.shot_from_hand(state).picks, targets, words.msg("Push a comet into a blue ring"))

    def _ending(self, state: ck.State) -> ck.Over | None:
        """Return how the game ends now that a sky has been scored, or None if it goes on."""
        lit = state.score[0]
        if to_come := sum(len(later.stars) for later in sky.SKY[len(state.rounds) :]):
            return None if lit + to_come >= self.goal else ck.Over(None, words.msg("Too few stars are left"))
        if lit == sky.STAR_COUNT:
            return ck.Over(0, words.msg("You lit the whole sky!"))
        if lit >= self.goal:
            return ck.Over(
                0, words.plural("You win, with {count} star!", "You win, with {count} stars!", lit)
            )
        return ck.Over(None, words.plural("{count} star short", "{count} stars short", self.goal - lit))

    @ck.hookimpl
    def judge_shot(self, state: ck.State, outcome: ck.ShotOutcome) -> ck.Ruling:
        """Return a valid ruling for every shot, which says whether it moved a comet."""
        if any(state.discs[disc].neutral for disc in ck.involved(outcome)):
            return ck.Ruling(True, words.msg("A comet was pushed."))
        return ck.Ruling(True, words.msg("No comet was hit."))

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        """Return the state after a shot, or with the lit stars scored, or with the next sky set out."""
        if outcome.label == "count":
            return state.with_round(referee.count(state), referee.count(state))
        if not isinstance(outcome, ck.ShotOutcome):
            state = state.with_discs(comet.moved_to("gutter") for comet in sky.comets(state))
            return sky.with_comets(ck.gather(state).with_notes(lit=(), sky=len(state.rounds)))
        ruling = referee.judge(state, outcome)
        after = ck.clear_board(state, outcome, ruling)
        shot = after.discs[outcome.disc]
        after = ck.lay_flat(after.with_discs([shot.moved_to("gutter")]), [shot])
        if not ruling.valid:  # only a modifier calls fouls, and then the comets go back to where they were
            after = after.with_discs(sky.comets(state))
        after = sky.with_stars_lit(after, self.star_size)
        if len(sky.lit_stars(after)) > len(sky.lit_stars(state)):
            after = after.with_discs([shot.moved_to("hand")])
        return sky.with_comets(ck.pass_turn(after))

    @ck.hookimpl
    def count_board(self, state: ck.State) -> list[int]:
        """Return the one side's tally, which is the stars that it has lit in this constellation."""
        return [len(sky.lit_stars(state))]

    @ck.hookimpl
    def weigh_position(self, state: ck.State) -> float:
        """Return 20 for each star lit so far, and a little for each dark one that has a comet near it."""
        gaps = [
            min((sky.distance(comet, star) for comet in sky.comets(state)), default=math.inf)
            for star in sky.dark_stars(state)
        ]
        return 20.0 * sky.stars_so_far(state) + sum(4 * math.exp(-gap / 120) for gap in gaps)

    @ck.hookimpl
    def narrate(self, state: ck.State, outcome: ck.Outcome, after: ck.State) -> list[ck.Moment]:
        """Return the announcement of what a shot did, or of how a constellation ended."""
        name, lit = sky.constellation(state).name, len(sky.lit_stars(state))
        if outcome.label == "count":
            count = words.msg("Stars lit: {lit} of {all}.", lit=lit, all=len(sky.constellation(state).stars))
            tune = tuple((0.15 * n, pitch) for n, pitch in enumerate(_SCALE[:lit]))
            return [ck.Moment(name, count, GOLD, tuple(sky.lit_stars(state)), tune)]
        if not isinstance(outcome, ck.ShotOutcome):
            return []
        if new := tuple(sky.lit_stars(after)[lit:]):
            headline = words.plural("A star lights up!", "{count} stars light up!", len(new))
            tune = ((0.0, _SCALE[lit]), (0.14, 2 * _SCALE[lit]))
            return [ck.Moment(headline, words.msg("The disc comes back."), GOLD, new, tune)]
        pushed = [disc for disc in ck.involved(outcome) if state.discs[disc].neutral]
        if not pushed:
            return [ck.Moment(words.msg("Missed"), words.msg("No comet was hit."), "#ff7a62")]
        return [
            ck.Moment(words.msg("No star yet"), words.msg("A comet must stop in a blue ring."), "#9db8ff")
        ]

    @ck.hookimpl
    def mark_board(self, state: ck.State) -> list[ck.Marker]:
        """Return a blue ring for each dark star, and small golden rings for each lit one."""
        dark = [ck.Marker(star, BLUE, radius=float(self.star_size)) for star in sky.dark_stars(state)]
        return dark + [ck.Marker(star, AMBER, radius=r) for star in sky.lit_stars(state) for r in (4, 10, 22)]

    @ck.hookimpl
    def describe(self, state: ck.State) -> list[str]:
        """Return the banner's line, which names the constellation."""
        now = sky.constellation(state)
        number = sky.SKY.index(now) + 1
        return [words.msg("{name} · sky {number} of {all}", name=now.name, number=number, all=len(sky.SKY))]

    @ck.hookimpl
    def score_cards(self, state: ck.State) -> list[ck.Card]:
        """Return the one card, with the stars lit so far, the goal, and the discs that are left to shoot."""
        facts: list[tuple[int | str, str]] = [(self.goal, words.msg("to win"))]
        if not sky.is_scored(state):
            left = len(state.discs_at("hand"))
            facts.append((left, words.plural("disc left", "discs left", left)))
        return [ck.Card(0, sky.stars_so_far(state), tuple(facts))]

    @ck.hookimpl
    def dress_table(self) -> ck.Look:
        """Return the look of a starry night."""
        return NIGHT_SKY


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    """Return a list of one variant: Starlight, as its variant.toml describes it."""
    return [ck.Variant.from_package(__name__, Starlight)]
