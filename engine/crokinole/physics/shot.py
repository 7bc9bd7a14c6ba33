"""One shot, from the finger to rest."""

from collections.abc import Sequence

from panda3d.core import TransformState

from crokinole.discs import Disc
from crokinole.motion import Launch, Motion, Physics
from crokinole.physics.log import Log
from crokinole.physics.play import Play
from crokinole.physics.steady import may_fall, would_fall
from crokinole.physics.table import Table


def simulate(discs: Sequence[Disc], launch: Launch, physics: Physics, trace: bool = False) -> Motion:
    """Play a shot to rest. The same position and shot always give the same result, traced or not."""
    shot = next((disc for disc in discs if disc.id == launch.disc), None)
    if shot is None:
        raise ValueError(f"there is no disc {launch.disc} to shoot")
    others = [disc for disc in discs if disc is not shot]
    playing = [disc for disc in others if disc.place in ("board", "hole")]
    lying = [(disc.x, disc.y) for disc in others if disc.place == "gutter"]
    log = Log(trace)
    table = Table([*playing, shot.set_down(float(launch.x), float(launch.y))], lying, physics, log)
    pieces = {piece.id: piece for piece in table.pieces}
    play = Play(table)
    play.flick(pieces[shot.id], launch)
    play.run()
    # A disc can pause on a knife edge. What would not stay up by the test of `unsteady` falls now.
    while play.has_time() and (doubtful := [each for each in table.pieces if each.moved and may_fall(each)]):
        rest = [piece.at_rest() for piece in table.pieces if piece.state != "gone"]
        falling = next((piece for piece in doubtful if would_fall(piece.id, rest, physics)), None)
        if falling is None:
            break
        play.let_go(falling)
        play.run()
    # Panda3D keeps every transform that it has made until asked to do this, as only a window otherwise does.
    TransformState.garbage_collect()
    return log.motion(tuple(pieces[disc.id].at_rest() if disc.id in pieces else disc for disc in discs))
