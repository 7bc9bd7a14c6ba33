"""A chosen colour reaches the table and changes nothing else, and House rules shows words."""

import re

import pytest
from msgspec.structs import replace

from app.driver import driven
from app.playing import at_the_table, choose_settings, until_my_shot
from crokinole.app.menus.plan import Plan
from crokinole.app.router import Router
from crokinole.catalogue.library import find_preset
from crokinole.play.digest import why_unrated
from crokinole.play.game import Game
from crokinole.play.match import next_game
from crokinole.play.record import Player
from crokinole.players.computer import computer_move
from crokinole.storage.games import GameFile, load_game
from crokinole.storage.history import past_games

pytestmark = pytest.mark.usefixtures("display")


def purple_north(registry, name, way):
    plan = Plan(registry)
    plan.begin(find_preset(name, registry))
    plan.choose_way(way)
    plan.choose_colour("north", "purple")
    return plan


def test_the_words_follow_a_colour_through_a_save_a_replay_and_a_match(registry):
    choose_settings()
    plan = purple_north(registry, "classic", "against")
    plan.best_of = 3
    started = plan.start(lambda seat: Player()).record
    state = started.start.with_discs([started.start.discs_at("hand", 1)[0].set_down(0, 60)]).with_turn(
        "south"
    )
    game = Game(replace(started, start=state), registry, trace=True)
    with at_the_table(lambda routes: routes.game(game)) as driver:
        until_my_shot(driver)
        assert "Hit a purple disc" in driver.text
        assert driver.routes.replay(game.record).stage.look.sides[1].name == "Purple"
    game.play(computer_move(game, "south"))
    assert not GameFile().save(game.record)
    for later in (load_game(past_games()[0].path, registry), next_game(game.record, registry)):
        assert [side.name for side in later.referee.look(later.state).sides[:2]] == ["Red", "Purple"]


@pytest.mark.parametrize(("name", "way"), [("nca", "against"), ("zombies-daily", "together")])
def test_a_colour_is_no_part_of_the_rules(name, way, registry):
    """Ratings, challenges, best results and streaks all go by the preset and the position."""
    plan = purple_north(registry, name, way)
    record = plan.start(lambda seat: Player()).record
    assert record.players["north"].colour == "purple"
    assert (record.preset, plan.changed_labels()) == (find_preset(name, registry), [])


def test_a_game_in_chosen_colours_is_rated(registry):
    plan = purple_north(registry, "tournament", "against")
    plan.change("tournament", "discs_per_side", 1)
    plan.change("tournament", "rounds", 1)
    game = plan.start(lambda seat: Player(name=seat))
    while not game.record.over:
        game.play(computer_move(game, game.state.turn) if game.state.discs_at("hand") else None)
    assert why_unrated(game.record) == ""


@pytest.mark.slow
@pytest.mark.parametrize("game", ["Classic", "Tournament", "Zombies"])
def test_house_rules_show_no_bare_fraction_and_no_code(game):
    with driven(Router.home) as driver:
        driver.click("New game")
        driver.click(game)
        for modifier in driver.screen.plan.registry.modifiers:
            driver.screen.plan.set_modifier(modifier, True)
        driver.app.display.draw()
        driver.click("House rules")
        seen = ""
        for _ in driver.screen.rows():
            seen += driver.text + "\n"
            driver.key("Down")
        assert {"waxed", "200 mm", "20 sec", "no limit"} <= set(seen.splitlines())
        assert re.findall(r"(?m)^0\.\d+$|\(\d\)", seen) == []
