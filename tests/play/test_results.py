"""Results call the sides by their players, and the shot of the game is the winners' finest."""

import pytest
from msgspec.structs import replace

from crokinole.catalogue.library import find_preset
from crokinole.look import Look
from crokinole.play.characters import character_at
from crokinole.play.game import Game
from crokinole.play.highlights import shot_of_the_game, shot_to_send
from crokinole.play.record import Match, Player, Result
from crokinole.play.results import game_result_text, match_line, players_names
from crokinole.play.shooting import Flick
from crokinole.play.wording import player_name
from crokinole.players.opponents import computer_player, opponents
from crokinole.shots import Shot
from crokinole.steps import Over

ANN, NOVICE = Player(name="Ann"), Player("novice")


def game_of(registry, *players):
    return Game.start(find_preset("classic", registry), registry, players, 1)


@pytest.mark.parametrize(
    ("players", "winner", "result", "lead"),
    [
        ((ANN, NOVICE), 0, "Ann wins", "Ann leads"),
        ((ANN, NOVICE), 1, "Pip wins", "Pip leads"),
        ((Player(), NOVICE), 0, "You win", "you lead"),
        ((NOVICE, NOVICE, Player(), NOVICE), 0, "You and Pip win", "You and Pip lead"),
        ((NOVICE, NOVICE, ANN, NOVICE), 1, "Clover and Bramble win", "Clover and Bramble lead"),
    ],
)
def test_a_result_names_the_players(registry, players, winner, result, lead):
    record = game_of(registry, *players).record
    names = players_names(record, Look())
    assert game_result_text(Over(winner), names) == result
    in_a_match = replace(record, match=Match("m", 3, (Result((0, 0), (0, 0), winner),)))
    assert match_line(in_a_match, names) == f"Best of 3: {lead} 1–0"


@pytest.mark.parametrize("level", opponents())
def test_four_computers_of_one_level_each_have_a_name_and_a_figure_of_their_own(registry, level):
    record = game_of(registry, *[computer_player(level)] * 4).record
    assert len({player_name(record, seat) for seat in record.players}) == 4
    assert len({character_at(record.players, seat).figure for seat in record.players}) == 4


def test_no_two_characters_share_a_name():
    names = [name for opponent in opponents().values() for name in opponent.names]
    assert len(set(names)) == len(names)


def test_the_shot_of_the_game_is_a_valid_shot_of_the_winners(registry):
    game = game_of(registry, ANN, Player(name="Bob"))
    sides = []
    for speed in (0.905, 0.5, 0.5, 0.5):  # a 20, and three fouls that stop short
        pick = game.step.picks[0]
        sides.append(game.state.seats[pick.seat])
        game.play(Flick(pick, Shot(speed=speed)))
    assert shot_of_the_game(replace(game.record, over=Over(sides[0]))) == 0
    assert shot_of_the_game(replace(game.record, over=Over(sides[1]))) is None


def test_the_shot_to_send_is_the_shot_of_the_game_for_its_winners_and_else_ones_own_last(registry):
    game = Game.start(find_preset("classic", registry), registry, [ANN, NOVICE], 1, first=0)
    for speed in (0.905, 0.5, 0.5, 0.5):  # Ann's 20, and three fouls that stop short
        game.play(Flick(game.step.picks[0], Shot(speed=speed)))
    won = replace(game.record, over=Over(0))
    assert [shot_to_send(game.record, seats) for seats in (["south"], ["south", "north"], [])] == [2, 3, 3]
    assert [shot_to_send(won, seats) for seats in (["south"], ["north"], [])] == [0, 3, 0]
