"""This module works out how much of the lamp's, the windows' and the room's light reaches each vertex."""

import numpy as np

from crokinole.app.scene import sizes
from crokinole_models.bake.carpentry import Floats, RoomBuilder

_TABLE_HEIGHT = sizes.TABLE_Z - sizes.FLOOR_Z


def light_shares(builder: RoomBuilder, points: Floats, normals: Floats) -> Floats:
    """Return how much light reaches each point from the lamp, the windows and the room, as three columns."""
    points = points + normals * 3
    openness = _ambient_occlusion(builder, points, normals)
    shares = np.zeros_like(points)
    shares[:, 2] = openness * (0.2 + 0.04 * normals[:, 2])
    shares[:, 1] = openness * 0.05

    for angle in np.linspace(0, 2 * np.pi, 6, endpoint=False):
        x, y = sizes.LAMP_X + 130 * np.cos(angle), sizes.LAMP_Y + 130 * np.sin(angle)
        arriving, direction = _light_from(
            builder, points, normals, np.array([x, y, sizes.LAMP_Z - sizes.FLOOR_Z - 60])
        )
        # The lampshade sends most of the light downwards.
        shares[:, 0] += arriving * (0.6 + 3.4 * np.clip(direction[:, 2] * 2, 0, 1)) / 6

    for side in (1, -1):
        for x in np.linspace(sizes.WINDOW_LEFT + 170, sizes.WINDOW_RIGHT - 170, 3):
            for z in np.linspace(sizes.WINDOW_SILL + 250, sizes.WINDOW_TOP - 250, 4) - sizes.FLOOR_Z:
                arriving, direction = _light_from(
                    builder, points, normals, np.array([side * x, side * (sizes.WALL - 50), z])
                )
                shares[:, 1] += 0.36 * arriving * np.clip(side * direction[:, 1] + 0.15, 0, 1)

    for place, power in builder.lights:
        arriving, _ = _light_from(builder, points, normals, place)
        shares += arriving[:, None] * power * 1.6
    return shares


def _light_from(
    builder: RoomBuilder, points: Floats, normals: Floats, source: Floats
) -> tuple[Floats, Floats]:
    """Return how much light reaches each point from a point source, and each point's direction to the source.

    A point gets none if the table or a shadow box is in the way.
    """
    reach = source - points
    distance = np.linalg.norm(reach, axis=1)
    direction = reach / distance[:, None]
    arriving = np.clip((direction * normals).sum(axis=1) * 0.9 + 0.1, 0, 1) / (0.45 + (distance / 500) ** 2)
    lit = np.flatnonzero(arriving)
    start, ray = points[lit], reach[lit]
    crossing = (_TABLE_HEIGHT - start[:, 2]) / (ray[:, 2] + 1e-6)
    over_table = np.linalg.norm(start[:, :2] + ray[:, :2] * crossing[:, None], axis=1) < sizes.TABLE_RADIUS
    blocked = over_table & (crossing > 0) & (crossing < 1)
    for transform, half in builder.shadow_boxes:
        origin, step = transform[:3, :3].T @ (start - transform[:3, 3]).T, transform[:3, :3].T @ ray.T + 1e-6
        a, b = (-half[:, None] - origin) / step, (half[:, None] - origin) / step
        enter, leave = np.minimum(a, b).max(axis=0), np.maximum(a, b).min(axis=0)
        blocked |= (enter < leave) & (enter > 0) & (enter < 1)
    arriving[lit[blocked]] = 0
    return arriving, direction


def _ambient_occlusion(builder: RoomBuilder, points: Floats, normals: Floats) -> Floats:
    """Return the ambient occlusion of each point: 1 in the open, and less in corners and under things."""
    openness = np.ones(len(points))
    for reach in (25, 70, 180, 400):
        probes = points + normals * reach
        walls = np.minimum(sizes.WALL + 20 - np.abs(probes[:, :2]).max(axis=1), probes[:, 2] + 0.3 * reach)
        beside = np.clip(np.linalg.norm(probes[:, :2], axis=1) - sizes.TABLE_RADIUS, 0, None)
        gap = np.minimum(walls, np.hypot(beside, probes[:, 2] - _TABLE_HEIGHT + 200))
        for transform, half in builder.shadow_boxes:
            outside = np.clip(np.abs((probes - transform[:3, 3]) @ transform[:3, :3]) - half, 0, None)
            gap = np.minimum(gap, np.linalg.norm(outside, axis=1))
        openness *= 0.7 + 0.3 * np.clip(gap / reach, 0, 1)
    return openness
