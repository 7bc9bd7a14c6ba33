"""The chances of winning, tying and losing a round."""

from crokinole.players.chances import WinChances
from players.tables import THEIRS, due, last_shot, table


def test_the_forecast_follows_the_board_and_declines_a_game_that_it_cannot_speak_for():
    def chance(variant, seats, discs):
        game = table(variant, seats, discs)
        chances = WinChances(game.referee, due(game))
        return chances.chance_in(game.state) if chances.can_forecast else None

    assert 0.35 < chance("classic", "club,club", {}) < 0.55
    assert chance("classic", "champion,novice", {}) > 0.9
    assert chance("classic", "club,club", last_shot({THEIRS: "bowl", THEIRS + 1: "bowl"})) < 0.01
    assert chance("cutthroat", "club,club,club", {}) is None
