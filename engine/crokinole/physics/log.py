"""What happened during a shot: for the rules always, and for playback when traced."""

import math
from typing import Final, Literal

from crokinole.discs import Disc
from crokinole.motion import Contact, Frame, Knock, Motion
from crokinole.physics.piece import Piece
from crokinole.physics.resting import underside_at
from crokinole.physics.rotation import Quat, quartered, quartered_quat, yawed
from crokinole.physics.slide import Slide

Target = int | Literal["post", "rail"]

# Two touches are one lasting contact if the bodies cannot have parted by more than this (mm) in between.
_PARTED: Final = 0.3
_FRAME_TIME: Final = 1 / 120
_FRAME_TURN: Final = 0.35


def frame_times(start: float, end: float, spin: float, longest: float = _FRAME_TIME) -> list[float]:
    """Even times after `start` up to `end`, close enough to show that spin."""
    span = end - start
    count = max(1, math.ceil(span / longest), math.ceil(span * abs(spin) / _FRAME_TURN))
    return [start + span * k / count for k in range(1, count)] + [end]


class Log:
    """Tracing only adds to it: nothing that is traced is read back by the simulation."""

    def __init__(self, trace: bool) -> None:
        self.trace = trace
        self.seconds = 0.0
        self.left_at: dict[int, float] = {}
        self._nearest: dict[int, float] = {}
        self._contacts: list[Contact] = []
        self._touched: dict[tuple[int, Target], float] = {}
        self._tracks: dict[int, list[Frame]] = {}
        self._knocks: list[Knock] = []

    def contact(self, t: float, a: int, b: Target, speed: float) -> None:
        """`a` strikes `b` at `speed` mm/s, unless they were in touch already."""
        pair = (b, a) if isinstance(b, int) and b < a else (a, b)
        last = self._touched.get(pair)
        self._touched[pair] = t
        if last is None or (t - last > 0.005 and (t - last) * speed > _PARTED) or t - last > 0.1:
            self._contacts.append(Contact(t, a, b, speed / 1000))

    def reached(self, piece: Piece, r: float) -> None:
        if r < self._nearest.get(piece.id, math.inf) and piece.id not in self.left_at:
            self._nearest[piece.id] = r

    def stirred(self, piece: Piece, t: float) -> None:
        """A disc that lay still until `t` starts to move."""
        if not piece.moved:
            piece.moved = True
            self.reached(piece, piece.r)
            if self.trace:
                self.pose(piece, 0.0)
        if self.trace:
            self.pose(piece, t)

    def stepped(self, piece: Piece, x0: float, y0: float, t: float, span: float) -> None:
        """Bullet's step of `span`, which ended at `t`, brought a disc straight from (`x0`, `y0`)."""
        x, y = piece.x, piece.y
        r, dx, dy = math.hypot(x, y), x - x0, y - y0
        passed = x0 * dx + y0 * dy < 0 < x * dx + y * dy
        self.reached(piece, abs(x * dy - y * dx) / math.hypot(dx, dy) if passed else r)
        if r > piece.sizes.edge and piece.id not in self.left_at:
            self.left_at[piece.id] = t - span * min(
                (r - piece.sizes.edge) / max(r - math.hypot(x0, y0), 1e-9), 1.0
            )
        if self.trace:
            self.pose(piece, t)

    def knock(self, t: float, piece: Piece, on: Literal["surface", "hole", "gutter"], speed: float) -> None:
        self._knocks.append(Knock(t, piece.id, on, speed / 1000))

    def pose(self, piece: Piece, t: float) -> None:
        self.frame(piece, t, piece.x, piece.y, piece.z, piece.quat)

    def frame(self, piece: Piece, t: float, x: float, y: float, z: float, quat: Quat) -> None:
        track = self._tracks.setdefault(piece.id, [])
        if track and t <= track[-1][0]:
            t = track.pop()[0]
        sizes = piece.sizes
        if z < sizes.reach - sizes.board.gutter_depth and math.hypot(x, y) > sizes.near_edge:
            # A fall is worked out for the disc's centre, so a tilted rim could be shown below the floor.
            z += max(round(-sizes.board.gutter_depth - underside_at(z, quat, sizes), 9), 0.0)
        x, y = quartered(float(x), float(y), -piece.turns)
        qw, qx, qy, qz = quartered_quat(quat, -piece.turns)
        if track:
            # Of a rotation's two signs, keep the one that blends the short way round.
            _, _, _, _, pw, px, py, pz = track[-1]
            if pw * qw + px * qx + py * qy + pz * qz < 0:
                qw, qx, qy, qz = -qw, -qx, -qy, -qz
        track.append((t, x, y, z, qw, qx, qy, qz))

    def slid(self, piece: Piece, slide: Slide, until: float) -> None:
        """The frames of a slide, which began from the piece's present rotation."""
        for end, start, _, _, _, _, spin, _ in slide.legs:
            if start >= until:
                break
            for t in frame_times(start, min(end, until), spin):
                x, y, _, _ = slide.at(t)
                self.frame(piece, t, x, y, piece.z, yawed(piece.quat, slide.turned(t)[0]))

    def motion(self, rest: tuple[Disc, ...]) -> Motion:
        # A run along the gutter is worked out ahead of the clock. The sort is stable, so causes stay first.
        self._contacts.sort(key=lambda contact: contact.t)
        return Motion(
            rest,
            self.seconds,
            tuple(self._contacts),
            self.left_at,
            self._nearest,
            {disc: tuple(track) for disc, track in self._tracks.items()},
            tuple(sorted(self._knocks, key=lambda knock: knock.t)),
        )
