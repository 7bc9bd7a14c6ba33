"""This plugin is Thicket, a game among extra posts that are placed, removed and moved as it goes on."""

import math
from random import Random
from typing import Annotated, Final, Literal

from msgspec import Meta

import crokinole as ck

words = ck.Messages(__name__)

GREEN: Final = "#1c7a3a"
MOST_TREES: Final = 16  # as many extra posts as a state may have
# Each four trees stand at this share of the outer line's radius, and this many degrees farther round.
FOURS: Final = ((0.5, 0), (0.72, 45), (0.58, 25))


class Thicket(ck.RoundPlay, frozen=True, kw_only=True):
    """`Thicket` is crokinole to a target, among trees that fall when struck and grow after a take-out."""

    target: Annotated[int, Meta(title="Play to", ge=1, le=1000, description="The score that wins.")]
    trees: Annotated[Literal[4, 8, 12], Meta(title="Trees", description="The trees when a round begins.")]

    def points(self, tally: tuple[int, ...]) -> tuple[int, ...]:
        """Return each side's points for a round: its tally, less the lowest tally."""
        return tuple(count - min(tally) for count in tally)

    def is_over(self, state: ck.State) -> bool:
        """Return whether one side has reached the target and leads alone."""
        return max(state.score) >= self.target and state.leader is not None

    @ck.hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> ck.State:
        """Return the first state of ordinary rounds, with the first round's trees planted."""
        return self._replanted(ck.RoundPlay.new_game(self, seats, lot), lot.randrange(20))

    @ck.hookimpl
    def apply_outcome(self, state: ck.State, outcome: ck.Outcome, referee: ck.Referee) -> ck.State:
        """Return the state after a shot, with trees fallen and grown, or after a count, with new trees."""
        after = ck.RoundPlay.apply_outcome(self, state, outcome, referee)
        if not isinstance(outcome, ck.ShotOutcome):
            return after if self.is_over(after) else self._replanted(after, state.note("turned", 0) + 7)
        struck = {state.all_posts[hit.post] for hit in outcome.motion.contacts if hit.post is not None}
        after = after.with_posts(tree for tree in state.posts if tree not in struck)
        lost = [disc for disc in ck.opposing(state, state.seats[outcome.seat]) if _is_out(after, disc)]
        if lost and referee.judge(state, outcome).valid:
            for disc in lost:
                after = _with_tree_near(after, state.discs[disc])
        return after

    def _replanted(self, state: ck.State, turned: int) -> ck.State:
        """Return `state` with a new wood, which is `turned` some degrees and is alike from every seat."""
        turned %= 20
        state = state.with_posts(()).with_notes(turned=turned)
        for share, ahead in FOURS[: self.trees // 4]:
            four = [_polar(share * state.board.outer_line, 12 + turned + ahead + 90 * n) for n in range(4)]
            if _has_room(state, four[0]):
                state = state.with_posts([*state.posts, *four])
        return state

    @ck.hookimpl
    def narrate(self, state: ck.State, outcome: ck.Outcome, after: ck.State) -> list[ck.Moment]:
        """Return the announcements of the trees that a shot felled, and of those that it made grow."""
        if not isinstance(outcome, ck.ShotOutcome):
            return []
        moments = []
        if fallen := tuple(tree for tree in state.posts if tree not in after.posts):
            detail = words.plural("{count} tree falls.", "{count} trees fall.", len(fallen))
            tune = ((0.0, 392.0), (0.12, 294.0), (0.24, 196.0))
            moments.append(ck.Moment(words.msg("Timber!"), detail, "#d9a05b", fallen, tune))
        if grown := tuple(tree for tree in after.posts if tree not in state.posts):
            headline = words.plural("A tree grows", "{count} trees grow", len(grown))
            detail = words.plural("That was a take-out.", "Those were take-outs.", len(grown))
            tune = ((0.0, 392.0), (0.12, 494.0), (0.24, 587.0))
            moments.append(ck.Moment(headline, detail, "#6fd48a", grown, tune))
        return moments

    @ck.hookimpl
    def mark_board(self, state: ck.State) -> list[ck.Marker]:
        """Return a green ring around each tree, which tells it from the posts that never fall."""
        return [ck.Marker(tree, GREEN, radius=2.4 * state.board.post_radius) for tree in state.posts]

    @ck.hookimpl
    def dress_table(self) -> ck.Look:
        """Return the usual look, with green trees."""
        return ck.Look(post_colour="#2fa84f")

    @ck.hookimpl
    def describe(self, state: ck.State) -> list[str]:
        """Return the banner's line, which gives the round and the target."""
        number = len(state.rounds) if self.is_over(state) else state.round
        return [words.msg("Round {round} · first to {target}", round=number, target=self.target)]


def _polar(r: float, degrees: float) -> ck.Point:
    """Return the point that is `r` mm from the centre, at that angle."""
    return r * math.cos(math.radians(degrees)), r * math.sin(math.radians(degrees))


def _is_out(state: ck.State, disc: int) -> bool:
    """Return whether the disc with this id lies in the gutter."""
    return state.discs[disc].place == "gutter"


def _has_room(state: ck.State, spot: ck.Point) -> bool:
    """Return whether a tree at `spot` would touch nothing, and leave the hole and the shooting line open."""
    board = state.board
    width = 2 * board.disc_radius
    return (
        board.hole_radius + width < math.hypot(*spot) < board.outer_line - 1.5 * width
        and all(math.dist(spot, post) > 4 * board.post_radius for post in state.all_posts)
        and all(
            math.dist(spot, (disc.x, disc.y)) > disc.radius_on(board) + board.post_radius + 2
            for disc in state.discs_at("board")
        )
    )


def _with_tree_near(state: ck.State, lost: ck.Disc) -> ck.State:
    """Return `state` with a tree where the `lost` disc stood, or beside that spot, if there is room."""
    steps = [_polar(r, degrees) for r in (0, 15, 30, 45, 60) for degrees in range(0, 360, 45)]
    spots = ((lost.x + east, lost.y + north) for east, north in steps)
    spot = next((spot for spot in spots if _has_room(state, spot)), None)
    return state.with_posts([*state.posts, spot]) if spot and len(state.posts) < MOST_TREES else state


@ck.hookimpl
def crokinole_variants() -> list[ck.Variant]:
    """Return a list of one variant: Thicket, as its variant.toml describes it."""
    return [ck.Variant.from_package(__name__, Thicket)]
