import pytest

from crokinole.board import BOARD
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.rulebook import referee_for
from crokinole.discs import Disc, Pose
from crokinole.errors import BadInput
from crokinole.exercises.goals import goal_shortfall
from crokinole.exercises.setup import Setup, read_setup, setup_from
from crokinole.exercises.setup_writing import setup_text
from crokinole.files.toml import parse_toml
from crokinole.messages import Message
from crokinole.motion import Contact, Motion
from crokinole.play.game import Game
from crokinole.play.record import Entry, Player
from crokinole.players.computer import all_computer_loop
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Pick, Shoot, ShotOutcome
from physics.shots import at_the_hole

# Opposing discs in the 15 and the 10, one's own in the 10, and a 20 already made. The shot disc is 4.
POSITION = """
game = "classic"
discs = [{side=1, x=50, y=0}, {side=1, x=150, y=0}, {side=0, x=-150, y=0}, {side=0, place="bowl"}]
shots = [{speed=1}]
[goal]
"""
HIT = [(4, 0)]


def judged(registry, goal, contacts, ends):
    """What the goal says of a made-up shot. `ends` has a place, or a distance north, for each moved disc."""
    setup = setup_from(parse_toml(POSITION + goal), registry)
    before, referee = setup.state_before(setup.attempts[0]), referee_for(setup.preset, registry)
    rest = before.with_discs(
        before.discs[disc].moved_to(end) if isinstance(end, str) else before.discs[disc].set_down(0, end)
        for disc, end in ({4: 150} | ends).items()
    )
    motion = Motion(rest.discs, 1.0, tuple(Contact(t / 10, a, b) for t, (a, b) in enumerate(contacts)))
    outcome = ShotOutcome("south", 4, Shot(speed=1), motion)
    ruling = referee.judge(before, outcome)
    return goal_shortfall(
        setup.goal, before, Entry(Shoot((Pick("south", 4),)), outcome, referee.apply(before, outcome), ruling)
    )


@pytest.mark.parametrize(
    ("goal", "contacts", "ends", "said"),
    [
        ("", HIT, {}, ""),
        ("twenties = 1", [], {4: "hole"}, "No opposing disc was hit."),
        ("valid = false", [], {}, ""),
        ("valid = false", HIT, {}, "That shot was valid, and this one should be a foul."),
        ("twenties = 1", HIT, {4: "hole"}, ""),
        ("twenties = 1", HIT, {0: "hole"}, "No disc of yours dropped for a 20."),
        ("twenties = 2", HIT, {4: "hole"}, "You sank 1 of 2 20s."),
        ("first = 0", [(0, 4), (4, "post")], {}, ""),
        ("first = 0", [(4, "post"), *HIT], {}, "Your shot must strike the opposing disc in the 15 first."),
        ("first = 'Post'", [(4, "post"), *HIT], {}, ""),
        ("first = 'post'", [*HIT, (4, "post")], {}, "Your shot must strike a post first."),
        ("untouched = [2]", HIT, {}, ""),
        ("untouched = [2]", [*HIT, (0, 2)], {}, "Your own disc that was on the board must not be touched."),
        ("gutter = [0]", HIT, {0: 300}, ""),
        ("gutter = [4]", HIT, {}, "The disc you shot must end in the gutter."),
        ("bowl = [2]", HIT, {4: "hole"}, "Your own disc that was on the board must drop for a 20."),
        ("board = [1]", [(4, 1)], {1: "gutter"}, "The opposing disc in the 10 must stay on the board."),
        ("opposing_left = 1", HIT, {0: "gutter"}, ""),
        ("opposing_left = 0", HIT, {0: "gutter"}, "An opposing disc is still on the board."),
        ("opposing_left = 1", HIT, {}, "2 opposing discs are still on the board; leave at most 1."),
        ("opposing_left = 1", HIT, {0: "hole"}, "You sank an opposing disc: that is a 20 for them."),
        ("shot_value = 10", HIT, {}, ""),
        ("shot_value = 15", HIT, {4: 90}, "The disc you shot counts 10; it must count 15 or more."),
        ("lead = 15", HIT, {}, ""),
        ("lead = 20", HIT, {}, "You count 40 to their 25, and must lead by 20."),
    ],
)
def test_a_goal_says_what_was_missing(registry, goal, contacts, ends, said):
    shortfall = judged(registry, goal, contacts, ends)
    assert shortfall == said
    assert isinstance(shortfall, Message) or not (said and contacts)  # with no contact, the rules speak


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        ("twentys = 1", "Did you mean 'twenties'"),
        ("twenties = -1", "twenties must be a whole number from 0"),
        ("first = 4", 'first must be "post" or the number of a listed disc'),
        ("first = true", "first must be"),
        ("first = []", "first must be"),
        ("gutter = 1", "gutter must be a list"),
        ("gutter = [5]", "gutter cannot name disc 5"),
        ("untouched = [4]", "untouched cannot name disc 4"),
        ("gutter = [1]\nboard = [1]", "disc 1 can end in only one"),
        ("shot_value = 7", "shot_value must be 0, 5, 10, 15 or 20"),
    ],
)
def test_a_wrong_goal_names_its_key(registry, goal, said):
    with pytest.raises(BadInput, match=rf"^\[goal\]: .*{said}"):
        setup_from(parse_toml(POSITION + goal), registry)


def lie(discs):
    """All that a setup keeps of each disc."""
    kept = [disc for disc in discs if disc.place != "hand"]
    return [(it.side, it.place, (it.x, it.y, it.pose) if it.place == "board" else None) for it in kept]


def loose_text(preset, discs, registry):
    return setup_text(Setup(preset, 0, State({"south": 0}, 4, tuple(discs), "south"), ()), registry)


def read_back(preset, discs, registry, tmp_path):
    (tmp_path / "saved.toml").write_text(loose_text(preset, discs, registry), "utf-8")
    return read_setup(tmp_path / "saved.toml", registry)


@pytest.mark.parametrize(
    ("name", "seats", "rules"), [("cutthroat", 4, "target=5"), ("zombies", 2, "nights=1")]
)
def test_the_positions_of_a_game_are_saved_exactly(registry, tmp_path, name, seats, rules):
    preset = with_flags(find_preset(name, registry), ["one-cheek"], [rules, "physics.friction=0.1"], registry)
    game = Game.start(preset, registry, [Player("novice")] * seats, seed=1)
    all_computer_loop(game).run()
    for entry in game.record.entries[::4]:
        setup = read_back(preset, entry.state.discs, registry, tmp_path)
        assert (setup.preset, lie(setup.state.discs), setup.goal) == (preset, lie(entry.state.discs), None)


def test_a_leaner_and_a_stack_are_saved_exactly(registry, tmp_path):
    ends = (at_the_hole(speed, aside).rest[-1] for aside in (6, 5, 7, 4) for speed in range(450, 600, 2))
    leaner = next(disc for disc in ends if disc.pose)
    on_top = Disc(2, 1, "board", 171.5, 0.0, Pose(1.5 * BOARD.disc_height, (1.0, 0.0, 0.0, 0.0)))
    discs = (Disc(0, 0, "board", leaner.x, leaner.y, leaner.pose), Disc(1, 0, "board", 170.0, 0.0), on_top)
    assert read_back(find_preset("classic", registry), discs, registry, tmp_path).state.discs == discs


def test_a_position_that_would_not_read_back_is_refused(registry):
    with pytest.raises(BadInput, match="would not stay"):
        loose_text(find_preset("classic", registry), [Disc(0, 0, "board", 3, 0)], registry)
