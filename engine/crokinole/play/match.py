"""Matches: the best of several games between two sides, who start by turns."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.play.game import Game, chance
from crokinole.play.record import Match, Player, Record, Result, new_id
from crokinole.play.scorecard import result_of
from crokinole.state import State

BEST_OF: Final = (1, 3, 5)
_MOST_EXTRA: Final = 10  # games, so that rules under which every game is drawn still end


def two_sided(state: State) -> bool:
    return set(state.seats.values()) == {0, 1} and state.sides == 2


def start_match(
    preset: Preset,
    registry: PluginRegistry,
    players: Sequence[Player],
    seed: int,
    best_of: int,
    trace: bool = False,
) -> Game:
    """Its first game; with a `best_of` of 1, a game by itself."""
    game = Game.start(preset, registry, players, seed, trace)
    if best_of not in BEST_OF:
        raise BadInput(f"a match is the best of 3 or 5, not of {best_of}")
    if best_of > 1:
        if not two_sided(game.state):
            raise BadInput(
                f"a match needs two sides that both shoot, which this game of {preset.title} has not"
            )
        game.record = replace(game.record, match=Match(new_id(), best_of))
    return game


def results_of(record: Record) -> tuple[Result, ...]:
    """Of its match so far: this game's too, once it is over."""
    return (*(record.match.earlier if record.match else ()), *([result_of(record)] if record.over else ()))


def wins(results: Sequence[Result]) -> tuple[int, int]:
    return sum(it.winner == 0 for it in results), sum(it.winner == 1 for it in results)


def match_winner(results: Sequence[Result], best_of: int) -> int | None:
    """The side that can no longer be caught. A drawn game counts for neither, and a level match goes on."""
    ours, theirs = wins(results)
    return int(theirs > ours) if abs(ours - theirs) > max(best_of - len(results), 0) else None


def goes_on(record: Record) -> bool:
    """Whether this game is over, and its match is not."""
    if not (record.match and record.over):
        return False
    results, best_of = results_of(record), record.match.best_of
    return match_winner(results, best_of) is None and len(results) < best_of + _MOST_EXTRA


def next_game(record: Record, registry: PluginRegistry, trace: bool = False) -> Game:
    """The one after this finished game of a match."""
    assert record.match
    seed, first = chance(record.seed, 0, "match").randrange(10**9), 1 - record.start.seats[record.start.turn]
    game = Game.start(record.preset, registry, list(record.players.values()), seed, trace, first=first)
    game.record = replace(game.record, match=replace(record.match, earlier=results_of(record)))
    return game
