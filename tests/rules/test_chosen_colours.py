"""The colours that players choose for their discs."""

from functools import cache

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.rules.colours import COLOURS, nearest_colour_id, with_chosen_colours, with_colour_chosen

TABLES = [
    ("classic", 2),
    ("classic", 3),
    ("classic", 4),
    ("classic", 2, "board=octagon"),
    ("cutthroat", 3),
    ("cutthroat", 4, "board=small"),
    ("zombies", 1),
    ("zombies", 2),
    ("zombies", 2, "colours=2"),
]


@cache
def table(name, seats, *flags):
    registry = PluginRegistry()
    preset = with_flags(find_preset(name, registry), [], flags, registry)
    state = opening_states(preset, registry)[seats]
    return referee_for(preset, registry).look(state), state


def names(chosen, *game):
    look, state = table(*game)
    look = with_chosen_colours(look, state, chosen)
    return [look.livery(side, seat).name for seat, side in state.seats.items()]


def test_a_side_whose_colour_is_taken_gets_the_one_that_was_given_up():
    assert names({"south": "blue"}, "classic", 2) == ["Blue", "Red"]
    assert names({"south": "green"}, "cutthroat", 4) == ["Green", "Blue", "Red", "Black"]


def test_partners_share_a_colour_unless_each_has_their_own_discs():
    assert names({"north": "purple"}, "classic", 4) == ["Purple", "Blue", "Purple", "Blue"]
    assert names({"north": "purple"}, "zombies", 2, "colours=2") == ["Gold", "Purple"]


def test_a_side_with_a_name_of_its_own_keeps_it_and_its_emblem_stays_visible():
    look, state = table("zombies", 1)
    heroes, zombies = with_chosen_colours(look, state, {"south": "black"}).sides
    assert (heroes.name, heroes.colour, zombies) == ("Heroes", COLOURS["black"], look.sides[1])
    assert all(min(bytes.fromhex(stroke.colour[1:])) > 200 for stroke in heroes.emblem)


def test_an_unknown_colour_and_the_zombies_own_are_not_given():
    look, state = table("zombies", 1)
    for colour in ("tartan", "green"):
        assert with_chosen_colours(look, state, {"south": colour}) == look


class Choosing(RuleBasedStateMachine):
    """Colours are picked at one table after another, and carried from each to the next."""

    def __init__(self):
        super().__init__()
        self.chosen, self.game = {}, TABLES[0]

    def paints(self):
        look, state = table(*self.game)
        look = with_chosen_colours(look, state, self.chosen)
        kinds = {(disc.side, disc.owner if disc.owner in look.owners else None) for disc in state.discs}
        return look, [nearest_colour_id(look.livery(*kind).colour) for kind in kinds]

    @rule(game=st.sampled_from(TABLES))
    def move(self, game):
        self.game = game

    @rule(place=st.integers(0, 3), colour=st.sampled_from(list(COLOURS)))
    def pick(self, place, colour):
        look, state = table(*self.game)
        seat = list(state.seats)[place % len(state.seats)]
        self.chosen = with_colour_chosen(self.chosen, look, state, seat, colour)
        if (self.game[0], colour) != ("zombies", "green"):
            assert nearest_colour_id(self.paints()[0].livery(state.seats[seat], seat).colour) == colour

    @invariant()
    def no_two_kinds_of_disc_have_one_colour(self):
        _, colours = self.paints()
        assert len(set(colours)) == len(colours)


def test_whatever_is_picked_is_given_and_no_two_sides_ever_match():
    run_state_machine_as_test(Choosing, settings=settings(max_examples=40, derandomize=True, deadline=None))
