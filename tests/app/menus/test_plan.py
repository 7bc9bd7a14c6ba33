"""What New game carries over from one choice of game to the next."""

from random import Random

import pytest

from app.driver import driven
from crokinole.app.menus.plan import Plan
from crokinole.app.router import Router
from crokinole.catalogue.library import find_preset, listings
from crokinole.errors import CrokinoleError
from crokinole.play.record import Player
from crokinole.storage.last_plan import LastPlan

pytestmark = pytest.mark.usefixtures("display")


def test_browsing_past_a_preset_for_four_does_not_turn_singles_into_doubles(registry):
    plan, listed = Plan(registry), {listing.name: listing for listing in listings(registry)}
    for name in ("cutthroat", "classic"):
        plan.choose(listed[name])
    assert plan.count == 2
    plan.set_seat_count(4)
    for name in ("cutthroat", "classic"):
        plan.choose(listed[name])
    assert plan.count == 4


def test_rules_changed_for_an_earlier_game_are_named_and_can_be_put_back():
    with driven(Router.home, (480, 360)) as driver:
        driver.key("Return", "Return")
        plan = driver.screen.plan
        plan.change("classic", "target", 40)
        driver.key("Escape", "Escape", "Return", "Return")
        assert "you have changed “Play to”." in driver.text
        assert "100" not in driver.text
        for label in ("House rules", "The usual rules", "Done"):
            driver.click(label)
        assert plan.value("classic", "target") == 100
        assert "changed" not in driver.text
        assert "100" in driver.text


def test_rules_that_suit_no_seating_are_refused_only_for_the_chosen_one(registry):
    plan = Plan(registry)
    plan.begin(find_preset("cutthroat", registry), 3)
    plan.change("classic", "discs_per_side", 5)  # ten discs go into neither three hands nor four
    assert ("multiple of 3" in plan.fault, "multiple of 2" in plan.fault) == (True, False)
    assert "not 2" not in plan.fault


def test_two_friends_stay_two_friends_from_game_to_game(registry):
    plan, listed = Plan(registry), {listing.name: listing for listing in listings(registry)}
    plan.choose(listed["zombies"])
    assert list(plan.ways()) == ["alone", "together"]
    plan.choose_way("together")
    plan.choose(listed["classic"])
    assert (plan.way, plan.count) == ("together", 4)
    plan.choose(listed["cutthroat"])
    assert plan.way == "against"


def plan_for(registry, name):
    plan = Plan(registry)
    plan.choose(next(listing for listing in listings(registry) if listing.name == name))
    return plan


def test_doubles_stay_doubles_through_an_odd_number_of_discs_and_say_why_they_cannot_start(registry):
    plan = plan_for(registry, "classic")
    plan.set_seat_count(4)
    plan.change("classic", "discs_per_side", 11)
    assert plan.count == 4
    assert plan.fault.startswith(
        "“Doubles” cannot start yet: “Discs for each side” set to “11” cannot be shared"
    )
    with pytest.raises(CrokinoleError, match="cannot start yet"):
        plan.start(lambda seat: Player())
    plan.change("classic", "discs_per_side", 10)
    assert (plan.fault, len(plan.start(lambda seat: Player()).state.seats)) == ("", 4)


def test_other_seats_can_be_chosen_in_place_of_those_that_cannot_start(registry):
    plan = plan_for(registry, "classic")
    plan.change("classic", "teams", False)
    assert (plan.count, sorted(plan.openings)) == (2, [2, 3, 4])
    assert "“Two sides” set to “off” takes 3 or 4 seats" in plan.fault
    plan.set_seat_count(3)
    assert (plan.fault, sorted(plan.openings)) == ("", [3, 4])


def test_another_rung_of_a_ladder_keeps_the_house_rules_and_the_seats(registry):
    plan = plan_for(registry, "zombies-gentle")
    plan.choose_way("together")
    plan.change("zombies", "nights", 2)
    plan.set_modifier("one-cheek", True)
    plan.change("one-cheek", "lean_mm", 100.0)
    plan.choose_rung(next(listing for listing in listings(registry) if listing.name == "zombies-horde"))
    options = plan.rules.options
    assert (options["nights"], options["waves"], plan.value("one-cheek", "lean_mm")) == (2, 6, 100)
    assert plan.way == "together"


def test_a_way_of_playing_that_the_next_game_lacks_is_changed_with_a_word(registry):
    plan = plan_for(registry, "classic")
    plan.choose_way("against")
    plan.choose(next(listing for listing in listings(registry) if listing.name == "zombies"))
    assert plan.notes == ["This game has no “Against”, so it is set to “Together”."]


def test_the_last_set_up_comes_back_with_seats_that_only_its_house_rules_allow(registry):
    before = plan_for(registry, "cutthroat")
    before.change("classic", "teams", True)
    plan = Plan(registry)
    plan.recall(LastPlan("cutthroat", before.as_listed, before.preset, 2))
    plan.recheck_rules()
    assert (plan.count, plan.fault) == (2, "")


@pytest.mark.parametrize(
    ("game", "role", "not_role"),
    [("zombies", "Your partner", "Your opponent"), ("classic", "Your opponent", "Your partner")],
)
def test_a_computer_is_called_a_partner_only_on_the_players_side(registry, game, role, not_role):
    with driven(lambda routes: routes.new_game(find_preset(game, registry), 2)) as driver:
        driver.move(*next(rect for text, rect in driver.app.display.canvas.words if text == "Pip").middle)
        assert (role in driver.text, not_role in driver.text) == (True, False)


def test_a_game_comes_back_as_it_was_left_after_a_look_at_another(registry):
    plan, listed = Plan(registry), {listing.name: listing for listing in listings(registry)}
    plan.open(listed["classic"])
    plan.choose_seats(4)
    plan.choose_way("against")
    plan.change("classic", "target", 80)
    plan.change("classic", "discs_per_side", 11)
    for _ in range(2):
        plan.open(listed["zombies-horde"])
        assert (plan.way, plan.fault) == ("together", "")
        plan.open(listed["classic"])
        assert (plan.way, plan.count, plan.value("classic", "target")) == ("against", 4, 80)
        assert "cannot start yet" in plan.fault


def test_a_game_that_was_only_looked_at_takes_the_people_from_the_last(registry):
    plan, listed = Plan(registry), {listing.name: listing for listing in listings(registry)}
    for name in ("classic", "zombies"):
        plan.open(listed[name])
        plan.recheck_rules()
    plan.choose_way("together")
    plan.open(listed["classic"])
    assert (plan.way, plan.count) == ("together", 4)


def test_a_ladders_card_leads_back_to_the_rung_that_was_set_up():
    with driven(Router.home) as driver:
        for label in ("New game", "Zombies"):
            driver.click(label)
        plan = driver.screen.plan
        plan.choose_rung(
            next(listing for listing in listings(plan.registry) if listing.name == "zombies-horde")
        )
        plan.change("zombies", "nights", 2)
        driver.app.display.draw()
        for label in ("Back", "Classic", "Back", "Zombies"):
            driver.click(label)
        assert (plan.listed, plan.value("zombies", "nights")) == ("zombies-horde", 2)


def test_the_seats_and_who_plays_change_each_other_only_with_a_word(registry):
    plan = plan_for(registry, "classic")
    plan.choose_way("against")
    plan.choose_seats(4)
    assert plan.notes == ["In these seats, you play “Together” and not “Against”."]
    for way in ("against", "alone"):
        plan.choose_way(way)
        assert (plan.way, plan.count, plan.notes) == (way, 4, [])
    plan.choose_seats(2)
    plan.choose_way("together")
    assert (plan.count, plan.notes) == (4, ["For “Together”, the seats are now “Doubles”."])


def test_doubles_stay_doubles_in_the_next_game_or_change_with_a_word(registry):
    plan, listed = plan_for(registry, "classic"), {listing.name: listing for listing in listings(registry)}
    plan.choose_seats(4)
    plan.open(listed["tournament"])
    assert (plan.count, plan.notes) == (4, [])
    plan.open(listed["zombies"])
    assert plan.notes == ["This game has no “Doubles”, so it is set to “One seat”."]


def test_the_set_up_of_the_last_game_played_outlasts_a_look_at_another(registry):
    before, listed = plan_for(registry, "classic"), {listing.name: listing for listing in listings(registry)}
    before.change("classic", "target", 80)
    plan = Plan(registry)
    plan.recall(LastPlan("classic", before.as_listed, before.preset, 4))
    for name in ("tournament", "classic"):
        plan.open(listed[name])
    assert (plan.count, plan.value("classic", "target")) == (4, 80)


@pytest.mark.slow
def test_whatever_is_done_in_other_games_a_changed_game_comes_back_as_it_was_left(registry):
    plan, listed = plan_for(registry, "classic"), {listing.name: listing for listing in listings(registry)}
    lot, changed, returns = Random(17), {}, 0

    def set_up():
        return plan.rules, plan.count, dict(plan.levels), plan.fault

    for _ in range(150):
        if lot.random() < 0.4:
            name = lot.choice(["classic", "tournament", "cutthroat", "nca", "zombies"])
            plan.open(listed[name])
            plan.recheck_rules()
            returns += name in changed
            assert set_up() == changed.get(name, set_up())
            continue
        plan.choose_way(lot.choice(list(plan.ways())))
        plan.choose_seats(lot.choice(list(plan.openings)))
        if plan.rules.game != "zombies":
            plan.change(plan.rules.game, "discs_per_side", lot.randint(5, 12))
        plan.change("physics", "friction", lot.uniform(0.06, 0.09))
        changed[plan.listed] = set_up()
    assert returns > 20


@pytest.mark.slow
def test_each_ring_has_a_row_of_its_own_in_house_rules():
    with driven(Router.home) as driver:
        driver.key("Return", "Return")
        plan = driver.screen.plan
        driver.click("House rules")
        driver.click("20")
        driver.key("ctrl+a")
        driver.type("50")
        driver.key("Return", "Down", "Left")
        assert "Value of the inner ring" in driver.text
        assert plan.state.rules.ring_values == (50, 10, 10, 5)
