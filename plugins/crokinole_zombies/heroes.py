"""Which heroes may be shot, and which a 20 saves."""

from crokinole import Choice, Choose, Disc, Pick, State, disc_value
from crokinole_zombies.horde import HEROES


def picks_of(state: State, seat: str) -> list[Pick]:
    """The three choices: a hero in hand, the one nearest the centre, or one from the bowl."""
    own = [disc for disc in state.discs if disc.side == HEROES and disc.owner in (None, seat)]
    picks = [Pick(seat, hero.id) for hero in own if hero.place == "hand"]
    if on_board := [hero for hero in own if hero.place == "board"]:
        nearest = min(on_board, key=lambda hero: hero.r)
        picks.append(Pick(seat, nearest.id, f"gives up its {disc_value(nearest, state.rules, state.board)}"))
    return picks + [Pick(seat, hero.id, "gives up its 20") for hero in own if hero.place == "bowl"]


def picks(state: State) -> tuple[Pick, ...]:
    """Who may shoot what: partners take one shot each, unless one of them has no hero."""
    waiting = [seat for seat in state.seats if seat not in state.note("shooters", ())]
    for seats in (waiting, list(state.seats)):
        if found := tuple(pick for seat in seats for pick in picks_of(state, seat)):
            return found
    return ()


def save(state: State, hero: Disc | None = None) -> State:
    """Bring back the heroes that 20s have earned, starting with `hero`, until the players must choose."""
    owed = state.note("saves", 0)
    while owed and (guttered := state.discs_at("gutter", HEROES)):
        if hero is None and len(guttered) > owed and len({disc.owner for disc in guttered}) > 1:
            return state.with_notes(saves=owed)
        state = state.with_discs([(hero or guttered[0]).moved_to("hand")])
        owed, hero = owed - 1, None
    return state.with_notes(saves=0)


def whose_to_save(state: State) -> Choose:
    """The question after a 20, with the players always in the order of their seats."""
    lost = {seat: [it for it in state.discs_at("gutter", HEROES) if it.owner == seat] for seat in state.seats}
    choices = tuple(
        Choice(f"{len(heroes)} in the gutter", heroes[0].id, seat) for seat, heroes in lost.items()
    )
    return Choose("rescue", tuple(state.seats), "That 20 saves a hero. Whose?", choices)
