"""How each named player has done, over all the saved games."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from crokinole.club.ratings import Rated
from crokinole.files.text import folded
from crokinole.play.digest import KINDS, Count, Part
from crokinole.play.figures import PlayerStats, totals
from crokinole.play.record import HUMAN
from crokinole.players.opponents import opponents
from crokinole.storage.past import PastGame


class Meeting(NamedTuple):
    """The finished games against one opponent."""

    won: int = 0
    drawn: int = 0
    lost: int = 0


class Career(NamedTuple):
    figures: PlayerStats
    ratings: list[Rated]
    open_twenties: list[tuple[datetime, Count]]  # game by game
    kinds: dict[str, Count]
    hammer: dict[str, Count]  # rounds played and won, with it and without
    head_to_head: dict[str, Meeting]  # the most met first


def career(name: str, games: Sequence[PastGame], rated: dict[str, list[Rated]]) -> Career:
    """`games` are as they are known now."""
    key = folded(name)
    own = [
        (game, it)
        for game in games
        for it in game.digest.parts
        if it.level == HUMAN and folded(it.name) == key
    ]
    figures = totals(it for game in games for it in game.statistics if folded(it.name) == key)
    return Career(
        figures[0] if figures else PlayerStats(name),
        rated.get(key, []),
        [(game.when, it.kinds[0]) for game, it in own if it.kinds[0][0]],
        {kind: added(it.kinds[at] for _, it in own) for at, kind in enumerate(KINDS)},
        {
            "With the hammer": added(it.with_hammer for _, it in own),
            "Without it": added(it.without for _, it in own),
        },
        _head_to_head(own),
    )


def added(counts: Iterable[Count]) -> Count:
    listed = list(counts)
    return sum(tried for tried, _ in listed), sum(made for _, made in listed)


def _head_to_head(own: list[tuple[PastGame, Part]]) -> dict[str, Meeting]:
    met, spelled = dict[str, Meeting](), dict[str, str]()
    for game, ours in own:
        it = game.digest
        rivals = {
            folded(_called(part)): part for part in it.parts if part.side != ours.side and game.finished
        }
        for key, rival in rivals.items():
            if key not in ("", folded(ours.name)):
                mine, theirs = ((side == it.winner, it.score[side]) for side in (ours.side, rival.side))
                won, drawn, lost = met.get(key, Meeting())
                met[key] = Meeting(won + (mine > theirs), drawn + (mine == theirs), lost + (mine < theirs))
                spelled[key] = _called(rival)
    return {spelled[key]: it for key, it in sorted(met.items(), key=lambda pair: -sum(pair[1]))}


def _called(part: Part) -> str:
    return opponents()[part.level].title if part.level in opponents() else part.name
