"""This module defines how a figure holds itself."""

from typing import Literal, NamedTuple

from crokinole.app.scene.layout import Vec

Mood = Literal["calm", "glad", "sad"]


class Pose(NamedTuple):
    """A `Pose` is the posture of a figure, as if it sat at the north of the standard table.

    Lengths are millimetres and angles are degrees. The default has both paws resting on the table.
    """

    lean: float = 0.0  # 1 when it is stretched over the table to shoot
    rise: float = 0.0  # how far it has bounced up, or slumped if negative
    slide: float = 0.0  # how far it has moved round the table, anticlockwise
    nod: float = 0.0  # of its head: downwards,
    tilt: float = 0.0  # towards its east shoulder,
    look: float = 0.0  # and to face east
    west_paw: Vec = (-62.0, 478.0, -5.0)
    east_paw: Vec = (62.0, 478.0, -5.0)
    mood: Mood = "calm"
