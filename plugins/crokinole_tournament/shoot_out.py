"""This module plays the shoot-out that settles a level game: open shots by turns, on an empty board."""

from typing import Final

from crokinole import (
    Card,
    Messages,
    Moment,
    Over,
    Pick,
    Referee,
    Shoot,
    ShotOutcome,
    State,
    gather,
    join_text,
)

words = Messages(__name__)

SHOTS: Final = 12  # for each side
_SINK_A_TWENTY: Final = words.msg("Sink a 20")


def begin(state: State) -> State:
    """Return `state` at the start of a shoot-out among the sides that share the lead.

    The side whose turn it is, or the next of those sides after it, shoots first.
    """
    first = state.seats[state.turn]
    order = [(first + ahead) % state.sides for ahead in range(state.sides)]
    return _start_among(state, [side for side in order if state.score[side] == max(state.score)])


def is_on(state: State) -> bool:
    """Return whether a shoot-out has begun in `state`."""
    return bool(state.notes.get("shoot_out_sides"))


def twenties(state: State) -> tuple[int, ...]:
    """Return each side's 20s since the shoot-out was last begun."""
    return state.note("shoot_out_twenties", ())


def weigh_position(state: State, side: int) -> float | None:
    """Return 20 times the lead of `side` in shoot-out 20s, as the position's worth to the computer.

    It is negative if the side is behind, and None before the shoot-out's first shot.
    """
    if not (state.notes.get("shoot_out_shots") or state.notes.get("shoot_out_again")):
        return None
    made = twenties(state)
    return 20.0 * (made[side] - max(count for other, count in enumerate(made) if other != side))


def next_step(state: State) -> Shoot | Over:
    """Return the shoot-out's next shot, or the end of the game once every side has had all its shots."""
    sides, shots = _sides(state), state.note("shoot_out_shots", 0)
    if shots == SHOTS * len(sides):
        return Over(max(sides, key=twenties(state).__getitem__))
    # A side may have fewer than twelve discs, so those that were shot come round again.
    side = state.seats[state.turn]
    own = [disc for disc in state.discs if disc.side == side and disc.owner in (None, state.turn)]
    fitting = [disc for disc in own if state.board.fits_hole(disc.radius_on(state.board))]
    disc = min(fitting or own, key=lambda disc: ("hand", "gutter", "bowl").index(disc.place))
    return Shoot((Pick(state.turn, disc.id),), must=_SINK_A_TWENTY, counted=False)


def after_shot(state: State, outcome: ShotOutcome, referee: Referee) -> State:
    """Return the state after a shot of the shoot-out. Leaders who are level at its end begin it again."""
    disc, sides = outcome.motion.rest[outcome.disc], _sides(state)
    sunk = _dropped_in(outcome) and referee.judge(state, outcome).valid
    made = list(twenties(state))
    if sunk:
        made[disc.side] += 1
    shots = state.note("shoot_out_shots", 0) + 1
    state = _emptied(state.with_discs([disc.moved_to("bowl" if sunk else "gutter")]))
    best = [side for side in sides if made[side] == max(made)]
    if shots == SHOTS * len(sides) and len(best) > 1:
        return _start_among(state, best).with_notes(shoot_out_again=True)
    return _with_turn(state.with_notes(shoot_out_twenties=tuple(made), shoot_out_shots=shots))


def _dropped_in(outcome: ShotOutcome) -> bool:
    """Return whether the shot disc ended in the hole, without first leaving the board and bouncing back."""
    return outcome.motion.rest[outcome.disc].place == "hole" and outcome.disc not in outcome.motion.left_at


def narrate(outcome: ShotOutcome) -> list[Moment]:
    """Return the announcement "Not a 20" for a shoot-out shot that missed the hole, or none if it went in."""
    if _dropped_in(outcome):
        return []
    return [Moment(words.msg("Not a 20"), colour="#ff7a62")]


def describe(state: State) -> str:
    """Return the banner's line, which says how far the shoot-out has got."""
    shot = min(state.note("shoot_out_shots", 0) // len(_sides(state)) + 1, SHOTS)
    progress = words.msg("Shoot-out: shot {shot} of {shots}", shot=shot, shots=SHOTS)
    if state.note("shoot_out_again", False):
        return join_text(" ", [words.msg("Level again."), progress])
    return progress


def score_cards(state: State) -> list[Card]:
    """Return a card for each side, with its score and its 20s in the shoot-out."""
    return [
        Card(side, state.score[side], ((twenties(state)[side], words.msg("20s in the shoot-out")),))
        for side in range(state.sides)
    ]


def _sides(state: State) -> tuple[int, ...]:
    """Return the sides that are in the shoot-out, in their order of play. There are none before it begins."""
    return state.note("shoot_out_sides", ())


def _start_among(state: State, sides: list[int]) -> State:
    """Return `state` at the start of a shoot-out among `sides`, with every disc in hand and no 20s."""
    state = _emptied(gather(state)).with_notes(shoot_out_sides=tuple(sides), shoot_out_shots=0)
    return _with_turn(state.with_notes(shoot_out_twenties=(0,) * state.sides))


def _emptied(state: State) -> State:
    """Return `state` with no extra post, and no disc on the board, since either may bar the hole."""
    return state.with_posts(()).with_discs(disc.moved_to("gutter") for disc in state.discs_at("board"))


def _with_turn(state: State) -> State:
    """Return `state` with the turn given to whoever takes the shoot-out's next shot. Partners alternate."""
    lap, place = divmod(state.note("shoot_out_shots", 0), len(_sides(state)))
    side = _sides(state)[place]
    owners = {disc.owner for disc in state.discs if disc.side == side}
    partners = [seat for seat, own in state.seats.items() if own == side and owners & {None, seat}]
    return state.with_turn(partners[lap % len(partners)])
