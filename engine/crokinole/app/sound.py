"""This module plays the game's sounds: each impact of a shot, as loud as it was hard, and a few cues."""

import math
import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Final, NamedTuple

from panda3d.core import AudioManager, AudioSound, Filename, VirtualFileMountRamdisk, VirtualFileSystem

from crokinole.app.paths import resource
from crokinole.motion import Motion
from crokinole.steps import ShotOutcome
from crokinole.storage.settings import Settings
from crokinole.themes.theme import Theme

# The gain of each sound that marks an event of the game.
CUES: Final = {"dice": 0.6, "place": 0.3, "bowl": 0.5, "foul": 0.35, "round": 0.35, "win": 0.5, "turn": 0.45}

# For each kind of impact: the gain at full force, and the speed in m/s that counts as full force.
_IMPACTS: Final = {
    "flick": (0.4, 3.0),
    "disc": (1.0, 3.0),
    "post": (0.8, 3.0),
    "rail": (0.9, 3.0),
    "gutter": (0.45, 0.7),
    "surface": (0.5, 1.0),
}
_TWENTY_GAIN: Final = 0.75
_SLIDE_GAIN: Final = 0.14
_MIN_GAIN: Final = 0.02
_MERGE_SECONDS: Final = 0.012  # seconds within which two impacts of one kind are heard as one
_VOICES: Final = 16


class Impact(NamedTuple):
    """An `Impact` is one short sound of a shot: its time in seconds, its file's name and its gain."""

    t: float
    sound: str
    gain: float


def impacts(outcome: ShotOutcome) -> list[Impact]:
    """Return the sounds of a shot's flick, collisions and 20s, in order of time."""
    motion = outcome.motion
    hits = [(0.0, "flick", outcome.shot.speed)]
    hits += [
        (contact.t, "disc" if isinstance(contact.b, int) else contact.b, contact.speed)
        for contact in motion.contacts
    ]
    hits += [
        (knock.t, "gutter" if knock.on == "gutter" else "surface", knock.speed) for knock in motion.knocks
    ]
    # Of the hits of one kind that come together, only the fastest is heard.
    distinct: list[tuple[float, str, float]] = []
    for t, kind, speed in sorted(hits, key=lambda hit: -hit[2]):
        if not any(kind == other and abs(t - other_t) < _MERGE_SECONDS for other_t, other, _ in distinct):
            distinct.append((t, kind, speed))
    sounds = [Impact(t, "twenty", _TWENTY_GAIN) for t in _twenty_times(motion)]
    for t, kind, speed in distinct:
        full_gain, full_speed = _IMPACTS[kind]
        force = min(max(speed, 0.0) / full_speed, 1.0)
        sounds.append(Impact(t, f"{kind}-{'hard' if force > 0.35 else 'soft'}", full_gain * force**0.7))
    return sorted(impact for impact in sounds if impact.gain >= _MIN_GAIN)


def _twenty_times(motion: Motion) -> Iterator[float]:
    """Yield the time at which each disc that ends as a 20 reaches the floor of the hole."""
    for disc, track in motion.tracks.items():
        if motion.rest[disc].place == "hole":
            floor = track[-1][3]
            above = [index for index, frame in enumerate(track) if frame[3] > floor + 1]
            if above:
                yield track[above[-1] + 1][0]


def sliding_speed(motion: Motion, t: float) -> float:
    """Return the sum of the speeds, in m/s, of the discs that are sliding at time `t`."""
    total = 0.0
    for disc, track in motion.tracks.items():
        index = bisect_left(track, t, key=lambda frame: frame[0])
        if 0 < index < len(track) and t < motion.left_at.get(disc, math.inf):
            before, after = track[index - 1], track[index]
            total += math.dist(before[1:3], after[1:3]) / (after[0] - before[0]) / 1000
    return total


class _FilesInMemory:
    """`_FilesInMemory` gives Panda3D a path for each sound of a theme, so that it plays what was checked."""

    def __init__(self) -> None:
        self._paths: dict[bytes, Filename] = {}
        self._folder = Filename(f"/crokinole-sounds-{id(self)}")

    def path_of(self, sound: bytes) -> Filename:
        """Return a path at which Panda3D finds that WAV file."""
        if sound not in self._paths:
            files = VirtualFileSystem.get_global_ptr()
            if not self._paths:
                files.mount(VirtualFileMountRamdisk(), self._folder, 0)
            self._paths[sound] = Filename(self._folder, f"{len(self._paths)}.wav")
            files.write_file(self._paths[sound], sound, False)
        return self._paths[sound]

    def close(self) -> None:
        """Let go of the files."""
        VirtualFileSystem.get_global_ptr().unmount_point(self._folder)
        self._paths = {}


class Sounds:
    """`Sounds` plays audio. It opens the device when first needed, and is silent if there is none."""

    def __init__(self, settings: Settings, theme: Callable[[], Theme | None] = lambda: None) -> None:
        """Make a player of the game's sounds, and of any that the present `theme` has in their place."""
        self._theme, self._theme_files = theme, _FilesInMemory()
        self._manager: AudioManager | None = None
        self._tried = False
        self._slide: AudioSound | None = None
        self._shot: tuple[ShotOutcome, list[Impact]] | None = None
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        """Set the volume from the player's settings."""
        # The square makes equal steps of the setting sound about equal.
        self._volume = 0.0 if settings.mute else (settings.volume / 100) ** 2
        if self._manager:
            self._manager.set_volume(self._volume)

    def open(self) -> bool:
        """Open the audio device if that has not been tried, and return whether anything can be heard.

        Opening is slow, so call this at an idle moment to spare the first sound the wait.
        """
        if self._volume and not self._tried:
            self._tried = True
            with _silence_stderr():
                manager = AudioManager.create_AudioManager()
            if manager.is_valid():
                manager.set_cache_limit(len(CUES) + 2 * len(_IMPACTS) + 3)
                manager.set_concurrent_sound_limit(_VOICES)
                manager.set_volume(self._volume)
                self._manager = manager
        return bool(self._volume) and self._manager is not None

    def play(self, name: str) -> None:
        """Play the sound effect with that name, such as "foul" or "win", which must be one of `CUES`."""
        self._start(name, CUES[name])

    def play_note(self, hertz: float) -> None:
        """Play a musical note of that frequency."""
        self._start("note", 0.4, hertz / 440)

    def play_shot(self, outcome: ShotOutcome, start: float, until: float, speed: float = 1.0) -> None:
        """Play a shot's sounds from `start` up to `until` seconds, for playback at that relative `speed`."""
        if not self.open():
            return
        if not self._shot or self._shot[0] is not outcome:
            self._shot = outcome, impacts(outcome)
        end = outcome.motion.seconds
        pitch = min(max(speed, 0.1), 2.0) ** 0.25
        for impact in self._shot[1]:
            if start <= impact.t < until or start < end <= min(impact.t, until):
                # The pitch varies a little, so that no two impacts sound the same.
                self._start(
                    impact.sound, impact.gain, pitch * (1 + 0.03 * math.sin(impact.t * 977 + end * 131))
                )
        self._set_slide_speed(sliding_speed(outcome.motion, until) * speed if start < until < end else 0.0)

    def stop_sliding(self) -> None:
        """Stop the sound of sliding. Other sounds finish, so a 20 in a shot's last frame is not cut off."""
        self._set_slide_speed(0.0)

    def close(self) -> None:
        """Stop every sound, and close the audio device for good."""
        self.stop_sliding()
        if self._manager:
            self._manager.stop_all_sounds()
            self._manager.shutdown()
        self._theme_files.close()
        self._manager, self._tried = None, True

    def _set_slide_speed(self, speed: float) -> None:
        """Start, adjust or stop the sound of sliding, to suit discs that slide at `speed` m/s in all."""
        force = min(speed / 2, 1.0)
        if force < 0.005:
            if self._slide:
                self._slide.stop()
            self._slide = None
        elif self._slide and self._slide.status() == AudioSound.PLAYING:
            self._slide.set_volume(_SLIDE_GAIN * force**0.7)
            self._slide.set_play_rate(0.6 + 0.5 * force)
        else:
            # The sound is not looped, so that it ends by itself if playback is abandoned.
            self._slide = self._start("slide", _SLIDE_GAIN * force**0.7, 0.6 + 0.5 * force)

    def _start(self, name: str, gain: float, pitch: float = 1.0) -> AudioSound | None:
        """Start the sound file `name` and return the playing sound, or None if nothing can be heard."""
        if not (self.open() and self._manager):
            return None
        self._manager.update()  # frees the voices that have finished
        if (theme := self._theme()) and name in theme.sounds:
            path = self._theme_files.path_of(theme.files[theme.sounds[name]])
        else:
            path = resource("crokinole_models", "sounds", f"{name}.wav")
        sound = self._manager.get_sound(path, False, AudioManager.SM_sample)
        sound.set_volume(gain)
        sound.set_play_rate(pitch)
        sound.play()
        return sound


@contextmanager
def _silence_stderr() -> Iterator[None]:
    """Discard whatever is written to the process's standard error within the block.

    With no audio device, OpenAL and ALSA write dozens of lines straight to it.
    """
    with ExitStack() as cleanup:
        with suppress(OSError):  # a program without a console has no standard error
            original = os.dup(2)
            cleanup.callback(os.close, original)
            cleanup.callback(os.dup2, original, 2)
            null_device = os.open(os.devnull, os.O_WRONLY)
            cleanup.callback(os.close, null_device)
            os.dup2(null_device, 2)
        yield
