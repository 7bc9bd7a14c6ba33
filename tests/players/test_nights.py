"""The computer in Zombies."""

from crokinole.players.computer import all_computer_loop, computer_move
from players.tables import ZOMBIE, plan, share, table
from rules.builders import placed


def night(discs, *settings, level="club", **notes):
    return table("zombies", level, discs, *settings, **{"phase": "defend", **notes})


def weight(game, discs):
    state = game.state.with_discs(placed(game.state.discs[disc], at) for disc, at in discs.items())
    return game.referee.weigh(state, 0)


def test_it_stops_the_zombie_that_the_advance_would_make_a_twenty():
    game = night({ZOMBIE: (150, -150), ZOMBIE + 1: (0, -60)}, wave=4, shooters=("south",))
    assert share(plan(game)[1], ZOMBIE + 1, "gutter") > 0.7


def test_it_counts_a_zombie_where_the_advance_will_put_it():
    game = night({0: (0, -60)}, "nights=1", wave=4, phase="advance", shooters=("south", "south"))
    # From the 10, or from the 15 line, a zombie gets into the 15 and ties the night with this hero.
    assert weight(game, {ZOMBIE: (0, 150)}) == weight(game, {ZOMBIE: (0, 110)}) == 0
    assert weight(game, {ZOMBIE: (0, 254)}) > 0 > weight(game, {ZOMBIE: (0, 60)})


def test_it_shoots_a_hero_from_hand_before_one_that_counts():
    flick, _ = plan(night({0: "bowl", 1: (0, 60), ZOMBIE: (150, -100)}, wave=2), 0)
    assert flick.pick.disc not in (0, 1)


def test_with_none_in_hand_it_gives_up_a_five_and_keeps_a_twenty():
    heroes = {**dict.fromkeys(range(8), "gutter"), 0: "bowl", 1: (-250, 0)}
    assert plan(night({**heroes, ZOMBIE: (150, -100)}, wave=4), 0)[0].pick.disc == 1


def test_a_hero_is_worth_saving_only_while_nights_remain():
    def loss(nights):
        game = night({}, f"nights={nights}", wave=4, phase="count")
        return weight(game, {}) - weight(game, {0: "gutter"})

    assert loss(4) > loss(2) > loss(1) == 0


def test_the_rolls_to_come_change_nothing():
    calm, wild = (f"challenge=1N {f'{roll} ' * 15}" for roll in ("1N", "6EW"))
    assert computer_move(night({ZOMBIE: (0, 254)}, calm), "south") == computer_move(
        night({ZOMBIE: (0, 254)}, wild), "south"
    )


def test_partners_with_their_own_colours_play_a_night_out():
    game = table("zombies", "club,club", {0: "gutter", 4: "gutter"}, "colours=2", "nights=1", "waves=2")
    all_computer_loop(game).run()
    assert {entry.outcome.seat for entry in game.record.entries if entry.ruling} == {"south", "north"}
