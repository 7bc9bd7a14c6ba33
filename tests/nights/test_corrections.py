"""Corrections that reach a later draw, and undo."""

from crokinole.club.night_words import kept_draw_text
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import Organiser, act
from crokinole.nights.redrawing import redraw_after, redraw_after_leaving, redraw_on_offer, with_redraw
from nights.kit import by_the_alphabet, due, entering, night, pairs, places, played, result


def test_the_final_stands_when_the_same_two_are_in_it():
    it = played(by_the_alphabet(night(3, playoff=2), "pool"), BA=(6, 2))
    change, game = entering(it, "BA", (6, 2), "pool")
    assert redraw_after(it, change, game) is None
    assert places(act(it, change)) == places(act(it, with_redraw(change, game))) == "BAC"


def test_an_old_semi_final_is_not_taken_for_the_final():
    it = played(by_the_alphabet(night(4, playoff=4), "pool"), AD=(6, 2), BC=(6, 2))
    change, game = entering(it, "DC", (6, 2), "pool")
    redraw = redraw_after(it, change, game)
    assert (pairs(redraw.dropped), pairs(redraw.added)) == (["AD", "BC", "AB"], ["AC", "BD"])
    assert due(act(it, change)) == ["AB"]
    again = played(act(it, with_redraw(change, game)), CA=(6, 2), BD=(6, 2))
    assert (due(again), places(again)) == (["BC"], "")


def test_a_new_draw_keeps_the_results_whose_pairing_remains():
    it = played(by_the_alphabet(night(5, playoff=4), "pool"), AD=(6, 2), CB=(6, 2))
    change, game = entering(it, "ED", (6, 2), "pool")
    again = act(it, with_redraw(change, game))
    assert due(again) == ["AE"]
    assert due(played(again, AE=(6, 2))) == ["AC"]


def test_a_kept_draw_is_not_asked_about_again_but_stays_on_offer():
    it = by_the_alphabet(night(4, playoff=2))
    it = played(it, "pool", CB=(6, 2))
    assert places(it) == "ABCD"
    assert redraw_after(it, *entering(it, "AD", (6, 2, 1, 0), "pool")) is None
    offer = redraw_on_offer(it)
    assert due(act(it, lambda organiser: organiser.redraw(offer.since))) == ["AC"]


def test_a_corrected_semi_final_can_keep_or_change_the_final():
    it = by_the_alphabet(night(4, playoff=4, third_place=True))
    change, game = entering(it, "DA", (6, 2), "playoff")
    assert places(act(it, change)) == "ABCD"
    assert due(act(it, with_redraw(change, game))) == ["AC", "BD"]


def test_a_swiss_draw_is_made_again_from_the_corrected_round():
    it = played(night(8, pairing="swiss", games=3), AE=(8, 0), BF=(7, 1), CG=(6, 2), DH=(5, 3))
    assert due(it) == ["AB", "CD", "GH", "EF"]
    it = played(it, AB=(6, 2), CD=(6, 2))
    change, game = entering(it, "HD", (5, 3))
    again = Evening(act(it, with_redraw(change, game)))
    assert (pairs(again.due), len(again.played)) == (["CH", "DG", "EF"], 5)


def test_the_next_in_line_can_take_a_leavers_place_until_the_playoff_begins():
    it = by_the_alphabet(night(5, playoff=4), "pool")

    def leave(organiser):
        organiser.leave(3)

    assert pairs(redraw_after_leaving(it, leave, 3).made_again.due) == ["AE", "BC"]
    assert redraw_after_leaving(played(it, BC=(6, 2)), leave, 3) is None


def test_undo_takes_back_a_result_with_the_draw_that_it_led_to():
    before = by_the_alphabet(night(3, playoff=2), most=2)
    after = by_the_alphabet(before, most=1)
    assert Evening(after).stage == "playoff"
    assert Evening(after.undone()).schedule == Evening(before).schedule
    assert after.undone().redone() == after
    assert night(3).to_undo is None


def test_undo_passes_over_the_computers_games_and_redo_ends_with_anything_new():
    start = night(4)
    first, second, third = Evening(start).due[:3]

    def enter(game):
        return lambda organiser: Organiser.enter(organiser, game.key, result(6, 2))

    it = act(act(start, enter(first)), enter(second), automatic=True)
    assert Evening(it.undone()).results == {}
    assert it.undone().redone() == it
    assert act(it.undone(), enter(third)).to_redo is None


def test_a_tie_for_a_low_place_does_not_undo_the_playoff():
    it = by_the_alphabet(night(4, playoff=2))
    assert redraw_after(it, *entering(it, "CD", (4, 4))) is None


def test_once_time_is_up_only_shoot_outs_that_decide_something_are_played():
    it = played(night(6, playoff=2), AB=(8, 0), CD=(5, 3), EF=(5, 3))
    assert due(act(it, Organiser.call_time)) == ["CE"]
    it = played(night(6), AB=(8, 0), CD=(5, 3), EF=(5, 3))
    assert places(act(it, Organiser.call_time)) == "ACEDFB"


def test_a_playoff_that_no_longer_follows_from_the_results_says_so():
    it = by_the_alphabet(night(4, playoff=2))
    assert kept_draw_text(Evening(played(it, "pool", BA=(6, 2)))) == ""
    assert "draw was kept" in kept_draw_text(Evening(played(it, "pool", CB=(6, 2))))
    assert "draw was kept" in kept_draw_text(
        Evening(played(by_the_alphabet(night(4, playoff=4)), "playoff", DA=(6, 2)))
    )
