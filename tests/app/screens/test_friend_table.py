"""The table of a game with friends in other homes."""

import math

import pytest

from app.playing import assert_readable, choose_settings, shoot_by_keys, until_my_shot
from app.with_friends import an_evening
from bots.kit import install_bots
from crokinole.app.menus.friend_ending import FriendEnding
from crokinole.app.menus.friend_pause import FriendPause
from crokinole.app.menus.resign_page import what_resigning_does
from crokinole.app.screens.friends.pages import AnswerPage
from crokinole.catalogue.preset import with_value
from crokinole.catalogue.registry import PluginRegistry
from crokinole.distance.codes import spaced
from crokinole.install.removing import switch
from crokinole.play.bots import BotFailed, bot_player
from crokinole.play.loop import Controller
from crokinole.play.match import start_match
from crokinole.play.record import Player
from crokinole.shots import Shot, start_point
from crokinole.steps import Choice, Choose
from distance.homes import FRIEND, QuickComputer, Town, preset_of, short_game

slow = pytest.mark.slow
LONGER = short_game(discs=6)
CLOCKED = short_game("shot-clock.shot_seconds=5", discs=6, modifiers=("shot-clock",))


@pytest.fixture
def evening(display, home, tmp_path):
    choose_settings()
    with an_evening(tmp_path) as evening:
        yield evening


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


def test_a_friends_shot_begins_within_twenty_frames_and_ends_with_their_ruling(evening):
    (bob,) = evening.host(LONGER)
    driver, stage = evening.driver, evening.table.stage
    evening.shoot()
    evening.until("Bob is at the table.")
    driver.frames(8, 0.25)
    bob.move()
    entry = bob.record.entries[-1]
    shot, disc = entry.outcome.shot, entry.outcome.disc
    start = start_point("north", shot.along, shot.depth, stage.board)
    away = []
    for _ in range(20):
        driver.frames(1, 1 / 125)
        away.append(math.dist(stage.placements[disc].pos[:2], start))
    assert min(away) < 0.01
    assert away[-1] > 10
    assert stage.camera.seat == "south"
    evening.until(entry.ruling.reason[:25])
    until_my_shot(driver)
    assert stage.state == bob.record.state


@slow
def test_the_table_says_who_is_there_and_a_closed_game_shows_what_was_missed(evening):
    bob = with_both_having_shot(evening)
    driver = evening.driver
    assert "here" in driver.text.splitlines()
    bob.close()
    evening.until("Bob is away, and will see this later.")
    evening.shoot()
    evening.until("Bob is away. The game is kept, so you may close it and come back later.")
    assert "away" in driver.text.splitlines()
    driver.key("Escape")
    assert not any(words in driver.text for words in ("Start again", "Practise", "Redo", "waits"))
    driver.click("Main menu")
    assert evening.me.meeting.closed

    bob.reopen()
    evening.town.mover().move()
    evening.sounds.clear()
    evening.come_back()
    evening.until("Showing what you missed")
    assert evening.says("1 shot to go.")
    assert "turn" not in evening.sounds
    driver.click("Skip to now")
    until_my_shot(driver)
    assert not evening.says("missed")
    assert evening.table.stage.state == bob.record.state
    assert evening.sounds.count("turn") == 1


@slow
def test_a_menu_stops_nobody_and_the_turn_sounds_once_under_it(evening):
    evening.host(preset_of("cutthroat"), friends=("Bob", "Cleo"))
    driver, table = evening.driver, evening.table
    evening.shoot()
    evening.until(lambda: not table.live.unshown)
    shown, before = table.live.shown, table.stage.state
    driver.key("Escape")
    evening.sounds.clear()
    evening.until_my_turn()
    driver.frames(4)
    assert (len(table.live.unshown), evening.sounds) == (2, ["turn"])
    assert evening.says("It is your turn.")
    assert table.stage.state is before

    driver.key("Escape")
    states = [before]
    while not table.aiming:
        driver.frames(1, 0.1)
        if table.stage.state is not states[-1]:
            states.append(table.stage.state)
    assert states[1:] == [entry.state for entry in table.game.record.entries[shown:]]
    assert evening.sounds.count("turn") == 1


@slow
def test_no_count_waits_for_a_key_and_the_result_waits_for_the_last_shot(evening):
    (bob,) = evening.host(preset_of("tournament", "rounds=2", "discs_per_side=1"))
    driver, table = evening.driver, evening.table
    bob.plays_on = True
    evening.until(lambda: table.aiming)
    evening.shoot()
    evening.until(lambda: table.stage.sums)
    assert not evening.says("to go on")
    evening.until(lambda: table.aiming)
    evening.shoot()
    driver.key("Escape")
    evening.until(lambda: table.game.record.over and bob.meeting.offers.can_make("rematch"))
    offer(bob, "rematch")
    driver.frames(8, 0.25)
    assert isinstance(driver.screen, FriendPause)
    assert not evening.says("rematch")
    driver.key("Escape")
    evening.until("Bob offers a rematch.")


@slow
def test_phrases_go_both_ways_and_are_seen_under_a_menu(evening):
    (bob,) = evening.host()
    driver = evening.driver
    driver.click("Say")
    driver.click("Good luck!")
    evening.until("Ann: Good luck!")
    driver.frames(8, 0.25)
    assert [news.text for news in bob.meeting.take_news()] == ["Good luck!"]
    bob.meeting.say(3)
    evening.until("Bob: Thank you!")
    assert_readable(driver)
    evening.until(lambda: not evening.says("Thank you!"))
    driver.key("r")
    bob.meeting.say(4)
    evening.until("Bob: Hello!")


@slow
def test_no_press_meant_for_the_shot_answers_an_offer(evening):
    bob = with_both_having_shot(evening)
    driver, table = evening.driver, evening.table
    steps = table.live.step
    offer(bob, "undo")
    evening.until("Bob asks to take back their last move.")
    driver.key("space", "Return", "y", "n", "1", "Left")
    assert (driver.screen, bool(table.aiming)) == (table, True)
    driver.click("Answer…")
    for key in ("space", "Return", "space"):
        driver.key(key)
    assert isinstance(driver.screen, AnswerPage)
    assert evening.says("It then changes nobody's rating.")
    driver.frames(8, 0.25)
    assert (table.live.step, bob.meeting.offers.mine) == (steps, "undo")
    driver.key("Right", "Return")
    evening.until("Bob to shoot")
    assert (table.live.step, table.aiming) == (steps - 1, None)
    assert table.stage.state is table.game.state
    assert table.game.record.helped


@slow
def test_an_offer_is_seen_under_any_page_and_can_be_declined_or_withdrawn(evening):
    bob = with_both_having_shot(evening)
    driver = evening.driver
    driver.key("k")
    offer(bob, "coach")
    evening.until("Bob asks to allow the coach. Go back to the game to answer.")
    driver.key("Escape", "Escape")
    driver.click("Answer…")
    assert not evening.says("Go back to the game")
    driver.click("No, thank you")
    evening.until(lambda: not bob.meeting.offers.mine)
    offer(bob, "undo")
    evening.until("Bob asks to take back")
    driver.click("Answer…")
    bob.meeting.offers.withdraw()
    evening.until("Bob is no longer asking.")
    driver.key("Escape", "u")
    evening.until(lambda: bob.meeting.offers.asked)
    assert evening.says("You have asked to undo")
    driver.click("Withdraw")
    evening.until(lambda: not bob.meeting.offers.asked)
    driver.key("u")
    answer(evening, bob, False)
    evening.until("Bob said no.")
    assert not evening.table.game.record.helped


@slow
def test_nothing_advises_until_the_coach_is_agreed(evening):
    bob = with_both_having_shot(evening, players=[Player(name="Ann", hand="exact", aids="path"), FRIEND])
    driver, table = evening.driver, evening.table
    assert table.aiming.player.aids == "contact"
    assert {entry.stroke.aids for entry in bob.record.entries if entry.stroke} <= {"contact"}
    table.choose("south", aids="path")
    driver.key("c")
    assert (table.coaching, table.aiming.player.aids, bob.record.helped) == (None, "contact", False)
    answer(evening, bob, True)
    evening.until("anybody may ask the coach")
    assert table.aiming.player.aids == "path"
    driver.key("Escape")
    driver.click("Practise this position")
    assert not evening.me.meeting.closed


@slow
def test_a_clock_waits_for_a_player_who_may_not_be_looking(evening):
    (bob,) = evening.host(CLOCKED)
    driver, table = evening.driver, evening.table

    def expect_to_be_asked():
        evening.until_my_turn()
        evening.until("The clock starts when you are ready.")
        steps = table.live.step
        driver.frames(40, 0.25)
        assert (table.live.step, table.live.seconds_at_line) == (steps, 0)

    expect_to_be_asked()
    driver.click("I am ready")
    evening.shoot()
    evening.until_my_turn()
    until_my_shot(driver)  # they touched the window a moment ago
    driver.key("Escape")
    assert evening.says("Your clock is running")
    driver.frames(24, 0.25)
    assert table.game.record.entries[-1].outcome.forfeited
    driver.key("Escape")
    evening.until("The time for the shot ran out.")
    driver.now += 61
    expect_to_be_asked()
    driver.key("space")
    until_my_shot(driver)
    driver.frames(8, 0.25)
    driver.app.display.home()
    evening.come_back()
    table = evening.table
    expect_to_be_asked()
    assert sum(bool(entry.ruling and entry.outcome.forfeited) for entry in bob.record.entries) == 1


@slow
def test_a_game_clock_waits_too(evening):
    preset = short_game("shot-clock.game_minutes=5", modifiers=("shot-clock",))
    evening.host(with_value(preset, "shot-clock", "shot_seconds", None))
    evening.until_my_turn()
    evening.until("The clock starts when you are ready.")


@slow
def test_a_relay_that_is_down_is_said_and_costs_no_move(evening):
    bob = with_both_having_shot(evening)
    driver, relay = evening.driver, evening.town.network.relay
    relay.kill()
    evening.until("The relay cannot be reached")
    driver.click("Use another relay…")
    assert evening.says("This game's relays")
    driver.key("Escape")
    assert not {"here", "away"} & set(driver.text.splitlines())
    until_my_shot(driver)
    shoot_by_keys(driver, 0, 0, 0.9)
    evening.until("Waiting for a relay…")
    relay.start()
    evening.until("Bob is at the table.")
    assert not evening.says("cannot be reached")
    evening.until(lambda: bob.live.step == evening.table.live.step)


@slow
def test_the_page_of_relays_stops_a_running_clock(evening):
    evening.host(CLOCKED)
    driver = evening.driver
    evening.until_my_turn()
    evening.until("I am ready")
    driver.key("space")
    until_my_shot(driver)
    steps = evening.table.live.step
    evening.town.network.relay.kill()
    evening.until("Use another relay…")
    driver.key("b")
    driver.frames(40, 0.25)
    driver.key("Escape")
    evening.until("I am ready")
    assert evening.table.live.step == steps


def switch_the_game(home, on):
    """Switch the plugin of the game that is being played on or off in a home, while it runs."""
    with home.at_home() as meeting:
        switch(meeting.lobby.plan.preset.plugins["tournament"].name, on)
        registry = PluginRegistry()
    object.__setattr__(home.equipment, "registry", lambda: registry)


@slow
@pytest.mark.parametrize("is_mine", [False, True])
def test_a_mismatch_in_mid_game_holds_it_up_until_it_is_mended(evening, is_mine):
    bob = with_both_having_shot(evening)
    driver, steps, home = evening.driver, evening.table.live.step, evening.me if is_mine else bob
    switch_the_game(home, on=False)
    evening.until("You have switched" if is_mine else "Bob has switched")
    assert evening.says("The game is waiting")
    assert not evening.table.aiming
    assert not evening.says("undo")
    assert evening.says("Put it right…") == is_mine
    if is_mine:
        driver.key("Escape")
        driver.click("Put it right…")
        assert evening.says("Go to Variants")
    switch_the_game(home, on=True)
    until_my_shot(driver)
    assert (driver.screen.live.step, evening.says("switched")) == (steps, False)
    shoot_by_keys(driver, 0, 0, 0.9)
    evening.until(lambda: bob.live.step == steps + 1)


@slow
def test_a_friend_who_leaves_stops_the_game_with_no_way_to_try_again(evening):
    with_both_having_shot(evening).leave()
    driver = evening.driver
    evening.until("Bob has left this game.")
    assert evening.says("What was played is kept under Past games.")
    assert not any(words in driver.text.lower() for words in ("try again", "undo", "play on", "resign"))
    driver.click("Look at the table")
    assert [tool.label for tool in evening.table.tools()] == ["Menu"]
    driver.key("Escape")
    driver.click("Past games")
    evening.until("not played out")


@slow
@pytest.mark.parametrize("is_in_the_menu", [False, True])
def test_a_stop_is_said_once_whatever_the_table_was_asking(evening, is_in_the_menu):
    (bob,) = evening.host(CLOCKED)
    evening.until_my_turn()
    evening.until("I am ready")
    if is_in_the_menu:
        evening.driver.key("Escape")
    bob.leave()
    evening.until("Look at the table")
    evening.driver.click("Look at the table")
    evening.driver.frames(4, 0.25)
    assert evening.says("The menu says why.")
    assert not evening.says("I am ready")


@slow
def test_a_disagreement_stops_the_game_and_says_where_the_records_are(evening, monkeypatch):
    bob = with_both_having_shot(evening)
    evening.shoot()
    evening.until(lambda: bob.is_to_move)
    apply = bob.live.game.referee.apply
    monkeypatch.setattr(bob.live.game.referee, "apply", lambda *step: apply(*step).with_notes(extra=1))
    bob.move()
    evening.until("disagree about what happened")
    assert evening.says("Your record is kept under Past games")
    assert not any(words in evening.driver.text.lower() for words in ("try again", "undo"))


@slow
def test_resigning_asks_first_and_a_rematch_is_followed(evening):
    bob = with_both_having_shot(evening)
    driver = evening.driver
    driver.key("Escape")
    driver.click("Resign…")
    assert evening.says("The game ends now. Bob wins.")
    driver.key("space")
    assert not evening.table.game.record.over
    driver.click("Resign…")
    driver.click("Resign")
    evening.until(lambda: isinstance(driver.screen, FriendEnding))
    assert evening.says("Ann resigned. Bob wins")
    assert not any(words in driver.text for words in ("Play again", "Easier", "Harder"))
    driver.click("Offer a rematch")
    assert evening.says("Waiting for an answer.")
    answer(evening, bob, True)
    evening.until(
        lambda: getattr(driver.screen, "live", None) is evening.me.meeting.games[-1] is not evening.table.live
    )
    assert not evening.me.meeting.closed
    assert not driver.screen.game.record.entries


@slow
def test_a_match_goes_on_only_when_the_result_has_been_read(evening):
    bob = with_both_having_shot(evening, best_of=3)
    driver = evening.driver
    with bob.at_home() as meeting:
        meeting.offers.resign()
    evening.until(lambda: isinstance(driver.screen, FriendEnding))
    driver.frames(20, 0.25)
    assert evening.says("Bob resigned. Ann wins")
    assert evening.says("Ann leads 1–0")
    driver.click("Next game")
    evening.until(lambda: not isinstance(driver.screen, FriendEnding))
    assert len(driver.screen.game.record.match.earlier) == 1


@pytest.mark.parametrize(
    ("variant", "names", "best_of", "expected"),
    [
        ("tournament", "Ann Bob", 3, "The game ends now. Bob wins. The match goes on with its next game."),
        ("tournament", "Ann Bob Cleo Dev", 1, "The game ends now. Bob and Dev win. You resign for Cleo too."),
        ("cutthroat", "Ann Bob Cleo", 1, "The game ends now for everybody, and nobody wins."),
        ("zombies", "Ann Bob", 1, "The game ends now, and is lost for everybody."),
    ],
)
def test_the_question_before_resigning_says_what_follows(registry, variant, names, best_of, expected):
    game = start_match(
        preset_of(variant), registry, [Player(name=name) for name in names.split()], 1, best_of
    )
    assert what_resigning_does(game.record, "south", registry) == expected


@slow
@pytest.mark.parametrize("helped", [False, True])
def test_resigning_says_so_if_it_would_be_rated(tmp_path, registry, helped):
    with Town(tmp_path / "town") as town:
        ann, _ = town.start_game()
        town.play(1)
        game = ann.live.game
    if helped:
        game.note_help()
    assert ("a loss in your rating" in what_resigning_does(game.record, "south", registry)) != helped


@slow
def test_a_shot_is_passed_to_a_partner_in_another_home(evening):
    (bob,) = evening.host(preset_of("zombies"), seed=1)
    evening.until_my_turn()
    until_my_shot(evening.driver)
    steps = evening.table.live.step
    evening.driver.click("Bob first")
    evening.until("Bob to shoot")
    evening.until(lambda: bob.is_to_move)
    evening.sounds.clear()
    with bob.at_home():
        bob.live.pass_to_partner()
    until_my_shot(evening.driver)
    assert (evening.table.live.step, evening.sounds.count("turn")) == (steps, 1)


@slow
def test_a_question_names_only_the_player_who_can_answer_it(evening):
    evening.host(preset_of("zombies"))
    choices = (Choice("Left"), Choice("Right"))
    evening.table._announce(Choose("way", ("north", "south"), "Which way?", choices), "north")
    assert evening.table.stage.banner.detail == "Bob to choose."


@slow
def test_a_watcher_sees_shots_and_phrases_and_can_change_nothing(evening):
    driver, town = evening.driver, evening.town
    host, _ = town.homes[1:] or town.start_game(LONGER, allows_watchers=True)
    evening.me.join(host.code, [])
    town.run_until(lambda: evening.me.live)
    evening.sit_down()
    town.play(1)
    host.meeting.say(0)
    evening.until("Nice shot!")
    evening.until(lambda: evening.table.stage.state == host.record.state)
    assert evening.says("You are watching")
    assert [tool.label for tool in evening.table.tools()] == ["Menu"]
    driver.key("Escape")
    assert not any(words in driver.text for words in ("Say", "undo", "coach", "Resign", "Let others watch"))
    driver.key("Escape")
    host.meeting.lobby.allow_watchers(False)
    evening.until("has not allowed anybody to watch")
    assert "turn" not in evening.sounds


@slow
def test_the_host_lets_others_watch_and_can_leave_for_good(evening):
    bob = with_both_having_shot(evening)
    driver = evening.driver
    driver.key("Escape")
    assert evening.says(spaced(evening.me.code))
    driver.click("Let others watch")
    assert evening.me.meeting.lobby.allows_watchers
    driver.click("Leave for good…")
    driver.click("Leave for good")
    evening.until(lambda: bob.meeting.reason == "Ann has left this game.")
    assert len(driver.app.display.screens) == 1


@slow
def test_only_the_strokes_of_people_here_count_and_a_friend_is_nobody_in_this_home(evening, monkeypatch):
    strokes, preferences = [], evening.driver.app.preferences
    monkeypatch.setattr(preferences, "note_stroke", lambda seat, name, *_: strokes.append(name))
    (bob,) = evening.host(short_game(discs=1), [Player(name="Ann", hand="real"), FRIEND])
    if bob.is_to_move:
        bob.move(shot=Shot(speed=0.2))  # which leaves the board open, for a shot at the hole
    until_my_shot(evening.driver)
    shoot_by_keys(evening.driver, 0, 0, 0.9)
    evening.driver.app.display.home()
    evening.come_back()  # which shows that shot again
    evening.finish()
    assert strokes == ["Ann"]
    assert (
        evening.table.game.record.players["south"].person == preferences.people.directory.id_of("Ann") != ""
    )
    assert not preferences.people.directory.id_of("Bob")


class FailingBot(Controller):
    def move(self, game, seat):
        if game.record.players[seat].is_bot_playing:
            raise BotFailed("The bot fell over.", seat)
        return QuickComputer().move(game, seat)


@slow
def test_a_bot_of_this_home_that_fails_gets_its_stand_in(display, tmp_path):
    choose_settings()
    install_bots()
    registry = PluginRegistry()
    with an_evening(tmp_path, registry=lambda: registry, computer=lambda player: FailingBot()) as evening:
        (bob,) = evening.host(players=[bot_player("raises", registry), FRIEND])
        bob.plays_on = True
        evening.until("The bot fell over.")
        evening.driver.click("take over")
        evening.until(lambda: bob.record.over)
        assert bob.record.players["south"].stand_in_from is not None
