"""This module has a moving hand show how to shoot, with the device in use, until the player has done it."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from crokinole.app.aiming.aids import is_aimed_at_a_disc
from crokinole.app.aiming.gauge import NEEDLE_HEIGHT, Needle, draw_gauge, gauge_area
from crokinole.app.aiming.pull import FULL_PULL
from crokinole.app.aiming.stance import Stance
from crokinole.app.table.camera import ease
from crokinole.app.table.markers import point_ahead
from crokinole.app.table.regions import GAP, MARGIN
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.pointing_hand import draw_hand
from crokinole.board import Point
from crokinole.messages import join_text, msg
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS, needle_position
from crokinole.shots import shot_heading

_FRAME_RATE: Final = 40  # enough for a hand, which may be left to move for a long time
_HAND_HEIGHT: Final = 46  # points that the hand reaches below its fingertip
_FAR_QUADRANT: Final = 0.77  # the chord of 45°, as a share of the radius
_NEAR: Final = 160  # points from the disc within which words are seen to be about it
_MEANT_AIM: Final = 4.0  # degrees; a pull that turns the aim by less may only have wandered
_GREEN_AT: Final = DRAW_SECONDS + 1.5 * SWING_SECONDS  # the needle is in the middle for the second time


class _Beat(NamedTuple):
    """A `_Beat` is one movement of the hand, which ends at `to`. Its `words` are shown meanwhile."""

    seconds: float
    to: Point
    words: str
    pressed: bool = False
    stroke: bool = False  # whether the power builds up, and any needle swings
    flight: bool = False  # whether the disc is seen to go


class Demonstration:
    """A `Demonstration` shows one person, in one turn, the gestures that they have not made yet.

    The gestures are "pull", "flick", "keys" and "pad", "aim" for a click on a target, and "needle".
    """

    def __init__(self, stage: Stage, person: str, targets: Sequence[int]) -> None:
        """Begin a turn of `person`, who is given by id or seat, and must hit one of any `targets`."""
        self._stage, self._person = stage, person
        self._targets = [disc for disc in stage.state.discs_at("board") if disc.id in targets]
        self._asked_for, self._seconds = False, 0.0
        self._way, self._green = "pull", 0.0
        self.is_muted = False  # whether it is shown only when it is asked for

    def ask_for(self) -> None:
        """Show the whole gesture from its start, even to somebody who has made it before."""
        self._asked_for, self._seconds = True, 0.0

    def follow(self, device: str, green: float) -> None:
        """Show the shot for that device from now on, with a needle if its `green` band has any width."""
        way = (
            self._stage.context.settings.mouse if device == "mouse" else "keys" if device == "keys" else "pad"
        )
        if way != self._way:
            self._seconds = 0.0
        self._way, self._green = way, 0.0 if way == "flick" else green

    @property
    def wanted(self) -> bool:
        """Return whether there is anything to show."""
        known = self._stage.context.gestures.of(self._person)
        is_new = not known.issuperset(self._gestures(aimed=bool(self._targets)))
        return self._asked_for or (is_new and not self.is_muted)

    @property
    def shows_needle(self) -> bool:
        """Return whether what is shown has a needle."""
        return self.wanted and bool(self._green)

    def _gestures(self, aimed: bool) -> list[str]:
        """Return the gestures of a shot that is made in the present way, and perhaps `aimed` first."""
        gestures = [self._way, "needle"] if self._green else [self._way]
        return [*gestures, "aim"] if aimed and self._way == "pull" else gestures

    def note_shot(self, stance: Stance, was_advised: bool) -> None:
        """Remember the gestures with which the player has just shot.

        They have aimed if they clicked a target or turned to one, but not if a hint lined the shot up.
        """
        turned = (stance.aimed or abs(stance.aim) > _MEANT_AIM) and self._meets_a_disc(stance)
        aimed = (self._has_clicked_a_target(stance) or turned) and not was_advised
        self._stage.context.gestures.add(self._person, self._gestures(aimed))

    def _meets_a_disc(self, stance: Stance) -> bool:
        """Return whether there is something to hit, and a disc is the first thing in the line of aim."""
        return bool(self._targets) and is_aimed_at_a_disc(stance, self._stage.state)

    def _has_clicked_a_target(self, stance: Stance) -> bool:
        """Return whether the player's aim comes from a click on a target, or just beside one."""
        spot, board = stance.target, self._stage.board
        return spot is not None and any(
            math.dist(spot, (disc.x, disc.y)) < disc.radius_on(board) + stance.radius
            for disc in self._targets
        )

    def _has_yet_to_aim(self, stance: Stance) -> bool:
        """Return whether there is something to hit, and the player has not aimed or has clicked astray."""
        astray = stance.target and not (self._has_clicked_a_target(stance) or self._meets_a_disc(stance))
        return bool(self._targets and (astray or not stance.aimed))

    def tick(self) -> None:
        """Move the hand on by one frame. With reduced motion it stands still."""
        if self.wanted and not self._stage.context.settings.reduced_motion:
            before, self._seconds = self._seconds, self._seconds + self._stage.frame_seconds
            if int(before * _FRAME_RATE) != int(self._seconds * _FRAME_RATE):
                self._stage.context.display.redraw(urgent=False)

    def draw(self, canvas: Canvas, stance: Stance, disc: Rect, floor: float) -> None:
        """Draw the hand at the `disc` with a few words, and any needle above the y value `floor`."""
        beside = self._clear_of_far_line(canvas, stance, disc)
        key = _key_area(canvas, beside)
        goal = self._on_canvas(canvas, self._goal(stance))
        still = self._stage.context.settings.reduced_motion
        # The hand stays above the banner, so as not to hide its words.
        room = max(floor - _HAND_HEIGHT - disc.middle[1], disc.height)
        beats = self._mouse_beats(stance, disc.middle, goal, room) if self._by_mouse else self._key_beats(key)
        index, progress = self._moment(beats)
        beat, start = beats[index], beats[index - 1].to
        tip = _between(start, beat.to, ease(min(progress * beat.seconds / min(beat.seconds, 0.6), 1)))
        if self._green and (beat.stroke or beat.flight):
            held = progress * beat.seconds if beat.stroke else _GREEN_AT
            needle = Needle(needle_position(held), self._green)
            draw_gauge(canvas, _needle_area(canvas, disc, floor, self._by_mouse), None, None, needle)
        if beat.flight and progress < 0.8:
            x, y = _between(disc.middle, goal, 1 - (1 - progress / 0.8) ** 2)
            size = 0.6 * disc.width
            canvas.box(Rect(x - size / 2, y - 0.4 * size, size, 0.8 * size), "#ffffff90", size, "#ffffff", 2)
        if self._by_mouse and beat.stroke:
            _draw_trail(canvas, start, tip)
        elif not self._by_mouse:
            self._draw_key(canvas, key, beat.pressed)
        draw_hand(canvas, tip, beat.pressed and self._by_mouse)
        lines = list(dict.fromkeys(beat.words for beat in beats)) if still else [beat.words]
        others = [self._on_canvas(canvas, (disc.x, disc.y)) for disc in self._stage.state.discs_at("board")]
        _draw_words(canvas, lines, (beside, disc), others)

    def _clear_of_far_line(self, canvas: Canvas, stance: Stance, disc: Rect) -> Rect:
        """Return the area beside which the words and the key stand: the disc's, or one above a far line."""
        far_edge = point_ahead((0, 0), self._stage.camera.bearing, -self._stage.board.surface_radius)
        if math.dist(stance.start, far_edge) > _FAR_QUADRANT * self._stage.board.surface_radius:
            return disc
        middle = max(self._on_canvas(canvas, far_edge)[1] - _HAND_HEIGHT - 16, 40)
        return disc._replace(y=middle - disc.height / 2)

    @property
    def _by_mouse(self) -> bool:
        """Return whether the gesture on show is made with the mouse."""
        return self._way in ("pull", "flick")

    def _moment(self, beats: list[_Beat]) -> tuple[int, float]:
        """Return the index of the beat on show, and how far it has got, from 0 to 1."""
        if self._stage.context.settings.reduced_motion:
            return next(index for index, beat in enumerate(beats) if beat.stroke), 1.0
        time = self._seconds % sum(beat.seconds for beat in beats)
        for index, beat in enumerate(beats):
            if time < beat.seconds:
                return index, time / beat.seconds
            time -= beat.seconds
        return 0, 0.0

    def _goal(self, stance: Stance) -> Point:
        """Return the point on the board that the shot on show goes to: the player's aim, or a target."""
        if not self._has_yet_to_aim(stance):
            return stance.target or point_ahead(stance.start, shot_heading(stance.start, stance.aim), 290)
        return min(((disc.x, disc.y) for disc in self._targets), key=partial(math.dist, stance.start))

    def _on_canvas(self, canvas: Canvas, point: Point) -> Point:
        """Return where a disc at that point of the board is on the canvas."""
        return canvas.to_points(self._stage.context.table.to_screen((*point, self._stage.disc_centre_height)))

    def _let_go(self) -> str:
        """Return the words for the end of a stroke."""
        return msg("Let go in the green") if self._green else msg("Let go")

    def _mouse_beats(self, stance: Stance, disc: Point, goal: Point, room: float) -> list[_Beat]:
        """Return the beats of a pull or a flick of the disc towards `goal`. Both are on the canvas.

        The hand goes at most `room` points down from the disc.
        """

        def behind(points: float) -> Point:
            points = min(points, room) if goal[1] < disc[1] else points
            return _between(disc, goal, -points / max(math.dist(disc, goal), 1))

        if self._way == "flick":
            press, swipe = msg("Press behind the disc"), msg("Swipe through it, and let go")
            return [
                _Beat(0.8, behind(56), press),
                _Beat(0.6, behind(56), press, pressed=True),
                _Beat(0.3, behind(-60), swipe, pressed=True, stroke=True),
                _Beat(1.4, behind(-60), swipe, flight=True),
            ]
        beats, press, pulled = [], msg("Press on your disc"), behind(stance.mark * FULL_PULL)
        if self._has_yet_to_aim(stance):
            click = msg("Click a disc to aim at it")
            beats = [_Beat(0.9, goal, click), _Beat(0.25, goal, click, pressed=True), _Beat(0.5, goal, click)]
        return [
            *beats,
            _Beat(0.8, disc, press),
            _Beat(0.5, disc, press, pressed=True),
            _Beat(_GREEN_AT if self._green else 1.1, pulled, msg("Pull back"), pressed=True, stroke=True),
            _Beat(1.4, pulled, self._let_go(), flight=True),
        ]

    def _key_beats(self, key: Rect) -> list[_Beat]:
        """Return the beats of a shot by the keyboard or a gamepad, whose button is drawn in `key`."""
        keys, on_the_key = self._stage.context.display.keys, (key.right - 14, key.middle[1] + 4)
        line_up, hold = msg("The sticks slide and aim"), msg("Hold {key}", key="A")
        if self._way == "keys":
            slide, aim = (
                join_text(" ", [keys.name_for(f"arrow_{way}") for way in pair])
                for pair in (("left", "right"), ("up", "down"))
            )
            line_up = msg("{slide} to slide, {aim} to aim", slide=slide, aim=aim)
            hold = msg("Hold {key}", key=keys.name_for("space"))
        return [
            _Beat(1.8, (on_the_key[0] + 24, on_the_key[1] + 12), line_up),
            _Beat(0.4, on_the_key, hold),
            _Beat(_GREEN_AT if self._green else 1.1, on_the_key, hold, pressed=True, stroke=True),
            _Beat(1.4, on_the_key, self._let_go(), flight=True),
        ]

    def _draw_key(self, canvas: Canvas, key: Rect, pressed: bool) -> None:
        """Draw the key or the gamepad's button that shoots, standing up or `pressed` down."""
        label, radius, colour = canvas.keys.name_for("space"), 7.0, style.TEXT
        if self._way == "pad":
            key = key._replace(x=key.right - key.height, width=key.height)
            label, radius, colour = "A", key.height / 2, style.GOOD
        canvas.box(key._replace(y=key.y + 5), "#3a2410", radius)
        top = key._replace(y=key.y + (4 if pressed else 0))
        canvas.box(top, style.GOLD if pressed else colour, radius, "#3a2410")
        canvas.text(label, top.middle[0] - 2, top.middle[1], 16, style.DARK, align="centre", bold=True)


def _between(start: Point, end: Point, share: float) -> Point:
    """Return the point that lies `share` of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _needle_area(canvas: Canvas, disc: Rect, floor: float, has_hand: bool) -> Rect:
    """Return where the needle is drawn: under the disc, and to the left of any buttons that are there.

    If the pulling hand is there too, the green band stands to the left of that.
    """
    area = gauge_area(canvas, disc, floor, NEEDLE_HEIGHT)
    if has_hand:
        area = area._replace(x=area.x - area.width / 4)
    lefts = [panel.x - GAP - area.width for panel in canvas.panels if panel.overlaps(area)]
    return area._replace(x=max(min([area.x, *lefts]), MARGIN))


def _key_area(canvas: Canvas, disc: Rect) -> Rect:
    """Return where the key that shoots is drawn: to the right of the disc."""
    return Rect(min(disc.right + 16, canvas.width - 180), disc.middle[1] - 24, 96, 36)


def _draw_trail(canvas: Canvas, start: Point, end: Point) -> None:
    """Draw dots along the way that the finger has come."""
    count = int(math.dist(start, end) // 10)
    for number in range(2, count):
        x, y = _between(start, end, number / count)
        canvas.box(Rect(x - 3, y - 3, 6, 6), "#fff2c8", 3, style.DARK)


def _draw_words(canvas: Canvas, lines: list[str], beside: tuple[Rect, Rect], others: Sequence[Point]) -> None:
    """Draw lines of words on a gold plate, where it hides least of the panels and then of the `others`.

    The plate is level with one of the areas `beside`. The first is preferred, and the second is the disc's.
    If cards are in the way of both, it stands over the disc or under a card, whichever is nearer.
    """
    disc = beside[-1]
    width, height = max(canvas.measure(line, 17, True) for line in lines) + 22, 22 * len(lines) + 10
    tops = [max(min(area.bottom, canvas.height) - height - 4, 0) for area in beside]
    tops += [panel.bottom + GAP for panel in canvas.panels if panel.bottom < canvas.height / 2]
    tops.append(max(disc.y - height - GAP, 0))
    # The hand and the key are just to the right of the disc.
    lefts = [disc.x - width - 8, MARGIN, disc.right + 130, canvas.width - width - MARGIN]
    lefts += [panel.right + GAP for panel in canvas.panels if panel.x == MARGIN]
    fitting = [x for x in lefts if MARGIN <= x <= canvas.width - width - MARGIN] or [0]
    discs = [Rect(x - disc.width / 2, y - disc.width / 2, disc.width, disc.width) for x, y in others]

    def faults(plate: Rect) -> list[float]:
        distance = min(math.dist(plate.middle, area.middle) for area in beside) - width / 2
        hides = [sum(map(plate.overlaps, hidden)) for hidden in ([disc], canvas.panels, discs)]
        return [*hides, max(distance, _NEAR)]

    plate = min((Rect(x, y, width, height) for y in tops for x in fitting), key=faults)
    canvas.box(plate, style.GOLD, 12, style.DARK, 1.5)
    canvas.text_lines(lines, *plate.middle, 17, style.DARK, align="centre", bold=True)
