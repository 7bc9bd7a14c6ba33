"""What holds at every step of seeded whole games, on random outcomes and on real physics."""

import math
from itertools import combinations
from random import Random

import msgspec
import pytest

from crokinole import Choose, Contact, Disc, Motion, Shoot, Shot, ShotOutcome, State, free_spot
from crokinole.files.codec import decode_json, encode_json
from crokinole.physics import simulate, unsteady
from crokinole.play.game import Game
from crokinole.play.record import Record
from crokinole.play.shooting import Flick
from crokinole.players.computer import all_computer_loop
from crokinole.shots import polar_point
from marks import slow, slow_cases
from physics.shots import BOARDS
from rules.builders import registry, start

GAMES = {
    "singles": ("classic", 2, "target=60", "discs_per_side=8"),
    "doubles": ("classic", 4, "target=50", "centre_rule=enter", "foul_removes=shot-disc"),
    "two against one": ("classic", 3, "target=50", "discs_per_side=6", "partners_choose=true"),
    "handicap": ("classic", 2, "discs_by_side=3,6", "head_start=40,0", "scoring=total", "centre_rule=off"),
    "three": ("cutthroat", 3, "discs_per_side=6"),
    "four": ("cutthroat", 4, "target=60"),
    "tournament": ("tournament", 2, "target=4", "discs_per_side=6"),
    "nca": ("nca", 2),
    "zombies": ("zombies", 1),
    "co-op": ("zombies", 2),
    "colours": ("zombies", 2, "colours=2", "line_call=base"),
    "gentle": ("zombies-gentle", 1),
}


def begin(name, seed, simulator=None, board="tournament"):
    variant, seats, *settings = *GAMES[name], f"board={board}"
    modifiers = ["one-cheek"] * (seed % 2)
    return start(variant, *settings, seats=seats, modifiers=modifiers, seed=seed, simulator=simulator)


def haphazard(luck, board):
    """A simulator whose shot strikes any discs, and leaves them anywhere."""

    def simulator(discs, launch, physics, trace):
        lying = [disc.id for disc in discs if disc.place == "board" and disc.id != launch.disc]
        chain = [launch.disc, *luck.sample(lying, min(len(lying), luck.randrange(4)))]
        rest, left_at, near = list(discs), {}, board.heaviest_hanger
        for at in chain:
            fate, rest[at] = luck.random(), rest[at].moved_to("gutter")
            if fate < 0.2 and not any(disc.place == "hole" for disc in rest):
                rest[at] = Disc(at, rest[at].side, "hole", owner=rest[at].owner)
            elif fate < 0.9:
                r = luck.choice(
                    (
                        luck.uniform(near, board.fifteen_line + 16),
                        luck.uniform(near, board.outer_line - 5),
                        board.ten_line,
                    )
                )
                rest[at] = rest[at].set_down(
                    *free_spot(polar_point(r, 7.5 * luck.randrange(48)), rest, board)
                )
            if fate > 0.87:
                left_at[at] = luck.uniform(0, 4)
        contacts = (Contact(float(t), luck.choice(chain[:t]), at) for t, at in enumerate(chain[1:], 1))
        return Motion(tuple(rest), 5.0, tuple(contacts), left_at)

    return simulator


def any_move(game, luck):
    """Any of the picks. From somewhere, a shot at the centre must be allowed with each."""
    if isinstance(game.step, Choose):
        return luck.randrange(len(game.step.choices))
    if not isinstance(game.step, Shoot):
        return None
    pick = luck.choice(game.step.picks)
    shots = [Shot(along=along, depth=-game.state.board.max_depth, speed=1) for along in range(-32, 33, 8)]
    allowed = [shot for shot in shots if not game.referee.refusal(game.state, pick, shot)]
    assert allowed
    return Flick(pick, luck.choice(allowed))


def check(game):
    record = game.record
    assert record.over
    board = record.preset.board
    touching = board.disc_radius - board.disc_edge * (record.preset.options["line_call"] == "base")
    inside_the_line = board.outer_line - board.line_width / 2 - touching
    for at, entry in enumerate(record.entries):
        before, state = record.before(at), entry.state
        # Discs are conserved: in Zombies, there are always as many heroes and zombies as at first.
        assert [(it.id, it.side, it.owner) for it in state.discs] == [
            (it.id, it.side, it.owner) for it in record.start.discs
        ]
        assert not state.discs_at("hole")
        assert all(it.r < inside_the_line for it in state.discs_at("board"))
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
        assert state.rounds[: len(before.rounds)] == before.rounds
        if isinstance(entry.outcome, ShotOutcome):
            assert entry.ruling.valid or entry.outcome.disc in entry.ruling.removed
        elif entry.outcome.label in ("incoming", "advance"):
            check_set_down(before, state)
    score = record.state.score
    leaders = [side for side, points in enumerate(score) if points == max(score)]
    assert record.over.winner == (leaders[0] if len(leaders) == 1 else None)
    if record.preset.game == "zombies":
        assert (len(record.state.rounds), sum(score)) == (4, 8)
    again = Game(decode_json(encode_json(record), Record), registry())
    assert (again.record, again.step) == (record, game.step)


def check_set_down(before, state):
    """No zombie is set down on a post or a disc, and none pushes a hero."""
    board = state.board
    walked = [it for it in state.discs_at("board", 1) if it != before.discs[it.id]]
    assert all(
        math.dist((it.x, it.y), post) >= board.disc_radius + board.post_radius
        for it in walked
        for post in board.posts
    )
    for one, other in combinations(state.discs_at("board"), 2):
        assert (
            not {one, other} & set(walked)
            or math.dist((one.x, one.y), (other.x, other.y)) >= 2 * board.disc_radius
        )
    assert all(state.discs[it.id] == it for it in before.discs if it.side == 0 and not it.pose)


def on_every_board(usual, quick):
    """So many seeds on the standard board, and half as many on each other. All but `quick` are slow."""
    cases = [(name, seed) for name in BOARDS for seed in range(usual // (1 if name == "tournament" else 2))]
    rest = [case for case in cases if case not in quick]
    return pytest.mark.parametrize(("board", "seed"), [*quick, *slow_cases(*rest)])


@on_every_board(6, quick=[("tournament", 0), ("octagon", 1), ("small", 0)])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_of_random_outcomes(name, board, seed):
    luck = Random(f"{name} {seed}")
    game = begin(name, seed, haphazard(luck, BOARDS[board]), board)
    while not game.record.over:
        game.play(any_move(game, luck))
    check(game)


@pytest.mark.slow
@on_every_board(2, quick=[("tournament", 1)])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_on_real_physics_never_leaves_a_disc_in_mid_air(name, board, seed):
    def steady_first(discs, launch, physics, trace):
        assert unsteady([disc for disc in discs if disc.id != launch.disc], physics, BOARDS[board]) == []
        return simulate(discs, launch, physics, trace, BOARDS[board])

    game = begin(name, seed, steady_first, board)
    all_computer_loop(game).run()
    check(game)
    assert not any(
        unsteady(it.state.discs, game.record.preset.physics, BOARDS[board]) for it in game.record.entries
    )


@pytest.mark.parametrize("name", ["doubles", *slow("colours")])
def test_the_same_seed_gives_the_same_game_even_after_an_undo(name):
    game = begin(name, 3)
    all_computer_loop(game).run()
    played = game.record
    game.rewind(10)
    game.redo()
    assert (game.record.entries, game.record.over, game.can_redo) == (played.entries[:11], None, True)
    all_computer_loop(game).run()
    assert (game.record.entries, game.record.over) == (played.entries, played.over)
    assert (game.record.helped, game.can_redo) == (True, False)
