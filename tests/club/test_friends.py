"""A friend who plays in another home is never taken for a person of this one, even with the same name."""

from datetime import date, timedelta
from functools import cache

import pytest
from msgspec.structs import replace

from crokinole import Challenge, Over, Shot
from crokinole.app.preferences import Preferences
from crokinole.app.table.designs import with_designs
from crokinole.catalogue.registry import RequiredPlugin
from crokinole.club.cabinet import Cabinet
from crokinole.club.findings import go_over
from crokinole.club.ladders import streak
from crokinole.club.ratings import ratings
from crokinole.club.roster import games_with_present_names, roster
from crokinole.club.statistics import HeadToHead, career
from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.play.bots import missing_bot
from crokinole.play.digest import why_unrated
from crokinole.play.feats import feats_at
from crokinole.play.game import Game
from crokinole.play.record import Player, SeatedBot, new_id
from crokinole.play.shooting import Flick
from crokinole.play.stroke import PlayedStroke
from crokinole.play.wording import computer_title, player_name
from crokinole.storage.autosave import Autosave
from crokinole.storage.bests import all_bests
from crokinole.storage.games import load_game
from crokinole.storage.history import past_games, unfinished_game
from crokinole.storage.people import People
from crokinole.storage.player_checks import check_player
from crokinole.storage.settings import Settings
from play.test_resigning import miss, new_game
from rules.builders import OPEN_TWENTY, registry

GUEST, ANN, SAM = Player(), Player(name="Ann"), Player(name="Sam")
FRIEND = Player(name="Sam", elsewhere=True)
BOT = Player(
    "rumpus", bot=SeatedBot("Rumpus", RequiredPlugin("rumpus", "1.0"), "robot", "club"), elsewhere=True
)


@cache
def _a_twenty_each():
    game, shot = new_game("classic", GUEST, GUEST), Shot(speed=OPEN_TWENTY)
    for _ in range(2):
        game.play(Flick(game.step.picks[0], shot, PlayedStroke("real", "line", shot, 0.0)))
    assert len(game.state.discs_at("bowl")) == 2
    return game.record


def played(south, north, winner=None, days_ago=0, **fields):
    """A game in which each has sunk a 20. With no winner it is unfinished."""
    record, over = _a_twenty_each(), None if winner is None else Over(winner)
    started = record.started - timedelta(days_ago)
    players = {"south": south, "north": north}
    return replace(
        record, **{"id": new_id(), "started": started, "seed": 0, "players": players, "over": over} | fields
    )


def keep(*records):
    for record in records:
        Autosave(pytest.fail).keep(record)
    return games_with_present_names(past_games(), People())


def preferences():
    return Preferences(Settings(), lambda _: None, lambda warning: warning and pytest.fail(warning))


@pytest.mark.parametrize(
    ("players", "names"),
    [
        ((FRIEND, GUEST), ["Sam", "You"]),
        ((GUEST, Player(elsewhere=True)), ["You", "North"]),
        ((Player(elsewhere=True), Player("novice")), ["South", "Pip"]),
        ((replace(FRIEND, name="sam"), SAM), ["sam (friend)", "Sam"]),
        ((GUEST, replace(FRIEND, name="You")), ["You", "You (friend)"]),
        ((FRIEND, FRIEND), ["Sam (South)", "Sam (North)"]),
        ((Player(name="Pip"), Player("novice", elsewhere=True)), ["Pip", "Pip (North)"]),
        ((GUEST, BOT), ["You", "Rumpus"]),
    ],
)
def test_everybody_at_the_table_has_a_name_of_their_own(players, names):
    record = played(*players)
    assert [player_name(record, seat) for seat in record.players] == names


def test_a_win_and_the_point_of_view_are_this_homes_but_who_is_a_person_is_not():
    here, there = played(FRIEND, ANN, winner=1), played(SAM, replace(ANN, elsewhere=True), winner=1)
    assert (here.won, here.viewing_seat, there.won, there.viewing_seat) == (True, "north", False, "south")
    assert here.people == there.people == ["south", "north"]
    assert played(FRIEND, Player("club")).viewing_seat == "north"


def test_a_friends_games_are_not_counted_for_their_namesake_here():
    games = keep(played(ANN, FRIEND, winner=1, days_ago=2), played(ANN, SAM, winner=0, days_ago=1))
    rated = ratings(games)
    sam, ann = career("Sam", games, rated), career("Ann", games, rated)
    assert (sam.figures.games, sam.figures.won, sam.figures.twenties, len(sam.ratings)) == (1, 0, 1, 1)
    assert (ann.figures.games, ann.figures.won, len(ann.ratings)) == (2, 1, 2)
    assert ann.ratings[0].rating.mean < 1000
    assert ann.head_to_head == [HeadToHead("Sam (friend)", lost=1), HeadToHead("Sam", won=1)]


def test_a_person_is_rated_against_a_namesake_as_against_anybody_else():
    against_friend = ratings(keep(*(played(SAM, FRIEND, 0, days_ago=day) for day in (4, 3))))
    against_neighbour = ratings(keep(*(played(ANN, Player(name="Bob"), 0, days_ago=day) for day in (2, 1))))
    assert list(against_friend) == ["sam"]
    assert [one.rating for one in against_friend["sam"]] == [one.rating for one in against_neighbour["ann"]]


def test_a_friend_is_not_among_the_people_who_can_take_a_seat():
    people = People()
    assert people.register([FRIEND]) == [FRIEND]
    assert roster(keep(played(ANN, FRIEND, 0)), people, Settings()) == ["Ann"]


def test_renaming_a_person_leaves_a_friend_of_that_name_alone():
    chosen = preferences()
    (sam,) = chosen.people.register([SAM])
    record = played(sam, FRIEND, winner=1, days_ago=1, resigned="south")
    keep(record)
    chosen.rename_person("Sam", "Sammy")
    (game,) = keep()
    assert (game.digest.seats[0].name, game.digest.seats[1].friend, game.score) == (
        "Sammy",
        "Sam",
        "resigned by Sammy",
    )
    assert chosen.with_present_names(record, [game]).players["north"] == FRIEND
    assert chosen.with_present_details("north", FRIEND) == FRIEND


def test_a_person_who_takes_a_friends_name_can_still_be_told_from_them():
    people = People()
    keep(played(*people.register([ANN]), FRIEND, winner=0, days_ago=1, resigned="north"))
    people.rename("Ann", "Sam")
    assert keep()[0].players_and_score == "Sam v Sam (friend), resigned by Sam (friend)"


def test_a_friend_has_the_portrait_that_they_sent_and_nobodys_design():
    chosen, game = preferences(), Game(played(ANN, FRIEND), registry())
    unchosen = chosen.figures(game.record.players)["north"].animal
    other = "lion" if unchosen == "frog" else "frog"
    chosen.choose_looks("south", "Sam", portrait=other, design="twenty")
    assert chosen.figures({"north": FRIEND})["north"].animal == unchosen
    assert chosen.figures({"north": replace(FRIEND, portrait="panda")})["north"].animal == "panda"
    look = game.referee.look(game.state)
    assert with_designs(look, game.state.seats, game.record.players, chosen) == look
    assert with_designs(look, game.state.seats, {"north": SAM}, chosen) != look


@pytest.mark.parametrize("friend", [FRIEND, Player(elsewhere=True)])
def test_a_friend_earns_no_trophy_here(friend):
    record, cabinet = played(ANN, friend, winner=1), Cabinet(registry(), People())
    assert [(award.name, award.trophy) for award in cabinet.newly_earned(record, [])] == [("Ann", "twenty")]
    cabinet.collect(keep(record))
    assert cabinet.owners == ["Ann"]


def test_a_resignation_beats_no_champion():
    champion = Player("champion", elsewhere=True)
    assert feats_at(played(SAM, champion, winner=0), "south") == ("giant", "twenty", "win")
    assert feats_at(played(SAM, champion, winner=0, resigned="north"), "south") == ("twenty", "win")


@pytest.mark.parametrize("resigned", ["north", None])
def test_beating_a_namesake_earns_a_trophy_and_so_does_their_resignation(resigned):
    record = played(SAM, FRIEND, winner=0, resigned=resigned)
    earned = [award.trophy for award in Cabinet(registry(), People()).newly_earned(record, [])]
    assert earned == ["twenty", "win"]


@pytest.mark.slow
def test_only_this_homes_people_get_puzzles():
    (game,) = keep(played(FRIEND, ANN))
    assert list(go_over(game.path, 1, None, registry()).seats) == ["north"]


def test_a_resignation_counts_head_to_head_only_if_somebody_won():
    three = new_game("cutthroat", ANN, FRIEND, replace(FRIEND, name="Kim"))
    miss(three)
    three.resign("south")
    assert why_unrated(three.record) == "Not rated, since it was resigned and nobody won."
    games = keep(three.record, played(ANN, FRIEND, winner=0, resigned="north"))
    ann = career("Ann", games, ratings(games))
    assert (ann.head_to_head, len(ann.ratings)) == ([HeadToHead("Sam (friend)", won=1)], 1)


def test_a_game_that_was_only_watched_counts_for_nobody():
    over = Over(0, challenge=Challenge("code", {}, (1,), "Good"))
    (game,) = keep(record := played(replace(ANN, elsewhere=True), FRIEND, over=over))
    assert (game.was_watched, game.won, game.statistics, all_bests()) == (True, False, (), ([], ""))
    assert why_unrated(record) == "Not rated, since nobody here played."
    assert streak(record.preset, [game], date.today()) == 0


def test_a_best_result_marks_a_friend_and_tells_games_apart_without_a_seed():
    over, people = Over(0, challenge=Challenge("code", {}, (1,), "Good")), People()
    people.register([SAM])
    record = played(ANN, FRIEND, over=over)
    keep(record, record, replace(record, id=new_id(), entries=record.entries[:1]))
    people.rename("Sam", "Sammy")
    ((table,), _) = all_bests()
    assert [best.players for best in table.bests] == ["Ann & Sam (friend)"] * 2


def test_a_game_that_was_left_is_not_continued_and_plays_on_only_as_a_fork():
    friend = replace(FRIEND, hand="real", aids="path", form=0.9, portrait="panda", colour="pink")
    (game,) = keep(record := played(ANN, friend))
    assert not unfinished_game()
    forks = [load_game(game.path, registry()).record, record.forked(2)]
    assert forks[0].seed != forks[1].seed
    for fork in forks:
        assert fork.players == {"south": ANN, "north": Player(colour="pink")}
        assert (fork.forked_from.game, fork.helped, list(fork.own_steps)) == (record.id, True, [])
        assert [entry.outcome.seat for entry in fork.entries if entry.stroke] == ["south"]


def test_a_bot_of_another_home_needs_no_plugin_here_until_it_is_to_play_here():
    (game,) = keep(record := played(ANN, BOT))
    assert (game.players, computer_title(record, "north")) == ("Ann v Rumpus", "Bot")
    assert not missing_bot(record, registry())
    assert missing_bot(record.forked(1), registry()).seat == "north"


def test_any_player_that_this_game_could_seat_may_come_from_elsewhere():
    names = ["", "x" * 24, "Zoë {name} %s", "李\u3000明", "Jean\u00a0Luc", "می\u200cخواهم", "👩\u200d🔬"]
    people = [replace(FRIEND, name=name, portrait="cat", colour="pink") for name in names]
    for player in (*people, Player("novice"), Player("sniper", msg("Sniper")), BOT):
        assert check_player(player) is None


def bot_with(**fields):
    return replace(BOT, bot=replace(BOT.bot, **fields))


@pytest.mark.parametrize(
    "player",
    [
        replace(FRIEND, person="0123456789abcdef"),
        replace(FRIEND, name="x" * 25),
        replace(FRIEND, name="Sam\nwins"),
        replace(FRIEND, name="\x1b[2J"),
        replace(FRIEND, name="\u202emaS"),
        replace(FRIEND, name="Sam\u2028wins"),
        replace(FRIEND, name="  "),
        replace(FRIEND, name=msg("You")),
        replace(FRIEND, portrait="../owl"),
        replace(FRIEND, colour="#ff0000"),
        Player("grandmaster"),
        Player("novice", msg("{name}", name="Pip", more="Meet me at nine")),
        replace(BOT, level="champion"),
        replace(BOT, level="No such name!"),
        bot_with(figure="../../model"),
        bot_with(title="x" * 81),
        bot_with(plugin=RequiredPlugin("rumpus", "1\n")),
    ],
)
def test_any_other_player_is_refused(player):
    with pytest.raises(BadInput):
        check_player(player)
