"""The drills that come with the game, and those that a user adds."""

from random import Random

import pytest

from crokinole.exercises.drills import load_drills
from crokinole.messages import Message
from crokinole.players.drill_rates import drill_rate
from crokinole.players.levels import LEVELS
from rules.builders import registry as own_registry

SHIPPED = ["open-twenties", "take-outs", "hit-and-stick", "hangers", "ricochet-twenties", "doubles", "hiding"]
MINE = """
game = "classic"

[[discs]]
side = 0
x = 0
y = 150

[[scatter]]
side = 1
from = 0
distance = [40, 60]
angle = [80, 100]

[goal]
opposing_left = 0

[drill]
shots = 3
"""


def save(home, text):
    (home / "drills").mkdir(parents=True, exist_ok=True)
    (home / "drills" / "Mine.toml").write_bytes(text if isinstance(text, bytes) else text.encode())


def mine(home, text):
    save(home, text)
    return load_drills(own_registry())["Mine.toml"]


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_each_drill_can_be_done_and_the_stronger_level_does_it_more_often(name, registry):
    drill = load_drills(registry)[name]
    assert list(drill.rates) == list(LEVELS)
    assert drill.rates["novice"] < drill.rates["expert"] <= drill.rates["champion"]
    assert drill_rate(drill, "expert", range(2), registry) > 0.15


def test_scattered_discs_keep_to_their_ranges_on_either_side(home, registry):
    drill = mine(home, MINE)
    assert (list(load_drills(registry)), drill.shots, drill.rates) == ([*SHIPPED, "Mine.toml"], 3, {})
    spots = [drill.setup(Random(seed), registry).state.discs[1] for seed in range(20)]
    assert all(39 < abs(it.x) <= 60 and abs(it.y - 150) < 11 for it in spots)
    assert {it.x > 0 for it in spots} == {True, False}
    assert drill.setup(Random(0), registry).preset.title == "Mine"


def test_a_file_saved_on_windows_is_the_same_drill(home):
    assert mine(home, b"\xef\xbb\xbf" + MINE.replace("\n", "\r\n").encode()) == mine(home, MINE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("shots = 3", "shots = 500", "[drill]: shots must be a whole number from 1 to 50"),
        ("from = 0", "from = 1", "from must be the number of an earlier disc"),
        ("distance =", "distnce =", "Did you mean 'distance'"),
        ("[40, 60]", "[5, 10]", "overlap"),
        ("[goal]\nopposing_left = 0", "", "[goal] is missing"),
        ("opposing_left = 0", "gutter = [7]", "cannot name disc 7"),
        ('"classic"', '"curling"', "unknown game"),
    ],
)
def test_a_slip_is_named_with_its_file_and_the_other_drills_still_open(home, registry, old, new, why):
    save(home, MINE.replace(old, new))
    found = load_drills(registry)
    fault = found["Mine.toml"]
    assert fault.startswith(str(home / "drills" / "Mine.toml"))
    assert why in fault
    assert not any(isinstance(found[name], str) for name in SHIPPED)


def test_shipped_drills_are_translatable_and_a_users_own_is_not(home, registry):
    save(home, MINE)
    found = load_drills(registry)
    for drill, is_message in ((found["take-outs"], True), (found["Mine.toml"], False)):
        titles = drill.title, drill.setup(Random(0), registry).preset.title
        assert [isinstance(title, Message) for title in titles] == [is_message, is_message]
