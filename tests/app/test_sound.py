import os
import subprocess
import sys
import wave
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

from crokinole.app.sound import CUES, Sounds, impacts, sliding_speed
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics import simulate
from crokinole.shots import Shot, shot_launch
from crokinole.steps import ShotOutcome
from crokinole.storage.settings import Settings
from crokinole_models.bake import sounds as bake

RATE = bake.RATE


def shot(*others, **inputs):
    discs = [Disc(0, 0), *(Disc(at, 1, "board", *spot) for at, spot in enumerate(others, 1))]
    flick = Shot(**inputs)
    return ShotOutcome(
        "south", 0, flick, simulate(discs, shot_launch("south", 0, flick, BOARD), Physics(), True)
    )


def kinds(outcome):
    return [impact.sound.partition("-")[0] for impact in impacts(outcome)]


def shipped(name):
    with files("crokinole_models").joinpath(f"sounds/{name}.wav").open("rb") as file, wave.open(file) as wav:
        return np.frombuffer(wav.readframes(wav.getnframes()), "<i2") / 32768


def brightness(sound):
    power = np.abs(np.fft.rfft(sound)) ** 2
    return np.average(np.fft.rfftfreq(len(sound), 1 / RATE), weights=power)


def test_the_shipped_sounds_are_the_scripts_and_neither_clip_nor_click():
    made = bake.sounds()
    assert set(CUES) < set(made)
    for name, sound in made.items():
        samples = shipped(name)
        assert np.allclose(samples, bake.samples(sound) / 32768, rtol=0, atol=1e-4), name
        assert 0.5 < np.abs(samples).max() < 0.9, name
        assert max(abs(samples[0]), abs(samples[-1])) < 0.01, name


def test_maple_on_maple_is_brightest_rubber_dullest_and_a_harder_blow_brighter():
    assert (
        brightness(shipped("disc-hard")) > brightness(shipped("rail-hard")) > brightness(shipped("post-hard"))
    )
    for kind in ("flick", "disc", "post", "rail", "gutter", "surface"):
        assert brightness(shipped(f"{kind}-hard")) > brightness(shipped(f"{kind}-soft"))


def test_each_thing_that_a_disc_meets_has_its_sound():
    assert kinds(shot(speed=0.5)) == ["flick"]
    assert kinds(shot(speed=1.0, aim=10))[:2] == ["flick", "post"]
    assert kinds(shot((0, -200), speed=0.7)) == ["flick", "disc"]
    assert set(kinds(shot(speed=2, aim=60))) == {"flick", "rail", "gutter"}


@pytest.mark.parametrize("speed", [0.86, 0.9, 0.95])
def test_a_twenty_drops_once_when_it_reaches_the_hole(speed):
    (drop,) = (impact for impact in impacts(shot(speed=speed)) if impact.sound == "twenty")
    slowing = 0.12 * 9.81
    at_the_lip = (speed - (speed**2 - 2 * slowing * 0.2873) ** 0.5) / slowing
    assert at_the_lip < drop.t < at_the_lip + 0.3


def test_a_disc_that_skips_the_hole_makes_no_sound_of_a_twenty():
    assert "twenty" not in kinds(shot(speed=3))


def test_a_harder_hit_is_louder():
    gains = [impacts(shot((0, -200), speed=speed))[1].gain for speed in (0.5, 1, 2, 3)]
    assert gains == sorted(set(gains))


def test_the_slide_follows_the_speed():
    motion = shot(speed=0.6).motion
    assert [sliding_speed(motion, t) for t in (0.1, 0.4, 0.6)] == pytest.approx([0.482, 0.129, 0], abs=0.01)


@pytest.mark.parametrize("frame", [0.001, 1 / 60, 0.3, 9])
def test_each_blow_is_sounded_once_at_any_frame_rate(monkeypatch, frame):
    outcome, heard, sounds = shot((10, -200), speed=3), [], Sounds(Settings())
    monkeypatch.setattr(sounds, "open", lambda: True)
    monkeypatch.setattr(sounds, "_start", lambda name, *_: heard.append(name))
    end = outcome.motion.seconds
    for count in range(int(end / frame) + 3):
        sounds.play_shot(outcome, min(count * frame, end), min((count + 1) * frame, end))
    assert [name for name in heard if name != "slide"] == [impact.sound for impact in impacts(outcome)]


# A take-out, then a cue at full volume, at half and muted, which a hush does not cut short.
PERFORMANCE = """
import sys, time
from crokinole.app.sound import Sounds
from crokinole.storage.settings import Settings
from test_sound import shot

outcome, sounds = shot((0, -200), speed=0.7), Sounds(Settings(volume=100))
print(sounds.open())
for frame in range(int(outcome.motion.seconds * 60) + 1):
    sounds.play_shot(outcome, frame / 60, (frame + 1) / 60)
    time.sleep(float(sys.argv[1]) / 60)
for settings in (Settings(volume=100), Settings(volume=50), Settings(mute=True)):
    time.sleep(float(sys.argv[1]) * 0.5)
    sounds.configure(settings)
    sounds.play("place")
    sounds.stop_sliding()
time.sleep(float(sys.argv[1]) * 0.2)
sounds.close()
sounds.play("win")
print("still speaking", file=sys.stderr)
"""


def perform(tmp_path, output, pace):
    """Runs it with OpenAL writing to the file `output`, where a loudspeaker would be."""
    (tmp_path / "openal.conf").write_text(f"frequency={RATE}\n[wave]\nfile={output}\n")
    device = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "openal.conf")}
    done = subprocess.run(
        [sys.executable, "-c", PERFORMANCE, str(pace)],
        env=os.environ | device,
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stderr == "still speaking\n"
    return done.stdout.strip()


def test_with_no_device_it_is_silent_and_prints_nothing(tmp_path):
    assert perform(tmp_path, tmp_path / "nowhere" / "out.wav", pace=0) == "False"


@pytest.mark.slow
def test_what_reaches_the_loudspeaker(tmp_path):
    assert perform(tmp_path, tmp_path / "out.wav", pace=1) == "True"
    left = np.frombuffer((tmp_path / "out.wav").read_bytes().partition(b"data")[2][4:], "<f4")[::2]
    sounding = np.flatnonzero(np.abs(left) > 1e-4)
    take_out, full, half = np.split(left[sounding], np.flatnonzero(np.diff(sounding) > 0.15 * RATE) + 1)
    assert np.abs(half).max() / np.abs(full).max() == pytest.approx(0.25, rel=0.05)
    # The click comes a while after the flick, and the slide is heard between and after them.
    assert np.abs(take_out).argmax() > 0.05 * RATE
    assert len(take_out) > 0.35 * RATE
    assert 0.05 < np.abs(take_out).max() < 1
