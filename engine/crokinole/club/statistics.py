"""This module adds up how each named player has done, over all the saved games."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Final, NamedTuple

from crokinole.club.ratings import Rated
from crokinole.club.wood import WoodGame
from crokinole.files.text import folded
from crokinole.messages import msg
from crokinole.play.digest import SHOT_KINDS, Count, SeatDigest, ShotKind
from crokinole.play.figures import PlayerStats, totals
from crokinole.play.record import HUMAN
from crokinole.play.wording import as_a_friend, level_name
from crokinole.storage.past import PastGame

_FRIEND: Final = "a friend"  # in place of a level; no level's name has a space
_SHOT_KIND_NAMES: Final[dict[ShotKind, str]] = {
    "open-20": msg("Open 20"),
    "take-out": msg("Take-out"),
    "staying-on": msg("Staying on"),
    "hidden-disc": msg("Hidden disc"),
    "double": msg("Double"),
    "20-off-a-disc": msg("20 off a disc"),
}


class HeadToHead(NamedTuple):
    """A `HeadToHead` counts a person's finished games against one opponent."""

    opponent: str  # their name
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        """Return the number of finished games against this opponent."""
        return self.won + self.drawn + self.lost


class GameOnWood(NamedTuple):
    """A `GameOnWood` is a game on a wooden board, from one person's side. Its figures have theirs first."""

    when: datetime
    night: str
    opponents: tuple[str, ...]
    score: tuple[int, ...]
    twenties: tuple[int, ...]
    won: bool | None  # None for a draw


class Career(NamedTuple):
    """A `Career` is all that one person's page shows of their games."""

    figures: PlayerStats
    ratings: list[Rated]
    open_twenties: list[tuple[datetime, Count]]  # game by game
    kinds: dict[ShotKind, Count]
    with_hammer: Count  # rounds played and won
    without_hammer: Count
    head_to_head: list[HeadToHead]  # the most met first, on screen and on wood together
    on_wood: list[GameOnWood]
    wood_ratings: list[Rated]
    names_by_level: dict[str, list[str]]  # what the computers met were called, by their level's name

    @property
    def wins_on_wood(self) -> int:
        """Return how many games the person has won on wooden boards."""
        return sum(game.won is True for game in self.on_wood)

    @property
    def labelled_kinds(self) -> list[tuple[str, Count]]:
        """Return the name of each kind of shot, with how many were tried and made."""
        return [(_SHOT_KIND_NAMES[kind], count) for kind, count in self.kinds.items()]

    @property
    def labelled_rounds(self) -> list[tuple[str, Count]]:
        """Return (label, (played, won)) for the rounds with the hammer, and then for those without it."""
        return [(msg("With the hammer"), self.with_hammer), (msg("Without the hammer"), self.without_hammer)]


def career(
    name: str,
    games: Sequence[PastGame],
    rated: dict[str, list[Rated]],
    wood: Sequence[WoodGame] = (),
    rated_on_wood: dict[str, list[Rated]] | None = None,
) -> Career:
    """Return the named person's lifetime statistics: totals, ratings, shots and head-to-head results.

    Renamed people must already have their current names in `games` and `wood`.
    """
    key = folded(name)
    played = [
        (game, seat)
        for game in games
        for seat in game.digest.seats
        if seat.is_named_person and folded(seat.name) == key
    ]
    figures = totals(stats for game in games for stats in game.statistics if folded(stats.name) == key)
    open_shots = [(game.when, seat.kinds[SHOT_KINDS.index("open-20")]) for game, seat in played]
    on_wood = [
        _from_side(game, side)
        for game in wood
        for side, names in enumerate(game.sides)
        if key in map(folded, names)
    ]
    return Career(
        figures[0] if figures else PlayerStats(name),
        rated.get(key, []),
        [(when, (tried, made)) for when, (tried, made) in open_shots if tried],
        {
            kind: sum_counts(seat.kinds[number] for _, seat in played)
            for number, kind in enumerate(SHOT_KINDS)
        },
        sum_counts(seat.with_hammer for _, seat in played),
        sum_counts(seat.without_hammer for _, seat in played),
        _head_to_head(played, on_wood),
        on_wood,
        (rated_on_wood or {}).get(key, []),
        _names_by_level(played),
    )


def _from_side(game: WoodGame, side: int) -> GameOnWood:
    """Return a game on wood as the people on one side saw it."""
    result, way = game.result, -1 if side else 1
    won = None if result.winner is None else result.winner == side
    return GameOnWood(
        game.when, game.night, game.sides[1 - side], result.score[::way], result.twenties[::way], won
    )


def sum_counts(counts: Iterable[Count]) -> Count:
    """Add up (tried, made) pairs of counts, and return the pair of totals."""
    listed = list(counts)
    return sum(tried for tried, _ in listed), sum(made for _, made in listed)


def _head_to_head(played: list[tuple[PastGame, SeatDigest]], on_wood: list[GameOnWood]) -> list[HeadToHead]:
    """Return a person's results against each named person, friend and computer level, also on wood."""
    results: dict[tuple[str, str], HeadToHead] = {}

    def count(key: tuple[str, str], name: str, has_won: bool | None) -> None:
        _, won, drawn, lost = results.get(key, HeadToHead(name))
        results[key] = HeadToHead(
            name, won + (has_won is True), drawn + (has_won is None), lost + (has_won is False)
        )

    for game, own in played:
        digest = game.digest
        if not game.finished or (digest.resigned is not None and digest.winner is None):
            continue
        opponents = {_player_key(seat): seat for seat in digest.seats if seat.side != own.side}
        for key, opponent in opponents.items():
            is_guest = opponent.level == HUMAN and not (opponent.is_named_person or opponent.friend)
            if is_guest or key == _player_key(own):
                continue
            ours, theirs = ((side == digest.winner, digest.score[side]) for side in (own.side, opponent.side))
            count(key, _opponents_name(opponent), None if ours == theirs else ours > theirs)
    for wood_game in on_wood:
        for name in wood_game.opponents:
            count((HUMAN, folded(name)), name, wood_game.won)
    return sorted(results.values(), key=lambda result: -result.games)


def _opponents_name(seat: SeatDigest) -> str:
    """Return what an opponent is called among a person's results: by name, by title or by level."""
    if seat.friend:
        return as_a_friend(seat.friend)
    return seat.name if seat.is_named_person else seat.bot or level_name(seat.level)


def _names_by_level(played: list[tuple[PastGame, SeatDigest]]) -> dict[str, list[str]]:
    """Return the names that a person's computer opponents had at the table, by the name of their level."""
    names: dict[str, list[str]] = {}
    for game, own in played:
        for seat in game.digest.seats:
            if game.finished and seat.side != own.side and seat.level != HUMAN and not seat.bot:
                known = names.setdefault(level := level_name(seat.level), [])
                if seat.name not in (level, *known):
                    known.append(seat.name)
    return names


def _player_key(seat: SeatDigest) -> tuple[str, str]:
    """Return a key that identifies a player: their level, and a named person's name or a bot's title."""
    if seat.friend:
        return _FRIEND, folded(seat.friend)
    return seat.level, folded(seat.name) if seat.is_named_person else seat.bot
