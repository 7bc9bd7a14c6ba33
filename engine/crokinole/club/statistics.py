"""How each named player has done, over all the saved games."""

from crokinole.play.figures import PlayerStats, totals
from crokinole.storage.past import past_games


def saved_statistics() -> list[PlayerStats]:
    """The totals over every sound game in the games folder. A copy of a file counts once."""
    games = {game.id: game for game in reversed(past_games())}
    return totals(part for game in games.values() for part in game.statistics)
