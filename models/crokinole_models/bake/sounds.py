"""Synthesises the sounds: python -m crokinole_models.bake.sounds

A blow is a half-sine pulse of force driving the damped modes of what it strikes. A harder material or a
faster blow makes a shorter pulse, and so a brighter sound. The modes are plausible, not measured.
"""

import wave
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]

RATE: Final = 44_100
PEAK: Final = 0.8


def ring(hertz: Sound, loss: float, weights: Sound, seconds: float = 0.3) -> Sound:
    """The modes' answer to a perfect tap. `loss` is the material's loss factor."""
    t = np.arange(round(seconds * RATE))[:, None] / RATE
    return level(np.sum(weights * np.exp(-np.pi * loss * hertz * t) * np.sin(2 * np.pi * hertz * t), axis=1))


def body(seed: int, lowest: float, loudest: float, count: int, loss: float) -> Sound:
    """A wooden part with many modes, which radiates best near `loudest` hertz."""
    rng = np.random.default_rng(seed)
    hertz = np.geomspace(lowest, 12_000, count) * rng.uniform(0.94, 1.06, count)
    weights = (
        rng.uniform(0.4, 1, count) * rng.choice([-1, 1], count) / (hertz / loudest + loudest / hertz) ** 1.5
    )
    return ring(hertz, loss, weights)


def level(sound: Sound, peak: float = 1.0) -> Sound:
    return np.asarray(sound * peak / np.abs(sound).max())


def blow(modes: Sound, milliseconds: float) -> Sound:
    """The modes under a contact that lasts so long."""
    count = max(2, round(milliseconds * RATE / 1000))
    return level(np.convolve(modes, np.sin(np.pi * (np.arange(count) + 0.5) / count)))


def mix(*parts: tuple[float, float, Sound]) -> Sound:
    """Sounds laid over each other, each with its start in seconds and its gain."""
    out = np.zeros(max(round(start * RATE) + len(sound) for start, _, sound in parts))
    for start, gain, sound in parts:
        out[round(start * RATE) :][: len(sound)] += gain * sound
    return out


def bounces(sound: Sound, first_gap: float, kept: float, count: int) -> Sound:
    """A blow and its rebounds, each sooner and softer than the last by the share `kept`."""
    return mix(*((first_gap * (1 - kept**k) / (1 - kept), kept**k, sound) for k in range(count)))


def hiss(seconds: float) -> Sound:
    """Lacquer sliding on wax: soft noise, roughened by the grain that passes under the disc."""
    rng, count = np.random.default_rng(7), round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    band = (hertz / 900) ** 2 / (1 + (hertz / 900) ** 2) / (1 + (hertz / 3000) ** 2)
    rumble = 0.6 * np.exp(-(((hertz - 330) / 160) ** 2))
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * (band + rumble), count)
    grain = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * np.exp(-((hertz / 45) ** 2)), count)
    return np.asarray(
        noise * (1 + 0.2 * grain / grain.std()) * np.minimum(np.arange(count) / (0.005 * RATE), 1)
    )


def tune(*notes: tuple[float, float]) -> Sound:
    """Notes on a marimba, whose bars are cut to ring at 1, 4 and 10 times their pitch: start and hertz."""
    partials, weights = np.array([1, 3.98, 9.9]), np.array([1, 0.4, 0.15])
    return mix(
        *((start, 1, blow(ring(hertz * partials, 2.6 / hertz, weights, 0.9), 0.5)) for start, hertz in notes)
    )


def sounds() -> dict[str, Sound]:
    maple = body(1, 1900, 3600, 14, 0.035)  # a disc: small, hard and bright
    board = body(2, 170, 750, 46, 0.055)  # the playing surface, hollow beneath
    rail = body(3, 380, 1250, 26, 0.04)
    base = body(4, 150, 560, 40, 0.07)  # the gutter's floor, deadened by the table
    post = ring(np.array([520.0, 1430.0]), 0.14, np.array([1.0, 0.5]))  # a pin in a rubber sleeve
    cup = ring(np.array([880.0, 1490.0, 2350.0]), 0.035, np.array([1.0, 0.45, 0.25]))  # the hole's thin floor
    bowl = ring(np.array([640.0, 1010.0, 1720.0, 2580.0]), 0.022, np.array([1.0, 0.7, 0.5, 0.3]))
    die = body(5, 2400, 4600, 10, 0.05)

    def knock(milliseconds: float, *parts: tuple[float, Sound]) -> Sound:
        return blow(mix(*((0, gain, modes) for gain, modes in parts)), milliseconds)

    made = {}
    # Hertz's law: a contact lasts as the fifth root of the slowness. Soft is a tenth of the speed of hard.
    for force, slower in (("hard", 1.0), ("soft", 10**0.2)):
        made[f"flick-{force}"] = knock(0.26 * slower, (1, maple), (0.1, board))
        made[f"disc-{force}"] = knock(0.13 * slower, (1, maple), (0.08, board))
        made[f"post-{force}"] = knock(0.65 * slower, (1, post), (0.6, board), (0.8, maple))
        made[f"rail-{force}"] = knock(0.19 * slower, (0.7, rail), (1, maple), (0.25, base))
        made[f"gutter-{force}"] = bounces(knock(0.22 * slower, (0.45, base), (1, maple)), 0.021, 0.45, 3)
        made[f"surface-{force}"] = knock(0.18 * slower, (0.25, board), (1, maple))
    rolls = [
        bounces(knock(ms, (1, die), (0.15, board)), gap, 0.68, 8) for ms, gap in ((0.14, 0.13), (0.18, 0.11))
    ]
    return made | {
        "slide": hiss(1.5),
        "twenty": bounces(knock(0.22, (0.7, cup), (0.5, board), (1, maple)), 0.026, 0.55, 5),
        "place": bounces(knock(0.3, (0.3, board), (1, maple)), 0.014, 0.35, 2),
        "bowl": bounces(knock(0.17, (0.35, bowl), (1, maple)), 0.07, 0.6, 7),
        "dice": mix((0, 1, rolls[0]), (0.047, 0.85, rolls[1])),
        "note": tune((0, 440.0)),  # played faster or slower for any other pitch
        "foul": tune((0, 329.63), (0.13, 246.94)),
        "round": tune((0, 392.0), (0.14, 523.25)),
        "win": tune((0, 392.0), (0.12, 523.25), (0.24, 659.26), (0.42, 783.99), (0.42, 523.25)),
    }


def samples(sound: Sound) -> NDArray[np.int16]:
    """At full level, cut where it has died away, and faded so that its end does not click."""
    sound = level(sound, PEAK)
    sound = sound[: np.flatnonzero(np.abs(sound) > PEAK / 1000)[-1] + 1]
    fade = np.minimum(np.arange(len(sound))[::-1] / (0.005 * RATE), 1)
    return np.asarray(np.round(sound * fade * 32767), dtype="<i2")


def main() -> None:
    folder = Path(__file__).parent.parent / "sounds"
    folder.mkdir(exist_ok=True)
    for name, sound in sounds().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples(sound).tobytes())


if __name__ == "__main__":
    main()
