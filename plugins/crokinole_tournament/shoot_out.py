"""The shoot-out that settles a level game: open shots at the hole, turn about, on an empty board."""

from typing import Final

from crokinole import Card, Moment, Over, Pick, Referee, Shoot, ShotOutcome, State, gather

SHOTS: Final = 12


def begin(state: State) -> State:
    """Among the sides that share the lead, from the one whose turn it is."""
    first = state.seats[state.turn]
    order = [(first + ahead) % state.sides for ahead in range(state.sides)]
    return _among(state, [side for side in order if state.score[side] == max(state.score)])


def is_on(state: State) -> bool:
    return bool(_sides(state))


def twenties(state: State) -> tuple[int, ...]:
    """By side, since the shoot-out was last begun."""
    return state.note("shoot_out_twenties", ())


def weight(state: State, side: int) -> float | None:
    """For the computer, once a shot has been played: a 20 is all that counts."""
    if not (state.note("shoot_out_shots", 0) or state.note("shoot_out_again", False)):
        return None
    made = twenties(state)
    return 20.0 * (made[side] - max(count for other, count in enumerate(made) if other != side))


def next_step(state: State) -> Shoot | Over:
    sides, shots = _sides(state), state.note("shoot_out_shots", 0)
    if shots == SHOTS * len(sides):
        return Over(max(sides, key=twenties(state).__getitem__))
    # A side may have fewer than twelve discs, so those that were shot come round again.
    own = [it for it in state.discs if it.side == state.seats[state.turn] and it.owner in (None, state.turn)]
    disc = min(own, key=lambda it: ("hand", "gutter", "bowl").index(it.place))
    return Shoot((Pick(state.turn, disc.id),), must="Sink a 20", counted=False)


def after_shot(state: State, outcome: ShotOutcome, referee: Referee) -> State:
    disc, sides = outcome.motion.rest[outcome.disc], _sides(state)
    sunk = (
        disc.place == "hole" and disc.id not in outcome.motion.left_at and referee.judge(state, outcome).valid
    )
    made = tuple(count + (sunk and side == disc.side) for side, count in enumerate(twenties(state)))
    shots = state.note("shoot_out_shots", 0) + 1
    state = state.with_discs([disc.moved_to("bowl" if sunk else "gutter")])
    best = [side for side in sides if made[side] == max(made)]
    if shots == SHOTS * len(sides) and len(best) > 1:
        return _among(state, best).with_notes(shoot_out_again=True)
    return _with_turn(state.with_notes(shoot_out_twenties=made, shoot_out_shots=shots))


def moments(outcome: ShotOutcome) -> list[Moment]:
    """Return the words for a miss, which would otherwise be praised as a valid shot."""
    return [] if outcome.motion.rest[outcome.disc].place == "hole" else [Moment("Not a 20", colour="#ff7a62")]


def describe(state: State) -> str:
    shot = min(state.note("shoot_out_shots", 0) // len(_sides(state)) + 1, SHOTS)
    return f"{'Level again. ' * state.note('shoot_out_again', False)}Shoot-out: shot {shot} of {SHOTS}"


def cards(state: State) -> list[Card]:
    return [
        Card(side, state.score[side], ((twenties(state)[side], "20s in the shoot-out"),))
        for side in range(state.sides)
    ]


def _sides(state: State) -> tuple[int, ...]:
    return state.note("shoot_out_sides", ())


def _among(state: State, sides: list[int]) -> State:
    state = gather(state).with_notes(shoot_out_sides=tuple(sides), shoot_out_shots=0)
    return _with_turn(state.with_notes(shoot_out_twenties=(0,) * state.sides))


def _with_turn(state: State) -> State:
    """Partners take their side's shots by turns."""
    lap, place = divmod(state.note("shoot_out_shots", 0), len(_sides(state)))
    side = _sides(state)[place]
    owners = {disc.owner for disc in state.discs if disc.side == side}
    partners = [seat for seat, own in state.seats.items() if own == side and owners & {None, seat}]
    return state.with_turn(partners[lap % len(partners)])
