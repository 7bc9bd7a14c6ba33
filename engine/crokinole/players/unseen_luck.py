"""This module swaps the luck that a game drew at its start, and has not yet shown, for other luck.

A variant keeps such luck in its notes. A shot that was tried among the true notes could give it away.
"""

from contextlib import suppress
from random import Random

from crokinole.errors import PluginError
from crokinole.play.shooting import forfeit_motion
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, start_point
from crokinole.state import Note, State
from crokinole.steps import Shoot, ShotOutcome


def with_unseen_luck_redrawn(referee: Referee, start: State, state: State) -> State:
    """Return `state` with another draw in each note that came from the lot, as far as no player could tell.

    `start` is the game's first state. A note that partly shows keeps those of its items that do.
    """
    other = referee.new_game(tuple(start.seats), Random(repr(state.discs)), start.board)
    drawn = [key for key, note in other.notes.items() if note != start.notes.get(key) and key in state.notes]
    if not drawn:
        return state
    seen = _on_show(referee, state)

    def swapped(state: State, key: str, note: Note) -> State:
        changed = state.with_notes(**{key: note})
        with suppress(PluginError):  # the rules can make no sense of that note here
            if _on_show(referee, changed) == seen:
                return changed
        return state

    for key in drawn:
        true, redrawn = state.notes[key], other.notes[key]
        if isinstance(true, tuple) and isinstance(redrawn, tuple) and redrawn:
            # A game may have used up some of the items.
            redrawn = tuple(redrawn[index % len(redrawn)] for index in range(len(true)))
            state = swapped(state, key, redrawn)
            for index, item in enumerate(redrawn):
                if (items := state.note(key, true))[index] != item:
                    state = swapped(state, key, (*items[:index], item, *items[index + 1 :]))
        elif type(true) is type(redrawn):
            state = swapped(state, key, redrawn)
    return state


def _on_show(referee: Referee, state: State) -> tuple[object, ...]:
    """Return all that the rules tell a player who is to move in `state`, apart from the discs and posts."""
    step = referee.next_step(state)
    return (
        step,
        referee.prompt(state, step) if isinstance(step, Shoot) else "",
        _next_to_shoot(referee, state, step) if isinstance(step, Shoot) else "",
        referee.markers(state),
        referee.describe(state),
        referee.cards(state),
        [referee.describe_seat(state, seat) for seat in state.seats],
        [referee.value(state, disc) for disc in state.discs_at("board")],
    )


def _next_to_shoot(referee: Referee, state: State, step: Shoot) -> str:
    """Return whose turn follows a wasted shot. The order of play is no secret, though a lot may start it."""
    pick = step.picks[0]
    wasted = forfeit_motion(state, pick, start_point(pick.seat, 0, 0, state.board))
    return referee.apply_unchecked(state, ShotOutcome(pick.seat, pick.disc, Shot(speed=0.1), wasted)).turn
