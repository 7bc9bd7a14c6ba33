"""A finished challenge is copied as a message, which a friend pastes into New game."""

import pyperclip
import pytest
from msgspec.structs import replace

from app.driver import driven
from app.playing import choose_settings
from crokinole import Shoot
from crokinole.app.menus.challenge_rows import challenge_rows, sender_of
from crokinole.app.ui.page import Dialog
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.tickets import target_text
from crokinole.play.record import Player
from rules.builders import Scenario

pytestmark = pytest.mark.usefixtures("display")


def finished(*players, helped=False):
    game = Scenario("zombies", "nights=1", "waves=1", "challenge=3N", seats=len(players))
    while not game.game.record.over:
        game.flick(aim=170, speed=0.5) if isinstance(game.step, Shoot) else game.game.play()
    record = game.game.record
    return replace(record, players=dict(zip(record.players, players, strict=True)), helped=helped)


def test_the_sender_is_the_named_people_with_their_hands_partner_and_help():
    ana = Player(name="Ana", hand="easy", aids="line")
    assert sender_of(finished(ana)) == ("Ana", "easy hand, aim line")
    assert sender_of(finished(Player(hand="real"), helped=True)) == ("", "real hand, with help")
    assert sender_of(finished(ana, replace(ana, name="Bo"))).name == "Ana and Bo"
    assert sender_of(finished(ana, Player("club", "Rex"))).how.endswith("with Rex (computer)")


def test_a_copied_challenge_is_pasted_into_new_game_which_says_who_sent_it(registry):
    choose_settings()
    record, again = finished(Player(name="Ana | Bo", hand="easy", aids="line")), []
    with driven(lambda routes: routes.new_game(find_preset("zombies", registry), 1)) as driver:
        display = driver.app.display
        page = Dialog(display, "Results", lambda: challenge_rows(page, record, None, registry, again.append))
        display.push(page)
        driver.frames(2)
        driver.click("Try it again")
        assert target_text(again[0]) == "To beat: Ana | Bo's 0 points, 0 twenties"
        driver.click("Challenge a friend")
        pyperclip.copy(
            "Hi Gran,\n\n" + "".join(f"> {line}\n" for line in pyperclip.paste().splitlines()) + "Bye!"
        )
        driver.key("Escape")
        for label in ("A friend's challenge", "Type or paste"):
            for _ in range(12):
                if label not in driver.text:
                    driver.xdotool("click", 5)
            driver.click(label)
        driver.key("ctrl+v", "Return")
        assert "by Ana | Bo (easy hand, aim line)" in " ".join(driver.text.split())
