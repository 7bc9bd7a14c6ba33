"""What New game carries over from one choice of game to the next."""

import pytest

from app.driver import driven
from crokinole.app.menus.plan import Plan
from crokinole.app.router import Router
from crokinole.catalogue.library import listings

pytestmark = pytest.mark.usefixtures("display")


def test_browsing_past_a_preset_for_four_does_not_turn_singles_into_doubles(shelf):
    plan, listed = Plan(shelf), {listing.name: listing for listing in listings(shelf)}
    for name in ("cutthroat", "classic"):
        plan.choose(listed[name])
    assert plan.count == 2
    plan.seat(4)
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


def test_two_friends_stay_two_friends_from_game_to_game(shelf):
    plan, listed = Plan(shelf), {listing.name: listing for listing in listings(shelf)}
    plan.choose(listed["zombies"])
    assert list(plan.ways()) == ["Alone", "Together"]
    plan.play_it("Together")
    plan.choose(listed["classic"])
    assert (plan.way, plan.count) == ("Together", 4)
    plan.choose(listed["cutthroat"])
    assert plan.way == "Against"
