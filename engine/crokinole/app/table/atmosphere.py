"""This module shows the mood that a game's look asks for."""

from crokinole.app.table.stage import Script, Stage


def set_the_scene(stage: Stage) -> Script:
    """Bring on the game's own lighting as a new game opens."""
    yield from ()


class Restlessness:
    """`Restlessness` stirs the discs that walk, while they wait on the board."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def tick(self, seconds: float) -> bool:
        """Let that much time pass while a person lines up a shot, and return whether a disc moved."""
        return False
