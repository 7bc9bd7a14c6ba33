"""Works out how much of the lamp, the windows and the room's glow reaches each vertex."""

import numpy as np

from crokinole.app.scene import sizes
from crokinole_models.bake.carpentry import Floats, Shop

_TABLE_HEIGHT = sizes.TABLE_Z - sizes.FLOOR_Z


def light(shop: Shop, points: Floats, normals: Floats) -> Floats:
    """Each point's share of the three lights."""
    points = points + normals * 3
    openness = _openness(shop, points, normals)
    shares = np.zeros_like(points)
    shares[:, 2] = openness * (0.2 + 0.04 * normals[:, 2])
    shares[:, 1] = openness * 0.05

    for angle in np.linspace(0, 2 * np.pi, 6, endpoint=False):
        x, y = sizes.LAMP_X + 130 * np.cos(angle), sizes.LAMP_Y + 130 * np.sin(angle)
        arriving, way = _from(shop, points, normals, np.array([x, y, sizes.LAMP_Z - sizes.FLOOR_Z - 60]))
        shares[:, 0] += arriving * (0.6 + 3.4 * np.clip(way[:, 2] * 2, 0, 1)) / 6  # the shade throws it down

    for side in (1, -1):
        for x in np.linspace(sizes.WINDOW_LEFT + 170, sizes.WINDOW_RIGHT - 170, 3):
            for z in np.linspace(sizes.WINDOW_SILL + 250, sizes.WINDOW_TOP - 250, 4) - sizes.FLOOR_Z:
                arriving, way = _from(
                    shop, points, normals, np.array([side * x, side * (sizes.WALL - 50), z])
                )
                shares[:, 1] += 0.36 * arriving * np.clip(side * way[:, 1] + 0.15, 0, 1)

    for place, power in shop.bulbs:
        arriving, _ = _from(shop, points, normals, place)
        shares += arriving[:, None] * power * 1.6
    return shares


def _from(shop: Shop, points: Floats, normals: Floats, source: Floats) -> tuple[Floats, Floats]:
    """The light that arrives from a source, and the direction to it."""
    reach = source - points
    distance = np.linalg.norm(reach, axis=1)
    way = reach / distance[:, None]
    arriving = np.clip((way * normals).sum(axis=1) * 0.9 + 0.1, 0, 1) / (0.45 + (distance / 500) ** 2)
    lit = np.flatnonzero(arriving)
    start, ray = points[lit], reach[lit]
    crossing = (_TABLE_HEIGHT - start[:, 2]) / (ray[:, 2] + 1e-6)
    over_table = np.linalg.norm(start[:, :2] + ray[:, :2] * crossing[:, None], axis=1) < sizes.TABLE_RADIUS
    blocked = over_table & (crossing > 0) & (crossing < 1)
    for frame, half in shop.blocks:
        origin, step = frame[:3, :3].T @ (start - frame[:3, 3]).T, frame[:3, :3].T @ ray.T + 1e-6
        a, b = (-half[:, None] - origin) / step, (half[:, None] - origin) / step
        enter, leave = np.minimum(a, b).max(axis=0), np.maximum(a, b).min(axis=0)
        blocked |= (enter < leave) & (enter > 0) & (enter < 1)
    arriving[lit[blocked]] = 0
    return arriving, way


def _openness(shop: Shop, points: Floats, normals: Floats) -> Floats:
    """Low in corners and under things: how clear of everything the space in front of each point is."""
    openness = np.ones(len(points))
    for reach in (25, 70, 180, 400):
        probes = points + normals * reach
        walls = np.minimum(sizes.WALL + 20 - np.abs(probes[:, :2]).max(axis=1), probes[:, 2] + 0.3 * reach)
        beside = np.clip(np.linalg.norm(probes[:, :2], axis=1) - sizes.TABLE_RADIUS, 0, None)
        gap = np.minimum(walls, np.hypot(beside, probes[:, 2] - _TABLE_HEIGHT + 200))
        for frame, half in shop.blocks:
            outside = np.clip(np.abs((probes - frame[:3, 3]) @ frame[:3, :3]) - half, 0, None)
            gap = np.minimum(gap, np.linalg.norm(outside, axis=1))
        openness *= 0.7 + 0.3 * np.clip(gap / reach, 0, 1)
    return openness
