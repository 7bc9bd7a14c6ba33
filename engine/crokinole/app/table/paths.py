"""The paths of a shot, as lines on the board."""

from crokinole.app.scene import Guide, Line, Ring
from crokinole.board import Board
from crokinole.look import Look
from crokinole.motion import Motion

ADVISED = "#109c48"


def ghost_paths(
    motion: Motion, look: Look, board: Board, colour: str = "", dashed: bool = False
) -> list[Guide]:
    """Where each disc goes while it is on the surface, with a ring where it stops."""
    guides: list[Guide] = []
    for disc in motion.rest:
        track = motion.tracks.get(disc.id, ())
        left_at = motion.left_at.get(disc.id, motion.seconds + 1)
        points = [(frame[1], frame[2]) for frame in track if frame[0] <= left_at]
        # Frames are dense, and a line through points a hair apart has no direction.
        spaced = points[:1]
        for x, y in points:
            if abs(x - spaced[-1][0]) + abs(y - spaced[-1][1]) > 3:
                spaced.append((x, y))
        if len(spaced) > 1:
            paint = colour or look.livery(disc.side, disc.owner).colour
            guides.append(Line(spaced, 2.6, paint, 0.85, dashed, arrow=disc.id in motion.left_at))
            if disc.id not in motion.left_at:
                guides.append(
                    Ring((disc.x, disc.y), board.disc_radius + 3 * (disc.place == "hole"), 2, paint, 0.9)
                )
    return guides
