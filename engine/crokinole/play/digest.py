"""This module sums up a game for lists, ratings and charts, so that its record need not be read again."""

from collections.abc import Iterator
from typing import Final, Literal, get_args

import msgspec

from crokinole.files.text import folded
from crokinole.messages import Text, join_text, msg
from crokinole.play.feats import feats_at
from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.scorecard import scorecard
from crokinole.play.wording import hands_and_aids_at, level_name, player_name
from crokinole.rules.effects import take_outs
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import opposing, shooting_side
from crokinole.state import State
from crokinole.steps import ShotOutcome

ShotKind = Literal["open-20", "take-out", "staying-on", "hidden-disc", "double", "20-off-a-disc"]
SHOT_KINDS: Final[tuple[ShotKind, ...]] = get_args(ShotKind)
_NEAR_THE_HOLE: Final = 4  # disc radii from the centre, within which a disc offers a 20

Count = tuple[int, int]  # tried, and made


class SeatDigest(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A `SeatDigest` says who played one seat of a game. The counts are only for this home's named people."""

    name: Text  # as it is shown, so "You" or a level's name for a player who has none
    level: str
    side: int
    is_named_person: bool = False
    person: str = ""  # their id
    hands: Text = ""  # a person's hands and aids, such as "real hand, aim line"
    feats: tuple[str, ...] = ()  # the engine's trophies that a person earned, with a name or without
    kinds: tuple[Count, ...] = ()  # in the order of SHOT_KINDS
    with_hammer: Count = (0, 0)  # rounds, and those won
    without_hammer: Count = (0, 0)
    bot: Text = ""  # a bot's title, with that of any stand-in
    elsewhere: bool = False  # they played in another home
    friend: str = ""  # the name of a person who did, as they gave it

    @property
    def is_person_here(self) -> bool:
        """Return whether a person of this home, with a name or without, played this seat."""
        return self.level == HUMAN and not self.elsewhere


class Digest(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A `Digest` is a game's players and result, and whether it counts towards ratings."""

    seats: tuple[SeatDigest, ...] = ()  # in the order of the record's players
    score: tuple[int, ...] = ()
    winner: int | None = None
    is_rated: bool = False
    resigned: int | None = None  # which of the `seats` did


def digest(record: Record) -> Digest:
    """Return a summary of a game: its players' statistics, its score and winner, and whether it is rated.

    If it was played on from another game, the shots and rounds that it inherited are left out.
    """
    seats = tuple(_seat_digest(record, seat) for seat in record.players)
    winner = record.over.winner if record.over else None
    resigned = list(record.players).index(record.resigned) if record.resigned else None
    return Digest(seats, record.state.score, winner, not why_unrated(record), resigned)


def why_unrated(record: Record) -> str:
    """Return a sentence on why the game does not count towards a rating, or "" if it counts."""
    people, start = [record.players[seat] for seat in record.people], record.start
    sides = set(start.seats.values())
    names = {(folded(player.name), player.elsewhere) for player in people}
    hands = {player.hand for player in people} | {
        entry.stroke.hand for entry in record.entries if entry.stroke
    }
    disc_counts = {sum(disc.side == side for disc in start.discs) for side in sides}
    if not record.over:
        return msg("Not rated, since it is not finished.")
    if len(sides) < 2 or not people:
        return msg("Not rated, since it has no opponent.")
    if not record.people_here:
        return msg("Not rated, since nobody here played.")
    if record.resigned and record.over.winner is None:
        return msg("Not rated, since it was resigned and nobody won.")
    if record.resigned and not any(entry.ruling for entry in record.entries):
        return msg("Not rated, since it was resigned before its first shot.")
    if any(player.bot for player in record.players.values()):
        return msg("Not rated, since a bot played, and bots have no rating.")
    if not all(name for name, _ in names) or len(names) < len(people):
        return msg("Not rated, since a player gave no name of their own.")
    if record.forked_from:
        return msg("Not rated, since it was played on from another game.")
    if record.helped:
        return msg("Not rated, since it had help: a hint, an undo, or the whole path on show.")
    if "exact" in hands:
        return msg("Not rated, since it was played with the exact hand.")
    if len(disc_counts) > 1 or len(set(start.score)) > 1:
        return msg("Not rated, since it had a handicap.")
    if not any(entry.ruling and entry.counted for entry in record.entries):
        return msg("Not rated, since it was only a tie-break.")
    return ""


def _seat_digest(record: Record, seat: str) -> SeatDigest:
    """Return who played this seat and, for a person with a name, the counts of their shots and rounds."""
    player, side, name = record.players[seat], record.start.seats[seat], player_name(record, seat)
    hands = hands_and_aids_at(record, seat) if player.level == HUMAN else ""
    if player.bot:
        stand_in = "" if player.is_bot_playing else level_name(player.bot.hand)
        title = join_text(" / ", [player.bot.title, stand_in])
        return SeatDigest(name, player.level, side, bot=title, elsewhere=player.elsewhere)
    if player.elsewhere:
        friend = player.name.strip() if player.is_friend else ""
        return SeatDigest(name, player.level, side, hands=hands, elsewhere=True, friend=friend)
    if not player.is_named_person:
        return SeatDigest(name, player.level, side, hands=hands, feats=feats_at(record, seat))
    chances = [
        chance
        for step in record.own_steps
        for chance in _shot_kinds(record.before(step), record.entries[step], seat)
    ]
    return SeatDigest(
        player.name.strip(),
        HUMAN,
        side,
        is_named_person=True,
        person=player.person,
        hands=hands,
        feats=feats_at(record, seat),
        kinds=tuple(_count([made for offered, made in chances if offered == kind]) for kind in SHOT_KINDS),
        with_hammer=_rounds_won(record, side, with_hammer=True),
        without_hammer=_rounds_won(record, side, with_hammer=False),
    )


def _shot_kinds(before: State, entry: Entry, seat: str) -> Iterator[tuple[ShotKind, bool]]:
    """Yield each kind of shot, such as a take-out, that `seat` had a chance of, and whether it was made.

    Yield nothing unless `entry` is a shot by that seat which goes on the scorecard.
    """
    outcome = entry.outcome
    if not (isinstance(outcome, ShotOutcome) and outcome.seat == seat and entry.ruling and entry.counted):
        return
    side = shooting_side(before, seat, outcome.disc)
    valid, effects = entry.ruling.valid, entry.effects(before)
    targets, sunk = opposing(before, side), valid and effects.twenties(side) > 0
    taken_out = take_outs(before, outcome, effects) if valid else 0
    if not targets:
        yield "open-20", sunk
        return
    yield "take-out", taken_out > 0
    if taken_out:
        yield "staying-on", entry.state.discs[outcome.disc].place != "gutter"
    if all(is_hidden(before, target) for target in targets):
        yield "hidden-disc", valid
    if len(targets) > 1:
        yield "double", taken_out > 1
    if any(before.discs[target].r < _NEAR_THE_HOLE * before.board.disc_radius for target in targets):
        yield "20-off-a-disc", sunk


def _rounds_won(record: Record, side: int, with_hammer: bool) -> Count:
    """Return how many rounds a side played and how many it won, of those in which it had the hammer.

    If `with_hammer` is false, count those in which it had not; a game with no opponent gives (0, 0).
    """
    if len(set(record.start.seats.values())) < 2:
        return 0, 0
    before_the_fork = len(record.before(record.own_steps.start).rounds) - len(record.start.rounds)
    lines = scorecard(record)[before_the_fork:]
    return _count(
        [
            _is_highest(line.tally, side)
            for line in lines
            if line.tally and (line.hammer == side) == with_hammer
        ]
    )


def _is_highest(tally: tuple[int, ...], side: int) -> bool:
    """Return whether this side's tally is higher than every other side's."""
    return all(tally[side] > count for other, count in enumerate(tally) if other != side)


def _count(made: list[bool]) -> Count:
    """Return the number of attempts and the number of successes, given whether each attempt was `made`."""
    return len(made), sum(made)
