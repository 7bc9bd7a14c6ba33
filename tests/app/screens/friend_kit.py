"""What the tests of the table of a game with friends share."""

from app.playing import until_my_shot
from distance.homes import short_game

LONGER = short_game(discs=6)
CLOCKED = short_game("shot-clock.shot_seconds=5", discs=6, modifiers=("shot-clock",))


def with_both_having_shot(evening, preset=LONGER, **options):
    """Return the friend's home, with the window aiming after a shot of each."""
    (bob,) = evening.host(preset, **options)
    evening.shoot()
    evening.until_my_turn()
    until_my_shot(evening.driver)
    return bob


def offer(home, kind):
    with home.at_home() as meeting:
        meeting.offers.make(kind)


def answer(evening, home, agrees):
    evening.until(lambda: home.meeting.offers.asked)
    with home.at_home() as meeting:
        meeting.offers.answer(agrees)
