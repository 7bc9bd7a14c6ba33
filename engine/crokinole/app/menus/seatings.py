"""This module finds the ways in which players can sit, and what they call them."""

from crokinole.state import State


def people_by_way(state: State) -> dict[str, list[str]]:
    """Return the seats that people take, for each way of playing that this seating allows."""
    first, *others = state.seats
    found = {"Alone": [first]}
    for seat in others:
        found.setdefault("Together" if state.seats[seat] == state.seats[first] else "Against", [first, seat])
    return found


def seating_name(state: State) -> str:
    """Return what players call that way of sitting."""
    players, sides = len(state.seats), len(set(state.seats.values()))
    if sides == 1:
        return {1: "Alone", 2: "Partners"}.get(players, f"{players} together")
    if sides == players:
        return "Singles" if players == 2 else f"{players} for themselves"
    return {(4, 2): "Doubles", (3, 2): "Two against one"}.get((players, sides), f"{players} on {sides} sides")
