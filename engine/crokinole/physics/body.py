"""This module holds what is kept about a disc while it is in a Bullet world."""

import math

from panda3d.bullet import BulletRigidBodyNode

from crokinole.physics.piece import Piece
from crokinole.physics.resting import RestDetector
from crokinole.physics.world import Ground


class Body:
    """A `Body` is a piece's Bullet body. That of a disc at rest is weightless until something pushes it."""

    __slots__ = ("ground", "last_needed", "late_damping_at", "node", "piece", "rest_detector", "version")

    def __init__(self, piece: Piece, node: BulletRigidBodyNode, ground: Ground) -> None:
        self.piece, self.node, self.ground = piece, node, ground
        self.version = piece.version
        self.rest_detector = RestDetector()
        self.late_damping_at = math.inf
        self.last_needed = 0.0  # when a loose disc was last near this one
