"""This module records what happens during a shot: for the rules always, and for playback when traced."""

import math
from operator import attrgetter
from typing import Final, Literal

from crokinole.discs import Disc
from crokinole.motion import Contact, Frame, Knock, Motion
from crokinole.physics.piece import Piece
from crokinole.physics.resting import lowest_point
from crokinole.physics.rotation import Quat, quarter_turned, quarter_turned_quat, yawed
from crokinole.physics.slide import Slide

_Target = int | Literal["post", "rail"]
_TIME: Final = attrgetter("t")

# Two touches are one lasting contact if the bodies cannot have parted by more than this (mm) in between.
_PARTED_GAP: Final = 0.3
# These are the most seconds, and the most radians of spin, between two frames.
_FRAME_TIME: Final = 1 / 120
_FRAME_TURN: Final = 0.35


def frame_times(start: float, end: float, spin: float, longest: float = _FRAME_TIME) -> list[float]:
    """Return evenly spaced times after `start` and up to `end`, for the frames of a moving disc.

    They are at most `longest` apart, and close enough together to show a `spin` of so many rad/s.
    """
    span = end - start
    count = max(1, math.ceil(span / longest), math.ceil(span * abs(spin) / _FRAME_TURN))
    return [start + span * k / count for k in range(1, count)] + [end]


class Log:
    """A `Log` collects the events of one shot, and turns them into a `Motion`.

    With `trace` it collects frames and knocks too. The simulation never reads those back, so tracing cannot
    change a result.
    """

    def __init__(self, trace: bool) -> None:
        self.trace = trace
        self.seconds = 0.0
        self.left_at: dict[int, float] = {}
        self._nearest: dict[int, float] = {}
        self._contacts: list[Contact] = []
        self._last_touch: dict[tuple[int, _Target, int | None], float] = {}
        self._tracks: dict[int, list[Frame]] = {}
        self._knocks: list[Knock] = []

    def record_rest(self, t: float) -> None:
        """Record that a disc comes to rest at time `t`, so that the shot lasts at least that long."""
        if t > self.seconds:
            self.seconds = t

    def record_exit(self, piece: Piece, t: float) -> None:
        """Record that `piece` leaves the surface at time `t`, unless it has left before."""
        self.left_at.setdefault(piece.id, t)

    def record_contact(self, t: float, a: int, b: _Target, speed: float, post: int | None = None) -> None:
        """Record that disc `a` strikes `b` at `speed` mm/s, unless the two were touching already.

        If `b` is "post", then `post` is its index on the real board.
        """
        pair = (b, a, post) if isinstance(b, int) and b < a else (a, b, post)
        last = self._last_touch.get(pair)
        self._last_touch[pair] = t
        if last is None or (t - last > 0.005 and (t - last) * speed > _PARTED_GAP) or t - last > 0.1:
            self._contacts.append(Contact(t, a, b, speed / 1000.0, post))

    def record_distance(self, piece: Piece, r: float) -> None:
        """Record `r` mm as the closest that `piece` has come to the centre, if it has been no closer.

        Do nothing once the piece has left the playing surface.
        """
        if r < self._nearest.get(piece.id, math.inf) and piece.id not in self.left_at:
            self._nearest[piece.id] = r

    def record_start(self, piece: Piece, t: float) -> None:
        """Record that `piece`, which lay still until time `t`, starts to move, and mark it as moved."""
        if not piece.moved:
            piece.moved = True
            self.record_distance(piece, piece.r)
            if self.trace:
                self.record_pose(piece, 0.0)
        if self.trace:
            self.record_pose(piece, t)

    def record_step(self, piece: Piece, x0: float, y0: float, t: float, span: float) -> None:
        """Record that a Bullet step of `span` seconds, ending at `t`, brought `piece` from (`x0`, `y0`)."""
        x, y = piece.x, piece.y
        r, dx, dy = math.hypot(x, y), x - x0, y - y0
        passed_centre = x0 * dx + y0 * dy < 0.0 < x * dx + y * dy
        self.record_distance(piece, abs(x * dy - y * dx) / math.hypot(dx, dy) if passed_centre else r)
        if r > piece.sizes.edge:
            share_past_edge = min((r - piece.sizes.edge) / max(r - math.hypot(x0, y0), 1e-9), 1.0)
            self.record_exit(piece, t - span * share_past_edge)
        if self.trace:
            self.record_pose(piece, t)

    def record_knock(
        self, t: float, piece: Piece, on: Literal["surface", "hole", "gutter"], speed: float
    ) -> None:
        """Record that `piece` knocks on the wood at `speed` mm/s, for playback to make a sound."""
        self._knocks.append(Knock(t, piece.id, on, speed / 1000))

    def record_pose(self, piece: Piece, t: float) -> None:
        """Record the present position and rotation of `piece` as its frame for time `t`."""
        self.record_frame(piece, t, piece.x, piece.y, piece.z, piece.quat)

    def record_frame(self, piece: Piece, t: float, x: float, y: float, z: float, quat: Quat) -> None:
        """Add a position and rotation at time `t` to the frames that are kept for playing back `piece`.

        Every shot is simulated as if from the south seat, so both are first turned back to the real board.

        A frame that is no later than the last one replaces it.
        """
        track = self._tracks.setdefault(piece.id, [])
        if track and t <= track[-1][0]:
            t = track.pop()[0]
        sizes = piece.sizes
        if z < sizes.bounding_radius - sizes.board.gutter_depth and math.hypot(x, y) > sizes.near_edge:
            # A fall is worked out for the disc's centre, so a tilted rim could be shown below the floor.
            z += max(round(-sizes.board.gutter_depth - lowest_point(z, quat, sizes), 9), 0.0)
        x, y = quarter_turned(float(x), float(y), -piece.quarter_turns)
        qw, qx, qy, qz = quarter_turned_quat(quat, -piece.quarter_turns)
        if track:
            # Of a rotation's two signs, keep the one that blends the short way round.
            _, _, _, _, pw, px, py, pz = track[-1]
            if pw * qw + px * qx + py * qy + pz * qz < 0:
                qw, qx, qy, qz = -qw, -qx, -qy, -qz
        track.append((t, x, y, z, qw, qx, qy, qz))

    def record_slide(self, piece: Piece, slide: Slide, until: float) -> None:
        """Record playback frames of `piece` along `slide`, up to time `until`.

        The piece must still have the height and rotation with which it began the slide.
        """
        for end, start, _, _, _, _, spin, _ in slide.legs:
            if start >= until:
                break
            for t in frame_times(start, min(end, until), spin):
                x, y, _, _ = slide.state_at(t)
                self.record_frame(piece, t, x, y, piece.z, yawed(piece.quat, slide.progress_at(t)[2]))

    def to_motion(self, rest: tuple[Disc, ...]) -> Motion:
        """Return all that has been recorded of the shot as a `Motion`, with `rest` as its final discs."""
        # A run along the gutter is worked out ahead of the clock. The sort is stable, so causes stay first.
        self._contacts.sort(key=_TIME)
        tracks: dict[int, tuple[Frame, ...]] = {}
        knocks: tuple[Knock, ...] = ()
        if self.trace:
            tracks = {disc_id: tuple(track) for disc_id, track in self._tracks.items()}
            knocks = tuple(sorted(self._knocks, key=_TIME))
        return Motion(rest, self.seconds, tuple(self._contacts), self.left_at, self._nearest, tracks, knocks)
