"""Every shipped game, preset and example is played to its end in the window beside its own record.

The events are real and every frame is painted, so that each game's look is drawn too.
"""

import re

import pytest

from app.playing import a_good_shot, assert_readable, choose_settings, in_a_game, shoot_by_mouse
from catalogue.kit import ROOT
from crokinole import Shoot, ShotOutcome
from crokinole.app.menus.ending import Ending
from crokinole.catalogue.library import listings
from crokinole.install.installing import install
from crokinole.play.characters import character

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("display")]

NOVICES = [character("novice", number).name for number in range(3)]
# Each game's seats, and the options that keep it short.
SHIPPED = {
    "classic": ("human,novice", "discs_per_side=2", "target=5"),
    "cutthroat": ("human,novice,novice", "discs_per_side=3", "target=5"),
    "tournament": ("human,novice", "discs_per_side=2", "target=2"),
    "nca": ("human,novice", "discs_per_side=2", "rounds=2"),
    "nca-final": ("human,novice", "discs_per_side=2", "target=2"),
    "zombies": ("human", "nights=1", "waves=3"),
    "zombies-gentle": ("human,novice", "nights=1", "waves=3"),
    "zombies-restless": ("human", "nights=1", "waves=3"),
    "zombies-horde": ("human", "nights=1", "waves=3"),
    "zombies-daily": ("novice,human", "nights=1", "waves=2", "challenge=5NS 3E"),
}
PLUGINS = {
    "examples/pinball": ("pinball", "human,novice", "shots=2"),
    "examples/shepherd": ("shepherd", "human", "flock=2"),
    "examples/shoot-out": ("shoot-out", "human,novice", "shots=2"),
    "examples/spot-on": ("spot-on", "human", "shots=2"),
    "examples/thicket": ("thicket", "human,novice", "discs_per_side=2", "target=5"),
    "examples/heavyweights": ("heavyweights", "human,novice", "discs_per_side=4", "target=5"),
    "examples/starlight": ("starlight", "human,novice", "shots=2"),
    "examples/no-combinations": ("classic", *SHIPPED["classic"]),
    "examples/power-ups": ("classic", *SHIPPED["classic"]),
    "../tests/plugins/dragon": ("dragon", "human,novice"),
}


def test_these_are_all_of_them(registry):
    assert set(SHIPPED) == {listing.name for listing in listings(registry)}
    examples = {f"examples/{path.parent.name}" for path in ROOT.glob("plugins/examples/*/pyproject.toml")}
    assert examples - {"examples/rumpus"} < set(PLUGINS)  # a bot, which tests/bots plays


def check_the_banner(screen):
    banner, entries = screen.stage.banner, screen.game.record.entries
    assert ".." not in f"{banner.heading} {banner.detail}"
    if banner.heading in ("Foul", "Valid shot", "Twenty!"):
        assert entries[-1].ruling.valid == (banner.heading != "Foul")
    if banner.heading == "Twenty!":
        assert any(disc.place == "hole" for disc in entries[-1].outcome.motion.rest)
    if banner.heading == "Your shot" and screen.aiming:
        assert isinstance(screen.game.step, Shoot)
        if banner.detail.startswith(("Hit a", "Reach the 15")):
            assert banner.detail.startswith("Hit a") == bool(screen.game.step.targets)
    if screen.stage.sums:
        tally = screen.game.state.rounds[-1].tally
        assert banner.detail.startswith(" against ".join(str(tally[side]) for side, _ in screen.stage.sums))
    for side, words in screen.stage.sums:
        if words:  # one disc makes no sum
            terms, _, total = words.partition(" = ")
            parts = re.findall(r"(?:(\d+) × )?(\d+)", terms)
            assert sum(int(count or 1) * int(value) for count, value in parts) == int(total) == tally[side]


def play_to_the_end(driver):
    screen = driver.screen

    def waits_for_a_person():
        if driver.screen is screen:
            check_the_banner(screen)
        return driver.screen is not screen or screen.aiming or screen.stage.sums or screen._question

    while driver.wait_for(waits_for_a_person) or driver.screen is screen:
        assert_readable(driver)
        driver.look()
        driver.frames(2)
        if screen.aiming:
            shoot_by_mouse(driver, *a_good_shot(driver))
        else:
            driver.key("space")
    driver.frames(1)
    assert isinstance(driver.screen, Ending)
    assert_readable(driver)

    record, referee, lines = screen.game.record, screen.game.referee, driver.text.splitlines()
    (seat,) = record.people
    names = [livery.name for livery in referee.look(record.state).sides]
    computers = [other for other in record.players if other != seat]
    for side in set(record.start.seats.values()):
        players = zip([seat, *computers], ["You", *NOVICES], strict=False)
        names[side] = " and ".join(name for at, name in players if record.start.seats[at] == side)
    cards = ", ".join(f"{names[card.side]} {card.score}" for card in referee.cards(record.state))
    assert cards in [line.removesuffix(", and a tie-break") for line in lines]
    driver.click("Scores")
    assert_readable(driver)
    lines = driver.text.splitlines()
    own = [
        step for step in record.entries if isinstance(step.outcome, ShotOutcome) and step.outcome.seat == seat
    ]
    columns = lines.index("Fouls") - lines.index("Shots") + 1  # those between depend on the game
    shots, *_, fouls = lines[lines.index("You", lines.index("Fouls")) + 1 :][:columns]
    assert (int(shots), int(fouls)) == (len(own), sum(not step.ruling.valid for step in own))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_game_is_told_truly(name):
    choose_settings()
    with in_a_game(name, *SHIPPED[name], real_input=True) as driver:
        play_to_the_end(driver)


@pytest.mark.parametrize("path", PLUGINS)
def test_a_plugins_game_is_told_truly(path):
    choose_settings()
    install(ROOT / "plugins" / path)
    modifiers = [name for name in ("no-combinations", "power-ups") if path.endswith(name)]
    with in_a_game(*PLUGINS[path], modifiers=modifiers, real_input=True) as driver:
        play_to_the_end(driver)
