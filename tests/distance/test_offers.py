"""Undo, the coach, a rematch and resigning, also when they cross with a shot or with each other."""

import pytest

from crokinole.app.screens.friends.offer_words import also_undone
from crokinole.errors import Refused
from crokinole.play.record import Player
from distance.agreement import assert_same_game, assert_saved_once
from distance.homes import FRIEND, preset_of, short_game

pytestmark = pytest.mark.slow


def agree(town, asker, kind):
    asker.meeting.offers.make(kind)
    town.settle()
    for home in town.homes:
        if home is not asker:
            assert home.meeting.offers.asked[:2] == (kind, asker.name)
            home.meeting.offers.answer(True)
    town.settle()


def kinds_of_news(home):
    return [news.kind for news in home.meeting.take_news()]


def test_an_undo_goes_back_to_before_the_askers_last_shot_once_everybody_agrees(town):
    homes = town.start_game(preset_of("cutthroat"), homes=3)
    asker = town.mover()
    with pytest.raises(Refused, match="nothing to undo"):
        asker.meeting.offers.make("undo")
    town.play(5)
    asker.meeting.offers.make("undo")
    town.settle()
    for other in sorted(set(homes) - {asker}, key=homes.index):
        assert [home.live.step for home in homes] == [5] * 3
        other.meeting.offers.answer(True)
        town.settle()
    assert [(home.live.step, home.live.cuts, home.record.helped) for home in homes] == [(3, 1, True)] * 3
    assert [kinds_of_news(home) for home in homes] == [["accepted"]] * 3
    assert town.mover() is asker


@pytest.mark.parametrize("fate", ["declined", "overtaken", "withdrawn"])
def test_an_undo_that_is_not_agreed_changes_nothing(town, fate):
    town.start_game()
    town.play(1)
    mover, asker = town.mover_and_other()
    asker.meeting.offers.make("undo")
    town.settle()
    if fate == "declined":
        mover.meeting.offers.answer(False)
    elif fate == "overtaken":
        mover.move()
    else:
        asker.meeting.offers.withdraw()
    town.settle()
    assert kinds_of_news(asker) == ([] if fate == "withdrawn" else [fate])
    assert (asker.meeting.offers.mine, mover.meeting.offers.asked) == (None, None)
    assert (asker.live.step, asker.record.helped) == (2 if fate == "overtaken" else 1, False)


def test_a_home_with_only_a_computer_accepts_an_undo_and_the_coach(town):
    ann, bob = town.home(), town.home()
    ann.host(short_game(discs=4))
    town.admit(ann, bob, [Player("novice")])
    town.mover()
    before = ann.live.step
    town.play(1)
    for kind in ("undo", "coach"):
        ann.meeting.offers.make(kind)
        town.settle()
    assert (ann.live.step, ann.meeting.offers.coach_allowed) == (before, True)
    assert_same_game(ann, bob)


def test_a_rematch_is_a_new_game_in_which_the_coach_is_not_yet_allowed(town):
    ann, bob = town.start_game(short_game(discs=1))
    assert not ann.meeting.offers.can_make("rematch")
    agree(town, bob, "coach")
    assert ann.meeting.offers.coach_allowed
    town.finish()
    agree(town, ann, "rematch")
    for home in (ann, bob):
        assert (home.meeting.has_next_game, home.meeting.offers.coach_allowed) == (True, False)
        home.meeting.go_to_next_game()
    town.finish()
    assert [live.game.record.helped for live in ann.meeting.games] == [True, False]
    assert_saved_once(ann, bob)


def test_two_offers_of_a_rematch_that_cross_begin_one_game(town):
    homes = town.start_game(short_game(discs=1))
    town.finish()
    for home in homes:
        home.meeting.offers.make("rematch")
    town.settle(8)
    assert [(len(home.meeting.games), home.meeting.offers.mine) for home in homes] == [(2, None)] * 2


def test_a_shot_is_passed_to_a_partner_in_another_home_and_stays_so_after_a_restart(town):
    homes = town.start_game(preset_of("zombies", "nights=1", "waves=1"))
    first = town.mover()
    (partner,) = set(homes) - {first}
    step = first.live.step
    first.live.pass_to_partner()
    town.settle()
    partner.kill()
    partner.reopen()
    assert town.mover() is partner
    town.finish()
    assert first.record.entries[step].outcome.seat in partner.live.local_seats
    assert_saved_once(*homes)


@pytest.mark.parametrize("crossing", ["nothing", "a shot", "the last shot", "a resignation"])
def test_a_resignation_ends_the_game_alike_in_both_homes_whatever_crosses_it(town, crossing):
    town.start_game()
    town.play(3 if crossing == "the last shot" else 1)
    mover, quitter = town.mover_and_other()
    quitter.meeting.offers.resign()
    assert quitter.record.over.winner == mover.record.start.seats[mover.live.local_seats[0]]
    quitter.tick(0)
    if crossing == "a resignation":
        mover.meeting.offers.resign()
    elif crossing != "nothing":
        mover.move()
    mover.tick(0)
    town.settle()
    # What the writer did before it heard of the resignation stands.
    resigned, steps = {
        "nothing": (quitter, 1),
        "a shot": (quitter, 2),
        "the last shot": (None, 5),  # with the count of the round
        "a resignation": (mover, 1),
    }[crossing]
    assert (quitter.record.resigned, quitter.live.step) == (resigned and resigned.live.local_seats[0], steps)
    assert_saved_once(mover, quitter)


def test_a_resignation_reaches_a_friend_who_was_away_though_the_one_who_resigned_has_left(town):
    town.start_game()
    town.play(1)
    mover, quitter = town.mover_and_other()
    mover.close()
    quitter.meeting.offers.resign()
    quitter.leave()
    mover.reopen()
    town.settle()
    assert mover.record.resigned == quitter.saved_games[0].resigned == quitter.saved_games[0].people_here[0]
    assert (mover.meeting.phase, mover.meeting.offers.can_make("rematch")) == ("playing", False)
    assert_saved_once(mover)


def test_resigning_a_game_of_a_match_begins_the_next(town):
    ann, bob = town.home(), town.home()
    ann.host(players=[Player(name="Ann"), FRIEND], best_of=3)
    town.admit(ann, bob)
    for games in (2, 2):
        town.settle()
        bob.meeting.offers.resign()
        town.settle()
        assert len(ann.meeting.games) == len(bob.meeting.games) == games
    assert [live.game.record.over.winner for live in ann.meeting.games] == [0, 0]
    assert (ann.meeting.is_over, bob.meeting.is_over) == (True, True)


@pytest.mark.parametrize(
    ("later", "warning", "news"),
    [(0, "", "1 move is"), (1, "Your move after it goes back too.", "2 moves are")],
)
def test_an_undo_says_whose_moves_go_back_and_counts_them(town, later, warning, news):
    town.start_game(short_game(discs=4))
    asker, other = town.mover_and_other()
    town.play(1 + later)
    asker.meeting.offers.make("undo")
    town.settle()
    offers = other.meeting.offers
    assert also_undone(other.record, offers.also_undone_by(offers.asked.offer)) == warning
    offers.answer(True)
    town.settle()
    told = [item.text for home in town.homes for item in home.meeting.take_news()]
    assert told == [f"Everybody agreed, so {news} taken back."] * 2
