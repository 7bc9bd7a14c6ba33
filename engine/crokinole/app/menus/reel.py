"""This module turns a rule card's steps into a short loop, and draws any moment of it on a diagram."""

import math
from bisect import bisect_right
from itertools import pairwise
from typing import Final, NamedTuple

from crokinole.app.menus.diagram import INK, Diagram, gutter_spot, spot_of
from crokinole.app.table.changes import changing_disc
from crokinole.app.table.markers import radius_at
from crokinole.app.table.movement import post_foot, post_journeys
from crokinole.app.ui import style
from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.exercises.rule_cards import RuleCard
from crokinole.look import Die, Marker, Stroke
from crokinole.messages import msg
from crokinole.play.record import Entry
from crokinole.rules.referee import Referee
from crokinole.shots import seat_bearing, start_point
from crokinole.state import State
from crokinole.steps import Roll, Rolled, ShotOutcome

_SLOWED: Final = 1.8  # how many times as long a shot takes, so that the eye can follow it
_BEAT: Final = 0.8  # seconds, for a pause or a disc's lift
_LAST_LOOK: Final = 2.6  # seconds
_DOT_GAP: Final = 7.5  # points
_FOUL_COLOUR: Final = "#d42a14"


class _Key(NamedTuple):
    """A `_Key` is where a disc is at one moment. It is `carried` there if it does not slide."""

    time: float
    at: Point
    carried: bool = False


class Tag(NamedTuple):
    """A `Tag` is a few words that are shown from a moment on, at a point on the board."""

    since: float
    text: str
    colour: str
    at: Point = (0.0, 0.0)
    radius: float | None = None  # of the disc there, if it has its own


class _Scene(NamedTuple):
    """A `_Scene` is a state with its markers. Pieces change to it from the time `since` to `until`."""

    since: float
    until: float
    state: State
    markers: list[Marker]


class Reel:
    """A `Reel` has each disc's path through a rule card's steps, and what is said about them."""

    def __init__(self, card: RuleCard, referee: Referee) -> None:
        self.card, self._referee, self._board = card, referee, card.start.board
        self._paths = {
            disc.id: [_Key(0, spot)] for disc in card.start.discs if (spot := spot_of(disc, self._board))
        }
        self._tags: list[Tag] = []
        self._fouled: list[tuple[float, Point, Disc]] = []
        self.verdict: Tag | None = None
        self.dice: list[tuple[Die, int]] = []
        self.sums: list[tuple[int, int, int]] = []  # of a round that is counted: side, count and points
        self._now, state = _BEAT, card.start
        self._scenes = [_Scene(-1, 0, state, referee.markers(state))]
        if card.shows_values:
            self._tag_values(state)
        if flick := card.lined_up:
            start = start_point(flick.pick.seat, flick.shot.along, flick.shot.depth, self._board)
            self._paths[flick.pick.disc] = [_Key(0, start)]
        for entry in card.entries:
            self._add_step(state, entry)
            state = entry.state
        looks = {(scene.state.discs, scene.state.posts, *scene.markers) for scene in self._scenes}
        moves = len(looks) > 1 or any(len(path) > 1 for path in self._paths.values())
        self.seconds = self._now + _LAST_LOOK if moves else 0.0
        self.still_from = self._now  # nothing moves after this

    def _add_step(self, before: State, entry: Entry) -> None:
        """Add one step of the game to the end of the reel."""
        outcome, after = entry.outcome, entry.state
        if after.round > before.round:
            self._tag_values(before)
            counted = after.rounds[len(before.rounds)]
            sides = sorted({disc.side for disc in before.discs if not disc.neutral})
            self.sums = [(side, counted.tally[side], counted.points[side]) for side in sides]
            return
        if isinstance(entry.asked, Roll) and isinstance(outcome, Rolled):
            self.dice = list(zip(entry.asked.dice, outcome.faces, strict=True))
        if isinstance(outcome, ShotOutcome):
            self._add_shot(before, entry, outcome)
        seconds = _BEAT if entry.ruling else 2 * _BEAT
        for earlier, disc in zip(before.discs, after.discs, strict=True):
            is_shot = isinstance(outcome, ShotOutcome) and outcome.disc == disc.id
            if disc.place == "hand" and disc.id in self._paths and (is_shot or earlier.place != "hand"):
                self._return_to_hand(disc, before.turn if is_shot else after.turn, seconds)
            else:
                self._move_after_step(earlier, disc, after, seconds)
        self._scenes.append(_Scene(self._now, self._now + seconds, after, self._referee.markers(after)))
        self._now += seconds

    def _add_shot(self, before: State, entry: Entry, outcome: ShotOutcome) -> None:
        """Add a shot's slide and its ruling, after the lift of its disc if that lay on the board."""
        start = start_point(outcome.seat, outcome.shot.along, outcome.shot.depth, self._board)
        if before.discs[outcome.disc].place == "board":
            self._carry(outcome.disc, start, _BEAT)
            self._now += 1.5 * _BEAT
        else:
            self._paths[outcome.disc] = [_Key(0, start)]
        for disc, track in outcome.motion.tracks.items():
            self._paths[disc] += [_Key(self._now + _SLOWED * frame[0], frame[1:3]) for frame in track]
        self._now = max(self._now, *(path[-1].time for path in self._paths.values()))
        assert entry.ruling
        if entry.ruling.valid:
            self.verdict = Tag(self._now, msg("Valid shot"), style.GOOD)
        else:
            self.verdict = Tag(self._now, msg("Foul"), style.BAD)
            lost = [before.discs[disc] for disc in entry.ruling.removed if disc in self._paths]
            self._fouled += [(self._now, self._end_of(disc), disc) for disc in lost]
        self._now += _BEAT

    def _move_after_step(self, earlier: Disc, disc: Disc, after: State, seconds: float) -> None:
        """Carry a disc to where a step of the game has left it, if that is not where it is drawn."""
        if disc.id not in self._paths:
            if spot := spot_of(disc, self._board):
                self._paths[disc.id] = [_Key(0, spot)]
            return
        here = self._paths[disc.id][-1].at
        if disc.place == "bowl":
            is_sunk = math.hypot(*here) < self._board.hole_radius
            self._carry(disc.id, (0, 0), seconds)
            since = self._now - _BEAT if is_sunk else self._now + seconds
            self._tags.append(Tag(since, str(self._referee.value(after, disc)), style.GOLD))
        elif disc.place == "board":
            if earlier.place == "gutter" and not earlier.r:  # it waits beside where it comes in
                self._paths[disc.id] = [_Key(0, self._gutter_beside((disc.x, disc.y)))]
            self._carry(disc.id, (disc.x, disc.y), seconds)
        elif disc.place == "gutter" and math.hypot(*here) < self._board.surface_radius:
            self._carry(disc.id, self._gutter_beside(here), seconds)

    def _return_to_hand(self, disc: Disc, seat: str, seconds: float) -> None:
        """Carry a disc to beside the line of that seat, and say that it is back in hand."""
        home = gutter_spot(self._board, seat_bearing(seat) - 24)
        self._carry(disc.id, (0.82 * home[0], 0.82 * home[1]), seconds)
        since = self._now + seconds
        self._tags.append(Tag(since, msg("Back in hand"), style.GOLD, self._end_of(disc), disc.radius))

    def _gutter_beside(self, at: Point) -> Point:
        """Return the place in the gutter that is nearest to a point."""
        return gutter_spot(self._board, math.degrees(math.atan2(at[1], at[0])))

    def _end_of(self, disc: Disc) -> Point:
        """Return where a disc's path has come to so far."""
        return self._paths[disc.id][-1].at

    def _carry(self, disc: int, to: Point, seconds: float) -> None:
        """Make a disc go to a point through the air, beginning now, unless it is there already."""
        path = self._paths[disc]
        if math.dist(path[-1].at, to) > 1:
            path += [_Key(self._now, path[-1].at), _Key(self._now + seconds, to, carried=True)]

    def _tag_values(self, state: State) -> None:
        """Label each disc that counts with its value. Those in bowls are shown in the hole."""
        for disc in state.discs:
            if disc.place == "bowl":
                self._paths.setdefault(disc.id, [_Key(0, (0, 0))])
            if disc.place in ("board", "bowl") and not disc.neutral:
                value = str(self._referee.value(state, disc))
                self._tags.append(Tag(0, value, style.TEXT, self._end_of(disc), disc.radius))

    def draw(self, diagram: Diagram, time: float, small: bool = False) -> None:
        """Draw the pieces and markers as they are `time` seconds in, with paths. `small` has no words."""
        number = max(bisect_right(self._scenes, time, key=lambda scene: scene.since) - 1, 0)
        earlier, scene = self._scenes[max(number - 1, 0)], self._scenes[number]
        progress = min((time - scene.since) / (scene.until - scene.since), 1)
        marked = scene if progress == 1 else earlier
        markers = [(marker, marker.radius or radius_at(marker.at, marked.state)) for marker in marked.markers]
        for marker, radius in markers:
            diagram.draw_marker(marker, radius)
        for start, end in post_journeys(earlier.state.posts, scene.state.posts, self._board):
            x, y, z = post_foot(start, end, progress)
            if end[2] < 0 or start[:2] != end[:2]:  # a faint ring shows where it stood
                diagram.circle(start[:2], diagram.disc_radius / 2, rim=f"{INK}80")
            if z > -self._board.post_height:
                diagram.draw_post((x, y), 1 + min(z, 0) / self._board.post_height, is_extra=True)
        discs = [
            (
                changing_disc(earlier.state.discs[disc], scene.state.discs[disc], progress, self._board),
                _until(path, time),
            )
            for disc, path in self._paths.items()
        ]
        for disc, path in discs:
            if math.dist(path[0].at, path[-1].at) > self._board.disc_radius:
                _draw_path(diagram, path, self.card.start.discs[disc.id], small)
        for since, at, disc in self._fouled:
            if time >= since and not small:
                diagram.circle(at, diagram.radius_of(disc) + 4, "#fff4e8", _FOUL_COLOUR, 2)
                x, y, arm = *at, 0.6 * disc.radius_on(self._board)
                arms = [((x - arm, y - way), (x + arm, y + way)) for way in (-arm, arm)]
                diagram.strokes([Stroke(ends, 0.5 * arm, _FOUL_COLOUR) for ends in arms])
        for disc, path in discs:
            is_in_the_air = path[-1].carried and path[-1] not in self._paths[disc.id]
            diagram.draw_disc(disc, path[-1].at, float(is_in_the_air))
        tags = [tag for tag in self._tags if time >= tag.since]
        labelled = [(marker, radius) for marker, radius in markers if marker.text]
        tags += [Tag(0, marker.text, marker.colour, marker.at, radius) for marker, radius in labelled]
        for tag in () if small else dict.fromkeys(tags):
            diagram.draw_tag(tag.at, tag.text, tag.colour, tag.radius)


def _until(path: list[_Key], time: float) -> list[_Key]:
    """Return the part of a path that has been travelled by that time."""
    done = max(bisect_right(path, time, key=lambda key: key.time), 1)
    if done == len(path):
        return path
    last, coming = path[done - 1], path[done]
    share = (time - last.time) / (coming.time - last.time)
    if coming.carried:
        share = share * share * (3 - 2 * share)
    return [*path[:done], _Key(time, _between(last.at, coming.at, share), coming.carried)]


def _between(start: Point, end: Point, share: float) -> Point:
    """Return the point that is `share` of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _draw_path(diagram: Diagram, path: list[_Key], disc: Disc, small: bool) -> None:
    """Draw a disc's path as a line of dots, from a ring where it began. A carried disc's are faint."""
    colour, radius = diagram.colour_of(disc), diagram.radius_of(disc)
    gap = (4.5 if small else _DOT_GAP) / diagram.scale
    if not small:
        diagram.circle(path[0].at, radius, f"{colour}30", f"{colour}b0", 1.5)
    to_next = radius / diagram.scale + (0 if small else gap / 2)
    for one, other in pairwise(path):
        length = math.dist(one.at, other.at)
        while to_next < length:
            at = _between(one.at, other.at, to_next / length)
            if math.hypot(*at) < diagram.board.surface_radius:
                diagram.circle(at, 1.1 if small else 1.9, f"{colour}{'90' if other.carried else 'ff'}")
            to_next += gap
        to_next -= length
