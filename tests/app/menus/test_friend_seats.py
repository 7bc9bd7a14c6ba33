"""Seats for friends elsewhere, in New game's plan."""

from datetime import UTC, datetime, timedelta

import pytest

from crokinole.app.menus.even_games import balancing_rows
from crokinole.app.menus.friends.under_way import time_ago
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.planned_game import FRIEND
from crokinole.catalogue.library import listings
from crokinole.play.record import HUMAN, Player
from crokinole.storage.last_plan import keep_plan, last_plan


def plan_for(registry, name, plan=None):
    plan = plan or Plan(registry)
    plan.open(next(listing for listing in listings(registry) if listing.name == name))
    return plan


@pytest.mark.parametrize(
    ("name", "way"), [("classic", "against"), ("cutthroat", "against"), ("zombies", "together")]
)
def test_a_friend_is_an_opponent_unless_the_game_has_none(registry, name, way):
    plan = plan_for(registry, name)
    plan.seat_a_friend()
    assert (plan.people, len(plan.friends), plan.way, plan.fault) == (["south"], 1, way, "")
    players = plan.players(lambda seat: Player(name="Ann"))
    assert [seat for seat, player in players.items() if player.elsewhere] == plan.friends


def test_a_partner_at_this_screen_becomes_a_partner_elsewhere_and_back(registry):
    plan = plan_for(registry, "classic")
    plan.choose_way("together")
    plan.seat_a_friend()
    assert (plan.people, plan.friends, plan.way) == (["south"], ["north"], "together")
    plan.choose_way("together")
    assert (plan.people, plan.friends) == (["south", "north"], [])


def test_a_friend_comes_along_to_another_game_and_is_remembered(registry):
    plan = plan_for(registry, "classic")
    plan.seat_a_friend()
    for name in ("zombies", "cutthroat", "tournament"):
        plan_for(registry, name, plan).replace_absent_players()
        assert (plan.people, len(plan.friends), plan.notes) == (["south"], 1, [])
    keep_plan(plan.to_keep({}))
    recalled = Plan(registry)
    recalled.recall(last_plan())
    recalled.replace_absent_players()
    assert (recalled.friends, recalled.notes) == (plan.friends, [])


def test_a_note_on_the_sides_goes_when_a_seat_changes_hands(registry):
    plan = plan_for(registry, "classic")
    plan.seat_a_friend()
    plan.choose_seats(4)
    plan.give_seat("north", FRIEND)
    assert plan.notes
    plan.give_seat("north", "novice")
    assert plan.notes == []


def test_a_change_of_seats_says_what_became_of_the_friend(registry):
    plan = plan_for(registry, "classic")
    plan.seat_a_friend()
    plan.choose_seats(4)  # north faces south, so is an opponent in singles and a partner in doubles
    assert plan.notes == ["In these seats, you and your friend are on the same side."]
    plan.levels |= {"north": "novice", "west": FRIEND}
    plan.choose_seats(2)
    assert plan.notes == ["None of these seats is kept for a friend elsewhere."]


def test_one_seat_always_stays_here(registry):
    plan = plan_for(registry, "classic")
    plan.choose_seats(4)
    plan.levels |= {"south": FRIEND, "north": FRIEND, "east": FRIEND, "west": HUMAN}
    assert not plan.can_go_to_a_friend("west")
    plan.choose_seats(2)
    plan.replace_absent_players()
    assert (plan.people, plan.friends) == (["south"], ["north"])
    assert "At least one seat stays at this screen." in plan.notes


def test_no_even_game_is_offered_against_a_friend_who_has_no_rating(registry):
    plan = plan_for(registry, "classic")
    plan.seat_a_friend()
    assert balancing_rows(plan, None, {"ann": []}) == []


def test_how_long_ago_is_rounded_down_and_never_negative():
    now = datetime(2026, 3, 1, tzinfo=UTC)
    said = [
        time_ago(now - timedelta(seconds=seconds), now) for seconds in (-90, 59, 60, 7199, 86_399, 172_800)
    ]
    assert said == ["just now", "just now", "1 minute ago", "1 hour ago", "23 hours ago", "2 days ago"]
