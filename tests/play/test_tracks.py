"""The grid that recorded tracks lie on."""

import pytest

from crokinole.discs import Disc
from crokinole.motion import Launch, Physics
from crokinole.physics import simulate
from crokinole.play.tracks import pack_track, unpack_track


@pytest.mark.parametrize("speed", [900, 2500, 6000])
def test_a_track_moves_by_half_a_grid_line_at_most_and_only_once(speed):
    (track,) = simulate([Disc(0, 0)], Launch(0, 0, -304.8, 9, speed, 80), Physics(), True).tracks.values()
    recorded = unpack_track(pack_track(track))
    assert recorded[-1] == pytest.approx(track[-1], abs=0.0051)
    for frame in recorded:
        near = [it for it in track if abs(it[0] - frame[0]) <= 0.0000051]
        assert frame == pytest.approx(near[-1], abs=0.0051)
    assert unpack_track(pack_track(recorded)) == recorded
