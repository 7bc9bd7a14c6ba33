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
        driver.click("New game")
        driver.screen.plan.change("classic", "discs_per_side", 4)
        driver.key("Escape")
        driver.click("New game")
        assert "Changed: discs per side." in driver.text
        driver.click("Back to the usual rules")
        assert driver.screen.plan.value("classic", "discs_per_side") == 12
        assert "Changed" not in driver.text
