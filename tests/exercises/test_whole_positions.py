"""A setup that says how the game stands: what it means, what is refused, and that nothing is lost."""

from random import Random

import pytest
from msgspec.structs import replace

from cli.running import reports
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput
from crokinole.exercises.attempts import shortfall, try_shot
from crokinole.exercises.dealer import Dealer
from crokinole.exercises.drills import drill_from
from crokinole.exercises.editing import Editor, Standing
from crokinole.exercises.scores import rounds_to
from crokinole.exercises.setup import Setup
from crokinole.exercises.setup_writing import essentials, setup_text
from crokinole.play.record import Player
from crokinole.play.record_checks import check_record
from crokinole.players.coach import find_hint, position_for_coaching
from crokinole.steps import Shoot
from exercises.positions import DISC, give_up_the_round, loosely_played, read_back, typed
from players.fresh_positions import KINDS, registry_for

TWO = ("south", "north")


@pytest.mark.parametrize(
    ("text", "to_shoot", "left", "hammer"),
    [
        ("discs_left = [2, 2]", "south", (2, 2), "north"),
        ("discs_left = 2\nhammer = 'South'", "north", (2, 2), "south"),
        ("discs_left = {north = 1, South = 2}", "south", (2, 1), "south"),
        ("discs_left = [1, 2]", "north", (1, 2), "north"),
        ("discs_left = {south = 3}\nhammer = 'north'", "south", (3, 3), "north"),
        ("discs_left = [2, 2]\n[[shots]]\nseat = 'north'\nspeed = 1", "north", (2, 2), "south"),
        ("hammer = 'north'", "south", (1, 1), "north"),
        ("score = [0, 0]", "south", (1, 0), "south"),
        ("", "south", (1, 0), "south"),
    ],
)
def test_what_a_file_leaves_out_follows_from_taking_turns(registry, text, to_shoot, left, hammer):
    standing = Editor(registry).standing(typed(registry, f"twenties = {{north = 1}}\n{text}"))
    assert standing == Standing(to_shoot, TWO, (0, 1), left, hammer, (0, 0))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("discs_left = [3, 1]", r"take turns.*\[3, 2\]"),
        ("discs_left = [0, 0]", "somebody must be to shoot"),
        ("discs_left = [13, 13]", r"\[12, 12\]"),
        ("discs_left = [2, 2]\nto_shoot = 'south'\nhammer = 'south'", "hammer must be north, not south"),
        ("discs_left = [2, 1]\nto_shoot = 'north'", "to_shoot must be south"),
        ("discs_left = [2, 1]\n[[shots]]\nseat = 'north'\nspeed = 1", "must be south"),
        ("discs_left = [2, 1]\n[[shots]]\nspeed = 1\nmass = 2", "south is to shoot, with one of"),
        (f"discs_left = 12\n{DISC}", "side 1 has only 12 discs"),
        ("discs_left = 10\ntwenties = [3, 0]", "side 0 has only 12 discs"),
        ("twenties = [0, 0]\n[[discs]]\nside = 1\nplace = 'bowl'", "puts 1 in its bowl"),
        ("twenties = [-1, 0]", "whole number from 0"),
        ("twenties = [true, 0]", "whole number from 0"),
        ("discs_left = [nan, 1]", "whole number from 0"),
        ("discs_left = [1, 1, 1, 1, 1]", "each of 2 sides"),
        ("players = 2\nhammer = 'west'", "nobody sits at west"),
        ("players = 4\ntwenties = {south = 1, north = 1}", "partners count together"),
        ("score = [3, 0]", "No rounds of this game add up to 3–0"),
        ("score = [8, 2]", "would be over"),
        ("score = [2, 0]\n[options]\nhead_start = [0, 2]", "begins at 0–2"),
        ("score = [4, 4]\n[options]\nrounds = 4", "would be over"),
        ("score = [2, 2]\n[[rounds]]\ntally = [5, 0]\npoints = [2, 0]", "not the score"),
        ("discs_left = 2\n[notes]\nstarter = 'west'", "starter does not fit"),
        (f"discs_left = 2\n{DISC}id = 0", "not the id of a free disc"),
        (f"{DISC}id = 12", "only for a whole position"),
        (f"every_disc = true\n{DISC}", r"need \[12, 12\] discs"),
        ("skill = {north = 'wizard'}", "computer's level"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_the_cause(registry, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        typed(registry, text)


def test_a_game_without_turns_has_no_discs_left_to_set(registry):
    with pytest.raises(BadInput, match="Zombies is not played in ordinary rounds, so hammer"):
        typed(registry, "hammer = 'south'", "zombies")
    assert Editor(registry).standing(typed(registry, DISC, "zombies")) == Standing("south", ("south",))


def test_a_drill_has_only_its_listed_discs(registry):
    with pytest.raises(BadInput, match="discs_left is only for a position"):
        drill_from("mine", {"game": "classic", "discs_left": 2, "goal": {"twenties": 1}}, registry)


def test_classic_plays_on_to_100_from_a_typed_position(registry):
    # North has a 10 and a 20, and south two 20s.
    setup = typed(registry, f"discs_left = [2, 1]\ntwenties = [2, 1]\nscore = [90, 45]\n{DISC}", "classic")
    game = Editor(registry).game(setup, {"north": Player("club")})
    assert give_up_the_round(game) == ["south", "north", "south"]
    assert (game.state.score, game.record.over.winner) == ((100, 45), 0)
    assert check_record(game.record).helped


def test_a_tournaments_score_tells_the_round_and_the_next_is_dealt_in_full(registry):
    text = "discs_left = 1\ntwenties = [1, 0]\nscore = [1, 3]\n[options]\nrounds = 4\ndiscs_per_side = 3"
    game = Editor(registry).game(typed(registry, text), {})
    assert (game.state.round, give_up_the_round(game), game.state.score) == (3, ["south", "north"], (3, 3))
    assert give_up_the_round(game) == ["north", "south"] * 3
    assert (game.state.score, game.record.over.winner) == ((4, 4), None)


@pytest.mark.parametrize(
    ("text", "order", "next_starter"),
    [
        ("to_shoot = 'east'\nhammer = 'west'", ["east", "south", "west"], "east"),
        ("players = 4\ndiscs_left = [2, 2]", ["south", "west", "north", "east"], "west"),
        ("players = 3\ndiscs_left = [2, 2]", ["south", "west", "north", "west"], "west"),
        ("discs_left = [1, 1, 0]\n[options]\nteams = false", ["south", "west"], "south"),
        ("discs_left = [0, 3]\n[options]\ndiscs_by_side = [2, 6]", ["north"] * 3, "north"),
    ],
)
def test_doubles_cutthroat_and_handicaps_play_on_in_their_own_order(registry, text, order, next_starter):
    editor, setup = Editor(registry), typed(registry, text, "classic")
    game = editor.game(setup, {})
    assert (give_up_the_round(game), game.state.turn) == (order, next_starter)
    assert editor.standing(setup).hammer == order[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "score", "options"),
    [
        ("classic", [95, 5], ""),
        ("classic", [995, 990], "target = 1000"),
        ("classic", [100, 100], "scoring = 'total'"),
        ("classic", [4, 11], "ring_values = [50, 7, 3, 3]"),
        ("classic", [35, 0, 80, 5], "teams = false"),
        ("tournament", [8, 8], ""),
        ("tournament", [9, 7], "wimbledon = true"),
        ("tournament", [1, 5, 3], "teams = false"),
    ],
)
def test_any_score_that_a_game_can_have_is_taken(registry, game, score, options):
    state = typed(registry, f"score = {score}\n[options]\n{options}", game).state
    assert list(state.score) == score


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "options"), [(2, "wimbledon = true"), (3, "teams = false"), (4, "teams = false")]
)
def test_every_score_that_play_reaches_is_taken(registry, players, options):
    setup = typed(registry, f"players = {players}\n[options]\n{options}")
    dealer, luck = Dealer(setup.preset, registry, players), Random(players)
    rules = dealer.round_play
    for _ in range(12):
        state = dealer.opening
        while not rules.is_over(state):
            found = replace(dealer.opening, rounds=rounds_to(state.score, dealer.opening, rules))
            assert (found.score, rules.is_over(found)) == (state.score, False)
            tally = tuple(luck.choice((0, 5)) for _ in range(players))
            state = state.with_round(tally, rules.points(tally))


def test_the_listed_discs_and_the_shot_disc_are_numbered_as_in_any_setup(registry, tmp_path):
    text = f"discs_left = 2\n{DISC}[[shots]]\nalong = 20\naim = -6.5\nspeed = 2\n[goal]\nfirst = 0\n"
    setup = typed(registry, text.replace("20\naim = -6.5", "0\naim = 0").replace("150", "-150"))
    referee = referee_for(setup.preset, registry)
    assert shortfall(setup, referee, try_shot(setup, referee, 0)) == ""
    (tmp_path / "a.toml").write_text(f'game = "classic"\n{text}')
    (shot,) = reports("shot", tmp_path / "a.toml", "--json")[0]["shots"]
    assert shot["disc"] == 1


def test_a_typed_position_is_written_in_the_same_keys(registry):
    setup = typed(registry, f"discs_left = [2, 1]\ntwenties = [0, 1]\nscore = [3, 1]\n{DISC}")
    lines = setup_text(setup, registry).splitlines()
    assert {'hammer = "south"', "discs_left = {south = 2, north = 1}", "score = {south = 3, north = 1}"} < {
        *lines
    }
    assert (lines.count("[[discs]]"), read_back(setup, registry)) == (1, setup)


def test_notes_of_every_kind_are_kept(registry):
    setup = typed(registry, "discs_left = 2\n[notes]\n'a b' = [{}, 1, 'x']\nnone = {}\nhalf = 0.5")
    notes = read_back(setup, registry).state.notes
    assert (notes["a b"], notes["none"], notes["half"]) == ((None, 1, "x"), None, 0.5)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("classic", "one-cheek")])
def test_a_position_of_any_game_comes_back_from_its_file_as_it_was(kind):
    registry, record = registry_for(kind), loosely_played(kind, 30).record
    shots = [step for step, entry in enumerate(record.entries) if isinstance(entry.asked, Shoot)]
    for step in shots[::-7]:
        state, entry = record.before(step), record.entries[step]
        setup = read_back(Setup.from_game_state(record.preset, state, entry.outcome.seat), registry)
        assert essentials(setup.state) == essentials(state)
        assert Editor(registry).step(setup) == entry.asked


@pytest.mark.slow
def test_the_coach_says_the_same_at_a_saved_position_as_in_its_game(registry):
    game = loosely_played("tournament", 29)
    seat, other = game.state.turn, next(seat for seat in TWO if seat != game.state.turn)
    game.update_player(seat, Player(name="Ana", form=0.4))
    game.update_player(other, Player("champion"))
    setup = Setup.from_game_state(game.record.preset, game.state, seat, game.record.players)
    assert "Ana" not in setup_text(setup, registry)
    again = Editor(registry).game(read_back(setup, registry), {})
    hints = [
        find_hint(it.referee, position_for_coaching(it.record, it.state, it.step, seat))
        for it in (game, again)
    ]
    # A motion also says where the discs in the gutter lie, which is only for the eye.
    first, second = ([replace(it, motion=None, next_best=None) for it in hint.ranked()] for hint in hints)
    assert first == second
