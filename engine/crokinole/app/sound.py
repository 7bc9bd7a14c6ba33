"""What the game sounds like: each blow of a shot by its force, and a few cues."""

import math
import os
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Final, NamedTuple

from panda3d.core import AudioManager, AudioSound

from crokinole.app.paths import resource
from crokinole.motion import Motion
from crokinole.steps import ShotOutcome
from crokinole.storage.settings import Settings

CUES: Final = {"dice": 0.6, "place": 0.3, "bowl": 0.5, "foul": 0.35, "round": 0.35, "win": 0.5}

# Each kind of blow: its gain at full force, and the speed in m/s that is full force.
_BLOWS: Final = {
    "flick": (0.4, 3.0),
    "disc": (1.0, 3.0),
    "post": (0.8, 3.0),
    "rail": (0.9, 3.0),
    "gutter": (0.45, 0.7),
    "surface": (0.5, 1.0),
}
_TWENTY: Final = 0.75
_SLIDE: Final = 0.14
_FAINTEST: Final = 0.02
_AS_ONE: Final = 0.012  # seconds within which two like blows are heard as one
_VOICES: Final = 16


class Blow(NamedTuple):
    t: float
    sound: str
    gain: float


def blows(outcome: ShotOutcome) -> list[Blow]:
    """All that is heard of a shot but its sliding, in order."""
    motion = outcome.motion
    struck = [(0.0, "flick", outcome.shot.speed)]
    struck += [(it.t, "disc" if isinstance(it.b, int) else it.b, it.speed) for it in motion.contacts]
    struck += [(it.t, "gutter" if it.on == "gutter" else "surface", it.speed) for it in motion.knocks]
    kept: list[tuple[float, str, float]] = []
    for t, kind, speed in sorted(struck, key=lambda blow: -blow[2]):
        if not any(kind == other and abs(t - at) < _AS_ONE for at, other, _ in kept):
            kept.append((t, kind, speed))
    heard = [Blow(t, "twenty", _TWENTY) for t in _drops(motion)]
    for t, kind, speed in kept:
        loudest, full = _BLOWS[kind]
        force = min(max(speed, 0.0) / full, 1.0)
        heard.append(Blow(t, f"{kind}-{'hard' if force > 0.35 else 'soft'}", loudest * force**0.7))
    return sorted(blow for blow in heard if blow.gain >= _FAINTEST)


def _drops(motion: Motion) -> Iterator[float]:
    """When each disc that ends as a 20 settles on the floor of the hole."""
    for disc, track in motion.tracks.items():
        if motion.rest[disc].place == "hole":
            floor = track[-1][3]
            above = [at for at, frame in enumerate(track) if frame[3] > floor + 1]
            if above:
                yield track[above[-1] + 1][0]


def sliding(motion: Motion, t: float) -> float:
    """The joint speed in m/s of the discs that are sliding at `t`."""
    total = 0.0
    for disc, track in motion.tracks.items():
        at = bisect_left(track, t, key=lambda frame: frame[0])
        if 0 < at < len(track) and t < motion.left_at.get(disc, math.inf):
            before, after = track[at - 1], track[at]
            total += math.dist(before[1:3], after[1:3]) / (after[0] - before[0]) / 1000
    return total


class Sounds:
    """The loudspeaker. It opens the device when first needed, and is silent if there is none."""

    def __init__(self, settings: Settings) -> None:
        self._manager: AudioManager | None = None
        self._tried = False
        self._slide: AudioSound | None = None
        self._shot: tuple[ShotOutcome, list[Blow]] | None = None
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        # The square makes equal steps of the setting sound about equal.
        self._volume = 0.0 if settings.mute else (settings.volume / 100) ** 2
        if self._manager:
            self._manager.set_volume(self._volume)

    def open(self) -> bool:
        """Whether anything can be heard. Call it at an idle moment to spare the first sound the wait."""
        if self._volume and not self._tried:
            self._tried = True
            with _quietly():
                manager = AudioManager.create_AudioManager()
            if manager.is_valid():
                manager.set_cache_limit(len(CUES) + 2 * len(_BLOWS) + 3)
                manager.set_concurrent_sound_limit(_VOICES)
                manager.set_volume(self._volume)
                self._manager = manager
        return bool(self._volume) and self._manager is not None

    def play(self, name: str) -> None:
        """One of `CUES`."""
        self._start(name, CUES[name])

    def play_note(self, hertz: float) -> None:
        self._start("note", 0.4, hertz / 440)

    def play_shot(self, outcome: ShotOutcome, start: float, until: float, speed: float = 1.0) -> None:
        """Sound the shot from `start` up to `until` seconds, which were just shown at `speed` times life."""
        if not self.open():
            return
        if not self._shot or self._shot[0] is not outcome:
            self._shot = outcome, blows(outcome)
        end = outcome.motion.seconds
        pitch = min(max(speed, 0.1), 2.0) ** 0.25
        for blow in self._shot[1]:
            if start <= blow.t < until or start < end <= min(blow.t, until):
                # No two blows ring quite alike.
                self._start(blow.sound, blow.gain, pitch * (1 + 0.03 * math.sin(blow.t * 977 + end * 131)))
        self._slide_at(sliding(outcome.motion, until) * speed if start < until < end else 0.0)

    def hush(self) -> None:
        """Stop the sliding. Blows and cues ring out: a 20 drops in a shot's last frame, and is not cut."""
        self._slide_at(0.0)

    def close(self) -> None:
        self.hush()
        if self._manager:
            self._manager.stop_all_sounds()
            self._manager.shutdown()
        self._manager, self._tried = None, True

    def _slide_at(self, speed: float) -> None:
        force = min(speed / 2, 1.0)
        if force < 0.005:
            if self._slide:
                self._slide.stop()
            self._slide = None
        elif self._slide and self._slide.status() == AudioSound.PLAYING:
            self._slide.set_volume(_SLIDE * force**0.7)
            self._slide.set_play_rate(0.6 + 0.5 * force)
        else:
            # It is not looped, so that it ends by itself if playback is abandoned.
            self._slide = self._start("slide", _SLIDE * force**0.7, 0.6 + 0.5 * force)

    def _start(self, name: str, gain: float, pitch: float = 1.0) -> AudioSound | None:
        if not (self.open() and self._manager):
            return None
        self._manager.update()  # frees the voices that have finished
        path = resource("crokinole_models", "sounds", f"{name}.wav")
        sound = self._manager.get_sound(path, False, AudioManager.SM_sample)
        sound.set_volume(gain)
        sound.set_play_rate(pitch)
        sound.play()
        return sound


@contextmanager
def _quietly() -> Iterator[None]:
    """With no device, OpenAL and ALSA write dozens of lines straight to the standard error."""
    with ExitStack() as undo:
        with suppress(OSError):  # a program without a console has no standard error
            kept = os.dup(2)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 2)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            os.dup2(nowhere, 2)
        yield
